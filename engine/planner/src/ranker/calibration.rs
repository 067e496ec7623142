//! Corrects the model's probabilities, which are too low where every reading scores poorly.

use itertools::iproduct;

use super::{Feature, Weights};

/// No reading of words is certain, and no suite is without a faulty case.
pub(super) const CEILING: f64 = 0.985;

/// Each is zero where nothing is corrected.
const PARTS: [Feature; 3] =
    [Feature("calibration", "slope"), Feature("calibration", "shift"), Feature("calibration", "sharpness")];

/// The odds that some reading is right are scaled and shifted, and the readings' shares of that are sharpened.
#[derive(Clone, Copy, Default)]
pub(super) struct Calibration([f64; 3]);

/// The scores of a question's readings, which of them are right, and the score of "none of these".
pub(super) struct Scores {
    pub readings: Vec<f64>,
    pub are_right: Vec<bool>,
    pub none: f64,
}

impl Calibration {
    pub(super) fn of(weights: &Weights) -> Self {
        Self(PARTS.map(|part| weights.of(part)))
    }

    pub(super) fn weights(self) -> impl Iterator<Item = (Feature, f64)> {
        PARTS.into_iter().zip(self.0)
    }

    /// The likeliest on a grid.
    pub(super) fn fit(questions: &[Scores]) -> Self {
        let grid = iproduct!(-5..=0, 0..=7, 0..=8).map(|(slope, shift, sharpness)| {
            Self([0.1 * f64::from(slope), 0.2 * f64::from(shift), 0.05 * f64::from(sharpness)])
        });
        let likelihood = |it: Self| questions.iter().map(|question| it.log_likelihood(question)).sum::<f64>();
        grid.map(|it| (it, likelihood(it)))
            .max_by(|one, other| one.1.total_cmp(&other.1))
            .unwrap_or_default()
            .0
    }

    fn log_likelihood(self, question: &Scores) -> f64 {
        let each = self.probabilities(&question.readings, question.none);
        let right: f64 =
            each.iter().zip(&question.are_right).filter(|(_, is_right)| **is_right).map(|(it, _)| it).sum();
        // The floor keeps faulty labels from deciding.
        (if question.are_right.contains(&true) { right } else { 1.0 - each.iter().sum::<f64>() } + 0.01).ln()
    }

    pub(super) fn probabilities(self, scores: &[f64], none: f64) -> Vec<f64> {
        let [slope, shift, sharpness] = self.0;
        let odds = ((1.0 + slope) * (log_sum(scores) - none) + shift).exp();
        let sharpened: Vec<f64> = scores.iter().map(|score| score * (1.0 + sharpness)).collect();
        shares(&sharpened).into_iter().map(|share| CEILING * share / (1.0 + 1.0 / odds)).collect()
    }
}

fn log_sum(scores: &[f64]) -> f64 {
    let top = scores.iter().copied().fold(f64::NEG_INFINITY, f64::max);
    top + scores.iter().map(|score| (score - top).exp()).sum::<f64>().ln()
}

pub(super) fn shares(scores: &[f64]) -> Vec<f64> {
    let total = log_sum(scores);
    scores.iter().map(|score| (score - total).exp()).collect()
}
