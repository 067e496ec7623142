//! A sheet's non-blank cells, stored sparsely so that memory follows the content and not its extent.

use std::borrow::Cow;

use chrono::{DateTime, NaiveDateTime, NaiveTime, TimeDelta, Timelike};
use indexmap::IndexSet;
use quern_config::files::{Clock, DecimalMark};
use quern_core::{Error, ErrorCode, Result};
use rayon::prelude::*;

use crate::address::Area;
use crate::scalar::{self, CellShape, flag};

/// Twelve bytes: a number's bits, or a place in the sheet's text.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Cell {
    payload: [u32; 2],
    pub column: u16,
    pub shape: CellShape,
    pub flags: u8,
}

impl Cell {
    fn native(bits: u64, shape: CellShape, flags: u8) -> Self {
        Self { payload: [bits as u32, (bits >> 32) as u32], column: 0, shape, flags }
    }

    pub(crate) fn number(value: f64, is_percent: bool) -> Self {
        let is_whole = value.fract() == 0.0 && value.abs() < 9e15;
        let flags = if is_whole { 0 } else { flag::FINE } | if is_percent { flag::PERCENT } else { 0 };
        Self::native(value.to_bits(), CellShape::Number, flags)
    }

    pub(crate) fn boolean(value: bool) -> Self {
        Self::native(u64::from(value), CellShape::Boolean, 0)
    }

    pub(crate) fn moment(value: NaiveDateTime) -> Self {
        let flags = if value.time() == NaiveTime::MIN { 0 } else { flag::FINE };
        Self::native(value.and_utc().timestamp_micros().cast_unsigned(), CellShape::Date, flags)
    }

    pub(crate) fn time(value: NaiveTime) -> Self {
        let micros =
            u64::from(value.num_seconds_from_midnight()) * 1_000_000 + u64::from(value.nanosecond() / 1000);
        Self::native(micros, CellShape::Time, 0)
    }

    /// `None` past what a column of durations can hold, some 290 years.
    pub(crate) fn duration(value: TimeDelta) -> Option<Self> {
        Some(Self::native((value.num_nanoseconds()? / 1000).cast_unsigned(), CellShape::Duration, 0))
    }

    pub(crate) fn uncalculated() -> Self {
        Self::native(0, CellShape::Uncalculated, 0)
    }

    /// Text at this place in the sheet's own text. Its shape is worked out when the sheet is finished.
    pub(crate) fn written(start: usize, length: usize) -> Self {
        Self {
            payload: [start as u32, length as u32],
            column: 0,
            shape: CellShape::Text,
            flags: flag::WRITTEN,
        }
    }

    pub(crate) fn bits(self) -> u64 {
        u64::from(self.payload[0]) | u64::from(self.payload[1]) << 32
    }

    /// The date and time that a workbook stores, as opposed to one that is written.
    pub(crate) fn stored_moment(self) -> Option<NaiveDateTime> {
        DateTime::from_timestamp_micros(self.bits().cast_signed()).map(|moment| moment.naive_utc())
    }

    /// A stored fraction as its format shows it: 0.12 is `12%`.
    pub(crate) fn stored_percentage(self) -> String {
        format!("{}%", (f64::from_bits(self.bits()) * 1e12).round() / 1e10)
    }

    pub(crate) fn has(self, flag: u8) -> bool {
        self.flags & flag != 0
    }

    /// False for the copies that fill the rest of a merged range, and for a drawn rule.
    pub(crate) fn is_own(self) -> bool {
        !self.has(flag::ACROSS | flag::DOWN)
    }

    fn text_in(self, text: &str) -> &str {
        &text[self.payload[0] as usize..][..self.payload[1] as usize]
    }
}

/// A row that has cells, or the part of it between two columns.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Line<'a> {
    pub row: u32,
    pub cells: &'a [Cell],
}

