//! Values on their way into the state and out of it.

use chrono::{DateTime, Utc};
use quern_core::{Error, Result};

/// A null keeps its type, because PostgreSQL wants to know it.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Cell {
    Integer(Option<i64>),
    Real(Option<f64>),
    Text(Option<String>),
    Bytes(Option<Vec<u8>>),
}

/// A list of parameters of mixed types.
macro_rules! params {
    ($($value:expr),* $(,)?) => { vec![$($crate::db::Cell::from($value)),*] };
}
pub(crate) use params;

macro_rules! cell_from {
    ($($type:ty => $variant:ident by $convert:expr;)*) => {$(
        impl From<$type> for Cell {
            fn from(value: $type) -> Self {
                Some(value).into()
            }
        }

        impl From<Option<$type>> for Cell {
            fn from(value: Option<$type>) -> Self {
                Self::$variant(value.map($convert))
            }
        }
    )*};
}

cell_from! {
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
    Vec<u8> => Bytes by Vec::from;
}

/// PostgreSQL's text cannot hold NUL, so both databases get the symbol for it instead.
fn storable(text: &str) -> Option<String> {
    text.contains('\0').then(|| text.replace('\0', "\u{2400}"))
}

pub(crate) struct Row(pub(super) Vec<Cell>);

impl Row {
    pub(crate) fn into_cells(self) -> Vec<Cell> {
        self.0
    }

    /// The column at `index`, from 0.
    pub(crate) fn get<T: FromCell>(&self, index: usize) -> Result<T> {
        self.0.get(index).and_then(T::from_cell).ok_or_else(|| {
            Error::internal(format!("column {index} of a stored row is not a {}", std::any::type_name::<T>()))
        })
    }

    /// As [`Self::json`], with JSON's null for SQL's.
    pub(crate) fn json_or_null(&self, index: usize) -> Result<serde_json::Value> {
        self.get::<Option<String>>(index)?.map_or(Ok(serde_json::Value::Null), |_| self.json(index))
    }

    /// A text column that holds JSON.
    pub(crate) fn json<T: serde::de::DeserializeOwned>(&self, index: usize) -> Result<T> {
        serde_json::from_str(&self.get::<String>(index)?).map_err(Error::internal)
    }
}

pub(crate) trait FromCell: Sized {
    fn from_cell(cell: &Cell) -> Option<Self>;
}

impl<T: FromCell> FromCell for Option<T> {
    fn from_cell(cell: &Cell) -> Option<Self> {
        match cell {
            Cell::Integer(None) | Cell::Real(None) | Cell::Text(None) | Cell::Bytes(None) => Some(None),
            _ => T::from_cell(cell).map(Some),
        }
    }
}

macro_rules! from_cell {
    ($($type:ty: $pattern:pat => $value:expr;)*) => {$(
        impl FromCell for $type {
            fn from_cell(cell: &Cell) -> Option<Self> {
                if let $pattern = cell { $value } else { None }
            }
        }
    )*};
}

from_cell! {
    i64: Cell::Integer(number) => *number;
    u32: Cell::Integer(Some(number)) => (*number).try_into().ok();
    u64: Cell::Integer(Some(number)) => (*number).try_into().ok();
    usize: Cell::Integer(Some(number)) => (*number).try_into().ok();
    bool: Cell::Integer(Some(number)) => Some(*number != 0);
    DateTime<Utc>: Cell::Integer(Some(micros)) => DateTime::from_timestamp_micros(*micros);
    f64: Cell::Real(number) => *number;
    String: Cell::Text(text) => text.clone();
    Vec<u8>: Cell::Bytes(bytes) => bytes.clone();
}
