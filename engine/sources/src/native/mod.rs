//! Queries in a store's own language, from declared tools, callers and models.

pub(crate) mod sql;

use quern_core::{DataType, Error, Result, ResultColumn, Value};
use serde_json::{Map, Value as Json};

pub use self::sql::SqlRules;

/// What a store's native queries are written in.
#[derive(Clone, Copy)]
pub enum Language {
    None,
    Sql(&'static SqlRules),
    /// Aggregation pipelines and finds, in Extended JSON.
    Pipeline {
        guard: fn(&NativeQuery, Author) -> Result<()>,
    },
}

impl Language {
    pub fn is_none(self) -> bool {
        matches!(self, Self::None)
    }

    pub fn is_pipeline(self) -> bool {
        matches!(self, Self::Pipeline { .. })
    }
}

impl NativeQuery {
    pub(crate) fn sql(&self, kind: &str) -> Result<(&str, &[Value])> {
        match self {
            Self::Sql { sql, params } => Ok((sql, params)),
            _ => Err(Error::invalid(format!("a {kind} source takes SQL, not a pipeline"))),
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum NativeQuery {
    /// One statement. Parameters are `$1`, `$2`, or also `?` where the store has that.
    Sql { sql: String, params: Vec<Value> },
    /// An aggregation: an array of stages in Extended JSON. `database` defaults to the source's.
    Pipeline { database: Option<String>, collection: String, pipeline: Json },
    /// A find, in Extended JSON.
    Find {
        database: Option<String>,
        collection: String,
        filter: Json,
        projection: Option<Json>,
        sort: Option<Json>,
        limit: Option<u64>,
    },
}

/// Who wrote a native query. Nobody's may write.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Author {
    /// A caller or a model, who may use only the listed functions and the source's own databases.
    Caller,
    /// A statement fixed in `tools.yaml`, which may also call the database's own functions.
    Project,
}

#[derive(Clone, Debug, PartialEq)]
pub struct NativeCall {
    pub query: NativeQuery,
    pub author: Author,
    pub max_rows: usize,
}

/// A native query's result, in the contract's JSON.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct NativeRows {
    pub columns: Vec<ResultColumn>,
    pub rows: Vec<Vec<Json>>,
    /// There were more rows than `max_rows`.
    pub truncated: bool,
    /// For the answer's `assumptions`.
    pub notes: Vec<String>,
    /// A pipeline's documents, in which a missing field stays missing.
    pub(crate) documents: Option<Vec<Map<String, Json>>>,
}

impl NativeRows {
    /// `rows` may hold more than `max_rows`, which is how a cut shows.
    pub(crate) fn new(
        columns: impl IntoIterator<Item = (String, DataType)>,
        mut rows: Vec<Vec<Json>>,
        max_rows: usize,
    ) -> Self {
        let truncated = rows.len() > max_rows;
        rows.truncate(max_rows);
        let column =
            |(name, data_type): (String, DataType)| ResultColumn { name, type_name: data_type.to_string() };
        Self { columns: columns.into_iter().map(column).collect(), rows, truncated, ..Self::default() }
    }

    /// Each row as an object, in column order.
    pub fn into_objects(self) -> Vec<Map<String, Json>> {
        let Self { columns, rows, documents, .. } = self;
        documents.unwrap_or_else(|| {
            let names = ResultColumn::distinct_names(&columns);
            rows.into_iter().map(|row| names.iter().cloned().zip(row).collect()).collect()
        })
    }
}
