//! Runs the finished statement, and hands over its rows: a page of them, a kept table or a file.

mod evidence;
mod export;
mod weight;

use itertools::Itertools;
use quern_core::names::quote_identifier;
use quern_core::wording::counted;
use quern_core::{Error, ErrorCode, Result};
use quern_sources::{json_rows, parse_duckdb_type};

pub(crate) use self::evidence::evidence;
pub(crate) use self::export::Export;
use crate::job::Job;
use crate::statement::Statement;
use crate::syntax::{Node, Syntax, build, distinct_names};
use crate::workspace::KEPT_CATALOG;
use crate::{KeptResult, Output};

/// Limits a statement with no limit of its own to one row past the page. Gives the rows left to skip.
pub(crate) fn limit_to_page(tree: &mut Node, job: &Job) -> u64 {
    if tree.items("modifiers").iter().any(|modifier| modifier.kind().starts_with("LIMIT")) {
        return job.query.offset;
    }
    tree.push("modifiers", build::limit(job.max_rows().saturating_add(1), job.query.offset));
    0
}

pub(crate) fn rows(statement: &Statement, sql: &str) -> Result<Output> {
    let Some(folder) = statement.kept_in.clone() else { return page(statement, sql) };
    let (workspace, table) = (&statement.workspace, format!("{KEPT_CATALOG}.main.result"));
    workspace.execute(&format!("CREATE TABLE {table} ({}) AS {sql}", quoted_names(statement).join(", ")))?;
    let row_count = workspace.row(&format!("SELECT count(*) FROM {table}"))?.count(0);
    let output = page(statement, &format!("FROM {table}"))?;
    workspace.execute(&format!("DETACH {KEPT_CATALOG}"))?;
    let origins = statement.facts.outputs.iter().map(|(origin, collation)| {
        (origin.as_ref().map(|it| statement.facts.key_origin(it)), collation.clone())
    });
    let kept =
        KeptResult { columns: statement.columns.clone(), row_count, folder, origins: origins.collect() };
    Ok(Output { row_count: Some(row_count), kept: Some(kept), ..output })
}

fn page(statement: &Statement, sql: &str) -> Result<Output> {
    let types = statement.columns.iter().map(|column| parse_duckdb_type(&column.type_name)).collect_vec();
    let mut output = Output { columns: statement.columns.clone(), ..Output::default() };
    let (mut to_skip, most) = (statement.rows_to_skip, statement.job.max_rows());
    let mut bytes = 0;
    statement.workspace.stream(sql, |batch| {
        let skipped = to_skip.min(batch.num_rows() as u64) as usize;
        to_skip -= skipped as u64;
        let taken = (most - output.rows.len() as u64).min((batch.num_rows() - skipped) as u64) as usize;
        let wanted = batch.slice(skipped, taken);
        bytes += if taken > 0 { weight::weight(&wanted, &types) } else { 0 };
        reserve(bytes, output.rows.len() + taken, &statement.job)?;
        output.rows.extend(json_rows(&wanted, &types)?);
        output.truncated = skipped + taken < batch.num_rows();
        statement.job.go_on().map(|()| !output.truncated)
    })?;
    let is_whole = !output.truncated && (statement.job.query.offset == 0 || !output.rows.is_empty());
    output.row_count = is_whole.then(|| statement.job.query.offset + output.rows.len() as u64);
    Ok(output)
}

fn reserve(bytes: u64, rows: usize, job: &Job) -> Result<()> {
    let most = job.engine.memory.largest_reservation(job.limits());
    if bytes <= most {
        return job.engine.memory.reserve(bytes, &job.request.memory);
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
fn names(statement: &Statement) -> Vec<String> {
    let mut names = statement.columns.iter().map(|column| column.name.clone()).collect_vec();
    distinct_names(&mut names);
    names
}

fn quoted_names(statement: &Statement) -> Vec<String> {
    names(statement).iter().map(|name| quote_identifier(name)).collect()
}
