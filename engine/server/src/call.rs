//! One admitted request, as its handler sees it.

use std::ops::RangeInclusive;
use std::sync::Arc;
use std::time::Duration;

use axum::body::{Body, Bytes};
use axum::extract::{DefaultBodyLimit, FromRequest, Multipart, Query};
use axum::http::request::Parts;
use axum::http::{StatusCode, header};
use futures::StreamExt;
use indexmap::IndexMap;
use parking_lot::Mutex;
use quern_ask::Asker;
use quern_config::Limits;
use quern_core::{Error, ErrorCode, Request, decoding};
use quern_harmonize::Harmonizer;
use quern_harmonize::uploads::MEMORY_FOR_A_FILE_BYTE;
use quern_service::{MEMORY_FOR_A_JSON_BYTE, Service};
use quern_tools::Registry;
use serde::de::DeserializeOwned;
use serde_json::Value as Json;
use serde_json::value::RawValue;
use tokio::time::timeout;

use crate::admission::Slot;
use crate::app::App;
use crate::reply::{Failure, Reply};

/// Room for the boundaries and headers around an uploaded file.
const FORM_OVERHEAD_BYTES: u64 = 64 * 1024;
/// A client that stops sending its body gives its slot back after this long.
const LONGEST_STALL: Duration = Duration::from_secs(30);

/// `service`, `asker`, `tools` and `harmonizer` are parts of one snapshot, whatever is reloaded meanwhile.
pub(crate) struct Call {
    pub(crate) service: Arc<Service>,
    pub(crate) asker: Asker,
    pub(crate) tools: Arc<Registry>,
    pub(crate) harmonizer: Harmonizer,
    /// Its caller has the route's scope. It is cancelled if the client goes away.
    pub(crate) request: Request,
    pub(crate) head: Parts,
    pub(crate) app: Arc<App>,
    /// Counts against the concurrency limit for as long as the call lives.
    pub(crate) slot: Option<Slot>,
    pub(crate) path_values: Vec<(String, String)>,
    /// The lock only lets a shared `Call` cross threads.
    pub(crate) unread_body: Mutex<Body>,
}

impl Call {
    fn limits(&self) -> &Limits {
        &self.service.settings.limits
    }

    /// The value of `{name}` in the route's path.
    pub(crate) fn path(&self, name: &str) -> &str {
        self.path_values.iter().find(|(known, _)| known == name).map_or("", |(_, value)| value)
    }

    pub(crate) fn header(&self, name: impl header::AsHeaderName) -> Option<&str> {
        self.head.headers.get(name)?.to_str().ok()
    }

    pub(crate) fn query<T: DeserializeOwned>(&self) -> Reply<T> {
        if self.head.uri.query().is_some_and(|query| query.contains("%00")) {
            return Err(self.invalid("the query string holds a NUL character"));
        }
        Ok(Query::try_from_uri(&self.head.uri).map_err(|cause| self.invalid(cause.body_text()))?.0)
    }

    /// The JSON body. An empty one reads as `{}`.
    pub(crate) async fn body<T: DeserializeOwned>(&mut self) -> Reply<T> {
        let json = self.json().await?;
        serde_path_to_error::deserialize(json).map_err(|cause| self.invalid(format!("request body: {cause}")))
    }

    async fn json(&mut self) -> Reply<Json> {
        let bytes = self.bytes().await?;
        if bytes.trim_ascii().is_empty() {
            return Ok(Json::Object(serde_json::Map::new()));
        }
        let text = decoding::text(&bytes)
            .map_err(|cause| self.invalid(format!("the request body is not JSON: {cause}")))?;
        let json = text.as_bytes();
        self.check_nesting(json)?;
        match serde_json::from_slice(json).or_else(|cause| field_by_field(json).ok_or(cause)) {
            Ok(json @ Json::Object(_)) => Ok(json),
            Ok(_) => Err(self.invalid("the request body must be a JSON object")),
            Err(cause) => Err(self.invalid(format!("the request body is not JSON: {cause}"))),
        }
    }

    pub(crate) fn check_nesting(&self, json: &[u8]) -> Reply<()> {
        let (mut depth, mut in_string, mut is_escaped) = (0_usize, false, false);
        for byte in json {
            match byte {
                b'"' if !is_escaped => in_string = !in_string,
                b'[' | b'{' if !in_string => depth += 1,
                b']' | b'}' if !in_string => depth = depth.saturating_sub(1),
                _ => {}
            }
            is_escaped = *byte == b'\\' && !is_escaped;
            if depth > self.limits().nesting {
                let message = format!("the request body nests deeper than {} levels", self.limits().nesting);
                let error = Error::new(ErrorCode::LimitExceeded, message)
                    .with_hint("flatten it; the limit is `limits.nesting`");
                return Err(Failure::new(StatusCode::BAD_REQUEST, error));
            }
        }
        Ok(())
    }

