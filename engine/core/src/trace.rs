//! The record of how an answer was reached.

use std::fmt;
use std::sync::Arc;
use std::time::Instant;

use chrono::{DateTime, Utc};
use parking_lot::Mutex;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value as Json};

/// Later releases may add kinds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum StepKind {
    /// A typed plan, in `plan`.
    Plan,
    /// How the planner read the question, in `readings`, likeliest first: each with its `sentence`, `probability`,
    /// `plan`, `sql` and `params`.
    Readings,
    /// A statement on Quern's SQL surface, in `sql`, with its `params`.
    Sql,
    /// One read of one store: `source`, `query` and `rows`.
    NativeQuery,
    /// Work that stayed in the local DuckDB, and why.
    Local,
    Check,
    Plugin,
    /// One model call, with `input_tokens` and `output_tokens`.
    Model,
    Tool,
    Repair,
    Retrieval,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Step {
    pub kind: StepKind,
    /// One line for a person.
    pub summary: String,
    pub started_at: DateTime<Utc>,
    pub duration_ms: f64,
    #[serde(flatten)]
    pub detail: Map<String, Json>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Trace {
    pub question: Option<String>,
    /// The statement that gave the rows.
    pub sql: Option<String>,
    /// The values bound to that statement.
    pub params: Vec<Json>,
    pub duration_ms: f64,
    pub steps: Vec<Step>,
}

type Listener = dyn Fn(&Step) + Send + Sync;

/// Collects the steps of one request from any task or thread.
#[derive(Clone, Default)]
pub struct Tracer {
    steps: Arc<Mutex<Vec<Step>>>,
    listener: Option<Arc<Listener>>,
}

impl Tracer {
    /// A tracer that also reports each step as it ends.
    pub fn reporting_to(listener: impl Fn(&Step) + Send + Sync + 'static) -> Self {
        Self { steps: Arc::default(), listener: Some(Arc::new(listener)) }
    }

    /// Starts a step, which is recorded when the timer is dropped, so that a failed one is recorded too.
    pub fn step(&self, kind: StepKind, summary: impl Into<String>) -> StepTimer {
        let step = Step {
            kind,
            summary: summary.into(),
            started_at: Utc::now(),
            duration_ms: 0.0,
            detail: Map::new(),
        };
        StepTimer { tracer: self.clone(), started: Instant::now(), step: Some(step) }
    }

    /// The finished steps, in the order in which they began.
    pub fn steps(&self) -> Vec<Step> {
        let mut steps = self.steps.lock().clone();
        steps.sort_by_key(|step| step.started_at);
        steps
    }
}

impl fmt::Debug for Tracer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Tracer").finish_non_exhaustive()
    }
}

pub struct StepTimer {
    tracer: Tracer,
    started: Instant,
    step: Option<Step>,
}

impl StepTimer {
    pub fn set(&mut self, name: &str, value: impl Into<Json>) -> &mut Self {
        if let Some(step) = &mut self.step {
            step.detail.insert(name.to_owned(), value.into());
        }
        self
    }
}

impl Drop for StepTimer {
    fn drop(&mut self) {
        let Some(mut step) = self.step.take() else { return };
        step.duration_ms = self.started.elapsed().as_micros() as f64 / 1000.0;
        if let Some(listener) = &self.tracer.listener {
            listener(&step);
        }
        self.tracer.steps.lock().push(step);
    }
}
