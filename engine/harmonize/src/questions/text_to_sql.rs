//! A question with its plan, SQL, validation and rows, each shown.

use std::num::NonZeroUsize;
use std::time::Instant;

use chrono::Utc;
use quern_ask::Planned;
use quern_core::{Error, ErrorCode, Mode, Request, Result, Status, Step, StepKind};
use quern_plan::Plan;
use quern_service::{AuditEntry, AuditKind};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Value as Json, json};

use super::asking::{AnswerBasis, unless_failed, why_unanswered};
use super::query_plan::{PhraseMapping, PlanStatus, QueryPlan, ResultType};
use super::shaping::{Group, groups, records};
use super::statements::{Execution, GeneratedSql, SqlValidation};
use crate::harmonizer::Harmonizer;
use crate::observations::columns::UPLOAD;
use crate::observations::{NamedRow, SafeView};

#[derive(Deserialize, JsonSchema)]
pub struct TextToSql {
    #[schemars(length(min = 1))]
    question: String,
    /// Keeps to one upload's observations.
    upload_session_id: Option<String>,
    /// The most records or groups to return. A ranking keeps the length that the question gives it.
    limit: Option<NonZeroUsize>,
    /// The default is true.
    explain: Option<bool>,
    /// The default is `deterministic`.
    mode: Option<Mode>,
    /// The default is the caller's first.
    catalog: Option<String>,
}

#[derive(Serialize, JsonSchema)]
pub struct TextToSqlReply {
    correlation_id: String,
    question: String,
    status: PlanStatus,
    result_type: ResultType,
    #[serde(flatten)]
    planning: Planning,
    generated_sql: Option<GeneratedSql>,
    validation: Option<SqlValidation>,
    execution: Option<Execution>,
    answer: Findings,
    tool_trace: Vec<Stage>,
    #[serde(flatten)]
    basis: AnswerBasis,
}

#[derive(Serialize, JsonSchema)]
pub(crate) struct Planning {
    query_plan: QueryPlan,
    explanation: Vec<String>,
    planning_metadata: PlanningMetadata,
}

#[derive(Serialize, JsonSchema)]
struct PlanningMetadata {
    requested_mode: Mode,
    /// `deterministic` unless a model chose the plan.
    applied_mode: Mode,
    llm_attempted: bool,
    llm_used: bool,
    /// A model was asked, and its reply settled nothing.
    fallback_used: bool,
}

#[derive(Serialize, JsonSchema)]
struct Findings {
    /// In words.
    text: String,
    count: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    records: Option<Vec<NamedRow>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    items: Option<Vec<Group>>,
}

#[derive(Serialize, JsonSchema)]
struct Stage {
    tool_name: String,
    success: bool,
    error_code: Option<ErrorCode>,
    duration_ms: f64,
}

impl Harmonizer {
    pub(crate) async fn plan_query(&self, asked: TextToSql, request: &Request) -> Result<Planning> {
        let upload = asked.upload_session_id.as_deref();
        let view = self.safe_view(asked.catalog.as_deref(), upload, request).await?;
        let narrowing = view.matching([(UPLOAD, upload)]);
        let planned = view.ask(&asked.question, asked.mode(), narrowing, true, |plan| (plan, None)).await;
        asked.planning(&planned, &view)
    }

