//! So many of so many.

use std::fmt;

use serde::{Deserialize, Serialize};

#[derive(Debug, Default, Serialize, Deserialize)]
pub(super) struct Proportion {
    pub(super) count: usize,
    pub(super) of: usize,
}

impl Proportion {
    pub(super) fn of(hits: impl Iterator<Item = bool>) -> Self {
        let mut share = Self::default();
        hits.for_each(|is_hit| share.add(is_hit));
        share
    }

    pub(super) fn add(&mut self, is_hit: bool) {
        self.count += usize::from(is_hit);
        self.of += 1;
    }

    pub(super) fn ratio(&self) -> Option<f64> {
        (self.of > 0).then(|| self.count as f64 / self.of as f64)
    }
}

impl fmt::Display for Proportion {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} of {}", self.count, self.of)
    }
}
