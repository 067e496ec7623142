//! Reads a text that is one number: `20200407`, or a count since 1970.

use chrono::{DateTime, NaiveDate, NaiveDateTime};
use serde::{Deserialize, Serialize};

use crate::clock;

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum EpochUnit {
    Seconds,
    Milliseconds,
    Microseconds,
    Nanoseconds,
}

pub(crate) fn is_bare_number(text: &str) -> bool {
    let unsigned = text.strip_prefix('-').unwrap_or(text);
    let (whole, fraction) = unsigned.split_once('.').unwrap_or((unsigned, ""));
    !whole.is_empty() && whole.bytes().chain(fraction.bytes()).all(|byte| byte.is_ascii_digit())
}

/// With no unit, only counts from 1973 to 2100 are read, in which no two units' ranges meet. A count is in
/// UTC, so it has an offset of zero.
pub(crate) fn read(text: &str, unit: Option<EpochUnit>) -> Option<(NaiveDateTime, Option<i32>)> {
    let (whole, fraction) = text.split_once('.').unwrap_or((text, ""));
    if let Some(unit) = unit {
        return Some((since_1970(whole, fraction, unit)?, Some(0)));
    }
    let unit = match whole.len() {
        _ if whole.starts_with(['-', '0']) => return None,
        8 | 14 if fraction.bytes().all(|digit| digit == b'0') => return Some((packed(whole)?, None)),
        9 | 10 => EpochUnit::Seconds,
        12 | 13 => EpochUnit::Milliseconds,
        15 | 16 => EpochUnit::Microseconds,
        18 | 19 => EpochUnit::Nanoseconds,
        _ => return None,
    };
    // `202004071230` is far likelier to be a day in 2020 than a moment in 1976.
    if let Some(spelt_out) = (whole.len() == 12).then(|| packed(whole)).flatten() {
        return Some((spelt_out, None));
    }
    let end = NaiveDate::from_ymd_opt(2101, 1, 1)?;
    Some((since_1970(whole, fraction, unit).filter(|time| time.date() < end)?, Some(0)))
}

fn since_1970(whole: &str, fraction: &str, unit: EpochUnit) -> Option<NaiveDateTime> {
    let fraction = i128::from(clock::micros(fraction.as_bytes()));
    let signed_fraction = if whole.starts_with('-') { -fraction } else { fraction };
    let millionths = i128::from(whole.parse::<i64>().ok()?) * 1_000_000 + signed_fraction;
    let micros = millionths / 1000_i128.pow(unit as u32);
    DateTime::from_timestamp_micros(micros.try_into().ok()?).map(|time| time.naive_utc())
}

fn packed(digits: &str) -> Option<NaiveDateTime> {
    let pair = |at: usize| digits.get(at..at + 2).map_or(Some(0), |pair| pair.parse().ok());
    let year = digits[..4].parse().ok().filter(|year| (1800..=2200).contains(year))?;
    NaiveDate::from_ymd_opt(year, pair(4)?, pair(6)?)?.and_hms_opt(pair(8)?, pair(10)?, pair(12)?)
}
