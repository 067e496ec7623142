//! Typed tables as Arrow, with each row's file, sheet and cells beside its values.

use std::fmt::Write as _;
use std::ops::Range;
use std::sync::Arc;

use arrow::array::{
    ArrayRef, BooleanArray, Date32Array, Float64Array, Int64Array, IntervalMonthDayNanoArray, StringArray,
    StringBuilder, Time64MicrosecondArray, TimestampMicrosecondArray,
};
use arrow::datatypes::IntervalMonthDayNano;
use chrono::{Datelike, NaiveTime};
use quern_core::{Collation, ColumnSchema, DataType, Error, TableRef};
use rayon::prelude::*;

use crate::address::{address, column_letters};
use crate::grid::Sheet;
use crate::table::{LINEAGE_COLUMNS, TypedColumn, TypedTable, Value};
use crate::typing::{ColumnType, Scale};
use crate::warning::{Warning, excerpt};
use crate::workbook::{TypedBlock, Workbook};

const BATCH_ROWS: usize = 16_384;
const DAYS_BEFORE_1970: i32 = 719_163;

#[derive(Clone, Debug)]
pub struct SheetTable {
    pub name: String,
    /// What follows the file's stem in its name: its sheet and number. `None` for a pinned table.
    pub name_in_file: Option<String>,
    pub sheet: Option<String>,
    pub has_header: bool,
    /// It sums up another table of the file.
    pub is_summary: bool,
    pub description: String,
    pub columns: Vec<ColumnSchema>,
    /// Runs of rows, each with one array for each column.
    pub batches: Vec<Vec<ArrayRef>>,
    /// What was guessed or set aside, for an answer's assumptions.
    pub notes: Vec<Note>,
    /// The columns that no query may read, by name, each with the cause and the fix.
    pub refusals: Vec<(String, Error)>,
    /// By name, for the columns of numbers whose `type` is not declared.
    pub scales: Vec<(String, Scale)>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Note {
    /// The one column that it is about, if it is not about the whole table.
    pub column: Option<String>,
    pub text: String,
}

impl From<String> for Note {
    fn from(text: String) -> Self {
        Self { column: None, text }
    }
}

impl Workbook {
    /// Every block as a table, each followed by its total rows if it has any. `file` fills `_file`.
    pub fn tables(&self, file: &str) -> Vec<SheetTable> {
        let mut tables = Vec::new();
        for block in &self.blocks {
            let mut data = self.table(file, block, &block.data, "");
            let text = |warning: &Warning| format!("{file}: {}", warning.message);
            data.notes.extend(self.warnings.iter().chain(&block.warnings).map(text).map(Note::from));
            for TypedColumn { name, typing, .. } in &block.data.columns {
                let note = |warning| Note { column: Some(name.clone()), text: text(warning) };
                data.notes.extend(typing.warnings.iter().map(note));
            }
            tables.push(data);
            let totals = |summary| self.table(file, block, summary, TableRef::TOTALS_SUFFIX);
            tables.extend(block.summary.iter().map(totals));
        }
        tables
    }

    fn table(&self, file: &str, block: &TypedBlock, table: &TypedTable, suffix: &str) -> SheetTable {
        let (sheet, sheet_name) = (&self.sheets[block.sheet], self.sheet_name(block.sheet));
        let longest = table.lines.len().min(BATCH_ROWS);
        let constant = |text: Option<&str>| -> ArrayRef {
            Arc::new(std::iter::repeat_n(text, longest).collect::<StringArray>())
        };
        let constants = [constant(Some(file)), constant(sheet_name)];
        let batch = |start: usize| {
            let rows = start..table.lines.len().min(start + BATCH_ROWS);
            let mut reader = ArrayBuilder { sheet, table, rows: rows.clone(), errors: Vec::new() };
            let mut arrays: Vec<ArrayRef> = table.columns.iter().map(|column| reader.array(column)).collect();
            arrays.extend(constants.iter().map(|constant| constant.slice(0, rows.len())));
            arrays.extend(reader.lineage(block));
            arrays
        };
        let starts: Vec<usize> = (0..table.lines.len()).step_by(BATCH_ROWS).collect();
        let lineage = LINEAGE_COLUMNS.iter().map(|name| ColumnSchema {
            is_lineage: true,
            ..ColumnSchema::new(*name, if *name == "_row" { DataType::Integer } else { DataType::Text })
        });
        let parsed = |kind: ColumnType| Collation::Parsed(kind.data_type());
        let columns = table.columns.iter().map(|column| ColumnSchema {
            collation: column.typing.prevalent.map_or(Collation::Bytes, parsed),
            ..ColumnSchema::new(&column.name, column.typing.kind.data_type())
        });
        let title = block.layout.titles.last().map_or("", String::as_str);
        let what = excerpt(if suffix.is_empty() { title } else { "Total rows" });
        let place = sheet_name.map_or_else(|| file.to_owned(), |name| format!("{file}, {name}"));
        let stem = crate::words::table_name(self.stem());
        let name = format!("{}{suffix}", block.name);
        let scale = |column: &TypedColumn| Some((column.name.clone(), column.typing.scale.clone()?));
        SheetTable {
            name_in_file: name.strip_prefix(&stem).filter(|_| !block.is_pinned).map(str::to_owned),
            sheet: sheet_name.map(str::to_owned),
            has_header: table.columns.iter().any(|column| column.has_header),
            is_summary: block.is_summary || !suffix.is_empty(),
            name,
            description: format!("{what} ({place} {})", block.layout.area).trim().to_owned(),
            columns: columns.chain(lineage).collect(),
            batches: starts.into_par_iter().map(batch).collect(),
            notes: Vec::new(),
            refusals: refusals(block, table, &place),
            scales: table.columns.iter().filter_map(scale).collect(),
        }
    }
}

/// A doubt about a column holds for its totals too, and one about the rows holds for every figure.
fn refusals(block: &TypedBlock, table: &TypedTable, place: &str) -> Vec<(String, Error)> {
    let refusal = |(own, data): (&TypedColumn, &TypedColumn)| {
        let kind = own.typing.value_kind();
        let is_figure = kind.is_numeric() || kind == ColumnType::Duration;
        let of_rows = block.warnings.iter().filter(|_| is_figure);
        let mut warnings = own.typing.warnings.iter().chain(&data.typing.warnings).chain(of_rows);
        let error = warnings.find_map(Warning::refusal)?;
        Some((own.name.clone(), error.within(place)))
    };
    table.columns.iter().zip(&block.data.columns).filter_map(refusal).collect()
}

impl ColumnType {
    pub fn data_type(self) -> DataType {
        match self {
            Self::Text => DataType::Text,
            Self::Integer => DataType::Integer,
            Self::Double => DataType::Double,
            Self::Boolean => DataType::Boolean,
            Self::Date => DataType::Date,
            Self::Timestamp => DataType::Timestamp,
            Self::TimestampTz => DataType::TimestampTz,
            Self::Time => DataType::Time,
            Self::Duration => DataType::Interval,
        }
    }
}

struct ArrayBuilder<'a> {
    sheet: &'a Sheet,
    table: &'a TypedTable,
    rows: Range<usize>,
    /// Each cell that could not be read, after its row.
    errors: Vec<(usize, String)>,
}

