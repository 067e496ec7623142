//! The tools that every project has.

use std::sync::{Arc, LazyLock};

use futures::future::BoxFuture;
use quern_core::{Request, Result};
use schemars::JsonSchema;
use schemars::generate::SchemaSettings;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::Value as Json;

use super::parameters::{Arguments, invalid};
use super::{Action, Run, Tool, ToolOutput, harmonizer};
use crate::Quern;

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct MoreRows {
    /// From the result of `sql` or `ask`.
    trace_id: String,
    /// From that result's `note`, or the `next_cursor` of the page before.
    cursor: Option<String>,
}

pub(super) static DEFAULT_TOOLS: LazyLock<Vec<Arc<Tool>>> = LazyLock::new(|| {
    let own = [
        tool(
            "ask",
            include_str!("descriptions/ask.md"),
            |quern, question, request| {
                Box::pin(async move { Ok(Box::new(quern.ask(question, request).await.into())) })
            },
            ToolOutput::Answer,
        ),
        tool(
            "sql",
            include_str!("descriptions/sql.md"),
            |quern, sql, request| Box::pin(async move { Ok(Box::new(quern.sql(sql, request).await.into())) }),
            ToolOutput::Answer,
        ),
        tool(
            "more_rows",
            include_str!("descriptions/more_rows.md"),
            |quern, MoreRows { trace_id, cursor }, request| {
                Box::pin(async move { quern.results(&trace_id, cursor.as_deref(), request).await })
            },
            ToolOutput::Page,
        ),
    ];
    let of_the_loop = crate::ask::data_tools().iter().map(|tool| {
        let schemas = [tool.input_schema.clone(), tool.output_schema.clone()];
        Arc::new(Tool::new(tool.name, tool.description, schemas, Action::Data))
    });
    own.into_iter().chain(of_the_loop).collect()
});

pub(super) fn toolset(name: &str) -> Option<&'static [Arc<Tool>]> {
    match name {
        harmonizer::TOOLSET => Some(&harmonizer::SEVEN_TOOLS),
        harmonizer::OLDER_TOOLSET => Some(&harmonizer::OLDER_TOOLS),
        _ => None,
    }
}

pub(super) fn named(name: &str) -> Option<&'static Arc<Tool>> {
    [&DEFAULT_TOOLS, &harmonizer::SEVEN_TOOLS, &harmonizer::OLDER_TOOLS]
        .into_iter()
        .flat_map(|tools| tools.iter())
        .find(|tool| tool.name == name)
}

type Work<In, Out> = for<'a> fn(&'a Quern, In, &'a Request) -> BoxFuture<'a, Result<Out>>;

/// A tool whose schemas are those of its function's types.
pub(super) fn typed_tool<In, Out>(name: &str, description: &str, work: Work<In, Out>) -> Arc<Tool>
where
    In: DeserializeOwned + JsonSchema + Send + 'static,
    Out: Serialize + JsonSchema + 'static,
{
    tool(name, description, work, |output| ToolOutput::Json(serde_json::json!(output)))
}

fn tool<In, Out>(name: &str, description: &str, work: Work<In, Out>, wrap: fn(Out) -> ToolOutput) -> Arc<Tool>
where
    In: DeserializeOwned + JsonSchema + Send + 'static,
    Out: JsonSchema + 'static,
{
    let input = settings().for_deserialize().into_generator().into_root_schema_for::<In>().to_value();
    let run: Run = Box::new(move |quern, arguments, request| {
        Box::pin(async move { work(quern, read(arguments)?, request).await.map(wrap) })
    });
    Arc::new(Tool::new(name, description, [input, output_schema::<Out>()], Action::Builtin(run)))
}

pub(super) fn output_schema<T: JsonSchema>() -> Json {
    settings().for_serialize().into_generator().into_root_schema_for::<T>().to_value()
}

/// Some model providers refuse a tool whose schema has references.
fn settings() -> SchemaSettings {
    SchemaSettings::draft2020_12().with(|settings| settings.inline_subschemas = true)
}

fn read<T: DeserializeOwned>(arguments: Arguments) -> Result<T> {
    serde_path_to_error::deserialize(Json::Object(arguments))
        .map_err(|cause| invalid(format!("arguments: {cause}")).with_hint("follow the tool's input schema"))
}
