//! Writes traces and audit rows behind the requests that make them, many to a transaction.

use std::sync::Arc;
use std::time::{Duration, Instant};

use parking_lot::Mutex;
use quern_core::Result;

use crate::db::SqlValue;
use crate::lazy_db::LazyDb;

/// How long rows gather before they are written.
const GATHER: Duration = Duration::from_millis(50);
const RETRY: Duration = Duration::from_secs(1);
/// What is held in memory while the state cannot be written.
const MOST_WAITING_BYTES: usize = 128 << 20;
/// A state that took rows more recently than this is only busy, with one large answer, say.
const STUCK_AFTER: Duration = Duration::from_secs(10);

pub(crate) struct Journal {
    db: Arc<LazyDb>,
    waiting: Mutex<Waiting>,
    /// Held while writing, so that a flush also waits for the rows that another has taken.
    writing: tokio::sync::Mutex<()>,
}

#[derive(Default)]
struct Waiting {
    /// Each row with the table and columns that it goes into.
    rows: Vec<(&'static str, Vec<SqlValue>)>,
    bytes: usize,
    /// While a writer is at work: when it began, or last wrote.
    moved_at: Option<Instant>,
}

impl Journal {
    pub(crate) fn new(db: Arc<LazyDb>) -> Arc<Self> {
        Arc::new(Self { db, waiting: Mutex::default(), writing: tokio::sync::Mutex::default() })
    }

    pub(crate) fn append(self: &Arc<Self>, into: &'static str, row: Vec<SqlValue>) {
        let mut waiting = self.waiting.lock();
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

    pub(crate) async fn flush(self: Arc<Self>) -> Result<()> {
        // A task of its own, so that a cancelled caller cannot drop rows that were taken for writing.
        tokio::spawn(async move { self.write_waiting().await }).await.map_err(quern_core::Error::internal)?
    }

    async fn keep_flushing(self: Arc<Self>) {
        loop {
            tokio::time::sleep(GATHER).await;
            if let Err(error) = self.write_waiting().await {
                tracing::warn!(%error, "traces and audit rows are kept in memory until the state can be written");
                tokio::time::sleep(RETRY).await;
            }
            let mut waiting = self.waiting.lock();
            if waiting.rows.is_empty() {
                waiting.moved_at = None;
                return;
            }
        }
    }

    async fn write_waiting(&self) -> Result<()> {
        let _writing = self.writing.lock().await;
        let rows = std::mem::take(&mut self.waiting.lock().rows);
        if rows.is_empty() {
            return Ok(());
        }
        let written = self.write(&rows).await;
        let mut waiting = self.waiting.lock();
        match written {
            Ok(()) => {
                waiting.bytes -= rows.iter().map(|(_, row)| size(row)).sum::<usize>();
                waiting.moved_at = waiting.moved_at.map(|_| Instant::now());
            }
            Err(_) => waiting.rows.extend(rows),
        }
        written
    }

    async fn write(&self, rows: &[(&'static str, Vec<SqlValue>)]) -> Result<()> {
        let tables: std::collections::BTreeSet<&str> = rows.iter().map(|(into, _)| *into).collect();
        let mut transaction = self.db.get().await?.relaxed_transaction().await?;
        for table in tables {
            let rows = rows.iter().filter(|(into, _)| *into == table).map(|(_, row)| row.clone()).collect();
            // A commit whose reply was lost is tried again, and must not then fail for ever.
            transaction.insert_with(table, rows, "ON CONFLICT DO NOTHING").await?;
        }
        transaction.commit().await
    }
}

fn size(row: &[SqlValue]) -> usize {
    let text = |cell: &SqlValue| if let SqlValue::Text(Some(text)) = cell { text.len() } else { 0 };
    row.iter().map(|cell| size_of::<SqlValue>() + text(cell)).sum()
}
