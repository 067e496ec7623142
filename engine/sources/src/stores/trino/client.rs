//! Trino's HTTP protocol: post a statement, then follow `nextUri` to the end.

use std::time::Duration;

use quern_core::{Error, ErrorCode, Result, Tz};
use reqwest::header::{HeaderMap, RETRY_AFTER};
use reqwest::{Method, RequestBuilder, StatusCode};
use serde::Deserialize;
use serde_json::Value as Json;
use tokio::sync::OnceCell;
use url::Url;

use super::TrinoSettings;
use crate::failure;

const CONNECT_TIME: Duration = Duration::from_secs(10);
const MOST_TRIES: u32 = 10;
const FIRST_PAUSE: Duration = Duration::from_millis(100);
/// A gateway that asks for a longer pause is reported, not waited for.
const LONGEST_PAUSE: Duration = Duration::from_secs(30);
const LONGEST_REASON: usize = 200;

pub(super) struct Coordinator {
    pub(super) source: String,
    pub(super) settings: TrinoSettings,
    http: OnceCell<reqwest::Client>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Page {
    next_uri: Option<String>,
    columns: Option<Vec<Column>>,
    #[serde(default)]
    pub(super) data: Vec<Vec<Json>>,
    error: Option<Refusal>,
}

#[derive(Deserialize)]
pub(super) struct Column {
    pub(super) name: String,
    #[serde(rename = "type")]
    pub(super) type_name: String,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Refusal {
    message: Option<String>,
    error_name: String,
}

/// A statement on its way. Dropping it before the end cancels it.
pub(super) struct Running {
    coordinator: std::sync::Arc<Coordinator>,
    http: reqwest::Client,
    next: Option<Url>,
    /// A page that was fetched and not yet taken.
    unread: Option<Page>,
}

impl Coordinator {
    pub(super) fn new(source: &str, settings: &TrinoSettings) -> Self {
        Self { source: source.to_owned(), settings: settings.clone(), http: OnceCell::new() }
    }

    fn url(&self) -> Result<Url> {
        let url = Url::parse(self.settings.url.expose())
            .ok()
            .filter(|url| ["http", "https"].contains(&url.scheme()));
        let invalid =
            |cause| Error::new(ErrorCode::InvalidConfig, format!("source `{}`: {cause}", self.source));
        match url {
            None => Err(invalid("its `url` is not an HTTP URL")
                .with_hint("give the coordinator's address, such as http://127.0.0.1:8080")),
            Some(url) if url.scheme() == "http" && self.settings.password.is_some() => {
                Err(invalid("its password would travel unencrypted")
                    .with_hint("give an https `url`, since Trino takes no password over http"))
            }
            Some(url) => Ok(url),
        }
    }

    pub(super) async fn start(self: &std::sync::Arc<Self>, sql: &str, zone: Option<Tz>) -> Result<Running> {
        let build = || async {
            reqwest::Client::builder()
                .connect_timeout(CONNECT_TIME)
                .redirect(reqwest::redirect::Policy::none())
                .build()
        };
        let http = self.http.get_or_try_init(build).await.map_err(|error| self.unreachable(error))?;
        let mut running = Running { coordinator: self.clone(), http: http.clone(), next: None, unread: None };
        let mut request = running
            .request(Method::POST, self.url()?.join("/v1/statement").map_err(Error::internal)?)
            .header("X-Trino-Source", "quern")
            .header("X-Trino-Time-Zone", zone.unwrap_or(Tz::UTC).name())
            // Without this, times are rounded to milliseconds.
            .header("X-Trino-Client-Capabilities", "PARAMETRIC_DATETIME");
        for (header, value) in
            [("X-Trino-Catalog", &self.settings.catalog), ("X-Trino-Schema", &self.settings.schema)]
        {
            if let Some(value) = value {
                request = request.header(header, value);
            }
        }
        running.unread = Some(running.fetch(request.body(sql.to_owned())).await?);
        Ok(running)
    }

    fn unreachable(&self, error: reqwest::Error) -> Error {
        let error = error.without_url();
        let causes = std::iter::successors(Some(&error as &dyn std::error::Error), |cause| cause.source());
        failure::unavailable(&self.source, causes.last().map(ToString::to_string).unwrap_or_default())
    }

    fn turned_away(&self, status: StatusCode, body: &[u8]) -> Error {
        let body = String::from_utf8_lossy(body);
        let mut reason =
            body.lines().next().filter(|line| !line.starts_with('<')).unwrap_or_default().to_owned();
        for secret in self.settings.password.iter().chain([&self.settings.url]) {
            reason = secret.scrub(&reason);
        }
        reason.truncate(reason.floor_char_boundary(LONGEST_REASON));
        let colon = if reason.is_empty() { "" } else { ": " };
        failure::unavailable(&self.source, format!("it answered {status}{colon}{reason}"))
    }

