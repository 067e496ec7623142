//! What a tool returns, and cutting it to a size that a model can read.

use quern_core::{Answer, Check, Error, Evidence, Outcome, ResultColumn, Status};
use quern_service::Page;
use schemars::JsonSchema;
use serde::Serialize;
use serde_json::{Map, Value as Json, json};

/// Left for the note that says what was cut.
const NOTE_BYTES: usize = 400;
const TOO_WIDE: &str =
    "One row alone is larger than `limits.tool_result_size`. Select fewer columns, or part of a long text.";

pub enum ToolOutput {
    Rows(ToolRows),
    Answer(Box<ToolAnswer>),
    Page(Page),
    Json(Json),
}

/// The result of a declared query.
#[derive(Debug, Default, Serialize, JsonSchema)]
pub struct ToolRows {
    pub rows: Vec<Map<String, Json>>,
    /// Whether there are more rows than these.
    pub truncated: bool,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub checks: Vec<Check>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub assumptions: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub trace_id: Option<String>,
    /// How to get the rows that were left out.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub note: Option<String>,
    #[serde(skip)]
    pub query: String,
}

/// An answer without its trace, which is long and can be read by its id.
#[derive(Debug, Serialize, JsonSchema)]
pub struct ToolAnswer {
    status: Status,
    answer: String,
    confidence: f64,
    pub(crate) dataset: Option<String>,
    session_id: Option<String>,
    /// The statement that gave the rows.
    sql: Option<String>,
    columns: Vec<ResultColumn>,
    rows: Vec<Vec<Json>>,
    truncated: bool,
    checks: Vec<Check>,
    assumptions: Vec<String>,
    sources: Vec<Evidence>,
    /// The choices of a clarification.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    options: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<Error>,
    trace_id: String,
    /// How to get the rows that were left out.
    #[serde(skip_serializing_if = "Option::is_none")]
    note: Option<String>,
}

impl From<Answer> for ToolAnswer {
    fn from(answer: Answer) -> Self {
        Self {
            note: answer.truncated.then(|| how_to_page(&answer.trace_id, answer.rows.len())),
            status: answer.status,
            answer: answer.answer,
            confidence: answer.confidence,
            dataset: answer.dataset,
            session_id: answer.session_id,
            // Whoever wrote the statement need not be told it again.
            sql: answer.trace.sql.filter(|_| answer.trace.question.is_some()),
            columns: answer.columns,
            rows: answer.rows,
            truncated: answer.truncated,
            checks: answer.checks,
            assumptions: answer.assumptions,
            sources: answer.sources,
            options: answer.options,
            error: answer.error,
            trace_id: answer.trace_id,
        }
    }
}

impl From<Answer> for ToolRows {
    fn from(answer: Answer) -> Self {
        let names = ResultColumn::distinct_names(&answer.columns);
        let mut rows = Self {
            rows: answer.rows.into_iter().map(|row| names.iter().cloned().zip(row).collect()).collect(),
            truncated: answer.truncated,
            checks: answer.checks,
            assumptions: answer.assumptions,
            trace_id: Some(answer.trace_id),
            note: None,
            query: answer.trace.sql.unwrap_or_default(),
        };
        rows.note_the_cut("max_rows");
        rows
    }
}

impl ToolRows {
    pub(crate) fn new(rows: Vec<Map<String, Json>>, truncated: bool, query: String) -> Self {
        let mut rows = Self { rows, truncated, query, ..Self::default() };
        rows.note_the_cut("max_rows");
        rows
    }

    /// What a reader of the rows alone must also be told.
    pub fn caveats(&self) -> Option<String> {
        let doubts: Vec<&Check> = self.checks.iter().filter(|check| check.outcome != Outcome::Pass).collect();
        (self.truncated || !doubts.is_empty())
            .then(|| json!({ "note": self.note, "checks": doubts }).to_string())
    }

    fn note_the_cut(&mut self, limit: &str) {
        let shown = self.rows.len();
        self.note = self.truncated.then(|| match &self.trace_id {
            Some(trace_id) => how_to_page(trace_id, shown),
            None if shown == 0 => TOO_WIDE.to_owned(),
            None => format!("These are only the first {shown} rows, by `limits.{limit}`. Narrow the arguments, or use `sql`, whose results can be paged."),
        });
    }
}

