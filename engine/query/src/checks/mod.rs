//! Measures a statement against its data, whoever wrote it.

mod casts;
mod cut;
mod fan_out;
mod joins;
mod key_kinds;
mod observer;
mod overlap;
mod units;
mod values;

use itertools::Itertools;
use quern_core::wording::counted;
use quern_core::{Check, CheckName, ErrorCode, Outcome, Result, StepKind};

pub(crate) use self::casts::outgrows_decimals;
pub(crate) use self::cut::Cut;
use crate::Output;
use crate::job::Job;
use crate::read::{Probe, Reading};
use crate::statement::Statement;

/// What the checks will ask of the stores whatever the data turns out to be.
pub(crate) fn wanted_probes(statement: &Statement) -> Vec<Probe> {
    joins::wanted_probes(statement).into_iter().chain(values::wanted_probes(statement)).collect()
}

/// The checks that look at the tables. They release the stores as soon as they can.
pub(crate) fn of_data(statement: &Statement, reading: &Reading) -> Result<Vec<Check>> {
    let mut step = statement.job.request.tracer.step(StepKind::Check, "check the statement against the data");
    let mut checks = values::check(statement, reading)?;
    let measured = joins::measure(statement, reading)?;
    reading.release();
    checks.extend(joins::judge(measured, statement)?);
    checks.extend(fan_out::check(statement, reading)?);
    checks.extend(units::check(statement)?);
    checks.extend(casts::check(statement)?);
    step.set("checks", checks.iter().map(|check| format!("{}: {}", check.name, check.outcome)).collect_vec());
    Ok(checks)
}

pub(crate) fn of_result(output: &Output, tie: Option<Check>, job: &Job) -> Vec<Check> {
    let shape = |outcome, detail: String| Check::new(CheckName::ResultShape, outcome, detail);
    let (expected, columns) = (&job.query.expected, output.columns.len());
    let least_rows = output.row_count.unwrap_or(output.rows.len() as u64 + u64::from(output.truncated));
    let broken = match (expected.columns, expected.min_rows, expected.max_rows) {
        (Some(promised), ..) if promised != columns => {
            Some(format!("{columns} columns where the plan promised {promised}"))
        }
        (_, Some(least), _) if output.row_count.is_some_and(|rows| rows < least) => {
            Some(format!("{least_rows} rows where the plan promised at least {least}"))
        }
        (.., Some(most)) if least_rows > most => {
            Some(format!("{least_rows} rows where the plan promised at most {most}"))
        }
        _ => None,
    };
    let is_all_null =
        !output.rows.is_empty() && !output.truncated && output.rows.iter().flatten().all(|it| it.is_null());
    let verdict = if let Some(broken) = broken {
        shape(Outcome::Fail, format!("the result has {broken}"))
            .with_hint("check the query's grouping and joins")
    } else if output.row_count == Some(0) {
        shape(Outcome::Warn, "the result has no rows".to_owned())
            .with_hint("loosen one filter at a time to see which leaves none")
    } else if is_all_null {
        shape(Outcome::Warn, "every value in the result is null".to_owned())
            .with_hint("no row passed the filters, or the column is empty in those that did")
    } else {
        let more = if output.row_count.is_none() { "at least " } else { "" };
        tie.unwrap_or_else(|| {
            shape(
                Outcome::Pass,
                format!("{more}{} of {}", counted(least_rows, "row"), counted(columns as u64, "column")),
            )
        })
    };
    let truncation = output.truncated.then(|| {
        let limit = if job.query.max_rows.is_some() { "max_rows" } else { "limits.max_rows" };
        let all = output.row_count.map_or(String::new(), |rows| format!(" of {rows}"));
        let detail = format!("only the first {} rows{all} are shown, as `{limit}` says", output.rows.len());
        Check::new(CheckName::Truncation, Outcome::Warn, detail)
            .with_hint("aggregate, raise the limit, or export every row with --format")
    });
    std::iter::once(verdict).chain(truncation).collect()
}

/// A measurement may fail where the statement does not. That is said, and the statement goes on.
fn or_unmeasured(
    name: CheckName,
    subject: impl std::fmt::Display,
    measured: Result<Vec<Check>>,
) -> Result<Vec<Check>> {
    match measured {
        Err(error) if is_own_fault(&error) => {
            let detail = format!("{subject} could not be checked: {}", error.message);
            Ok(vec![
                Check::new(name, Outcome::Warn, detail).with_hint("simplify the query to have it checked"),
            ])
        }
        measured => measured,
    }
}

/// As opposed to a store's failure or a timeout, which would end the statement too.
pub(crate) fn is_own_fault(error: &quern_core::Error) -> bool {
    use ErrorCode::{AmbiguousName, QueryFailed, UnknownColumn};
    matches!(error.code, QueryFailed | UnknownColumn | AmbiguousName)
}

/// A few stored values for a sentence.
fn quoted(values: &[String]) -> String {
    const LONGEST: usize = 100;
    let shown = |value: &String| match value.floor_char_boundary(LONGEST) {
        end if end < value.len() => format!("'{}…'", &value[..end]),
        _ => format!("'{value}'"),
    };
    values.iter().map(shown).join(", ")
}
