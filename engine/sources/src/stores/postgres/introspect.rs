//! Reads PostgreSQL's catalog, and measures the columns whose type does not say enough.

use std::collections::HashMap;

use quern_core::names::quote_identifier;
use quern_core::{Collation, ColumnSchema, DataType, ForeignKey, TableRef, TableSchema};
use quern_postgres::{Connection, ErrorKind, Reply, Result, Statement, Type};

use super::dialect::{DEFAULT_SCHEMA, qualified};
use super::types::{Extent, NativeType, settle_type};
use crate::Kin;

const SAMPLED_ROWS: u64 = 10_000;
const GUESSED_ROW_BYTES: u64 = 100;
/// Makes the next statement give up on a slow view or a locked table.
pub(super) const IMPATIENCE: &str = "SELECT set_config('statement_timeout', '2s', true) \
    WHERE current_setting('statement_timeout')::interval NOT BETWEEN '1ms' AND '2s'";

pub(super) const TYPE_NAME: &str = include_str!("type_name.sql");

pub(super) type Extents = HashMap<String, Extent>;

fn table_ref(source: &str, schema: String, table: String) -> TableRef {
    TableRef {
        schema: Some(schema).filter(|schema| schema != DEFAULT_SCHEMA),
        ..TableRef::new(source, table)
    }
}

pub(super) async fn tables(
    connection: &mut Connection,
    source: &str,
) -> Result<(Vec<TableRef>, HashMap<TableRef, Kin>)> {
    let statements = [include_str!("tables.sql"), include_str!("ancestors.sql")].map(Statement::new);
    let replies = connection.batch(&statements).await?;
    let mut kin = HashMap::<TableRef, Kin>::new();
    for row in &replies[1].rows {
        let heir = table_ref(source, row.get(0)?, row.get(1)?);
        let ancestor = table_ref(source, row.get(2)?, row.get(3)?);
        kin.entry(heir.clone()).or_default().ancestors.push(ancestor.clone());
        kin.entry(ancestor).or_default().heirs.push(heir);
    }
    Ok((table_refs(source, &replies[0])?, kin))
}

/// From rows of a schema and a name.
pub(super) fn table_refs(source: &str, reply: &Reply) -> Result<Vec<TableRef>> {
    reply.rows.iter().map(|row| Ok(table_ref(source, row.get(0)?, row.get(1)?))).collect()
}

/// What the catalog says of the table, with each column typed as text.
pub(super) async fn declared(connection: &mut Connection, table: &TableRef) -> Result<Option<TableSchema>> {
    let columns = include_str!("columns.sql").replace("{type_name}", TYPE_NAME);
    let statements = [include_str!("table.sql"), columns.as_str(), include_str!("keys.sql")]
        .map(|sql| Statement::new(sql).bind(Type::TEXT, qualified(table)));
    let replies = connection.batch(&statements).await?;
    let Some(facts) = replies[0].rows.first() else { return Ok(None) };
    let columns = replies[1].rows.iter().map(|row| {
        let labels: Option<Vec<String>> = row.get(4)?;
        Ok(ColumnSchema {
            collation: labels.map_or(Collation::Bytes, |labels| Collation::Declared(labels.into())),
            native_type: row.get(1)?,
            nullable: row.get(2)?,
            comment: row.get(3)?,
            ..ColumnSchema::new(row.get::<String>(0)?, DataType::Text)
        })
    });
    let mut schema = TableSchema {
        is_view: facts.get(0)?,
        comment: facts.get(1)?,
        estimated_rows: u64::try_from(facts.get::<i64>(2)?).ok().filter(|rows| *rows > 0),
        ..TableSchema::new(table.clone(), columns.collect::<Result<_>>()?)
    };
    add_keys(&replies[2], &mut schema)?;
    Ok(Some(schema))
}

/// Also gives `known` back, widened by what was measured now.
pub(super) async fn describe(
    connection: &mut Connection,
    table: &TableRef,
    mut known: Extents,
    in_full: bool,
) -> Result<Option<(TableSchema, Extents)>> {
    let Some(mut schema) = declared(connection, table).await? else { return Ok(None) };
    measure(connection, &mut schema, &mut known, in_full).await?;
    for column in &mut schema.columns {
        let extent = known.get(&column.name).copied().unwrap_or_default();
        settle_type(column, extent);
    }
    Ok(Some((schema, known)))
}

fn add_keys(keys: &Reply, schema: &mut TableSchema) -> Result<()> {
    for key in &keys.rows {
        let columns: Vec<String> = key.get(1)?;
        match key.get(0)? {
            _ if columns.iter().any(|name| schema.column(name).is_none()) => {}
            "primary" => schema.primary_key = columns,
            "unique" => schema.unique_keys.push(columns),
            _ => schema.foreign_keys.push(ForeignKey {
                columns,
                target: table_ref(&schema.name.source, key.get(2)?, key.get(3)?),
                target_columns: key.get(4)?,
                is_enforced: key.get(5)?,
            }),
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
    connection: &mut Connection,
    schema: &mut TableSchema,
    known: &mut Extents,
    in_full: bool,
) -> Result<()> {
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
    let limit = if in_full { String::new() } else { format!("LIMIT {SAMPLED_ROWS}") };
    let sql = format!(
        "SELECT count(*), coalesce(pg_relation_size(to_regclass($1)), 0){figures} \
         FROM (SELECT {} FROM {relation} {limit}) AS sample",
        names.join(", ")
    );
    // A scan notices a wrong guess, so a description need not wait.
    let mut statements = Vec::from_iter((!in_full).then(|| Statement::new(IMPATIENCE)));
    statements.push(Statement::once(sql).bind(Type::TEXT, &relation));
    let reply = match connection.batch(&statements).await {
        Err(error) if !in_full && error.kind == ErrorKind::Failed => return Ok(()),
        outcome => outcome?.pop().unwrap_or_default(),
    };
    let row = reply.row()?;
    for (at, (name, _)) in measured.iter().enumerate() {
        let figures: Vec<Option<i32>> = row.get(at + 2)?;
        let figure = |at: usize| figures.get(at).copied().flatten().map_or(0, i32::unsigned_abs);
        let extent = known.entry((*name).clone()).or_default();
        extent.whole_digits = extent.whole_digits.max(figure(0));
        extent.scale = extent.scale.max(figure(1));
        extent.is_irregular |= figure(2) > 0;
    }
    let (counted, bytes) = (row.get::<i64>(0)?.unsigned_abs(), row.get::<i64>(1)?.unsigned_abs());
    if counted != SAMPLED_ROWS {
        schema.estimated_rows = Some(counted);
    } else if schema.estimated_rows.is_none() && !schema.is_view {
        schema.estimated_rows = Some(counted.max(bytes / GUESSED_ROW_BYTES));
    }
    Ok(())
}
