//! A measure of all groups together, of which each group has a share.

use serde::{Deserialize, Serialize};

use super::Expr;
use crate::error::{Result, invalid};
use crate::tree::operator::{Operator, Writer};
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
        let extent = writer.extent().filter(|_| self.of.is_measure());
        extent.ok_or_else(|| invalid("`all_groups` is said of no aggregate", "aggregate it"))?.all_groups =
            true;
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
