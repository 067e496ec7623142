//! Hands a question to `ask`, and reads its verdict.

use quern_ask::{PlanHandling, Planned, Question};
use quern_core::{Answer, Check, Error, ErrorCode, Evidence, Mode, Result, Status};
use quern_plan::{Filter, Plan};
use schemars::JsonSchema;
use serde::Serialize;

use super::shaping::shaped;
use crate::observations::SafeView;

/// What Quern adds to each of the harmonizer's replies.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub(super) struct AnswerBasis {
    pub confidence: f64,
    /// Whether there are more rows than these.
    pub truncated: bool,
    pub checks: Vec<Check>,
    pub assumptions: Vec<String>,
    /// The files and cells behind the result.
    pub evidence: Vec<Evidence>,
    pub trace_id: String,
}

impl From<Answer> for AnswerBasis {
    fn from(Answer { confidence, truncated, checks, assumptions, sources, trace_id, .. }: Answer) -> Self {
        Self { confidence, truncated, checks, assumptions, evidence: sources, trace_id }
    }
}

impl SafeView<'_> {
    /// `narrowing` is added to the question's own filters. `fit` gets the chosen plan, shaped and narrowed, and
    /// gives what runs and the most rows to return.
    pub(super) async fn ask(
        &self,
        question: &str,
        mode: Mode,
        narrowing: Vec<Filter>,
        is_unrun: bool,
        fit: impl Fn(Plan) -> (Plan, Option<usize>) + Sync,
    ) -> Planned {
        let amend = |mut plan: Plan| {
            if plan.from != self.name() {
                return Err(Error::new(
                    ErrorCode::NotUnderstood,
                    "this question is not about the observations",
                )
                .with_hint("ask it at /query"));
            }
            plan.filters.extend(narrowing.iter().cloned());
            Ok(fit(shaped(plan)))
        };
        let question =
            Question { dataset: Some(self.dataset.name().to_owned()), mode, ..Question::new(question) };
        let handling = PlanHandling { amend: Some(&amend), is_unrun };
        self.harmonizer.asker.ask_by_plan(question, handling, self.request).await
    }
}

/// A failure, unlike a refusal, is the request's own error.
pub(super) fn unless_failed(answer: &Answer) -> Result<()> {
    answer.error.clone().filter(|_| answer.status == Status::Failed).map_or(Ok(()), Err)
}

/// The refusal with its hint, or the clarification with its options.
pub(super) fn why_unanswered(answer: &Answer) -> Vec<String> {
    let hint = answer.error.as_ref().and_then(|error| error.hint.clone());
    [answer.answer.clone()].into_iter().chain(hint).chain(answer.options.clone()).collect()
}
