//! Ranked search over what describes the observations, by the same index that searches the knowledge base.

mod corpus;
mod search;

pub(crate) use corpus::{ContextDocument, SourceType};
pub(crate) use search::{CitedSource, Section};
pub use search::{Context, ContextRequest, Hits, Search};
