//! The types in which values travel from a store into the workspace, whose views cast them back.

use std::sync::Arc;

use arrow::array::{Array, ArrayRef, AsArray, BooleanArray, ListArray, StringArray, StructArray};
use arrow::datatypes::{DataType as Arrow, Field, IntervalMonthDayNanoType};
use arrow::record_batch::RecordBatch;
use quern_core::{ColumnSchema, DataType, Error, Result};
use quern_sources::Scan;

/// Intervals go as text because the DuckDB crate turns a null one into zero.
pub(super) fn carrier(data_type: &DataType) -> DataType {
    match data_type {
        DataType::Uuid | DataType::Json | DataType::Interval | DataType::Other(_) => DataType::Text,
        DataType::List(item) => DataType::List(Box::new(carrier(item))),
        DataType::Struct(fields) => {
            DataType::Struct(fields.iter().map(|(name, it)| (name.clone(), carrier(it))).collect())
        }
        plain => plain.clone(),
    }
}

/// `c0`, `c1` and so on. A scan of no columns gets one of nulls, as a table needs one.
pub(super) fn carried_columns(scan: &Scan) -> Result<Vec<ColumnSchema>> {
    let mut types: Vec<DataType> = scan.output()?.iter().map(|column| carrier(&column.data_type)).collect();
    types.extend(types.is_empty().then_some(DataType::Boolean));
    let column = |(at, data_type)| ColumnSchema::new(format!("c{at}"), data_type);
    Ok(types.into_iter().enumerate().map(column).collect())
}

pub(super) fn carried_batch(batch: RecordBatch) -> Result<RecordBatch> {
    let mut columns: Vec<ArrayRef> = batch.columns().iter().map(carried).collect();
    if columns.is_empty() {
        columns.push(Arc::new(BooleanArray::new_null(batch.num_rows())));
    }
    RecordBatch::try_from_iter(columns.into_iter().enumerate().map(|(at, it)| (format!("c{at}"), it)))
        .map_err(Error::internal)
}

fn carried(values: &ArrayRef) -> ArrayRef {
    let retyped =
        |field: &Arc<Field>, values: &ArrayRef| Field::new(field.name(), values.data_type().clone(), true);
    match values.data_type() {
        Arrow::Interval(_) => {
            let intervals = values.as_primitive::<IntervalMonthDayNanoType>().iter();
            let texts = intervals.map(|it| {
                it.map(|it| {
                    format!("{} months {} days {} microseconds", it.months, it.days, it.nanoseconds / 1000)
                })
            });
            Arc::new(texts.collect::<StringArray>())
        }
        Arrow::List(field) => {
            let (_, offsets, items, nulls) = values.as_list::<i32>().clone().into_parts();
            let items = carried(&items);
            Arc::new(ListArray::new(retyped(field, &items).into(), offsets, items, nulls))
        }
        Arrow::Struct(fields) if !fields.is_empty() => {
            let columns: Vec<ArrayRef> = values.as_struct().columns().iter().map(carried).collect();
            let fields = fields.iter().zip(&columns).map(|(field, column)| retyped(field, column)).collect();
            Arc::new(StructArray::new(fields, columns, values.nulls().cloned()))
        }
        _ => values.clone(),
    }
}
