//! Reads PostgreSQL's catalog, and measures the columns whose type does not say enough.

use std::collections::HashMap;
use std::sync::LazyLock;

use quern_core::names::quote_identifier;
use quern_core::{ColumnSchema, DataType, ForeignKey, TableRef, TableSchema};
use sqlx::{AssertSqlSafe, PgConnection, Row};

use super::dialect::{DEFAULT_SCHEMA, qualified};
use super::pool::Session;
use super::server::is_disconnection;
use super::types::{Extent, NativeType};

const SAMPLED_ROWS: u64 = 10_000;
const GUESSED_ROW_BYTES: u64 = 100;

pub(super) const TYPE_NAME: &str = include_str!("type_name.sql");
static COLUMNS: LazyLock<String> =
    LazyLock::new(|| include_str!("columns.sql").replace("{type_name}", TYPE_NAME));

pub(super) type Extents = HashMap<String, Extent>;

fn table_ref(source: &str, schema: String, table: String) -> TableRef {
    TableRef {
        source: source.to_owned(),
        schema: Some(schema).filter(|schema| schema != DEFAULT_SCHEMA),
        table,
    }
}

pub(super) async fn tables(connection: &mut PgConnection, source: &str) -> sqlx::Result<Vec<TableRef>> {
    let rows = sqlx::raw_sql(include_str!("tables.sql")).fetch_all(connection).await?;
    rows.iter().map(|row| Ok(table_ref(source, row.try_get(0)?, row.try_get(1)?))).collect()
}

/// The columns as declared, each typed as text.
pub(super) async fn columns(
    connection: &mut PgConnection,
    table: &TableRef,
) -> sqlx::Result<Vec<ColumnSchema>> {
    let rows: Vec<(String, String, bool, Option<String>)> =
        sqlx::query_as(COLUMNS.as_str()).bind(qualified(table)).fetch_all(connection).await?;
    let columns = rows.into_iter().map(|(name, native_type, nullable, comment)| ColumnSchema {
        native_type,
        nullable,
        comment,
        ..ColumnSchema::new(name, DataType::Text)
    });
    Ok(columns.collect())
}

/// Also gives `known` back, widened by what was measured now.
pub(super) async fn describe(
    session: &mut Session,
    table: &TableRef,
    mut known: Extents,
    in_full: bool,
) -> sqlx::Result<Option<(TableSchema, Extents)>> {
    let connection = &mut session.connection;
    let facts: Option<(bool, Option<String>, i64)> = sqlx::query_as(include_str!("table.sql"))
        .bind(qualified(table))
        .fetch_optional(&mut *connection)
        .await?;
    let Some((is_view, comment, analysed_rows)) = facts else { return Ok(None) };
    let mut schema = TableSchema {
        is_view,
        comment,
        ..TableSchema::new(table.clone(), columns(connection, table).await?)
    };
    read_keys(connection, &mut schema).await?;
    schema.estimated_rows = u64::try_from(analysed_rows).ok().filter(|rows| *rows > 0);
    measure(session, &mut schema, &mut known, in_full).await?;
    for column in &mut schema.columns {
        let extent = known.get(&column.name).copied().unwrap_or_default();
        column.data_type = NativeType::parse(&column.native_type).data_type(extent);
    }
    Ok(Some((schema, known)))
}

async fn read_keys(connection: &mut PgConnection, schema: &mut TableSchema) -> sqlx::Result<()> {
    type Key = (String, Vec<String>, String, String, Vec<String>);
    let keys: Vec<Key> =
        sqlx::query_as(include_str!("keys.sql")).bind(qualified(&schema.name)).fetch_all(connection).await?;
    for (kind, columns, target_schema, target, target_columns) in keys {
        match kind.as_str() {
            _ if columns.iter().any(|name| schema.column(name).is_none()) => {}
            "primary" => schema.primary_key = columns,
            "unique" => schema.unique_keys.push(columns),
            _ => {
                let target = table_ref(&schema.name.source, target_schema, target);
                schema.foreign_keys.push(ForeignKey { columns, target, target_columns });
            }
        }
    }
    Ok(())
}

