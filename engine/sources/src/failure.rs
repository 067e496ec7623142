//! The errors that all stores share, each naming its source.

use std::fmt::Display;

use quern_core::{Error, ErrorCode, TableRef};

/// Whether a scan ended because the table no longer fits the schema it was planned with. Describing the
/// table again gives wider types, and the query can then run again.
pub fn is_schema_change(error: &Error) -> bool {
    error.code == ErrorCode::Conflict
}

pub(crate) fn schema_change(table: &TableRef, cause: impl Display) -> Error {
    Error::new(ErrorCode::Conflict, format!("{table} does not fit the schema that was read earlier: {cause}"))
        .with_hint("run the query again; the table's types are then read afresh")
}

pub(crate) fn unavailable(source: &str, cause: impl Display) -> Error {
    Error::new(ErrorCode::SourceUnavailable, format!("source `{source}` is unavailable: {cause}"))
        .with_hint(format!("check that the store is up, and the settings under `sources.{source}`"))
}

pub(crate) fn failed(source: &str, cause: impl Display) -> Error {
    Error::new(ErrorCode::QueryFailed, format!("source `{source}`: {cause}"))
}

pub(crate) fn cancelled(source: &str) -> Error {
    Error::new(ErrorCode::Cancelled, format!("the query was stopped while it waited for source `{source}`"))
}

pub(crate) fn unsupported(source: &str, cause: impl Display) -> Error {
    Error::new(ErrorCode::Unsupported, format!("source `{source}`: {cause}"))
}

pub(crate) fn unknown_table(table: &TableRef) -> Error {
    Error::new(ErrorCode::UnknownTable, format!("there is no table {table}"))
}

pub(crate) fn parameter_count(source: &str, wanted: usize, given: usize) -> Error {
    Error::invalid(format!(
        "source `{source}`: the statement takes {wanted} parameters and was given {given}"
    ))
}

/// Documents that use data as field names would otherwise make a table of endless width.
pub(crate) fn require_few_columns(table: &TableRef, columns: usize) -> Result<(), Error> {
    const MOST_COLUMNS: usize = 10_000;
    if columns <= MOST_COLUMNS {
        return Ok(());
    }
    Err(Error::new(ErrorCode::LimitExceeded, format!("{table} has over {MOST_COLUMNS} different fields")))
}
