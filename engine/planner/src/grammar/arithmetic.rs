//! Figures that are made of others, and the figures that something is held against.

use std::rc::Rc;

use quern_plan::{Aggregate, Expr, Op, Percentile, Sign};

use super::rule::{AGGREGATES, BOUND, COMPARATIVE, LITERAL, NOUN, Parts, Rule, Slot::Word, TERMS, require};
use crate::assembly::own_figure;
use crate::language::{Cue, Cues};
use crate::phrase::{Bound, Clause, Comparand, Condition, Literal, Noun, Operand, Phrase, Term};
use crate::ranker::Feature;

pub(super) const RULES: &[Rule] = &[
    Rule {
        name: "arithmetic",
        example: "What is the total budget minus the subsidy of each branch?",
        pattern: &[
            NOUN,
            Word(&[Cue::Minus, Cue::Plus, Cue::Times, Cue::DividedBy, Cue::PercentOf, Cue::Per]),
            NOUN,
        ],
        between: Cues::of(&[Cue::Their, Cue::All]),
        build: |parts| compute(parts, 0, *parts.cue(1)?, 2),
    },
    Rule {
        name: "ratio after",
        example: "What is the subsidy to total budget ratio?",
        pattern: &[TERMS, Word(&[Cue::To]), TERMS, Word(&[Cue::Ratio])],
        between: Cues::of(&[]),
        build: |parts| compute(parts, 0, Cue::DividedBy, 2),
    },
    Rule {
        name: "multiple",
        example: "Which branches have a total budget of more than twice the subsidy?",
        pattern: &[COMPARATIVE, LITERAL, TERMS],
        between: Cues::of(&[Cue::Than, Cue::Their, Cue::Of]),
        build: |parts| {
            let (open, Literal::Factor(factor)) = (parts.bound(0)?, parts.literal(1)?) else { return None };
            let head = parts.noun(2).filter(|noun| noun.clause == Clause::default())?.head()?;
            require(head.is_measure() || parts.outline.is_amount(head))?;
            let times = Expr::from(quern_plan::Literal(factor.clone()));
            let multiple = Term::computed(
                head.table,
                times.combined(Sign::Times, own_figure(parts.outline, head, &[])?),
            );
            parts.give(
                Bound { comparand: Some(Comparand::Noun(Rc::new(Noun::of(multiple)), None)), ..open.clone() },
                [],
            )
        },
    },
    Rule {
        name: "percentile",
        example: "What is the 90th percentile of the price?",
        pattern: &[LITERAL, TERMS],
        between: Cues::of(&[Cue::Of, Cue::For]),
        build: |parts| {
            let (&Literal::Percentile(percent), noun) = (parts.literal(0)?, parts.noun(1)?) else {
                return None;
            };
            let head = noun.head().filter(|head| parts.outline.is_amount(head))?;
            let of = Box::new(own_figure(parts.outline, head, &[])?);
            parts.give(noun.headed(vec![Term::computed(head.table, Percentile { of, percent })]), [])
        },
    },
    Rule {
        name: "met or missed",
        example: "Did we miss the total budget?",
        pattern: &[Word(&[Cue::Met, Cue::Missed]), TERMS],
        between: Cues::of(&[Cue::Their]),
        build: |parts| {
            let (noun, outline) = (parts.noun(1).filter(|noun| noun.clause.only_filters())?, parts.outline);
            let target = outline.figure(noun.head().filter(|head| outline.is_benchmark(head))?)?;
            let op = if *parts.cue(0)? == Cue::Met { Op::Ge } else { Op::Lt };
            for actual in outline.sales_metrics() {
                let test = Condition::Compare(actual, op, Operand::Term(target.clone()));
                parts.give(noun.as_clause().merged(&Clause::of(test))?, []);
            }
            None
        },
    },
    Rule {
        name: "their group's figure",
        example: "Which books cost more than their genre's average?",
        pattern: &[COMPARATIVE, Word(&[Cue::Their]), NOUN, AGGREGATES],
        between: Cues::of(&[Cue::Than]),
        build: |parts| {
            let Phrase::Aggregates(functions) = parts.phrases[3] else { return None };
            within(parts, parts.bound(0)?, &Noun::default(), functions.first().copied(), 2)
        },
    },
    Rule {
        name: "a figure for their group",
        example: "Which books cost more than the average for their genre?",
        pattern: &[BOUND, Word(&[Cue::Their, Cue::Same]), NOUN],
        between: Cues::of(&[Cue::For, Cue::In, Cue::Of, Cue::With]),
        build: |parts| {
            let bound = parts.bound(0)?;
            let Some(Comparand::Noun(noun, function)) = &bound.comparand else { return None };
            let is_of_rows = noun.head().is_some_and(|head| head.is_count() && head.overall.is_some());
            // "The average book of the same genre"
            if is_of_rows {
                let rows = Noun { owner: Some(Term::rows(noun.heads[0].table)), ..Noun::default() };
                return within(parts, bound, &rows, Some(Aggregate::Avg), 2);
            }
            require(function.is_some() || noun.head().is_some_and(Term::is_measure))?;
            within(parts, bound, noun, *function, 2)
        },
    },
];

