//! One table of JSON or Parquet files.

use std::path::{Path, PathBuf};

use mongodb::bson::raw::cstr;
use quern_core::names::quote_text;
use quern_core::{ColumnSchema, DataType, Error, ErrorCode, Request, Result, TableRef, TableSchema};
use tokio_util::sync::CancellationToken;

use super::json;
use crate::batches::Feed;
use crate::documents::{RowReader, Shape};
use crate::duck::session::{DuckDb, Session};
use crate::matching::{self, Sieve};
use crate::{Batches, Filter, InPlace, Scan, failure};

/// The lineage column of a stack of files.
const FILE_COLUMN: &str = "_file";

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Format {
    Json,
    Parquet,
}

impl Format {
    pub(super) fn of(file: &Path) -> Option<Self> {
        match file.extension()?.to_string_lossy().to_lowercase().as_str() {
            "json" | "jsonl" | "ndjson" => Some(Self::Json),
            "parquet" => Some(Self::Parquet),
            _ => None,
        }
    }
}

#[derive(Clone)]
pub(super) struct FileTable {
    pub(super) name: TableRef,
    pub(super) format: Format,
    pub(super) files: Vec<PathBuf>,
    pub(super) is_stack: bool,
    /// The project folder, from which files are named.
    pub(super) root: PathBuf,
}

impl FileTable {
    pub(super) fn shown(&self, file: &Path) -> String {
        file.strip_prefix(&self.root).unwrap_or(file).to_string_lossy().into_owned()
    }

    fn parquet_relation(&self) -> String {
        let paths: Vec<String> = self.files.iter().map(|file| quote_text(&file.to_string_lossy())).collect();
        let paths = paths.join(", ");
        if !self.is_stack {
            return format!("read_parquet([{paths}], hive_partitioning = false)");
        }
        let root = quote_text(&self.root.join("").to_string_lossy());
        format!(
            "(SELECT * REPLACE (CASE WHEN starts_with({FILE_COLUMN}, {root}) THEN {FILE_COLUMN}[length({root}) + 1:] \
             ELSE {FILE_COLUMN} END AS {FILE_COLUMN}) \
             FROM read_parquet([{paths}], union_by_name = true, filename = '{FILE_COLUMN}'))"
        )
    }

    pub(super) fn in_place(&self) -> Option<InPlace> {
        let in_place =
            || InPlace { attach: None, files: self.files.clone(), relation: self.parquet_relation() };
        (self.format == Format::Parquet).then(in_place)
    }

    /// A JSON file is typed from all its rows.
    pub(super) fn describe(&self, stop: &CancellationToken) -> Result<TableSchema> {
        let (mut columns, rows) = match self.format {
            Format::Parquet => self.parquet_columns().map_err(|error| {
                Error { code: ErrorCode::InvalidFile, ..error }
                    .with_hint("check that the file is whole, and is Parquet")
            })?,
            Format::Json => self.json_columns(stop)?,
        };
        for column in &mut columns {
            column.is_lineage = self.is_stack && column.name == FILE_COLUMN;
        }
        Ok(TableSchema { estimated_rows: Some(rows), ..TableSchema::new(self.name.clone(), columns) })
    }

    fn parquet_columns(&self) -> Result<(Vec<ColumnSchema>, u64)> {
        let (session, relation) =
            (Session::of_files(self.name.source.clone(), &self.files)?, self.parquet_relation());
        let mut rows = 0;
        session.each_row(&format!("SELECT count(*) FROM {relation}"), |row| {
            row.get(0).map(|count| rows = count)
        })?;
        Ok((session.columns(&relation)?, rows))
    }

    fn json_columns(&self, stop: &CancellationToken) -> Result<(Vec<ColumnSchema>, u64)> {
        let (mut shape, mut rows) = (Shape::default(), 0);
        for file in &self.files {
            json::each_row(file, &self.shown(file), |row| {
                rows += 1;
                shape.add_row(row).map_err(Error::internal)?;
                failure::require_few_columns(&self.name, shape.width())
                    .map_err(|error| error.with_hint("save it as an array of objects, one for each row"))?;
                Ok(!stop.is_cancelled())
            })?;
        }
        let mut columns = shape.columns();
        if self.is_stack && columns.iter().any(|column| column.name == FILE_COLUMN) {
            let message =
                format!("{} has a field `{FILE_COLUMN}`, which `union` needs for the file's name", self.name);
            return Err(Error::new(ErrorCode::InvalidFile, message).with_hint("rename the field"));
        }
        // A table needs a column, even with no rows.
        if self.is_stack || columns.is_empty() {
            columns
                .push(ColumnSchema::new(if self.is_stack { FILE_COLUMN } else { "value" }, DataType::Text));
        }
        Ok((columns, rows))
    }

    pub(super) fn scan(self, scan: Scan, request: &Request) -> Result<Batches> {
        if self.format == Format::Parquet {
            let session = Session::of_files(self.name.source.clone(), &self.files)?;
            return session.scan(DuckDb { relation: self.parquet_relation() }, scan, request);
        }
        let (mut feed, batches) =
            Batches::channel(&self.name.source, &matching::explain(&scan)?, scan.output()?, request);
        tokio::task::spawn_blocking(move || {
            let outcome = self.send_json(&scan, &mut feed);
            feed.blocking_end(outcome);
        });
        Ok(batches)
    }

    fn send_json(&self, scan: &Scan, feed: &mut Feed) -> Result<()> {
        let filtered: Vec<&str> = scan.filters.iter().flat_map(Filter::columns).collect();
        let is_used =
            |column: &&ColumnSchema| scan.columns.contains(&column.name) || filtered.contains(&&*column.name);
        let columns: Vec<ColumnSchema> = scan.table.columns.iter().filter(is_used).cloned().collect();
        let names_files = self.is_stack && columns.iter().any(|column| column.name == FILE_COLUMN);
        let mut reader = RowReader::new(&self.name, &columns, &[], false);
        let mut sieve = Sieve::new(scan);
        for file in &self.files {
            let shown = self.shown(file);
            json::each_row(file, &shown, |row| {
                let named = names_files.then(|| {
                    let mut row = row.to_owned();
                    row.append(cstr!("_file"), shown.as_str());
                    row
                });
                if let Some(batch) = reader.read(named.as_deref().unwrap_or(row))? {
                    feed.blocking_send(sieve.sift(&batch)?)?;
                }
                if feed.stop.is_cancelled() {
                    Err(failure::cancelled(&self.name.source))
                } else {
                    Ok(!sieve.is_done())
                }
            })?;
        }
        feed.blocking_send(sieve.sift(&reader.rest()?)?)
    }
}
