//! Requests with a token, event streams, and MCP spoken by hand.

use reqwest::{Method, RequestBuilder, Response};
use serde_json::{Value as Json, json};

use crate::harness::{Server, reply};

pub(super) struct Client<'a> {
    pub(super) server: &'a Server,
    pub(super) token: Option<&'a str>,
}

impl<'a> Client<'a> {
    pub(super) fn new(server: &'a Server, token: impl Into<Option<&'a str>>) -> Self {
        Self { server, token: token.into() }
    }

    pub(super) fn request(&self, method: Method, path: &str) -> RequestBuilder {
        let request = self.server.client.request(method, format!("{}{path}", self.server.url));
        self.token.iter().fold(request, RequestBuilder::bearer_auth)
    }

    pub(super) async fn get(&self, path: &str) -> (u16, Json) {
        reply(self.request(Method::GET, path)).await
    }

    pub(super) async fn post(&self, path: &str, body: Json) -> (u16, Json) {
        reply(self.request(Method::POST, path).json(&body)).await
    }

    /// One MCP request with no session.
    pub(super) async fn mcp(&self, method: &str, params: Json) -> Json {
        self.post("/mcp", message(method, params)).await.1
    }

    pub(super) async fn call(&self, tool: &str, arguments: Json) -> Json {
        self.mcp("tools/call", json!({ "name": tool, "arguments": arguments })).await
    }

    /// Opens an MCP session, and returns its id.
    pub(super) async fn initialize(&self) -> String {
        let opening =
            self.request(Method::POST, "/mcp").header("accept", "application/json, text/event-stream");
        let response = opening.json(&initialize()).send().await.unwrap();
        let session = response.headers()["mcp-session-id"].to_str().unwrap().to_owned();
        response.text().await.unwrap();
        self.within(&session, Method::POST).json(&initialized()).send().await.unwrap();
        session
    }

    pub(super) fn within(&self, session: &str, method: Method) -> RequestBuilder {
        self.request(method, "/mcp")
            .header("accept", "application/json, text/event-stream")
            .header("mcp-session-id", session)
    }
}

pub(super) fn message(method: &str, params: Json) -> Json {
    json!({ "jsonrpc": "2.0", "id": 1, "method": method, "params": params })
}

pub(super) fn initialize() -> Json {
    let client = json!({ "name": "test", "version": "1" });
    message(
        "initialize",
        json!({ "protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": client }),
    )
}

pub(super) fn initialized() -> Json {
    json!({ "jsonrpc": "2.0", "method": "notifications/initialized" })
}

/// The `field` of each item of a list.
pub(super) fn each<'a>(list: &'a Json, field: &str) -> Vec<&'a str> {
    let items = list.as_array().unwrap_or_else(|| panic!("not a list: {list}"));
    items.iter().filter_map(|item| item[field].as_str()).collect()
}

pub(super) struct Events {
    response: Response,
    unread: Vec<u8>,
}

impl Events {
    pub(super) async fn open(request: RequestBuilder) -> Self {
        let response = request.send().await.unwrap().error_for_status().unwrap();
        Self { response, unread: Vec::new() }
    }

    /// The next event's name and data.
    pub(super) async fn next(&mut self) -> Option<(String, Json)> {
        loop {
            let Some(end) = self.unread.windows(2).position(|pair| pair == b"\n\n") else {
                self.unread.extend(self.response.chunk().await.unwrap()?);
                continue;
            };
            let event = String::from_utf8(self.unread.drain(..end + 2).collect()).unwrap();
            let field = |name: &str| event.lines().find_map(|line| line.strip_prefix(name)).map(str::trim);
            if let Some(data) = field("data:").filter(|data| !data.is_empty()) {
                return Some((
                    field("event:").unwrap_or_default().to_owned(),
                    serde_json::from_str(data).unwrap(),
                ));
            }
        }
    }
}
