//! A sandboxed DuckDB over one database file or a few Parquet files.

use std::fs::File;
use std::path::{Path, PathBuf};
use std::time::Duration;

use arrow::compute::{CastOptions, cast_with_options};
use arrow::record_batch::{RecordBatch, RecordBatchOptions};
use duckdb::core::LogicalTypeId;
use duckdb::types::Value as Bound;
use duckdb::{AccessMode, Config, Connection, Row};
use quern_core::names::quote_text;
use quern_core::{ColumnSchema, DataType, Error, Request, Result, TableSchema, Tz, Value};
use rustix::process::{Flock, FlockType, fcntl_getlk};
use tokio_util::sync::CancellationToken;
use tokio_util::task::AbortOnDropHandle;

use super::SIGNATURE;
use super::dialect::DuckDb;
use crate::batches::Feed;
use crate::memory::require_columns;
use crate::scan::PushDown;
use crate::select::Dialect;
use crate::types::data_type_of;
use crate::{Batches, NativeRows, Scan, arrow_schema, duckdb_column, failure, json_rows, stamp};

pub(crate) struct Session {
    pub(crate) source: String,
    connection: Connection,
}

impl Session {
    pub(crate) fn of_database(source: String, file: &Path, zone: Option<Tz>) -> Result<Self> {
        stamp::require_database(&source, file)?;
        let open = || {
            let config = config()?.access_mode(AccessMode::ReadOnly)?.enable_external_access(false)?;
            Connection::open_with_flags(file, config)
        };
        // DuckDB gives no code with its errors, so the file itself is asked for the cause.
        let connection = open().map_err(|error| {
            let shown = file.display();
            if is_locked_for_writing(file) {
                failure::unavailable(&source, format!("another program has {shown} open for writing"))
                    .with_hint(
                        "close it there, or open it read-only there: DuckDB lets nobody read meanwhile",
                    )
            } else if SIGNATURE.is_in(file).is_ok_and(|is_one| !is_one) {
                failure::unavailable(&source, format!("{shown} is not a DuckDB database"))
                    .with_hint("if it is a SQLite file, set `kind: sqlite`")
            } else {
                failure::unavailable(&source, error)
            }
        })?;
        Self { source, connection }
            .locked(&zone.map(|zone| format!("SET GLOBAL TimeZone = '{zone}';")).unwrap_or_default())
    }

    pub(crate) fn of_files(source: String, files: &[PathBuf]) -> Result<Self> {
        let connection = config().and_then(Connection::open_in_memory_with_flags).map_err(Error::internal)?;
        let paths: Vec<String> = files.iter().map(|file| quote_text(&file.to_string_lossy())).collect();
        let sandbox =
            format!("SET allowed_paths = [{}]; SET enable_external_access = false;", paths.join(", "));
        Self { source, connection }.locked(&sandbox)
    }

    fn locked(self, setup: &str) -> Result<Self> {
        // A DuckDB without ICU has no such setting, and is always in UTC.
        let _ = self.connection.execute_batch("SET GLOBAL TimeZone = 'UTC'");
        // In DuckDB 2.0.0 that optimiser gives wrong rows for some outer joins under `HAVING`.
        let lock = format!(
            "{setup} SET disabled_optimizers = 'statistics_propagation'; SET lock_configuration = true"
        );
        self.connection.execute_batch(&lock).map_err(|error| self.error(&error))?;
        Ok(self)
    }

    /// Another connection to the same open database.
    pub(crate) fn sibling(&self) -> Result<Self> {
        let connection = self.connection.try_clone().map_err(Error::internal)?;
        Ok(Self { source: self.source.clone(), connection })
    }

    fn error(&self, error: &duckdb::Error) -> Error {
        let message = error.to_string();
        failure::failed(&self.source, message.split("\n\nLINE ").next().unwrap_or(&message))
    }

