//! The `tools` and `toolsets` sections. Keys keep the spelling that MCP Toolbox gave them.

mod toolbox;

use indexmap::IndexMap;
use quern_core::Scope;
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::Value as Json;

pub(crate) use toolbox::{adapt_document, adapt_merged};

use crate::{Findings, Settings};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum ToolKind {
    /// Quern's own SQL, across a dataset.
    Sql,
    PostgresSql,
    SqliteSql,
    DuckdbSql,
    PostgresExecuteSql,
    SqliteExecuteSql,
    DuckdbExecuteSql,
    MongodbFind,
    MongodbFindOne,
    MongodbAggregate,
    MongodbListCollections,
    /// A WebAssembly tool.
    Plugin,
}

impl ToolKind {
    /// The kind of source that the tool runs on, if it runs on one.
    pub fn source_kind(self) -> Option<&'static str> {
        match self {
            Self::Sql | Self::Plugin => None,
            Self::PostgresSql | Self::PostgresExecuteSql => Some("postgres"),
            Self::SqliteSql | Self::SqliteExecuteSql => Some("sqlite"),
            Self::DuckdbSql | Self::DuckdbExecuteSql => Some("duckdb"),
            Self::MongodbFind
            | Self::MongodbFindOne
            | Self::MongodbAggregate
            | Self::MongodbListCollections => Some("mongodb"),
        }
    }

    fn own_keys(self) -> &'static [&'static str] {
        match self {
            Self::Sql | Self::PostgresSql | Self::SqliteSql | Self::DuckdbSql => {
                &["statement", "parameters", "templateParameters"]
            }
            Self::PostgresExecuteSql | Self::SqliteExecuteSql | Self::DuckdbExecuteSql => &["parameters"],
            Self::MongodbFind | Self::MongodbFindOne => &[
                "database",
                "collection",
                "collectionAllowedValues",
                "parameters",
                "filterPayload",
                "filterParams",
                "projectPayload",
                "projectParams",
                "sortPayload",
                "sortParams",
                "limit",
            ],
            Self::MongodbAggregate => &[
                "database",
                "collection",
                "collectionAllowedValues",
                "parameters",
                "pipelinePayload",
                "pipelineParams",
            ],
            Self::MongodbListCollections => &["database"],
            Self::Plugin => &["plugin"],
        }
    }
}

const SHARED_KEYS: &[&str] = &["kind", "description", "source", "dataset", "scopesRequired", "annotations"];

#[derive(Clone, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct ToolSettings {
    pub kind: ToolKind,
    /// What a model reads to choose the tool. A plugin has its own by default.
    pub description: Option<String>,
    pub source: Option<String>,
    /// Whose callers may use the tool. The default is every dataset that has its source.
    pub dataset: Option<String>,
    /// Scopes that a caller needs besides `query`.
    #[serde(default)]
    pub scopes_required: Vec<Scope>,
    /// Only `title` is used: every tool that loads is read-only.
    #[serde(default)]
    pub annotations: IndexMap<String, Json>,
    /// Without it, the caller sends the SQL.
    pub statement: Option<String>,
    /// Bound in this order.
    #[serde(default)]
    pub parameters: Vec<Parameter>,
    /// Names of tables and columns, or allowed values, for `{{.name}}` in the statement.
    #[serde(default)]
    pub template_parameters: Vec<Parameter>,
    pub database: Option<String>,
    /// Without it, the caller names the collection.
    pub collection: Option<String>,
    #[serde(default)]
    pub collection_allowed_values: Vec<String>,
    /// Extended JSON with `{{json .name}}` for each parameter. Without it, the caller sends the filter.
    pub filter_payload: Option<String>,
    #[serde(default)]
    pub filter_params: Vec<Parameter>,
    pub project_payload: Option<String>,
    #[serde(default)]
    pub project_params: Vec<Parameter>,
    pub sort_payload: Option<String>,
    #[serde(default)]
    pub sort_params: Vec<Parameter>,
    pub limit: Option<u64>,
    /// Without it, or with no stages, the caller sends the pipeline.
    pub pipeline_payload: Option<String>,
    #[serde(default)]
    pub pipeline_params: Vec<Parameter>,
    /// The default is the tool's own name.
    pub plugin: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum ParameterType {
    String,
    Integer,
    Float,
    /// Another name for `float`.
    Number,
    Boolean,
    Array,
    Map,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Escape {
    SingleQuotes,
    DoubleQuotes,
    Backticks,
    SquareBrackets,
}

#[derive(Clone, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Parameter {
    /// An array's `items` need none.
    #[serde(default)]
    pub name: String,
    #[serde(rename = "type")]
    pub value_kind: ParameterType,
    #[serde(default)]
    pub description: String,
    pub default: Option<Json>,
    /// With `false` and no default, a missing argument is null.
    pub required: Option<bool>,
    /// Values, or regular expressions that a whole value must match.
    #[serde(default)]
    pub allowed_values: Vec<Json>,
    /// Values, or regular expressions that no part of a value may match.
    #[serde(default)]
    pub excluded_values: Vec<Json>,
    pub min_value: Option<f64>,
    pub max_value: Option<f64>,
    pub escape: Option<Escape>,
    pub items: Option<Box<Parameter>>,
    /// The type of a map's values.
    pub value_type: Option<ParameterType>,
}

