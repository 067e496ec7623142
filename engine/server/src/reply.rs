//! Responses, and the one place where an error becomes a status and a body.

use std::time::Duration;

use axum::body::{Body, Bytes, HttpBody};
use axum::http::{HeaderValue, StatusCode, header};
use axum::response::{IntoResponse, Response};
use futures::TryStreamExt;
use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use quern_core::{Answer, Error, ErrorCode, Reservation, Status};
use schemars::JsonSchema;
use serde::Serialize;

pub(crate) type Reply<T> = Result<T, Failure>;

#[derive(Debug)]
pub(crate) struct Failure {
    pub(crate) status: StatusCode,
    pub(crate) error: Error,
    pub(crate) retry_after: Option<Duration>,
}

/// Why a request failed. A failed query has the fields of an answer as well.
#[derive(Serialize, JsonSchema)]
#[schemars(rename = "Failure")]
pub(crate) struct FailureBody {
    error: Error,
    /// The error's message again, where clients of the `/api` and `/v1` routes look for it.
    #[serde(skip_serializing_if = "Option::is_none")]
    detail: Option<String>,
}

impl Failure {
    /// For a route whose contract names another status than the error's usual one.
    pub(crate) fn new(status: StatusCode, error: Error) -> Self {
        Self { status, error, retry_after: None }
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self::new(status_of(&error), error)
    }
}

impl IntoResponse for Failure {
    fn into_response(self) -> Response {
        if self.status == StatusCode::INTERNAL_SERVER_ERROR {
            tracing::error!(code = %self.error.code, "{}", self.error.message);
        }
        let body = FailureBody { detail: Some(self.error.message.clone()), error: self.error };
        with_status(json(&body), self.status, self.retry_after)
    }
}

fn status_of(error: &Error) -> StatusCode {
    use ErrorCode as Code;
    match error.code {
        Code::InvalidRequest
        | Code::InvalidFile
        | Code::UnknownTable
        | Code::UnknownColumn
        | Code::AmbiguousName
        | Code::SyntaxError
        | Code::NotReadOnly
        | Code::QueryFailed => StatusCode::BAD_REQUEST,
        Code::Unauthorized => StatusCode::UNAUTHORIZED,
        Code::Forbidden => StatusCode::FORBIDDEN,
        Code::NotFound | Code::UnknownDataset => StatusCode::NOT_FOUND,
        Code::Conflict => StatusCode::CONFLICT,
        Code::LimitExceeded => StatusCode::PAYLOAD_TOO_LARGE,
        Code::Unsupported
        | Code::NoModel
        | Code::NotUnderstood
        | Code::CheckFailed
        | Code::BudgetExceeded => StatusCode::UNPROCESSABLE_ENTITY,
        Code::RateLimited => StatusCode::TOO_MANY_REQUESTS,
        Code::InvalidConfig | Code::PluginFailed | Code::Internal => StatusCode::INTERNAL_SERVER_ERROR,
        Code::ModelFailed => StatusCode::BAD_GATEWAY,
        Code::Busy | Code::SourceUnavailable | Code::StateUnavailable | Code::Cancelled => {
            StatusCode::SERVICE_UNAVAILABLE
        }
        Code::Timeout => StatusCode::GATEWAY_TIMEOUT,
    }
}

fn with_status(mut response: Response, status: StatusCode, retry_after: Option<Duration>) -> Response {
    *response.status_mut() = status;
    let headers = response.headers_mut();
    match status {
        StatusCode::UNAUTHORIZED => {
            headers.insert(header::WWW_AUTHENTICATE, HeaderValue::from_static("Bearer realm=\"quern\""));
        }
        StatusCode::TOO_MANY_REQUESTS | StatusCode::SERVICE_UNAVAILABLE => {
            let seconds = retry_after.map_or(1, |wait| wait.as_secs_f64().ceil() as u64).max(1);
            headers.insert(header::RETRY_AFTER, seconds.into());
        }
        _ => {}
    }
    response
}

pub(crate) fn json<T: Serialize>(value: &T) -> Response {
    match serde_json::to_vec(value) {
        Ok(bytes) => content("application/json", bytes),
        Err(cause) => (StatusCode::INTERNAL_SERVER_ERROR, cause.to_string()).into_response(),
    }
}

/// Answered, refused and clarifying answers are all 200.
pub(crate) fn answer(answer: &Answer) -> Response {
    match &answer.error {
        Some(error) if answer.status == Status::Failed => with_status(json(answer), status_of(error), None),
        _ => json(answer),
    }
}

pub(crate) fn content(media_type: &'static str, body: impl Into<Body>) -> Response {
    ([(header::CONTENT_TYPE, HeaderValue::from_static(media_type))], body.into()).into_response()
}

struct Unsent {
    bytes: Bytes,
    _memory: Reservation,
}

impl AsRef<[u8]> for Unsent {
    fn as_ref(&self) -> &[u8] {
        &self.bytes
    }
}

/// A client that is slow to read keeps its reply in memory, and so goes on paying for it.
pub(crate) fn holding(mut response: Response, memory: Reservation) -> Response {
    let Some(length) = response.body().size_hint().exact().filter(|_| memory.kib() > 0) else {
        return response;
    };
    memory.shrink_to(length);
    response.headers_mut().insert(header::CONTENT_LENGTH, length.into());
    let unsent = move |bytes| Bytes::from_owner(Unsent { bytes, _memory: memory.clone() });
    response.map(|body| Body::from_stream(body.into_data_stream().map_ok(unsent)))
}

/// A file for the browser to save. Any name is safe: it is percent-encoded into the header.
pub(crate) fn download(file_name: &str, media_type: &'static str, body: impl Into<Body>) -> Response {
    let is_plain = |letter: char| letter.is_ascii_alphanumeric() || "._-".contains(letter);
    let plain: String = file_name.chars().map(|letter| if is_plain(letter) { letter } else { '_' }).collect();
    let exact = utf8_percent_encode(file_name, NON_ALPHANUMERIC);
    let disposition = format!("attachment; filename=\"{plain}\"; filename*=UTF-8''{exact}");
    ([(header::CONTENT_DISPOSITION, disposition)], content(media_type, body)).into_response()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_name_cannot_end_its_header() {
        let response = download("a\"\r\nX: é.csv", "text/csv", "");
        assert_eq!(
            response.headers()[header::CONTENT_DISPOSITION],
            "attachment; filename=\"a___X___.csv\"; filename*=UTF-8''a%22%0D%0AX%3A%20%C3%A9%2Ecsv"
        );
    }
}
