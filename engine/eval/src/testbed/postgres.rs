//! Loads a SQL script, such as `pg_dump` writes, into a PostgreSQL database of its own.

use std::fmt::Display;
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::sync::LazyLock;

use quern_core::{Error, ErrorCode, Result, Secret, decoding};
use regex::Regex;
use sqlx::{AssertSqlSafe, Connection, PgConnection, Row};

use super::{DATABASE_PREFIX, fingerprint};
use crate::files;
use crate::sql_script::StatementSplitter;

const HONOURED: [&str; 9] =
    ["host", "port", "user", "password", "options", "application_name", "sslmode", "sslcert", "sslkey"];
const COPY_CHUNK: usize = 1 << 20;
/// Follows the fingerprint of a script whose rows depend on the day of loading.
const LOADED_ON: &str = " on ";

/// What concerns the server that the dump came from, or reaches outside the one database.
static SKIPPED: LazyLock<Regex> = LazyLock::new(|| {
    let pattern = r"(?is)^(GRANT|REVOKE)\s|^(CREATE|DROP|ALTER|COMMENT\s+ON)\s+(DATABASE|ROLE|USER|TABLESPACE|SYSTEM|DEFAULT\s+PRIVILEGES)\s|^ALTER\s.*\sOWNER\s+TO\s|^SET\s+(SESSION\s+AUTHORIZATION|\w+_timeout)\b";
    Regex::new(pattern).expect("a fixed pattern")
});
static COPY: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"(?is)^COPY\s.*\sFROM\s+STDIN\b").expect("a fixed pattern"));
static USES_TODAY: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(?is)^(INSERT|UPDATE)\s.*(CURRENT_DATE|CURRENT_TIMESTAMP|\bnow\(\))")
        .expect("a fixed pattern")
});

/// Gives the URL of `database`, which holds the script's data.
pub(super) async fn load(
    server: &Secret,
    database: &str,
    script: &Path,
    on_load: impl FnOnce(),
) -> Result<Secret> {
    let failed = |cause: &dyn Display| {
        Error::new(ErrorCode::SourceUnavailable, format!("PostgreSQL: {}", server.scrub(&cause.to_string())))
            .with_hint(format!(
                "--postgres takes the URL of a user who may create databases named {DATABASE_PREFIX}*"
            ))
    };
    let mut url = url::Url::parse(server.expose()).map_err(|cause| failed(&cause))?;
    // The loader's driver would drop any other in silence, and checks an authority only when it verifies.
    let verifies = url.query_pairs().any(|(key, mode)| key == "sslmode" && mode.starts_with("verify-"));
    let is_honoured = |key: &str| HONOURED.contains(&key) || (verifies && key == "sslrootcert");
    if let Some((key, _)) = url.query_pairs().find(|(key, _)| !is_honoured(key)) {
        return Err(failed(&format!("loading a suite's data cannot honour the parameter `{key}`")));
    }
    url.set_path(database);
    let mut admin = PgConnection::connect(server.expose()).await.map_err(|cause| failed(&cause))?;
    let mut run = async |sql: String| {
        sqlx::raw_sql(AssertSqlSafe(sql)).fetch_all(&mut admin).await.map_err(|cause| failed(&cause))
    };

    // Held until this connection ends, so that two runs do not load at once.
    run(format!("SELECT pg_advisory_lock(hashtext('{database}'))")).await?;
    let found = run(format!(
        "SELECT shobj_description(oid, 'pg_database') FROM pg_database WHERE datname = '{database}'"
    ))
    .await?;
    let loaded: Option<String> = found.first().and_then(|row| row.try_get(0).ok());
    let lasting = fingerprint(&[script.to_owned()])?;
    let todays = format!("{lasting}{LOADED_ON}{}", chrono::Utc::now().date_naive());
    if loaded.is_none_or(|loaded| loaded != lasting && loaded != todays) {
        on_load();
        run(format!("DROP DATABASE IF EXISTS {database} WITH (FORCE)")).await?;
        run(format!("CREATE DATABASE {database} TEMPLATE template0 ENCODING 'UTF8'")).await?;
        let mut connection = PgConnection::connect(url.as_str()).await.map_err(|cause| failed(&cause))?;
        let mark = if run_script(&mut connection, script).await? { todays } else { lasting };
        sqlx::raw_sql("ANALYZE").execute(&mut connection).await.map_err(|cause| failed(&cause))?;
        connection.close().await.map_err(|cause| failed(&cause))?;
        run(format!("COMMENT ON DATABASE {database} IS '{mark}'")).await?;
    }
    admin.close().await.map_err(|cause| failed(&cause))?;
    Ok(Secret::new(url))
}

/// Says whether the rows depend on today's date.
async fn run_script(connection: &mut PgConnection, path: &Path) -> Result<bool> {
    let file = std::fs::File::open(path).map_err(|cause| files::unreadable(path, cause))?;
    let mut script =
        Script { lines: BufReader::with_capacity(COPY_CHUNK, decoding::reader(file)), line_number: 0 };
    let ran = script.run(connection).await;
    ran.map_err(|cause| {
        Error::new(ErrorCode::InvalidFile, format!("{}:{}: {cause}", path.display(), script.line_number))
    })
}

type AnyError = Box<dyn std::error::Error + Send + Sync>;

struct Script<R> {
    lines: R,
    line_number: usize,
}

impl<R: BufRead> Script<R> {
    async fn run(&mut self, connection: &mut PgConnection) -> Result<bool, AnyError> {
        let (mut splitter, mut line, mut uses_today) = (StatementSplitter::default(), String::new(), false);
        loop {
            line.clear();
            let is_end = self.lines.read_line(&mut line)? == 0;
            self.line_number += usize::from(!is_end);
            // `\restrict`, `\connect` and their like speak to psql.
            if line.starts_with('\\') && splitter.is_between_statements() {
                continue;
            }
            let statements = if is_end { Vec::from_iter(splitter.finish()) } else { splitter.feed(&line) };
            for statement in statements.into_iter().filter(|statement| !SKIPPED.is_match(statement)) {
                uses_today = uses_today || USES_TODAY.is_match(&statement);
                if COPY.is_match(&statement) {
                    self.copy(connection, &statement).await?;
                } else {
                    sqlx::raw_sql(AssertSqlSafe(statement)).execute(&mut *connection).await?;
                }
            }
            if is_end {
                return Ok(uses_today);
            }
        }
    }

    async fn copy(&mut self, connection: &mut PgConnection, statement: &str) -> Result<(), AnyError> {
        let mut copy = connection.copy_in_raw(statement).await?;
        let mut chunk = Vec::new();
        loop {
            let start = chunk.len();
            if self.lines.read_until(b'\n', &mut chunk)? == 0 {
                copy.abort("the dump is cut short").await?;
                return Err("the file ends in the middle of a table's rows".into());
            }
            self.line_number += 1;
            if matches!(&chunk[start..], b"\\.\n" | b"\\.\r\n" | b"\\.") {
                copy.send(&chunk[..start]).await?;
                copy.finish().await?;
                return Ok(());
            }
            if chunk.len() >= COPY_CHUNK {
                copy.send(std::mem::take(&mut chunk)).await?;
            }
        }
    }
}
