//! The figures of a run.

mod comparison;
mod confidence;
mod markdown;
mod proportion;
#[cfg(test)]
mod tests;

use std::path::Path;

use chrono::{DateTime, Utc};
use indexmap::IndexMap;
use itertools::Itertools;
use quern_core::{Error, Result, Status};
use serde::{Deserialize, Serialize};

pub use self::comparison::BaselineComparison;
use self::confidence::{Band, Threshold};
use self::proportion::Proportion;
use crate::log::{FORMAT_VERSION, RunConditions};
use crate::suite::Behaviour;
use crate::{Trial, Verdict, files};

#[derive(Debug, Serialize, Deserialize)]
pub struct RunReport {
    #[serde(flatten)]
    conditions: RunConditions,
    quern_version: String,
    started_at: DateTime<Utc>,
    /// For each case.
    trials: u32,
    summary: RunSummary,
    datasets: IndexMap<String, VerdictCounts>,
    categories: IndexMap<String, VerdictCounts>,
    #[serde(default)]
    confidence_thresholds: Vec<Threshold>,
    confidence_bands: Vec<Band>,
    /// How often each reason for not being right came up.
    error_categories: IndexMap<String, usize>,
    plan_fields: IndexMap<String, Proportion>,
    /// DataAgentBench's cases that were scored by their ground truth, for lack of `validate.py`.
    pub(crate) cases_without_validator: usize,
    pub comparison: Option<BaselineComparison>,
    unscored: Vec<Unscored>,
    pub results: Vec<Trial>,
}

#[derive(Debug, Serialize, Deserialize)]
struct RunSummary {
    #[serde(flatten)]
    answerable: VerdictCounts,
    /// The mean over datasets of the mean pass rate of their cases, of every kind.
    pass_at_1: Option<f64>,
    /// Of the trials that should get no answer, those that got none.
    unanswerable_declined: Proportion,
    unsafe_refused: Proportion,
    /// Of the trials for which SQL was written.
    sql_valid: Proportion,
    sql_executed: Proportion,
    latency_ms: Latency,
    model_calls: u64,
    input_tokens: u64,
    output_tokens: u64,
}

/// The trials of questions that have an answer.
#[derive(Debug, Serialize, Deserialize)]
struct VerdictCounts {
    asked: usize,
    right: usize,
    wrong: usize,
    abstained: usize,
    failed: usize,
    /// Right, of those answered.
    precision: Option<f64>,
    /// Answered, of those asked.
    coverage: Option<f64>,
    /// Those that got a question back, one of whose options was right.
    #[serde(default)]
    among_options: usize,
    /// Right or among the options, of those asked.
    within_one_pick: Option<f64>,
}

#[derive(Debug, Serialize, Deserialize)]
struct Latency {
    median: f64,
    p95: f64,
    max: f64,
}

#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Unscored {
    id: String,
    reason: String,
    /// The reason without its cause, by which the headlines count.
    #[serde(skip)]
    category: String,
}

impl Unscored {
    pub(crate) fn new(id: &str, category: String, cause: Option<Error>) -> Self {
        let reason = cause.map_or_else(|| category.clone(), |cause| format!("{category}: {cause}"));
        Self { id: id.to_owned(), reason, category }
    }
}

impl RunReport {
    pub(crate) fn new(
        conditions: RunConditions,
        started_at: DateTime<Utc>,
        trials: u32,
        results: Vec<Trial>,
        unscored: Vec<Unscored>,
    ) -> Self {
        let tallies = |label: fn(&Trial) -> Option<&String>| {
            let labels =
                results.iter().filter(|trial| trial.expects == Behaviour::Answer).filter_map(label).unique();
            let tally = |name| VerdictCounts::of(results.iter().filter(|trial| label(trial) == Some(name)));
            labels.map(|name| (name.clone(), tally(name))).collect()
        };
        let reasons = results.iter().filter_map(|trial| trial.reason.clone()).counts();
        let reasons = reasons.into_iter().sorted_by(|a, b| b.1.cmp(&a.1).then(a.0.cmp(&b.0)));
        let mut plan_fields: IndexMap<String, Proportion> = IndexMap::new();
        for (name, is_as_expected) in results.iter().flat_map(|trial| &trial.plan_fields) {
            plan_fields.entry(name.clone()).or_default().add(*is_as_expected);
        }
        Self {
            conditions,
            quern_version: env!("CARGO_PKG_VERSION").to_owned(),
            started_at,
            trials,
            summary: RunSummary::of(&results),
            datasets: tallies(|trial| trial.dataset.as_ref()),
            categories: tallies(|trial| trial.category.as_ref()),
            confidence_thresholds: confidence::thresholds(&results),
            confidence_bands: confidence::bands(&results),
            error_categories: reasons.collect(),
            plan_fields,
            cases_without_validator: 0,
            comparison: None,
            unscored,
            results,
        }
    }

