//! The facade: an open project, which hands out the parts of its current snapshot.

use std::sync::Arc;

use arc_swap::ArcSwap;
use parking_lot::Mutex;
use quern_ask::Asker;
use quern_config::{Problem, Project, Settings};
use quern_core::{Result, blocking};
use quern_harmonize::Harmonizer;
use quern_host::Host;
use quern_query::Engine;
use quern_service::Service;
use quern_sources::source_formats;
use quern_tools::Registry;
use tokio::sync::watch;

use crate::inputs::{Inputs, Named};
use crate::snapshot::Snapshot;

/// Clones share everything. Each part that it hands out stays on the snapshot that it came from.
#[derive(Clone)]
pub struct Quern(pub(crate) Arc<Shared>);

/// What outlives every reload.
pub(crate) struct Shared {
    pub(crate) project: Project,
    pub(crate) host: Host,
    pub(crate) snapshot: ArcSwap<Snapshot>,
    pub(crate) reloads: Reloads,
}

pub(crate) struct Reloads {
    /// The files as last read, rightly or wrongly. Held for the whole of a reload.
    pub last_read: Mutex<LastRead>,
    pub error: Mutex<Option<String>>,
    pub applied: watch::Sender<u64>,
}

pub(crate) struct LastRead {
    pub inputs: Inputs,
    /// What a rejected file names, since its mistake may lie in one of those.
    pub rejected: Named,
}

impl Reloads {
    fn after(inputs: Inputs) -> Self {
        let last_read = Mutex::new(LastRead { inputs, rejected: Named::default() });
        Self { last_read, error: Mutex::default(), applied: watch::Sender::new(1) }
    }
}

impl Quern {
    /// Reads the project's files. No store is touched until something needs it.
    pub async fn open(project: Project) -> Result<Self> {
        let open = move || {
            let inputs = Inputs::scan(&project, &Named::default());
            Self::with_settings(Settings::load(&project, &source_formats())?, inputs)
        };
        blocking(open).await
    }

    /// Opens on settings that were made or changed in memory. A reload would read the files again.
    pub async fn open_on(settings: Settings) -> Result<Self> {
        let open = move || Self::with_settings(settings, Inputs::default());
        blocking(open).await
    }

    fn with_settings(settings: Settings, inputs: Inputs) -> Result<Self> {
        let project = settings.project.clone();
        let host = Host::new(project.cache_dir());
        let engine = Engine::new(&settings.limits, project.state_dir().join("spill"));
        let inputs = inputs.with_named(&project, &Named::by(&settings));
        let snapshot = ArcSwap::from_pointee(Snapshot::build(settings, &host, &engine, None)?);
        Ok(Self(Arc::new(Shared { project, host, snapshot, reloads: Reloads::after(inputs) })))
    }

    pub fn project(&self) -> &Project {
        &self.0.project
    }

    /// For a caller that needs several parts, which a reload must not come between.
    pub fn snapshot(&self) -> Arc<Snapshot> {
        self.0.snapshot.load_full()
    }

    pub fn service(&self) -> Arc<Service> {
        self.snapshot().asker.service.clone()
    }

    pub fn asker(&self) -> Asker {
        self.snapshot().asker.clone()
    }

    pub fn tools(&self) -> Arc<Registry> {
        self.snapshot().tools.clone()
    }

    pub fn harmonizer(&self) -> Harmonizer {
        self.snapshot().harmonizer.clone()
    }

    pub fn warnings(&self) -> Vec<Problem> {
        self.snapshot().warnings().cloned().collect()
    }
}
