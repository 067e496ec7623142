//! The one registry of tools, behind MCP, `/v1/tools`, `/api/mcp` and `/api/tools`: Quern's own, and those that
//! `tools.yaml` declares.
//!
//! It knows nothing of transports.

mod builtin;
mod call;
mod declared;
mod native;
mod output;
mod parameters;
mod payload_template;
mod placeholders;
mod registry;
mod schemas;
mod sql_template;
#[cfg(test)]
mod tests;
mod tool;
mod work;

pub use builtin::typed_tool;
pub use call::{ToolCall, ToolReply};
pub use output::{ToolOutput, ToolRows, shorten};
pub use registry::{Registry, Toolset};
pub use tool::{ListedParameter, Target, Tool};
