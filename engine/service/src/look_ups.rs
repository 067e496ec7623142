//! The loop's look-ups, for callers who drive their own loop.

use std::sync::Arc;

use quern_agent::Toolbox;
use quern_core::{Error, Request, Result, Scope};
use quern_dataset::Dataset;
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
                return Err(Error::invalid("`dataset` is not text").with_hint("give a dataset's name"));
            }
        };
        dataset.require_served().await?;
        self.toolbox(dataset, request).call(name, arguments).await
    }

    pub fn toolbox<'a>(&'a self, dataset: &'a Arc<Dataset>, request: &'a Request) -> Toolbox<'a> {
        let Self { agent, engine, datasets, settings, .. } = self;
        let query_time = settings.limits.query_time;
        Toolbox { agent, dataset, engine, datasets, query_time, request, shows_values: true }
    }
}
