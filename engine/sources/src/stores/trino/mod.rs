//! Trino: one of its catalogs as a source, and the engine for datasets that are too large for one machine.

mod address;
mod client;
mod dialect;
mod guard;
mod values;

use std::path::Path;
use std::sync::Arc;

use async_trait::async_trait;
use futures::TryStreamExt;
use quern_config::Limits;
use quern_config::yaml::Node;
use quern_core::names::quote_text;
use quern_core::{ColumnSchema, DataType, Error, ErrorCode, Request, Result, Secret, TableRef, TableSchema};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::Value as Json;

use self::client::{Coordinator, Running};
use self::dialect::Trino;
pub use self::dialect::trino_literal;
use self::guard::RULES;
use crate::address::Address;
use crate::batches::Feed;
use crate::builder::BatchBuilder;
use crate::waiting::{briefly, unless_cancelled};
use crate::{
    Author, Batches, Capabilities, Language, NativeCall, NativeRows, Reader, Scan, Source, SourceKind,
    StoreSettings, failure, json_rows,
};

pub(super) static KIND: SourceKind = SourceKind {
    language: Language::Sql(&RULES),
    capabilities: Capabilities { runs_datasets: true, ..Capabilities::NONE },
    address: Address::Url { schemes: &["trino", "trino+https"], locate: address::locate },
    push_down: &Trino,
    ..SourceKind::new("trino", "Trino")
};

#[derive(Clone, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct TrinoSettings {
    /// The coordinator, such as `http://127.0.0.1:8080`.
    url: Secret,
    user: Option<String>,
    password: Option<Secret>,
    /// Its tables are this source's. With none, the source only runs the queries of datasets that name it.
    catalog: Option<String>,
    /// With none, tables are `source.schema.table`.
    schema: Option<String>,
}

impl StoreSettings for TrinoSettings {
    fn open(&self, name: &str, _: &Path, _: &Limits) -> Arc<dyn Source> {
        Arc::new(TrinoSource { coordinator: Arc::new(Coordinator::new(name, self)) })
    }

    fn why_skipped(written: &Node) -> Option<&'static str> {
        written.get("host").map(|_| "Quern names a Trino coordinator by `url`, not by `host`")
    }
}

#[derive(Clone)]
struct TrinoSource {
    coordinator: Arc<Coordinator>,
}

impl TrinoSource {
    async fn look_up(&self, sql: &str) -> Result<Vec<Vec<Json>>> {
        let rows = async {
            let (mut running, mut rows) = (self.coordinator.start(sql, None).await?, Vec::new());
            while let Some(page) = running.next().await? {
                rows.extend(page.data);
            }
            Ok(rows)
        };
        briefly(self.name(), rows).await
    }

    /// With no `planned` columns, this waits until Trino has said what they are.
    async fn stream(
        &self,
        sql: &str,
        planned: Option<Vec<ColumnSchema>>,
        request: &Request,
    ) -> Result<Batches> {
        let start = async {
            let mut running = self.coordinator.start(sql, request.time_zone).await?;
            Ok((running.columns().await?, running))
        };
        let (given, running) = unless_cancelled(self.name(), &request.cancel, start).await?;
        let given = given.iter().map(|column| values::column(&column.name, &column.type_name));
        let columns = planned.unwrap_or_else(|| given.collect());
        let batch = BatchBuilder::new(&columns);
        let (mut feed, batches) = Batches::channel(self.name(), sql, columns, request);
        let source = self.name().to_owned();
        tokio::spawn(async move {
            let stop = feed.stop.clone();
            let outcome = unless_cancelled(&source, &stop, send(&source, running, batch, &mut feed)).await;
            feed.end(outcome).await;
        });
        Ok(batches)
    }
}

async fn send(source: &str, mut running: Running, mut batch: BatchBuilder, feed: &mut Feed) -> Result<()> {
    while let Some(page) = running.next().await? {
        for row in page.data {
            let mut cells = batch.columns.iter_mut().zip(&row);
            if let Some(at) = cells.position(|(column, value)| values::push(column, value).is_none()) {
                let cause = format!("`{}` holds a value that Quern cannot read", batch.name(at));
                return Err(
                    failure::failed(source, cause).with_hint("cast it to VARCHAR, or a time to the zone UTC")
                );
            }
            batch.end_row(0);
        }
        feed.send(batch.take()?).await?;
    }
    Ok(())
}

