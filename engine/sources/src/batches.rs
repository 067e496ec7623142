//! The rows of a scan, on their way from a store to the caller.

use std::pin::Pin;
use std::task::{Context, Poll, ready};

use arrow::record_batch::RecordBatch;
use futures::{Stream, StreamExt};
use quern_core::{ColumnSchema, Error, Request, Result, StepKind, StepTimer};
use tokio::sync::mpsc;
use tokio_util::sync::{CancellationToken, DropGuard};

use crate::{Scan, failure};

/// Rows in a full batch.
pub(crate) const BATCH_ROWS: usize = 16_384;
/// A batch is also sent once it holds about this many bytes, so that wide rows keep memory flat.
pub(crate) const BATCH_BYTES: usize = 8 << 20;
const BATCHES_AHEAD: usize = 4;

/// A batch, or else how the scan ended.
type Message = Result<Option<RecordBatch>>;

/// A stream that ends cleanly only when the store said that it was done. Dropping it stops the store.
pub struct Batches {
    columns: Vec<ColumnSchema>,
    source: String,
    messages: mpsc::Receiver<Message>,
    ended: bool,
    _stop: DropGuard,
}

impl Batches {
    pub(crate) fn channel(
        source: &str,
        query: &str,
        columns: Vec<ColumnSchema>,
        request: &Request,
    ) -> (Feed, Self) {
        let (sender, messages) = mpsc::channel(BATCHES_AHEAD);
        let stop = request.cancel.child_token();
        let step = native_step(source, query, request);
        let feed = Feed { sender, stop: stop.clone(), source: source.to_owned(), step, rows: 0 };
        let source = source.to_owned();
        (feed, Self { columns, source, messages, ended: false, _stop: stop.drop_guard() })
    }

    /// Runs `send` on a thread of its own. What it holds is dropped before the caller learns of the end.
    pub(crate) fn from_thread(
        query: String,
        scan: Scan,
        request: &Request,
        send: impl FnOnce(&Scan, &str, &mut Feed) -> Result<()> + Send + 'static,
    ) -> Result<Self> {
        let (mut feed, batches) = Self::channel(&scan.table.name.source, &query, scan.output()?, request);
        tokio::task::spawn_blocking(move || {
            let outcome = send(&scan, &query, &mut feed);
            futures::executor::block_on(feed.end(outcome));
        });
        Ok(batches)
    }

    pub fn columns(&self) -> &[ColumnSchema] {
        &self.columns
    }

    pub async fn all(self) -> Result<Vec<RecordBatch>> {
        futures::TryStreamExt::try_collect(self).await
    }

    /// The next batch, for a thread outside the async runtime.
    pub fn blocking_next(&mut self) -> Option<Result<RecordBatch>> {
        futures::executor::block_on(self.next())
    }
}

impl Stream for Batches {
    type Item = Result<RecordBatch>;

    fn poll_next(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<Option<Self::Item>> {
        if self.ended {
            return Poll::Ready(None);
        }
        let message = ready!(self.messages.poll_recv(context));
        let broke_off = || Error::internal(format!("the scan of source `{}` broke off", self.source));
        let message = message.ok_or_else(broke_off).flatten();
        self.ended = !matches!(message, Ok(Some(_)));
        Poll::Ready(message.transpose())
    }
}

/// The store's end of [`Batches`].
pub(crate) struct Feed {
    sender: mpsc::Sender<Message>,
    /// Fires when the request is cancelled or the batches are dropped.
    pub(crate) stop: CancellationToken,
    source: String,
    step: StepTimer,
    rows: usize,
}

impl Feed {
    pub(crate) async fn send(&mut self, batch: RecordBatch) -> Result<()> {
        if batch.num_rows() == 0 {
            return Ok(());
        }
        self.rows += batch.num_rows();
        match self.stop.run_until_cancelled(self.sender.send(Ok(Some(batch)))).await {
            Some(Ok(())) => Ok(()),
            _ => Err(failure::cancelled(&self.source)),
        }
    }

    pub(crate) fn blocking_send(&mut self, batch: RecordBatch) -> Result<()> {
        futures::executor::block_on(self.send(batch))
    }

    pub(crate) async fn end(self, outcome: Result<()>) {
        let Self { sender, mut step, rows, .. } = self;
        step.set("rows", rows);
        if let Err(error) = &outcome {
            step.set("error", error.message.clone());
        }
        // The step must be in the trace before the caller learns that the scan is over.
        drop(step);
        // Nobody is left to tell when this fails.
        let _ = sender.send(outcome.map(|()| None)).await;
    }
}

pub(crate) fn native_step(source: &str, query: &str, request: &Request) -> StepTimer {
    let mut step = request.tracer.step(StepKind::NativeQuery, format!("read {source}"));
    step.set("source", source).set("query", abridged(query));
    step
}

/// A list of keys can make a query far longer than anyone wants to read or store.
fn abridged(query: &str) -> String {
    const KEPT_AT_EACH_END: usize = 2_000;
    if query.len() <= 3 * KEPT_AT_EACH_END {
        return query.to_owned();
    }
    let head = query.floor_char_boundary(KEPT_AT_EACH_END);
    let tail = query.floor_char_boundary(query.len() - KEPT_AT_EACH_END);
    format!("{} … {} bytes left out … {}", &query[..head], tail - head, &query[tail..])
}