impl<'a> Line<'a> {
    pub(crate) fn between(self, left: u16, right: u16) -> Self {
        let inside = |cell: &Cell| (left..=right).contains(&cell.column);
        if self.cells.first().is_some_and(inside) && self.cells.last().is_some_and(inside) {
            return self;
        }
        let start = self.cells.partition_point(|cell| cell.column < left);
        let end = self.cells.partition_point(|cell| cell.column <= right);
        Self { row: self.row, cells: &self.cells[start..end] }
    }

    pub(crate) fn at(self, column: u16) -> Option<Cell> {
        let if_dense = usize::from(column.checked_sub(self.cells.first()?.column)?);
        match self.cells.get(if_dense) {
            Some(cell) if cell.column == column => Some(*cell),
            _ => self.cells.binary_search_by_key(&column, |cell| cell.column).ok().map(|at| self.cells[at]),
        }
    }

    pub(crate) fn own(self) -> impl DoubleEndedIterator<Item = Cell> + Clone + 'a {
        self.cells.iter().copied().filter(|cell| cell.is_own())
    }

    pub(crate) fn is_blank(self) -> bool {
        self.own().next().is_none()
    }

    pub(crate) fn is_lone(self) -> bool {
        self.own().nth(1).is_none()
    }
}

#[derive(Debug, Default)]
pub(crate) struct Sheet {
    pub name: String,
    pub is_hidden: bool,
    pub merges: Vec<Area>,
    pub text: String,
    /// Each non-blank row's number, and where its cells start.
    rows: Vec<(u32, u32)>,
    cells: Vec<Cell>,
    /// The units that number formats show. A cell has no room for one, and most sheets have none.
    units: IndexSet<String, ahash::RandomState>,
    /// Row, column and index into `units`, in reading order.
    unit_places: Vec<(u32, u16, u32)>,
    /// By row, how its first cell is set: 1 if it is bold, less its indent. Most rows have none.
    pub emphasis: ahash::AHashMap<u32, i16>,
}

