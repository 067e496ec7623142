//! The whole of a result whose answer held only the first rows.
//!
//! The statement is run once more and its rows are kept on disk for a while, so that all pages
//! come from one reading of the stores.

use std::sync::Arc;
use std::time::Instant;

use chrono::Utc;
use quern_core::{Answer, Error, ErrorCode, Outcome, Request, Result, ResultColumn, Status};
use quern_dataset::Link;
use quern_query::{Destination, ExportFormat, KeptResult, Query};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value as Json};

use crate::kept_results::Rerun;
use crate::withholding::{Extent, Record};
use crate::{Service, SqlRequest};

#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct Page {
    pub columns: Vec<ResultColumn>,
    pub rows: Vec<Vec<Json>>,
    /// Rows before this page.
    pub offset: u64,
    /// Rows in the whole result.
    pub row_count: u64,
    /// Null on the last page.
    pub next_cursor: Option<String>,
    #[serde(skip)]
    rerun_id: String,
}

impl Page {
    /// The cursor that follows the first `rows` of this page.
    pub fn cursor_after(&self, rows: usize) -> String {
        format!("{}.{}", self.offset + rows as u64, self.rerun_id)
    }
}

impl Service {
    /// One page of an answer's whole result. With no cursor it is the first; a plain number of rows to
    /// skip is a cursor too.
    pub async fn results(&self, trace_id: &str, cursor: Option<&str>, request: &Request) -> Result<Page> {
        let answer = self.answered(trace_id, request).await?;
        let (offset, rerun_id) = parse_cursor(cursor.unwrap_or_default())?;
        let rerun = self.rerun(&answer, request).await?;
        if !rerun_id.map_or(offset == 0 || rerun.continues_answer, |id| id == rerun.id) {
            return Err(Error::new(
                ErrorCode::Conflict,
                "the rows that this cursor follows are no longer kept",
            )
            .with_hint("start again with no cursor, or give the query an ORDER BY"));
        }
        let dataset = self.dataset(answer.dataset.as_deref(), &request.caller)?;
        let rows = self.engine.run(dataset, Query { offset, ..rerun.result.query() }, request).await?.rows;
        let KeptResult { columns, row_count, .. } = rerun.result;
        let mut page = Page { columns, rows, offset, row_count, next_cursor: None, rerun_id: rerun.id };
        page.next_cursor =
            (offset + (page.rows.len() as u64) < row_count).then(|| page.cursor_after(page.rows.len()));
        Ok(page)
    }

    /// An answer's whole result as a file.
    pub async fn export_results(
        &self,
        trace_id: &str,
        format: ExportFormat,
        to: Destination,
        request: &Request,
    ) -> Result<()> {
        let answer = self.answered(trace_id, request).await?;
        self.export_answer(&answer, format, to, request).await.map(drop)
    }

    /// As [`Self::export_results`], for an answer that this caller has just been given. Gives what the export assumed.
    pub async fn export_answer(
        &self,
        answer: &Answer,
        format: ExportFormat,
        to: Destination,
        request: &Request,
    ) -> Result<Vec<String>> {
        if answer.trace.sql.is_none() {
            return Err(Error::invalid("this answer comes from no query, so it has no rows to export")
                .with_hint("ask for it without a format"));
        }
        let rerun = self.rerun(answer, request).await?;
        let dataset = self.dataset(answer.dataset.as_deref(), &request.caller)?;
        Ok(self.engine.export(dataset, rerun.result.query(), format, to, request).await?.assumptions)
    }

    async fn answered(&self, trace_id: &str, request: &Request) -> Result<Answer> {
        let answer = self.trace(trace_id, request).await?;
        if answer.status == Status::Answered && answer.trace.sql.is_some() {
            return Ok(answer);
        }
        Err(Error::new(ErrorCode::NotFound, format!("the trace `{trace_id}` has no result"))
            .with_hint("only a question or query that was answered has one"))
    }

    async fn rerun(&self, answer: &Answer, request: &Request) -> Result<Rerun> {
        if let Some(rerun) = self.kept_results.find(&answer.trace_id) {
            let record = Record::new(answer.dataset.as_deref(), rerun.read_at, &rerun.grounds);
            if self.withheld(&[record], &request.caller).await? == [false] {
                return Ok(rerun);
            }
            self.kept_results.discard(&rerun);
        }
        let sql = SqlRequest {
            sql: answer.trace.sql.clone().unwrap_or_default(),
            dataset: answer.dataset.clone(),
            params: answer.trace.params.clone(),
            max_rows: Some(answer.rows.len().max(1)),
        };
        let (dataset, query) = self.prepare(&sql, request)?;
        let dataset = match &answer.trace.question {
            Some(question) => self.corrected_dataset(Some(dataset.name()), question, &request.caller).await?,
            None => Arc::clone(dataset),
        };
        let query = Query { keep: true, links: undeclared_links(answer)?, ..query };
        let output = self.engine.run(&dataset, query, request).await;
        self.audit_calls(&request.tracer.steps(), Some(dataset.name()), &Map::new(), request);
        let output = output?;
        let newly_failed = output.checks.iter().find(|check| check.outcome == Outcome::Fail);
        if let Some(check) = newly_failed.filter(|_| answer.failed_check().is_none()) {
            let message = format!("run again, this query fails the check {}: {}", check.name, check.detail);
            return Err(Error::new(ErrorCode::Conflict, message).with_hint("ask again"));
        }
        let extent = Extent::of_result(&output.sources, &output.checks, &request.tracer.steps());
        let rerun = Rerun {
            grounds: self.grounds(Some(dataset.name()), extent, request),
            read_at: Utc::now(),
            trace_id: answer.trace_id.clone(),
            id: uuid::Uuid::new_v4().simple().to_string(),
            result: output.kept.ok_or_else(|| Error::internal("the result was not kept"))?,
            continues_answer: output.rows == answer.rows,
            used: Instant::now(),
        };
        self.kept_results.keep(rerun.clone());
        Ok(rerun)
    }
}

/// The links that the answer's statement was given besides the dataset's own.
fn undeclared_links(answer: &Answer) -> Result<Vec<Link>> {
    let links = answer.trace.steps.iter().rev().find_map(|step| step.detail.get("links"));
    links.map_or(Ok(Vec::new()), |links| Vec::deserialize(links).map_err(Error::internal))
}

fn parse_cursor(cursor: &str) -> Result<(u64, Option<&str>)> {
    let (offset, rerun) = cursor.split_once('.').map_or((cursor, None), |(offset, id)| (offset, Some(id)));
    let offset = if cursor.is_empty() { Some(0) } else { offset.parse::<u32>().ok() };
    offset.map(|offset| (offset.into(), rerun)).ok_or_else(|| {
        Error::invalid("this is not a cursor")
            .with_hint("pass the `next_cursor` of the page before, or none for the first page")
    })
}
