//! The state's database, opened when it is first needed.

use quern_config::{Project, StateSettings};
use quern_core::Result;
use tokio::sync::OnceCell;

use crate::db::Db;
use crate::migrate;

/// Connects, and migrates, on first use; after a failure it tries again on the next.
pub(crate) struct LazyDb {
    pub(crate) project: Project,
    pub(crate) settings: StateSettings,
    db: OnceCell<Db>,
}

impl LazyDb {
    pub(crate) fn new(project: &Project, settings: &StateSettings) -> Self {
        Self { project: project.clone(), settings: settings.clone(), db: OnceCell::new() }
    }

    pub(crate) async fn get(&self) -> Result<&Db> {
        let open = || async {
            let db = match self.settings.postgres_url() {
                Some(url) => Db::postgres(url, self.project.root())?,
                None => Db::sqlite(self.project.state_dir().join("state.db")).await?,
            };
            migrate::apply(&db).await?;
            Ok(db)
        };
        self.db.get_or_try_init(open).await
    }
}
