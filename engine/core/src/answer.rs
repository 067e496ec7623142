//! The object that every question and query returns.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Check, Error, Outcome, Trace};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Status {
    Answered,
    NeedsClarification,
    Refused,
    Failed,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct ResultColumn {
    pub name: String,
    /// DuckDB's name for the type.
    #[serde(rename = "type")]
    pub type_name: String,
}

impl ResultColumn {
    /// As the keys of an object, where a repeated name would lose a column.
    pub fn distinct_names(columns: &[Self]) -> Vec<String> {
        let mut names: Vec<String> = Vec::new();
        for column in columns {
            let numbered = (2..).map(|number| format!("{}_{number}", column.name));
            let unused =
                std::iter::once(column.name.clone()).chain(numbered).find(|name| !names.contains(name));
            names.extend(unused);
        }
        names
    }
}

/// A file, and the cells in it, that an answer rests on.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Evidence {
    pub file: String,
    pub sheet: Option<String>,
    pub upload_id: Option<String>,
    /// Addresses such as `C7` or `A4:F60`; the first ones only, when `cell_count` is larger.
    pub cells: Vec<String>,
    pub cell_count: u64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Answer {
    pub status: Status,
    /// The result in plain words, or the question that Quern needs answered.
    pub answer: String,
    pub confidence: f64,
    pub dataset: Option<String>,
    pub session_id: Option<String>,
    pub columns: Vec<ResultColumn>,
    pub rows: Vec<Vec<serde_json::Value>>,
    pub truncated: bool,
    pub checks: Vec<Check>,
    pub assumptions: Vec<String>,
    pub sources: Vec<Evidence>,
    /// The choices of a clarification. Ask one of them in the same session to go on.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub options: Vec<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub error: Option<Error>,
    pub trace_id: String,
    pub trace: Trace,
}

impl Answer {
    /// An answer with no rows yet. The facade fills in the dataset, the session and the trace.
    pub fn new(status: Status, text: impl Into<String>) -> Self {
        Self {
            status,
            answer: text.into(),
            confidence: 0.0,
            dataset: None,
            session_id: None,
            columns: Vec::new(),
            rows: Vec::new(),
            truncated: false,
            checks: Vec::new(),
            assumptions: Vec::new(),
            sources: Vec::new(),
            options: Vec::new(),
            error: None,
            trace_id: String::new(),
            trace: Trace::default(),
        }
    }

    pub fn clarification(question: impl Into<String>, options: Vec<String>) -> Self {
        Self { options, ..Self::new(Status::NeedsClarification, question) }
    }

    pub fn failed_check(&self) -> Option<&Check> {
        self.checks.iter().find(|check| check.outcome == Outcome::Fail)
    }
}

impl From<Error> for Answer {
    fn from(error: Error) -> Self {
        let status = if error.code.is_refusal() { Status::Refused } else { Status::Failed };
        Self { error: Some(error.clone()), ..Self::new(status, error.message) }
    }
}
