//! A sum, a difference or a product of two numbers. It is null where either is.

use serde::{Deserialize, Serialize};

use super::Expr;
use crate::error::{Result, invalid};
use crate::tree::operator::{Lookup, Operator, Writer};
use crate::tree::wording::Wording;
use crate::values::ValueKind;

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Arithmetic {
    pub left: Box<Expr>,
    pub sign: Sign,
    pub right: Box<Expr>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Sign {
    Plus,
    Minus,
    Times,
}

impl Expr {
    pub fn combined(self, sign: Sign, right: Self) -> Self {
        Arithmetic { left: Box::new(self), sign, right: Box::new(right) }.into()
    }
}

impl Sign {
    fn symbol_and_word(self) -> (char, &'static str) {
        match self {
            Self::Plus => ('+', "plus"),
            Self::Minus => ('-', "minus"),
            Self::Times => ('*', "times"),
        }
    }
}

impl Operator for Arithmetic {
    fn sql(&self, writer: &mut dyn Writer) -> Result<String> {
        let (left, right) = (writer.value(&self.left)?, writer.value(&self.right)?);
        let lookup = writer.lookup();
        if let Some(other) = self.operands().into_iter().find(|side| lookup.kind(side) != ValueKind::Number) {
            let problem = format!("{} holds no numbers to compute with", lookup.name(other));
            return Err(invalid(problem, "declare it with `type: number`"));
        }
        if self.sign != Sign::Times {
            lookup.require_one_unit(&self.left, &self.right)?;
        }
        Ok(format!("({left} {} {right})", self.sign.symbol_and_word().0))
    }

    fn words(&self, wording: Wording) -> String {
        let (_, word) = self.sign.symbol_and_word();
        format!("{} {word} {}", wording.operand(&self.left), wording.operand(&self.right))
    }

    fn operands(&self) -> Vec<&Expr> {
        vec![&self.left, &self.right]
    }

    fn is_additive(&self, lookup: Lookup) -> bool {
        self.sign != Sign::Times && self.operands().iter().all(|side| side.operator().is_additive(lookup))
    }

    fn unit(&self, lookup: Lookup) -> Option<String> {
        lookup.unit(&self.left).or_else(|| lookup.unit(&self.right)).filter(|_| self.sign != Sign::Times)
    }
}
