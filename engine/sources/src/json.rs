//! Arrow cells as the contract's JSON and as scalar values.

use arrow::array::{Array, AsArray, downcast_integer_array};
use arrow::datatypes::{
    DataType as Arrow, Date32Type, Decimal128Type, DecimalType, Float32Type, Float64Type,
    IntervalMonthDayNano, IntervalMonthDayNanoType, IntervalUnit, Time64MicrosecondType, TimeUnit,
    TimestampMicrosecondType, TimestampMillisecondType, TimestampNanosecondType, TimestampSecondType,
};
use arrow::record_batch::RecordBatch;
use arrow::util::display::array_value_to_string;
use chrono::{DateTime, NaiveDate};
use quern_core::{DataType, Error, ErrorCode, Result, Value};
use serde_json::Value as Json;

/// A batch as rows of JSON. `types` tells JSON columns, which are nested as they are, from text; it may be
/// empty.
pub fn json_rows(batch: &RecordBatch, types: &[DataType]) -> Result<Vec<Vec<Json>>> {
    (0..batch.num_rows())
        .map(|row| {
            let mut cells = Vec::with_capacity(batch.num_columns());
            for (at, column) in batch.columns().iter().enumerate() {
                cells.push(json_cell(column, row, types.get(at))?);
            }
            Ok(cells)
        })
        .collect()
}

pub fn json_cell(array: &dyn Array, row: usize, data_type: Option<&DataType>) -> Result<Json> {
    if array.is_null(row) {
        return Ok(Json::Null);
    }
    if let Some(items) = list_at(array, row) {
        let item_type = match data_type {
            Some(DataType::List(item)) => Some(&**item),
            _ => None,
        };
        return (0..items.len()).map(|at| json_cell(&items, at, item_type)).collect();
    }
    match array.data_type() {
        Arrow::Struct(fields) => {
            let mut object = serde_json::Map::new();
            for (at, (field, column)) in fields.iter().zip(array.as_struct().columns()).enumerate() {
                let field_type = match data_type {
                    Some(DataType::Struct(types)) => types.get(at).map(|(_, field_type)| field_type),
                    _ => None,
                };
                // The members of a tuple have no names.
                let name = if field.name().is_empty() { (at + 1).to_string() } else { field.name().clone() };
                object.insert(name, json_cell(column, row, field_type)?);
            }
            Ok(Json::Object(object))
        }
        Arrow::Map(..) => {
            let entries = array.as_map().value(row);
            let entry = |at| {
                let key = value_at(entries.column(0), at)?.to_string();
                Ok((key, json_cell(entries.column(1), at, None)?))
            };
            (0..entries.len()).map(entry).collect::<Result<_>>().map(Json::Object)
        }
        Arrow::Union(..) => json_cell(&array.as_union().value(row), 0, None),
        _ => Ok(match (value_at(array, row)?, data_type) {
            (Value::Text(text), Some(DataType::Json)) => embedded_json(text),
            (Value::Decimal(digits), Some(DataType::Other(name))) if name.ends_with("HUGEINT") => {
                digits.parse().map_or(Json::String(digits), |small| Value::Integer(small).to_json())
            }
            (value, _) => value.to_json(),
        }),
    }
}

/// Parses a JSON value. A number that a JSON reader would round becomes a string of its digits.
fn embedded_json(text: String) -> Json {
    let mut exact = String::with_capacity(text.len());
    let mut rest = text.as_str();
    while let Some(start) =
        rest.find(|letter: char| letter == '"' || letter == '-' || letter.is_ascii_digit())
    {
        exact.push_str(&rest[..start]);
        rest = &rest[start..];
        let length = if rest.starts_with('"') {
            let mut escaped = true;
            let end = rest.find(|letter| {
                let closes = letter == '"' && !escaped;
                escaped = letter == '\\' && !escaped;
                closes
            });
            end.map_or(rest.len(), |end| end + 1)
        } else {
            rest.find(|letter| !matches!(letter, '0'..='9' | '-' | '+' | '.' | 'e' | 'E'))
                .unwrap_or(rest.len())
        };
        let token = &rest[..length];
        let quote = if token.starts_with('"') || survives_json(token) { "" } else { "\"" };
        exact.extend([quote, token, quote]);
        rest = &rest[length..];
    }
    exact.push_str(rest);
    serde_json::from_str(&exact).unwrap_or(Json::String(text))
}

