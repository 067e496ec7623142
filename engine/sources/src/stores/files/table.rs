//! One table of JSON or Parquet files.

use std::sync::Arc;

use quern_core::{ColumnSchema, Request, Result, TableRef, TableSchema};
use quern_sheets::Note;
use tokio_util::sync::CancellationToken;

use super::{FileSet, Format, Origin};
use crate::{Batches, Scan};

/// The lineage column of a stack of files.
pub(super) const FILE_COLUMN: &str = "_file";

pub(super) struct FileTable {
    pub(super) name: TableRef,
    pub(super) set: FileSet,
    pub(super) origin: Arc<Origin>,
}

pub(super) struct Description {
    pub(super) schema: TableSchema,
    /// What was assumed in reading the files.
    pub(super) notes: Vec<Note>,
}

impl FileTable {
    pub(super) fn is_stack(&self) -> bool {
        self.set.folder.is_some()
    }

    pub(super) fn describe(&self, stop: &CancellationToken) -> Result<Description> {
        if self.set.format == Format::Parquet { self.describe_parquet() } else { self.describe_json(stop) }
    }

    pub(super) fn scan(self, scan: Scan, request: &Request) -> Result<Batches> {
        match self.set.format {
            Format::Parquet => self.scan_parquet(scan, request),
            _ => self.scan_json(scan, request),
        }
    }

    pub(super) fn description(
        &self,
        mut columns: Vec<ColumnSchema>,
        rows: u64,
        notes: Vec<Note>,
    ) -> Description {
        for column in &mut columns {
            column.is_lineage = self.is_stack() && column.name == FILE_COLUMN;
        }
        let schema =
            TableSchema { estimated_rows: Some(rows), ..TableSchema::new(self.name.clone(), columns) };
        Description { schema, notes }
    }
}

/// The note on a column that only some parts of a stack have; `parts` says what they are.
pub(crate) fn lacking_note(
    table: &str,
    column: &str,
    having: usize,
    all: usize,
    parts: &str,
) -> Option<Note> {
    let lacking = all.checked_sub(having).filter(|lacking| *lacking > 0)?;
    Some(column_note(table, column, &format!("it is null for the {lacking} of {all} {parts} that lack it")))
}

pub(super) fn column_note(table: &str, column: &str, text: &str) -> Note {
    Note { column: Some(column.to_owned()), text: format!("{table}: column `{column}`: {text}") }
}
