//! What the observations hold: the values to filter by, and figures for a glance.

use indexmap::IndexMap;
use quern_core::names::quote_identifier;
use quern_core::wording::plural;
use quern_core::{Request, Result};
use quern_harmonize::{QualityFlag, ValidationStatus};
use schemars::JsonSchema;
use serde::Serialize;
use serde_json::{Map, Value as Json};

use super::observations::{FILTERS, MOST_GROUPS, Metric, ObservationFilter, Selection, records};
use crate::harmonize::Harmonizer;

const MOST_VALUES: usize = 1000;

#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct QueryMetadata {
    pub catalog: String,
    pub supported_filters: Vec<String>,
    pub supported_group_bys: Vec<String>,
    pub supported_metrics: [Metric; 2],
    pub supported_validation_statuses: [ValidationStatus; 3],
    pub supported_quality_flags: [QualityFlag; 6],
    pub available_variables: Vec<String>,
    pub available_normalized_units: Vec<String>,
    pub available_validation_statuses: Vec<String>,
    pub available_quality_flags: Vec<String>,
    /// Each dimension's values again, as `available_` and its plural.
    #[serde(flatten)]
    pub available: IndexMap<String, Vec<String>>,
    /// Each dimension's values: the first 1,000 in order.
    pub dimensions: IndexMap<String, Vec<String>>,
    /// The dimensions that have more values than that.
    pub truncated: Vec<String>,
    pub aggregations_exclude_invalid_by_default: bool,
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct Summary {
    pub total: u64,
    pub uploads: u64,
    pub by_status: IndexMap<&'static str, u64>,
    /// Each has `variable`, `normalized_unit` and `count`, and the `average`, `min` and `max` of those not invalid.
    pub variables: Vec<Map<String, Json>>,
}

impl Harmonizer {
    pub async fn query_metadata(&self, catalog: Option<&str>, request: &Request) -> Result<QueryMetadata> {
        let (snapshot, filter) =
            (self, ObservationFilter { catalog: catalog.map(str::to_owned), ..ObservationFilter::default() });
        let selection = snapshot.select(&filter, request).await?;
        let (mut dimensions, mut truncated) = (IndexMap::new(), Vec::new());
        for name in selection.dimensions() {
            let mut values = selection.values(&quote_identifier(&name), MOST_VALUES + 1).await?;
            truncated.extend((values.len() > MOST_VALUES).then(|| name.clone()));
            values.truncate(MOST_VALUES);
            dimensions.insert(name, values);
        }
        Ok(QueryMetadata {
            catalog: selection.catalog.name.to_owned(),
            supported_filters: FILTERS.map(str::to_owned).into_iter().chain(selection.dimensions()).collect(),
            supported_group_bys: selection.groupings(),
            supported_metrics: [Metric::AvgNormalizedValue, Metric::Count],
            supported_validation_statuses: ValidationStatus::ALL,
            supported_quality_flags: QualityFlag::ALL,
            available_variables: selection.values("variable", MOST_GROUPS).await?,
            available_normalized_units: selection.values("normalized_unit", MOST_GROUPS).await?,
            available_validation_statuses: selection.values("validation_status", MOST_GROUPS).await?,
            available_quality_flags: selection.values("unnest(quality_flags)", MOST_GROUPS).await?,
            available: dimensions
                .iter()
                .map(|(name, values)| (format!("available_{}", plural(name)), values.clone()))
                .collect(),
            dimensions,
            truncated,
            aggregations_exclude_invalid_by_default: true,
        })
    }

    pub async fn observation_summary(
        &self,
        filter: &ObservationFilter,
        request: &Request,
    ) -> Result<Summary> {
        let snapshot = self;
        let selection = snapshot.select(filter, request).await?;
        let statuses = ValidationStatus::ALL.map(ValidationStatus::as_str);
        let of_status = statuses
            .map(|status| format!("count(*) FILTER (WHERE validation_status = '{status}')"))
            .join(", ");
        let counts = selection
            .rows(&format!("count(*), count(DISTINCT upload_session_id), {of_status}"), "", 1)
            .await?;
        let mut counts = counts.iter().flatten().map(|count| count.as_u64().unwrap_or(0));
        let figures = ["avg", "min", "max"].map(|figure| {
            format!("{figure}(normalized_value) FILTER (WHERE validation_status <> 'invalid')")
        });
        let select = format!("variable, normalized_unit, count(*), {}", figures.join(", "));
        let variables = selection.rows(&select, "GROUP BY 1, 2 ORDER BY 1, 2", MOST_GROUPS).await?;
        Ok(Summary {
            total: counts.next().unwrap_or(0),
            uploads: counts.next().unwrap_or(0),
            by_status: statuses.into_iter().zip(counts).collect(),
            variables: records(&["variable", "normalized_unit", "count", "average", "min", "max"], variables),
        })
    }
}

impl Selection<'_> {
    async fn values(&self, expression: &str, most: usize) -> Result<Vec<String>> {
        let rows = self
            .rows(&format!("DISTINCT {expression}"), &format!("ORDER BY 1 NULLS LAST LIMIT {most}"), most)
            .await?;
        Ok(rows.iter().flatten().filter_map(Json::as_str).map(str::to_owned).collect())
    }
}
