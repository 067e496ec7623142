//! The record of every tool call and model call.

use std::sync::LazyLock;

use chrono::{DateTime, Utc};
use quern_core::{Caller, Request, Result};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value as Json};

use crate::StateDb;
use crate::db::{StoredByName, TableRow, WhereClause, table_row};

static AUDIT: LazyLock<String> = LazyLock::new(|| format!("audit ({})", AuditEntry::COLUMNS));

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum AuditKind {
    Tool,
    Model,
}

impl StoredByName for AuditKind {}

table_row! {
    #[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
    #[schemars(rename = "AuditItem")]
    pub struct AuditEntry {
        pub id: String,
        pub created_at: DateTime<Utc>,
        #[serde(skip)]
        pub kind: AuditKind,
        pub correlation_id: String,
        pub caller: String,
        pub dataset: Option<String>,
        /// The tool's or the model's.
        pub name: String,
        pub success: bool,
        pub duration_ms: f64,
        /// A tool call has `tool_name`, `arguments`, and `rows` or `error`. A model call has its provider,
        /// template, tokens, request and response. A row with `withheld` has only the figures among those.
        #[serde(flatten)]
        pub detail: Map<String, Json>,
        /// What it rests on; only its writer knows the form.
        #[serde(skip)]
        pub grounds: Json,
    }
}

impl AuditEntry {
    /// A successful call that took no time; set what differs.
    pub fn new(kind: AuditKind, name: impl Into<String>, request: &Request) -> Self {
        Self {
            id: uuid::Uuid::now_v7().to_string(),
            created_at: Utc::now(),
            kind,
            name: name.into(),
            caller: request.caller.name.clone(),
            correlation_id: request.correlation_id.clone(),
            dataset: None,
            success: true,
            duration_ms: 0.0,
            detail: Map::new(),
            grounds: Json::Null,
        }
    }
}

#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
pub struct AuditFilter {
    #[serde(skip)]
    pub kind: Option<AuditKind>,
    pub correlation_id: Option<String>,
    /// The tool's or the model's.
    #[serde(alias = "tool_name", alias = "model")]
    pub name: Option<String>,
    pub caller: Option<String>,
    pub success: Option<bool>,
    pub since: Option<DateTime<Utc>>,
    /// To page, pass the `created_at` of the last row.
    pub before: Option<DateTime<Utc>>,
    /// The default is 100.
    #[schemars(range(min = 1, max = 1000))]
    pub limit: Option<usize>,
}

impl AuditFilter {
    pub fn limit(&self) -> usize {
        self.limit.unwrap_or(100)
    }
}

impl StateDb {
    /// Returns at once; the row is written within moments, and before any read of it here.
    pub fn audit(&self, entry: AuditEntry) {
        self.journal.append(&AUDIT, entry.values());
    }

    /// The rows that `reader` may see, newest first.
    pub async fn audit_entries(&self, filter: &AuditFilter, reader: &Caller) -> Result<Vec<AuditEntry>> {
        self.flush().await?;
        let mut conditions = WhereClause::default();
        conditions.compare("kind =", filter.kind);
        conditions.compare("correlation_id =", filter.correlation_id.as_ref());
        conditions.compare("name =", filter.name.as_ref());
        conditions.compare("caller =", filter.caller.as_ref());
        conditions.compare("success =", filter.success);
        conditions.compare("created_at >=", filter.since);
        conditions.compare("created_at <", filter.before);
        conditions.readable_by(reader);
        let (columns, wanted, limit) = (AuditEntry::COLUMNS, conditions.sql(), filter.limit());
        let statement =
            format!("SELECT {columns} FROM audit {wanted} ORDER BY created_at DESC, id DESC LIMIT {limit}");
        self.db().await?.select(&statement, conditions.params).await
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::scratch::both_stores;

    #[tokio::test]
    async fn rows_are_filtered_and_old_ones_pruned() {
        for scratch in both_stores() {
            let (store, request) = (&scratch.store, Request::local());
            for index in 0..100 {
                store.audit(AuditEntry {
                    success: index % 4 != 0,
                    ..AuditEntry::new(AuditKind::Tool, "sql", &request)
                });
            }
            let long_ago = Utc::now() - chrono::Days::new(400);
            store.audit(AuditEntry {
                created_at: long_ago,
                ..AuditEntry::new(AuditKind::Model, "small", &request)
            });

            let count = async |filter: AuditFilter| {
                store
                    .audit_entries(&AuditFilter { limit: Some(1000), ..filter }, &request.caller)
                    .await
                    .unwrap()
                    .len()
            };
            assert_eq!(count(AuditFilter { success: Some(false), ..AuditFilter::default() }).await, 25);
            assert_eq!(
                count(AuditFilter { kind: Some(AuditKind::Model), ..AuditFilter::default() }).await,
                1
            );
            store.prune().await.unwrap();
            assert_eq!(count(AuditFilter::default()).await, 100);
        }
    }
}
