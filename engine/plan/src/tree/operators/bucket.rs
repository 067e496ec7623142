//! A date reduced to its period.

use serde::{Deserialize, Serialize};

use super::Expr;
use crate::calendar::{Calendar, Period};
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

impl Period {
    /// The SQL of the period that a date lies in: its number, or else its first day.
    pub(crate) fn of_date(self, date: &str, calendar: Calendar) -> Result<String> {
        let first_day = |part: &str, late: u32, unit: &str| match late {
            0 => format!("CAST(date_trunc('{part}', {date}) AS DATE)"),
            _ => {
                let late = format!("INTERVAL {late} {unit}");
                format!("CAST(date_trunc('{part}', {date} - {late}) + {late} AS DATE)")
            }
        };
        let fiscal = |part| {
            let unknown = || invalid("the dataset has no fiscal year", "set `calendar.fiscal_year_starts`");
            Ok(first_day(part, calendar.fiscal_year_starts.ok_or_else(unknown)? - 1, "MONTH"))
        };
        Ok(match self {
            Self::Decade => format!("(year({date}) // 10 * 10)"),
            Self::Year => format!("year({date})"),
            Self::Quarter | Self::Month => first_day(self.noun(), 0, ""),
            Self::Week => first_day("week", calendar.week_starts, "DAY"),
            Self::Day => format!("CAST({date} AS DATE)"),
            Self::MonthOfYear => format!("month({date})"),
            Self::DayOfWeek => format!("isodow({date})"),
            Self::FiscalYear => return fiscal("year"),
            Self::FiscalQuarter => return fiscal("quarter"),
        })
    }
}

impl Operator for Bucket {
    fn sql(&self, writer: &mut dyn Writer) -> Result<String> {
        let (lookup, stored) = (writer.lookup(), writer.stored(&self.of)?);
        let sql = writer.as_moment(&self.of, stored);
        Ok(match (self.period, lookup.kind(&self.of)) {
            (Period::Year, ValueKind::Number) => sql,
            (Period::Decade, ValueKind::Number) => format!("(CAST({sql} AS BIGINT) // 10 * 10)"),
            (period, ValueKind::Date) => period.of_date(&sql, lookup.schema.calendar)?,
            _ => {
                let problem = format!("{} holds no dates", lookup.name(&self.of));
                return Err(invalid(problem, "declare it with `type: date`"));
            }
        })
    }

    /// As a key, the subject's only date goes without saying.
    fn words(&self, wording: Wording) -> String {
        let is_number = self.period == Period::MonthOfYear && wording.style != Style::Header;
        let period = if is_number { "month number" } else { self.period.noun() };
        let schema = wording.lookup.schema;
        let is_only_date = wording.lookup.bare_column(&self.of).is_some_and(|own| {
            let dates =
                schema.columns_of(own.table).filter(|id| schema.column(*id).kind() == ValueKind::Date);
            let is_plain = own.table == wording.subject && !schema.has_column_called(own.table, period);
            dates.eq([own]) && (wording.style == Style::Header || (wording.style == Style::Key && is_plain))
        });
        let is_own = matches!(*self.of, Expr::OwnDate(_));
        if is_only_date || is_own {
            period.to_owned()
        } else {
            format!("{period} of {}", wording.operand(&self.of))
        }
    }

    fn operands(&self) -> Vec<&Expr> {
        vec![&self.of]
    }

    fn kind(&self, _: Lookup) -> ValueKind {
        match self.period {
            Period::Decade | Period::Year | Period::MonthOfYear | Period::DayOfWeek => ValueKind::Number,
            _ => ValueKind::Date,
        }
    }

    fn unit(&self, lookup: Lookup) -> Option<String> {
        lookup.unit(&self.of)
    }
}