impl Sheet {
    pub(crate) fn line(&self, index: usize) -> Line<'_> {
        let (row, start) = self.rows[index];
        let end = self.rows.get(index + 1).map_or(self.cells.len(), |next| next.1 as usize);
        Line { row, cells: &self.cells[start as usize..end] }
    }

    /// The index of the first line at or below this row.
    pub(crate) fn line_from(&self, row: u32) -> usize {
        self.rows.partition_point(|(number, _)| *number < row)
    }

    pub(crate) fn row(&self, row: u32) -> Line<'_> {
        match self.line_from(row) {
            index if self.rows.get(index).is_some_and(|found| found.0 == row) => self.line(index),
            _ => Line { row, cells: &[] },
        }
    }

    /// The non-blank lines inside an area.
    pub(crate) fn lines(&self, area: Area) -> impl Iterator<Item = Line<'_>> {
        (self.line_from(area.top)..self.rows.len())
            .map(move |index| self.line(index).between(area.left, area.right))
            .take_while(move |line| line.row <= area.bottom)
            .filter(|line| !line.is_blank())
    }

    pub(crate) fn row_count(&self) -> u32 {
        self.rows.last().map_or(0, |(row, _)| row + 1)
    }

    pub(crate) fn column_count(&self) -> u32 {
        let last_columns = (0..self.rows.len()).filter_map(|index| self.line(index).cells.last());
        last_columns.map(|cell| u32::from(cell.column) + 1).max().unwrap_or(0)
    }

    pub(crate) fn cell_count(&self) -> usize {
        if self.merges.is_empty() {
            self.cells.len()
        } else {
            self.cells.iter().filter(|cell| cell.is_own()).count()
        }
    }

    /// Marks the cells that hold one of these texts or numbers as having no value.
    pub(crate) fn declare_missing(&mut self, marks: &[String]) {
        let numbers: Vec<f64> = marks.iter().filter_map(|mark| mark.parse().ok()).collect();
        for index in (0..self.cells.len()).take_while(|_| !marks.is_empty()) {
            let cell = self.cells[index];
            let is_mark = |text: &str| marks.iter().any(|mark| mark.eq_ignore_ascii_case(text));
            let mark =
                if cell.shape == CellShape::CommaNumber { DecimalMark::Comma } else { DecimalMark::Point };
            let is_listed = || self.number(cell, mark).is_some_and(|value| numbers.contains(&value));
            if self.written(cell).is_some_and(is_mark) || !numbers.is_empty() && is_listed() {
                self.cells[index] =
                    Cell { shape: CellShape::Missing, flags: cell.flags | flag::DECLARED_MISSING, ..cell };
            }
        }
    }

    /// The cell's text, when the file stores it as text.
    pub(crate) fn written(&self, cell: Cell) -> Option<&str> {
        cell.has(flag::WRITTEN).then(|| cell.text_in(&self.text))
    }

    /// How far a line's first cell stands out, by its type and by an indent of any kind.
    pub(crate) fn prominence(&self, line: Line<'_>) -> i32 {
        let first = line.cells[0];
        let before = if first.has(flag::WRITTEN) { &self.text[..first.payload[0] as usize] } else { "" };
        let spaces = before.chars().rev().take_while(|symbol| matches!(symbol, ' ' | '\u{a0}')).count();
        i32::from(self.emphasis.get(&line.row).copied().unwrap_or(0)) - spaces as i32
    }

    /// The unit or currency that a number is written or formatted with.
    pub(crate) fn unit(&self, row: u32, cell: Cell) -> Option<&str> {
        match self.written(cell) {
            Some(text) if cell.shape == CellShape::Text => scalar::quantity(text).map(|(_, unit)| unit),
            _ if !cell.has(flag::UNIT) => None,
            Some(text) => scalar::currency(text),
            None if self.units.len() == 1 => Some(self.units[0].as_str()),
            None => {
                let place = self.unit_places.binary_search_by_key(&(row, cell.column), |at| (at.0, at.1));
                Some(self.units[self.unit_places[place.ok()?].2 as usize].as_str())
            }
        }
    }

    /// Any cell as text, with the unit or the percent sign that its format shows.
    pub(crate) fn display_with_unit(&self, row: u32, cell: Cell) -> Cow<'_, str> {
        let bare = self.display(cell);
        if cell.has(flag::WRITTEN) {
            return bare;
        }
        match self.unit(row, cell) {
            Some(unit) if scalar::currency(unit) == Some(unit) => format!("{unit}{bare}").into(),
            Some(unit) => format!("{bare} {unit}").into(),
            None if cell.has(flag::PERCENT) => cell.stored_percentage().into(),
            None => bare,
        }
    }

    /// Any cell as text.
    pub(crate) fn display(&self, cell: Cell) -> Cow<'_, str> {
        if let Some(text) = self.written(cell) {
            return Cow::Borrowed(text);
        }
        let moment = || cell.stored_moment().unwrap_or_default();
        Cow::Owned(match cell.shape {
            CellShape::Boolean => (cell.bits() != 0).to_string(),
            CellShape::Time => moment().time().to_string(),
            CellShape::Duration => scalar::duration_text(TimeDelta::microseconds(cell.bits().cast_signed())),
            CellShape::Uncalculated => "#UNCALCULATED".to_owned(),
            CellShape::Date if cell.has(flag::FINE) => moment().format("%Y-%m-%dT%H:%M:%S%.f").to_string(),
            CellShape::Date => moment().date().to_string(),
            _ => f64::from_bits(cell.bits()).to_string(),
        })
    }

    pub(crate) fn number(&self, cell: Cell, mark: DecimalMark) -> Option<f64> {
        match self.written(cell) {
            Some(text) if cell.shape.is_number() || cell.shape == CellShape::Code => {
                scalar::number(text, mark)
            }
            None if cell.shape == CellShape::Number => Some(f64::from_bits(cell.bits())),
            _ => None,
        }
    }

    /// A duration, or a time of day as the time since midnight.
    pub(crate) fn duration(&self, cell: Cell, clock: Clock) -> Option<TimeDelta> {
        match self.written(cell) {
            _ if !cell.shape.is_clock() => None,
            Some(text) => scalar::duration(text, clock),
            None => Some(TimeDelta::microseconds(cell.bits().cast_signed())),
        }
    }

    /// The cell's value, when it is a whole number with no separators.
    pub(crate) fn whole(&self, cell: Cell) -> Option<i64> {
        if cell.shape != CellShape::Number || cell.has(flag::FINE) {
            return None;
        }
        self.number(cell, DecimalMark::Point).map(|value| value as i64)
    }
}

