//! What got worse, and what better, since an earlier run.

use chrono::{DateTime, Utc};
use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

use super::RunReport;
use crate::{Trial, Verdict};

#[derive(Debug, Serialize, Deserialize)]
pub struct BaselineComparison {
    pub baseline_started_at: DateTime<Utc>,
    /// Only the cases that both runs scored are compared.
    pub shared_cases: usize,
    /// Cases that are right less often, or wrong more often.
    pub regressions: Vec<Change>,
    pub improvements: Vec<Change>,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Change {
    pub id: String,
    pub question: String,
    pub before: Rates,
    pub after: Rates,
}

/// Shares of one case's trials.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Rates {
    pub right: f64,
    pub wrong: f64,
}

impl BaselineComparison {
    pub(crate) fn between(baseline: &RunReport, current: &RunReport) -> Self {
        let earlier = by_case(baseline);
        let change = |(id, trials): (&str, Vec<&Trial>)| {
            let (before, after) = (Rates::of(earlier.get(id)?), Rates::of(&trials));
            Some(Change { id: id.to_owned(), question: trials[0].question.clone(), before, after })
        };
        let changes: Vec<Change> = by_case(current).into_iter().filter_map(change).collect();
        let shared_cases = changes.len();
        let changed = changes.into_iter().filter(|change| change.before != change.after);
        let (regressions, improvements) = changed.partition(|change| {
            change.after.right < change.before.right || change.after.wrong > change.before.wrong
        });
        Self { baseline_started_at: baseline.started_at, shared_cases, regressions, improvements }
    }
}

impl Rates {
    fn of(trials: &[&Trial]) -> Self {
        let share = |verdict| {
            trials.iter().filter(|trial| trial.verdict == verdict).count() as f64 / trials.len() as f64
        };
        Self { right: share(Verdict::Right), wrong: share(Verdict::Wrong) }
    }
}

fn by_case(report: &RunReport) -> IndexMap<&str, Vec<&Trial>> {
    let mut cases: IndexMap<&str, Vec<&Trial>> = IndexMap::new();
    report.results.iter().for_each(|trial| cases.entry(&trial.id).or_default().push(trial));
    cases
}
