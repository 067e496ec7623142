//! A block with typed columns, and the value of any of its cells.

use std::borrow::Cow;

use ahash::AHashMap;
use chrono::{Datelike, NaiveDate, NaiveDateTime, NaiveTime, TimeDelta};
use quern_config::files::{DecimalMark, SheetColumnSettings};
use serde_json::Value as Json;
use unicode_normalization::{UnicodeNormalization, is_nfc};

use crate::address::{Area, column_letters};
use crate::grid::{Cell, Sheet};
use crate::layout::FoundBlock;
use crate::scalar::{self, CellShape, flag};
use crate::typing::{Census, ColumnType, Conventions, Typing, UntypedColumn};
use crate::warning::{Warning, WarningCode};

pub(crate) const SERIAL_ZERO: NaiveDate = NaiveDate::from_ymd_opt(1899, 12, 30).expect("a date");
pub(crate) const LINEAGE_COLUMNS: [&str; 5] = ["_file", "_sheet", "_row", "_cells", "_errors"];

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Value<'a> {
    Blank,
    /// A mark such as `NA`.
    Missing,
    /// A spreadsheet error, or a cell that does not fit its column's declared type.
    Unread(Cow<'a, str>),
    Text(Cow<'a, str>),
    Integer(i64),
    Double(f64),
    Boolean(bool),
    /// In UTC, where the column has zones.
    Moment(NaiveDateTime),
    Time(NaiveTime),
    Duration(TimeDelta),
}

/// What a column's blank cells mean.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Blanks {
    /// There are none, or they are gaps.
    #[default]
    Gaps,
    /// The layout proves that they mean the label above.
    Outline,
    /// They follow labels in runs, and only a person can say what they mean.
    Runs,
}

#[derive(Clone, Debug, Default)]
pub struct TypedColumn {
    pub name: String,
    pub has_header: bool,
    /// Its place on the sheet.
    pub index: u16,
    /// Made of the block's section labels, which have no column of their own.
    pub is_section: bool,
    pub census: Census,
    pub settings: SheetColumnSettings,
    pub typing: Typing,
    pub blanks: Blanks,
    /// For each row, the line to read in its place: the last that had a value, or the section's label.
    borrowed: Option<Vec<u32>>,
}

#[derive(Clone, Debug)]
pub(crate) struct TypedTable {
    /// Indices of the sheet's lines.
    pub lines: Vec<u32>,
    pub columns: Vec<TypedColumn>,
}

/// A block's rows, counted but not yet typed.
pub(crate) struct Untyped {
    lines: Vec<u32>,
    pub census: Vec<Census>,
}

impl Untyped {
    pub(crate) fn data(sheet: &Sheet, block: &FoundBlock) -> Self {
        let apart = [&block.totals.rows, &block.sections.rows, &block.repeated_header_rows];
        let indices =
            block.data_rows.map_or(0..0, |(top, bottom)| sheet.line_from(top)..sheet.line_from(bottom + 1));
        let is_data = |index: &usize| {
            let line = sheet.line(*index).between(block.area.left, block.area.right);
            !line.is_blank() && apart.iter().all(|rows| rows.binary_search(&line.row).is_err())
        };
        Self::of(sheet, indices.filter(is_data).map(|index| index as u32).collect(), block.area)
    }

    pub(crate) fn summary(sheet: &Sheet, block: &FoundBlock) -> Self {
        Self::of(sheet, lines_of(sheet, &block.totals.rows), block.area)
    }

    fn of(sheet: &Sheet, lines: Vec<u32>, area: Area) -> Self {
        Self { census: Census::take(sheet, &lines, area), lines }
    }

    /// `shown` says, for each column of the block, whether the table has it.
    pub(crate) fn typed(
        self,
        sheet: &Sheet,
        block: &FoundBlock,
        shown: &[bool],
        file: Conventions,
        settings: impl Fn(&str) -> SheetColumnSettings,
    ) -> TypedTable {
        let mut names = AHashMap::new();
        let mut table = TypedTable { lines: self.lines, columns: Vec::new() };
        let found = (block.area.left..=block.area.right).zip(&block.headers).zip(self.census).zip(shown);
        for (((index, header), census), _) in found.filter(|(_, is_shown)| **is_shown) {
            let wanted = header.clone().unwrap_or_else(|| format!("column_{}", column_letters(index)));
            let name = unique_name(&mut names, &wanted);
            let settings = settings(&name);
            let mut column =
                TypedColumn { name, has_header: header.is_some(), index, census, ..TypedColumn::default() };
            column.settle(sheet, &table.lines, settings, file);
            table.columns.push(column);
        }
        if !block.sections.rows.is_empty() {
            let label_lines = lines_of(sheet, &block.sections.rows);
            let label_of = |line: &u32| {
                let above = &label_lines[..label_lines.partition_point(|label| label < line)];
                above.last().copied().unwrap_or(u32::MAX)
            };
            table.columns.push(TypedColumn {
                name: unique_name(&mut names, "section"),
                index: block.area.left,
                is_section: true,
                borrowed: Some(table.lines.iter().map(label_of).collect()),
                ..TypedColumn::default()
            });
        }
        table
    }
}

