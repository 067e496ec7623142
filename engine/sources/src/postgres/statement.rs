//! Runs native SQL: in one round trip, once its parameters' and columns' types are known.

use std::collections::HashMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use futures::FutureExt;
use parking_lot::Mutex;
use quern_core::{ColumnSchema, DataType, Error, Result, ResultColumn, Value};
use sqlx::postgres::types::Oid;
use sqlx::postgres::{PgRow, PgTypeInfo};
use sqlx::{AssertSqlSafe, Column, Either, Executor, PgConnection, Row, SqlSafeStr, Statement, ValueRef};

use super::introspect::TYPE_NAME;
use super::pool::{Pool, Session};
use super::types::{self, Extent, NativeType};
use super::wire;
use crate::builder::BatchBuilder;
use crate::native::sql::{GuardedSql, function_refusal, guard};
use crate::{Author, NativeRows, SourceKind, failure, json_rows};

/// How long a statement's columns are trusted, since a table under `SELECT *` may gain or lose some.
const PLAN_LIFETIME: Duration = Duration::from_secs(2);

#[derive(Default)]
pub(super) struct Statements {
    plans: Mutex<HashMap<(String, Author, usize), Arc<Plan>>>,
}

/// The statement inside another, which takes each parameter as text and gives columns that Quern can decode.
struct Plan {
    sql: Arc<str>,
    parameter_types: Vec<String>,
    columns: Vec<ColumnSchema>,
    wire_types: Vec<Option<Oid>>,
    made: Instant,
    is_being_replaced: AtomicBool,
}

impl Statements {
    pub(super) async fn run(
        &self,
        pool: &Arc<Pool>,
        (sql, params): (&str, &[Value]),
        author: Author,
        max_rows: usize,
    ) -> Result<NativeRows> {
        let key = (sql.to_owned(), author, max_rows);
        let mut cached = self.plans.lock().get(&key).filter(|plan| plan.may_serve()).cloned();
        loop {
            let was_cached = cached.is_some();
            let plan = match cached.take() {
                Some(plan) => plan,
                None => {
                    let plan = Arc::new(Plan::new(pool, sql, author, max_rows).await?);
                    let mut plans = self.plans.lock();
                    plans.retain(|_, plan| plan.made.elapsed() < 2 * PLAN_LIFETIME);
                    plans.insert(key.clone(), plan.clone());
                    plan
                }
            };
            if plan.parameter_types.len() != params.len() {
                return Err(failure::parameter_count(
                    &pool.server.source,
                    plan.parameter_types.len(),
                    params.len(),
                ));
            }
            let rows = pool.run(|session, _| plan.fetch(session, params).boxed()).await?;
            if !was_cached || rows.first().is_none_or(|row| wire_types(row.columns()) == plan.wire_types) {
                return plan.decode(&pool.server.source, &rows, max_rows);
            }
        }
    }
}

impl Plan {
    async fn new(pool: &Arc<Pool>, sql: &str, author: Author, max_rows: usize) -> Result<Self> {
        let guarded = guard(SourceKind::Postgres, sql, author)?;
        if !guarded.dotted_names.is_empty() {
            let names = &guarded.dotted_names;
            let function = pool.run(|session, _| {
                let query = sqlx::query_scalar::<_, String>(include_str!("dotted_functions.sql"));
                query.bind(names).fetch_optional(&mut session.connection).boxed()
            });
            if let Some(function) = function.await? {
                return Err(function_refusal(&function));
            }
        }
        pool.run(|session, _| Self::describe(session, &guarded, max_rows).boxed()).await
    }

    async fn describe(session: &mut Session, guarded: &GuardedSql, max_rows: usize) -> sqlx::Result<Self> {
        session.begin().await?;
        let connection = &mut session.connection;
        let statement = prepare_afresh(connection, &guarded.text(), &[]).await?;
        let parameters: Vec<Option<Oid>> = match statement.parameters() {
            Some(Either::Left(types)) => types.iter().map(PgTypeInfo::oid).collect(),
            _ => Vec::new(),
        };
        let names =
            "SELECT format_type(type, -1) FROM unnest($1) WITH ORDINALITY AS t(type, place) ORDER BY place";
        let parameter_types: Vec<String> =
            sqlx::query_scalar(names).bind(parameters).fetch_all(&mut *connection).await?;
        let names = format!(
            "SELECT ({TYPE_NAME}) FROM (SELECT *, -1 AS atttypmod FROM unnest($1) WITH ORDINALITY AS t(atttypid, place)) a \
             ORDER BY place"
        );
        let names =
            sqlx::query_scalar::<_, String>(AssertSqlSafe(names)).bind(wire_types(statement.columns()));
        let native_types = names.fetch_all(&mut *connection).await?;
        let columns: Vec<ColumnSchema> = statement
            .columns()
            .iter()
            .zip(native_types)
            .map(|(column, native)| result_column(column.name(), native))
            .collect();

        let inner = guarded.with_parameters(|number| {
            let name = parameter_types.get(number.wrapping_sub(1)).map_or("text", String::as_str);
            format!("CAST(${number} AS {name})")
        });
        let aliases: Vec<String> = (1..=columns.len()).map(|number| format!("c{number}")).collect();
        let reads: Vec<String> =
            columns.iter().zip(&aliases).map(|(column, alias)| types::read(column, alias)).collect();
        let aliases = if aliases.is_empty() { String::new() } else { format!("({})", aliases.join(", ")) };
        let limit = i64::try_from(max_rows).unwrap_or(i64::MAX).saturating_add(1);
        let sql = format!("SELECT {} FROM ({inner}) AS result{aliases} LIMIT {limit}", reads.join(", "));
        let texts = vec![<String as sqlx::Type<sqlx::Postgres>>::type_info(); parameter_types.len()];
        let wire_types = wire_types(prepare_afresh(connection, &sql, &texts).await?.columns());
        session.execute("ROLLBACK").await?;
        Ok(Self {
            sql: sql.into(),
            parameter_types,
            columns,
            wire_types,
            made: Instant::now(),
            is_being_replaced: false.into(),
        })
    }

