//! What one written value could be, before its column decides what it is.

mod date;
mod duration;
mod number;

use chrono::NaiveDate;
use quern_config::files::{Clock, DateOrder};

pub(crate) use date::{full_year, has_short_year, moment, month_called, time};
pub(crate) use duration::{duration, duration_text};
pub(crate) use number::{currency, integer, number, quantity};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum CellShape {
    Text,
    /// A number that reads the same under either decimal mark.
    Number,
    /// `1.5`, `1,234.5`
    PointNumber,
    /// `1,5`, `1.234,5`
    CommaNumber,
    /// `1.250`
    EitherPoint,
    /// `1,250`
    EitherComma,
    /// Digits that are no quantity: `007`, `+3612345678`.
    Code,
    /// A date that reads one way only, whatever its neighbours.
    Date,
    DayFirst,
    MonthFirst,
    /// `01/02/2024`
    EitherDate,
    Time,
    /// A length of time that is no time of day: `30:00:00`, or a cell whose format says so.
    Duration,
    Boolean,
    /// A mark for no value, such as `NA`.
    Missing,
    /// A formula with no saved result.
    Uncalculated,
    Error,
}

pub(crate) const SHAPE_COUNT: usize = CellShape::Error as usize + 1;

pub(crate) mod flag {
    /// The file stores the cell as text.
    pub(crate) const WRITTEN: u8 = 1;
    /// A copy of a merged cell to its left.
    pub(crate) const ACROSS: u8 = 2;
    /// A copy of a merged cell above it.
    pub(crate) const DOWN: u8 = 4;
    /// A number with a fraction, or a date with a time of day.
    pub(crate) const FINE: u8 = 8;
    pub(crate) const PERCENT: u8 = 16;
    /// A number that is written with a currency, or whose format shows a currency or another unit.
    pub(crate) const UNIT: u8 = 32;
    pub(crate) const ZONED: u8 = 64;
    /// Named under `missing`, and so no value even in a column of text.
    pub(crate) const DECLARED_MISSING: u8 = 128;
}

impl CellShape {
    pub(crate) const NUMBERS: [Self; 5] =
        [Self::Number, Self::PointNumber, Self::CommaNumber, Self::EitherPoint, Self::EitherComma];
    pub(crate) const DATES: [Self; 4] = [Self::Date, Self::DayFirst, Self::MonthFirst, Self::EitherDate];

    pub(crate) fn is_number(self) -> bool {
        Self::NUMBERS.contains(&self)
    }

    pub(crate) fn is_value(self) -> bool {
        !matches!(self, Self::Missing | Self::Uncalculated | Self::Error)
    }

    pub(crate) fn is_clock(self) -> bool {
        matches!(self, Self::Time | Self::Duration)
    }

    pub(crate) fn is_date(self) -> bool {
        Self::DATES.contains(&self)
    }
}

const MISSING_MARKS: &[&str] = &[
    "na", "n/a", "n.a.", "n.a", "nan", "null", "\\n", "none", "nd", "n.d.", "n/d", "k.a.", "missing", "-",
    "--", "---", "–", "—", ".", "..", "...", "…", "?", "*", "**", ":", "(na)", "(x)", "(s)", "(d)", "(z)",
    "[x]", "[c]", "[z]",
];
const ERRORS: &[&str] = &[
    "#DIV/0!", "#N/A", "#NAME?", "#NULL!", "#NUM!", "#REF!", "#VALUE!", "#SPILL!", "#CALC!", "#NV", "#WERT!",
];
const BOOLEANS: &[(&str, bool)] =
    &[("true", true), ("false", false), ("wahr", true), ("falsch", false), ("vrai", true), ("faux", false)];

/// Whether a mark for no value may also stand for zero, a trace or a withheld figure.
pub(crate) fn may_hide_a_value(mark: &str) -> bool {
    const ABSENT: &[&str] = &["na", "n/a", "n.a.", "n.a", "nan", "null", "\\n", "k.a.", "missing", ".", "?"];
    !ABSENT.iter().any(|absent| absent.eq_ignore_ascii_case(mark))
}

pub(crate) fn boolean(text: &str) -> Option<bool> {
    BOOLEANS.iter().find(|(word, _)| word.eq_ignore_ascii_case(text)).map(|(_, value)| *value)
}

/// A date that reads one way only.
pub fn plain_date(text: &str) -> Option<NaiveDate> {
    let text = Some(text).filter(|text| classify(text).0 == CellShape::Date)?;
    moment(text, DateOrder::DayFirst).map(|(moment, _)| moment.date())
}

/// Neither a number, a date nor any other kind of value.
pub fn is_plain_text(text: &str) -> bool {
    classify(text).0 == CellShape::Text
}

/// The shape and flags of a trimmed, non-empty text.
pub(crate) fn classify(text: &str) -> (CellShape, u8) {
    if let Some(found) = number::classify_plain(text) {
        return found;
    }
    if text.len() <= 48 && (text.bytes().any(|byte| byte.is_ascii_digit()) || !text.is_ascii()) {
        if let Some(found) = date::classify(text).or_else(|| number::classify(text)) {
            return found;
        }
        if time(text).is_some() {
            return (CellShape::Time, 0);
        }
        if duration(text, Clock::HoursMinutes).is_some() {
            return (CellShape::Duration, 0);
        }
    }
    let shape = if text.len() > 7 {
        CellShape::Text
    } else if text.starts_with('#') && ERRORS.contains(&text) {
        CellShape::Error
    } else if boolean(text).is_some() {
        CellShape::Boolean
    } else if MISSING_MARKS.iter().any(|mark| mark.eq_ignore_ascii_case(text)) {
        CellShape::Missing
    } else {
        CellShape::Text
    };
    (shape, 0)
}
