//! A question with its plan, SQL, validation and rows, each shown.

use futures::future::BoxFuture;
use std::num::NonZeroUsize;
use std::time::Instant;

use quern_core::{Answer, ErrorCode, Mode, Request, Result, Status, StepKind};
use quern_plan::Plan;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::inquiry::{Grounds, Group, Inquiry, Reading, Record, groups_of};
use super::query_plan::{PlanStatus, QueryPlan, ResultType};
use super::statements::{Execution, GeneratedSql, Validation, milliseconds_since};
use super::view::{Subject, UPLOAD};
use crate::harmonize::Harmonizer;
use quern_service::{AuditEntry, AuditKind};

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
    validation: Option<Validation>,
    execution: Option<Execution>,
    answer: Findings,
    tool_trace: Vec<Stage>,
    #[serde(flatten)]
    grounds: Grounds,
}

#[derive(Serialize, JsonSchema)]
pub(super) struct Planning {
    query_plan: QueryPlan,
    explanation: Vec<String>,
    planning_metadata: PlanningMetadata,
}

#[derive(Serialize, JsonSchema)]
struct PlanningMetadata {
    requested_mode: Mode,
    /// `deterministic` unless the plan is a model's.
    applied_mode: Mode,
    llm_attempted: bool,
    llm_used: bool,
    /// A model was asked, and gave no plan that could be used.
    fallback_used: bool,
}

#[derive(Default, Serialize, JsonSchema)]
struct Findings {
    /// In words.
    text: String,
    count: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    records: Option<Vec<Record>>,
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

/// Each stage is the work of one of the seven tools, and is audited under its name.
struct Stages<'a> {
    inquiry: &'a Inquiry<'a>,
    request: &'a Request,
    done: Vec<Stage>,
}

#[derive(Default)]
struct Shown {
    generated_sql: Option<GeneratedSql>,
    validation: Option<Validation>,
    execution: Option<Execution>,
    findings: Findings,
}

impl TextToSql {
    fn mode(&self) -> Mode {
        self.mode.unwrap_or(Mode::Deterministic)
    }

    async fn inquiry<'a>(&'a self, quern: &Harmonizer, request: &'a Request) -> Result<Inquiry<'a>> {
        let subject = Subject::new(&self.catalog, &self.upload_session_id);
        quern.inquiry(subject, &self.question, self.mode(), request).await
    }

    async fn read(&self, quern: &Harmonizer, inquiry: &Inquiry<'_>) -> Result<Reading> {
        let of_upload = self.upload_session_id.iter().map(|id| inquiry.view.equals(UPLOAD, id));
        let mut reading = inquiry.read(quern, of_upload.collect()).await?;
        if let Ok(Plan { limit: None, order_by, .. }) = &reading.plan
            && order_by.is_empty()
        {
            reading.flat.limit = self.limit.map(usize::from).or(reading.flat.most_rows());
        }
        Ok(reading)
    }

    fn planning(&self, reading: Reading, inquiry: &Inquiry) -> Planning {
        let llm_attempted = !inquiry.model_calls().is_empty();
        let llm_used = llm_attempted && reading.plan.is_ok();
        Planning {
            query_plan: reading.flat,
            explanation: if self.explain == Some(false) { Vec::new() } else { reading.explanation },
            planning_metadata: PlanningMetadata {
                requested_mode: self.mode(),
                applied_mode: if llm_used { self.mode() } else { Mode::Deterministic },
                llm_attempted,
                llm_used,
                fallback_used: llm_attempted && !llm_used,
            },
        }
    }
}

impl Harmonizer {
    pub(super) async fn plan_query(&self, asked: TextToSql, request: &Request) -> Result<Planning> {
        let inquiry = asked.inquiry(self, request).await?;
        let reading = asked.read(self, &inquiry).await?;
        inquiry.finish(match &reading.plan {
            Ok(_) => Answer::new(Status::Answered, reading.explanation.join(" ")),
            Err(stopped) => (**stopped).clone(),
        });
        Ok(asked.planning(reading, &inquiry))
    }