fn text(row: &[Json], at: usize) -> &str {
    row.get(at).and_then(Json::as_str).unwrap_or_default()
}

#[async_trait]
impl Source for TrinoSource {
    fn name(&self) -> &str {
        &self.coordinator.source
    }

    fn kind(&self) -> &'static SourceKind {
        &KIND
    }

    async fn ping(&self) -> Result<Vec<String>> {
        let has_catalog = self.coordinator.settings.catalog.is_some();
        self.look_up(if has_catalog { "SHOW SCHEMAS" } else { "SELECT 1" }).await.map(|_| Vec::new())
    }

    async fn tables(&self) -> Result<Vec<TableRef>> {
        let TrinoSettings { catalog: Some(_), schema: default, .. } = &self.coordinator.settings else {
            return Ok(Vec::new());
        };
        let schemas = match default {
            Some(schema) => format!("= {}", quote_text(schema)),
            None => "NOT IN ('information_schema', 'pg_catalog')".to_owned(),
        };
        let sql = format!(
            "SELECT table_schema, table_name FROM information_schema.tables WHERE table_schema {schemas} ORDER BY 1, 2"
        );
        let table = |row: Vec<Json>| TableRef {
            schema: default.is_none().then(|| text(&row, 0).to_owned()),
            ..TableRef::new(self.name(), text(&row, 1))
        };
        Ok(self.look_up(&sql).await?.into_iter().map(table).collect())
    }

    async fn describe(&self, table: &TableRef) -> Result<TableSchema> {
        let mut schema = TableSchema::new(table.clone(), Vec::new());
        for row in
            self.look_up(&format!("DESCRIBE {}", crate::select::Dialect::relation(&Trino, &schema))).await?
        {
            let comment = Some(text(&row, 3).to_owned()).filter(|comment| !comment.is_empty());
            schema.columns.push(ColumnSchema { comment, ..values::column(text(&row, 0), text(&row, 1)) });
        }
        Ok(schema)
    }

    async fn begin(&self, request: &Request) -> Result<Box<dyn Reader>> {
        Ok(Box::new(TrinoReader { source: self.clone(), request: request.clone() }))
    }

    async fn native(&self, call: &NativeCall, request: &Request) -> Result<NativeRows> {
        let (sql, params) = call.query.sql(KIND.name)?;
        let guarded = RULES.guard(sql, call.author)?;
        let own = self.coordinator.settings.catalog.as_deref().map(str::to_lowercase);
        let foreign = guarded.catalogs.iter().find(|catalog| Some(*catalog) != own.as_ref());
        if let Some(catalog) = foreign.filter(|_| call.author == Author::Caller) {
            let message = format!("the catalog `{catalog}` is not part of source `{}`", self.name());
            return Err(Error::new(ErrorCode::Forbidden, message));
        }
        let literals: Vec<String> = params.iter().map(trino_literal).collect();
        let sql = match guarded.last_parameter() {
            Some(wanted) if wanted != params.len() => {
                return Err(failure::parameter_count(self.name(), wanted, params.len()));
            }
            None if !params.is_empty() => {
                format!("EXECUTE IMMEDIATE {} USING {}", quote_text(&guarded.text()), literals.join(", "))
            }
            _ => guarded.with_parameters(|number| {
                format!("({})", literals.get(number.wrapping_sub(1)).map_or("", String::as_str))
            }),
        };
        let mut batches = self.stream(&sql, None, request).await?;
        let types: Vec<DataType> = batches.columns().iter().map(|column| column.data_type.clone()).collect();
        let mut rows = Vec::new();
        while rows.len() <= call.max_rows
            && let Some(batch) = batches.try_next().await?
        {
            rows.extend(json_rows(&batch, &types)?);
        }
        let names = batches.columns().iter().map(|column| column.name.clone());
        Ok(NativeRows::new(names.zip(types), rows, call.max_rows))
    }

    async fn federated(&self, sql: &str, request: &Request) -> Result<Batches> {
        self.stream(&RULES.guard(sql, Author::Project)?.text(), None, request).await
    }
}

/// Trino's connectors give each statement its own view of their store.
struct TrinoReader {
    source: TrinoSource,
    request: Request,
}

#[async_trait]
impl Reader for TrinoReader {
    async fn scan(&self, scan: Scan) -> Result<Batches> {
        self.source.stream(&self.source.explain(&scan)?, Some(scan.output()?), &self.request).await
    }
}
