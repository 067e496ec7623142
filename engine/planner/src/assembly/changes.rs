//! What a change is from and to, and what it is broken down by when the question asks why.

use std::rc::Rc;

use itertools::Itertools;
use quern_core::wording::as_text;
use quern_plan::{Aggregate, Baseline, Change, Expr, Filter, Op, Period, Plan, Shown, ValueKind, calendar};

use super::dates::{is_date, main_date};
use super::trends::{make_series, period_shown, replace_figures, sides};
use super::{Draft, own_figure};
use crate::language::Cue;
use crate::marks::Marks;
use crate::outline::Outline;
use crate::phrase::{Base, Condition, Operand, Term};
use crate::ranker::Feature;

const MOST_DIMENSIONS: usize = 10;
/// A text with more values than this is no dimension, unless it names rows.
const MOST_VALUES: usize = 60;

pub(super) fn settle(outline: &Outline, mut draft: Draft) -> Option<Draft> {
    let marks = draft.noun.clause.marks;
    let shown = if marks.has(&[Cue::Percentage, Cue::Growth]) && !marks.has(&[Cue::Why]) {
        Shown::Percentage
    } else {
        Shown::Difference
    };
    if let Some([after, before]) = two_sides(outline, &mut draft) {
        draft.features.push(Feature("a change", "between two sides"));
        replace_figures(outline, &mut draft, |term, _| {
            let side = |side: &Condition| own_figure(outline, term, std::slice::from_ref(side)).map(Box::new);
            Some(Change { of: side(&after)?, against: Baseline::Figure(side(&before)?), shown }.into())
        })?;
    } else if marks.has(&[Cue::More, Cue::Less]) && !marks.has(&[Cue::Previous]) {
        return None;
    } else {
        let against = previous(outline, &mut draft)?;
        draft.features.push(Feature("a change", "against the period before"));
        replace_figures(outline, &mut draft, |_, of| {
            Some(Change { of: Box::new(of), against: against.clone(), shown }.into())
        })?;
    }
    if !marks.has(Marks::CHANGE) && !marks.has(&[Cue::Percentage]) {
        show_both_sides(&mut draft);
    }
    follow_direction(&mut draft);
    if marks.has(&[Cue::Why]) {
        draft.explained_by = std::mem::take(&mut draft.noun.clause.groups);
        if draft.explained_by.is_empty() {
            draft.explained_by = dimensions(outline, &draft);
        }
        return (!draft.explained_by.is_empty()).then_some(draft);
    }
    Some(draft)
}

/// Takes them out of the conditions. A change in time is towards the later, unless one is said to be more than the other.
fn two_sides(outline: &Outline, draft: &mut Draft) -> Option<[Condition; 2]> {
    let (marks, is_series) = (draft.noun.clause.marks, period_shown(outline, draft).is_some());
    let (mut sides, mut others) = sides(&draft.noun.clause.conditions);
    let is_range =
        |it: &Condition| matches!(it, Condition::Compare(term, Op::Between, _) if is_date(outline, term));
    let first_day = |side: &Condition| match side {
        Condition::Compare(_, _, Operand::Values(values)) => {
            outline.schema.calendar.bounds(&as_text(&values[0]))
        }
        _ => None,
    };
    if sides.is_empty() && !is_series && marks.step.or(marks.to_date).is_none() {
        let Condition::Compare(date, _, Operand::Values(ends)) =
            others.remove(others.iter().position(is_range)?)
        else {
            return None;
        };
        // "The last 30 days" are one period, and not two days.
        let is_days = calendar::period_of(&as_text(&ends[0])) == Some(Period::Day);
        let is_standing = draft.terms().any(|term| outline.is_standing(term));
        let op = if is_days { is_standing.then_some(Op::Le)? } else { Op::Eq };
        sides = ends.iter().map(|end| Condition::compare(date.clone(), op, [end.clone()])).collect();
    }
    let is_in_time = is_date(outline, sides.first()?.term()?);
    if is_in_time
        && (is_series
            || sides[0].term()?.period.is_some() && sides[0].term()?.period == Some(Period::MonthOfYear))
    {
        return None;
    }
    if is_in_time && !marks.has(&[Cue::More, Cue::Less]) {
        sides.sort_by_key(|side| std::cmp::Reverse(first_day(side)));
    } else if !is_in_time && !marks.has(&[Cue::More, Cue::Less, Cue::Change]) || marks.step.is_some() {
        return None;
    }
    let sides = sides.try_into().ok()?;
    draft.noun.clause.conditions = others;
    Some(sides)
}

