//! Runs a whole statement on Trino, for a dataset whose settings say so.
//!
//! The statement is guarded and bound as ever, so its links are applied by now. Only what is known to mean
//! the same in Trino is translated; anything else is refused before Trino is called.

mod calls;
mod expression;
mod gauge;
mod select;
mod tables;
mod vetting;

use std::sync::Arc;

use itertools::Itertools;
use quern_config::datasets::TrinoRouting;
use quern_core::names::quote_identifier;
use quern_core::{DataType, Error, ErrorCode, Result, ResultColumn};
use quern_sources::Batches;

use crate::ExplainedRead;
use crate::bind::BoundSql;
use crate::bind::input::Input;
use crate::checks::Gauge;
use crate::job::Job;

/// The local table that receives Trino's rows.
const RESULT: &str = "trino_result";

pub(crate) fn takes(job: &Job, inputs: &[Arc<Input>]) -> bool {
    let settings = job.dataset.settings();
    // A view's own statement runs there, and its rows are then here.
    let reads_a_view = inputs.iter().any(|input| settings.is_views(&input.table.name.source));
    settings.trino.is_some() && !reads_a_view && inputs.iter().any(|input| input.source.is_some())
}

/// Loads Trino's result for [`local_sql`] to read, and then lets `check` measure there.
pub(crate) fn run<T>(statement: &BoundSql, check: impl FnOnce(&dyn Gauge) -> Result<T>) -> Result<T> {
    let (writer, job) = (Writer::new(statement)?, &statement.job);
    let sql = writer.query(&statement.tree)?;
    vetting::vet(statement)?;
    let _awaiting = job.progress.awaiting(&writer.routing.source);
    let mut batches = writer.start(&sql)?;
    let columns = batches.columns().iter().enumerate().map(|(at, column)| match column.data_type {
        DataType::Uuid | DataType::Json => format!("c{at} VARCHAR"),
        _ => format!("c{at} {}", column.data_type),
    });
    statement.workspace.execute(&format!("CREATE TABLE {RESULT} ({})", columns.format(", ")))?;
    statement.workspace.append(RESULT, std::iter::from_fn(|| batches.blocking_next()))?;
    check(&writer)
}

pub(crate) fn explained(statement: &BoundSql) -> Result<ExplainedRead> {
    let writer = Writer::new(statement)?;
    Ok(ExplainedRead {
        name: RESULT.to_owned(),
        source: writer.routing.source.clone(),
        tables: statement.facts.scans.iter().map(|scan| scan.input.table.name.to_string()).unique().collect(),
        query: writer.query(&statement.tree)?,
        pushed: vec!["the whole statement".to_owned()],
        local: Vec::new(),
    })
}

/// Gives the result the names and types that it has without Trino.
pub(crate) fn local_sql(columns: &[ResultColumn]) -> String {
    let columns = columns.iter().enumerate();
    let mut columns =
        columns.map(|(at, it)| format!("CAST(c{at} AS {}) AS {}", it.type_name, quote_identifier(&it.name)));
    format!("SELECT {} FROM {RESULT}", columns.join(", "))
}

fn untranslatable(what: impl std::fmt::Display) -> Error {
    Error::new(
        ErrorCode::Unsupported,
        format!("this dataset runs on Trino, and Quern cannot translate {what}"),
    )
    .with_hint("write it another way, or ask a dataset over the same sources that has no `trino` setting")
}

/// Writes the parts of one bound statement in Trino's SQL.
struct Writer<'a> {
    statement: &'a BoundSql,
    routing: &'a TrinoRouting,
}

impl<'a> Writer<'a> {
    fn new(statement: &'a BoundSql) -> Result<Self> {
        select::refuse_borrowed_order(&statement.tree)?;
        let routing = statement.job.dataset.settings().trino.as_ref();
        let routing = routing.ok_or_else(|| Error::internal("the dataset does not run on Trino"))?;
        Ok(Self { statement, routing })
    }

    fn start(&self, sql: &str) -> Result<Batches> {
        let job = &self.statement.job;
        job.wait(job.dataset.source(&self.routing.source)?.federated(sql, &job.request))
    }
}
