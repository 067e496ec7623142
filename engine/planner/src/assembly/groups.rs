//! What "each" does to a question, and what is aggregated without a word for it.

use quern_plan::{Aggregate, Op};

use super::Draft;
use crate::outline::Outline;
use crate::phrase::{Base, Condition, Operand, Term};
use crate::ranker::Feature;

pub(super) fn settle(outline: &Outline, mut draft: Draft) -> Vec<Draft> {
    // "The average price of genres" is one for each genre, or else it says nothing of them.
    let is_idle = |owner: &Term| {
        owner.column().is_some()
            && !draft.noun.clause.selects()
            && draft.terms().all(|term| term.column() != owner.column())
    };
    if draft.noun.owner.as_ref().is_some_and(is_idle) {
        let ignored =
            draft.with([Feature::skipped("a column that is named as an owner")], |it| it.noun.owner = None);
        let grouped = draft.with([Feature("each", "is left unsaid")], |it| {
            it.noun.clause.groups.extend(it.noun.owner.take())
        });
        return [ignored, grouped].into_iter().flat_map(|draft| settle(outline, draft)).collect();
    }
    let groups = draft.noun.clause.groups.clone();
    if groups.is_empty() {
        return with_sum_unsaid(outline, draft);
    }
    if draft.noun.heads.iter().any(|head| head.overall.is_some()) {
        draft.keys = std::mem::take(&mut draft.noun.clause.groups);
        // "The average monthly sales by region" is an average over months, for each region.
        let for_each = (groups.len() > 1).then(|| {
            draft.with([Feature("an average of groups", "for each of the others")], |draft| {
                show(outline, draft, &groups[1..]);
                let overall = draft.noun.heads.iter().find_map(|head| head.overall);
                draft
                    .noun
                    .heads
                    .iter_mut()
                    .filter(|head| head.is_measure())
                    .for_each(|head| head.overall = overall);
            })
        });
        return for_each.into_iter().chain([draft]).collect();
    }
    let grouped = |draft: &mut Draft| {
        draft.grouped = Some(draft.noun.table()).filter(|_| !draft.noun.clause.selects());
        show(outline, draft, &groups);
        draft.keys = std::mem::take(&mut draft.noun.clause.groups);
    };
    let has_own_rows = draft.noun.heads.iter().any(|head| !head.is_measure() && !groups.contains(head));
    if draft.noun.clause.rank.is_some() {
        let within = has_own_rows.then(|| {
            draft.with([Feature("each", "has its own ranking")], |draft| {
                show(outline, draft, &groups);
                draft.is_per_group = true;
            })
        });
        let among = draft.has_measure().then(|| draft.with([Feature("each", "is ranked")], grouped));
        return within.into_iter().chain(among).collect();
    }
    // "Orders and revenue by month" counts them.
    let is_counted =
        |head: &Term| head.is_rows() && !groups.contains(head) && outline.label(head.table).is_empty();
    if draft.noun.heads.iter().any(is_counted)
        && draft.noun.heads.iter().any(|head| head.is_measure() || outline.is_amount(head))
        && !groups.iter().any(Term::is_rows)
    {
        let counted = draft.with([Feature("rows beside a figure", "are counted")], |draft| {
            draft
                .noun
                .heads
                .iter_mut()
                .filter(|it| is_counted(it))
                .for_each(|it| it.aggregate = Some(Aggregate::Count));
        });
        return settle(outline, counted);
    }
    if draft.has_measure() {
        // Beside a figure, a quantity is one too.
        let is_amount =
            |head: &Term| outline.is_amount(head) && !groups.contains(head) && !outline.is_level(head);
        let added = draft.noun.heads.iter().any(is_amount).then(|| {
            draft.with([Feature("a quantity beside a figure", "is added up")], |draft| {
                draft
                    .noun
                    .heads
                    .iter_mut()
                    .filter(|it| is_amount(it))
                    .for_each(|it| it.aggregate = Some(Aggregate::Sum));
                grouped(draft);
            })
        });
        return added.into_iter().chain([draft.with([], grouped)]).collect();
    }
    let mut drafts = Vec::new();
    let is_quantity = |head: &Term| !groups.contains(head) && outline.is_amount(head);
    let is_detail = groups.iter().all(|group| {
        group.is_rows()
            && draft.noun.heads.iter().all(|head| outline.relation(group.table, head.table).is_to_one())
    });
    if draft.noun.heads.iter().any(is_quantity) && !is_detail {
        let kind = draft
            .noun
            .heads
            .iter()
            .find(|head| is_quantity(head))
            .map_or("", |head| outline.kind_of_quantity(head));
        for (function, name) in [(Aggregate::Sum, "a sum"), (Aggregate::Avg, "an average")] {
            drafts.push(draft.with(
                [Feature("each, with no aggregate said", name), Feature(kind, name)],
                |draft| {
                    draft
                        .noun
                        .heads
                        .iter_mut()
                        .filter(|head| is_quantity(head))
                        .for_each(|head| head.aggregate = Some(function));
                    grouped(draft);
                },
            ));
        }
    }
    if draft.noun.head().is_some_and(Term::is_rows) && !is_detail {
        drafts.push(draft.with([Feature("each", "has a count unsaid")], |draft| {
            draft.noun.heads[0].aggregate = Some(Aggregate::Count);
            grouped(draft);
        }));
    }
    // With nothing to aggregate, it only says whose the columns are.
    let listed = |draft: &mut Draft| {
        draft.noun.clause.groups.clear();
        if let Some(rows) = groups.iter().find(|group| group.is_rows()) {
            draft.noun.clause = draft.noun.as_clause();
            draft.noun.owner = Some(rows.clone());
        }
    };
    let kind = if is_detail { "each row, with its own columns" } else { "each, with a list" };
    drafts.push(draft.with([Feature(kind, "is shown")], |draft| {
        show(outline, draft, &groups);
        listed(draft);
    }));
    if groups.iter().all(Term::is_rows) {
        drafts.push(draft.with([Feature(kind, "is not shown")], listed));
    }
    drafts
}

