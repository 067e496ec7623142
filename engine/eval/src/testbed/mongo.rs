//! Loads a folder that `mongodump` wrote into a MongoDB database of its own.

use std::io::{BufRead, BufReader};
use std::path::Path;
use std::time::Duration;

use mongodb::bson::{Document, RawDocumentBuf, doc};
use mongodb::options::ClientOptions;
use mongodb::{Client, Database, IndexModel};
use quern_core::{Error, ErrorCode, Result, Secret};
use serde::Deserialize;

use super::{DATABASE_PREFIX, fingerprint};
use crate::files;

const BATCH_BYTES: usize = 8 << 20;
const CONNECT_TIME: Duration = Duration::from_secs(10);

/// The part of `COLLECTION.metadata.json` that makes queries faster.
#[derive(Deserialize)]
struct CollectionMetadata {
    #[serde(default)]
    indexes: Vec<IndexMetadata>,
}

#[derive(Deserialize)]
struct IndexMetadata {
    key: serde_json::Map<String, serde_json::Value>,
}

pub(super) async fn load(server: &Secret, database: &str, dump: &Path, on_load: impl FnOnce()) -> Result<()> {
    let failed = |cause: mongodb::error::Error| {
        Error::new(
            ErrorCode::SourceUnavailable,
            format!("MongoDB: {}", server.scrub(&cause.kind.to_string())),
        )
        .with_hint(format!(
            "--mongo takes the URI of a user who may write databases named {DATABASE_PREFIX}*"
        ))
    };
    let collections = files::matching(dump, "*.bson");
    if collections.is_empty() {
        return Err(files::unreadable(dump, "it holds no .bson file")
            .with_hint("make the dump without --gzip or --archive"));
    }
    let mut options = ClientOptions::parse(server.expose()).await.map_err(failed)?;
    options.server_selection_timeout.get_or_insert(CONNECT_TIME);
    let client = Client::with_options(options).map_err(failed)?;
    // The record lies apart, where it is no table of the dataset.
    let loads = client.database(&format!("{DATABASE_PREFIX}_loads")).collection::<Document>("loads");
    let record = doc! { "_id": database, "dump": fingerprint(&collections)? };
    let target = client.database(database);
    let is_loaded = loads.find_one(record.clone()).await.map_err(failed)?.is_some()
        && target.list_collection_names().await.map_err(failed)?.len() == collections.len();
    if !is_loaded {
        on_load();
        loads.delete_one(doc! { "_id": database }).await.map_err(failed)?;
        target.drop().await.map_err(failed)?;
        for file in &collections {
            load_collection(&target, file, &failed).await?;
        }
        loads.insert_one(record).await.map_err(failed)?;
    }
    Ok(())
}

async fn load_collection(
    database: &Database,
    file: &Path,
    failed: &impl Fn(mongodb::error::Error) -> Error,
) -> Result<()> {
    let name = files::stem(file);
    database.create_collection(&name).await.map_err(failed)?;
    let collection = database.collection::<RawDocumentBuf>(&name);
    let mut reader =
        BufReader::new(std::fs::File::open(file).map_err(|cause| files::unreadable(file, cause))?);
    loop {
        let batch = next_batch(&mut reader).map_err(|cause| files::unreadable(file, cause))?;
        if batch.is_empty() {
            break;
        }
        collection.insert_many(batch).await.map_err(failed)?;
    }
    let metadata = file.with_file_name(format!("{name}.metadata.json"));
    if metadata.is_file() {
        for index in files::read_json::<CollectionMetadata>(&metadata)?.indexes {
            // Text and geometry indexes name their kind here, and SQL has no use for them.
            if index.key.values().all(|direction| !direction.is_string()) {
                let keys = index.key.keys().map(|field| (field.clone(), 1.into())).collect::<Document>();
                collection.create_index(IndexModel::builder().keys(keys).build()).await.map_err(failed)?;
            }
        }
    }
    Ok(())
}

fn next_batch(reader: &mut impl BufRead) -> std::io::Result<Vec<RawDocumentBuf>> {
    let (mut batch, mut bytes) = (Vec::new(), 0);
    while bytes < BATCH_BYTES && !reader.fill_buf()?.is_empty() {
        let document = RawDocumentBuf::from_reader(&mut *reader).map_err(std::io::Error::other)?;
        bytes += document.as_bytes().len();
        batch.push(document);
    }
    Ok(batch)
}
