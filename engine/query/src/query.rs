//! What a caller asks of the engine.

use std::str::FromStr;

use quern_core::{Error, Result, Value};
use quern_dataset::Link;

use crate::{KeptResult, ScalarFunction};

/// One read-only statement in DuckDB's dialect, and how to run it.
#[derive(Clone)]
pub struct Query {
    pub sql: String,
    /// Values for `$1`, `$2`… or for each `?` in turn.
    pub params: Vec<Value>,
    /// `None` takes the limit from the settings. Exports ignore it.
    pub max_rows: Option<usize>,
    /// Rows to skip, for paging.
    pub offset: u64,
    /// When off, whole columns are read and everything else happens locally.
    pub pushdown: bool,
    /// Off only for Quern's own look-ups and for measuring what the checks cost.
    pub checks: bool,
    /// Keeps every row in [`Output::kept`](crate::Output::kept), whatever `max_rows` says.
    pub keep: bool,
    /// Earlier results, under the bare names by which the statement reads them.
    pub tables: Vec<(String, KeptResult)>,
    pub functions: Vec<ScalarFunction>,
    /// Links to apply besides the dataset's own, such as discovered ones.
    pub links: Vec<Link>,
    pub expected: ExpectedShape,
}

impl Query {
    pub fn new(sql: impl Into<String>) -> Self {
        Self {
            sql: sql.into(),
            params: Vec::new(),
            max_rows: None,
            offset: 0,
            pushdown: true,
            checks: true,
            keep: false,
            tables: Vec::new(),
            functions: Vec::new(),
            links: Vec::new(),
            expected: ExpectedShape::default(),
        }
    }

    #[must_use]
    pub fn with_params(mut self, params: Vec<Value>) -> Self {
        self.params = params;
        self
    }
}

/// What a plan promised about its result. `result_shape` fails when the promise is broken.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ExpectedShape {
    pub columns: Option<usize>,
    /// How many of them, at the end, only support the wording and are no part of the result.
    pub supporting_columns: usize,
    pub min_rows: Option<u64>,
    pub max_rows: Option<u64>,
    /// Each count and median is of the first table of its `FROM`, so `fan_out` checks those too.
    pub counts_first_table: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ExportFormat {
    Csv,
    Jsonl,
    Parquet,
}

impl FromStr for ExportFormat {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        match name {
            "csv" => Ok(Self::Csv),
            "jsonl" => Ok(Self::Jsonl),
            "parquet" => Ok(Self::Parquet),
            _ => Err(Error::invalid(format!("`{name}` is not an export format"))
                .suggesting(name, ["csv", "jsonl", "parquet"])),
        }
    }
}

/// Where an export goes.
pub enum Destination {
    /// The file appears whole or not at all.
    File(std::path::PathBuf),
    /// Written from a thread that may block.
    Writer(Box<dyn std::io::Write + Send>),
}
