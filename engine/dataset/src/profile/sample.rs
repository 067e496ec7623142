//! Reads a bounded number of a table's rows in a bounded time.

use std::sync::Arc;
use std::time::Duration;

use arrow::array::{Array, ArrayRef, RecordBatch};
use itertools::Itertools;
use quern_core::{DataType, Error, ErrorCode, Request, Result};
use quern_host::Plugins;
use quern_sources::{Scan, json_cell};
use serde_json::Value as Json;

use crate::dataset::blocking;
use crate::extraction::{derive_sample, field_of};
use crate::{Column, Dataset, Table};

const SAMPLED_ROWS: u64 = 10_000;
/// When a spread-out sample takes too long, the first rows will have to do.
const FIRST_ROWS: u64 = 500;
const TIME_FOR_ONE_READ: Duration = Duration::from_secs(5);
const DEEPEST_FIELD: usize = 3;
const MOST_FIELDS: usize = 100;
const LONGEST_KEY: usize = 100;

pub(crate) struct Sample {
    pub(crate) rows: u64,
    pub(crate) complete: bool,
    pub(crate) columns: Vec<SampledColumn>,
}

pub(crate) struct SampledColumn {
    pub(crate) name: String,
    pub(crate) data_type: DataType,
    pub(crate) cells: Vec<Json>,
}

impl Sample {
    pub(crate) fn column(&self, name: &str) -> Option<&SampledColumn> {
        self.columns.iter().find(|column| column.name == name)
    }

    pub(crate) fn share_of(&self, table: &Table) -> f64 {
        match table.estimated_rows {
            Some(rows) if !self.complete && rows > self.rows => self.rows.max(1) as f64 / rows as f64,
            _ => 1.0,
        }
    }
}

impl Dataset {
    pub(crate) async fn sample(&self, table: &Table, request: &Request) -> Result<Sample> {
        let columns: Vec<_> = table.columns.iter().filter(|column| !column.is_lineage).cloned().collect();
        self.sample_of(table, columns, SAMPLED_ROWS, request).await
    }

    pub(crate) async fn sample_of(
        &self,
        table: &Table,
        columns: Vec<Column>,
        most_rows: u64,
        request: &Request,
    ) -> Result<Sample> {
        let scan = Scan::new(
            table.stored.clone(),
            columns.iter().map(Column::stored_name).unique().cloned().collect(),
        );
        let is_small = table.estimated_rows.is_none_or(|rows| rows <= most_rows);
        let wanted = if is_small {
            Scan { limit: Some(most_rows + 1), ..scan.clone() }
        } else {
            Scan { sample: Some(most_rows), ..scan.clone() }
        };
        let (batches, is_limited_to) = match self.read(wanted, request).await {
            Err(error) if error.code == ErrorCode::Timeout => {
                (self.read(Scan { limit: Some(FIRST_ROWS), ..scan }, request).await?, FIRST_ROWS)
            }
            read => (read?, if is_small { most_rows + 1 } else { 0 }),
        };
        let rows = batches.iter().map(|batch| batch.num_rows() as u64).sum();
        let plugins = self.plugins().clone();
        let columns = blocking(move || sampled_columns(&columns, &batches, &plugins)).await??;
        Ok(Sample { rows, complete: rows < is_limited_to, columns })
    }

    async fn read(&self, mut scan: Scan, request: &Request) -> Result<Vec<RecordBatch>> {
        match self.read_once(scan.clone(), request).await {
            Err(error) if quern_sources::is_schema_change(&error) => {
                scan.table = Arc::clone(&self.refresh(&scan.table.name).await?.stored);
                self.read_once(scan, request).await
            }
            read => read,
        }
    }

    async fn read_once(&self, scan: Scan, request: &Request) -> Result<Vec<RecordBatch>> {
        let name = scan.table.name.clone();
        let source = self.source(&name.source)?;
        let read = async { source.begin(&request.untraced()).await?.scan(scan).await?.all().await };
        tokio::time::timeout(TIME_FOR_ONE_READ, read).await.unwrap_or_else(|_| {
            let seconds = TIME_FOR_ONE_READ.as_secs();
            Err(Error::new(ErrorCode::Timeout, format!("{name} gave no sample within {seconds} s"))
                .with_hint("add it to the dataset's `hide` if it is a slow view that questions do not need"))
        })
    }
}

fn sampled_columns(
    columns: &[Column],
    batches: &[RecordBatch],
    plugins: &Plugins,
) -> Result<Vec<SampledColumn>> {
    let mut sampled = Vec::new();
    for column in columns {
        let parts = batches.iter().filter_map(|batch| batch.column_by_name(column.stored_name()));
        let parts: Vec<&dyn Array> = parts.map(AsRef::as_ref).collect();
        if parts.is_empty() {
            let (name, data_type) = (column.name.clone(), column.data_type.clone());
            sampled.push(SampledColumn { name, data_type, cells: Vec::new() });
            continue;
        }
        let mut values = arrow::compute::concat(&parts).map_err(Error::internal)?;
        if let Some(derivation) = &column.derivation {
            values = derive_sample(plugins, derivation, &values)?;
        }
        let first = sampled.len();
        push_with_fields(&mut sampled, column.name.clone(), &column.data_type, &values, 0)?;
        if !column.values.is_empty() {
            merge_other_names(column, &mut sampled[first].cells);
        }
    }
    Ok(sampled)
}

fn push_with_fields(
    sampled: &mut Vec<SampledColumn>,
    name: String,
    data_type: &DataType,
    values: &ArrayRef,
    depth: usize,
) -> Result<()> {
    let cells =
        (0..values.len()).map(|row| json_cell(&**values, row, Some(data_type))).collect::<Result<_>>()?;
    sampled.push(SampledColumn { name: name.clone(), data_type: data_type.clone(), cells });
    if let DataType::Struct(fields) = data_type
        && depth < DEEPEST_FIELD
    {
        for (field, field_type) in fields.iter().take(MOST_FIELDS) {
            // A document that turned out to vary is read as JSON, and has no fields to profile.
            let Ok(values) = field_of(values, std::slice::from_ref(field)) else { continue };
            push_with_fields(sampled, format!("{name}.{field}"), field_type, &values, depth + 1)?;
        }
    }
    Ok(())
}

fn merge_other_names(column: &Column, cells: &mut [Json]) {
    for cell in cells {
        let merged =
            column.values.iter().find(|(_, names)| names.iter().any(|name| cell.as_str() == Some(name)));
        if let Some((value, _)) = merged {
            *cell = value.as_str().into();
        }
    }
}

/// Whole numbers and short text. Spreadsheets store whole numbers as doubles.
pub(crate) fn can_hold_keys(data_type: &DataType, cells: &[Json]) -> bool {
    match data_type {
        DataType::Integer | DataType::Uuid | DataType::Decimal { scale: 0, .. } => true,
        DataType::Double => {
            cells.iter().all(|cell| cell.is_null() || cell.as_f64().is_some_and(|it| it.fract() == 0.0))
        }
        DataType::Text => cells.iter().filter_map(Json::as_str).all(|text| text.len() <= LONGEST_KEY),
        _ => false,
    }
}
