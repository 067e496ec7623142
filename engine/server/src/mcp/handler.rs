//! Answers MCP requests, whichever transport brought them.

use std::sync::Arc;

use axum::http::request::Parts;
use quern_core::{Caller, Request, Tracer};
use quern_runtime::Quern;
use quern_tools::ToolCall;
use rmcp::model::{
    CallToolRequestParams, CallToolResponse, Implementation, ListResourceTemplatesResult,
    ListResourcesResult, ListToolsResult, PaginatedRequestParams, ProgressNotificationParam,
    ReadResourceRequestParams, ReadResourceResponse, ServerCapabilities, ServerConfig, SubscriptionFilter,
};
use rmcp::service::{NotificationContext, RequestContext, SubscriptionContext};
use rmcp::{ErrorData, RoleServer, ServerHandler};
use tokio_util::sync::{CancellationToken, DropGuard};

use super::{resources, results};
use crate::admission::Slot;
use crate::metrics::Metrics;

/// Whom a request is from. Over HTTP it travels with each request, so that no session outlives its token.
pub(super) struct Admitted {
    pub(super) caller: Caller,
    pub(super) correlation_id: Option<String>,
    pub(super) toolset: Option<String>,
    pub(super) metrics: Option<Arc<Metrics>>,
    pub(super) _slot: Option<Slot>,
}

pub(super) struct McpHandler {
    quern: Quern,
    stdio: Option<Arc<Admitted>>,
    closed: DropGuard,
}

impl McpHandler {
    pub(super) fn for_http(quern: Quern) -> Self {
        Self { quern, stdio: None, closed: CancellationToken::new().drop_guard() }
    }

    pub(super) fn for_stdio(quern: Quern, toolset: Option<String>, caller: Caller) -> Self {
        let admitted = Admitted { caller, correlation_id: None, toolset, metrics: None, _slot: None };
        Self { quern, stdio: Some(Arc::new(admitted)), closed: CancellationToken::new().drop_guard() }
    }

    fn admit(&self, context: &RequestContext<RoleServer>) -> Result<(Arc<Admitted>, Request), ErrorData> {
        let over_http =
            context.extensions.get::<Parts>().and_then(|head| head.extensions.get::<Arc<Admitted>>());
        let admitted = over_http.or(self.stdio.as_ref()).cloned();
        let admitted =
            admitted.ok_or_else(|| ErrorData::internal_error("the request has no caller", None))?;
        let mut request = Request { cancel: context.ct.clone(), ..Request::new(admitted.caller.clone()) };
        if let Some(id) = &admitted.correlation_id {
            request.correlation_id.clone_from(id);
        }
        Ok((admitted, request))
    }
}

impl ServerHandler for McpHandler {
    fn get_info(&self) -> ServerConfig {
        let capabilities = ServerCapabilities::builder()
            .enable_tools()
            .enable_tool_list_changed()
            .enable_resources()
            .enable_resources_list_changed()
            .build();
        ServerConfig::new(capabilities)
            .with_server_info(Implementation::new("quern", env!("CARGO_PKG_VERSION")).with_title("Quern"))
            .with_instructions(include_str!("instructions.md"))
    }

    async fn list_tools(
        &self,
        _: Option<PaginatedRequestParams>,
        context: RequestContext<RoleServer>,
    ) -> Result<ListToolsResult, ErrorData> {
        let (admitted, _) = self.admit(&context)?;
        let snapshot = self.quern.snapshot();
        let tools = snapshot.tools.list(admitted.toolset.as_deref(), &admitted.caller);
        let tools = tools.map_err(|error| ErrorData::invalid_params(results::with_hint(&error), None))?;
        let datasets = snapshot.asker.service.dataset_names(&admitted.caller);
        let described = tools.iter().map(|tool| results::describe(tool, &datasets));
        Ok(ListToolsResult::with_all_items(described.collect()))
    }

