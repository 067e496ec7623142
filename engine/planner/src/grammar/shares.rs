//! A part of a whole, and one figure divided by another.

use std::rc::Rc;

use quern_plan::Aggregate;

use super::arithmetic::compute;
use super::rule::{NOUN, Parts, Rule, Slot::Word, TERMS, require};
use crate::assembly::own_figure;
use crate::language::{Cue, Cues};
use crate::phrase::{Base, Clause, Condition, Noun, Share, Term};
use crate::ranker::Feature;

pub(super) const RULES: &[Rule] = &[
    Rule {
        name: "share",
        example: "What percentage of books are poetry?",
        pattern: &[Word(&[Cue::Percentage, Cue::Share]), NOUN],
        between: Cues::of(&[Cue::Of, Cue::All, Cue::Those, Cue::Their]),
        build: |parts| share(parts, 0, 1),
    },
    Rule {
        name: "share after",
        example: "Of the poetry books, what share cost over 5?",
        pattern: &[NOUN, Word(&[Cue::Percentage, Cue::Share])],
        between: Cues::of(&[Cue::Comma, Cue::Ask, Cue::As, Cue::In]),
        build: |parts| share(parts, 1, 0),
    },
    Rule {
        name: "ratio",
        example: "What is the ratio of poetry books to crime books?",
        pattern: &[Word(&[Cue::Ratio]), NOUN, Word(&[Cue::To]), NOUN],
        between: Cues::of(&[Cue::Of, Cue::All]),
        build: |parts| {
            let (first, second) = (parts.noun(1)?, parts.noun(3)?);
            if first.head().zip(second.head()).is_some_and(|(one, other)| {
                one.column() != other.column() || one.expression() != other.expression()
            }) {
                return compute(parts, 1, Cue::DividedBy, 3);
            }
            require(
                [first, second].iter().all(|noun| noun.clause.only_filters() && noun.clause.marks.is_empty()),
            )?;
            let [dividend, divisor] = [first, second].map(|noun| {
                let is_idle = |table: &&usize| {
                    **table != noun.table() && noun.clause.conditions.iter().all(|it| it.table() != **table)
                };
                let linked = noun
                    .clause
                    .named
                    .iter()
                    .filter(is_idle)
                    .map(|table| Condition::Linked(*table, Vec::new()));
                let conditions: Vec<_> = noun.clause.conditions.iter().cloned().chain(linked).collect();
                own_figure(parts.outline, &parts.outline.figure(noun.head()?)?, &conditions)
            });
            require(dividend != divisor)?;
            let quotient = Base::Computed(Rc::new(dividend?.divided_by(divisor?, false)));
            parts.give(Noun::of(Term::new(first.table(), quotient)), [])
        },
    },
    Rule {
        name: "quantity per quantity",
        example: "Which book has the highest price per page?",
        pattern: &[TERMS, Word(&[Cue::Per]), TERMS],
        between: Cues::of(&[]),
        build: |parts| {
            let quantity = |slot| {
                let head = parts.noun(slot).filter(|noun| noun.clause == Clause::default())?.head()?;
                head.plain().filter(|id| parts.outline.is_quantity(*id))
            };
            let (dividend, divisor) =
                quantity(0).zip(quantity(2)).filter(|(one, other)| one.table == other.table)?;
            let quotient = parts.outline.expr(dividend).divided_by(parts.outline.expr(divisor), false);
            parts.give(Noun::of(Term::new(dividend.table, Base::Computed(Rc::new(quotient)))), [])
        },
    },
];

fn share(parts: &mut Parts, cue_at: usize, noun_at: usize) -> Option<()> {
    let noun = parts.noun(noun_at).filter(|noun| noun.share.is_none() && !noun.clause.selects())?;
    let head = parts
        .outline
        .figure(noun.head()?)
        .filter(|it| it.aggregate.is_none_or(|it| it.counts() || it == Aggregate::Sum))?;
    let share = Share {
        is_percentage: *parts.cue(cue_at)? == Cue::Percentage,
        whole: noun.clause.conditions.clone(),
    };
    let feature = Feature("share", if share.whole.is_empty() { "of all" } else { "of some" });
    let clause = Clause { conditions: Vec::new(), ..noun.clause.clone() };
    let owner = noun.owner.clone().or_else(|| noun.heads[0].is_rows().then(|| noun.heads[0].clone()));
    parts.give(Noun { heads: vec![head], owner, clause, share: Some(share), ..noun.clone() }, [feature])
}
