//! The records of an xlsb file ([MS-XLSB] 2.4) that give number formats.

use std::io::{Cursor, Read};

use ahash::AHashMap;
use quern_core::Result;
use quick_xml::events::Event;
use zip::ZipArchive;

use super::styles::{Styled, Styles, u16_at, u32_at, utf16_at};
use crate::read::{attribute, damaged};

const ROW: usize = 0;
const FORMAT: usize = 44;
const XF: usize = 47;
const BUNDLE_SHEET: usize = 156;
const BEGIN_CELL_XFS: usize = 617;

pub(super) struct XlsbRecords<'a> {
    archive: ZipArchive<Cursor<&'a [u8]>>,
    pub styles: Styles,
    /// Each sheet's part of the archive, by the sheet's name.
    parts: AHashMap<String, String>,
}

impl<'a> XlsbRecords<'a> {
    pub(super) fn read(bytes: &'a [u8]) -> Result<Self> {
        let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
        let targets = relationships(&part(&mut archive, "_rels/workbook.bin.rels")?)?;
        let sheet = |record: &[u8]| {
            let (id, rest) = wide_string(record.get(8..)?)?;
            Some((wide_string(rest)?.0, targets.get(&id)?.clone()))
        };
        let workbook = part(&mut archive, "workbook.bin")?;
        let sheets = records(&workbook).filter(|(kind, _)| *kind == BUNDLE_SHEET);
        let parts = sheets.filter_map(|(_, record)| sheet(record)).collect();
        let styles = styles(&part(&mut archive, "styles.bin")?).ok_or_else(too_short)?;
        Ok(Self { archive, styles, parts })
    }

    pub(super) fn styled(&mut self, sheet: &str) -> Result<Styled> {
        let name =
            self.parts.get(sheet).ok_or_else(|| damaged(format!("the sheet `{sheet}` has no part")))?;
        styled(&part(&mut self.archive, name)?, &self.styles).ok_or_else(too_short)
    }
}

fn styles(bytes: &[u8]) -> Option<Styles> {
    // The formats of named styles come before those of cells, in records of the same kind.
    let (mut styles, mut is_of_cells) = (Styles::default(), false);
    for (kind, record) in records(bytes) {
        match kind {
            FORMAT if !is_of_cells => styles.define(u16_at(record, 0)?, &wide_string(record.get(2..)?)?.0),
            BEGIN_CELL_XFS => is_of_cells = true,
            XF if is_of_cells => styles.add_cell_format(u16_at(record, 2)?),
            _ => {}
        }
    }
    Some(styles)
}

fn styled(bytes: &[u8], styles: &Styles) -> Option<Styled> {
    let (mut cells, mut row, mut next_column) = (Styled::new(), 0, 0);
    for (kind, record) in records(bytes) {
        let (column, style) = match kind {
            ROW => {
                (row, next_column) = (u32_at(record, 0)?, 0);
                continue;
            }
            1..=11 => (u32_at(record, 0)?, u32_at(record, 4)?),
            // The short form of a cell leaves out its column.
            12..=18 => (next_column, u32_at(record, 0)?),
            _ => continue,
        };
        styles.mark(&mut cells, (row, column), (style & 0xFF_FFFF) as usize);
        next_column = column.saturating_add(1);
    }
    Some(cells)
}

/// A part under `xl/`, named in any letter case. One that is absent is empty.
fn part(archive: &mut ZipArchive<Cursor<&[u8]>>, name: &str) -> Result<Vec<u8>> {
    let (wanted, mut bytes) = (format!("xl/{name}"), Vec::new());
    let index = archive
        .file_names()
        .position(|name| name.is_ok_and(|name| name.replace('\\', "/").eq_ignore_ascii_case(&wanted)));
    if let Some(index) = index {
        archive.by_index(index).map_err(damaged)?.read_to_end(&mut bytes).map_err(damaged)?;
    }
    Ok(bytes)
}

fn relationships(xml: &[u8]) -> Result<AHashMap<String, String>> {
    let (mut reader, mut targets) = (quick_xml::Reader::from_reader(xml), AHashMap::new());
    loop {
        match reader.read_event().map_err(damaged)? {
            Event::Start(tag) | Event::Empty(tag) => {
                targets.extend(attribute(&tag, "Id").zip(attribute(&tag, "Target")));
            }
            Event::Eof => return Ok(targets),
            _ => {}
        }
    }
}

/// Each record's kind and content.
fn records(mut bytes: &[u8]) -> impl Iterator<Item = (usize, &[u8])> {
    std::iter::from_fn(move || {
        let (kind, length) = (varint(&mut bytes)?, varint(&mut bytes)?);
        Some((kind, bytes.split_off(..length)?))
    })
}

/// Seven bits to a byte, the lowest first.
fn varint(bytes: &mut &[u8]) -> Option<usize> {
    let last = bytes.iter().take(4).position(|byte| byte & 0x80 == 0)?;
    Some(bytes.split_off(..=last)?.iter().rfold(0, |value, byte| value << 7 | usize::from(byte & 0x7F)))
}

/// The text, and the bytes after it.
fn wide_string(bytes: &[u8]) -> Option<(String, &[u8])> {
    let length = u32_at(bytes, 0)? as usize;
    Some((utf16_at(bytes, 4, length)?, &bytes[4 + length * 2..]))
}

fn too_short() -> quern_core::Error {
    damaged("a record is too short")
}
