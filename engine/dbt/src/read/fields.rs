//! Reads dbt's keys, among which null and empty mean absent.

use quern_config::yaml::{Content, Node};

use crate::project::{About, Exact};

pub(super) trait Fields {
    /// The value at a path such as `config.alias`.
    fn at(&self, path: &str) -> Option<&Node>;

    fn word(&self, path: &str) -> Option<&str> {
        self.at(path)?.text().map(str::trim).filter(|text| !text.is_empty())
    }

    fn owned(&self, path: &str) -> Option<String> {
        self.word(path).map(str::to_owned)
    }

    fn keyword(&self, path: &str) -> Option<String> {
        self.word(path).map(str::to_lowercase)
    }

    fn required(&self, path: &str) -> Exact<&str> {
        self.word(path).ok_or_else(|| format!("it has no `{path}`"))
    }

    fn is_set(&self, path: &str) -> bool {
        self.keyword(path).as_deref() == Some("true")
    }

    /// A single value is a list of one.
    fn list(&self, path: &str) -> &[Node] {
        match self.at(path) {
            Some(Node { content: Content::List(items), .. }) => items,
            other => other.map_or(&[], std::slice::from_ref),
        }
    }

    fn is_enabled(&self) -> bool {
        ["config.enabled", "enabled"].iter().all(|path| self.at(path).is_none() || self.is_set(path))
    }
}

impl Fields for Node {
    fn at(&self, path: &str) -> Option<&Node> {
        path.split('.').try_fold(self, |node, key| node.get(key)).filter(|node| !node.is_null())
    }
}

pub(super) fn about(node: &Node) -> About {
    About {
        name: node.owned("name").unwrap_or_default(),
        position: node.position.clone(),
        label: node.owned("label"),
        description: node.owned("description"),
    }
}
