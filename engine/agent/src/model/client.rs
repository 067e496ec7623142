//! One model behind one endpoint: sending, retrying, accounting and tracing.

use std::borrow::Cow;
use std::sync::OnceLock;
use std::time::Duration;

use eventsource_stream::Eventsource;
use futures::{StreamExt, TryStreamExt};
use parking_lot::Mutex;
use quern_config::models::{ModelSettings, Provider};
use quern_core::wording::clipped;
use quern_core::{Error, ErrorCode, Request, Result, StepKind};
use reqwest::header::{AUTHORIZATION, CONTENT_TYPE, HeaderValue};
use serde_json::{Value as Json, json};
use url::{Host, Url};

use super::{Assemble, Budget, Chat, Ending, Failure, Message, Quirks, Reply, Role, anthropic, openai, text};

const CONNECT_TIMEOUT: Duration = Duration::from_secs(10);
/// A provider that asks for a longer pause is reported, not waited for.
const LONGEST_WAIT: Duration = Duration::from_secs(120);
const LARGEST_RESPONSE: usize = 64 << 20;

pub(crate) struct Model {
    /// Its key under `models`.
    pub key: &'static str,
    pub settings: ModelSettings,
    endpoint: Url,
    /// Built on first use, since loading the system's certificates would slow every start.
    http: OnceLock<Result<reqwest::Client>>,
    quirks: Mutex<Quirks>,
}

impl Model {
    pub(super) fn new(key: &'static str, settings: ModelSettings) -> Result<Self> {
        let endpoint = endpoint(&settings).ok_or_else(|| {
            Error::new(
                ErrorCode::InvalidConfig,
                format!("{} is not an http or https URL", setting_name(key, "url")),
            )
            .with_hint("give the API's base, such as http://127.0.0.1:8081/v1")
        })?;
        let quirks = Mutex::new(Quirks { rejects_tools: !settings.tools, ..Quirks::default() });
        Ok(Self { key, settings, endpoint, http: OnceLock::new(), quirks })
    }

    pub(crate) fn calls_tools(&self) -> bool {
        !self.quirks.lock().rejects_tools
    }

    pub(super) fn is_local(&self) -> bool {
        match self.endpoint.host() {
            Some(Host::Domain(name)) => name == "localhost",
            Some(Host::Ipv4(address)) => address.is_loopback(),
            Some(Host::Ipv6(address)) => address.is_loopback(),
            None => false,
        }
    }

    /// A whole reply. One that was cut off or declined is an error.
    pub(crate) async fn reply(
        &self,
        role: Role,
        chat: &Chat,
        budget: &Budget,
        request: &Request,
    ) -> Result<Reply> {
        let reply = self.call(role, chat, budget, request).await?;
        match reply.ending {
            Ending::TokenLimit => Err(self.cut_off()),
            Ending::Declined => {
                Err(self.failed(format!("declined to answer: {}", clipped(&reply.text, 300)), None))
            }
            _ => Ok(reply),
        }
    }

    /// A reply that follows `chat.reply_schema`, as far as being a JSON object goes.
    pub(crate) async fn json(
        &self,
        role: Role,
        chat: &Chat,
        budget: &Budget,
        request: &Request,
    ) -> Result<Json> {
        let reply = self.reply(role, chat, budget, request).await?;
        text::json_object(&reply.text)
            .ok_or_else(|| self.failed("did not reply with the JSON that was asked for".to_owned(), None))
    }

    pub(crate) fn cut_off(&self) -> Error {
        let cause =
            format!("had its reply cut off at the token limit of {}", self.settings.max_output_tokens);
        self.failed(cause, Some("max_output_tokens"))
    }

    /// One call with its retries, which leaves one step in the trace however it ends.
    pub(crate) async fn call(
        &self,
        role: Role,
        chat: &Chat,
        budget: &Budget,
        request: &Request,
    ) -> Result<Reply> {
        if role != Role::Rows {
            budget.take_call()?;
        }
        let estimate = chat.estimated_tokens();
        budget.admit_prompt(estimate)?;
        let mut step =
            request.tracer.step(StepKind::Model, format!("{} with {}", chat.template, self.settings.model));
        step.set("role", role.to_string())
            .set("provider", json!(self.settings.provider))
            .set("model", &*self.settings.model)
            .set("template", chat.template)
            .set("request", self.scrubbed_json(&newest_part(chat)))
            .set("success", false);
        let outcome = tokio::select! {
            outcome = self.send_until_settled(chat) => outcome,
            () = request.cancel.cancelled() => Err(Error::new(ErrorCode::Cancelled, "the request was cancelled")),
        };
        let mut reply = outcome.inspect_err(|error| {
            step.set("error", &*error.message);
        })?;
        if reply.usage.input == 0 {
            reply.usage.input = estimate as u64;
            reply.usage.output = reply.estimated_tokens() as u64;
            step.set("tokens_estimated", true);
        }
        budget.record(reply.usage);
        reply.text = self.scrub(text::without_reasoning(&reply.text));
        for (at, call) in reply.calls.iter_mut().enumerate().filter(|(_, call)| call.id.is_empty()) {
            call.id = format!("call_{}_{at}", chat.messages.len());
        }
        step.set("success", reply.ending == Ending::Complete)
            .set("cut_off", reply.ending == Ending::TokenLimit)
            .set("input_tokens", reply.usage.input)
            .set("cached_tokens", reply.usage.cached)
            .set("output_tokens", reply.usage.output)
            .set("response", self.scrubbed_json(&json!(reply)));
        Ok(reply)
    }

