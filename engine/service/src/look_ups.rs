//! The loop's look-ups, for callers who drive their own loop.

use std::sync::Arc;

use quern_agent::{NativeBounds, Toolbox};
use quern_catalog::Dataset;
use quern_core::{Error, ErrorCode, Request, Result, Scope};
use quern_query::Query;
use serde_json::Value as Json;

use crate::Service;

impl Service {
    /// Calls one of [`quern_agent::data_tools`].
    pub async fn call_data_tool(&self, name: &str, mut arguments: Json, request: &Request) -> Result<Json> {
        request.caller.require(Scope::Query)?;
        let dataset = match arguments.as_object_mut().and_then(|fields| fields.remove("dataset")) {
            None | Some(Json::Null) => self.dataset(None, &request.caller)?,
            Some(Json::String(name)) => self.dataset(Some(&name), &request.caller)?,
            Some(_) => {
                return Err(Error::new(ErrorCode::InvalidRequest, "`dataset` is not text")
                    .with_hint("give a dataset's name"));
            }
        };
        dataset.require_served().await?;
        self.toolbox(dataset, &self.native_bounds(), request).call(name, arguments).await
    }

    /// The error of a caller's own statement, with a repaired one as its hint if that is valid. It uses no model.
    pub(crate) async fn advised(
        &self,
        dataset: &Arc<Dataset>,
        query: Query,
        error: Error,
        request: &Request,
    ) -> Error {
        Box::pin(self.toolbox(dataset, &self.native_bounds(), request).advise(query, error)).await
    }

    pub fn native_bounds(&self) -> NativeBounds {
        let is_hidden =
            |source: &&String| self.datasets.values().any(|dataset| dataset.hides_part_of(source));
        NativeBounds {
            partly_hidden: self.sources.keys().filter(is_hidden).cloned().collect(),
            query_time: self.settings.limits.query_time,
        }
    }

    pub fn toolbox<'a>(
        &'a self,
        dataset: &'a Arc<Dataset>,
        bounds: &'a NativeBounds,
        request: &'a Request,
    ) -> Toolbox<'a> {
        Toolbox { agent: &self.agent, dataset, engine: &self.engine, bounds, request, shows_values: true }
    }
}
