//! What a dataset holds.

use std::sync::Arc;

use indexmap::IndexMap;
use quern_core::{Caller, Error, Result, Scope};
use quern_dataset::{Link, Table};
use schemars::JsonSchema;
use serde::Serialize;

use crate::Service;

#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct DatasetDescription {
    pub name: String,
    pub description: Option<String>,
    pub sources: Vec<SourceDescription>,
    pub tables: Vec<TableDescription>,
    pub links: Vec<LinkDescription>,
    /// Each name's SQL.
    pub metrics: IndexMap<String, String>,
    pub terms: IndexMap<String, String>,
    /// Why any source or table is missing from this description.
    pub unavailable: Vec<Error>,
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct SourceDescription {
    pub name: String,
    pub kind: &'static str,
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct TableDescription {
    /// `source.table`, or `source.schema.table`.
    pub name: String,
    pub source: String,
    pub description: Option<String>,
    pub estimated_rows: Option<u64>,
    pub primary_key: Vec<String>,
    pub columns: Vec<ColumnDescription>,
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct ColumnDescription {
    pub name: String,
    #[serde(rename = "type")]
    pub type_name: String,
    pub description: Option<String>,
    pub unit: Option<String>,
    pub synonyms: Vec<String>,
    /// The stored column whose text this one is read from, unless that is hidden.
    pub derived_from: Option<String>,
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct LinkDescription {
    /// Full column names; several for a composite key.
    pub from: Vec<String>,
    pub to: Vec<String>,
    pub normalize: Vec<String>,
    pub origin: quern_dataset::LinkOrigin,
}

impl Service {
    pub async fn describe(&self, dataset: Option<&str>, caller: &Caller) -> Result<DatasetDescription> {
        caller.require(Scope::Query)?;
        let dataset = self.served(dataset, caller).await?;
        let listing = dataset.all_tables().await;
        let sql_by_name = |definitions: &IndexMap<String, quern_config::datasets::Definition>| {
            definitions.iter().map(|(name, definition)| (name.clone(), definition.sql.clone())).collect()
        };
        Ok(DatasetDescription {
            name: dataset.name().to_owned(),
            description: dataset.settings().description.clone(),
            sources: dataset
                .sources()
                .map(|source| SourceDescription { name: source.name().to_owned(), kind: source.kind().name })
                .collect(),
            tables: listing.tables.iter().map(table).collect(),
            links: dataset.links().await.iter().map(link).collect(),
            metrics: sql_by_name(dataset.metrics()),
            terms: sql_by_name(dataset.terms()),
            unavailable: listing.unavailable,
        })
    }
}

fn table(table: &Arc<Table>) -> TableDescription {
    let columns = table.columns.iter().map(|column| ColumnDescription {
        name: column.name.clone(),
        type_name: column.data_type.to_string(),
        description: column.description.clone(),
        unit: column.unit.clone(),
        synonyms: column.synonyms.clone(),
        derived_from: column
            .derivation
            .as_ref()
            .map(|how| how.from.clone())
            .filter(|from| table.column(from).is_some()),
    });
    TableDescription {
        name: table.name.to_string(),
        source: table.name.source.clone(),
        description: table.description.clone(),
        estimated_rows: table.estimated_rows,
        primary_key: table.primary_key.clone(),
        columns: columns.collect(),
    }
}

fn link(link: &Link) -> LinkDescription {
    LinkDescription {
        from: link.from.column_refs().map(|column| column.to_string()).collect(),
        to: link.to.column_refs().map(|column| column.to_string()).collect(),
        normalize: link.normalizer_names().into_iter().map(str::to_owned).collect(),
        origin: link.origin,
    }
}
