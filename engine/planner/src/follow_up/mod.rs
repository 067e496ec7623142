//! The ways in which a question may change the one before it: "and in 2019?", "only the top three".

mod recall;

use std::rc::Rc;

use itertools::Itertools;
use quern_plan::{Aggregate, Op};

pub(crate) use self::recall::recall;
use crate::grammar::{aggregated, compared};
use crate::language::{Cue, Part};
use crate::outline::Outline;
use crate::phrase::{Base, Bound, Clause, Condition, Noun, Phrase, Rank, Term, united};
use crate::ranker::{Feature, Features};

/// How a question ties itself to the one before, which tells the changes apart.
#[derive(Clone, Copy, PartialEq, Eq, strum::IntoStaticStr)]
pub(crate) enum Opener {
    #[strum(serialize = "after each of them")]
    EachOfThem,
    #[strum(serialize = "after also")]
    Also,
    #[strum(serialize = "after and their")]
    AndTheir,
    #[strum(serialize = "after only")]
    Only,
    #[strum(serialize = "after a pronoun")]
    Pronoun,
    #[strum(serialize = "after what about")]
    WhatAbout,
    #[strum(serialize = "after what about those")]
    WhatAboutThose,
    #[strum(serialize = "after a question word")]
    Asking,
    #[strum(serialize = "after a preposition")]
    Preposition,
    #[strum(serialize = "after a word or two")]
    Brief,
    #[strum(serialize = "after no opener")]
    None,
}

impl Opener {
    pub(crate) fn points(self) -> bool {
        matches!(self, Self::Pronoun | Self::WhatAboutThose | Self::EachOfThem | Self::AndTheir)
    }

    /// Whether a change undoes what its words say to keep.
    fn is_belied_by(self, previous: &Noun, changed: &Noun) -> bool {
        let (old, new) = (&previous.clause, &changed.clause);
        let loses_condition = !old.selects()
            && old.conditions.iter().any(|it| !new.conditions.contains(it))
            && changed.share.is_none();
        let loses_column =
            previous.heads.iter().any(|head| !changed.heads.contains(head) && !new.groups.contains(head));
        match self {
            Self::Also => loses_condition || loses_column,
            Self::AndTheir => {
                loses_condition
                    || loses_column && !previous.heads.iter().chain(&changed.heads).any(Term::is_measure)
            }
            Self::Pronoun => loses_condition,
            Self::EachOfThem => {
                loses_condition
                    || loses_column && new.groups.is_empty()
                    || old.rank != new.rank && new.groups.is_empty()
            }
            _ => false,
        }
    }
}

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

