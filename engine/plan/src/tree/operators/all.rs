//! That each of some conditions holds.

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
}

impl Operator for All {
    fn sql(&self, writer: &mut dyn Writer) -> Result<String> {
        writer.joined(&self.0, " AND ")
    }

    fn words(&self, wording: Wording) -> String {
        format!("({})", wording.conditions(&self.0, " and "))
    }

    fn conditions(&self) -> &[Filter] {
        &self.0
    }
}
