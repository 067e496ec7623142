//! Runs native SQL: in one round trip, once its parameters' and columns' types are known.

use std::collections::HashMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use futures::FutureExt;
use parking_lot::Mutex;
use quern_core::{ColumnSchema, DataType, Request, Result, Value};
use quern_postgres::{self as postgres, ColumnDescription, Connection, Oid, Row, Statement, Type};

use super::introspect::{TYPE_NAME, table_refs};
use super::row_security::restrictions;
use super::server::Server;
use super::types::{self, Extent, NativeType};
use super::wire;
use crate::builder::BatchBuilder;
use crate::native::sql::{GuardedSql, function_refusal};
use crate::{Author, NativeRows, Restriction, failure, json_rows};

/// How long a statement's columns are trusted, since a table under `SELECT *` may gain or lose some.
const PLAN_LIFETIME: Duration = Duration::from_secs(2);

#[derive(Default)]
pub(super) struct Statements {
    plans: Mutex<HashMap<(String, Author, usize), Arc<Plan>>>,
}

/// The statement inside another, which gives columns that Quern can decode.
struct Plan {
    sql: String,
    /// A literal such as `'today'` is read when the statement is prepared, so that cannot be kept.
    names_the_present: bool,
    /// Each one's type, and whether that is an array.
    parameters: Vec<(Oid, bool)>,
    columns: Vec<ColumnSchema>,
    wire_types: Vec<Oid>,
    restrictions: Vec<Restriction>,
    made: Instant,
    is_being_replaced: AtomicBool,
}

impl Statements {
    pub(super) async fn run(
        &self,
        server: &Server,
        (sql, params): (&str, &[Value]),
        author: Author,
        max_rows: usize,
        request: &Request,
    ) -> Result<NativeRows> {
        let key = (sql.to_owned(), author, max_rows);
        let mut cached = self.plans.lock().get(&key).filter(|plan| plan.may_serve()).cloned();
        loop {
            let was_cached = cached.is_some();
            let plan = match cached.take() {
                Some(plan) => plan,
                None => {
                    let plan = Arc::new(Plan::new(server, sql, author, max_rows, request).await?);
                    let mut plans = self.plans.lock();
                    plans.retain(|_, plan| plan.made.elapsed() < 2 * PLAN_LIFETIME);
                    plans.insert(key.clone(), plan.clone());
                    plan
                }
            };
            if plan.parameters.len() != params.len() {
                return Err(failure::parameter_count(&server.source, plan.parameters.len(), params.len()));
            }
            let notes = Restriction::notes(&plan.restrictions)?;
            let reply = server
                .run(request, |connection, _| connection.query_and_undo(plan.bound(params)).boxed())
                .await?;
            if !was_cached || wire_types(&reply.columns) == plan.wire_types {
                return Ok(NativeRows { notes, ..plan.decode(&server.source, &reply.rows, max_rows)? });
            }
        }
    }
}

impl Plan {
    async fn new(
        server: &Server,
        sql: &str,
        author: Author,
        max_rows: usize,
        request: &Request,
    ) -> Result<Self> {
        let guarded = super::guard::RULES.guard(sql, author)?;
        if !guarded.dotted_names.is_empty() {
            let functions = Statement::new(include_str!("dotted_functions.sql"))
                .bind(Type::TEXT_ARRAY, &guarded.dotted_names);
            let found = server.run(request, |connection, _| {
                async { connection.query(functions.clone()).await?.values::<String>() }.boxed()
            });
            if let Some(function) = found.await?.first() {
                return Err(function_refusal(function));
            }
        }
        server
            .run(request, |connection, _| {
                Self::describe(connection, &server.source, &guarded, max_rows).boxed()
            })
            .await
    }

    async fn describe(
        connection: &mut Connection,
        source: &str,
        guarded: &GuardedSql,
        max_rows: usize,
    ) -> postgres::Result<Self> {
        let inner = guarded.text();
        let relations =
            Statement::new(include_str!("named_relations.sql")).bind(Type::TEXT_ARRAY, &guarded.tables);
        let replies = connection.batch(&[Statement::described(&inner), relations]).await?;
        let (described, tables) = (&replies[0], table_refs(source, &replies[1])?);
        let names = Statement::new(format!(
            "SELECT ({TYPE_NAME}) FROM (SELECT *, -1 AS atttypmod FROM unnest($1) WITH ORDINALITY AS t(atttypid, place)) a \
             ORDER BY place"
        ));
        let of_types = [wire_types(&described.columns), described.parameters.clone()];
        let names =
            connection.batch(&of_types.map(|types| names.clone().bind(Type::OID_ARRAY, types))).await?;
        let columns = described.columns.iter().zip(names[0].values()?);
        let columns: Vec<ColumnSchema> =
            columns.map(|(column, native)| result_column(&column.name, native)).collect();
        let are_arrays = names[1].values()?.into_iter().map(|native| NativeType::parse(native).is_array());

        let aliases: Vec<String> = (1..=columns.len()).map(|number| format!("c{number}")).collect();
        let reads: Vec<String> =
            columns.iter().zip(&aliases).map(|(column, alias)| types::read(column, alias)).collect();
        let aliases = if aliases.is_empty() { String::new() } else { format!("({})", aliases.join(", ")) };
        let limit = i64::try_from(max_rows).unwrap_or(i64::MAX).saturating_add(1);
        let sql = format!("SELECT {} FROM ({inner}) AS result{aliases} LIMIT {limit}", reads.join(", "));
        let wire_types = wire_types(&connection.query(Statement::described(&sql)).await?.columns);
        Ok(Self {
            names_the_present: names_the_present(&inner),
            sql,
            parameters: described.parameters.iter().copied().zip(are_arrays).collect(),
            columns,
            wire_types,
            restrictions: restrictions(connection, &tables, &inner).await?,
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

    fn bound(&self, params: &[Value]) -> Statement {
        let statement =
            if self.names_the_present { Statement::once(&self.sql) } else { Statement::new(&self.sql) };
        params.iter().zip(&self.parameters).fold(statement, |statement, (value, (oid, is_array))| {
            statement.bind_written(*oid, parameter_text(value, *is_array))
        })
    }

    fn decode(&self, source: &str, rows: &[Row], max_rows: usize) -> Result<NativeRows> {
        let mut batch = BatchBuilder::new(&self.columns);
        for row in rows {
            for (at, builder) in batch.columns.iter_mut().enumerate() {
                let Some(bytes) = row.bytes(at) else {
                    builder.push_null();
                    continue;
                };
                if wire::push(builder, bytes).is_none() {
                    let cause =
                        format!("`{}` holds a value that Quern cannot represent", self.columns[at].name);
                    return Err(failure::failed(source, cause).with_hint("cast it to text"));
                }
            }
            batch.end_row(0);
        }
        let types: Vec<DataType> = self.columns.iter().map(|column| column.data_type.clone()).collect();
        let columns = self.columns.iter().map(|column| match column.native_type.as_str() {
            "numeric" => (column.name.clone(), DataType::Other("DECIMAL".to_owned())),
            _ => (column.name.clone(), column.data_type.clone()),
        });
        Ok(NativeRows::new(columns, json_rows(&batch.take()?, &types)?, max_rows))
    }
}

fn names_the_present(sql: &str) -> bool {
    let sql = sql.to_lowercase().replace("now(", "");
    sql.split(|letter: char| !letter.is_alphabetic())
        .any(|word| ["now", "today", "tomorrow", "yesterday"].contains(&word))
}

fn wire_types(columns: &[ColumnDescription]) -> Vec<Oid> {
    columns.iter().map(|column| column.oid).collect()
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
