//! The columns of the result, and its groups.

use itertools::Itertools;
use quern_plan::{Aggregate, ColumnId, Expr, Order, Plan};

use super::roles::{Demand, Target};
use super::{Outcome, Parse};
use crate::item::{Mention, Node};
use crate::language::Cue;

impl Parse<'_> {
    /// Decides whether a bare amount is listed or added up.
    pub(super) fn settle_amounts(&mut self, demand: &mut Demand, is_ranked: bool) -> Outcome {
        let is_about_rows = |table: usize| {
            let identifies =
                |it: &Mention| it.table == table && it.plain().is_some_and(|id| self.outline.identifies(id));
            self.items.iter().any(|item| match &item.node {
                Node::Term(it) => identifies(it) || (it.is_owned && !it.is_tally && demand.groups.is_empty()),
                Node::Test(test) => test.subject.as_ref().is_some_and(identifies),
                Node::FullName(own) => *own == table,
                _ => false,
            })
        };
        let mut settled = Vec::new();
        for (place, (at, target)) in demand.shown.iter().enumerate() {
            let Some(it) = target.term().filter(|it| self.is_bare_quantity(it) && !it.term.is_quotient())
            else {
                continue;
            };
            let is_entity = demand.targets().contains(&Target::Entity(it.table));
            if is_ranked && self.grouped.is_none() || is_about_rows(it.table) || is_entity {
                continue;
            }
            let is_by_group =
                demand.groups.iter().any(|(group, _)| self.follows(*group, &[Cue::By, Cue::Per]));
            let is_alone = demand.shown.len() == 1 && self.grouped.is_none() && !self.items[*at].is_plural;
            let is_unowned = !self.tables().contains(&it.table);
            let is_narrowed = self.tests().next().is_some();
            let is_by_kind = demand.groups.iter().any(|(_, group)| {
                group.term().and_then(Mention::plain).is_some_and(|id| !self.outline.identifies(id))
            });
            let options = match () {
                () if it.is_tally || self.total.is_some() => vec![Some(Aggregate::Sum)],
                () if is_by_group => vec![Some(Aggregate::Avg), Some(Aggregate::Sum)],
                () if is_alone && is_unowned && (is_narrowed || !demand.groups.is_empty())
                    || is_by_kind && demand.shown.len() == 1 =>
                {
                    vec![None, Some(Aggregate::Avg), Some(Aggregate::Sum)]
                }
                () => continue,
            };
            settled.push((place, *at, it.clone(), options));
        }
        for (place, at, it, options) in settled {
            if let Some(aggregate) = self.choose(at, options.into_iter().map(|option| (option, 0)))? {
                demand.shown[place].1 = Target::Term(self.aggregated(&it, aggregate, at)?);
            }
        }
        Ok(())
    }

    pub(super) fn select(&mut self, demand: &Demand, rank: Option<Expr>, plan: &mut Plan) -> Outcome {
        let outline = self.outline;
        let terms = || demand.shown_terms();
        let is_aggregated = plan.is_aggregated() || terms().any(Mention::is_measure);
        let is_named = |table: usize, after: usize| {
            let is_later = |at: usize| self.has_cue(after..at, &[Cue::Stop]);
            demand.shown.iter().any(|(at, target)| {
                target.term().and_then(Mention::plain).is_some_and(|id| id.table == table && is_later(*at))
            })
        };
        let is_spelt_out = |table: usize| {
            terms().filter(|it| !it.term.is_quotient()).filter_map(Mention::plain).any(|id| {
                id.table == table || outline.schema.referred(id).is_some_and(|to| to.table == table)
            })
        };
        let groups = demand.groups.iter().filter(|(_, group)| match group {
            Target::Entity(table) => {
                !is_spelt_out(*table)
                    && (is_aggregated
                        || *table != demand.shown.first().map_or(*table, |(_, first)| first.table())
                        || terms().all(|it| it.term.is_quotient()))
            }
            Target::Term(it) => !terms().any(|shown| shown.term == it.term),
        });
        let overall = terms().find_map(|it| it.overall);
        for (at, target) in groups.filter(|_| overall.is_none()).chain(&demand.shown) {
            match target {
                Target::Term(it) => plan.select.push(it.term.clone()),
                Target::Entity(table) if is_named(*table, *at) => {}
                Target::Entity(table) if demand.everything && !is_aggregated && demand.shown.len() == 1 => {
                    self.select_whole(*table, plan)
                }
                Target::Entity(table) => {
                    let is_whole = demand.shown.len() == 1 && !is_aggregated && demand.groups.is_empty();
                    let columns =
                        if is_whole { outline.label(*table).to_vec() } else { outline.showing(*table) };
                    if columns.is_empty() && !is_whole {
                        return self.stuck(*at);
                    } else if columns.is_empty() {
                        self.select_whole(*table, plan);
                    }
                    let nearest = |id| if is_aggregated { id } else { self.nearest_copy(id, &plan.from) };
                    plan.select.extend(columns.into_iter().map(|id| outline.term(nearest(id))));
                }
            }
        }
        // "Top 3 shops by revenue" wants the revenue too.
        let is_table_of_ranks = (self.top.is_some() || plan.limit.is_none())
            && demand.shown.len() == 1
            && !plan.select.is_empty();
        let is_head = demand.shown.first().is_some_and(|(at, _)| self.owner(*at).is_none());
        let sorted_by = plan.order_by.first().map(|order| order.term.clone());
        let order = rank.or(sorted_by.filter(|term| term.is_measure() && terms().count() == 0));
        plan.select.extend(order.filter(|_| is_table_of_ranks && is_head));
        plan.select = plan.select.drain(..).unique().collect();
        if demand.everything && !plan.select.is_empty() {
            return self.stuck(usize::MAX);
        }
        if is_aggregated { self.group(demand, overall, plan) } else { self.drop_repeats(demand, plan) }
    }

    /// A name that rows refer to is read where they hold it, so that none is lost to a missing partner.
    fn nearest_copy(&self, id: ColumnId, from: &str) -> ColumnId {
        let outline = self.outline;
        let from = outline.table_called(from).filter(|from| outline.leads_to_one(*from, id.table));
        let last = from.and_then(|from| outline.routes(from, id.table).first()?.last().copied());
        let pair = last.and_then(|hop| hop.pairs(outline.schema).into_iter().find(|(_, there)| *there == id));
        pair.map_or(id, |(here, _)| here)
    }

    /// "Which cities have a bakery" names each city once.
    fn drop_repeats(&self, demand: &Demand, plan: &mut Plan) -> Outcome {
        if let [(at, Target::Term(it))] = &demand.shown[..] {
            let is_bare = !it.is_owned
                && self.owner(*at).is_none()
                && it.plain().is_some_and(|id| !self.outline.identifies(id) && !self.outline.is_quantity(id));
            let is_of_many = self.tables().next().is_some_and(|table| {
                table == it.table && !self.is(at + 1, &[Cue::Have, Cue::That, Cue::With])
            });
            let is_narrowed = !is_of_many && (!plan.filters.is_empty() || plan.limit == Some(1));
            let is_chosen = self.opens_with_which && *at == 1 && plan.limit.is_none();
            plan.distinct |= is_bare && plan.select.len() == 1 && (is_narrowed || is_chosen);
        }
        Ok(())
    }

    /// A plan that selects nothing shows the rows that it starts from, so another table's columns are spelt out.
    fn select_whole(&self, table: usize, plan: &mut Plan) {
        let schema = self.outline.schema;
        if plan.from != schema.table_name(table) {
            plan.select.extend(schema.columns_of(table).map(|id| self.outline.term(id)));
        }
    }

    fn group(&mut self, demand: &Demand, overall: Option<Aggregate>, plan: &mut Plan) -> Outcome {
        let measured = self.tables_measured(plan);
        self.choose_group_keys(demand, &measured, plan)?;
        if self.is_about_one_row(demand, &measured, plan) {
            let first = &mut plan.select[0];
            let descending = first.aggregate() == Some(Aggregate::Max);
            *first = first.clone().with_aggregate(None);
            (plan.order_by, plan.limit, plan.group_by) =
                (vec![Order { term: first.clone(), descending }], Some(1), Vec::new());
            return Ok(());
        }
        let has_plain = plan.select.iter().any(|term| !term.is_measure());
        let is_unstated = demand.groups.is_empty() && self.grouped.is_none() && plan.group_by.is_empty();
        let is_plain_last = plan.select.first().is_some_and(Expr::is_measure);
        // "The average price and the weight" is unclear.
        if has_plain && is_unstated && (is_plain_last || plan.select.iter().any(is_extreme)) {
            return self.stuck(usize::MAX);
        }
        if overall.is_some() {
            if plan.group_by.is_empty() || plan.select.len() != 1 {
                return self.stuck(usize::MAX);
            }
            plan.overall = overall;
            let is_of_entities = demand.groups.iter().all(|(_, group)| group.term().is_none());
            plan.keep_empty = is_of_entities
                && matches!(plan.select[0].leaf(), Expr::TableRow(_))
                && self.choose(0, [(true, 0), (false, 0)])?;
        } else if !plan.group_by.is_empty()
            && !plan.keep_empty
            && plan.limit.is_none()
            && plan.having.is_empty()
        {
            let of = measured.iter().map(|table| self.table_name(*table)).join(" or ");
            self.assumptions.push(format!("groups with no rows in {of} are left out"));
        }
        // A distinct list of groups is the groups.
        plan.distinct &= !plan.group_by.is_empty() && !plan.select.iter().any(Expr::is_measure);
        Ok(())
    }

    /// "The highest price and its product".
    fn is_about_one_row(&self, demand: &Demand, measured: &[usize], plan: &Plan) -> bool {
        let [first, rest @ ..] = &plan.select[..] else { return false };
        let is_amount = |term: &Expr| {
            term.is_measure() || demand.shown_terms().any(|it| it.term == *term && self.is_bare_quantity(it))
        };
        let is_of_that_row =
            |target: &Target| measured.iter().all(|table| self.outline.leads_to_one(*table, target.table()));
        is_extreme(first)
            && !rest.is_empty()
            && !rest.iter().any(is_amount)
            && demand.groups.is_empty()
            && self.grouped.is_none()
            && plan.order_by.is_empty()
            && demand.targets().all(is_of_that_row)
    }

    fn choose_group_keys(&self, demand: &Demand, measured: &[usize], plan: &mut Plan) -> Outcome {
        let outline = self.outline;
        let mut entities = Vec::new();
        for target in
            demand.groups.iter().map(|(_, target)| target).chain(demand.shown()).chain(&self.grouped)
        {
            match target {
                Target::Entity(table) => entities.push(*table),
                Target::Term(it)
                    if it.plain().is_some_and(|id| outline.identifies(id))
                        && !measured.contains(&it.table) =>
                {
                    entities.push(it.table)
                }
                Target::Term(it) if !it.is_measure() && !plan.select.contains(&it.term) => {
                    plan.group_by.push(it.term.clone())
                }
                Target::Term(_) => {}
            }
        }
        for table in entities.into_iter().unique() {
            // Counting a table's rows for each of them gives 1, which nobody asks for.
            let is_parent =
                |other: &usize| outline.leads_to_one(table, *other) && !outline.leads_to_one(*other, table);
            if measured.contains(&table) || measured.iter().all(is_parent) {
                return self.stuck(usize::MAX);
            }
            plan.group_by.extend(outline.identity(table).into_iter().map(|id| outline.term(id)));
        }
        let is_own_key = |it: &Mention| {
            it.plain().is_some_and(|id| measured == [id.table] && outline.schema.key(id.table) == [id])
        };
        if demand.shown_terms().any(is_own_key) && !plan.select.iter().any(is_extreme) {
            return self.stuck(usize::MAX);
        }
        Ok(())
    }
}

fn is_extreme(term: &Expr) -> bool {
    term.aggregate().is_some_and(Aggregate::is_extreme)
}
