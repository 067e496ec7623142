//! What a column's cells are like, taken together.

use quern_config::files::SheetColumnType;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::block::BlockColumn;
use crate::scalar::{self, CellShape, flag};
use crate::table::Value;
use crate::typing::ColumnType;
use crate::warning::{WarningCode, excerpt};
use crate::words::{collapsed, words};

const SAMPLED_ROWS: usize = 500;
const EXAMPLES: usize = 3;
const REMARKS: &[&str] =
    &["note", "notes", "comment", "comments", "remark", "remarks", "description", "megjegyzes", "bemerkung"];

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub struct MissingValues {
    pub column: String,
    pub missing: usize,
    pub total: usize,
    pub ratio: f64,
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub struct DateIssue {
    pub column: String,
    pub issue: String,
    pub example_values: Vec<String>,
}

impl BlockColumn<'_> {
    /// Its first values, as the file shows them.
    pub fn sample(self) -> impl Iterator<Item = String> {
        let cells = (0..self.table.lines.len()).filter_map(move |row| self.cell(row));
        let values = cells.filter(|cell| cell.shape.is_value());
        values.take(SAMPLED_ROWS).map(move |cell| collapsed(&self.sheet.display(cell)))
    }

    /// Most of its values are a number with a unit, such as `33 g`.
    pub fn has_quantities(self) -> bool {
        self.sample().filter(|text| scalar::quantity(text).is_some()).count() * 2 > self.sample().count()
    }

    pub fn has_percentages(self) -> bool {
        self.census.has(flag::PERCENT)
    }

    pub fn has_uncalculated_formulas(self) -> bool {
        self.census.of(CellShape::Uncalculated) > 0
    }

    /// Free text about rows, as opposed to labels that group them.
    pub fn is_annotation(self) -> bool {
        let lengths: Vec<usize> = self.sample().map(|text| text.split(' ').count()).collect();
        let is_sparse = !self.has_header
            && !self.is_section
            && lengths.len() * 4 < self.table.lines.len().min(SAMPLED_ROWS)
            && self.index != self.table.columns[0].index;
        let is_named_so = words(&self.name).iter().any(|word| REMARKS.contains(&word.as_str()));
        self.typing.kind == ColumnType::Text
            && (is_named_so || is_sparse || lengths.iter().sum::<usize>() > lengths.len() * 5)
    }

    pub fn warns_of(self, code: WarningCode) -> bool {
        self.typing.warnings.iter().any(|warning| warning.code == code)
    }

    /// Where its blanks are, and what they may mean.
    pub fn question_about_blanks(self) -> String {
        self.doubt_about_blanks(self.sheet, &self.table.lines)
    }

    pub fn suggested_type(self) -> SheetColumnType {
        let (census, kind) = (&self.census, self.typing.kind);
        let is_mostly = |count: u32| {
            count * 2 > census.values()
                && census.of(CellShape::Code) == 0
                && self.settings.column_type.is_none()
        };
        match () {
            () if kind.is_numeric() || is_mostly(census.numbers()) => SheetColumnType::Numeric,
            () if kind.is_date() || is_mostly(census.dates()) => SheetColumnType::Date,
            () if kind == ColumnType::Duration => SheetColumnType::Duration,
            () => SheetColumnType::Text,
        }
    }

    pub fn missing_values(self) -> MissingValues {
        let total = self.table.lines.len();
        let marks_as_text = if self.keeps_missing_marks() { self.census.of(CellShape::Missing) } else { 0 };
        let missing =
            if self.is_section { 0 } else { total - (self.census.values() + marks_as_text) as usize };
        let ratio = (missing as f64 / total.max(1) as f64 * 1e4).round() / 1e4;
        MissingValues { column: self.name.clone(), missing, total, ratio }
    }

    pub fn date_issues(self) -> Vec<DateIssue> {
        let issue = |code, issue: &str, is_example: &dyn Fn(usize) -> bool| {
            let rows = self.warns_of(code).then_some(0..self.table.lines.len())?;
            let examples = rows.filter(|row| is_example(*row)).filter_map(|row| self.written(row));
            let example_values: Vec<String> = examples.take(EXAMPLES).map(|text| excerpt(&text)).collect();
            let found = DateIssue { column: self.name.clone(), issue: issue.to_owned(), example_values };
            Some(found).filter(|found| !found.example_values.is_empty())
        };
        let is_unread = |row| matches!(self.value(row), Value::Unread(_));
        let is_either = |row| self.cell(row).is_some_and(|cell| cell.shape == CellShape::EitherDate);
        let unreadable = issue(WarningCode::MixedTypes, "unparseable_dates", &is_unread);
        let ambiguous = issue(WarningCode::AmbiguousDate, "ambiguous_day_and_month", &is_either);
        unreadable.into_iter().chain(ambiguous).collect()
    }
}
