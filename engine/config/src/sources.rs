//! The `sources` section. Each store declares its own keys, and this crate is told of them.

use std::fmt;

use indexmap::IndexMap;
use schemars::{Schema, SchemaGenerator};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value as Json, json};

use crate::Findings;
use crate::yaml::Node;

/// How the sources of one kind are written.
#[derive(Clone, Copy)]
pub struct SourceFormat {
    pub kind: &'static str,
    /// Of the keys beside `kind`.
    pub schema: fn(&mut SchemaGenerator) -> Schema,
    /// Reports what the schema cannot say, at the path given.
    pub validate: fn(&SourceSettings, &[&str], &mut Findings),
    /// The reason to leave out an entry that was written for MCP Toolbox.
    pub why_skipped: fn(&Node) -> Option<&'static str>,
    /// The kinds of declared tool that run on it.
    pub tools: &'static [(&'static str, ToolForm)],
    /// Whether a dataset may name it under `trino`.
    pub runs_datasets: bool,
}

/// What a declared tool asks of its source.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ToolForm {
    Statement,
    /// The caller sends the SQL.
    CallersStatement,
    Find,
    FindOne,
    Aggregate,
    ListCollections,
}

/// One entry under `sources`.
#[derive(Clone, PartialEq, Deserialize)]
pub struct SourceSettings {
    kind: String,
    #[serde(flatten)]
    keys: Map<String, Json>,
}

impl SourceSettings {
    pub fn kind(&self) -> &str {
        &self.kind
    }

    /// The keys beside `kind`, as the type that their store has for them.
    pub fn read<T: DeserializeOwned>(&self) -> serde_json::Result<T> {
        T::deserialize(&self.keys)
    }
}

/// Any value may be a password.
impl fmt::Debug for SourceSettings {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("SourceSettings").field("kind", &self.kind).finish_non_exhaustive()
    }
}

/// The schema of one entry.
pub(crate) fn schema(formats: &[SourceFormat], generator: &mut SchemaGenerator) -> Json {
    let with_kind = |format: &SourceFormat| {
        let mut schema = (format.schema)(generator).to_value();
        let kind = ("kind".to_owned(), json!({ "type": "string", "const": format.kind }));
        let keys = schema["properties"].as_object().cloned().unwrap_or_default();
        let required = schema["required"].as_array().cloned().unwrap_or_default();
        schema["properties"] = [kind].into_iter().chain(keys).collect();
        schema["required"] = [json!("kind")].into_iter().chain(required).collect();
        schema
    };
    json!({ "oneOf": formats.iter().map(with_kind).collect::<Vec<_>>() })
}

/// A project's sources, for the sections that refer to them.
pub(crate) struct DeclaredSources<'a> {
    pub(crate) formats: &'a [SourceFormat],
    pub(crate) entries: &'a IndexMap<String, SourceSettings>,
    /// Also those whose entry has a mistake, and the observations of catalogs.
    pub(crate) names: Vec<&'a str>,
}

impl DeclaredSources<'_> {
    pub(crate) fn format_of(&self, name: &str) -> Option<&SourceFormat> {
        let entry = self.entries.get(name)?;
        self.formats.iter().find(|format| format.kind == entry.kind)
    }

    pub(crate) fn require(&self, name: &str, at: &[&str], findings: &mut Findings) {
        if !self.names.contains(&name) {
            findings.unknown(at, "source", name, self.entries.keys());
        }
    }

    pub(crate) fn validate(&self, findings: &mut Findings) {
        for (index, (name, source)) in self.entries.iter().enumerate() {
            let at = ["sources", name.as_str()];
            if name.is_empty() || name.contains('.') {
                findings.error(&at, format!("`{name}` cannot name a source"), "use a name without dots");
            }
            if let Some(twin) = self.entries.keys().take(index).find(|other| other.eq_ignore_ascii_case(name))
            {
                let message = format!("the sources `{twin}` and `{name}` are one name in SQL");
                findings.error(&at, message, "rename one of them");
            }
            if let Some(format) = self.format_of(name) {
                (format.validate)(source, &at, findings);
            }
        }
    }
}
