//! SQL that means in Trino what it means in DuckDB.

use quern_core::names::quote_text;
use quern_core::{ColumnSchema, DataType, Value};

use crate::operand::Translation;
use crate::select::{Dialect, ITEM, Purpose, Term, not_comparable};
use crate::{SourceKind, Words};

/// The catalog and the default schema come from the session.
pub(super) struct Trino;

/// A value as Trino's SQL writes it.
pub fn trino_literal(value: &Value) -> String {
    match value {
        Value::Null | Value::Boolean(_) | Value::Integer(_) => value.to_string(),
        Value::Double(_) => format!("DOUBLE '{value}'"),
        Value::Decimal(digits) => format!("DECIMAL {}", quote_text(digits)),
        Value::Text(text) => quote_text(text),
        Value::Bytes(bytes) => format!("X'{}'", hex::encode(bytes)),
        Value::Date(date) => format!("DATE '{date}'"),
        Value::Timestamp(time) => format!("TIMESTAMP '{time}'"),
        Value::TimestampTz(time) => format!("TIMESTAMP '{} UTC'", time.naive_utc()),
        Value::List(items) => {
            format!("ARRAY[{}]", items.iter().map(trino_literal).collect::<Vec<_>>().join(", "))
        }
    }
}

impl Dialect for Trino {
    const KIND: &'static SourceKind = &super::KIND;
    /// By default Trino refuses a statement of over a million characters, and a scan may have several filters.
    const LONGEST_FILTER: usize = 300_000;

    fn read(&self, Term { column, sql }: &Term) -> String {
        match column.data_type {
            DataType::TimestampTz => format!("at_timezone({sql}, 'UTC')"),
            DataType::Double if column.native_type == "real" => {
                format!("CAST(CAST({sql} AS varchar) AS double)")
            }
            DataType::Text if column.native_type.starts_with("char") => {
                format!("rtrim(CAST({sql} AS varchar), ' ')")
            }
            _ => sql.clone(),
        }
    }

    fn comparable(&self, term: &Term, purpose: Purpose) -> Translation<String> {
        match term.column.data_type {
            DataType::Boolean
            | DataType::Integer
            | DataType::Decimal { .. }
            | DataType::Date
            | DataType::Timestamp => Ok(term.sql.clone()),
            DataType::TimestampTz => Ok(self.read(term)),
            // Trino's NaN is neither less nor greater than anything.
            DataType::Double if purpose != Purpose::Order => Ok(self.read(term)),
            DataType::Text if term.column.native_type.contains("char") => Ok(self.read(term)),
            _ => not_comparable(&term.column),
        }
    }

    fn literal(&self, _: &ColumnSchema, value: &Value) -> Translation<String> {
        Ok(trino_literal(value))
    }

    fn is_made_of(&self, _: &ColumnSchema, sql: &str, words: &Words) -> Translation<String> {
        Ok(format!("regexp_like(CAST({sql} AS varchar), {})", quote_text(&words.pattern())))
    }

    fn any_item(&self, list: &str, test: &str) -> Translation<String> {
        Ok(format!("any_match({list}, {ITEM} -> {test})"))
    }

    fn sum(&self, term: &Term) -> Translation<String> {
        Ok(match term.column.data_type {
            DataType::Integer => format!("sum(CAST({} AS decimal(38, 0)))", term.sql),
            _ => format!("sum({})", self.read(term)),
        })
    }
}
