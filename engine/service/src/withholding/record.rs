//! Each kind of stored record, as the question of withholding it sees it.

use chrono::{DateTime, Utc};
use quern_core::{Outcome, StepKind};
use quern_dataset::lessons::Lesson;
use quern_state::audit::AuditEntry;
use quern_state::conversations::ConversationTurn;
use quern_state::corrections::{CorrectionOrigin, StoredCorrection};
use quern_state::traces::{StoredAnswer, TraceSummary};
use serde_json::{Value as Json, json};

pub struct Record<'a> {
    pub(super) dataset: Option<&'a str>,
    pub(super) created_at: DateTime<Utc>,
    /// Null where none were noted; the text must then tell all.
    pub(super) grounds: &'a Json,
    /// What may name a table or a column that the grounds do not.
    pub(super) text: String,
    /// The stores' own queries, which also name the column that another is extracted from.
    pub(super) queries: String,
    pub(super) may_quote_cells: bool,
}

impl<'a> Record<'a> {
    pub(crate) fn new(dataset: Option<&'a str>, created_at: DateTime<Utc>, grounds: &'a Json) -> Self {
        Self {
            dataset,
            created_at,
            grounds,
            text: String::new(),
            queries: String::new(),
            may_quote_cells: true,
        }
    }

    pub(super) fn is_about(&self, dataset: &str) -> bool {
        self.dataset.is_none_or(|own| own == dataset)
    }

    pub(crate) fn saying(mut self, said: &Json) -> Self {
        gather(said, &mut self.text);
        self
    }

    fn saying_without_grounds(self, said: impl FnOnce() -> Json) -> Self {
        if self.grounds.is_null() { self.saying(&said()) } else { self }
    }
}

/// The texts in a value. Its keys are Quern's own words.
fn gather(value: &Json, text: &mut String) {
    match value {
        Json::String(said) => text.extend([said, "\n"]),
        Json::Array(items) => items.iter().for_each(|item| gather(item, text)),
        Json::Object(fields) => fields.values().for_each(|field| gather(field, text)),
        _ => {}
    }
}

impl<'a> From<&'a StoredAnswer> for Record<'a> {
    fn from(stored: &'a StoredAnswer) -> Self {
        let (answer, trace) = (&stored.answer, &stored.answer.trace);
        let findings: Vec<_> = answer.checks.iter().filter(|check| check.outcome != Outcome::Pass).collect();
        let (native, steps): (Vec<_>, Vec<_>) =
            trace.steps.iter().partition(|step| step.kind == StepKind::NativeQuery);
        // A rival reading may name what the answer did not read.
        let readings = steps.iter().filter_map(|step| step.detail.get("readings")?.as_array()).flatten();
        let rivals: Vec<_> =
            readings.filter(|reading| reading["sql"].as_str() != trace.sql.as_deref()).collect();
        let mut record = Self::new(answer.dataset.as_deref(), stored.created_at, &stored.grounds)
            .saying(&json!([findings, answer.assumptions, rivals]))
            .saying_without_grounds(|| json!([answer.answer, answer.columns, answer.options, answer.error]))
            .saying_without_grounds(|| json!([trace.question, trace.sql, steps]));
        if stored.grounds.is_null() {
            gather(&json!(native), &mut record.queries);
        }
        record
    }
}

impl<'a> From<&'a TraceSummary> for Record<'a> {
    fn from(trace: &'a TraceSummary) -> Self {
        Self::new(trace.dataset.as_deref(), trace.created_at, &trace.grounds)
            .saying_without_grounds(|| json!([trace.question, trace.sql]))
    }
}

impl<'a> From<&'a ConversationTurn> for Record<'a> {
    fn from(turn: &'a ConversationTurn) -> Self {
        Self::new(turn.dataset.as_deref(), turn.created_at, &turn.grounds)
            .saying_without_grounds(|| json!([turn.question, turn.answer, turn.sql, turn.state]))
    }
}

impl<'a> From<&'a AuditEntry> for Record<'a> {
    fn from(entry: &'a AuditEntry) -> Self {
        let record = Self::new(entry.dataset.as_deref(), entry.created_at, &entry.grounds);
        entry.detail.values().fold(record, Self::saying)
    }
}

impl<'a> From<&'a StoredCorrection<Lesson>> for Record<'a> {
    fn from(correction: &'a StoredCorrection<Lesson>) -> Self {
        let record = Self::new(Some(&correction.dataset), correction.created_at, &Json::Null);
        let may_quote_cells =
            correction.origin == CorrectionOrigin::Repair || correction.lesson.pick.is_some();
        Self { may_quote_cells, ..record }.saying(&json!(correction.lesson))
    }
}
