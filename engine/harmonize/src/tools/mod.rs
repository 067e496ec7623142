//! The two toolsets for observations, and the envelopes in which `/api/mcp` and `/api/tools` list and call them.

mod basic;
mod envelopes;
mod text_to_sql;

pub use envelopes::{Invocation, InvocationReply, ToolListing};

/// The toolset of `/api/mcp`.
pub const TEXT_TO_SQL_TOOLSET: &str = "harmonizer";
/// The toolset of `/api/tools`.
pub const BASIC_TOOLSET: &str = "harmonizer-basic";

pub fn toolsets() -> [quern_tools::Toolset; 2] {
    [(TEXT_TO_SQL_TOOLSET, &text_to_sql::TOOLS), (BASIC_TOOLSET, &basic::TOOLS)]
}
