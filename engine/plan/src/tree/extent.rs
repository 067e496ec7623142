//! Which rows an aggregate reads, and how it stands in time.

use super::operators::{Expr, Filter};
use crate::calendar::Period;
use crate::error::{Result, invalid};
use crate::schema::ColumnId;
use crate::standing::{Pick, Reach};

/// Which rows an aggregate reads, of those that pass the plan's filters.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Extent {
    pub filters: Vec<Filter>,
    pub all_groups: bool,
    /// The date that its metric declares.
    pub date: Option<ColumnId>,
    pub standing: Option<Standing>,
    /// Sets each period beside others, along a date. Empty periods then count.
    pub series: Option<(Expr, Series)>,
    /// Which of the series' lags is meant.
    pub lag: u32,
    /// A sum of no rows is 0.
    pub is_zero_for_none: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Series {
    /// Each row also counts so many periods later. The first lag is 0.
    Lags(Period, Vec<u32>),
    /// Adds up the periods so far, and starts again with each of these.
    Running(Option<Period>),
}

/// A figure that has a value on each date, and is never added up across dates.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Standing {
    pub pick: Pick,
    /// The days that count towards a day's value, where that is more than its own rows.
    pub reach: Option<Reach>,
}

impl Extent {
    pub(crate) fn of_measure<'e>(
        extent: Option<&'e mut Self>,
        of: &Expr,
        what: &str,
    ) -> Result<&'e mut Self> {
        let extent = extent.filter(|_| of.is_measure());
        extent.ok_or_else(|| invalid(format!("{what} is said of no aggregate"), "aggregate it"))
    }

    pub(crate) fn set_series(&mut self, date: &Expr, series: Series) -> Result<()> {
        match self.series.replace((date.clone(), series)) {
            None => Ok(()),
            Some(_) => Err(invalid("a series in time is taken of another", "ask for one of them at a time")),
        }
    }
}
