//! What the datasets hold.

use quern_core::Scope;
use quern_onboarding::{LinkReport, TableProfile};
use quern_service::{DatasetDescription, Probe};
use schemars::JsonSchema;
use serde::Serialize;

use crate::call::Call;
use crate::reply::Reply;
use crate::route::Route;

pub(super) fn routes() -> Vec<Route> {
    vec![
        Route::get("/datasets", Scope::Query, "The names of the caller's datasets").json(list),
        Route::get("/datasets/{name}", Scope::Query, "A dataset's tables, columns and links").json(describe),
        Route::get("/datasets/{name}/sources", Scope::Query, "Try each of a dataset's sources").json(sources),
        Route::get("/datasets/{name}/examples", Scope::Query, "Questions that a dataset can answer")
            .json(examples),
        Route::get(
            "/datasets/{name}/links",
            Scope::Query,
            "Links with their match rates, and those that the data suggests",
        )
        .json(links),
        Route::get("/datasets/{name}/profiles/{table}", Scope::Query, "What one table's columns hold")
            .json(profile),
    ]
}

#[derive(Serialize, JsonSchema)]
struct DatasetNames {
    datasets: Vec<String>,
}

async fn list(call: Call) -> Reply<DatasetNames> {
    let names = call.service.dataset_names(&call.request.caller);
    Ok(DatasetNames { datasets: names.into_iter().map(str::to_owned).collect() })
}

async fn describe(call: Call) -> Reply<DatasetDescription> {
    Ok(call.service.describe(Some(call.path("name")), &call.request.caller).await?)
}

#[derive(Serialize, JsonSchema)]
struct SourcesHealth {
    sources: Vec<Probe>,
}

async fn sources(call: Call) -> Reply<SourcesHealth> {
    let sources = call.service.source_health(Some(call.path("name")), &call.request.caller).await?;
    Ok(SourcesHealth { sources })
}

#[derive(Serialize, JsonSchema)]
struct Examples {
    questions: Vec<String>,
}

async fn examples(call: Call) -> Reply<Examples> {
    Ok(Examples { questions: call.asker.example_questions(Some(call.path("name")), &call.request).await? })
}

async fn links(call: Call) -> Reply<LinkReport> {
    Ok(quern_onboarding::links(&call.service, Some(call.path("name")), &call.request).await?)
}

async fn profile(call: Call) -> Reply<TableProfile> {
    let (dataset, table) = (call.path("name"), call.path("table"));
    Ok(quern_onboarding::table_profile(&call.service, Some(dataset), table, &call.request).await?)
}
