//! Where a PostgreSQL server is, and its errors without the password.

use std::path::Path;
use std::time::Duration;

use quern_config::sources::PostgresSettings;
use quern_core::{Error, ErrorCode, Result, Secret};
use sqlx::postgres::{PgConnectOptions, PgDatabaseError};
use sqlx::{ConnectOptions, PgConnection};
use url::Url;

use crate::failure;

const WRONG_PASSWORD: &str = "28P01";
const DEFAULT_CONNECT_TIME: Duration = Duration::from_secs(10);
const FILE_PARAMETERS: [&str; 3] = ["sslrootcert", "sslcert", "sslkey"];
const OTHER_PARAMETERS: [&str; 9] =
    ["sslmode", "host", "hostaddr", "port", "dbname", "user", "password", "application_name", "options"];

pub(super) struct Server {
    pub(super) source: String,
    options: Result<PgConnectOptions, String>,
    connect_time: Duration,
    secrets: Vec<Secret>,
}

impl Server {
    pub(super) fn new(source: &str, settings: &PostgresSettings, root: &Path) -> Self {
        Self {
            source: source.to_owned(),
            options: options(settings, root),
            connect_time: settings.connect_timeout.map_or(DEFAULT_CONNECT_TIME, |time| time.0),
            secrets: settings.url.iter().chain(&settings.password).cloned().collect(),
        }
    }

    pub(super) async fn connect(&self) -> Result<PgConnection> {
        let options = self.options.as_ref().map_err(|cause| {
            Error::new(ErrorCode::InvalidConfig, format!("source `{}`: {}", self.source, self.scrub(cause)))
                .with_hint("write postgres://USER:PASSWORD@HOST:PORT/DATABASE, with any @ / ? # in the password percent-encoded")
        })?;
        let startup = [
            ("default_transaction_read_only", "on"),
            ("standard_conforming_strings", "on"),
            ("client_min_messages", "error"),
        ];
        let attempt = async {
            match options.clone().options(startup).connect().await {
                // PgBouncer refuses startup options.
                Err(error) if error.to_string().contains("unsupported startup parameter") => {
                    options.connect().await
                }
                outcome => outcome,
            }
        };
        let (host, port) = (options.get_host(), options.get_port());
        let unavailable =
            |cause: String| failure::unavailable(&self.source, format!("{host}:{port}: {cause}"));
        match tokio::time::timeout(self.connect_time, attempt).await {
            Ok(Ok(connection)) => Ok(connection),
            Ok(Err(error)) if state(&error) == Some(WRONG_PASSWORD) => {
                Err(unavailable(self.message(&error)).with_hint(format!(
                    "check the user and password under `sources.{}`; a `${{NAME}}` there comes from the environment or `.env`",
                    self.source
                )))
            }
            Ok(Err(error)) => Err(unavailable(self.message(&error))),
            Err(_) => Err(unavailable(format!("no answer in {:?}", self.connect_time))),
        }
    }

    pub(super) fn error(&self, error: &sqlx::Error) -> Error {
        let message = self.message(error);
        if is_disconnection(error) {
            return failure::unavailable(&self.source, format!("the connection was lost: {message}"));
        }
        let code = match state(error) {
            Some("25006") => ErrorCode::NotReadOnly,
            Some("42601") => ErrorCode::SyntaxError,
            Some("42P01") => ErrorCode::UnknownTable,
            Some("42703") => ErrorCode::UnknownColumn,
            _ => ErrorCode::QueryFailed,
        };
        let hint = reported(error).and_then(PgDatabaseError::hint).map(str::to_owned);
        Error { code, hint, ..failure::failed(&self.source, message) }
    }

    fn message(&self, error: &sqlx::Error) -> String {
        match (reported(error), error) {
            (Some(reported), _) => self.scrub(reported.message()),
            (_, sqlx::Error::Io(cause)) if cause.kind() == std::io::ErrorKind::UnexpectedEof => {
                "the server closed it".to_owned()
            }
            (_, sqlx::Error::Io(cause)) => self.scrub(&cause.to_string()),
            _ => self.scrub(&error.to_string()),
        }
    }

    fn scrub(&self, text: &str) -> String {
        self.secrets.iter().fold(text.to_owned(), |text, secret| secret.scrub(&text))
    }
}

fn reported(error: &sqlx::Error) -> Option<&PgDatabaseError> {
    error.as_database_error()?.try_downcast_ref()
}

fn state(error: &sqlx::Error) -> Option<&str> {
    reported(error).map(PgDatabaseError::code)
}

pub(super) fn is_disconnection(error: &sqlx::Error) -> bool {
    matches!(error, sqlx::Error::Io(_) | sqlx::Error::Tls(_) | sqlx::Error::Protocol(_))
        || state(error).is_some_and(|state| state.starts_with("57P") || state.starts_with("08"))
}

fn options(settings: &PostgresSettings, root: &Path) -> Result<PgConnectOptions, String> {
    let written = settings.url.as_ref().map_or("postgres://", Secret::expose);
    let mut url = Url::parse(written).map_err(|error| format!("its `url` is not a URL: {error}"))?;
    if !["postgres", "postgresql"].contains(&url.scheme()) {
        return Err("its `url` does not start with postgres://".to_owned());
    }
    let mut parameters: Vec<(String, String)> = url.query_pairs().into_owned().collect();
    let fields = [
        ("host", settings.host.clone()),
        ("port", settings.port.map(|port| port.to_string())),
        ("user", settings.user.clone()),
        ("password", settings.password.as_ref().map(|password| password.expose().to_owned())),
        ("dbname", settings.database.clone()),
    ];
    parameters.extend(fields.into_iter().filter_map(|(key, value)| Some((key.to_owned(), value?))));
    parameters
        .extend(settings.query_params.iter().map(|(key, value)| (key.clone(), value.expose().to_owned())));

    url.set_query(Some("application_name=quern"));
    // As in libpq, this names no file: it asks for the public authorities and the full check.
    if let Some(at) = parameters.iter().position(|(key, value)| key == "sslrootcert" && value == "system") {
        parameters.remove(at);
        parameters.push(("sslmode".to_owned(), "verify-full".to_owned()));
    }
    let mut session = Vec::new();
    for (key, value) in parameters {
        match key.as_str() {
            file if FILE_PARAMETERS.contains(&file) => {
                url.query_pairs_mut().append_pair(file, &root.join(value).to_string_lossy());
            }
            known if OTHER_PARAMETERS.contains(&known) => {
                url.query_pairs_mut().append_pair(known, &value);
            }
            "search_path" | "statement_timeout" | "work_mem" | "role" => session.push((key, value)),
            // Other clients' parameters are left out here, because sqlx would log them with their values.
            _ => {}
        }
    }
    let options =
        PgConnectOptions::from_url(&url).map_err(|error| error.to_string())?.disable_statement_logging();
    Ok(if session.is_empty() { options } else { options.options(session) })
}
