//! JSON files as a table.

use std::path::Path;

use itertools::Itertools;
use mongodb::bson::raw::{CString, cstr};
use mongodb::bson::{RawBson, RawDocument};
use quern_core::{ColumnSchema, DataType, Error, ErrorCode, Request, Result, Value};
use tokio_util::sync::CancellationToken;

use crate::batches::Feed;
use crate::documents::{RowReader, Shape};
use crate::files::partition_values;
use crate::files::table::{Description, FILE_COLUMN, FileTable};
use crate::matching::{self, Sieve};
use crate::{Batches, Filter, Scan, failure};

const MOST_NOTES: usize = 5;

impl FileTable {
    /// A JSON file is typed from all its rows.
    pub(in crate::files) fn describe_json(&self, stop: &CancellationToken) -> Result<Description> {
        let (mut shape, mut rows, mut notes) = (Shape::default(), 0, Vec::new());
        for file in &self.set.files {
            notes.extend(self.each_row(file, |row| {
                rows += 1;
                shape.add_row(row).map_err(Error::internal)?;
                failure::require_few_columns(&self.name, shape.width()).map_err(|error| {
                    error.with_hint("if each field is a row, set `orient: index` under `read`")
                })?;
                Ok(!stop.is_cancelled())
            })?);
        }
        let mut columns = shape.columns();
        if self.is_stack() && columns.iter().any(|column| column.name == FILE_COLUMN) {
            let message =
                format!("{} has a field `{FILE_COLUMN}`, which `union` needs for the file's name", self.name);
            return Err(Error::new(ErrorCode::InvalidFile, message).with_hint("rename the field"));
        }
        // A table needs a column, even with no rows.
        if columns.is_empty() {
            columns.push(ColumnSchema::new("value", DataType::Text));
        }
        columns.extend(self.is_stack().then(|| ColumnSchema::new(FILE_COLUMN, DataType::Text)));
        let notes = notes.iter().unique().take(MOST_NOTES).map(|note| format!("{}: {note}", self.name.table));
        Ok(self.description(columns, rows, notes.collect()))
    }

    pub(in crate::files) fn scan_json(self, scan: Scan, request: &Request) -> Result<Batches> {
        let (mut feed, batches) =
            Batches::channel(&self.name.source, &matching::explain(&scan)?, scan.output()?, request);
        tokio::task::spawn_blocking(move || {
            let outcome = self.send(&scan, &mut feed);
            feed.blocking_end(outcome);
        });
        Ok(batches)
    }

    fn send(&self, scan: &Scan, feed: &mut Feed) -> Result<()> {
        let filtered: Vec<&str> = scan.filters.iter().flat_map(Filter::columns).collect();
        let is_used =
            |column: &&ColumnSchema| scan.columns.contains(&column.name) || filtered.contains(&&*column.name);
        let columns: Vec<ColumnSchema> = scan.table.columns.iter().filter(is_used).cloned().collect();
        let names_files = self.is_stack() && columns.iter().any(|column| column.name == FILE_COLUMN);
        let mut reader = RowReader::new(&self.name, &columns, &[], false);
        let mut sieve = Sieve::new(scan);
        for file in &self.set.files {
            let shown = self.origin.shown(file);
            self.each_row(file, |row| {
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

    /// A file's rows, each with the fields of its partition that it lacks.
    fn each_row(
        &self,
        file: &Path,
        mut take: impl FnMut(&RawDocument) -> Result<bool>,
    ) -> Result<Option<String>> {
        let shown = self.origin.shown(file);
        let partition = if self.is_stack() { partition_values(Path::new(&shown)) } else { Vec::new() };
        let fields = partition.into_iter().map(|(key, value)| {
            let value = match value {
                Value::Null => RawBson::Null,
                Value::Integer(number) => RawBson::Int64(number),
                text => RawBson::String(text.to_string()),
            };
            Ok((CString::try_from(key).map_err(|cause| failure::failed(&self.name.source, cause))?, value))
        });
        let fields: Vec<(CString, RawBson)> = fields.collect::<Result<_>>()?;
        super::each_row(file, &shown, &self.origin.settings.for_file(&shown), |mut row| {
            for (key, value) in &fields {
                if row.get(key.as_str()).is_ok_and(|own| own.is_none()) {
                    row.append(key, value.as_raw_bson_ref());
                }
            }
            take(&row)
        })
    }
}
