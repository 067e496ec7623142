//! The `planner` section.

use schemars::JsonSchema;
use serde::Deserialize;

/// How likely a reading of a question must be for it to be answered.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct PlannerSettings {
    /// A reading this likely is answered. Below it, Quern asks which reading is meant.
    #[schemars(range(min = 0, max = 1))]
    pub answer_from: f64,
    /// Where there is a model, it is consulted on an answer that is less likely than this.
    #[schemars(range(min = 0, max = 1))]
    pub answer_alone_from: f64,
}

impl Default for PlannerSettings {
    fn default() -> Self {
        Self { answer_from: 0.88, answer_alone_from: 0.95 }
    }
}
