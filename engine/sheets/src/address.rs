//! Cell addresses and ranges. Rows and columns count from 0 here, and from 1 and `A` for people.

use std::fmt;

/// The letters of a column: 0 is `A`, 26 is `AA`.
pub(crate) fn column_letters(column: u16) -> String {
    let mut letters = Vec::new();
    let mut rest = u32::from(column) + 1;
    while rest > 0 {
        letters.push(char::from(b'A' + ((rest - 1) % 26) as u8));
        rest = (rest - 1) / 26;
    }
    letters.iter().rev().collect()
}

pub fn address(row: u32, column: u16) -> String {
    format!("{}{}", column_letters(column), u64::from(row) + 1)
}

/// A rectangle of cells, with both corners inside it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Area {
    pub top: u32,
    pub left: u16,
    pub bottom: u32,
    pub right: u16,
}

impl Area {
    /// Reads `A4:F60`, or `A4:F` for a range with no last row.
    pub(crate) fn parse(text: &str) -> Option<Self> {
        let (from, to) = text.split_once(':')?;
        let ((top, left), (bottom, right)) = (corner(from)?, corner(to)?);
        let area = Self { top: top.unwrap_or(0), left, bottom: bottom.unwrap_or(u32::MAX), right };
        (area.top <= area.bottom && left <= right).then_some(area)
    }

    pub(crate) fn overlaps(&self, other: &Self) -> bool {
        self.top <= other.bottom
            && other.top <= self.bottom
            && self.left <= other.right
            && other.left <= self.right
    }

    pub(crate) fn width(&self) -> usize {
        usize::from(self.right - self.left) + 1
    }
}

impl fmt::Display for Area {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", address(self.top, self.left), address(self.bottom, self.right))
    }
}

fn corner(text: &str) -> Option<(Option<u32>, u16)> {
    let text = text.trim().replace('$', "").to_ascii_uppercase();
    let (letters, digits) = text.split_at(text.bytes().take_while(u8::is_ascii_uppercase).count());
    let column = letters.bytes().try_fold(0_u32, |column, letter| {
        column.checked_mul(26)?.checked_add(u32::from(letter - b'A') + 1)
    })?;
    let row = if digits.is_empty() { None } else { Some(digits.parse::<u32>().ok()?.checked_sub(1)?) };
    Some((row, u16::try_from(column.checked_sub(1)?).ok()?))
}
