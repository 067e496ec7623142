//! An extractor's values as Arrow arrays.

use std::sync::Arc;

use arrow::array::{
    ArrayRef, BooleanArray, Date32Array, Float64Array, Int64Array, ListBuilder, StringArray, StringBuilder,
    TimestampMicrosecondArray,
};
use quern_core::DataType;
use serde::de::IgnoredAny;

use super::text_extractor::{Value, ValueType};

pub(super) fn data_type(value_type: ValueType) -> DataType {
    match value_type {
        ValueType::Text => DataType::Text,
        ValueType::Integer => DataType::Integer,
        ValueType::Double => DataType::Double,
        ValueType::Boolean => DataType::Boolean,
        ValueType::Date => DataType::Date,
        ValueType::Timestamp => DataType::Timestamp,
        ValueType::Json => DataType::Json,
        ValueType::TextList => DataType::List(Box::new(DataType::Text)),
    }
}

/// `None` when a value is not of the promised type.
pub(super) fn to_array(values: Vec<Option<Value>>, promised: &DataType) -> Option<ArrayRef> {
    macro_rules! all {
        ($variant:ident $(if $is_valid:expr)?) => {
            values
                .into_iter()
                .map(|value| match value {
                    None => Some(None),
                    Some(Value::$variant(inner)) $(if $is_valid(&inner))? => Some(Some(inner)),
                    Some(_) => None,
                })
                .collect::<Option<Vec<_>>>()?
        };
    }
    Some(match promised {
        DataType::Integer => Arc::new(Int64Array::from(all!(Integer))),
        DataType::Double => Arc::new(Float64Array::from(all!(Double))),
        DataType::Boolean => Arc::new(BooleanArray::from(all!(Boolean))),
        DataType::Date => Arc::new(Date32Array::from(all!(Date))),
        DataType::Timestamp => Arc::new(TimestampMicrosecondArray::from(all!(Timestamp))),
        DataType::Json => Arc::new(StringArray::from(all!(Json if is_json))),
        DataType::List(_) => {
            let mut lists = ListBuilder::new(StringBuilder::new());
            lists
                .extend(all!(TextList).into_iter().map(|list| list.map(|items| items.into_iter().map(Some))));
            Arc::new(lists.finish())
        }
        _ => Arc::new(StringArray::from(all!(Text))),
    })
}

fn is_json(text: &str) -> bool {
    serde_json::from_str::<IgnoredAny>(text).is_ok()
}
