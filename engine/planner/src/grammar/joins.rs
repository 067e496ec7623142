//! The tables that a plan reads, and the routes between them.

use itertools::Itertools;
use quern_plan::{All, Any, Filter, Hop, Not, Plan};

use super::{Outcome, Parse};
use crate::language::Cue;

const COST_OF_JOIN: u32 = 2;
/// Two joins' worth, so that a reading which needs an undeclared link still has its chance.
const COST_OF_NO_LINK: u32 = 2 * COST_OF_JOIN;
const MOST_RIVAL_ROUTES: usize = 3;

impl Parse<'_> {
    /// Pays for each join, and names the links where the shortest route is not the only one or not the one meant.
    pub(super) fn choose_routes(&mut self, plan: &mut Plan) -> Outcome {
        let schema = self.outline.schema;
        let Ok(from) = schema.find_table(&plan.from) else { return self.stuck(usize::MAX) };
        let mut followed = Vec::new();
        for table in self.tables_in(plan).into_iter().filter(|table| *table != from) {
            let shortest = self.outline.routes(from, table);
            if shortest.is_empty() {
                self.cost += COST_OF_NO_LINK;
                continue;
            }
            let is_plain = self.leaning.links.is_empty()
                && self.leaning.tables.iter().all(|named| [from, table].contains(named));
            let meant = if is_plain { shortest.to_vec() } else { schema.routes(from, table, &self.leaning) };
            let route =
                self.choose(usize::MAX, meant.into_iter().take(MOST_RIVAL_ROUTES).map(|route| (route, 0)))?;
            if self.is_far_fetched(&route) {
                return self.stuck(usize::MAX);
            }
            let mut turns =
                route.iter().tuple_windows().filter(|(one, next)| schema.is_sideways(**one, **next));
            if turns.any(|(one, _)| !self.leaning.tables.contains(&one.to)) {
                self.cost += COST_OF_JOIN;
            }
            if *shortest != [route.clone()] {
                plan.via.extend(route.iter().map(|hop| schema.link_name(hop.link)));
                self.leaning.links.extend(route.iter().map(|hop| hop.link));
            }
            followed.extend(route.iter().map(|hop| hop.link));
        }
        plan.via = plan.via.iter().unique().cloned().collect();
        // The choices of a clarification are all offered, however far each is.
        if self.gap.is_none() {
            self.cost += COST_OF_JOIN * followed.into_iter().unique().count() as u32;
        }
        Ok(())
    }

    /// "Books from Canada" are not those that a Canadian borrowed, unless a verb or a table's name says so.
    fn is_far_fetched(&self, route: &[Hop]) -> bool {
        let is_value =
            |at: usize| self.test(at).is_some_and(|test| Some(test.table) == route.last().map(|hop| hop.to));
        route.len() > 2
            && route.iter().any(|hop| !hop.is_to_one(self.outline.schema))
            && route.iter().all(|hop| !self.leaning.tables.contains(&hop.to))
            && !self.says(&[Cue::Relates, Cue::Have, Cue::With])
            && (1..self.items.len()).any(|at| is_value(at) && self.is(at - 1, &[Cue::From]))
    }

    /// In the order of their first mention, the measured ones last.
    pub(super) fn tables_in(&self, plan: &Plan) -> Vec<usize> {
        let measured = self.tables_measured(plan);
        let names = plan.names().into_iter().filter(|name| !plan.via.iter().any(|via| via == name));
        let named = names.flat_map(|name| self.tables_named(name));
        named.filter(|table| !measured.contains(table)).chain(measured.iter().copied()).unique().collect()
    }

    pub(super) fn tables_measured(&self, plan: &Plan) -> Vec<usize> {
        let measures = plan.terms().chain(plan.tested()).filter(|term| term.is_measure());
        let names =
            measures.map(|term| term.column().or(term.metric()).or(term.table()).unwrap_or(&plan.from));
        names.flat_map(|name| self.tables_named(name)).unique().collect()
    }

    fn tables_named(&self, name: &str) -> Vec<usize> {
        let schema = self.outline.schema;
        if let Some(table) = self.outline.table_called(name) {
            return vec![table];
        }
        if let Some(defined) = schema.metrics.iter().chain(&schema.terms).find(|known| known.name == name) {
            return defined.columns(schema).unwrap_or_default().iter().map(|id| id.table).collect();
        }
        Vec::from_iter(schema.find_table(name).or_else(|_| schema.find_column(name, None).map(|id| id.table)))
    }
}

pub(super) fn simplify(plan: &mut Plan) {
    plan.filters = plan.filters.drain(..).map(|filter| simplified(filter, &plan.from)).collect();
}

/// Drops a `has` of the very table that a plan is about.
pub(super) fn simplified(filter: Filter, from: &str) -> Filter {
    let each = |parts: Vec<Filter>| parts.into_iter().map(|part| simplified(part, from)).collect();
    match filter {
        Filter::Has(has) if has.table == from && !has.filters.is_empty() => Filter::all(each(has.filters)),
        Filter::All(All(parts)) => All(each(parts)).into(),
        Filter::Any(Any(parts)) => Any(each(parts)).into(),
        Filter::Not(Not(inner)) => simplified(*inner, from).negated(),
        other => other,
    }
}
