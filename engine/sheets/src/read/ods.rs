//! OpenDocument spreadsheets. calamine drops their merged ranges and lays out every blank, so this reads the XML.

use std::io::{BufRead, BufReader, Cursor};

use ahash::AHashSet;
use quern_config::files::{Clock, DateOrder, DecimalMark};
use quern_core::Result;
use quick_xml::Reader;
use quick_xml::events::{BytesStart, Event};
use zip::ZipArchive;

use super::{attribute, damaged, not_a_spreadsheet};
use crate::address::Area;
use crate::grid::{Cell, CellBudget, Sheet, SheetBuilder};
use crate::scalar::{self, CellShape};

const LONGEST_RUN_OF_SPACES: u32 = 1024;
const MOST_COLUMNS: u32 = 1 << 16;

pub(super) fn read(bytes: &[u8], budget: &mut CellBudget) -> Result<Vec<Sheet>> {
    let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
    let mut durations = DurationStyles::default();
    if let Ok(part) = archive.by_name("styles.xml") {
        durations.read(Reader::from_reader(BufReader::new(part)))?;
    }
    durations.read(Reader::from_reader(BufReader::new(archive.by_name("content.xml").map_err(damaged)?)))?;
    let mut xml = Reader::from_reader(BufReader::new(archive.by_name("content.xml").map_err(damaged)?));
    xml.config_mut().expand_empty_elements = true;
    let (mut sheets, mut buffer, mut is_spreadsheet) = (Vec::new(), Vec::new(), false);
    loop {
        buffer.clear();
        match xml.read_event_into(&mut buffer).map_err(damaged)? {
            Event::Start(tag) if tag.local_name().as_ref() == "spreadsheet" => is_spreadsheet = true,
            Event::Start(tag) if is_spreadsheet && tag.local_name().as_ref() == "table" => {
                let name = attribute(&tag, "name").unwrap_or_else(|| format!("Sheet{}", sheets.len() + 1));
                sheets.push(read_table(&mut xml, SheetBuilder::new(&name, budget), &durations)?);
            }
            Event::Eof if is_spreadsheet => return Ok(sheets),
            Event::Eof => return Err(not_a_spreadsheet("another kind of OpenDocument file")),
            _ => {}
        }
    }
}

/// The names of the number formats that count hours past 24, show none or show days of no month, and of the cell
/// styles that use them.
#[derive(Default)]
struct DurationStyles(AHashSet<String>);

impl DurationStyles {
    fn read(&mut self, mut xml: Reader<impl BufRead>) -> Result<()> {
        let (mut buffer, mut unrefuted, mut is_dated) = (Vec::new(), None, false);
        loop {
            buffer.clear();
            match xml.read_event_into(&mut buffer).map_err(damaged)? {
                Event::Start(tag) | Event::Empty(tag) => match tag.local_name().as_ref() {
                    "time-style"
                        if attribute(&tag, "truncate-on-overflow").is_some_and(|is| is == "false") =>
                    {
                        self.0.extend(attribute(&tag, "name"));
                    }
                    kind @ ("time-style" | "date-style") => {
                        (unrefuted, is_dated) = (attribute(&tag, "name"), kind == "date-style");
                    }
                    "hours" if !is_dated => unrefuted = None,
                    "month" | "year" | "day-of-week" => unrefuted = None,
                    "style" => {
                        let used =
                            attribute(&tag, "data-style-name").or(attribute(&tag, "parent-style-name"));
                        if used.is_some_and(|name| self.0.contains(&name)) {
                            self.0.extend(attribute(&tag, "name"));
                        }
                    }
                    "body" => return Ok(()),
                    _ => {}
                },
                Event::End(tag) if matches!(tag.local_name().as_ref(), "time-style" | "date-style") => {
                    self.0.extend(unrefuted.take())
                }
                Event::Eof => return Ok(()),
                _ => {}
            }
        }
    }

    /// `None` when the tag names no style.
    fn has(&self, tag: &BytesStart<'_>, key: &str) -> Option<bool> {
        attribute(tag, key).map(|name| self.0.contains(&name))
    }
}

