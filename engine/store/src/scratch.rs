//! An empty state on each database, so that one test covers both.

use quern_config::{Project, StoreSettings};
use quern_core::Secret;
use quern_testkit::{ScratchPostgres, ScratchProject};

use crate::Store;

pub(crate) struct ScratchStore {
    pub(crate) store: Store,
    folder: ScratchProject,
    _database: Option<ScratchPostgres>,
}

impl ScratchStore {
    /// The same state, as a restarted server or another replica would open it.
    pub(crate) fn reopened(&self) -> Store {
        Store::new(&Project::new(self.folder.root()), self.store.settings())
    }
}

pub(crate) fn both_stores() -> [ScratchStore; 2] {
    [None, Some(ScratchPostgres::with(""))].map(|database| {
        let folder = ScratchProject::empty();
        let url = database.as_ref().map(|database| Secret::new(&database.url));
        let store =
            Store::new(&Project::new(folder.root()), &StoreSettings { url, ..StoreSettings::default() });
        ScratchStore { store, folder, _database: database }
    })
}
