//! Runs one statement text on either SQLite or PostgreSQL.
//!
//! Statements use `$1` placeholders and four column types: `BIGINT`, `DOUBLE PRECISION`, `TEXT` and
//! bytes. A boolean is 0 or 1, and a time is microseconds since 1970.

mod conditions;
mod postgres;
mod sqlite;
mod table_row;
mod value;

use std::fmt::Display;
use std::path::{Path, PathBuf};

use quern_core::{Error, ErrorCode, Result, Secret};

pub(crate) use self::conditions::WhereClause;
pub(crate) use self::table_row::{TableRow, table_row};
pub(crate) use self::value::{Row, SqlValue, StoredByName, params};

/// Under the limit of both databases on the parameters of one statement.
const MOST_PARAMETERS: usize = 30_000;

pub(crate) enum Db {
    Sqlite(sqlite::Database),
    Postgres(postgres::Database),
}

/// Rolls back when dropped.
pub(crate) enum Transaction {
    Sqlite(sqlite::Transaction),
    Postgres(postgres::Transaction),
}

/// Whether a commit waits for the disk. Either kind survives Quern being killed.
#[derive(Clone, Copy, PartialEq)]
enum Durability {
    Synced,
    Relaxed,
}

impl Db {
    pub(crate) async fn sqlite(file: PathBuf) -> Result<Self> {
        sqlite::Database::open(file).await.map(Self::Sqlite)
    }

    pub(crate) fn postgres(url: &Secret, root: &Path) -> Result<Self> {
        postgres::Database::open(url, root).map(Self::Postgres)
    }

    pub(crate) fn is_postgres(&self) -> bool {
        matches!(self, Self::Postgres(_))
    }

    /// For reading only; a statement that writes and returns rows needs a transaction.
    pub(crate) async fn query(&self, statement: &str, params: Vec<SqlValue>) -> Result<Vec<Row>> {
        match self {
            Self::Sqlite(db) => db.query(statement, params).await,
            Self::Postgres(db) => db.query(statement, params).await,
        }
    }

    /// As [`Self::query`], for a statement that selects the columns of `T`.
    pub(crate) async fn select<T: TableRow>(&self, statement: &str, params: Vec<SqlValue>) -> Result<Vec<T>> {
        self.query(statement, params).await?.iter().map(|row| T::read(row, 0)).collect()
    }

    /// Returns the number of rows changed.
    pub(crate) async fn execute(&self, statement: &str, params: Vec<SqlValue>) -> Result<u64> {
        let mut transaction = self.transaction().await?;
        let changed = transaction.execute(statement, params).await?;
        transaction.commit().await?;
        Ok(changed)
    }

    /// Writers take turns on SQLite. On PostgreSQL they do so only after [`Transaction::lock`].
    pub(crate) async fn transaction(&self) -> Result<Transaction> {
        self.begin(Durability::Synced).await
    }

    /// For records whose last moments may be lost in a power cut.
    pub(crate) async fn relaxed_transaction(&self) -> Result<Transaction> {
        self.begin(Durability::Relaxed).await
    }

    /// Reads the state as it is at one moment.
    pub(crate) async fn snapshot(&self) -> Result<Transaction> {
        match self {
            Self::Sqlite(_) => self.relaxed_transaction().await,
            Self::Postgres(db) => {
                db.begin("ISOLATION LEVEL REPEATABLE READ, READ ONLY").await.map(Transaction::Postgres)
            }
        }
    }

    async fn begin(&self, durability: Durability) -> Result<Transaction> {
        match self {
            Self::Sqlite(db) => db.begin(durability).await.map(Transaction::Sqlite),
            Self::Postgres(db) => db.begin("").await.map(Transaction::Postgres),
        }
    }
}

impl Transaction {
    pub(crate) async fn query(&mut self, statement: &str, params: Vec<SqlValue>) -> Result<Vec<Row>> {
        match self {
            Self::Sqlite(transaction) => transaction.query(statement, params).await,
            Self::Postgres(transaction) => transaction.query(statement, params).await,
        }
    }

    pub(crate) async fn execute(&mut self, statement: &str, params: Vec<SqlValue>) -> Result<u64> {
        match self {
            Self::Sqlite(transaction) => transaction.execute_each(statement, vec![params]).await,
            Self::Postgres(transaction) => transaction.execute(statement, params).await,
        }
    }

    /// Inserts many rows. `into` is the table with its columns: `audit (id, name)`.
    pub(crate) async fn insert(&mut self, into: &str, rows: Vec<Vec<SqlValue>>) -> Result<()> {
        self.insert_with(into, rows, "").await
    }

    /// As [`Self::insert`], with an `ON CONFLICT` clause.
    pub(crate) async fn insert_with(
        &mut self,
        into: &str,
        rows: Vec<Vec<SqlValue>>,
        clause: &str,
    ) -> Result<()> {
        let Some(width) = rows.first().map(Vec::len) else { return Ok(()) };
        let statement = |rows: usize| {
            let row =
                |row| (1..=width).map(|column| format!("${}", row * width + column)).collect::<Vec<_>>();
            let values: Vec<String> = (0..rows).map(|index| format!("({})", row(index).join(","))).collect();
            format!("INSERT INTO {into} VALUES {} {clause}", values.join(","))
        };
        match self {
            Self::Sqlite(transaction) => transaction.execute_each(&statement(1), rows).await.map(drop),
            Self::Postgres(transaction) => {
                let mut rows = rows.into_iter();
                while rows.len() > 0 {
                    // Powers of two keep the number of distinct prepared statements small.
                    let count = 1 << rows.len().min(MOST_PARAMETERS / width).ilog2();
                    transaction
                        .execute(&statement(count), rows.by_ref().take(count).flatten().collect())
                        .await?;
                }
                Ok(())
            }
        }
    }

    pub(crate) async fn run_script(&mut self, script: &'static str) -> Result<()> {
        match self {
            Self::Sqlite(transaction) => transaction.run_script(script).await,
            Self::Postgres(transaction) => transaction.run_script(script).await,
        }
    }

    /// Waits until no other transaction, of any replica, holds the lock of this name.
    pub(crate) async fn lock(&mut self, name: &str) -> Result<()> {
        if matches!(self, Self::Postgres(_)) {
            self.execute("SELECT pg_advisory_xact_lock(hashtextextended($1, 0))", params![name]).await?;
        }
        Ok(())
    }

    pub(crate) async fn commit(self) -> Result<()> {
        match self {
            Self::Sqlite(mut transaction) => transaction.run_script("COMMIT").await,
            Self::Postgres(transaction) => transaction.commit().await,
        }
    }
}

fn unavailable(place: impl Display, cause: impl Display, hint: &str) -> Error {
    Error::new(ErrorCode::StateUnavailable, format!("Quern's own state in {place} failed: {cause}"))
        .with_hint(hint)
}
