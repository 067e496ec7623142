//! A date reduced to its period.

use serde::{Deserialize, Serialize};

use super::Expr;
use crate::calendar::Period;
use crate::error::{Result, invalid};
use crate::tree::operator::{Lookup, Operator, Writer};
use crate::tree::wording::{Style, Wording};
use crate::values::ValueKind;

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Bucket {
    pub of: Box<Expr>,
    pub period: Period,
}

impl Operator for Bucket {
    fn sql(&self, writer: &mut dyn Writer) -> Result<String> {
        use ValueKind::{Date, Number};
        let (lookup, sql) = (writer.lookup(), writer.value(&self.of)?);
        Ok(match (self.period, lookup.kind(&self.of)) {
            (Period::Year, Number) => sql,
            (Period::Decade, Number) => format!("(CAST({sql} AS BIGINT) // 10 * 10)"),
            (Period::Decade, Date) => format!("(year({sql}) // 10 * 10)"),
            (Period::Year, Date) => format!("year({sql})"),
            (Period::Quarter, Date) => format!("CAST(date_trunc('quarter', {sql}) AS DATE)"),
            (Period::Month, Date) => format!("CAST(date_trunc('month', {sql}) AS DATE)"),
            (Period::Week, Date) => format!("CAST(date_trunc('week', {sql}) AS DATE)"),
            (Period::Day, Date) => format!("CAST({sql} AS DATE)"),
            (Period::MonthOfYear, Date) => format!("month({sql})"),
            (Period::DayOfWeek, Date) => format!("isodow({sql})"),
            _ => {
                let problem = format!("{} holds no dates", lookup.name(&self.of));
                return Err(invalid(problem, "declare it with `type: date`"));
            }
        })
    }

    /// As a key, the subject's only date goes without saying.
    fn words(&self, wording: Wording) -> String {
        let period = match self.period {
            Period::Decade => "decade",
            Period::Year => "year",
            Period::Quarter => "quarter",
            Period::MonthOfYear if wording.style != Style::Header => "month number",
            Period::Month | Period::MonthOfYear => "month",
            Period::Week => "week",
            Period::Day => "day",
            Period::DayOfWeek => "weekday (Monday is 1)",
        };
        let schema = wording.lookup.schema;
        let is_only_date = wording.lookup.bare_column(&self.of).is_some_and(|own| {
            let dates =
                schema.columns_of(own.table).filter(|id| schema.column(*id).kind() == ValueKind::Date);
            let is_plain = own.table == wording.subject && !schema.has_column_called(own.table, period);
            dates.eq([own]) && (wording.style == Style::Header || (wording.style == Style::Key && is_plain))
        });
        if is_only_date { period.to_owned() } else { format!("{period} of {}", wording.operand(&self.of)) }
    }

    fn operands(&self) -> Vec<&Expr> {
        vec![&self.of]
    }

    fn kind(&self, _: Lookup) -> ValueKind {
        match self.period {
            Period::Quarter | Period::Month | Period::Week | Period::Day => ValueKind::Date,
            _ => ValueKind::Number,
        }
    }

    fn unit(&self, lookup: Lookup) -> Option<String> {
        lookup.unit(&self.of)
    }
}
