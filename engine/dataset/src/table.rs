//! A table as the dataset shows it: stored columns, less the hidden ones, with the declared ones.

use std::sync::Arc;

use indexmap::IndexMap;
use quern_config::PluginUse;
use quern_config::datasets::MeasureSettings;
use quern_core::{Collation, ColumnSchema, DataType, Error, ErrorCode, Result, TableRef, TableSchema};
use schemars::JsonSchema;
use serde::Serialize;

use crate::path::called;

#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct Table {
    pub name: TableRef,
    /// The stored columns that may be seen, then the extracted ones.
    pub columns: Vec<Column>,
    /// Empty when there is none, or when a part of it is hidden.
    pub primary_key: Vec<String>,
    pub unique_keys: Vec<Vec<String>>,
    pub estimated_rows: Option<u64>,
    /// The declared one, or else the store's comment.
    pub description: Option<String>,
    pub synonyms: Vec<String>,
    /// The declared columns by which a row is shown.
    pub label: Vec<String>,
    /// The declared column that a bare period means.
    pub date: Option<String>,
    /// A SQL condition for rows that averages leave out.
    pub exclude_from_averages: Option<String>,
    /// For a table in long format, the columns that name each measure and hold its number.
    pub measures: Option<MeasureSettings>,
    /// As the store describes it, for scans. It includes hidden columns, so it is never shown.
    #[serde(skip)]
    pub stored: Arc<TableSchema>,
}

#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct Column {
    pub name: String,
    /// The type that SQL sees, after any derivation.
    pub data_type: DataType,
    #[serde(skip)]
    pub collation: Collation,
    pub nullable: bool,
    /// Left out of `SELECT *` and of planning, but there when named.
    pub is_lineage: bool,
    /// `None` for a column that is read as stored.
    pub derivation: Option<Derivation>,
    pub description: Option<String>,
    pub synonyms: Vec<String>,
    pub unit: Option<String>,
    /// The column that gives each row's unit.
    pub unit_column: Option<String>,
    /// Each value's other names. Where one of those is stored or extracted, it reads as the value.
    pub values: IndexMap<String, Vec<String>>,
}

/// Read `from`, pass its text through each extractor in turn, and cast the result to the column's type.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct Derivation {
    /// A stored column, which may be hidden. For a column with a declared type, its own name.
    pub from: String,
    /// The path to a field inside `from`, where that holds documents.
    pub fields: Vec<String>,
    /// As declared. [`Dataset::extractors`](crate::Dataset::extractors) gives them ready to run.
    pub extractors: Vec<PluginUse>,
}

impl Table {
    /// The column of exactly this name, or else the only one that differs in letter case alone.
    pub fn column(&self, name: &str) -> Option<&Column> {
        match called(name, self.columns.iter().collect(), |column| &column.name).as_slice() {
            [only] => Some(only),
            _ => None,
        }
    }

    /// As [`Table::column`], with an error that names the nearest columns.
    pub(crate) fn require_column(&self, name: &str) -> Result<&Column> {
        self.column(name).ok_or_else(|| {
            Error::new(ErrorCode::UnknownColumn, format!("{} has no column `{name}`", self.name))
                .suggesting(name, self.columns.iter().map(|column| &column.name))
        })
    }

    /// The exact name and the type of a column, or of a dotted field inside one.
    pub fn field(&self, path: &[String]) -> Result<(String, DataType)> {
        let whole = path.join(".");
        let is_field = || {
            let document = path.first().filter(|_| path.len() > 1).and_then(|first| self.column(first));
            document.is_some_and(|document| descend(&document.data_type, &path[1..]).is_ok())
        };
        if let Some(column) = self.column(&whole).filter(|column| column.derivation.is_some() || !is_field())
        {
            return Ok((column.name.clone(), column.data_type.clone()));
        }
        let column = self.require_column(path.first().unwrap_or(&whole))?;
        let (fields, data_type) = descend(&column.data_type, path.get(1..).unwrap_or_default())
            .map_err(|error| error.within(self.name.column(&column.name)))?;
        Ok((format!("{}.{}", column.name, fields.join(".")), data_type))
    }

    /// Whether the store guarantees that no two rows share these columns' values.
    pub fn is_unique(&self, columns: &[String]) -> bool {
        let mut keys = std::iter::once(&self.primary_key).chain(&self.unique_keys);
        keys.any(|key| !key.is_empty() && key.iter().all(|part| columns.contains(part)))
    }
}

impl Column {
    /// The column of the store that it is read or computed from.
    pub(crate) fn stored_name(&self) -> &String {
        self.derivation.as_ref().map_or(&self.name, |derivation| &derivation.from)
    }

    /// Whether SQL sees exactly what the store holds, so that the store may filter on it.
    pub fn is_plain(&self) -> bool {
        self.derivation.is_none() && self.values.is_empty()
    }

    /// The declared value that `name` is, or is another name for, in any letter case.
    pub fn value_called(&self, name: &str) -> Option<&str> {
        let is_it = |other: &String| crate::path::same_but_for_case(other, name);
        let by_itself = self.values.keys().find(|value| is_it(value));
        let by_other_name =
            || self.values.iter().find(|(_, names)| names.iter().any(is_it)).map(|(value, _)| value);
        by_itself.or_else(by_other_name).map(String::as_str)
    }
}

impl From<&ColumnSchema> for Column {
    fn from(stored: &ColumnSchema) -> Self {
        Self {
            name: stored.name.clone(),
            data_type: stored.data_type.clone(),
            collation: stored.collation.clone(),
            nullable: stored.nullable,
            is_lineage: stored.is_lineage,
            derivation: None,
            description: stored.comment.clone(),
            synonyms: Vec::new(),
            unit: None,
            unit_column: None,
            values: IndexMap::new(),
        }
    }
}

/// Follows a path into documents, and gives its exact spelling and the type at its end.
pub(crate) fn descend(mut data_type: &DataType, path: &[String]) -> Result<(Vec<String>, DataType)> {
    let mut exact = Vec::new();
    for wanted in path {
        let fields = if let DataType::Struct(fields) = data_type { fields.as_slice() } else { &[] };
        let Some((name, inner)) = called(wanted, fields.iter().collect(), |field| &field.0).pop() else {
            return Err(Error::new(ErrorCode::UnknownColumn, format!("there is no field `{wanted}`"))
                .suggesting(wanted, fields.iter().map(|field| &field.0)));
        };
        exact.push(name.clone());
        data_type = inner;
    }
    Ok((exact, data_type.clone()))
}
