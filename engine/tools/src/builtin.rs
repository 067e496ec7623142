//! The tools that every project has.

use std::sync::{Arc, LazyLock};

use futures::future::BoxFuture;
use quern_ask::Asker;
use quern_core::{Error, Request, Result};
use schemars::JsonSchema;
use schemars::generate::SchemaSettings;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::Value as Json;

use crate::output::ToolOutput;
use crate::parameters::Arguments;
use crate::tool::{Action, Tool};

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct MoreRows {
    /// From the result of `sql` or `ask`.
    trace_id: String,
    /// From that result's `note`, or the `next_cursor` of the page before.
    cursor: Option<String>,
}

pub(crate) static DEFAULT_TOOLS: LazyLock<Vec<Arc<Tool>>> = LazyLock::new(|| {
    let own = [
        tool(
            "ask",
            include_str!("descriptions/ask.md"),
            |asker: &Asker, question, request| {
                Box::pin(async move { Ok(Box::new(asker.ask(question, request).await.into())) })
            },
            ToolOutput::Answer,
        ),
        tool(
            "sql",
            include_str!("descriptions/sql.md"),
            |asker: &Asker, sql, request| {
                Box::pin(async move { Ok(Box::new(asker.service.sql(sql, request).await.into())) })
            },
            ToolOutput::Answer,
        ),
        tool(
            "more_rows",
            include_str!("descriptions/more_rows.md"),
            |asker: &Asker, MoreRows { trace_id, cursor }, request| {
                Box::pin(async move { asker.service.results(&trace_id, cursor.as_deref(), request).await })
            },
            ToolOutput::Page,
        ),
    ];
    let of_the_loop = quern_agent::data_tools().iter().map(|tool| {
        let schemas = [tool.input_schema.clone(), tool.output_schema.clone()];
        let action: Action = Box::new(move |asker, arguments, request| {
            let called = asker.service.call_data_tool(tool.name, arguments.into(), request);
            Box::pin(async move { called.await.map(ToolOutput::Json) })
        });
        Arc::new(Tool::new(tool.name, tool.description, schemas, action))
    });
    own.into_iter().chain(of_the_loop).collect()
});

type Work<On, In, Out> = for<'a> fn(&'a On, In, &'a Request) -> BoxFuture<'a, Result<Out>>;

/// A tool whose schemas are those of its function's types.
pub fn typed_tool<On, In, Out>(name: &str, description: &str, work: Work<On, In, Out>) -> Arc<Tool>
where
    On: From<Asker> + Send + Sync + 'static,
    In: DeserializeOwned + JsonSchema + Send + 'static,
    Out: Serialize + JsonSchema + 'static,
{
    tool(name, description, work, |output| ToolOutput::Json(serde_json::json!(output)))
}

fn tool<On, In, Out>(
    name: &str,
    description: &str,
    work: Work<On, In, Out>,
    wrap: fn(Out) -> ToolOutput,
) -> Arc<Tool>
where
    On: From<Asker> + Send + Sync + 'static,
    In: DeserializeOwned + JsonSchema + Send + 'static,
    Out: JsonSchema + 'static,
{
    let input = settings().for_deserialize().into_generator().into_root_schema_for::<In>().to_value();
    let action: Action = Box::new(move |asker, arguments, request| {
        Box::pin(async move { work(&asker.clone().into(), read(arguments)?, request).await.map(wrap) })
    });
    Arc::new(Tool::new(name, description, [input, output_schema::<Out>()], action))
}

pub(crate) fn output_schema<T: JsonSchema>() -> Json {
    settings().for_serialize().into_generator().into_root_schema_for::<T>().to_value()
}

/// Some model providers refuse a tool whose schema has references.
fn settings() -> SchemaSettings {
    SchemaSettings::draft2020_12().with(|settings| settings.inline_subschemas = true)
}

fn read<T: DeserializeOwned>(arguments: Arguments) -> Result<T> {
    serde_path_to_error::deserialize(Json::Object(arguments)).map_err(|cause| {
        Error::invalid(format!("arguments: {cause}")).with_hint("follow the tool's input schema")
    })
}
