//! The connection to a MongoDB deployment, and aggregations that stop there when they are dropped.

use std::collections::HashSet;
use std::sync::Arc;
use std::time::Duration;

use arrow::record_batch::RecordBatch;
use futures::future::join_all;
use futures::{StreamExt, TryStreamExt};
use mongodb::bson::{Document, RawDocument, doc};
use mongodb::error::ErrorKind;
use mongodb::options::{ClientOptions, Collation, SelectionCriteria, ServerAddress};
use mongodb::raw_batch_cursor::RawBatch;
use mongodb::{Client, Collection, Database};
use parking_lot::Mutex;
use quern_core::{Error, ErrorCode, Result, TableRef};
use tokio::sync::{OnceCell, mpsc};
use tokio_util::task::AbortOnDropHandle;

use super::MongoSettings;
use super::uri::Uri;
use crate::batches::{BATCH_ROWS, Feed};
use crate::failure;

/// The driver's own default of 30 seconds is spent in full on a server that is down.
const SELECTION_TIME: Duration = Duration::from_secs(3);
const TIME_TO_STOP: Duration = Duration::from_secs(5);

pub(super) struct Server {
    pub(super) source: String,
    settings: MongoSettings,
    pub(super) uri: Result<Uri>,
    client: OnceCell<Client>,
}

impl Server {
    pub(super) fn new(source: &str, settings: &MongoSettings) -> Self {
        let uri = Uri::parse(source, &settings.uri);
        Self { source: source.to_owned(), settings: settings.clone(), uri, client: OnceCell::new() }
    }

    pub(super) async fn client(&self) -> Result<&Client> {
        let uri = self.uri.as_ref().map_err(Clone::clone)?;
        let connect = || async {
            let mut options = ClientOptions::parse(uri.for_driver.clone()).await?;
            options.app_name.get_or_insert_with(|| "quern".to_owned());
            options.server_selection_timeout.get_or_insert(SELECTION_TIME);
            options.max_idle_time.get_or_insert(Duration::from_secs(120));
            options.max_pool_size.get_or_insert(32);
            Client::with_options(options)
        };
        self.client.get_or_try_init(connect).await.map_err(|error| match *error.kind {
            ErrorKind::InvalidArgument { .. } => {
                Error { code: ErrorCode::InvalidConfig, ..self.error(&error) }
            }
            _ => self.error(&error),
        })
    }

    pub(super) async fn default_database(&self) -> Result<Option<String>> {
        let of_uri = self.client().await?.default_database().map(|database| database.name().to_owned());
        Ok(self.settings.database.clone().or(of_uri))
    }

    pub(super) fn allows(&self, database: &str, collection: &str) -> bool {
        let name = format!("{database}.{collection}");
        self.settings.allowed_collections.as_ref().is_none_or(|allowed| allowed.contains(&name))
    }

    pub(super) async fn collection(&self, table: &TableRef) -> Result<Collection<Document>> {
        let database = table.schema.clone().or(self.default_database().await?);
        let database = database.filter(|database| self.allows(database, &table.table));
        let database = database.ok_or_else(|| failure::unknown_table(table))?;
        Ok(self.client().await?.database(&database).collection(&table.table))
    }

    /// Those that may be read.
    pub(super) async fn collection_names(&self, database: &str) -> Result<Vec<String>> {
        let handle = self.client().await?.database(database);
        let names = handle.list_collection_names().authorized_collections(true).await;
        let names = names.map_err(|error| self.error(&error))?.into_iter();
        Ok(names.filter(|name| !name.starts_with("system.") && self.allows(database, name)).collect())
    }

    pub(super) fn error(&self, error: &mongodb::error::Error) -> Error {
        const SHUTTING_DOWN: [i32; 4] = [91, 189, 11600, 11602];
        let (is_down, message) = match &*error.kind {
            ErrorKind::Command(refusal) => (SHUTTING_DOWN.contains(&refusal.code), refusal.message.clone()),
            ErrorKind::ServerSelection { message, .. } => (true, selection_failure(message)),
            // The driver takes a reply that was cut short for bad BSON.
            ErrorKind::Bson(_) if error.to_string().contains("document length incorrect") => {
                (true, "the connection was lost in the middle of a reply".to_owned())
            }
            ErrorKind::Io(cause) => (true, format!("the connection was lost: {cause}")),
            ErrorKind::Authentication { message, .. }
            | ErrorKind::ConnectionPoolCleared { message, .. }
            | ErrorKind::DnsResolve { message, .. }
            | ErrorKind::InvalidTlsConfig { message, .. } => (true, message.clone()),
            other => (false, other.to_string()),
        };
        let message = self.settings.uri.scrub(&message);
        let failure = if is_down { failure::unavailable } else { failure::failed };
        failure(&self.source, message)
    }

