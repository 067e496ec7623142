//! PostgreSQL: one `REPEATABLE READ` snapshot for each query, and binary `COPY` into Arrow.

mod copy;
mod dialect;
mod guard;
mod introspect;
mod row_security;
mod server;
mod snapshot;
mod statement;
mod types;
mod wire;

use std::collections::HashMap;
use std::path::Path;
use std::sync::Arc;

use async_trait::async_trait;
use futures::FutureExt;
use indexmap::IndexMap;
use quern_config::{Findings, Limits, TimeSpan, ToolForm};
use quern_core::{Request, Result, Secret, TableRef, TableSchema};
use quern_postgres::Statement;
use schemars::JsonSchema;
use serde::Deserialize;
use tokio::sync::Mutex;

use self::dialect::Postgres;
use self::introspect::Extents;
use self::server::Server;
use self::snapshot::Snapshot;
use self::statement::Statements;
use crate::address::Address;
use crate::batches::native_step;
use crate::census::Censuses;
use crate::scan::PushDown;
use crate::waiting::{briefly, unless_cancelled};
use crate::{
    Batches, Capabilities, Kin, Language, Location, NativeCall, NativeRows, Reader, Restriction, Scan,
    Source, SourceKind, StoreSettings, TrinoCatalog, failure,
};

pub(super) static KIND: SourceKind = SourceKind {
    language: Language::Sql(&guard::RULES),
    tools: &[("postgres-sql", ToolForm::Statement), ("postgres-execute-sql", ToolForm::CallersStatement)],
    capabilities: Capabilities {
        holds_pooled_connection: true,
        enforces_types: true,
        runs_joins: true,
        has_time_zone: true,
        plugin_dialect: Some("postgres"),
        trino_catalog: TrinoCatalog { default_schema: Some(dialect::DEFAULT_SCHEMA), ..TrinoCatalog::PLAIN },
        ..Capabilities::NONE
    },
    address: Address::Url {
        schemes: &["postgres", "postgresql"],
        locate: |url| Ok(Location::of_server(KIND.name, "url", url)),
    },
    push_down: &Postgres,
    ..SourceKind::new("postgres", "PostgreSQL")
};

/// Either `url`, or `host` and `database` with the rest.
#[derive(Clone, Debug, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub(super) struct PostgresSettings {
    url: Option<Secret>,
    host: Option<String>,
    port: Option<u16>,
    user: Option<String>,
    password: Option<Secret>,
    database: Option<String>,
    /// Further parameters of a connection URL, such as `sslmode` and `sslrootcert`.
    #[serde(rename = "queryParams")]
    query_params: IndexMap<String, Secret>,
    #[serde(rename = "connectTimeout")]
    connect_timeout: Option<TimeSpan>,
    #[schemars(range(min = 1))]
    max_connections: Option<u32>,
}

impl StoreSettings for PostgresSettings {
    fn open(&self, name: &str, root: &Path, _: &Limits) -> Arc<dyn Source> {
        Arc::new(PostgresSource {
            server: Server::new(name, self, root).into(),
            censuses: Arc::default(),
            statements: Statements::default(),
            kin: parking_lot::Mutex::default(),
        })
    }

    fn validate(&self, at: &[&str], findings: &mut Findings) {
        match (&self.url, &self.host) {
            (Some(_), Some(_)) => {
                findings.error(at, "this source has both `url` and `host`", "keep one of them")
            }
            (None, None) => findings.error(
                at,
                "this source does not say where the server is",
                "add `url`, or `host`, `port`, `user`, `password` and `database`",
            ),
            (None, Some(_)) if self.database.is_none() => {
                findings.error(at, "this source names no database", "add `database`");
            }
            _ => {}
        }
    }

    fn database(&self) -> Option<String> {
        self.database.clone()
    }
}

struct PostgresSource {
    server: Arc<Server>,
    censuses: Arc<Censuses<Extents>>,
    statements: Statements,
    kin: parking_lot::Mutex<HashMap<TableRef, Kin>>,
}