    pub(crate) async fn bytes(&mut self) -> Reply<Vec<u8>> {
        let limit = self.limits().body_size.0;
        let too_large = || {
            Error::new(ErrorCode::LimitExceeded, format!("the request body is larger than {limit} bytes"))
                .with_hint("send less, or raise `limits.body_size`")
        };
        self.read_whole(limit, too_large, MEMORY_FOR_A_JSON_BYTE).await
    }

    async fn read_whole(
        &mut self,
        limit: u64,
        too_large: impl Fn() -> Error,
        memory_per_byte: u64,
    ) -> Reply<Vec<u8>> {
        if self.header(header::CONTENT_LENGTH).and_then(|length| length.parse().ok()) > Some(limit) {
            return Err(too_large().into());
        }
        let mut bytes = Vec::new();
        let mut chunks = std::mem::take(self.unread_body.get_mut()).into_data_stream();
        while let Some(chunk) = timeout(LONGEST_STALL, chunks.next()).await.map_err(|_| stalled())? {
            let chunk =
                chunk.map_err(|cause| self.invalid(format!("the request body broke off: {cause}")))?;
            if (bytes.len() + chunk.len()) as u64 > limit {
                return Err(too_large().into());
            }
            bytes.extend_from_slice(&chunk);
            self.service.engine.reserve(bytes.len() as u64, &self.request)?;
        }
        self.service.engine.reserve(bytes.len() as u64 * memory_per_byte, &self.request)?;
        Ok(bytes)
    }

    /// The name and the bytes of the file in one field of a multipart form.
    pub(crate) async fn file(&mut self, field_name: &str) -> Reply<(String, Bytes)> {
        let limit = self.limits().upload_size.0;
        let too_large = || {
            Error::new(ErrorCode::LimitExceeded, format!("the file is larger than {limit} bytes"))
                .with_hint("split the file, or raise `limits.upload_size`")
        };
        let form_limit = limit.saturating_add(FORM_OVERHEAD_BYTES);
        // Given a stream, `multer` takes a form that arrives between its first two reads for a broken one.
        let body = self.read_whole(form_limit, too_large, MEMORY_FOR_A_FILE_BYTE).await?;
        let status = self.invalid("").status;
        let malformed = |cause: String| {
            let error = Error::invalid(cause)
                .with_hint(format!("send multipart/form-data with the file in the field `{field_name}`"));
            Failure::new(status, error)
        };
        let unreadable = |cause: axum::extract::multipart::MultipartError| malformed(cause.body_text());
        let mut request = axum::extract::Request::from_parts(self.head.clone(), body.into());
        DefaultBodyLimit::disable().apply(&mut request);
        let mut form =
            Multipart::from_request(request, &()).await.map_err(|cause| malformed(cause.body_text()))?;
        while let Some(field) = form.next_field().await.map_err(unreadable)? {
            if field.name() != Some(field_name) {
                continue;
            }
            let name = field.file_name().unwrap_or("upload").to_owned();
            let bytes = field.bytes().await.map_err(unreadable)?;
            if bytes.len() as u64 > limit {
                return Err(too_large().into());
            }
            return Ok((name, bytes));
        }
        Err(malformed(format!("the form has no field `{field_name}`")))
    }

    pub(crate) fn within(&self, name: &str, value: usize, range: RangeInclusive<usize>) -> Reply<usize> {
        if range.contains(&value) {
            return Ok(value);
        }
        Err(self.invalid(format!("`{name}` must be from {} to {}", range.start(), range.end())))
    }

    /// Input of the wrong shape: 422 on the harmonizer's routes, and else 400.
    pub(crate) fn invalid(&self, message: impl Into<String>) -> Failure {
        let path = self.head.uri.path();
        let is_harmonizers = path.starts_with("/api/") || path.starts_with("/uploads");
        let status = if is_harmonizers { StatusCode::UNPROCESSABLE_ENTITY } else { StatusCode::BAD_REQUEST };
        let error = Error::invalid(message).with_hint("/docs describes this route");
        Failure::new(status, error)
    }
}

fn stalled() -> Failure {
    let error = Error::new(ErrorCode::Timeout, "the request body stopped arriving");
    Failure::new(StatusCode::REQUEST_TIMEOUT, error.with_hint("send it again"))
}

/// `serde_json` stops at 127 levels, one short of the limit. Reading each field apart gains that one.
fn field_by_field(object: &[u8]) -> Option<Json> {
    let fields: IndexMap<String, &RawValue> = serde_json::from_slice(object).ok()?;
    let read = |(name, raw): (String, &RawValue)| Some((name, serde_json::from_str(raw.get()).ok()?));
    fields.into_iter().map(read).collect::<Option<_>>().map(Json::Object)
}
