//! The tools of `/api/tools`: listing, metadata, units and retrieval, with no question in words.

use std::sync::{Arc, LazyLock};

use arrow::array::Float64Array;
use quern_core::{Error, Request, Result, blocking};
use quern_tools::{Tool, typed_tool};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::harmonizer::Harmonizer;
use crate::observations::{
    Aggregated, Aggregation, Metric, ObservationFilter, ObservationPage, QueryMetadata,
};
use crate::retrieval::{Context, ContextRequest, Hits, Search};

const DEFAULT_RECORDS: usize = 100;

pub(super) static TOOLS: LazyLock<Vec<Arc<Tool>>> = LazyLock::new(|| {
    vec![
        typed_tool(
            "query_tool",
            "List observations, or aggregate them with `group_by` and `metric`.",
            |harmonizer, it, request| Box::pin(query(harmonizer, it, request)),
        ),
        typed_tool(
            "metadata_tool",
            "The filters, groupings and values that queries can use.",
            |harmonizer, it, request| Box::pin(metadata(harmonizer, it, request)),
        ),
        typed_tool(
            "unit_conversion_tool",
            "Convert a value to another unit, or to its measure's own.",
            |harmonizer, it, request| Box::pin(convert(harmonizer, it, request)),
        ),
        typed_tool(
            "retrieval_tool",
            "Search by `query`, or else gather the context for a question, upload or variable.",
            |harmonizer, it, request| Box::pin(retrieve(harmonizer, it, request)),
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

async fn query(harmonizer: &Harmonizer, asked: Query, request: &Request) -> Result<Queried> {
    let Query { filters, include_invalid, limit, .. } = asked;
    match (asked.group_by, asked.metric) {
        (None, None) => harmonizer
            .observations(&filters, limit.map_or(DEFAULT_RECORDS, usize::from), 0, request)
            .await
            .map(Queried::Listed),
        (Some(group_by), Some(metric)) => harmonizer
            .aggregations(Aggregation { group_by, metric, include_invalid }, &filters, request)
            .await
            .map(Queried::Aggregated),
        _ => Err(Error::invalid("`group_by` and `metric` go together")
            .with_hint("give both, or neither for a list")),
    }
}

#[derive(Deserialize, JsonSchema)]
struct OfCatalog {
    /// The default is the caller's first.
    catalog: Option<String>,
}

async fn metadata(harmonizer: &Harmonizer, asked: OfCatalog, request: &Request) -> Result<QueryMetadata> {
    harmonizer.query_metadata(asked.catalog.as_deref(), request).await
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

async fn convert(harmonizer: &Harmonizer, asked: Conversion, request: &Request) -> Result<Converted> {
    let catalog = harmonizer.catalog(asked.catalog.as_deref(), &request.caller)?.settings;
    let measure = asked.measure.unwrap_or_default();
    let target = asked.target_unit.or_else(|| Some(catalog.measures.get(&measure)?.unit.clone()));
    let target = target.ok_or_else(|| {
        Error::invalid("give `target_unit`, or a `measure` of the catalog")
            .suggesting(&measure, catalog.measures.keys())
    })?;
    let [from, to] =
        [asked.source_unit, target].map(|unit| catalog.unit_aliases.get(&unit).cloned().unwrap_or(unit));
    let (plugins, value) = (harmonizer.service.plugins.clone(), asked.value);
    let convert = move || {
        let converted = plugins.convert(&Float64Array::from(vec![value]), &from, &to)?;
        let number = converted.iter().flatten().find(|number| number.is_finite());
        let normalized_value = number.ok_or_else(|| Error::invalid("the converted value is too large"))?;
        Ok(Converted { value, source_unit: from, normalized_value, normalized_unit: to })
    };
    blocking(convert).await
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

async fn retrieve(harmonizer: &Harmonizer, asked: Retrieval, request: &Request) -> Result<Retrieved> {
    let Some(query) = asked.query else {
        let context = Box::pin(harmonizer.retrieval_context(asked.context, request)).await?;
        return Ok(Retrieved::Context(Box::new(context)));
    };
    let ContextRequest { upload_session_id, limit, catalog, .. } = asked.context;
    let search = Search { query, upload_session_id, limit, catalog };
    Ok(Retrieved::Hits(Box::pin(harmonizer.retrieval_search(search, request)).await?))
}
