//! Questions about the observations, retrieval, and the two toolsets.

use quern_core::Scope;
use quern_harmonize::questions::{NlQuery, NlQueryReply, RagAnswer, RagRequest, TextToSql, TextToSqlReply};
use quern_harmonize::retrieval::{Context, ContextRequest, Hits, Search};
use quern_harmonize::tools::{BASIC_TOOLSET, Invocation, InvocationReply, TEXT_TO_SQL_TOOLSET, ToolListing};
use quern_tools::ToolCall;

use super::unprocessable;
use crate::call::Call;
use crate::reply::Reply;
use crate::route::Route;
use crate::routes::tools::call_tool;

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
            .json(|call| list(call, TEXT_TO_SQL_TOOLSET)),
        Route::post("/api/mcp/invoke", Scope::Query, "Call one of the seven")
            .body::<Invocation>()
            .json(|call| invoke(call, TEXT_TO_SQL_TOOLSET)),
        Route::get("/api/tools", Scope::Query, "The four basic tools for observations")
            .json(|call| list(call, BASIC_TOOLSET)),
        Route::post("/api/tools/execute", Scope::Query, "Call one of the four")
            .body::<Invocation>()
            .json(|call| invoke(call, BASIC_TOOLSET)),
    ]
}

async fn nl_query(mut call: Call) -> Reply<NlQueryReply> {
    let asked = call.body().await?;
    Box::pin(call.harmonizer.nl_query(asked, &call.request)).await.map_err(unprocessable)
}

async fn text_to_sql(mut call: Call) -> Reply<TextToSqlReply> {
    let asked = call.body().await?;
    Box::pin(call.harmonizer.text_to_sql(asked, &call.request)).await.map_err(unprocessable)
}

async fn rag(mut call: Call) -> Reply<RagAnswer> {
    let asked = call.body().await?;
    Box::pin(call.harmonizer.rag_answer(asked, &call.request)).await.map_err(unprocessable)
}

async fn context(call: Call) -> Reply<Context> {
    Box::pin(call.harmonizer.retrieval_context(call.query()?, &call.request)).await.map_err(unprocessable)
}

async fn search(mut call: Call) -> Reply<Hits> {
    let asked = call.body().await?;
    Box::pin(call.harmonizer.retrieval_search(asked, &call.request)).await.map_err(unprocessable)
}

async fn list(call: Call, toolset: &str) -> Reply<ToolListing> {
    Ok(ToolListing::new(&call.tools.list(Some(toolset), &call.request.caller)?))
}

async fn invoke(mut call: Call, toolset: &str) -> Reply<InvocationReply> {
    let Invocation { tool_name, arguments } = call.body().await?;
    let reply =
        call_tool(&call, ToolCall { toolset: Some(toolset), ..ToolCall::new(&tool_name, arguments) }).await;
    Ok(InvocationReply::new(tool_name, reply, &call.request))
}
