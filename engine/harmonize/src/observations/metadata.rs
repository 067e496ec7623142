//! What the observations hold: the values to filter by, and figures for a glance.

use indexmap::IndexMap;
use itertools::Itertools;
use quern_core::wording::plural;
use quern_core::{Request, Result};
use quern_plan::{Aggregate, Expr, Op, Page, Plan};
use schemars::JsonSchema;
use serde::Serialize;
use serde_json::Value as Json;

use super::columns::{FLAGS, NORMALIZED_UNIT, NORMALIZED_VALUE, STATUS, UPLOAD, VARIABLE};
use super::observation::{QualityFlag, ValidationStatus};
use super::queries::{FILTERS, MOST_GROUPS, Metric, ObservationFilter, ascending};
use super::safe_view::{NamedRow, SafeView, named_rows};
use crate::harmonizer::Harmonizer;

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
    pub variables: Vec<NamedRow>,
}

impl Harmonizer {
    pub async fn query_metadata(&self, catalog: Option<&str>, request: &Request) -> Result<QueryMetadata> {
        self.safe_view(catalog, None, request).await?.query_metadata().await
    }

    pub async fn observation_summary(
        &self,
        filter: &ObservationFilter,
        request: &Request,
    ) -> Result<Summary> {
        let (view, filters) = self.filtered_view(filter, request).await?;
        let statuses = ValidationStatus::ALL.map(ValidationStatus::as_str);
        let mut counts = statuses.map(|status| view.count_with(STATUS, status)).to_vec();
        counts.push(view.column(UPLOAD).aggregated(Aggregate::CountDistinct));
        let mut counts = view.counts(counts, &filters).await?;
        let uploads = counts.pop().unwrap_or(0);

        let mut select = vec![view.column(VARIABLE), view.column(NORMALIZED_UNIT), Expr::count(view.name())];
        select.extend([Aggregate::Avg, Aggregate::Min, Aggregate::Max].map(|figure| {
            view.column(NORMALIZED_VALUE).aggregated(figure).with_filters(vec![view.not_invalid()])
        }));
        let variables = view.rows(view.plan(select, &filters), MOST_GROUPS).await?;
        Ok(Summary {
            total: counts.iter().sum(),
            uploads,
            by_status: statuses.into_iter().zip(counts).collect(),
            variables: named_rows([VARIABLE, NORMALIZED_UNIT, "count", "average", "min", "max"], variables),
        })
    }
}

impl SafeView<'_> {
    pub(crate) async fn query_metadata(&self) -> Result<QueryMetadata> {
        let (mut dimensions, mut truncated) = (IndexMap::new(), Vec::new());
        for name in self.dimensions() {
            let mut values = self.values(name, MOST_VALUES + 1).await?;
            truncated.extend((values.len() > MOST_VALUES).then(|| name.to_owned()));
            values.truncate(MOST_VALUES);
            dimensions.insert(name.to_owned(), values);
        }
        let flags = QualityFlag::ALL.map(QualityFlag::as_str);
        let flagged = self.counts(flags.map(|flag| self.count_with(FLAGS, flag)).to_vec(), &[]).await?;
        let flags = flags.into_iter().zip(flagged).filter(|(_, count)| *count > 0);
        Ok(QueryMetadata {
            catalog: self.catalog_name.to_owned(),
            supported_filters: FILTERS.into_iter().chain(self.dimensions()).map(str::to_owned).collect(),
            supported_group_bys: self.groupings().into_iter().map(str::to_owned).collect(),
            supported_metrics: [Metric::AvgNormalizedValue, Metric::Count],
            supported_validation_statuses: ValidationStatus::ALL,
            supported_quality_flags: QualityFlag::ALL,
            available_variables: self.values(VARIABLE, MOST_GROUPS).await?,
            available_normalized_units: self.values(NORMALIZED_UNIT, MOST_GROUPS).await?,
            available_validation_statuses: self.values(STATUS, MOST_GROUPS).await?,
            available_quality_flags: flags.map(|(flag, _)| flag.to_owned()).sorted().collect(),
            available: dimensions
                .iter()
                .map(|(name, values)| (format!("available_{}", plural(name)), values.clone()))
                .collect(),
            dimensions,
            truncated,
            aggregations_exclude_invalid_by_default: true,
        })
    }

    fn count_with(&self, column: &str, value: &str) -> Expr {
        Expr::count(self.name()).with_filters(vec![self.compare(column, Op::Eq, value)])
    }

    /// The first of a column's distinct values.
    async fn values(&self, column: &str, most: usize) -> Result<Vec<String>> {
        let plan = Plan {
            distinct: true,
            order_by: ascending([self.column(column)]),
            page: Some(Page { offset: 0, rows: most as u64 }),
            ..self.plan(vec![self.column(column)], &[])
        };
        let rows = self.rows(plan, most).await?;
        Ok(rows.iter().flatten().filter_map(Json::as_str).map(str::to_owned).collect())
    }
}
