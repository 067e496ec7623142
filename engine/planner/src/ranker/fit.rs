//! Finds the weights under which the readings that gave the right rows are likeliest.

use indexmap::IndexSet;
use itertools::Itertools;

use super::calibration::{Calibration, Scores, shares};
use super::{Feature, Weights};

const STEPS: i32 = 150;
const FIRST_STEP: f64 = 0.22;
/// How firmly a weight is held to where it started. Rare features then stay near it.
const FIRMNESS: f64 = 0.9;
/// The chance that a wrong reading gives the right rows anyway. A reading far less likely than this teaches little.
const LUCK: f64 = 0.06;
/// With fewer questions, the calibration stays as it was.
const LEAST_TO_CALIBRATE: usize = 1000;
const FOLDS: usize = 3;
/// A skipped or guessed word is never free.
const LEAST_COST: f64 = -0.05;

/// A question with its readings, each run and compared with the right rows.
#[derive(Clone, Debug)]
pub struct Example {
    pub dataset: String,
    /// The features of "none of these".
    pub none: Vec<Feature>,
    pub readings: Vec<JudgedReading>,
}

#[derive(Clone, Debug)]
pub struct JudgedReading {
    pub features: Vec<Feature>,
    /// Equal for the readings of a question that gave the same rows.
    pub result: usize,
    pub is_right: bool,
}

/// The places of each choice's features, and whether it is right. The last choice is "none of these".
type Choices = Vec<(Vec<usize>, bool)>;

/// From `start` and held towards it. The calibration is fitted on scores that were held out by dataset.
pub fn fit<'a>(examples: impl IntoIterator<Item = &'a Example>, start: &Weights) -> Weights {
    let examples = examples.into_iter().collect_vec();
    let (weights, datasets) =
        (ascend(&examples, start), examples.iter().map(|it| &it.dataset).unique().collect_vec());
    if examples.len() < LEAST_TO_CALIBRATE || datasets.len() < FOLDS {
        return weights;
    }
    let held_out = (0..FOLDS).flat_map(|fold| {
        let is_held_out = |it: &&Example| datasets.iter().skip(fold).step_by(FOLDS).contains(&&it.dataset);
        let (own, others): (Vec<_>, Vec<_>) = examples.iter().copied().partition(is_held_out);
        let weights = ascend(&others, start);
        own.into_iter().map(move |it| Scores {
            readings: it.readings.iter().map(|reading| weights.score(&reading.features)).collect(),
            are_right: it.readings.iter().map(|reading| reading.is_right).collect(),
            none: weights.score(&it.none),
        })
    });
    weights.with(Calibration::fit(&held_out.collect_vec()).weights())
}

/// Gradient ascent (Adam) on the log-likelihood.
fn ascend(examples: &[&Example], start: &Weights) -> Weights {
    let mut known = IndexSet::new();
    let mut places = |features: &[Feature]| features.iter().map(|it| known.insert_full(*it).0).collect();
    let mut questions: Vec<Choices> = Vec::new();
    for Example { none, readings, .. } in examples {
        let mut choices: Choices = readings.iter().map(|it| (places(&it.features), it.is_right)).collect();
        choices.push((places(none), !readings.iter().any(|it| it.is_right)));
        questions.push(choices);
    }
    let origin: Vec<f64> = known.iter().map(|feature| start.of(*feature)).collect();
    let (mut weights, mut moments) = (origin.clone(), vec![(0.0, 0.0); origin.len()]);
    for step in 1..=STEPS {
        let mut slopes: Vec<f64> =
            origin.iter().zip(&weights).map(|(from, at)| FIRMNESS * (from - at)).collect();
        questions.iter().for_each(|choices| add_slopes(choices, &weights, &mut slopes));
        let size = FIRST_STEP * (1.0 - f64::from(step - 1) / f64::from(STEPS));
        for (place, slope) in slopes.into_iter().enumerate() {
            let (mean, square) = &mut moments[place];
            (*mean, *square) = (0.9 * *mean + 0.1 * slope, 0.99 * *square + 0.01 * slope * slope);
            let spread = (*square / (1.0 - 0.99_f64.powi(step))).sqrt() + 1e-8;
            weights[place] += size * *mean / (1.0 - 0.9_f64.powi(step)) / spread;
            if known[place].is_cost() {
                weights[place] = weights[place].min(LEAST_COST);
            }
        }
    }
    start.with(known.into_iter().zip(weights))
}

/// A feature's slope is how often the right choices have it, less how often the model expects it.
fn add_slopes(choices: &Choices, weights: &[f64], slopes: &mut [f64]) {
    let scores: Vec<f64> =
        choices.iter().map(|(places, _)| places.iter().map(|at| weights[*at]).sum()).collect();
    let shares = shares(&scores);
    let right: f64 =
        choices.iter().zip(&shares).filter(|((_, is_right), _)| *is_right).map(|(_, it)| it).sum();
    let is_none = choices.last().is_some_and(|(_, is_right)| *is_right);
    let credence = if is_none { 1.0 } else { right / (right + LUCK) };
    for ((places, is_right), share) in choices.iter().zip(&shares) {
        let slope = credence * (if *is_right { share / right.max(f64::MIN_POSITIVE) } else { 0.0 } - share);
        places.iter().for_each(|at| slopes[*at] += slope);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ranker::calibration::CEILING;

    fn fitted(feature: Feature, right_in_ten: usize) -> Weights {
        let example = |at: usize| Example {
            dataset: String::new(),
            none: Vec::new(),
            readings: vec![JudgedReading {
                features: vec![feature],
                result: 0,
                is_right: at % 10 < right_in_ten,
            }],
        };
        fit(&(0..500).map(example).collect::<Vec<_>>(), &Weights::unfitted())
    }

    #[test]
    fn a_probability_is_the_share_that_was_right() {
        let feature = Feature("a", "b");
        let pools = fitted(feature, 8).pools(&[], [(&[feature][..], 0)]);
        assert!((pools[0].probability - 0.8 * CEILING).abs() < 0.02, "{pools:?}");
    }

    #[test]
    fn a_skipped_word_is_never_free() {
        let feature = Feature::skipped("b");
        assert!(fitted(feature, 10).of(feature) < 0.0);
    }
}
