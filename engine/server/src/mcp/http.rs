//! MCP's Streamable HTTP transport, behind the same access rules and limits as every other route.

use std::sync::Arc;

use axum::body::Body;
use axum::http::{HeaderValue, Method, StatusCode, header};
use axum::response::Response;
use quern_core::{Error, ErrorCode, Scope};
use quern_runtime::Quern;
use rmcp::transport::streamable_http_server::session::SessionManager;
use rmcp::transport::streamable_http_server::session::local::LocalSessionManager;
use rmcp::transport::streamable_http_server::{StreamableHttpServerConfig, StreamableHttpService};
use serde_json::Value as Json;
use tokio_util::sync::CancellationToken;

use super::direct::PlainCall;
use super::handler::{Admitted, McpHandler};
use super::sessions::{SESSION_HEADER, Sessions};
use crate::app::App;
use crate::call::Call;
use crate::reply::Reply;
use crate::route::{Operation, Route};

pub(crate) fn routes(app: &App) -> Vec<Route> {
    let transport = Arc::new(Transport::new(&app.quern, &app.stopped));
    let mut routes = Vec::new();
    for path in ["/mcp", "/mcp/{toolset}"] {
        for method in [Method::POST, Method::GET, Method::DELETE] {
            let operation = Operation::new(method, path, Scope::Query.into(), "MCP over Streamable HTTP");
            let transport = transport.clone();
            routes.push(operation.undocumented().raw(&[], move |call| serve(transport.clone(), call)));
        }
    }
    routes
}

struct Transport {
    with_sessions: StreamableHttpService<McpHandler, LocalSessionManager>,
    /// For scripts that post one request with no handshake, as they may to MCP Toolbox.
    without_sessions: StreamableHttpService<McpHandler, LocalSessionManager>,
    manager: Arc<LocalSessionManager>,
    sessions: Sessions,
}

impl Transport {
    fn new(quern: &Quern, stopped: &CancellationToken) -> Self {
        let mut manager = LocalSessionManager::default();
        manager.session_config.keep_alive = None;
        // Some clients take the empty event that announces a retry time for a broken message.
        manager.session_config.sse_retry = None;
        let manager = Arc::new(manager);
        let service = |keeps_sessions| {
            // Host, Origin and the body's size have been checked by now.
            let config = StreamableHttpServerConfig::default()
                .disable_allowed_hosts()
                .with_max_request_body_bytes(usize::MAX)
                .with_sse_retry(None)
                .with_json_response(true)
                .with_legacy_session_mode(keeps_sessions)
                .with_cancellation_token(stopped.clone());
            let quern = quern.clone();
            let handler = move || Ok(McpHandler::for_http(quern.clone()));
            StreamableHttpService::new(handler, manager.clone(), config)
        };
        let (with_sessions, without_sessions) = (service(true), service(false));
        Self { with_sessions, without_sessions, manager, sessions: Sessions::new() }
    }
}

async fn serve(transport: Arc<Transport>, mut call: Call) -> Reply<Response> {
    let toolset = Some(call.path("toolset").to_owned()).filter(|name| !name.is_empty());
    let session = call.header(SESSION_HEADER).map(str::to_owned);
    if session.as_ref().is_some_and(|id| !transport.sessions.belongs_to(id, &call.request.caller.name)) {
        let error = Error::new(ErrorCode::NotFound, "there is no such MCP session");
        return Err(error.with_hint("initialize a new one").into());
    }
    let body = call.bytes().await?;
    if call.head.method == Method::POST {
        call.check_nesting(&body)?;
        if let Some(plain) = PlainCall::read(&body, &call) {
            return Ok(plain.answer(&call, &transport.sessions, toolset.as_deref()).await);
        }
    }
    if toolset.is_some() {
        call.tools.list(toolset.as_deref(), &call.request.caller)?;
    }
    Ok(Box::pin(pass_to_sdk(&transport, call, body, session, toolset)).await)
}

async fn pass_to_sdk(
    transport: &Transport,
    call: Call,
    body: Vec<u8>,
    session: Option<String>,
    toolset: Option<String>,
) -> Response {
    let takes_events = call.header(header::ACCEPT).is_some_and(|accept| accept.contains("text/event-stream"));
    let Call { mut head, app, request, slot, .. } = call;
    let message: Json = serde_json::from_slice(&body).unwrap_or_default();
    let method = message["method"].as_str().unwrap_or_default();
    match &session {
        Some(id) if method == "notifications/cancelled" => {
            transport.sessions.cancel(id, &message["params"]["requestId"].to_string());
        }
        Some(id) if head.method == Method::DELETE => transport.sessions.close(id),
        _ => {}
    }
    let opens_session = session.is_none() && method == "initialize" && takes_events;
    if head.method == Method::POST {
        head.headers.insert(header::ACCEPT, HeaderValue::from_static("application/json, text/event-stream"));
        head.headers.insert(header::CONTENT_TYPE, HeaderValue::from_static("application/json"));
    }
    let owner = request.caller.name.clone();
    head.extensions.insert(Arc::new(Admitted {
        caller: request.caller,
        correlation_id: Some(request.correlation_id),
        toolset,
        metrics: Some(app.metrics.clone()),
        // A stream that only waits for notices must not hold one of the server's slots.
        _slot: slot.filter(|_| matches!(method, "tools/call" | "resources/read")),
    }));
    let has_session = session.is_some() || opens_session;
    let service = if has_session { &transport.with_sessions } else { &transport.without_sessions };
    let is_delete = head.method == Method::DELETE;
    let mut response = service.handle(axum::extract::Request::from_parts(head, Body::from(body))).await;
    let opened =
        response.headers().get(SESSION_HEADER).and_then(|id| id.to_str().ok()).filter(|_| opens_session);
    if let Some(oldest) = opened.and_then(|id| transport.sessions.open(id, &owner)) {
        let _ = transport.manager.close_session(&oldest.into()).await;
    }
    // The official Python client takes the SDK's 202 for a failure to end the session.
    if is_delete && response.status() == StatusCode::ACCEPTED {
        *response.status_mut() = StatusCode::NO_CONTENT;
    }
    response.map(Body::new)
}