    pub fn text_to_sql<'a>(
        &'a self,
        asked: TextToSql,
        request: &'a Request,
    ) -> BoxFuture<'a, Result<TextToSqlReply>> {
        Box::pin(async move {
            let inquiry = asked.inquiry(self, request).await?;
            let mut stages = Stages { inquiry: &inquiry, request, done: Vec::new() };
            let mut reading = stages.run("plan_query", asked.read(self, &inquiry)).await?;
            let most_rows =
                reading.flat.limit.map_or(asked.limit.map(usize::from), |_| reading.flat.most_rows());
            let (answer, mut shown) = match &reading.plan {
                Ok(plan) => stages.execute(self, plan, most_rows).await?,
                Err(stopped) => ((**stopped).clone(), Shown::default()),
            };
            if answer.status != Status::Answered {
                reading = inquiry.stopped(answer.clone())?;
            }
            shown.findings.text.clone_from(&answer.answer);
            Ok(TextToSqlReply {
                correlation_id: request.correlation_id.clone(),
                question: asked.question.clone(),
                status: reading.flat.status,
                result_type: reading.flat.result_type,
                planning: asked.planning(reading, &inquiry),
                generated_sql: shown.generated_sql,
                validation: shown.validation,
                execution: shown.execution,
                answer: shown.findings,
                tool_trace: stages.with_look_ups(),
                grounds: inquiry.finish(answer),
            })
        })
    }
}

impl Stages<'_> {
    async fn execute(
        &mut self,
        quern: &Harmonizer,
        plan: &Plan,
        most_rows: Option<usize>,
    ) -> Result<(Answer, Shown)> {
        let (inquiry, request) = (self.inquiry, self.request);
        let (generated, validation) =
            self.run("generate_sql", inquiry.view.generate(quern, plan, most_rows, request)).await?;
        let started = Instant::now();
        let planned = self.run("execute_sql", inquiry.run(plan, most_rows)).await?;
        let mut shown =
            Shown { generated_sql: Some(generated), validation: Some(validation), ..Shown::default() };
        if planned.answer.status == Status::Answered {
            let execution = Execution::new(&planned.answer, started);
            shown.findings.count = execution.rows.len();
            shown.findings.items = plan.is_aggregated().then(|| groups_of(plan, &planned));
            shown.findings.records = (!plan.is_aggregated()).then(|| execution.rows.clone());
            shown.execution = Some(execution);
        }
        Ok((planned.answer, shown))
    }

    async fn run<T>(&mut self, tool: &str, work: impl Future<Output = Result<T>>) -> Result<T> {
        let (mut entry, started) = (AuditEntry::new(AuditKind::Tool, tool, self.request), Instant::now());
        let outcome = Box::pin(work).await;
        let (error_code, duration_ms) =
            (outcome.as_ref().err().map(|error| error.code), milliseconds_since(started));
        entry
            .detail
            .extend(outcome.as_ref().err().map(|error| ("error".to_owned(), serde_json::json!(error))));
        let (view, success) = (&self.inquiry.view, outcome.is_ok());
        let dataset = Some(view.dataset.name().to_owned());
        view.snapshot
            .service
            .audit_own_call(AuditEntry { dataset, success, duration_ms, ..entry }, self.request);
        self.done.push(Stage { tool_name: tool.to_owned(), success, error_code, duration_ms });
        if let Err(error) = &outcome {
            self.inquiry.finish(error.clone().into());
        }
        outcome
    }

    /// What a model looked up before it planned comes first.
    fn with_look_ups(self) -> Vec<Stage> {
        let look_ups = self.request.tracer.steps().into_iter().filter(|step| step.kind == StepKind::Tool);
        let stage = |step: quern_core::Step| Stage {
            tool_name: step
                .detail
                .get("tool")
                .and_then(|name| name.as_str())
                .unwrap_or(&step.summary)
                .to_owned(),
            success: !step.detail.contains_key("error"),
            error_code: None,
            duration_ms: step.duration_ms,
        };
        look_ups.map(stage).chain(self.done).collect()
    }
}
