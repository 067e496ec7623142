//! Several things are asked for at once.

use super::rule::{NOUN, Parts, Rule, require};
use crate::language::{Cue, Cues};
use crate::outline::Relation;
use crate::phrase::{Noun, Term, united};
use crate::ranker::Feature;

pub(super) const RULES: &[Rule] = &[
    Rule {
        name: "list",
        example: "Show the title, genre and price.",
        pattern: &[NOUN, NOUN],
        between: Cues::ANY,
        build: list,
    },
    Rule {
        name: "columns in a later sentence",
        example: "Which genre has the most books? Give the genre and the number of books.",
        pattern: &[NOUN, NOUN],
        between: Cues::ANY,
        build: |parts| {
            let (asked, shown) = (parts.noun(0)?, parts.noun(1)?);
            require(parts.says(&[Cue::Stop, Cue::Ask]) && !asked.head().is_some_and(Term::is_rows))?;
            let owner = Some(asked.subject().clone()).filter(|it| !it.is_measure());
            let clause = asked.clause.merged(&shown.as_clause())?;
            let is_kept = asked.heads.iter().all(|head| shown.heads.contains(head));
            let mut features = parts.outline.relation(asked.table(), shown.table()).features("listed with");
            features.extend((!is_kept).then_some(Feature::unlikely("what was asked first is not shown")));
            parts.give(Noun { heads: shown.heads.clone(), owner, clause, ..asked.clone() }, features)
        },
    },
];

fn list(parts: &mut Parts) -> Option<()> {
    let (first, next) = (parts.noun(0)?, parts.noun(1)?);
    require(
        parts.says(&[Cue::And, Cue::Comma, Cue::With, Cue::Stop, Cue::Ask, Cue::Their])
            && next.share.is_none(),
    )?;
    let (last, added) = (first.heads.last()?, &next.heads[0]);
    let relation = parts.outline.relation(last.table, added.table);
    let is_rows = [last, added].map(Term::is_rows);
    let mut features = match is_rows {
        // Each is computed by itself, however their tables are linked.
        _ if last.is_measure() && added.is_measure() && !relation.is_to_one() => {
            vec![Feature("listed with", "another table's figure")]
        }
        _ if last.is_measure() != added.is_measure() => relation.features("figure listed with"),
        [false, false] => relation.features("listed with"),
        [true, true] => relation.features("rows listed with rows in"),
        [true, false] => relation.features("rows listed with a column in"),
        [false, true] => relation.features("column listed with rows in"),
    };
    // "And sort them by price" shows no price.
    features.extend(
        parts
            .says(&[Cue::By, Cue::Of, Cue::In, Cue::Relates, Cue::Be, Cue::Have])
            .then_some(Feature::distance("a preposition or a verb inside a list")),
    );
    features.extend(
        (!first.clause.only_filters() || !first.clause.conditions.is_empty())
            .then_some(Feature("list", "goes on after a clause")),
    );
    features.extend(
        (!next.clause.order.is_empty() && next.clause.order[0].term.is_none())
            .then_some(Feature("list", "ends with an order that has no key")),
    );
    if first.heads.contains(added) {
        features.push(Feature("list", "repeats"));
    }
    // Conditions hold for the whole list, which is wrong where each figure was given its own.
    let is_own = |noun: &Noun| noun.heads.iter().any(Term::is_measure) && !noun.clause.conditions.is_empty();
    if is_own(first) && is_own(next) && first.clause.conditions != next.clause.conditions {
        features.push(Feature::doubt("figures under different conditions"));
    } else if !next.clause.conditions.is_empty() && (first.owner.is_some() || relation != Relation::Same) {
        features.push(Feature("list", "a later item's condition"));
    }
    let owner = match (&first.owner, &next.owner) {
        (Some(_), Some(_)) if next.clause.selects() && !first.clause.selects() => next.owner.clone(),
        (None, Some(_)) if added.is_measure() != last.is_measure() || first.heads[0].is_rows() => None,
        (own, other) => own.clone().or(other.clone()),
    };
    let mut clause = first.as_clause().merged(&next.as_clause())?;
    clause.named.retain(|table| owner.as_ref().is_none_or(|owner| owner.table != *table));
    let heads = united(&first.heads, &next.heads);
    parts.give(
        Noun { heads, owner, clause, is_distinct: first.is_distinct || next.is_distinct, ..first.clone() },
        features,
    )
}
