//! Excel's three formats, through calamine.

mod formulas;
mod number_format;
mod styles;
mod xls_records;
mod xlsb_records;

use std::collections::hash_map::Entry;
use std::io::Cursor;

use ahash::{AHashMap, AHashSet};
use calamine::{
    DataRef, Dimensions, ExcelDateTime, Reader, SheetType, SheetVisible, Xls, XlsError, XlsOptions, Xlsb,
    Xlsx,
};
use chrono::{NaiveTime, TimeDelta};
use memchr::memmem;
use quern_core::{Error, ErrorCode, Result};

use self::number_format::NumberStyle;
use self::xls_records::XlsRecords;
use self::xlsb_records::XlsbRecords;
use super::archive::ArchiveFacts;
use super::{ReadLimits, damaged, encrypted};
use crate::address::Area;
use crate::grid::{Cell, CellBudget, Sheet, SheetBuilder};

/// calamine lays an xls sheet out in full, blanks included. It may take this many cells, or four a byte.
const LEAST_XLS_EXTENT: usize = 2_000_000;

/// Row and column, from 0.
type Position = (u32, u32);

pub(super) fn read_xlsx(bytes: &[u8], survey: &ArchiveFacts, budget: &mut CellBudget) -> Result<Vec<Sheet>> {
    let mut workbook = Xlsx::new(Cursor::new(bytes)).map_err(damaged)?;
    let mut sheets = Vec::new();
    for about in worksheets(workbook.sheets_metadata()) {
        let mut target = Target::new(&about, budget);
        if survey.has_bare_formulas {
            target.uncalculated =
                formulas::uncalculated(&mut workbook, &about.name, survey.awaits_calculation)?;
        }
        if survey.has_merges {
            target.merge(workbook.merge_cells_by_sheet_name(&about.name).map_err(damaged)?);
        }
        let mut cells = workbook.worksheet_cells_reader(&about.name).map_err(damaged)?;
        let formats = cells.styles().iter().map(|style| style.number_format.as_ref());
        let styles: Vec<NumberStyle> = formats
            .map(|format| format.map(|format| NumberStyle::of(&format.format_code)).unwrap_or_default())
            .collect();
        let emphases: Vec<i16> = cells.styles().iter().map(emphasis).collect();
        let mut last_row = None;
        while let Some((cell, style)) = cells.next_cell_with_style_id().map_err(damaged)? {
            let row = cell.get_position().0;
            if *cell.get_value() != DataRef::Empty && last_row.replace(row) != Some(row) {
                let emphasis = emphases.get(style).filter(|emphasis| **emphasis != 0);
                target.builder.sheet.emphasis.extend(emphasis.map(|emphasis| (row, *emphasis)));
            }
            let style = styles.get(style).unwrap_or(&NumberStyle::Plain);
            target.put(cell.get_position(), cell.get_value(), style)?;
        }
        sheets.push(target.builder.finish()?);
    }
    Ok(sheets)
}

pub(super) fn read_xlsb(bytes: &[u8], budget: &mut CellBudget) -> Result<Vec<Sheet>> {
    let mut workbook = Xlsb::new(Cursor::new(bytes)).map_err(damaged)?;
    let mut records = XlsbRecords::read(bytes)?;
    let mut sheets = Vec::new();
    for about in worksheets(workbook.sheets_metadata()) {
        let mut target = Target::new(&about, budget);
        target.merge(workbook.merge_cells_by_sheet_name(&about.name).map_err(damaged)?);
        let mut cells = workbook.worksheet_cells_reader(&about.name).map_err(damaged)?;
        let styled = records.styled(&about.name)?;
        while let Some(cell) = cells.next_cell().map_err(damaged)? {
            let at = cell.get_position();
            target.put(at, cell.get_value(), records.styles.of(&styled, at))?;
        }
        sheets.push(target.builder.finish()?);
    }
    Ok(sheets)
}

pub(super) fn read_xls(bytes: &[u8], limits: ReadLimits, budget: &mut CellBudget) -> Result<Vec<Sheet>> {
    // An encrypted xlsx is stored in the same kind of container as an xls.
    let stream_name: Vec<u8> = "EncryptedPackage".encode_utf16().flat_map(u16::to_le_bytes).collect();
    if memmem::find(bytes, &stream_name).is_some() {
        return Err(encrypted());
    }
    let mut options = XlsOptions::default();
    options.max_cells = (bytes.len() * 4).min(limits.cells as usize).max(LEAST_XLS_EXTENT);
    let mut workbook = Xls::new_with_options(Cursor::new(bytes), options).map_err(|cause| match cause {
        XlsError::Password => encrypted(),
        XlsError::CellLimitExceeded { requested, .. } => {
            let message = format!(
                "the sheets span {requested} cells, nearly all blank: a stray cell lies far from the data"
            );
            Error::new(ErrorCode::LimitExceeded, message)
                .with_hint("delete that cell (Ctrl+End finds it), or save as xlsx")
        }
        other => damaged(other),
    })?;
    let (records, mut sheets) = (XlsRecords::read(bytes)?, Vec::new());
    let listed = workbook.sheets_metadata().to_vec().into_iter().zip(records.sheets);
    for (about, found) in listed.filter(|(about, _)| about.typ == SheetType::WorkSheet) {
        let mut target = Target::new(&about, budget);
        target.uncalculated.extend(found.uncalculated);
        target.merge(workbook.merge_cells_by_sheet_name(&about.name).map_err(damaged)?);
        let range = workbook.worksheet_range(&about.name).map_err(damaged)?;
        let (top, left) = range.start().unwrap_or_default();
        for (row, column, value) in range.used_cells() {
            let at = (top + row as u32, left + column as u32);
            target.put(at, &borrowed(value), records.styles.of(&found.styled, at))?;
        }
        sheets.push(target.builder.finish()?);
    }
    Ok(sheets)
}

