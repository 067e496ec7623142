//! Decides in which time zone a statement runs, and asks the servers only when that can matter.

use quern_core::{Collation, DataType, Result, Tz};
use quern_dataset::TimeZone;

use super::BoundSql;
use super::instants::{GIVING_INSTANTS, is_instant_type};
use crate::functions::reads_dates;
use crate::syntax::{Expr, ExprKind, Literal, Tree};

/// They read the local clock, or make an instant of a local time.
const LOCAL: [&str; 11] = [
    "age",
    "current_date",
    "current_localtime",
    "current_localtimestamp",
    "current_time",
    "get_current_time",
    "localtime",
    "localtimestamp",
    "make_timestamptz",
    "timezone",
    "today",
];

/// The zone for the workspace and the stores, unless the statement means the same in any.
pub(crate) fn settle(bound: &mut BoundSql) -> Result<Option<TimeZone>> {
    let BoundSql { job, tree, facts, functions, .. } = bound;
    facts.computes_with_instants |= tree.nodes().any(is_local);
    let makes_instants = tree.nodes().any(|node| GIVING_INSTANTS.contains(&called(node).as_str()));
    let columns =
        || facts.scans.iter().flat_map(|scan| scan.fields.iter().map(|at| &scan.input.fields[*at].column));
    let holds_instants = columns().any(|column| holds_instants(&column.data_type, &column.collation));
    // What a view or an extractor does with instants cannot be seen from here.
    let may_hide_instants = facts.scans.iter().any(|scan| scan.input.table.stored.is_view)
        || columns().flat_map(|column| &column.derivation).any(|how| reads_dates(&how.extractors))
        || functions.reads_dates();
    if !(facts.computes_with_instants || makes_instants || holds_instants || may_hide_instants) {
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

/// The function that a node calls. Some are written as if they were columns.
fn called(node: &Expr) -> String {
    let keyword = node.column_names().last().map(|name| name.to_lowercase());
    keyword
        .filter(|it| it.starts_with("current_") || it.starts_with("local"))
        .unwrap_or_else(|| node.function())
}

pub(crate) fn is_local(node: &Expr) -> bool {
    let names_a_zone = |format: &Literal| format.text.to_lowercase().contains("%z");
    LOCAL.contains(&called(node).as_str())
        || matches!(&node.kind, ExprKind::Type(target) if is_instant_type(target))
        || (node.function().ends_with("strptime") && node.nodes().any(names_a_zone))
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
