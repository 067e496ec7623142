//! Runs gold SQL. A benchmark's runs on its own store, so that a fault in Quern cannot agree with itself.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use quern_core::{Error, ErrorCode, Request, Result, Secret};
use quern_runtime::Quern;
use quern_service::SqlRequest;
use rusqlite::config::DbConfig;
use rusqlite::types::ValueRef;
use sqlparser::ast::{Expr, OrderByExpr, OrderByKind, OrderByOptions, OrderBySort, Statement, Value};
use sqlparser::dialect::{Dialect, DuckDbDialect, PostgreSqlDialect, SQLiteDialect};
use sqlx::postgres::{PgConnectOptions, PgPoolOptions, PgRow};
use sqlx::{AssertSqlSafe, Column, PgPool, Row, TypeInfo};

use super::compare::{self, Gold, ResultRow};
use super::datum::Datum;
use crate::suite::Case;

const GOLD_TIME: Duration = Duration::from_secs(60);

pub(crate) enum Oracle {
    Quern,
    Sqlite(PathBuf),
    Postgres(PgPool),
}

impl Oracle {
    pub(crate) fn postgres(url: &Secret) -> Result<Self> {
        let options: PgConnectOptions =
            url.expose().parse().map_err(|_| Error::internal("a loaded database has no URL"))?;
        let limits = [
            ("statement_timeout", GOLD_TIME.as_millis().to_string()),
            ("default_transaction_read_only", "on".to_owned()),
        ];
        Ok(Self::Postgres(PgPoolOptions::new().max_connections(2).connect_lazy_with(options.options(limits))))
    }

    pub(super) async fn gold(&self, sql: &str, case: &Case, quern: &Quern) -> Result<Gold> {
        let dataset = case.dataset.as_deref();
        let rows = self.rows(sql, quern, dataset).await?;
        let width = rows.first().map_or(0, Vec::len);
        let mut gold = Gold { sql: Some(sql.to_owned()), rows, ..Gold::default() };
        let readings = self.with_ties_broken(sql, width, true).zip(self.with_ties_broken(sql, width, false));
        let is_ordered = case.expected.ordered.unwrap_or(readings.is_some());
        gold.runs = is_ordered.then(|| (0..gold.rows.len()).map(|at| at..at + 1).collect());
        // Where ties cannot be found, as with a column that has no order, the gold's own order stands.
        if let Some((rising, falling)) = readings
            && let (Ok(rising), Ok(falling)) =
                (self.rows(&rising, quern, dataset).await, self.rows(&falling, quern, dataset).await)
            && rising.len() == gold.rows.len()
        {
            gold.cuts_a_tie = !compare::same_rows(&rising, &falling, 0.0);
            gold.runs = is_ordered.then(|| compare::runs_of_ties(&rising, &falling));
        }
        Ok(gold)
    }

    /// The statement, sorted by every column after its own `ORDER BY`. None where it has no such clause.
    fn with_ties_broken(&self, sql: &str, width: usize, is_rising: bool) -> Option<String> {
        let dialect: &dyn Dialect = match self {
            Self::Quern => &DuckDbDialect {},
            Self::Sqlite(_) => &SQLiteDialect {},
            Self::Postgres(_) => &PostgreSqlDialect {},
        };
        let Statement::Query(mut query) = sqlparser::parser::Parser::parse_sql(dialect, sql).ok()?.pop()?
        else {
            return None;
        };
        if let OrderByKind::Expressions(keys) = &mut query.order_by.as_mut()?.kind {
            keys.extend((1..=width).map(|column| OrderByExpr {
                expr: Expr::value(Value::Number(column.to_string(), false)),
                options: OrderByOptions {
                    sort: Some(if is_rising { OrderBySort::Asc } else { OrderBySort::Desc }),
                    nulls_first: Some(is_rising),
                },
                with_fill: None,
            }));
        }
        Some(query.to_string())
    }

    async fn rows(&self, sql: &str, quern: &Quern, dataset: Option<&str>) -> Result<Vec<ResultRow>> {
        let failed = |cause: String| Error::new(ErrorCode::QueryFailed, cause);
        match self {
            Self::Quern => {
                let statement = SqlRequest::new(sql, dataset.map(str::to_owned));
                let answer = quern.service().sql(statement, &Request::local()).await;
                match answer.error {
                    Some(error) => Err(error),
                    None if answer.truncated => {
                        Err(failed("its result has too many rows to compare".to_owned()))
                    }
                    None => Ok(compare::rows_of(&answer)),
                }
            }
            Self::Sqlite(file) => {
                let (file, sql) = (file.clone(), sql.to_owned());
                let read = tokio::task::spawn_blocking(move || sqlite_rows(&file, &sql)).await;
                read.map_err(Error::internal)?.map_err(|cause| failed(cause.to_string()))
            }
            Self::Postgres(pool) => postgres_rows(pool, sql).await.map_err(|cause| failed(cause.to_string())),
        }
    }
}

fn sqlite_rows(file: &Path, sql: &str) -> rusqlite::Result<Vec<ResultRow>> {
    let mut connection =
        rusqlite::Connection::open_with_flags(file, rusqlite::OpenFlags::SQLITE_OPEN_READ_ONLY)?;
    // Spider writes text in double quotes.
    connection.set_db_config(DbConfig::SQLITE_DBCONFIG_DQS_DML, true)?;
    connection.set_limit(rusqlite::limits::Limit::SQLITE_LIMIT_ATTACHED, 0)?;
    let started = Instant::now();
    connection.progress_handler(100_000, Some(move || started.elapsed() > GOLD_TIME))?;
    let mut statement = connection.prepare(sql)?;
    let width = statement.column_count();
    let cell = |value: ValueRef| match value {
        ValueRef::Null => Datum::Null,
        ValueRef::Integer(number) => Datum::Integer(number.into()),
        ValueRef::Real(number) => Datum::Real(number),
        ValueRef::Text(bytes) | ValueRef::Blob(bytes) => Datum::text(&String::from_utf8_lossy(bytes)),
    };
    statement.query_map([], |row| (0..width).map(|at| row.get_ref(at).map(cell)).collect())?.collect()
}

async fn postgres_rows(pool: &PgPool, sql: &str) -> sqlx::Result<Vec<ResultRow>> {
    // With no parameters every value arrives as text.
    let rows = sqlx::raw_sql(AssertSqlSafe(sql)).fetch_all(pool).await?;
    rows.iter().map(|row| (0..row.len()).map(|at| postgres_cell(row, at)).collect()).collect()
}

fn postgres_cell(row: &PgRow, at: usize) -> sqlx::Result<Datum> {
    let Some(text) = row.try_get_unchecked::<Option<&str>, _>(at)? else { return Ok(Datum::Null) };
    Ok(match row.column(at).type_info().name() {
        "NUMERIC" | "FLOAT4" | "FLOAT8" => Datum::number(text),
        "BOOL" => Datum::Integer((text == "t").into()),
        _ => Datum::text(text),
    })
}
