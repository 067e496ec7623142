//! One noun is said to belong to another, or to be linked with it.

use std::rc::Rc;

use itertools::Itertools;

use super::rule::{NOUN, Parts, ROWS, Rule, Slot::Word, TERMS, require};
use crate::language::{Cue, Cues};
use crate::outline::Relation;
use crate::phrase::{Base, Clause, Condition, Noun, Term};
use crate::ranker::Feature;

pub(super) const RULES: &[Rule] = &[
    Rule {
        name: "owner after",
        example: "What are the prices of books?",
        pattern: &[TERMS, ROWS],
        between: Cues::ANY,
        build: |parts| own(parts, 0, 1),
    },
    Rule {
        name: "owner before",
        example: "List the author names.",
        pattern: &[ROWS, TERMS],
        between: Cues::ANY,
        build: |parts| own(parts, 1, 0),
    },
    Rule {
        name: "owned by a value",
        example: "What is the average price of the genre with the most books?",
        pattern: &[TERMS, TERMS],
        between: Cues::of(&[
            Cue::Of,
            Cue::In,
            Cue::For,
            Cue::From,
            Cue::All,
            Cue::Be,
            Cue::Relates,
            Cue::Have,
        ]),
        build: |parts| {
            let id = parts.noun(1)?.head()?.plain()?;
            require(
                !parts.outline.is_quantity(id)
                    && parts.says(&[Cue::Of, Cue::In, Cue::For, Cue::From, Cue::Be]),
            )?;
            own(parts, 0, 1)
        },
    },
    Rule {
        name: "linked after",
        example: "Which members have loans?",
        pattern: &[NOUN, ROWS],
        between: Cues::ANY,
        build: |parts| link(parts, 0, 1),
    },
    Rule {
        name: "linked before",
        example: "For the oldest member, how many loans are there?",
        pattern: &[ROWS, NOUN],
        between: Cues::ANY,
        build: |parts| link(parts, 1, 0),
    },
    Rule {
        name: "named again",
        example: "On which date was the loan of book 12 dated?",
        pattern: &[TERMS, TERMS],
        between: Cues::WITHIN_A_CLAUSE,
        build: |parts| {
            let (first, again) = (
                parts.noun(0)?,
                parts.noun(1).filter(|it| it.owner.is_none() && it.clause == Clause::default())?,
            );
            let id = again.head()?.plain().filter(|id| parts.outline.is_temporal(*id))?;
            require(first.head()?.column() == Some(id))?;
            parts.give(first.clone(), [])
        },
    },
    Rule {
        name: "and that figure",
        example: "Which book has the highest price, and what is it?",
        pattern: &[NOUN, Word(&[Cue::ThatFigure])],
        between: Cues::ANY,
        build: |parts| {
            let noun = parts.noun(0)?;
            let ranked = noun
                .clause
                .rank
                .iter()
                .map(|rank| &rank.term)
                .chain(noun.clause.order.iter().map(|by| &by.term))
                .flatten();
            let tested =
                noun.clause.conditions.iter().filter(|it| it.is_on_groups()).filter_map(Condition::term);
            let figure = ranked.chain(tested).next().filter(|figure| !noun.heads.contains(figure))?;
            parts.give(noun.headed([&noun.heads[..], std::slice::from_ref(figure)].concat()), [])
        },
    },
    Rule {
        name: "everything",
        example: "Show all information about books.",
        pattern: &[Word(&[Cue::Everything]), ROWS],
        between: Cues::WITHIN_A_CLAUSE,
        build: |parts| everything(parts, 1),
    },
    Rule {
        name: "everything after",
        example: "Show the book details.",
        pattern: &[ROWS, Word(&[Cue::Everything])],
        between: Cues::ANY,
        build: |parts| everything(parts, 0),
    },
];

fn in_order(main_at: usize, main: &Clause, other: &Clause) -> Option<Clause> {
    if main_at == 0 { main.merged(other) } else { other.merged(main) }
}

/// "Revenue by shop in May" has a figure for each shop.
fn lost_group(parts: &Parts, figures: &Noun, rows: &Noun) -> Option<Feature> {
    let is_period =
        |it: &Condition| it.term().and_then(Term::column).is_some_and(|id| parts.outline.is_temporal(id));
    let is_group = parts.says(&[Cue::By])
        && !parts.says(&[Cue::Relates])
        && !rows.clause.selects()
        && rows.clause.conditions.iter().all(is_period)
        && figures.heads.iter().any(Term::is_measure);
    is_group.then_some(Feature::implausible("a group as an owner"))
}

