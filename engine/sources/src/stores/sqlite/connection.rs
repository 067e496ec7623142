//! One read-only connection to a SQLite file, inside one transaction.

use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use quern_core::{Error, ErrorCode, Result};
use rusqlite::functions::{Aggregate, Context, FunctionFlags};
use rusqlite::hooks::{AuthAction, AuthContext, Authorization};
use rusqlite::{Connection, ErrorCode as Code};
use tokio_util::sync::CancellationToken;

use super::RULES;
use super::lock::{self, WAIT_FOR_A_WRITER, Watch};
use crate::{Author, Words, failure, stamp};

const STEPS_BETWEEN_STOP_CHECKS: i32 = 10_000;
const READING_PRAGMAS: [&str; 8] = [
    "data_version",
    "encoding",
    "foreign_key_list",
    "index_info",
    "index_list",
    "table_info",
    "table_list",
    "table_xinfo",
];

pub(super) struct Database {
    pub(super) source: String,
    pub(super) connection: Connection,
    watch: Option<Watch>,
    /// SQLite reports a function that was denied under the code of any other mistake.
    denied_a_function: Arc<AtomicBool>,
}

impl Database {
    pub(super) fn open(source: String, file: &Path, stop: CancellationToken) -> Result<Self> {
        stamp::require_database(&source, file)?;
        let (connection, watch) = connect(file).map_err(|error| match error.sqlite_error_code() {
            Some(Code::NotADatabase) => {
                failure::unavailable(&source, format!("{} is not a SQLite database", file.display()))
                    .with_hint("if it is a DuckDB file, set `kind: duckdb`")
            }
            Some(Code::CannotOpen | Code::ReadOnly) => {
                failure::unavailable(&source, format!("{}: {error}", file.display())).with_hint(
                    "the file must be readable, and in WAL mode its -wal and -shm files too; if only one of those exists, \
                     open the file once as its owner",
                )
            }
            _ => failure::unavailable(&source, format!("{}: {error}", file.display())),
        })?;
        let mut database = Self { source, connection, watch, denied_a_function: Arc::default() };
        database.stop_on(stop)?;
        database.authorize(Author::Project)?;
        Ok(database)
    }

    /// Fails if what has been read so far may not be of one moment.
    pub(super) fn confirm(&self) -> Result<()> {
        if self.watch.as_ref().is_none_or(Watch::is_unchanged) {
            return Ok(());
        }
        let message = format!("source `{}`: its file was written while it was being read", self.source);
        Err(Error::new(ErrorCode::Conflict, message).with_hint("run the query again"))
    }

    pub(super) fn stop_on(&mut self, stop: CancellationToken) -> Result<()> {
        let handler = Some(move || stop.is_cancelled());
        self.connection.progress_handler(STEPS_BETWEEN_STOP_CHECKS, handler).map_err(Error::internal)
    }

    pub(super) fn authorize(&mut self, author: Author) -> Result<()> {
        let denied_a_function = self.denied_a_function.clone();
        let judge = move |context: AuthContext<'_>| {
            let allowed = match context.action {
                AuthAction::Select | AuthAction::Read { .. } | AuthAction::Recursive => true,
                AuthAction::Pragma { pragma_name, .. } => READING_PRAGMAS.contains(&pragma_name),
                AuthAction::Function { function_name } => {
                    let name = function_name.to_lowercase();
                    let allowed =
                        name != "load_extension" && (author == Author::Project || RULES.allows(&name));
                    denied_a_function.fetch_or(!allowed, Ordering::Relaxed);
                    allowed
                }
                // Virtual tables declare themselves through the schema table, and prepare their writing
                // statements on first use. The file is read-only, so those can never run.
                AuthAction::Insert { table_name } | AuthAction::Delete { table_name } => {
                    ["_node", "_rowid", "_parent"].iter().any(|shadow| table_name.ends_with(shadow))
                }
                AuthAction::Update { table_name, .. } => table_name == "sqlite_master",
                _ => false,
            };
            if allowed { Authorization::Allow } else { Authorization::Deny }
        };
        self.connection.authorizer(Some(judge)).map_err(Error::internal)
    }

    pub(super) fn error(&self, error: &rusqlite::Error) -> Error {
        // An error in the statement would otherwise repeat all of it.
        let message = match error {
            rusqlite::Error::SqlInputError { msg, .. } => msg.clone(),
            other => other.to_string(),
        };
        match error.sqlite_error_code() {
            Some(Code::OperationInterrupted) => failure::cancelled(&self.source),
            Some(Code::DatabaseBusy | Code::DatabaseCorrupt | Code::SystemIoFailure | Code::NotADatabase) => {
                failure::unavailable(&self.source, message)
            }
            code if code == Some(Code::AuthorizationForStatementDenied)
                || self.denied_a_function.load(Ordering::Relaxed) =>
            {
                Error { code: ErrorCode::NotReadOnly, ..failure::failed(&self.source, message) }
            }
            _ => failure::failed(&self.source, message),
        }
    }
}

fn connect(file: &Path) -> rusqlite::Result<(Connection, Option<Watch>)> {
    let (connection, watch) = lock::open(file)?;
    connection.busy_timeout(WAIT_FOR_A_WRITER)?;
    let pure = FunctionFlags::SQLITE_UTF8 | FunctionFlags::SQLITE_DETERMINISTIC;
    connection.create_aggregate_function("wide_sum", 1, pure, WideSum)?;
    connection.create_scalar_function("is_made_of", 2, pure, is_made_of)?;
    connection.execute_batch("PRAGMA query_only = ON; BEGIN")?;
    // A transaction takes its snapshot at its first read.
    connection.query_row("SELECT count(*) FROM (SELECT 1 FROM sqlite_master LIMIT 1)", [], |_| Ok(()))?;
    Ok((connection, watch))
}

/// Takes a text and the words. SQLite has no regular expressions, and folds the case of ASCII alone.
fn is_made_of(context: &mut Context<'_>) -> rusqlite::Result<bool> {
    let words = context.get_or_create_aux(1, |words| words.as_str().map(Words::of))?;
    Ok(context.get_raw(0).as_str().is_ok_and(|text| words.make_up(text)))
}

/// Adds integers in 128 bits and gives the digits, where `sum` would overflow.
struct WideSum;

impl Aggregate<Option<i128>, Option<String>> for WideSum {
    fn init(&self, _: &mut Context<'_>) -> rusqlite::Result<Option<i128>> {
        Ok(None)
    }

    fn step(&self, context: &mut Context<'_>, sum: &mut Option<i128>) -> rusqlite::Result<()> {
        // Any other value sets the statement's misfit flag.
        if let Ok(number) = context.get_raw(0).as_i64() {
            *sum.get_or_insert(0) += i128::from(number);
        }
        Ok(())
    }

    fn finalize(&self, _: &mut Context<'_>, sum: Option<Option<i128>>) -> rusqlite::Result<Option<String>> {
        Ok(sum.flatten().map(|sum| sum.to_string()))
    }
}
