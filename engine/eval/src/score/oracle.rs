//! Runs gold SQL. A benchmark's runs on its own store, so that a fault in Quern cannot agree with itself.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use chrono::{DateTime, NaiveTime, TimeDelta};
use duckdb::types::Value as DuckValue;
use itertools::Itertools;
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
    Duckdb(PathBuf),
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
            Self::Quern | Self::Duckdb(_) => &DuckDbDialect {},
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
        match self {
            Self::Quern => {
                let statement = SqlRequest::new(sql, dataset.map(str::to_owned));
                let answer = quern.service().sql(statement, &Request::local()).await;
                match answer.error {
                    Some(error) => Err(error),
                    None if answer.truncated => Err(failed("its result has too many rows to compare")),
                    None => Ok(compare::rows_of(&answer)),
                }
            }
            Self::Sqlite(file) => {
                let (file, sql) = (file.clone(), sql.to_owned());
                let read = tokio::task::spawn_blocking(move || sqlite_rows(&file, &sql)).await;
                read.map_err(Error::internal)?.map_err(failed)
            }
            Self::Duckdb(file) => duckdb_rows(file, sql).await,
            Self::Postgres(pool) => postgres_rows(pool, sql).await.map_err(failed),
        }
    }
}

fn failed(cause: impl ToString) -> Error {
    Error::new(ErrorCode::QueryFailed, cause.to_string())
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

async fn duckdb_rows(file: &Path, sql: &str) -> Result<Vec<ResultRow>> {
    let open = || {
        let config = duckdb::Config::default().access_mode(duckdb::AccessMode::ReadOnly)?;
        let sealed = config.enable_autoload_extension(false)?.enable_external_access(false)?;
        duckdb::Connection::open_with_flags(file, sealed)
    };
    let (connection, sql) = (open().map_err(failed)?, sql.to_owned());
    let running = connection.interrupt_handle();
    let reading = tokio::task::spawn_blocking(move || -> duckdb::Result<Vec<Vec<DuckValue>>> {
        let mut statement = connection.prepare(&sql)?;
        statement
            .query_map([], |row| (0..row.as_ref().column_count()).map(|at| row.get(at)).collect())?
            .collect()
    });
    let Ok(read) = tokio::time::timeout(GOLD_TIME, reading).await else {
        running.interrupt();
        return Err(failed(format!("it took more than {} seconds", GOLD_TIME.as_secs())));
    };
    let rows = read.map_err(Error::internal)?.map_err(failed)?;
    rows.iter().map(|row| row.iter().map(duckdb_cell).collect()).collect()
}

fn duckdb_cell(value: &DuckValue) -> Result<Datum> {
    let instant = |since_epoch| {
        let time = DateTime::UNIX_EPOCH.naive_utc().checked_add_signed(since_epoch);
        time.map(Datum::Instant).ok_or_else(|| failed("its result has a date that is out of range"))
    };
    Ok(match value {
        DuckValue::Null => Datum::Null,
        DuckValue::Boolean(flag) => Datum::Integer((*flag).into()),
        DuckValue::TinyInt(number) => Datum::Integer((*number).into()),
        DuckValue::SmallInt(number) => Datum::Integer((*number).into()),
        DuckValue::Int(number) => Datum::Integer((*number).into()),
        DuckValue::BigInt(number) => Datum::Integer((*number).into()),
        DuckValue::UBigInt(number) => Datum::Integer((*number).into()),
        DuckValue::HugeInt(number) => Datum::Integer(*number),
        DuckValue::Float(number) => Datum::Real((*number).into()),
        DuckValue::Double(number) => Datum::Real(*number),
        DuckValue::Decimal(number) => Datum::number(&number.to_string()),
        DuckValue::Text(text) => Datum::text(text),
        DuckValue::Date32(days) => instant(TimeDelta::days((*days).into()))?,
        DuckValue::Timestamp(unit, count) => instant(TimeDelta::microseconds(unit.to_micros(*count)))?,
        DuckValue::Time64(unit, count) => {
            let time = NaiveTime::MIN + TimeDelta::microseconds(unit.to_micros(*count));
            Datum::Text(time.to_string())
        }
        DuckValue::List(items) => Datum::List(items.iter().map(duckdb_cell).try_collect()?),
        DuckValue::Struct(fields) => {
            let sorted = fields.iter().sorted_by_key(|(name, _)| name);
            let read = sorted.map(|(name, field)| duckdb_cell(field).map(|cell| (name.clone(), cell)));
            Datum::Document(read.try_collect()?)
        }
        other => return Err(failed(format!("{other:?} cannot be compared; cast it to a number or to text"))),
    })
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
