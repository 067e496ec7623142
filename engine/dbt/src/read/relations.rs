//! Which table a `ref` or a `source` means.

use std::collections::HashMap;

use quern_config::dbt::DbtSettings;
use quern_config::yaml::Node;

use super::fields::Fields;
use crate::jinja::Reference;
use crate::project::Exact;
use crate::sql::table_name;

pub(super) struct Relations {
    dbt: DbtSettings,
    /// By name and version. With no version, the latest.
    models: HashMap<(String, Option<String>), Exact<String>>,
    sources: HashMap<(String, String), Exact<String>>,
}

impl Relations {
    pub(super) fn new(dbt: &DbtSettings) -> Self {
        Self { dbt: dbt.clone(), models: HashMap::new(), sources: HashMap::new() }
    }

    pub(super) fn table(&self, schema: Option<&str>, alias: &str) -> Exact<String> {
        self.table_in(self.dbt.schema.as_deref().or(schema), alias)
    }

    fn table_in(&self, schema: Option<&str>, name: &str) -> Exact<String> {
        match schema.into_iter().chain([name]).find(|part| part.contains("{{") || part.contains("{%")) {
            Some(part) => Err(format!("the Jinja in `{part}` needs dbt; read the project's manifest")),
            // Quern names the tables of a default schema without it.
            None => {
                Ok(table_name(&self.dbt.source, schema.filter(|it| !["main", "public"].contains(it)), name))
            }
        }
    }

    pub(super) fn add_model(
        &mut self,
        name: &str,
        version: Option<&str>,
        config: &Node,
        table: Exact<String>,
    ) {
        let table = match config.word("materialized") {
            Some("ephemeral") => Err(format!("the model `{name}` is ephemeral, so it has no table")),
            _ if !config.is_enabled() => Err(format!("the model `{name}` is not enabled")),
            _ => table,
        };
        self.models.insert((name.to_owned(), version.map(str::to_owned)), table);
    }

    pub(super) fn add_source(&mut self, source: &Node) {
        let name = source.word("name").unwrap_or_default();
        for table in source.list("tables") {
            let called = table.word("name").unwrap_or_default();
            let found = self
                .table_in(source.word("schema").or(Some(name)), table.word("identifier").unwrap_or(called));
            self.sources.insert((name.to_owned(), called.to_owned()), found);
        }
    }

    pub(super) fn of_call(&self, call: &str) -> Exact<String> {
        self.of(Reference::read(call)?)
    }

    pub(super) fn of(&self, reference: Reference) -> Exact<String> {
        match reference {
            Reference::Model { name, version } => match self.models.get(&(name.clone(), version.clone())) {
                Some(table) => table.clone(),
                None if version.is_some() => Err(format!("the model `{name}` has no such version")),
                // A seed, a snapshot or a package's model may be in no file that was read.
                None => self.table(None, &name),
            },
            Reference::Source { source, table } => {
                let unknown = format!("the source `{source}` has no table `{table}`");
                self.sources.get(&(source, table)).cloned().unwrap_or(Err(unknown))
            }
        }
    }
}
