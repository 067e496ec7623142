//! Answers a plain call of a declared tool with one JSON reply.
//!
//! The SDK sets up channels, tasks and an event stream for each request, which costs more than a short
//! query does. A call that needs none of that is answered here; anything unusual is left to the SDK.

use axum::response::Response;
use quern_tools::ToolCall;
use rmcp::model::{JsonRpcError, JsonRpcResponse, JsonRpcVersion2_0, ProtocolVersion, RequestId};
use serde::Deserialize;
use serde_json::{Map, Value as Json};

use super::results;
use super::sessions::{SESSION_HEADER, Sessions};
use crate::call::Call;
use crate::reply;

const VERSION_KEY: &str = "io.modelcontextprotocol/protocolVersion";
const CAPABILITIES_KEY: &str = "io.modelcontextprotocol/clientCapabilities";

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct PlainCall {
    jsonrpc: JsonRpcVersion2_0,
    id: RequestId,
    method: String,
    params: Params,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Params {
    name: String,
    #[serde(default)]
    arguments: Map<String, Json>,
    #[serde(default, rename = "_meta")]
    meta: Map<String, Json>,
}

impl PlainCall {
    pub(super) fn read(body: &[u8], call: &Call) -> Option<Self> {
        let plain: Self = serde_json::from_slice(body).ok()?;
        let Params { name, meta, .. } = &plain.params;
        let version = call.header("mcp-protocol-version");
        let sessionless = ProtocolVersion::V_2026_07_28;
        let is_well_formed = match meta.get(VERSION_KEY) {
            None => version.is_none_or(|version| {
                ProtocolVersion::KNOWN_VERSIONS
                    .iter()
                    .any(|known| known.has_initialize() && known.as_str() == version)
            }),
            Some(named) => {
                named == sessionless.as_str()
                    && version == Some(sessionless.as_str())
                    && meta.get(CAPABILITIES_KEY).is_some_and(Json::is_object)
                    && call.header("mcp-method") == Some("tools/call")
                    && call.header("mcp-name") == Some(name)
            }
        };
        let is_plain = plain.method == "tools/call" && !meta.contains_key("progressToken");
        let is_declared_query = call.tools.declared(name).is_some_and(|tool| tool.is_declared_query);
        (is_plain && is_well_formed && is_declared_query).then_some(plain)
    }

    pub(super) async fn answer(self, call: &Call, sessions: &Sessions, toolset: Option<&str>) -> Response {
        let Params { name, arguments, meta } = self.params;
        let id = self.id.clone().into_json_value().to_string();
        let _cancellable = call
            .header(SESSION_HEADER)
            .map(|session| sessions.track(session, &id, call.request.cancel.clone()));
        let tool_call = ToolCall { toolset, ..ToolCall::new(&name, arguments) };
        match results::call(&call.tools, Some(&call.app.metrics), tool_call, &call.request).await {
            Ok(mut result) => {
                result.result_type.take_if(|_| !meta.contains_key(VERSION_KEY));
                reply::json(&JsonRpcResponse { jsonrpc: self.jsonrpc, id: self.id, result })
            }
            Err(error) => reply::json(&JsonRpcError::new(Some(self.id), error)),
        }
    }
}