    pub async fn text_to_sql(&self, asked: TextToSql, request: &Request) -> Result<TextToSqlReply> {
        let upload = asked.upload_session_id.as_deref();
        let view = self.safe_view(asked.catalog.as_deref(), upload, request).await?;
        let narrowing = view.matching([(UPLOAD, upload)]);
        let capped = |plan: Plan| {
            let most_rows = asked.most_rows(&plan, &view);
            (plan, most_rows)
        };
        let planned = view.ask(&asked.question, asked.mode(), narrowing, false, capped).await;
        let (answer, plan) = (&planned.answer, planned.plan.as_ref().map(|(plan, _)| plan));
        let (planning, steps) = (asked.planning(&planned, &view), &answer.trace.steps);

        // The path notes its plan just before it runs it.
        let noted = steps.iter().find(|step| step.kind == StepKind::Plan);
        let ran_from = noted.filter(|_| answer.status != Status::NeedsClarification).map(|it| it.started_at);
        let running_ms = ran_from.map_or(0.0, |start| (Utc::now() - start).as_seconds_f64() * 1000.0);
        let planning_ms = (answer.trace.duration_ms - running_ms).max(0.0);
        let failure = planning.as_ref().err();
        let mut tool_trace: Vec<Stage> = steps.iter().filter_map(Stage::of_look_up).collect();
        tool_trace.push(view.audited("plan_query", planning_ms, failure.filter(|_| ran_from.is_none())));
        let (mut generated_sql, mut validation) = (None, None);
        if let Some((plan, sql)) = plan.zip(answer.trace.sql.clone()) {
            let statement = view.statement(sql, answer.trace.params.clone(), asked.most_rows(plan, &view));
            let started = Instant::now();
            let checked = view.validate(&statement).await;
            let duration_ms = started.elapsed().as_secs_f64() * 1000.0;
            tool_trace.push(view.audited("generate_sql", duration_ms, checked.as_ref().err()));
            generated_sql = Some(GeneratedSql::new(statement, validation.insert(checked?)));
        }
        if ran_from.is_some() {
            tool_trace.push(view.audited("execute_sql", running_ms, failure));
        }

        let (planning, answered) = (planning?, plan.filter(|_| answer.status == Status::Answered));
        Ok(TextToSqlReply {
            correlation_id: request.correlation_id.clone(),
            question: asked.question.clone(),
            status: planning.query_plan.status,
            result_type: planning.query_plan.result_type,
            planning,
            generated_sql,
            validation,
            execution: answered.map(|_| Execution::new(answer, running_ms)),
            answer: Findings {
                text: answer.answer.clone(),
                count: answer.rows.len(),
                records: answered.filter(|plan| !plan.is_aggregated()).map(|_| records(answer)),
                items: answered.filter(|plan| plan.is_aggregated()).map(|plan| groups(plan, &planned)),
            },
            tool_trace,
            basis: planned.answer.into(),
        })
    }
}

impl TextToSql {
    fn mode(&self) -> Mode {
        self.mode.unwrap_or(Mode::Deterministic)
    }

    fn query_plan(&self, plan: &Plan, view: &SafeView<'_>) -> QueryPlan {
        let mut flat = QueryPlan::describing(plan, view);
        if plan.limit.is_none() && plan.order_by.is_empty() {
            flat.limit = self.limit.map(usize::from).or(flat.most_rows());
        }
        flat
    }

    fn most_rows(&self, plan: &Plan, view: &SafeView<'_>) -> Option<usize> {
        let flat = self.query_plan(plan, view);
        flat.limit.map_or(self.limit.map(usize::from), |_| flat.most_rows())
    }

    fn planning(
        &self,
        Planned { answer, plan, is_confirmed_by_model, .. }: &Planned,
        view: &SafeView<'_>,
    ) -> Result<Planning> {
        unless_failed(answer)?;
        let plan = plan.as_ref().filter(|_| answer.status == Status::Answered);
        let (query_plan, explanation) = match plan {
            Some((plan, restatement)) => {
                let mut flat = self.query_plan(plan, view);
                let (source_text, mapped_to) = (self.question.clone(), restatement.clone());
                flat.trace = vec![PhraseMapping { source_text, mapped_to, note: None }];
                flat.validation_notes.clone_from(&answer.assumptions);
                (flat, [restatement].into_iter().chain(&answer.assumptions).cloned().collect())
            }
            None => (QueryPlan::unanswered(answer, view), why_unanswered(answer)),
        };
        let llm_attempted = answer.trace.steps.iter().any(|step| step.kind == StepKind::Model);
        let llm_used = *is_confirmed_by_model && plan.is_some();
        Ok(Planning {
            query_plan,
            explanation: if self.explain == Some(false) { Vec::new() } else { explanation },
            planning_metadata: PlanningMetadata {
                requested_mode: self.mode(),
                applied_mode: if llm_used { self.mode() } else { Mode::Deterministic },
                llm_attempted,
                llm_used,
                fallback_used: llm_attempted && !llm_used,
            },
        })
    }
}

impl SafeView<'_> {
    /// Each stage is the work of one of the tools, and is audited under its name.
    fn audited(&self, tool: &str, duration_ms: f64, error: Option<&Error>) -> Stage {
        let (dataset, success) = (Some(self.dataset.name().to_owned()), error.is_none());
        let mut entry = AuditEntry::new(AuditKind::Tool, tool, self.request);
        entry.detail.extend(error.map(|error| ("error".to_owned(), json!(error))));
        self.harmonizer
            .service
            .audit_own_call(AuditEntry { dataset, success, duration_ms, ..entry }, self.request);
        Stage { tool_name: tool.to_owned(), success, error_code: error.map(|error| error.code), duration_ms }
    }
}

impl Stage {
    /// What a model looked up before it planned.
    fn of_look_up(step: &Step) -> Option<Self> {
        (step.kind == StepKind::Tool).then(|| Self {
            tool_name: step.detail.get("tool").and_then(Json::as_str).unwrap_or(&step.summary).to_owned(),
            success: !step.detail.contains_key("error"),
            error_code: None,
            duration_ms: step.duration_ms,
        })
    }
}
