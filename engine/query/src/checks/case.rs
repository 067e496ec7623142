//! What a check is, and what it sees.

use itertools::Itertools;
use quern_config::CheckThresholds;
use quern_core::{Check, ColumnRef, Result, Tracer};
use quern_dataset::{Dataset, JoinMeasure};

use super::gauge::Gauge;
use crate::bind::BoundSql;
use crate::bind::facts::Facts;
use crate::bind::key_graph::KeyGraph;
use crate::functions::Functions;
use crate::job::Job;
use crate::read::Probe;
use crate::split::Split;
use crate::{Output, Query};

pub(super) enum Checker {
    /// The names that it reports under, its own first, and what finds its cases in a statement.
    OfData(&'static [&'static str], fn(Subject<'_>) -> Cases<'_>),
    /// Its name and its judgement. The result is all the measurement that it needs.
    OfResult(&'static str, fn(&Delivered) -> Option<Check>),
}

impl Checker {
    pub(super) fn names(&self) -> &[&'static str] {
        match self {
            Self::OfData(names, _) => names,
            Self::OfResult(name, _) => std::slice::from_ref(name),
        }
    }
}

/// One thing in a statement that a check looks into, such as a join or a sum.
pub(super) trait Case {
    type Measured;

    /// Fits before "could not be checked".
    fn title(&self) -> String;

    fn needs(&self) -> Needs;

    fn measure(&self, gauge: &dyn Gauge) -> Result<Self::Measured>;

    /// The same wherever the case was measured. The statement's snapshots have ended by now.
    fn judge(&self, measured: Self::Measured) -> Vec<Check>;
}

pub(super) enum Needs {
    /// The stores, at the statement's snapshot. These probes are certain, so they are made beside its own reads.
    Stores(Vec<Probe>),
    /// Only what the statement itself has read.
    RowsRead,
}

/// A [`Case`] with its type hidden, so that those of all checks fit one list.
pub(super) struct Pending<'a> {
    pub(super) title: String,
    pub(super) needs: Needs,
    pub(super) measure: Measure<'a>,
}

pub(super) type Cases<'a> = Vec<Pending<'a>>;
type Measure<'a> = Box<dyn FnOnce(&dyn Gauge) -> Result<Verdict<'a>> + 'a>;
/// A judgement that has its measurement, and has yet to be passed.
pub(super) type Verdict<'a> = Box<dyn FnOnce() -> Vec<Check> + 'a>;

pub(super) fn cases<'a, C: Case + 'a>(cases: impl Iterator<Item = C>) -> Cases<'a> {
    let pending = |case: C| Pending {
        title: case.title(),
        needs: case.needs(),
        measure: Box::new(move |gauge| {
            let measured = case.measure(gauge)?;
            Ok(Box::new(move || case.judge(measured)))
        }),
    };
    cases.map(pending).collect()
}

/// What is known of a statement without its data.
#[derive(Clone, Copy)]
pub(crate) struct Subject<'a> {
    pub(super) query: &'a Query,
    pub(super) facts: &'a Facts,
    pub(super) keys: &'a KeyGraph,
    pub(super) split: &'a Split,
    pub(super) functions: &'a Functions,
    pub(super) dataset: &'a Dataset,
    pub(super) thresholds: CheckThresholds,
    job: &'a Job,
}

impl<'a> Subject<'a> {
    pub(crate) fn new(bound: &'a BoundSql, split: &'a Split) -> Self {
        let BoundSql { job, facts, keys, functions, .. } = bound;
        let thresholds = job.resources.thresholds;
        Self { query: &job.query, facts, keys, split, functions, dataset: &job.dataset, thresholds, job }
    }

    pub(super) fn tracer(&self) -> &Tracer {
        &self.job.request.tracer
    }

    /// Tries the installed normalisers on two columns. It takes connections of its own, so only a judgement may.
    pub(super) fn try_normalizers(&self, from: &ColumnRef, to: &ColumnRef) -> Result<JoinMeasure> {
        self.job.wait(self.dataset.measure_join(from, to, &self.job.request.untraced()))
    }
}

pub(crate) struct Delivered<'a> {
    pub(crate) query: &'a Query,
    pub(crate) output: &'a Output,
    /// The statement's own limit, if the row after it ties with the last one shown.
    pub(crate) tie_after: Option<u64>,
}

/// A few stored values for a sentence.
pub(super) fn quoted(values: &[String]) -> String {
    const LONGEST: usize = 100;
    let shown = |value: &String| match value.floor_char_boundary(LONGEST) {
        end if end < value.len() => format!("'{}…'", &value[..end]),
        _ => format!("'{value}'"),
    };
    values.iter().map(shown).join(", ")
}
