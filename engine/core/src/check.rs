//! What was measured about a result, and the confidence that follows.

use std::fmt;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Error, ErrorCode};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Outcome {
    Pass,
    Warn,
    Fail,
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Check {
    /// Such as `join_match`. Later releases may add checks.
    pub name: String,
    pub outcome: Outcome,
    /// What was measured, in plain words.
    pub detail: String,
    /// What to do next, when the check did not pass.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub hint: Option<String>,
    /// The same findings for programs, such as the nearest values or the normaliser that would work.
    #[serde(default, skip_serializing_if = "serde_json::Map::is_empty")]
    pub facts: serde_json::Map<String, serde_json::Value>,
    #[serde(skip)]
    weight: Option<f64>,
}

impl Check {
    pub fn new(name: &str, outcome: Outcome, detail: impl Into<String>) -> Self {
        Self {
            name: name.to_owned(),
            outcome,
            detail: detail.into(),
            hint: None,
            facts: serde_json::Map::new(),
            weight: None,
        }
    }

    #[must_use]
    pub fn with_hint(mut self, hint: impl Into<String>) -> Self {
        self.hint = Some(hint.into());
        self
    }

    #[must_use]
    pub fn with_fact(mut self, name: &str, value: impl Into<serde_json::Value>) -> Self {
        self.facts.insert(name.to_owned(), value.into());
        self
    }

    /// What confidence is multiplied by, in place of the outcome's usual factor.
    #[must_use]
    pub fn with_weight(mut self, weight: f64) -> Self {
        self.weight = Some(weight);
        self
    }

    /// The refusal that follows when it failed.
    pub fn refusal(&self) -> Error {
        let message = format!("the check {} failed: {}", self.name, self.detail);
        Error { hint: self.hint.clone(), ..Error::new(ErrorCode::CheckFailed, message) }
    }

    fn weight(&self) -> f64 {
        self.weight.unwrap_or(match self.outcome {
            Outcome::Pass => 1.0,
            Outcome::Warn => 0.8,
            Outcome::Fail => 0.2,
        })
    }

    /// Lowers the trust in a query's author by what the checks found. Each kind of check counts once.
    pub fn confidence(trust_in_author: f64, checks: &[Self]) -> f64 {
        let mut worst = std::collections::BTreeMap::new();
        for check in checks {
            let weight = worst.entry(&check.name).or_insert(1.0);
            *weight = check.weight().min(*weight);
        }
        let kept: f64 = worst.into_values().product();
        (trust_in_author * kept * 100.0).round() / 100.0
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_kind_of_check_lowers_confidence_once_by_its_worst_outcome() {
        let join = |outcome| Check::new("join_match", outcome, "");
        assert_eq!(Check::confidence(0.95, &[join(Outcome::Pass)]), 0.95);
        assert_eq!(Check::confidence(0.95, &[join(Outcome::Warn), join(Outcome::Warn)]), 0.76);
        assert_eq!(Check::confidence(1.0, &[join(Outcome::Warn), join(Outcome::Fail)]), 0.2);
        let mild = Check::new("truncation", Outcome::Warn, "").with_weight(0.95);
        assert_eq!(Check::confidence(1.0, &[join(Outcome::Warn), mild]), 0.76);
    }
}
