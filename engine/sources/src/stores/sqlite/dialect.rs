//! SQL that means in SQLite what it means in DuckDB, despite affinity and loose types.

use itertools::Itertools;
use quern_core::names::quote_text;
use quern_core::{ColumnSchema, DataType, TableSchema, Value};

use super::introspect::{Affinity, is_mixed};
use crate::operand::Translation;
use crate::select::{Dialect, Purpose, Term, not_comparable};
use crate::{SourceKind, Words};

pub(super) struct Sqlite;

impl Dialect for Sqlite {
    const KIND: &'static SourceKind = &super::KIND;
    /// SQLite reads a bare quoted name that is no column as a string.
    const QUALIFIES_COLUMNS: bool = true;

    fn comparable(&self, Term { column, sql }: &Term, _: Purpose) -> Translation<String> {
        match column.data_type {
            _ if is_mixed(column) => not_comparable(column),
            DataType::Integer | DataType::Double | DataType::Boolean | DataType::Bytes => Ok(sql.clone()),
            DataType::Text if has_text_affinity(column) => Ok(format!("{sql} COLLATE BINARY")),
            // The plus drops the column's affinity, which would turn '5' into a number.
            DataType::Text => Ok(format!("+{sql} COLLATE BINARY")),
            _ => not_comparable(column),
        }
    }

    fn literal(&self, column: &ColumnSchema, value: &Value) -> Translation<String> {
        match value {
            Value::Boolean(flag) => Ok(u8::from(*flag).to_string()),
            Value::Integer(number) => Ok(number.to_string()),
            // SQLite does not promise to read a long number as the nearest double.
            Value::Double(number) if number.to_string().len() <= 13 => Ok(format!("{number:?}")),
            Value::Text(text) => Ok(quote_text(text)),
            Value::Bytes(bytes) => Ok(format!("x'{}'", hex::encode(bytes))),
            _ => not_comparable(column),
        }
    }

    /// SQLite's `LIKE` ignores case, and its `GLOB` does not.
    fn like(&self, term: &Term, pattern: &str) -> Translation<String> {
        self.comparable(term, Purpose::Equality)?;
        let glob = pattern.chars().map(|letter| match letter {
            '%' => "*".to_owned(),
            '_' => "?".to_owned(),
            '*' | '?' | '[' => format!("[{letter}]"),
            _ => letter.to_string(),
        });
        Ok(format!("{} GLOB {}", term.sql, quote_text(&glob.collect::<String>())))
    }

    fn is_made_of(&self, _: &ColumnSchema, sql: &str, words: &Words) -> Translation<String> {
        Ok(format!("is_made_of({sql}, {})", quote_text(&words.iter().join(" "))))
    }

    fn sum(&self, term: &Term) -> Translation<String> {
        let sql = self.comparable(term, Purpose::Order)?;
        Ok(match term.column.data_type {
            DataType::Integer => format!("wide_sum({sql})"),
            // SQLite has no NaN and would give null for one.
            _ => format!("CASE WHEN count({sql}) > 0 THEN coalesce(total({sql}), 'NaN') END"),
        })
    }

    /// SQLite sorts numbers before text, and text before blobs.
    fn strays(&self, term @ Term { column, sql }: &Term) -> Option<String> {
        Some(match column.data_type {
            DataType::Text if has_text_affinity(column) => format!("unlikely({sql} COLLATE BINARY >= x'')"),
            DataType::Text | DataType::Bytes => return self.misfit(term),
            _ => format!("unlikely({sql} >= '')"),
        })
    }

    fn misfit(&self, Term { column, sql }: &Term) -> Option<String> {
        let fitting = match column.data_type {
            DataType::Integer | DataType::Boolean => "'integer'",
            DataType::Double => "'real', 'integer'",
            DataType::Bytes => "'blob'",
            _ => "'text'",
        };
        Some(format!("typeof({sql}) NOT IN ({fitting}, 'null')"))
    }

    /// Reads runs of rows from evenly spaced places, which costs one seek each.
    fn sampled(&self, table: &TableSchema, alias: &str, rows: u64) -> String {
        const RUNS: u64 = 50;
        let name = self.relation(table);
        // Only a table with row ids has an estimate.
        let Some(all) = table.estimated_rows.filter(|all| *all / 2 > rows && rows >= RUNS) else {
            return format!("{name}{alias}");
        };
        let runs = (0..RUNS).map(|run| {
            let (start, end) = (all / RUNS * run, all / RUNS * (run + 1));
            let first = format!("(SELECT min(_rowid_) FROM {name})");
            format!(
                "SELECT * FROM (SELECT * FROM {name} WHERE _rowid_ >= {first} + {start} AND _rowid_ < {first} + {end} LIMIT {})",
                rows.div_ceil(RUNS)
            )
        });
        format!("({}){alias}", runs.collect::<Vec<_>>().join(" UNION ALL "))
    }
}

fn has_text_affinity(column: &ColumnSchema) -> bool {
    Affinity::of(&column.native_type) == Affinity::Text
}