    /// The first caller to find it old makes the next, and the others use it a little longer.
    fn may_serve(&self) -> bool {
        let age = self.made.elapsed();
        age < PLAN_LIFETIME
            || (age < 2 * PLAN_LIFETIME && self.is_being_replaced.swap(true, Ordering::Relaxed))
    }

    async fn fetch(&self, session: &mut Session, params: &[Value]) -> sqlx::Result<Vec<PgRow>> {
        let mut query = sqlx::query(AssertSqlSafe(self.sql.clone()));
        for (value, type_name) in params.iter().zip(&self.parameter_types) {
            query = query.bind(parameter_text(value, type_name.ends_with("[]")));
        }
        if session.is_read_only {
            return query.fetch_all(&mut session.connection).await;
        }
        session.begin().await?;
        let rows = query.fetch_all(&mut session.connection).await?;
        session.execute("ROLLBACK").await.map(|()| rows)
    }

    fn decode(&self, source: &str, rows: &[PgRow], max_rows: usize) -> Result<NativeRows> {
        let mut batch = BatchBuilder::new(&self.columns);
        for row in rows {
            for (at, builder) in batch.columns.iter_mut().enumerate() {
                let value = row.try_get_raw(at).map_err(Error::internal)?;
                if value.is_null() {
                    builder.push_null();
                } else if wire::push(builder, value.as_bytes().map_err(Error::internal)?).is_none() {
                    let cause =
                        format!("`{}` holds a value that Quern cannot represent", self.columns[at].name);
                    return Err(failure::failed(source, cause).with_hint("cast it to text"));
                }
            }
            batch.end_row(0);
        }
        let types: Vec<DataType> = self.columns.iter().map(|column| column.data_type.clone()).collect();
        let columns = self.columns.iter().map(|column| ResultColumn {
            name: column.name.clone(),
            type_name: match column.native_type.as_str() {
                "numeric" => "DECIMAL".to_owned(),
                _ => column.data_type.to_string(),
            },
        });
        Ok(NativeRows::new(columns.collect(), json_rows(&batch.take()?, &types)?, max_rows))
    }
}

/// sqlx remembers a statement's columns by its text, so each text is made new.
async fn prepare_afresh(
    connection: &mut PgConnection,
    sql: &str,
    parameters: &[PgTypeInfo],
) -> sqlx::Result<sqlx::postgres::PgStatement> {
    let sql = AssertSqlSafe(format!("{sql} /* {} */", uuid::Uuid::new_v4()));
    connection.prepare_with(sql.into_sql_str(), parameters).await
}

fn wire_types(columns: &[sqlx::postgres::PgColumn]) -> Vec<Option<Oid>> {
    columns.iter().map(|column| column.type_info().oid()).collect()
}

/// Nothing is known of the values, so a `numeric` travels as its digits and any array as JSON.
fn result_column(name: &str, native_type: String) -> ColumnSchema {
    let native = NativeType::parse(&native_type);
    let data_type = native
        .data_type(Extent { is_irregular: native.is_numeric() || native.is_array(), ..Extent::default() });
    ColumnSchema { native_type, ..ColumnSchema::new(name, data_type) }
}

fn parameter_text(value: &Value, is_array: bool) -> Option<String> {
    Some(match value {
        Value::Null => return None,
        Value::Bytes(bytes) => format!("\\x{}", hex::encode(bytes)),
        Value::List(items) if is_array => {
            let items = items.iter().map(|item| match (item, parameter_text(item, true)) {
                (_, None) => "NULL".to_owned(),
                (Value::List(_), Some(inner)) => inner,
                (_, Some(text)) => format!("\"{}\"", text.replace('\\', "\\\\").replace('"', "\\\"")),
            });
            format!("{{{}}}", items.collect::<Vec<_>>().join(","))
        }
        other => other.to_string(),
    })
}
