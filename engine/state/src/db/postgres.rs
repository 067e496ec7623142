//! The state in a PostgreSQL database, which replicas can share.

use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use futures::FutureExt;
use quern_core::{Error, Result, Secret};
use quern_postgres::{self as postgres, Lease, Parameters, Pool, Reply, Server, Settings, Statement, Type};

use super::{Row, SqlValue, unavailable};

const MOST_CONNECTIONS: usize = 8;
const TIME_TO_BEGIN: Duration = Duration::from_secs(10);
const HINT: &str = "check `store.url`, and that the server is up";

pub(crate) struct Database {
    pool: Arc<Pool>,
    url: Secret,
}

impl Database {
    pub(super) fn open(url: &Secret, root: &Path) -> Result<Self> {
        let server = Parameters::of_url(url.expose()).and_then(|parameters| Server::new(parameters, root));
        let server = server.map_err(|cause| failure(url, &cause))?;
        server.warnings.iter().for_each(|warning| tracing::warn!("`store.url`: {warning}"));
        Ok(Self { pool: Pool::new(server, MOST_CONNECTIONS), url: url.clone() })
    }

    pub(super) async fn query(&self, statement: &str, params: Vec<SqlValue>) -> Result<Vec<Row>> {
        let mut transaction = self.begin("READ ONLY").await?;
        let rows = transaction.query(statement, params).await?;
        transaction.commit().await.map(|()| rows)
    }

    /// `modes` follows `BEGIN`.
    pub(super) async fn begin(&self, modes: &str) -> Result<Transaction> {
        let settings = Settings::new();
        let begun = self.pool.lease(&settings, |connection, _| connection.begin(modes, &[]).boxed());
        let late = |_| unavailable("PostgreSQL", format!("no answer in {TIME_TO_BEGIN:?}"), HINT);
        let begun = tokio::time::timeout(TIME_TO_BEGIN, begun).await.map_err(late)?;
        let (connection, ()) = begun.map_err(|cause| failure(&self.url, &cause))?;
        Ok(Transaction { connection: connection.into(), url: self.url.clone() })
    }
}

pub(crate) struct Transaction {
    connection: Box<Lease>,
    url: Secret,
}

impl Transaction {
    pub(super) async fn query(&mut self, statement: &str, params: Vec<SqlValue>) -> Result<Vec<Row>> {
        read(&self.run(bound(statement, params)).await?).map_err(|cause| failure(&self.url, &cause))
    }

    pub(super) async fn execute(&mut self, statement: &str, params: Vec<SqlValue>) -> Result<u64> {
        Ok(self.run(bound(statement, params)).await?.count)
    }

    /// `DO` makes one statement of many.
    pub(super) async fn run_script(&mut self, script: &'static str) -> Result<()> {
        let block = format!("DO $block$ BEGIN EXECUTE $script${script}$script$; END $block$");
        self.run(Statement::once(block)).await.map(drop)
    }

    pub(super) async fn commit(mut self) -> Result<()> {
        let ended = self.connection.unless_stalled(async |connection| connection.commit().await);
        ended.await.map_err(|cause| failure(&self.url, &cause))
    }

    async fn run(&mut self, statement: Statement) -> Result<Reply> {
        let reply = self.connection.unless_stalled(async |connection| connection.query(statement).await);
        reply.await.map_err(|cause| failure(&self.url, &cause))
    }
}

/// Statements are this crate's own text; values only ever arrive as parameters.
fn bound(statement: &str, params: Vec<SqlValue>) -> Statement {
    params.into_iter().fold(Statement::new(statement), |statement, cell| match cell {
        SqlValue::Integer(number) => statement.bind(Type::INT8, number),
        SqlValue::Real(number) => statement.bind(Type::FLOAT8, number),
        SqlValue::Text(text) => statement.bind(Type::TEXT, text),
        SqlValue::Bytes(bytes) => statement.bind(Type::BYTEA, bytes),
    })
}

fn read(reply: &Reply) -> postgres::Result<Vec<Row>> {
    let cells = |row: &postgres::Row| {
        let cells = reply.columns.iter().enumerate().map(|(index, column)| {
            Ok(match Type::from_oid(column.oid) {
                Some(Type::INT8) => SqlValue::Integer(row.get(index)?),
                Some(Type::INT4) => SqlValue::Integer(row.get::<Option<i32>>(index)?.map(i64::from)),
                Some(Type::BOOL) => SqlValue::Integer(row.get::<Option<bool>>(index)?.map(i64::from)),
                Some(Type::FLOAT8) => SqlValue::Real(row.get(index)?),
                Some(Type::BYTEA) => SqlValue::Bytes(row.get(index)?),
                _ => SqlValue::Text(row.get(index)?),
            })
        });
        cells.collect::<postgres::Result<_>>().map(Row)
    };
    reply.rows.iter().map(cells).collect()
}

fn failure(url: &Secret, cause: &postgres::Error) -> Error {
    unavailable("PostgreSQL", url.scrub(&cause.message), cause.hint.as_deref().unwrap_or(HINT))
}

#[cfg(test)]
mod tests {
    use quern_core::ErrorCode;
    use quern_testkit::{PgBouncer, PoolMode, ScratchPostgres};

    use super::*;

    fn impatient(url: &str) -> Database {
        Database::open(&Secret::new(format!("{url}?connect_timeout=3")), Path::new(".")).unwrap()
    }

    #[tokio::test]
    async fn a_server_that_stalls_in_mid_transaction_is_given_up_on() {
        let server = ScratchPostgres::with("");
        let pooler = PgBouncer::before(&server.url, PoolMode::Transaction);
        let database = impatient(&pooler.url);
        let (mut asking, ending) = (database.begin("").await.unwrap(), database.begin("").await.unwrap());
        pooler.stall();

        let both = futures::future::join(asking.execute("SELECT 1", Vec::new()), ending.commit());
        let (asked, ended) = tokio::time::timeout(Duration::from_secs(60), both).await.expect("they hang");
        for error in [asked.unwrap_err(), ended.unwrap_err()] {
            assert_eq!(error.code, ErrorCode::StateUnavailable);
            assert!(error.message.contains("no answer in 3s"), "{}", error.message);
        }
    }

    #[tokio::test]
    async fn a_long_statement_on_a_live_server_is_waited_for() {
        let server = ScratchPostgres::with("");
        let rows = impatient(&server.url).query("SELECT 1 FROM pg_sleep(7)", Vec::new()).await;
        assert_eq!(rows.unwrap().len(), 1);
    }
}
