//! Running a query in a store's own language, under the guard.

use quern_core::{Error, ErrorCode, Request, Result, ResultColumn};
use quern_dataset::TimeZone;
use quern_sources::{Author, NativeCall, NativeQuery, NativeRows, titles_of};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value as Json;

use super::{LookUp, Tool, Toolbox};

const MOST_ROWS: usize = 1_000;

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct RunNative {
    source: String,
    #[schemars(description = format!("For {}: one read-only statement in that store's own dialect.", sql_stores()))]
    #[serde(default)]
    sql: String,
    #[schemars(description = format!("For {}.", pipeline_stores()))]
    #[serde(default)]
    collection: String,
    #[schemars(description = format!("For {}: the text of a JSON array of stages.", pipeline_stores()))]
    #[serde(default)]
    #[schemars(with = "String", transform = without_default)]
    pipeline: Json,
}

fn sql_stores() -> String {
    titles_of(|kind| kind.sql_rules().is_ok())
}

fn pipeline_stores() -> String {
    titles_of(|kind| kind.language.is_pipeline())
}

fn without_default(schema: &mut schemars::Schema) {
    schema.remove("default");
}

#[derive(Serialize, JsonSchema)]
pub(crate) struct NativeResult {
    pub columns: Vec<ResultColumn>,
    pub rows: Vec<Vec<Json>>,
    /// There were more than 1,000 rows.
    pub truncated: bool,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub assumptions: Vec<String>,
}

impl Tool for RunNative {
    const NAME: &'static str = "run_native";
    const DESCRIPTION: &'static str = "Runs read-only SQL or a MongoDB pipeline on one store, in its own language. No links, derived columns or checks apply, so prefer Quern's SQL.";
}

impl LookUp for RunNative {
    type Output = NativeResult;

    async fn run(self, toolbox: &Toolbox<'_>) -> Result<NativeResult> {
        toolbox.require_values()?;
        let source = toolbox.dataset.source(&self.source)?;
        if toolbox.datasets.values().chain([toolbox.dataset]).any(|it| it.hides_part_of(source.name())) {
            return Err(Error::new(
                ErrorCode::Unsupported,
                format!("part of `{}` is hidden, so it takes no native query", source.name()),
            )
            .with_hint("use Quern's SQL"));
        }
        let call = NativeCall { query: self.query()?, author: Author::Caller, max_rows: MOST_ROWS };
        // Where the servers disagree, each keeps its own zone, as its own language would have it.
        let time_zone = match toolbox.dataset.time_zone().await {
            Ok(TimeZone::Settled { zone, .. }) => Some(zone),
            _ => None,
        };
        let cancel = toolbox.request.cancel.child_token();
        let request = Request { cancel, time_zone, ..toolbox.request.clone() };
        let _stops_the_store = request.cancel.clone().drop_guard();
        let time = toolbox.query_time;
        let found = tokio::time::timeout(time.0, source.native(&call, &request)).await.map_err(|_| {
            Error::new(ErrorCode::Timeout, format!("the native query ran for more than {time}"))
                .with_hint("narrow it, or raise `limits.query_time`")
        })??;
        let NativeRows { columns, rows, truncated, notes: assumptions, .. } = found;
        Ok(NativeResult { columns, rows, truncated, assumptions })
    }
}

impl RunNative {
    fn query(self) -> Result<NativeQuery> {
        let invalid = |message: String| {
            Error::invalid(message).with_hint("give either `sql`, or `collection` and `pipeline`")
        };
        let pipeline = match self.pipeline {
            Json::String(text) if text.is_empty() => Json::Null,
            Json::String(text) => serde_json::from_str(&text)
                .map_err(|cause| invalid(format!("the pipeline is not JSON: {cause}")))?,
            stages => stages,
        };
        match (self.sql.is_empty(), pipeline.is_null(), self.collection.is_empty()) {
            (false, true, _) => Ok(NativeQuery::Sql { sql: self.sql, params: Vec::new() }),
            (true, false, false) => {
                Ok(NativeQuery::Pipeline { database: None, collection: self.collection, pipeline })
            }
            _ => Err(invalid("the arguments are not one query".to_owned())),
        }
    }
}
