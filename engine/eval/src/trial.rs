//! One asking of one question, and how it went.

use indexmap::IndexMap;
use quern_core::{Answer, ErrorCode, Request, Result, Status, StepKind};
use quern_runtime::Quern;
use quern_service::SqlRequest;
use serde::{Deserialize, Serialize};
use serde_json::Value as Json;

use crate::score::{Judge, Verdict};
use crate::session::{Manner, Session};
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
    /// After a question back, the number of the first option that led to the right answer.
    pub right_option: Option<usize>,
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

impl Trial {
    pub(crate) async fn ask(
        case: &Case,
        number: u32,
        manner: Manner<'_>,
        judge: &Judge<'_>,
    ) -> Result<(Self, Answer)> {
        let (session, answer) = Session::asking(case, manner).await;
        let right_option = match (case.expected.behaviour, answer.status) {
            (Behaviour::Answer, Status::NeedsClarification) => {
                right_option(session, answer.options.len(), case, manner, judge).await?
            }
            _ => None,
        };
        let (verdict, fault) = judge.judge(&answer).await?;
        let (reason, detail) = fault.map(|fault| (fault.category, fault.detail)).unzip();

        let steps = |kind| answer.trace.steps.iter().filter(move |step| step.kind == kind);
        let last = |kind, field| steps(kind).filter_map(|step| step.detail.get(field)).next_back();
        let tokens = |field| steps(StepKind::Model).filter_map(|step| step.detail.get(field)?.as_u64()).sum();
        let plan = last(StepKind::Plan, "plan").unwrap_or(&Json::Null);
        let sql = answer.trace.sql.clone().or_else(|| Some(last(StepKind::Sql, "sql")?.as_str()?.to_owned()));
        let has_run = answer.error.as_ref().is_none_or(|error| error.code == ErrorCode::CheckFailed);
        let expected_plan = case.expected.plan.iter();
        let trial = Self {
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
            right_option,
            confidence: answer.confidence,
            expected_sql: judge.expected_sql(),
            sql_is_valid: match &sql {
                Some(sql) => has_run || is_valid(manner.quern, sql, &answer).await,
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
}

/// Sends each option's number in turn. A pick uses its question up, so each later one needs it asked again.
async fn right_option(
    asked_back: Session<'_>,
    options: usize,
    case: &Case,
    manner: Manner<'_>,
    judge: &Judge<'_>,
) -> Result<Option<usize>> {
    let mut unused = Some(asked_back);
    for number in 1..=options {
        let mut session = match unused.take() {
            Some(session) => session,
            None => match Session::asking(case, Manner { learn: false, ..manner }).await {
                (session, answer) if answer.options.len() >= number => session,
                // A model need not ask the same twice.
                _ => continue,
            },
        };
        let (verdict, _) = judge.judge(&session.say(&number.to_string()).await).await?;
        if verdict == Verdict::Right {
            return Ok(Some(number));
        }
    }
    Ok(None)
}

async fn is_valid(quern: &Quern, sql: &str, answer: &Answer) -> bool {
    let params = answer.trace.params.clone();
    let statement = SqlRequest { params, ..SqlRequest::new(sql, answer.dataset.clone()) };
    quern.service().validate(statement, &Request::local()).await.is_ok()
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
