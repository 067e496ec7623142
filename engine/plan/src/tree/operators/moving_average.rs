//! The average of a measure over each period and those before it. There are fewer of them where the data begins.

use serde::{Deserialize, Serialize};

use super::Expr;
use crate::calendar::Period;
use crate::error::{Result, invalid};
use crate::tree::extent::Series;
use crate::tree::operator::{Extent, Lookup, Operator, Writer};
use crate::tree::wording::Wording;

/// Each period is a term of the statement.
const LONGEST: u32 = 366;

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct MovingAverage {
    pub of: Box<Expr>,
    pub date: Box<Expr>,
    pub period: Period,
    pub length: u32,
}

impl Operator for MovingAverage {
    fn sql(&self, writer: &mut dyn Writer) -> Result<String> {
        if !(1..=LONGEST).contains(&self.length) {
            let problem = format!("a moving average takes in 1 to {LONGEST} periods");
            return Err(invalid(problem, "average over longer periods"));
        }
        let extent = Extent::of_measure(writer.extent(), &self.of, "a moving average")?;
        extent.set_series(&self.date, Series::Lags(self.period, (0..self.length).collect()))?;
        let values = (0..self.length).map(|lag| {
            writer.extent().into_iter().for_each(|extent| extent.lag = lag);
            Ok(format!("CAST({} AS DOUBLE)", writer.value(&self.of)?))
        });
        Ok(format!("list_avg([{}])", values.collect::<Result<Vec<_>>>()?.join(", ")))
    }

    fn words(&self, wording: Wording) -> String {
        format!("{}-{} moving average of {}", self.length, self.period.noun(), wording.operand(&self.of))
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
