//! The state in a PostgreSQL database, which replicas can share.

use std::time::Duration;

use quern_core::{Error, Result, Secret};
use sqlx::postgres::{PgArguments, PgPoolOptions, PgRow};
use sqlx::query::Query;
use sqlx::{AssertSqlSafe, Column, PgPool, Postgres, Row as _, TypeInfo};

use super::{Cell, Row, unavailable};

const MOST_CONNECTIONS: u32 = 8;
const CONNECT_TIMEOUT: Duration = Duration::from_secs(10);

pub(crate) struct Database {
    pool: PgPool,
    url: Secret,
}

impl Database {
    pub(super) fn open(url: &Secret) -> Result<Self> {
        let options = PgPoolOptions::new().max_connections(MOST_CONNECTIONS).acquire_timeout(CONNECT_TIMEOUT);
        let pool = options.connect_lazy(url.expose()).map_err(|cause| failure(url, &cause))?;
        Ok(Self { pool, url: url.clone() })
    }

    pub(super) async fn query(&self, statement: &str, params: Vec<Cell>) -> Result<Vec<Row>> {
        let rows = bound(statement, params).fetch_all(&self.pool).await;
        rows.and_then(|rows| rows.iter().map(read).collect()).map_err(|cause| failure(&self.url, &cause))
    }

    pub(super) async fn begin(&self) -> Result<Transaction> {
        let inner = self.pool.begin().await.map_err(|cause| failure(&self.url, &cause))?;
        Ok(Transaction { inner, url: self.url.clone() })
    }
}

pub(crate) struct Transaction {
    inner: sqlx::Transaction<'static, Postgres>,
    url: Secret,
}

impl Transaction {
    pub(super) async fn query(&mut self, statement: &str, params: Vec<Cell>) -> Result<Vec<Row>> {
        let rows = bound(statement, params).fetch_all(&mut *self.inner).await;
        rows.and_then(|rows| rows.iter().map(read).collect()).map_err(|cause| failure(&self.url, &cause))
    }

    pub(super) async fn execute(&mut self, statement: &str, params: Vec<Cell>) -> Result<u64> {
        let done = bound(statement, params).execute(&mut *self.inner).await;
        done.map(|done| done.rows_affected()).map_err(|cause| failure(&self.url, &cause))
    }

    pub(super) async fn run_script(&mut self, script: &'static str) -> Result<()> {
        let done = sqlx::Executor::execute(&mut *self.inner, sqlx::raw_sql(script)).await;
        done.map(drop).map_err(|cause| failure(&self.url, &cause))
    }

    pub(super) async fn commit(self) -> Result<()> {
        self.inner.commit().await.map_err(|cause| failure(&self.url, &cause))
    }
}

/// Statements are this crate's own text; values only ever arrive as parameters.
fn bound(statement: &str, params: Vec<Cell>) -> Query<'static, Postgres, PgArguments> {
    params.into_iter().fold(sqlx::query(AssertSqlSafe(statement.to_owned())), |query, cell| match cell {
        Cell::Integer(number) => query.bind(number),
        Cell::Real(number) => query.bind(number),
        Cell::Text(text) => query.bind(text),
        Cell::Bytes(bytes) => query.bind(bytes),
    })
}

fn read(row: &PgRow) -> sqlx::Result<Row> {
    let cells = row.columns().iter().map(|column| {
        let index = column.ordinal();
        Ok(match column.type_info().name() {
            "INT8" => Cell::Integer(row.try_get(index)?),
            "INT4" => Cell::Integer(row.try_get::<Option<i32>, _>(index)?.map(i64::from)),
            "BOOL" => Cell::Integer(row.try_get::<Option<bool>, _>(index)?.map(i64::from)),
            "FLOAT8" => Cell::Real(row.try_get(index)?),
            "BYTEA" => Cell::Bytes(row.try_get(index)?),
            _ => Cell::Text(row.try_get(index)?),
        })
    });
    cells.collect::<sqlx::Result<_>>().map(Row)
}

fn failure(url: &Secret, cause: &sqlx::Error) -> Error {
    unavailable("PostgreSQL", url.scrub(&cause.to_string()), "check `store.url`, and that the server is up")
}
