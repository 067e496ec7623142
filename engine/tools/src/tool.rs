//! A tool: its schemas, who may call it, and what it does.

use std::sync::Arc;

use futures::future::BoxFuture;
use quern_ask::Asker;
use quern_core::{Caller, Request, Result, Scope};
use schemars::JsonSchema;
use serde::Serialize;
use serde_json::{Map, Value as Json};

use crate::output::ToolOutput;
use crate::parameters::Arguments;
use crate::schemas;

pub struct Tool {
    pub name: String,
    pub title: Option<String>,
    pub description: String,
    pub input_schema: Arc<Map<String, Json>>,
    pub output_schema: Arc<Map<String, Json>>,
    pub target: Target,
    /// Whether the project declares it, and it runs a query and no plugin.
    pub is_declared_query: bool,
    /// Needed besides `query`.
    pub(crate) scopes: Vec<Scope>,
    pub(crate) audience: Audience,
    pub(crate) action: Action,
}

/// What a tool reads.
#[derive(Clone, Debug, Default)]
pub struct Target {
    /// A source's kind, `dataset` or `plugin`.
    pub kind: &'static str,
    pub source: Option<String>,
    pub database: Option<String>,
    pub collection: Option<String>,
}

impl Target {
    /// The kinds of source that a declared tool can run on.
    pub fn source_kinds() -> impl Iterator<Item = &'static str> {
        quern_sources::source_kinds().filter(|kind| !kind.tools.is_empty()).map(|kind| kind.name)
    }
}

#[derive(Serialize, JsonSchema)]
pub struct ListedParameter {
    name: String,
    #[serde(rename = "type")]
    type_name: String,
    description: String,
    required: bool,
}

pub(crate) enum Audience {
    /// The tool takes its dataset as an argument, or reads none.
    Everyone,
    /// Callers with any of these datasets. With none listed, only those who have every dataset.
    Datasets(Vec<String>),
}

pub(crate) type Action =
    Box<dyn for<'a> Fn(&'a Asker, Arguments, &'a Request) -> BoxFuture<'a, Result<ToolOutput>> + Send + Sync>;

impl Tool {
    pub(crate) fn new(name: &str, description: &str, [input, output]: [Json; 2], action: Action) -> Self {
        Self {
            name: name.to_owned(),
            title: None,
            description: description.trim().to_owned(),
            input_schema: schemas::for_input(input),
            output_schema: schemas::for_output(output),
            target: Target { kind: "dataset", ..Target::default() },
            is_declared_query: false,
            scopes: Vec::new(),
            audience: Audience::Everyone,
            action,
        }
    }

    /// The input schema with the caller's datasets as the choices of `dataset`, so that a model need not guess.
    pub fn input_schema_among(&self, datasets: &[&str]) -> Arc<Map<String, Json>> {
        let mut schema = self.input_schema.clone();
        if matches!(self.audience, Audience::Everyone)
            && !datasets.is_empty()
            && let Some(dataset) =
                Arc::make_mut(&mut schema).get_mut("properties").and_then(|all| all.get_mut("dataset"))
        {
            dataset["enum"] = datasets.into();
        }
        schema
    }

    pub fn listed_parameters(&self) -> Vec<ListedParameter> {
        let required = self.input_schema.get("required").and_then(Json::as_array);
        let properties = self.input_schema.get("properties").and_then(Json::as_object);
        let listed = |(name, schema): (&String, &Json)| ListedParameter {
            name: name.clone(),
            type_name: [&schema["type"], &schema["type"][0], &schema["anyOf"][0]["type"]]
                .into_iter()
                .find_map(Json::as_str)
                .unwrap_or("string")
                .to_owned(),
            description: schema["description"].as_str().unwrap_or_default().to_owned(),
            required: required.is_some_and(|names| names.iter().any(|required| required == name)),
        };
        properties.into_iter().flatten().map(listed).collect()
    }

    pub(crate) fn is_for(&self, caller: &Caller) -> bool {
        let has_dataset = match &self.audience {
            Audience::Everyone => true,
            Audience::Datasets(names) => {
                caller.datasets.is_none() || names.iter().any(|name| caller.may_see(name))
            }
        };
        has_dataset && self.scopes.iter().all(|scope| caller.has(*scope))
    }
}
