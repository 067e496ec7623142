//! What a question's marks make of its figure: a running total, a moving average, or two things side by side.

use itertools::Itertools;
use quern_core::wording::as_text;
use quern_plan::{Aggregate, Expr, MovingAverage, Op, Period, RunningTotal, Sign, calendar};

use super::dates::{is_date, main_date};
use super::{Draft, changes, own_figure};
use crate::language::Cue;
use crate::marks::Marks;
use crate::outline::Outline;
use crate::phrase::{Condition, Operand, Term, united};
use crate::ranker::Feature;

/// "The growth in kilos" is of their total, and that "in orders" of their number.
pub(super) fn make_figures(outline: &Outline, mut draft: Draft) -> Vec<Draft> {
    if !draft.noun.clause.marks.is_trend() {
        return vec![draft];
    }
    let mut features = Vec::new();
    for term in draft.figures_mut().filter(|term| outline.is_amount(term)) {
        let is_level = outline.is_level(term);
        features.extend(is_level.then_some(Feature::doubt("a trend of a level, with no aggregate said")));
        term.aggregate = Some(if is_level { Aggregate::Avg } else { Aggregate::Sum });
    }
    if !draft.terms().any(Term::is_measure) && draft.noun.head().is_some_and(Term::is_rows) {
        features.push(Feature("a trend", "of rows"));
        draft.noun.heads[0].aggregate = Some(Aggregate::Count);
    }
    draft.features.extend(features);
    Vec::from_iter(draft.terms().any(Term::is_measure).then(|| draft.clone()))
}

pub(super) fn settle(outline: &Outline, draft: Draft) -> Vec<Draft> {
    let marks = draft.noun.clause.marks;
    let is_change =
        marks.has(Marks::CHANGE) || marks.has(&[Cue::Previous, Marks::SUCCESSIVE, Cue::Percentage]);
    let settled =
        match (is_change, marks.has(&[Cue::Running]), marks.has(&[Cue::Moving]), marks.has(&[Cue::Versus])) {
            (true, false, false, _) => changes::settle(outline, draft),
            (false, true, false, false) => running_total(outline, draft),
            (false, false, true, false) => moving_average(outline, draft),
            (false, false, false, true) => side_by_side(outline, draft),
            (false, false, false, false) => marks.step.is_none().then_some(draft),
            _ => None,
        };
    Vec::from_iter(settled)
}

/// The period that it is grouped by.
pub(super) fn period_shown(outline: &Outline, draft: &Draft) -> Option<Period> {
    let keys = draft.noun.clause.groups.iter().chain(&draft.noun.heads).filter(|term| is_date(outline, term));
    let period =
        |key: &Term| key.period.or(key.column().filter(|id| outline.is_year(*id)).map(|_| Period::Year));
    keys.filter_map(|key| period(key).or(Some(Period::Day))).min_by_key(|period| period.days())
}

/// Groups by a period where the question names none, and gives the date's expression.
pub(super) fn make_series(outline: &Outline, draft: &mut Draft, period: Option<Period>) -> Option<Expr> {
    let date = main_date(outline, draft)?;
    if period_shown(outline, draft).is_none() {
        draft.features.extend(period.is_none().then_some(Feature::doubt("a series, and no period")));
        draft.noun.clause.groups.push(Term { period: period.or(Some(Period::Month)), ..date.clone() });
    }
    let period = period_shown(outline, draft);
    let keys = draft.noun.clause.groups.iter_mut().chain(&mut draft.noun.heads);
    keys.filter(|key| **key == date).for_each(|key| key.period = period);
    own_figure(outline, &date, &[])
}

