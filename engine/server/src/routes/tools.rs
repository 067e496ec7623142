//! The tool registry over plain HTTP, with a long and a short form of reply.

use std::sync::Arc;

use axum::http::StatusCode;
use axum::response::Response;
use indexmap::IndexMap;
use quern_core::{Error, ErrorCode, Scope};
use quern_tools::{ListedParameter, Target, Tool, ToolCall, ToolOutput, ToolReply};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value as Json};

use crate::call::Call;
use crate::reply::{self, Failure, Reply};
use crate::route::Route;

type Arguments = Map<String, Json>;

pub(super) fn routes() -> Vec<Route> {
    vec![
        Route::get("/v1/tools", Scope::Query, "The tools that the caller may use")
            .query::<OfToolset>()
            .json(list),
        Route::post("/v1/tools/{name}", Scope::Query, "Call a tool; the body is its arguments")
            .body::<Arguments>()
            .reply::<ToolRun>()
            .raw(&[], run),
        Route::post("/v1/tools/{name}:invoke", Scope::Query, "Call a tool, with a shorter reply")
            .body::<Arguments>()
            .reply::<Invoked>()
            .raw(&[], run),
    ]
}

#[derive(Deserialize, JsonSchema)]
struct OfToolset {
    toolset: Option<String>,
}

#[derive(Serialize, JsonSchema)]
struct ToolList {
    tools: Vec<ListedTool>,
    total_count: usize,
    /// How many tools there are of each `db_type`.
    by_db_type: IndexMap<&'static str, usize>,
}

#[derive(Serialize, JsonSchema)]
struct ListedTool {
    name: String,
    description: String,
    /// A source's kind, `dataset` or `plugin`.
    db_type: &'static str,
    /// The database, or else the source's name.
    database: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    collection: Option<String>,
    parameters: Vec<ListedParameter>,
    input_schema: Arc<Map<String, Json>>,
}

fn database_of(tool: &Tool) -> Option<String> {
    tool.target.database.clone().or_else(|| tool.target.source.clone())
}

async fn list(call: Call) -> Reply<ToolList> {
    let OfToolset { toolset } = call.query()?;
    let tools = call.tools.list(toolset.as_deref(), &call.request.caller)?;
    let mut by_db_type: IndexMap<_, _> = Target::source_kinds().map(|kind| (kind, 0)).collect();
    for tool in &tools {
        *by_db_type.entry(tool.target.kind).or_default() += 1;
    }
    let listed = |tool: &Arc<Tool>| ListedTool {
        name: tool.name.clone(),
        description: tool.description.clone(),
        db_type: tool.target.kind,
        database: database_of(tool),
        collection: tool.target.collection.clone(),
        parameters: tool.listed_parameters(),
        input_schema: tool.input_schema.clone(),
    };
    Ok(ToolList { tools: tools.iter().map(listed).collect(), total_count: tools.len(), by_db_type })
}

/// A query that fails in its store is a 200 with `error`.
#[derive(Serialize, JsonSchema)]
struct Invoked {
    /// A list of rows for a declared query, and an object for any other tool.
    #[serde(skip_serializing_if = "Option::is_none")]
    result: Option<Json>,
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<String>,
    #[serde(flatten)]
    remarks: Remarks,
}

#[derive(Serialize, JsonSchema)]
struct ToolRun {
    /// A list of rows for a declared query, and an object for any other tool.
    result: Json,
    query_used: Option<String>,
    db_type: &'static str,
    tool_name: String,
    database: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    collection: Option<String>,
    row_count: usize,
    /// In seconds.
    execution_time: f64,
    error: Option<String>,
    #[serde(flatten)]
    remarks: Remarks,
}

/// What Quern adds to both envelopes, where there is something to say.
#[derive(Default, Serialize, JsonSchema)]
struct Remarks {
    #[serde(skip_serializing_if = "Option::is_none")]
    error_code: Option<ErrorCode>,
    #[serde(skip_serializing_if = "Option::is_none")]
    hint: Option<String>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    truncated: bool,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    checks: Vec<quern_core::Check>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    assumptions: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    trace_id: Option<String>,
}

pub(super) async fn call_tool(call: &Call, tool_call: ToolCall<'_>) -> ToolReply {
    let reply = call.tools.call(tool_call, &call.request).await;
    call.app.metrics.count_tool_call(&reply);
    reply
}

async fn run(mut call: Call) -> Reply<Response> {
    let arguments: Arguments = call.body().await?;
    let short_name = call.path("name").strip_suffix(":invoke");
    let reply = call_tool(&call, ToolCall::new(short_name.unwrap_or(call.path("name")), arguments)).await;
    let error: Option<Error> = reply.error().cloned();
    let tool = match (reply.tool, error.clone()) {
        (None, Some(error)) if short_name.is_some() => {
            return Err(Failure::new(StatusCode::BAD_REQUEST, error));
        }
        (None, Some(error)) => return Err(error.into()),
        (_, Some(error)) if matches!(error.code, ErrorCode::InvalidRequest | ErrorCode::Forbidden) => {
            return Err(error.into());
        }
        (tool, _) => tool.ok_or_else(|| Error::internal("a result came from no tool"))?,
    };
    let hint = error.as_ref().and_then(|error| error.hint.clone());
    let mut remarks = Remarks { error_code: error.as_ref().map(|it| it.code), hint, ..Remarks::default() };
    let (result, query_used) = match reply.result {
        Ok(ToolOutput::Rows(found)) => {
            remarks.hint = found.note;
            remarks.truncated = found.truncated;
            remarks.checks = found.checks;
            remarks.assumptions = found.assumptions;
            remarks.trace_id = found.trace_id;
            (Some(found.rows.into()), Some(found.query))
        }
        other => (other.ok().map(ToolOutput::into_json), None),
    };
    let error = error.map(|error| error.message);
    if short_name.is_some() {
        return Ok(reply::json(&Invoked { result, error, remarks }));
    }
    let result = result.unwrap_or(Json::Array(Vec::new()));
    Ok(reply::json(&ToolRun {
        row_count: result.as_array().or(result["rows"].as_array()).map_or(0, Vec::len),
        result,
        query_used,
        db_type: tool.target.kind,
        tool_name: tool.name.clone(),
        database: database_of(&tool),
        collection: tool.target.collection.clone(),
        execution_time: reply.duration_ms / 1000.0,
        error,
        remarks,
    }))
}
