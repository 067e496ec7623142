//! Runs a scan as a binary `COPY` inside the reader's snapshot.

use bytes::Buf;
use quern_core::Result;
use quern_postgres::Statement;

use super::snapshot::{Snapshot, UNDO};
use super::wire::field;
use crate::batches::Feed;
use crate::builder::BatchBuilder;
use crate::waiting::unless_cancelled;
use crate::{Scan, failure};

const SIGNATURE: &[u8] = b"PGCOPY\n\xff\r\n\0";
/// With the stock `work_mem`, many groups are added up by walking an index at random, and not in one pass.
const ROOM_TO_HASH: &str =
    "SELECT set_config('work_mem', '64MB', true) WHERE current_setting('work_mem') = '4MB'";

/// Ends `feed`, and leaves the snapshot fit for another scan where it can. `learn` sees how reading ended.
pub(super) async fn send(
    snapshot: &mut Snapshot,
    scan: &Scan,
    sql: &str,
    mut feed: Feed,
    learn: impl FnOnce(&Result<()>),
) {
    let stop = feed.stop.clone();
    let read = async {
        start(snapshot, scan, sql).await?;
        let outcome = decode(snapshot, scan, &mut feed).await;
        learn(&outcome);
        outcome?;
        snapshot.confirm_read(&scan.table.name).await
    };
    let outcome = unless_cancelled(&scan.table.name.source, &stop, read).await;
    if outcome.is_ok() {
        return feed.end(outcome).await;
    }
    tokio::join!(feed.end(outcome), snapshot.recover());
}

async fn start(snapshot: &mut Snapshot, scan: &Scan, sql: &str) -> Result<()> {
    for table in scan.tables() {
        snapshot.confirm(table).await?;
    }
    let Snapshot { server, connection, .. } = snapshot;
    if let Some(aggregates) = scan.aggregates.as_ref().filter(|_| !scan.columns.is_empty()) {
        // Distinct keys come quickest from an index alone, which the planner passes over when it has room.
        let settings = if aggregates.is_empty() { UNDO } else { ROOM_TO_HASH };
        connection.query(Statement::new(settings)).await.map_err(|error| server.error(&error))?;
    }
    let copy = format!("COPY ({sql}) TO STDOUT (FORMAT binary)");
    connection.copy(copy).await.map_err(|error| server.error(&error))
}

/// The server sends one row in each message, the header with the first.
async fn decode(snapshot: &mut Snapshot, scan: &Scan, feed: &mut Feed) -> Result<()> {
    let Snapshot { server, connection, .. } = snapshot;
    let garbled =
        || failure::failed(&scan.table.name.source, "the server sent a row that is not binary COPY data");
    let mut batch = BatchBuilder::new(&scan.output()?);
    let mut is_first = true;
    while let Some(message) = connection.copied().await.map_err(|error| server.error(&error))? {
        let mut wire = &message[..];
        if std::mem::take(&mut is_first) {
            wire = wire.strip_prefix(SIGNATURE).ok_or_else(garbled)?;
            let (_flags, Ok(0)) = (wire.try_get_i32(), wire.try_get_i32()) else { return Err(garbled()) };
        }
        if !wire.try_get_i16().is_ok_and(|fields| fields >= 0) {
            continue;
        }
        if let Some(at) = batch.columns.iter_mut().position(|column| field(&mut wire, column).is_none()) {
            let cause = format!("`{}` holds a value beyond its type in Quern", batch.name(at));
            return Err(failure::schema_change(&scan.table.name, cause));
        }
        if batch.end_row(message.len()) {
            feed.send(batch.take()?).await?;
        }
    }
    feed.send(batch.take()?).await
}
