//! A measure of all groups together, of which each group has a share.

use serde::{Deserialize, Serialize};

use super::Expr;
use crate::error::Result;
use crate::tree::operator::{Extent, Operator, Writer};
use crate::tree::wording::{Style, Wording};

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Whole {
    pub of: Box<Expr>,
}

impl Expr {
    pub fn over_all_groups(self) -> Self {
        Whole { of: Box::new(self) }.into()
    }
}

impl Operator for Whole {
    fn sql(&self, writer: &mut dyn Writer) -> Result<String> {
        Extent::of_measure(writer.extent(), &self.of, "`all_groups`")?.all_groups = true;
        writer.stored(&self.of)
    }

    fn words(&self, wording: Wording) -> String {
        let words = wording.operand(&self.of);
        if wording.style == Style::Header { format!("{words} overall") } else { format!("overall {words}") }
    }

    fn operands(&self) -> Vec<&Expr> {
        vec![&self.of]
    }
}
