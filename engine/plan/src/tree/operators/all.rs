//! That each of some conditions holds.

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::Filter;
use crate::error::Result;
use crate::tree::operator::{Operator, Writer};
use crate::tree::wording::Wording;

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct All(pub Vec<Filter>);

impl Filter {
    pub fn all(mut parts: Vec<Self>) -> Self {
        if parts.len() == 1 { parts.remove(0) } else { All(parts).into() }
    }

    /// In a list of filters that must all hold, an `all` is the same as its parts.
    pub(crate) fn conjuncts(&self) -> Vec<&Self> {
        match self {
            Self::All(All(parts)) if !parts.is_empty() => parts.iter().flat_map(Self::conjuncts).collect(),
            _ => vec![self],
        }
    }
}

impl Operator for All {
    fn sql(&self, writer: &mut dyn Writer) -> Result<String> {
        writer.joined(&self.0, " AND ")
    }

    fn words(&self, wording: Wording) -> String {
        self.0.iter().map(|part| wording.part(part)).join(" and ")
    }

    fn conditions(&self) -> &[Filter] {
        &self.0
    }
}
