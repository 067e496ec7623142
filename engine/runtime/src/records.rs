//! What is kept of each request, and reading it back.

use std::time::Instant;

use quern_core::{Answer, Caller, Request, Result, Scope, Step, StepKind};
use serde_json::{Map, Value as Json};

use crate::{AuditEntry, AuditFilter, AuditKind, Quern, Snapshot, TraceSummary};

impl Snapshot {
    /// Gives an answer its trace, audits its model and tool calls and stores it.
    pub(crate) fn finish(&self, answer: Answer, started: Instant, request: &Request) -> Answer {
        self.finish_noting(answer, started, request, Map::new())
    }

    /// As [`Self::finish`], with `notes` added to the audit row of each call.
    pub(crate) fn finish_noting(
        &self,
        mut answer: Answer,
        started: Instant,
        request: &Request,
        notes: Map<String, Json>,
    ) -> Answer {
        answer.trace_id.clone_from(&request.id);
        answer.trace.steps = request.tracer.steps();
        answer.trace.duration_ms = started.elapsed().as_micros() as f64 / 1000.0;
        self.audit_calls(&answer.trace.steps, answer.dataset.as_deref(), &notes, request);
        self.store.record_answer(&answer, request);
        answer
    }

    pub(crate) fn audit_calls(
        &self,
        steps: &[Step],
        dataset: Option<&str>,
        notes: &Map<String, Json>,
        request: &Request,
    ) {
        for step in steps {
            let mut entry = match step.kind {
                StepKind::Model => call(AuditKind::Model, "model", step, request),
                StepKind::Tool => call(AuditKind::Tool, "tool", step, request),
                _ => continue,
            };
            entry.dataset = dataset.map(str::to_owned);
            entry.detail.extend(notes.clone());
            self.store.audit(entry);
        }
    }
}

/// `name_key` is the detail that says who was called.
fn call(kind: AuditKind, name_key: &str, step: &Step, request: &Request) -> AuditEntry {
    let name = step.detail.get(name_key).and_then(Json::as_str).unwrap_or_default();
    let has_no_error = kind == AuditKind::Tool && !step.detail.contains_key("error");
    AuditEntry {
        created_at: step.started_at,
        success: step.detail.get("success").and_then(Json::as_bool).unwrap_or(has_no_error),
        duration_ms: step.duration_ms,
        detail: step.detail.clone(),
        ..AuditEntry::new(kind, name, request)
    }
}

impl Quern {
    /// A stored answer, with its trace.
    pub async fn trace(&self, trace_id: &str, caller: &Caller) -> Result<Answer> {
        caller.require(Scope::Query)?;
        self.snapshot().store.answer(trace_id, caller).await
    }

    /// The caller's own latest questions and queries, newest first.
    pub async fn history(
        &self,
        dataset: Option<&str>,
        limit: usize,
        caller: &Caller,
    ) -> Result<Vec<TraceSummary>> {
        caller.require(Scope::Query)?;
        self.snapshot().store.history(caller, dataset, limit).await
    }

    pub async fn audit_entries(&self, filter: &AuditFilter, caller: &Caller) -> Result<Vec<AuditEntry>> {
        caller.require(Scope::Query)?;
        self.snapshot().store.audit_entries(filter, caller).await
    }
}
