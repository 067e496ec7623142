//! Lists, aggregates and exports observations. Each is a plan on the safe view, so a dataset's rules hold.

use chrono::{Datelike, NaiveDate};
use indexmap::IndexMap;
use quern_core::{Error, Request, Result, blocking};
use quern_plan::{Aggregate, Expr, Filter, Length, Op, Order, Page, Plan};
use quern_sheets::SheetFormat;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value as Json;

use super::columns::{
    CELL, DATE, FLAGS, NORMALIZED_UNIT, NORMALIZED_VALUE, ROW, SHEET, STATUS, UPLOAD, VARIABLE, YEAR,
};
use super::observation::{QualityFlag, ValidationStatus};
use super::safe_view::{NamedRow, SafeView, named_rows};
use crate::harmonizer::Harmonizer;

pub(super) const FILTERS: [&str; 7] = [
    UPLOAD,
    VARIABLE,
    "observation_date_from",
    "observation_date_to",
    STATUS,
    "quality_flag",
    NORMALIZED_UNIT,
];
pub(super) const MOST_GROUPS: usize = 10_000;

#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
pub struct ObservationFilter {
    /// When absent, that of `upload_session_id`, or else the first.
    pub catalog: Option<String>,
    pub upload_session_id: Option<String>,
    pub variable: Option<String>,
    /// An observation with only a year passes when that whole year does.
    pub observation_date_from: Option<NaiveDate>,
    pub observation_date_to: Option<NaiveDate>,
    pub validation_status: Option<ValidationStatus>,
    pub quality_flag: Option<QualityFlag>,
    pub normalized_unit: Option<String>,
    /// Each of the catalog's dimensions is a filter too.
    #[serde(flatten)]
    pub dimensions: IndexMap<String, String>,
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct ObservationPage {
    /// On this page.
    pub count: usize,
    pub total: u64,
    pub offset: usize,
    /// Each has every column of the safe view, with its lineage.
    pub items: Vec<NamedRow>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Metric {
    AvgNormalizedValue,
    Count,
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub struct Aggregation {
    /// A dimension of the catalog, `variable`, `observation_year` or `validation_status`.
    pub group_by: String,
    pub metric: Metric,
    /// Invalid observations also count when the status is grouped or filtered by.
    #[serde(default)]
    pub include_invalid: bool,
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct Aggregated {
    #[serde(flatten)]
    pub aggregation: Aggregation,
    pub count: usize,
    /// Each has `group_value`, `metric_value`, `record_count`, `normalized_unit` and `variable`. An average
    /// never mixes variables, so a group has one item for each.
    pub items: Vec<NamedRow>,
}

impl Harmonizer {
    pub async fn observations(
        &self,
        filter: &ObservationFilter,
        limit: usize,
        offset: usize,
        request: &Request,
    ) -> Result<ObservationPage> {
        let (view, filters) = self.filtered_view(filter, request).await?;
        let total = view.counts(vec![Expr::count(view.name())], &filters).await?.iter().sum::<u64>();
        let page = Some(Page { offset: total.min(offset as u64), rows: limit as u64 });
        let rows = view.rows(Plan { page, ..view.listing(&filters) }, limit).await?;
        Ok(ObservationPage { count: rows.len(), total, offset, items: named_rows(view.column_names(), rows) })
    }

    pub async fn export_observations(
        &self,
        filter: &ObservationFilter,
        format: SheetFormat,
        request: &Request,
    ) -> Result<Vec<u8>> {
        let (view, filters) = self.filtered_view(filter, request).await?;
        let rows = view.rows(view.listing(&filters), SheetFormat::MOST_ROWS).await?;
        let headers: Vec<String> = view.column_names().map(str::to_owned).collect();
        blocking(move || format.write(&headers, &rows)).await
    }

    pub async fn aggregations(
        &self,
        aggregation: Aggregation,
        filter: &ObservationFilter,
        request: &Request,
    ) -> Result<Aggregated> {
        let (view, mut filters) = self.filtered_view(filter, request).await?;
        let (group_by, known) = (aggregation.group_by.as_str(), view.groupings());
        if !known.contains(&group_by) {
            let message = format!("observations cannot be grouped by `{group_by}`");
            let hint = format!("use one of {}", known.join(", "));
            return Err(Error::invalid(message).with_hint(hint));
        }
        if !aggregation.include_invalid && group_by != STATUS && filter.validation_status.is_none() {
            filters.push(view.not_invalid());
        }
        let rows = match aggregation.metric {
            Metric::Count => view.counts_by(group_by, &filters).await?,
            Metric::AvgNormalizedValue => view.averages_by(group_by, filters).await?,
        };
        let items =
            named_rows(["group_value", "metric_value", "record_count", NORMALIZED_UNIT, VARIABLE], rows);
        Ok(Aggregated { aggregation, count: items.len(), items })
    }

    pub(super) async fn filtered_view<'a>(
        &'a self,
        filter: &ObservationFilter,
        request: &'a Request,
    ) -> Result<(SafeView<'a>, Vec<Filter>)> {
        let upload = filter.upload_session_id.as_deref();
        let view = self.safe_view(filter.catalog.as_deref(), upload, request).await?;
        let dimensions = view.dimensions();
        if let Some(name) = filter.dimensions.keys().find(|name| !dimensions.contains(&name.as_str())) {
            let error = Error::invalid(format!("there is no filter `{name}`"));
            return Err(error.suggesting(name, dimensions.into_iter().chain(FILTERS)));
        }
        let mut filters = view.matching([
            (UPLOAD, upload),
            (VARIABLE, filter.variable.as_deref()),
            (NORMALIZED_UNIT, filter.normalized_unit.as_deref()),
            (STATUS, filter.validation_status.map(ValidationStatus::as_str)),
            (FLAGS, filter.quality_flag.map(QualityFlag::as_str)),
        ]);
        filters.extend(filter.dimensions.iter().map(|(name, value)| view.compare(name, Op::Eq, &**value)));
        filters.extend(filter.observation_date_from.map(|date| view.dated(Op::Ge, date)));
        filters.extend(filter.observation_date_to.map(|date| view.dated(Op::Le, date)));
        Ok((view, filters))
    }
}

impl SafeView<'_> {
    pub(super) fn dimensions(&self) -> Vec<&str> {
        self.catalog.dimensions.keys().map(String::as_str).filter(|name| self.shows(name)).collect()
    }

    pub(super) fn groupings(&self) -> Vec<&str> {
        self.dimensions().into_iter().chain([VARIABLE, YEAR, STATUS]).collect()
    }

    pub(super) fn not_invalid(&self) -> Filter {
        self.compare(STATUS, Op::Ne, ValidationStatus::Invalid.as_str())
    }

    /// `op` is `Ge` or `Le`. An observation with only a year passes when that whole year does.
    fn dated(&self, op: Op, date: NaiveDate) -> Filter {
        let of_year = match (op, date.month(), date.day()) {
            (Op::Ge, 1, 1) | (Op::Le, 12, 31) => op,
            (Op::Ge, ..) => Op::Gt,
            _ => Op::Lt,
        };
        let undated = Filter::compare(self.column(DATE), Op::IsNull, []);
        let by_year = Filter::all(vec![undated, self.compare(YEAR, of_year, date.year())]);
        Filter::any(vec![self.compare(DATE, op, date.to_string()), by_year])
    }

    /// Whole rows, in the order of their uploads and cells.
    fn listing(&self, filters: &[Filter]) -> Plan {
        let [upload, sheet, row, cell] = [UPLOAD, SHEET, ROW, CELL].map(|name| self.column(name));
        let keys = match [UPLOAD, SHEET, ROW, CELL].iter().all(|name| self.shows(name)) {
            // `Z2` comes before `AA2`.
            true => vec![upload, sheet, row, Length(Box::new(cell.clone())).into(), cell],
            false => self.every_column(),
        };
        Plan { order_by: ascending(keys), ..self.plan(self.every_column(), filters) }
    }

    async fn averages_by(&self, key: &str, mut filters: Vec<Filter>) -> Result<Vec<Vec<Json>>> {
        let [key, value, unit, variable] =
            [key, NORMALIZED_VALUE, NORMALIZED_UNIT, VARIABLE].map(|name| self.column(name));
        filters.push(Filter::compare(value.clone(), Op::NotNull, []));
        let order_by = ascending([key.clone(), variable.clone(), unit.clone()]);
        let select = vec![key, value.aggregated(Aggregate::Avg), Expr::count(self.name()), unit, variable];
        self.rows(Plan { order_by, ..self.plan(select, &filters) }, MOST_GROUPS).await
    }

    /// A group has a unit or a variable where all of its rows have the same.
    async fn counts_by(&self, key: &str, filters: &[Filter]) -> Result<Vec<Vec<Json>>> {
        let ends = |name| [Aggregate::Min, Aggregate::Max].map(|end| self.column(name).aggregated(end));
        let select = [[self.column(key), Expr::count(self.name())], ends(NORMALIZED_UNIT), ends(VARIABLE)];
        let rows = self.rows(self.plan(select.concat(), filters), MOST_GROUPS).await?;
        let if_shared = |ends: &[Json]| if ends[0] == ends[1] { ends[0].clone() } else { Json::Null };
        let group = |row: Vec<Json>| {
            vec![row[0].clone(), row[1].clone(), row[1].clone(), if_shared(&row[2..]), if_shared(&row[4..])]
        };
        Ok(rows.into_iter().map(group).collect())
    }
}

pub(super) fn ascending(keys: impl IntoIterator<Item = Expr>) -> Vec<Order> {
    keys.into_iter().map(|term| Order { term, descending: false }).collect()
}
