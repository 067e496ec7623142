//! SQLite files. Each use opens the file and closes it again, so an idle file is never locked.

mod connection;
mod dialect;
mod introspect;
mod lock;
mod rows;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use async_trait::async_trait;
use quern_config::{Limits, ToolForm};
use quern_core::{Request, Result, TableRef, TableSchema};
use schemars::JsonSchema;
use serde::Deserialize;
use sqlparser::dialect::SQLiteDialect;

use self::connection::Database;
use self::dialect::Sqlite;
use self::introspect::Holdings;
use crate::address::{Address, Signature};
use crate::batches::native_step;
use crate::census::Censuses;
use crate::scan::PushDown;
use crate::{
    Batches, Capabilities, Language, NativeCall, NativeRows, Reader, Scan, Source, SourceKind, SqlRules,
    StoreSettings, blocking, stamp,
};

pub(super) static KIND: SourceKind = SourceKind {
    language: Language::Sql(&RULES),
    tools: &[("sqlite-sql", ToolForm::Statement), ("sqlite-execute-sql", ToolForm::CallersStatement)],
    capabilities: Capabilities { plugin_dialect: Some("sqlite"), ..Capabilities::NONE },
    address: Address::Database(Signature { offset: 0, bytes: b"SQLite format 3\0" }),
    push_down: &Sqlite,
    ..SourceKind::new("sqlite", "SQLite")
};

const RULES: SqlRules = SqlRules {
    syntax: &SQLiteDialect {},
    // SQLite reads an unknown name in double quotes as text.
    quote: |name| format!("`{}`", name.replace('`', "``")),
    functions: include_str!("functions.txt"),
    has_authorizer: true,
    ..SqlRules::STANDARD
};

const MOST_TRIES: usize = 5;

#[derive(Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct SqliteSettings {
    /// The file, from the project folder. It is opened read-only and never created.
    database: PathBuf,
}

impl StoreSettings for SqliteSettings {
    fn open(&self, name: &str, root: &Path, _: &Limits) -> Arc<dyn Source> {
        Arc::new(SqliteSource {
            name: name.to_owned(),
            file: root.join(&self.database),
            censuses: Arc::default(),
        })
    }
}

struct SqliteSource {
    name: String,
    file: PathBuf,
    censuses: Arc<Censuses<Holdings>>,
}

impl SqliteSource {
    /// Runs `work` again if the file changes under it.
    async fn with_database<T: Send + 'static>(
        &self,
        request: &Request,
        work: impl Fn(&mut Database) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let (name, file) = (self.name.clone(), self.file.clone());
        blocking::run(&request.cancel, move |stop| {
            let mut tries = 1;
            loop {
                let mut database = Database::open(name.clone(), &file, stop.clone())?;
                let outcome = work(&mut database);
                match database.confirm() {
                    Err(_) if tries < MOST_TRIES => tries += 1,
                    confirmed => return confirmed.and(outcome),
                }
            }
        })
        .await
    }
}

#[async_trait]
impl Source for SqliteSource {
    fn name(&self) -> &str {
        &self.name
    }

    fn kind(&self) -> &'static SourceKind {
        &KIND
    }

    async fn ping(&self) -> Result<Vec<String>> {
        self.with_database(&Request::local(), |_| Ok(Vec::new())).await
    }

    async fn tables(&self) -> Result<Vec<TableRef>> {
        self.with_database(&Request::local(), |database| introspect::tables(database)).await
    }

    async fn describe(&self, table: &TableRef) -> Result<TableSchema> {
        let (table, censuses) = (table.clone(), self.censuses.clone());
        self.with_database(&Request::local(), move |database| {
            introspect::describe(database, &table, &censuses)
        })
        .await
    }

    async fn notes(&self, scan: &Scan) -> Result<Vec<String>> {
        let mixed = scan.used_columns().into_iter().filter(|column| introspect::is_mixed(column));
        let note = |name| {
            format!("{}.{name} is read as VARCHAR because its values are of mixed types", scan.table.name)
        };
        Ok(mixed.map(|column| note(&column.name)).collect())
    }

    fn version(&self) -> Option<String> {
        Some(stamp::database_stamp(&self.file, "-wal"))
    }

    async fn begin(&self, request: &Request) -> Result<Box<dyn Reader>> {
        let (name, file) = (self.name.clone(), self.file.clone());
        let database = blocking::run(&request.cancel, move |stop| Database::open(name, &file, stop)).await?;
        Ok(Box::new(SqliteReader {
            database: Arc::new(tokio::sync::Mutex::new(database)),
            censuses: self.censuses.clone(),
            request: request.clone(),
        }))
    }

    async fn native(&self, call: &NativeCall, request: &Request) -> Result<NativeRows> {
        let (sql, params) = call.query.sql(KIND.name)?;
        let sql = RULES.guard(sql, call.author)?.text();
        let mut step = native_step(&self.name, &sql, request);
        let (params, author, max_rows) = (params.to_vec(), call.author, call.max_rows);
        let result = self
            .with_database(request, move |database| rows::native(database, &sql, &params, author, max_rows))
            .await?;
        step.set("rows", result.rows.len());
        Ok(result)
    }
}

struct SqliteReader {
    database: Arc<tokio::sync::Mutex<Database>>,
    censuses: Arc<Censuses<Holdings>>,
    request: Request,
}

#[async_trait]
impl Reader for SqliteReader {
    async fn scan(&self, scan: Scan) -> Result<Batches> {
        let sql = Sqlite.explain(&scan)?;
        let mut database = self.database.clone().lock_owned().await;
        let censuses = self.censuses.clone();
        Batches::from_thread(sql, scan, &self.request, move |scan, sql, feed| {
            let outcome = rows::send(&mut database, scan, sql, feed);
            // Pages of two moments can look like any other fault.
            database.confirm()?;
            censuses.learn_from(&scan.table.name, &outcome);
            outcome
        })
    }
}
