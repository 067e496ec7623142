//! The reports of `quern eval`.

use quern_core::Scope;
use quern_service::EvalSummary;
use schemars::JsonSchema;
use serde::Serialize;
use serde_json::Value as Json;

use crate::call::Call;
use crate::reply::Reply;
use crate::route::Route;

pub(super) fn routes() -> Vec<Route> {
    vec![
        Route::get("/evals", Scope::Admin, "The reports of `quern eval`").json(list),
        Route::get("/evals/{id}", Scope::Admin, "One of them").json(report),
    ]
}

#[derive(Serialize, JsonSchema)]
struct Reports {
    /// Newest first.
    reports: Vec<EvalSummary>,
}

async fn list(call: Call) -> Reply<Reports> {
    Ok(Reports { reports: call.service.eval_reports(&call.request.caller).await? })
}

async fn report(call: Call) -> Reply<Json> {
    Ok(call.service.eval_report(call.path("id"), &call.request.caller).await?)
}
