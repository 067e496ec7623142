//! Gives each reading a score from named features, and turns the scores into probabilities.
//!
//! The model is log-linear. The readings of a question compete with each other and with "none of these", so
//! a close rival lowers a reading's probability, and so does a poor score that has no rival.

mod calibration;
mod fit;
mod weights;

use self::calibration::Calibration;
pub use self::fit::{Example, JudgedReading, fit};
pub use self::weights::Weights;

/// A group and a name within it, as the file of weights lists them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Feature(pub &'static str, pub &'static str);

pub(crate) type Features = Vec<Feature>;

/// However well the rest fits, a reading with a doubt is offered and never given as the answer.
const MOST_IN_DOUBT: f64 = 0.69;

/// The groups whose features can only count against a reading, each with its weight before any fitting.
const COSTS: [(&str, f64); 7] = [
    (IMPLAUSIBLE, -4.0),
    (SKIPPED, -3.0),
    (DOUBT, -2.5),
    (GUESSED, -1.5),
    (UNLIKELY, -1.5),
    (OMITTED, -1.0),
    (DISTANCE, -0.4),
];
const IMPLAUSIBLE: &str = "implausible";
const SKIPPED: &str = "skipped";
const DOUBT: &str = "doubt";
const GUESSED: &str = "guessed";
const UNLIKELY: &str = "unlikely";
const OMITTED: &str = "omitted";
const DISTANCE: &str = "distance";

impl Feature {
    /// A figure that Quern proposes for a word that the dataset does not declare.
    pub const UNDECLARED: Self = Self::doubt("a figure that is not declared");

    /// A word that the reading does not use.
    pub(crate) const fn skipped(name: &'static str) -> Self {
        Self(SKIPPED, name)
    }

    /// Something that only the asker can settle.
    pub(crate) const fn doubt(name: &'static str) -> Self {
        Self(DOUBT, name)
    }

    /// A word that is not quite what it was taken for.
    pub(crate) const fn guessed(name: &'static str) -> Self {
        Self(GUESSED, name)
    }

    /// The words allow it, and hardly anybody means it.
    pub(crate) const fn implausible(name: &'static str) -> Self {
        Self(IMPLAUSIBLE, name)
    }

    pub(crate) const fn unlikely(name: &'static str) -> Self {
        Self(UNLIKELY, name)
    }

    /// A word of a name that the question does not say.
    pub(crate) const fn omitted(name: &'static str) -> Self {
        Self(OMITTED, name)
    }

    pub(crate) const fn distance(name: &'static str) -> Self {
        Self(DISTANCE, name)
    }

    /// The reading does without a word that may well matter.
    pub fn drops_a_word(self) -> bool {
        self.0 == "unknown word after" || self.is_doubt() && self.1.ends_with("that the plan lacks")
    }

    pub(crate) fn is_doubt(self) -> bool {
        self.0 == DOUBT
    }

    pub(crate) fn is_guess(self) -> bool {
        [GUESSED, SKIPPED].contains(&self.0)
    }

    pub(crate) fn is_cost(self) -> bool {
        self.prior() < 0.0
    }

    fn prior(self) -> f64 {
        COSTS.iter().find(|(group, _)| *group == self.0).map_or(0.0, |(_, cost)| *cost)
    }
}

/// Readings that give the same rows, and are therefore right or wrong together.
#[derive(Clone, Debug, PartialEq)]
pub struct Pool {
    /// The place of its likeliest reading, which speaks for it.
    pub reading: usize,
    pub probability: f64,
}

impl Weights {
    /// Likeliest first. Each reading comes with a number that is equal for equal results.
    pub fn pools<'a>(
        &self,
        none: &[Feature],
        readings: impl IntoIterator<Item = (&'a [Feature], usize)>,
    ) -> Vec<Pool> {
        let readings: Vec<_> = readings.into_iter().collect();
        let scores: Vec<_> = readings.iter().map(|(features, _)| self.score(features)).collect();
        let shares = Calibration::of(self).probabilities(&scores, self.score(none));
        let mut places: Vec<_> = (0..readings.len()).collect();
        places.sort_by(|one, other| shares[*other].total_cmp(&shares[*one]));
        let mut pools: Vec<Pool> = Vec::new();
        for place in places {
            match pools.iter_mut().find(|pool| readings[pool.reading].1 == readings[place].1) {
                Some(pool) => pool.probability += shares[place],
                None => pools.push(Pool { reading: place, probability: shares[place] }),
            }
        }
        for pool in &mut pools {
            if readings[pool.reading].0.iter().any(|feature| feature.is_doubt()) {
                pool.probability = pool.probability.min(MOST_IN_DOUBT);
            }
        }
        pools.sort_by(|one, other| other.probability.total_cmp(&one.probability));
        pools
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rivals_that_agree_add_up_and_a_doubt_is_never_sure() {
        let (weights, none) = (Weights::unfitted(), [Feature::skipped("a"); 3]);
        let likeliest =
            |readings: &[(&[Feature], usize)]| weights.pools(&none, readings.to_vec())[0].probability;
        assert!((likeliest(&[(&[], 0), (&[], 1)]) - 0.5).abs() < 0.01);
        assert!((likeliest(&[(&[], 0), (&[], 0)]) - calibration::CEILING).abs() < 0.01);
        assert_eq!(likeliest(&[(&[Feature::doubt("a")], 0)]), MOST_IN_DOUBT);
    }
}
