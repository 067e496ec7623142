//! One query's `REPEATABLE READ` transaction, and what must be true in it before a table is read.

use std::sync::Arc;
use std::time::Duration;

use futures::FutureExt;
use quern_core::{ColumnSchema, Request, Result, TableRef, TableSchema};
use quern_postgres::{Lease, Statement};

use super::introspect;
use super::server::Server;
use crate::failure;

/// Clears an error and any later setting, and keeps the snapshot.
pub(super) const UNDO: &str = "ROLLBACK TO start";
const TIME_TO_STOP: Duration = Duration::from_secs(5);

pub(super) struct Snapshot {
    pub(super) server: Arc<Server>,
    pub(super) connection: Lease,
    confirmed: Vec<TableSchema>,
}

impl Snapshot {
    pub(super) async fn take(server: &Arc<Server>, request: &Request) -> Result<Self> {
        let mark = [Statement::new("SAVEPOINT start")];
        let begun = server.lease(request, |connection, _| {
            connection.begin("ISOLATION LEVEL REPEATABLE READ", &mark).boxed()
        });
        Ok(Self { server: server.clone(), connection: begun.await?.0, confirmed: Vec::new() })
    }

    /// Fails unless all that the plan took from a remembered description holds here too.
    pub(super) async fn confirm(&mut self, then: &TableSchema) -> Result<()> {
        if self.confirmed.contains(then) {
            return Ok(());
        }
        let now = introspect::declared(&mut self.connection, &then.name).await;
        let now = now.map_err(|error| self.server.error(&error))?;
        if let Some(change) = now.map_or(Some("it is gone".to_owned()), |now| change(then, &now)) {
            return Err(failure::schema_change(&then.name, change));
        }
        self.confirmed.push(then.clone());
        Ok(())
    }

    /// Fails if what was just read of `table` was not there to be seen any more.
    pub(super) async fn confirm_read(&mut self, table: &TableRef) -> Result<()> {
        let rewritten = self.connection.query(Statement::new(include_str!("rewritten.sql"))).await;
        if rewritten.map_err(|error| self.server.error(&error))?.rows.is_empty() {
            return Ok(());
        }
        Err(failure::schema_change(table, "a table was truncated or rewritten while the query ran"))
    }

    /// Stops what runs, and makes the transaction fit for another statement if it can. If not, that one fails.
    pub(super) async fn recover(&mut self) {
        let undo = async {
            self.connection.interrupt().await;
            self.connection.query(Statement::once(UNDO)).await
        };
        let _ = tokio::time::timeout(TIME_TO_STOP, undo).await;
    }
}

fn change(then: &TableSchema, now: &TableSchema) -> Option<String> {
    // `COPY` does not say its columns' types, and an order leaves out the place of nulls where there were none.
    let is_kept = |then: &ColumnSchema| {
        now.columns.iter().any(|now| {
            now.name == then.name && now.native_type == then.native_type && (then.nullable || !now.nullable)
        })
    };
    if let Some(column) = then.columns.iter().find(|column| !is_kept(column)) {
        return Some(format!("`{}` has changed", column.name));
    }
    // Checks are skipped, and rows grouped early, on the strength of keys.
    let keys = then.keys().filter(|key| !now.keys().any(|kept| kept == *key));
    let references =
        then.foreign_keys.iter().filter(|key| key.is_enforced && !now.foreign_keys.contains(key));
    let lost = keys.chain(references.map(|key| &key.columns)).next()?;
    Some(format!("its key on `{}` does not hold any more", lost.join(", ")))
}
