//! How weights do on the questions that they were not fitted on.

use itertools::Itertools;
use quern_ask::{MOST_OPTIONS, is_worth_offering};
use quern_planner::{JudgedReading, Weights};
use serde::Serialize;

use super::Labelled;

const FOLDS: usize = 5;
const THRESHOLDS: [f64; 6] = [0.5, 0.7, 0.8, 0.85, 0.9, 0.95];
const BANDS: [f64; 7] = [0.0, 0.5, 0.6, 0.7, 0.8, 0.9, 0.95];

#[derive(Debug, Serialize)]
pub struct FitReport {
    pub file: String,
    pub questions: usize,
    /// With fewer datasets than folds, the questions of each are dealt out instead.
    pub is_split_by_dataset: bool,
    pub held_out: Vec<SuiteFigures>,
    pub bands: Vec<Band>,
}

#[derive(Debug, Serialize)]
pub struct SuiteFigures {
    pub name: String,
    pub thresholds: Vec<Threshold>,
}

#[derive(Debug, Serialize)]
pub struct Threshold {
    pub answer_from: f64,
    /// Of the questions that have an answer.
    pub answered: f64,
    /// An answer to a question that has none is wrong.
    pub right_of_answered: f64,
    pub within_one_pick: f64,
}

/// The questions whose likeliest reading has a probability from here up to the next band.
#[derive(Debug, Serialize)]
pub struct Band {
    pub from: f64,
    pub questions: usize,
    pub mean_confidence: f64,
    pub right: f64,
}

struct Scored<'a> {
    case: &'a Labelled,
    /// The probability of each distinct result, likeliest first, with the reading that speaks for it.
    results: Vec<(f64, &'a JudgedReading)>,
}

impl FitReport {
    pub(super) fn new(labelled: &[Labelled], start: &Weights, file: String) -> Self {
        let datasets = labelled.iter().map(|it| &it.dataset).unique().collect_vec();
        let is_split_by_dataset = datasets.len() >= FOLDS;
        let fold_of = |at: usize| {
            let dataset = datasets.iter().position(|name| **name == labelled[at].dataset);
            dataset.filter(|_| is_split_by_dataset).unwrap_or(at) % FOLDS
        };
        let folds = (0..labelled.len()).map(fold_of).collect_vec();
        let without = |fold| {
            let others = labelled.iter().zip(&folds).filter(|(_, own)| **own != fold);
            quern_planner::fit(others.flat_map(|(it, _)| &it.example), start)
        };
        let weights = (0..FOLDS).map(without).collect_vec();
        let scored =
            labelled.iter().zip(&folds).map(|(case, fold)| Scored::new(case, &weights[*fold])).collect_vec();
        let of_suite = |suite: &[Scored]| SuiteFigures {
            name: suite[0].case.suite.clone(),
            thresholds: THRESHOLDS.iter().map(|from| Threshold::new(*from, suite)).collect(),
        };
        let band = |(from, to): (f64, f64)| {
            let tops = scored
                .iter()
                .filter_map(|it| it.results.first())
                .filter(|(it, _)| (from..to).contains(it))
                .collect_vec();
            let mean_confidence =
                tops.iter().map(|(probability, _)| probability).sum::<f64>() / tops.len() as f64;
            let right = share(tops.iter().map(|(_, reading)| reading.is_right));
            (!tops.is_empty()).then_some(Band { from, questions: tops.len(), mean_confidence, right })
        };
        Self {
            file,
            questions: labelled.iter().flat_map(|it| &it.example).count(),
            is_split_by_dataset,
            held_out: scored.chunk_by(|one, next| one.case.suite == next.case.suite).map(of_suite).collect(),
            bands: BANDS.into_iter().chain([f64::INFINITY]).tuple_windows().filter_map(band).collect(),
        }
    }
}

impl<'a> Scored<'a> {
    fn new(case: &'a Labelled, weights: &Weights) -> Self {
        let results = case.example.iter().flat_map(|example| {
            let pools =
                weights.pools(&example.none, example.readings.iter().map(|it| (&it.features[..], it.result)));
            pools.into_iter().map(|pool| (pool.probability, &example.readings[pool.reading]))
        });
        Self { case, results: results.collect() }
    }

    /// Whether the answer is right, if there is one.
    fn answer(&self, from: f64) -> Option<bool> {
        self.results
            .first()
            .filter(|(probability, _)| *probability >= from)
            .map(|(_, reading)| reading.is_right)
    }
}

impl Threshold {
    fn new(answer_from: f64, suite: &[Scored]) -> Self {
        let answerable = || suite.iter().filter(|it| it.case.has_answer);
        let is_offered = |it: &Scored| {
            let offered =
                it.results.iter().filter(|(probability, it)| is_worth_offering(*probability, &it.features));
            offered.take(MOST_OPTIONS).any(|(_, reading)| reading.is_right)
        };
        Self {
            answer_from,
            answered: share(answerable().map(|it| it.answer(answer_from).is_some())),
            right_of_answered: share(suite.iter().filter_map(|it| it.answer(answer_from))),
            within_one_pick: share(
                answerable().map(|it| it.answer(answer_from).unwrap_or_else(|| is_offered(it))),
            ),
        }
    }
}

/// Zero, of none.
fn share(each: impl Iterator<Item = bool>) -> f64 {
    let (some, all) = each.fold((0, 0), |(some, all), is_one| (some + u32::from(is_one), all + 1));
    f64::from(some) / f64::from(all.max(1))
}
