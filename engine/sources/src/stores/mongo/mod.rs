//! MongoDB: each collection is a table, read as raw BSON.

mod filter;
mod groups;
mod guard;
mod introspect;
mod native;
mod pipeline;
mod server;
mod trino;
mod uri;

use std::path::Path;
use std::sync::Arc;

use arrow::record_batch::RecordBatch;
use async_trait::async_trait;
use mongodb::bson::{RawDocumentBuf, doc};
use quern_config::{Limits, ToolForm};
use quern_core::{Request, Result, Secret, TableRef, TableSchema};
use schemars::JsonSchema;
use serde::Deserialize;

use self::groups::Grouping;
use self::pipeline::{Output, Pipeline};
use self::server::{Replies, Server, documents};
use crate::address::Address;
use crate::batches::Feed;
use crate::builder::BatchBuilder;
use crate::census::Censuses;
use crate::documents::{RowReader, Shape, mixed_column_notes};
use crate::scan::PushDown;
use crate::waiting::{briefly, unless_cancelled};
use crate::{
    Batches, Capabilities, Filter, Language, Location, NativeCall, NativeRows, Reader, Scan, Source,
    SourceKind, StoreSettings, Support, failure,
};

pub(super) static KIND: SourceKind = SourceKind {
    language: Language::Pipeline { guard: |query, author| guard::guard(query, author).map(drop) },
    tools: &[
        ("mongodb-find", ToolForm::Find),
        ("mongodb-find-one", ToolForm::FindOne),
        ("mongodb-aggregate", ToolForm::Aggregate),
        ("mongodb-list-collections", ToolForm::ListCollections),
    ],
    capabilities: Capabilities { trino_catalog: trino::CATALOG, ..Capabilities::NONE },
    address: Address::Url {
        schemes: &["mongodb", "mongodb+srv"],
        locate: |uri| Ok(Location::of_server(KIND.name, "uri", uri)),
    },
    push_down: &Pipelines,
    ..SourceKind::new("mongodb", "MongoDB")
};

#[derive(Clone, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct MongoSettings {
    uri: Secret,
    /// The default is the URI's database. With neither, tables are `source.database.collection`.
    database: Option<String>,
    /// When given, only these `database.collection` names can be read.
    #[serde(rename = "allowedCollections")]
    allowed_collections: Option<Vec<String>>,
}

impl StoreSettings for MongoSettings {
    fn open(&self, name: &str, _: &Path, _: &Limits) -> Arc<dyn Source> {
        Arc::new(MongoSource { server: Arc::new(Server::new(name, self)), censuses: Arc::default() })
    }

    fn database(&self) -> Option<String> {
        self.database.clone()
    }
}

struct Pipelines;

impl PushDown for Pipelines {
    fn filter_support(&self, scan: &Scan, filter: &Filter) -> Support {
        Pipeline::new(&Scan { filters: vec![filter.clone()], ..Scan::new(scan.table.clone(), Vec::new()) })
            .into()
    }

    fn shape_support(&self, scan: &Scan) -> Support {
        Pipeline::new(&scan.shape()).into()
    }

    fn explain(&self, scan: &Scan) -> Result<String> {
        Ok(pipeline_of(scan)?.text(&scan.table.name.table))
    }
}

fn pipeline_of(scan: &Scan) -> Result<Pipeline> {
    Pipeline::new(scan).map_err(|reason| failure::unsupported(&scan.table.name.source, reason))
}

#[derive(Clone)]
struct MongoSource {
    server: Arc<Server>,
    censuses: Arc<Censuses<Shape>>,
}

impl MongoSource {
    async fn send(&self, scan: &Scan, pipeline: Pipeline, feed: &mut Feed) -> Result<()> {
        let collection = self.server.collection(&scan.table.name).await?;
        let (table, database) = (&scan.table.name, collection.namespace().db);
        let replies = self.server.aggregate(collection.clone(), pipeline.stages, !scan.table.is_view);
        let (last, is_empty) = match pipeline.output {
            Output::Groups(grouping) => send_groups(scan, &grouping, replies, feed).await?,
            Output::Rows { judged, is_whole } => {
                let reader = RowReader::new(table, &scan.output()?, &judged, is_whole);
                send_rows(self.name(), reader, replies, feed).await?
            }
        };
        // MongoDB reads a collection that was dropped or renamed as an empty one.
        if is_empty && !self.server.collection_names(&database).await?.contains(&table.table) {
            return Err(failure::schema_change(table, "the collection is gone"));
        }
        // Checks are skipped on the strength of keys.
        if !scan.table.unique_keys.is_empty() {
            let now = introspect::unique_keys(&collection, &scan.table).await;
            if scan.table.unique_keys.iter().any(|key| !now.contains(key)) {
                return Err(failure::schema_change(table, "a unique index is gone"));
            }
        }
        feed.send(last).await
    }
}

