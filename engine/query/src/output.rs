//! What the engine gives back.

use std::fmt;
use std::path::PathBuf;
use std::sync::Arc;

use quern_core::names::{quote_identifier, quote_text};
use quern_core::wording::as_text;
use quern_core::{Answer, Check, Collation, ColumnRef, Evidence, ResultColumn, Status, TableRef};
use quern_dataset::Table;
use quern_sources::InPlace;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value as Json;
use tempfile::TempDir;

#[derive(Clone, Debug, Default)]
pub struct Output {
    pub columns: Vec<ResultColumn>,
    /// In the contract's JSON forms. Empty for an export.
    pub rows: Vec<Vec<Json>>,
    pub truncated: bool,
    /// The size of the whole result; unknown when it was truncated and not kept.
    pub row_count: Option<u64>,
    pub checks: Vec<Check>,
    pub assumptions: Vec<String>,
    pub sources: Vec<Evidence>,
    pub kept: Option<KeptResult>,
}

/// The answer to SQL that the caller wrote, and so is trusted to mean what it says.
impl From<Output> for Answer {
    fn from(output: Output) -> Self {
        let text = match (output.rows.as_slice(), output.row_count) {
            ([row], Some(1)) if row.len() == 1 => as_text(&row[0]),
            (rows, _) if output.truncated => format!("The first {} rows; there are more.", rows.len()),
            (_, Some(1)) => "1 row.".to_owned(),
            (rows, count) => format!("{} rows.", count.unwrap_or(rows.len() as u64)),
        };
        Self {
            confidence: Check::confidence(1.0, &output.checks),
            columns: output.columns,
            rows: output.rows,
            truncated: output.truncated,
            checks: output.checks,
            assumptions: output.assumptions,
            sources: output.sources,
            ..Self::new(Status::Answered, text)
        }
    }
}

/// A whole result on disk, which later queries can read as a table. The last clone deletes it.
#[derive(Clone, Debug)]
pub struct KeptResult {
    pub columns: Vec<ResultColumn>,
    pub row_count: u64,
    pub(crate) folder: Arc<TempDir>,
    /// For each column, the stored column whose values it holds, so that links still apply to it, and how they
    /// compare.
    pub(crate) origins: Vec<(Option<KeyOrigin>, Collation)>,
}

#[derive(Clone, Debug)]
pub(crate) struct KeyOrigin {
    pub(crate) table: Arc<Table>,
    pub(crate) column: ColumnRef,
}

impl KeptResult {
    pub(crate) fn file(&self) -> PathBuf {
        self.folder.path().join(crate::workspace::KEPT_FILE)
    }

    pub(crate) fn in_place(&self) -> InPlace {
        let catalog = quote_identifier(&self.folder.path().file_name().unwrap_or_default().to_string_lossy());
        let file = quote_text(&self.file().to_string_lossy());
        InPlace {
            attach: Some(format!("ATTACH IF NOT EXISTS {file} AS {catalog} (READ_ONLY)")),
            files: Vec::new(),
            relation: format!("{catalog}.main.result"),
        }
    }
}

/// One reference to a table in a statement, with every column that it reads. A trace lists them in `reads`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TableRead {
    pub table: TableRef,
    pub columns: Vec<String>,
}

/// What a statement would read and return.
#[derive(Clone, Debug, PartialEq)]
pub struct Validated {
    pub columns: Vec<ResultColumn>,
    pub tables: Vec<TableRef>,
}

/// How a statement would be split between the stores and the local DuckDB.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct Explanation {
    pub reads: Vec<ExplainedRead>,
    /// The statement that finishes the work over what was read.
    pub local_sql: String,
    pub columns: Vec<ResultColumn>,
    pub assumptions: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct ExplainedRead {
    /// The name under which `local_sql` reads it.
    pub name: String,
    pub source: String,
    pub tables: Vec<String>,
    /// The query in the store's own language.
    pub query: String,
    /// What the store does.
    pub pushed: Vec<String>,
    /// What stays local, and why.
    pub local: Vec<String>,
}

impl fmt::Display for Explanation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for read in &self.reads {
            writeln!(f, "{}: {}", read.name, read.tables.join(", "))?;
            writeln!(f, "  query:  {}", read.query)?;
            read.pushed.iter().try_for_each(|piece| writeln!(f, "  pushed: {piece}"))?;
            read.local.iter().try_for_each(|piece| writeln!(f, "  local:  {piece}"))?;
        }
        write!(f, "then, locally: {}", self.local_sql)?;
        self.assumptions.iter().try_for_each(|assumption| write!(f, "\nassuming: {assumption}"))
    }
}
