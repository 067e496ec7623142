//! Rows that Quern computed itself, and holds in a DuckDB file.

use std::path::PathBuf;

use quern_core::{Request, Result};

use super::dialect::DuckDb;
use super::session::Session;
use crate::{Batches, Scan, SourceKind, blocking};

/// The kind of the source that a dataset's views form.
pub static VIEW_KIND: SourceKind =
    SourceKind { push_down: &DuckDb { relation: None }, ..SourceKind::new("view", "view") };

/// Scans `relation` in the place of the scan's table. The file may be deleted once this returns.
pub async fn scan_computed(
    file: PathBuf,
    relation: String,
    scan: Scan,
    request: &Request,
) -> Result<Batches> {
    let (source, zone) = (scan.table.name.source.clone(), request.time_zone);
    let session = blocking::run_alone(move |_| Session::of_database(source, &file, zone)).await?;
    session.scan(DuckDb { relation: Some(relation) }, scan, request)
}
