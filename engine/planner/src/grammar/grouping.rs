//! A figure for each of several groups.

use super::rule::{NOUN, Parts, ROWS, Rule, Slot::Word, require};
use crate::language::{Cue, Cues};
use crate::phrase::{Clause, Noun, Term};
use crate::ranker::Feature;

pub(super) const RULES: &[Rule] = &[
    Rule {
        name: "every row",
        example: "List every book.",
        pattern: &[Word(&[Cue::Each]), ROWS],
        between: Cues::of(&[Cue::Of]),
        build: |parts| {
            let rows = parts.noun(1).filter(|rows| !rows.clause.selects())?;
            parts.give(Noun { is_plural: true, ..rows.clone() }, [])
        },
    },
    Rule {
        name: "group",
        example: "What is the average price by genre?",
        pattern: &[Word(&[Cue::Each, Cue::Per, Cue::By]), NOUN],
        between: Cues::of(&[Cue::Of, Cue::Their, Cue::Those]),
        build: group,
    },
];

fn group(parts: &mut Parts) -> Option<()> {
    let (cue, noun) = (parts.cue(0)?, parts.noun(1)?);
    require(
        noun.clause.rank.is_none() && noun.clause.limit.is_none() && !noun.heads.iter().any(Term::is_measure),
    )?;
    let kinds = noun.heads.iter().map(|head| parts.outline.kind_of_group(head));
    let mut features: Vec<_> =
        kinds.map(|kind| Feature(if *cue == Cue::By { "by" } else { "each" }, kind)).collect();
    if *cue == Cue::By && !noun.clause.conditions.is_empty() {
        features.push(Feature::unlikely("a group with a condition, after by"));
    }
    features.extend((noun.heads.len() > 1).then_some(Feature("group", "of several")));
    let own = Clause { groups: noun.heads.clone(), ..Clause::default() };
    parts.give(own.merged(&noun.as_clause())?, features)
}