/// How many more cells a file may hold.
pub(crate) struct CellBudget {
    limit: u64,
    left: u64,
}

impl CellBudget {
    pub(crate) fn new(limit: u64) -> Self {
        Self { limit, left: limit.min(u64::from(u32::MAX)) }
    }

    #[inline]
    pub(crate) fn spend(&mut self, cells: u64) -> Result<()> {
        self.left = self.left.checked_sub(cells).ok_or_else(|| self.exceeded())?;
        Ok(())
    }

    #[cold]
    fn exceeded(&self) -> Error {
        Error::new(ErrorCode::LimitExceeded, format!("the file has more than {} cells", self.limit))
            .with_hint("split the file, or raise `limits.cells`")
    }
}

/// Takes cells in reading order, or in any order at the cost of a sort.
pub(crate) struct SheetBuilder<'a> {
    pub sheet: Sheet,
    budget: &'a mut CellBudget,
    is_unordered: bool,
}

impl<'a> SheetBuilder<'a> {
    pub(crate) fn new(name: &str, budget: &'a mut CellBudget) -> Self {
        Self { sheet: Sheet { name: name.to_owned(), ..Sheet::default() }, budget, is_unordered: false }
    }

    /// Keeps a text for a cell to point at, behind its indent. Text of nothing but spaces is a blank.
    pub(crate) fn store(&mut self, text: &str) -> Result<Option<Cell>> {
        let indent = text.trim_end().strip_suffix(text.trim()).unwrap_or_default();
        self.sheet.text.push_str(indent);
        let (text, start) = (text.trim(), self.sheet.text.len());
        if u32::try_from(start + text.len()).is_err() {
            return Err(Error::new(ErrorCode::LimitExceeded, "a sheet holds more than 4 GiB of text")
                .with_hint("split the file"));
        }
        self.sheet.text.push_str(text);
        Ok((!text.is_empty()).then(|| Cell::written(start, text.len())))
    }

    pub(crate) fn store_error(&mut self, text: &str) -> Result<Option<Cell>> {
        Ok(self.store(text)?.map(|cell| Cell { shape: CellShape::Error, ..cell }))
    }

    #[inline]
    pub(crate) fn push(&mut self, row: u32, column: u32, mut cell: Cell) -> Result<()> {
        self.budget.spend(1)?;
        cell.column = u16::try_from(column).ok().filter(|_| row < u32::MAX).ok_or_else(|| too_wide(row))?;
        let sheet = &mut self.sheet;
        match sheet.rows.last() {
            Some((last, _)) if *last == row => {
                self.is_unordered |= sheet.cells.last().is_some_and(|last| last.column >= cell.column);
            }
            last => {
                self.is_unordered |= last.is_some_and(|(last, _)| *last > row);
                sheet.rows.push((row, sheet.cells.len() as u32));
            }
        }
        sheet.cells.push(cell);
        Ok(())
    }

    /// A cell whose format shows a unit, which only a number takes.
    pub(crate) fn push_with_unit(&mut self, row: u32, column: u32, cell: Cell, unit: &str) -> Result<()> {
        if cell.shape != CellShape::Number {
            return self.push(row, column, cell);
        }
        self.push(row, column, Cell { flags: cell.flags | flag::UNIT, ..cell })?;
        let units = &mut self.sheet.units;
        let index = units.get_index_of(unit).unwrap_or_else(|| units.insert_full(unit.to_owned()).0);
        self.sheet.unit_places.push((row, column as u16, index as u32));
        Ok(())
    }