fn survives_json(number: &str) -> bool {
    if !number.contains(['.', 'e', 'E']) {
        return number.parse::<i64>().is_ok_and(|integer| Value::Integer(integer).to_json().is_number());
    }
    let significant = |text: &str| {
        let digits = text.split(['e', 'E']).next().unwrap_or(text).replace(['.', '-'], "");
        digits.trim_matches('0').to_owned()
    };
    number.parse::<f64>().is_ok_and(|double| significant(&format!("{double:e}")) == significant(number))
}

/// One cell. What [`Value`] has no form for, such as a time, an interval, an infinite date or a document,
/// comes as its text.
pub fn value_at(array: &dyn Array, row: usize) -> Result<Value> {
    if array.is_null(row) {
        return Ok(Value::Null);
    }
    if let Some(items) = list_at(array, row) {
        return (0..items.len()).map(|at| value_at(&items, at)).collect::<Result<_>>().map(Value::List);
    }
    Ok(match array.data_type() {
        Arrow::Null => Value::Null,
        Arrow::Boolean => Value::Boolean(array.as_boolean().value(row)),
        integer if integer.is_integer() => {
            let number = downcast_integer_array!(array => i128::from(array.value(row)), _ => unreachable!());
            i64::try_from(number).map_or_else(|_| Value::Decimal(number.to_string()), Value::Integer)
        }
        Arrow::Float32 => Value::Double(widened(array.as_primitive::<Float32Type>().value(row))),
        Arrow::Float64 => Value::Double(array.as_primitive::<Float64Type>().value(row)),
        Arrow::Decimal128(precision, scale) => {
            let units = array.as_primitive::<Decimal128Type>().value(row);
            Value::Decimal(Decimal128Type::format_decimal(units, *precision, *scale))
        }
        Arrow::Decimal32(..) | Arrow::Decimal64(..) | Arrow::Decimal256(..) => {
            Value::Decimal(displayed(array, row)?)
        }
        Arrow::Utf8 => Value::Text(array.as_string::<i32>().value(row).to_owned()),
        Arrow::Binary => Value::Bytes(array.as_binary::<i32>().value(row).to_vec()),
        Arrow::LargeBinary => Value::Bytes(array.as_binary::<i64>().value(row).to_vec()),
        Arrow::BinaryView => Value::Bytes(array.as_binary_view().value(row).to_vec()),
        Arrow::FixedSizeBinary(_) => Value::Bytes(array.as_fixed_size_binary().value(row).to_vec()),
        Arrow::Date32 => date(array.as_primitive::<Date32Type>().value(row))?,
        Arrow::Time64(TimeUnit::Microsecond) => {
            Value::Text(time_text(array.as_primitive::<Time64MicrosecondType>().value(row)))
        }
        Arrow::Timestamp(unit, zone) => {
            let (ticks, per_second) = match unit {
                TimeUnit::Second => (array.as_primitive::<TimestampSecondType>().value(row), 1),
                TimeUnit::Millisecond => (array.as_primitive::<TimestampMillisecondType>().value(row), 1_000),
                TimeUnit::Microsecond => {
                    (array.as_primitive::<TimestampMicrosecondType>().value(row), 1_000_000)
                }
                TimeUnit::Nanosecond => (array.as_primitive::<TimestampNanosecondType>().value(row), NANOS),
            };
            timestamp(ticks, per_second, zone.is_some())?
        }
        Arrow::Interval(IntervalUnit::MonthDayNano) => {
            Value::Text(interval_text(array.as_primitive::<IntervalMonthDayNanoType>().value(row)))
        }
        Arrow::Dictionary(..) => {
            let dictionary = array.as_any_dictionary();
            match value_at(dictionary.keys(), row)? {
                Value::Integer(key) => value_at(dictionary.values(), key as usize)?,
                _ => Value::Null,
            }
        }
        Arrow::Struct(_) | Arrow::Map(..) | Arrow::Union(..) => {
            Value::Text(json_cell(array, row, None)?.to_string())
        }
        _ => Value::Text(displayed(array, row)?),
    })
}

const NANOS: i64 = 1_000_000_000;

/// The double that prints as this float does: 0.1 stays 0.1.
fn widened(float: f32) -> f64 {
    float.to_string().parse().unwrap_or(f64::from(float))
}