/// It looks back by the step that is said, or else by the period that is shown or named.
fn previous(outline: &Outline, draft: &mut Draft) -> Option<Baseline> {
    let (date, marks) = (main_date(outline, draft)?, draft.noun.clause.marks);
    let is_on_date = |it: &&Condition| it.term().is_some_and(|term| term.column() == date.column());
    let dated = draft.noun.clause.conditions.iter().filter(is_on_date).at_most_one().ok()?.cloned();
    let named = match &dated {
        Some(Condition::Compare(term, Op::Eq, Operand::Values(values))) if values.len() == 1 => {
            match term.period {
                Some(Period::MonthOfYear) => {
                    draft.noun.clause.conditions.push(in_its_latest_year(outline, term, &values[0])?);
                    Some(Period::Month)
                }
                _ => calendar::period_of(&as_text(&values[0])),
            }
        }
        _ => marks.to_date,
    };
    let shown = period_shown(outline, draft);
    let step = marks.step.or(shown).or(named);
    let is_longer = |period: Period| period.days() > step.and_then(Period::days);
    if shown.is_some()
        || named.is_none_or(is_longer)
            && (dated.is_none() || named.is_some() || marks.has(&[Marks::SUCCESSIVE]))
    {
        make_series(outline, draft, step)?;
    }
    let period = step.or(period_shown(outline, draft)).filter(|_| !shown.is_some_and(is_longer))?;
    Some(Baseline::Previous { date: Box::new(own_figure(outline, &date, &[])?), period })
}

/// "In March" means the last March that has rows.
fn in_its_latest_year(outline: &Outline, month: &Term, number: &serde_json::Value) -> Option<Condition> {
    let (year, stored) =
        (Term { period: Some(Period::Year), ..month.clone() }, outline.expr(month.column()?));
    let latest = Plan {
        from: outline.schema.table_name(month.table),
        select: vec![stored.clone().with_period(year.period).aggregated(Aggregate::Max)],
        filters: vec![Filter::compare(stored.with_period(month.period), Op::Eq, [number.clone()])],
        ..Plan::default()
    };
    Some(Condition::Given(Rc::new(Filter::versus(own_figure(outline, &year, &[])?, Op::Eq, latest)), year))
}

/// "Sales against last year" asks for both, and for the difference.
fn show_both_sides(draft: &mut Draft) {
    let with_sides = |head: &Term| match head.expression() {
        Some(Expr::Change(change)) => {
            let side = |shown| Term::computed(head.table, Change { shown, ..change.clone() });
            [Shown::After, Shown::Before, Shown::Difference].map(side).into()
        }
        _ => vec![head.clone()],
    };
    draft.noun.heads = draft.noun.heads.iter().flat_map(with_sides).collect();
}

/// The biggest fall is the lowest change, and is among those below zero.
fn follow_direction(draft: &mut Draft) {
    let clause = &mut draft.noun.clause;
    let (is_fall, is_rise) = (clause.marks.has(&[Cue::Fall]), clause.marks.has(&[Cue::Rise]));
    let Some(rank) = clause.rank.as_mut().filter(|_| is_fall != is_rise) else { return };
    if is_fall {
        rank.cue = if rank.is_highest() { Cue::Lowest } else { Cue::Highest };
    }
    let op = if is_fall { Op::Lt } else { Op::Gt };
    clause.conditions.extend(rank.term.clone().map(|change| Condition::compare(change, op, [0.into()])));
}

/// What each row of every fact has one value of, nearest first: the rows that it belongs to, and their categories.
fn dimensions(outline: &Outline, draft: &Draft) -> Vec<Term> {
    let facts = outline.facts(draft.terms());
    let is_shared = |table: &usize| {
        let is_one = |route: &quern_plan::Route| outline.relation_along(route).is_to_one();
        facts.iter().all(|fact| matches!(&outline.routes(fact.table, *table)[..], [only] if is_one(only)))
    };
    let tables = outline
        .tables()
        .filter(is_shared)
        .sorted_by_key(|table| outline.routes(facts[0].table, *table)[0].len());
    let of_table = |table: usize| {
        let is_category = move |id: &quern_plan::ColumnId| {
            let values = outline.schema.column(*id).distinct_count();
            outline.kind(*id) == ValueKind::Text
                && (2..=MOST_VALUES).contains(&values)
                && !outline.is_key(*id)
                && !outline.is_label(*id)
                && values as u64 * 2 <= outline.schema.tables[table].rows
        };
        let is_named = !outline.label(table).is_empty() && facts.iter().all(|fact| fact.table != table);
        let rows = is_named.then(|| Term::new(table, Base::FullName));
        rows.into_iter().chain(outline.schema.columns_of(table).filter(is_category).map(Term::of)).enumerate()
    };
    let is_fixed = |term: &Term| {
        let pinned = draft
            .noun
            .clause
            .conditions
            .iter()
            .filter(|it| it.allowed().is_some_and(|values| values.len() == 1));
        pinned
            .filter_map(|it| it.term()?.column())
            .any(|id| Some(id) == term.column() || id.table == term.table && outline.is_label(id))
    };
    // Each table has its turn before any has a second.
    let in_turn = tables.flat_map(of_table).sorted_by_key(|(turn, _)| *turn).map(|(_, term)| term);
    in_turn.filter(|term| !is_fixed(term)).take(MOST_DIMENSIONS).collect()
}
