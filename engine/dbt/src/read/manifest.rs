//! Reads `manifest.json` or `semantic_manifest.json` into the layout of a project's YAML.

use std::path::Path;

use indexmap::IndexMap;
use quern_config::dbt::DbtSettings;
use quern_config::yaml::{Content, Entry, Node};
use quern_config::{Position, Problem, Problems, Project};
use serde::Deserialize;
use serde_json::{Value as Json, json};

use super::fields::Fields;
use super::relations::Relations;
use crate::jinja::Reference;

/// Naming only these keeps the macros, which are most of the file, out of memory.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Manifest {
    nodes: IndexMap<String, Json>,
    sources: IndexMap<String, Json>,
    semantic_models: Json,
    metrics: Json,
    saved_queries: Json,
}

pub(super) fn read(
    home: &Project,
    file: &Path,
    dbt: &DbtSettings,
) -> Result<(Vec<Node>, Relations, Vec<Problem>), Problems> {
    let position = Position::of_file(home.display(file));
    let bytes = std::fs::read(file)
        .map_err(|cause| Problem::new(position.clone(), format!("this file cannot be read: {cause}")))?;
    let manifest: Manifest = serde_json::from_slice(&bytes).map_err(|cause| {
        Problem::new(
            Position { line: cause.line(), ..position.clone() },
            format!("this is no manifest: {cause}"),
        )
        .with_hint("write it again with `dbt parse`")
    })?;

    let mut relations = Relations::new(dbt);
    let mut tests: IndexMap<&str, Vec<Json>> = IndexMap::new();
    for test in manifest.nodes.values().filter(|test| test["test_metadata"]["name"] == "relationships") {
        let mut arguments = test["test_metadata"]["kwargs"].clone();
        if let Some(arguments) = arguments.as_object_mut() {
            arguments.insert("config".to_owned(), test["config"].clone());
        }
        let owner =
            test["attached_node"].as_str().or_else(|| tested_source(test, &manifest)).unwrap_or_default();
        tests.entry(owner).or_default().push(json!({ "relationships": arguments }));
    }
    let described = |id: &str, it: &Json| {
        json!({
            "name": it["name"], "identifier": it["identifier"], "version": it["version"],
            "description": it["description"], "columns": values(&it["columns"]), "tests": tests.get(id),
        })
    };

    let mut models = Vec::new();
    for (id, model) in &manifest.nodes {
        if !["model", "seed", "snapshot"].iter().any(|kind| model["resource_type"] == *kind) {
            continue;
        }
        let about = node(&described(id, model), &position);
        let (name, config) = (about.word("name").unwrap_or_default(), node(&model["config"], &position));
        let table = relations.table(model["schema"].as_str(), model["alias"].as_str().unwrap_or(name));
        relations.add_model(name, about.word("version"), &config, table.clone());
        let latest = node(&model["latest_version"], &position);
        if about.word("version").is_some_and(|version| Some(version) == latest.text()) {
            relations.add_model(name, None, &config, table);
        }
        models.push(described(id, model));
    }
    let sources = manifest.sources.iter().map(
        |(id, it)| json!({ "name": it["source_name"], "schema": it["schema"], "tables": [described(id, it)] }),
    );
    let document = json!({
        "models": models,
        "sources": Vec::from_iter(sources),
        "semantic_models": values(&manifest.semantic_models),
        "metrics": values(&manifest.metrics),
        "saved_queries": values(&manifest.saved_queries),
    });
    let document = node(&document, &position);
    document.list("sources").iter().for_each(|source| relations.add_source(source));
    Ok((vec![document], relations, Vec::new()))
}

/// A source's test is attached to nothing, and names it only in Jinja.
fn tested_source<'a>(test: &Json, manifest: &'a Manifest) -> Option<&'a str> {
    let call = test["test_metadata"]["kwargs"]["model"].as_str()?.replace("get_where_subquery", "");
    let Ok(Reference::Source { source, table }) = Reference::read(&call) else { return None };
    let found = manifest.sources.iter().find(|(_, it)| it["source_name"] == source && it["name"] == table);
    found.map(|(id, _)| id.as_str())
}

/// One manifest has lists where the other has maps by id.
fn values(collection: &Json) -> Vec<&Json> {
    let listed = collection.as_array().into_iter().flatten();
    listed.chain(collection.as_object().into_iter().flat_map(|map| map.values())).collect()
}

/// A manifest is one line, so every part has the position of the file.
fn node(json: &Json, position: &Position) -> Node {
    let entry = |(key, value): (&String, _)| Entry {
        key: key.clone(),
        position: position.clone(),
        value: node(value, position),
    };
    let content = match json {
        Json::String(text) => Content::Quoted(text.clone()),
        Json::Array(items) => Content::List(items.iter().map(|item| node(item, position)).collect()),
        Json::Object(fields) => Content::Map(fields.iter().map(entry).collect()),
        other => Content::Plain(other.to_string()),
    };
    Node { position: position.clone(), content }
}
