//! The constructions of a question, a file for each. A rule is a value: a pattern of phrases, the function
//! words that may stand between them, and what they then mean. No rule comes before another.

mod aggregates;
mod arithmetic;
mod attachment;
mod bounds;
mod cohorts;
mod comparing;
mod conditions;
mod grouping;
mod lists;
mod logic;
mod ordering;
mod possession;
mod ranking;
mod rule;
mod shares;
mod trends;

pub(crate) use self::aggregates::aggregated;
pub(crate) use self::comparing::compared;
pub(crate) use self::rule::{Kinds, Parts, Rule, Slot};
use crate::phrase::Phrase;

/// False of a function word that no rule has a slot for.
pub(crate) fn may_take(phrase: &Phrase) -> bool {
    !matches!(phrase, Phrase::Cue(_)) || rules().flat_map(|rule| rule.pattern).any(|slot| slot.takes(phrase))
}

pub(crate) fn rules() -> impl Iterator<Item = &'static Rule> {
    [
        aggregates::RULES,
        arithmetic::RULES,
        attachment::RULES,
        bounds::RULES,
        cohorts::RULES,
        conditions::RULES,
        grouping::RULES,
        lists::RULES,
        logic::RULES,
        ordering::RULES,
        possession::RULES,
        ranking::RULES,
        shares::RULES,
        trends::RULES,
    ]
    .into_iter()
    .flatten()
}