fn lines_of(sheet: &Sheet, rows: &[u32]) -> Vec<u32> {
    rows.iter().map(|row| sheet.line_from(*row) as u32).collect()
}

/// SQL compares names without regard to case.
fn unique_name(taken: &mut AHashMap<String, usize>, wanted: &str) -> String {
    let mut name = wanted.to_owned();
    while taken.contains_key(&name.to_lowercase()) || LINEAGE_COLUMNS.contains(&name.to_lowercase().as_str())
    {
        let uses = taken.entry(wanted.to_lowercase()).or_insert(1);
        *uses += 1;
        name = format!("{wanted}_{uses}");
    }
    taken.insert(name.to_lowercase(), 1);
    name
}

impl TypedTable {
    pub(crate) fn row_number(&self, sheet: &Sheet, row: usize) -> u32 {
        sheet.line(self.lines[row] as usize).row
    }

    #[inline]
    pub(crate) fn cell(&self, sheet: &Sheet, row: usize, column: &TypedColumn) -> Option<Cell> {
        match &column.borrowed {
            None => sheet.line(self.lines[row] as usize).at(column.index),
            Some(lines) if lines[row] == u32::MAX => None,
            Some(lines) if column.is_section => {
                sheet.line(lines[row] as usize).between(column.index, u16::MAX).own().next()
            }
            Some(lines) => sheet.line(lines[row] as usize).at(column.index),
        }
    }

    #[inline]
    pub(crate) fn value<'a>(&self, sheet: &'a Sheet, row: usize, column: &TypedColumn) -> Value<'a> {
        let Some(cell) = self.cell(sheet, row, column) else { return Value::Blank };
        if column.typing.kind == ColumnType::Text
            && cell.shape == CellShape::Number
            && !cell.has(flag::WRITTEN)
        {
            return Value::Text(sheet.display_with_unit(self.row_number(sheet, row), cell));
        }
        column.read(sheet, cell)
    }
}

impl TypedColumn {
    /// Works out its type under these settings.
    pub(crate) fn settle(
        &mut self,
        sheet: &Sheet,
        lines: &[u32],
        settings: SheetColumnSettings,
        file: Conventions,
    ) {
        self.typing =
            UntypedColumn { sheet, lines, column: self.index, name: &self.name, census: &self.census }
                .settle(&settings, file);
        self.borrowed = None;
        if settings.fill_down == Some(true) {
            self.fill_down(sheet, lines);
        }
        self.settings = settings;
    }

    pub(crate) fn fill_down(&mut self, sheet: &Sheet, lines: &[u32]) {
        let (mut last, mut filled) = (u32::MAX, 0);
        let source = |line: &u32| {
            match sheet.line(*line as usize).at(self.index) {
                Some(_) => last = *line,
                None => filled += usize::from(last != u32::MAX),
            }
            last
        };
        self.borrowed = Some(lines.iter().map(source).collect());
        let message = format!(
            "column `{}`: {filled} blank cells took the value above them; `fill_down: false` undoes that",
            self.name
        );
        self.typing.warnings.push(Warning::new(WarningCode::FilledDown, message));
    }

    pub(crate) fn keeps_missing_marks(&self) -> bool {
        self.census.keeps_missing_marks(self.typing.value_kind())
    }

