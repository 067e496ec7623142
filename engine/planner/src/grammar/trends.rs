//! Figures in time, and one thing set beside another.

use quern_plan::{Expr, Op};

use super::rule::{MARKS, NOUN, Parts, RANK, Rule, Slot, Slot::Word, TERMS, TEST, require};
use crate::language::{Cue, Cues};
use crate::marks::Marks;
use crate::phrase::{Clause, Condition, Noun, Term, united};
use crate::ranker::Feature;

pub(super) const RULES: &[Rule] = &[
    Rule {
        name: "marks before",
        example: "What is the running total of the amount of loans by month?",
        pattern: &[MARKS, Slot::Kind(NOUN.kinds().or(RANK.kinds()))],
        between: Cues::ANY,
        build: |parts| mark(parts, 1, 0),
    },
    Rule {
        name: "marks after",
        example: "How did the number of loans change from 2023 to 2024?",
        pattern: &[Slot::Kind(NOUN.kinds().or(RANK.kinds())), MARKS],
        between: Cues::ANY,
        build: |parts| mark(parts, 0, 1),
    },
    Rule {
        name: "against a condition",
        example: "Number of loans in 2023 vs 2024",
        pattern: &[Word(&[Cue::Versus, Cue::Between]), Slot::Kind(TEST.kinds().or(MARKS.kinds()))],
        between: Cues::of(&[Cue::In, Cue::For, Cue::That, Cue::Of]),
        build: |parts| {
            // A range has two ends, and "the difference between" has two sides.
            require(*parts.cue(0)? == Cue::Versus || parts.outline.speaks_of_change.get())?;
            parts.give(parts.clause(1)?.merged(&versus())?, [])
        },
    },
    Rule {
        name: "against a figure",
        example: "Total subsidy vs total budget by country",
        pattern: &[NOUN, Word(&[Cue::Versus]), NOUN],
        between: Cues::of(&[Cue::Their, Cue::Comma]),
        build: |parts| {
            let (first, second) = (parts.noun(0)?, parts.noun(2)?);
            let figures = |noun: &Noun| {
                noun.heads.iter().map(|it| parts.outline.figure(it)).collect::<Option<Vec<_>>>()
            };
            let heads = united(&figures(first)?, &figures(second)?);
            // The conditions of one side would hold for the other too.
            let is_own = heads.len() > 1
                && !first.clause.conditions.is_empty()
                && !second.clause.conditions.is_empty();
            let clause = first.as_clause().merged(&second.as_clause())?.merged(&versus())?;
            let doubt = is_own.then_some(Feature::doubt("figures under different conditions"));
            parts.give(Noun { heads, clause, ..first.clone() }, doubt)
        },
    },
    Rule {
        name: "rose or fell",
        example: "List the members whose total amount fell in 2024.",
        pattern: &[TERMS, MARKS],
        between: Cues::of(&[Cue::Have, Cue::Be]),
        build: |parts| moved(parts, 0, 1, &[Cue::Rise, Cue::Fall, Cue::More, Cue::Less]),
    },
    Rule {
        name: "more or less of",
        example: "Which members had more loans in 2024 than in 2023?",
        pattern: &[MARKS, NOUN],
        between: Cues::of(&[]),
        build: |parts| moved(parts, 1, 0, &[Cue::More, Cue::Less]),
    },
    Rule {
        name: "a date of a duration",
        example: "What is the average number of days from booked to vacated?",
        pattern: &[TERMS, TERMS],
        between: Cues::ANY,
        build: |parts| ends_at(parts, 0, 1).or_else(|| ends_at(parts, 1, 0)),
    },
    Rule {
        name: "the start of a duration",
        example: "What is the average time between booked and vacated?",
        pattern: &[TERMS, Word(&[Cue::Between, Cue::After, Cue::Until]), TERMS],
        between: Cues::of(&[Cue::Their, Cue::They, Cue::Be]),
        build: |parts| ends_at(parts, 0, 2),
    },
];

fn versus() -> Clause {
    Clause::marked(Marks::of(&[Cue::Versus]))
}

fn mark(parts: &mut Parts, marked_at: usize, marks_at: usize) -> Option<()> {
    let marks = parts.clause(marks_at)?;
    match parts.noun(marked_at) {
        Some(noun) => parts.give(noun.with(noun.clause.merged(marks)?), []),
        None => parts.give(parts.clause(marked_at)?.merged(marks)?, []),
    }
}

/// The condition that a figure went up, or down.
fn moved(parts: &mut Parts, noun_at: usize, marks_at: usize, cues: &[Cue]) -> Option<()> {
    let (noun, marks) =
        (parts.noun(noun_at).filter(|noun| noun.clause.only_filters())?, parts.clause(marks_at)?.marks);
    require(noun.owner.is_none() && marks.has(cues))?;
    let op = if marks.has(&[Cue::Rise, Cue::More]) { Op::Gt } else { Op::Lt };
    let test = Condition::compare(parts.outline.figure(noun.head()?)?, op, [0.into()]);
    parts.give(noun.clause.merged(&Clause { marks, ..Clause::of(test) })?, [])
}

/// The word of duration has its dates already, and they are now named, or it is named again.
fn ends_at(parts: &mut Parts, duration_at: usize, date_at: usize) -> Option<()> {
    let (duration, named) = (parts.noun(duration_at)?, parts.noun(date_at)?);
    let elapsed =
        duration.heads.iter().filter_map(Term::expression).find(|it| matches!(it, Expr::Elapsed(_)))?;
    let head = named.head().filter(|head| head.period.is_none() && head.aggregate.is_none())?;
    let is_end = head.column().is_some_and(|id| elapsed.operands().contains(&&parts.outline.expr(id)));
    require(is_end || head.expression() == Some(elapsed))?;
    parts.give(duration.with(duration.clause.merged(&named.as_clause())?), [])
}
