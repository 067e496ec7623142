//! A source's connections, what holds in their transactions, and their errors without the password.

use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use futures::future::BoxFuture;
use quern_core::{Error, ErrorCode, Request, Result, Secret};
use quern_postgres::{self as postgres, Connection, ErrorKind, Lease, Parameters, Pool, Settings};

use super::PostgresSettings;
use crate::failure;

const DEFAULT_CONNECTIONS: u32 = 32;
const WRONG_PASSWORD: &str = "28P01";
/// Settings of the server that may be written as parameters, without `options`.
const BARE_SETTINGS: [&str; 7] = [
    "role",
    "search_path",
    "statement_timeout",
    "lock_timeout",
    "idle_in_transaction_session_timeout",
    "timezone",
    "work_mem",
];

/// Made at the start of every transaction, after those of the URL. Nothing is left to the session, which a
/// pooler may swap.
fn transaction_settings(request: &Request) -> Settings {
    let settings = [
        ("transaction_read_only", "on"),
        ("standard_conforming_strings", "on"),
        ("DateStyle", "ISO, MDY"),
        ("extra_float_digits", "2"),
    ];
    let time_zone = request.time_zone.map(|zone| ("TimeZone", zone.name()));
    settings.into_iter().chain(time_zone).map(|(name, value)| (name.to_owned(), value.to_owned())).collect()
}

pub(super) struct Server {
    pub(super) source: String,
    pool: postgres::Result<Arc<Pool>>,
    secrets: Vec<Secret>,
}

impl Server {
    pub(super) fn new(source: &str, settings: &PostgresSettings, root: &Path) -> Self {
        let most = settings.max_connections.unwrap_or(DEFAULT_CONNECTIONS) as usize;
        let password = settings.query_params.get("password");
        Self {
            source: source.to_owned(),
            pool: locate(settings, root).map(|server| Pool::new(server, most)),
            secrets: settings.url.iter().chain(&settings.password).chain(password).cloned().collect(),
        }
    }

    /// See [`Pool::lease`].
    pub(super) async fn lease<'a, T>(
        &self,
        request: &Request,
        work: impl for<'s> Fn(&'s mut Connection, &'s &'a ()) -> BoxFuture<'s, postgres::Result<T>>,
    ) -> Result<(Lease, T)> {
        let pool = self.pool.as_ref().map_err(|error| self.error(error))?;
        pool.lease(&transaction_settings(request), work).await.map_err(|error| self.error(&error))
    }

    pub(super) async fn run<'a, T>(
        &self,
        request: &Request,
        work: impl for<'s> Fn(&'s mut Connection, &'s &'a ()) -> BoxFuture<'s, postgres::Result<T>>,
    ) -> Result<T> {
        Ok(self.lease(request, work).await?.1)
    }

    pub(super) fn warnings(&self) -> Vec<String> {
        self.pool.iter().flat_map(|pool| pool.server.warnings.clone()).collect()
    }

    pub(super) async fn close_idle(&self) {
        if let Ok(pool) = &self.pool {
            pool.close_idle(Duration::ZERO).await;
        }
    }

    pub(super) fn error(&self, error: &postgres::Error) -> Error {
        let source = &self.source;
        let message = self.secrets.iter().fold(error.message.clone(), |text, secret| secret.scrub(&text));
        let code = match (error.kind, error.state.as_deref()) {
            (ErrorKind::Unreachable, Some(WRONG_PASSWORD)) => {
                return failure::unavailable(source, message).with_hint(format!(
                    "check the user and password under `sources.{source}`; a `${{NAME}}` there comes from the environment or `.env`"
                ));
            }
            (ErrorKind::Unreachable, _) => return failure::unavailable(source, message),
            (ErrorKind::Lost, _) => {
                return failure::unavailable(source, format!("the connection was lost: {message}"));
            }
            (ErrorKind::Invalid, _) => ErrorCode::InvalidConfig,
            (_, Some("25006")) => ErrorCode::NotReadOnly,
            (_, Some("42601")) => ErrorCode::SyntaxError,
            (_, Some("42P01")) => ErrorCode::UnknownTable,
            (_, Some("42703")) => ErrorCode::UnknownColumn,
            _ => ErrorCode::QueryFailed,
        };
        Error { code, hint: error.hint.clone(), ..failure::failed(source, message) }
    }
}

fn locate(settings: &PostgresSettings, root: &Path) -> postgres::Result<postgres::Server> {
    let mut parameters = Parameters::of_url(settings.url.as_ref().map_or("postgres://", Secret::expose))?;
    let fields = [
        ("host", settings.host.clone()),
        ("port", settings.port.map(|port| port.to_string())),
        ("user", settings.user.clone()),
        ("password", settings.password.as_ref().map(|password| password.expose().to_owned())),
        ("dbname", settings.database.clone()),
    ];
    for (key, value) in fields.into_iter().filter_map(|(key, value)| Some((key, value?))) {
        parameters.set(key, value);
    }
    for (key, value) in &settings.query_params {
        parameters.set(key, value.expose());
    }
    let bare = BARE_SETTINGS.map(|name| Some((name.to_owned(), parameters.take(name)?)));
    let mut server = postgres::Server::new(parameters, root)?;
    server.settings.extend(bare.into_iter().flatten());
    server.connect_time = settings.connect_timeout.map_or(server.connect_time, |time| time.0);
    Ok(server)
}
