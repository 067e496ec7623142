//! Lists, aggregates and exports observations. It is all SQL on the safe view, so a dataset's rules hold.

use chrono::{Datelike, NaiveDate};
use indexmap::IndexMap;
use itertools::Itertools;
use quern_core::names::quote_identifier;
use quern_core::{Error, ErrorCode, Request, Result, Scope, Value};
use quern_harmonize::{QualityFlag, ValidationStatus};
use quern_query::Query;
use quern_sheets::SheetFormat;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value as Json};

use super::catalogs::CatalogInUse;
use super::reading::blocking;
use crate::harmonize::Harmonizer;

pub(super) const FILTERS: [&str; 7] = [
    "upload_session_id",
    "variable",
    "observation_date_from",
    "observation_date_to",
    "validation_status",
    "quality_flag",
    "normalized_unit",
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
    pub items: Vec<Map<String, Json>>,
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
    pub items: Vec<Map<String, Json>>,
}

/// The observations that pass a filter.
pub(super) struct Selection<'a> {
    snapshot: &'a Harmonizer,
    request: &'a Request,
    pub catalog: CatalogInUse<'a>,
    /// Those that the dataset does not hide.
    pub columns: Vec<String>,
    conditions: Vec<String>,
    params: Vec<Value>,
}

impl Harmonizer {
    pub async fn observations(
        &self,
        filter: &ObservationFilter,
        limit: usize,
        offset: usize,
        request: &Request,
    ) -> Result<ObservationPage> {
        let snapshot = self;
        let selection = snapshot.select(filter, request).await?;
        let total =
            selection.rows("count(*)", "", 1).await?.first().and_then(|row| row[0].as_u64()).unwrap_or(0);
        let rows = selection
            .whole_rows(&format!("LIMIT {limit} OFFSET {}", total.min(offset as u64)), limit)
            .await?;
        Ok(ObservationPage { count: rows.len(), total, offset, items: records(&selection.columns, rows) })
    }

    pub async fn export_observations(
        &self,
        filter: &ObservationFilter,
        format: SheetFormat,
        request: &Request,
    ) -> Result<Vec<u8>> {
        let snapshot = self;
        let selection = snapshot.select(filter, request).await?;
        let (rows, headers) = (selection.whole_rows("", SheetFormat::MOST_ROWS).await?, selection.columns);
        blocking(move || format.write(&headers, &rows)).await
    }

    pub async fn aggregations(
        &self,
        aggregation: &Aggregation,
        filter: &ObservationFilter,
        request: &Request,
    ) -> Result<Aggregated> {
        let snapshot = self;
        let mut selection = snapshot.select(filter, request).await?;
        let (group_by, known) = (&aggregation.group_by, selection.groupings());
        if !known.contains(group_by) {
            let error = Error::new(
                ErrorCode::InvalidRequest,
                format!("observations cannot be grouped by `{group_by}`"),
            );
            return Err(error.with_hint(format!("use one of {}", known.join(", "))));
        }
        if !aggregation.include_invalid
            && group_by != "validation_status"
            && filter.validation_status.is_none()
        {
            selection.conditions.push("validation_status <> 'invalid'".to_owned());
        }
        let (figures, rest) = match aggregation.metric {
            Metric::Count => (
                format!("count(*), count(*), {}, {}", if_shared("normalized_unit"), if_shared("variable")),
                "GROUP BY 1 ORDER BY 1",
            ),
            Metric::AvgNormalizedValue => {
                selection.conditions.push("normalized_value IS NOT NULL".to_owned());
                (
                    "avg(normalized_value), count(*), normalized_unit, variable".to_owned(),
                    "GROUP BY 1, 4, 5 ORDER BY 1, 5",
                )
            }
        };
        let rows =
            selection.rows(&format!("{}, {figures}", quote_identifier(group_by)), rest, MOST_GROUPS).await?;
        let items =
            records(&["group_value", "metric_value", "record_count", "normalized_unit", "variable"], rows);
        Ok(Aggregated { aggregation: aggregation.clone(), count: items.len(), items })
    }
}

