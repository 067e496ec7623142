//! The plans that a question may mean, and how likely each is before and after it is run.

use quern_plan::Plan;

use crate::ranker::{Feature, Features, Pool, Weights};
use crate::refusal::Refusal;

#[derive(Clone, Debug, PartialEq)]
pub struct Candidate {
    pub plan: Plan,
    /// The probability that it is what was meant, before any check of its result.
    pub trust: f64,
    pub assumptions: Vec<String>,
    pub(crate) features: Features,
    /// Names the features of its result.
    pub(crate) shape: &'static str,
}

/// What running a plan gave.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Outcome {
    /// Equal for the plans of a question that gave the same rows.
    pub result: usize,
    pub rows: usize,
    /// Every value is null or zero.
    pub is_blank: bool,
    /// There are several rows, and the last column has one value in them all.
    pub is_uniform: bool,
}

#[derive(Clone, Debug)]
pub struct Readings {
    /// Likeliest first, and never empty.
    pub candidates: Vec<Candidate>,
    /// The features of the choice that all of them are wrong.
    pub none: Vec<Feature>,
    /// What to say if none is worth offering.
    pub refusal: Refusal,
}

impl Candidate {
    /// A plan that the planner did not make.
    pub fn new(plan: Plan, trust: f64) -> Self {
        Self { plan, trust, assumptions: Vec::new(), features: Vec::new(), shape: "" }
    }

    /// Whether a word was guessed at or left out, or says only part of a name.
    pub fn is_guess(&self) -> bool {
        self.features.iter().any(|feature| feature.is_guess() || feature.0 == "near name")
    }

    /// With those of its result, where it was run.
    pub fn features(&self, outcome: Option<Outcome>) -> Vec<Feature> {
        let mut features = self.features.clone();
        if let Some(outcome) = outcome {
            let size = match outcome.rows {
                0 => "no row",
                _ if outcome.is_blank => "only nulls or zeros",
                // Suites leave out ties, which would teach that a tie is a wrong reading.
                1..=5 if self.plan.limit.is_some() => "a few rows",
                1 => "one row",
                2..=3 => "a few rows",
                _ => "many rows",
            };
            features.push(Feature(self.shape, size));
            features.extend((outcome.rows == 0).then_some(Feature::unlikely("no row comes out")));
            let is_narrowed =
                self.features.iter().any(|it| it.0 == "follow-up" && it.1.starts_with("a further condition"));
            features.extend(
                (is_narrowed && outcome.is_blank).then_some(Feature::unlikely("a follow-up leaves nothing")),
            );
            features.extend(outcome.is_uniform.then_some(Feature(self.shape, "one value throughout")));
        }
        features
    }
}

impl Readings {
    pub(crate) fn new(
        candidates: Vec<Candidate>,
        none: Vec<Feature>,
        refusal: Refusal,
        weights: &Weights,
    ) -> Self {
        let mut readings = Self { candidates, none, refusal };
        for pool in readings.pools(weights, &[]) {
            readings.candidates[pool.reading].trust = pool.probability;
        }
        readings
    }

    /// The probability of each distinct result, likeliest first. `outcomes` go by the candidates' places.
    pub fn pools(&self, weights: &Weights, outcomes: &[Option<Outcome>]) -> Vec<Pool> {
        let each = self.candidates.iter().enumerate().map(|(place, candidate)| {
            let outcome = outcomes.get(place).copied().flatten();
            (candidate.features(outcome), outcome.map_or(usize::MAX - place, |outcome| outcome.result))
        });
        let each: Vec<_> = each.collect();
        weights.pools(&self.none, each.iter().map(|(features, result)| (&features[..], *result)))
    }
}
