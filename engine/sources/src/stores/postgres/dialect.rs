//! SQL that means in PostgreSQL what it means in DuckDB, whatever the collation.

use quern_core::names::{quote_identifier, quote_text};
use quern_core::{Collation, ColumnSchema, DataType, TableRef, TableSchema, Value};

use super::types::{self, NativeType};
use crate::operand::Translation;
use crate::select::{Dialect, ITEM, Purpose, Term, not_comparable};
use crate::{SourceKind, Words};

pub(super) const DEFAULT_SCHEMA: &str = "public";

pub(super) struct Postgres;

pub(super) fn qualified(table: &TableRef) -> String {
    let schema = table.schema.as_deref().unwrap_or(DEFAULT_SCHEMA);
    format!("{}.{}", quote_identifier(schema), quote_identifier(&table.table))
}

/// Means the same whatever `standard_conforming_strings` says.
fn text_literal(text: &str) -> String {
    if text.contains('\\') {
        format!("E{}", quote_text(&text.replace('\\', "\\\\")))
    } else {
        quote_text(text)
    }
}

fn is_utf8(column: &ColumnSchema) -> bool {
    NativeType::parse(&column.native_type).is_utf8
}

impl Dialect for Postgres {
    const KIND: &'static SourceKind = &super::KIND;

    fn relation(&self, table: &TableSchema) -> String {
        qualified(&table.name)
    }

    fn read(&self, term: &Term) -> String {
        types::read(&term.column, &term.sql)
    }

    fn comparable(&self, term: &Term, purpose: Purpose) -> Translation<String> {
        let is_caseless = term.column.collation == Collation::Caseless;
        let has_operators = || NativeType::parse(&term.column.native_type).is_citext_with_operators();
        match (&term.column.data_type, purpose) {
            (_, Purpose::Equality) if is_caseless && has_operators() => Ok(term.sql.clone()),
            (_, Purpose::Equality | Purpose::Order) if is_caseless => not_comparable(&term.column),
            (DataType::Text, Purpose::Order) if !is_utf8(&term.column) => not_comparable(&term.column),
            // Equality is by bytes already, and naming a collation there would rule out the indexes.
            (DataType::Text, Purpose::Order) => Ok(format!("{} COLLATE \"C\"", self.read(term))),
            (DataType::Json | DataType::List(_) | DataType::Interval, _) => not_comparable(&term.column),
            _ => Ok(self.read(term)),
        }
    }

    fn can_join(&self, left: &ColumnSchema, right: &ColumnSchema) -> bool {
        !NativeType::parse(&left.native_type).clashes_with(&NativeType::parse(&right.native_type))
    }

    fn literal(&self, column: &ColumnSchema, value: &Value) -> Translation<String> {
        Ok(match value {
            Value::Boolean(_) | Value::Integer(_) | Value::Decimal(_) => value.to_string(),
            Value::Double(number) => format!("float8 '{number:?}'"),
            Value::Text(text) if text.is_ascii() || is_utf8(column) => text_literal(text),
            Value::Bytes(bytes) => format!("decode('{}', 'hex')", hex::encode(bytes)),
            Value::Date(_) => format!("date '{value}'"),
            Value::Timestamp(_) => format!("timestamp '{value}'"),
            Value::TimestampTz(_) => format!("timestamptz '{value}'"),
            _ => return not_comparable(column),
        })
    }

    fn like(&self, term: &Term, pattern: &str) -> Translation<String> {
        if !is_utf8(&term.column) {
            return not_comparable(&term.column);
        }
        let text = self.comparable(term, Purpose::Equality)?;
        Ok(format!("{text} LIKE {}", text_literal(&pattern.replace('\\', "\\\\"))))
    }

    fn is_made_of(&self, column: &ColumnSchema, sql: &str, words: &Words) -> Translation<String> {
        if !is_utf8(column) {
            return not_comparable(column);
        }
        Ok(format!("{sql} ~ {}", text_literal(&words.pattern())))
    }

    fn any_item(&self, list: &str, test: &str) -> Translation<String> {
        Ok(format!("EXISTS (SELECT FROM unnest({list}) AS {ITEM} WHERE {test})"))
    }

    fn sum(&self, term: &Term) -> Translation<String> {
        let sum = format!("sum({})", self.read(term));
        Ok(if term.column.data_type == DataType::Integer { format!("CAST({sum} AS numeric)") } else { sum })
    }

    fn sampled(&self, table: &TableSchema, alias: &str, rows: u64) -> String {
        let relation = format!("{}{alias}", self.relation(table));
        // Whole pages are drawn, so a small sample could come back empty.
        match table.estimated_rows.filter(|all| !table.is_view && *all / 2 > rows && rows >= 1_000) {
            Some(all) => {
                let percent = 120.0 * rows as f64 / all as f64;
                format!("{relation} TABLESAMPLE SYSTEM ({percent:.6}) REPEATABLE (1)")
            }
            None => relation,
        }
    }
}