impl Harmonizer {
    pub(super) async fn select<'a>(
        &'a self,
        filter: &ObservationFilter,
        request: &'a Request,
    ) -> Result<Selection<'a>> {
        request.caller.require(Scope::Query)?;
        let of_upload =
            match filter.upload_session_id.as_ref().filter(|_| self.service.settings.catalogs.len() > 1) {
                Some(id) => {
                    self.visible_upload(id, &request.caller).await.ok().map(|(upload, _)| upload.catalog)
                }
                None => None,
            };
        let catalog = self.catalog(filter.catalog.as_deref().or(of_upload.as_deref()), &request.caller)?;
        let columns = catalog
            .dataset
            .table(&catalog.view)
            .await?
            .columns
            .iter()
            .map(|column| column.name.clone())
            .collect();
        let mut selection = Selection {
            snapshot: self,
            request,
            catalog,
            columns,
            conditions: Vec::new(),
            params: Vec::new(),
        };
        let dimensions = selection.dimensions();
        if let Some(name) = filter.dimensions.keys().find(|name| !dimensions.contains(name)) {
            let error = Error::new(ErrorCode::InvalidRequest, format!("there is no filter `{name}`"));
            return Err(error.suggesting(name, dimensions.iter().map(String::as_str).chain(FILTERS)));
        }
        let fixed = [
            ("upload_session_id", filter.upload_session_id.as_deref()),
            ("variable", filter.variable.as_deref()),
            ("normalized_unit", filter.normalized_unit.as_deref()),
            ("validation_status", filter.validation_status.map(ValidationStatus::as_str)),
        ];
        let given = filter.dimensions.iter().map(|(name, value)| (name.as_str(), value.as_str()));
        for (column, value) in
            fixed.into_iter().filter_map(|(column, value)| Some((column, value?))).chain(given)
        {
            let value = selection.bind(Value::Text(value.to_owned()));
            selection.conditions.push(format!("{} = {value}", quote_identifier(column)));
        }
        if let Some(flag) = filter.quality_flag {
            selection.conditions.push(format!("list_contains(quality_flags, '{}')", flag.as_str()));
        }
        for (bound, operator, whole_year_at) in
            [(filter.observation_date_from, ">", (1, 1)), (filter.observation_date_to, "<", (12, 31))]
        {
            let Some(date) = bound else { continue };
            let or_equal = if (date.month(), date.day()) == whole_year_at { "=" } else { "" };
            let (year, date) = (date.year(), selection.bind(Value::Date(date)));
            selection.conditions.push(format!(
                "coalesce(observation_date {operator}= {date}, observation_year {operator}{or_equal} {year})"
            ));
        }
        Ok(selection)
    }
}

impl Selection<'_> {
    pub(super) fn dimensions(&self) -> Vec<String> {
        self.catalog.settings.dimensions.keys().filter(|name| self.columns.contains(name)).cloned().collect()
    }

    pub(super) fn groupings(&self) -> Vec<String> {
        self.dimensions()
            .into_iter()
            .chain(["variable", "observation_year", "validation_status"].map(str::to_owned))
            .collect()
    }

    /// Fails when there are more than `most`.
    pub(super) async fn rows(&self, select: &str, rest: &str, most: usize) -> Result<Vec<Vec<Json>>> {
        let conditions = if self.conditions.is_empty() {
            String::new()
        } else {
            format!("WHERE {}", self.conditions.join(" AND "))
        };
        let sql = format!("SELECT {select} FROM {} {conditions} {rest}", self.catalog.view.sql());
        let query =
            Query { max_rows: Some(most), checks: false, ..Query::new(sql).with_params(self.params.clone()) };
        let output =
            self.snapshot.service.engine.run(self.catalog.dataset, query, &self.request.untraced()).await?;
        if output.truncated {
            let hint = "narrow the filters, or stream the rows with `quern sql --format csv`";
            return Err(Error::new(ErrorCode::LimitExceeded, format!("there are more than {most} rows"))
                .with_hint(hint));
        }
        Ok(output.rows)
    }

    /// In the order of their uploads and cells.
    async fn whole_rows(&self, paging: &str, most: usize) -> Result<Vec<Vec<Json>>> {
        let lineage =
            ["upload_session_id", "source_sheet", "source_row_index", "length(source_cell)", "source_cell"];
        let has_lineage = lineage
            .iter()
            .filter(|key| !key.contains('('))
            .all(|key| self.columns.iter().any(|column| column == key));
        let order = if has_lineage { lineage.join(", ") } else { (1..=self.columns.len()).join(", ") };
        self.rows(
            &self.columns.iter().map(|name| quote_identifier(name)).join(", "),
            &format!("ORDER BY {order} {paging}"),
            most,
        )
        .await
    }

    fn bind(&mut self, value: Value) -> String {
        self.params.push(value);
        format!("${}", self.params.len())
    }
}

/// A column's value, where all the rows of a group have the same.
fn if_shared(column: &str) -> String {
    format!("CASE WHEN count(DISTINCT {column}) = 1 THEN min({column}) END")
}

pub(super) fn records(names: &[impl ToString], rows: Vec<Vec<Json>>) -> Vec<Map<String, Json>> {
    rows.into_iter().map(|row| names.iter().map(ToString::to_string).zip(row).collect()).collect()
}
