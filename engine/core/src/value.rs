//! One scalar, as it is bound to a query or handed to a plugin.

use std::fmt;

use base64::Engine as _;
use base64::engine::general_purpose::STANDARD as BASE64;
use chrono::{DateTime, NaiveDate, NaiveDateTime, SecondsFormat, Utc};
use serde_json::Value as Json;

/// The largest integer that every JSON reader keeps exactly.
const LARGEST_SAFE_INTEGER: u64 = 1 << 53;

#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    Null,
    Boolean(bool),
    Integer(i64),
    Double(f64),
    /// Plain decimal digits with an optional sign and point.
    Decimal(String),
    Text(String),
    Bytes(Vec<u8>),
    Date(NaiveDate),
    Timestamp(NaiveDateTime),
    TimestampTz(DateTime<Utc>),
    List(Vec<Value>),
}

impl Value {
    /// The contract's JSON form: what a JSON number cannot hold exactly becomes a string.
    pub fn to_json(&self) -> Json {
        match self {
            Self::Null => Json::Null,
            Self::Boolean(flag) => Json::from(*flag),
            Self::Integer(number) if number.unsigned_abs() <= LARGEST_SAFE_INTEGER => Json::from(*number),
            Self::Double(number) if number.is_finite() => Json::from(*number),
            Self::List(items) => items.iter().map(Self::to_json).collect(),
            other => Json::String(other.to_string()),
        }
    }

    /// Reads a caller's parameter. An object has no scalar form and is bound as its JSON text.
    pub fn from_json(json: &Json) -> Self {
        match json {
            Json::Null => Self::Null,
            Json::Bool(flag) => Self::Boolean(*flag),
            Json::Number(number) => match (number.as_i64(), number.as_f64()) {
                (Some(integer), _) => Self::Integer(integer),
                (None, Some(double)) if number.is_f64() => Self::Double(double),
                _ => Self::Decimal(number.to_string()),
            },
            Json::String(text) => Self::Text(text.clone()),
            Json::Array(items) => Self::List(items.iter().map(Self::from_json).collect()),
            Json::Object(_) => Self::Text(json.to_string()),
        }
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Null => f.write_str("NULL"),
            Self::Boolean(flag) => flag.fmt(f),
            Self::Integer(number) => number.fmt(f),
            Self::Double(number) if number.is_infinite() => {
                f.write_str(if *number > 0.0 { "Infinity" } else { "-Infinity" })
            }
            Self::Double(number) => number.fmt(f),
            Self::Decimal(text) | Self::Text(text) => f.write_str(text),
            Self::Bytes(bytes) => f.write_str(&BASE64.encode(bytes)),
            Self::Date(date) => date.fmt(f),
            Self::Timestamp(time) => time.format("%Y-%m-%dT%H:%M:%S%.f").fmt(f),
            Self::TimestampTz(time) => f.write_str(&time.to_rfc3339_opts(SecondsFormat::AutoSi, true)),
            Self::List(_) => self.to_json().fmt(f),
        }
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn what_json_would_round_becomes_a_string() {
        assert_eq!(Value::Integer(9_007_199_254_740_992).to_json(), json!(9_007_199_254_740_992_i64));
        assert_eq!(Value::Integer(-9_007_199_254_740_993).to_json(), json!("-9007199254740993"));
        assert_eq!(Value::Double(f64::NEG_INFINITY).to_json(), json!("-Infinity"));
        assert_eq!(Value::Double(f64::NAN).to_json(), json!("NaN"));
    }

    #[test]
    fn an_unsigned_parameter_keeps_its_digits() {
        assert_eq!(Value::from_json(&json!(u64::MAX)), Value::Decimal(u64::MAX.to_string()));
    }
}
