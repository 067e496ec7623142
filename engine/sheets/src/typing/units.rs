//! Whether a column's numbers are on one scale: one unit, one currency, percentages or not.

use indexmap::IndexMap;

use super::{Typing, UntypedColumn};
use crate::scalar::{self, CellShape, flag};
use crate::warning::WarningCode;
use crate::words::words;

const CURRENCY_CODES: [(&str, &str); 5] =
    [("USD", "$"), ("EUR", "€"), ("GBP", "£"), ("JPY", "¥"), ("INR", "₹")];
const LONGEST_UNIT: usize = 6;
/// With more than these, the words after the numbers are names.
const MOST_UNITS: usize = 4;

/// The short word after a number and a space, as in `2 kg`.
pub(super) fn set_off(text: &str) -> Option<&str> {
    let (amount, unit) = scalar::quantity(text)?;
    let is_word = !unit.contains(|symbol: char| symbol.is_ascii_digit() || symbol == ' ');
    (is_word && unit.len() <= LONGEST_UNIT && amount.len() + unit.len() < text.len()).then_some(unit)
}

/// What a column's cells say of the unit of its numbers.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Scale {
    Bare,
    /// Bare numbers under the same header are in this unit too.
    Implied(String),
    Stated(String),
}

impl UntypedColumn<'_> {
    /// How a column of text disagrees in its units, if it holds nothing but quantities.
    pub(super) fn mixed_quantities(&self) -> Option<String> {
        let mut units = IndexMap::new();
        for (row, cell) in self.cells().filter(|(_, cell)| cell.shape.is_value() && !cell.shape.is_number()) {
            units.entry(set_off(self.sheet.written(cell)?)?).or_insert((row, cell));
            if units.len() > MOST_UNITS {
                return None;
            }
        }
        let mut examples = units.into_values().map(|(row, cell)| self.quoted(row, cell));
        let (one, another) = (examples.next()?, examples.next()?);
        Some(format!("its values have different units, such as {one} and {another}"))
    }

    /// How its units disagree, with each other or with the header. A forced column gets a note instead.
    pub(super) fn mixed_units(&self, typing: &mut Typing, is_forced: bool) -> Option<String> {
        if !(self.census.has(flag::UNIT) || typing.strips_units && self.census.of(CellShape::Text) > 0) {
            return None;
        }
        let (mut first, mut other, mut bare) = (None, None, None);
        for (row, cell) in self.cells().filter(|(_, cell)| cell.is_own() && cell.shape != CellShape::Missing)
        {
            match self.sheet.unit(row, cell).map(as_symbol) {
                Some(unit) if first.get_or_insert((unit, row, cell)).0 != unit => {
                    other = other.or(Some((row, cell)));
                }
                None if cell.shape.is_number() => bare = bare.or(Some((row, cell))),
                _ => {}
            }
        }
        let (unit, row, cell) = first?;
        typing.has_units_throughout = bare.is_none();
        // Accounts show the currency on the first line only, so its absence says nothing.
        let is_expected = match scalar::currency(unit) {
            Some(symbol) => currency_in(self.name).is_none_or(|named| named == symbol),
            None => {
                names_unit(self.name, unit)
                    || typing.strips_units && !is_forced && !self.census.has(flag::UNIT) && bare.is_some()
            }
        };
        let scale = if is_expected { Scale::Implied } else { Scale::Stated };
        typing.scale = (!is_forced).then(|| scale(unit.to_owned()));
        let Some((other_row, other_cell)) = other.or(bare.filter(|_| !is_expected)) else {
            if !is_expected {
                let message = format!(
                    "its numbers are in `{unit}`, which the header does not say, and are not converted"
                );
                self.warn(typing, WarningCode::UnitsLeftOff, &message);
            }
            return None;
        };
        typing.has_mixed_units = true;
        let (one, another) = (self.quoted(row, cell), self.quoted(other_row, other_cell));
        let cause = format!("its values have different units or currencies, such as {one} and {another}");
        if is_forced {
            self.warn(typing, WarningCode::UnitsLeftOff, &format!("{cause}, and are not converted"));
        }
        (!is_forced).then_some(cause)
    }

    /// `14` beside `12%` may be 14% or 1400%. A workbook's numbers up to 1 are fractions, and only get a note.
    pub(super) fn mixed_percentages(&self, typing: &mut Typing, is_forced: bool) -> Option<String> {
        if !self.census.has(flag::PERCENT) {
            return None;
        }
        let plain_above = |least: f64| {
            self.example_where(|cell| {
                !cell.has(flag::PERCENT)
                    && self.sheet.number(cell, typing.decimal).is_some_and(|value| value.abs() > least)
            })
        };
        let (any, large) = (plain_above(0.0)?, plain_above(1.0));
        let cause = |example: &str| format!("it mixes percentages with plain numbers, such as {example}");
        let is_written = self.cells().any(|(_, cell)| cell.has(flag::PERCENT) && cell.has(flag::WRITTEN));
        if let Some(plain) = large.or(is_written.then(|| any.clone())).filter(|_| !is_forced) {
            return Some(cause(&plain));
        }
        let message = format!("{}, which are read as they stand", cause(&any));
        self.warn(typing, WarningCode::AmbiguousNumber, &message);
        None
    }
}

fn as_symbol(unit: &str) -> &str {
    CURRENCY_CODES.iter().find(|(code, _)| *code == unit).map_or(unit, |(_, symbol)| symbol)
}

fn currency_in(header: &str) -> Option<&str> {
    let words = words(header);
    let coded =
        CURRENCY_CODES.iter().find(|(code, _)| words.iter().any(|word| word.eq_ignore_ascii_case(code)));
    scalar::currency(header).or(coded.map(|(_, symbol)| *symbol))
}

/// `kg` is in `Mass (kg)` and `mass_kg`, and not in `Yield (kg/ha)`.
fn names_unit(header: &str, unit: &str) -> bool {
    let parts = words(unit);
    header.split([' ', '(', ')', '[', ']', ',', '_']).any(|part| part.eq_ignore_ascii_case(unit))
        || parts.len() > 1 && words(header).ends_with(&parts)
}
