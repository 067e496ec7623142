//! Values as constants in a tree, and back.

use chrono::{Datelike, NaiveDate, NaiveDateTime};
use quern_core::{DataType, Tz, Value};

use super::{Expr, ExprKind, LimitUnit, Literal, LiteralKind, Modifier, Modifiers, build};

const YEARS_OF_ZONE_TABLES: std::ops::Range<i32> = 1970..2038;

/// A parameter's value. Numbers are cast, so that `ORDER BY $1` never becomes a column's position.
pub(crate) fn node(value: &Value) -> Expr {
    let typed = |type_name| build::cast(build::text(&value.to_string()), type_name);
    match value {
        Value::Null => build::null(),
        Value::Boolean(flag) => build::boolean(*flag),
        Value::Integer(number) if i32::try_from(*number).is_ok() => typed("INTEGER"),
        Value::Integer(_) => typed("BIGINT"),
        Value::Double(_) => typed("DOUBLE"),
        Value::Decimal(digits) if is_plain_number(digits) => build::constant(
            if digits.contains('.') { LiteralKind::Numeric } else { LiteralKind::Integer },
            digits,
        ),
        Value::Decimal(_) => typed("DOUBLE"),
        Value::Text(text) if text.contains('\0') => {
            let nul = || build::call("chr", vec![build::integer(0)]);
            let parts = text.split('\0').flat_map(|part| [nul(), build::text(part)]);
            build::call("concat", parts.skip(1).collect())
        }
        Value::Text(text) => build::text(text),
        Value::Bytes(_) => build::call("from_base64", vec![build::text(&value.to_string())]),
        Value::Date(_) => typed("DATE"),
        Value::Timestamp(_) => typed("TIMESTAMP"),
        Value::TimestampTz(_) => typed("TIMESTAMPTZ"),
        Value::List(items) => build::call("list_value", items.iter().map(node).collect()),
    }
}

fn is_plain_number(text: &str) -> bool {
    let digits = |part: &str| !part.is_empty() && part.bytes().all(|byte| byte.is_ascii_digit());
    text.strip_prefix('-').unwrap_or(text).splitn(2, '.').all(digits)
}

/// The value of a constant, where it is plain enough to be sure of.
pub(crate) fn value(node: &Expr) -> Option<Value> {
    if let (ExprKind::Cast { child, .. }, Some(target)) = (&node.kind, node.cast_type()) {
        let Value::Text(text) = value(child)? else { return None };
        return match target.type_name.to_uppercase().as_str() {
            "INTEGER" | "BIGINT" => text.parse().ok().map(Value::Integer),
            "DOUBLE" => text.parse().ok().map(Value::Double),
            "DATE" => parsed(&text, &DataType::Date),
            "TIMESTAMP" if target.children.is_empty() => parsed(&text, &DataType::Timestamp),
            "TIMESTAMPTZ" => match parsed(text.strip_suffix('Z')?, &DataType::Timestamp)? {
                Value::Timestamp(time) => Some(Value::TimestampTz(time.and_utc())),
                _ => None,
            },
            _ => None,
        };
    }
    let Literal { kind, text } = node.literal()?;
    match kind {
        LiteralKind::String => Some(Value::Text(text.clone())),
        LiteralKind::Boolean => Some(Value::Boolean(text.eq_ignore_ascii_case("true"))),
        LiteralKind::Integer => text.parse().ok().map(Value::Integer),
        LiteralKind::Numeric if is_plain_number(text) && text.len() <= 18 => {
            Some(Value::Decimal(text.clone()))
        }
        _ => None,
    }
}

/// The `LIMIT` and `OFFSET` of a query, where both are plain numbers.
pub(crate) fn limit_of(modifiers: &Modifiers) -> Option<(u64, u64)> {
    let count =
        |node: &Expr| if let Value::Integer(count) = value(node)? { u64::try_from(count).ok() } else { None };
    match modifiers.list.iter().find(|modifier| modifier.is_limit())? {
        Modifier::Limit { limit: Some(limit), offset, limit_type: LimitUnit::RowCount } => {
            Some((count(limit)?, offset.as_deref().map_or(Some(0), count)?))
        }
        _ => None,
    }
}

