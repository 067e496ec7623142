//! Follow-ups that change the conditions, the groups, the ranking or the order.

use std::rc::Rc;

use quern_plan::Op;

use super::Changed;
use crate::grammar::compared;
use crate::language::{Cue, Part};
use crate::outline::Outline;
use crate::phrase::{Bound, Clause, Condition, Noun, Rank, Term, united};

pub(super) fn with_bound(outline: &Outline, same: &Changed, bound: &Bound) -> Vec<Changed> {
    let mut ways = Vec::new();
    let number = bound.literals().first().and_then(|it| it.integer()).filter(|_| bound.op == Op::Eq);
    if same.noun.clause.rank.is_some() && number.is_some_and(|number| number > 0) {
        ways.push(same.then("another limit", |noun| noun.clause.limit = number));
    }
    let figure = same.noun.head().filter(|head| head.is_measure() && !same.noun.clause.groups.is_empty());
    for (condition, _) in figure.map(|figure| compared(outline, figure, bound)).unwrap_or_default() {
        ways.push(same.then("a bound on the figure", |noun| {
            noun.heads = std::mem::take(&mut noun.clause.groups);
            noun.clause.conditions.push(condition);
        }));
    }
    for (at, old) in same.noun.clause.conditions.iter().enumerate() {
        for (condition, features) in old.term().map(|term| compared(outline, term, bound)).unwrap_or_default()
        {
            let mut way = same.then("another bound", |noun| noun.clause.conditions[at] = condition);
            way.features.extend(features);
            ways.push(way);
        }
    }
    ways
}

pub(super) fn with_clause(outline: &Outline, mut changed: Changed, said: &Clause) -> Vec<Changed> {
    let previous = changed.noun.clone();
    changed.noun.clause =
        said.named.iter().fold(previous.clause.clone(), |clause, table| clause.naming(*table));
    let bounded = previous
        .clause
        .conditions
        .iter()
        .filter(|it| matches!(it, Condition::Compare(_, Op::Lt | Op::Le | Op::Gt | Op::Ge | Op::Between, _)))
        .filter_map(Condition::term)
        .next_back();
    let mut ways = with_conditions(outline, changed, said);
    let mut branch = |each: &dyn Fn(&Changed) -> Vec<Changed>| ways = ways.iter().flat_map(each).collect();
    if !said.marks.is_empty() {
        branch(&|way| vec![way.then("a trend of it", |noun| noun.clause.marks = said.marks)]);
    }
    if !said.groups.is_empty() {
        branch(&|way| {
            let added = way.then("a further group", |noun| {
                noun.clause.groups = united(&noun.clause.groups, &said.groups)
            });
            let replaced = (!previous.clause.groups.is_empty())
                .then(|| way.then("another group", |noun| noun.clause.groups.clone_from(&said.groups)));
            replaced.into_iter().chain([added]).collect()
        });
    }
    if let Some(rank) = &said.rank {
        let ordered = previous
            .clause
            .rank
            .iter()
            .map(|it| &it.term)
            .chain(previous.clause.order.iter().map(|by| &by.term))
            .flatten()
            .next();
        branch(&|way| {
            let ranking = |term: Option<&Term>, name| {
                way.then(name, |noun| {
                    noun.clause.rank = Clause::ranking(rank.cue, term.cloned()).rank;
                    noun.clause.limit = said.limit.or(noun.clause.limit);
                    noun.clause.order.clear();
                })
            };
            match (&rank.term, ordered) {
                (None, Some(_)) => {
                    // "The first three" are the first in the order that they have.
                    let is_descending = previous
                        .clause
                        .order
                        .first()
                        .and_then(|by| by.is_descending)
                        .or(previous.clause.rank.as_ref().map(Rank::is_highest));
                    let mut kept = ranking(ordered, "the first in their order");
                    let cue = if is_descending == Some(true) { Cue::Highest } else { Cue::Lowest };
                    kept.noun.clause.rank = Clause::ranking(cue, ordered.cloned()).rank;
                    let anew = ranking(ordered, "the same measure, ranked anew");
                    match rank.cue {
                        Cue::First => vec![kept],
                        Cue::Top if cue == Cue::Lowest => vec![kept, anew],
                        _ => vec![anew],
                    }
                }
                (None, None) => {
                    let figure = way.noun.heads.iter().find(|head| head.is_measure());
                    let mut ranked = ranking(figure.or(bounded), "a ranking by the figure");
                    if figure.is_some() && !ranked.noun.clause.groups.is_empty() && said.limit.is_none() {
                        ranked.noun.heads = std::mem::take(&mut ranked.noun.clause.groups);
                    }
                    vec![ranked]
                }
                (term, _) => vec![ranking(term.as_ref(), "a ranking")],
            }
        });
    }
    if !said.order.is_empty() {
        branch(&|way| {
            vec![way.then("an order", |noun| {
                let ordered = noun
                    .clause
                    .order
                    .first()
                    .and_then(|by| by.term.clone())
                    .or(bounded.filter(|_| !noun.heads.iter().any(Term::is_measure)).cloned());
                noun.clause.order.clone_from(&said.order);
                noun.clause.order[0].term = said.order[0].term.clone().or(ordered);
            })]
        });
    }
    ways
}