    /// `by_bytes` sets aside the collection's own collation, which a view does not allow.
    pub(super) fn aggregate(
        &self,
        collection: Collection<Document>,
        stages: Vec<Document>,
        by_bytes: bool,
    ) -> Replies<'_> {
        let (sender, batches) = mpsc::channel(1);
        let tag = format!("quern {}", uuid::Uuid::new_v4());
        let running = Some((collection.client().clone(), tag.clone()));
        // A task of its own asks for the next batch while the last is being decoded.
        let fetch = tokio::spawn(async move {
            let mut aggregate =
                collection.aggregate(stages).comment(tag).allow_disk_use(true).batch_size(BATCH_ROWS as u32);
            if by_bytes {
                aggregate = aggregate.collation(Collation::builder().locale("simple").build());
            }
            let mut replies = std::pin::pin!(futures::stream::once(aggregate.batch()).try_flatten());
            loop {
                let reply = replies.next().await.transpose();
                let is_last = !matches!(reply, Ok(Some(_)));
                if sender.send(reply).await.is_err() || is_last {
                    return;
                }
            }
        });
        Replies { server: self, batches, running, _fetch: AbortOnDropHandle::new(fetch) }
    }
}

/// The driver describes the whole topology, of which the address and the last error matter.
fn selection_failure(message: &str) -> String {
    let after = |label: &str| message.split_once(label)?.1.split([',', '}']).next().map(str::trim);
    match (after("Address: "), after("Error: Kind: ")) {
        (Some(address), Some(cause)) => format!("{address}: {cause}"),
        (Some(address), None) => format!("{address} gave no usable answer"),
        _ => message.to_owned(),
    }
}

pub(super) struct Replies<'a> {
    server: &'a Server,
    batches: mpsc::Receiver<mongodb::error::Result<Option<RawBatch>>>,
    running: Option<(Client, String)>,
    _fetch: AbortOnDropHandle<()>,
}

impl Replies<'_> {
    pub(super) async fn next(&mut self) -> Result<Option<RawBatch>> {
        let patience = self.server.uri.as_ref().ok().and_then(|uri| uri.reply_time).unwrap_or(Duration::MAX);
        let late = |_| {
            let cause = format!("no reply in {patience:?}, which is the timeout in its `uri`");
            Error { code: ErrorCode::Timeout, ..failure::failed(&self.server.source, cause) }
        };
        let reply = tokio::time::timeout(patience, self.batches.recv()).await.map_err(late)?;
        let reply = reply.ok_or_else(|| Error::internal("a MongoDB cursor broke off"))?;
        if !matches!(reply, Ok(Some(_))) {
            self.running = None;
        }
        reply.map_err(|error| self.server.error(&error))
    }

    /// Sends on each batch that `read` fills, and gives the number of documents.
    pub(super) async fn forward(
        mut self,
        feed: &mut Feed,
        mut read: impl FnMut(&RawDocument) -> Result<Option<RecordBatch>>,
    ) -> Result<usize> {
        let mut count = 0;
        while let Some(reply) = self.next().await? {
            for document in documents(&self.server.source, &reply)? {
                count += 1;
                if let Some(batch) = read(document)? {
                    feed.send(batch).await?;
                }
            }
        }
        Ok(count)
    }
}

impl Drop for Replies<'_> {
    fn drop(&mut self) {
        if let (Some((client, tag)), Ok(runtime)) =
            (self.running.take(), tokio::runtime::Handle::try_current())
        {
            runtime.spawn(async move { tokio::time::timeout(TIME_TO_STOP, kill(client, tag)).await });
        }
    }
}

/// A read may run on any member or router, and an operation's id means something only there.
async fn kill(client: Client, tag: String) -> mongodb::error::Result<()> {
    let admin = client.database("admin");
    // The driver shows its servers only to a test that chooses among them.
    let addresses = Arc::new(Mutex::new(HashSet::new()));
    let seen = addresses.clone();
    let any = SelectionCriteria::Predicate(Arc::new(move |server| {
        seen.lock().insert(server.address().clone());
        true
    }));
    admin.run_command(doc! { "ping": 1 }).selection_criteria(any).await?;
    let addresses = std::mem::take(&mut *addresses.lock());
    join_all(addresses.into_iter().map(|address| kill_at(&admin, address, &tag))).await.into_iter().collect()
}

/// Every user may list and kill their own operations, though on a router only its local ones.
async fn kill_at(admin: &Database, address: ServerAddress, tag: &str) -> mongodb::error::Result<()> {
    let there = SelectionCriteria::Predicate(Arc::new(move |server| *server.address() == address));
    let own = [doc! { "$currentOp": { "localOps": true } }, doc! { "$match": { "command.comment": tag } }];
    let mut operations = admin.aggregate(own).selection_criteria(there.clone()).await?;
    while let Some(operation) = operations.try_next().await? {
        let kill = doc! { "killOp": 1, "op": operation.get("opid") };
        admin.run_command(kill).selection_criteria(there.clone()).await?;
    }
    Ok(())
}

pub(super) fn documents<'a>(source: &str, batch: &'a RawBatch) -> Result<Vec<&'a RawDocument>> {
    let items = batch.doc_slices().ok().map(|items| items.into_iter().map(|item| item.ok()?.as_document()));
    items
        .and_then(Iterator::collect)
        .ok_or_else(|| failure::failed(source, "the server's reply is not valid BSON"))
}
