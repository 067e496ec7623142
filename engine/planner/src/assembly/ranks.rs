//! What is ranked or ordered by, where the words do not say.

use itertools::Itertools;
use quern_plan::Aggregate;

use super::Draft;
use crate::language::Cue;
use crate::outline::{Outline, Relation};
use crate::phrase::{Rank, Sorting, Term};
use crate::ranker::{Feature, Features};

const MOST_MEASURES_OFFERED: usize = 3;

/// "The most common", "top 3 by price", "the first five".
pub(super) fn name_the_measure(outline: &Outline, mut draft: Draft) -> Vec<Draft> {
    let (is_plural, clause) = (draft.noun.is_plural, &mut draft.noun.clause);
    if clause.rank.is_none() && clause.limit.is_none() {
        return vec![draft];
    }
    let (rank, sorting) = (clause.rank.clone(), clause.order.first().cloned().unwrap_or_default());
    let ranked = |draft: &Draft, is_highest: bool, term: Term, features: Features| {
        let cue = if is_highest { Cue::Highest } else { Cue::Lowest };
        draft.with(features, |it| {
            it.noun.clause.rank = Some(Rank { cue, term: Some(term), is_implied: false })
        })
    };
    match (rank, sorting.term) {
        // "The longest rivers, from longest to shortest" are all of them.
        (Some(Rank { term: Some(own), .. }), ordered)
            if clause.limit.is_none()
                && (sorting.is_descending.is_some() || is_plural && ordered.is_some())
                && ordered.as_ref().is_none_or(|it| *it == own) =>
        {
            let all = draft.with([Feature("rank", "is only an order")], |it| {
                let told = it.noun.clause.rank.take().map(|rank| rank.is_highest());
                it.noun.clause.order[0] =
                    Sorting { term: Some(own), is_descending: sorting.is_descending.or(told) };
            });
            vec![all, draft.with([Feature::doubt("one row, in an order")], |_| ())]
        }
        (Some(Rank { term: Some(own), .. }), ordered) => {
            if ordered.is_some_and(|ordered| ordered == own) && sorting.is_descending.is_none() {
                clause.order.remove(0);
            }
            draft.shows_rank =
                clause.limit.is_some() && clause.marks.is_trend() && !clause.marks.has(&[Cue::RunnerUp]);
            vec![draft]
        }
        (rank, Some(mut term)) => {
            // What sells best is what adds up to the most.
            if clause.marks.has(&[Cue::BestSelling]) && !term.is_measure() {
                let is_sold = outline.is_amount(&term)
                    && !outline.is_level(&term)
                    && outline.label(term.table).is_empty();
                draft
                    .features
                    .extend((!is_sold).then_some(Feature::doubt("best-selling, by what is not sold")));
                term.aggregate = is_sold.then_some(Aggregate::Sum);
            }
            clause.order.remove(0);
            draft.shows_rank = clause.limit.is_some() && !clause.marks.has(&[Cue::RunnerUp]);
            let told = rank.filter(|rank| rank.cue != Cue::First).map(|rank| rank.is_highest());
            match sorting.is_descending.or(told) {
                Some(is_highest) => {
                    vec![ranked(&draft, is_highest, term, vec![Feature("rank", "by its order")])]
                }
                None => [true, false]
                    .map(|it| {
                        ranked(&draft, it, term.clone(), vec![Feature::unlikely("a rank with no direction")])
                    })
                    .into(),
            }
        }
        // "Whose sales fell the most" asks for the owner.
        (Some(rank), None)
            if draft.noun.head().is_some_and(Term::is_measure) && draft.noun.clause.groups.is_empty() =>
        {
            let Some(owner) = draft.noun.owner.take() else { return Vec::new() };
            let figure = std::mem::replace(&mut draft.noun.heads[0], owner);
            vec![ranked(
                &draft,
                rank.is_highest(),
                figure,
                vec![Feature::distance("an owner that is ranked by its figure")],
            )]
        }
        (Some(rank), None) => {
            let clause = &draft.noun.clause;
            draft.shows_rank = clause.limit.is_some() && clause.marks.has(&[Cue::BestSelling]);
            let measures = unnamed_measures(outline, &draft, rank.cue).into_iter();
            measures.map(|(term, features)| ranked(&draft, rank.is_highest(), term, features)).collect()
        }
        (None, None) => vec![draft.with([Feature::doubt("some rows, in no order")], |_| ())],
    }
}

