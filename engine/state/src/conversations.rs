//! The turns of each session, kept so that a question can follow an earlier one.

use chrono::{DateTime, Utc};
use quern_core::{Answer, Caller, Request, Result, Status};
use schemars::JsonSchema;
use serde::Serialize;
use serde_json::Value as Json;

use crate::StateDb;
use crate::db::{Row, WhereClause, params};

const COLUMNS: &str = "trace_id, created_at, dataset, question, status, answer, statement, state, grounds";
const TURNS: &str = "conversation_turns (trace_id, created_at, dataset, question, status, answer, statement, state, grounds, session_id, caller)";

#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct ConversationTurn {
    pub trace_id: String,
    pub created_at: DateTime<Utc>,
    pub dataset: Option<String>,
    pub question: String,
    pub status: Status,
    pub answer: String,
    pub sql: Option<String>,
    /// What a follow-up needs; only its writer knows the form.
    #[serde(skip)]
    pub state: Json,
    /// What it rests on; only its writer knows the form.
    #[serde(skip)]
    pub grounds: Json,
}

/// One turn among those of all sessions.
pub enum TurnKey<'a> {
    Trace(&'a str),
    /// The last time that a caller sent these words, up to a moment or up to now.
    Words {
        caller: &'a str,
        dataset: &'a str,
        question: &'a str,
        until: Option<DateTime<Utc>>,
    },
}

impl StateDb {
    /// Returns at once; the turn is written within moments, and before any read of it here.
    pub fn record_turn(
        &self,
        session_id: &str,
        question: &str,
        answer: &Answer,
        state: &Json,
        grounds: &Json,
        request: &Request,
    ) {
        let row = params![
            request.id.as_str(),
            Utc::now(),
            answer.dataset.clone(),
            question,
            answer.status,
            answer.answer.as_str(),
            answer.trace.sql.clone(),
            state.to_string(),
            grounds.to_string(),
            session_id,
            request.caller.name.as_str(),
        ];
        self.journal.append(TURNS, row);
    }

    /// The last `limit` turns of the caller's own session, oldest first.
    pub async fn conversation(
        &self,
        session_id: &str,
        caller: &Caller,
        limit: usize,
    ) -> Result<Vec<ConversationTurn>> {
        self.flush().await?;
        let mut conditions = WhereClause::default();
        conditions.compare("session_id =", Some(session_id));
        conditions.compare("caller =", Some(caller.name.as_str()));
        conditions.readable_by(caller);
        self.last_turns(conditions, limit).await
    }

    /// A turn with those before it in its session, oldest first, whoever's it is. Empty when it is no longer kept.
    pub async fn conversation_up_to(&self, key: TurnKey<'_>, limit: usize) -> Result<Vec<ConversationTurn>> {
        self.flush().await?;
        let mut sought = WhereClause::default();
        match key {
            TurnKey::Trace(id) => sought.compare("trace_id =", Some(id)),
            TurnKey::Words { caller, dataset, question, until } => {
                sought.compare("caller =", Some(caller));
                sought.compare("dataset =", Some(dataset));
                sought.compare("trim(question) =", Some(question.trim()));
                sought.compare("created_at <=", until);
            }
        }
        let statement = format!(
            "SELECT session_id, caller, created_at FROM conversation_turns {} ORDER BY created_at DESC LIMIT 1",
            sought.sql()
        );
        let Some(found) = self.db().await?.query(&statement, sought.params).await?.pop() else {
            return Ok(Vec::new());
        };
        let (session_id, caller, at): (String, String, DateTime<Utc>) =
            (found.get(0)?, found.get(1)?, found.get(2)?);
        let mut conditions = WhereClause::default();
        conditions.compare("session_id =", Some(session_id));
        conditions.compare("caller =", Some(caller));
        conditions.compare("created_at <=", Some(at));
        self.last_turns(conditions, limit).await
    }

    async fn last_turns(&self, conditions: WhereClause, limit: usize) -> Result<Vec<ConversationTurn>> {
        let wanted = conditions.sql();
        let statement = format!(
            "SELECT {COLUMNS} FROM conversation_turns {wanted} ORDER BY created_at DESC, trace_id DESC LIMIT {limit}"
        );
        self.db().await?.query(&statement, conditions.params).await?.iter().rev().map(turn).collect()
    }
}

fn turn(row: &Row) -> Result<ConversationTurn> {
    Ok(ConversationTurn {
        trace_id: row.get(0)?,
        created_at: row.get(1)?,
        dataset: row.get(2)?,
        question: row.get(3)?,
        status: row.get(4).unwrap_or(Status::Failed),
        answer: row.get(5)?,
        sql: row.get(6)?,
        state: row.json(7)?,
        grounds: row.get(8)?,
    })
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;
    use crate::scratch::both_stores;

    #[tokio::test]
    async fn a_session_gives_its_own_caller_its_last_turns_in_order() {
        for scratch in both_stores() {
            let answer = Answer { dataset: Some("shop".into()), ..Answer::new(Status::Answered, "yes") };
            for question in ["one", "two", "three"] {
                scratch.store.record_turn(
                    "s",
                    question,
                    &answer,
                    &json!({"v": 1}),
                    &Json::Null,
                    &Request::local(),
                );
            }
            let turns = scratch.store.conversation("s", &Caller::local(), 2).await.unwrap();
            assert_eq!(turns.iter().map(|turn| &*turn.question).collect::<Vec<_>>(), ["two", "three"]);
            assert_eq!((turns[0].status, &turns[0].state), (Status::Answered, &json!({"v": 1})));

            let local = Caller::local();
            let keys = [
                TurnKey::Trace(&turns[0].trace_id),
                TurnKey::Words {
                    caller: &local.name,
                    dataset: "shop",
                    question: "two",
                    until: Some(Utc::now()),
                },
            ];
            for key in keys {
                let until = scratch.store.conversation_up_to(key, 9).await.unwrap();
                assert_eq!(until.iter().map(|turn| &*turn.question).collect::<Vec<_>>(), ["one", "two"]);
            }

            let other = Caller { name: "other".into(), ..Caller::local() };
            assert_eq!(scratch.store.conversation("s", &other, 2).await.unwrap(), []);
        }
    }
}
