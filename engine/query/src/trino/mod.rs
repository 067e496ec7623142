//! Runs a whole statement on Trino, for a dataset whose settings say so.
//!
//! The statement is guarded and bound as ever, so its links are applied by now. Only what is known to mean
//! the same in Trino is translated; anything else is refused before Trino is called.

mod calls;
mod checks;
mod expression;
mod select;
mod tables;
mod vetting;

use std::sync::Arc;

use futures::StreamExt;
use itertools::Itertools;
use quern_config::datasets::TrinoRouting;
use quern_core::names::quote_identifier;
use quern_core::{DataType, Error, ErrorCode, Result, Value};
use quern_sources::{Batches, value_at};

use crate::bind::input::Input;
use crate::deliver::{self, Export};
use crate::job::Job;
use crate::statement::Statement;
use crate::{ExplainedRead, Explanation, Output};

/// The local table that receives Trino's rows.
const RESULT: &str = "trino_result";

pub(crate) fn takes(job: &Job, inputs: &[Arc<Input>]) -> bool {
    job.dataset.settings().trino.is_some() && inputs.iter().any(|input| input.source.is_some())
}

pub(crate) fn run(statement: &Statement, export: Option<&mut Export>) -> Result<Output> {
    let (writer, job) = (Writer::new(statement)?, &statement.job);
    let sql = writer.query(&statement.tree)?;
    vetting::vet(statement)?;
    let awaiting = job.progress.awaiting(&writer.routing.source);
    let mut batches = writer.start(&sql)?;
    let columns = batches.columns().iter().enumerate().map(|(at, column)| match column.data_type {
        DataType::Uuid | DataType::Json => format!("c{at} VARCHAR"),
        _ => format!("c{at} {}", column.data_type),
    });
    statement.workspace.execute(&format!("CREATE TABLE {RESULT} ({})", columns.format(", ")))?;
    statement.workspace.append(RESULT, std::iter::from_fn(|| batches.blocking_next()))?;
    let measured = if job.query.checks { writer.checks()? } else { Vec::new() };
    drop(awaiting);

    let mut output = match export {
        Some(export) => export.write(statement, &local_sql(statement))?,
        None => deliver::rows(statement, &local_sql(statement))?,
    };
    if job.query.checks {
        let all = statement
            .facts
            .findings
            .iter()
            .cloned()
            .chain(measured)
            .chain(crate::checks::of_result(&output, None, job));
        output.checks = all.sorted_by_key(|check| check.name).dedup().collect();
    }
    output.assumptions.clone_from(&statement.facts.assumptions);
    Ok(output)
}

pub(crate) fn explanation(statement: &Statement) -> Result<Explanation> {
    let writer = Writer::new(statement)?;
    let read = ExplainedRead {
        name: RESULT.to_owned(),
        source: writer.routing.source.clone(),
        tables: statement.facts.scans.iter().map(|scan| scan.input.table.name.to_string()).unique().collect(),
        query: writer.query(&statement.tree)?,
        pushed: vec!["the whole statement".to_owned()],
        local: Vec::new(),
    };
    let (columns, assumptions) = (statement.columns.clone(), statement.facts.assumptions.clone());
    Ok(Explanation { reads: vec![read], local_sql: local_sql(statement), columns, assumptions })
}

/// Gives the result the names and types that it has without Trino.
fn local_sql(statement: &Statement) -> String {
    let columns = statement.columns.iter().enumerate();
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
    statement: &'a Statement,
    routing: &'a TrinoRouting,
}

impl<'a> Writer<'a> {
    fn new(statement: &'a Statement) -> Result<Self> {
        select::refuse_borrowed_order(&statement.tree)?;
        let routing = statement.job.dataset.settings().trino.as_ref();
        Ok(Self {
            statement,
            routing: routing.ok_or_else(|| Error::internal("the dataset does not run on Trino"))?,
        })
    }

    fn start(&self, sql: &str) -> Result<Batches> {
        let job = &self.statement.job;
        job.wait(job.dataset.source(&self.routing.source)?.federated(sql, &job.request))
    }

    /// A small result, whole.
    fn rows(&self, sql: &str) -> Result<Vec<Vec<Value>>> {
        let (mut batches, mut rows) = (self.start(sql)?, Vec::new());
        while let Some(batch) = self.statement.job.wait(async { batches.next().await.transpose() })? {
            for row in 0..batch.num_rows() {
                rows.push(batch.columns().iter().map(|column| value_at(column, row)).try_collect()?);
            }
        }
        Ok(rows)
    }
}
