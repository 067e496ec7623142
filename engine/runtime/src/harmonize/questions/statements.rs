//! Writing, validating and running a statement, in the harmonizer's words.

use std::time::Instant;

use quern_core::{Answer, Error, ErrorCode, Request, Result};
use quern_plan::Plan;
use schemars::JsonSchema;
use serde::Serialize;
use serde_json::Value as Json;

use super::inquiry::{Record, records};
use super::view::View;
use crate::harmonize::Harmonizer;
use quern_service::SqlRequest;

#[derive(Debug, Serialize, JsonSchema)]
pub(super) struct GeneratedSql {
    pub sql: String,
    /// The values of `$1`, `$2` and so on.
    pub parameters: Vec<Json>,
    relation_names: Vec<String>,
    projected_columns: Vec<String>,
}

#[derive(Debug, Default, Serialize, JsonSchema)]
pub(super) struct Validation {
    pub valid: bool,
    normalized_sql: Option<String>,
    enforced_limit: Option<usize>,
    relation_names: Vec<String>,
    pub issues: Vec<Issue>,
    #[serde(skip)]
    columns: Vec<String>,
}

#[derive(Debug, Serialize, JsonSchema)]
pub(super) struct Issue {
    pub code: ErrorCode,
    pub message: String,
    pub hint: Option<String>,
    /// Always `error`.
    severity: &'static str,
}

#[derive(Debug, Serialize, JsonSchema)]
pub(super) struct Execution {
    columns: Vec<String>,
    pub rows: Vec<Record>,
    row_count: usize,
    truncated: bool,
    duration_ms: f64,
}

impl View {
    pub(super) fn statement(&self, sql: String, params: Vec<Json>, max_rows: Option<usize>) -> SqlRequest {
        SqlRequest { sql, params, max_rows, dataset: Some(self.dataset.name().to_owned()) }
    }

    /// The plan's statement, which passes the guard like anyone's.
    pub(super) async fn generate(
        &self,
        quern: &Harmonizer,
        plan: &Plan,
        max_rows: Option<usize>,
        request: &Request,
    ) -> Result<(GeneratedSql, Validation)> {
        let compiled = Box::pin(self.planner(None).compile(plan, request)).await?;
        let (sql, parameters): (_, Vec<_>) =
            (compiled.asked_sql, compiled.params.iter().map(quern_core::Value::to_json).collect());
        let validation =
            self.validate(quern, self.statement(sql.clone(), parameters.clone(), max_rows), request).await?;
        let (relation_names, projected_columns) =
            (validation.relation_names.clone(), validation.columns.clone());
        Ok((GeneratedSql { sql, parameters, relation_names, projected_columns }, validation))
    }

    /// A fault of the statement is a finding. Any other is an error.
    pub(super) async fn validate(
        &self,
        quern: &Harmonizer,
        statement: SqlRequest,
        request: &Request,
    ) -> Result<Validation> {
        let sql = statement.sql.trim().trim_end_matches(';').trim_end().to_owned();
        let limit = statement.max_rows.unwrap_or(self.snapshot.service.settings.limits.max_rows);
        match Box::pin(quern.service.validate(statement, request)).await {
            Ok(validated) => Ok(Validation {
                valid: true,
                normalized_sql: Some(sql),
                enforced_limit: Some(limit),
                relation_names: validated.tables.iter().map(ToString::to_string).collect(),
                issues: Vec::new(),
                columns: validated.columns.into_iter().map(|column| column.name).collect(),
            }),
            Err(error) if is_the_servers_fault(&error) => Err(error),
            Err(Error { code, message, hint }) => Ok(Validation {
                issues: vec![Issue { code, message, hint, severity: "error" }],
                ..Validation::default()
            }),
        }
    }
}

fn is_the_servers_fault(error: &Error) -> bool {
    use ErrorCode::{Cancelled, Internal, SourceUnavailable, StateUnavailable, Timeout};
    matches!(error.code, Cancelled | Internal | SourceUnavailable | StateUnavailable | Timeout)
}

impl Execution {
    pub(super) fn new(answer: &Answer, started: Instant) -> Self {
        Self {
            columns: answer.columns.iter().map(|column| column.name.clone()).collect(),
            rows: records(answer),
            row_count: answer.rows.len(),
            truncated: answer.truncated,
            duration_ms: milliseconds_since(started),
        }
    }
}

pub(super) fn milliseconds_since(started: Instant) -> f64 {
    started.elapsed().as_micros() as f64 / 1000.0
}
