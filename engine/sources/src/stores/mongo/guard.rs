//! The guard for MongoDB pipelines and finds.

use quern_core::{Error, ErrorCode, Result};
use serde_json::{Value as Json, json};

use crate::{Author, NativeQuery};

const ALLOWED_STAGES: [&str; 27] = [
    "$addFields",
    "$bucket",
    "$bucketAuto",
    "$count",
    "$densify",
    "$facet",
    "$fill",
    "$geoNear",
    "$graphLookup",
    "$group",
    "$limit",
    "$lookup",
    "$match",
    "$project",
    "$redact",
    "$replaceRoot",
    "$replaceWith",
    "$sample",
    "$search",
    "$set",
    "$setWindowFields",
    "$skip",
    "$sort",
    "$sortByCount",
    "$unionWith",
    "$unset",
    "$unwind",
];
const JAVASCRIPT: [&str; 4] = ["$where", "$function", "$accumulator", "$code"];

/// A pipeline that only reads. A find becomes the pipeline that means the same.
#[derive(Debug)]
pub(super) struct GuardedPipeline<'a> {
    pub(super) database: Option<&'a str>,
    pub(super) collection: &'a str,
    pub(super) stages: Vec<Json>,
    /// Every collection that it reads, its own included.
    pub(super) collections: Vec<String>,
}

pub(super) fn guard(query: &NativeQuery, author: Author) -> Result<GuardedPipeline<'_>> {
    let (database, collection, stages) = match query {
        NativeQuery::Sql { .. } => {
            return Err(invalid("a mongodb source takes a pipeline or a find, not SQL")
                .with_hint("to use SQL on a collection, query the dataset"));
        }
        NativeQuery::Pipeline { database, collection, pipeline } => {
            (database, collection, stages_of(pipeline)?.to_vec())
        }
        NativeQuery::Find { database, collection, filter, projection, sort, limit } => {
            let limit = limit.filter(|rows| *rows > 0).map(Json::from);
            let parts = [("$match", Some(filter)), ("$sort", sort.as_ref()), ("$limit", limit.as_ref())];
            let parts = parts.into_iter().chain([("$project", projection.as_ref())]);
            let given = parts.filter_map(|(stage, body)| Some((stage, body?)));
            let stages = given.filter(|(_, body)| !body.is_null() && **body != json!({}));
            (database, collection, stages.map(|(stage, body)| json!({ stage: body })).collect())
        }
    };
    let mut collections = vec![collection.clone()];
    check_stages(&stages, &mut collections)?;
    stages.iter().try_for_each(check_operators)?;
    match collections.iter().find(|name| name.starts_with("system.")) {
        Some(name) if author == Author::Caller => Err(refusal(format!("`{name}` belongs to the server"))),
        _ => Ok(GuardedPipeline { database: database.as_deref(), collection, stages, collections }),
    }
}

fn stages_of(pipeline: &Json) -> Result<&[Json]> {
    pipeline.as_array().map(Vec::as_slice).ok_or_else(|| invalid("a pipeline is a JSON array of stages"))
}

fn check_stages(stages: &[Json], collections: &mut Vec<String>) -> Result<()> {
    for stage in stages {
        let entry = stage.as_object().filter(|stage| stage.len() == 1).and_then(|stage| stage.iter().next());
        let (name, body) =
            entry.ok_or_else(|| invalid("each stage is an object with one key, such as `$match`"))?;
        let (other, inner) = match name.as_str() {
            "$out" | "$merge" => return Err(refusal(format!("`{name}` writes"))),
            _ if !ALLOWED_STAGES.contains(&name.as_str()) => {
                return Err(refusal(format!("`{name}` is not among the stages that a pipeline may use"))
                    .suggesting(name, ALLOWED_STAGES));
            }
            "$facet" => (None, body.as_object().into_iter().flat_map(|facets| facets.values()).collect()),
            "$unionWith" if !body.is_object() => (Some(body), Vec::new()),
            "$unionWith" | "$lookup" | "$graphLookup" if body.get("db").is_some() => {
                return Err(refusal(format!("`{name}` may not read another database")));
            }
            "$unionWith" => (body.get("coll"), Vec::from_iter(body.get("pipeline"))),
            "$lookup" | "$graphLookup" => (body.get("from"), Vec::from_iter(body.get("pipeline"))),
            _ => (None, Vec::new()),
        };
        match other {
            Some(Json::String(collection)) => collections.push(collection.clone()),
            Some(_) => return Err(refusal(format!("`{name}` must name a collection of the same database"))),
            None => {}
        }
        for pipeline in inner {
            check_stages(stages_of(pipeline)?, collections)?;
        }
    }
    Ok(())
}

fn check_operators(json: &Json) -> Result<()> {
    match json {
        Json::Array(items) => items.iter().try_for_each(check_operators),
        Json::Object(fields) => fields.iter().try_for_each(|(key, value)| {
            if JAVASCRIPT.contains(&key.as_str()) {
                return Err(refusal(format!("`{key}` runs JavaScript on the server")));
            }
            check_operators(value)
        }),
        _ => Ok(()),
    }
}

fn invalid(message: &str) -> Error {
    Error::invalid(message)
}

fn refusal(message: String) -> Error {
    Error::new(ErrorCode::NotReadOnly, message)
        .with_hint("Quern only reads: use stages such as $match and $group")
}
