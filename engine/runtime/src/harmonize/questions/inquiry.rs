//! From a question to its records or groups, for every envelope that the harmonizer has.

use std::time::Instant;

use itertools::Itertools;
use quern_ask::Planned;
use quern_core::{Answer, Check, Error, ErrorCode, Evidence, Mode, Request, Result, Status, Step, StepKind};
use quern_plan::{Aggregate, Filter, Plan};
use schemars::JsonSchema;
use serde::Serialize;
use serde_json::{Map, Value as Json, json};

use super::query_plan::{Mapping, PlanStatus, QueryPlan};
use super::view::{Subject, View, groups};
use crate::harmonize::Harmonizer;
use quern_ask::Question;
use quern_tools::text_of;

const TRUST_IN_A_MODELS_PLAN: f64 = 0.6;

pub(super) type Record = Map<String, Json>;

/// One question on its way through the planner and the engine.
pub(super) struct Inquiry<'a> {
    pub view: View,
    request: &'a Request,
    question: &'a str,
    mode: Mode,
    started: Instant,
}

/// A plan, or the refusal or clarification that stands in its place.
pub(super) struct Reading {
    pub flat: QueryPlan,
    pub plan: Result<Plan, Box<Answer>>,
    pub explanation: Vec<String>,
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
pub(super) struct Group {
    /// With several keys, all of them as one text.
    pub group_value: Json,
    pub metric_value: Json,
    pub record_count: Option<u64>,
    pub normalized_unit: Option<String>,
    /// Every key and measure by name, where there is more than one of either.
    #[serde(skip_serializing_if = "Option::is_none")]
    values: Option<Record>,
}

/// What Quern adds to each of the harmonizer's replies.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub(super) struct Grounds {
    pub confidence: f64,
    /// Whether there are more rows than these.
    pub truncated: bool,
    pub checks: Vec<Check>,
    pub assumptions: Vec<String>,
    /// The files and cells behind the result.
    pub evidence: Vec<Evidence>,
    pub trace_id: String,
}

impl Harmonizer {
    pub(super) async fn inquiry<'a>(
        &self,
        subject: Subject<'_>,
        question: &'a str,
        mode: Mode,
        request: &'a Request,
    ) -> Result<Inquiry<'a>> {
        Ok(Inquiry {
            started: Instant::now(),
            view: self.view(subject, question, request).await?,
            request,
            question,
            mode,
        })
    }
}

impl Inquiry<'_> {
    pub(super) async fn read(&self, quern: &Harmonizer, narrowing: Vec<Filter>) -> Result<Reading> {
        let dataset = Some(self.view.dataset.name().to_owned());
        let question = Question { dataset, mode: self.mode, ..Question::new(self.question) };
        let Planned { answer, plan, .. } = quern.asker.plan(&question, self.request).await?;
        let (plan, restatement) = match plan {
            None => return self.stopped(answer),
            Some(found) if found.0.from == self.view.name() => found,
            Some(_) => {
                let error =
                    Error::new(ErrorCode::NotUnderstood, "this question is not about the observations");
                return self.stopped(error.with_hint("ask it at /query").into());
            }
        };
        let mut plan = self.view.shaped(plan);
        plan.filters.extend(narrowing);
        let mut flat = QueryPlan::describing(&plan, &self.view);
        flat.validation_notes.clone_from(&answer.assumptions);
        flat.trace = vec![Mapping {
            source_text: self.question.to_owned(),
            mapped_to: restatement.clone(),
            note: None,
        }];
        Ok(Reading { flat, plan: Ok(plan), explanation: [vec![restatement], answer.assumptions].concat() })
    }

    /// A failure, unlike a refusal, is the request's own error.
    pub(super) fn stopped(&self, answer: Answer) -> Result<Reading> {
        let status = match (answer.status, &answer.error) {
            (Status::Failed, Some(error)) => return Err(error.clone()),
            (Status::NeedsClarification, _) => PlanStatus::ClarificationRequired,
            _ => PlanStatus::Unsupported,
        };
        let mut flat = QueryPlan::stopped(status, &self.view);
        flat.ambiguity_flags.clone_from(&answer.options);
        let hint = answer.error.as_ref().and_then(|error| error.hint.clone());
        let explanation =
            [answer.answer.clone()].into_iter().chain(hint).chain(answer.options.clone()).collect();
        Ok(Reading { flat, plan: Err(Box::new(answer)), explanation })
    }

    pub(super) fn model_calls(&self) -> Vec<Step> {
        self.request.tracer.steps().into_iter().filter(|step| step.kind == StepKind::Model).collect()
    }

    pub(super) async fn run(&self, plan: &Plan, most_rows: Option<usize>) -> Result<Planned> {
        let trust = if self.model_calls().is_empty() { 1.0 } else { TRUST_IN_A_MODELS_PLAN };
        Box::pin(self.view.planner(most_rows).run_plan(plan, trust, self.request)).await
    }

    /// Stores the trace and audits the model's calls.
    pub(super) fn finish(&self, mut answer: Answer) -> Grounds {
        let is_sound = answer.status == Status::Answered;
        let notes = [
            ("mode", json!(self.mode)),
            ("output_validated", json!(is_sound)),
            ("fallback_used", json!(!is_sound)),
        ];
        answer.dataset = Some(self.view.dataset.name().to_owned());
        answer.trace.question = Some(self.question.to_owned());
        let notes = notes.into_iter().map(|(name, note)| (name.to_owned(), note)).collect();
        let Answer { confidence, truncated, checks, assumptions, sources, trace_id, .. } =
            self.view.snapshot.service.finish_noting(answer, self.started, self.request, notes);
        Grounds { confidence, truncated, checks, assumptions, evidence: sources, trace_id }
    }
}

pub(super) fn records(answer: &Answer) -> Vec<Record> {
    let names = || answer.columns.iter().map(|column| column.name.clone());
    answer.rows.iter().map(|row| names().zip(row.iter().cloned()).collect()).collect()
}

/// The rows of an aggregated plan that has been through [`View::shaped`].
pub(super) fn groups_of(plan: &Plan, planned: &Planned) -> Vec<Group> {
    let keys = if plan.overall.is_some() { 0 } else { groups(plan).len() };
    let counts_rows = plan.overall.is_none()
        && plan.select.get(keys).is_some_and(|term| term.aggregate() == Some(Aggregate::Count));
    let group = |(place, (row, named)): (usize, (&Vec<Json>, Record))| {
        let metric_value = row.get(keys).cloned().unwrap_or_default();
        let support =
            planned.support.get(place).and_then(|all| all.iter().find(|support| support.column == keys));
        Group {
            group_value: match row.get(..keys).unwrap_or_default() {
                [] => Json::Null,
                [only] => only.clone(),
                several => several.iter().map(text_of).join(" / ").into(),
            },
            record_count: if counts_rows {
                metric_value.as_u64()
            } else {
                support.and_then(|support| support.count)
            },
            normalized_unit: support.filter(|_| !counts_rows).and_then(|support| support.unit.clone()),
            values: (keys > 1 || row.len() > keys + 1).then_some(named),
            metric_value,
        }
    };
    planned.answer.rows.iter().zip(records(&planned.answer)).enumerate().map(group).collect()
}
