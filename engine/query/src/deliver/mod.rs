//! Hands over the rows of a result: a page of them, a kept table or a file.

mod evidence;
mod export;
mod weight;

use std::sync::Arc;

use itertools::Itertools;
use quern_core::wording::counted;
use quern_core::{Error, ErrorCode, Result, ResultColumn};
use quern_sources::{json_rows, parse_duckdb_type};
use tempfile::TempDir;

pub(crate) use self::evidence::evidence;
pub(crate) use self::export::Export;
use crate::bind::BoundSql;
use crate::job::Job;
use crate::syntax::{QueryNode, build, distinct_names, identifiers};
use crate::workspace::KEPT_CATALOG;
use crate::{KeptResult, Output};

pub(crate) struct Delivery<'a> {
    pub(crate) bound: &'a BoundSql,
    pub(crate) columns: &'a [ResultColumn],
    /// Rows of the caller's offset that the statement does not skip by itself.
    pub(crate) rows_to_skip: u64,
}

/// Limits a statement with no limit of its own to one row past the page. Gives the rows left to skip.
pub(crate) fn limit_to_page(tree: &mut QueryNode, job: &Job) -> u64 {
    if tree.modifiers().is_limited() {
        return job.query.offset;
    }
    tree.clauses_mut().1.list.push(build::limit(job.max_rows().saturating_add(1), job.query.offset));
    0
}

/// Keeps every row in `folder`, and gives the first page.
pub(crate) fn keep(delivery: &Delivery, sql: &str, folder: Arc<TempDir>) -> Result<Output> {
    let BoundSql { workspace, facts, .. } = delivery.bound;
    let table = format!("{KEPT_CATALOG}.main.result");
    workspace.execute(&format!("CREATE TABLE {table} ({}) AS {sql}", identifiers(&names(delivery))))?;
    let row_count = workspace.row(&format!("SELECT count(*) FROM {table}"))?.count(0);
    let output = page(delivery, &format!("FROM {table}"))?;
    workspace.execute(&format!("DETACH {KEPT_CATALOG}"))?;
    let (columns, origins) = (delivery.columns.to_vec(), facts.outputs.clone());
    let kept = KeptResult { columns, row_count, folder, origins };
    Ok(Output { row_count: Some(row_count), kept: Some(kept), ..output })
}

pub(crate) fn page(delivery: &Delivery, sql: &str) -> Result<Output> {
    let BoundSql { job, workspace, .. } = delivery.bound;
    let types = delivery.columns.iter().map(|column| parse_duckdb_type(&column.type_name)).collect_vec();
    let mut output = Output { columns: delivery.columns.to_vec(), ..Output::default() };
    let (mut to_skip, most) = (delivery.rows_to_skip, job.max_rows());
    let mut bytes = 0;
    workspace.stream(sql, |batch| {
        let skipped = to_skip.min(batch.num_rows() as u64) as usize;
        to_skip -= skipped as u64;
        let taken = (most - output.rows.len() as u64).min((batch.num_rows() - skipped) as u64) as usize;
        let wanted = batch.slice(skipped, taken);
        bytes += if taken > 0 { weight::weight(&wanted, &types) } else { 0 };
        reserve(bytes, output.rows.len() + taken, job)?;
        output.rows.extend(json_rows(&wanted, &types)?);
        output.truncated = skipped + taken < batch.num_rows();
        job.go_on().map(|()| !output.truncated)
    })?;
    let is_whole = !output.truncated && (job.query.offset == 0 || !output.rows.is_empty());
    output.row_count = is_whole.then(|| job.query.offset + output.rows.len() as u64);
    Ok(output)
}

fn reserve(bytes: u64, rows: usize, job: &Job) -> Result<()> {
    let most = job.resources.memory.largest_reservation(job.limits());
    if bytes <= most {
        return job.resources.memory.reserve(bytes, &job.request.memory);
    }
    let (rows, mib) = (counted(rows as u64, "row"), most >> 20);
    let message = format!(
        "an answer of {rows} needs more than the {mib} MiB that `limits.total_memory` leaves for one"
    );
    Err(Error::new(ErrorCode::LimitExceeded, message).with_hint(
        "lower `max_rows` and get the rest from /results, export with --format, or raise the limit",
    ))
}

/// A table or a file cannot have two columns of one name.
fn names(delivery: &Delivery) -> Vec<String> {
    let mut names = delivery.columns.iter().map(|column| column.name.clone()).collect_vec();
    distinct_names(&mut names);
    names
}
