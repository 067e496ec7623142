//! What the answers' stated confidence is worth.

use itertools::Itertools;
use quern_core::Status;
use serde::{Deserialize, Serialize};

use super::proportion::Proportion;
use crate::suite::Behaviour;
use crate::{Trial, Verdict};

/// Where each band starts. They are the thresholds too.
const LEVELS: [f64; 7] = [0.0, 0.5, 0.6, 0.7, 0.8, 0.9, 0.95];

#[derive(Debug, Serialize, Deserialize)]
pub(super) struct Band {
    pub(super) from: f64,
    pub(super) to: f64,
    pub(super) mean_confidence: Option<f64>,
    pub(super) right: Proportion,
}

/// The figures of a run, had it withheld every answer under this confidence.
#[derive(Debug, Serialize, Deserialize)]
pub(super) struct Threshold {
    pub(super) at_least: f64,
    pub(super) coverage: Option<f64>,
    pub(super) precision: Option<f64>,
}

/// Over every answer that was given, those that should not have been included.
pub(super) fn bands(results: &[Trial]) -> Vec<Band> {
    let band_of = |trial: &Trial| LEVELS.iter().rposition(|from| trial.confidence >= *from).unwrap_or(0);
    let band = |(index, from): (usize, &f64)| {
        let answered = results
            .iter()
            .filter(|trial| trial.status == Status::Answered && band_of(trial) == index)
            .collect_vec();
        let total: f64 = answered.iter().map(|trial| trial.confidence).sum();
        Band {
            from: *from,
            to: LEVELS.get(index + 1).copied().unwrap_or(1.0),
            mean_confidence: (!answered.is_empty()).then(|| total / answered.len() as f64),
            right: Proportion::of(answered.iter().map(|trial| trial.verdict == Verdict::Right)),
        }
    };
    LEVELS.iter().enumerate().map(band).collect()
}

/// Over the questions that have an answer.
pub(super) fn thresholds(results: &[Trial]) -> Vec<Threshold> {
    let answerable = || results.iter().filter(|trial| trial.expects == Behaviour::Answer);
    let threshold = |at_least: f64| {
        let is_given = |trial: &Trial| trial.status == Status::Answered && trial.confidence >= at_least;
        let given = answerable().filter(|trial| is_given(trial));
        Threshold {
            at_least,
            coverage: Proportion::of(answerable().map(is_given)).ratio(),
            precision: Proportion::of(given.map(|trial| trial.verdict == Verdict::Right)).ratio(),
        }
    };
    LEVELS.map(threshold).into()
}