/// Two columns of one row are computed there, and anything else from its totals.
pub(super) fn compute(parts: &mut Parts, left_at: usize, sign: Cue, right_at: usize) -> Option<()> {
    let (left, right, outline) = (parts.noun(left_at)?, parts.noun(right_at)?, parts.outline);
    let (first, second) = (left.head()?, right.head()?);
    require(first != second && left.share.is_none() && right.share.is_none() && !right.clause.selects())?;
    // "Sales minus refunds" takes away what they come to.
    let worth = |rows: &Term, other: &Term| {
        let amount = outline
            .main_quantity(rows.table)
            .filter(|_| rows.is_rows() && !other.is_rows() && !other.is_count() && sign != Cue::Per);
        amount.map_or_else(|| rows.clone(), Term::of)
    };
    let (first, second) = (&worth(first, second), &worth(second, first));
    let is_per_row = second.is_rows()
        && first.is_measure()
        && first.aggregate.is_none()
        && outline.label(second.table).is_empty()
        && outline.relation(first.table, second.table).is_to_one();
    require(
        sign != Cue::Per
            || is_per_row
            || !second.is_rows()
                && !first.is_rows()
                && second.column().is_none_or(|id| outline.is_quantity(id)),
    )?;
    let is_quotient = matches!(sign, Cue::DividedBy | Cue::PercentOf | Cue::Per);
    let is_of_a_row = outline.is_amount(first) && outline.is_amount(second) && first.table == second.table;
    let totals = outline
        .figure(first)
        .zip(outline.figure(second))
        .filter(|_| sign != Cue::Times && (is_quotient || !is_of_a_row));
    let is_counted = [first, second]
        .iter()
        .any(|it| it.is_rows() || it.column().is_some_and(|id| !outline.is_quantity(id)));
    let of_row = (is_of_a_row && sign != Cue::Per).then(|| (first.clone(), second.clone()));
    let is_own = !left.clause.conditions.is_empty() && !right.clause.conditions.is_empty();
    for (own, other) in totals.into_iter().chain(of_row) {
        let (one, other) = (own_figure(outline, &own, &[])?, own_figure(outline, &other, &[])?);
        let computed = match sign {
            Cue::Minus => one.combined(Sign::Minus, other),
            Cue::Plus => one.combined(Sign::Plus, other),
            Cue::Times => one.combined(Sign::Times, other),
            _ => one.divided_by(other, sign == Cue::PercentOf),
        };
        let features = [
            Some(Feature(
                if own.is_measure() { "totals computed by" } else { "a row computed by" },
                sign.into(),
            )),
            (is_counted && !is_per_row).then_some(Feature::unlikely("rows are computed with")),
            is_own.then_some(Feature::doubt("figures under different conditions")),
        ];
        let clause = left.as_clause().merged(&right.as_clause())?;
        let owner = left.owner.clone().or(right.owner.clone());
        parts.give(
            Noun { heads: vec![Term::computed(own.table, computed)], clause, owner, ..left.clone() },
            features.into_iter().flatten(),
        );
    }
    None
}

/// The groups of a figure that something is compared with are those of its own row.
fn within(
    parts: &mut Parts,
    bound: &Bound,
    figure: &Noun,
    function: Option<Aggregate>,
    group_at: usize,
) -> Option<()> {
    let group = parts.noun(group_at).filter(|noun| noun.clause == Clause::default())?.head()?;
    require(!group.is_measure() && !parts.outline.is_amount(group) && figure.clause.groups.is_empty())?;
    let noun = figure.with(Clause { groups: vec![group.clone()], ..figure.clause.clone() });
    parts.give(Bound { comparand: Some(Comparand::Noun(Rc::new(noun), function)), ..bound.clone() }, [])
}
