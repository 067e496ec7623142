//! What a ranking or a condition on groups picks among, and whether it needs a query of its own.

use std::rc::Rc;

use itertools::Itertools;
use quern_plan::{Aggregate, Op};

use super::Draft;
use crate::outline::Outline;
use crate::phrase::{Clause, Condition, Noun, Operand, Term};
use crate::ranker::Feature;

pub(super) fn settle(outline: &Outline, draft: Draft) -> Vec<Draft> {
    let (noun, figures) = (&draft.noun, figures(&draft));
    if figures.is_empty() {
        return if draft.ranked().is_some() {
            among_rows(outline, draft)
        } else {
            vec![by_identity(outline, draft)]
        };
    }
    let mut drafts = Vec::new();
    let is_one_row = |term: &Term| {
        term.is_rows()
            || term.period.is_none() && term.plain().is_some_and(|id| outline.is_never_repeated(id))
    };
    let is_own_figure = |rows: &Term| {
        is_one_row(rows) && figures.iter().all(|it| outline.relation(rows.table, it.table).is_to_one())
    };
    let owner = noun.owner.as_ref().filter(|owner| !is_own_figure(owner) && !owner.is_measure());
    let plain = noun.heads.iter().filter(|head| !head.is_measure()).cloned().collect_vec();
    if !draft.keys.is_empty() {
        drafts.push(draft.with([Feature("picks among", "the groups")], |_| ()));
    } else if !plain.is_empty() && !plain.iter().any(is_own_figure) {
        let name = match (
            owner,
            plain.iter().any(|head| head.is_rows() || head.column().is_none_or(|id| outline.identifies(id))),
        ) {
            (None, _) => "what is shown",
            (Some(_), true) => "names, and not their owner",
            (Some(_), false) => "values, and not their owner",
        };
        let keys = plain.iter().filter(|head| head.is_rows()).chain(&noun.clause.groups).cloned().collect();
        drafts.push(draft.with([Feature("picks among", name)], |draft| draft.keys = keys));
    }
    // "How many cities have over 2 shops" counts what it picks among.
    let counted = noun
        .head()
        .filter(|head| head.is_count() && head.column().is_some() && owner.is_none())
        .map(Term::unaggregated);
    let Some(subject) = owner.or(counted.as_ref()).filter(|it| !draft.keys.contains(it)) else {
        return drafts;
    };
    let is_fixed = |head: &Term| {
        head == subject || subject.is_rows() && outline.relation(subject.table, head.table).is_to_one()
    };
    let are_its_figures = noun
        .heads
        .iter()
        .filter(|head| head.is_measure())
        .all(|head| figures.contains(&head) || !is_fixed(&head.unaggregated()));
    if draft.keys.is_empty()
        && plain.iter().all(is_fixed)
        && are_its_figures
        && (!plain.is_empty() || noun.heads.iter().all(|head| figures.contains(&head)))
    {
        drafts.push(draft.with([Feature("picks among", "the owner")], |draft| {
            draft.keys = [subject].into_iter().chain(&draft.noun.clause.groups).cloned().collect();
        }));
    } else {
        drafts.push(nested(
            &draft,
            subject,
            noun.clause.conditions.clone(),
            Feature("picks among", "the owner, in a query of its own"),
        ));
    }
    drafts
}

/// The aggregates that it ranks or tests by.
fn figures(draft: &Draft) -> Vec<&Term> {
    let tested =
        draft.noun.clause.conditions.iter().filter(|it| it.is_on_groups()).flat_map(Condition::terms);
    let ordered = draft.noun.clause.order.iter().flat_map(|by| &by.term).filter(|_| !draft.has_measure());
    tested.chain(draft.ranked()).chain(ordered).filter(|term| term.is_measure()).collect()
}