impl ToolOutput {
    /// Why an answer was refused or failed.
    pub fn error(&self) -> Option<&Error> {
        if let Self::Answer(answer) = self { answer.error.as_ref() } else { None }
    }

    pub fn into_json(self) -> Json {
        match self {
            Self::Rows(rows) => json!(rows),
            Self::Answer(answer) => json!(answer),
            Self::Page(page) => json!(page),
            Self::Json(json) => json,
        }
    }

    pub(crate) fn fit(&mut self, budget: usize) -> Result<(), Error> {
        match self {
            Self::Rows(found) => {
                let excess = excess(found, budget);
                if drop_last_rows(&mut found.rows, excess) {
                    found.truncated = true;
                    found.note_the_cut("tool_result_size");
                }
            }
            Self::Answer(answer) => {
                // The text of an answer of one cell is that cell again.
                shorten(&mut answer.answer, budget / 4);
                let excess = excess(answer, budget);
                if drop_last_rows(&mut answer.rows, excess) {
                    answer.truncated = true;
                    answer.note = Some(how_to_page(&answer.trace_id, answer.rows.len()));
                }
            }
            Self::Page(page) => {
                let excess = excess(page, budget);
                if drop_last_rows(&mut page.rows, excess) {
                    if page.rows.is_empty() {
                        return Err(Error::new(quern_core::ErrorCode::LimitExceeded, TOO_WIDE));
                    }
                    page.next_cursor = Some(page.cursor_after(page.rows.len()));
                }
            }
            Self::Json(json) => fit_json(json, budget),
        }
        Ok(())
    }
}

fn how_to_page(trace_id: &str, shown: usize) -> String {
    match shown {
        0 => TOO_WIDE.to_owned(),
        _ => format!(
            "These are only the first {shown} rows. Aggregate or filter in SQL, or call `more_rows` with trace_id \"{trace_id}\" and cursor \"{shown}\"."
        ),
    }
}

fn size(value: &impl Serialize) -> usize {
    serde_json::to_vec(value).map_or(0, |bytes| bytes.len())
}

fn excess(value: &impl Serialize, budget: usize) -> usize {
    size(value).checked_sub(budget + 1).map_or(0, |over| over + NOTE_BYTES)
}

fn drop_last_rows<T: Serialize>(rows: &mut Vec<T>, mut excess: usize) -> bool {
    let before = rows.len();
    while excess > 0
        && let Some(row) = rows.pop()
    {
        excess = excess.saturating_sub(size(&row) + 1);
    }
    rows.len() < before
}

pub fn shorten(text: &mut String, longest: usize) {
    if text.len() > longest {
        text.truncate(text.floor_char_boundary(longest));
        text.push('…');
    }
}

/// Cuts the largest list or text until the whole fits, which keeps the result true to its schema.
fn fit_json(json: &mut Json, budget: usize) {
    let mut was_cut = false;
    while let excess @ 1.. = excess(json, budget.saturating_sub(NOTE_BYTES))
        && cut_largest(json, excess)
    {
        was_cut = true;
    }
    if let Some(fields) = json.as_object_mut().filter(|_| was_cut) {
        fields.insert("truncated".to_owned(), true.into());
        fields.insert(
            "note".to_owned(),
            "The longest lists were cut to fit `limits.tool_result_size`. Ask for less at a time.".into(),
        );
    }
}

fn cut_largest(json: &mut Json, excess: usize) -> bool {
    match json {
        Json::Array(items) if items.len() > 1 => {
            let first = items.remove(0);
            drop_last_rows(items, excess);
            items.insert(0, first);
            true
        }
        Json::Array(items) => items.first_mut().is_some_and(|item| cut_largest(item, excess)),
        Json::Object(fields) => {
            fields.values_mut().max_by_key(size).is_some_and(|it| cut_largest(it, excess))
        }
        Json::String(text) if text.len() > NOTE_BYTES => {
            shorten(text, text.len().saturating_sub(excess));
            true
        }
        _ => false,
    }
}
