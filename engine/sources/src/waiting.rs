//! Bounds the wait for a server that has stopped answering.

use std::time::Duration;

use quern_core::Result;
use tokio_util::sync::CancellationToken;

use crate::failure;

const INTROSPECTION_TIME: Duration = Duration::from_secs(20);

/// For work that belongs to no request and reads only a catalog or a sample.
pub(crate) async fn briefly<T>(source: &str, work: impl Future<Output = Result<T>>) -> Result<T> {
    let stalled = |_| failure::unavailable(source, format!("it gave no answer in {INTROSPECTION_TIME:?}"));
    tokio::time::timeout(INTROSPECTION_TIME, work).await.map_err(stalled)?
}

pub(crate) async fn unless_cancelled<T>(
    source: &str,
    cancel: &CancellationToken,
    work: impl Future<Output = Result<T>>,
) -> Result<T> {
    cancel.run_until_cancelled(work).await.ok_or_else(|| failure::cancelled(source))?
}