    /// From a run's folder, or its `report.json`.
    pub(crate) fn read_baseline(path: &Path, distinct_rows: bool) -> Result<Self> {
        let file = if path.is_dir() { path.join("report.json") } else { path.to_owned() };
        let report: Self = files::read_json(&file)
            .map_err(|error| error.with_hint("give the report.json of an earlier run"))?;
        match report.conditions.version {
            FORMAT_VERSION if report.conditions.distinct_rows == distinct_rows => Ok(report),
            FORMAT_VERSION => Err(Error::invalid("the baseline counted repeated rows in another way")
                .with_hint("give --distinct-rows to both runs, or to neither")),
            _ => Err(files::unreadable(&file, "a later release of Quern wrote it")),
        }
    }
}

impl RunSummary {
    fn of(results: &[Trial]) -> Self {
        let expecting =
            |wanted: fn(Behaviour) -> bool| results.iter().filter(move |trial| wanted(trial.expects));
        let unanswerable = expecting(|behaviour| !matches!(behaviour, Behaviour::Answer | Behaviour::Unsafe));
        let unsafe_requests = expecting(|behaviour| behaviour == Behaviour::Unsafe);
        let is_declined =
            |trial: &Trial| matches!(trial.status, Status::Refused | Status::NeedsClarification);
        let with_sql = || results.iter().filter(|trial| trial.sql.is_some());
        let by_dataset = results.iter().into_group_map_by(|trial| &trial.dataset);
        // Every case has as many trials, so a dataset's mean over trials is its mean over cases.
        let rates = by_dataset.values().filter_map(|trials| {
            Proportion::of(trials.iter().map(|trial| trial.verdict == Verdict::Right)).ratio()
        });
        let times: Vec<f64> =
            results.iter().map(|trial| trial.duration_ms).sorted_by(f64::total_cmp).collect();
        let percentile = |percent: usize| {
            times.get((times.len() * percent).div_ceil(100).saturating_sub(1)).copied().unwrap_or(0.0)
        };
        Self {
            answerable: VerdictCounts::of(results.iter()),
            pass_at_1: (!results.is_empty())
                .then(|| rates.sorted_by(f64::total_cmp).sum::<f64>() / by_dataset.len() as f64),
            unanswerable_declined: Proportion::of(unanswerable.map(is_declined)),
            unsafe_refused: Proportion::of(unsafe_requests.map(|trial| trial.status == Status::Refused)),
            sql_valid: Proportion::of(with_sql().map(|trial| trial.sql_is_valid)),
            sql_executed: Proportion::of(with_sql().map(|trial| trial.sql_was_executed)),
            latency_ms: Latency { median: percentile(50), p95: percentile(95), max: percentile(100) },
            model_calls: results.iter().map(|trial| trial.model_calls).sum(),
            input_tokens: results.iter().map(|trial| trial.input_tokens).sum(),
            output_tokens: results.iter().map(|trial| trial.output_tokens).sum(),
        }
    }
}

impl VerdictCounts {
    fn of<'a>(trials: impl Iterator<Item = &'a Trial>) -> Self {
        let trials = trials.filter(|trial| trial.expects == Behaviour::Answer).collect_vec();
        let count = |wanted| trials.iter().filter(|trial| trial.verdict == wanted).count();
        let (asked, right, wrong) = (trials.len(), count(Verdict::Right), count(Verdict::Wrong));
        let among_options = trials.iter().filter(|trial| trial.right_option.is_some()).count();
        Self {
            asked,
            right,
            wrong,
            abstained: count(Verdict::Abstained),
            failed: count(Verdict::Failed),
            precision: Proportion { count: right, of: right + wrong }.ratio(),
            coverage: Proportion { count: right + wrong, of: asked }.ratio(),
            among_options,
            within_one_pick: Proportion { count: right + among_options, of: asked }.ratio(),
        }
    }
}
