//! Runs the stores that live inside this process on threads of their own.

use quern_core::{Error, Result};
use tokio_util::sync::CancellationToken;

/// Runs `work`, whose token fires when `cancel` does or when the caller stops waiting.
pub(crate) async fn run<T: Send + 'static>(
    cancel: &CancellationToken,
    work: impl FnOnce(CancellationToken) -> Result<T> + Send + 'static,
) -> Result<T> {
    let stop = cancel.child_token();
    let _when_abandoned = stop.clone().drop_guard();
    tokio::task::spawn_blocking(move || work(stop)).await.map_err(Error::internal)?
}

/// For work that belongs to no request.
pub(crate) async fn run_alone<T: Send + 'static>(
    work: impl FnOnce(CancellationToken) -> Result<T> + Send + 'static,
) -> Result<T> {
    run(&CancellationToken::new(), work).await
}
