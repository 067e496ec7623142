//! Where a value leaves the binder's sight, its collation and its link stop holding. That is never passed over.

use quern_core::names::quote_text;
use quern_core::{Check, Error, ErrorCode, Outcome, Result};

use super::Binder;
use super::collation::RANKING;
use super::findings::FAILED_CASTS;
use super::lineage::Lineage;
use super::scope::{BoundColumn, Relation};
use crate::syntax::{Expr, literal};

impl Binder<'_> {
    /// The first column that passes `test` and that `COLUMNS(…)` may stand for.
    fn starred(&self, star: &Expr, test: impl Fn(&Lineage) -> bool) -> Result<Option<BoundColumn>> {
        let Some(star) = star.star() else { return Ok(None) };
        for column in self.relations().iter().flat_map(Relation::shown).filter(|column| test(&column.lineage))
        {
            let is_picked = |pattern| {
                let (name, pattern) = (quote_text(&column.name), quote_text(pattern));
                let row = self.workspace.row(&format!("SELECT regexp_matches({name}, {pattern})::INTEGER"));
                row.map(|row| row.count(0) == 1)
            };
            if star.expr.as_ref().and_then(literal::text).map_or(Ok(true), is_picked)? {
                return Ok(Some(column.clone()));
            }
        }
        Ok(None)
    }

    pub(super) fn refuse_ranked_star(&self, call: &Expr) -> Result<()> {
        let is_ranking = RANKING.iter().any(|(name, _)| *name == call.function());
        for argument in call.arguments().into_iter().filter(|_| is_ranking) {
            if let Some(column) = self.starred(argument, Lineage::needs_order_key)? {
                let message = format!("COLUMNS(…) would order `{}` by its letters", column.name);
                return Err(Error::new(ErrorCode::Unsupported, message).with_hint("name each column"));
            }
        }
        Ok(())
    }

    /// For the items of a `DISTINCT` whose columns are not known one by one.
    pub(super) fn lose_starred_links(&mut self, items: &[Expr]) -> Result<()> {
        for item in items {
            let is_linked = |key: &Lineage| !self.routes_within(key.origins.iter()).is_empty();
            if let Some(column) = self.starred(item, is_linked)? {
                self.lose_link(&column.lineage, "DISTINCT COLUMNS(…)");
            }
        }
        Ok(())
    }

    pub(super) fn lose_link(&mut self, key: &Lineage, construct: &str) {
        let routes = self.routes_within(key.origins.iter().filter(|_| !key.is_raw));
        self.cannot_apply(&routes, &format!("its keys are grouped by {construct}"));
    }

    pub(super) fn lose_collation(&mut self, value: &Lineage, construct: &str) {
        let Some(origin) = value.sources().next().filter(|_| value.needs_order_key()) else { return };
        let column = self.facts.column(origin).to_string();
        let detail = format!("after {construct}, {column} compares by its letters");
        let finding = Check::new(FAILED_CASTS, Outcome::Warn, detail)
            .with_hint("cast the column to the type that it stands for first, or use UNION ALL")
            .with_fact("column", column);
        self.facts.find(finding);
    }
}