fn unnamed_measures(outline: &Outline, draft: &Draft, cue: Cue) -> Vec<(Term, Features)> {
    let noun = &draft.noun;
    let (head, table) = (&noun.heads[0], noun.table());
    if let Some(figure) = noun
        .heads
        .iter()
        .find(|head| head.is_measure())
        .filter(|_| noun.heads.len() > 1 || !noun.clause.groups.is_empty())
    {
        return vec![(figure.clone(), vec![Feature("rank", "by the figure that is shown")])];
    }
    let counts = || {
        let is_near = |counted: &usize| {
            (*counted == head.table && !head.is_rows())
                || [head.table, table].iter().any(|it| outline.refers(*counted, *it))
                || noun.clause.named.contains(counted)
                || *counted == table && table != head.table
        };
        outline
            .tables()
            .filter(is_near)
            .map(|counted| {
                let is_named =
                    noun.clause.named.contains(&counted) || noun.owner == Some(Term::rows(counted));
                let group = if is_named { "counts named rows in" } else { "counts unnamed rows in" };
                (Term::count(counted), outline.relation(head.table, counted).features(group))
            })
            .collect_vec()
    };
    let columns = || outline.schema.columns_of(table);
    let metrics = || {
        let all = outline.schema.metrics.iter().filter_map(|metric| outline.metric(metric));
        let own = all.filter(|metric| outline.relation(metric.table, table).is_to_one());
        own.take(MOST_MEASURES_OFFERED).map(|metric| (metric, Vec::new()))
    };
    let doubted = |(term, features): (Term, Features)| {
        (term, [features, vec![Feature::doubt("a rank by no named measure")]].concat())
    };
    match cue {
        _ if head.is_measure() => Vec::new(),
        _ if noun.clause.marks.has(&[Cue::BestSelling]) && !outline.sales_metrics().is_empty() => outline
            .sales_metrics()
            .into_iter()
            .map(|metric| (metric, vec![Feature("rank", "by what sells")]))
            .collect(),
        _ if noun.clause.marks.is_trend() => metrics().map(doubted).collect(),
        Cue::Most | Cue::Fewest | Cue::Commonest | Cue::Rarest => counts(),
        Cue::Highest | Cue::Lowest | Cue::Top if outline.has_measured_superlative.get() => Vec::new(),
        Cue::First if noun.head().and_then(Term::plain).is_some_and(|id| outline.is_temporal(id)) => {
            vec![(head.clone(), vec![Feature("rank", "by the date that is shown")])]
        }
        Cue::First => {
            let dates = columns().filter(|id| outline.dates_its_row(*id));
            dates
                .map(|id| {
                    (Term::of(id), vec![Feature::guessed("first, by a date"), outline.date_feature(id)])
                })
                .collect()
        }
        _ => {
            let quantities = columns()
                .filter(|id| outline.is_quantity(*id))
                .take(MOST_MEASURES_OFFERED)
                .map(|id| (Term::of(id), Vec::new()));
            metrics().chain(quantities).chain(counts()).map(doubted).collect()
        }
    }
}

/// "The highest price" is a figure, and "the highest price and its title" a row.
pub(super) fn extreme_or_rank(outline: &Outline, mut draft: Draft) -> Vec<Draft> {
    let noun = &mut draft.noun;
    if let Some(rank) = noun.clause.rank.clone() {
        if rank.term.as_ref() == noun.head()
            && noun.heads[0].plain().is_some_and(|id| outline.is_ordered(id))
            && noun.clause.limit.is_none()
        {
            noun.heads[0].aggregate = Some(if rank.is_highest() { Aggregate::Max } else { Aggregate::Min });
            noun.clause.rank = None;
        }
        return vec![draft];
    }
    let figures = noun.heads.iter().positions(Term::is_measure).exactly_one().ok();
    let extreme = figures.filter(|at| noun.heads[*at].aggregate.is_some_and(Aggregate::is_extreme));
    let Some(at) = extreme.filter(|_| noun.heads.len() > 1 && noun.clause.groups.is_empty()) else {
        return vec![draft];
    };
    let as_row = draft.with([Feature("extreme beside a column", "is a row")], |draft| {
        let cue = if draft.noun.heads[at].aggregate.take() == Some(Aggregate::Max) {
            Cue::Highest
        } else {
            Cue::Lowest
        };
        draft.noun.clause.rank =
            Some(Rank { cue, term: Some(draft.noun.heads[at].clone()), is_implied: false });
    });
    vec![as_row, draft.with([Feature("extreme beside a column", "is for each group")], |_| ())]
}

/// "In alphabetical order" means what is shown.
pub(super) fn name_the_order(outline: &Outline, mut draft: Draft) -> Vec<Draft> {
    let clause = &draft.noun.clause;
    if !clause.order.is_empty() && clause.groups.is_empty() && draft.noun.heads.iter().all(Term::is_measure) {
        if clause.order.iter().any(|by| by.term.is_some() && by.is_descending.is_none()) {
            return Vec::new();
        }
        draft.features.push(Feature::doubt("one row, in an order"));
    }
    let is_across =
        |term: &Term| !term.is_measure() && !outline.relation(draft.noun.table(), term.table).is_to_one();
    if clause.order.iter().flat_map(|by| &by.term).any(is_across) {
        draft.features.push(Feature("order", "by a column of many rows"));
    }
    let Some(at) = clause.order.iter().position(|by| by.term.is_none()) else { return vec![draft] };
    let shown = clause.groups.iter().chain(&draft.noun.heads).cloned().collect_vec();
    if clause.order.len() > 1 || clause.order[at].is_descending.is_none() {
        draft.features.push(Feature::unlikely("an order with no key or direction"));
        draft.features.extend((shown.len() > 1).then_some(Feature::doubt("an order by any of several")));
    }
    let keyed = |(place, term): (usize, Term)| {
        let name = match (place, term.is_measure()) {
            _ if shown.len() == 1 => "by the only column",
            (_, true) => "by the figure",
            _ if term.is_rows() || term.column().is_some_and(|id| outline.is_label(id)) => "by a name",
            (0, _) => "by the first column",
            _ => "by a later column",
        };
        let is_across = outline.relation(draft.noun.table(), term.table) == Relation::Unlinked;
        (!is_across).then(|| {
            draft.with([Feature("order", name)], |draft| draft.noun.clause.order[at].term = Some(term))
        })
    };
    shown.iter().cloned().enumerate().take(3).filter_map(keyed).collect()
}
