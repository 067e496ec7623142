//! The sandboxed DuckDB in which one query is parsed and finished.

mod errors;
mod instance;
pub(crate) mod memory;
mod scalar;
pub(crate) mod spill;
mod stream;

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::{Arc, OnceLock};

use arrow::record_batch::RecordBatch;
use duckdb::{Connection, InterruptHandle};
use itertools::Itertools;
use parking_lot::Mutex;
use quern_config::Limits;
use quern_core::names::quote_text;
use quern_core::{Error, Result, ResultColumn, Tz, Value};
use quern_sources::{InPlace, value_at};
use tokio_util::sync::CancellationToken;

pub(crate) use self::errors::{cancelled, is_own_fault, may_come_of_a_stale_schema, not_read_only, too_deep};
pub(crate) use self::instance::Instances;
use self::instance::{Lease, Sandbox};
pub use self::scalar::ScalarFunction;
use crate::syntax::{Expr, FromItem, QueryNode, Tree, build, json};

const OWN_CATALOG: &str = "quern_query";
pub(crate) const KEPT_CATALOG: &str = "quern_kept";
pub(crate) const KEPT_FILE: &str = "result.duckdb";

/// What every connection of one workspace shares with the functions registered in it.
#[derive(Default)]
pub(crate) struct Shared {
    /// DuckDB keeps only the text of a callback's error, so the error itself waits here.
    callback_error: Mutex<Option<Error>>,
    interrupts: Mutex<Vec<Arc<InterruptHandle>>>,
    pub(crate) time_zone: Arc<OnceLock<Tz>>,
    functions: Mutex<HashMap<String, ScalarFunction>>,
    stop: CancellationToken,
}

impl Shared {
    /// Stops what the workspace is running at this moment.
    pub(crate) fn interrupt(&self) {
        self.interrupts.lock().iter().for_each(|handle| handle.interrupt());
    }

    fn remember(&self, error: Error) -> Box<dyn std::error::Error> {
        *self.callback_error.lock() = Some(error);
        errors::CALLBACK_FAILED.into()
    }
}

/// One connection to the workspace. Another thread takes one of its own from [`Workspace::connect`].
pub(crate) struct Workspace {
    connection: Connection,
    pub(crate) shared: Arc<Shared>,
    lease: Arc<Lease>,
}

/// The files that a sealed workspace may still touch.
pub(crate) struct Access {
    /// Each with the name of its source.
    pub(crate) in_place: Vec<(String, InPlace)>,
    pub(crate) files: Vec<PathBuf>,
    /// The folder for the database [`KEPT_CATALOG`].
    pub(crate) kept_in: Option<PathBuf>,
}

impl Workspace {
    /// Until it is sealed, a workspace only parses.
    pub(crate) fn open(instances: &Arc<Instances>, limits: &Limits, stop: CancellationToken) -> Result<Self> {
        // Rewriting adds parentheses and calls, which the author's limit should not count.
        let depth = limits.sql_depth.saturating_mul(2).saturating_add(100);
        Self::over(Arc::new(instances.lease(depth, None)?), Arc::new(Shared { stop, ..Shared::default() }))
    }

    fn over(lease: Arc<Lease>, shared: Arc<Shared>) -> Result<Self> {
        let connection = lease.connect()?;
        shared.interrupts.lock().push(connection.interrupt_handle());
        Ok(Self { connection, shared, lease })
    }

    /// A further connection to a sealed workspace.
    pub(crate) fn connect(&self) -> Result<Self> {
        let other = Self::over(self.lease.clone(), self.shared.clone())?;
        other.set_time_zone(self.time_zone())?;
        other.execute(&format!("USE {OWN_CATALOG}")).map(|()| other)
    }

    /// Once for each query. A connection starts in UTC.
    pub(crate) fn set_time_zone(&self, zone: Tz) -> Result<()> {
        match *self.shared.time_zone.get_or_init(|| zone) {
            Tz::UTC => Ok(()),
            zone => self.execute(&format!("SET SESSION TimeZone = '{zone}'")),
        }
    }

    pub(crate) fn time_zone(&self) -> Tz {
        self.shared.time_zone.get().copied().unwrap_or(Tz::UTC)
    }

    /// Attaches what is read in place, then shuts out every other file and locks the settings.
    pub(crate) fn sealed(mut self, access: &Access, memory: u64) -> Result<Self> {
        let attachments =
            access.in_place.iter().filter_map(|(source, table)| Some((table.attach.as_ref()?, source)));
        let attachments = attachments.sorted().dedup_by(|a, b| a.0 == b.0).collect_vec();
        let kept = access.kept_in.as_ref().map(|folder| {
            let file = quote_text(&folder.join(KEPT_FILE).to_string_lossy());
            format!("ATTACH {file} AS {KEPT_CATALOG} (STORAGE_VERSION 'latest')")
        });
        let files_in_place = access.in_place.iter().flat_map(|(_, table)| &table.files);
        let sandbox = Sandbox {
            attachments: attachments.iter().map(|(attach, _)| *attach).chain(&kept).cloned().collect(),
            files: files_in_place.chain(&access.files).cloned().collect(),
            memory,
        };
        if let Some(lease) = self.lease.replacement_for(&sandbox)? {
            self.shared.interrupts.lock().clear();
            self = Self::over(Arc::new(lease), self.shared.clone())?;
        }
        // DuckDB remembers what it has read of a file, and no later query will write to the same one.
        if kept.is_some() || !sandbox.files.is_empty() {
            self.lease.spend();
        }
        for (attach, source) in attachments {
            self.execute(attach).map_err(|cause| errors::not_attached(source, &cause))?;
        }
        kept.iter().try_for_each(|attach| self.execute(attach))?;
        self.lease.seal(sandbox)?;
        *self.lease.registry.query.lock() = Arc::downgrade(&self.shared);
        self.execute(&format!("ATTACH ':memory:' AS {OWN_CATALOG}; USE {OWN_CATALOG}")).map(|()| self)
    }

