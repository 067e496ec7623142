//! Trino's types, and its values as they come in JSON.

use arrow::datatypes::IntervalMonthDayNano;
use base64::Engine as _;
use base64::engine::general_purpose::STANDARD as BASE64;
use chrono::{FixedOffset, NaiveDateTime, NaiveTime, Timelike};
use quern_core::{Collation, ColumnSchema, DataType, Tz};
use serde_json::Value as Json;

use crate::builder::Builder;
use crate::decimal::Digits;
use crate::operand::iso_date;
use crate::types::split_arguments;

pub(super) fn column(name: &str, native_type: &str) -> ColumnSchema {
    let is_number = ["number", "array(number)"].iter().any(|it| it.eq_ignore_ascii_case(native_type));
    let collation = if is_number { Collation::Digits(DataType::Double) } else { Collation::Bytes };
    let column = ColumnSchema::new(name, data_type(native_type));
    ColumnSchema { native_type: native_type.to_owned(), collation, ..column }
}

fn data_type(name: &str) -> DataType {
    let (head, rest) = name.split_once('(').unwrap_or((name, ")"));
    let (arguments, tail) = rest.rsplit_once(')').unwrap_or((rest, ""));
    let arguments = split_arguments(arguments);
    let is_finer_than_micros = arguments[0].parse::<u8>().is_ok_and(|digits| digits > 6);
    match (format!("{head}{tail}").to_lowercase().as_str(), arguments.as_slice()) {
        ("boolean", _) => DataType::Boolean,
        ("tinyint" | "smallint" | "integer" | "bigint", _) => DataType::Integer,
        ("real" | "double", _) => DataType::Double,
        ("decimal", [precision, scale]) => match (precision.parse(), scale.parse()) {
            (Ok(precision), Ok(scale)) => DataType::Decimal { precision, scale },
            _ => DataType::Text,
        },
        ("varbinary", _) => DataType::Bytes,
        ("uuid", _) => DataType::Uuid,
        ("json" | "map", _) => DataType::Json,
        ("date", _) => DataType::Date,
        ("time", _) if !is_finer_than_micros => DataType::Time,
        ("timestamp", _) if !is_finer_than_micros => DataType::Timestamp,
        ("timestamp with time zone", _) if !is_finer_than_micros => DataType::TimestampTz,
        ("interval day to second" | "interval year to month", _) => DataType::Interval,
        ("array", [item]) => DataType::List(Box::new(data_type(item))),
        ("row", fields) => fields
            .iter()
            .map(|text| field(text))
            .collect::<Option<_>>()
            .map_or(DataType::Json, DataType::Struct),
        _ => DataType::Text,
    }
}

/// `None` for a field without a name.
fn field(text: &str) -> Option<(String, DataType)> {
    let (name, rest) = match text.strip_prefix('"') {
        Some(quoted) => quoted.split_once("\" ")?,
        None => text.split_once(' ').filter(|(name, _)| !name.contains('('))?,
    };
    Some((name.replace("\"\"", "\""), data_type(rest)))
}

/// `None` when the value does not fit.
pub(super) fn push(builder: &mut Builder, value: &Json) -> Option<()> {
    match (builder, value) {
        (builder, Json::Null) => builder.push_null(),
        (Builder::Boolean(values), _) => values.append_value(value.as_bool()?),
        (Builder::Integer(values), _) => values.append_value(value.as_i64()?),
        (Builder::Double(values), Json::String(special)) => values.append_value(special.parse().ok()?),
        (Builder::Double(values), _) => values.append_value(value.as_f64()?),
        (Builder::Decimal { units, scale }, _) => {
            units.append_value(Digits::parse(value.as_str()?)?.at_scale(*scale)?)
        }
        (Builder::Text(values) | Builder::Uuid(values) | Builder::Json(values), Json::String(text)) => {
            values.append_value(text);
        }
        (Builder::Text(values) | Builder::Json(values), _) => values.append_value(value.to_string()),
        (Builder::Bytes(values), Json::String(text)) => values.append_value(BASE64.decode(text).ok()?),
        (Builder::Date(values), Json::String(text)) => values.append_value(iso_date(text)?.to_epoch_days()),
        (Builder::Time(values), Json::String(text)) => values.append_value(micros_of_day(text)?),
        (Builder::Timestamp(values), Json::String(text)) => values.append_value(instant(text)?),
        (Builder::Interval(values), Json::String(text)) => values.append_value(interval(text)?),
        (Builder::List { items, lengths, validity }, Json::Array(all)) => {
            all.iter().try_for_each(|item| push(items, item))?;
            lengths.push(all.len());
            validity.append_non_null();
        }
        (Builder::Struct { fields, validity }, Json::Array(all)) if all.len() == fields.len() => {
            fields.iter_mut().zip(all).try_for_each(|((_, field), value)| push(field, value))?;
            validity.append_non_null();
        }
        _ => return None,
    }
    Some(())
}

fn micros_of_day(text: &str) -> Option<i64> {
    let time: NaiveTime = text.parse().ok()?;
    Some(i64::from(time.num_seconds_from_midnight()) * 1_000_000 + i64::from(time.nanosecond() / 1_000))
}

/// `None` for a time that the clocks of its place repeat.
fn instant(text: &str) -> Option<i64> {
    let (local, zone) = NaiveDateTime::parse_and_remainder(text, "%Y-%m-%d %H:%M:%S%.f").ok()?;
    let time = match zone.trim() {
        "" => local.and_utc(),
        offset if offset.starts_with(['+', '-']) => {
            local.and_local_timezone(offset.parse::<FixedOffset>().ok()?).single()?.to_utc()
        }
        place => local.and_local_timezone(place.parse::<Tz>().ok()?).single()?.to_utc(),
    };
    Some(time.timestamp_micros())
}

/// `1-2` for years and months, or `3 04:05:06.789`.
fn interval(text: &str) -> Option<IntervalMonthDayNano> {
    let (sign, text) = text.strip_prefix('-').map_or((1, text), |rest| (-1, rest));
    if let Some((years, months)) = text.split_once('-') {
        let months = years.parse::<i32>().ok()?.checked_mul(12)?.checked_add(months.parse().ok()?)?;
        return Some(IntervalMonthDayNano::new(sign * months, 0, 0));
    }
    let (days, time) = text.split_once(' ')?;
    Some(IntervalMonthDayNano::new(
        0,
        sign * days.parse::<i32>().ok()?,
        i64::from(sign) * micros_of_day(time)? * 1_000,
    ))
}
