//! A division. It is never rounded to a whole number, and is null where the divisor is 0.

use serde::{Deserialize, Serialize};

use super::Expr;
use crate::error::Result;
use crate::tree::operator::{Lookup, Operator, Writer};
use crate::tree::wording::Wording;
use crate::tree::wording::names::Number;

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Quotient {
    pub of: Box<Expr>,
    pub divisor: Box<Expr>,
    /// Multiplies it by 100.
    #[serde(default)]
    pub percent: bool,
}

impl Expr {
    pub fn divided_by(self, divisor: Self, percent: bool) -> Self {
        Quotient { of: Box::new(self), divisor: Box::new(divisor), percent }.into()
    }

    pub fn is_quotient(&self) -> bool {
        matches!(self, Self::Quotient(_))
    }
}

impl Operator for Quotient {
    fn sql(&self, writer: &mut dyn Writer) -> Result<String> {
        let (dividend, divisor) = (writer.value(&self.of)?, writer.value(&self.divisor)?);
        let scale = if self.percent { "100 * " } else { "" };
        Ok(format!("({scale}CAST({dividend} AS DOUBLE) / nullif({divisor}, 0))"))
    }

    fn words(&self, wording: Wording) -> String {
        let is_part = matches!(&*self.of, Expr::Filtered(part) if part.of == self.divisor);
        if let Some(rows) = wording.counted(&self.of, Number::Many).filter(|_| is_part) {
            return format!("{} of {rows}", if self.percent { "percentage" } else { "share" });
        }
        let (dividend, divisor) = (wording.operand(&self.of), wording.operand(&self.divisor));
        let relation = if self.percent { "as a percentage of" } else { "divided by" };
        // A clause has to be closed.
        let comma = if self.of.filters().is_empty() { "" } else { "," };
        match &*self.divisor {
            Expr::Literal(_) => format!("{dividend}{comma} {relation} {divisor}"),
            Expr::Whole(whole) if whole.of == self.of => {
                format!("{dividend}{comma} {relation} the overall figure")
            }
            _ => format!("{dividend}{comma} {relation} the {divisor}"),
        }
    }

    fn operands(&self) -> Vec<&Expr> {
        vec![&self.of, &self.divisor]
    }

    fn unit(&self, _: Lookup) -> Option<String> {
        self.percent.then(|| "%".to_owned())
    }

    fn header(&self, _: Lookup) -> Option<String> {
        Some(if self.percent { "percentage" } else { "ratio" }.to_owned())
    }
}
