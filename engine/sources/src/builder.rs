//! Builds Arrow batches value by value, for the stores that send rows.

use std::sync::Arc;

use arrow::array::{
    ArrayBuilder, ArrayRef, BinaryBuilder, BooleanBuilder, Date32Builder, Decimal128Builder, Float64Builder,
    Int64Builder, IntervalMonthDayNanoBuilder, ListArray, NullBufferBuilder, StringBuilder, StructArray,
    Time64MicrosecondBuilder, TimestampMicrosecondBuilder,
};
use arrow::buffer::OffsetBuffer;
use arrow::datatypes::{Field, SchemaRef};
use arrow::record_batch::{RecordBatch, RecordBatchOptions};
use quern_core::{ColumnSchema, DataType, Error, Result};

use crate::batches::{BATCH_BYTES, BATCH_ROWS};
use crate::{arrow_schema, arrow_type};

pub(crate) enum Builder {
    Boolean(BooleanBuilder),
    Integer(Int64Builder),
    Double(Float64Builder),
    Decimal {
        units: Decimal128Builder,
        scale: u8,
    },
    Text(StringBuilder),
    Uuid(StringBuilder),
    Json(StringBuilder),
    Bytes(BinaryBuilder),
    Date(Date32Builder),
    Time(Time64MicrosecondBuilder),
    Timestamp(TimestampMicrosecondBuilder),
    Interval(IntervalMonthDayNanoBuilder),
    /// Push a list's items, then its length and its validity.
    List {
        items: Box<Builder>,
        lengths: Vec<usize>,
        validity: NullBufferBuilder,
    },
    /// Push one value to each field, then the validity.
    Struct {
        fields: Vec<(String, Builder)>,
        validity: NullBufferBuilder,
    },
}

impl Builder {
    /// Starts empty, so that a one-row result costs next to nothing.
    pub(crate) fn new(data_type: &DataType) -> Self {
        let text = || StringBuilder::with_capacity(0, 0);
        match data_type {
            DataType::Boolean => Self::Boolean(BooleanBuilder::with_capacity(0)),
            DataType::Integer => Self::Integer(Int64Builder::with_capacity(0)),
            DataType::Double => Self::Double(Float64Builder::with_capacity(0)),
            DataType::Decimal { scale, .. } => Self::Decimal {
                units: Decimal128Builder::with_capacity(0).with_data_type(arrow_type(data_type)),
                scale: *scale,
            },
            DataType::Text | DataType::Other(_) => Self::Text(text()),
            DataType::Uuid => Self::Uuid(text()),
            DataType::Json => Self::Json(text()),
            DataType::Bytes => Self::Bytes(BinaryBuilder::with_capacity(0, 0)),
            DataType::Date => Self::Date(Date32Builder::with_capacity(0)),
            DataType::Time => Self::Time(Time64MicrosecondBuilder::with_capacity(0)),
            DataType::Timestamp | DataType::TimestampTz => Self::Timestamp(
                TimestampMicrosecondBuilder::with_capacity(0).with_data_type(arrow_type(data_type)),
            ),
            DataType::Interval => Self::Interval(IntervalMonthDayNanoBuilder::with_capacity(0)),
            DataType::List(item) => Self::List {
                items: Box::new(Self::new(item)),
                lengths: Vec::new(),
                validity: NullBufferBuilder::new(0),
            },
            DataType::Struct(fields) => Self::Struct {
                fields: fields.iter().map(|(name, field)| (name.clone(), Self::new(field))).collect(),
                validity: NullBufferBuilder::new(0),
            },
        }
    }

    pub(crate) fn push_null(&mut self) {
        match self {
            Self::Boolean(values) => values.append_null(),
            Self::Integer(values) => values.append_null(),
            Self::Double(values) => values.append_null(),
            Self::Decimal { units, .. } => units.append_null(),
            Self::Text(values) | Self::Uuid(values) | Self::Json(values) => values.append_null(),
            Self::Bytes(values) => values.append_null(),
            Self::Date(values) => values.append_null(),
            Self::Time(values) => values.append_null(),
            Self::Timestamp(values) => values.append_null(),
            Self::Interval(values) => values.append_null(),
            Self::List { lengths, validity, .. } => {
                lengths.push(0);
                validity.append_null();
            }
            Self::Struct { fields, validity } => {
                fields.iter_mut().for_each(|(_, field)| field.push_null());
                validity.append_null();
            }
        }
    }

    fn finish(&mut self) -> Result<ArrayRef> {
        let flat: &mut dyn ArrayBuilder = match self {
            Self::Boolean(values) => values,
            Self::Integer(values) => values,
            Self::Double(values) => values,
            Self::Decimal { units, .. } => units,
            Self::Text(values) | Self::Uuid(values) | Self::Json(values) => values,
            Self::Bytes(values) => values,
            Self::Date(values) => values,
            Self::Time(values) => values,
            Self::Timestamp(values) => values,
            Self::Interval(values) => values,
            Self::List { items, lengths, validity } => {
                let items = items.finish()?;
                let field = Arc::new(Field::new_list_field(items.data_type().clone(), true));
                let offsets = OffsetBuffer::from_lengths(lengths.drain(..));
                let list = ListArray::try_new(field, offsets, items, validity.finish());
                return Ok(Arc::new(list.map_err(Error::internal)?));
            }
            Self::Struct { fields, validity } => {
                let arrays =
                    fields.iter_mut().map(|(_, field)| field.finish()).collect::<Result<Vec<_>>>()?;
                let named = fields.iter().zip(&arrays);
                let named = named.map(|((name, _), array)| Field::new(name, array.data_type().clone(), true));
                let array = StructArray::try_new(named.collect(), arrays, validity.finish());
                return Ok(Arc::new(array.map_err(Error::internal)?));
            }
        };
        Ok(flat.finish())
    }
}

pub(crate) struct BatchBuilder {
    pub(crate) columns: Vec<Builder>,
    schema: SchemaRef,
    rows: usize,
    bytes: usize,
}

impl BatchBuilder {
    pub(crate) fn new(columns: &[ColumnSchema]) -> Self {
        let builders = columns.iter().map(|column| Builder::new(&column.data_type)).collect();
        Self { columns: builders, schema: arrow_schema(columns), rows: 0, bytes: 0 }
    }

    pub(crate) fn name(&self, column: usize) -> &str {
        self.schema.field(column).name()
    }

    /// Counts a row of about `bytes` that every column now holds, and says whether the batch is full.
    pub(crate) fn end_row(&mut self, bytes: usize) -> bool {
        self.rows += 1;
        self.bytes += bytes;
        self.rows >= BATCH_ROWS || self.bytes >= BATCH_BYTES
    }

    pub(crate) fn take(&mut self) -> Result<RecordBatch> {
        let arrays = self.columns.iter_mut().map(Builder::finish).collect::<Result<_>>()?;
        let options = RecordBatchOptions::new().with_row_count(Some(self.rows));
        (self.rows, self.bytes) = (0, 0);
        RecordBatch::try_new_with_options(self.schema.clone(), arrays, &options).map_err(Error::internal)
    }
}
