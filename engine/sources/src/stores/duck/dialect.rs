//! A scan as DuckDB's own SQL, with each column in the type that carries it in Arrow.

use quern_core::names::{quote_identifier, quote_text};
use quern_core::{ColumnSchema, DataType, TableRef, TableSchema, Value};

use crate::operand::Translation;
use crate::select::{Dialect, ITEM, Purpose, Term, not_comparable};
use crate::{SourceKind, Words};

pub(crate) struct DuckDb {
    /// What is read, where that is not the table of the scan's name.
    pub(crate) relation: Option<String>,
}

pub(super) fn qualified(table: &TableRef) -> String {
    let schema = table.schema.as_deref().unwrap_or("main");
    format!("{}.{}", quote_identifier(schema), quote_identifier(&table.table))
}

/// The type as it travels in Arrow, where some types are text.
fn carried(data_type: &DataType) -> DataType {
    match data_type {
        DataType::Uuid | DataType::Json | DataType::Other(_) => DataType::Text,
        DataType::List(item) => DataType::List(Box::new(carried(item))),
        DataType::Struct(fields) => {
            DataType::Struct(fields.iter().map(|(name, field)| (name.clone(), carried(field))).collect())
        }
        plain => plain.clone(),
    }
}

impl Dialect for DuckDb {
    const KIND: &'static SourceKind = &super::KIND;

    fn relation(&self, table: &TableSchema) -> String {
        self.relation.clone().unwrap_or_else(|| qualified(&table.name))
    }

    fn read(&self, Term { column, sql }: &Term) -> String {
        let carried = carried(&column.data_type).to_string();
        match column.native_type.as_str() {
            same if same == carried || same == "INTEGER" => sql.clone(),
            // Through text, 0.1 stays 0.1.
            "FLOAT" => format!("CAST(CAST({sql} AS VARCHAR) AS DOUBLE)"),
            _ => format!("CAST({sql} AS {carried})"),
        }
    }

    fn comparable(&self, term: &Term, _: Purpose) -> Translation<String> {
        match term.column.data_type {
            DataType::Json | DataType::Other(_) | DataType::List(_) | DataType::Struct(_) => {
                not_comparable(&term.column)
            }
            DataType::Text => Ok(format!("({} COLLATE C)", self.read(term))),
            _ => Ok(self.read(term)),
        }
    }

    fn literal(&self, _: &ColumnSchema, value: &Value) -> Translation<String> {
        Ok(match value {
            Value::Boolean(_) | Value::Integer(_) | Value::Decimal(_) => value.to_string(),
            Value::Double(number) => format!("'{number:?}'::DOUBLE"),
            Value::Bytes(bytes) => format!("unhex('{}')", hex::encode(bytes)),
            other => quote_text(&other.to_string()),
        })
    }

    fn is_made_of(&self, _: &ColumnSchema, sql: &str, words: &Words) -> Translation<String> {
        Ok(format!("regexp_matches({sql}, {})", quote_text(&words.pattern())))
    }

    fn any_item(&self, list: &str, test: &str) -> Translation<String> {
        Ok(format!("len(list_filter({list}, lambda {ITEM}: {test})) > 0"))
    }

    fn sampled(&self, table: &TableSchema, alias: &str, rows: u64) -> String {
        format!("{}{alias} TABLESAMPLE reservoir({rows} ROWS) REPEATABLE (1)", self.relation(table))
    }
}
