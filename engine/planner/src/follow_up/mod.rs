//! The ways in which a question may change the one before it: "and in 2019?", "only the top three".

mod clauses;
mod heads;
mod opener;
mod recall;

use itertools::Itertools;
use quern_plan::{Aggregate, Op};

use self::clauses::{with_bound, with_clause};
use self::heads::with_heads;
pub(crate) use self::opener::Opener;
pub(crate) use self::recall::recall;
use crate::grammar::aggregated;
use crate::language::Cue;
use crate::outline::Outline;
use crate::phrase::{Bound, Noun, Phrase, Term, united};
use crate::ranker::{Feature, Features};

/// A changed noun, the changes by name, and any further features.
struct Changed {
    noun: Noun,
    changes: Vec<&'static str>,
    features: Features,
}

pub(crate) fn follow(
    outline: &Outline,
    previous: &Noun,
    phrase: &Phrase,
    opener: Opener,
) -> Vec<(Noun, Features)> {
    let same = Changed { noun: previous.clone(), changes: Vec::new(), features: Vec::new() };
    let changed = match phrase {
        Phrase::Clause(clause) => with_clause(outline, same, clause),
        Phrase::Noun(noun) => with_heads(outline, &same, noun)
            .into_iter()
            .flat_map(|it| with_clause(outline, it, &noun.as_clause()))
            .collect(),
        Phrase::Literal(literal) => with_bound(outline, &same, &Bound::of(Op::Eq, [literal.clone()])),
        Phrase::Bound(bound) => with_bound(outline, &same, bound),
        Phrase::Aggregates(functions) => {
            let operands = previous
                .heads
                .iter()
                .filter(|head| head.column().is_some() && !head.is_count())
                .map(Term::unaggregated);
            let figures = operands.flat_map(|operand| {
                functions.iter().filter_map(move |it| aggregated(outline, &operand, *it))
            });
            let figures = figures.map(|(figure, _)| figure).unique().collect_vec();
            let beside = same.then("more columns", |noun| noun.heads = united(&noun.heads, &figures));
            let is_figure = previous.heads.iter().all(Term::is_measure);
            same.headed("another aggregate", figures).into_iter().chain(is_figure.then_some(beside)).collect()
        }
        Phrase::Unit(unit) => {
            let heads =
                previous.heads.iter().map(|head| outline.in_unit(head, unit).unwrap_or_else(|| head.clone()));
            Vec::from_iter(same.headed("another unit", heads.collect()))
        }
        Phrase::Cue(Cue::ThatFigure) => {
            let ranked = previous.clause.rank.iter().flat_map(|rank| &rank.term);
            let shown = |figure: &Term| {
                let beside = same.then("the ranked figure too", |noun| {
                    noun.heads = united(&noun.heads, std::slice::from_ref(figure))
                });
                same.headed("the ranked figure alone", vec![figure.clone()]).into_iter().chain([beside])
            };
            ranked.flat_map(shown).collect()
        }
        Phrase::Cue(Cue::Distinct) => {
            let heads = previous.heads.iter().map(|head| head.unaggregated()).collect_vec();
            let is_of_values = previous
                .heads
                .iter()
                .all(|head| head.column().is_some() && head.aggregate.is_none_or(Aggregate::counts));
            let values = same.then("without repeats", |noun| (noun.heads, noun.is_distinct) = (heads, true));
            Vec::from_iter(is_of_values.then_some(values))
        }
        Phrase::Cue(_) | Phrase::Postposed(_) => Vec::new(),
    };
    let before = match previous.heads.iter().any(Term::is_measure) {
        true if previous.clause.groups.is_empty() => "a figure is followed by",
        true => "groups are followed by",
        false if previous.is_distinct => "values are followed by",
        false => "rows are followed by",
    };
    let weighed = |Changed { noun, changes, mut features }| {
        features.extend(changes.iter().flat_map(|change| {
            [Feature("follow-up", change), Feature(opener.into(), change), Feature(before, change)]
        }));
        features.push(Feature(opener.into(), "follows up"));
        features.extend(
            opener
                .is_belied_by(previous, &noun)
                .then_some(Feature::implausible("a change that its opener belies")),
        );
        features.extend(
            (changes.iter().filter(|it| **it != "a figure of the rows").count() > 1)
                .then_some(Feature::distance("several changes in one follow-up")),
        );
        (noun, features)
    };
    changed.into_iter().filter(|it| !it.changes.is_empty() && it.noun != *previous).map(weighed).collect()
}

impl Changed {
    fn then(&self, change: &'static str, apply: impl FnOnce(&mut Noun)) -> Self {
        let mut noun = self.noun.clone();
        apply(&mut noun);
        Self { noun, changes: [&self.changes[..], &[change]].concat(), features: self.features.clone() }
    }

    /// A ranking or an order by the old figure goes over to the new one.
    fn headed(&self, change: &'static str, heads: Vec<Term>) -> Option<Self> {
        let (old, new) = (
            self.noun.heads.iter().find(|head| head.is_measure()),
            heads.iter().find(|head| head.is_measure()).cloned(),
        );
        (!heads.is_empty()).then(|| {
            self.then(change, |noun| {
                let ranked = noun.clause.rank.iter_mut().map(|rank| &mut rank.term);
                let following = ranked.chain(noun.clause.order.iter_mut().map(|by| &mut by.term));
                following
                    .filter(|term| old.is_some() && term.as_ref() == old && new.is_some())
                    .for_each(|term| term.clone_from(&new));
                if new.is_some() && old.is_none() && noun.clause.limit.is_none() {
                    noun.clause.order.clear();
                }
                noun.owner = noun.owner.take().or_else(|| {
                    Some(noun.heads[0].unaggregated()).filter(|it| it.is_rows() || noun.clause.selects())
                });
                (noun.heads, noun.is_distinct) = (heads, false);
            })
        })
    }
}
