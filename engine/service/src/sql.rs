//! Runs SQL that the caller wrote.

use std::sync::Arc;
use std::time::Instant;

use futures::future::BoxFuture;
use quern_core::{Answer, Request, Result, Scope, Value};
use quern_dataset::Dataset;
use quern_query::{Destination, Explanation, ExportFormat, Query, Validated};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Value as Json, json};
use tokio::runtime::Handle;

use crate::Service;

#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct SqlRequest {
    /// One read-only statement in DuckDB's dialect.
    pub sql: String,
    /// May be left out when there is one dataset.
    pub dataset: Option<String>,
    /// Values for `$1`, `$2`… or for each `?` in turn.
    #[serde(default)]
    pub params: Vec<Json>,
    /// The default is `limits.max_rows`.
    pub max_rows: Option<usize>,
}

impl SqlRequest {
    pub fn new(sql: impl Into<String>, dataset: Option<String>) -> Self {
        Self { sql: sql.into(), dataset, ..Self::default() }
    }
}

impl Service {
    pub fn sql<'a>(&'a self, sql: SqlRequest, request: &'a Request) -> BoxFuture<'a, Answer> {
        Box::pin(self.answer_sql(sql, None, request))
    }

    /// Streams every row to `destination`. The answer has the checks, and no rows.
    pub fn export<'a>(
        &'a self,
        sql: SqlRequest,
        format: ExportFormat,
        to: Destination,
        request: &'a Request,
    ) -> BoxFuture<'a, Answer> {
        Box::pin(self.answer_sql(sql, Some((format, to)), request))
    }

    pub async fn explain(&self, sql: SqlRequest, request: &Request) -> Result<Explanation> {
        let (dataset, query) = self.prepare(&sql, request)?;
        self.engine.explain(dataset, query, request).await
    }

    /// Guards a statement and resolves its names. Reads no rows.
    pub async fn validate(&self, sql: SqlRequest, request: &Request) -> Result<Validated> {
        let (dataset, query) = self.prepare(&sql, request)?;
        self.engine.validate(dataset, query, request).await
    }

    pub(crate) fn prepare(&self, sql: &SqlRequest, request: &Request) -> Result<(&Arc<Dataset>, Query)> {
        request.caller.require(Scope::Query)?;
        let dataset = self.dataset(sql.dataset.as_deref(), &request.caller)?;
        let mut query = Query::new(&sql.sql).with_params(sql.params.iter().map(Value::from_json).collect());
        query.max_rows = sql.max_rows;
        query.functions = self.agent.row_functions(dataset, self.agent.budget(), request);
        Ok((dataset, query))
    }

    async fn answer_sql(
        &self,
        sql: SqlRequest,
        export: Option<(ExportFormat, Destination)>,
        request: &Request,
    ) -> Answer {
        let started = Instant::now();
        let mut answer = match self.prepare(&sql, request) {
            Ok((dataset, query)) => {
                let unrun = query.clone();
                let output = match export {
                    Some((format, to)) => self.engine.export(dataset, query, format, to, request).await,
                    None => self.engine.run(dataset, query, request).await,
                };
                let answer = match output {
                    Ok(output) => output.into(),
                    Err(error) => Box::pin(self.toolbox(dataset, request).advise(unrun, error)).await.into(),
                };
                Answer { dataset: Some(dataset.name().to_owned()), ..answer }
            }
            Err(error) => error.into(),
        };
        // A statement past the limit is refused, and must not fill the state instead.
        answer.trace.sql = Some(sql.sql).filter(|text| text.len() <= self.settings.limits.sql_size.bytes());
        answer.trace.params = sql.params;
        self.finish(answer, started, request)
    }

    /// Runs a tool plugin's statement as the caller, so that a grant never widens what a token may read.
    /// It blocks.
    pub fn plugin_sql(&self, dataset: &str, sql: &str, params: &[Json], request: &Request) -> Result<Json> {
        let asked = SqlRequest { params: params.to_vec(), ..SqlRequest::new(sql, Some(dataset.to_owned())) };
        let (dataset, query) = self.prepare(&asked, request)?;
        let output = Handle::current().block_on(self.engine.run(dataset, query, request))?;
        Ok(
            json!({ "columns": output.columns, "rows": output.rows, "truncated": output.truncated, "checks": output.checks }),
        )
    }
}
