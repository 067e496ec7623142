//! Databases that are built from a suite's files, in a folder that lasts as long as the run.

use std::path::{Path, PathBuf};

use quern_core::{Error, ErrorCode, Result};
use rusqlite::limits::Limit;
use tempfile::TempDir;

use crate::files;

pub(super) struct Scratch(TempDir);

impl Scratch {
    pub(super) fn new() -> Result<Self> {
        tempfile::tempdir().map(Self).map_err(|cause| files::unwritable(&std::env::temp_dir(), cause))
    }

    /// The database that a SQLite script makes.
    pub(super) fn sqlite(&self, name: &str, script: &Path) -> Result<PathBuf> {
        let (file, text) = (self.0.path().join(format!("{name}.sqlite")), files::read_text(script)?);
        let build = || {
            let connection = rusqlite::Connection::open(&file)?;
            // The script can then write no other file.
            connection.set_limit(Limit::SQLITE_LIMIT_ATTACHED, 0)?;
            // Keys go unchecked in SQLite's own shell too, so scripts fill their tables in any order.
            connection.execute_batch("PRAGMA foreign_keys = OFF; PRAGMA synchronous = OFF")?;
            connection.execute_batch(&text)
        };
        build().map_err(|failure| {
            let message = match failure {
                rusqlite::Error::SqlInputError { msg, sql: rest, offset, .. } => {
                    let at = text.len().saturating_sub(rest.len()) + usize::try_from(offset).unwrap_or(0);
                    let line = text.bytes().take(at).filter(|byte| *byte == b'\n').count() + 1;
                    format!("{}:{line}: {msg}", script.display())
                }
                other => format!("{}: {other}", script.display()),
            };
            Error::new(ErrorCode::InvalidConfig, message).with_hint("write the script in SQLite's dialect")
        })?;
        Ok(file)
    }

    /// A database whose one table is a CSV or JSON file, as DuckDB's own readers see it.
    pub(super) fn duckdb(&self, name: &str, data: &Path) -> Result<PathBuf> {
        let file = self.0.path().join(format!("{name}.duckdb"));
        let reader = if files::has_ending(data, "csv") { "read_csv" } else { "read_json" };
        let table = files::stem(data).replace('"', "\"\"");
        let build = || {
            let config = duckdb::Config::default().enable_autoload_extension(false)?;
            let statement = format!("CREATE TABLE \"{table}\" AS FROM {reader}(?)");
            duckdb::Connection::open_with_flags(&file, config)?.execute(&statement, [data.to_string_lossy()])
        };
        build().map_err(|cause| files::unreadable(data, cause))?;
        Ok(file)
    }
}
