//! The ways in which a check can measure.

mod local;
mod rerun;

use quern_core::{Error, ErrorCode, Result, Value};

pub(crate) use self::local::LocalGauge;
pub(super) use self::rerun::{Excess, aggregate, unfollowable};
use crate::bind::facts::Equality;
use crate::read::{Probe, Probed};
use crate::syntax::Expr;
use crate::workspace::Row;

/// Measures where the statement runs. A check that keeps to standard SQL around what this gives it runs anywhere.
pub(crate) trait Gauge {
    /// A table's values, with the statement's filters set aside.
    fn probe(&self, probe: &Probe) -> Result<Probed>;

    /// An expression over bare names, which are the fields of `scan` if there is one.
    fn sql(&self, scan: Option<usize>, expression: &Expr) -> Result<String>;

    /// A small result, whole.
    fn rows(&self, sql: &str) -> Result<Vec<Vec<Value>>>;

    /// Whether no two of the table's rows that the statement may join share these keys.
    fn is_unique(&self, scan: usize, keys: &[&Equality]) -> Result<bool>;

    /// What can be had only where the rows were read into the workspace, at one snapshot of each store.
    fn local(&self) -> Option<&LocalGauge<'_>>;

    fn row(&self, sql: &str) -> Result<Row> {
        self.rows(sql).map(Row::last_of)
    }

    /// For a case that cannot be measured anywhere else.
    fn require_local(&self) -> Result<&LocalGauge<'_>> {
        self.local().ok_or_else(|| {
            Error::new(ErrorCode::Unsupported, "its rows stay on Trino").with_hint(
                "to have it checked, ask a dataset over the same sources that has no `trino` setting",
            )
        })
    }
}
