//! The one registry of tools, behind MCP, `/v1/tools`, `/api/mcp` and `/api/tools`.

mod builtin;
mod call;
mod declared;
pub mod harmonizer;
mod mongo_template;
mod native;
mod output;
mod parameters;
mod placeholders;
mod registry;
mod schemas;
mod sql_template;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use futures::future::BoxFuture;
use quern_core::{Caller, Request, Result, Scope};
use serde_json::{Map, Value as Json};

pub use call::{ToolCall, ToolReply};
pub use output::{ToolOutput, ToolRows};
pub(crate) use registry::Registry;

use crate::Quern;
use parameters::Arguments;

pub struct Tool {
    pub name: String,
    pub title: Option<String>,
    pub description: String,
    pub input_schema: Arc<Map<String, Json>>,
    pub output_schema: Arc<Map<String, Json>>,
    pub target: Target,
    /// Needed besides `query`.
    scopes: Vec<Scope>,
    audience: Audience,
    action: Action,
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

enum Audience {
    /// The tool takes its dataset as an argument, or reads none.
    Everyone,
    /// Callers with any of these datasets. With none listed, only those who have every dataset.
    Datasets(Vec<String>),
}

type Run =
    Box<dyn for<'a> Fn(&'a Quern, Arguments, &'a Request) -> BoxFuture<'a, Result<ToolOutput>> + Send + Sync>;

enum Action {
    Builtin(Run),
    /// One of those that the agent loop uses.
    Data,
    Declared(declared::Action),
}

impl Tool {
    fn new(name: &str, description: &str, [input, output]: [Json; 2], action: Action) -> Self {
        Self {
            name: name.to_owned(),
            title: None,
            description: description.trim().to_owned(),
            input_schema: schemas::for_input(input),
            output_schema: schemas::for_output(output),
            target: Target { kind: "dataset", ..Target::default() },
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

    fn is_for(&self, caller: &Caller) -> bool {
        let has_dataset = match &self.audience {
            Audience::Everyone => true,
            Audience::Datasets(names) => {
                caller.datasets.is_none() || names.iter().any(|name| caller.may_see(name))
            }
        };
        has_dataset && self.scopes.iter().all(|scope| caller.has(*scope))
    }
}

impl Quern {
    /// The tools that the caller may use: those of a toolset, or the default list.
    pub fn tools(&self, toolset: Option<&str>, caller: &Caller) -> Result<Vec<Arc<Tool>>> {
        caller.require(Scope::Query)?;
        Ok(self.snapshot().tools.listed(toolset)?.filter(|tool| tool.is_for(caller)).cloned().collect())
    }

    /// Whether the project declares this tool, and it is neither a plugin nor Quern's own.
    pub fn is_declared_query(&self, name: &str) -> bool {
        self.snapshot().tools.declared(name).is_some_and(|tool| tool.target.kind != "plugin")
    }
}
