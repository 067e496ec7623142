//! What a failed call means: try again, ask differently, or stop and name the setting.

use std::time::Duration;

use quern_core::wording::clipped;
use reqwest::StatusCode;
use reqwest::header::HeaderMap;
use serde_json::Value as Json;

use super::{Chat, Quirks, Structure};

const LONGEST_MESSAGE: usize = 600;

pub(super) enum Failure {
    Unreachable(String),
    TimedOut,
    /// The connection broke, or the provider reported a fault in mid-stream.
    Interrupted(String),
    /// The endpoint answered with something that is not a reply of this API.
    Unreadable(String),
    Rejected {
        status: StatusCode,
        message: String,
        retry_after: Option<Duration>,
    },
}

impl Failure {
    pub(super) fn of_transport(error: reqwest::Error) -> Self {
        let is_connect = error.is_connect();
        let error = error.without_url();
        let mut cause: &dyn std::error::Error = &error;
        while let Some(deeper) = cause.source() {
            cause = deeper;
        }
        if is_connect { Self::Unreachable(cause.to_string()) } else { Self::Interrupted(cause.to_string()) }
    }

    pub(super) fn of_response(status: StatusCode, headers: &HeaderMap, body: &str) -> Self {
        let json: Json = serde_json::from_str(body).unwrap_or_default();
        let json = if json.is_array() { &json[0] } else { &json };
        let message = reported_error(json).unwrap_or_else(|| body.trim().to_owned());
        Self::Rejected { status, message, retry_after: retry_after(headers).or_else(|| retry_delay(json)) }
    }

    /// An error under the status 200, as gateways send it once their headers are out.
    pub(super) fn reported_in(body: &Json) -> Option<Self> {
        if body["error"].is_null() {
            return None;
        }
        let message = reported_error(body).unwrap_or_default();
        let code = body["error"]["code"].as_u64().and_then(|code| u16::try_from(code).ok());
        Some(
            match code.and_then(|code| StatusCode::from_u16(code).ok()).filter(StatusCode::is_client_error) {
                Some(status) => Self::Rejected { status, message, retry_after: retry_delay(body) },
                None => Self::Interrupted(message),
            },
        )
    }

    /// Claude signs its thinking over all that came before, so making room in a history voids it.
    pub(super) fn rejects_signed_reasoning(&self) -> bool {
        matches!(self, Self::Rejected { status: StatusCode::BAD_REQUEST, message, .. }
            if message.contains("thinking") && message.contains("signature"))
    }

    /// How long to wait before try number `tries + 1`, if another try could go better.
    pub(super) fn wait_before_retry(&self, tries: u32) -> Option<Duration> {
        let backoff = Duration::from_millis(500 << tries.min(6)).mul_f64(rand::random_range(0.75..1.0));
        match self {
            Self::Interrupted(_) => Some(backoff),
            Self::Rejected { status, retry_after, .. } => {
                let passing = matches!(status.as_u16(), 408 | 409 | 429 | 500 | 502..=504 | 520..=524 | 529);
                passing.then(|| retry_after.unwrap_or(backoff))
            }
            Self::Unreachable(_) | Self::TimedOut | Self::Unreadable(_) => None,
        }
    }

    /// The quirks under which the same chat may be accepted, when the provider named what it lacks.
    pub(super) fn accommodated(&self, chat: &Chat, quirks: Quirks) -> Option<Quirks> {
        let Self::Rejected { status, message, .. } = self else { return None };
        if !matches!(status.as_u16(), 400 | 404 | 422 | 500 | 501) {
            return None;
        }
        let message = message.to_lowercase();
        let names = |words: &[&str]| words.iter().any(|word| message.contains(word));
        let mut next = quirks;
        if names(&["max_completion_tokens"]) {
            next.wants_max_completion_tokens = true;
        } else if names(&["reasoning_content"]) {
            next.wants_thoughts_back = true;
        } else if names(&["temperature"]) {
            next.rejects_temperature = true;
        } else if names(&["stream_options", "include_usage"]) {
            next.rejects_stream_options = true;
        } else if chat.reply_schema.is_some()
            && names(&[
                "response_format",
                "response format",
                "json",
                "schema",
                "output_config",
                "output format",
                "structured",
                "grammar",
            ])
        {
            next.structure = if quirks.structure == Structure::JsonSchema {
                Structure::JsonObject
            } else {
                Structure::PromptOnly
            };
        } else if !chat.tools.is_empty()
            && names(&["tool"])
            && names(&["not support", "unsupported", "requires", "no endpoints"])
        {
            next.rejects_tools = true;
        }
        (next != quirks).then_some(next)
    }

