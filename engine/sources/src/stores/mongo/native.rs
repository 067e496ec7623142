//! Runs a caller's or a tool's own pipeline.

use mongodb::bson::Document;
use quern_core::{Error, ErrorCode, Request, Result, TableRef};
use serde_json::{Value as Json, json};

use super::guard::{GuardedPipeline, guard};
use super::introspect::SERVERS_OWN_DATABASES;
use super::server::{Server, documents};
use crate::batches::native_step;
use crate::documents::{Shape, object_json};
use crate::{Author, NativeCall, NativeRows, failure};

pub(super) async fn run(server: &Server, call: &NativeCall, request: &Request) -> Result<NativeRows> {
    let source = &server.source;
    let pipeline = guard(&call.query, call.author)?;
    let database = database(server, &pipeline, call.author).await?;
    let is_compound =
        pipeline.collections.len() > 1 || pipeline.stages.iter().any(|stage| stage.get("$facet").is_some());
    let text =
        format!("db.getCollection({}).aggregate({})", json!(pipeline.collection), json!(pipeline.stages));
    let mut step = native_step(source, &text, request);

    let limit = json!({ "$limit": i64::try_from(call.max_rows).unwrap_or(i64::MAX).saturating_add(1) });
    let stages = pipeline.stages.into_iter().chain([limit]).map(serde_json::from_value::<Document>);
    let stages = stages
        .collect::<Result<_, _>>()
        .map_err(|error| Error::invalid(format!("the pipeline is not valid Extended JSON: {error}")))?;
    let collection = server.client().await?.database(&database).collection(pipeline.collection);
    let mut replies = server.aggregate(collection, stages, false);
    let (mut objects, mut shape) = (Vec::new(), Shape::default());
    while let Some(batch) = replies.next().await? {
        for document in documents(source, &batch)? {
            let object = shape.add_row(document).ok().and_then(|()| object_json(document));
            objects.push(object.ok_or_else(|| failure::failed(source, "a document is not valid BSON"))?);
        }
    }
    // MongoDB reads a misspelt collection as an empty one. Rows from a single one show that it exists.
    if is_compound || objects.is_empty() {
        let known = server.collection_names(&database).await?;
        let mut named = pipeline.collections.iter().filter(|name| !name.starts_with("system."));
        if let Some(name) = named.find(|name| !known.contains(name)) {
            return Err(failure::unknown_table(&TableRef::new(source, name)).suggesting(name, &known));
        }
    }

    let columns = shape.columns();
    let rows = objects.iter().map(|object| {
        columns.iter().map(|column| object.get(&column.name).cloned().unwrap_or(Json::Null)).collect()
    });
    let rows = rows.collect();
    let columns = columns.into_iter().map(|it| (it.name, it.data_type));
    objects.truncate(call.max_rows);
    step.set("rows", objects.len());
    Ok(NativeRows { documents: Some(objects), ..NativeRows::new(columns, rows, call.max_rows) })
}

async fn database(server: &Server, pipeline: &GuardedPipeline<'_>, author: Author) -> Result<String> {
    let source = &server.source;
    let default = server.default_database().await?;
    let Some(database) = pipeline.database.map(str::to_owned).or(default.clone()) else {
        return Err(Error::invalid(format!("source `{source}` has no default database"))
            .with_hint("name the database"));
    };
    let is_own =
        default.map_or(!SERVERS_OWN_DATABASES.contains(&database.as_str()), |default| default == database);
    if author == Author::Caller && !is_own {
        return Err(Error::new(
            ErrorCode::Forbidden,
            format!("the database `{database}` is not part of source `{source}`"),
        ));
    }
    match pipeline.collections.iter().find(|collection| !server.allows(&database, collection)) {
        Some(collection) => Err(Error::new(
            ErrorCode::Forbidden,
            format!("`{database}.{collection}` is not among the `allowedCollections` of source `{source}`"),
        )),
        None => Ok(database),
    }
}
