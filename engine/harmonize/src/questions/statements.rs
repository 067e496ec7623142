//! A statement with its validation and its rows, in the envelopes' words.

use quern_core::{Answer, Error, ErrorCode, Result};
use quern_service::SqlRequest;
use schemars::JsonSchema;
use serde::Serialize;
use serde_json::Value as Json;

use super::shaping::records;
use crate::observations::{NamedRow, SafeView};

#[derive(Debug, Serialize, JsonSchema)]
pub(crate) struct GeneratedSql {
    sql: String,
    /// The values of `$1`, `$2` and so on.
    parameters: Vec<Json>,
    relation_names: Vec<String>,
    projected_columns: Vec<String>,
}

#[derive(Debug, Default, Serialize, JsonSchema)]
pub(crate) struct SqlValidation {
    valid: bool,
    normalized_sql: Option<String>,
    enforced_limit: Option<usize>,
    relation_names: Vec<String>,
    pub issues: Vec<Issue>,
    #[serde(skip)]
    columns: Vec<String>,
}

/// A fault of the statement.
#[derive(Debug, Serialize, JsonSchema)]
pub(crate) struct Issue {
    #[serde(flatten)]
    pub error: Error,
    /// Always `error`.
    severity: &'static str,
}

#[derive(Debug, Serialize, JsonSchema)]
pub(crate) struct Execution {
    columns: Vec<String>,
    rows: Vec<NamedRow>,
    row_count: usize,
    truncated: bool,
    duration_ms: f64,
}

impl SafeView<'_> {
    pub(crate) fn statement(&self, sql: String, params: Vec<Json>, max_rows: Option<usize>) -> SqlRequest {
        SqlRequest { sql, params, max_rows, dataset: Some(self.dataset.name().to_owned()) }
    }

    /// A fault of the statement is a finding. Any other is an error.
    pub(crate) async fn validate(&self, statement: &SqlRequest) -> Result<SqlValidation> {
        use ErrorCode::{Cancelled, Internal, SourceUnavailable, StateUnavailable, Timeout};
        let service = &self.harmonizer.service;
        match Box::pin(service.validate(statement.clone(), self.request)).await {
            Ok(validated) => Ok(SqlValidation {
                valid: true,
                normalized_sql: Some(statement.sql.trim().trim_end_matches(';').trim_end().to_owned()),
                enforced_limit: Some(statement.max_rows.unwrap_or(service.settings.limits.max_rows)),
                relation_names: validated.tables.iter().map(ToString::to_string).collect(),
                issues: Vec::new(),
                columns: validated.columns.into_iter().map(|column| column.name).collect(),
            }),
            Err(error) => match error.code {
                Cancelled | Internal | SourceUnavailable | StateUnavailable | Timeout => Err(error),
                _ => Ok(SqlValidation {
                    issues: vec![Issue { error, severity: "error" }],
                    ..SqlValidation::default()
                }),
            },
        }
    }
}

impl GeneratedSql {
    pub(crate) fn new(statement: SqlRequest, validation: &SqlValidation) -> Self {
        Self {
            sql: statement.sql,
            parameters: statement.params,
            relation_names: validation.relation_names.clone(),
            projected_columns: validation.columns.clone(),
        }
    }
}

impl Execution {
    pub(crate) fn new(answer: &Answer, duration_ms: f64) -> Self {
        Self {
            columns: answer.columns.iter().map(|column| column.name.clone()).collect(),
            rows: records(answer),
            row_count: answer.rows.len(),
            truncated: answer.truncated,
            duration_ms,
        }
    }
}
