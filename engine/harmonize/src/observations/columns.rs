//! The columns of a safe view, and stored observations as their values.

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
use quern_state::uploads::{StoredObservation, StoredUpload};

use super::observation::Observation;
use super::safe_view::NamedRow;

pub(crate) const UPLOAD: &str = "upload_session_id";
pub(crate) const DATE: &str = "observation_date";
pub(crate) const YEAR: &str = "observation_year";
pub(crate) const VARIABLE: &str = "variable";
pub(crate) const VALUE: &str = "value";
pub(crate) const UNIT: &str = "unit";
pub(crate) const NORMALIZED_VALUE: &str = "normalized_value";
pub(crate) const NORMALIZED_UNIT: &str = "normalized_unit";
pub(crate) const STATUS: &str = "validation_status";
pub(crate) const FLAGS: &str = "quality_flags";
pub(crate) const SHEET: &str = "source_sheet";
pub(crate) const ROW: &str = "source_row_index";
pub(crate) const CELL: &str = "source_cell";

#[derive(Clone, Debug)]
pub(crate) struct ViewColumns {
    dimensions: Vec<String>,
    pub columns: Vec<ColumnSchema>,
}

impl ViewColumns {
    pub(crate) fn of(catalog: &CatalogSettings) -> Self {
        let column = |name: &str, data_type, is_lineage| ColumnSchema {
            is_lineage,
            ..ColumnSchema::new(name, data_type)
        };
        let mut columns = vec![column(UPLOAD, DataType::Text, false), column(DATE, DataType::Date, false)];
        for (name, dimension) in &catalog.dimensions {
            columns.push(column(name, DataType::Text, dimension.secondary));
        }
        columns.extend([
            column(VARIABLE, DataType::Text, false),
            column(VALUE, DataType::Double, false),
            column(UNIT, DataType::Text, false),
            column(NORMALIZED_VALUE, DataType::Double, false),
            column(NORMALIZED_UNIT, DataType::Text, false),
            column(STATUS, DataType::Text, false),
            column(FLAGS, DataType::List(Box::new(DataType::Text)), false),
            column(YEAR, DataType::Integer, true),
            column("date_precision", DataType::Text, true),
            column("dimensions_json", DataType::Json, true),
            column("source_file", DataType::Text, true),
            column(SHEET, DataType::Text, true),
            column(ROW, DataType::Integer, true),
            column("source_column", DataType::Text, true),
            column(CELL, DataType::Text, true),
        ]);
        Self { dimensions: catalog.dimensions.keys().cloned().collect(), columns }
    }

    pub(crate) fn batch<'a>(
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
        let dates = rows
            .iter()
            .map(|row| Some(Date32Type::from_naive_date(row.observation_date.as_ref()?.parse().ok()?)));
        let dimensions =
            rows.iter().map(|row| serde_json::from_str(&row.dimensions).map_err(Error::internal));
        let dimensions: Vec<HashMap<String, String>> = dimensions.collect::<Result<_>>()?;
        let mut flags = ListBuilder::new(StringBuilder::new());
        rows.iter().for_each(|row| flags.append_value(row.quality_flags.split_terminator(',').map(Some)));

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
            texts(&|row| Some(&row.validation_status)),
            Arc::new(flags.finish()),
            integers(|row| row.observation_year),
            texts(&|row| {
                row.observation_date.as_ref().map(|_| "day").or(row.observation_year.map(|_| "year"))
            }),
            texts(&|row| row.other_dimensions.as_deref()),
            texts(&|_| Some(&upload.file_name)),
            texts(&|row| row.source_sheet.as_deref()),
            integers(|row| Some(row.source_row_index.into())),
            texts(&|row| Some(&row.source_column)),
            texts(&|row| Some(&row.source_cell)),
        ]);
        RecordBatch::try_new(arrow_schema(&self.columns), arrays).map_err(Error::internal)
    }

    /// The rows as the observations route gives them.
    pub(crate) fn named_rows<'a>(
        &self,
        upload: &StoredUpload,
        observations: impl Iterator<Item = &'a Observation>,
    ) -> Result<Vec<NamedRow>> {
        let rows: Vec<_> = observations.map(|observation| observation.stored(None)).collect();
        let batch = self.batch(upload, &rows)?;
        let record = |row| {
            let columns = self.columns.iter().zip(batch.columns());
            columns
                .map(|(column, array)| {
                    Ok((column.name.clone(), json_cell(array, row, Some(&column.data_type))?))
                })
                .collect()
        };
        (0..rows.len()).map(record).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_settings_refuse_a_dimension_named_like_any_fixed_column() {
        let mut catalog = CatalogSettings::default();
        let columns = ViewColumns::of(&catalog).columns;
        catalog.dimensions.extend(columns.iter().map(|column| (column.name.clone(), Default::default())));
        let mut findings = quern_config::Findings::default();
        catalog.validate("trials", &mut findings);
        assert_eq!(findings.errors.len(), columns.len());
    }
}
