//! Conditions that no one row can meet, and absences that are said of values.

use std::rc::Rc;

use itertools::Itertools;
use quern_plan::{Op, Period};
use serde_json::Value as Json;

use super::Draft;
use crate::outline::Outline;
use crate::phrase::{Clause, Condition, Noun, Operand, Term, united};
use crate::ranker::Feature;

/// "Poetry and crime" may mean either, both for one author, or a figure for each.
pub(super) fn both_or_either(outline: &Outline, draft: Draft) -> Vec<Draft> {
    let (noun, conditions) = (&draft.noun, &draft.noun.clause.conditions);
    let clashes = |one: &Condition| conditions.iter().any(|other| exclude_each_other(one, other));
    let Some(term) = conditions.iter().find(|it| clashes(it)).and_then(Condition::term) else {
        return vec![draft];
    };
    let (rivals, others): (Vec<_>, Vec<_>) =
        conditions.iter().cloned().partition(|it| it.term() == Some(term) && clashes(it));
    let group = if noun.clause.is_of_both { "both of two values" } else { "two values" };
    let instead = |name, new: Vec<Condition>| {
        draft.with([Feature(group, name)], |it| it.noun.clause.conditions = [others.clone(), new].concat())
    };
    let values = rivals.iter().try_fold(Vec::new(), |all, rival| Some(united(&all, rival.allowed()?)));
    let either = values
        .clone()
        .map_or_else(|| Condition::Any(rivals.clone()), |all| Condition::compare(term.clone(), Op::Eq, all));
    let is_many = !outline.relation(noun.table(), term.table).is_to_one();
    let mut drafts =
        vec![instead(if is_many { "either, of many rows" } else { "either" }, vec![either.clone()])];
    if values.is_some() && draft.has_measure() && !noun.clause.selects() && !noun.heads.contains(term) {
        let mut split = instead("a figure for each", vec![either]);
        // A date is split by the periods that were named: `2024`, `2024-Q1`, `2024-03`.
        let named = values
            .iter()
            .flatten()
            .filter_map(Json::as_str)
            .next()
            .filter(|_| term.column().is_some_and(|id| outline.is_temporal(id)));
        let period = named.and_then(|it| {
            [(4, Period::Year), (7, if it.contains('Q') { Period::Quarter } else { Period::Month })]
                .into_iter()
                .find(|(length, _)| *length == it.len())
        });
        let group = Term { period: term.period.or(period.map(|(_, period)| period)), ..term.clone() };
        split.noun.heads.insert(split.noun.heads.iter().take_while(|head| !head.is_measure()).count(), group);
        drafts.push(split);
    }
    if is_many {
        drafts.push(instead(
            "each, in linked rows",
            rivals.iter().map(|it| Condition::Linked(term.table, vec![it.clone()])).collect(),
        ));
    }
    if let Some(value) = shared_value(outline, noun).filter(|value| value != term) {
        let among = |rival: &Condition| among_values(&value, Op::Eq, Clause::of(rival.clone()));
        let mut shared = instead("each, in rows that share a value", rivals.iter().map(among).collect());
        shared.noun.is_distinct = true;
        drafts.push(shared);
    }
    if let [only] = &mut drafts[..] {
        only.features.pop();
        only.features.push(match noun.clause.is_of_both {
            true => Feature::doubt("both, as either"),
            false => Feature(group, "either, which is all that they can mean"),
        });
    }
    drafts
}

/// "Cities with no bakery" leaves a city out for one row of it.
pub(super) fn absent_values(outline: &Outline, draft: Draft) -> Vec<Draft> {
    let absences = draft.noun.clause.conditions.iter().enumerate();
    let Some((at, (table, inside))) = absences.filter_map(|(at, it)| Some((at, it.absence()?))).next() else {
        return vec![draft];
    };
    let mut drafts = Vec::new();
    if let Some(value) = shared_value(outline, &draft.noun) {
        let has = if table == value.table {
            inside.to_vec()
        } else {
            vec![Condition::Linked(table, inside.to_vec())]
        };
        let lacking = among_values(&value, Op::Ne, Clause { conditions: has, ..Clause::default() });
        let name = if draft.noun.owner.is_some() { "for a value of named rows" } else { "for a value" };
        drafts.push(draft.with([Feature("absence", name)], |draft| {
            (draft.noun.clause.conditions[at], draft.noun.is_distinct) = (lacking, true);
        }));
    }
    match table == draft.noun.table() {
        // "Books that are not poetry books".
        true => drafts.extend((!inside.is_empty()).then(|| {
            // What is denied of its many linked rows holds for none of them.
            let of_any = |it: &Condition| match outline.relation(table, it.table()).is_to_one()
                || it.term().is_none_or(Term::is_measure)
            {
                true => it.clone(),
                false => Condition::Linked(it.table(), vec![it.clone()]),
            };
            let denied = Condition::all(inside.iter().map(of_any).collect()).negated();
            draft.with([Feature("absence", "of its own kind of row")], |draft| {
                draft.noun.clause.conditions[at] = denied
            })
        })),
        false => drafts.push(draft),
    }
    drafts
}

/// The one column that is asked for, where several rows may have the same value in it.
fn shared_value(outline: &Outline, noun: &Noun) -> Option<Term> {
    let head =
        noun.head().filter(|head| head.column().is_some() && head.aggregate.is_none_or(|it| it.counts()))?;
    head.column()
        .filter(|id| !outline.schema.is_unique(*id) && !outline.is_all_different(*id))
        .map(|_| head.unaggregated())
}

fn among_values(value: &Term, op: Op, clause: Clause) -> Condition {
    Condition::Compare(value.clone(), op, Operand::Query(Rc::new(Noun::of(value.clone()).with(clause))))
}

fn exclude_each_other(one: &Condition, other: &Condition) -> bool {
    let (
        Condition::Compare(term, op, Operand::Values(ours)),
        Condition::Compare(same, other_op, Operand::Values(theirs)),
    ) = (one, other)
    else {
        return false;
    };
    let is_below = |low: &Json, high: &Json| match (low.as_f64(), high.as_f64()) {
        (Some(low), Some(high)) => low <= high,
        _ => low.as_str() <= high.as_str(),
    };
    let is_apart = match (op, other_op, ours.first().zip(theirs.first())) {
        (Op::Eq, Op::Eq, _) => !ours.iter().any(|value| theirs.iter().contains(value)),
        (Op::Lt, Op::Gt, Some((ours, theirs))) => is_below(ours, theirs),
        (Op::Gt, Op::Lt, Some((ours, theirs))) => is_below(theirs, ours),
        _ => false,
    };
    term == same && !term.is_measure() && is_apart
}
