//! The value below which some percent of the rows lie. Between two values, it is interpolated.

use serde::{Deserialize, Serialize};

use super::Expr;
use crate::error::{Result, invalid};
use crate::tree::operator::{Call, CallPart, Lookup, Operator, Writer};
use crate::tree::wording::english::ordinal;
use crate::tree::wording::names::Number;
use crate::tree::wording::{Style, Wording};
use crate::values::ValueKind;

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Percentile {
    pub of: Box<Expr>,
    pub percent: u8,
}

impl Operator for Percentile {
    fn sql(&self, writer: &mut dyn Writer) -> Result<String> {
        let lookup = writer.lookup();
        if self.percent > 100 || lookup.kind(&self.of) != ValueKind::Number {
            let problem =
                format!("{} has no {} percentile", lookup.name(&self.of), ordinal(self.percent.into()));
            return Err(invalid(problem, "give numbers, and a percent from 0 to 100"));
        }
        let after = format!(" AS DOUBLE), {})", f64::from(self.percent) / 100.0);
        let operand = CallPart::Value(*self.of.clone());
        writer.aggregate(Call {
            table: lookup.home(&self.of)?,
            parts: vec![CallPart::Sql("quantile_cont(CAST(".into()), operand, CallPart::Sql(after.into())],
            is_count: false,
            is_additive: false,
            is_average: true,
        })
    }

    fn words(&self, wording: Wording) -> String {
        let table = wording.lookup.home(&self.of).unwrap_or(wording.subject);
        let own = format!(
            "{} percentile of {}",
            ordinal(self.percent.into()),
            wording.about(table).operand(&self.of)
        );
        if wording.style == Style::Header {
            own
        } else {
            format!("{own} of {}", wording.rows(table, Number::Many))
        }
    }

    fn operands(&self) -> Vec<&Expr> {
        vec![&self.of]
    }

    fn is_measure(&self) -> bool {
        true
    }

    fn unit(&self, lookup: Lookup) -> Option<String> {
        lookup.unit(&self.of)
    }
}
