//! What a declared tool does when it is called.

use std::sync::Arc;

use itertools::Itertools;
use quern_core::{Error, ErrorCode, Request, Result, Status};
use quern_service::{Service, SqlRequest};
use quern_sources::{NativeCall, NativeQuery, Source};
use serde_json::{Map, Value as Json, json};
use tokio::sync::Semaphore;

use crate::native::DeclaredQuery;
use crate::output::{ToolOutput, ToolRows};
use crate::parameters::{Arguments, Parameters};
use crate::tool::Action;

pub(crate) enum Work {
    Native { source: String, query: Box<DeclaredQuery> },
    AcrossDataset { dataset: String, query: Box<DeclaredQuery> },
    ListCollections { source: String, database: Option<String> },
    Plugin { plugin: String, turns: Arc<Semaphore> },
}

impl Work {
    pub(crate) fn into_action(self) -> Action {
        let work = Arc::new(self);
        Box::new(move |asker, arguments, request| {
            let work = work.clone();
            Box::pin(async move { work.run(&asker.service, arguments, request).await })
        })
    }

    async fn run(
        &self,
        service: &Arc<Service>,
        arguments: Arguments,
        request: &Request,
    ) -> Result<ToolOutput> {
        let source =
            |name: &str| service.sources.get(name).ok_or_else(|| Error::internal("a tool lost its source"));
        match self {
            Self::Native { source: name, query } => {
                let limits = &service.settings.limits;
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
                let datasets = service.datasets.values().filter(|dataset| dataset.source(name).is_ok());
                let time_zone = datasets.filter_map(|it| it.declared_time_zone()).all_equal_value().ok();
                let request = &Request { time_zone, ..request.clone() };
                let found = within_time(service, request, source(name)?.native(&call, request)).await?;
                let (truncated, assumptions) = (found.truncated, found.notes.clone());
                let rows = ToolRows::new(found.into_objects(), truncated, query);
                Ok(ToolOutput::Rows(ToolRows { assumptions, ..rows }))
            }
            Self::AcrossDataset { dataset, query } => {
                Box::pin(run_across(service, dataset, query.fill(arguments)?, request)).await
            }
            Self::ListCollections { source: name, database } => {
                Parameters::default().accept(arguments)?;
                within_time(service, request, collections(&**source(name)?, database.as_deref())).await
            }
            Self::Plugin { plugin, turns } => {
                let (service, plugin, request) = (service.clone(), plugin.clone(), request.clone());
                let turn = turns.clone().acquire_owned();
                let turn = request.cancel.run_until_cancelled(turn).await;
                let turn = turn.ok_or_else(|| Error::new(ErrorCode::Cancelled, "the call was cancelled"))?;
                let called = tokio::task::spawn_blocking(move || {
                    let _turn = turn;
                    let run_sql = |dataset: &str, sql: &str, params: &[Json]| {
                        service.plugin_sql(dataset, sql, params, &request)
                    };
                    service.plugins.call_tool(&plugin, &Json::Object(arguments), &run_sql)
                });
                Ok(ToolOutput::Json(json!({ "result": called.await.map_err(Error::internal)?? })))
            }
        }
    }
}

/// The work is cancelled and then awaited, so that it can stop its query in the store.
async fn within_time<T>(
    service: &Service,
    request: &Request,
    work: impl Future<Output = Result<T>>,
) -> Result<T> {
    const WIND_DOWN: std::time::Duration = std::time::Duration::from_secs(2);
    let limit = service.settings.limits.query_time.0;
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
    service: &Service,
    dataset: &str,
    query: NativeQuery,
    request: &Request,
) -> Result<ToolOutput> {
    let NativeQuery::Sql { sql, params } = query else {
        return Err(Error::internal("a SQL tool has no SQL"));
    };
    let params = params.iter().map(bound_json).collect();
    let asked = SqlRequest { params, ..SqlRequest::new(sql, Some(dataset.to_owned())) };
    match service.sql(asked, request).await {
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
