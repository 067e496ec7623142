//! Changes the plan of the question before, as in "and in 2019?" or "only the top three".

use itertools::Itertools;
use quern_plan::{Aggregate, ColumnId, Compare, Expr, Filter, Op, Order, Plan};

use super::joins::simplify;
use super::roles::{Demand, Target};
use super::{Outcome, Parse};
use crate::item::{Mention, Node};
use crate::language::Cue;

impl Parse<'_> {
    pub(super) fn follow_up(&mut self, previous: &Plan, demand: &Demand) -> Outcome<Plan> {
        let mut plan = previous.clone();
        let refers_back = self.says(&[Cue::Those, Cue::They]);
        let is_cut = previous.limit.is_some() || !previous.having.is_empty();
        // "Of those" after a top three means those three, which a changed plan would not keep.
        let reads_anew = self.items.iter().any(|item| matches!(item.node, Node::Test(_) | Node::Rank(..)))
            || !demand.shown.is_empty();
        if refers_back && is_cut && reads_anew || demand.everything {
            return self.stuck(usize::MAX);
        }
        self.change_filters(&mut plan, refers_back || self.is(0, &[Cue::Only]));
        self.change_shown(&mut plan, demand)?;
        self.change_groups(&mut plan, demand)?;
        self.change_ranking(&mut plan)?;
        if let Some(unit) = &self.unit {
            let schema = self.outline.schema;
            for term in &mut plan.select {
                let column = term.column().and_then(|name| schema.find_column(name, None).ok());
                if column.is_some_and(|id| schema.column(id).unit.is_some()) {
                    *term = term.clone().with_unit(Some(unit.clone()));
                }
            }
        }
        let Ok(from) = self.outline.schema.find_table(&plan.from) else { return self.stuck(usize::MAX) };
        self.hoist_measure(from, &mut plan)?;
        let read = self.tables_in(&plan);
        if let Some(at) =
            (0..self.items.len()).find(|at| self.table(*at).is_some_and(|table| !read.contains(&table)))
        {
            return self.stuck(at);
        }
        // A follow-up tends to speak of what was spoken of.
        let known = previous.names();
        self.cost += 2 * plan.names().iter().filter(|name| !known.contains(name)).unique().count() as u32;
        simplify(&mut plan);
        if plan == *previous { self.stuck(usize::MAX) } else { Ok(plan) }
    }

    /// A new condition takes the place of one on the same column, unless it narrows a range.
    fn change_filters(&self, plan: &mut Plan, is_narrowing: bool) {
        let tests = self.tests().map(|(_, test)| test).collect_vec();
        fn tested(filter: &Filter) -> Option<(Option<&str>, Option<&str>, Option<Aggregate>)> {
            filter.terms().first().map(|term| (term.column(), term.metric(), term.aggregate()))
        }
        let is_replaced = |old: &Filter, new: &Filter| match (old, new) {
            (Filter::Defined(old), Filter::Defined(new)) => {
                self.columns_of_term(&old.0) == self.columns_of_term(&new.0)
            }
            (_, Filter::Compare(Compare { op: Op::Eq, .. })) => tested(old) == tested(new),
            _ => !is_narrowing && tested(old).is_some() && tested(old) == tested(new),
        };
        plan.filters.retain(|old| !tests.iter().any(|test| is_replaced(old, &test.filter)));
        plan.having.retain(|old| !tests.iter().any(|test| is_replaced(old, &test.filter)));
        for test in tests {
            if test.is_on_groups() { &mut plan.having } else { &mut plan.filters }.push(test.filter.clone());
        }
    }

    fn columns_of_term(&self, name: &str) -> Option<Vec<ColumnId>> {
        let known = self.outline.schema.terms.iter().find(|known| known.name == name)?;
        known.columns(self.outline.schema)
    }

    fn change_shown(&self, plan: &mut Plan, demand: &Demand) -> Outcome {
        let is_subject =
            |target: &Target| target.term().is_none() && self.table_name(target.table()) == plan.from;
        let (measures, mut plain): (Vec<_>, Vec<_>) =
            demand.shown.iter().partition(|(_, target)| target.is_measure());
        plain.retain(|(_, target)| !is_subject(target) || self.tests().next().is_none());
        let old = plan.terms().find(|term| term.is_measure()).cloned();
        let mut new = measures.iter().filter_map(|(_, target)| target.term()).cloned().collect_vec();
        if new.iter().any(|it| it.overall.is_some()) {
            return self.stuck(usize::MAX);
        }
        // "And the weight?" after an average price is an average too.
        let only = plain.iter().exactly_one().ok().and_then(|(_, target)| target.term());
        let amount = only.filter(|it| self.is_bare_quantity(it));
        let aggregate = old.as_ref().filter(|old| old.column().is_some()).and_then(|old| old.aggregate());
        if let (Some(amount), Some(aggregate)) = (amount, aggregate) {
            new.push(self.aggregated(amount, aggregate, usize::MAX)?);
        } else if !plain.is_empty() {
            let is_added = self.says(&[Cue::Their]) && self.is(0, &[Cue::And, Cue::With]);
            let has_plain = plan.select.iter().any(|term| !term.is_measure());
            if !is_added && plan.group_by.is_empty() && old.is_some() && has_plain {
                return self.stuck(plain[0].0);
            }
            plan.select.retain(|_| is_added);
            plain.iter().for_each(|(_, target)| plan.select.extend(self.columns_showing(target)));
            plan.distinct &= is_added;
        }
        let Some(first) = new.first() else { return Ok(()) };
        if old.is_none() && plain.is_empty() {
            if plan.limit.is_some() {
                return self.stuck(usize::MAX);
            }
            (plan.select, plan.order_by, plan.distinct) = (Vec::new(), Vec::new(), false);
        }
        let names_measure =
            |filter: &Filter| first.term.filters().iter().any(|own| own.terms() == filter.terms());
        plan.filters.retain(|filter| !names_measure(filter));
        plan.select.retain(|term| !term.is_measure());
        plan.select.extend(new.iter().map(|it| it.term.clone()));
        plan.order_by
            .iter_mut()
            .filter(|order| Some(&order.term) == old.as_ref())
            .for_each(|order| order.term = first.term.clone());
        Ok(())
    }

    fn columns_showing(&self, target: &Target) -> Vec<Expr> {
        match target {
            Target::Entity(table) => {
                self.outline.showing(*table).into_iter().map(|id| self.outline.term(id)).collect()
            }
            Target::Term(it) => vec![it.term.clone()],
        }
    }

    fn change_groups(&self, plan: &mut Plan, demand: &Demand) -> Outcome {
        let Some((at, _)) = demand.groups.first() else { return Ok(()) };
        if !plan.select.iter().any(Expr::is_measure) || plan.overall.is_some() || !plan.having.is_empty() {
            return self.stuck(*at);
        }
        let entities = demand.groups.iter().filter(|(_, group)| group.term().is_none());
        plan.group_by = entities
            .flat_map(|(_, group)| self.outline.identity(group.table()))
            .map(|id| self.outline.term(id))
            .collect();
        plan.select.retain(Expr::is_measure);
        plan.select.splice(0..0, demand.groups.iter().flat_map(|(_, group)| self.columns_showing(group)));
        plan.order_by.retain(|order| order.term.is_measure());
        Ok(())
    }

    fn change_ranking(&mut self, plan: &mut Plan) -> Outcome {
        let ranked = self.ranked_in(plan).map(|it| it.term);
        let known = || ranked.clone().ok_or_else(super::Stuck::default);
        if let Some(Node::Rank(by, descending)) = self.rank().and_then(|at| self.node(at)).cloned() {
            let by = if plan.is_aggregated() && !by.is_measure() {
                self.reduced(usize::MAX, &by, descending)?
            } else {
                by
            };
            plan.order_by = vec![Order { term: by.term, descending }];
            plan.limit = self.limit.or(plan.limit).or(Some(1));
        } else if !self.order.is_empty() {
            if plan.limit.is_some() {
                return self.stuck(usize::MAX);
            }
            let first = plan.select.first().cloned().filter(|_| self.is_alphabetical);
            let term = |named: &Option<Mention>| {
                named.as_ref().map(|it| it.term.clone()).or(first.clone()).map_or_else(known, Ok)
            };
            plan.order_by = self
                .order
                .iter()
                .map(|(named, descending)| Ok(Order { term: term(named)?, descending: *descending }))
                .try_collect()?;
            plan.limit = self.limit;
        } else if let Some(is_top) = self.top {
            // The top of a list that was sorted is its start.
            let was_descending = plan.order_by.first().is_none_or(|order| order.descending);
            plan.order_by = vec![Order { term: known()?, descending: is_top == was_descending }];
            plan.limit = self.limit.or(Some(1));
        } else if self.limit.is_some() {
            plan.limit = if plan.order_by.is_empty() { return self.stuck(usize::MAX) } else { self.limit };
        }
        let has_rows = !plan.is_aggregated()
            || !plan.group_by.is_empty()
            || plan.select.iter().any(|term| !term.is_measure());
        if plan.limit.is_some() && !has_rows { self.stuck(usize::MAX) } else { Ok(()) }
    }

    /// What a plan's rows are ranked by, or would be.
    pub(super) fn ranked_in(&self, plan: &Plan) -> Option<Mention> {
        let measure = || plan.select.iter().filter(|term| term.is_measure()).exactly_one().ok();
        self.mention(plan.order_by.first().map(|order| &order.term).or_else(measure)?, plan)
    }

    /// The column that a plan aggregates.
    pub(super) fn measured_in(&self, plan: &Plan) -> Option<Mention> {
        let term = plan.terms().find(|term| term.is_measure() && term.column().is_some())?;
        self.mention(&term.clone().with_aggregate(None), plan)
    }

    fn mention(&self, term: &Expr, plan: &Plan) -> Option<Mention> {
        let schema = self.outline.schema;
        let from = schema.find_table(term.table().unwrap_or(&plan.from)).ok()?;
        let column = term.column().and_then(|name| schema.find_column(name, Some(from)).ok());
        Some(Mention { column, ..Mention::new(term.clone(), column.map_or(from, |id| id.table)) })
    }
}
