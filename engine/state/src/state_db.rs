//! The handle through which each kind of state is reached.

use std::sync::Arc;

use chrono::Utc;
use quern_config::{Project, StateSettings};
use quern_core::Result;

use crate::db::{Db, params};
use crate::journal::Journal;
use crate::lazy_db::LazyDb;

/// Making one does no I/O.
#[derive(Clone)]
pub struct StateDb {
    db: Arc<LazyDb>,
    pub(crate) journal: Arc<Journal>,
}

impl StateDb {
    pub fn new(project: &Project, settings: &StateSettings) -> Self {
        let db = Arc::new(LazyDb::new(project, settings));
        Self { journal: Journal::new(db.clone()), db }
    }

    pub fn settings(&self) -> &StateSettings {
        &self.db.settings
    }

    /// Writes every trace and audit row that is still in memory.
    pub async fn flush(&self) -> Result<()> {
        self.journal.clone().flush().await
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
        self.db.get().await
    }

    pub(crate) fn project(&self) -> &Project {
        &self.db.project
    }
}