/// "Sales in 2024" asks for one figure.
fn with_sum_unsaid(outline: &Outline, draft: Draft) -> Vec<Draft> {
    let noun = &draft.noun;
    let is_quantity = noun.head().and_then(Term::plain).is_some_and(|id| outline.is_quantity(id));
    let is_measured = matches!(noun.heads[0].base, Base::Measured(..));
    if !is_quantity || is_measured || noun.is_distinct || !noun.clause.only_filters() {
        return vec![draft];
    }
    let is_dated = noun
        .clause
        .conditions
        .iter()
        .any(|it| it.term().is_some_and(|term| super::dates::is_date(outline, term)));
    let name = match (noun.owner.is_some(), is_dated) {
        (true, _) => "is added up, though its rows are named",
        (false, true) => "is added up for a period",
        (false, false) => "is added up",
    };
    vec![
        draft.with(
            [
                Feature::guessed("a sum with no word for it"),
                Feature("a quantity alone", name),
                Feature(outline.kind_of_quantity(&noun.heads[0]), "a sum"),
            ],
            |it| it.noun.heads[0].aggregate = Some(Aggregate::Sum),
        ),
        draft,
    ]
}

/// A group is shown before its figures, unless a head shows it already.
fn show(outline: &Outline, draft: &mut Draft, groups: &[Term]) {
    let shows = |head: &Term, group: &Term| {
        let refers = |from: &Term, to: &Term| {
            from.plain().and_then(|id| outline.schema.referred(id)).is_some_and(|key| key.table == to.table)
        };
        let is_its_own = head.table == group.table && !head.is_measure();
        head == group
            || group.is_rows() && (is_its_own || refers(head, group))
            || refers(group, head) && !head.is_measure()
    };
    let heads = &mut draft.noun.heads;
    let lacking: Vec<_> =
        groups.iter().filter(|group| !heads.iter().any(|head| shows(head, group))).cloned().collect();
    for group in &lacking {
        let is_beside_columns = heads.iter().any(|head| !head.is_measure());
        draft.features.extend(is_beside_columns.then_some(Feature(
            "each",
            if group.is_rows() { "adds its rows to other columns" } else { "adds its column to others" },
        )));
    }
    heads.splice(0..0, lacking);
}

