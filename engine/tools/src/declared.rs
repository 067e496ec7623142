//! Makes a tool from its entry in `tools.yaml`.

use std::sync::Arc;

use indexmap::IndexMap;
use quern_config::tools::{PLUGIN_TOOL, ToolSettings};
use quern_config::{Settings, ToolForm};
use quern_core::{Error, ErrorCode, Result};
use quern_host::{Kind, Origin, Plugins};
use quern_sources::{SourceKind, source_kind, store_settings, tool_kind};
use serde_json::{Value as Json, json};
use tokio::sync::Semaphore;

use crate::builtin::output_schema;
use crate::native::DeclaredQuery;
use crate::output::ToolRows;
use crate::parameters::Parameters;
use crate::tool::{Audience, Target, Tool};
use crate::work::Work;

/// A tool plugin is offered as soon as it is dropped in, or a built-in one as soon as it has settings.
pub(crate) fn undeclared_plugins(settings: &Settings, plugins: &Plugins) -> IndexMap<String, ToolSettings> {
    let is_declared = |plugin: &String| {
        settings.tools.iter().any(|(name, tool)| name == plugin || tool.plugin.as_ref() == Some(plugin))
    };
    if plugins.names_of(Kind::Tool).is_empty() {
        return IndexMap::new();
    }
    let offered = plugins.list().into_iter().filter(|plugin| {
        let is_wanted = plugin.origin == Origin::Project || settings.plugins.contains_key(&plugin.name);
        plugin.kinds.contains(&Kind::Tool) && is_wanted && !is_declared(&plugin.name)
    });
    let as_declared = || serde_json::from_value(json!({ "kind": PLUGIN_TOOL })).ok();
    offered.filter_map(|plugin| Some((plugin.name, as_declared()?))).collect()
}

pub(crate) fn build(
    name: &str,
    declared: &ToolSettings,
    settings: &Settings,
    plugins: &Plugins,
    plugin_turns: &Arc<Semaphore>,
) -> Result<Tool> {
    let datasets = &settings.datasets;
    if let Some(dataset) = declared.dataset.as_ref().filter(|dataset| !datasets.contains_key(*dataset)) {
        return Err(
            Error::invalid(format!("`{dataset}` is not a dataset")).suggesting(dataset, datasets.keys())
        );
    }
    let mut tool = match (declared.kind.as_str(), &declared.source) {
        (PLUGIN_TOOL, _) => of_plugin(name, declared, plugins, plugin_turns.clone())?,
        (_, Some(source)) => on_source(name, declared, source, settings)?,
        (_, None) => across_dataset(name, declared, settings)?,
    };
    tool.title = declared.annotations.get("title").and_then(Json::as_str).map(str::to_owned);
    tool.scopes.clone_from(&declared.scopes_required);
    Ok(tool)
}

fn giving_rows(name: &str, declared: &ToolSettings, input_schema: Json, work: Work) -> Tool {
    static ROWS_SCHEMA: std::sync::LazyLock<Json> = std::sync::LazyLock::new(output_schema::<ToolRows>);
    let description = declared.description.as_deref().unwrap_or_default();
    let schemas = [input_schema, ROWS_SCHEMA.clone()];
    Tool { is_declared_query: true, ..Tool::new(name, description, schemas, work.into_action()) }
}

fn of_plugin(name: &str, declared: &ToolSettings, plugins: &Plugins, turns: Arc<Semaphore>) -> Result<Tool> {
    let plugin = declared.plugin.as_deref().unwrap_or(name);
    let described = plugins.describe_tool(plugin)?;
    let output = json!({ "properties": { "result": { "description": "What the tool returned." } }, "required": ["result"] });
    let description = declared.description.as_ref().unwrap_or(&described.summary);
    let action = Work::Plugin { plugin: plugin.to_owned(), turns }.into_action();
    let dataset = declared.dataset.clone().or(described.dataset);
    Ok(Tool {
        target: Target { kind: "plugin", ..Target::default() },
        // With no dataset, what its other grants reach belongs to nobody in particular.
        audience: Audience::Datasets(dataset.into_iter().collect()),
        ..Tool::new(name, description, [described.parameters, output], action)
    })
}

fn across_dataset(name: &str, declared: &ToolSettings, settings: &Settings) -> Result<Tool> {
    let only = settings.datasets.keys().next().filter(|_| settings.datasets.len() == 1);
    let dataset = declared.dataset.as_ref().or(only).cloned();
    let dataset = dataset
        .ok_or_else(|| Error::invalid("it needs `dataset`").suggesting("", settings.datasets.keys()))?;
    let query = Box::new(DeclaredQuery::new(declared)?);
    refuse_writes(&query, tool_kind(&declared.kind)?.1)?;
    let (audience, schema) = (Audience::Datasets(vec![dataset.clone()]), query.parameters.schema());
    Ok(Tool { audience, ..giving_rows(name, declared, schema, Work::AcrossDataset { dataset, query }) })
}

fn on_source(name: &str, declared: &ToolSettings, source: &str, settings: &Settings) -> Result<Tool> {
    let no_language = || {
        Error::invalid(format!("`{source}` has no query language of its own")).with_hint("use `kind: sql`")
    };
    let entry = settings.sources.get(source).ok_or_else(no_language)?;
    let kind = source_kind(entry.kind())?;
    if kind.tools.is_empty() {
        return Err(no_language());
    }
    let with_source =
        || settings.datasets.iter().filter(|(_, dataset)| dataset.sources.iter().any(|it| it == source));
    let (schema, is_open_ended, work) = if tool_kind(&declared.kind)?.0 == ToolForm::ListCollections {
        let work = Work::ListCollections { source: source.to_owned(), database: declared.database.clone() };
        (Parameters::default().schema(), true, work)
    } else {
        let query = Box::new(DeclaredQuery::new(declared)?);
        refuse_writes(&query, kind)?;
        (query.parameters.schema(), query.is_open_ended(), Work::Native { source: source.to_owned(), query })
    };
    let hiding = with_source().find(|(_, dataset)| dataset.hide.iter().any(|hidden| is_in(hidden, source)));
    if let Some((dataset, _)) = hiding.filter(|_| is_open_ended) {
        let message = format!("its caller could reach what the dataset `{dataset}` hides in `{source}`");
        return Err(Error::new(ErrorCode::Forbidden, message)
            .with_hint("use `kind: sql`, or fix the query and list its allowedValues"));
    }
    let datasets = declared
        .dataset
        .clone()
        .map_or_else(|| with_source().map(|(name, _)| name.clone()).collect(), |it| vec![it]);
    let target = Target {
        kind: kind.name,
        source: Some(source.to_owned()),
        database: declared.database.clone().or(store_settings(entry)?.database()),
        collection: declared.collection.clone(),
    };
    Ok(Tool { target, audience: Audience::Datasets(datasets), ..giving_rows(name, declared, schema, work) })
}

fn is_in(hidden: &str, source: &str) -> bool {
    let (hidden, source) = (hidden.replace('"', "").to_lowercase(), source.to_lowercase());
    hidden.split('.').next().is_some_and(|first| first.trim() == source)
}

/// Any other fault may be the specimen's, so it is left for the store to find at the first call.
fn refuse_writes(query: &DeclaredQuery, kind: &SourceKind) -> Result<()> {
    match query.specimen().map(|specimen| kind.guard(&specimen, query.author())) {
        Some(Err(error)) if error.code == ErrorCode::NotReadOnly => Err(error),
        _ => Ok(()),
    }
}
