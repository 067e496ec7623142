//! That at least one of some conditions holds.

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::Filter;
use crate::error::Result;
use crate::tree::operator::{Operator, Writer};
use crate::tree::wording::Wording;

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Any(pub Vec<Filter>);

impl Filter {
    pub fn any(mut parts: Vec<Self>) -> Self {
        if parts.len() == 1 { parts.remove(0) } else { Any(parts).into() }
    }
}

impl Operator for Any {
    fn sql(&self, writer: &mut dyn Writer) -> Result<String> {
        writer.joined(&self.0, " OR ")
    }

    fn words(&self, wording: Wording) -> String {
        self.0.iter().map(|part| wording.part(part)).join(" or ")
    }

    fn conditions(&self) -> &[Filter] {
        &self.0
    }
}
