//! Brings a filter's value to its column's type as DuckDB would, or says why that is not certain.

use chrono::{Datelike, NaiveDate, NaiveDateTime, NaiveTime, Timelike};
use quern_core::{ColumnSchema, DataType, Value};

use crate::decimal::Digits;

/// A piece of a scan in a store's own terms, or the reason why it must stay local.
pub(crate) type Translation<T> = Result<T, String>;

/// A double holds every integer up to this one.
pub(crate) const LARGEST_EXACT_INTEGER: u64 = 1 << 53;

/// The result has the column's type, except that a fraction compared with integers stays a double.
pub(crate) fn operand(column: &ColumnSchema, value: &Value) -> Translation<Value> {
    let converted = match (&column.data_type, value) {
        (_, Value::Null)
        | (DataType::Boolean, Value::Boolean(_))
        | (DataType::Integer, Value::Integer(_))
        | (DataType::Bytes, Value::Bytes(_)) => Some(value.clone()),
        (DataType::Text, Value::Text(text)) => (!text.contains('\0')).then(|| value.clone()),
        (DataType::Uuid, Value::Text(text)) if text.len() == 36 => {
            uuid::Uuid::try_parse(text).ok().map(|id| Value::Text(id.to_string()))
        }
        (DataType::Integer, Value::Decimal(digits)) => {
            let whole = Digits::parse(digits).and_then(|digits| i64::try_from(digits.at_scale(0)?).ok());
            whole.map(Value::Integer).or_else(|| double(value).map(Value::Double))
        }
        (DataType::Integer, Value::Double(number)) if number.abs() < LARGEST_EXACT_INTEGER as f64 => {
            Some(if number.fract() == 0.0 { Value::Integer(*number as i64) } else { value.clone() })
        }
        (DataType::Double, _) => double(value).map(Value::Double),
        (DataType::Decimal { .. }, Value::Integer(number)) => Some(Value::Decimal(number.to_string())),
        (DataType::Decimal { .. }, Value::Decimal(digits)) => Digits::parse(digits).map(|_| value.clone()),
        (DataType::Date, Value::Text(text)) => iso_date(text).map(Value::Date),
        (DataType::TimestampTz, Value::TimestampTz(time)) => {
            in_range(time.naive_utc()).map(|_| value.clone())
        }
        (DataType::Date, _) => {
            moment(value).filter(|time| time.time() == NaiveTime::MIN).map(|time| Value::Date(time.date()))
        }
        (DataType::Timestamp, _) => moment(value).map(Value::Timestamp),
        _ => None,
    };
    converted.ok_or_else(|| {
        format!("the store may compare `{}` ({}) with that value differently", column.name, column.data_type)
    })
}

fn double(value: &Value) -> Option<f64> {
    match value {
        Value::Double(number) => Some(*number).filter(|number| number.is_finite()),
        Value::Integer(number) => Some(*number as f64),
        // Longer decimals are not sure to round to the same double everywhere.
        Value::Decimal(text) => Digits::parse(text)
            .filter(|digits| {
                digits.mantissa.unsigned_abs() < 10_u128.pow(15) && (-22..=0).contains(&digits.exponent)
            })
            .and_then(|_| text.parse().ok()),
        _ => None,
    }
}

/// A time with no zone. How one compares with an instant is for the statement's zone to say.
fn moment(value: &Value) -> Option<NaiveDateTime> {
    in_range(match value {
        Value::Date(date) => date.and_time(NaiveTime::MIN),
        Value::Timestamp(time) => *time,
        Value::Text(text) => iso_timestamp(text)?,
        _ => return None,
    })
}

fn in_range(time: NaiveDateTime) -> Option<NaiveDateTime> {
    ((1..=9999).contains(&time.year()) && time.nanosecond().is_multiple_of(1_000)).then_some(time)
}

fn number(text: &str, range: std::ops::Range<usize>) -> Option<u32> {
    text.get(range).filter(|digits| digits.bytes().all(|digit| digit.is_ascii_digit()))?.parse().ok()
}

/// Exactly `YYYY-MM-DD`.
pub(crate) fn iso_date(text: &str) -> Option<NaiveDate> {
    let [_, _, _, _, b'-', _, _, b'-', _, _] = text.as_bytes() else { return None };
    let year = number(text, 0..4).filter(|year| *year > 0)?;
    NaiveDate::from_ymd_opt(year.cast_signed(), number(text, 5..7)?, number(text, 8..10)?)
}

/// A date, then perhaps a time to the minute, second or microsecond, with no zone.
pub(crate) fn iso_timestamp(text: &str) -> Option<NaiveDateTime> {
    let date = iso_date(text.get(..10)?)?;
    let (second, micros) = match &text.as_bytes()[10..] {
        [] => return Some(date.and_time(NaiveTime::MIN)),
        [b' ' | b'T', _, _, b':', _, _] => (0, 0),
        [b' ' | b'T', _, _, b':', _, _, b':', _, _] => (number(text, 17..19)?, 0),
        [b' ' | b'T', _, _, b':', _, _, b':', _, _, b'.', fraction @ ..] if fraction.len() <= 6 => {
            (number(text, 17..19)?, number(text, 20..text.len())? * 10_u32.pow(6 - fraction.len() as u32))
        }
        _ => return None,
    };
    date.and_hms_micro_opt(number(text, 11..13)?, number(text, 14..16)?, second, micros)
}