impl Parameter {
    pub fn text(name: &str, description: &str) -> Self {
        Self {
            name: name.to_owned(),
            value_kind: ParameterType::String,
            description: description.to_owned(),
            default: None,
            required: None,
            allowed_values: Vec::new(),
            excluded_values: Vec::new(),
            min_value: None,
            max_value: None,
            escape: None,
            items: None,
            value_type: None,
        }
    }
}

pub(crate) fn validate(settings: &Settings, findings: &mut Findings) {
    for (name, tool) in &settings.tools {
        let at = ["tools", name.as_str()];
        let is_name_character = |letter: char| letter.is_ascii_alphanumeric() || "_-.".contains(letter);
        if name.is_empty() || name.len() > 128 || !name.chars().all(is_name_character) {
            findings.error(
                &at,
                format!("`{name}` cannot name a tool"),
                "use up to 128 letters, digits, `_`, `-` and `.`",
            );
        }
        if tool.description.is_none() && tool.kind != ToolKind::Plugin {
            findings.error(
                &at,
                format!("`{name}` needs `description`"),
                "say what it returns, for a model to read",
            );
        }
        let written = settings.written.as_ref().and_then(|root| root.get("tools")?.get(name));
        for entry in written.map_or(&[][..], |tool| tool.entries()) {
            let key = entry.key.as_str();
            if !SHARED_KEYS.contains(&key) && !tool.kind.own_keys().contains(&key) && is_key_of_some_tool(key)
            {
                findings.error(
                    &["tools", name, key],
                    format!("`{key}` does not apply to this kind of tool"),
                    "remove it",
                );
            }
        }
        validate_target(settings, name, tool, findings);
    }
}

/// Any other key has been reported as unknown already.
fn is_key_of_some_tool(key: &str) -> bool {
    [ToolKind::Sql, ToolKind::MongodbFind, ToolKind::MongodbAggregate, ToolKind::Plugin]
        .iter()
        .any(|kind| kind.own_keys().contains(&key))
}

fn validate_target(settings: &Settings, name: &str, tool: &ToolSettings, findings: &mut Findings) {
    let at = ["tools", name, "source"];
    match (tool.kind.source_kind(), &tool.source) {
        (None, None) => {}
        (None, Some(_)) => {
            findings.error(&at, "this kind of tool runs on a dataset", "write `dataset` for `source`")
        }
        (Some(kind), None) => {
            findings.error(&at, format!("`{name}` needs `source`"), format!("name a {kind} source"))
        }
        (Some(_), Some(source)) if !settings.declares_source(source) => {
            findings.unknown(&at, "source", source, settings.sources.keys());
        }
        (Some(kind), Some(source)) => {
            if let Some(found) = settings.sources.get(source).filter(|found| found.kind() != kind) {
                let message =
                    format!("`{source}` is a {} source, and this tool needs a {kind} one", found.kind());
                findings.error(&at, message, "change the tool's `kind`, or use `kind: sql` with a dataset");
            }
        }
    }
}