/// "The author with the most pages" may mean in all, on average, or in one book.
pub(super) fn aggregate_over_many(outline: &Outline, draft: Draft) -> Vec<Draft> {
    let subject = draft.noun.subject().clone();
    let is_spread = |term: &Term| {
        let is_category =
            subject.plain().is_some_and(|id| !outline.identifies(id) && !outline.is_quantity(id))
                && draft.noun.head().is_some();
        let is_many = !outline.relation(subject.table, term.table).is_to_one()
            || is_category
            || subject.period.is_some();
        outline.is_amount(term) && !subject.is_measure() && (is_many || !draft.keys.is_empty())
    };
    let mut drafts = vec![draft.clone()];
    let mut branch = |group: &'static str, term: &Term, set: &dyn Fn(&mut Draft, Term)| {
        let shown = draft.noun.heads.iter().find(|head| head.is_measure() && head.unaggregated() == *term);
        let is_category = if subject.is_rows() { "one row's, of rows" } else { "one row's, of a value" };
        let mut ways = vec![
            (term.clone(), is_category),
            (term.aggregated(Aggregate::Sum), "a sum"),
            (term.aggregated(Aggregate::Avg), "an average"),
        ];
        ways.extend(shown.map(|shown| (shown.clone(), "the figure that is shown")));
        if matches!(term.base, Base::Measured(..)) {
            ways.remove(1);
        }
        let kind = outline.kind_of_quantity(term);
        let each = |draft: &Draft| {
            ways.iter()
                .map(|(term, name)| {
                    let features = match (&term.base, term.is_measure()) {
                        (Base::Measured(..), true) => Vec::new(),
                        (Base::Measured(..), false) => {
                            vec![Feature::implausible("one measurement for its group")]
                        }
                        _ => vec![Feature(group, name), Feature(kind, name)],
                    };
                    draft.with(features, |draft| set(draft, term.clone()))
                })
                .collect::<Vec<_>>()
        };
        drafts = drafts.iter().flat_map(each).collect();
    };
    if let Some(term) = draft.ranked().filter(|term| is_spread(term)) {
        let is_few = draft.noun.clause.limit.is_some();
        branch(
            if is_few { "a top few over many rows as" } else { "quantity ranked over many rows as" },
            term,
            &|draft, term| {
                let Some(rank) = &mut draft.noun.clause.rank else { return };
                draft
                    .noun
                    .heads
                    .iter_mut()
                    .filter(|head| Some(&**head) == rank.term.as_ref())
                    .for_each(|head| *head = term.clone());
                rank.term = Some(term);
            },
        );
    }
    if let Some(term) =
        draft.noun.clause.order.first().and_then(|by| by.term.as_ref()).filter(|term| is_spread(term))
    {
        branch("quantity ordered over many rows as", term, &|draft, term| {
            draft.noun.clause.order[0].term = Some(term)
        });
    }
    for (at, condition) in draft.noun.clause.conditions.iter().enumerate().take(3) {
        let Condition::Compare(term, op, Operand::Values(_)) = condition else { continue };
        if *op != Op::Eq
            && !draft.noun.clause.is_of_one_row
            && is_spread(term)
            && !outline.relation(subject.table, term.table).is_to_one()
        {
            let is_named = draft.noun.clause.named.contains(&term.table);
            branch(
                if is_named {
                    "quantity tested over named rows as"
                } else {
                    "quantity tested over many rows as"
                },
                term,
                &|draft, term| {
                    if let Condition::Compare(own, ..) = &mut draft.noun.clause.conditions[at] {
                        *own = term;
                    }
                },
            );
        }
    }
    drafts
}