    /// An interrupt reaches only a statement that is running, so each step of a stopped query fails here.
    pub(crate) fn go_on(&self) -> Result<()> {
        if self.shared.stop.is_cancelled() { Err(cancelled()) } else { Ok(()) }
    }

    /// The tree of each statement in `sql`.
    pub(crate) fn parse(&self, sql: &str) -> Result<Vec<QueryNode>> {
        json::read(&self.apply("json_serialize_sql", sql)?, self.lease.depth)
            .map_err(|why| errors::unparsed(why, sql))
    }

    /// The tree of one statement that Quern wrote.
    pub(crate) fn template(&self, sql: &str) -> Result<QueryNode> {
        self.parse(sql)?.pop().ok_or_else(|| Error::internal("a SQL template is empty"))
    }

    /// The tree of one expression that Quern wrote.
    pub(crate) fn expression(&self, sql: &str) -> Result<Expr> {
        let select = self.template(&format!("SELECT {sql}"))?;
        select.outermost().next().cloned().ok_or_else(|| Error::internal("a SQL template has no expression"))
    }

    pub(crate) fn render(&self, query: &QueryNode) -> Result<String> {
        self.apply("json_deserialize_sql", &json::write(query).map_err(Error::internal)?)
    }

    pub(crate) fn render_expression(&self, expression: &Expr) -> Result<String> {
        let select = build::select(vec![build::aliased(expression.clone(), "")], FromItem::default());
        Ok(self.render(&select.into())?.trim_start_matches("SELECT ").to_owned())
    }

    fn apply(&self, function: &str, text: &str) -> Result<String> {
        self.go_on()?;
        let sql = format!("SELECT {function}($1::VARCHAR)::VARCHAR");
        let applied =
            self.connection.prepare_cached(&sql).and_then(|mut it| it.query_row([text], |row| row.get(0)));
        applied.map_err(|cause| self.error(&cause))
    }

    pub(crate) fn execute(&self, sql: &str) -> Result<()> {
        self.go_on()?;
        self.connection.execute_batch(sql).map_err(|cause| self.error(&cause))
    }

    /// Hands each batch of a result to `take`, until that returns false.
    pub(crate) fn stream(&self, sql: &str, mut take: impl FnMut(RecordBatch) -> Result<bool>) -> Result<()> {
        self.go_on()?;
        let failed = |cause| self.error(&cause);
        let mut statement = self.connection.prepare(sql).map_err(failed)?;
        // The iterator panics on a failed fetch, where `step` gives the error.
        let _ = statement.stream_arrow([]).map_err(failed)?;
        while let Some(rows) = statement.step().map_err(failed)? {
            if !take(RecordBatch::from(&rows))? {
                break;
            }
        }
        Ok(())
    }

    /// A small result, whole.
    pub(crate) fn rows(&self, sql: &str) -> Result<Vec<Vec<Value>>> {
        self.go_on()?;
        let failed = |cause| self.error(&cause);
        let mut statement = self.connection.prepare(sql).map_err(failed)?;
        statement.raw_execute().map_err(failed)?;
        let mut rows = Vec::new();
        while let Some(batch) = statement.step().map_err(failed)? {
            for row in 0..arrow::array::Array::len(&batch) {
                rows.push(batch.columns().iter().map(|column| value_at(column, row)).try_collect()?);
            }
        }
        Ok(rows)
    }

    pub(crate) fn row(&self, sql: &str) -> Result<Row> {
        self.rows(sql).map(Row::last_of)
    }

    /// Binds a statement without running it.
    pub(crate) fn describe(&self, sql: &str) -> Result<Vec<ResultColumn>> {
        let column =
            |row: Vec<Value>| ResultColumn { name: row[0].to_string(), type_name: row[1].to_string() };
        Ok(self.rows(&format!("DESCRIBE ({sql})"))?.into_iter().map(column).collect())
    }

    pub(crate) fn append(
        &self,
        table: &str,
        batches: impl Iterator<Item = Result<RecordBatch>>,
    ) -> Result<()> {
        let failed = |cause| self.error(&cause);
        let mut appender =
            self.connection.appender_to_catalog_and_db(table, OWN_CATALOG, "main").map_err(failed)?;
        for batch in batches {
            appender.append_record_batch(batch?).map_err(failed)?;
        }
        appender.flush().map_err(failed)
    }

    fn error(&self, cause: &duckdb::Error) -> Error {
        errors::failed(&cause.to_string(), self.shared.callback_error.lock().clone())
    }
}

/// One row of measurements.
pub(crate) struct Row(Vec<Value>);

impl Row {
    pub(crate) fn last_of(mut rows: Vec<Vec<Value>>) -> Self {
        Self(rows.pop().unwrap_or_default())
    }

    /// Null counts as zero.
    pub(crate) fn count(&self, at: usize) -> u64 {
        self.0.get(at).and_then(|value| value.to_string().parse().ok()).unwrap_or(0)
    }

    pub(crate) fn texts(&self, at: usize) -> Vec<String> {
        match self.0.get(at) {
            Some(Value::List(items)) => items.iter().map(Value::to_string).collect(),
            _ => Vec::new(),
        }
    }
}
