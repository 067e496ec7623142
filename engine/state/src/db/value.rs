//! Values on their way into the state and out of it.

use chrono::{DateTime, Utc};
use quern_core::{Error, Result};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value as Json};

/// A null keeps its type, because PostgreSQL wants to know it.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum SqlValue {
    Integer(Option<i64>),
    Real(Option<f64>),
    Text(Option<String>),
    Bytes(Option<Vec<u8>>),
}

/// A list of parameters of mixed types.
macro_rules! params {
    ($($value:expr),* $(,)?) => { vec![$($crate::db::SqlValue::from($value)),*] };
}
pub(crate) use params;

macro_rules! sql_value_from {
    ($($type:ty => $variant:ident by $convert:expr;)*) => {$(
        impl From<$type> for SqlValue {
            fn from(value: $type) -> Self {
                Some(value).into()
            }
        }

        impl From<Option<$type>> for SqlValue {
            fn from(value: Option<$type>) -> Self {
                Self::$variant(value.map($convert))
            }
        }
    )*};
}

sql_value_from! {
    i64 => Integer by i64::from;
    u32 => Integer by i64::from;
    bool => Integer by i64::from;
    u64 => Integer by |count| i64::try_from(count).unwrap_or(i64::MAX);
    usize => Integer by |count| i64::try_from(count).unwrap_or(i64::MAX);
    DateTime<Utc> => Integer by |time| time.timestamp_micros();
    f64 => Real by f64::from;
    String => Text by |text| storable(&text).unwrap_or(text);
    &String => Text by |text| storable(text).unwrap_or_else(|| text.clone());
    &str => Text by |text| storable(text).unwrap_or_else(|| text.to_owned());
    Json => Text by |json| json.to_string();
    Map<String, Json> => Text by |fields| Json::Object(fields).to_string();
    Vec<u8> => Bytes by Vec::from;
}

/// PostgreSQL's text cannot hold NUL, so both databases get the symbol for it instead.
fn storable(text: &str) -> Option<String> {
    text.contains('\0').then(|| text.replace('\0', "\u{2400}"))
}

/// An enum that is stored as its variant's name in JSON.
pub(crate) trait StoredByName: Serialize + DeserializeOwned {}

impl StoredByName for quern_core::Status {}

impl<T: StoredByName> From<T> for SqlValue {
    fn from(variant: T) -> Self {
        quern_core::wording::as_text(&serde_json::json!(variant)).into()
    }
}

impl<T: StoredByName> FromSqlValue for T {
    fn from_sql_value(cell: &SqlValue) -> Option<Self> {
        serde_json::from_value(String::from_sql_value(cell)?.into()).ok()
    }
}

pub(crate) struct Row(pub(super) Vec<SqlValue>);

impl Row {
    pub(crate) fn into_cells(self) -> Vec<SqlValue> {
        self.0
    }

    /// The column at `index`, from 0.
    pub(crate) fn get<T: FromSqlValue>(&self, index: usize) -> Result<T> {
        self.0.get(index).and_then(T::from_sql_value).ok_or_else(|| {
            Error::internal(format!("column {index} of a stored row is not a {}", std::any::type_name::<T>()))
        })
    }

    /// A text column that holds JSON.
    pub(crate) fn json<T: DeserializeOwned>(&self, index: usize) -> Result<T> {
        serde_json::from_str(&self.get::<String>(index)?).map_err(Error::internal)
    }
}

pub(crate) trait FromSqlValue: Sized {
    fn from_sql_value(cell: &SqlValue) -> Option<Self>;
}

impl<T: FromSqlValue> FromSqlValue for Option<T> {
    fn from_sql_value(cell: &SqlValue) -> Option<Self> {
        match cell {
            SqlValue::Integer(None) | SqlValue::Real(None) | SqlValue::Text(None) | SqlValue::Bytes(None) => {
                Some(None)
            }
            _ => T::from_sql_value(cell).map(Some),
        }
    }
}

macro_rules! from_sql_value {
    ($($type:ty: $pattern:pat => $value:expr;)*) => {$(
        impl FromSqlValue for $type {
            fn from_sql_value(cell: &SqlValue) -> Option<Self> {
                if let $pattern = cell { $value } else { None }
            }
        }
    )*};
}

from_sql_value! {
    i64: SqlValue::Integer(number) => *number;
    u32: SqlValue::Integer(Some(number)) => (*number).try_into().ok();
    u64: SqlValue::Integer(Some(number)) => (*number).try_into().ok();
    usize: SqlValue::Integer(Some(number)) => (*number).try_into().ok();
    bool: SqlValue::Integer(Some(number)) => Some(*number != 0);
    DateTime<Utc>: SqlValue::Integer(Some(micros)) => DateTime::from_timestamp_micros(*micros);
    f64: SqlValue::Real(number) => *number;
    String: SqlValue::Text(text) => text.clone();
    Json: SqlValue::Text(text) => serde_json::from_str(text.as_deref().unwrap_or("null")).ok();
    Map<String, Json>: SqlValue::Text(Some(text)) => serde_json::from_str(text).ok();
    Vec<u8>: SqlValue::Bytes(bytes) => bytes.clone();
}
