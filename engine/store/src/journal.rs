//! Writes traces and audit rows behind the requests that make them, many to a transaction.

use std::time::{Duration, Instant};

use parking_lot::Mutex;
use quern_core::Result;

use crate::Store;
use crate::db::Cell;

/// How long rows gather before they are written.
const GATHER: Duration = Duration::from_millis(50);
const RETRY: Duration = Duration::from_secs(1);
/// What is held in memory while the state cannot be written.
const MOST_WAITING_BYTES: usize = 128 << 20;
/// A state that took rows more recently than this is only busy, with one large answer, say.
const STUCK_AFTER: Duration = Duration::from_secs(10);

#[derive(Default)]
pub(crate) struct Journal {
    waiting: Mutex<Waiting>,
    /// Held while writing, so that a flush also waits for the rows that another has taken.
    writing: tokio::sync::Mutex<()>,
}

#[derive(Default)]
struct Waiting {
    /// Each row with the table and columns that it goes into.
    rows: Vec<(&'static str, Vec<Cell>)>,
    bytes: usize,
    /// While a writer is at work: when it began, or last wrote.
    moved_at: Option<Instant>,
}

impl Store {
    pub(crate) fn write_behind(&self, into: &'static str, row: Vec<Cell>) {
        let mut waiting = self.journal().waiting.lock();
        if waiting.bytes > MOST_WAITING_BYTES && waiting.moved_at.is_some_and(|at| at.elapsed() > STUCK_AFTER)
        {
            tracing::error!(into, "the state has been unwritable for too long, so this record is lost");
            return;
        }
        waiting.bytes += size(&row);
        waiting.rows.push((into, row));
        if waiting.moved_at.is_none() {
            waiting.moved_at = Some(Instant::now());
            tokio::spawn(self.clone().keep_flushing());
        }
    }

    /// Writes every trace and audit row that is still in memory.
    pub async fn flush(&self) -> Result<()> {
        // A task of its own, so that a cancelled caller cannot drop rows that were taken for writing.
        let store = self.clone();
        tokio::spawn(async move { store.write_waiting().await }).await.map_err(quern_core::Error::internal)?
    }

    async fn keep_flushing(self) {
        loop {
            tokio::time::sleep(GATHER).await;
            if let Err(error) = self.write_waiting().await {
                tracing::warn!(%error, "traces and audit rows are kept in memory until the state can be written");
                tokio::time::sleep(RETRY).await;
            }
            let mut waiting = self.journal().waiting.lock();
            if waiting.rows.is_empty() {
                waiting.moved_at = None;
                return;
            }
        }
    }

    async fn write_waiting(&self) -> Result<()> {
        let _writing = self.journal().writing.lock().await;
        let rows = std::mem::take(&mut self.journal().waiting.lock().rows);
        if rows.is_empty() {
            return Ok(());
        }
        let written = self.write(&rows).await;
        let mut waiting = self.journal().waiting.lock();
        match written {
            Ok(()) => {
                waiting.bytes -= rows.iter().map(|(_, row)| size(row)).sum::<usize>();
                waiting.moved_at = waiting.moved_at.map(|_| Instant::now());
            }
            Err(_) => waiting.rows.extend(rows),
        }
        written
    }

    async fn write(&self, rows: &[(&'static str, Vec<Cell>)]) -> Result<()> {
        let tables: std::collections::BTreeSet<&str> = rows.iter().map(|(into, _)| *into).collect();
        let mut transaction = self.db().await?.relaxed_transaction().await?;
        for table in tables {
            let rows = rows.iter().filter(|(into, _)| *into == table).map(|(_, row)| row.clone()).collect();
            // A commit whose reply was lost is tried again, and must not then fail for ever.
            transaction.insert_with(table, rows, "ON CONFLICT DO NOTHING").await?;
        }
        transaction.commit().await
    }
}

fn size(row: &[Cell]) -> usize {
    let text = |cell: &Cell| if let Cell::Text(Some(text)) = cell { text.len() } else { 0 };
    row.iter().map(|cell| size_of::<Cell>() + text(cell)).sum()
}
