//! `quern mcp`.

use quern_core::Result;

use super::serve::{ReloadArgs, stop_on_signal};
use crate::invocation::{Exit, Invocation};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Offer only this toolset's tools
    #[arg(long, value_name = "NAME")]
    toolset: Option<String>,
    #[command(flatten)]
    reload: ReloadArgs,
}

pub(crate) async fn run(args: Args, invocation: &Invocation) -> Result<Exit> {
    let stop = stop_on_signal()?;
    let quern = invocation.open().await?;
    let _watching = quern.watch(args.reload.poll);
    quern_server::serve_stdio(quern.clone(), args.toolset, invocation.dataset.clone(), stop).await?;
    Ok(Exit::Done)
}