impl<'a> ArrayBuilder<'a> {
    fn values<T>(
        &mut self,
        column: &TypedColumn,
        take: impl Fn(Value<'a>) -> Option<T>,
    ) -> impl Iterator<Item = Option<T>> {
        self.rows.clone().map(move |row| match self.table.value(self.sheet, row, column) {
            Value::Unread(text) => {
                let at = address(self.table.row_number(self.sheet, row), column.index);
                self.errors.push((row, format!("{at}={text}")));
                None
            }
            Value::Text(text) if column.typing.prevalent.is_some() => {
                let cell = self.table.cell(self.sheet, row, column);
                let plain = cell.and_then(|cell| column.plain_text(self.sheet, cell));
                take(Value::Text(plain.map_or(text, Into::into)))
            }
            value => take(value),
        })
    }

    fn array(&mut self, column: &TypedColumn) -> ArrayRef {
        let moment = |value| if let Value::Moment(moment) = value { Some(moment) } else { None };
        let micros = |value| moment(value).map(|moment| moment.and_utc().timestamp_micros());
        let days = |value| Some(moment(value)?.num_days_from_ce() - DAYS_BEFORE_1970);
        let text = |value| if let Value::Text(text) = value { Some(text) } else { None };
        let integer = |value| if let Value::Integer(number) = value { Some(number) } else { None };
        let double = |value| if let Value::Double(number) = value { Some(number) } else { None };
        let boolean = |value| if let Value::Boolean(flag) = value { Some(flag) } else { None };
        let interval = |value| match value {
            Value::Duration(length) => Some(IntervalMonthDayNano::new(0, 0, length.num_nanoseconds()?)),
            _ => None,
        };
        let time = |value| match value {
            Value::Time(time) => (time - NaiveTime::MIN).num_microseconds(),
            _ => None,
        };
        match column.typing.kind {
            ColumnType::Text => Arc::new(StringArray::from_iter(self.values(column, text))),
            ColumnType::Integer => Arc::new(Int64Array::from_iter(self.values(column, integer))),
            ColumnType::Double => Arc::new(Float64Array::from_iter(self.values(column, double))),
            ColumnType::Boolean => Arc::new(BooleanArray::from_iter(self.values(column, boolean))),
            ColumnType::Date => Arc::new(Date32Array::from_iter(self.values(column, days))),
            ColumnType::Timestamp => {
                Arc::new(TimestampMicrosecondArray::from_iter(self.values(column, micros)))
            }
            ColumnType::TimestampTz => Arc::new(
                TimestampMicrosecondArray::from_iter(self.values(column, micros)).with_timezone("+00:00"),
            ),
            ColumnType::Duration => {
                Arc::new(IntervalMonthDayNanoArray::from_iter(self.values(column, interval)))
            }
            ColumnType::Time => Arc::new(Time64MicrosecondArray::from_iter(self.values(column, time))),
        }
    }

    /// `_row`, `_cells` and `_errors`.
    fn lineage(mut self, block: &TypedBlock) -> [ArrayRef; 3] {
        let numbers = Int64Array::from_iter_values(
            self.rows.clone().map(|row| i64::from(self.table.row_number(self.sheet, row)) + 1),
        );
        let (left, right) = (column_letters(block.layout.area.left), column_letters(block.layout.area.right));
        let (mut cells, mut digits) =
            (StringBuilder::with_capacity(numbers.len(), numbers.len() * 12), String::new());
        for number in numbers.values() {
            digits.clear();
            // Writing to memory cannot fail.
            let _ = write!(digits, "{number}");
            let _ = [&left, &digits, ":", &right].iter().try_for_each(|part| cells.write_str(part));
            cells.append_value(&digits);
        }
        self.errors.sort_by_key(|(row, _)| *row);
        let mut by_row = self.errors.chunk_by(|a, b| a.0 == b.0).peekable();
        let errors = self.rows.map(|row| {
            let found = by_row.next_if(|errors| errors[0].0 == row)?;
            Some(found.iter().map(|(_, error)| error.as_str()).collect::<Vec<_>>().join("; "))
        });
        [Arc::new(numbers), Arc::new(cells.finish()), Arc::new(StringArray::from_iter(errors))]
    }
}
