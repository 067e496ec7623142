//! `quern serve`.

use std::time::Duration;

use quern_core::{Error, Result};
use quern_server::Server;
use serde_json::json;
use tokio::signal::unix::{SignalKind, signal};
use tokio_util::sync::CancellationToken;

use crate::invocation::{Exit, Invocation};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Any address beyond loopback needs `auth` in tools.yaml; port 0 takes a free one
    #[arg(long, value_name = "HOST:PORT", default_value = "127.0.0.1:8080")]
    listen: String,
    #[command(flatten)]
    reload: ReloadArgs,
}

#[derive(clap::Args)]
pub(crate) struct ReloadArgs {
    /// Look for changed files this often, on file systems that report none
    #[arg(long, value_name = "SECONDS", value_parser = interval)]
    pub(crate) poll: Option<Duration>,
}

fn interval(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().filter(|seconds| (0.01..=86_400.0).contains(seconds));
    seconds.map(Duration::from_secs_f64).ok_or("write a number of seconds from 0.01 to 86400")
}

pub(crate) async fn run(args: Args, invocation: &Invocation) -> Result<Exit> {
    let stop = stop_on_signal()?;
    let quern = invocation.open().await?;
    let server = Server::bind(quern.clone(), &args.listen).await?;
    quern.service().state_db.ready().await?;
    let _watching = quern.watch(args.reload.poll);
    let url = format!("http://{}", server.address());
    if invocation.json {
        crate::terminal::print_json(&json!({ "url": url }));
    }
    tracing::info!("serving on {url} (workbench /ui, API /docs, MCP /mcp)");
    server.run(stop).await?;
    Ok(Exit::Done)
}

/// Cancelled by SIGINT or SIGTERM. A second signal ends the process at once.
pub(crate) fn stop_on_signal() -> Result<CancellationToken> {
    let mut interrupt = signal(SignalKind::interrupt()).map_err(Error::internal)?;
    let mut terminate = signal(SignalKind::terminate()).map_err(Error::internal)?;
    let stop = CancellationToken::new();
    let stopping = stop.clone();
    tokio::spawn(async move {
        loop {
            tokio::select! {
                _ = interrupt.recv() => {}
                _ = terminate.recv() => {}
            }
            if stopping.is_cancelled() {
                std::process::exit(130);
            }
            tracing::info!("stopping once the running requests end");
            stopping.cancel();
        }
    });
    Ok(stop)
}
