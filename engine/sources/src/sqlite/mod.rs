//! SQLite files. Each use opens the file and closes it again, so an idle file is never locked.

mod connection;
mod dialect;
mod introspect;
mod lock;
mod rows;

use std::path::PathBuf;
use std::sync::Arc;

use async_trait::async_trait;
use quern_core::{Request, Result, TableRef, TableSchema};

use self::connection::Database;
use self::dialect::Sqlite;
use self::introspect::Holdings;
use crate::batches::native_step;
use crate::census::Censuses;
use crate::select::Select;
use crate::{
    Batches, Capabilities, Filter, NativeCall, NativeRows, Reader, Scan, Source, SourceKind, Support,
    blocking, native, stamp,
};

const MOST_TRIES: usize = 5;

pub(crate) struct SqliteSource {
    name: String,
    file: PathBuf,
    censuses: Arc<Censuses<Holdings>>,
}

impl SqliteSource {
    pub(crate) fn new(name: &str, file: PathBuf) -> Self {
        Self { name: name.to_owned(), file, censuses: Arc::default() }
    }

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

    fn kind(&self) -> SourceKind {
        SourceKind::Sqlite
    }

    fn capabilities(&self) -> Capabilities {
        Capabilities { plugin_dialect: Some("sqlite"), ..Capabilities::NONE }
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

    fn filter_support(&self, scan: &Scan, filter: &Filter) -> Support {
        Select { dialect: &Sqlite, scan }.filter_support(filter)
    }

    fn shape_support(&self, scan: &Scan) -> Support {
        Select { dialect: &Sqlite, scan }.shape_support()
    }

    fn explain(&self, scan: &Scan) -> Result<String> {
        Select { dialect: &Sqlite, scan }.sql()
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
        let (sql, params) = call.query.sql(self.kind())?;
        let sql = native::sql::guard(self.kind(), sql, call.author)?.text();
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
        let sql = Select { dialect: &Sqlite, scan: &scan }.sql()?;
        let mut database = self.database.clone().lock_owned().await;
        let (mut feed, batches) = Batches::channel(&database.source, &sql, scan.output()?, &self.request);
        let censuses = self.censuses.clone();
        tokio::task::spawn_blocking(move || {
            let outcome = rows::send(&mut database, &scan, &sql, &mut feed);
            // Pages of two moments can look like any other fault.
            let outcome = database.confirm().and_then(|()| {
                censuses.learn_from(&scan.table.name, &outcome);
                outcome
            });
            drop(database);
            feed.blocking_end(outcome);
        });
        Ok(batches)
    }
}