fn read_table(
    xml: &mut Reader<impl BufRead>,
    mut builder: SheetBuilder<'_>,
    durations: &DurationStyles,
) -> Result<Sheet> {
    let mut duration_columns: Vec<bool> = Vec::new();
    let (mut row, mut column, mut row_repeats) = (0_u32, 0_u32, 1);
    let (mut buffer, mut cells) = (Vec::new(), Vec::new());
    loop {
        buffer.clear();
        match xml.read_event_into(&mut buffer).map_err(damaged)? {
            Event::Start(tag) => match tag.local_name().as_ref() {
                "table-column" => {
                    let end = duration_columns.len() + count(&tag, "number-columns-repeated") as usize;
                    let is_duration = durations.has(&tag, "default-cell-style-name") == Some(true);
                    duration_columns.resize(end.min(MOST_COLUMNS as usize), is_duration);
                }
                "table-row" => (column, row_repeats) = (0, count(&tag, "number-rows-repeated")),
                name @ ("table-cell" | "covered-table-cell") => {
                    let text = read_text(xml)?;
                    let end = column.saturating_add(count(&tag, "number-columns-repeated"));
                    let is_duration = || {
                        let of_column = duration_columns.get(column as usize).copied();
                        durations.has(&tag, "style-name").or(of_column) == Some(true)
                    };
                    let cell = value(&tag, text.as_deref(), is_duration, &mut builder)?;
                    if let Some(cell) = cell.filter(|_| name == "table-cell") {
                        let unit = text.and_then(|text| shown_unit(cell, &text));
                        cells.extend(
                            (column..end.min(MOST_COLUMNS + 1)).map(|column| (column, cell, unit.clone())),
                        );
                        builder.sheet.merges.extend(merged_range(&tag, row, column));
                    }
                    column = end;
                }
                _ => {}
            },
            Event::End(tag) if tag.local_name().as_ref() == "table-row" => {
                let end = row.saturating_add(row_repeats);
                for repeat in (row..end).take_while(|_| !cells.is_empty()) {
                    cells.iter().try_for_each(|(column, cell, unit)| match unit {
                        Some(unit) => builder.push_with_unit(repeat, *column, *cell, unit),
                        None => builder.push(repeat, *column, *cell),
                    })?;
                }
                cells.clear();
                row = end;
            }
            Event::End(tag) if tag.local_name().as_ref() == "table" => return builder.finish(),
            Event::Eof => return Err(damaged("a sheet has no end")),
            _ => {}
        }
    }
}

/// The paragraphs of the cell just opened, without its comments and drawings. `None` when it has none.
fn read_text(xml: &mut Reader<impl BufRead>) -> Result<Option<String>> {
    let mut has_paragraph = false;
    let (mut text, mut buffer, mut depth, mut in_paragraph) = (String::new(), Vec::new(), 0_usize, false);
    loop {
        buffer.clear();
        match xml.read_event_into(&mut buffer).map_err(damaged)? {
            Event::Start(tag) => {
                match tag.local_name().as_ref() {
                    name if depth == 0 => {
                        in_paragraph = name == "p";
                        has_paragraph |= in_paragraph;
                        text.push_str(if in_paragraph && !text.is_empty() { "\n" } else { "" });
                    }
                    "s" if in_paragraph => {
                        text.extend((0..count(&tag, "c").min(LONGEST_RUN_OF_SPACES)).map(|_| ' '))
                    }
                    "tab" if in_paragraph => text.push('\t'),
                    "line-break" if in_paragraph => text.push('\n'),
                    _ => {}
                }
                depth += 1;
            }
            Event::End(_) if depth == 0 => return Ok(has_paragraph.then_some(text)),
            Event::End(_) => {
                depth -= 1;
                in_paragraph &= depth > 0;
            }
            Event::Text(part) if in_paragraph => text.push_str(&part.xml10_content()),
            Event::GeneralRef(entity) if in_paragraph => match entity.resolve_char_ref().map_err(damaged)? {
                Some(symbol) => text.push(symbol),
                None => {
                    text.push_str(quick_xml::escape::resolve_xml_entity(entity.as_ref()).unwrap_or_default())
                }
            },
            Event::Eof => return Err(damaged("a cell has no end")),
            _ => {}
        }
    }
}