pub(crate) fn text(node: &Expr) -> Option<&str> {
    node.literal().filter(|literal| literal.kind == LiteralKind::String).map(|literal| literal.text.as_str())
}

pub(crate) fn is_null(node: &Expr) -> bool {
    node.literal().is_some_and(|literal| literal.kind == LiteralKind::NullLiteral)
}

/// From 0, the column that a key of `GROUP BY` or `ORDER BY` gives the number of.
pub(crate) fn position(key: &Expr) -> Option<usize> {
    let number = key.literal().filter(|literal| literal.kind == LiteralKind::Integer)?;
    number.text.parse::<usize>().ok()?.checked_sub(1)
}

/// A constant as a value of the column that it is compared with, where DuckDB would compare the same way.
pub(crate) fn compared_with(node: &Expr, column: &DataType, zone: Tz) -> Option<Value> {
    const EXACT_IN_A_DOUBLE: u64 = 1 << 53;
    Some(match (value(node)?, column) {
        (Value::Text(text), DataType::Text) => Value::Text(text),
        (Value::Text(_) | Value::Date(_) | Value::Timestamp(_), DataType::TimestampTz) => {
            let Value::Timestamp(time) = compared_with(node, &DataType::Timestamp, zone)? else {
                return None;
            };
            // DuckDB has rules of its own for a time that the clocks skip or repeat, and they outlast the tables here.
            let is_known = zone == Tz::UTC || YEARS_OF_ZONE_TABLES.contains(&time.year());
            Value::TimestampTz(time.and_local_timezone(zone).single().filter(|_| is_known)?.to_utc())
        }
        (Value::Text(text), _) => return parsed(&text, column),
        (Value::Integer(number), DataType::Double) if number.unsigned_abs() <= EXACT_IN_A_DOUBLE => {
            Value::Double(number as f64)
        }
        (Value::Integer(number), DataType::Decimal { .. }) => Value::Decimal(number.to_string()),
        // Past 15 digits DuckDB's rounding of a decimal may differ from the nearest double.
        (Value::Decimal(digits), DataType::Double) if digits.len() <= 15 => {
            Value::Double(digits.parse().ok()?)
        }
        (Value::Date(date), DataType::Timestamp) => Value::Timestamp(date.into()),
        (value @ Value::Integer(_), DataType::Integer)
        | (value @ Value::Decimal(_), DataType::Decimal { .. })
        | (value @ Value::Double(_), DataType::Double)
        | (value @ Value::Boolean(_), DataType::Boolean)
        | (value @ Value::Date(_), DataType::Date)
        | (value @ Value::Timestamp(_), DataType::Timestamp)
        | (value @ Value::TimestampTz(_), DataType::TimestampTz) => value,
        _ => return None,
    })
}

/// Reads only ISO forms, with no zone.
fn parsed(text: &str, data_type: &DataType) -> Option<Value> {
    let date = || NaiveDate::parse_from_str(text, "%Y-%m-%d").ok().filter(|_| text.len() == 10);
    let time = || {
        let whole = NaiveDateTime::parse_from_str(&text.replacen('T', " ", 1), "%Y-%m-%d %H:%M:%S%.f");
        whole.ok().filter(|_| (19..=26).contains(&text.len())).or_else(|| date().map(Into::into))
    };
    match data_type {
        DataType::Integer => text.parse().ok().map(Value::Integer),
        DataType::Uuid if text.len() == 36 && !text.contains(char::is_uppercase) => {
            Some(Value::Text(text.to_owned()))
        }
        DataType::Date => date().map(Value::Date),
        DataType::Timestamp => time().map(Value::Timestamp),
        _ => None,
    }
}
