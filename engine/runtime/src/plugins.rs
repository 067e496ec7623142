//! The plugins of the running snapshot, and their own tests.

use std::cell::OnceCell;
use std::path::PathBuf;

use quern_config::Settings;
use quern_core::{Caller, Error, Request, Result, Scope};
pub use quern_host::PluginInfo;
use quern_host::authoring::{self, TestReport};
use serde_json::{Value as Json, json};
use tokio::runtime::Handle;

use crate::{Quern, Snapshot, SqlRequest};

impl Quern {
    /// For administrators, since grants name folders, addresses and datasets.
    pub fn plugins(&self, caller: &Caller) -> Result<Vec<PluginInfo>> {
        caller.require(Scope::Admin)?;
        Ok(self.snapshot().plugins.list())
    }
}

impl Snapshot {
    /// Runs a tool plugin's statement as the caller, so that a grant never widens what a token may read.
    /// It blocks.
    pub(crate) fn plugin_sql(
        &self,
        dataset: &str,
        sql: &str,
        params: &[Json],
        request: &Request,
    ) -> Result<Json> {
        let asked = SqlRequest { params: params.to_vec(), ..SqlRequest::new(sql, Some(dataset.to_owned())) };
        let (dataset, query) = self.prepare(&asked, request)?;
        let output = Handle::current().block_on(self.engine.run(dataset, query, request))?;
        Ok(
            json!({ "columns": output.columns, "rows": output.rows, "truncated": output.truncated, "checks": output.checks }),
        )
    }
}

/// Runs a file of cases against one plugin. The project is opened only if a tool runs SQL.
pub async fn test(settings: Settings, name: String, cases: PathBuf) -> Result<TestReport> {
    let run = move || {
        let opened = OnceCell::new();
        authoring::test(&settings, &name, &cases, &|dataset, sql, params| {
            let quern = opened.get_or_init(|| Handle::current().block_on(Quern::open_on(settings.clone())));
            quern.clone()?.snapshot().plugin_sql(dataset, sql, params, &Request::local())
        })
    };
    tokio::task::spawn_blocking(run).await.map_err(Error::internal)?
}
