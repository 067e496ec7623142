//! The handle through which each kind of state is reached.

use std::sync::Arc;

use chrono::Utc;
use quern_config::{Project, StoreSettings};
use quern_core::Result;
use tokio::sync::OnceCell;

use crate::db::{Db, params};
use crate::journal::Journal;
use crate::migrate;

/// Connects, and migrates, on first use; after a failure it tries again on the next.
#[derive(Clone)]
pub struct Store {
    inner: Arc<Inner>,
}

struct Inner {
    project: Project,
    settings: StoreSettings,
    db: OnceCell<Db>,
    journal: Journal,
}

impl Store {
    pub fn new(project: &Project, settings: &StoreSettings) -> Self {
        let (project, settings) = (project.clone(), settings.clone());
        Self {
            inner: Arc::new(Inner { project, settings, db: OnceCell::new(), journal: Journal::default() }),
        }
    }

    pub fn settings(&self) -> &StoreSettings {
        &self.inner.settings
    }

    /// Opens and migrates the state now.
    pub async fn ready(&self) -> Result<()> {
        self.db().await.map(drop)
    }

    /// Deletes the traces, conversations and audit rows that have passed their retention.
    pub async fn prune(&self) -> Result<()> {
        let settings = self.settings();
        for (table, retention) in [
            ("traces", settings.trace_retention),
            ("conversation_turns", settings.trace_retention),
            ("audit", settings.audit_retention),
        ] {
            let statement = format!("DELETE FROM {table} WHERE created_at < $1");
            self.db().await?.execute(&statement, params![Utc::now() - retention.0]).await?;
        }
        Ok(())
    }

    pub(crate) async fn db(&self) -> Result<&Db> {
        let open = || async {
            let db = match self.settings().postgres_url() {
                Some(url) => Db::postgres(url, self.inner.project.root())?,
                None => Db::sqlite(self.inner.project.state_dir().join("state.db")).await?,
            };
            migrate::apply(&db).await?;
            Ok(db)
        };
        self.inner.db.get_or_try_init(open).await
    }

    pub(crate) fn project(&self) -> &Project {
        &self.inner.project
    }

    pub(crate) fn journal(&self) -> &Journal {
        &self.inner.journal
    }
}
