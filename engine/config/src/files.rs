//! What YAML can say about reading a file.

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_with::skip_serializing_none;

/// Overrides for what Quern would otherwise work out from a file's content.
#[skip_serializing_none]
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, default)]
pub struct ReadSettings {
    /// A text file's encoding, such as `windows-1250`.
    pub encoding: Option<String>,
    /// A text file's delimiter: one character, or `tab`.
    pub delimiter: Option<String>,
    pub decimal: Option<DecimalMark>,
    pub date_order: Option<DateOrder>,
    /// Further texts or numbers that stand for no value, such as `-999`.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub missing: Vec<String>,
    /// Sheets to leave out.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub skip_sheets: Vec<String>,
    /// Whether `union` also stacks a workbook's sheets that have like columns.
    pub stack_sheets: Option<bool>,
    /// The field of a JSON file that holds the rows, such as `data.items`.
    pub records: Option<String>,
    pub orient: Option<Orient>,
    /// Settings for the columns of these names, in whichever table.
    #[serde(skip_serializing_if = "IndexMap::is_empty")]
    pub columns: IndexMap<String, SheetColumnSettings>,
    /// Tables pinned to a range, by name. Each replaces the detected blocks that it overlaps.
    #[serde(skip_serializing_if = "IndexMap::is_empty")]
    pub tables: IndexMap<String, PinnedTable>,
    /// Long tables, by name. Each replaces the tables with a column for each month that it is made of.
    #[serde(skip_serializing_if = "IndexMap::is_empty")]
    pub unpivot: IndexMap<String, Unpivot>,
}

impl ReadSettings {
    /// These settings, with whatever `over` sets taking their place.
    #[must_use]
    pub fn overlaid(mut self, over: &Self) -> Self {
        self.encoding = over.encoding.clone().or(self.encoding);
        self.delimiter = over.delimiter.clone().or(self.delimiter);
        self.decimal = over.decimal.or(self.decimal);
        self.date_order = over.date_order.or(self.date_order);
        self.stack_sheets = over.stack_sheets.or(self.stack_sheets);
        self.records = over.records.clone().or(self.records);
        self.orient = over.orient.or(self.orient);
        for (mine, more) in [(&mut self.missing, &over.missing), (&mut self.skip_sheets, &over.skip_sheets)] {
            mine.retain(|item| !more.contains(item));
            mine.extend(more.iter().cloned());
        }
        self.columns.extend(over.columns.clone());
        self.tables.extend(over.tables.clone());
        self.unpivot.extend(over.unpivot.clone());
        self
    }
}

/// How a JSON object holds rows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Orient {
    /// The object is one row.
    Row,
    /// Each field is a row.
    Index,
    /// Each field is a column.
    Columns,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum DecimalMark {
    /// 1,234.5
    Point,
    /// 1.234,5
    Comma,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum DateOrder {
    DayFirst,
    MonthFirst,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum SheetColumnType {
    Text,
    Numeric,
    Date,
    Duration,
}

/// What the two parts of a duration such as `45:30` are.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Clock {
    HoursMinutes,
    MinutesSeconds,
}

#[skip_serializing_none]
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, default)]
pub struct SheetColumnSettings {
    /// A cell that does not fit becomes null, and is listed in its row's `_errors`.
    #[serde(rename = "type")]
    pub column_type: Option<SheetColumnType>,
    pub decimal: Option<DecimalMark>,
    pub date_order: Option<DateOrder>,
    /// The earliest year that two digits can stand for.
    pub first_year: Option<u16>,
    /// Makes it a column of durations.
    pub clock: Option<Clock>,
    /// Gives each blank cell the value above it.
    pub fill_down: Option<bool>,
}

#[skip_serializing_none]
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct PinnedTable {
    /// The first sheet, when absent.
    pub sheet: Option<String>,
    /// The table with its header, such as `A4:F60`, or `A4:F` to run to the last row.
    pub range: String,
    /// The header's row numbers. The range's first row when absent; `[]` for none.
    pub header_rows: Option<Vec<u32>>,
    /// The total rows' numbers. Detected when absent; `[]` keeps every row as data.
    pub summary_rows: Option<Vec<u32>>,
    /// The rows that hold only a label for the rows below. Detected when absent.
    pub section_rows: Option<Vec<u32>>,
    /// Settings for this table's columns.
    #[serde(default, skip_serializing_if = "IndexMap::is_empty")]
    pub columns: IndexMap<String, SheetColumnSettings>,
}

/// A table with a row for each cell under a month.
#[skip_serializing_none]
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, default)]
pub struct Unpivot {
    /// The name of the column of the cells' numbers.
    pub value: String,
    /// The name of the column of the months' first days.
    pub month: String,
    /// The sheets or tables to take, by name or glob. By default, all that have columns of months.
    pub from: Vec<String>,
    /// The name of a column for the sheet's name, where several sheets have the same months.
    pub sheet_column: Option<String>,
    /// The year of the first month, where the headers give none. It wins over the sheet's name.
    pub year: Option<u16>,
    /// Whether months that run past December start or end in the year that they are named after.
    pub fiscal_year: Option<FiscalYear>,
    /// Columns to repeat for each month, by name or glob. Those of text are repeated anyway.
    pub keep: Vec<String>,
    /// Columns to leave out, by name or glob.
    pub skip: Vec<String>,
    /// Other names for the twelve months, from January.
    pub months: Vec<String>,
}

impl Default for Unpivot {
    fn default() -> Self {
        Self {
            value: "value".to_owned(),
            month: "month".to_owned(),
            from: Vec::new(),
            sheet_column: None,
            year: None,
            fiscal_year: None,
            keep: Vec::new(),
            skip: Vec::new(),
            months: Vec::new(),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum FiscalYear {
    Starts,
    Ends,
}
