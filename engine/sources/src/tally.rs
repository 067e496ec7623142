//! Decides whether a column of mixed values is one of numbers, and which type holds them.

use quern_core::{Collation, DataType};

use crate::decimal::{Digits, decimal_type};

const DIGITS_OF_A_DOUBLE: u32 = 15;
const DIGITS_OF_AN_INTEGER: u32 = 18;

/// Whether so many values of one type are what a column is for, and not strays themselves. The share is
/// low because numbers that are read as text mislead in silence, while the reverse is counted.
pub(crate) fn is_prevalent(values: u64, all: u64) -> bool {
    values > 0 && values * 10 >= all
}

/// Counts one column's values. Nulls and blank texts are not values.
#[derive(Clone, Default)]
pub(crate) struct Tally {
    pub(crate) values: u64,
    /// Those written as text too.
    numbers: u64,
    /// The store itself holds one as a number.
    has_stored_number: bool,
    whole_digits: u32,
    scale: u32,
    has_double: bool,
    has_long_number: bool,
    /// A decimal that is NaN or infinite.
    has_special: bool,
}

impl Tally {
    pub(crate) fn add_integer(&mut self, number: i64) {
        self.add_stored_number();
        self.add_digits(number.into());
    }

    pub(crate) fn add_double(&mut self) {
        self.add_stored_number();
        self.has_double = true;
    }

    pub(crate) fn add_decimal(&mut self, text: &str) {
        self.add_stored_number();
        match Digits::parse(text) {
            Some(digits) => self.add_digits(digits),
            None => self.has_special = true,
        }
    }

    pub(crate) fn add_text(&mut self, text: &str) {
        let text = text.trim();
        self.values += u64::from(!text.is_empty());
        if text.ends_with(|last: char| last.is_ascii_digit()) && text.parse::<f64>().is_ok() {
            self.numbers += 1;
            match Digits::parse(text) {
                Some(digits) => self.add_digits(digits),
                None => self.has_long_number = true,
            }
        }
    }

    pub(crate) fn add_other(&mut self) {
        self.values += 1;
    }

    fn add_stored_number(&mut self) {
        self.values += 1;
        self.numbers += 1;
        self.has_stored_number = true;
    }

    fn add_digits(&mut self, digits: Digits) {
        self.whole_digits = self.whole_digits.max(digits.whole_digits());
        self.scale = self.scale.max(digits.written_scale());
    }

    /// For a column of nothing but integers and decimals: a decimal if one holds them all, or else text.
    pub(crate) fn decimal_type(&self) -> DataType {
        if self.has_special { DataType::Text } else { decimal_type(self.whole_digits, self.scale) }
    }

    /// For a column that has to be read as text.
    pub(crate) fn collation(&self) -> Collation {
        let is_short = self.whole_digits.saturating_add(self.scale) <= DIGITS_OF_A_DOUBLE;
        match decimal_type(self.whole_digits, self.scale) {
            _ if !self.has_stored_number || !is_prevalent(self.numbers, self.values) => {
                Collation::Parsed(DataType::Text)
            }
            DataType::Text => Collation::Digits(DataType::Double),
            _ if self.has_long_number || (self.has_double && !is_short) => {
                Collation::Digits(DataType::Double)
            }
            _ if self.has_double => Collation::Parsed(DataType::Double),
            decimal if self.has_special => Collation::Digits(decimal),
            _ if self.scale == 0 && self.whole_digits <= DIGITS_OF_AN_INTEGER => {
                Collation::Parsed(DataType::Integer)
            }
            decimal => Collation::Parsed(decimal),
        }
    }
}
