//! Who is asking, and the means to follow and stop their request.

use std::str::FromStr;

use chrono::{DateTime, Utc};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use tokio_util::sync::CancellationToken;

use crate::{Error, ErrorCode, Reservation, Result, Tracer, Tz};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Scope {
    Query,
    Upload,
    Admin,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Caller {
    pub name: String,
    pub scopes: Vec<Scope>,
    /// `None` allows every dataset.
    pub datasets: Option<Vec<String>>,
}

impl Caller {
    /// The owner of the project folder: the terminal, or loopback with no `auth`.
    pub fn local() -> Self {
        Self { name: "local".to_owned(), scopes: vec![Scope::Admin], datasets: None }
    }

    /// `admin` includes the other scopes.
    pub fn has(&self, scope: Scope) -> bool {
        self.scopes.contains(&scope) || self.scopes.contains(&Scope::Admin)
    }

    pub fn require(&self, scope: Scope) -> Result<()> {
        if self.has(scope) {
            return Ok(());
        }
        let scope = format!("{scope:?}").to_lowercase();
        Err(Error::new(ErrorCode::Forbidden, format!("this needs the `{scope}` scope"))
            .with_hint(format!("use a token that has `{scope}` among its scopes")))
    }

    pub fn may_see(&self, dataset: &str) -> bool {
        self.datasets.as_ref().is_none_or(|allowed| allowed.iter().any(|name| name == dataset))
    }

    /// Whether this caller may read what `owner` left in `dataset`: a trace, say, or a conversation.
    pub fn may_read(&self, owner: &str, dataset: Option<&str>) -> bool {
        let is_own = self.name == owner;
        // What names no dataset, such as a failed query, may still quote any of them.
        let is_in_reach = dataset.map_or(is_own || self.datasets.is_none(), |name| self.may_see(name));
        (is_own || self.has(Scope::Admin)) && is_in_reach
    }
}

/// How a question is answered.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Mode {
    /// The planner, then the model in the way that its settings name.
    #[default]
    Auto,
    /// The planner alone; no model is called.
    Deterministic,
    /// The planner, with a model that chooses among its readings or rewords the question.
    Hybrid,
    /// The model's tool loop.
    Agent,
    /// Another name for `hybrid`.
    LocalLlmHybrid,
    /// `hybrid`, after a few read-only look-ups.
    LocalLlmToolOrchestrated,
}

impl FromStr for Mode {
    type Err = serde::de::value::Error;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        Self::deserialize(serde::de::value::StrDeserializer::new(name))
    }
}

/// Travels with one request through every crate. Clones share the trace and the cancellation.
#[derive(Clone, Debug)]
pub struct Request {
    /// Also the id of the request's trace.
    pub id: String,
    pub correlation_id: String,
    pub began: DateTime<Utc>,
    pub caller: Caller,
    pub memory: Reservation,
    pub cancel: CancellationToken,
    pub tracer: Tracer,
    /// Where days break for the stores that it reads. With none, a server keeps its own zone.
    pub time_zone: Option<Tz>,
}

impl Request {
    pub fn new(caller: Caller) -> Self {
        let id = uuid::Uuid::now_v7().to_string();
        Self {
            correlation_id: id.clone(),
            id,
            began: Utc::now(),
            caller,
            memory: Reservation::default(),
            cancel: CancellationToken::new(),
            tracer: Tracer::default(),
            time_zone: None,
        }
    }

    pub fn local() -> Self {
        Self::new(Caller::local())
    }

    /// The same request for side work, such as a look-up, whose steps stay out of the trace.
    #[must_use]
    pub fn untraced(&self) -> Self {
        Self { tracer: Tracer::default(), ..self.clone() }
    }
}
