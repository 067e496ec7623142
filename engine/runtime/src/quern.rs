//! The facade: opening a project, and closing it.

use std::path::Path;
use std::sync::Arc;

use arc_swap::ArcSwap;
use quern_config::{Project, Settings};
use quern_core::{Error, Request, Result};
use quern_host::Host;
use quern_query::Engine;
use quern_store::backup::Copied;

use crate::Snapshot;
use crate::inputs::Inputs;
use crate::reload::Reloads;
use crate::results::KeptResults;

/// At worst, once it is parsed: `1,` becomes a whole value.
pub const MEMORY_FOR_A_JSON_BYTE: u64 = 40;

/// One open project. Clones share everything.
#[derive(Clone)]
pub struct Quern(pub(crate) Arc<Shared>);

/// What outlives every reload.
pub(crate) struct Shared {
    pub(crate) project: Project,
    pub(crate) host: Host,
    pub(crate) snapshot: ArcSwap<Snapshot>,
    pub(crate) reloads: Reloads,
    pub(crate) results: KeptResults,
}

impl Quern {
    /// Reads the project's files. No store is touched until something needs it.
    pub async fn open(project: Project) -> Result<Self> {
        let open = move || {
            let inputs = Inputs::scan(&project, &[]);
            Self::with_settings(Settings::load(&project)?, inputs)
        };
        tokio::task::spawn_blocking(open).await.map_err(Error::internal)?
    }

    /// Opens on settings that were made or changed in memory. A reload would read the files again.
    pub async fn open_on(settings: Settings) -> Result<Self> {
        let open = move || Self::with_settings(settings, Inputs::default());
        tokio::task::spawn_blocking(open).await.map_err(Error::internal)?
    }

    fn with_settings(settings: Settings, inputs: Inputs) -> Result<Self> {
        let project = settings.project.clone();
        let host = Host::new(project.cache_dir());
        let engine = Engine::new(&settings.limits, project.state_dir().join("spill"));
        let inputs = inputs.with_includes(&project, &settings.include);
        let snapshot = ArcSwap::from_pointee(Snapshot::build(settings, &host, &engine, None)?);
        let (reloads, results) = (Reloads::after(inputs), KeptResults::default());
        Ok(Self(Arc::new(Shared { project, host, snapshot, reloads, results })))
    }

    pub fn project(&self) -> &Project {
        &self.0.project
    }

    /// The current snapshot. A request takes one and keeps it to its end.
    pub fn snapshot(&self) -> Arc<Snapshot> {
        self.0.snapshot.load_full()
    }

    /// Holds a part of `limits.total_memory` until the request ends. Fails with `busy` when others have it.
    pub fn reserve(&self, bytes: u64, request: &Request) -> Result<()> {
        self.snapshot().engine.reserve(bytes, request)
    }

    /// Opens and migrates Quern's own state now, as a server does before it listens.
    pub async fn prepare_state(&self) -> Result<()> {
        self.snapshot().store.ready().await
    }

    /// Writes Quern's own state to a new file.
    pub async fn back_up_state(&self, file: &Path) -> Result<Copied> {
        self.snapshot().store.back_up(file).await
    }

    /// Fills Quern's own state, which must be empty, from a backup.
    pub async fn restore_state(&self, file: &Path) -> Result<Copied> {
        self.snapshot().store.restore(file).await
    }

    /// Writes the traces and audit rows that are still in memory, and closes idle connections.
    pub async fn close(&self) -> Result<()> {
        let snapshot = self.snapshot();
        self.0.results.clear();
        let closing = futures::future::join_all(snapshot.sources.values().map(|source| source.close()));
        futures::join!(snapshot.store.flush(), closing).0
    }
}
