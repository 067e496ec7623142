//! One value of a result, in a form that does not depend on who computed it.

use std::cmp::Ordering;
use std::fmt;

use chrono::{DateTime, NaiveDate, NaiveDateTime};
use itertools::Itertools;
use serde_json::Value as Json;

/// Two engines that add the same floats in another order, or in single precision, differ by less.
const RELATIVE_ERROR: f64 = 1e-6;

#[derive(Clone, Debug)]
pub(crate) enum Datum {
    Null,
    /// Booleans too, since SQLite has none.
    Integer(i128),
    Real(f64),
    /// In UTC; a date is its midnight.
    Instant(NaiveDateTime),
    Text(String),
    List(Vec<Datum>),
    /// Sorted by name.
    Document(Vec<(String, Datum)>),
}

impl Datum {
    /// `is_number` is for the types whose values arrive as text, digit for digit.
    pub(crate) fn from_json(value: &Json, is_number: bool) -> Self {
        match value {
            Json::Null => Self::Null,
            Json::Bool(flag) => Self::Integer((*flag).into()),
            Json::Number(number) => Self::number(&number.to_string()),
            Json::String(text) if is_number => Self::number(text),
            Json::String(text) => Self::text(text),
            Json::Array(items) => {
                Self::List(items.iter().map(|item| Self::from_json(item, is_number)).collect())
            }
            Json::Object(fields) => {
                let fields = fields.iter().map(|(name, field)| (name.clone(), Self::from_json(field, false)));
                Self::Document(fields.sorted_by(|a, b| a.0.cmp(&b.0)).collect())
            }
        }
    }

    pub(crate) fn number(digits: &str) -> Self {
        let read = digits.parse().map(Self::Integer).or_else(|_| digits.parse().map(Self::Real));
        read.unwrap_or_else(|_| Self::Text(digits.to_owned()))
    }

    /// Text that is exactly how a number or a date is written is that value: `8`, but not `007` or `8.0`.
    pub(crate) fn text(text: &str) -> Self {
        match Self::number(text) {
            Self::Integer(number) if number.to_string() == text => Self::Integer(number),
            Self::Real(number) if number.is_finite() && number.to_string() == text => Self::Real(number),
            _ => instant(text).map_or_else(|| Self::Text(text.to_owned()), Self::Instant),
        }
    }

    pub(crate) fn matches(&self, other: &Self, tolerance: f64) -> bool {
        match (self, other, self.as_real().zip(other.as_real())) {
            (Self::Integer(a), Self::Integer(b), _) => a.abs_diff(*b) as f64 <= tolerance,
            (_, _, Some((a, b))) if a.is_finite() && b.is_finite() => {
                let is_whole = a.fract() == 0.0 && b.fract() == 0.0 && a.abs() < 1e15;
                let noise = if is_whole { 0.0 } else { (RELATIVE_ERROR * a.abs().max(b.abs())).max(1e-12) };
                (a - b).abs() <= tolerance + noise
            }
            (_, _, Some((a, b))) => a == b || (a.is_nan() && b.is_nan()),
            (Self::List(a), Self::List(b), _) => {
                a.len() == b.len() && a.iter().zip(b).all(|(a, b)| a.matches(b, tolerance))
            }
            (Self::Document(a), Self::Document(b), _) => {
                a.len() == b.len() && a.iter().zip(b).all(|(a, b)| a.0 == b.0 && a.1.matches(&b.1, tolerance))
            }
            _ => self.order(other).is_eq(),
        }
    }

    /// A total order, which brings matching cells together.
    pub(crate) fn order(&self, other: &Self) -> Ordering {
        match (self, other, self.as_real().zip(other.as_real())) {
            (_, _, Some((a, b))) => {
                (a + 0.0).total_cmp(&(b + 0.0)).then_with(|| self.as_integer().cmp(&other.as_integer()))
            }
            (Self::Text(a), Self::Text(b), _) => a.cmp(b),
            (Self::Instant(a), Self::Instant(b), _) => a.cmp(b),
            _ => self.rank().cmp(&other.rank()).then_with(|| self.to_string().cmp(&other.to_string())),
        }
    }

    fn as_real(&self) -> Option<f64> {
        match self {
            Self::Integer(number) => Some(*number as f64),
            Self::Real(number) => Some(*number),
            _ => None,
        }
    }

    fn as_integer(&self) -> Option<i128> {
        match self {
            Self::Integer(number) => Some(*number),
            _ => self.as_real().map(|number| number as i128),
        }
    }

    fn rank(&self) -> u8 {
        match self {
            Self::Null => 0,
            Self::Integer(_) | Self::Real(_) => 1,
            Self::Instant(_) => 2,
            Self::Text(_) => 3,
            Self::List(_) => 4,
            Self::Document(_) => 5,
        }
    }
}

fn instant(text: &str) -> Option<NaiveDateTime> {
    if text.as_bytes().get(4) != Some(&b'-') || !(10..=40).contains(&text.len()) {
        return None;
    }
    let spaced = text.replacen('T', " ", 1);
    let day = NaiveDate::parse_from_str(text, "%Y-%m-%d").map(NaiveDateTime::from);
    let local = day.or_else(|_| NaiveDateTime::parse_from_str(&spaced, "%Y-%m-%d %H:%M:%S%.f")).ok();
    local.or_else(|| Some(DateTime::parse_from_str(&spaced, "%Y-%m-%d %H:%M:%S%.f%#z").ok()?.naive_utc()))
}

impl fmt::Display for Datum {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Null => f.write_str("NULL"),
            Self::Integer(number) => number.fmt(f),
            Self::Real(number) => number.fmt(f),
            Self::Instant(time) => f.write_str(time.to_string().trim_end_matches(" 00:00:00")),
            Self::Text(text) => write!(f, "{text:?}"),
            Self::List(items) => write!(f, "[{}]", items.iter().join(", ")),
            Self::Document(fields) => {
                write!(f, "{{{}}}", fields.iter().map(|(name, field)| format!("{name}: {field}")).join(", "))
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn values_match_across_spellings_and_no_further() {
        let matches =
            |a: Json, b: Json| Datum::from_json(&a, false).matches(&Datum::from_json(&b, false), 0.0);
        let same = [
            (json!(3), json!(3.0)),
            (json!("8"), json!(8)),
            (json!(true), json!(1)),
            (json!(0.1 + 0.2), json!(0.3)),
            (json!("2024-03-01"), json!("2024-03-01T00:00:00Z")),
            (json!("2024-03-01 01:30:00+01"), json!("2024-03-01T00:30:00")),
            (json!({"a": 1, "b": [2.0]}), json!({"b": [2], "a": 1})),
        ];
        let different = [
            (json!("007"), json!(7)),
            (json!("a"), json!("A")),
            (json!("a"), json!("a ")),
            (json!(null), json!(0)),
            (json!(null), json!("")),
            (json!(3.55), json!(3.547)),
            (json!(10_000_000), json!(10_000_001.0)),
            (json!("9007199254740993"), json!(9_007_199_254_740_992_i64)),
        ];
        for (a, b) in same {
            assert!(matches(a.clone(), b.clone()), "{a} and {b}");
        }
        for (a, b) in different {
            assert!(!matches(a.clone(), b.clone()), "{a} and {b}");
        }
        assert!(Datum::from_json(&json!("12.50"), true).matches(&Datum::Real(12.5), 0.0));
        assert!(Datum::Real(3.55).matches(&Datum::Real(3.547), 0.005));
    }
}
