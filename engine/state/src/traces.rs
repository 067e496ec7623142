//! Stored answers, each with its trace.

use chrono::{DateTime, Utc};
use quern_core::{Answer, Caller, Error, ErrorCode, Request, Result, Status};
use schemars::JsonSchema;
use serde::Serialize;
use serde_json::Value as Json;

use crate::StateDb;
use crate::db::{Row, WhereClause, params, table_row};

const TRACES: &str =
    "traces (id, created_at, caller, correlation_id, dataset, status, question, statement, answer, grounds)";

table_row! {
    #[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
    pub struct TraceSummary {
        pub trace_id: String,
        pub created_at: DateTime<Utc>,
        pub dataset: Option<String>,
        pub status: Status,
        pub question: Option<String>,
        pub sql: Option<String>,
        /// What it rests on; only its writer knows the form.
        #[serde(skip)]
        pub grounds: Json,
    }
}

#[derive(Debug)]
pub struct StoredAnswer {
    pub answer: Answer,
    pub created_at: DateTime<Utc>,
    pub grounds: Json,
}

impl StateDb {
    /// Returns at once; the answer is written within moments, and before any read of it here.
    pub fn record_answer(&self, answer: &Answer, grounds: &Json, request: &Request) {
        let Ok(json) = serde_json::to_string(answer) else {
            return tracing::error!(trace_id = answer.trace_id, "an answer could not be written as JSON");
        };
        let row = params![
            &answer.trace_id,
            Utc::now(),
            &request.caller.name,
            &request.correlation_id,
            answer.dataset.as_ref(),
            answer.status,
            answer.trace.question.as_ref(),
            answer.trace.sql.as_ref(),
            json,
            grounds.to_string(),
        ];
        self.journal.append(TRACES, row);
    }

    pub async fn answer(&self, trace_id: &str, caller: &Caller) -> Result<StoredAnswer> {
        let row = self.trace_row("answer, created_at, grounds", trace_id, caller).await?;
        Ok(StoredAnswer { answer: row.json(0)?, created_at: row.get(1)?, grounds: row.get(2)? })
    }

    /// The bytes of its JSON, which is not read.
    pub async fn answer_size(&self, trace_id: &str, caller: &Caller) -> Result<u64> {
        self.trace_row("CAST(octet_length(answer) AS BIGINT)", trace_id, caller).await?.get(0)
    }

    /// Another caller's trace is reported as missing, so that ids cannot be probed.
    async fn trace_row(&self, columns: &str, trace_id: &str, caller: &Caller) -> Result<Row> {
        self.flush().await?;
        let mut conditions = WhereClause::default();
        conditions.compare("id =", Some(trace_id));
        conditions.readable_by(caller);
        let statement = format!("SELECT {columns} FROM traces {}", conditions.sql());
        match self.db().await?.query(&statement, conditions.params).await?.pop() {
            Some(row) => Ok(row),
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
        let mut conditions = WhereClause::default();
        conditions.compare("caller =", Some(&caller.name));
        conditions.compare("dataset =", dataset);
        conditions.readable_by(caller);
        let statement = format!(
            "SELECT id, created_at, dataset, status, question, statement, grounds FROM traces {} \
             ORDER BY created_at DESC LIMIT {limit}",
            conditions.sql()
        );
        self.db().await?.select(&statement, conditions.params).await
    }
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
            scratch.store.record_answer(&answer, &Json::from(7), &request);
            scratch.store.flush().await.unwrap();

            let store = scratch.reopened();
            let stored = store.answer(&request.id, &request.caller).await.unwrap();
            assert_eq!((&stored.answer, stored.grounds), (&answer, Json::from(7)));
            let size = store.answer_size(&request.id, &request.caller).await.unwrap();
            assert_eq!(size, serde_json::to_vec(&answer).unwrap().len() as u64);
            assert!(store.answer(&request.id, &caller("admin", Scope::Admin, "retail")).await.is_ok());
            for stranger in [caller("two", Scope::Query, "retail"), caller("admin", Scope::Admin, "other")] {
                assert_eq!(store.answer(&request.id, &stranger).await.unwrap_err().code, ErrorCode::NotFound);
                assert_eq!(store.history(&stranger, None, 10).await.unwrap(), []);
            }
            assert_eq!(store.history(&request.caller, None, 10).await.unwrap()[0].trace_id, request.id);
        }
    }
}
