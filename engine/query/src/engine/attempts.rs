//! Tries a statement again where a failure shows how it could succeed.

use std::sync::Arc;

use itertools::Itertools;
use quern_core::{Error, Request, Result, Tz};
use quern_sources::is_schema_change;

use super::statement::{Attempts, Setback, Statement};
use crate::Query;
use crate::job::{Goal, Job};
use crate::workspace::may_come_of_a_stale_schema;

/// Each retry follows a scan that found a wider type for at least one column.
const MOST_SCHEMA_CHANGES: usize = 6;

/// Prepares the statement and hands it to `work`, as often as it takes.
pub(super) fn attempt<T>(
    job: &Job,
    goal: &Goal,
    mut work: impl FnMut(&Statement) -> Result<T, Setback>,
) -> Result<T> {
    let (mut attempts, mut changes, mut is_refreshed) = (Attempts::default(), 0, false);
    loop {
        let setback = match Statement::prepare(job.attempt(), goal, &mut attempts).and_then(|it| work(&it)) {
            Ok(result) => return Ok(result),
            Err(setback) => setback,
        };
        job.go_on()?;
        let stored = attempts.inputs.iter().filter(|input| input.source.is_some());
        let tables = stored.map(|input| &input.table).unique_by(|table| &table.name);
        match setback {
            Setback::DisputedZones(zones, _) if agrees_in(&zones, job, goal)? => {
                attempts.is_the_same_in_every_zone = true;
            }
            Setback::OutgrewDecimals if attempts.computes_in_doubles => {
                return Err(Error::internal("a decimal cannot hold a NaN or an infinity"));
            }
            Setback::OutgrewDecimals => attempts.computes_in_doubles = true,
            // The error should speak of what the author wrote.
            Setback::SplitInVain => attempts.stays_whole = true,
            Setback::Failed(error) if is_schema_change(&error) && changes < MOST_SCHEMA_CHANGES => {
                changes += 1;
                tables.for_each(|table| job.dataset.forget(&table.name));
            }
            Setback::Failed(error) if may_come_of_a_stale_schema(&error) && !is_refreshed => {
                let mut has_changed = false;
                for table in tables {
                    has_changed |= job.wait(job.dataset.refresh(&table.name))?.columns != table.columns;
                }
                if !has_changed {
                    return Err(error);
                }
                is_refreshed = true;
                attempts.stays_whole = false;
            }
            Setback::Failed(error) | Setback::DisputedZones(_, error) => return Err(error),
        }
    }
}

/// Whether the statement gives the same rows in each of `zones`.
fn agrees_in(zones: &[Tz], job: &Job, goal: &Goal) -> Result<bool> {
    let goal = if job.is_paged(goal) { Goal::Rows } else { Goal::Export(None) };
    let try_in = |zone: Tz| {
        let mut trial = job.clone();
        trial.query = Arc::new(Query { checks: false, keep: false, ..(*job.query).clone() });
        trial.request = Request { time_zone: Some(zone), ..job.request.untraced() };
        attempt(&trial, &goal, |statement| Ok((statement.digest()?, statement.may_depend_on_zone())))
    };
    let (first, may_differ) = try_in(zones[0])?;
    for zone in &zones[1..] {
        if try_in(*zone)?.0 != first {
            // One that reads the clock or draws a sample differs from itself, so only its form can clear it.
            return Ok(!may_differ && try_in(zones[0])?.0 != first);
        }
    }
    Ok(true)
}
