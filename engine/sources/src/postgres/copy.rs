//! Runs a scan as a binary `COPY` inside the reader's snapshot.

use std::time::Duration;

use bytes::Bytes;
use futures::stream::BoxStream;
use futures::{StreamExt, TryStreamExt};
use quern_core::{ColumnSchema, Error, Result};

use super::introspect;
use super::pool::{Lease, Pool, Session, State};
use super::server::is_disconnection;
use super::wire::Wire;
use crate::batches::Feed;
use crate::builder::BatchBuilder;
use crate::{Scan, failure};

const SIGNATURE: &[u8] = b"PGCOPY\n\xff\r\n\0";
/// With the stock `work_mem`, many groups are added up by walking an index at random, and not in one pass.
const ROOM_TO_HASH: &str =
    "SELECT set_config('work_mem', '64MB', true) WHERE current_setting('work_mem') = '4MB'";
/// Clears an error and any setting, and keeps the snapshot.
const UNDO: &str = "ROLLBACK TO start";
const TIME_TO_STOP: Duration = Duration::from_secs(5);

/// Ends `feed`, and leaves the snapshot fit for another scan where it can. `learn` sees the outcome first.
pub(super) async fn send(
    lease: &mut Lease,
    scan: &Scan,
    sql: &str,
    mut feed: Feed,
    learn: impl FnOnce(&Result<()>),
) {
    let (pool, stop) = (lease.pool.clone(), feed.stop.clone());
    let source = &pool.server.source;
    if lease.state != State::InTransaction {
        return feed.end(Err(failure::unavailable(source, "the query's snapshot was lost"))).await;
    }
    lease.state = State::Busy;
    let session = lease.session();
    let backend = session.backend;
    let cancelled = || Err(failure::cancelled(source));
    let mut rows = match stop.run_until_cancelled(start(&pool, session, scan, sql)).await {
        Some(Ok(rows)) => rows,
        Some(Err(error)) => return feed.end(Err(error)).await,
        None => return feed.end(cancelled()).await,
    };
    let mut is_lost = false;
    let fail = |error: sqlx::Error| {
        is_lost = is_disconnection(&error);
        pool.server.error(&error)
    };
    let outcome =
        stop.run_until_cancelled(decode(&mut rows, scan, &mut feed, fail)).await.unwrap_or_else(cancelled);
    if outcome.is_ok() || is_lost {
        drop(rows);
        lease.state = if is_lost { State::Broken } else { State::InTransaction };
        return feed.end(outcome).await;
    }
    learn(&outcome);
    let stopped = tokio::time::timeout(TIME_TO_STOP, async move {
        pool.cancel(backend).await;
        while rows.next().await.is_some() {}
    });
    let ((), stopped) = tokio::join!(feed.end(outcome), stopped);
    let is_fit = stopped.is_ok()
        && matches!(tokio::time::timeout(TIME_TO_STOP, lease.session().execute(UNDO)).await, Ok(Ok(())));
    lease.state = if is_fit { State::InTransaction } else { State::Broken };
}

async fn start<'a>(
    pool: &Pool,
    session: &'a mut Session,
    scan: &Scan,
    sql: &str,
) -> Result<BoxStream<'a, sqlx::Result<Bytes>>> {
    // `COPY` does not say its columns' types, so a changed one would be misread.
    for table in scan.tables() {
        let now = introspect::columns(&mut session.connection, &table.name).await;
        let now = now.map_err(|error| pool.server.error(&error))?;
        // An order leaves out the place of nulls where there could be none.
        let is_kept = |then: &ColumnSchema| {
            now.iter().any(|now| {
                now.name == then.name
                    && now.native_type == then.native_type
                    && (then.nullable || !now.nullable)
            })
        };
        if let Some(column) = table.columns.iter().find(|column| !is_kept(column)) {
            return Err(failure::schema_change(&table.name, format!("`{}` has changed", column.name)));
        }
    }
    if let Some(aggregates) = scan.aggregates.as_ref().filter(|_| !scan.columns.is_empty()) {
        // Distinct keys come quickest from an index alone, which the planner passes over when it has room.
        let settings = if aggregates.is_empty() { UNDO } else { ROOM_TO_HASH };
        session.execute(settings).await.map_err(|error| pool.server.error(&error))?;
    }
    let copy = format!("COPY ({sql}) TO STDOUT (FORMAT binary)");
    session.connection.copy_out_raw(&copy).await.map_err(|error| pool.server.error(&error))
}

/// The server sends one row in each message, the header with the first.
async fn decode(
    rows: &mut BoxStream<'_, sqlx::Result<Bytes>>,
    scan: &Scan,
    feed: &mut Feed,
    mut fail: impl FnMut(sqlx::Error) -> Error,
) -> Result<()> {
    let garbled =
        || failure::failed(&scan.table.name.source, "the server sent a row that is not binary COPY data");
    let mut batch = BatchBuilder::new(&scan.output()?);
    let mut is_first = true;
    while let Some(message) = rows.try_next().await.map_err(&mut fail)? {
        let mut wire = Wire(&message);
        if std::mem::take(&mut is_first) {
            wire.0 = wire.0.strip_prefix(SIGNATURE).ok_or_else(garbled)?;
            let (_flags, _extension) =
                (wire.int(), wire.int().filter(|length| *length == 0).ok_or_else(garbled)?);
        }
        if wire.short().is_none_or(|fields| fields < 0) {
            continue;
        }
        if let Some(at) = batch.columns.iter_mut().position(|column| wire.field(column).is_none()) {
            let cause = format!("`{}` holds a value beyond its type in Quern", batch.name(at));
            return Err(failure::schema_change(&scan.table.name, cause));
        }
        if batch.end_row(message.len()) {
            feed.send(batch.take()?).await?;
        }
    }
    feed.send(batch.take()?).await
}