/// Gives the last batch unsent, and whether the server had no document.
async fn send_rows(
    source: &str,
    mut reader: RowReader,
    mut replies: Replies<'_>,
    feed: &mut Feed,
) -> Result<(RecordBatch, bool)> {
    let mut is_empty = true;
    while let Some(reply) = replies.next().await? {
        for document in documents(source, &reply)? {
            is_empty = false;
            if let Some(batch) = reader.read(document)? {
                feed.send(batch).await?;
            }
        }
    }
    Ok((reader.rest()?, is_empty))
}

/// Gives what [`send_rows`] gives.
async fn send_groups(
    scan: &Scan,
    grouping: &Grouping,
    mut replies: Replies<'_>,
    feed: &mut Feed,
) -> Result<(RecordBatch, bool)> {
    let table = &scan.table.name;
    let misfit = || failure::schema_change(table, "a field holds a value of another type");
    let mut batch = BatchBuilder::new(&scan.output()?);
    let mut is_empty = true;
    while let Some(reply) = replies.next().await? {
        for group in documents(&table.source, &reply)? {
            is_empty = false;
            grouping.read(group, &mut batch).ok_or_else(misfit)?;
            if batch.end_row(group.as_bytes().len()) {
                feed.send(batch.take()?).await?;
            }
        }
    }
    // SQL gives one row for an aggregate over nothing, and MongoDB gives none.
    if is_empty && scan.columns.is_empty() && scan.limit != Some(0) {
        grouping.read(&RawDocumentBuf::new(), &mut batch).ok_or_else(misfit)?;
        batch.end_row(0);
    }
    Ok((batch.take()?, is_empty))
}

#[async_trait]
impl Source for MongoSource {
    fn name(&self) -> &str {
        &self.server.source
    }

    fn kind(&self) -> &'static SourceKind {
        &KIND
    }

    async fn ping(&self) -> Result<Vec<String>> {
        let ping = async {
            let admin = self.server.client().await?.database("admin");
            admin.run_command(doc! { "ping": 1 }).await.map_err(|error| self.server.error(&error))
        };
        briefly(self.name(), ping).await?;
        // MongoDB takes any name for a database, so a misspelt one only looks empty.
        let warning = "it has no collections; check the name of its `database`".to_owned();
        let of_uri = self.server.uri.iter().flat_map(|uri| uri.warnings.clone());
        Ok(self.tables().await?.is_empty().then_some(warning).into_iter().chain(of_uri).collect())
    }

    async fn tables(&self) -> Result<Vec<TableRef>> {
        briefly(self.name(), introspect::tables(&self.server)).await
    }

    async fn describe(&self, table: &TableRef) -> Result<TableSchema> {
        match self.censuses.start(table) {
            (_, true) => self.describe_in_full(table).await,
            (mut shape, false) => {
                briefly(self.name(), introspect::describe(&self.server, table, &mut shape, false)).await
            }
        }
    }

    async fn describe_in_full(&self, table: &TableRef) -> Result<TableSchema> {
        let mut shape = Shape::default();
        let schema = introspect::describe(&self.server, table, &mut shape, true).await?;
        self.censuses.record(table, shape);
        Ok(schema)
    }

    async fn notes(&self, scan: &Scan) -> Result<Vec<String>> {
        Ok(mixed_column_notes(scan))
    }

    async fn begin(&self, request: &Request) -> Result<Box<dyn Reader>> {
        Ok(Box::new(MongoReader { source: self.clone(), request: request.clone() }))
    }

    async fn native(&self, call: &NativeCall, request: &Request) -> Result<NativeRows> {
        unless_cancelled(self.name(), &request.cancel, native::run(&self.server, call, request)).await
    }
}

/// A standalone server has no snapshots, so each scan sees the collection as it is then.
struct MongoReader {
    source: MongoSource,
    request: Request,
}

#[async_trait]
impl Reader for MongoReader {
    async fn scan(&self, scan: Scan) -> Result<Batches> {
        let source = self.source.clone();
        let pipeline = pipeline_of(&scan)?;
        let text = pipeline.text(&scan.table.name.table);
        let (mut feed, batches) = Batches::channel(source.name(), &text, scan.output()?, &self.request);
        tokio::spawn(async move {
            let stop = feed.stop.clone();
            let outcome =
                unless_cancelled(source.name(), &stop, source.send(&scan, pipeline, &mut feed)).await;
            source.censuses.learn_from(&scan.table.name, &outcome);
            feed.end(outcome).await;
        });
        Ok(batches)
    }
}
