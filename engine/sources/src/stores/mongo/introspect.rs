//! Lists collections, and infers each one's columns from its documents.

use futures::TryStreamExt;
use mongodb::bson::{Document, doc};
use mongodb::results::CollectionType;
use mongodb::{Collection, IndexModel};
use quern_core::{ColumnSchema, DataType, ErrorCode, Result, TableRef, TableSchema};

use super::server::{Server, documents};
use crate::documents::Shape;
use crate::failure;

/// Up to this size every document is read, so that no type depends on where an odd value lies.
const LARGEST_READ_WHOLE: u64 = 32 << 20;
const FIRST_DOCUMENTS: u64 = 1_000;
/// New fields appear in the newest documents first.
const LAST_DOCUMENTS: i64 = 200;
pub(super) const SERVERS_OWN_DATABASES: [&str; 3] = ["admin", "config", "local"];

pub(super) async fn tables(server: &Server) -> Result<Vec<TableRef>> {
    let client = server.client().await?;
    let default = server.default_database().await?;
    let databases = match &default {
        Some(database) => vec![database.clone()],
        None => {
            let all = client.list_database_names().authorized_databases(true).await;
            let all = all.map_err(|error| server.error(&error))?.into_iter();
            all.filter(|name| !SERVERS_OWN_DATABASES.contains(&name.as_str())).collect()
        }
    };
    let mut tables = Vec::new();
    for database in databases {
        let readable = server.collection_names(&database).await?.into_iter();
        let schema = default.is_none().then(|| database.clone());
        let table = |name| TableRef { schema: schema.clone(), ..TableRef::new(&server.source, name) };
        tables.extend(readable.map(table));
    }
    tables.sort();
    Ok(tables)
}

/// Widens `shape` by the documents that it reads.
pub(super) async fn describe(
    server: &Server,
    table: &TableRef,
    shape: &mut Shape,
    in_full: bool,
) -> Result<TableSchema> {
    let collection = server.collection(table).await?;
    let listing = async {
        let database = collection.client().database(&collection.namespace().db);
        database.list_collections().filter(doc! { "name": &table.table }).await?.try_next().await
    };
    // A user who may read a collection need not be allowed to list its options.
    let specification = match listing.await.map_err(|error| server.error(&error)) {
        Ok(found) => Some(found.ok_or_else(|| failure::unknown_table(table))?),
        Err(refusal) if refusal.code == ErrorCode::QueryFailed => None,
        Err(error) => return Err(error),
    };
    let is_view =
        specification.as_ref().is_none_or(|found| found.collection_type != CollectionType::Collection);

    let first = if in_full { Vec::new() } else { vec![doc! { "$limit": FIRST_DOCUMENTS.cast_signed() }] };
    let (counted, bytes) = add_documents(server, table, &collection, first, shape).await?;
    let mut estimated_rows = Some(counted);
    if counted == FIRST_DOCUMENTS && !in_full {
        estimated_rows = if is_view { None } else { collection.estimated_document_count().await.ok() };
        if estimated_rows.is_some_and(|rows| rows * (bytes / counted) <= LARGEST_READ_WHOLE) {
            *shape = Shape::default();
            add_documents(server, table, &collection, Vec::new(), shape).await?;
        } else if !is_view {
            let last = vec![doc! { "$sort": { "_id": -1 } }, doc! { "$limit": LAST_DOCUMENTS }];
            add_documents(server, table, &collection, last, shape).await?;
        }
    }

    let mut schema =
        TableSchema { is_view, estimated_rows, ..TableSchema::new(table.clone(), shape.columns()) };
    if schema.columns.is_empty() {
        schema.columns.push(ColumnSchema {
            native_type: "objectId".to_owned(),
            ..ColumnSchema::new("_id", DataType::Text)
        });
    }
    if !is_view {
        schema.primary_key = vec!["_id".to_owned()];
        schema.unique_keys = unique_keys(&collection, &schema).await;
    } else if specification.is_none_or(|found| found.options.collation.is_some()) {
        // A view's collation cannot be set aside, so its text is compared locally.
        let texts = schema.columns.iter_mut().filter(|column| column.native_type == "string");
        texts.for_each(|column| column.native_type = "collated string".to_owned());
    }
    Ok(schema)
}

/// Gives their number and their size.
async fn add_documents(
    server: &Server,
    table: &TableRef,
    collection: &Collection<Document>,
    stages: Vec<Document>,
    shape: &mut Shape,
) -> Result<(u64, u64)> {
    let mut replies = server.aggregate(collection.clone(), stages, false);
    let (mut counted, mut bytes) = (0, 0);
    while let Some(batch) = replies.next().await? {
        for document in documents(&server.source, &batch)? {
            counted += 1;
            bytes += document.as_bytes().len() as u64;
            let damaged = |error| {
                failure::failed(&server.source, format!("a document of {table} cannot be read: {error}"))
            };
            shape.add_row(document).map_err(damaged)?;
        }
        failure::require_few_columns(table, shape.width()).map_err(|error| {
            error.with_hint("read it through a view that turns its fields into rows with $objectToArray")
        })?;
    }
    Ok((counted, bytes))
}

pub(super) async fn unique_keys(collection: &Collection<Document>, schema: &TableSchema) -> Vec<Vec<String>> {
    let indexes = async { collection.list_indexes().await?.try_collect::<Vec<IndexModel>>().await };
    let is_unique = |index: &IndexModel| {
        let options = index.options.as_ref();
        options.is_some_and(|it| it.unique == Some(true) && it.partial_filter_expression.is_none())
    };
    let keys = indexes.await.unwrap_or_default().into_iter().filter(is_unique);
    let keys = keys.map(|index| index.keys.keys().cloned().collect::<Vec<_>>());
    keys.filter(|key| key.iter().all(|name| schema.columns.iter().any(|column| &column.name == name)))
        .collect()
}
