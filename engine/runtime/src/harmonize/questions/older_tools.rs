//! The tools of `/api/tools`.

use std::sync::{Arc, LazyLock};

use arrow::array::Float64Array;
use quern_core::{Error, Request, Result};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::retrieval::{Context, ContextRequest, Hits, Search};
use crate::harmonize::Harmonizer;
use crate::harmonize::uploads::{
    Aggregated, Aggregation, Metric, ObservationFilter, ObservationPage, QueryMetadata,
};
use quern_tools::Tool;
use quern_tools::invalid;
use quern_tools::typed_tool;

const DEFAULT_RECORDS: usize = 100;

pub(super) static OLDER_TOOLS: LazyLock<Vec<Arc<Tool>>> = LazyLock::new(|| {
    vec![
        typed_tool(
            "query_tool",
            "List observations, or aggregate them with `group_by` and `metric`.",
            |quern: &Harmonizer, it, request| Box::pin(query(quern, it, request)),
        ),
        typed_tool(
            "metadata_tool",
            "The filters, groupings and values that queries can use.",
            |quern: &Harmonizer, it, request| Box::pin(metadata(quern, it, request)),
        ),
        typed_tool(
            "unit_conversion_tool",
            "Convert a value to another unit, or to its measure's own.",
            |quern: &Harmonizer, it, request| Box::pin(convert(quern, it, request)),
        ),
        typed_tool(
            "retrieval_tool",
            "Search by `query`, or else gather the context for a question, upload or variable.",
            |quern: &Harmonizer, it, request| Box::pin(retrieve(quern, it, request)),
        ),
    ]
});

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Query {
    #[serde(default)]
    filters: ObservationFilter,
    group_by: Option<String>,
    metric: Option<Metric>,
    #[serde(default)]
    include_invalid: bool,
    /// For a list. The default is 100.
    limit: Option<u16>,
}

#[derive(Serialize, JsonSchema)]
#[serde(untagged)]
enum Queried {
    Listed(ObservationPage),
    Aggregated(Aggregated),
}

async fn query(quern: &Harmonizer, asked: Query, request: &Request) -> Result<Queried> {
    let Query { filters, include_invalid, limit, .. } = asked;
    match (asked.group_by, asked.metric) {
        (None, None) => quern
            .observations(&filters, limit.map_or(DEFAULT_RECORDS, usize::from), 0, request)
            .await
            .map(Queried::Listed),
        (Some(group_by), Some(metric)) => quern
            .aggregations(&Aggregation { group_by, metric, include_invalid }, &filters, request)
            .await
            .map(Queried::Aggregated),
        _ => {
            Err(invalid("`group_by` and `metric` go together").with_hint("give both, or neither for a list"))
        }
    }
}

#[derive(Deserialize, JsonSchema)]
struct OfCatalog {
    /// The default is the caller's first.
    catalog: Option<String>,
}

async fn metadata(quern: &Harmonizer, asked: OfCatalog, request: &Request) -> Result<QueryMetadata> {
    quern.query_metadata(asked.catalog.as_deref(), request).await
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Conversion {
    value: f64,
    #[serde(alias = "unit", alias = "from_unit")]
    source_unit: String,
    /// The default is the unit of `measure`.
    #[serde(alias = "to_unit")]
    target_unit: Option<String>,
    #[serde(alias = "variable")]
    measure: Option<String>,
    /// The default is the caller's first.
    catalog: Option<String>,
}

#[derive(Serialize, JsonSchema)]
struct Converted {
    value: f64,
    source_unit: String,
    normalized_value: f64,
    normalized_unit: String,
}

async fn convert(quern: &Harmonizer, asked: Conversion, request: &Request) -> Result<Converted> {
    let snapshot = quern;
    let catalog = snapshot.catalog(asked.catalog.as_deref(), &request.caller)?.settings;
    let measure = asked.measure.unwrap_or_default();
    let target = asked.target_unit.or_else(|| Some(catalog.measures.get(&measure)?.unit.clone()));
    let target = target.ok_or_else(|| {
        invalid("give `target_unit`, or a `measure` of the catalog")
            .suggesting(&measure, catalog.measures.keys())
    })?;
    let [from, to] =
        [asked.source_unit, target].map(|unit| catalog.unit_aliases.get(&unit).cloned().unwrap_or(unit));
    let (plugins, value) = (snapshot.service.plugins.clone(), asked.value);
    let convert = move || {
        let converted = plugins.convert(&Float64Array::from(vec![value]), &from, &to)?;
        let number = converted.iter().flatten().find(|number| number.is_finite());
        let normalized_value = number.ok_or_else(|| invalid("the converted value is too large"))?;
        Ok(Converted { value, source_unit: from, normalized_value, normalized_unit: to })
    };
    tokio::task::spawn_blocking(convert).await.map_err(Error::internal)?
}

#[derive(Deserialize, JsonSchema)]
struct Retrieval {
    query: Option<String>,
    #[serde(flatten)]
    context: ContextRequest,
}

#[derive(Serialize, JsonSchema)]
#[serde(untagged)]
enum Retrieved {
    Hits(Hits),
    Context(Box<Context>),
}

async fn retrieve(quern: &Harmonizer, asked: Retrieval, request: &Request) -> Result<Retrieved> {
    let Some(query) = asked.query else {
        return quern
            .retrieval_context(asked.context, request)
            .await
            .map(|context| Retrieved::Context(Box::new(context)));
    };
    let ContextRequest { upload_session_id, limit, catalog, .. } = asked.context;
    quern
        .retrieval_search(Search { query, upload_session_id, limit, catalog }, request)
        .await
        .map(Retrieved::Hits)
}