fn with_conditions(outline: &Outline, mut changed: Changed, said: &Clause) -> Vec<Changed> {
    let (old, new) = (changed.noun.clause.conditions.clone(), &said.conditions);
    if new.is_empty() {
        return vec![changed];
    }
    let table = changed.noun.table();
    for condition in new {
        let is_reached = old.iter().any(|it| it.table() == condition.table());
        changed.features.extend(
            outline
                .relation(if is_reached { condition.table() } else { table }, condition.table())
                .features("follow-up tests"),
        );
    }
    let is_rival = |old: &Condition| {
        new.iter().flat_map(Condition::terms).any(|term| {
            old.terms()
                .iter()
                .any(|own| own.column().is_some() && own.column() == term.column() || *own == term)
        })
    };
    let replacing = |name, is_replaced: &dyn Fn(&Condition) -> bool| {
        changed.then(name, |noun| {
            noun.clause.conditions.retain(|old| !is_replaced(old));
            noun.clause.conditions = united(&noun.clause.conditions, new);
        })
    };
    let is_same_value =
        |old: &Condition| is_rival(old) && old.allowed().is_some_and(|values| values.len() == 1);
    // "And in Kent?" after "in York" moves the question, though one is a town and the other a county.
    let is_place = |it: &Condition| {
        it.allowed()
            .and(it.term()?.column())
            .filter(|id| outline.has_part(*id, Part::Place))
            .map(|id| id.table)
    };
    let has_rival = old.iter().any(is_rival);
    let is_rival = |old: &Condition| {
        is_rival(old)
            || !has_rival && is_place(old).is_some() && new.iter().any(|it| is_place(it) == is_place(old))
    };
    let mut ways = Vec::new();
    if old.iter().any(is_rival) {
        ways.push(replacing("another condition on its column", &is_rival));
    } else if let Some(last) = old.last() {
        let is_alike = |old: &Condition| {
            old.table() == new[0].table() && old.allowed().is_some() == new[0].allowed().is_some()
        };
        let replaced = old.iter().rfind(|old| is_alike(old));
        let name = if replaced.is_some() {
            "a condition in place of a like one"
        } else {
            "a condition in place of the last"
        };
        ways.push(replacing(name, &|old| old == replaced.unwrap_or(last)));
    }
    if !old.iter().any(is_same_value) {
        let name = match () {
            () if old.iter().any(is_rival) => "a further condition on its column",
            () if old.is_empty() => "a first condition",
            () => "a further condition",
        };
        ways.push(replacing(name, &|_| false));
    }
    if old.iter().any(is_same_value) && !outline.relation(table, new[0].table()).is_to_one() {
        let mut both = replacing("a further value, in other linked rows", &|_| false);
        both.noun.clause.is_of_both = true;
        ways.push(both);
    }
    // "Of those" after a top three means those three.
    if changed.noun.clause.rank.is_some() {
        ways.push(changed.then("a condition on those that were ranked", |noun| {
            let subject = noun.subject().clone();
            let ranked = Noun::of(subject).with(std::mem::take(&mut noun.clause));
            noun.clause.conditions = [vec![Condition::Among(Rc::new(ranked))], new.clone()].concat();
        }));
    }
    ways
}