    /// The cause, and the key under the model's settings that most likely fixes it.
    pub(super) fn explained(&self, scrub: impl Fn(&str) -> String) -> (String, Option<&'static str>) {
        // Scrubbed before it is cut, or half a key could survive.
        let quoted = |said: &str| clipped(&scrub(said), LONGEST_MESSAGE);
        match self {
            Self::Unreachable(cause) => (format!("cannot be reached: {}", quoted(cause)), Some("url")),
            Self::TimedOut => ("did not reply in time".to_owned(), Some("timeout_seconds")),
            Self::Interrupted(cause) => (format!("broke off its reply: {}", quoted(cause)), None),
            Self::Unreadable(body) => {
                (format!("did not answer as a model API does: {}", quoted(body)), Some("url"))
            }
            Self::Rejected { status, message, retry_after } => {
                let lowered = message.to_lowercase();
                let names = |words: &[&str]| words.iter().any(|word| lowered.contains(word));
                let setting = match status.as_u16() {
                    401 | 403 => Some("key"),
                    400 if names(&["api key", "api_key"]) => Some("key"),
                    400 | 413 if names(&["context", "too long", "too large"]) => Some("max_prompt_tokens"),
                    400 if names(&["max_tokens"]) => Some("max_output_tokens"),
                    400 | 404 | 422 if names(&["model"]) => Some("model"),
                    300..=399 | 404 | 405 => Some("url"),
                    _ => None,
                };
                let wait = retry_after
                    .map(|wait| format!(" (retry after {} s)", wait.as_secs()))
                    .unwrap_or_default();
                (format!("answered {}{wait}: {}", status.as_u16(), quoted(message)), setting)
            }
        }
    }
}

/// The message of an error body, in any of the shapes that providers use.
fn reported_error(body: &Json) -> Option<String> {
    let error = &body["error"];
    // OpenRouter's own message is only "Provider returned error".
    if let Some(raw) = error["metadata"]["raw"].as_str().filter(|raw| !raw.is_empty()) {
        let inner = serde_json::from_str(raw).ok().and_then(|inner| reported_error(&inner));
        return inner.or_else(|| Some(raw.to_owned()));
    }
    let message = error["message"].as_str().or(error.as_str());
    let untagged = || body["message"].as_str().or(body["detail"].as_str());
    message.or_else(untagged).map(str::to_owned).or_else(|| error.is_object().then(|| error.to_string()))
}

/// Gemini says how long to wait in the body, and not in a header.
fn retry_delay(body: &Json) -> Option<Duration> {
    let delay =
        body["error"]["details"].as_array()?.iter().find_map(|detail| detail["retryDelay"].as_str())?;
    Duration::try_from_secs_f64(delay.strip_suffix('s')?.parse().ok()?).ok()
}

fn retry_after(headers: &HeaderMap) -> Option<Duration> {
    let header = |name: &str| headers.get(name)?.to_str().ok().map(str::trim);
    let seconds = |text: &str, unit: f64| Duration::try_from_secs_f64(text.parse::<f64>().ok()? * unit).ok();
    header("retry-after-ms").and_then(|text| seconds(text, 0.001)).or_else(|| {
        let text = header("retry-after")?;
        seconds(text, 1.0).or_else(|| {
            let until = chrono::DateTime::parse_from_rfc2822(text).ok()?;
            Some((until.to_utc() - chrono::Utc::now()).to_std().unwrap_or_default())
        })
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn retry_after_is_read_as_seconds_or_as_a_date() {
        let wait = |value: &str| {
            retry_after(&HeaderMap::from_iter([(reqwest::header::RETRY_AFTER, value.parse().unwrap())]))
        };
        assert_eq!(wait("2"), Some(Duration::from_secs(2)));
        assert_eq!(wait("Wed, 21 Oct 2015 07:28:00 GMT"), Some(Duration::ZERO));
        assert_eq!(wait("-1"), None);
        assert_eq!(wait("soon"), None);
    }
}
