//! Stored answers, each with its trace.

use chrono::{DateTime, Utc};
use quern_core::{Answer, Caller, Error, ErrorCode, Request, Result, Status};
use schemars::JsonSchema;
use serde::Serialize;

use crate::Store;
use crate::db::{Conditions, Row, params};

const TRACES: &str =
    "traces (id, created_at, caller, correlation_id, dataset, status, question, statement, answer)";

#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct TraceSummary {
    pub trace_id: String,
    pub created_at: DateTime<Utc>,
    pub dataset: Option<String>,
    pub status: Status,
    pub question: Option<String>,
    pub sql: Option<String>,
}

impl Store {
    /// Returns at once; the answer is written within moments, and before any read of it here.
    pub fn record_answer(&self, answer: &Answer, request: &Request) {
        let (Ok(status), Ok(json)) = (serde_json::to_value(answer.status), serde_json::to_string(answer))
        else {
            return tracing::error!(trace_id = answer.trace_id, "an answer could not be written as JSON");
        };
        let row = params![
            &answer.trace_id,
            Utc::now(),
            &request.caller.name,
            &request.correlation_id,
            answer.dataset.as_ref(),
            status.as_str(),
            answer.trace.question.as_ref(),
            answer.trace.sql.as_ref(),
            json,
        ];
        self.write_behind(TRACES, row);
    }

    /// Another caller's trace is reported as missing, so that ids cannot be probed.
    pub async fn answer(&self, trace_id: &str, caller: &Caller) -> Result<Answer> {
        self.flush().await?;
        let mut conditions = Conditions::default();
        conditions.compare("id =", Some(trace_id));
        conditions.readable_by(caller);
        let statement = format!("SELECT answer FROM traces {}", conditions.sql());
        match self.db().await?.query(&statement, conditions.params).await?.first() {
            Some(row) => row.json(0),
            None => Err(Error::new(ErrorCode::NotFound, format!("there is no trace `{trace_id}`"))
                .with_hint("use the `trace_id` of one of your own answers; old ones go after `store.trace_retention`")),
        }
    }

    /// The caller's own latest questions and queries, newest first.
    pub async fn history(
        &self,
        caller: &Caller,
        dataset: Option<&str>,
        limit: usize,
    ) -> Result<Vec<TraceSummary>> {
        self.flush().await?;
        let mut conditions = Conditions::default();
        conditions.compare("caller =", Some(&caller.name));
        conditions.compare("dataset =", dataset);
        conditions.readable_by(caller);
        let statement = format!(
            "SELECT id, created_at, dataset, status, question, statement FROM traces {} \
             ORDER BY created_at DESC LIMIT {limit}",
            conditions.sql()
        );
        self.db().await?.query(&statement, conditions.params).await?.iter().map(summary).collect()
    }
}

fn summary(row: &Row) -> Result<TraceSummary> {
    Ok(TraceSummary {
        trace_id: row.get(0)?,
        created_at: row.get(1)?,
        dataset: row.get(2)?,
        status: serde_json::from_value(row.get::<String>(3)?.into()).map_err(Error::internal)?,
        question: row.get(4)?,
        sql: row.get(5)?,
    })
}

#[cfg(test)]
mod tests {
    use quern_core::Scope;

    use super::*;
    use crate::scratch::both_stores;

    fn caller(name: &str, scope: Scope, dataset: &str) -> Caller {
        Caller { name: name.to_owned(), scopes: vec![scope], datasets: Some(vec![dataset.to_owned()]) }
    }

    #[tokio::test]
    async fn an_answer_outlives_a_restart_and_only_its_readers_see_it() {
        for scratch in both_stores() {
            let request = Request::new(caller("one", Scope::Query, "retail"));
            let mut answer = Answer::new(Status::Answered, "a NUL \0 in the text");
            (answer.trace_id, answer.dataset) = (request.id.clone(), Some("retail".to_owned()));
            answer.trace.question = Some("a NUL \0 in the question".to_owned());
            scratch.store.record_answer(&answer, &request);
            scratch.store.flush().await.unwrap();

            let store = scratch.reopened();
            assert_eq!(store.answer(&request.id, &request.caller).await.unwrap(), answer);
            assert!(store.answer(&request.id, &caller("admin", Scope::Admin, "retail")).await.is_ok());
            for stranger in [caller("two", Scope::Query, "retail"), caller("admin", Scope::Admin, "other")] {
                assert_eq!(store.answer(&request.id, &stranger).await.unwrap_err().code, ErrorCode::NotFound);
                assert_eq!(store.history(&stranger, None, 10).await.unwrap(), []);
            }
            assert_eq!(store.history(&request.caller, None, 10).await.unwrap()[0].trace_id, request.id);
        }
    }
}
