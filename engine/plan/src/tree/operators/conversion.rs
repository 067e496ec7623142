//! A quantity in another unit.

use serde::{Deserialize, Serialize};

use super::Expr;
use crate::error::{Result, invalid};
use crate::tree::operator::{Lookup, Operator, Writer};
use crate::tree::wording::Wording;

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Conversion {
    pub of: Box<Expr>,
    pub unit: String,
}

impl Operator for Conversion {
    fn sql(&self, writer: &mut dyn Writer) -> Result<String> {
        let (lookup, value) = (writer.lookup(), writer.value(&self.of)?);
        let (name, unit) = (lookup.name(&self.of), &self.unit);
        let own = lookup.unit(&self.of).ok_or_else(|| {
            invalid(format!("the unit of {name} is not known"), "declare the column's `unit`")
        })?;
        let (factor, offset) = lookup.schema.convert(&own, unit).ok_or_else(|| {
            invalid(
                format!("{name} is in {own}, which cannot be converted to {unit}"),
                "use a unit of that kind",
            )
        })?;
        if own == *unit {
            return Ok(value);
        }
        writer.assume(format!("{name} was converted from {own} to {unit}"));
        Ok(format!("(CAST({value} AS DOUBLE) * {factor:e} + {offset:e})"))
    }

    fn words(&self, wording: Wording) -> String {
        format!("{} in {}", wording.operand(&self.of), self.unit)
    }

    fn operands(&self) -> Vec<&Expr> {
        vec![&self.of]
    }

    fn unit(&self, _: Lookup) -> Option<String> {
        Some(self.unit.clone())
    }

    fn header(&self, lookup: Lookup) -> Option<String> {
        self.of.operator().header(lookup)
    }
}
