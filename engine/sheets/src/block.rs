//! A workbook's blocks, read column by column and cell by cell. Rows count from 0, below the header.

use std::borrow::Cow;
use std::ops::Deref;

use chrono::{NaiveDate, TimeDelta};
use quern_config::files::SheetColumnSettings;
use serde_json::Value as Json;

use crate::address::{Area, column_letters};
use crate::grid::{Cell, Sheet};
use crate::scalar::{self, flag};
use crate::table::{TypedColumn, TypedTable, Value};
use crate::warning::Warning;
use crate::words::{collapsed, words, year_in};
use crate::workbook::{TypedBlock, Workbook};

#[derive(Clone, Copy)]
pub struct Block<'a> {
    pub(crate) workbook: &'a Workbook,
    pub(crate) typed: &'a TypedBlock,
}

/// A column together with its cells.
#[derive(Clone, Copy)]
pub struct BlockColumn<'a> {
    pub(crate) sheet: &'a Sheet,
    pub(crate) table: &'a TypedTable,
    column: &'a TypedColumn,
}

impl Workbook {
    pub fn blocks(&self) -> impl ExactSizeIterator<Item = Block<'_>> {
        self.blocks.iter().map(|typed| Block { workbook: self, typed })
    }

    /// The workbook with its columns read anew. `settings` gets a block's id, a column's place and the column.
    #[must_use]
    pub fn retyped(
        &self,
        settings: impl Fn(&str, usize, &TypedColumn) -> Option<SheetColumnSettings>,
    ) -> Self {
        let mut retyped = self.clone();
        for block in &mut retyped.blocks {
            let id = block.id();
            for (at, column) in block.data.columns.iter_mut().enumerate() {
                if let Some(settings) = settings(&id, at, column).filter(|_| !column.is_section) {
                    column.settle(&self.sheets[block.sheet], &block.data.lines, settings, self.conventions);
                }
            }
        }
        retyped
    }
}

impl<'a> Block<'a> {
    pub fn id(self) -> String {
        self.typed.id()
    }

    pub fn sheet_name(self) -> Option<&'a str> {
        self.workbook.sheet_name(self.typed.sheet)
    }

    /// The lines above its header, the nearest first.
    pub fn titles(self) -> impl Iterator<Item = &'a str> {
        self.typed.layout.titles.iter().rev().map(String::as_str)
    }

    /// What stands above a sheet's first table holds for the later ones with its columns.
    pub fn inherited_titles(self) -> impl Iterator<Item = &'a str> {
        let (blocks, own) = (&self.workbook.blocks, self.typed);
        let first = &blocks[blocks.partition_point(|earlier| earlier.sheet < own.sheet)];
        let is_alike = first.number != own.number && first.layout.headers == own.layout.headers;
        Self { typed: first, ..self }.titles().filter(move |_| is_alike)
    }

    /// The whole block sums up another.
    pub fn is_summary(self) -> bool {
        self.typed.is_summary
    }

    /// About its layout. Each column has its own.
    pub fn warnings(self) -> &'a [Warning] {
        &self.typed.warnings
    }

    pub fn starts_like(self, range: &str) -> bool {
        Area::parse(range).is_some_and(|area| area.top == self.typed.layout.area.top)
    }

    pub fn row_count(self) -> usize {
        self.typed.data.lines.len()
    }

    /// The row's number on the sheet, from 1.
    pub fn row_number(self, row: usize) -> u32 {
        self.typed.data.row_number(self.sheet(), row) + 1
    }

    pub fn column(self, at: usize) -> BlockColumn<'a> {
        BlockColumn { sheet: self.sheet(), table: &self.typed.data, column: &self.typed.data.columns[at] }
    }

    pub fn columns(self) -> impl Iterator<Item = BlockColumn<'a>> {
        (0..self.typed.data.columns.len()).map(move |at| self.column(at))
    }

    pub(crate) fn sheet(self) -> &'a Sheet {
        &self.workbook.sheets[self.typed.sheet]
    }
}

impl Deref for BlockColumn<'_> {
    type Target = TypedColumn;

    fn deref(&self) -> &TypedColumn {
        self.column
    }
}

impl<'a> BlockColumn<'a> {
    /// The section labels have no column on the sheet.
    pub fn letters(self) -> Option<String> {
        (!self.is_section).then(|| column_letters(self.index))
    }

    /// The cell as the file shows it.
    pub fn written(self, row: usize) -> Option<Cow<'a, str>> {
        self.cell(row).map(|cell| self.sheet.display(cell))
    }

    pub fn json(self, row: usize) -> Json {
        self.column.json(self.value(row))
    }

    /// The cell's value, whatever its type, on one line.
    pub fn text(self, row: usize) -> Option<String> {
        match self.value(row) {
            Value::Blank | Value::Missing | Value::Unread(_) => None,
            Value::Text(text) => Some(collapsed(&text)),
            Value::Double(number) => Some(number.to_string()),
            value => Some(self.column.json(value).to_string().trim_matches('"').to_owned()),
        }
    }

    pub fn date(self, row: usize) -> Option<NaiveDate> {
        self.moment(self.sheet, self.cell(row)?).map(|(moment, _)| moment.date())
    }

    /// `2021`, or the start of a season such as `2021/22`.
    pub fn year(self, row: usize) -> Option<i32> {
        let written = self.sheet.display(self.cell(row).filter(|cell| !cell.shape.is_date())?);
        let words = words(&written);
        year_in(words.first().filter(|_| written.len() <= 9 && words.len() <= 2)?)
    }

    /// A percentage is a fraction.
    pub fn number(self, row: usize) -> Option<f64> {
        self.column.number(self.sheet, self.cell(row)?)
    }

    pub fn is_percentage(self, row: usize) -> bool {
        self.cell(row).is_some_and(|cell| cell.has(flag::PERCENT))
    }

    /// The unit in the cell or its format. A currency counts only where units differ, since `$` says less than a header's `USD`.
    pub fn unit(self, row: usize) -> Option<&'a str> {
        let unit = self.sheet.unit(self.table.row_number(self.sheet, row), self.cell(row)?);
        unit.filter(|unit| self.typing.has_mixed_units || scalar::currency(unit).is_none())
    }

    pub fn duration(self, row: usize) -> Option<TimeDelta> {
        if let Value::Duration(length) = self.value(row) { Some(length) } else { None }
    }

    pub(crate) fn cell(self, row: usize) -> Option<Cell> {
        self.table.cell(self.sheet, row, self.column)
    }

    pub(crate) fn value(self, row: usize) -> Value<'a> {
        self.table.value(self.sheet, row, self.column)
    }
}
