//! The order of the result.

use itertools::Itertools;
use quern_plan::{Expr, Filter, Order, Plan};

use super::roles::{Request, Target};
use super::{Outcome, Parse};
use crate::item::{Mention, Node};

impl Parse<'_> {
    pub(super) fn sort(&mut self, request: &Request, rank: Option<Order>, plan: &mut Plan) -> Outcome {
        let is_grouped = self.grouped.is_some() || request.terms().any(Mention::is_measure);
        for (named, descending) in self.order.clone() {
            let term = match named {
                Some(it) if is_grouped && !it.is_measure() => self.order_of_groups(&it, request),
                Some(it) => {
                    if it.is_measure() && self.grouped.is_none() {
                        self.grouped =
                            request.targets().next().filter(|first| first.term().is_none()).cloned();
                    }
                    Some(it.term)
                }
                None => self.unnamed_order(request, rank.as_ref()),
            };
            let Some(term) = term else { return self.stuck(usize::MAX) };
            plan.order_by.push(Order { term, descending });
        }
        match rank {
            Some(rank) if plan.order_by.is_empty() => plan.order_by.push(rank),
            Some(rank) if plan.order_by != [rank.clone()] => return self.stuck(usize::MAX),
            None if plan.order_by.is_empty() => self.sort_for_cut(request, plan)?,
            _ => {}
        }
        Ok(())
    }

    /// Sorting groups by a column of the rows inside them would split the groups.
    fn order_of_groups(&self, named: &Mention, request: &Request) -> Option<Expr> {
        if self.is_bare_quantity(named) {
            let same = request.terms().filter(|other| other.column == named.column).exactly_one().ok()?;
            return Some(same.term.clone());
        }
        let settles_it = |target: &Target| match target {
            Target::Entity(table) => *table == named.table,
            Target::Term(it) => {
                it.term == named.term
                    || it.table == named.table && it.plain().is_some_and(|id| self.outline.identifies(id))
            }
        };
        request.targets().any(settles_it).then(|| named.term.clone())
    }

    /// "In descending order" goes by the rank, the one measure, or the one thing shown.
    fn unnamed_order(&self, request: &Request, rank: Option<&Order>) -> Option<Expr> {
        let measure = request.terms().filter(|it| it.is_measure()).dedup().exactly_one().ok();
        match rank.map(|rank| &rank.term).or(measure.map(|it| &it.term)) {
            Some(amount) if !self.is_alphabetical => Some(amount.clone()),
            _ if self.is_alphabetical || request.shown.len() == 1 => match request.targets().next()? {
                Target::Entity(table) => self.outline.label(*table).first().map(|id| self.outline.term(*id)),
                Target::Term(it) => Some(it.term.clone()),
            },
            _ => None,
        }
    }

    /// "The top 3 prices" go by the one amount that is shown.
    fn sort_for_cut(&self, request: &Request, plan: &mut Plan) -> Outcome {
        let is_versus =
            |node: &Node| matches!(node, Node::Test(it) if matches!(it.filter, Filter::Versus(_)));
        if self.top.is_none() && plan.limit.is_none() || self.position(0, is_versus).is_some() {
            return Ok(());
        }
        let amount = request.terms().filter(|it| it.is_measure() || self.is_bare_quantity(it)).exactly_one();
        let (Ok(amount), Some(descending), Some(_)) = (amount, self.top, plan.limit) else {
            return self.stuck(usize::MAX);
        };
        plan.order_by.push(Order { term: amount.term.clone(), descending });
        Ok(())
    }
}
