//! Calls a tool by name, and audits the call whatever comes of it.

use std::sync::Arc;
use std::time::Instant;

use futures::future::BoxFuture;
use quern_core::{Error, Request, Result, Scope};
use quern_service::{AuditEntry, AuditKind, Service};
use serde_json::{Map, Value as Json};

use crate::output::ToolOutput;
use crate::parameters::Arguments;
use crate::registry::Registry;
use crate::tool::{Audience, Tool};

/// Larger arguments are audited by their size alone.
const MOST_AUDITED_BYTES: usize = 16 * 1024;
const LONGEST_AUDITED_NAME: usize = 128;

pub struct ToolCall<'a> {
    pub name: &'a str,
    pub arguments: Arguments,
    /// Only this toolset's tools can be called.
    pub toolset: Option<&'a str>,
    /// Cuts the result to `limits.tool_result_size`, for a model to read.
    pub fits_budget: bool,
}

impl<'a> ToolCall<'a> {
    pub fn new(name: &'a str, arguments: Arguments) -> Self {
        Self { name, arguments, toolset: None, fits_budget: false }
    }
}

pub struct ToolReply {
    /// `None` when the caller has no tool of that name.
    pub tool: Option<Arc<Tool>>,
    pub result: Result<ToolOutput>,
    pub duration_ms: f64,
}

impl ToolReply {
    pub fn error(&self) -> Option<&Error> {
        self.result.as_ref().map_or_else(Some, ToolOutput::error)
    }
}

impl Registry {
    pub fn call<'a>(&'a self, call: ToolCall<'a>, request: &'a Request) -> BoxFuture<'a, ToolReply> {
        Box::pin(async move {
            let (service, started) = (&self.asker.service, Instant::now());
            let name = call.name[..call.name.floor_char_boundary(LONGEST_AUDITED_NAME)].replace('\0', "");
            let mut entry = AuditEntry::new(AuditKind::Tool, name, request);
            entry.detail.insert("arguments".to_owned(), audited(&call.arguments));
            let named_dataset = call.arguments.get("dataset").and_then(Json::as_str).map(str::to_owned);

            let found = request
                .caller
                .require(Scope::Query)
                .and_then(|()| self.find(call.name, call.toolset, &request.caller));
            let mut result = match &found {
                Ok(tool) => self.run(tool, call.arguments, request).await,
                Err(error) => Err(error.clone()),
            };
            if call.fits_budget {
                let budget = service.settings.limits.tool_result_size.bytes();
                result = result.and_then(|mut output| output.fit(budget).map(|()| output));
            }
            let reply = ToolReply {
                tool: found.ok(),
                result,
                duration_ms: started.elapsed().as_micros() as f64 / 1000.0,
            };

            entry.dataset = dataset_of(&reply, named_dataset.as_deref(), service, request);
            entry.duration_ms = reply.duration_ms;
            entry.success = reply.error().is_none();
            describe_outcome(&reply, &mut entry.detail);
            service.audit_own_call(entry, request);
            reply
        })
    }

    async fn run(&self, tool: &Tool, arguments: Arguments, request: &Request) -> Result<ToolOutput> {
        require_served(&tool.audience, &self.asker.service, request).await?;
        (tool.action)(&self.asker, arguments, request).await
    }
}

/// One of the datasets through which the caller has a tool must be served.
async fn require_served(audience: &Audience, service: &Service, request: &Request) -> Result<()> {
    let Audience::Datasets(names) = audience else { return Ok(()) };
    let mut outcome = Ok(());
    for dataset in names.iter().filter_map(|name| service.dataset(Some(name), &request.caller).ok()) {
        outcome = dataset.require_served().await;
        if outcome.is_ok() {
            break;
        }
    }
    outcome
}

fn audited(arguments: &Arguments) -> Json {
    match serde_json::to_vec(arguments).map_or(0, |text| text.len()) {
        0..=MOST_AUDITED_BYTES => arguments.clone().into(),
        bytes => format!("{bytes} bytes").into(),
    }
}

/// The dataset under which the audit row is kept, so that other datasets' admins do not see it.
fn dataset_of(
    reply: &ToolReply,
    named: Option<&str>,
    service: &Service,
    request: &Request,
) -> Option<String> {
    match (reply.tool.as_ref().map(|tool| &tool.audience), &reply.result) {
        (Some(Audience::Datasets(names)), _) => {
            names.iter().find(|name| request.caller.may_see(name)).cloned()
        }
        (_, Ok(ToolOutput::Answer(answer))) if answer.dataset.is_some() => answer.dataset.clone(),
        _ => service.dataset(named, &request.caller).ok().map(|dataset| dataset.name().to_owned()),
    }
}

fn describe_outcome(reply: &ToolReply, detail: &mut Map<String, Json>) {
    if let Some(error) = reply.error() {
        detail.insert("error".to_owned(), serde_json::json!(error));
    } else if let Ok(ToolOutput::Rows(found)) = &reply.result {
        detail.insert("rows".to_owned(), found.rows.len().into());
    }
}