fn value(
    tag: &BytesStart<'_>,
    text: Option<&str>,
    is_duration: impl Fn() -> bool,
    builder: &mut SheetBuilder<'_>,
) -> Result<Option<Cell>> {
    let mut attributes = tag.attributes().flatten();
    let is_error =
        attributes.any(|found| found.key.local_name().as_ref() == "value-type" && found.value == "error");
    let kind = attribute(tag, "value-type").unwrap_or_default();
    let typed = match kind.as_str() {
        _ if is_error => None,
        "float" | "currency" | "percentage" => attribute(tag, "value")
            .and_then(|value| value.parse().ok().filter(|value: &f64| value.is_finite()))
            .map(|value| Cell::number(value, kind == "percentage")),
        "boolean" => {
            attribute(tag, "boolean-value").and_then(|value| scalar::boolean(&value)).map(Cell::boolean)
        }
        "date" => attribute(tag, "date-value")
            .and_then(|value| scalar::moment(&value, DateOrder::DayFirst))
            .and_then(|(moment, _)| {
                let length = moment - crate::table::SERIAL_ZERO.and_time(chrono::NaiveTime::MIN);
                let is_short = length.num_days().abs() < super::MOST_SUMMED_DAYS.into();
                if is_short && is_duration() { Cell::duration(length) } else { Some(Cell::moment(moment)) }
            }),
        "time" => attribute(tag, "time-value").and_then(|value| {
            let clock = value.strip_suffix('S')?.replace("PT", "").replace(['H', 'M'], ":");
            let time = scalar::time(&clock).filter(|_| !is_duration()).map(Cell::time);
            time.or_else(|| Cell::duration(scalar::duration(&clock, Clock::HoursMinutes)?))
        }),
        _ => None,
    };
    if typed.is_none() && kind != "string" && text.is_none() && attribute(tag, "formula").is_some() {
        return Ok(Some(Cell::uncalculated()));
    }
    let text = text.unwrap_or_default();
    // A number that is shown with leading zeros is a code.
    if typed.is_some() && (text.is_empty() || scalar::classify(text).0 != CellShape::Code) {
        return Ok(typed);
    }
    let stored = attribute(tag, "string-value").filter(|_| text.is_empty());
    let text = stored.as_deref().unwrap_or(text);
    if is_error { builder.store_error(text) } else { builder.store(text) }
}

/// The unit in the text that a number is shown as. `12 K` for 12,000 is a scale, not a unit.
fn shown_unit(cell: Cell, text: &str) -> Option<String> {
    if cell.shape != CellShape::Number {
        return None;
    }
    let is_unscaled = |amount: &str| {
        let marks = [DecimalMark::Point, DecimalMark::Comma].into_iter();
        marks
            .filter_map(|mark| scalar::number(amount, mark))
            .any(|shown| (shown - f64::from_bits(cell.bits())).abs() <= 0.5)
    };
    let unit = scalar::quantity(text).filter(|(amount, _)| is_unscaled(amount)).map(|(_, unit)| unit);
    let is_exponent = |unit: &&str| unit.starts_with("E+") || unit.starts_with("E-");
    scalar::currency(text).or(unit.filter(|unit| !is_exponent(unit))).map(str::to_owned)
}

fn merged_range(tag: &BytesStart<'_>, top: u32, column: u32) -> Option<Area> {
    let (rows, columns) = (count(tag, "number-rows-spanned"), count(tag, "number-columns-spanned"));
    let (left, right) =
        (u16::try_from(column).ok()?, u16::try_from(column.saturating_add(columns - 1)).ok()?);
    (rows > 1 || columns > 1).then_some(Area { top, left, bottom: top.saturating_add(rows - 1), right })
}

fn count(tag: &BytesStart<'_>, name: &str) -> u32 {
    attribute(tag, name).and_then(|value| value.parse().ok()).unwrap_or(1).max(1)
}
