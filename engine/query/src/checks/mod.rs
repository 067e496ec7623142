//! Measures a statement against its data, whoever wrote it. Each check is a module, and a line of [`CHECKS`].

mod case;
mod failed_casts;
mod fan_out;
mod gauge;
mod join_match;
mod result_shape;
mod truncation;
mod unit_mismatch;
mod unknown_value;

use itertools::Itertools;
use quern_core::{Check, ErrorCode, Outcome, Result, StepKind};

use self::case::{Checker, Needs, Pending, Verdict};
pub(crate) use self::case::{Delivered, Subject};
pub(crate) use self::failed_casts::outgrows_decimals;
pub(crate) use self::gauge::{Gauge, LocalGauge};
pub use self::result_shape::RESULT_SHAPE;
pub use self::truncation::TRUNCATION;
use crate::read::Probe;
use crate::workspace::is_own_fault;

/// In the order in which an answer lists them.
const CHECKS: &[Checker] = &[
    join_match::CHECKER,
    fan_out::CHECKER,
    failed_casts::CHECKER,
    unknown_value::CHECKER,
    unit_mismatch::CHECKER,
    result_shape::CHECKER,
    truncation::CHECKER,
];

/// The name of every check that a statement can draw.
pub fn check_names() -> impl Iterator<Item = &'static str> {
    CHECKS.iter().flat_map(Checker::names).copied()
}

/// Each with the name of its check.
fn cases(subject: Subject<'_>) -> Vec<(&'static str, Pending<'_>)> {
    let mut cases = Vec::new();
    for checker in CHECKS.iter().filter(|_| subject.query.checks) {
        if let Checker::OfData(names, find) = checker {
            cases.extend(find(subject).into_iter().map(|case| (names[0], case)));
        }
    }
    cases
}

/// What the checks will ask of the stores whatever the data turns out to be.
pub(crate) fn probes(subject: Subject) -> Vec<Probe> {
    let probes = cases(subject).into_iter().flat_map(|(_, case)| match case.needs {
        Needs::Stores(probes) => probes,
        Needs::RowsRead => Vec::new(),
    });
    probes.collect()
}

/// What the binder and the checks of the data find. The stores are released as soon as no case needs them.
pub(crate) fn of_data(
    subject: Subject,
    gauge: &dyn Gauge,
    release_stores: impl FnOnce(),
) -> Result<Vec<Check>> {
    if !subject.query.checks {
        return Ok(Vec::new());
    }
    let mut step = subject.tracer().step(StepKind::Check, "check the statement against the data");
    let (early, late): (Vec<_>, Vec<_>) =
        cases(subject).into_iter().partition(|(_, case)| matches!(case.needs, Needs::Stores(_)));
    let measure = |(name, case)| measured(name, case, gauge);
    let early: Vec<_> = early.into_iter().map(measure).try_collect()?;
    release_stores();
    let late: Vec<_> = late.into_iter().map(measure).try_collect()?;
    let checks = early.into_iter().chain(late).flat_map(|judge| judge()).collect_vec();
    step.set("checks", checks.iter().map(|check| format!("{}: {}", check.name, check.outcome)).collect_vec());
    Ok([subject.facts.findings.clone(), checks].concat())
}

/// A measurement may fail where the statement does not. That is said, and the statement goes on.
fn measured<'a>(name: &str, case: Pending<'a>, gauge: &dyn Gauge) -> Result<Verdict<'a>> {
    (case.measure)(gauge).or_else(|error| {
        let hint = match &error.hint {
            Some(hint) if error.code == ErrorCode::Unsupported => hint,
            _ if is_own_fault(&error) || error.code == ErrorCode::Unsupported => {
                "simplify the query to have it checked"
            }
            _ => return Err(error),
        };
        let detail = format!("{} could not be checked: {}", case.title, error.message);
        let check = Check::new(name, Outcome::Warn, detail).with_hint(hint);
        Ok(Box::new(|| vec![check]))
    })
}

/// Every check of an answer, in order.
pub(crate) fn with_those_of_result(mut found: Vec<Check>, result: &Delivered) -> Vec<Check> {
    for checker in CHECKS.iter().filter(|_| result.query.checks) {
        if let Checker::OfResult(_, judge) = checker {
            found.extend(judge(result));
        }
    }
    found.sort_by_key(|check| check_names().position(|name| name == check.name));
    found.dedup();
    found
}