    async fn call_tool(
        &self,
        params: CallToolRequestParams,
        context: RequestContext<RoleServer>,
    ) -> Result<CallToolResponse, ErrorData> {
        let (admitted, mut request) = self.admit(&context)?;
        let (sender, mut steps) = tokio::sync::mpsc::unbounded_channel();
        let token = context.meta.get_progress_token();
        if token.is_some() {
            let _ = sender.send(format!("running {}", params.name));
            request.tracer = Tracer::reporting_to(move |step| drop(sender.send(step.summary.clone())));
        }
        let call = ToolCall {
            toolset: admitted.toolset.as_deref(),
            ..ToolCall::new(&params.name, params.arguments.unwrap_or_default())
        };
        let tools = self.quern.tools();
        let mut work = Box::pin(results::call(&tools, admitted.metrics.as_deref(), call, &request));
        let Some(token) = token else { return work.await.map(Into::into) };
        let mut told = 0.0;
        let mut tell = |step: String| {
            let progress = ProgressNotificationParam::new(token.clone(), told).with_message(step);
            told += 1.0;
            context.peer.notify_progress(progress)
        };
        let result = loop {
            tokio::select! {
                Some(step) = steps.recv() => drop(tell(step).await),
                finished = &mut work => break finished,
            }
        };
        // Steps that ended with the call are still told before its result.
        while let Ok(step) = steps.try_recv() {
            let _ = tell(step).await;
        }
        result.map(Into::into)
    }

    async fn list_resources(
        &self,
        _: Option<PaginatedRequestParams>,
        context: RequestContext<RoleServer>,
    ) -> Result<ListResourcesResult, ErrorData> {
        let (admitted, request) = self.admit(&context)?;
        // A toolset is a client's whole view, so it comes without the schemas behind it.
        let all = match admitted.toolset {
            None => resources::list(&self.quern.asker(), &request).await,
            Some(_) => Vec::new(),
        };
        Ok(ListResourcesResult::with_all_items(all))
    }

    async fn list_resource_templates(
        &self,
        _: Option<PaginatedRequestParams>,
        context: RequestContext<RoleServer>,
    ) -> Result<ListResourceTemplatesResult, ErrorData> {
        let (admitted, _) = self.admit(&context)?;
        let all = if admitted.toolset.is_none() { resources::templates() } else { Vec::new() };
        Ok(ListResourceTemplatesResult::with_all_items(all))
    }

    async fn read_resource(
        &self,
        params: ReadResourceRequestParams,
        context: RequestContext<RoleServer>,
    ) -> Result<ReadResourceResponse, ErrorData> {
        let (admitted, request) = self.admit(&context)?;
        if admitted.toolset.is_some() {
            return Err(ErrorData::resource_not_found("a toolset has no resources", None));
        }
        Box::pin(resources::read(&self.quern.asker(), &params.uri, &request)).await.map(Into::into)
    }

    /// Clients that open a session hear of each reload on it.
    async fn on_initialized(&self, context: NotificationContext<RoleServer>) {
        let (mut changes, peer) = (self.quern.changes(), context.peer);
        changes.mark_unchanged();
        tokio::spawn(self.closed.token().clone().run_until_cancelled_owned(async move {
            while changes.changed().await.is_ok() {
                let _ = peer.notify_tool_list_changed().await;
                let _ = peer.notify_resource_list_changed().await;
            }
        }));
    }

    fn accepted_subscription_filter(&self, requested: &SubscriptionFilter) -> Option<SubscriptionFilter> {
        Some(requested.clone())
    }

    /// Clients without a session subscribe. The sink refuses the notices that they did not ask for.
    async fn listen(&self, context: SubscriptionContext) -> Result<(), ErrorData> {
        let mut changes = self.quern.changes();
        changes.mark_unchanged();
        let relay = async {
            while changes.changed().await.is_ok() {
                let _ = context.sink().notify_tool_list_changed().await;
                let _ = context.sink().notify_resource_list_changed().await;
            }
        };
        context.request_context().ct.run_until_cancelled(relay).await;
        Ok(())
    }
}
