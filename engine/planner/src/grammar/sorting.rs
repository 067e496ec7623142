//! The order of the result.

use itertools::Itertools;
use quern_plan::{Expr, Filter, Order, Plan};

use super::roles::{Demand, Target};
use super::{Outcome, Parse};
use crate::item::Mention;

impl Parse<'_> {
    pub(super) fn sort(&mut self, demand: &Demand, rank: Option<Order>, plan: &mut Plan) -> Outcome {
        let is_grouped = self.grouped.is_some() || demand.terms().any(Mention::is_measure);
        for (named, descending) in self.order.clone() {
            let term = match named {
                Some(it) if is_grouped && !it.is_measure() => self.order_of_groups(&it, demand),
                Some(it) => {
                    if it.is_measure() && self.grouped.is_none() {
                        self.grouped =
                            demand.targets().next().filter(|first| first.term().is_none()).cloned();
                    }
                    Some(it.term)
                }
                None => self.unnamed_order(demand, rank.as_ref()),
            };
            let Some(term) = term else { return self.stuck(usize::MAX) };
            plan.order_by.push(Order { term, descending });
        }
        match rank {
            Some(rank) if plan.order_by.is_empty() => plan.order_by.push(rank),
            Some(rank) if plan.order_by != [rank.clone()] => return self.stuck(usize::MAX),
            None if plan.order_by.is_empty() => self.sort_for_cut(demand, plan)?,
            _ => {}
        }
        Ok(())
    }

    /// Sorting groups by a column of the rows inside them would split the groups.
    fn order_of_groups(&self, named: &Mention, demand: &Demand) -> Option<Expr> {
        if self.is_bare_quantity(named) {
            let same = demand.terms().filter(|other| other.column == named.column).exactly_one().ok()?;
            return Some(same.term.clone());
        }
        let settles_it = |target: &Target| match target {
            Target::Entity(table) => *table == named.table,
            Target::Term(it) => {
                it.term == named.term
                    || it.table == named.table && it.plain().is_some_and(|id| self.outline.identifies(id))
            }
        };
        demand.targets().any(settles_it).then(|| named.term.clone())
    }

    /// "In descending order" goes by the rank, the one measure, or the one thing shown.
    fn unnamed_order(&self, demand: &Demand, rank: Option<&Order>) -> Option<Expr> {
        let measure = demand.terms().filter(|it| it.is_measure()).dedup().exactly_one().ok();
        match rank.map(|rank| &rank.term).or(measure.map(|it| &it.term)) {
            Some(amount) if !self.is_alphabetical => Some(amount.clone()),
            _ if self.is_alphabetical || demand.shown.len() == 1 => match demand.targets().next()? {
                Target::Entity(table) => self.outline.label(*table).first().map(|id| self.outline.term(*id)),
                Target::Term(it) => Some(it.term.clone()),
            },
            _ => None,
        }
    }

    /// "The top 3 prices" go by the one amount that is shown.
    fn sort_for_cut(&self, demand: &Demand, plan: &mut Plan) -> Outcome {
        let has_versus = self.tests().any(|(_, it)| matches!(it.filter, Filter::Versus(_)));
        if self.top.is_none() && plan.limit.is_none() || has_versus {
            return Ok(());
        }
        let amount = demand.terms().filter(|it| self.is_amount(it)).exactly_one();
        let (Ok(amount), Some(descending), Some(_)) = (amount, self.top, plan.limit) else {
            return self.stuck(usize::MAX);
        };
        plan.order_by.push(Order { term: amount.term.clone(), descending });
        Ok(())
    }
}
