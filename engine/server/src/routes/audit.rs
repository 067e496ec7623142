//! The audit log, in the envelope of the `/api` routes.

use chrono::{DateTime, Utc};
use quern_core::Scope;
use quern_service::{AuditEntry, AuditFilter, AuditKind};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value as Json};

use crate::call::Call;
use crate::reply::Reply;
use crate::route::Route;

pub(super) fn routes() -> Vec<Route> {
    vec![
        Route::get(
            "/api/mcp/audit",
            Scope::Query,
            "Tool calls: the caller's own, or for an admin everyone's",
        )
        .query::<AuditQuery>()
        .json(|call| list(call, AuditKind::Tool)),
        Route::get(
            "/api/llm/audit",
            Scope::Query,
            "Model calls: the caller's own, or for an admin everyone's",
        )
        .query::<AuditQuery>()
        .json(|call| list(call, AuditKind::Model)),
    ]
}

#[derive(Deserialize, JsonSchema)]
struct AuditQuery {
    correlation_id: Option<String>,
    /// The tool's or the model's.
    #[serde(alias = "tool_name", alias = "model")]
    name: Option<String>,
    caller: Option<String>,
    success: Option<bool>,
    since: Option<DateTime<Utc>>,
    /// To page, pass the `created_at` of the last row.
    before: Option<DateTime<Utc>>,
    /// The default is 100.
    #[schemars(range(min = 1, max = 1000))]
    limit: Option<usize>,
}

#[derive(Serialize, JsonSchema)]
struct AuditLog {
    count: usize,
    /// Newest first.
    items: Vec<AuditItem>,
}

#[derive(Serialize, JsonSchema)]
struct AuditItem {
    id: String,
    created_at: DateTime<Utc>,
    correlation_id: String,
    caller: String,
    dataset: Option<String>,
    /// The tool's or the model's.
    name: String,
    success: bool,
    duration_ms: f64,
    /// A tool call has `tool_name`, `arguments`, and `rows` or `error`. A model call has its provider,
    /// template, tokens, request and response. A row with `withheld` has only the figures among those.
    #[serde(flatten)]
    detail: Map<String, Json>,
}

impl From<AuditEntry> for AuditItem {
    fn from(entry: AuditEntry) -> Self {
        let AuditEntry {
            id,
            created_at,
            kind,
            name,
            caller,
            correlation_id,
            dataset,
            success,
            duration_ms,
            mut detail,
            ..
        } = entry;
        let own =
            ["id", "created_at", "correlation_id", "caller", "dataset", "name", "success", "duration_ms"];
        detail.retain(|key, _| !own.contains(&key.as_str()));
        if kind == AuditKind::Tool {
            detail.insert("tool_name".to_owned(), name.as_str().into());
        }
        Self { id, created_at, correlation_id, caller, dataset, name, success, duration_ms, detail }
    }
}

async fn list(call: Call, kind: AuditKind) -> Reply<AuditLog> {
    let AuditQuery { correlation_id, name, caller, success, since, before, limit } = call.query()?;
    let limit = call.within("limit", limit.unwrap_or(100), 1..=1000)?;
    let filter =
        AuditFilter { kind: Some(kind), correlation_id, name, caller, success, since, before, limit };
    let entries = call.quern.service().audit_entries(&filter, &call.request.caller).await?;
    Ok(AuditLog { count: entries.len(), items: entries.into_iter().map(AuditItem::from).collect() })
}