    async fn send_until_settled(&self, chat: &Chat) -> Result<Reply> {
        let http = self.http()?;
        let (mut chat, mut tries) = (Cow::Borrowed(chat), 0);
        loop {
            let quirks = *self.quirks.lock();
            let patience = Duration::from_secs(self.settings.timeout_seconds);
            let failure = match tokio::time::timeout(patience, self.send(http, &chat, quirks)).await {
                Ok(Ok(reply)) => return Ok(reply),
                Ok(Err(failure)) => failure,
                Err(_) => Failure::TimedOut,
            };
            if failure.rejects_signed_reasoning()
                && let Some(plain) = chat.without_signed_reasoning()
            {
                chat = Cow::Owned(plain);
                continue;
            }
            if let Some(next) = failure.accommodated(&chat, quirks) {
                *self.quirks.lock() = next;
                // Without tools the prompt must change too, which is the caller's job.
                if next.rejects_tools == quirks.rejects_tools {
                    continue;
                }
            } else if let Some(wait) = failure.wait_before_retry(tries)
                && tries < self.settings.retries
                && wait <= LONGEST_WAIT
            {
                tries += 1;
                tokio::time::sleep(wait).await;
                continue;
            }
            let (cause, setting) = failure.explained(|said| self.scrub(said));
            return Err(self.failed(cause, setting));
        }
    }

    async fn send(&self, http: &reqwest::Client, chat: &Chat, quirks: Quirks) -> Result<Reply, Failure> {
        let mut post = http.post(self.endpoint.clone()).json(&self.body(chat, quirks));
        if self.settings.provider == Provider::Anthropic {
            post = post.header("anthropic-version", anthropic::VERSION);
        }
        if let Some(key) =
            self.settings.key.as_ref().map(|key| key.expose().trim()).filter(|key| !key.is_empty())
        {
            let (name, value) = match self.settings.provider {
                Provider::Openai => (AUTHORIZATION.as_str(), format!("Bearer {key}")),
                Provider::Anthropic => ("x-api-key", key.to_owned()),
            };
            let mut value = HeaderValue::try_from(value).map_err(|_| Failure::Rejected {
                status: reqwest::StatusCode::UNAUTHORIZED,
                message: "the key holds a character that a header cannot carry, so nothing was sent"
                    .to_owned(),
                retry_after: None,
            })?;
            value.set_sensitive(true);
            post = post.header(name, value);
        }
        let response = post.send().await.map_err(Failure::of_transport)?;
        match self.settings.provider {
            Provider::Openai => Self::read(response, openai::Assembler::default()).await,
            Provider::Anthropic => Self::read(response, anthropic::Assembler::default()).await,
        }
    }

    fn body(&self, chat: &Chat, quirks: Quirks) -> Json {
        let mut body = match self.settings.provider {
            Provider::Openai => openai::body(chat, &self.settings, quirks),
            Provider::Anthropic => anthropic::body(chat, &self.settings, quirks),
        };
        if let Some(temperature) = self.settings.temperature.or((!quirks.rejects_temperature).then_some(0.0))
        {
            body["temperature"] = temperature.into();
        }
        for (name, option) in &self.settings.options {
            match (&mut body[name], option) {
                (Json::Object(ours), Json::Object(more)) => ours.extend(more.clone()),
                (field, _) => *field = option.clone(),
            }
        }
        body
    }