    fn refused(&self, refusal: Refusal) -> Error {
        let code = match refusal.error_name.as_str() {
            "SYNTAX_ERROR" => ErrorCode::SyntaxError,
            "TABLE_NOT_FOUND" | "SCHEMA_NOT_FOUND" | "CATALOG_NOT_FOUND" => ErrorCode::UnknownTable,
            "COLUMN_NOT_FOUND" => ErrorCode::UnknownColumn,
            "FUNCTION_NOT_FOUND" | "NOT_SUPPORTED" | "TYPE_MISMATCH" => ErrorCode::Unsupported,
            "SERVER_STARTING_UP" | "SERVER_SHUTTING_DOWN" | "NO_NODES_AVAILABLE" => {
                ErrorCode::SourceUnavailable
            }
            _ => ErrorCode::QueryFailed,
        };
        Error { code, ..failure::failed(&self.source, refusal.message.unwrap_or(refusal.error_name)) }
    }
}

impl Running {
    /// Waits until Trino has said what they are.
    pub(super) async fn columns(&mut self) -> Result<Vec<Column>> {
        while let Some(mut page) = self.next().await? {
            if let Some(columns) = page.columns.take() {
                self.unread = Some(page);
                return Ok(columns);
            }
        }
        Err(failure::failed(&self.coordinator.source, "the statement gave no columns"))
    }

    pub(super) async fn next(&mut self) -> Result<Option<Page>> {
        if let Some(page) = self.unread.take() {
            return Ok(Some(page));
        }
        let Some(url) = self.next.clone() else { return Ok(None) };
        self.fetch(self.request(Method::GET, url)).await.map(Some)
    }

    fn request(&self, method: Method, url: Url) -> RequestBuilder {
        let TrinoSettings { user, password, .. } = &self.coordinator.settings;
        let user = user.as_deref().unwrap_or("quern");
        let request = self.http.request(method, url).header("X-Trino-User", user);
        match password {
            Some(password) => request.basic_auth(user, Some(password.expose())),
            None => request,
        }
    }

    async fn fetch(&mut self, request: RequestBuilder) -> Result<Page> {
        let coordinator = &self.coordinator;
        let mut tries = 0;
        let body = loop {
            let again = request
                .try_clone()
                .ok_or_else(|| failure::failed(&coordinator.source, "a setting is not valid in a header"))?;
            tries += 1;
            let exchange = async {
                let response = again.send().await?;
                let (status, asked) = (response.status(), retry_after(response.headers()));
                response.bytes().await.map(|body| (status, asked, body))
            };
            let (error, pause) = match exchange.await {
                Ok((StatusCode::OK, _, body)) if !body.is_empty() => break body,
                // Gateways give these, and the protocol asks clients to try again.
                Ok((status, asked, body)) if matches!(status.as_u16(), 200 | 429 | 502..=504) => {
                    (coordinator.turned_away(status, &body), asked.unwrap_or(FIRST_PAUSE * tries))
                }
                Ok((status, _, body)) => return Err(coordinator.turned_away(status, &body)),
                // An address gives the same page until the next is asked for, so no row is lost or repeated.
                Err(error) if self.next.is_some() => (coordinator.unreachable(error), FIRST_PAUSE * tries),
                Err(error) => return Err(coordinator.unreachable(error)),
            };
            if tries == MOST_TRIES || pause > LONGEST_PAUSE {
                return Err(error);
            }
            tokio::time::sleep(pause).await;
        };
        let mut page: Page = serde_json::from_slice(&body)
            .map_err(|_| failure::unavailable(&coordinator.source, "it did not answer as Trino does"))?;
        // Only the path is followed, so that the password goes nowhere but to the configured address.
        let follow = |next: String| -> Result<Url> {
            let wrong = |error| failure::failed(&coordinator.source, format!("its next address: {error}"));
            let (next, mut url) = (Url::parse(&next).map_err(wrong)?, coordinator.url()?);
            url.set_path(next.path());
            url.set_query(next.query());
            Ok(url)
        };
        self.next = page.next_uri.take().map(follow).transpose()?;
        page.error.take().map_or(Ok(page), |refusal| Err(coordinator.refused(refusal)))
    }
}

/// Seconds, or a date.
fn retry_after(headers: &HeaderMap) -> Option<Duration> {
    let text = headers.get(RETRY_AFTER)?.to_str().ok()?.trim();
    text.parse().ok().map(Duration::from_secs).or_else(|| {
        let until = chrono::DateTime::parse_from_rfc2822(text).ok()?;
        (until.to_utc() - chrono::Utc::now()).to_std().ok()
    })
}

impl Drop for Running {
    fn drop(&mut self) {
        if let (Some(url), Ok(runtime)) = (self.next.take(), tokio::runtime::Handle::try_current()) {
            runtime.spawn(self.request(Method::DELETE, url).timeout(CONNECT_TIME).send());
        }
    }
}
