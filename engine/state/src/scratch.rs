//! An empty state on each database and behind a pooler, so that one test covers all.

use quern_config::{Project, StateSettings};
use quern_core::Secret;
use quern_testkit::{PgBouncer, PoolMode, ScratchPostgres, ScratchProject};

use crate::StateDb;

pub(crate) struct ScratchStore {
    pub(crate) store: StateDb,
    folder: ScratchProject,
    _pooler: Option<PgBouncer>,
    _database: Option<ScratchPostgres>,
}

impl ScratchStore {
    pub(crate) fn behind_a_pooler(mode: PoolMode) -> Self {
        let database = ScratchPostgres::with("");
        let pooler = PgBouncer::before(&database.url, mode);
        Self::on(Some(database), Some(pooler))
    }

    fn on(database: Option<ScratchPostgres>, pooler: Option<PgBouncer>) -> Self {
        let folder = ScratchProject::empty();
        let url = pooler.as_ref().map(|it| &it.url).or(database.as_ref().map(|it| &it.url)).map(Secret::new);
        let store =
            StateDb::new(&Project::new(folder.root()), &StateSettings { url, ..StateSettings::default() });
        Self { store, folder, _pooler: pooler, _database: database }
    }

    /// The same state, as a restarted server or another replica would open it.
    pub(crate) fn reopened(&self) -> StateDb {
        StateDb::new(&Project::new(self.folder.root()), self.store.settings())
    }
}

pub(crate) fn both_stores() -> [ScratchStore; 2] {
    [ScratchStore::on(None, None), ScratchStore::on(Some(ScratchPostgres::with("")), None)]
}
