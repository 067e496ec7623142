//! The number format of each cell of a binary workbook, which calamine reads and does not pass on.

use ahash::AHashMap;

use super::Position;
use super::number_format::NumberStyle;

/// A cell names a cell format by its index, which names a number format by its id.
#[derive(Default)]
pub(super) struct Styles {
    by_id: AHashMap<u16, NumberStyle>,
    by_index: Vec<NumberStyle>,
}

/// The index of each cell's format, unless that is plain.
pub(super) type Styled = AHashMap<Position, usize>;

impl Styles {
    pub(super) fn define(&mut self, id: u16, code: &str) {
        self.by_id.insert(id, NumberStyle::of(code));
    }

    pub(super) fn add_cell_format(&mut self, id: u16) {
        self.by_index.push(self.by_id.get(&id).cloned().unwrap_or_else(|| NumberStyle::built_in(id)));
    }

    pub(super) fn mark(&self, cells: &mut Styled, at: Position, index: usize) {
        if self.by_index.get(index).is_some_and(|style| *style != NumberStyle::Plain) {
            cells.insert(at, index);
        }
    }

    pub(super) fn of(&self, cells: &Styled, at: Position) -> &NumberStyle {
        cells.get(&at).map_or(&NumberStyle::Plain, |index| &self.by_index[*index])
    }
}

pub(super) fn u16_at(record: &[u8], at: usize) -> Option<u16> {
    Some(u16::from_le_bytes(*record.get(at..)?.first_chunk()?))
}

pub(super) fn u32_at(record: &[u8], at: usize) -> Option<u32> {
    Some(u32::from_le_bytes(*record.get(at..)?.first_chunk()?))
}

pub(super) fn utf16_at(record: &[u8], at: usize, length: usize) -> Option<String> {
    let bytes = record.get(at..)?.get(..length.checked_mul(2)?)?;
    Some(encoding_rs::UTF_16LE.decode_without_bom_handling(bytes).0.into_owned())
}
