//! The `tools` and `toolsets` sections. Keys keep the spelling that MCP Toolbox gave them.

mod toolbox;

use indexmap::IndexMap;
use quern_core::Scope;
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Value as Json, json};

pub(crate) use toolbox::{adapt_document, adapt_merged};

use crate::sources::DeclaredSources;
use crate::yaml::Node;
use crate::{Findings, SourceFormat, ToolForm};

/// The two kinds of tool that belong to no store.
pub const SQL_TOOL: &str = "sql";
pub const PLUGIN_TOOL: &str = "plugin";

/// The form of a tool that runs on a source, and the kind of that source.
pub fn source_tool(kind: &str, formats: &[SourceFormat]) -> Option<(ToolForm, &'static str)> {
    formats.iter().find_map(|format| {
        format.tools.iter().find(|(name, _)| *name == kind).map(|(_, form)| (*form, format.kind))
    })
}

pub(crate) fn kind_schema(formats: &[SourceFormat]) -> Json {
    let on_sources: Vec<_> = formats.iter().flat_map(|format| format.tools).map(|(name, _)| name).collect();
    json!({ "oneOf": [
        { "type": "string", "enum": on_sources },
        { "type": "string", "const": SQL_TOOL, "description": "Quern's own SQL, across a dataset." },
        { "type": "string", "const": PLUGIN_TOOL, "description": "A WebAssembly tool." },
    ] })
}

fn keys_of(form: ToolForm) -> &'static [&'static str] {
    match form {
        ToolForm::Statement => &["statement", "parameters", "templateParameters"],
        ToolForm::CallersStatement => &["parameters"],
        ToolForm::Find | ToolForm::FindOne => &[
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
        ToolForm::Aggregate => &[
            "database",
            "collection",
            "collectionAllowedValues",
            "parameters",
            "pipelinePayload",
            "pipelineParams",
        ],
        ToolForm::ListCollections => &["database"],
    }
}

const PLUGIN_KEYS: &[&str] = &["plugin"];

#[derive(Clone, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct ToolSettings {
    pub kind: String,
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

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum ParameterType {
    #[default]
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

#[derive(Clone, Debug, Default, PartialEq, Deserialize, JsonSchema)]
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
        Self { name: name.to_owned(), description: description.to_owned(), ..Self::default() }
    }
}

impl ToolSettings {
    pub(crate) fn validate(
        &self,
        name: &str,
        written: Option<&Node>,
        sources: &DeclaredSources<'_>,
        findings: &mut Findings,
    ) {
        let at = ["tools", name];
        let is_name_character = |letter: char| letter.is_ascii_alphanumeric() || "_-.".contains(letter);
        if name.is_empty() || name.len() > 128 || !name.chars().all(is_name_character) {
            let hint = "use up to 128 letters, digits, `_`, `-` and `.`";
            findings.error(&at, format!("`{name}` cannot name a tool"), hint);
        }
        if self.description.is_none() && self.kind != PLUGIN_TOOL {
            let hint = "say what it returns, for a model to read";
            findings.error(&at, format!("`{name}` needs `description`"), hint);
        }
        let on_source = source_tool(&self.kind, sources.formats);
        let own_keys = match on_source {
            Some((form, _)) => keys_of(form),
            None if self.kind == PLUGIN_TOOL => PLUGIN_KEYS,
            None => keys_of(ToolForm::Statement),
        };
        for key in written.into_iter().flat_map(Node::entries).map(|entry| entry.key.as_str()) {
            if !own_keys.contains(&key) && is_key_of_some_kind(key) {
                let message = format!("`{key}` does not apply to this kind of tool");
                findings.error(&["tools", name, key], message, "remove it");
            }
        }
        self.validate_source(name, on_source.map(|(_, kind)| kind), sources, findings);
    }

    fn validate_source(
        &self,
        name: &str,
        needed: Option<&str>,
        sources: &DeclaredSources<'_>,
        findings: &mut Findings,
    ) {
        let at = ["tools", name, "source"];
        match (needed, &self.source) {
            (None, None) => {}
            (None, Some(_)) => {
                findings.error(&at, "this kind of tool runs on a dataset", "write `dataset` for `source`")
            }
            (Some(kind), None) => {
                findings.error(&at, format!("`{name}` needs `source`"), format!("name a {kind} source"))
            }
            (Some(kind), Some(source)) => {
                sources.require(source, &at, findings);
                if let Some(found) = sources.format_of(source).filter(|found| found.kind != kind) {
                    let message =
                        format!("`{source}` is a {} source, and this tool needs a {kind} one", found.kind);
                    findings.error(
                        &at,
                        message,
                        "change the tool's `kind`, or use `kind: sql` with a dataset",
                    );
                }
            }
        }
    }
}

/// Any other key is one that every tool takes, or has been reported as unknown already.
fn is_key_of_some_kind(key: &str) -> bool {
    let of_sources = [ToolForm::Statement, ToolForm::Find, ToolForm::Aggregate].map(keys_of);
    PLUGIN_KEYS.contains(&key) || of_sources.iter().any(|keys| keys.contains(&key))
}
