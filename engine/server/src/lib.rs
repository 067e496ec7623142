//! HTTP, MCP and the workbench, each a thin adapter over the facade.

mod access;
mod admission;
mod app;
mod call;
mod dispatch;
mod listener;
mod mcp;
mod metrics;
mod openapi;
mod reply;
mod route;
mod routes;
mod workbench;

pub use listener::Server;
pub use mcp::serve_stdio;
