//! The time from one date to another. Months and years are whole ones, and shorter units keep their fractions.

use quern_core::DataType;
use serde::{Deserialize, Serialize};

use super::Expr;
use crate::error::{Result, invalid};
use crate::tree::operator::{Operator, Writer};
use crate::tree::wording::{Style, Wording};
use crate::values::ValueKind;

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Elapsed {
    pub from: Box<Expr>,
    pub to: Box<Expr>,
    pub counted_in: TimeUnit,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum TimeUnit {
    Minutes,
    Hours,
    Days,
    Weeks,
    Months,
    Years,
}

impl TimeUnit {
    /// With its seconds, where those are fixed.
    fn name(self) -> (&'static str, Option<u32>) {
        match self {
            Self::Minutes => ("minutes", Some(60)),
            Self::Hours => ("hours", Some(3600)),
            Self::Days => ("days", Some(86_400)),
            Self::Weeks => ("weeks", Some(604_800)),
            Self::Months => ("months", None),
            Self::Years => ("years", None),
        }
    }
}

impl Operator for Elapsed {
    fn sql(&self, writer: &mut dyn Writer) -> Result<String> {
        let (lookup, from, to) = (writer.lookup(), writer.value(&self.from)?, writer.value(&self.to)?);
        if let Some(other) = self.operands().into_iter().find(|end| lookup.kind(end) != ValueKind::Date) {
            return Err(invalid(
                format!("{} holds no dates", lookup.name(other)),
                "declare it with `type: date`",
            ));
        }
        let is_day = |end: &&Expr| {
            lookup.column(end).is_some_and(|id| lookup.schema.column(id).data_type == DataType::Date)
        };
        let is_whole = self.counted_in == TimeUnit::Days && self.operands().iter().all(is_day);
        let ends = format!("CAST({from} AS TIMESTAMP), CAST({to} AS TIMESTAMP)");
        Ok(match self.counted_in.name() {
            (_, Some(seconds)) if !is_whole => format!("(date_sub('seconds', {ends}) / {seconds})"),
            (unit, _) => format!("date_sub('{unit}', {ends})"),
        })
    }

    fn words(&self, wording: Wording) -> String {
        let (unit, to) = (self.counted_in.name().0, wording.operand(&self.to));
        match wording.style {
            Style::Header => format!("{unit} to {to}"),
            _ => format!("{unit} from {} to {to}", wording.operand(&self.from)),
        }
    }

    fn operands(&self) -> Vec<&Expr> {
        vec![&self.from, &self.to]
    }
}