    #[inline]
    pub(crate) fn read<'a>(&self, sheet: &'a Sheet, cell: Cell) -> Value<'a> {
        self.read_as(self.typing.kind, sheet, cell)
    }

    /// Among strays, a value in the one spelling that SQL reads as it is meant: `1.250,5` as `1250.5`.
    pub(crate) fn plain_text(&self, sheet: &Sheet, cell: Cell) -> Option<String> {
        let has_scale = cell.shape == CellShape::Text || cell.has(flag::UNIT | flag::PERCENT);
        let kind = self.typing.prevalent.filter(|_| !(self.typing.has_rival_scales && has_scale))?;
        let is_as_meant = |number: f64| sheet.written(cell).is_some_and(|text| text.parse() == Ok(number));
        Some(match self.read_as(kind, sheet, cell) {
            Value::Integer(number) => number.to_string(),
            Value::Double(number) if !is_as_meant(number) => number.to_string(),
            Value::Time(time) => time.to_string(),
            Value::Duration(length) => scalar::duration_text(length),
            Value::Moment(_) if !cell.shape.is_date() => return None,
            Value::Moment(moment) if kind == ColumnType::Date => moment.date().to_string(),
            Value::Moment(moment) if kind == ColumnType::Timestamp => moment.to_string(),
            Value::Moment(moment) => format!("{moment}+00"),
            _ => return None,
        })
    }

    #[inline]
    fn read_as<'a>(&self, kind: ColumnType, sheet: &'a Sheet, cell: Cell) -> Value<'a> {
        let read = match (cell.shape, kind) {
            (CellShape::Missing, _) if !self.keeps_missing_marks() || cell.has(flag::DECLARED_MISSING) => {
                Some(Value::Missing)
            }
            (CellShape::Error | CellShape::Uncalculated, _) => None,
            (_, ColumnType::Text) => Some(Value::Text(in_one_spelling(sheet.display(cell)))),
            (_, ColumnType::Integer) => match self.digits(sheet, cell) {
                Some((text, mark)) => scalar::integer(text, mark),
                None => sheet.whole(cell),
            }
            .map(Value::Integer),
            (_, ColumnType::Double) => self.number(sheet, cell).map(Value::Double),
            (_, ColumnType::Boolean) => {
                sheet.written(cell).map_or(Some(cell.bits() != 0), scalar::boolean).map(Value::Boolean)
            }
            (_, ColumnType::Time) => sheet
                .written(cell)
                .map_or_else(|| cell.stored_moment().map(|moment| moment.time()), scalar::time)
                .map(Value::Time),
            (_, ColumnType::Duration) => sheet.duration(cell, self.typing.clock).map(Value::Duration),
            _ => self
                .moment(sheet, cell)
                .and_then(|(moment, offset)| moment.checked_sub_signed(offset.unwrap_or_default()))
                .map(Value::Moment),
        };
        read.unwrap_or_else(|| Value::Unread(sheet.display(cell)))
    }

    /// The written number, and the mark to read it with.
    #[inline]
    fn digits<'a>(&self, sheet: &'a Sheet, cell: Cell) -> Option<(&'a str, DecimalMark)> {
        let text = sheet.written(cell)?;
        let (text, shape) = match cell.shape {
            CellShape::Text if self.typing.strips_units => {
                scalar::quantity(text).map(|(amount, _)| (amount, scalar::classify(amount).0))?
            }
            shape => (text, shape),
        };
        match shape {
            CellShape::PointNumber => Some((text, DecimalMark::Point)),
            CellShape::CommaNumber => Some((text, DecimalMark::Comma)),
            shape => (shape.is_number() || shape == CellShape::Code).then_some((text, self.typing.decimal)),
        }
    }

    #[inline]
    pub(crate) fn number(&self, sheet: &Sheet, cell: Cell) -> Option<f64> {
        match self.digits(sheet, cell) {
            Some((text, mark)) => scalar::number(text, mark),
            None => sheet.number(cell, self.typing.decimal),
        }
    }

    /// The date and time as written, with its offset from UTC if it has one.
    pub(crate) fn moment(&self, sheet: &Sheet, cell: Cell) -> Option<(NaiveDateTime, Option<TimeDelta>)> {
        if !cell.shape.is_date() {
            let digits = sheet.whole(cell)?;
            let date = if self.typing.has_serials {
                SERIAL_ZERO.checked_add_signed(TimeDelta::try_days(digits)?)?
            } else {
                let digits = (18_000_101..=21_001_231).contains(&digits).then_some(digits as u32)?;
                NaiveDate::from_ymd_opt(digits as i32 / 10_000, digits / 100 % 100, digits % 100)?
            };
            return Some((date.and_time(NaiveTime::MIN), None));
        }
        let Some(text) = sheet.written(cell) else { return Some((cell.stored_moment()?, None)) };
        let (moment, offset) = scalar::moment(text, self.typing.date_order)?;
        match self.typing.first_year.filter(|_| scalar::has_short_year(text, moment)) {
            Some(first) => Some((in_century_from(first.into(), moment)?, offset)),
            None => Some((moment, offset)),
        }
    }

    pub(crate) fn json(&self, value: Value<'_>) -> Json {
        match value {
            Value::Blank | Value::Missing | Value::Unread(_) => quern_core::Value::Null,
            Value::Text(text) => quern_core::Value::Text(text.into_owned()),
            Value::Integer(number) => quern_core::Value::Integer(number),
            Value::Double(number) => quern_core::Value::Double(number),
            Value::Boolean(flag) => quern_core::Value::Boolean(flag),
            Value::Time(time) => quern_core::Value::Text(time.to_string()),
            Value::Duration(length) => quern_core::Value::Text(scalar::duration_text(length)),
            Value::Moment(moment) => match self.typing.kind {
                ColumnType::Date => quern_core::Value::Date(moment.date()),
                ColumnType::TimestampTz => quern_core::Value::TimestampTz(moment.and_utc()),
                _ => quern_core::Value::Timestamp(moment),
            },
        }
        .to_json()
    }
}

/// Texts that look alike must match: a no-break space and a plain one, `é` as one character and as two.
fn in_one_spelling(text: Cow<'_, str>) -> Cow<'_, str> {
    if text.is_ascii() || (!text.contains('\u{a0}') && is_nfc(&text)) {
        return text;
    }
    text.replace('\u{a0}', " ").nfc().collect::<String>().into()
}

fn in_century_from(first_year: i32, moment: NaiveDateTime) -> Option<NaiveDateTime> {
    moment.with_year(first_year + (moment.year() - first_year).rem_euclid(100))
}
