//! What is kept of each request, and reading it back.

use std::time::Instant;

use quern_core::{Answer, Caller, Request, Result, Scope, Step, StepKind};
use quern_state::audit::{AuditEntry, AuditFilter, AuditKind};
use quern_state::conversations::{ConversationTurn, TurnKey};
use quern_state::traces::TraceSummary;
use serde_json::{Map, Value as Json};

use crate::withholding::{Extent, Record, withheld};
use crate::{MEMORY_FOR_A_JSON_BYTE, Service};

impl Service {
    /// Gives an answer its trace, audits its model and tool calls and stores it.
    pub fn finish(&self, answer: Answer, started: Instant, request: &Request) -> Answer {
        self.finish_noting(answer, started, request, Map::new())
    }

    /// As [`Self::finish`], with `notes` added to the audit row of each call.
    pub fn finish_noting(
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
        self.state_db.record_answer(&answer, &self.grounds_of(&answer, request), request);
        answer
    }

    pub fn grounds_of(&self, answer: &Answer, request: &Request) -> Json {
        self.grounds(answer.dataset.as_deref(), Extent::of_answer(answer, request), request)
    }

    /// Audits a call that the caller made, whose row holds its arguments and any error.
    pub fn audit_own_call(&self, entry: AuditEntry, request: &Request) {
        let extent = if entry.success { Extent::NOTHING } else { Extent::Anything };
        self.state_db
            .audit(AuditEntry { grounds: self.grounds(entry.dataset.as_deref(), extent, request), ..entry });
    }

    /// A stored answer, with its trace.
    pub async fn trace(&self, trace_id: &str, request: &Request) -> Result<Answer> {
        let caller = &request.caller;
        caller.require(Scope::Query)?;
        let size = self.state_db.answer_size(trace_id, caller).await?;
        self.engine.reserve(size * MEMORY_FOR_A_JSON_BYTE, request)?;
        let stored = self.state_db.answer(trace_id, caller).await?;
        let mut uploads: Vec<String> =
            stored.answer.sources.iter().filter_map(|it| it.upload_id.clone()).collect();
        if !uploads.is_empty() {
            let kept = self.state_db.uploads().await?;
            uploads.retain(|id| kept.iter().all(|upload| upload.id != *id));
        }
        let shown = self.unless_withheld(vec![stored], caller).await?.pop().filter(|_| uploads.is_empty());
        shown.map(|stored| stored.answer).ok_or_else(|| withheld(format_args!("the trace `{trace_id}`")))
    }

    pub fn audit_calls(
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
            entry.grounds = self.grounds(dataset, Extent::Anything, request);
            self.state_db.audit(entry);
        }
    }

    /// The last turns of the caller's own session, oldest first.
    pub async fn turns(
        &self,
        session_id: &str,
        most: usize,
        caller: &Caller,
    ) -> Result<Vec<ConversationTurn>> {
        self.after_the_withheld(self.state_db.conversation(session_id, caller, most).await?, caller).await
    }

    /// A turn with those before it in its session, whoever's it is.
    pub async fn turns_up_to(
        &self,
        key: TurnKey<'_>,
        most: usize,
        reader: &Caller,
    ) -> Result<Vec<ConversationTurn>> {
        self.after_the_withheld(self.state_db.conversation_up_to(key, most).await?, reader).await
    }

    /// Only those after the last that is withheld, or a follow-up to that one would be taken for an earlier one's.
    async fn after_the_withheld(
        &self,
        mut turns: Vec<ConversationTurn>,
        caller: &Caller,
    ) -> Result<Vec<ConversationTurn>> {
        let records: Vec<Record> = turns.iter().map(Record::from).collect();
        let last = self.withheld(&records, caller).await?.into_iter().rposition(|is_withheld| is_withheld);
        Ok(turns.split_off(last.map_or(0, |at| at + 1)))
    }

    /// The caller's own latest questions and queries, newest first.
    pub async fn history(
        &self,
        dataset: Option<&str>,
        limit: usize,
        caller: &Caller,
    ) -> Result<Vec<TraceSummary>> {
        caller.require(Scope::Query)?;
        self.unless_withheld(self.state_db.history(caller, dataset, limit).await?, caller).await
    }

    /// A row that is withheld keeps its figures and loses its texts, so that the log has no gap.
    pub async fn audit_entries(&self, filter: &AuditFilter, caller: &Caller) -> Result<Vec<AuditEntry>> {
        caller.require(Scope::Query)?;
        let mut entries = self.state_db.audit_entries(filter, caller).await?;
        let records: Vec<Record> = entries.iter().map(Record::from).collect();
        let withheld = self.withheld(&records, caller).await?;
        for (entry, _) in entries.iter_mut().zip(withheld).filter(|(_, is_withheld)| *is_withheld) {
            entry.detail.retain(|_, value| value.is_number() || value.is_boolean());
            entry.detail.insert("withheld".to_owned(), true.into());
        }
        Ok(entries)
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
