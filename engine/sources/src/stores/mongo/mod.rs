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

use async_trait::async_trait;
use mongodb::bson::{RawDocument, RawDocumentBuf, doc};
use quern_config::{Limits, ToolForm};
use quern_core::{Request, Result, Secret, TableRef, TableSchema};
use schemars::JsonSchema;
use serde::Deserialize;

use self::pipeline::{Output, Pipeline};
use self::server::Server;
use crate::address::Address;
use crate::batches::Feed;
use crate::builder::BatchBuilder;
use crate::census::Censuses;
use crate::documents::{RowReader, Shape, mixed_column_notes};
use crate::operand::Translation;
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

    fn translate(&self, scan: &Scan) -> Translation<String> {
        Ok(Pipeline::new(scan)?.text(&scan.table.name.table))
    }
}

#[derive(Clone)]
struct MongoSource {
    server: Arc<Server>,
    censuses: Arc<Censuses<Shape>>,
}

impl MongoSource {
    /// A standalone server has no snapshots, so each scan sees the collection as it is then.
    fn scan(self, scan: Scan, request: &Request) -> Result<Batches> {
        let table = &scan.table.name;
        let pipeline = Pipeline::new(&scan).map_err(|reason| failure::unsupported(&table.source, reason))?;
        let text = pipeline.text(&table.table);
        let (mut feed, batches) = Batches::channel(self.name(), &text, scan.output()?, request);
        tokio::spawn(async move {
            let stop = feed.stop.clone();
            let outcome = unless_cancelled(self.name(), &stop, self.send(&scan, pipeline, &mut feed)).await;
            self.censuses.learn_from(&scan.table.name, &outcome);
            feed.end(outcome).await;
        });
        Ok(batches)
    }

    async fn send(&self, scan: &Scan, pipeline: Pipeline, feed: &mut Feed) -> Result<()> {
        let collection = self.server.collection(&scan.table.name).await?;
        let (table, database) = (&scan.table.name, collection.namespace().db);
        let replies = self.server.aggregate(collection.clone(), pipeline.stages, !scan.table.is_view);
        let (is_empty, last) = match pipeline.output {
            Output::Rows { judged, is_whole } => {
                let mut reader = RowReader::new(table, &scan.output()?, &judged, is_whole);
                (replies.forward(feed, |document| reader.read(document)).await? == 0, reader.rest()?)
            }
            Output::Groups(grouping) => {
                let misfit = || failure::schema_change(table, "a field holds a value of another type");
                let mut batch = BatchBuilder::new(&scan.output()?);
                let mut read = |group: &RawDocument| {
                    grouping.read(group, &mut batch).ok_or_else(misfit)?;
                    batch.end_row(group.as_bytes().len()).then(|| batch.take()).transpose()
                };
                let is_empty = replies.forward(feed, &mut read).await? == 0;
                // SQL gives one row for an aggregate over nothing, and MongoDB gives none.
                if is_empty && scan.columns.is_empty() && scan.limit != Some(0) {
                    read(&RawDocumentBuf::new())?;
                }
                (is_empty, batch.take()?)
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
        let (source, request) = (self.clone(), request.clone());
        Ok(Box::new(move |scan| source.clone().scan(scan, &request)))
    }

    async fn native(&self, call: &NativeCall, request: &Request) -> Result<NativeRows> {
        unless_cancelled(self.name(), &request.cancel, native::run(&self.server, call, request)).await
    }
}
