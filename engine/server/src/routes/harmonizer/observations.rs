//! `/api/harmonized/…`: the observations of all uploads.

use axum::response::Response;
use quern_core::Scope;
use quern_harmonize::catalogs::CatalogDescription;
use quern_harmonize::observations::{
    Aggregated, Aggregation, ObservationFilter, ObservationPage, QueryMetadata, Summary,
};
use quern_sheets::SheetFormat;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{MOST_ON_A_PAGE, unprocessable};
use crate::call::Call;
use crate::reply::{self, Reply};
use crate::route::Route;

const EXPORTS: &[&str] = &["text/csv", "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"];

pub(super) fn routes() -> Vec<Route> {
    let scope = Scope::Query;
    vec![
        Route::get("/api/harmonized/catalogs", scope, "The catalogs, with their dimensions and measures")
            .json(catalogs),
        Route::get("/api/harmonized/observations", scope, "A page of observations, or all of them as a file")
            .query::<Listing>()
            .query::<ObservationFilter>()
            .reply::<ObservationPage>()
            .raw(EXPORTS, observations),
        Route::get("/api/harmonized/aggregations", scope, "Averages or counts of observations, by group")
            .query::<Aggregation>()
            .query::<ObservationFilter>()
            .json(aggregations),
        Route::get("/api/harmonized/summary", scope, "Counts by status, and the range of each variable")
            .query::<ObservationFilter>()
            .json(summary),
        Route::get(
            "/api/harmonized/query-metadata",
            scope,
            "What observations can be filtered and grouped by",
        )
        .query::<OfCatalog>()
        .json(metadata),
    ]
}

#[derive(Serialize, JsonSchema)]
struct Catalogs {
    catalogs: Vec<CatalogDescription>,
}

#[derive(Deserialize, JsonSchema)]
struct Listing {
    /// 100 by default.
    #[schemars(range(min = 1, max = 1000))]
    limit: Option<usize>,
    offset: Option<usize>,
    /// Downloads every observation that passes the filters.
    format: Option<SheetFormat>,
}

#[derive(Deserialize, JsonSchema)]
struct OfCatalog {
    /// The first, when absent.
    catalog: Option<String>,
}

/// Every query parameter but the route's `own` is a filter.
fn filter(call: &Call, own: &[&str]) -> Reply<ObservationFilter> {
    let mut filter: ObservationFilter = call.query()?;
    filter.dimensions.retain(|name, _| !own.contains(&name.as_str()));
    Ok(filter)
}

async fn catalogs(call: Call) -> Reply<Catalogs> {
    Ok(Catalogs { catalogs: call.harmonizer.catalogs(&call.request) })
}

async fn observations(call: Call) -> Reply<Response> {
    let (listing, filter): (Listing, _) = (call.query()?, filter(&call, &["limit", "offset", "format"])?);
    let harmonizer = &call.harmonizer;
    if let Some(format) = listing.format {
        let bytes =
            harmonizer.export_observations(&filter, format, &call.request).await.map_err(unprocessable)?;
        let name = format!("observations.{}", format.extension());
        return Ok(reply::download(&name, format.mime_type(), bytes));
    }
    let limit = call.within("limit", listing.limit.unwrap_or(100), 1..=MOST_ON_A_PAGE)?;
    let page = harmonizer.observations(&filter, limit, listing.offset.unwrap_or(0), &call.request).await;
    Ok(reply::json(&page.map_err(unprocessable)?))
}

async fn aggregations(call: Call) -> Reply<Aggregated> {
    let (aggregation, filter) = (call.query()?, filter(&call, &["group_by", "metric", "include_invalid"])?);
    call.harmonizer.aggregations(aggregation, &filter, &call.request).await.map_err(unprocessable)
}

async fn summary(call: Call) -> Reply<Summary> {
    let filter = filter(&call, &[])?;
    call.harmonizer.observation_summary(&filter, &call.request).await.map_err(unprocessable)
}

async fn metadata(call: Call) -> Reply<QueryMetadata> {
    let OfCatalog { catalog } = call.query()?;
    Ok(call.harmonizer.query_metadata(catalog.as_deref(), &call.request).await?)
}
