//! The field-trial harmonizer's questions, retrieval and tools, as adapters over the planner, the guard
//! and the knowledge index.

mod corpus;
mod inquiry;
mod nl_query;
mod older_tools;
mod query_plan;
mod rag;
mod retrieval;
mod seven_tools;
mod statements;
mod text_to_sql;
mod view;

pub use nl_query::{NlQuery, NlQueryReply};
pub use rag::{RagAnswer, RagRequest};
pub use retrieval::{Context, ContextRequest, Hits, Search};
pub use text_to_sql::{TextToSql, TextToSqlReply};

/// The toolset of `/api/mcp`.
pub const TOOLSET: &str = "harmonizer";
/// The toolset of `/api/tools`.
pub const OLDER_TOOLSET: &str = "harmonizer-basic";

pub(crate) fn toolsets() -> [quern_tools::Toolset; 2] {
    [(TOOLSET, &seven_tools::SEVEN_TOOLS), (OLDER_TOOLSET, &older_tools::OLDER_TOOLS)]
}
