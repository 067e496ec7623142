//! BSON values as text and as JSON, for columns of mixed values and for native queries.

use chrono::DateTime;
use mongodb::bson::spec::BinarySubtype;
use mongodb::bson::{Bson, RawBsonRef, RawDocument};
use quern_core::Value;
use serde_json::{Map, Value as Json};

/// `None` for a document or an array.
fn scalar(value: RawBsonRef<'_>) -> Option<Value> {
    Some(match value {
        RawBsonRef::Document(_) | RawBsonRef::Array(_) => return None,
        RawBsonRef::Null => Value::Null,
        RawBsonRef::Boolean(flag) => Value::Boolean(flag),
        RawBsonRef::Int32(number) => Value::Integer(number.into()),
        RawBsonRef::Int64(number) => Value::Integer(number),
        RawBsonRef::Double(number) => Value::Double(number),
        RawBsonRef::Decimal128(number) => Value::Decimal(number.to_string()),
        RawBsonRef::String(text) | RawBsonRef::Symbol(text) | RawBsonRef::JavaScriptCode(text) => {
            Value::Text(text.to_owned())
        }
        RawBsonRef::ObjectId(id) => Value::Text(id.to_hex()),
        RawBsonRef::DateTime(time) => match DateTime::from_timestamp_millis(time.timestamp_millis()) {
            Some(time) => Value::TimestampTz(time),
            None => Value::Text(format!("Date({})", time.timestamp_millis())),
        },
        RawBsonRef::Binary(binary) => match uuid::Uuid::from_slice(binary.bytes) {
            Ok(id) if binary.subtype == BinarySubtype::Uuid => Value::Text(id.to_string()),
            _ => Value::Bytes(binary.bytes.to_vec()),
        },
        other => Value::Text(Bson::try_from(other).ok()?.to_string()),
    })
}

pub(super) fn scalar_text(value: RawBsonRef<'_>) -> Option<String> {
    scalar(value).map(|value| value.to_string())
}

/// For a JSON column, in which a 64-bit integer stays a number.
pub(super) fn json_text(value: RawBsonRef<'_>) -> Option<String> {
    let exact = |value: Value| match value {
        Value::Integer(number) => number.into(),
        other => other.to_json(),
    };
    json(value, &exact).map(|json| json.to_string())
}

/// A document in the contract's JSON. `None` when it is damaged.
pub(crate) fn object_json(document: &RawDocument) -> Option<Map<String, Json>> {
    object(document, &|value| value.to_json())
}

fn json(value: RawBsonRef<'_>, leaf: &dyn Fn(Value) -> Json) -> Option<Json> {
    match value {
        RawBsonRef::Document(document) => object(document, leaf).map(Json::Object),
        RawBsonRef::Array(items) => items.into_iter().map(|item| json(item.ok()?, leaf)).collect(),
        _ => scalar(value).map(leaf),
    }
}

fn object(document: &RawDocument, leaf: &dyn Fn(Value) -> Json) -> Option<Map<String, Json>> {
    let fields = document.into_iter().map(Result::ok);
    fields
        .map(|field| field.and_then(|(name, value)| Some((name.as_str().to_owned(), json(value, leaf)?))))
        .collect()
}
