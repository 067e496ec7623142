//! The records of an xls file ([MS-XLS] 2.4) that give number formats and the results of formulas.

use std::io::{Cursor, Read};

use encoding_rs::{Encoding, WINDOWS_1252};
use quern_core::Result;

use super::Position;
use super::styles::{Styled, Styles, u16_at, u32_at, utf16_at};
use crate::read::damaged;

const FORMULA: u16 = 0x0006;
const EOF: u16 = 0x000A;
const CODE_PAGE: u16 = 0x0042;
const BOUND_SHEET: u16 = 0x0085;
const MUL_RK: u16 = 0x00BD;
const XF: u16 = 0x00E0;
const NUMBER: u16 = 0x0203;
const RK: u16 = 0x027E;
const FORMAT: u16 = 0x041E;
const BOF: u16 = 0x0809;
const BIFF5: u16 = 0x0500;

/// The empty text, with no flags and no place in a chain of calculation, as xlwt saves every formula.
const NO_RESULT: [u8; 14] = [3, 0, 0, 0, 0, 0, 0xFF, 0xFF, 0, 0, 0, 0, 0, 0];
const ALWAYS_CALCULATE: u8 = 1;

#[derive(Default)]
pub(super) struct XlsRecords {
    pub styles: Styles,
    /// In the workbook's order, charts included.
    pub sheets: Vec<XlsSheet>,
}

#[derive(Default)]
pub(super) struct XlsSheet {
    pub styled: Styled,
    pub uncalculated: Vec<Position>,
    has_results: bool,
}

impl XlsRecords {
    pub(super) fn read(bytes: &[u8]) -> Result<Self> {
        let mut container = cfb::CompoundFile::open(Cursor::new(bytes)).map_err(damaged)?;
        let name = if container.is_stream("Workbook") { "Workbook" } else { "Book" };
        let mut stream = Vec::new();
        container.open_stream(name).and_then(|mut part| part.read_to_end(&mut stream)).map_err(damaged)?;
        Self::of(&stream).ok_or_else(|| damaged("a record is too short"))
    }

    fn of(stream: &[u8]) -> Option<Self> {
        let (mut found, mut starts, mut encoding) = (Self::default(), Vec::new(), WINDOWS_1252);
        let is_biff5 = u16_at(stream, 4)? == BIFF5;
        for (kind, record) in substream(stream) {
            match kind {
                CODE_PAGE => {
                    let label = format!("windows-{}", u16_at(record, 0)?);
                    encoding = Encoding::for_label(label.as_bytes()).unwrap_or(encoding);
                }
                FORMAT if is_biff5 => {
                    found.styles.define(u16_at(record, 0)?, &encoding.decode(record.get(3..)?).0);
                }
                FORMAT => found.styles.define(u16_at(record, 0)?, &unicode_string(record.get(2..)?)?),
                XF => found.styles.add_cell_format(u16_at(record, 2)?),
                BOUND_SHEET => starts.push(u32_at(record, 0)? as usize),
                _ => {}
            }
        }
        for start in starts {
            found.sheets.push(XlsSheet::of(stream.get(start..)?, &found.styles)?);
        }
        // One result shows that the workbook was calculated, and so that the other results are real too.
        if found.sheets.iter().any(|sheet| sheet.has_results) {
            found.sheets.iter_mut().for_each(|sheet| sheet.uncalculated.clear());
        }
        Some(found)
    }
}

impl XlsSheet {
    fn of(stream: &[u8], styles: &Styles) -> Option<Self> {
        let mut sheet = Self::default();
        let numbers = substream(stream).filter(|(kind, _)| [NUMBER, RK, MUL_RK, FORMULA].contains(kind));
        for (kind, record) in numbers {
            let (row, column) = (u32::from(u16_at(record, 0)?), u32::from(u16_at(record, 2)?));
            let count = if kind == MUL_RK { record.len().saturating_sub(6) / 6 } else { 1 };
            for (nth, column) in (0..count).zip(column..) {
                styles.mark(&mut sheet.styled, (row, column), u16_at(record, 4 + nth * 6)?.into());
            }
            if kind == FORMULA {
                let result = record.get(6..20)?;
                if result == NO_RESULT || result[..8] == [0; 8] && result[8] & ALWAYS_CALCULATE != 0 {
                    sheet.uncalculated.push((row, column));
                } else {
                    sheet.has_results = true;
                }
            }
        }
        Some(sheet)
    }
}

/// Each record's kind and content up to the closing `EOF`, without those of embedded charts.
fn substream(mut stream: &[u8]) -> impl Iterator<Item = (u16, &[u8])> {
    let mut depth = 0;
    std::iter::from_fn(move || {
        loop {
            let (kind, length) = (u16_at(stream, 0)?, u16_at(stream, 2)?);
            let (record, rest) = stream[4..].split_at_checked(length.into())?;
            stream = rest;
            match kind {
                BOF => depth += 1,
                EOF if depth <= 1 => return None,
                EOF => depth -= 1,
                _ if depth <= 1 => return Some((kind, record)),
                _ => {}
            }
        }
    })
}

/// A length, a flag for two bytes to a character, and the characters.
fn unicode_string(bytes: &[u8]) -> Option<String> {
    match usize::from(u16_at(bytes, 0)?) {
        0 => Some(String::new()),
        length if bytes.get(2)? & 1 == 1 => utf16_at(bytes, 3, length),
        length => Some(bytes[3..].iter().take(length).copied().map(char::from).collect()),
    }
}
