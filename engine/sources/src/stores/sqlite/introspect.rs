//! Reads a SQLite file's tables, and types each column by what it really holds.

use std::collections::HashMap;

use itertools::Itertools;
use quern_core::names::quote_identifier;
use quern_core::{Collation, ColumnSchema, DataType, ForeignKey, Result, TableRef, TableSchema};
use rusqlite::types::ValueRef;
use rusqlite::{Connection, OptionalExtension, Row};

use super::connection::Database;
use crate::census::Censuses;
use crate::failure;
use crate::operand::{LARGEST_EXACT_INTEGER, iso_date, iso_timestamp};
use crate::tally::Tally;

/// Up to this size every row is read, so that no type depends on where an odd value lies.
const MOST_CELLS_READ_WHOLE: u64 = 1_000_000;
const SAMPLED_ROWS: u64 = 2_000;
const MIXED: &str = "holding mixed values";

/// The kinds of value that each column was seen to hold.
pub(super) type Holdings = HashMap<String, (u16, Tally)>;

const FLAG: u16 = 1;
const INTEGER: u16 = 1 << 1;
const HUGE_INTEGER: u16 = 1 << 2;
const REAL: u16 = 1 << 3;
const DATE: u16 = 1 << 4;
const TIMESTAMP: u16 = 1 << 5;
const TEXT: u16 = 1 << 6;
/// Not UTF-8, whether by damage or because the whole file is UTF-16.
const FOREIGN_TEXT: u16 = 1 << 7;
const BLOB: u16 = 1 << 8;
/// Text with no digit, which is no date in any form.
const WORDS: u16 = 1 << 9;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Affinity {
    Integer,
    Text,
    Blob,
    Real,
    Numeric,
}

impl Affinity {
    /// SQLite's own rules, in its order.
    pub(super) fn of(declared: &str) -> Self {
        let declared = declared.to_uppercase();
        let has = |parts: &[&str]| parts.iter().any(|part| declared.contains(part));
        if has(&["INT"]) {
            Self::Integer
        } else if has(&["CHAR", "CLOB", "TEXT"]) {
            Self::Text
        } else if has(&["BLOB"]) || declared.is_empty() {
            Self::Blob
        } else if has(&["REAL", "FLOA", "DOUB"]) {
            Self::Real
        } else {
            Self::Numeric
        }
    }
}

/// Whether Quern turns some of the column's values into text, so that SQLite would compare them differently.
pub(super) fn is_mixed(column: &ColumnSchema) -> bool {
    column.native_type.ends_with(MIXED)
}

pub(super) fn tables(database: &Database) -> Result<Vec<TableRef>> {
    // A virtual table keeps its data in tables named after it, which only `table_list` tells apart.
    let has_virtual = "SELECT 1 FROM sqlite_master WHERE type = 'table' AND rootpage = 0";
    let list = || {
        let sql = if database.connection.prepare(has_virtual)?.exists([])? {
            "SELECT name FROM pragma_table_list WHERE schema = 'main' AND type <> 'shadow' ORDER BY name"
        } else {
            "SELECT name FROM sqlite_master WHERE type IN ('table', 'view') ORDER BY name"
        };
        database.connection.prepare(sql)?.query_map([], |row| row.get(0))?.collect()
    };
    let names: rusqlite::Result<Vec<String>> = list();
    let names = names.map_err(|error| database.error(&error))?;
    let own = names.into_iter().filter(|name| !name.starts_with("sqlite_"));
    Ok(own.map(|name| TableRef::new(&database.source, name)).collect())
}

pub(super) fn describe(
    database: &Database,
    table: &TableRef,
    censuses: &Censuses<Holdings>,
) -> Result<TableSchema> {
    read_table(&database.connection, table, censuses)
        .map_err(|error| database.error(&error).within(table))?
        .ok_or_else(|| failure::unknown_table(table))
}

