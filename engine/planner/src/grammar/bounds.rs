//! What something is compared with: "over 5", "between 2 and 5", "cheaper than average".

use std::rc::Rc;

use quern_plan::Op;

use super::rule::{
    AGGREGATES, BOUND, COMPARATIVE, LITERAL, NOUN, Parts, Rule, Slot::Word, TEST, UNIT, require,
};
use crate::language::{Cue, Cues};
use crate::phrase::{Bound, Clause, Comparand, Literal, Noun, Phrase, Term};
use crate::ranker::Feature;

const AFTER_A_COMPARATIVE: Cues = Cues::of(&[
    Cue::Than,
    Cue::Of,
    Cue::To,
    Cue::That,
    Cue::As,
    Cue::Word,
    Cue::Any,
    Cue::All,
    Cue::Those,
    Cue::Their,
    Cue::Named,
    Cue::They,
    Cue::Be,
]);

pub(super) const RULES: &[Rule] = &[
    Rule {
        name: "bound",
        example: "How many books cost more than 5?",
        pattern: &[COMPARATIVE, LITERAL],
        between: AFTER_A_COMPARATIVE,
        build: |parts| {
            let (open, literal) = (parts.bound(0)?, parts.literal(1)?);
            require(!open.is_of_time || literal.may_be_date())?;
            complete(parts, Comparand::Literals(vec![literal.clone()]), "a literal")
        },
    },
    Rule {
        name: "bound by an aggregate",
        example: "Which books are cheaper than average?",
        pattern: &[COMPARATIVE, AGGREGATES],
        between: AFTER_A_COMPARATIVE,
        build: |parts| {
            let Phrase::Aggregates(functions) = parts.phrases[1] else { return None };
            complete(parts, Comparand::Noun(Rc::default(), Some(*functions.last()?)), "an aggregate")
        },
    },
    Rule {
        name: "bound by a noun",
        example: "Which books cost more than the average price of poetry books?",
        pattern: &[COMPARATIVE, NOUN],
        between: AFTER_A_COMPARATIVE,
        build: |parts| {
            let noun = parts.noun(1).filter(|noun| noun.head().is_some() && noun.clause.groups.is_empty())?;
            // "Their genre's average price"
            if let Some(owner) =
                noun.owner.as_ref().filter(|_| parts.says(&[Cue::Their]) && noun.heads[0].is_measure())
            {
                let own = Noun {
                    owner: None,
                    ..noun.with(Clause { groups: vec![owner.clone()], ..noun.clause.clone() })
                };
                return complete(parts, Comparand::Noun(Rc::new(own), None), "their group's figure");
            }
            let is_narrowed = noun.clause != Clause::default();
            let kind = match &noun.heads[0] {
                head if head.is_measure() => "a figure",
                head if head.is_rows() && parts.outline.is_role(head.table) && !is_narrowed => "a role",
                head if head.is_rows() => is_narrowed.then_some("rows")?,
                _ if is_narrowed => "a column of other rows",
                _ => "a column",
            };
            complete(parts, Comparand::Noun(Rc::new(noun.clone()), None), kind)
        },
    },
    Rule {
        name: "bound by a name",
        example: "Which books are cheaper than Salt and Stone?",
        pattern: &[COMPARATIVE, TEST],
        between: AFTER_A_COMPARATIVE,
        build: |parts| {
            let clause =
                parts.clause(1).filter(|clause| clause.conditions.iter().all(|it| it.allowed().is_some()))?;
            let is_row = clause.conditions[0].term()?.column().is_some_and(|id| parts.outline.identifies(id));
            require(
                is_row || clause.is_bare || clause.conditions[0].allowed()?.iter().all(|it| it.is_string()),
            )?;
            let noun = Noun::default().with(clause.clone());
            complete(
                parts,
                Comparand::Noun(Rc::new(noun), None),
                if is_row { "a row's name" } else { "a value" },
            )
        },
    },
    Rule {
        name: "bound by the answer before",
        example: "What is the average price of books? // Which books cost more than that?",
        pattern: &[COMPARATIVE, Word(&[Cue::That])],
        between: Cues::of(&[Cue::Than]),
        build: |parts| {
            let is_one_figure =
                |it: &&Noun| it.head().is_some_and(Term::is_measure) && it.clause.groups.is_empty();
            let earlier = parts.outline.earlier.as_ref().filter(is_one_figure)?;
            complete(parts, Comparand::Noun(Rc::new(earlier.clone()), None), "a figure")
        },
    },
    Rule {
        name: "several numbers",
        example: "Which books have 200 or 300 pages?",
        pattern: &[LITERAL, Word(&[Cue::Or]), LITERAL],
        between: Cues::of(&[]),
        build: |parts| {
            let number =
                |slot| parts.literal(slot).filter(|it| it.integer().is_some() && !it.may_be_date()).cloned();
            parts.give(Bound::of(Op::Eq, [number(0)?, number(2)?]), [])
        },
    },
    Rule {
        name: "comparative of a noun",
        example: "Which books have more pages than average?",
        pattern: &[COMPARATIVE, NOUN],
        between: Cues::of(&[]),
        build: |parts| {
            let (open, noun) = (parts.bound(0).filter(|open| open.term.is_none())?, parts.noun(1)?);
            require(noun.clause == Clause::default() && open.is_by_order())?;
            parts.give(Bound { term: Some(noun.head()?.clone()), ..open.clone() }, [])
        },
    },
    Rule {
        name: "between",
        example: "How many books cost between 2 and 5?",
        pattern: &[Word(&[Cue::Between]), LITERAL, LITERAL],
        between: Cues::of(&[Cue::And, Cue::To, Cue::Of]),
        build: |parts| range(parts, 1, 2),
    },
    Rule {
        name: "range",
        example: "How many loans were there from 2022 to 2023?",
        pattern: &[LITERAL, Word(&[Cue::To, Cue::Until]), LITERAL],
        between: Cues::of(&[]),
        build: |parts| range(parts, 0, 2),
    },
    Rule {
        name: "or beyond",
        example: "Which members are aged 30 or more?",
        pattern: &[LITERAL, Word(&[Cue::OrMore, Cue::OrLess])],
        between: Cues::of(&[]),
        build: |parts| {
            let op = if *parts.cue(1)? == Cue::OrMore { Op::Ge } else { Op::Le };
            parts.give(Bound::of(op, [parts.literal(0)?.clone()]), [])
        },
    },
    Rule {
        name: "by a date",
        example: "How many loans were there by March 2024?",
        pattern: &[Word(&[Cue::By, Cue::To]), LITERAL],
        between: Cues::of(&[]),
        build: |parts| {
            let date = parts.literal(1).filter(|it| it.may_be_date())?;
            // Either end of the period may be meant.
            [Op::Le, Op::Lt].into_iter().try_for_each(|op| parts.give(Bound::of(op, [date.clone()]), []))
        },
    },
    Rule {
        name: "amount",
        example: "How many books weigh more than 0.5 kg?",
        pattern: &[LITERAL, UNIT],
        between: Cues::of(&[]),
        build: |parts| {
            let (Literal::Number(number, None), Phrase::Unit(unit)) = (parts.literal(0)?, parts.phrases[1])
            else {
                return None;
            };
            parts.give(Phrase::Literal(Literal::Number(number.clone(), Some(unit.clone()))), [])
        },
    },
    Rule {
        name: "several texts",
        example: "Which titles contain 'salt' or 'sea'?",
        pattern: &[BOUND, Word(&[Cue::Or]), LITERAL],
        between: Cues::of(&[Cue::Word, Cue::Comma]),
        build: |parts| {
            let (bound, text) = (parts.bound(0)?, parts.literal(2)?);
            require(!bound.is_by_order() && bound.op != Op::Between)?;
            let texts = bound.literals().iter().chain([text]).cloned().collect();
            parts.give(Bound { comparand: Some(Comparand::Literals(texts)), ..bound.clone() }, [])
        },
    },
];

fn complete(parts: &mut Parts, comparand: Comparand, kind: &'static str) -> Option<()> {
    let open = parts.bound(0)?;
    require(open.is_by_order() || matches!(comparand, Comparand::Literals(_)))?;
    let feature = Feature(if parts.says(&[Cue::Than, Cue::As]) { "than" } else { "compared with" }, kind);
    parts.give(Bound { comparand: Some(comparand), ..open.clone() }, [feature])
}

fn range(parts: &mut Parts, first: usize, last: usize) -> Option<()> {
    let (first, last) = (parts.literal(first)?, parts.literal(last)?);
    let is_rising = match (first, last) {
        (Literal::Number(first, _), Literal::Number(last, _)) => first.as_f64() <= last.as_f64(),
        (Literal::Dates(first, _), Literal::Dates(_, last)) => first <= last,
        (Literal::Month(first), Literal::Month(last)) => first <= last,
        (Literal::Dates(..), Literal::Number(..)) | (Literal::Number(..), Literal::Dates(..)) => true,
        _ => return None,
    };
    let ends = if is_rising { [first, last] } else { [last, first] };
    parts.give(Bound::of(Op::Between, ends.map(Clone::clone)), [])
}
