//! Corrections, which Quern learns from.

use quern_ask::learning::{Correction, NewCorrection};
use quern_core::Scope;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::call::Call;
use crate::reply::Reply;
use crate::route::Route;

pub(super) fn routes() -> Vec<Route> {
    vec![
        Route::post(
            "/corrections",
            Scope::Query,
            "Record a correction, which serves its author until approved",
        )
        .body::<NewCorrection>()
        .json(correct),
        Route::get("/corrections", Scope::Query, "The corrections that the caller may see")
            .query::<OfDataset>()
            .json(list),
        Route::post("/corrections/{id}/approve", Scope::Admin, "Let a correction serve everyone")
            .json(approve),
        Route::delete("/corrections/{id}", Scope::Query, "Revoke a correction").json(revoke),
    ]
}

#[derive(Deserialize, JsonSchema)]
struct OfDataset {
    dataset: Option<String>,
}

#[derive(Serialize, JsonSchema)]
struct Corrections {
    corrections: Vec<Correction>,
}

async fn correct(mut call: Call) -> Reply<Correction> {
    let correction = call.body().await?;
    Ok(call.asker.correct(correction, &call.request).await?)
}

async fn list(call: Call) -> Reply<Corrections> {
    let OfDataset { dataset } = call.query()?;
    Ok(Corrections { corrections: call.asker.corrections(dataset.as_deref(), &call.request).await? })
}

async fn approve(call: Call) -> Reply<Correction> {
    Ok(call.asker.approve_correction(call.path("id"), &call.request).await?)
}

async fn revoke(call: Call) -> Reply<Correction> {
    Ok(call.asker.revoke_correction(call.path("id"), &call.request).await?)
}