fn all<T>(
    connection: &Connection,
    sql: &str,
    name: &str,
    read: impl FnMut(&Row<'_>) -> rusqlite::Result<T>,
) -> rusqlite::Result<Vec<T>> {
    connection.prepare(sql)?.query_map([name], read)?.collect()
}

fn read_table(
    connection: &Connection,
    table: &TableRef,
    censuses: &Censuses<Holdings>,
) -> rusqlite::Result<Option<TableSchema>> {
    let name = table.table.as_str();
    let kind = "SELECT type = 'view' FROM sqlite_master WHERE name = ?1 AND type IN ('table', 'view')";
    let Some(is_view) = connection.query_row(kind, [name], |row| row.get(0)).optional()? else {
        return Ok(None);
    };
    let declared = "SELECT name, type, \"notnull\" FROM pragma_table_xinfo(?1) WHERE hidden <> 1";
    let mut columns = all(connection, declared, name, |row| {
        Ok(ColumnSchema {
            native_type: row.get(1)?,
            nullable: !row.get::<_, bool>(2)?,
            ..ColumnSchema::new(row.get::<_, String>(0)?, DataType::Text)
        })
    })?;

    let (mut holdings, in_full) = censuses.start(table);
    let counted = count_kinds(connection, name, &columns, in_full, &mut holdings)?;
    let estimated_rows = if is_view { None } else { estimate_rows(connection, name, counted) };
    let is_small = estimated_rows.is_some_and(|rows| rows * columns.len() as u64 <= MOST_CELLS_READ_WHOLE);
    if counted == SAMPLED_ROWS && is_small {
        holdings.clear();
        count_kinds(connection, name, &columns, true, &mut holdings)?;
    }
    for column in &mut columns {
        let (kinds, tally) = &holdings[&column.name];
        settle_type(column, *kinds, tally);
    }
    if in_full {
        censuses.record(table, holdings);
    }

    let mut schema = TableSchema::new(table.clone(), columns);
    schema.is_view = is_view;
    schema.primary_key = primary_key(connection, name)?;
    schema.unique_keys = unique_keys(connection, name)?;
    schema.foreign_keys = foreign_keys(connection, table)?;
    schema.estimated_rows = estimated_rows;
    Ok(Some(schema))
}

/// Returns the number of rows read.
fn count_kinds(
    connection: &Connection,
    table: &str,
    columns: &[ColumnSchema],
    in_full: bool,
    holdings: &mut Holdings,
) -> rusqlite::Result<u64> {
    let is_utf8 = connection.query_row("PRAGMA encoding", [], |row| row.get::<_, String>(0))? == "UTF-8";
    let names = columns.iter().map(|column| quote_identifier(&column.name)).join(", ");
    let limit = if in_full { String::new() } else { format!(" LIMIT {SAMPLED_ROWS}") };
    let mut statement =
        connection.prepare(&format!("SELECT {names} FROM {}{limit}", quote_identifier(table)))?;
    let mut rows = statement.query([])?;
    let mut held: Vec<_> = columns.iter().map(|it| holdings.remove(&it.name).unwrap_or_default()).collect();
    let mut counted = 0;
    while let Some(row) = rows.next()? {
        counted += 1;
        for (at, (kinds, tally)) in held.iter_mut().enumerate() {
            let value = row.get_ref(at)?;
            match value {
                ValueRef::Null => {}
                ValueRef::Integer(number) => tally.add_integer(number),
                ValueRef::Real(_) => tally.add_double(),
                ValueRef::Text(bytes) => tally.add_text(&String::from_utf8_lossy(bytes)),
                ValueRef::Blob(_) => tally.add_other(),
            }
            *kinds |= match value {
                ValueRef::Null => 0,
                ValueRef::Integer(0 | 1) => FLAG,
                ValueRef::Integer(number) if number.unsigned_abs() <= LARGEST_EXACT_INTEGER => INTEGER,
                ValueRef::Integer(_) => HUGE_INTEGER,
                ValueRef::Real(_) => REAL,
                ValueRef::Blob(_) => BLOB,
                ValueRef::Text(bytes) => match str::from_utf8(bytes) {
                    Ok(text) if iso_date(text).is_some() => DATE,
                    Ok(text) if iso_timestamp(text).is_some() => TIMESTAMP,
                    Ok(text) if is_utf8 && !text.contains(|letter: char| letter.is_ascii_digit()) => WORDS,
                    Ok(_) if is_utf8 => TEXT,
                    _ => FOREIGN_TEXT,
                },
            };
        }
    }
    holdings.extend(columns.iter().map(|column| column.name.clone()).zip(held));
    Ok(counted)
}

/// The declared type where every value fits it, and otherwise the narrowest type that loses nothing.
fn settle_type(column: &mut ColumnSchema, kinds: u16, tally: &Tally) {
    let declared = column.native_type.to_uppercase();
    let only = |allowed: u16| kinds & !allowed == 0;
    let (integers, numbers, texts) =
        (FLAG | INTEGER | HUGE_INTEGER, FLAG | INTEGER | REAL, DATE | TIMESTAMP | TEXT | WORDS);
    let has_places = declared.split_once(',').is_some_and(|(_, scale)| !scale.trim().starts_with('0'));
    let is_decimal = declared.starts_with("NUM") || declared.starts_with("DEC");
    let is_dated = declared.starts_with("DATE") || declared.starts_with("TIMESTAMP");
    column.data_type = match Affinity::of(&declared) {
        _ if declared.starts_with("BOOL") && only(FLAG) => DataType::Boolean,
        _ if declared == "DATE" && only(DATE) => DataType::Date,
        _ if is_dated && only(DATE | TIMESTAMP) => DataType::Timestamp,
        _ if is_dated && only(DATE | TIMESTAMP | WORDS) && !only(WORDS) => {
            let is_date = declared == "DATE" && only(DATE | WORDS);
            column.collation = Collation::Parsed(if is_date { DataType::Date } else { DataType::Timestamp });
            DataType::Text
        }
        Affinity::Real if only(numbers) => DataType::Double,
        Affinity::Numeric if is_decimal && (has_places || kinds == 0) && only(numbers) => DataType::Double,
        Affinity::Integer if kinds == 0 => DataType::Integer,
        Affinity::Blob if kinds == 0 && !declared.is_empty() => DataType::Bytes,
        _ if only(texts) => DataType::Text,
        _ if only(integers) => DataType::Integer,
        _ if only(numbers) => DataType::Double,
        _ if only(BLOB) => DataType::Bytes,
        _ => {
            column.native_type = format!("{} {MIXED}", column.native_type).trim_start().to_owned();
            column.collation = tally.collation();
            DataType::Text
        }
    };
}

/// The span of the row ids, which two seeks give. A table without row ids has no estimate.
fn estimate_rows(connection: &Connection, table: &str, counted: u64) -> Option<u64> {
    let table = quote_identifier(table);
    let span = format!("SELECT (SELECT max(_rowid_) FROM {table}) - (SELECT min(_rowid_) FROM {table}) + 1");
    let span = connection.query_row(&span, [], |row| row.get::<_, Option<i64>>(0)).ok()?;
    if counted != SAMPLED_ROWS {
        return Some(counted);
    }
    // Ids with wide gaps would give a wild figure, so the span is trusted only if the first rows are dense.
    let first = format!(
        "SELECT max(id) - min(id) FROM (SELECT _rowid_ AS id FROM {table} ORDER BY 1 LIMIT {SAMPLED_ROWS})"
    );
    let first: i64 = connection.query_row(&first, [], |row| row.get(0)).ok()?;
    span.filter(|_| first.unsigned_abs() < 2 * SAMPLED_ROWS).map(i64::unsigned_abs)
}

fn primary_key(connection: &Connection, table: &str) -> rusqlite::Result<Vec<String>> {
    all(connection, "SELECT name FROM pragma_table_info(?1) WHERE pk > 0 ORDER BY pk", table, |row| {
        row.get(0)
    })
}

fn unique_keys(connection: &Connection, table: &str) -> rusqlite::Result<Vec<Vec<String>>> {
    let unique = "SELECT name FROM pragma_index_list(?1) WHERE \"unique\" AND NOT partial AND origin <> 'pk'";
    let mut keys = Vec::new();
    for index in all(connection, unique, table, |row| row.get::<_, String>(0))? {
        let parts = "SELECT name FROM pragma_index_info(?1) ORDER BY seqno";
        // A part without a name is an expression.
        let names = all(connection, parts, &index, |row| row.get::<_, Option<String>>(0))?;
        keys.extend(names.into_iter().collect::<Option<Vec<_>>>());
    }
    Ok(keys)
}

/// SQLite keeps the names as they were typed, in any case, and does not check that they exist.
fn foreign_keys(connection: &Connection, table: &TableRef) -> rusqlite::Result<Vec<ForeignKey>> {
    let parts: Vec<(i64, String, String, Option<String>)> =
        all(connection, include_str!("foreign_keys.sql"), &table.table, |row| row.try_into())?;
    let keys = parts.chunk_by(|a, b| a.0 == b.0).filter_map(|key| {
        Some(ForeignKey {
            is_enforced: false,
            columns: key.iter().map(|part| part.1.clone()).collect(),
            target: TableRef::new(&table.source, &key[0].2),
            target_columns: key.iter().map(|part| part.3.clone()).collect::<Option<_>>()?,
        })
    });
    Ok(keys.collect())
}
