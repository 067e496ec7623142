//! DuckDB files. Each use opens the file and closes it again, so an idle file is never locked.

pub(super) mod computed;
pub(super) mod dialect;
mod introspect;
pub(super) mod session;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use async_trait::async_trait;
use quern_config::{Limits, ToolForm};
use quern_core::names::quote_text;
use quern_core::{Request, Result, TableRef, TableSchema, Tz};
use schemars::JsonSchema;
use serde::Deserialize;
use sqlparser::dialect::DuckDbDialect;

use self::dialect::{DuckDb, qualified};
use self::introspect::Contents;
use self::session::Session;
use crate::address::{Address, Signature};
use crate::batches::native_step;
use crate::{
    InPlace, Language, NativeCall, NativeRows, Reader, Source, SourceKind, SqlRules, StoreSettings, blocking,
    failure, stamp,
};

pub(crate) static KIND: SourceKind = SourceKind {
    language: Language::Sql(&RULES),
    tools: &[("duckdb-sql", ToolForm::Statement), ("duckdb-execute-sql", ToolForm::CallersStatement)],
    address: Address::Database(SIGNATURE),
    push_down: &DuckDb { relation: None },
    ..SourceKind::new("duckdb", "DuckDB")
};

const SIGNATURE: Signature = Signature { offset: 8, bytes: b"DUCK" };

const RULES: SqlRules = SqlRules {
    syntax: &DuckDbDialect {},
    functions: include_str!("functions.txt"),
    function_schema: Some("pg_catalog"),
    ..SqlRules::STANDARD
};

#[derive(Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct DuckDbSettings {
    /// The file, from the project folder. It is opened read-only and never created.
    database: PathBuf,
}

impl StoreSettings for DuckDbSettings {
    fn open(&self, name: &str, root: &Path, _: &Limits) -> Arc<dyn Source> {
        let file = root.join(&self.database);
        Arc::new(DuckDbSource { name: name.to_owned(), file, contents: tokio::sync::Mutex::default() })
    }
}

struct DuckDbSource {
    name: String,
    file: PathBuf,
    /// Opening the file costs more than describing all of it, so that is done once for each version.
    contents: tokio::sync::Mutex<Option<(Option<String>, Arc<Contents>)>>,
}

impl DuckDbSource {
    async fn open(&self, zone: Option<Tz>) -> Result<Session> {
        let (name, file) = (self.name.clone(), self.file.clone());
        blocking::run_alone(move |_| Session::of_database(name, &file, zone)).await
    }

    async fn contents(&self) -> Result<Arc<Contents>> {
        let mut cached = self.contents.lock().await;
        let version = self.version();
        if let Some((_, contents)) = cached.as_ref().filter(|(seen, _)| *seen == version) {
            return Ok(contents.clone());
        }
        let session = self.open(None).await?;
        let contents = Arc::new(blocking::run_alone(move |_| introspect::contents(&session)).await?);
        *cached = Some((version, contents.clone()));
        Ok(contents)
    }
}

#[async_trait]
impl Source for DuckDbSource {
    fn name(&self) -> &str {
        &self.name
    }

    fn kind(&self) -> &'static SourceKind {
        &KIND
    }

    async fn ping(&self) -> Result<Vec<String>> {
        self.open(None).await.map(|_| Vec::new())
    }

    async fn tables(&self) -> Result<Vec<TableRef>> {
        Ok(self.contents().await?.schemas.keys().cloned().collect())
    }

    async fn describe(&self, table: &TableRef) -> Result<TableSchema> {
        self.contents().await?.schemas.get(table).cloned().ok_or_else(|| failure::unknown_table(table))
    }

    fn version(&self) -> Option<String> {
        Some(stamp::database_stamp(&self.file, ".wal"))
    }

    async fn in_place(&self, table: &TableRef) -> Result<Option<InPlace>> {
        stamp::require_database(&self.name, &self.file)?;
        let contents = self.contents().await?;
        // A view may name its own database, which has another name once it is attached. A collation would
        // follow its column into the statement, even to the other side of a join.
        if contents.schemas.get(table).is_some_and(|schema| schema.is_view)
            || contents.collated.contains(table)
        {
            return Ok(None);
        }
        // Named after the file, because two sources may share one and it can be attached only once.
        let file = self.file.canonicalize().unwrap_or_else(|_| self.file.clone());
        let alias = format!("quern_file_{}", stamp::digest(&file));
        let path = quote_text(&file.to_string_lossy());
        Ok(Some(InPlace {
            attach: Some(format!("ATTACH IF NOT EXISTS {path} AS {alias} (TYPE duckdb, READ_ONLY)")),
            files: Vec::new(),
            relation: format!("{alias}.{}", qualified(table)),
        }))
    }

    async fn begin(&self, request: &Request) -> Result<Box<dyn Reader>> {
        // No writer can open the file while this is open, which makes it a snapshot.
        let session = parking_lot::Mutex::new(self.open(request.time_zone).await?);
        let request = request.clone();
        Ok(Box::new(move |scan| session.lock().sibling()?.scan(DuckDb { relation: None }, scan, &request)))
    }

    async fn native(&self, call: &NativeCall, request: &Request) -> Result<NativeRows> {
        let (sql, params) = call.query.sql(KIND.name)?;
        let sql = RULES.guard(sql, call.author)?.text();
        let mut step = native_step(&self.name, &sql, request);
        let (session, params, max_rows) =
            (self.open(request.time_zone).await?, params.to_vec(), call.max_rows);
        let result = blocking::run(&request.cancel, move |stop| {
            session.until_stopped(stop, || session.native(&sql, &params, max_rows))
        })
        .await?;
        step.set("rows", result.rows.len());
        Ok(result)
    }
}
