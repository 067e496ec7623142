//! Names and shapes of tables, whichever store holds them.

use std::fmt;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::names::quote_identifier;
use crate::{Collation, DataType};

/// A table under its exact stored name. `schema` is `None` in the store's default schema.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
pub struct TableRef {
    pub source: String,
    pub schema: Option<String>,
    pub table: String,
}

impl TableRef {
    /// Ends the name of the table that holds a spreadsheet table's total rows.
    pub const TOTALS_SUFFIX: &str = "__summary";

    pub fn new(source: impl Into<String>, table: impl Into<String>) -> Self {
        Self { source: source.into(), schema: None, table: table.into() }
    }

    pub fn column(&self, column: impl Into<String>) -> ColumnRef {
        ColumnRef { table: self.clone(), column: column.into() }
    }

    pub fn parts(&self) -> impl Iterator<Item = &str> {
        [Some(self.source.as_str()), self.schema.as_deref(), Some(self.table.as_str())].into_iter().flatten()
    }

    /// The quoted name on Quern's SQL surface.
    pub fn sql(&self) -> String {
        self.parts().map(quote_identifier).collect::<Vec<_>>().join(".")
    }
}

impl fmt::Display for TableRef {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.parts().collect::<Vec<_>>().join("."))
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
pub struct ColumnRef {
    pub table: TableRef,
    pub column: String,
}

impl fmt::Display for ColumnRef {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}.{}", self.table, self.column)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct ColumnSchema {
    pub name: String,
    pub data_type: DataType,
    /// The type as the store names it.
    pub native_type: String,
    #[serde(skip)]
    pub collation: Collation,
    pub nullable: bool,
    pub comment: Option<String>,
    /// Left out of `SELECT *` and of planning, but there when named: a row's file and sheet, say.
    pub is_lineage: bool,
}

impl ColumnSchema {
    pub fn new(name: impl Into<String>, data_type: DataType) -> Self {
        Self {
            name: name.into(),
            native_type: data_type.to_string(),
            data_type,
            collation: Collation::Bytes,
            nullable: true,
            comment: None,
            is_lineage: false,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct ForeignKey {
    pub columns: Vec<String>,
    pub target: TableRef,
    pub target_columns: Vec<String>,
    /// A server vouches that no row breaks it. The keys of a file are never taken on trust.
    pub is_enforced: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct TableSchema {
    pub name: TableRef,
    pub columns: Vec<ColumnSchema>,
    pub primary_key: Vec<String>,
    pub unique_keys: Vec<Vec<String>>,
    pub foreign_keys: Vec<ForeignKey>,
    /// The store's own estimate, good for choosing a plan and for nothing else.
    pub estimated_rows: Option<u64>,
    pub comment: Option<String>,
    pub is_view: bool,
}

impl TableSchema {
    pub fn new(name: TableRef, columns: Vec<ColumnSchema>) -> Self {
        Self {
            name,
            columns,
            primary_key: Vec::new(),
            unique_keys: Vec::new(),
            foreign_keys: Vec::new(),
            estimated_rows: None,
            comment: None,
            is_view: false,
        }
    }

    /// The primary key, if there is one, and each other set of columns that is unique.
    pub fn keys(&self) -> impl Iterator<Item = &Vec<String>> {
        std::iter::once(&self.primary_key).chain(&self.unique_keys).filter(|key| !key.is_empty())
    }

    /// The column of exactly this name, or else the only one that differs in letter case alone.
    pub fn column(&self, name: &str) -> Option<&ColumnSchema> {
        self.columns.iter().find(|column| column.name == name).or_else(|| {
            let name = name.to_lowercase();
            let mut alike = self.columns.iter().filter(|column| column.name.to_lowercase() == name);
            alike.next().filter(|_| alike.next().is_none())
        })
    }
}
