//! What a sample says about a table and its columns.

use std::cmp::Ordering;

use chrono::{DateTime, NaiveDate, NaiveTime, Utc};
use itertools::{Itertools, MinMaxResult};
use quern_core::wording::clipped;
use quern_core::{DataType, TableRef};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value as Json;

const MOST_FREQUENT: usize = 20;
const BINS: usize = 12;
const LONGEST_SHOWN: usize = 120;

/// Every count in a profile is of the sampled rows, so it guides a plan and never answers a question.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct TableProfile {
    pub table: TableRef,
    /// Exact when `complete`, and otherwise the store's estimate.
    pub rows: Option<u64>,
    pub sampled_rows: u64,
    /// Whether the sample was the whole table.
    pub complete: bool,
    pub profiled_at: DateTime<Utc>,
    /// The stored columns, and the fields inside documents under dotted names.
    pub columns: Vec<ColumnProfile>,
}

impl TableProfile {
    pub fn column(&self, name: &str) -> Option<&ColumnProfile> {
        self.columns.iter().find(|column| column.name == name)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct ColumnProfile {
    pub name: String,
    #[serde(rename = "type")]
    pub type_name: String,
    pub nulls: u64,
    pub distinct: u64,
    pub min: Option<Json>,
    pub max: Option<Json>,
    /// The commonest values first. Long text is cut and ends in `…`.
    pub frequent: Vec<FrequentValue>,
    /// For numbers and dates that vary, the rows in each of 12 equal steps from the least to the greatest.
    pub histogram: Vec<u64>,
    /// Never null, never repeated, and of a type and length that keys have.
    pub likely_key: bool,
    /// What a text column really holds.
    pub looks_like: Option<TextContent>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct FrequentValue {
    pub value: Json,
    pub count: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum TextContent {
    Date,
    Number,
    List,
    Dict,
}

serde_plain::derive_display_from_serialize!(TextContent);

impl ColumnProfile {
    /// Everything but `looks_like`, which needs the plugins.
    pub(crate) fn of(name: &str, data_type: &DataType, cells: &[Json]) -> Self {
        let counts = cells.iter().filter(|cell| !cell.is_null()).counts();
        let nulls = (cells.len() - counts.values().sum::<usize>()) as u64;
        let order = |a: &&Json, b: &&Json| compare(data_type, a, b);
        let mut by_count = counts.into_iter().map(|(cell, count)| (cell, count as u64)).collect_vec();
        let distinct = by_count.len() as u64;
        let is_scalar = by_count.iter().all(|(cell, _)| !cell.is_array() && !cell.is_object());
        if !is_scalar || *data_type == DataType::Bytes {
            by_count.clear();
        }
        let values = || by_count.iter().map(|(cell, _)| *cell);
        let (min, max) = (values().min_by(order).map(shortened), values().max_by(order).map(shortened));
        let likely_key = cells.len() > 1
            && distinct == cells.len() as u64
            && super::sample::can_hold_keys(data_type, cells);
        by_count.sort_by(|a, b| b.1.cmp(&a.1).then_with(|| order(&a.0, &b.0)));
        let frequent = by_count
            .iter()
            .take(MOST_FREQUENT)
            .map(|(cell, count)| FrequentValue { value: shortened(cell), count: *count })
            .collect();
        let (name, type_name) = (name.to_owned(), data_type.to_string());
        let histogram = histogram(data_type, &by_count);
        Self { name, type_name, nulls, distinct, min, max, frequent, histogram, likely_key, looks_like: None }
    }
}

fn histogram(data_type: &DataType, counts: &[(&Json, u64)]) -> Vec<u64> {
    let place = |cell: &Json| match cell {
        Json::String(text) if data_type.is_date_like() => {
            let (day, rest) = NaiveDate::parse_and_remainder(text, "%Y-%m-%d").ok()?;
            let time =
                NaiveTime::parse_and_remainder(rest, "T%H:%M:%S").map_or(NaiveTime::MIN, |read| read.0);
            Some(day.and_time(time).and_utc().timestamp() as f64)
        }
        other => number(data_type, other),
    };
    let places = counts.iter().filter_map(|(cell, count)| Some((place(cell)?, *count)));
    let places: Vec<(f64, u64)> = places.filter(|(place, _)| place.is_finite()).collect();
    let MinMaxResult::MinMax(least, greatest) = places.iter().map(|(place, _)| *place).minmax() else {
        return Vec::new();
    };
    let mut bins = vec![0; BINS];
    for (place, count) in places {
        bins[(((place - least) / (greatest - least) * BINS as f64) as usize).min(BINS - 1)] += count;
    }
    bins
}

/// Decimals and large integers arrive as strings.
fn number(data_type: &DataType, cell: &Json) -> Option<f64> {
    cell.as_f64().or_else(|| cell.as_str().filter(|_| data_type.is_numeric())?.parse().ok())
}

fn compare(data_type: &DataType, a: &Json, b: &Json) -> Ordering {
    let by_number = match (number(data_type, a), number(data_type, b)) {
        (Some(a), Some(b)) => f64::total_cmp(&a, &b),
        (a, b) => a.is_some().cmp(&b.is_some()),
    };
    by_number.then_with(|| a.as_str().cmp(&b.as_str())).then_with(|| a.as_bool().cmp(&b.as_bool()))
}

fn shortened(cell: &Json) -> Json {
    cell.as_str().map_or_else(|| cell.clone(), |text| clipped(text, LONGEST_SHOWN).into())
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn decimals_are_ranged_as_numbers_and_nulls_are_counted_apart() {
        let cells = [json!("10.5"), json!("9.0"), json!(null), json!("9.0")];
        let profile = ColumnProfile::of("price", &DataType::Decimal { precision: 5, scale: 1 }, &cells);
        assert_eq!((profile.nulls, profile.distinct), (1, 2));
        assert_eq!((profile.min, profile.max), (Some(json!("9.0")), Some(json!("10.5"))));
        assert_eq!(profile.frequent[0], FrequentValue { value: json!("9.0"), count: 2 });
        assert_eq!(profile.histogram, [2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1]);
        assert!(!profile.likely_key);
    }

    #[test]
    fn long_text_is_cut_visibly_and_is_no_key() {
        let cells = [json!("é".repeat(500)), json!("z".repeat(500))];
        let profile = ColumnProfile::of("body", &DataType::Text, &cells);
        assert_eq!(profile.min, Some(json!(format!("{}…", "z".repeat(LONGEST_SHOWN)))));
        assert!(!profile.likely_key);
    }
}