fn emphasis(style: &calamine::Style) -> i16 {
    let indent = style.alignment.as_ref().and_then(|alignment| alignment.indent).unwrap_or(0);
    i16::from(style.font.as_ref().is_some_and(calamine::Font::is_bold)) - i16::from(indent)
}

fn worksheets(all: &[calamine::Sheet]) -> Vec<calamine::Sheet> {
    all.iter().filter(|sheet| sheet.typ == SheetType::WorkSheet).cloned().collect()
}

fn borrowed(value: &calamine::Data) -> DataRef<'_> {
    use calamine::Data;
    match value {
        Data::Int(number) => DataRef::Int(*number),
        Data::Float(number) => DataRef::Float(*number),
        Data::String(text) | Data::DateTimeIso(text) | Data::DurationIso(text) => {
            DataRef::String(text.clone())
        }
        Data::Bool(flag) => DataRef::Bool(*flag),
        Data::DateTime(moment) => DataRef::DateTime(*moment),
        Data::Error(error) => DataRef::Error(error.clone()),
        Data::Empty => DataRef::Empty,
    }
}

struct Target<'a> {
    builder: SheetBuilder<'a>,
    /// Shared strings by their address in calamine's table, so that each is stored once.
    shared: AHashMap<(usize, usize), Option<Cell>>,
    uncalculated: AHashSet<Position>,
}

impl<'a> Target<'a> {
    fn new(about: &calamine::Sheet, budget: &'a mut CellBudget) -> Self {
        let mut builder = SheetBuilder::new(&about.name, budget);
        builder.sheet.is_hidden = about.visible != SheetVisible::Visible;
        Self { builder, shared: AHashMap::new(), uncalculated: AHashSet::new() }
    }

    fn merge(&mut self, ranges: Vec<Dimensions>) {
        let areas = ranges.into_iter().filter_map(|Dimensions { start, end }| {
            let (left, right) = (u16::try_from(start.1).ok()?, u16::try_from(end.1).ok()?);
            (start.0 <= end.0 && left <= right).then_some(Area { top: start.0, left, bottom: end.0, right })
        });
        self.builder.sheet.merges.extend(areas);
    }

    fn put(&mut self, (row, column): Position, value: &DataRef<'_>, style: &NumberStyle) -> Result<()> {
        let cell = match value {
            _ if self.uncalculated.contains(&(row, column)) => Some(Cell::uncalculated()),
            DataRef::Empty => None,
            DataRef::Int(number) => self.number(*number as f64, style)?,
            DataRef::Float(number) => self.number(*number, style)?,
            DataRef::Bool(flag) => Some(Cell::boolean(*flag)),
            DataRef::DateTime(moment) => self.moment(moment, style)?,
            DataRef::String(text) | DataRef::DateTimeIso(text) | DataRef::DurationIso(text) => {
                self.builder.store(text)?
            }
            DataRef::SharedString(text) => match self.shared.entry((text.as_ptr().addr(), text.len())) {
                Entry::Occupied(known) => *known.get(),
                Entry::Vacant(new) => *new.insert(self.builder.store(text)?),
            },
            DataRef::Error(error) => self.builder.store_error(&error.to_string())?,
        };
        match (cell, style) {
            (Some(cell), NumberStyle::Unit(unit)) => self.builder.push_with_unit(row, column, cell, unit),
            (Some(cell), _) => self.builder.push(row, column, cell),
            (None, _) => Ok(()),
        }
    }

    fn number(&mut self, value: f64, style: &NumberStyle) -> Result<Option<Cell>> {
        match *style {
            _ if !value.is_finite() => self.builder.store_error("#NUM!"),
            NumberStyle::Padded(width) if value >= 0.0 && value.fract() == 0.0 => {
                self.builder.store(&format!("{value:0width$}"))
            }
            _ => Ok(Some(Cell::number(value, matches!(style, NumberStyle::Percent)))),
        }
    }

    fn moment(&mut self, moment: &ExcelDateTime, style: &NumberStyle) -> Result<Option<Cell>> {
        const LAST_SERIAL: f64 = 2_958_466.0;
        let days = moment.as_f64();
        let length = TimeDelta::try_milliseconds((days * 86_400_000.0).round() as i64);
        let is_short = days < f64::from(super::MOST_SUMMED_DAYS);
        let is_duration = moment.is_duration()
            || *style == NumberStyle::Stopwatch
            || *style == NumberStyle::Days && is_short;
        let cell = match length {
            Some(length) if !is_duration && days >= 0.0 && length.num_days() == 0 => {
                Some(Cell::time(NaiveTime::MIN + length))
            }
            _ if is_duration || *style == NumberStyle::TimeOfDay && is_short => {
                length.and_then(Cell::duration)
            }
            _ if (0.0..LAST_SERIAL).contains(&days) => moment.as_datetime().map(Cell::moment),
            _ => None,
        };
        cell.map_or_else(|| self.number(days, &NumberStyle::Plain), |cell| Ok(Some(cell)))
    }
}
