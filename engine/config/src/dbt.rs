//! A dataset's `dbt` key, and what a dbt project says of a table.

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::Deserialize;

use crate::Position;

#[derive(Clone, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct DbtSettings {
    /// A dbt project's folder, or its `manifest.json` or `semantic_manifest.json`.
    pub path: String,
    /// The source that holds the project's models.
    pub source: String,
    /// The schema that holds every model. By default, the manifest's, or whichever has a table of that name.
    pub schema: Option<String>,
}

/// Unlike declarations, notes on what the store lacks stop no query, since documentation goes stale.
#[derive(Clone, Debug, PartialEq)]
pub struct TableNotes {
    pub about: Note,
    pub date: Option<String>,
    pub columns: IndexMap<String, Note>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Note {
    pub position: Position,
    pub description: Option<String>,
    pub synonyms: Vec<String>,
}
