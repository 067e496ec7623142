//! Runs a plugin's own cases in a project.

use std::cell::OnceCell;
use std::path::PathBuf;

use quern_config::Settings;
use quern_core::{Request, Result, blocking};
use quern_host::authoring::{self, TestReport};
use tokio::runtime::Handle;

use crate::Quern;

/// Runs a file of cases against one plugin. The project is opened only if a tool runs SQL.
pub async fn test_plugin(settings: Settings, name: String, cases: PathBuf) -> Result<TestReport> {
    let run = move || {
        let opened = OnceCell::new();
        authoring::test(&settings, &name, &cases, &|dataset, sql, params| {
            let quern = opened.get_or_init(|| Handle::current().block_on(Quern::open_on(settings.clone())));
            quern.clone()?.service().plugin_sql(dataset, sql, params, &Request::local())
        })
    };
    blocking(run).await
}