fn list_at(array: &dyn Array, row: usize) -> Option<arrow::array::ArrayRef> {
    match array.data_type() {
        Arrow::List(_) => Some(array.as_list::<i32>().value(row)),
        Arrow::LargeList(_) => Some(array.as_list::<i64>().value(row)),
        Arrow::FixedSizeList(..) => Some(array.as_fixed_size_list().value(row)),
        _ => None,
    }
}

fn displayed(array: &dyn Array, row: usize) -> Result<String> {
    array_value_to_string(array, row).map_err(Error::internal)
}

fn infinity(positive: bool) -> Value {
    Value::Text(if positive { "infinity" } else { "-infinity" }.to_owned())
}

fn beyond_the_calendar() -> Error {
    Error::new(ErrorCode::QueryFailed, "a date lies beyond the year 262142").with_hint("cast it to VARCHAR")
}

pub(crate) fn date(days: i32) -> Result<Value> {
    if days.unsigned_abs() >= i32::MAX.unsigned_abs() {
        return Ok(infinity(days > 0));
    }
    NaiveDate::from_epoch_days(days).map(Value::Date).ok_or_else(beyond_the_calendar)
}

pub(crate) fn timestamp(ticks: i64, per_second: i64, zoned: bool) -> Result<Value> {
    if ticks.unsigned_abs() >= i64::MAX.unsigned_abs() {
        return Ok(infinity(ticks > 0));
    }
    let nanos = ticks.rem_euclid(per_second) * (NANOS / per_second);
    let time = DateTime::from_timestamp(ticks.div_euclid(per_second), nanos as u32)
        .ok_or_else(beyond_the_calendar)?;
    Ok(if zoned { Value::TimestampTz(time) } else { Value::Timestamp(time.naive_utc()) })
}

fn fraction_text(nanos: u64) -> String {
    format!(".{nanos:09}").trim_end_matches('0').trim_end_matches('.').to_owned()
}

/// Written by hand because 24:00:00 is a valid time in SQL.
fn time_text(micros: i64) -> String {
    let seconds = micros / 1_000_000;
    let fraction = fraction_text(micros.unsigned_abs() % 1_000_000 * 1_000);
    format!("{:02}:{:02}:{:02}{fraction}", seconds / 3600, seconds / 60 % 60, seconds % 60)
}

/// An ISO 8601 duration, with a sign on each negative part.
fn interval_text(interval: IntervalMonthDayNano) -> String {
    let IntervalMonthDayNano { months, days, nanoseconds } = interval;
    let parts = |parts: &[(i64, char)]| -> String {
        parts.iter().filter(|(count, _)| *count != 0).map(|(count, unit)| format!("{count}{unit}")).collect()
    };
    let date = parts(&[((months / 12).into(), 'Y'), ((months % 12).into(), 'M'), (days.into(), 'D')]);
    let mut time = parts(&[(nanoseconds / NANOS / 3600, 'H'), (nanoseconds / NANOS / 60 % 60, 'M')]);
    let rest = (nanoseconds % (60 * NANOS)).unsigned_abs();
    if rest != 0 || (date.is_empty() && time.is_empty()) {
        let sign = if nanoseconds < 0 { "-" } else { "" };
        time += &format!("{sign}{}{}S", rest / NANOS as u64, fraction_text(rest % NANOS as u64));
    }
    format!("P{date}{}{time}", if time.is_empty() { "" } else { "T" })
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn numbers_inside_json_keep_their_digits() {
        let text =
            r#"{"a\"9007199254740993\\": [9007199254740993, -2, 0.10, 1e400, 0.12345678901234567891, true]}"#;
        assert_eq!(
            embedded_json(text.to_owned()),
            json!({"a\"9007199254740993\\": ["9007199254740993", -2, 0.1, "1e400", "0.12345678901234567891", true]})
        );
    }

    #[test]
    fn intervals_are_iso_durations() {
        let text = |months, days, nanos| interval_text(IntervalMonthDayNano::new(months, days, nanos));
        assert_eq!(text(14, 3, 3_723_500_000_000), "P1Y2M3DT1H2M3.5S");
        assert_eq!(text(0, 0, 0), "PT0S");
        assert_eq!(text(0, -1, -500_000_000), "P-1DT-0.5S");
    }
}
