//! An aggregate function of an expression, on the rows of the table that has its values.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Expr;
use crate::error::{Result, invalid};
use crate::tree::operator::{Call, CallPart, Lookup, Operator, Writer};
use crate::tree::wording::english::values_of;
use crate::tree::wording::names::Number;
use crate::tree::wording::{Style, Wording};
use crate::values::ValueKind;

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct AggregateCall {
    pub of: Box<Expr>,
    pub function: Aggregate,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Aggregate {
    Count,
    CountDistinct,
    Sum,
    Avg,
    Median,
    Min,
    Max,
}

impl Expr {
    pub fn aggregated(self, function: Aggregate) -> Self {
        AggregateCall { of: Box::new(self), function }.into()
    }
}

impl Aggregate {
    pub fn counts(self) -> bool {
        matches!(self, Self::Count | Self::CountDistinct)
    }

    pub fn is_extreme(self) -> bool {
        matches!(self, Self::Min | Self::Max)
    }

    /// The SQL before its operand, the SQL after it, and its words.
    pub(crate) fn forms(self) -> (&'static str, &'static str, &'static str) {
        match self {
            Self::Count => ("count(", ")", "number of"),
            Self::CountDistinct => ("count(DISTINCT ", ")", "number of distinct"),
            Self::Sum => ("sum(", ")", "total"),
            Self::Avg => ("avg(", ")", "average"),
            // The median of decimals would be rounded to their scale.
            Self::Median => ("median(CAST(", " AS DOUBLE))", "median"),
            Self::Min => ("min(", ")", "minimum"),
            Self::Max => ("max(", ")", "maximum"),
        }
    }
}

impl AggregateCall {
    /// "average price", with no word on whose.
    pub(crate) fn without_rows(&self, wording: Wording) -> String {
        let (operand, (.., word)) = (wording.operand(&self.of), self.function.forms());
        let is_prose = wording.style != Style::Header;
        let is_date = is_prose && wording.lookup.kind(&self.of) == ValueKind::Date;
        match self.function {
            Aggregate::Count if is_prose => format!("{word} known {}", values_of(&operand)),
            Aggregate::Count | Aggregate::CountDistinct => format!("{word} {}", values_of(&operand)),
            Aggregate::Sum if operand.contains("total") => format!("summed {operand}"),
            Aggregate::Min if is_date => format!("earliest {operand}"),
            Aggregate::Max if is_date => format!("latest {operand}"),
            _ => format!("{word} {operand}"),
        }
    }
}

impl Operator for AggregateCall {
    fn sql(&self, writer: &mut dyn Writer) -> Result<String> {
        let (Self { of, function }, lookup) = (self, writer.lookup());
        if of.is_measure() {
            let problem = format!("{} is an aggregate already", lookup.name(of));
            return Err(invalid(problem, "give it alone, or aggregate the groups with `overall`"));
        }
        let table = lookup.home(of)?;
        let operand = match (function, &**of) {
            (Aggregate::Count, Expr::TableRow(_)) => CallPart::Sql("*".into()),
            _ if function.counts() => CallPart::Stored(*of.clone()),
            _ if function.is_extreme() || lookup.kind(of) == ValueKind::Number => {
                CallPart::Value(*of.clone())
            }
            _ => {
                let problem = format!("{} holds no numbers to add up or average", lookup.name(of));
                return Err(invalid(problem, "count it instead, or declare it with `type: number`"));
            }
        };
        let (before, after, _) = function.forms();
        writer.aggregate(Call {
            table,
            parts: vec![CallPart::Sql(before.into()), operand, CallPart::Sql(after.into())],
            is_count: function.counts(),
            is_additive: self.is_additive(lookup),
            is_average: matches!(function, Aggregate::Avg | Aggregate::Median),
        })
    }

    fn words(&self, wording: Wording) -> String {
        let table = wording.lookup.home(&self.of).unwrap_or(wording.subject);
        match &*self.of {
            Expr::TableRow(_) => format!("{} {}", self.function.forms().2, wording.rows(table, Number::Many)),
            _ if wording.style == Style::Header => self.without_rows(wording),
            _ => {
                let link = if self.function.counts() { "among" } else { "of" };
                format!(
                    "{} {link} {}",
                    self.without_rows(wording.about(table)),
                    wording.rows(table, Number::Many)
                )
            }
        }
    }

    fn operands(&self) -> Vec<&Expr> {
        vec![&self.of]
    }

    fn is_measure(&self) -> bool {
        true
    }

    fn is_additive(&self, _: Lookup) -> bool {
        matches!(self.function, Aggregate::Count | Aggregate::Sum)
    }

    fn kind(&self, lookup: Lookup) -> ValueKind {
        if self.function.is_extreme() { lookup.kind(&self.of) } else { ValueKind::Number }
    }

    fn unit(&self, lookup: Lookup) -> Option<String> {
        lookup.unit(&self.of).filter(|_| !self.function.counts())
    }
}
