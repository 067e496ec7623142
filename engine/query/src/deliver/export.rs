//! Writes every row of a result as CSV, JSON Lines or Parquet.

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use itertools::Itertools;
use quern_core::names::{defused, quote_identifier, quote_text};
use quern_core::{Error, ErrorCode, Result};
use quern_sources::{json_rows, parse_duckdb_type};
use serde_json::Value as Json;
use tempfile::TempDir;

use super::{Delivery, names};
use crate::job::{Goal, Job};
use crate::{Destination, ExportFormat, Output};

const BUFFER_BYTES: usize = 64 << 10;

pub(crate) struct Export {
    format: ExportFormat,
    destination: Destination,
    /// Holds the file until it is whole. Text for a writer needs none.
    draft: Option<TempDir>,
}

impl Export {
    pub(crate) fn new(format: ExportFormat, destination: Destination, job: &Job) -> Result<Self> {
        let destination = match destination {
            // A pipe or a device cannot be replaced by renaming.
            Destination::File(path) if path.metadata().is_ok_and(|it| !it.is_file()) => {
                Destination::Writer(Box::new(File::create(&path).map_err(|cause| unwritable(&path, &cause))?))
            }
            Destination::File(path) => Destination::File(path.canonicalize().unwrap_or(path)),
            writer => writer,
        };
        let draft = match &destination {
            Destination::File(path) => {
                let folder = path.parent().filter(|it| !it.as_os_str().is_empty()).unwrap_or(Path::new("."));
                let draft = folder
                    .canonicalize()
                    .and_then(|it| tempfile::Builder::new().prefix(".quern-export-").tempdir_in(it));
                Some(draft.map_err(|cause| unwritable(path, &cause))?)
            }
            Destination::Writer(_) if format == ExportFormat::Parquet => {
                Some(job.resources.instances.spill.folder()?)
            }
            Destination::Writer(_) => None,
        };
        Ok(Self { format, destination, draft })
    }

    fn draft_file(&self) -> Option<PathBuf> {
        self.draft.as_ref().map(|folder| folder.path().join("export"))
    }

    pub(crate) fn goal(&self) -> Goal {
        Goal::Export(self.draft_file())
    }

    pub(crate) fn write(&mut self, delivery: &Delivery, sql: &str) -> Result<Output> {
        let output = match (self.draft_file(), &mut self.destination) {
            (Some(file), _) if self.format == ExportFormat::Parquet => {
                Output { row_count: Some(parquet(delivery, sql, &file)?), ..Output::default() }
            }
            (Some(file), _) => {
                text(delivery, sql, self.format, &mut File::create(file).map_err(interrupted)?)?
            }
            (None, Destination::Writer(writer)) => {
                text(delivery, sql, self.format, writer).map_err(without_retry)?
            }
            (None, Destination::File(_)) => return Err(Error::internal("an export to a file has no draft")),
        };
        Ok(Output { columns: delivery.columns.to_vec(), ..output })
    }

    pub(crate) fn finish(mut self, job: &Job) -> Result<()> {
        job.go_on()?;
        match (self.draft_file(), &mut self.destination) {
            (Some(draft), Destination::File(path)) => {
                std::fs::rename(draft, &path).map_err(|cause| unwritable(path, &cause))
            }
            (Some(draft), Destination::Writer(writer)) => File::open(draft)
                .and_then(|mut file| io::copy(&mut file, writer))
                .and_then(|_| writer.flush())
                .map_err(interrupted),
            (None, _) => Ok(()),
        }
    }
}

fn parquet(delivery: &Delivery, sql: &str, file: &Path) -> Result<u64> {
    let names = names(delivery).iter().map(|name| quote_identifier(name)).collect_vec();
    // DuckDB would write a 128-bit integer as a double.
    let exact = names.iter().zip(delivery.columns).map(|(name, column)| {
        match column.type_name.replace("UHUGEINT", "HUGEINT") {
            wide if wide.trim_end_matches("[]") == "HUGEINT" => {
                format!("CAST({name} AS {}) AS {name}", wide.replace("HUGEINT", "DECIMAL(38,0)"))
            }
            _ => name.clone(),
        }
    });
    let rows =
        format!("SELECT {} FROM ({sql}) AS result({})", exact.collect_vec().join(", "), names.join(", "));
    let file = quote_text(&file.to_string_lossy());
    let copy = format!("COPY ({rows}) TO {file} (FORMAT parquet, USE_TMP_FILE false)");
    Ok(delivery.bound.workspace.row(&copy)?.count(0))
}