    pub(crate) fn each_row<T>(
        &self,
        sql: &str,
        read: impl FnMut(&Row<'_>) -> duckdb::Result<T>,
    ) -> Result<Vec<T>> {
        let run = || self.connection.prepare(sql)?.query_map([], read)?.collect::<duckdb::Result<_>>();
        run().map_err(|error| self.error(&error))
    }

    pub(crate) fn columns(&self, relation: &str) -> Result<Vec<ColumnSchema>> {
        let sql = format!("DESCRIBE SELECT * FROM {relation}");
        self.each_row(&sql, |row| Ok(duckdb_column(row.get::<_, String>(0)?, row.get(1)?)))
    }

    /// Keeps interrupting once `stop` fires, because DuckDB forgets an interrupt that comes before its query.
    pub(super) fn until_stopped<T>(
        &self,
        stop: CancellationToken,
        work: impl FnOnce() -> Result<T>,
    ) -> Result<T> {
        let (handle, stopped) = (self.connection.interrupt_handle(), stop.clone().cancelled_owned());
        let _watch = AbortOnDropHandle::new(tokio::spawn(async move {
            stopped.await;
            loop {
                handle.interrupt();
                tokio::time::sleep(Duration::from_millis(20)).await;
            }
        }));
        work().map_err(|error| if stop.is_cancelled() { failure::cancelled(&self.source) } else { error })
    }

    pub(crate) fn scan(self, dialect: DuckDb, scan: Scan, request: &Request) -> Result<Batches> {
        Batches::from_thread(dialect.explain(&scan)?, scan, request, move |scan, sql, feed| {
            self.until_stopped(feed.stop.clone(), || {
                self.send(&dialect.relation(&scan.table), scan, sql, feed)
            })
        })
    }

    fn send(&self, relation: &str, scan: &Scan, sql: &str, feed: &mut Feed) -> Result<()> {
        // The statement casts each column to its planned type, which would hide a change.
        require_columns(scan, &TableSchema::new(scan.table.name.clone(), self.columns(relation)?))?;
        let schema = arrow_schema(&scan.output()?);
        let strict = CastOptions { safe: false, ..CastOptions::default() };
        let mut statement = self.connection.prepare(sql).map_err(|error| self.error(&error))?;
        drop(statement.stream_arrow([]).map_err(|error| self.error(&error))?);
        while let Some(chunk) = statement.step().map_err(|error| self.error(&error))? {
            let arrays = schema.fields().iter().zip(chunk.columns());
            let options = RecordBatchOptions::new().with_row_count(Some(arrow::array::Array::len(&chunk)));
            let batch = arrays
                .map(|(field, array)| cast_with_options(array, field.data_type(), &strict))
                .collect::<Result<_, _>>()
                .and_then(|arrays| RecordBatch::try_new_with_options(schema.clone(), arrays, &options));
            feed.blocking_send(batch.map_err(Error::internal)?)?;
        }
        Ok(())
    }

    pub(crate) fn native(&self, sql: &str, params: &[Value], max_rows: usize) -> Result<NativeRows> {
        let fail = |error| self.error(&error);
        let mut statement = self.connection.prepare(sql).map_err(fail)?;
        if statement.parameter_count() != params.len() {
            return Err(failure::parameter_count(&self.source, statement.parameter_count(), params.len()));
        }
        let schema = statement
            .stream_arrow(duckdb::params_from_iter(params.iter().map(bound)))
            .map_err(fail)?
            .get_schema();
        let types = schema.fields().iter().enumerate().map(|(at, field)| {
            let logical = statement.column_logical_type(at);
            match logical.try_id() {
                Ok(LogicalTypeId::Hugeint) => DataType::Other("HUGEINT".to_owned()),
                Ok(LogicalTypeId::Uuid) => DataType::Uuid,
                _ if logical.get_alias().is_some_and(|alias| alias == "JSON") => DataType::Json,
                _ => data_type_of(field.data_type()),
            }
        });
        let types: Vec<DataType> = types.collect();
        let mut rows = Vec::new();
        while rows.len() <= max_rows
            && let Some(chunk) = statement.step().map_err(fail)?
        {
            rows.extend(json_rows(&RecordBatch::from(&chunk), &types)?);
        }
        let names = schema.fields().iter().map(|field| field.name().clone());
        Ok(NativeRows::new(names.zip(types), rows, max_rows))
    }
}

fn is_locked_for_writing(file: &Path) -> bool {
    let conflict =
        File::open(file).and_then(|file| Ok(fcntl_getlk(file, &Flock::from(FlockType::ReadLock))?));
    conflict.is_ok_and(|lock| lock.is_some())
}

/// Nothing is loaded, and nothing is written beside the user's file.
fn config() -> duckdb::Result<Config> {
    Config::default().enable_autoload_extension(false)?.with("temp_directory", "")
}

fn bound(value: &Value) -> Bound {
    match value {
        Value::Null => Bound::Null,
        Value::Boolean(flag) => Bound::Boolean(*flag),
        Value::Integer(number) => Bound::BigInt(*number),
        Value::Double(number) => Bound::Double(*number),
        Value::Bytes(bytes) => Bound::Blob(bytes.clone()),
        Value::List(items) => Bound::List(items.iter().map(bound).collect()),
        other => Bound::Text(other.to_string()),
    }
}
