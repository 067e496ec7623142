//! What the later stages start from.

use super::facts::Facts;
use super::key_graph::KeyGraph;
use crate::functions::Functions;
use crate::job::Job;
use crate::syntax::QueryNode;
use crate::workspace::Workspace;

/// A statement over the views of its workspace, with what was learned of it.
pub(crate) struct BoundSql {
    pub(crate) job: Job,
    pub(crate) workspace: Workspace,
    pub(crate) tree: QueryNode,
    pub(crate) facts: Facts,
    pub(crate) keys: KeyGraph,
    pub(crate) functions: Functions,
}