    /// Goes by what came back, not by what was asked for: some proxies ignore `stream`.
    async fn read(response: reqwest::Response, mut assembler: impl Assemble) -> Result<Reply, Failure> {
        let (status, headers) = (response.status(), response.headers().clone());
        let is_stream =
            headers.get(CONTENT_TYPE).is_some_and(|kind| kind.as_bytes().starts_with(b"text/event-stream"));
        let mut received = 0;
        let chunks = response.bytes_stream().map(move |chunk| {
            let chunk = chunk.map_err(Failure::of_transport)?;
            received += chunk.len();
            if received > LARGEST_RESPONSE {
                Err(Failure::Unreadable("over 64 MiB came back".to_owned()))
            } else {
                Ok(chunk)
            }
        });
        let parsed = |data: &str| {
            let json: Json = serde_json::from_str(data).map_err(|_| Failure::Unreadable(data.to_owned()))?;
            Failure::reported_in(&json).map_or(Ok(json), Err)
        };
        if is_stream && status.is_success() {
            let mut events = std::pin::pin!(chunks.eventsource());
            while let Some(event) = events.next().await {
                match event {
                    Ok(event) if event.data.trim() == "[DONE]" => {
                        assembler.end();
                        break;
                    }
                    Ok(event) if event.data.trim().is_empty() => {}
                    Ok(event) => assembler.add(&parsed(&event.data)?)?,
                    Err(eventsource_stream::EventStreamError::Transport(failure)) => return Err(failure),
                    Err(_) => return Err(Failure::Unreadable("a malformed event stream".to_owned())),
                }
            }
            let reply = assembler.finish();
            return match reply.ending {
                Ending::Unfinished => Err(Failure::Interrupted("the stream ended early".to_owned())),
                _ => Ok(reply),
            };
        }
        let bytes = chunks.map_ok(Vec::from).try_concat().await?;
        let body = String::from_utf8_lossy(&bytes);
        if !status.is_success() {
            return Err(Failure::of_response(status, &headers, &body));
        }
        assembler.add(&parsed(&body)?)?;
        let reply = assembler.finish();
        if reply.ending == Ending::Unfinished {
            Err(Failure::Unreadable(body.into_owned()))
        } else {
            Ok(reply)
        }
    }

    fn http(&self) -> Result<&reqwest::Client> {
        let build = || {
            // A redirect would carry the key and the data to an address that nobody configured.
            let mut builder = reqwest::Client::builder()
                .connect_timeout(CONNECT_TIMEOUT)
                .redirect(reqwest::redirect::Policy::none());
            if self.is_local() {
                builder = builder.no_proxy();
            }
            if self.endpoint.scheme() == "http" {
                builder = builder.tls_certs_only([]);
            }
            builder.build().map_err(|error| self.failed(format!("cannot be called: {error}"), None))
        };
        self.http.get_or_init(build).as_ref().map_err(Clone::clone)
    }

    fn failed(&self, cause: String, setting: Option<&str>) -> Error {
        let hint = match setting {
            Some(setting) => format!("check {}", setting_name(self.key, setting)),
            None => format!("try again, or name another model in `models.{}`", self.key),
        };
        let origin = self.endpoint.origin().ascii_serialization();
        Error::new(ErrorCode::ModelFailed, format!("the model `{}` at {origin} {cause}", self.settings.model))
            .with_hint(hint)
    }

    fn scrub(&self, text: &str) -> String {
        let mut text = self.settings.url.scrub(text);
        let in_query = self.endpoint.query_pairs().map(|(_, value)| value.into_owned());
        // Local servers are given keys such as `x`, which are no secret and would mask every such letter.
        for secret in self.settings.key.iter().map(|key| key.expose().trim().to_owned()).chain(in_query) {
            if secret.len() >= 8 {
                text = text.replace(&secret, "***");
            }
        }
        text
    }

    fn scrubbed_json(&self, json: &Json) -> Json {
        serde_json::from_str(&self.scrub(&json.to_string())).unwrap_or(Json::Null)
    }
}

/// A loop's earlier turns are in the earlier steps, so each step records only what is new.
fn newest_part(chat: &Chat) -> Json {
    match chat.messages.iter().rposition(|message| matches!(message, Message::Assistant(_))) {
        Some(at) => json!({"messages": chat.messages[at + 1..]}),
        None => json!({"system": chat.system, "messages": chat.messages}),
    }
}

fn setting_name(key: &str, setting: &str) -> String {
    let variable = match (key, setting) {
        ("default", "url") => " (or QUERN_MODEL_URL)",
        ("default", "model") => " (or QUERN_MODEL)",
        ("default", "key") => " (or QUERN_MODEL_KEY)",
        _ => "",
    };
    format!("`models.{key}.{setting}`{variable}")
}

/// Accepts the API's base or the full address of its chat route.
fn endpoint(settings: &ModelSettings) -> Option<Url> {
    let mut url = Url::parse(settings.url.expose().trim())
        .ok()
        .filter(|url| matches!(url.scheme(), "http" | "https"))?;
    let base = url.path().trim_end_matches('/');
    let route = match settings.provider {
        Provider::Openai => "/chat/completions",
        Provider::Anthropic if base.ends_with("/v1") => "/messages",
        Provider::Anthropic => "/v1/messages",
    };
    let path = format!("{}{route}", base.strip_suffix(route).unwrap_or(base));
    url.set_path(&path);
    Some(url)
}