/// Puts what `make` makes of each figure in its place.
pub(super) fn replace_figures(
    outline: &Outline,
    draft: &mut Draft,
    make: impl Fn(&Term, Expr) -> Option<Expr>,
) -> Option<()> {
    let replace = |term: &mut Term| {
        let made = Term::computed(term.table, make(term, own_figure(outline, term, &[])?)?);
        *term = Term { overall: term.overall, ..made };
        Some(())
    };
    let is_shown = draft.figures_mut().any(|term| term.is_measure());
    draft.figures_mut().filter(|term| term.is_measure()).try_for_each(replace)?;
    if !is_shown {
        return draft.tested_mut().filter(|term| term.is_measure()).try_for_each(replace);
    }
    // "Rose" and "fell" hold the change against zero, whatever else is shown.
    let is_zero = |values: &[serde_json::Value]| matches!(values, [only] if *only == 0);
    draft.noun.clause.conditions.iter_mut().try_for_each(|condition| match condition {
        Condition::Compare(term, Op::Gt | Op::Lt, Operand::Values(values))
            if term.is_measure() && is_zero(values) =>
        {
            replace(term)
        }
        _ => Some(()),
    })
}

fn running_total(outline: &Outline, mut draft: Draft) -> Option<Draft> {
    let date = Box::new(make_series(outline, &mut draft, None)?);
    replace_figures(outline, &mut draft, |_, of| {
        Some(RunningTotal { of: Box::new(of), date: date.clone(), within: None }.into())
    })?;
    Some(draft)
}

fn moving_average(outline: &Outline, mut draft: Draft) -> Option<Draft> {
    let Marks { step, length, .. } = draft.noun.clause.marks;
    let (date, length) = (Box::new(make_series(outline, &mut draft, step)?), length?);
    let period = period_shown(outline, &draft).filter(|shown| shown.days() == step.and_then(Period::days))?;
    replace_figures(outline, &mut draft, |_, of| {
        Some(MovingAverage { of: Box::new(of), date: date.clone(), period, length }.into())
    })?;
    Some(draft)
}

/// The conditions that give one term different values, in the order in which they were said, and the others.
pub(super) fn sides(conditions: &[Condition]) -> (Vec<Condition>, Vec<Condition>) {
    let is_side = |it: &Condition| matches!(it, Condition::Compare(_, Op::Eq | Op::Between, _));
    let has_rival = |one: &Condition| {
        is_side(one) && conditions.iter().any(|it| it != one && is_side(it) && it.term() == one.term())
    };
    let term = conditions.iter().find(|it| has_rival(it)).and_then(Condition::term);
    conditions.iter().cloned().partition(|it| has_rival(it) && it.term() == term)
}

/// Two values give a row each. A figure beside its budget also gives how far it is from that.
fn side_by_side(outline: &Outline, mut draft: Draft) -> Option<Draft> {
    let (sides, others) = sides(&draft.noun.clause.conditions);
    let Some(term) = sides.first().and_then(Condition::term) else {
        let (one, other) = draft.noun.heads.iter().filter(|head| head.is_measure()).collect_tuple()?;
        let (actual, budget) = if outline.is_benchmark(one) { (other, one) } else { (one, other) };
        if outline.is_benchmark(budget) && !outline.is_benchmark(actual) {
            let variance =
                own_figure(outline, actual, &[])?.combined(Sign::Minus, own_figure(outline, budget, &[])?);
            draft.noun.heads.push(Term::computed(actual.table, variance));
        }
        return Some(draft);
    };
    let values = sides.iter().try_fold(Vec::new(), |all, side| Some(united(&all, side.allowed()?)))?;
    let mut group = term.clone();
    if is_date(outline, term) && term.period.is_none() && !outline.is_year(term.column()?) {
        group.period =
            Some(values.iter().map(|value| calendar::period_of(&as_text(value))).all_equal_value().ok()??);
    }
    if !is_date(outline, term) || period_shown(outline, &draft).is_none() {
        draft.noun.clause.groups = united(&draft.noun.clause.groups, &[group]);
    }
    draft.noun.clause.conditions = [others, vec![Condition::compare(term.clone(), Op::Eq, values)]].concat();
    Some(draft)
}