/// Values take the same forms as in an answer.
fn text(delivery: &Delivery, sql: &str, format: ExportFormat, writer: &mut dyn Write) -> Result<Output> {
    let types = delivery.columns.iter().map(|column| parse_duckdb_type(&column.type_name)).collect_vec();
    let names = names(delivery).into_iter().map(Json::String).collect_vec();
    let mut writer = BufWriter::with_capacity(BUFFER_BYTES, writer);
    // The header waits for the first rows, so that a query which fails at once writes nothing.
    let mut header = (format == ExportFormat::Csv).then_some(names.clone());
    let (mut count, mut formulas) = (0, 0);
    delivery.bound.workspace.stream(sql, |batch| {
        for row in header.take().into_iter().chain(json_rows(&batch, &types)?) {
            let written = if format == ExportFormat::Csv {
                csv_line(row, &mut formulas, &mut writer)
            } else {
                json_line(&names, &row, &mut writer)
            };
            written.map_err(interrupted)?;
        }
        count += batch.num_rows() as u64;
        delivery.bound.job.go_on().map(|()| true)
    })?;
    header.map_or(Ok(()), |names| csv_line(names, &mut formulas, &mut writer)).map_err(interrupted)?;
    writer.flush().map_err(interrupted)?;
    let note = format!(
        "{formulas} of the cells got a leading ' so that no spreadsheet runs them as formulas; \
         jsonl and parquet keep text as it is"
    );
    let assumptions = (formulas > 0).then_some(note).into_iter().collect();
    Ok(Output { row_count: Some(count), assumptions, ..Output::default() })
}

/// Null is an empty field and empty text is `""`, which a general CSV writer cannot tell apart.
fn csv_line(row: Vec<Json>, formulas: &mut u64, writer: &mut impl Write) -> io::Result<()> {
    for (at, mut cell) in row.into_iter().enumerate() {
        writer.write_all(if at > 0 { b"," } else { b"" })?;
        if let Some(harmless) = cell.as_str().and_then(defused) {
            cell = harmless.into();
            *formulas += 1;
        }
        match &cell {
            Json::Null => {}
            Json::Number(_) | Json::Bool(_) => serde_json::to_writer(&mut *writer, &cell)?,
            Json::String(text) if !text.is_empty() && !text.contains([',', '"', '\n', '\r']) => {
                writer.write_all(text.as_bytes())?
            }
            Json::String(text) => write!(writer, "\"{}\"", text.replace('"', "\"\""))?,
            nested => write!(writer, "\"{}\"", nested.to_string().replace('"', "\"\""))?,
        }
    }
    writer.write_all(b"\n")
}

fn json_line(names: &[Json], row: &[Json], writer: &mut impl Write) -> io::Result<()> {
    for (at, (name, cell)) in names.iter().zip(row).enumerate() {
        writer.write_all(if at > 0 { b"," } else { b"{" })?;
        serde_json::to_writer(&mut *writer, name)?;
        writer.write_all(b":")?;
        serde_json::to_writer(&mut *writer, cell)?;
    }
    writer.write_all(b"}\n")
}

/// Rows have gone out already, and a second try would repeat them.
fn without_retry(error: Error) -> Error {
    if quern_sources::is_schema_change(&error) {
        Error { code: ErrorCode::QueryFailed, ..error }
    } else {
        error
    }
}

fn unwritable(path: &Path, cause: &io::Error) -> Error {
    Error::invalid(format!("{} cannot be written: {cause}", path.display()))
        .with_hint("name a file in a folder that exists and can be written to")
}

fn interrupted(cause: io::Error) -> Error {
    match cause.kind() {
        io::ErrorKind::BrokenPipe => Error::new(ErrorCode::Cancelled, "the export's reader went away"),
        _ => Error::new(ErrorCode::QueryFailed, format!("the export could not be written: {cause}")),
    }
}
