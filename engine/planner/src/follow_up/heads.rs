//! Follow-ups that change what is shown.

use quern_plan::Aggregate;

use super::Changed;
use crate::grammar::aggregated;
use crate::outline::Outline;
use crate::phrase::{Base, Noun, Term, united};
use crate::ranker::Feature;

pub(super) fn with_heads(outline: &Outline, same: &Changed, said: &Noun) -> Vec<Changed> {
    let (previous, head) = (&same.noun, &said.heads[0]);
    let mut ways = Vec::new();
    if said.heads == previous.heads
        || said.head().is_some_and(|head| head.is_rows() && head.table == previous.table())
    {
        ways.push(Changed {
            noun: previous.clone(),
            changes: Vec::from_iter((said.is_distinct && !previous.is_distinct).then_some("without repeats")),
            features: vec![Feature("follow-up", "names its subject again")],
        });
    }
    if said.heads != previous.heads {
        let change = match (head.is_measure(), previous.heads.iter().any(Term::is_measure)) {
            (true, true) => "another figure",
            (true, false) => "a figure of the rows",
            (false, true) if previous.clause.groups.is_empty() => "the rows behind a figure",
            (false, true) => "columns in place of a figure",
            (false, false) if head.is_rows() => "other rows",
            (false, false) => "other columns",
        };
        ways.extend(same.headed(change, said.heads.clone()));
        // "And the distance too" after a ranking by total distance means that total.
        let ranked = previous
            .clause
            .rank
            .iter()
            .flat_map(|rank| &rank.term)
            .find(|ranked| said.head() == Some(&ranked.unaggregated()));
        ways.push(same.then("more columns", |noun| {
            noun.heads = united(&noun.heads, ranked.map_or(&said.heads, std::slice::from_ref))
        }));
        if let (Some(values), true) = (
            previous.head().filter(|it| previous.is_distinct && it.plain().is_some()),
            head.base == Base::Rows && head.is_count(),
        ) {
            ways.extend(
                same.headed("a count of the values", vec![values.aggregated(Aggregate::CountDistinct)]),
            );
        }
        if said.heads.iter().all(Term::is_measure) && !previous.heads.iter().any(Term::is_measure) {
            let each = same.headed("a figure for each of them", said.heads.clone());
            ways.extend(each.map(|mut way| {
                way.noun.clause.groups.clone_from(&previous.heads);
                way.noun.owner = said.owner.clone().or(way.noun.owner.filter(|_| previous.clause.selects()));
                way
            }));
        }
        if let Some(count) =
            previous.head().filter(|it| it.aggregate == Some(Aggregate::CountDistinct) && head.is_rows())
        {
            let values = same.headed("the values behind a count", vec![count.unaggregated()]);
            ways.extend(values.map(|way| Changed { noun: Noun { is_distinct: true, ..way.noun }, ..way }));
        }
        // "And the weight?" after an average price is an average too.
        let figure =
            previous.head().and_then(|old| old.aggregate).zip(said.head().filter(|head| !head.is_measure()));
        let alike = figure.and_then(|(function, head)| match function.counts() {
            true => {
                (head.is_rows() == (previous.heads[0].base == Base::Rows)).then(|| head.aggregated(function))
            }
            false => aggregated(outline, head, function).map(|(figure, _)| figure),
        });
        ways.extend(alike.and_then(|figure| same.headed("the same figure of something else", vec![figure])));
        if !previous.clause.groups.is_empty() && !head.is_measure() {
            ways.push(
                same.then("another group, by its name alone", |noun| {
                    noun.clause.groups.clone_from(&said.heads)
                }),
            );
        }
        if let Some(ranked) =
            previous.clause.rank.as_ref().and_then(|rank| rank.term.as_ref()).filter(|_| !head.is_measure())
        {
            let name = if ranked.is_measure() {
                "the same ranking of something else"
            } else {
                "the same ranking of other rows"
            };
            ways.push(
                same.then(name, |noun| (noun.heads, noun.owner) = (said.heads.clone(), said.owner.clone())),
            );
        }
    }
    for way in &mut ways {
        way.features.extend(outline.relation(previous.table(), head.table).features("follow-up shows"));
        way.noun.share.clone_from(&said.share);
        if let Some(share) = &mut way.noun.share {
            share.whole = united(&std::mem::take(&mut way.noun.clause.conditions), &share.whole);
        }
        way.noun.is_distinct |= said.is_distinct;
        // A measure of a long table takes the place of the one before.
        let names =
            said.heads.iter().filter(|head| matches!(head.base, Base::Measured(..))).filter_map(|head| {
                Some(Term::new(head.table, Base::Column(outline.schema.tables[head.table].measures?.name)))
            });
        names.for_each(|name| way.noun.clause.conditions.retain(|it| it.term() != Some(&name)));
    }
    ways
}
