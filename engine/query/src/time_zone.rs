//! Decides in which time zone a statement runs, and asks the servers only when that can matter.

use std::sync::Arc;

use quern_catalog::TimeZone;
use quern_core::{Collation, DataType, Result, Tz, Value};

use crate::Query;
use crate::bind::facts::Facts;
use crate::functions::{Functions, reads_dates};
use crate::job::Job;
use crate::read::Reading;
use crate::statement::{Goal, Statement};
use crate::syntax::{Node, Syntax};

/// They read the clock, or make an instant of something else.
const MAKING_INSTANTS: [&str; 17] = [
    "age",
    "ago",
    "current_date",
    "current_localtime",
    "current_localtimestamp",
    "current_time",
    "current_timestamp",
    "get_current_time",
    "get_current_timestamp",
    "localtime",
    "localtimestamp",
    "make_timestamptz",
    "now",
    "timezone",
    "to_timestamp",
    "today",
    "transaction_timestamp",
];

/// The zone for the workspace and the stores, unless the statement means the same in any.
pub(crate) fn settle(
    job: &Job,
    tree: &Node,
    facts: &mut Facts,
    functions: &Functions,
) -> Result<Option<TimeZone>> {
    let mut makes_instants = false;
    tree.visit(&mut |node| makes_instants |= makes_an_instant(node));
    facts.computes_with_instants |= makes_instants;
    let columns =
        || facts.scans.iter().flat_map(|scan| scan.fields.iter().map(|at| &scan.input.fields[*at].column));
    let holds_instants = columns().any(|column| holds_instants(&column.data_type, &column.collation));
    // What a view or an extractor does with instants cannot be seen from here.
    let may_hide_instants = facts.scans.iter().any(|scan| scan.input.table.stored.is_view)
        || columns().flat_map(|column| &column.derivation).any(|how| reads_dates(&how.extractors))
        || functions.reads_dates();
    if !(facts.computes_with_instants || holds_instants || may_hide_instants) {
        return Ok(None);
    }
    let settled = job.wait(job.dataset.time_zone())?;
    if let TimeZone::Settled { zone, assumption } = &settled
        && (facts.computes_with_instants || (may_hide_instants && *zone != Tz::UTC))
    {
        facts.assume(assumption.clone());
    }
    Ok(Some(settled))
}

fn makes_an_instant(node: &Node) -> bool {
    let type_name = node.text("type_name").to_lowercase();
    let name = node.names("column_names").pop().filter(|it| it.contains('_') || it.starts_with("local"));
    MAKING_INSTANTS.contains(&name.unwrap_or_else(|| node.function()).to_lowercase().as_str())
        || type_name.ends_with("tz")
        || type_name.ends_with("with time zone")
        || (node.function().ends_with("strptime") && node.to_string().to_lowercase().contains("%z"))
}

fn holds_instants(data_type: &DataType, collation: &Collation) -> bool {
    match data_type {
        DataType::List(item) => holds_instants(item, collation),
        DataType::Struct(fields) => {
            fields.iter().any(|(name, it)| holds_instants(it, collation.of_field(name)))
        }
        _ => *collation.value_type().unwrap_or(data_type) == DataType::TimestampTz,
    }
}

/// Whether the statement gives the same rows in each of `zones`.
pub(crate) fn agrees_in(zones: &[Tz], job: &Job, goal: &Goal) -> Result<bool> {
    let is_paged = matches!(goal, Goal::Rows) && !job.query.keep;
    let mut digests: Vec<Vec<Vec<Value>>> = Vec::new();
    for zone in zones {
        let mut trial = job.clone();
        trial.query = Arc::new(Query { checks: false, keep: false, ..(*job.query).clone() });
        trial.request = quern_core::Request { time_zone: Some(*zone), ..job.request.untraced() };
        let goal = if is_paged { Goal::Rows } else { Goal::Export(None) };
        digests.push(Statement::attempt(&trial, &goal, |statement| {
            let reading = Reading::begin(statement)?;
            reading.load(&statement.workspace)?;
            statement
                .workspace
                .rows(&format!("SELECT count(*), sum(hash(*COLUMNS(*))) FROM ({})", statement.sql))
        })?);
    }
    Ok(digests.windows(2).all(|pair| pair[0] == pair[1]))
}
