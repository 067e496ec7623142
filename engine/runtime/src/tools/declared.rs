//! Makes a tool from its entry in `tools.yaml`, and runs it.

use std::sync::Arc;

use indexmap::IndexMap;
use itertools::Itertools;
use quern_config::tools::{ToolKind, ToolSettings};
use quern_config::{Settings, SourceSettings};
use quern_core::{Error, ErrorCode, Request, Result, Status};
use quern_host::{Kind, Origin, Plugins};
use quern_sources::{NativeCall, NativeQuery, Source, SourceKind};
use serde_json::{Map, Value as Json, json};

use super::builtin::output_schema;
use super::native::DeclaredQuery;
use super::parameters::{Arguments, Parameters, invalid};
use super::{Audience, Target, Tool, ToolOutput, ToolRows};
use crate::{Snapshot, SqlRequest};

pub(super) enum Action {
    Native { source: String, query: Box<DeclaredQuery> },
    AcrossDataset { dataset: String, query: Box<DeclaredQuery> },
    ListCollections { source: String, database: Option<String> },
    Plugin(String),
}

/// A tool plugin is offered as soon as it is dropped in, or a built-in one as soon as it has settings.
pub(super) fn undeclared_plugins(settings: &Settings, plugins: &Plugins) -> IndexMap<String, ToolSettings> {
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
    offered
        .filter_map(|plugin| Some((plugin.name, serde_json::from_value(json!({ "kind": "plugin" })).ok()?)))
        .collect()
}

/// `NotReadOnly`, `Unsupported` and `Forbidden` are reasons to skip the tool; any other error is a mistake.
pub(super) fn build(
    name: &str,
    declared: &ToolSettings,
    settings: &Settings,
    plugins: &Plugins,
) -> Result<Tool> {
    if let Some(dataset) =
        declared.dataset.as_ref().filter(|dataset| !settings.datasets.contains_key(*dataset))
    {
        return Err(
            invalid(format!("`{dataset}` is not a dataset")).suggesting(dataset, settings.datasets.keys())
        );
    }
    let mut tool = match (declared.kind, &declared.source) {
        (ToolKind::Plugin, _) => of_plugin(name, declared, plugins)?,
        (_, Some(source)) => on_source(name, declared, source, settings)?,
        (_, None) => across_dataset(name, declared, settings)?,
    };
    tool.title = declared.annotations.get("title").and_then(Json::as_str).map(str::to_owned);
    tool.scopes.clone_from(&declared.scopes_required);
    Ok(tool)
}

fn giving_rows(name: &str, declared: &ToolSettings, input_schema: Json, action: Action) -> Tool {
    static ROWS_SCHEMA: std::sync::LazyLock<Json> = std::sync::LazyLock::new(output_schema::<ToolRows>);
    let description = declared.description.as_deref().unwrap_or_default();
    Tool::new(name, description, [input_schema, ROWS_SCHEMA.clone()], super::Action::Declared(action))
}

fn of_plugin(name: &str, declared: &ToolSettings, plugins: &Plugins) -> Result<Tool> {
    let plugin = declared.plugin.as_deref().unwrap_or(name);
    let described = plugins.describe_tool(plugin)?;
    let output = json!({ "properties": { "result": { "description": "What the tool returned." } }, "required": ["result"] });
    let description = declared.description.as_ref().unwrap_or(&described.summary);
    let action = super::Action::Declared(Action::Plugin(plugin.to_owned()));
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
    let dataset =
        dataset.ok_or_else(|| invalid("it needs `dataset`").suggesting("", settings.datasets.keys()))?;
    let query = Box::new(DeclaredQuery::new(declared)?);
    refuse_writes(&query, SourceKind::DuckDb)?;
    let (audience, schema) = (Audience::Datasets(vec![dataset.clone()]), query.parameters.schema());
    Ok(Tool { audience, ..giving_rows(name, declared, schema, Action::AcrossDataset { dataset, query }) })
}

fn on_source(name: &str, declared: &ToolSettings, source: &str, settings: &Settings) -> Result<Tool> {
    let (kind, database) = match settings.sources.get(source) {
        Some(SourceSettings::Postgres(it)) => (SourceKind::Postgres, it.database.clone()),
        Some(SourceSettings::Mongodb(it)) => {
            (SourceKind::MongoDb, declared.database.clone().or(it.database.clone()))
        }
        Some(SourceSettings::Sqlite(_)) => (SourceKind::Sqlite, None),
        Some(SourceSettings::Duckdb(_)) => (SourceKind::DuckDb, None),
        _ => {
            return Err(
                invalid(format!("`{source}` has no query language of its own")).with_hint("use `kind: sql`")
            );
        }
    };
    let with_source =
        || settings.datasets.iter().filter(|(_, dataset)| dataset.sources.iter().any(|it| it == source));
    let (schema, is_open_ended, action) = if declared.kind == ToolKind::MongodbListCollections {
        let action =
            Action::ListCollections { source: source.to_owned(), database: declared.database.clone() };
        (Parameters::default().schema(), true, action)
    } else {
        let query = Box::new(DeclaredQuery::new(declared)?);
        refuse_writes(&query, kind)?;
        (
            query.parameters.schema(),
            query.is_open_ended(),
            Action::Native { source: source.to_owned(), query },
        )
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
        kind: kind.as_str(),
        source: Some(source.to_owned()),
        database,
        collection: declared.collection.clone(),
    };
    Ok(Tool { target, audience: Audience::Datasets(datasets), ..giving_rows(name, declared, schema, action) })
}

fn is_in(hidden: &str, source: &str) -> bool {
    let (hidden, source) = (hidden.replace('"', "").to_lowercase(), source.to_lowercase());
    hidden.split('.').next().is_some_and(|first| first.trim() == source)
}

