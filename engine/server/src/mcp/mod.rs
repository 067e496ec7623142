//! The Model Context Protocol over stdio and Streamable HTTP, as an adapter over the tool registry.

mod direct;
mod handler;
mod http;
mod resources;
mod results;
mod sessions;

use quern_core::{Caller, Error, Result};
use quern_runtime::Quern;
use rmcp::ServiceExt;
use rmcp::service::ServerInitializeError;
use tokio_util::sync::CancellationToken;

pub(crate) use http::routes;

/// Serves one client on standard input and output, until it leaves or `stop` is cancelled.
/// A `toolset` or a `dataset` is all that the client then sees.
pub async fn serve_stdio(
    quern: Quern,
    toolset: Option<String>,
    dataset: Option<String>,
    stop: CancellationToken,
) -> Result<()> {
    if let Some(name) = &dataset {
        quern.service().dataset(Some(name), &Caller::local())?;
    }
    let caller = Caller { datasets: dataset.map(|name| vec![name]), ..Caller::local() };
    quern.tools().list(toolset.as_deref(), &caller)?;
    let handler = handler::McpHandler::for_stdio(quern, toolset, caller);
    match handler.serve_with_ct(rmcp::transport::stdio(), stop).await {
        Ok(service) => service.waiting().await.map(drop).map_err(Error::internal),
        Err(ServerInitializeError::ConnectionClosed(_) | ServerInitializeError::Cancelled) => Ok(()),
        Err(cause) => Err(Error::invalid(format!("the MCP client did not start a session: {cause}"))
            .with_hint("`quern mcp` is for an MCP client to launch; see docs/mcp.md")),
    }
}
