//! A model server that plays a script, in OpenAI's format or Anthropic's, streamed or whole.

use std::sync::{Arc, Mutex};
use std::time::Instant;

use axum::extract::State;
use axum::http::{HeaderMap, StatusCode, Uri};
use axum::response::{IntoResponse, Response};
use serde_json::{Value as Json, json};

#[derive(Clone)]
pub(super) enum Line {
    Say(String),
    Call(Vec<(&'static str, Json)>),
    /// Text that ends at the token limit.
    CutOff(String),
    /// A stream that stops before its end.
    Broken,
    /// A status and the provider's message. A 429 asks for a second's pause.
    Reject(u16, String),
    Silence,
    /// A stream of exactly these events.
    Events(Vec<Json>),
    /// Exactly this status and body.
    Body(u16, Json),
}

pub(super) fn say(text: impl ToString) -> Line {
    Line::Say(text.to_string())
}

pub(super) fn call(tool: &'static str, arguments: Json) -> Line {
    Line::Call(vec![(tool, arguments)])
}

pub(super) fn run_sql(sql: &str) -> Line {
    call("run_sql", json!({"sql": sql}))
}

pub(super) fn finish(result: u32, answer: &str) -> Line {
    call("finish", json!({"result": format!("result_{result}"), "answer": answer}))
}

#[derive(Clone)]
pub(super) struct Received {
    pub headers: HeaderMap,
    pub body: Json,
    pub at: Instant,
}

struct Stage {
    script: Vec<Line>,
    received: Mutex<Vec<Received>>,
}

pub(super) struct Scripted {
    url: String,
    stage: Arc<Stage>,
    _runtime: tokio::runtime::Runtime,
}

impl Scripted {
    /// The last line is repeated for ever.
    pub(super) fn playing(script: impl IntoIterator<Item = Line>) -> Self {
        let stage = Arc::new(Stage { script: script.into_iter().collect(), received: Mutex::default() });
        let runtime =
            tokio::runtime::Builder::new_multi_thread().worker_threads(1).enable_all().build().unwrap();
        let listener = runtime.block_on(tokio::net::TcpListener::bind("127.0.0.1:0")).unwrap();
        let url = format!("http://{}/v1", listener.local_addr().unwrap());
        let app = axum::Router::new().fallback(respond).with_state(stage.clone());
        runtime.spawn(async move { axum::serve(listener, app).await });
        Self { url, stage, _runtime: runtime }
    }

    /// The `models` section, with `more` among the default model's settings.
    pub(super) fn settings(&self, more: &str) -> String {
        format!(
            "models:\n  default: {{ url: \"{}\", model: scripted, key: {}, {more} }}",
            self.url,
            super::KEY
        )
    }

    pub(super) fn received(&self) -> Vec<Received> {
        self.stage.received.lock().unwrap().clone()
    }

    /// The last message of one request, counted from 0.
    pub(super) fn was_told(&self, request: usize) -> Json {
        self.received()[request].body["messages"].as_array().unwrap().last().unwrap()["content"].clone()
    }

    pub(super) fn everything_sent(&self) -> String {
        self.received().iter().map(|request| request.body.to_string()).collect()
    }
}

async fn respond(
    State(stage): State<Arc<Stage>>,
    uri: Uri,
    headers: HeaderMap,
    axum::Json(body): axum::Json<Json>,
) -> Response {
    let streams = body["stream"] == true;
    let turn = {
        let mut received = stage.received.lock().unwrap();
        received.push(Received { headers, body, at: Instant::now() });
        received.len() - 1
    };
    let (text, calls, is_cut) = match stage.script[turn.min(stage.script.len() - 1)].clone() {
        Line::Say(text) => (text, Vec::new(), false),
        Line::CutOff(text) => (text, Vec::new(), true),
        Line::Call(calls) => (String::new(), calls, false),
        Line::Broken => return stream(&[json!({"choices": [{"delta": {"content": "SELECT 1"}}]})], ""),
        Line::Events(events) => return stream(&events, "data: [DONE]\n\n"),
        Line::Body(status, body) => {
            return (StatusCode::from_u16(status).unwrap(), axum::Json(body)).into_response();
        }
        Line::Silence => return std::future::pending().await,
        Line::Reject(status, message) => {
            let pause = if status == 429 { "1" } else { "0" };
            let body = axum::Json(json!({"error": {"message": message}}));
            return (StatusCode::from_u16(status).unwrap(), [("retry-after", pause)], body).into_response();
        }
    };
    let calls = calls
        .into_iter()
        .enumerate()
        .map(|(at, (name, arguments))| (format!("id_{turn}_{at}"), name, arguments))
        .collect();
    let reply = Reply { text, calls, is_cut };
    match (uri.path(), streams) {
        ("/v1/chat/completions", true) => stream(&reply.openai_chunks(), "data: [DONE]\n\n"),
        ("/v1/chat/completions", false) => axum::Json(reply.openai()).into_response(),
        ("/v1/messages", true) => stream(&reply.anthropic_events(), ""),
        ("/v1/messages", false) => axum::Json(reply.anthropic()).into_response(),
        _ => StatusCode::NOT_FOUND.into_response(),
    }
}

fn stream(events: &[Json], end: &str) -> Response {
    let named =
        |event: &Json| event["type"].as_str().map(|name| format!("event: {name}\n")).unwrap_or_default();
    let events: Vec<String> =
        events.iter().map(|event| format!("{}data: {event}\n\n", named(event))).collect();
    ([("content-type", "text/event-stream")], format!(": keep-alive\n\n{}{end}", events.concat()))
        .into_response()
}

fn pieces(text: &str) -> Vec<String> {
    text.chars().collect::<Vec<_>>().chunks(7).map(String::from_iter).collect()
}

struct Reply {
    text: String,
    calls: Vec<(String, &'static str, Json)>,
    is_cut: bool,
}

impl Reply {
    fn reason(&self, [cut, calls, done]: [&'static str; 3]) -> &'static str {
        if self.is_cut {
            cut
        } else if self.calls.is_empty() {
            done
        } else {
            calls
        }
    }

    fn openai(&self) -> Json {
        let calls = self.calls.iter().map(|(id, name, arguments)| {
            json!({"id": id, "type": "function", "function": {"name": name, "arguments": arguments.to_string()}})
        });
        let message =
            json!({"role": "assistant", "content": self.text, "tool_calls": calls.collect::<Json>()});
        let usage = json!({"prompt_tokens": 100, "completion_tokens": 9, "prompt_tokens_details": {"cached_tokens": 60}});
        json!({"choices": [{"message": message, "finish_reason": self.reason(["length", "tool_calls", "stop"])}], "usage": usage})
    }

    fn openai_chunks(&self) -> Vec<Json> {
        let mut deltas: Vec<Json> =
            pieces(&self.text).iter().map(|piece| json!({"content": piece})).collect();
        for (index, (id, name, arguments)) in self.calls.iter().enumerate() {
            deltas.push(json!({"tool_calls": [{"index": index, "id": id, "function": {"name": name, "arguments": ""}}]}));
            let parts = pieces(&arguments.to_string());
            deltas.extend(
                parts
                    .iter()
                    .map(|piece| json!({"tool_calls": [{"index": index, "function": {"arguments": piece}}]})),
            );
        }
        let whole = self.openai();
        let last = json!({"choices": [{"delta": {}, "finish_reason": whole["choices"][0]["finish_reason"]}]});
        let chunks = deltas.iter().map(|delta| json!({"choices": [{"delta": delta, "finish_reason": null}]}));
        chunks.chain([last, json!({"choices": [], "usage": whole["usage"]})]).collect()
    }

    fn anthropic(&self) -> Json {
        let text = Some(json!({"type": "text", "text": self.text})).filter(|_| !self.text.is_empty());
        let calls = self
            .calls
            .iter()
            .map(|(id, name, input)| json!({"type": "tool_use", "id": id, "name": name, "input": input}));
        json!({
            "type": "message",
            "content": text.into_iter().chain(calls).collect::<Json>(),
            "stop_reason": self.reason(["max_tokens", "tool_use", "end_turn"]),
            "usage": {"input_tokens": 40, "cache_read_input_tokens": 60, "output_tokens": 9},
        })
    }

    fn anthropic_events(&self) -> Vec<Json> {
        let whole = self.anthropic();
        let usage = json!({"input_tokens": 40, "cache_read_input_tokens": 60, "output_tokens": 1});
        let mut events =
            vec![json!({"type": "message_start", "message": {"usage": usage}}), json!({"type": "ping"})];
        for (index, block) in whole["content"].as_array().unwrap().iter().enumerate() {
            let mut start = block.clone();
            let deltas: Vec<Json> = if block["type"] == "text" {
                start["text"] = "".into();
                pieces(&self.text).iter().map(|piece| json!({"type": "text_delta", "text": piece})).collect()
            } else {
                start["input"] = json!({});
                pieces(&block["input"].to_string())
                    .iter()
                    .map(|piece| json!({"type": "input_json_delta", "partial_json": piece}))
                    .collect()
            };
            events.push(json!({"type": "content_block_start", "index": index, "content_block": start}));
            events.extend(
                deltas
                    .iter()
                    .map(|delta| json!({"type": "content_block_delta", "index": index, "delta": delta})),
            );
            events.push(json!({"type": "content_block_stop", "index": index}));
        }
        events.push(json!({"type": "message_delta", "delta": {"stop_reason": whole["stop_reason"]}, "usage": {"output_tokens": 9}}));
        events.push(json!({"type": "message_stop"}));
        events
    }
}
