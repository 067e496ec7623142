//! The audit log, in the envelope of the `/api` routes.

use quern_core::Scope;
use quern_service::{AuditEntry, AuditFilter, AuditKind};
use schemars::JsonSchema;
use serde::Serialize;

use crate::call::Call;
use crate::reply::Reply;
use crate::route::Route;

/// An entry's detail is written beside these, and must not repeat one.
const OWN_FIELDS: [&str; 8] =
    ["id", "created_at", "correlation_id", "caller", "dataset", "name", "success", "duration_ms"];

pub(super) fn routes() -> Vec<Route> {
    let log = |path, summary| Route::get(path, Scope::Query, summary).query::<AuditFilter>();
    vec![
        log("/api/mcp/audit", "Tool calls: the caller's own, or for an admin everyone's")
            .json(|call| list(call, AuditKind::Tool)),
        log("/api/llm/audit", "Model calls: the caller's own, or for an admin everyone's")
            .json(|call| list(call, AuditKind::Model)),
    ]
}

#[derive(Serialize, JsonSchema)]
struct AuditLog {
    count: usize,
    /// Newest first.
    items: Vec<AuditEntry>,
}

async fn list(call: Call, kind: AuditKind) -> Reply<AuditLog> {
    let filter = AuditFilter { kind: Some(kind), ..call.query()? };
    call.within("limit", filter.limit(), 1..=1000)?;
    let mut items = call.service.audit_entries(&filter, &call.request.caller).await?;
    for item in &mut items {
        item.detail.retain(|key, _| !OWN_FIELDS.contains(&key.as_str()));
        if kind == AuditKind::Tool {
            item.detail.insert("tool_name".to_owned(), item.name.as_str().into());
        }
    }
    Ok(AuditLog { count: items.len(), items })
}
