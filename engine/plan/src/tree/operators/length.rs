//! The number of characters in a text.

use serde::{Deserialize, Serialize};

use super::Expr;
use crate::error::Result;
use crate::tree::operator::{Operator, Writer};
use crate::tree::wording::Wording;

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Length(pub Box<Expr>);

impl Operator for Length {
    fn sql(&self, writer: &mut dyn Writer) -> Result<String> {
        Ok(format!("length(CAST({} AS VARCHAR))", writer.stored(&self.0)?))
    }

    fn words(&self, wording: Wording) -> String {
        format!("length of {}", wording.operand(&self.0))
    }

    fn operands(&self) -> Vec<&Expr> {
        vec![&self.0]
    }
}