/// An aggregate that gives the column's [`Extent`] as three integers.
fn extent_sql(column: &ColumnSchema, in_full: bool) -> Option<String> {
    let native = NativeType::parse(&column.native_type);
    let name = quote_identifier(&column.name);
    let of_value = |value: &str| {
        let number = format!("CAST({value} AS numeric)");
        if native.is_numeric() {
            let irregular = format!("({value} IS NOT NULL AND scale({number}) IS NULL)::int");
            [format!("length(trunc(abs({number}))::text)"), format!("scale({number})"), irregular]
        } else if native.is_interval() {
            // Arrow counts an interval's hours in 64 bits of nanoseconds.
            ["0".into(), "0".into(), format!("(abs(extract(epoch FROM {value})) > 9e9)::int")]
        } else {
            ["0".into(), "0".into(), "0".into()]
        }
    };
    let is_open_numeric = native.is_numeric() && native.declared_decimal().is_none();
    let [digits, scale, irregular] = if native.is_array() {
        let [digits, scale, irregular] =
            of_value("item").map(|figure| format!("(SELECT max({figure}) FROM unnest({name}) AS item)"));
        [digits, scale, format!("greatest({irregular}, (array_ndims({name}) > 1)::int)")]
    } else if is_open_numeric || (in_full && (native.is_numeric() || native.is_interval())) {
        of_value(&name)
    } else {
        return None;
    };
    (native.data_type(Extent::default()) != DataType::Json)
        .then(|| format!("ARRAY[max({digits}), max({scale}), max({irregular})]"))
}

/// Also counts the rows of a table that was never analysed.
async fn measure(
    session: &mut Session,
    schema: &mut TableSchema,
    known: &mut Extents,
    in_full: bool,
) -> sqlx::Result<()> {
    let measured: Vec<(&String, String)> = schema
        .columns
        .iter()
        .filter_map(|column| Some((&column.name, extent_sql(column, in_full)?)))
        .collect();
    if measured.is_empty() && (schema.is_view || schema.estimated_rows.is_some()) {
        return Ok(());
    }
    let relation = qualified(&schema.name);
    let names: Vec<String> = measured.iter().map(|(name, _)| quote_identifier(name)).collect();
    let figures: String = measured.iter().map(|(_, sql)| format!(", {sql}")).collect();
    // A slow view or a locked table must not hold up its description: a scan notices a wrong guess.
    let (patience, limit) = if in_full {
        ("", String::new())
    } else {
        ("SET LOCAL statement_timeout = 2000;", format!("LIMIT {SAMPLED_ROWS}"))
    };
    let sql = format!(
        "BEGIN READ ONLY; {patience} SELECT count(*), coalesce(pg_relation_size(to_regclass({})), 0){figures} \
         FROM (SELECT {} FROM {relation} {limit}) AS sample; COMMIT",
        quern_core::names::quote_text(&relation),
        names.join(", ")
    );
    let rows = match sqlx::raw_sql(AssertSqlSafe(sql)).fetch_all(&mut session.connection).await {
        Err(error) if !in_full && !is_disconnection(&error) => return session.execute("ROLLBACK").await,
        outcome => outcome?,
    };
    let row = rows.first().ok_or(sqlx::Error::RowNotFound)?;
    for (at, (name, _)) in measured.iter().enumerate() {
        let figures: Vec<Option<i32>> = row.try_get(at + 2)?;
        let figure = |at: usize| figures.get(at).copied().flatten().map_or(0, i32::unsigned_abs);
        let extent = known.entry((*name).clone()).or_default();
        extent.whole_digits = extent.whole_digits.max(figure(0));
        extent.scale = extent.scale.max(figure(1));
        extent.is_irregular |= figure(2) > 0;
    }
    let (counted, bytes) =
        (row.try_get::<i64, _>(0)?.unsigned_abs(), row.try_get::<i64, _>(1)?.unsigned_abs());
    if counted != SAMPLED_ROWS {
        schema.estimated_rows = Some(counted);
    } else if schema.estimated_rows.is_none() && !schema.is_view {
        schema.estimated_rows = Some(counted.max(bytes / GUESSED_ROW_BYTES));
    }
    Ok(())
}
