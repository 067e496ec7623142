//! The field-trial harmonizer's questions, retrieval and tool routes, in that system's envelopes.

use std::sync::Arc;

use axum::http::StatusCode;
use quern_core::{Error, ErrorCode, Scope};
use quern_runtime::harmonize::questions::{
    Context, ContextRequest, Hits, NlQuery, NlQueryReply, OLDER_TOOLSET, RagAnswer, RagRequest, Search,
    TOOLSET, TextToSql, TextToSqlReply,
};
use quern_tools::{Tool, ToolCall, ToolOutput};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value as Json};

use super::tools::{ListedParameter, call_tool, parameters_of};
use crate::call::Call;
use crate::reply::{Failure, Reply};
use crate::route::Route;

pub(super) fn routes() -> Vec<Route> {
    vec![
        Route::post("/api/harmonized/nl-query", Scope::Query, "Answer a question about the observations")
            .body::<NlQuery>()
            .json(nl_query),
        Route::post("/api/text-to-sql/query", Scope::Query, "Answer it with its plan, SQL and validation")
            .body::<TextToSql>()
            .json(text_to_sql),
        Route::post("/api/rag/answer", Scope::Query, "Answer it in sections that point to their sources")
            .body::<RagRequest>()
            .json(rag),
        Route::get(
            "/api/retrieval/context",
            Scope::Query,
            "The documents about a question, an upload or a variable",
        )
        .query::<ContextRequest>()
        .json(context),
        Route::post("/api/retrieval/search", Scope::Query, "Search those documents")
            .body::<Search>()
            .json(search),
        Route::get("/api/mcp/tools", Scope::Query, "The seven tools for observations")
            .json(|call| list(call, TOOLSET)),
        Route::post("/api/mcp/invoke", Scope::Query, "Call one of the seven")
            .body::<Invocation>()
            .json(|call| invoke(call, TOOLSET)),
        Route::get("/api/tools", Scope::Query, "The four basic tools for observations")
            .json(|call| list(call, OLDER_TOOLSET)),
        Route::post("/api/tools/execute", Scope::Query, "Call one of the four")
            .body::<Invocation>()
            .json(|call| invoke(call, OLDER_TOOLSET)),
    ]
}

/// That system answers input that it cannot use with 422.
fn failure(error: Error) -> Failure {
    if error.code == ErrorCode::InvalidRequest {
        Failure::new(StatusCode::UNPROCESSABLE_ENTITY, error)
    } else {
        error.into()
    }
}

async fn nl_query(mut call: Call) -> Reply<NlQueryReply> {
    let asked = call.body().await?;
    call.quern.harmonizer().nl_query(asked, &call.request).await.map_err(failure)
}

async fn text_to_sql(mut call: Call) -> Reply<TextToSqlReply> {
    let asked = call.body().await?;
    call.quern.harmonizer().text_to_sql(asked, &call.request).await.map_err(failure)
}

async fn rag(mut call: Call) -> Reply<RagAnswer> {
    let asked = call.body().await?;
    call.quern.harmonizer().rag_answer(asked, &call.request).await.map_err(failure)
}

async fn context(call: Call) -> Reply<Context> {
    call.quern.harmonizer().retrieval_context(call.query()?, &call.request).await.map_err(failure)
}

async fn search(mut call: Call) -> Reply<Hits> {
    let asked = call.body().await?;
    call.quern.harmonizer().retrieval_search(asked, &call.request).await.map_err(failure)
}

#[derive(Serialize, JsonSchema)]
struct Toolset {
    count: usize,
    tools: Vec<ToolDefinition>,
}

#[derive(Serialize, JsonSchema)]
struct ToolDefinition {
    tool_name: String,
    /// The same.
    name: String,
    description: String,
    category: String,
    read_only: bool,
    input_fields: Vec<ListedParameter>,
    input_schema: Arc<Map<String, Json>>,
    output_schema: Arc<Map<String, Json>>,
}

async fn list(call: Call, toolset: &str) -> Reply<Toolset> {
    let define = |tool: &Arc<Tool>| ToolDefinition {
        tool_name: tool.name.clone(),
        name: tool.name.clone(),
        description: tool.description.clone(),
        category: tool.name.strip_suffix("_tool").unwrap_or("text_to_sql").to_owned(),
        read_only: true,
        input_fields: parameters_of(tool),
        input_schema: tool.input_schema.clone(),
        output_schema: tool.output_schema.clone(),
    };
    let tools = call.quern.tools().list(Some(toolset), &call.request.caller)?;
    Ok(Toolset { count: tools.len(), tools: tools.iter().map(define).collect() })
}

#[derive(Deserialize, JsonSchema)]
struct Invocation {
    tool_name: String,
    #[serde(default)]
    arguments: Map<String, Json>,
}

/// A tool that fails is a 200 with `error`.
#[derive(Serialize, JsonSchema)]
struct InvocationReply {
    correlation_id: String,
    tool_name: String,
    success: bool,
    result: Option<Json>,
    error: Option<ToolError>,
    metadata: InvocationMetadata,
}

#[derive(Serialize, JsonSchema)]
struct ToolError {
    /// `invalid_tool_name`, `invalid_arguments`, `sql_validation_failed`, or one of Quern's own codes.
    code: String,
    message: String,
    details: Error,
}

#[derive(Serialize, JsonSchema)]
struct InvocationMetadata {
    read_only: bool,
    duration_ms: f64,
}

async fn invoke(mut call: Call, toolset: &str) -> Reply<InvocationReply> {
    let Invocation { tool_name, arguments } = call.body().await?;
    let reply =
        call_tool(&call, ToolCall { toolset: Some(toolset), ..ToolCall::new(&tool_name, arguments) }).await;
    let error = reply.error().cloned().map(|error| {
        use ErrorCode::{
            AmbiguousName, InvalidRequest, NotReadOnly, SyntaxError, UnknownColumn, UnknownTable,
        };
        let code = match error.code {
            _ if reply.tool.is_none() => "invalid_tool_name".to_owned(),
            InvalidRequest => "invalid_arguments".to_owned(),
            NotReadOnly | SyntaxError | UnknownTable | UnknownColumn | AmbiguousName => {
                "sql_validation_failed".to_owned()
            }
            other => other.to_string(),
        };
        ToolError { code, message: error.message.clone(), details: error }
    });
    Ok(InvocationReply {
        correlation_id: call.request.correlation_id.clone(),
        tool_name,
        success: error.is_none(),
        error,
        metadata: InvocationMetadata { read_only: true, duration_ms: reply.duration_ms },
        result: reply.result.ok().map(ToolOutput::into_json),
    })
}