fn with_heads(outline: &Outline, same: &Changed, said: &Noun) -> Vec<Changed> {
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

fn with_bound(outline: &Outline, same: &Changed, bound: &Bound) -> Vec<Changed> {
    let mut ways = Vec::new();
    let number = bound.literals().first().and_then(|it| it.integer()).filter(|_| bound.op == Op::Eq);
    if same.noun.clause.rank.is_some() && number.is_some_and(|number| number > 0) {
        ways.push(same.then("another limit", |noun| noun.clause.limit = number));
    }
    let figure = same.noun.head().filter(|head| head.is_measure() && !same.noun.clause.groups.is_empty());
    for (condition, _) in figure.map(|figure| compared(outline, figure, bound)).unwrap_or_default() {
        ways.push(same.then("a bound on the figure", |noun| {
            noun.heads = std::mem::take(&mut noun.clause.groups);
            noun.clause.conditions.push(condition);
        }));
    }
    for (at, old) in same.noun.clause.conditions.iter().enumerate() {
        for (condition, features) in old.term().map(|term| compared(outline, term, bound)).unwrap_or_default()
        {
            let mut way = same.then("another bound", |noun| noun.clause.conditions[at] = condition);
            way.features.extend(features);
            ways.push(way);
        }
    }
    ways
}

fn with_clause(outline: &Outline, mut changed: Changed, said: &Clause) -> Vec<Changed> {
    let previous = changed.noun.clone();
    changed.noun.clause =
        said.named.iter().fold(previous.clause.clone(), |clause, table| clause.naming(*table));
    let bounded = previous
        .clause
        .conditions
        .iter()
        .filter(|it| matches!(it, Condition::Compare(_, Op::Lt | Op::Le | Op::Gt | Op::Ge | Op::Between, _)))
        .filter_map(Condition::term)
        .next_back();
    let mut ways = with_conditions(outline, changed, said);
    let mut branch = |each: &dyn Fn(&Changed) -> Vec<Changed>| ways = ways.iter().flat_map(each).collect();
    if !said.groups.is_empty() {
        branch(&|way| {
            let added = way.then("a further group", |noun| {
                noun.clause.groups = united(&noun.clause.groups, &said.groups)
            });
            let replaced = (!previous.clause.groups.is_empty())
                .then(|| way.then("another group", |noun| noun.clause.groups.clone_from(&said.groups)));
            replaced.into_iter().chain([added]).collect()
        });
    }
    if let Some(rank) = &said.rank {
        let ordered = previous
            .clause
            .rank
            .iter()
            .map(|it| &it.term)
            .chain(previous.clause.order.iter().map(|by| &by.term))
            .flatten()
            .next();
        branch(&|way| {
            let ranking = |term: Option<&Term>, name| {
                way.then(name, |noun| {
                    noun.clause.rank = Clause::ranking(rank.cue, term.cloned()).rank;
                    noun.clause.limit = said.limit.or(noun.clause.limit);
                    noun.clause.order.clear();
                })
            };
            match (&rank.term, ordered) {
                (None, Some(_)) => {
                    // "The first three" are the first in the order that they have.
                    let is_descending = previous
                        .clause
                        .order
                        .first()
                        .and_then(|by| by.is_descending)
                        .or(previous.clause.rank.as_ref().map(Rank::is_highest));
                    let mut kept = ranking(ordered, "the first in their order");
                    let cue = if is_descending == Some(true) { Cue::Highest } else { Cue::Lowest };
                    kept.noun.clause.rank = Clause::ranking(cue, ordered.cloned()).rank;
                    let anew = ranking(ordered, "the same measure, ranked anew");
                    match rank.cue {
                        Cue::First => vec![kept],
                        Cue::Top if cue == Cue::Lowest => vec![kept, anew],
                        _ => vec![anew],
                    }
                }
                (None, None) => {
                    let figure = way.noun.heads.iter().find(|head| head.is_measure());
                    let mut ranked = ranking(figure.or(bounded), "a ranking by the figure");
                    if figure.is_some() && !ranked.noun.clause.groups.is_empty() && said.limit.is_none() {
                        ranked.noun.heads = std::mem::take(&mut ranked.noun.clause.groups);
                    }
                    vec![ranked]
                }
                (term, _) => vec![ranking(term.as_ref(), "a ranking")],
            }
        });
    }
    if !said.order.is_empty() {
        branch(&|way| {
            vec![way.then("an order", |noun| {
                let ordered = noun
                    .clause
                    .order
                    .first()
                    .and_then(|by| by.term.clone())
                    .or(bounded.filter(|_| !noun.heads.iter().any(Term::is_measure)).cloned());
                noun.clause.order.clone_from(&said.order);
                noun.clause.order[0].term = said.order[0].term.clone().or(ordered);
            })]
        });
    }
    ways
}

fn with_conditions(outline: &Outline, mut changed: Changed, said: &Clause) -> Vec<Changed> {
    let (old, new) = (changed.noun.clause.conditions.clone(), &said.conditions);
    if new.is_empty() {
        return vec![changed];
    }
    let table = changed.noun.table();
    for condition in new {
        let is_reached = old.iter().any(|it| it.table() == condition.table());
        changed.features.extend(
            outline
                .relation(if is_reached { condition.table() } else { table }, condition.table())
                .features("follow-up tests"),
        );
    }
    let is_rival = |old: &Condition| {
        new.iter().flat_map(Condition::terms).any(|term| {
            old.terms()
                .iter()
                .any(|own| own.column().is_some() && own.column() == term.column() || *own == term)
        })
    };
    let replacing = |name, is_replaced: &dyn Fn(&Condition) -> bool| {
        changed.then(name, |noun| {
            noun.clause.conditions.retain(|old| !is_replaced(old));
            noun.clause.conditions = united(&noun.clause.conditions, new);
        })
    };
    let is_same_value =
        |old: &Condition| is_rival(old) && old.allowed().is_some_and(|values| values.len() == 1);
    // "And in Kent?" after "in York" moves the question, though one is a town and the other a county.
    let is_place = |it: &Condition| {
        it.allowed()
            .and(it.term()?.column())
            .filter(|id| outline.has_part(*id, Part::Place))
            .map(|id| id.table)
    };
    let has_rival = old.iter().any(is_rival);
    let is_rival = |old: &Condition| {
        is_rival(old)
            || !has_rival && is_place(old).is_some() && new.iter().any(|it| is_place(it) == is_place(old))
    };
    let mut ways = Vec::new();
    if old.iter().any(is_rival) {
        ways.push(replacing("another condition on its column", &is_rival));
    } else if let Some(last) = old.last() {
        let is_alike = |old: &Condition| {
            old.table() == new[0].table() && old.allowed().is_some() == new[0].allowed().is_some()
        };
        let replaced = old.iter().rfind(|old| is_alike(old));
        let name = if replaced.is_some() {
            "a condition in place of a like one"
        } else {
            "a condition in place of the last"
        };
        ways.push(replacing(name, &|old| old == replaced.unwrap_or(last)));
    }
    if !old.iter().any(is_same_value) {
        let name = match () {
            () if old.iter().any(is_rival) => "a further condition on its column",
            () if old.is_empty() => "a first condition",
            () => "a further condition",
        };
        ways.push(replacing(name, &|_| false));
    }
    if old.iter().any(is_same_value) && !outline.relation(table, new[0].table()).is_to_one() {
        let mut both = replacing("a further value, in other linked rows", &|_| false);
        both.noun.clause.is_of_both = true;
        ways.push(both);
    }
    // "Of those" after a top three means those three.
    if changed.noun.clause.rank.is_some() {
        ways.push(changed.then("a condition on those that were ranked", |noun| {
            let subject = noun.subject().clone();
            let ranked = Noun::of(subject).with(std::mem::take(&mut noun.clause));
            noun.clause.conditions = [vec![Condition::Among(Rc::new(ranked))], new.clone()].concat();
        }));
    }
    ways
}
