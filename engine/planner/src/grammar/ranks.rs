//! What a superlative picks among.

use itertools::{Either, Itertools};
use quern_plan::{Aggregate, ColumnId, Filter, Op, Order, Plan, ValueKind};

use super::roles::{Demand, Target};
use super::{Outcome, Parse};
use crate::item::{Mention, Node, Test};
use crate::language::Cue;

const WHICH_GROUP: &str = "Among what should I look for that?";
const MOST_GROUP_VALUES: usize = 200;

impl Parse<'_> {
    /// Gives what the answer's rows are ranked by. A rank of something else becomes a filter.
    pub(super) fn settle_rank(&mut self, demand: &mut Demand, plan: &mut Plan) -> Outcome<Option<Order>> {
        let mut ranks = (0..self.items.len()).filter(|at| matches!(self.node(*at), Some(Node::Rank(..))));
        let (Some(at), second) = (ranks.next(), ranks.next()) else { return Ok(None) };
        let (Some(Node::Rank(mut by, descending)), None) = (self.node(at).cloned(), second) else {
            return self.stuck(second.unwrap_or(at));
        };
        if by.overall.is_some() {
            return self.stuck(at);
        }
        let holder = match self.holder(at, demand, by.is_measure().then_some(by.table)) {
            Some((_, holder)) => holder,
            None if demand.shown.is_empty() && by.is_measure() => {
                let group = self.supply_group(at, &by, demand)?;
                demand.shown.push((0, group.clone()));
                group
            }
            None => return self.stuck(at),
        };
        let descending = self.direction_of(at, &by, descending)?;
        self.repeat_rank_or_not(at, &by, demand)?;
        if self.counts_at_most_one(&holder, &by) {
            return self.stuck(at);
        }
        if !by.is_measure() && self.is_among_many(&holder, &by, demand) {
            // "The newest shop" is not the one with the newest review.
            if by.is_implied && !self.tables().contains(&by.table) {
                return self.stuck(at);
            }
            by = self.reduced(at, &by, descending)?;
        }
        let is_plural = demand.shown.iter().all(|(place, _)| self.items[*place].is_plural);
        let is_sorted_instead = self.limit.is_none() && is_plural && !self.order.is_empty();
        plan.limit = if is_sorted_instead { None } else { self.limit.or(Some(1)) };
        if by.counts_rows() && !descending && by.table != holder.table() {
            plan.keep_empty = self.choose(at, [(false, 0), (true, 0)])?;
        }
        let rank = Order { term: by.term.clone(), descending };
        if self.ranks_the_answer(&holder, &by, demand) {
            if by.is_measure() {
                self.grouped = Some(holder.clone());
            }
            self.ranked =
                Some(if by.is_measure() || holder.term().is_none() { holder.table() } else { by.table });
            let groups = demand.groups.iter().filter(|(_, group)| {
                *group != holder && !(holder.term().is_some() && *group == Target::Entity(holder.table()))
            });
            plan.limit_per = groups.map(|(place, group)| self.single_key(*place, group)).try_collect()?;
            return Ok(Some(rank));
        }
        if !demand.groups.is_empty() || holder.term().is_some() {
            return self.stuck(at);
        }
        self.filter_by_rank(at, &holder, by.table, rank, demand, plan)?;
        Ok(None)
    }

    /// An amount makes no groups to rank in. "The biggest by size" only repeats the rank, and "the highest cost per bed" is a ratio.
    pub(super) fn settle_groups_of_rank(&self, demand: &mut Demand) -> Outcome {
        let Some(Node::Rank(by, _)) = self.rank().and_then(|at| self.node(at)) else {
            return Ok(());
        };
        let is_amount = |(at, group): &(usize, Target)| {
            self.follows(*at, &[Cue::By, Cue::Per])
                && group.term().is_some_and(|it| self.is_bare_quantity(it))
        };
        demand
            .groups
            .retain(|group| !(is_amount(group) && group.1.term().is_some_and(|it| it.term == by.term)));
        demand.groups.iter().find(|group| is_amount(group)).map_or(Ok(()), |(at, _)| self.stuck(*at))
    }

    /// Whether the holder has many values of what it is ranked by, which must then be made one.
    fn is_among_many(&self, holder: &Target, by: &Mention, demand: &Demand) -> bool {
        match holder {
            Target::Entity(table) => !self.outline.leads_to_one(*table, by.table),
            Target::Term(it) => {
                it.term != by.term
                    && !by.is_implied
                    && demand.shown.len() == 1
                    && !it.is_owned
                    && !self.outline.is_quantity(it.column.unwrap_or(ColumnId { table: 0, column: 0 }))
            }
        }
    }

    /// Whether the answer has one row for each holder, so that sorting and cutting it gives the rank.
    fn ranks_the_answer(&self, holder: &Target, by: &Mention, demand: &Demand) -> bool {
        let measures_others = demand.shown_terms().any(|it| it.is_measure() && it.term != by.term);
        let plain = demand.shown().filter(|target| !target.is_measure()).collect_vec();
        let shows_only_holder = !plain.is_empty()
            && plain.iter().all(|target| self.outline.leads_to_one(holder.table(), target.table()));
        let is_own_group = !measures_others || by.is_measure() && demand.shown().contains(&holder);
        holder.term().is_some() && is_own_group || shows_only_holder && (by.is_measure() || !measures_others)
    }

    /// "The books of the oldest author": the rank picks holders, and the answer is about what is theirs.
    fn filter_by_rank(
        &mut self,
        at: usize,
        holder: &Target,
        ranking_table: usize,
        rank: Order,
        demand: &Demand,
        plan: &mut Plan,
    ) -> Outcome {
        let is_shown_side = |table| table != ranking_table && demand.shown().any(|it| it.table() == table);
        let inner = self.tests().filter(|(place, test)| {
            test.table == holder.table() || *place > at && !is_shown_side(test.table)
        });
        let (having, filters) = inner.partition_map(|(_, test)| {
            if test.is_on_groups() {
                Either::Left(test.filter.clone())
            } else {
                Either::Right(test.filter.clone())
            }
        });
        let key = self.single_key(at, holder)?;
        let top = Plan {
            having,
            order_by: vec![rank],
            limit: plan.limit.take(),
            keep_empty: std::mem::take(&mut plan.keep_empty),
            ..self.inner_plan(holder.table(), key.clone(), filters)
        };
        let of_holder = self.tests().filter(|(_, test)| test.table == holder.table());
        self.mute(of_holder.map(|(place, _)| place).collect_vec());
        self.items[at].node = Node::Test(Test::new(Filter::versus(key, Op::Eq, top), holder.table()));
        Ok(())
    }

    /// "The city with the highest price" may go by the average, the total or the single highest.
    pub(super) fn reduced(&mut self, at: usize, by: &Mention, descending: bool) -> Outcome<Mention> {
        let extreme = if descending { Aggregate::Max } else { Aggregate::Min };
        let options = match by.column {
            Some(id) if self.outline.is_temporal(id) => vec![extreme],
            _ if by.is_tally => vec![Aggregate::Sum],
            _ if !by.term.filters().is_empty() => vec![Aggregate::Avg, extreme],
            _ => vec![Aggregate::Avg, Aggregate::Sum, extreme],
        };
        let aggregate = self.choose(at, options.into_iter().map(|aggregate| (aggregate, 0)))?;
        self.aggregated(by, aggregate, at)
    }

    /// "Which has the most?" does not say which what.
    fn supply_group(&mut self, at: usize, by: &Mention, demand: &mut Demand) -> Outcome<Target> {
        if let Some((_, group)) = demand.groups.pop() {
            demand.shown.push((at, Target::Term(by.clone())));
            return Ok(group);
        }
        self.gap = Some(WHICH_GROUP);
        let (outline, schema) = (self.outline, self.outline.schema);
        let is_category = |id: &ColumnId| {
            let table = &schema.tables[id.table];
            let is_bookkeeping =
                table.measures.is_some_and(|long| long.name == id.column && !by.counts_rows())
                    || table.columns.iter().any(|column| column.unit_column == Some(id.column));
            outline.kind(*id) == ValueKind::Text
                && !outline.is_key(*id)
                && !is_bookkeeping
                && (2..=MOST_GROUP_VALUES).contains(&schema.column(*id).distinct_count())
        };
        let columns =
            schema.columns_of(by.table).filter(is_category).map(|id| Target::Term(Mention::of(id, outline)));
        let links = schema.links.iter().filter(|link| link.from == by.table && link.to != by.table);
        let parents = links.map(|link| Target::Entity(link.to));
        self.choose(at, parents.chain(columns).map(|target| (target, 0)))
    }
}
