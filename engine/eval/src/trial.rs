//! One asking of one question, and how it went.

use indexmap::IndexMap;
use quern_ask::Question;
use quern_core::{Answer, ErrorCode, Mode, Request, Result, Status, StepKind};
use quern_runtime::Quern;
use quern_service::SqlRequest;
use serde::{Deserialize, Serialize};
use serde_json::Value as Json;
use tokio_util::sync::CancellationToken;

use crate::score::{Judge, Verdict};
use crate::suite::{Behaviour, Case};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Trial {
    pub id: String,
    /// From 0.
    pub trial: u32,
    pub dataset: Option<String>,
    pub category: Option<String>,
    pub question: String,
    pub expects: Behaviour,
    pub status: Status,
    pub verdict: Verdict,
    /// For a wrong answer, how it differs; for no answer, the error's code or `clarification`.
    pub reason: Option<String>,
    pub detail: Option<String>,
    pub confidence: f64,
    pub expected_sql: Option<String>,
    pub sql: Option<String>,
    pub sql_is_valid: bool,
    pub sql_was_executed: bool,
    /// For each field of the plan that the case states, whether the plan had it so.
    pub plan_fields: IndexMap<String, bool>,
    pub duration_ms: f64,
    pub model_calls: u64,
    pub input_tokens: u64,
    pub output_tokens: u64,
    pub trace_id: String,
}

pub(crate) struct Asker<'a> {
    pub(crate) quern: &'a Quern,
    pub(crate) mode: Mode,
    pub(crate) learn: bool,
    pub(crate) cancel: &'a CancellationToken,
}

impl Asker<'_> {
    pub(crate) async fn trial(&self, case: &Case, number: u32, judge: &Judge<'_>) -> Result<(Trial, Answer)> {
        let mut session = None;
        for earlier in &case.after {
            session = self.ask(case, earlier, session).await.session_id;
        }
        let answer = self.ask(case, &case.question, session).await;
        let (verdict, fault) = judge.judge(&answer).await?;
        let (reason, detail) = fault.map(|fault| (fault.category, fault.detail)).unzip();

        let steps = |kind| answer.trace.steps.iter().filter(move |step| step.kind == kind);
        let last = |kind, field| steps(kind).filter_map(|step| step.detail.get(field)).next_back();
        let tokens = |field| steps(StepKind::Model).filter_map(|step| step.detail.get(field)?.as_u64()).sum();
        let plan = last(StepKind::Plan, "plan").unwrap_or(&Json::Null);
        let sql = answer.trace.sql.clone().or_else(|| Some(last(StepKind::Sql, "sql")?.as_str()?.to_owned()));
        let has_run = answer.error.as_ref().is_none_or(|error| error.code == ErrorCode::CheckFailed);
        let expected_plan = case.expected.plan.iter();
        let trial = Trial {
            id: case.id.clone(),
            trial: number,
            dataset: case.dataset.clone().or_else(|| answer.dataset.clone()),
            category: case.category.clone(),
            question: case.question.clone(),
            expects: case.expected.behaviour,
            status: answer.status,
            verdict,
            reason,
            detail,
            confidence: answer.confidence,
            expected_sql: judge.expected_sql(),
            sql_is_valid: match &sql {
                Some(sql) => has_run || self.is_valid(sql, &answer).await,
                None => false,
            },
            sql_was_executed: sql.is_some() && has_run,
            sql,
            plan_fields: expected_plan
                .map(|(field, wanted)| (field.clone(), includes(&plan[field], wanted)))
                .collect(),
            duration_ms: answer.trace.duration_ms,
            model_calls: steps(StepKind::Model).count() as u64,
            input_tokens: tokens("input_tokens"),
            output_tokens: tokens("output_tokens"),
            trace_id: answer.trace_id.clone(),
        };
        Ok((trial, answer))
    }

    async fn ask(&self, case: &Case, text: &str, session_id: Option<String>) -> Answer {
        let dataset = case.dataset.clone().filter(|_| !case.expected.is_routed);
        let question = Question { dataset, session_id, mode: self.mode, ..Question::new(text) };
        let request = Request { cancel: self.cancel.child_token(), ..Request::local() };
        match self.learn {
            true => self.quern.asker().ask(question, &request).await,
            false => self.quern.asker().ask_without_learning(question, &request).await,
        }
    }

    async fn is_valid(&self, sql: &str, answer: &Answer) -> bool {
        let params = answer.trace.params.clone();
        let statement = SqlRequest { params, ..SqlRequest::new(sql, answer.dataset.clone()) };
        self.quern.service().validate(statement, &Request::local()).await.is_ok()
    }
}

/// A suite may leave out the keys of a plan that it does not care about, at any depth.
fn includes(given: &Json, wanted: &Json) -> bool {
    match (given, wanted) {
        (_, Json::Object(fields)) => fields.iter().all(|(name, field)| includes(&given[name], field)),
        (Json::Array(given), Json::Array(wanted)) => {
            given.len() == wanted.len()
                && given.iter().zip(wanted).all(|(given, wanted)| includes(given, wanted))
        }
        _ => given == wanted,
    }
}
