//! Makes the plan out of what was asked for, the groups, the tests and the rank.

use itertools::Itertools;
use quern_plan::{Aggregate, ColumnId, Expr, Filter, Op, Order, Plan};

use super::joins::simplify;
use super::measures::WHICH_MEASURE;
use super::roles::{Demand, Target};
use super::shares::own_filters;
use super::{Outcome, Parse};
use crate::item::Mention;
use crate::language::Cue;

impl Parse<'_> {
    pub(super) fn assemble(&mut self, mut demand: Demand) -> Outcome<Plan> {
        self.pair_exclusive_tests();
        self.require_each(&demand)?;
        self.settle_groups_of_rank(&mut demand)?;
        self.part_or_pool(&mut demand)?;
        self.add_up_or_not(&demand)?;
        self.nest_group_tests(&demand)?;
        self.negate(&demand)?;
        self.disjoin(0..self.items.len())?;
        self.check_scopes(&demand)?;
        if let Some(previous) = self.previous {
            return self.follow_up(previous, &demand);
        }
        let mut plan = Plan { limit: self.limit, distinct: demand.distinct, ..Plan::default() };
        let rank = self.settle_rank(&mut demand, &mut plan)?;
        self.settle_amounts(&mut demand, rank.is_some())?;
        let from = self.subject(&demand, rank.as_ref())?;
        plan.from = self.table_name(from);
        for at in 0..self.items.len() {
            let Some(test) = self.test(at).cloned() else { continue };
            if let Some(holder) = self.grouped.clone().filter(|_| test.is_on_groups()) {
                plan.keep_empty |= self.counts_empty(at, &holder, &test)?;
            }
            if test.is_on_groups() { &mut plan.having } else { &mut plan.filters }.push(test.filter);
        }
        self.sort(&demand, rank.clone(), &mut plan)?;
        self.select(&demand, rank.map(|rank| rank.term), &mut plan)?;
        self.hoist_measure(from, &mut plan)?;
        self.require_mentioned(from, &demand, &mut plan)?;
        self.reject_tautology(&plan)?;
        self.reject_idle_total(&plan)?;
        self.reject_idle_role(&plan)?;
        self.reject_idle_subject(from, &plan)?;
        Ok(plan)
    }

    /// In "the age of sponsors", the age must be the sponsors', and not that of the rows that name them.
    fn reject_idle_role(&self, plan: &Plan) -> Outcome {
        let schema = self.outline.schema;
        let is_used = |id: ColumnId| {
            plan.names().contains(&schema.column_name(id).as_str())
                || schema.referred(id).is_some_and(|to| self.tables_in(plan).contains(&to.table))
        };
        self.roles.iter().find(|(id, _)| !is_used(*id)).map_or(Ok(()), |(_, words)| Err(words.clone()))
    }

    /// A measure of a parent table reads all its rows, so "the average price of loans" would ignore the loans.
    fn reject_idle_subject(&self, from: usize, plan: &Plan) -> Outcome {
        let is_parent = |table: &usize| {
            self.outline.leads_to_one(from, *table) && !self.outline.leads_to_one(*table, from)
        };
        let measured = self.tables_measured(plan);
        let read = self.tables_in(&Plan { from: String::new(), ..plan.clone() });
        // With some of the loans, a book's price might count once or for each loan.
        let is_shared = |table: usize| {
            !self.outline.leads_to_one(table, from) && !self.outline.routes(from, table).is_empty()
        };
        let is_weighable = |term: &Expr| {
            let table = term.column().and_then(|name| self.outline.table_called(name));
            table.is_some_and(|table| match term.aggregate() {
                Some(Aggregate::Sum) => is_shared(table),
                Some(Aggregate::Avg | Aggregate::Median) => is_parent(&table),
                _ => false,
            })
        };
        let is_unclear =
            self.grouped.is_none() && self.ranked.is_none() && plan.select.iter().any(is_weighable);
        if is_unclear || !measured.is_empty() && measured.iter().all(is_parent) && read.iter().all(is_parent)
        {
            return self.stuck(usize::MAX);
        }
        Ok(())
    }

    /// The table that the question is about.
    fn subject(&self, demand: &Demand, rank: Option<&Order>) -> Outcome<usize> {
        let Some((at, first)) = demand.shown.first() else {
            let named = self.tables().next().or_else(|| self.items.iter().find_map(|item| item.node.table()));
            return named.filter(|_| demand.everything).map_or_else(|| self.stuck(usize::MAX), Ok);
        };
        let owner = self.owner(*at).filter(|owner| {
            self.outline.leads_to_one(*owner, first.table()) || first.term().is_some_and(Mention::is_measure)
        });
        let ranked = self.ranked.filter(|_| rank.is_some());
        Ok(self.grouped.as_ref().map(Target::table).or(ranked).or(owner).unwrap_or(first.table()))
    }

    /// In a long table, the one measure that a plan reads becomes a filter of the whole plan.
    pub(super) fn hoist_measure(&mut self, from: usize, plan: &mut Plan) -> Outcome {
        let schema = self.outline.schema;
        let mut tables = self.tables_in(plan).into_iter().chain([from]);
        let Some((table, long)) = tables.find_map(|table| Some((table, schema.tables[table].measures?)))
        else {
            return Ok(());
        };
        let name = self.outline.term(ColumnId { table, column: long.name });
        let value = schema.column_name(ColumnId { table, column: long.value });
        let filtered = plan.filters.iter().flat_map(Filter::terms);
        let is_told = filtered.chain(&plan.select).chain(&plan.group_by).contains(&name);
        let mut terms =
            plan.select.iter_mut().chain(plan.order_by.iter_mut().map(|order| &mut order.term)).collect_vec();
        terms.extend(plan.having.iter_mut().filter_map(|filter| match filter {
            Filter::Compare(it) => Some(&mut it.term),
            _ => None,
        }));
        terms.retain(|term| term.column() == Some(value.as_str()) && !term.is_quotient());
        let told = terms.iter().map(|term| own_filters(term).to_vec()).dedup().collect_vec();
        match &told[..] {
            [filters] if filters.is_empty() && !is_told && terms.iter().any(|term| term.is_measure()) => {
                self.gap = Some(WHICH_MEASURE);
                let measure =
                    self.choose(usize::MAX, self.quantities(table).into_iter().map(|it| (it, 0)))?;
                plan.filters.extend_from_slice(measure.term.filters());
            }
            [filters] => {
                terms.into_iter().for_each(|term| *term = term.clone().with_filters(Vec::new()));
                plan.filters.extend(
                    filters.iter().filter(|filter| !plan.filters.contains(filter)).cloned().collect_vec(),
                );
            }
            [_, _, ..] if terms.iter().any(|term| !term.is_measure()) => return self.stuck(usize::MAX),
            _ => {}
        }
        Ok(())
    }

    /// In "members with Canadian books", the way to the country is through the books.
    fn take_modifiers(&self, table: usize, plan: &mut Plan) -> Vec<Filter> {
        let before = (1..self.items.len())
            .filter(|at| self.table(*at) == Some(table))
            .filter_map(|at| self.test(at - 1));
        let from = self.outline.table_called(&plan.from);
        let own =
            before.filter(|test| from != Some(test.table) && self.outline.leads_to_one(table, test.table));
        let own = own.collect_vec();
        plan.filters.extract_if(.., |filter| own.iter().any(|test| test.filter == *filter)).collect()
    }

    /// A table that is named and not otherwise read must at least have a row linked to the subject.
    fn require_mentioned(&self, from: usize, demand: &Demand, plan: &mut Plan) -> Outcome {
        // In "with books but no poetry", the denial does not say that there are books.
        let affirmed = plan.filters.iter().filter(|filter| !denies_link(filter)).cloned().collect();
        let read = self.tables_in(&Plan { filters: affirmed, ..plan.clone() });
        let is_passed = |table: usize| {
            read.iter().any(|to| self.outline.routes(from, *to).iter().flatten().any(|hop| hop.to == table))
        };
        for table in self.tables().unique() {
            let is_shown = demand.shown.iter().any(|(_, target)| *target == Target::Entity(table))
                && self.outline.leads_to_one(from, table)
                && !plan.is_aggregated()
                && self.owner(demand.shown[0].0).is_some();
            if table == from || read.contains(&table) || is_passed(table) || is_shown {
                continue;
            }
            // In "the most books with loans", the loans narrow what is counted.
            let measured = self.tables_measured(plan);
            let route = self.outline.routes(from, table).first().cloned().unwrap_or_default();
            if let Some(last) = route.last().filter(|_| route.iter().any(|hop| measured.contains(&hop.to))) {
                let ends = last.pairs(self.outline.schema).into_iter().take(1);
                plan.filters.extend(
                    ends.map(|(_, there)| Filter::compare(self.outline.term(there), Op::NotNull, [])),
                );
                continue;
            }
            // In "countries with lakes and rivers", each table has a country of its own.
            let head = demand.shown.iter().exactly_one().ok().and_then(|(at, target)| {
                target.term().filter(|it| !it.is_owned && self.owner(*at).is_none())
            });
            let head = head.and_then(Mention::plain).filter(|id| !self.outline.identifies(*id));
            let twin = head.and_then(|head| self.outline.twin(head, table));
            let requirement = match head.zip(twin) {
                Some((head, twin)) => {
                    plan.distinct = true;
                    let others = self.inner_plan(table, self.outline.term(twin), Vec::new());
                    Filter::versus(self.outline.term(head), Op::Eq, others)
                }
                None if head.is_some() && self.says(&[Cue::Both]) => return self.stuck(usize::MAX),
                None => Filter::has(self.table_name(table), self.take_modifiers(table, plan)),
            };
            plan.filters.push(requirement);
        }
        simplify(plan);
        Ok(())
    }
}

fn denies_link(filter: &Filter) -> bool {
    match filter {
        Filter::Not(not) => matches!(*not.0, Filter::Has(_)),
        Filter::Has(has) => has.filters.iter().any(denies_link),
        _ => false,
    }
}
