//! A comparison of two expressions of one kind, on a row or on a group.

use serde::{Deserialize, Serialize};

use super::{Expr, Op};
use crate::error::{Result, invalid};
use crate::tree::operator::{Operator, Writer};
use crate::tree::wording::Wording;

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct CompareTerms {
    pub left: Expr,
    pub op: Op,
    pub right: Expr,
}

impl Operator for CompareTerms {
    fn sql(&self, writer: &mut dyn Writer) -> Result<String> {
        let (Self { left, op, right }, lookup) = (self, writer.lookup());
        // No sales at all miss a target too.
        let outer = writer.extent().map(|extent| std::mem::replace(&mut extent.is_zero_for_none, true));
        let own = writer.value(left)?;
        writer.extent().zip(outer).into_iter().for_each(|(extent, outer)| extent.is_zero_for_none = outer);
        let sides = (own, writer.value(right)?);
        if lookup.kind(left) != lookup.kind(right) {
            let problem =
                format!("{} and {} hold different kinds of value", lookup.name(left), lookup.name(right));
            return Err(invalid(
                problem,
                "declare their `type`, or use `compare` for a date that is written out",
            ));
        }
        lookup.require_one_unit(left, right)?;
        if *op == Op::Ne {
            writer.tell_of_missing(&self.operands());
        }
        op.sql(&sides.0, &[sides.1])
    }

    fn words(&self, wording: Wording) -> String {
        let side = |term: &Expr| match term {
            Expr::Literal(_) => wording.term(term),
            _ => format!("the {}", wording.term(term)),
        };
        let (relation, right) = (self.op.relation(&self.left, wording), side(&self.right));
        let opening = if matches!(self.left, Expr::Literal(_)) { "where" } else { "whose" };
        format!("{opening} {} {relation} {right}", wording.term(&self.left))
    }

    fn operands(&self) -> Vec<&Expr> {
        vec![&self.left, &self.right]
    }
}
