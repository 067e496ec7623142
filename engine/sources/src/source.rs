//! The trait that every store implements.

use std::fmt;
use std::path::PathBuf;

use async_trait::async_trait;
use quern_core::{Request, Result, TableRef, TableSchema};

use crate::{
    Batches, Capabilities, Filter, NativeCall, NativeRows, Restriction, Scan, SourceKind, Support, failure,
};

/// The tables with which one shares rows by inheritance, at any depth.
#[derive(Clone, Debug, Default)]
pub struct Kin {
    /// They return all of its rows.
    pub ancestors: Vec<TableRef>,
    /// It returns all of theirs.
    pub heirs: Vec<TableRef>,
}

/// One source. It connects when first used, caches no schema, and names itself in every error.
#[async_trait]
pub trait Source: Send + Sync {
    fn name(&self) -> &str;

    fn kind(&self) -> &'static SourceKind;

    fn capabilities(&self) -> Capabilities {
        self.kind().capabilities
    }

    /// Tries the connection and returns warnings, such as that of a superuser.
    async fn ping(&self) -> Result<Vec<String>> {
        self.tables().await.map(|_| Vec::new())
    }

    async fn tables(&self) -> Result<Vec<TableRef>>;

    /// As of the last call of [`Source::tables`].
    fn kin(&self, _table: &TableRef) -> Kin {
        Kin::default()
    }

    /// The name of the workbook or the stack of them that a table is in, as of the last call of [`Source::tables`].
    fn workbook_of(&self, _table: &TableRef) -> Option<String> {
        None
    }

    /// Where a store declares no types, they come from a bounded number of rows.
    async fn describe(&self, table: &TableRef) -> Result<TableSchema>;

    /// Reads every row to find every field. Worth a call before a column is reported as unknown.
    async fn describe_in_full(&self, table: &TableRef) -> Result<TableSchema> {
        self.describe(table).await
    }

    /// What was assumed in reading the columns of a scan, for the answer's `assumptions`. It fails where
    /// the assumption would be a guess.
    async fn notes(&self, _scan: &Scan) -> Result<Vec<String>> {
        Ok(Vec::new())
    }

    /// Where the store keeps rows of these tables from Quern without an error.
    async fn restrictions(&self, _tables: &[TableRef], _request: &Request) -> Result<Vec<Restriction>> {
        Ok(Vec::new())
    }

    /// For a server with a zone of its own, the one that its usual client would be given.
    async fn time_zone(&self) -> Result<Option<String>> {
        Ok(None)
    }

    /// The columns whose values stand in the paths of its files, as `year` in `year=2023/a.csv`. It blocks.
    fn columns_in_paths(&self) -> Result<Vec<String>> {
        Ok(Vec::new())
    }

    /// For a store kept in files, a cheap stamp that changes whenever they do.
    fn version(&self) -> Option<String> {
        None
    }

    /// How the store would run `filter` on the tables of `scan`.
    fn filter_support(&self, scan: &Scan, filter: &Filter) -> Support {
        self.kind().push_down.filter_support(scan, filter)
    }

    /// Whether the store can run the rest of `scan` exactly: its joins, arithmetic, grouping and order.
    /// Columns, `limit` and `sample` always work.
    fn shape_support(&self, scan: &Scan) -> Support {
        self.kind().push_down.translate(&scan.shape()).into()
    }

    /// The native query that `scan` becomes.
    fn explain(&self, scan: &Scan) -> Result<String> {
        self.kind().push_down.explain(scan)
    }

    /// How a DuckDB can read the table with no copy, if it can.
    async fn in_place(&self, _table: &TableRef) -> Result<Option<InPlace>> {
        Ok(None)
    }

    /// Opens one snapshot, which lasts until the reader and its batches are dropped.
    async fn begin(&self, request: &Request) -> Result<Box<dyn Reader>>;

    /// Runs a query in the store's own language, if the guard allows it.
    async fn native(&self, _call: &NativeCall, _request: &Request) -> Result<NativeRows> {
        Err(failure::unsupported(self.name(), "it has no query language of its own")
            .with_hint("query the dataset with SQL"))
    }

    /// Runs a statement that Quern wrote over other stores, for a source that is itself a query engine.
    async fn federated(&self, _sql: &str, _request: &Request) -> Result<Batches> {
        Err(failure::unsupported(self.name(), "it cannot run a dataset's queries"))
    }

    /// Closes idle connections now; dropping the source does so too.
    async fn close(&self) {}
}

impl fmt::Debug for dyn Source {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} source `{}`", self.kind(), self.name())
    }
}

#[async_trait]
pub trait Reader: Send + Sync {
    /// Starts a scan and records it in the request's trace. Scans of one reader take turns: a second
    /// waits until the batches of the first are drained or dropped.
    async fn scan(&self, scan: Scan) -> Result<Batches>;
}

/// A reader whose scans start with no wait is just a function.
#[async_trait]
impl<F: Fn(Scan) -> Result<Batches> + Send + Sync> Reader for F {
    async fn scan(&self, scan: Scan) -> Result<Batches> {
        self(scan)
    }
}

/// A table that a DuckDB reads straight from its file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct InPlace {
    /// Run this before external access is turned off. Repeating it is harmless. It locks the file until
    /// that DuckDB closes.
    pub attach: Option<String>,
    /// Files to list in `allowed_paths`.
    pub files: Vec<PathBuf>,
    /// What follows `FROM`.
    pub relation: String,
}
