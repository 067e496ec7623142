//! The safe view of a catalog: its columns, and stored observations as its rows.

use std::collections::HashMap;
use std::sync::Arc;

use arrow::array::{
    ArrayRef, Date32Array, Float64Array, Int64Array, ListBuilder, StringArray, StringBuilder,
};
use arrow::datatypes::Date32Type;
use arrow::record_batch::RecordBatch;
use quern_config::catalogs::CatalogSettings;
use quern_core::{ColumnSchema, DataType, Error, Result};
use quern_sources::{arrow_schema, json_cell};
use quern_store::uploads::{StoredObservation, StoredUpload};
use serde_json::{Map, Value as Json};

#[derive(Clone, Debug)]
pub(super) struct View {
    dimensions: Vec<String>,
    pub columns: Vec<ColumnSchema>,
}

impl View {
    pub(super) fn of(catalog: &CatalogSettings) -> Self {
        let column = |name: &str, data_type, is_lineage| ColumnSchema {
            is_lineage,
            ..ColumnSchema::new(name, data_type)
        };
        let mut columns = vec![
            column("upload_session_id", DataType::Text, false),
            column("observation_date", DataType::Date, false),
        ];
        columns.extend(
            catalog
                .dimensions
                .iter()
                .map(|(name, dimension)| column(name, DataType::Text, dimension.secondary)),
        );
        columns.extend([
            column("variable", DataType::Text, false),
            column("value", DataType::Double, false),
            column("unit", DataType::Text, false),
            column("normalized_value", DataType::Double, false),
            column("normalized_unit", DataType::Text, false),
            column("validation_status", DataType::Text, false),
            column("quality_flags", DataType::List(Box::new(DataType::Text)), false),
            column("observation_year", DataType::Integer, true),
            column("date_precision", DataType::Text, true),
            column("dimensions_json", DataType::Json, true),
            column("source_file", DataType::Text, true),
            column("source_sheet", DataType::Text, true),
            column("source_row_index", DataType::Integer, true),
            column("source_column", DataType::Text, true),
            column("source_cell", DataType::Text, true),
        ]);
        Self { dimensions: catalog.dimensions.keys().cloned().collect(), columns }
    }

    pub(super) fn batch<'a>(
        &self,
        upload: &'a StoredUpload,
        rows: &'a [StoredObservation],
    ) -> Result<RecordBatch> {
        let texts = |text: &dyn Fn(&'a StoredObservation) -> Option<&'a str>| -> ArrayRef {
            Arc::new(rows.iter().map(text).collect::<StringArray>())
        };
        let doubles = |number: fn(&StoredObservation) -> Option<f64>| -> ArrayRef {
            Arc::new(rows.iter().map(number).collect::<Float64Array>())
        };
        let integers = |number: fn(&StoredObservation) -> Option<i64>| -> ArrayRef {
            Arc::new(rows.iter().map(number).collect::<Int64Array>())
        };
        let dates =
            rows.iter().map(|row| Some(Date32Type::from_naive_date(row.date.as_ref()?.parse().ok()?)));
        let dimensions =
            rows.iter().map(|row| serde_json::from_str(&row.dimensions).map_err(Error::internal));
        let dimensions: Vec<HashMap<String, String>> = dimensions.collect::<Result<_>>()?;
        let mut flags = ListBuilder::new(StringBuilder::new());
        rows.iter().for_each(|row| flags.append_value(row.flags.split_terminator(',').map(Some)));

        let mut arrays = vec![texts(&|_| Some(&upload.id)), Arc::new(dates.collect::<Date32Array>())];
        for name in &self.dimensions {
            arrays.push(Arc::new(dimensions.iter().map(|values| values.get(name)).collect::<StringArray>()));
        }
        arrays.extend([
            texts(&|row| Some(&row.variable)),
            doubles(|row| row.value),
            texts(&|row| row.unit.as_deref()),
            doubles(|row| row.normalized_value),
            texts(&|row| row.normalized_unit.as_deref()),
            texts(&|row| Some(&row.status)),
            Arc::new(flags.finish()),
            integers(|row| row.year),
            texts(&|row| row.date.as_ref().map(|_| "day").or(row.year.map(|_| "year"))),
            texts(&|row| row.other_dimensions.as_deref()),
            texts(&|_| Some(&upload.file_name)),
            texts(&|row| row.sheet.as_deref()),
            integers(|row| Some(row.row.into())),
            texts(&|row| Some(&row.column)),
            texts(&|row| Some(&row.cell)),
        ]);
        RecordBatch::try_new(arrow_schema(&self.columns), arrays).map_err(Error::internal)
    }

    /// The rows as the observations route gives them.
    pub(super) fn records(
        &self,
        upload: &StoredUpload,
        rows: &[StoredObservation],
    ) -> Result<Vec<Map<String, Json>>> {
        let batch = self.batch(upload, rows)?;
        let columns = || self.columns.iter().zip(batch.columns());
        let record = |row| {
            columns()
                .map(|(column, array)| {
                    Ok((column.name.clone(), json_cell(array, row, Some(&column.data_type))?))
                })
                .collect()
        };
        (0..rows.len()).map(record).collect()
    }
}
