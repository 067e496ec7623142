//! Which date a period is about, and where a period "to date" begins and ends.

use itertools::Itertools;
use quern_core::wording::as_text;
use quern_plan::{ColumnId, Fact, Op, Period};

use super::Draft;
use crate::language::Cue;
use crate::marks::Marks;
use crate::outline::{Outline, Relation};
use crate::phrase::{Base, Condition, Operand, Term};
use crate::ranker::Feature;

pub(super) fn is_date(outline: &Outline, term: &Term) -> bool {
    term.plain().is_some_and(|id| outline.is_temporal(id))
}

fn date_of(outline: &Outline, fact: &Fact) -> Option<ColumnId> {
    fact.date.or_else(|| outline.date_of(fact.table))
}

/// The date that its periods are of, or else the one that its figures go by.
pub(super) fn main_date(outline: &Outline, draft: &Draft) -> Option<Term> {
    let clause = &draft.noun.clause;
    let tested = clause
        .conditions
        .iter()
        .filter(|it| matches!(it, Condition::Compare(_, _, Operand::Values(it)) if !it.is_empty()));
    let mut said = clause.groups.iter().chain(&draft.noun.heads).chain(tested.filter_map(Condition::term));
    let said = said.find(|term| is_date(outline, term)).map(|term| Term { period: None, ..term.clone() });
    said.or_else(|| {
        let dates: Vec<_> =
            outline.facts(draft.terms()).iter().map(|fact| date_of(outline, fact)).collect::<Option<_>>()?;
        Some(own_date(*dates.first()?, &dates))
    })
}

fn own_date(id: ColumnId, dates: &[ColumnId]) -> Term {
    let all = dates.iter().copied().unique().collect_vec();
    if all.len() > 1 { Term::new(id.table, Base::OwnDate(id.column, all.into())) } else { Term::of(id) }
}

/// It ends with the day that is named, or else today.
pub(super) fn count_to_date(outline: &Outline, mut draft: Draft) -> Vec<Draft> {
    let Some(period) = draft.noun.clause.marks.to_date else { return vec![draft] };
    let (calendar, Some(date)) = (outline.schema.calendar, main_date(outline, &draft)) else {
        return Vec::new();
    };
    let clause = &mut draft.noun.clause;
    let (said, others): (Vec<_>, Vec<_>) = clause
        .conditions
        .drain(..)
        .partition(|it| it.term().is_some_and(|term| term.column() == date.column()));
    let last = match &said[..] {
        [] => Some(outline.today),
        [Condition::Compare(_, Op::Le | Op::Eq, Operand::Values(values))] if values.len() == 1 => {
            let days = calendar
                .bounds(&as_text(&values[0]))
                .and_then(|(first, after)| Some((first, after.pred_opt()?)));
            days.map(
                |(first, last)| if (first..=last).contains(&outline.today) { outline.today } else { last },
            )
        }
        _ => None,
    };
    let Some(((first, _), last)) = last.and_then(|last| calendar.days_around(last, period)).zip(last) else {
        return Vec::new();
    };
    let days = Condition::compare(date, Op::Between, [first, last].map(|day| day.to_string().into()));
    clause.conditions = [others, vec![days]].concat();
    if !clause.groups.iter().any(|group| group.period.is_some()) || clause.marks.has(Marks::CHANGE) {
        return vec![draft];
    }
    let running = draft.with([Feature("to date", "is a running total")], |it| {
        it.noun.clause.marks.cues = it.noun.clause.marks.cues.and(Cue::Running);
    });
    vec![running, draft.with([Feature("to date", "is each period's own")], |_| ())]
}

/// One period must reach each of several fact tables, by its own date.
pub(super) fn reach_each_fact(outline: &Outline, mut draft: Draft) -> Vec<Draft> {
    let facts = outline.facts(draft.terms());
    let dates = facts.iter().filter_map(|fact| date_of(outline, fact)).unique().collect_vec();
    let is_plain = |term: &Term| {
        matches!(term.base, Base::Column(_)) && term.plain().is_some_and(|id| dates.contains(&id))
    };
    let Some(id) =
        draft.terms().find(|term| is_plain(term)).and_then(Term::column).filter(|_| dates.len() > 1)
    else {
        return vec![draft];
    };
    let as_said = draft.clone();
    let replace = |term: &mut Term| {
        if let Some(id) = term.plain().filter(|_| is_plain(term)) {
            let period = term.period.or(outline.is_year(id).then_some(Period::Year));
            *term = Term { period, ..own_date(id, &dates) };
        }
    };
    draft.figures_mut().for_each(replace);
    draft.tested_mut().for_each(replace);
    draft.keys.iter_mut().chain(&mut draft.noun.clause.groups).for_each(replace);
    // "Customers and their orders in May" may count the customers who have such orders.
    let is_below = |fact: &Fact| {
        matches!(
            outline.relation(fact.table, id.table),
            Relation::Same | Relation::Child | Relation::Descendant
        )
    };
    [draft].into_iter().chain(facts.iter().all(is_below).then_some(as_said)).collect()
}

/// A date that is not named is the one that the figure goes by.
pub(super) fn weigh(outline: &Outline, mut draft: Draft) -> Vec<Draft> {
    let own = outline.facts(draft.terms()).iter().filter_map(|fact| date_of(outline, fact)).collect_vec();
    let is_declared = own.iter().any(|id| outline.schema.tables[id.table].date.is_some());
    let is_metric = draft.terms().any(|term| term.is_measure() && term.aggregate.is_none());
    let dates = draft.terms().filter(|term| is_date(outline, term)).filter_map(Term::column).unique();
    let features = dates.filter(|_| !own.is_empty()).map(|id| {
        match (own.contains(&id), outline.told_dates.borrow().contains(&id)) {
            (true, _) => Feature("the date", "is the figure's own"),
            (false, true) => Feature("the date", "is another that is named"),
            (false, false) if is_declared || is_metric => {
                Feature::implausible("an unnamed date that is not the figure's")
            }
            (false, false) => Feature("the date", "is another"),
        }
    });
    let is_unnamed = |id: &ColumnId| !outline.told_dates.borrow().contains(id);
    let all = draft
        .terms()
        .filter(|term| is_date(outline, term) && !matches!(term.base, Base::OwnDate(..)))
        .filter_map(Term::column)
        .unique()
        .collect_vec();
    let mixed = (all.len() > 1 && all.iter().any(is_unnamed))
        .then_some(Feature::implausible("an unnamed date, beside another"));
    let is_of_a_name = |id: &ColumnId| {
        is_unnamed(id)
            && !own.contains(id)
            && !outline.is_mentioned(id.table)
            && outline.is_of_people(id.table)
    };
    let personal =
        all.iter().any(is_of_a_name).then_some(Feature::implausible("an unnamed date of unnamed people"));
    let features = features.chain(mixed).chain(personal).collect_vec();
    draft.features.extend(features);
    vec![draft]
}