fn own(parts: &mut Parts, owned_at: usize, owner_at: usize) -> Option<()> {
    let (owned, owner) = (parts.noun(owned_at)?, parts.noun(owner_at)?);
    let subject = owner
        .head()
        .filter(|head| owned.owner.as_ref().is_none_or(|own| own == *head) && !owned.heads.contains(head))?;
    let mut features = Vec::new();
    for head in owned.heads.iter().unique_by(|head| (head.table, head.is_measure())) {
        let group = if head.is_measure() { "owns a figure in" } else { "owns a column in" };
        features.extend(parts.outline.relation(subject.table, head.table).features(group));
    }
    let is_theirs = owner_at > owned_at
        && parts.says(&[Cue::Their])
        && owner.clause == Clause::default()
        && owned.heads.iter().all(Term::is_measure);
    features.extend(is_theirs.then_some(Feature::implausible("their group as an owner")));
    features.extend(lost_group(parts, owned, owner));
    features.extend(owned.owner.is_some().then_some(Feature::distance("an owner that is named twice")));
    let noun = Noun {
        owner: Some(subject.clone()),
        clause: in_order(owned_at, &owned.clause, &owner.as_clause())?,
        is_distinct: owned.is_distinct || owner.is_distinct,
        is_plural: owner.is_plural,
        is_inverted: owned.is_inverted || owned_at == 1 && (owner.is_plural || parts.is_parted()),
        ..owned.clone()
    };
    parts.give(noun, features)
}

fn link(parts: &mut Parts, main_at: usize, other_at: usize) -> Option<()> {
    let (main, other) = (parts.noun(main_at)?, parts.noun(other_at)?);
    let relation = parts.outline.relation(main.table(), other.table());
    let is_again = relation == Relation::Same || main.clause.named.contains(&other.table());
    let group = if main.subject().is_rows() { "rows linked to" } else { "values linked to" };
    let mut features =
        if is_again { vec![Feature(group, "a table named before")] } else { relation.features(group) };
    if parts.says(&[Cue::By])
        && other.clause == Clause::default()
        && !parts.says(&[Cue::Relates, Cue::A, Cue::Any])
    {
        features.push(Feature::unlikely("by, before rows of which nothing is said"));
    }
    features.extend(lost_group(parts, main, other).filter(|_| main_at == 0));
    // In "a buyer in York and a seller in Hull", the two hang from one noun.
    if parts.says(&[Cue::And]) {
        let is_parallel = main_at == 0
            && main.clause.named.iter().any(|it| parts.outline.relation(main.table(), *it) == relation);
        features.push(Feature(
            "linked by and",
            if is_parallel { "after a like link" } else { "after no like link" },
        ));
    }
    if parts.says(&[Cue::All]) && parts.says(&[Cue::Have, Cue::Relates]) {
        features.push(Feature::doubt("all may mean every one"));
    }
    let mut clause = other.clause.clone();
    if other.clause.selects() && *main.subject() != other.heads[0] {
        // With ties kept, the top row of the join is the top row's.
        let is_top_row = clause.limit.is_none()
            && clause.rank.as_ref().and_then(|it| it.term.as_ref()).is_some_and(|it| !it.is_measure());
        if let Some(flat) = in_order(main_at, &main.clause, &clause)
            .filter(|_| is_top_row && !main.heads.iter().any(Term::is_measure))
        {
            parts.give(
                main.with(flat.naming(other.table())),
                [&features[..], &[Feature(group, "a top row")]].concat(),
            );
        }
        // The other noun's ranking is its own: "loans of the oldest member" ranks members.
        let nested = Clause { groups: Vec::new(), order: Vec::new(), ..clause.clone() };
        let among = Clause::of(Condition::Among(Rc::new(other.with(nested))));
        clause = Clause { groups: clause.groups, order: clause.order, ..among };
        features.push(Feature(group, "a selection"));
    }
    // "The names of the oldest members" is a matter of owning, and needs no second query.
    require(
        relation != Relation::Same
            || main.owner.is_some()
            || !other.clause.selects()
            || main.subject().is_rows(),
    )?;
    require(clause.limit.is_none() || relation == Relation::Same)?;
    let mut clause = in_order(main_at, &main.clause, &clause)?.naming(other.table());
    clause.is_of_both |= parts.says(&[Cue::Both]);
    clause.is_of_one_row |=
        !other.is_plural && parts.says(&[Cue::A, Cue::Any]) && !other.clause.conditions.is_empty();
    let is_inverted = main.is_inverted || main_at == 1 && (other.is_plural || parts.is_parted());
    parts.give(Noun { is_inverted, ..main.with(clause) }, features)
}

fn everything(parts: &mut Parts, rows_at: usize) -> Option<()> {
    let rows = parts.noun(rows_at)?;
    let heads = vec![Term::new(rows.table(), Base::Everything)];
    parts.give(Noun { owner: Some(rows.heads[0].clone()), ..rows.headed(heads) }, [])
}