#[async_trait]
impl Source for PostgresSource {
    fn name(&self) -> &str {
        &self.server.source
    }

    fn kind(&self) -> &'static SourceKind {
        &KIND
    }

    async fn ping(&self) -> Result<Vec<String>> {
        let request = Request::local();
        let reply = self.server.run(&request, |connection, _| {
            connection.query(Statement::new("SELECT WHERE current_setting('is_superuser') = 'on'")).boxed()
        });
        let is_superuser = !briefly(self.name(), reply).await?.rows.is_empty();
        let warning = "it connects as a superuser; use a role that has only SELECT on the tables".to_owned();
        Ok(is_superuser.then_some(warning).into_iter().chain(self.server.warnings()).collect())
    }

    async fn tables(&self) -> Result<Vec<TableRef>> {
        let request = Request::local();
        let tables =
            self.server.run(&request, |connection, _| introspect::tables(connection, self.name()).boxed());
        let (tables, kin) = briefly(self.name(), tables).await?;
        *self.kin.lock() = kin;
        Ok(tables)
    }

    fn kin(&self, table: &TableRef) -> Kin {
        self.kin.lock().get(table).cloned().unwrap_or_default()
    }

    async fn describe(&self, table: &TableRef) -> Result<TableSchema> {
        let (known, in_full) = self.censuses.start(table);
        let request = Request::local();
        let described = self.server.run(&request, |connection, _| {
            introspect::describe(connection, table, known.clone(), in_full).boxed()
        });
        let described = if in_full { described.await } else { briefly(self.name(), described).await };
        let (schema, extents) = described?.ok_or_else(|| failure::unknown_table(table))?;
        if in_full {
            self.censuses.record(table, extents);
        }
        Ok(schema)
    }

    async fn time_zone(&self) -> Result<Option<String>> {
        let request = Request::local();
        let zone = self
            .server
            .run(&request, |connection, _| async { Ok(connection.default_time_zone().to_owned()) }.boxed());
        briefly(self.name(), zone).await.map(Some)
    }

    async fn restrictions(&self, tables: &[TableRef], request: &Request) -> Result<Vec<Restriction>> {
        self.server
            .run(request, |connection, _| row_security::restrictions(connection, tables, "").boxed())
            .await
    }

    async fn begin(&self, request: &Request) -> Result<Box<dyn Reader>> {
        let snapshot = Snapshot::take(&self.server, request);
        let snapshot = Arc::new(Mutex::new(unless_cancelled(self.name(), &request.cancel, snapshot).await?));
        Ok(Box::new(PostgresReader { snapshot, censuses: self.censuses.clone(), request: request.clone() }))
    }

    async fn native(&self, call: &NativeCall, request: &Request) -> Result<NativeRows> {
        let query = call.query.sql(KIND.name)?;
        let mut step = native_step(self.name(), query.0, request);
        let result = self.statements.run(&self.server, query, call.author, call.max_rows, request);
        let result = unless_cancelled(self.name(), &request.cancel, result).await?;
        step.set("rows", result.rows.len());
        Ok(result)
    }

    async fn close(&self) {
        self.server.close_idle().await;
    }
}

struct PostgresReader {
    snapshot: Arc<Mutex<Snapshot>>,
    censuses: Arc<Censuses<Extents>>,
    request: Request,
}

#[async_trait]
impl Reader for PostgresReader {
    async fn scan(&self, scan: Scan) -> Result<Batches> {
        let sql = Postgres.explain(&scan)?;
        let mut snapshot = self.snapshot.clone().lock_owned().await;
        let (feed, batches) = Batches::channel(&scan.table.name.source, &sql, scan.output()?, &self.request);
        let censuses = self.censuses.clone();
        tokio::spawn(async move {
            let learn = |outcome: &Result<()>| {
                scan.tables().for_each(|table| censuses.learn_from(&table.name, outcome))
            };
            copy::send(&mut snapshot, &scan, &sql, feed, learn).await;
        });
        Ok(batches)
    }
}
