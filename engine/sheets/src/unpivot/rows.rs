//! A wide table's cells as rows: one for each of its rows and months.

use std::sync::Arc;

use arrow::array::{ArrayRef, Date32Array, Float64Array, Int64Array, StringArray};
use arrow::datatypes::Date32Type;
use itertools::Itertools;
use quern_core::{ColumnSchema, DataType, Error, Result};

use super::wide::Wide;
use crate::address::address;
use crate::batches::SheetTable;
use crate::table::{TypedColumn, TypedTable, Value};
use crate::typing::ColumnType;
use crate::warning::excerpt;

/// There is no `_row`, which would promise that a row of the table is one of the sheet.
const LINEAGE: [&str; 4] = ["_file", "_sheet", "_cells", "_errors"];

impl Wide<'_> {
    /// `table` is the block's data or its totals, and `wide` the same as arrays. A total may be of no one year.
    pub(super) fn long(&self, table: &TypedTable, wide: &SheetTable, file: &str) -> Result<SheetTable> {
        let (sheet, settings) = (self.block.sheet(), self.settings);
        let months = self.months.iter().map(|(at, _)| &table.columns[*at]).collect_vec();
        let filled = || months.iter().filter(|column| column.census.values() > 0);
        let is_whole = filled().all(|column| column.typing.kind == ColumnType::Integer);
        let dates = self.dates(table);

        let (mut batches, mut start) = (Vec::new(), 0);
        for arrays in &wide.batches {
            let rows = start..start + arrays[0].len();
            start = rows.end;
            let constant = |text: Option<&str>| -> ArrayRef {
                Arc::new(rows.clone().map(|_| text).collect::<StringArray>())
            };
            for (place, column) in months.iter().enumerate() {
                let cell = |row, column: &TypedColumn| address(table.row_number(sheet, row), column.index);
                let day = |row: usize| Some(Date32Type::from_naive_date(dates[row].as_ref().ok()?[place]));
                let values = rows.clone().map(|row| table.value(sheet, row, column));
                let errors = |row| {
                    let shown = self.labels.iter().map(|at| &table.columns[*at]).chain([*column]);
                    let mut unread = shown.filter_map(|column| match table.value(sheet, row, column) {
                        Value::Unread(text) => Some(format!("{}={text}", cell(row, column))),
                        _ => None,
                    });
                    Some(unread.join("; ")).filter(|text| !text.is_empty())
                };
                let mut batch = self.labels.iter().map(|at| arrays[*at].clone()).collect_vec();
                batch.extend(settings.sheet_column.as_ref().map(|_| constant(self.block.sheet_name())));
                batch.extend([
                    Arc::new(rows.clone().map(day).collect::<Date32Array>()) as ArrayRef,
                    numbers(values, is_whole),
                    constant(Some(file)),
                    constant(self.block.sheet_name()),
                    Arc::new(StringArray::from_iter_values(rows.clone().map(|row| cell(row, column)))),
                    Arc::new(rows.clone().map(errors).collect::<StringArray>()),
                ]);
                batches.push(batch);
            }
        }

        // What stops a month's column stops all the values.
        let renamed = |name: &String| match months.iter().any(|column| column.name == *name) {
            true => Some(settings.value.clone()),
            false => self.labels.iter().any(|at| table.columns[*at].name == *name).then(|| name.clone()),
        };
        let refusals = wide.refusals.iter().filter_map(|(name, error)| Some((renamed(name)?, error.clone())));
        let stray = filled().find_map(|column| self.stray(table, column));
        let stray = stray.map(|error| (settings.value.clone(), error.within(self.place(file))));
        let has_values =
            |name: &String| table.columns.iter().any(|it| it.name == *name && it.census.values() > 0);
        let scales = wide.scales.iter().filter(|(name, _)| has_values(name));
        Ok(SheetTable {
            name: wide.name.clone(),
            name_in_file: None,
            sheet: wide.sheet.clone(),
            has_header: true,
            is_summary: wide.is_summary,
            description: String::new(),
            columns: self.columns(wide, if is_whole { DataType::Integer } else { DataType::Double })?,
            batches,
            notes: Vec::new(),
            refusals: refusals.chain(stray).collect(),
            scales: scales.filter_map(|(name, scale)| Some((renamed(name)?, scale.clone()))).collect(),
        })
    }

    fn columns(&self, wide: &SheetTable, value_type: DataType) -> Result<Vec<ColumnSchema>> {
        let settings = self.settings;
        let mut columns = self.labels.iter().map(|at| wide.columns[*at].clone()).collect_vec();
        columns.extend(settings.sheet_column.iter().map(|name| ColumnSchema::new(name, DataType::Text)));
        columns.push(ColumnSchema::new(&settings.month, DataType::Date));
        columns.push(ColumnSchema::new(&settings.value, value_type));
        columns.extend(
            LINEAGE.map(|name| ColumnSchema { is_lineage: true, ..ColumnSchema::new(name, DataType::Text) }),
        );
        if let Some(twin) = columns.iter().duplicates_by(|column| column.name.to_lowercase()).next() {
            return Err(Error::invalid(format!("two columns would be called `{}`", twin.name))
                .with_hint("give `month`, `value` or `sheet_column` another name"));
        }
        Ok(columns)
    }

    /// Why a month's column cannot be read as numbers.
    fn stray(&self, table: &TypedTable, column: &TypedColumn) -> Option<Error> {
        if column.typing.kind.is_numeric() {
            return None;
        }
        let sheet = self.block.sheet();
        let cells = (0..table.lines.len()).filter_map(|row| Some((row, table.cell(sheet, row, column)?)));
        let values = cells.filter(|(_, cell)| cell.shape.is_value());
        let (row, cell) = values.min_by_key(|(_, cell)| cell.shape.is_number())?;
        let row = table.row_number(sheet, row);
        let (at, text) = (address(row, column.index), excerpt(&sheet.display_with_unit(row, cell)));
        Some(
            Error::invalid(format!(
                "{at} holds `{text}`, so `{}` is not a column of numbers in one unit",
                column.name
            ))
            .with_hint("correct the cell, or list its text under `missing`"),
        )
    }
}

fn numbers<'a>(values: impl Iterator<Item = Value<'a>>, is_whole: bool) -> ArrayRef {
    if is_whole {
        let whole = |value| if let Value::Integer(number) = value { Some(number) } else { None };
        return Arc::new(values.map(whole).collect::<Int64Array>());
    }
    let double = |value| match value {
        Value::Integer(number) => Some(number as f64),
        Value::Double(number) => Some(number),
        _ => None,
    };
    Arc::new(values.map(double).collect::<Float64Array>())
}