    pub(crate) fn finish(mut self) -> Result<Sheet> {
        let Sheet { cells, text, .. } = &mut self.sheet;
        cells.par_iter_mut().with_min_len(16_384).for_each(|cell| {
            if cell.has(flag::WRITTEN) && cell.shape == CellShape::Text {
                let (shape, flags) = scalar::classify(cell.text_in(text));
                cell.shape = shape;
                cell.flags |= flags;
            }
        });
        if self.is_unordered {
            self.rebuild(Vec::new());
            self.sheet.unit_places.sort_unstable();
        }
        self.blank_out_rules();
        let copies = self.merged_copies()?;
        if !copies.is_empty() {
            self.rebuild(copies);
        }
        Ok(self.sheet)
    }

    /// A row of `-----` or `=====` is drawn, not written, and counts as blank.
    fn blank_out_rules(&mut self) {
        let sheet = &mut self.sheet;
        for index in 0..sheet.rows.len() {
            let is_drawn = |cell: &Cell| {
                sheet.written(*cell).is_some_and(|text| text.bytes().all(|byte| b"-=_`+:".contains(&byte)))
            };
            let cells = sheet.line(index).cells;
            let is_long =
                |cell: &Cell| sheet.written(*cell).is_some_and(|text| text.len() > 3 || text == "```");
            if cells.iter().all(is_drawn) && (cells.len() > 1 || cells.iter().any(is_long)) {
                let (start, length) = (sheet.rows[index].1 as usize, cells.len());
                sheet.cells[start..][..length].iter_mut().for_each(|cell| cell.flags |= flag::ACROSS);
            }
        }
    }

    /// Copies go only into rows and columns that hold something, however far the range reaches.
    fn merged_copies(&mut self) -> Result<Vec<(u32, Cell)>> {
        let (sheet, mut copies) = (&self.sheet, Vec::new());
        if sheet.merges.is_empty() {
            return Ok(copies);
        }
        let last_column = sheet.column_count().saturating_sub(1) as u16;
        for merge in &sheet.merges {
            let Some(value) = sheet.row(merge.top).at(merge.left) else { continue };
            let rows =
                &sheet.rows[sheet.line_from(merge.top)..sheet.line_from(merge.bottom.saturating_add(1))];
            let columns = merge.left..=merge.right.min(last_column);
            self.budget.spend((rows.len() * columns.len()).saturating_sub(1) as u64)?;
            for (row, _) in rows {
                for column in columns.clone() {
                    let across = if column > merge.left { flag::ACROSS } else { 0 };
                    let down = if *row > merge.top { flag::DOWN } else { 0 };
                    copies.push((*row, Cell { column, flags: value.flags | across | down, ..value }));
                }
            }
        }
        Ok(copies)
    }

    /// Sorts the cells together with `added`. Of two at one address, the sheet's own stays.
    fn rebuild(&mut self, added: Vec<(u32, Cell)>) {
        let sheet = &mut self.sheet;
        let mut all = Vec::with_capacity(sheet.cells.len() + added.len());
        for line in (0..sheet.rows.len()).map(|index| sheet.line(index)) {
            all.extend(line.cells.iter().map(|cell| (line.row, *cell)));
        }
        all.extend(added);
        all.sort_by_key(|(row, cell)| (*row, cell.column));
        all.dedup_by_key(|(row, cell)| (*row, cell.column));
        sheet.rows.clear();
        sheet.cells.clear();
        for (row, cell) in all {
            if sheet.rows.last().is_none_or(|(last, _)| *last != row) {
                sheet.rows.push((row, sheet.cells.len() as u32));
            }
            sheet.cells.push(cell);
        }
    }
}

#[cold]
fn too_wide(row: u32) -> Error {
    Error::new(ErrorCode::LimitExceeded, format!("row {} has more than 65,536 columns", u64::from(row) + 1))
        .with_hint("check the file's line ends and delimiter")
}