/// A ranking of rows comes before an aggregate of them, and before a list of their many linked rows.
fn among_rows(outline: &Outline, draft: Draft) -> Vec<Draft> {
    let (noun, Some(ranked)) = (&draft.noun, draft.ranked()) else { return Vec::new() };
    let subject = noun
        .owner
        .clone()
        .filter(|owner| owner.is_rows() && outline.relation(owner.table, ranked.table).is_to_one());
    let subject = subject.unwrap_or_else(|| Term::rows(ranked.table));
    let is_own = |table| outline.relation(subject.table, table).is_to_one();
    let is_across = noun.heads.iter().any(|head| !is_own(head.table));
    let mut drafts = Vec::new();
    if (draft.has_measure() || is_across) && !draft.is_per_group {
        let own = noun
            .clause
            .conditions
            .iter()
            .filter(|it| is_own(it.table()) || noun.heads.iter().all(|head| head.table != it.table()));
        let name =
            if draft.has_measure() { "rows, before a figure" } else { "rows, before their linked rows" };
        drafts.push(nested(&draft, &subject, own.cloned().collect(), Feature("picks among", name)));
    }
    if !draft.has_measure() && (!is_across || noun.clause.limit.is_none()) {
        drafts.push(draft);
    }
    drafts
}

fn nested(draft: &Draft, subject: &Term, conditions: Vec<Condition>, feature: Feature) -> Draft {
    draft.with([feature], |draft| {
        let outer = &mut draft.noun.clause;
        let inner =
            Clause { conditions, rank: outer.rank.take(), limit: outer.limit.take(), ..Clause::default() };
        outer.conditions.retain(|it| !it.is_on_groups());
        outer.conditions.push(Condition::Among(Rc::new(Noun::of(subject.clone()).with(inner))));
    })
}

/// Two rows may share a name, so a figure for each name is one for each row.
fn by_identity(outline: &Outline, mut draft: Draft) -> Draft {
    let measured =
        draft.noun.heads.iter().filter(|head| head.is_measure()).map(|head| head.table).collect_vec();
    if measured.is_empty() {
        return draft;
    }
    let named = draft
        .noun
        .heads
        .iter()
        .filter(|head| !head.is_measure() && head.column().is_none_or(|id| outline.is_label(id)));
    let rows =
        named.filter(|head| !measured.contains(&head.table)).map(|head| Term::rows(head.table)).collect_vec();
    draft.keys = crate::phrase::united(&draft.keys, &rows);
    if draft.noun.heads[0].overall.is_some() && draft.keys.is_empty() {
        draft.keys.extend(draft.noun.owner.clone().filter(|owner| !measured.contains(&owner.table)));
    }
    draft
}

/// "Fewer than 2 books" takes in the authors with none.
pub(super) fn count_those_with_none(outline: &Outline, draft: Draft) -> Vec<Draft> {
    let admits_zero = |condition: &Condition| match condition {
        Condition::Compare(term, Op::Lt | Op::Le, _) => term.is_count(),
        Condition::Compare(term, Op::Eq, Operand::Values(values)) => term.is_count() && values[0] == 0,
        Condition::Not(inner) => inner.term().is_some_and(Term::is_count),
        _ => false,
    };
    let clause = &draft.noun.clause;
    let is_fewest = clause
        .rank
        .as_ref()
        .is_some_and(|rank| !rank.is_highest() && rank.term.as_ref().is_some_and(Term::is_count));
    let is_averaged = draft
        .noun
        .heads
        .iter()
        .any(|head| head.is_count() && head.overall.is_some_and(|it| it != Aggregate::Max));
    let group = match () {
        () if clause.conditions.iter().any(admits_zero) => "a low count",
        () if is_fewest => "the fewest",
        () if is_averaged => "an average count",
        () => return vec![draft],
    };
    if let Some(keeps_empty) = clause.keeps_empty {
        return vec![Draft { keeps_empty, ..draft }];
    }
    let counted = draft.terms().find(|term| term.is_count()).map(|term| term.table);
    let listed = draft.keys.iter().chain(draft.noun.heads.iter().filter(|head| !head.is_measure()));
    if listed
        .map(|term| term.table)
        .all(|table| counted.is_none_or(|counted| outline.relation(table, counted).is_to_one()))
    {
        return vec![draft];
    }
    vec![
        draft.with([Feature(group, "takes in those with none")], |it| it.keeps_empty = true),
        draft.with([Feature(group, "leaves out those with none")], |_| ()),
    ]
}