/// Any other fault may be the specimen's, so it is left for the store to find at the first call.
fn refuse_writes(query: &DeclaredQuery, kind: SourceKind) -> Result<()> {
    match query.specimen().map(|specimen| quern_sources::guard(kind, &specimen, query.author())) {
        Some(Err(error)) if error.code == ErrorCode::NotReadOnly => Err(error),
        _ => Ok(()),
    }
}

impl Action {
    pub(super) async fn run(
        &self,
        snapshot: &Arc<Snapshot>,
        arguments: Arguments,
        request: &Request,
    ) -> Result<ToolOutput> {
        let source =
            |name: &str| snapshot.sources.get(name).ok_or_else(|| Error::internal("a tool lost its source"));
        match self {
            Self::Native { source: name, query } => {
                let limits = &snapshot.settings.limits;
                let call = NativeCall {
                    query: query.fill(arguments)?,
                    author: query.author(),
                    max_rows: limits.max_rows,
                };
                let query = text_of(&call.query);
                if query.len() > limits.sql_size.bytes() {
                    let error =
                        Error::new(ErrorCode::LimitExceeded, "the query is longer than `limits.sql_size`");
                    return Err(error.with_hint("shorten it, or raise the limit"));
                }
                // A tool belongs to no dataset, so it takes the zone on which those that declare one agree.
                let datasets = snapshot.datasets.values().filter(|dataset| dataset.source(name).is_ok());
                let time_zone = datasets.filter_map(|it| it.declared_time_zone()).all_equal_value().ok();
                let request = &Request { time_zone, ..request.clone() };
                let found = within_time(snapshot, request, source(name)?.native(&call, request)).await?;
                let (truncated, assumptions) = (found.truncated, found.notes.clone());
                Ok(ToolOutput::Rows(ToolRows {
                    assumptions,
                    ..ToolRows::new(found.into_objects(), truncated, query)
                }))
            }
            Self::AcrossDataset { dataset, query } => {
                Box::pin(run_across(snapshot, dataset, query.fill(arguments)?, request)).await
            }
            Self::ListCollections { source: name, database } => {
                Parameters::default().accept(arguments)?;
                within_time(snapshot, request, collections(&**source(name)?, database.as_deref())).await
            }
            Self::Plugin(plugin) => {
                let (snapshot, plugin, request) = (snapshot.clone(), plugin.clone(), request.clone());
                let turn = snapshot.plugin_tool_turns.clone().acquire_owned();
                let turn = request.cancel.run_until_cancelled(turn).await;
                let turn = turn.ok_or_else(|| Error::new(ErrorCode::Cancelled, "the call was cancelled"))?;
                let called = tokio::task::spawn_blocking(move || {
                    let _turn = turn;
                    let run_sql = |dataset: &str, sql: &str, params: &[Json]| {
                        snapshot.plugin_sql(dataset, sql, params, &request)
                    };
                    snapshot.plugins.call_tool(&plugin, &Json::Object(arguments), &run_sql)
                });
                Ok(ToolOutput::Json(json!({ "result": called.await.map_err(Error::internal)?? })))
            }
        }
    }
}

/// The work is cancelled and then awaited, so that it can stop its query in the store.
async fn within_time<T>(
    snapshot: &Snapshot,
    request: &Request,
    work: impl Future<Output = Result<T>>,
) -> Result<T> {
    const WIND_DOWN: std::time::Duration = std::time::Duration::from_secs(2);
    let limit = snapshot.settings.limits.query_time.0;
    let mut work = std::pin::pin!(work);
    if let Ok(done) = tokio::time::timeout(limit, &mut work).await {
        return done;
    }
    request.cancel.cancel();
    let _ = tokio::time::timeout(WIND_DOWN, work).await;
    Err(Error::new(ErrorCode::Timeout, format!("the query ran for more than {limit:?}"))
        .with_hint("narrow it, or raise `limits.query_time`"))
}

async fn run_across(
    snapshot: &Snapshot,
    dataset: &str,
    query: NativeQuery,
    request: &Request,
) -> Result<ToolOutput> {
    let NativeQuery::Sql { sql, params } = query else {
        return Err(Error::internal("a SQL tool has no SQL"));
    };
    let params = params.iter().map(bound_json).collect();
    let asked = SqlRequest { params, ..SqlRequest::new(sql, Some(dataset.to_owned())) };
    match snapshot.answer_sql(asked, None, request).await {
        answer if answer.status == Status::Answered => Ok(ToolOutput::Rows(answer.into())),
        answer => Err(answer.error.unwrap_or_else(|| Error::internal(answer.answer))),
    }
}

/// Unlike a value in a result, a large integer must stay a number here.
fn bound_json(value: &quern_core::Value) -> Json {
    match value {
        quern_core::Value::Integer(number) => Json::from(*number),
        quern_core::Value::List(items) => items.iter().map(bound_json).collect(),
        other => other.to_json(),
    }
}

async fn collections(source: &dyn Source, database: Option<&str>) -> Result<ToolOutput> {
    let tables = source.tables().await?.into_iter();
    let wanted = tables
        .filter(|table| database.zip(table.schema.as_deref()).is_none_or(|(wanted, own)| wanted == own));
    let rows = wanted.map(|table| Map::from_iter([("name".to_owned(), table.table.into())]));
    Ok(ToolOutput::Rows(ToolRows::new(rows.collect(), false, "listCollections".to_owned())))
}

fn text_of(query: &NativeQuery) -> String {
    match query {
        NativeQuery::Sql { sql, .. } => sql.clone(),
        NativeQuery::Pipeline { pipeline: json, .. } | NativeQuery::Find { filter: json, .. } => {
            json.to_string()
        }
    }
}
