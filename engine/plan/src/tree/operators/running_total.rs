//! A measure of the plan's periods so far.

use serde::{Deserialize, Serialize};

use super::Expr;
use crate::calendar::Period;
use crate::error::Result;
use crate::tree::extent::Series;
use crate::tree::operator::{Extent, Lookup, Operator, Writer};
use crate::tree::wording::Wording;

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RunningTotal {
    pub of: Box<Expr>,
    pub date: Box<Expr>,
    /// It starts again with each of these.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub within: Option<Period>,
}

impl Operator for RunningTotal {
    fn sql(&self, writer: &mut dyn Writer) -> Result<String> {
        let extent = Extent::of_measure(writer.extent(), &self.of, "a running total")?;
        extent.set_series(&self.date, Series::Running(self.within))?;
        writer.value(&self.of)
    }

    fn words(&self, wording: Wording) -> String {
        let of = wording.operand(&self.of);
        match self.within {
            Some(period) => format!("{}-to-date {of}", period.noun()),
            None => format!("running total of {of}"),
        }
    }

    fn operands(&self) -> Vec<&Expr> {
        vec![&self.of]
    }

    fn names(&self) -> Vec<&str> {
        [self.of.operator().names(), self.date.operator().names()].concat()
    }

    fn unit(&self, lookup: Lookup) -> Option<String> {
        lookup.unit(&self.of)
    }
}
