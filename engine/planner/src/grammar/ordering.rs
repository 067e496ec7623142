//! The order of the rows.

use quern_plan::Op;

use super::aggregates::counts_of;
use super::rule::{COMPARATIVE, NOUN, ORDER, Parts, RANK, Rule, Slot::Word, TERMS, require};
use crate::language::{Cue, Cues};
use crate::phrase::{Clause, Noun, Sorting};
use crate::ranker::Feature;

const LEADING_TO_A_KEY: Cues =
    Cues::of(&[Cue::By, Cue::Of, Cue::In, Cue::Their, Cue::They, Cue::Those, Cue::Comma, Cue::With]);

pub(super) const RULES: &[Rule] = &[
    Rule {
        name: "order by",
        example: "List the books in descending order of price.",
        pattern: &[ORDER, NOUN],
        between: LEADING_TO_A_KEY,
        build: |parts| {
            order_by(
                parts,
                sole(parts.clause(0)?).filter(|by| by.term.is_none())?.is_descending,
                parts.noun(1)?,
            )
        },
    },
    Rule {
        name: "by alone",
        example: "Show the top 3 books by price.",
        pattern: &[Word(&[Cue::By]), NOUN],
        between: Cues::of(&[Cue::Their]),
        build: |parts| order_by(parts, None, parts.noun(1)?),
    },
    Rule {
        name: "direction after",
        example: "List the titles of books, price descending.",
        pattern: &[TERMS, ORDER],
        between: Cues::of(&[Cue::In]),
        build: |parts| {
            order_by(
                parts,
                sole(parts.clause(1)?).filter(|by| by.term.is_none())?.is_descending,
                parts.noun(0)?,
            )
        },
    },
    Rule {
        name: "order completed",
        example: "Sort the books by price in descending order.",
        pattern: &[ORDER, ORDER],
        between: Cues::of(&[
            Cue::In,
            Cue::By,
            Cue::Comma,
            Cue::From,
            Cue::They,
            Cue::With,
            Cue::And,
            Cue::Again,
        ]),
        build: |parts| {
            let merged = parts.clause(0)?.merged(parts.clause(1)?)?;
            require(merged.order.len() == 1 || parts.says(&[Cue::And, Cue::Comma, Cue::Again]))?;
            parts.give(merged, [])
        },
    },
    Rule {
        name: "extreme first",
        example: "List the books, cheapest first.",
        pattern: &[RANK, Word(&[Cue::First])],
        between: Cues::of(&[]),
        build: |parts| {
            let rank = parts.clause(0)?.rank.as_ref()?;
            // In "by date, oldest first" it gives only the direction.
            if rank.is_implied {
                parts.give(
                    Clause::sorting(None, Some(rank.is_highest())),
                    [Feature("order", "takes only an adjective's direction")],
                );
            }
            parts.give(from_rank(parts.clause(0)?)?, [])
        },
    },
    Rule {
        name: "starting with an extreme",
        example: "List the books, starting with the cheapest.",
        pattern: &[COMPARATIVE, RANK],
        between: Cues::of(&[]),
        build: |parts| {
            require(parts.bound(0)?.op == Op::StartsWith)?;
            parts.give(from_rank(parts.clause(1)?)?, [])
        },
    },
    Rule {
        name: "from one extreme",
        example: "List the members from oldest to youngest.",
        pattern: &[RANK, Word(&[Cue::To]), RANK],
        between: Cues::of(&[]),
        build: |parts| {
            let (first, last) = (parts.clause(0)?.rank.as_ref()?, parts.clause(2)?.rank.as_ref()?);
            require(
                first.is_highest() != last.is_highest()
                    && (first.term.is_none() || last.term.is_none() || first.term == last.term),
            )?;
            parts
                .give(Clause::sorting(first.term.clone().or(last.term.clone()), Some(first.is_highest())), [])
        },
    },
    Rule {
        name: "order by an extreme",
        example: "List the authors sorted by most books.",
        pattern: &[ORDER, RANK],
        between: LEADING_TO_A_KEY,
        build: |parts| {
            require(*sole(parts.clause(0)?)? == Sorting::default())?;
            parts.give(from_rank(parts.clause(1)?)?, [])
        },
    },
];

fn sole(clause: &Clause) -> Option<&Sorting> {
    if let [only] = &clause.order[..] { Some(only) } else { None }
}

fn from_rank(clause: &Clause) -> Option<Clause> {
    let rank = clause.rank.as_ref().filter(|_| clause.limit.is_none())?;
    Clause { rank: None, ..clause.clone() }
        .merged(&Clause::sorting(rank.term.clone(), Some(rank.is_highest())))
}

fn order_by(parts: &mut Parts, is_descending: Option<bool>, noun: &Noun) -> Option<()> {
    require(!noun.clause.selects() && noun.clause.order.is_empty() && noun.clause.groups.is_empty())?;
    let mut readings =
        vec![(noun.heads.clone(), Feature("ordered by", parts.outline.kind_of_group(&noun.heads[0])))];
    if let Some(rows) = noun.head().filter(|head| head.is_rows() && noun.is_plural) {
        readings = counts_of(parts.outline, rows, false)
            .into_iter()
            .map(|(count, _)| (vec![count], Feature("ordered by", "a count of rows")))
            .collect();
    }
    for (terms, feature) in readings {
        let order = terms.into_iter().map(|term| Sorting { term: Some(term), is_descending }).collect();
        let filters =
            (!noun.clause.conditions.is_empty()).then_some(Feature("ordered by", "a noun with a condition"));
        parts.give(Clause { order, ..noun.as_clause() }, filters.into_iter().chain([feature]));
    }
    None
}
