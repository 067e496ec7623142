//! The tables that a plan reads, and the links that it follows between them.

use itertools::Itertools;
use quern_plan::{Fact, Leaning, Route};

use super::{Assembled, Draft};
use crate::outline::{Outline, Relation};
use crate::phrase::{Base, Condition, Term};
use crate::ranker::Feature;

const MOST_ROUTES: usize = 3;

/// The table from which the others are reached.
pub(super) fn anchor(draft: &Draft) -> usize {
    let table = draft.grouped.unwrap_or(draft.noun.table());
    let is_read = !draft.is_aggregated() || draft.terms().any(|term| term.table == table);
    if is_read { table } else { draft.noun.heads[0].table }
}

fn tables_read(draft: &Draft) -> Vec<usize> {
    let linked = draft.noun.clause.conditions.iter().map(Condition::table);
    draft.terms().map(|term| term.table).chain(linked).unique().collect()
}

fn leaning(draft: &Draft) -> Leaning {
    Leaning { links: Vec::new(), tables: [draft.noun.as_clause().named, tables_read(draft)].concat() }
}

/// A table that is only named, as in "members with loans", asks that there be such rows.
pub(super) fn use_named_tables(outline: &Outline, draft: Draft) -> Vec<Draft> {
    let (anchor, read, named) = (anchor(&draft), tables_read(&draft), draft.noun.as_clause().named);
    // "Has books but no crime books" asks for some, too.
    let conditions = &draft.noun.clause.conditions;
    let is_only_absent = |table: usize| {
        let mut own = conditions.iter().filter(|it| it.table() == table).peekable();
        own.peek().is_some()
            && own.all(|it| it.absence().is_some_and(|(_, inside)| !inside.is_empty()))
            && draft.noun.heads.iter().all(|head| head.table != table)
    };
    let mut unused = named
        .iter()
        .copied()
        .filter(|table| *table != anchor && (!read.contains(table) || is_only_absent(*table)))
        .collect_vec();
    if unused.is_empty() {
        return vec![draft];
    }
    let leaning = leaning(&draft);
    let passes = |to: usize, through: usize| {
        outline.schema.routes(anchor, to, &leaning).iter().flatten().any(|hop| hop.from == through)
    };
    let ends = [read.clone(), unused.clone()].concat();
    unused.retain(|table| !ends.iter().any(|to| to != table && passes(*to, *table)));
    let mut drafts = vec![draft];
    for table in unused.into_iter().take(3) {
        let relation = outline.relation(anchor, table);
        let each = |draft: &Draft| {
            let required = draft.with(
                [
                    Feature::distance("rows that must exist"),
                    Feature(
                        "named rows must exist in",
                        if outline.is_role(table) { "a role" } else { relation.name() },
                    ),
                ],
                |draft| {
                    draft.noun.clause.conditions.push(Condition::Linked(table, Vec::new()));
                },
            );
            [
                required,
                draft.with(
                    [
                        Feature::skipped("a table that is named"),
                        Feature("named rows ignored in", relation.name()),
                    ],
                    |_| (),
                ),
            ]
        };
        drafts = drafts.iter().flat_map(each).collect();
    }
    drafts
}

pub(super) fn choose_routes(outline: &Outline, draft: &Draft, written: Assembled) -> Vec<Assembled> {
    let (anchor, mut plans) = (anchor(draft), vec![written]);
    // Each of several fact tables finds its own way, or the plan does not compile.
    let facts = outline.facts(draft.terms());
    let is_apart = |(one, other): (&Fact, &Fact)| {
        !outline.relation(one.table, other.table).is_to_one()
            && !outline.relation(other.table, one.table).is_to_one()
    };
    let is_reached = |term: &Term| {
        term.is_measure()
            || matches!(term.base, Base::OwnDate(..))
            || facts.iter().all(|fact| outline.relation(fact.table, term.table).is_to_one())
    };
    if facts.iter().tuple_combinations().any(is_apart) && draft.terms().all(is_reached) {
        plans[0].features.push(Feature("joins", "what several fact tables share"));
        return plans;
    }
    let is_shown = |table| draft.noun.heads.iter().any(|head| head.table == table && !Term::is_measure(head));
    for table in tables_read(draft).into_iter().filter(|table| *table != anchor) {
        let (shortest, leaning) = (outline.routes(anchor, table), leaning(draft));
        let is_plain = matches!(&shortest[..], [only] if only.len() == 1)
            && leaning.tables.iter().all(|it| [anchor, table].contains(it));
        let leaned = if is_plain { Vec::new() } else { outline.schema.routes(anchor, table, &leaning) };
        let routes = leaned.iter().chain(shortest.iter()).unique().take(MOST_ROUTES).collect_vec();
        let follow = |plan: &Assembled, route: &Route| {
            let mut next =
                Assembled { plan: plan.plan.clone(), features: plan.features.clone(), shape: plan.shape };
            let relation = outline.relation_along(route);
            next.features
                .push(Feature(if is_shown(table) { "shows columns of" } else { "joins" }, relation.name()));
            let unnamed = route.iter().skip(1).filter(|hop| !leaning.tables.contains(&hop.from));
            next.features.extend(unnamed.map(|_| Feature::distance("through a table that is not named")));
            next.features.extend(
                (relation == Relation::Sideways)
                    .then_some(Feature::unlikely("a join through a shared parent")),
            );
            if routes.len() > 1 {
                let is_named = route.iter().skip(1).any(|hop| draft.noun.clause.named.contains(&hop.from));
                next.features.push(Feature(
                    "one of several routes",
                    if is_named {
                        "through a named table"
                    } else if shortest.contains(route) {
                        "the shortest"
                    } else {
                        "a longer one"
                    },
                ));
            }
            if shortest.len() > 1 || !shortest.contains(route) {
                let links = route.iter().map(|hop| outline.schema.link_name(hop.link));
                next.plan.via = next.plan.via.drain(..).chain(links).unique().collect();
            }
            next
        };
        if !routes.is_empty() {
            plans = plans
                .iter()
                .cartesian_product(&routes)
                .map(|(plan, route)| follow(plan, route))
                .take(MOST_ROUTES * 2)
                .collect();
        }
    }
    plans
}
