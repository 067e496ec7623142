//! How far a measure lies from its value in an earlier period, or from another figure. A sum of no rows counts as 0.

use serde::{Deserialize, Serialize};

use super::Expr;
use crate::calendar::Period;
use crate::error::Result;
use crate::tree::extent::Series;
use crate::tree::operator::{Extent, Lookup, Operator, Writer};
use crate::tree::wording::{Style, Wording};

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Change {
    pub of: Box<Expr>,
    pub against: Baseline,
    #[serde(default)]
    pub shown: Shown,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum Baseline {
    /// The same figure, with every period of the plan moved one of these back.
    Previous {
        date: Box<Expr>,
        period: Period,
    },
    Figure(Box<Expr>),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Shown {
    #[default]
    Difference,
    /// Of the baseline's size, so that a loss that shrinks is a rise. Null from zero.
    Percentage,
    Before,
    After,
}

impl Change {
    pub(crate) fn showing(&self, shown: Shown) -> Expr {
        Self { shown, ..self.clone() }.into()
    }

    fn side(&self, writer: &mut dyn Writer, is_before: bool) -> Result<String> {
        match &self.against {
            Baseline::Figure(figure) if is_before => return writer.value(figure),
            Baseline::Figure(_) => {}
            Baseline::Previous { .. } => writer.extent().into_iter().for_each(|it| it.lag = is_before.into()),
        }
        writer.value(&self.of)
    }
}

impl Operator for Change {
    fn sql(&self, writer: &mut dyn Writer) -> Result<String> {
        let extent = Extent::of_measure(writer.extent(), &self.of, "a change")?;
        extent.is_zero_for_none = true;
        match &self.against {
            Baseline::Previous { date, period } => {
                extent.set_series(date, Series::Lags(*period, vec![0, 1]))?
            }
            Baseline::Figure(figure) => writer.lookup().require_one_unit(&self.of, figure)?,
        }
        let (after, before) = (self.side(writer, false)?, self.side(writer, true)?);
        Ok(match self.shown {
            Shown::Difference => format!("({after} - {before})"),
            Shown::Percentage => {
                format!("(100 * CAST({after} - {before} AS DOUBLE) / nullif(abs({before}), 0))")
            }
            Shown::Before => before,
            Shown::After => after,
        })
    }

    fn words(&self, wording: Wording) -> String {
        let of = wording.operand(&self.of);
        let change = if self.shown == Shown::Percentage { "percentage change" } else { "change" };
        match (self.shown, &self.against) {
            (Shown::After, _) => of,
            (Shown::Before, _) if wording.style == Style::Header => format!("{of} before"),
            (Shown::Before, Baseline::Previous { period, .. }) => format!("{of} a {} earlier", period.noun()),
            (Shown::Before, Baseline::Figure(figure)) => wording.operand(figure),
            _ if wording.style == Style::Header => change.to_owned(),
            (_, Baseline::Previous { period, .. }) => {
                format!("{change} in {of} against a {} earlier", period.noun())
            }
            (_, Baseline::Figure(figure)) => {
                format!("{change} from the {} to the {of}", wording.operand(figure))
            }
        }
    }

    fn operands(&self) -> Vec<&Expr> {
        match &self.against {
            Baseline::Previous { .. } => vec![&self.of],
            Baseline::Figure(figure) => vec![&self.of, figure],
        }
    }

    fn names(&self) -> Vec<&str> {
        let (Baseline::Previous { date: other, .. } | Baseline::Figure(other)) = &self.against;
        [self.of.operator().names(), other.operator().names()].concat()
    }

    fn support(&self) -> Vec<Expr> {
        let is_change = matches!(self.shown, Shown::Difference | Shown::Percentage);
        [Shown::Before, Shown::After].into_iter().filter(|_| is_change).map(|it| self.showing(it)).collect()
    }

    fn unit(&self, lookup: Lookup) -> Option<String> {
        if self.shown == Shown::Percentage { Some("%".to_owned()) } else { lookup.unit(&self.of) }
    }
}
