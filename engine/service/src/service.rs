//! The parts of one snapshot that every request uses, and which datasets a caller has.

use std::sync::Arc;
use std::time::Duration;

use indexmap::IndexMap;
use quern_agent::Agent;
use quern_config::Settings;
use quern_core::{Caller, Error, ErrorCode, Result, Scope};
use quern_dataset::Dataset;
use quern_host::{PluginInfo, Plugins};
use quern_query::Engine;
use quern_sources::Source;
use quern_state::StateDb;

use crate::kept_results::KeptResults;

/// At worst, once it is parsed: `1,` becomes a whole value.
pub const MEMORY_FOR_A_JSON_BYTE: u64 = 40;
const LONGEST_WAIT_FOR_STATE: Duration = Duration::from_secs(5);

pub struct Service {
    pub settings: Settings,
    pub sources: IndexMap<String, Arc<dyn Source>>,
    pub datasets: IndexMap<String, Arc<Dataset>>,
    pub plugins: Plugins,
    pub engine: Engine,
    pub agent: Agent,
    pub state_db: StateDb,
    pub kept_results: Arc<KeptResults>,
}

impl Service {
    pub fn dataset_names(&self, caller: &Caller) -> Vec<&str> {
        self.datasets.keys().map(String::as_str).filter(|name| caller.may_see(name)).collect()
    }

    /// As [`Self::dataset`], for whatever shows anything of it.
    pub async fn served(&self, name: Option<&str>, caller: &Caller) -> Result<&Arc<Dataset>> {
        let dataset = self.dataset(name, caller)?;
        dataset.require_served().await.map(|()| dataset)
    }

    /// The named dataset, or the caller's only one. One that the caller may not see does not exist.
    pub fn dataset(&self, name: Option<&str>, caller: &Caller) -> Result<&Arc<Dataset>> {
        let visible = self.dataset_names(caller);
        let name = match (name, visible.as_slice()) {
            (Some(name), _) if visible.contains(&name) => name,
            (None, [only]) => only,
            (Some(name), _) => {
                let error = Error::new(ErrorCode::UnknownDataset, format!("there is no dataset `{name}`"));
                return Err(error.suggesting(name, &visible));
            }
            (None, []) => {
                let error = Error::new(ErrorCode::UnknownDataset, "there is no dataset to ask");
                return Err(error.with_hint("add a source with `quern add URL_OR_FILE`"));
            }
            (None, _) => {
                let error =
                    Error::new(ErrorCode::UnknownDataset, "there are several datasets, so one must be named");
                return Err(error.suggesting("", &visible));
            }
        };
        Ok(&self.datasets[name])
    }

    /// For administrators, since grants name folders, addresses and datasets.
    pub fn loaded_plugins(&self, caller: &Caller) -> Result<Vec<PluginInfo>> {
        caller.require(Scope::Admin)?;
        Ok(self.plugins.list())
    }

    /// A server that holds the state and does not answer must not use up a question's time.
    pub async fn briefly<T>(&self, with_state: impl Future<Output = Result<T>>) -> Result<T> {
        if self.settings.store.postgres_url().is_none() {
            return with_state.await;
        }
        let patience = LONGEST_WAIT_FOR_STATE.min(self.settings.limits.question_time.0 / 5);
        tokio::time::timeout(patience, with_state).await.unwrap_or_else(|_| {
            Err(Error::new(
                ErrorCode::StateUnavailable,
                "the server that holds Quern's state does not answer",
            )
            .with_hint("check `store.url`, and that the server is up"))
        })
    }

    /// Writes the traces and audit rows that are still in memory, and closes idle connections.
    pub async fn close(&self) -> Result<()> {
        self.kept_results.clear();
        let closing = futures::future::join_all(self.sources.values().map(|source| source.close()));
        futures::join!(self.state_db.flush(), closing).0
    }
}
