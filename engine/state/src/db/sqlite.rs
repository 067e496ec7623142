//! The state as one SQLite file: one connection that writes, and one that reads beside it.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

use quern_core::{Error, Result, blocking};
use rusqlite::config::DbConfig;
use rusqlite::types::{ToSqlOutput, Value, ValueRef};
use rusqlite::{Connection, ErrorCode, ToSql, params_from_iter};
use tokio::sync::{Mutex, OwnedMutexGuard};

use super::{Durability, Row, SqlValue, unavailable};

/// How long to wait for another process that is writing.
const BUSY_TIMEOUT: Duration = Duration::from_secs(30);

pub(crate) struct Database {
    file: Arc<Path>,
    writer: Arc<Mutex<Connection>>,
    reader: Arc<Mutex<Connection>>,
}

impl Database {
    pub(super) async fn open(file: PathBuf) -> Result<Self> {
        let file: Arc<Path> = file.into();
        let open = move || {
            if let Some(folder) = file.parent() {
                std::fs::create_dir_all(folder).map_err(|cause| failure(&file, cause))?;
            }
            let connect = || connect(&file).map(|connection| Arc::new(Mutex::new(connection)));
            let connect = || connect().map_err(|cause| failure(&file, cause));
            Ok(Self { writer: connect()?, reader: connect()?, file: Arc::clone(&file) })
        };
        blocking(open).await
    }

    pub(super) async fn query(&self, statement: &str, params: Vec<SqlValue>) -> Result<Vec<Row>> {
        let reader = Arc::clone(&self.reader).lock_owned().await;
        let statement = numbered(statement);
        let rows = tokio::task::spawn_blocking(move || query(&reader, &statement, &params));
        rows.await.map_err(Error::internal)?.map_err(|cause| failure(&self.file, cause))
    }

    pub(super) async fn begin(&self, durability: Durability) -> Result<Transaction> {
        let writer = WriteGuard(Arc::clone(&self.writer).lock_owned().await);
        let mut transaction = Transaction { file: Arc::clone(&self.file), writer: Some(writer) };
        let begin = match durability {
            Durability::Synced => "PRAGMA synchronous = FULL; BEGIN IMMEDIATE",
            Durability::Relaxed => "PRAGMA synchronous = NORMAL; BEGIN IMMEDIATE",
        };
        transaction.run_script(begin).await?;
        Ok(transaction)
    }
}

pub(crate) struct Transaction {
    file: Arc<Path>,
    /// Away while a blocking thread uses it.
    writer: Option<WriteGuard>,
}

impl Transaction {
    pub(super) async fn query(&mut self, statement: &str, params: Vec<SqlValue>) -> Result<Vec<Row>> {
        let statement = numbered(statement);
        self.on_thread(move |connection| query(connection, &statement, &params)).await
    }

    pub(super) async fn execute_each(&mut self, statement: &str, rows: Vec<Vec<SqlValue>>) -> Result<u64> {
        let statement = numbered(statement);
        self.on_thread(move |connection| {
            let mut prepared = connection.prepare_cached(&statement)?;
            rows.iter().map(|row| prepared.execute(params_from_iter(row)).map(|changed| changed as u64)).sum()
        })
        .await
    }

    pub(super) async fn run_script(&mut self, script: &'static str) -> Result<()> {
        self.on_thread(|connection| connection.execute_batch(script)).await
    }

    async fn on_thread<T: Send + 'static>(
        &mut self,
        work: impl FnOnce(&Connection) -> rusqlite::Result<T> + Send + 'static,
    ) -> Result<T> {
        let writer =
            self.writer.take().ok_or_else(|| Error::internal("a cancelled transaction was used again"))?;
        let done = tokio::task::spawn_blocking(move || (work(&writer.0), writer));
        let (result, writer) = done.await.map_err(Error::internal)?;
        self.writer = Some(writer);
        result.map_err(|cause| failure(&self.file, cause))
    }
}

struct WriteGuard(OwnedMutexGuard<Connection>);

impl Drop for WriteGuard {
    fn drop(&mut self) {
        if !self.0.is_autocommit()
            && let Err(cause) = self.0.execute_batch("ROLLBACK")
        {
            tracing::error!(%cause, "a transaction of the state could not be rolled back");
        }
    }
}

fn connect(file: &Path) -> rusqlite::Result<Connection> {
    let connection = Connection::open(file)?;
    connection.busy_timeout(BUSY_TIMEOUT)?;
    // A checkpoint at exit would cost every short command two waits for the disk.
    connection.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, true)?;
    let started = Instant::now();
    loop {
        // Switching to WAL ignores the busy timeout when two processes make the file at once.
        let done = connection.execute_batch("PRAGMA journal_mode = WAL; PRAGMA foreign_keys = ON");
        let is_busy = done.as_ref().is_err_and(|it| it.sqlite_error_code() == Some(ErrorCode::DatabaseBusy));
        if !is_busy || started.elapsed() >= BUSY_TIMEOUT {
            return done.map(|()| connection);
        }
        std::thread::sleep(Duration::from_millis(5));
    }
}

/// SQLite reads `$2` as a name, but `?2` as the second parameter.
fn numbered(statement: &str) -> String {
    statement.replace('$', "?")
}

fn query(connection: &Connection, statement: &str, params: &[SqlValue]) -> rusqlite::Result<Vec<Row>> {
    let mut prepared = connection.prepare_cached(statement)?;
    let width = prepared.column_count();
    let read =
        |row: &rusqlite::Row| (0..width).map(|index| row.get(index).map(cell)).collect::<Result<_, _>>();
    prepared.query_map(params_from_iter(params), |row| read(row).map(Row))?.collect()
}

fn cell(value: Value) -> SqlValue {
    match value {
        Value::Null => SqlValue::Text(None),
        Value::Integer(number) => SqlValue::Integer(Some(number)),
        Value::Real(number) => SqlValue::Real(Some(number)),
        Value::Text(text) => SqlValue::Text(Some(text)),
        Value::Blob(bytes) => SqlValue::Bytes(Some(bytes)),
    }
}

impl ToSql for SqlValue {
    fn to_sql(&self) -> rusqlite::Result<ToSqlOutput<'_>> {
        Ok(ToSqlOutput::Borrowed(match self {
            Self::Integer(Some(number)) => ValueRef::Integer(*number),
            Self::Real(Some(number)) => ValueRef::Real(*number),
            Self::Text(Some(text)) => ValueRef::Text(text.as_bytes()),
            Self::Bytes(Some(bytes)) => ValueRef::Blob(bytes),
            _ => ValueRef::Null,
        }))
    }
}

fn failure(file: &Path, cause: impl std::fmt::Display) -> Error {
    unavailable(file.display(), cause, "check that the folder can be written and that its disk has room")
}
