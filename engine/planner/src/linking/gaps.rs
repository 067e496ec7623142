//! The words between two phrases. Function words there tell how the phrases join, and any other has a cost.

use std::ops::Range;

use super::Lattice;
use crate::language::{Cue, Cues, Entry};
use crate::ranker::Features;

/// The first of these that a gap has stands for it.
const JOINTS: [(&[Cue], &str); 14] = [
    (&[Cue::Stop], "a full stop"),
    (&[Cue::Ask, Cue::Which], "a new request"),
    (&[Cue::And, Cue::But], "and"),
    (&[Cue::Comma], "a comma"),
    (&[Cue::With], "with"),
    (&[Cue::Have], "have"),
    (&[Cue::That], "that"),
    (&[Cue::Relates], "a verb"),
    (&[Cue::Be], "be"),
    (&[Cue::By], "by"),
    (&[Cue::Of, Cue::Their], "of"),
    (&[Cue::In], "in"),
    (&[Cue::For], "for"),
    (&[Cue::From, Cue::To, Cue::As, Cue::Named], "another preposition"),
];

#[derive(Clone, Debug, Default)]
pub(crate) struct Gap {
    pub(super) cues: Cues,
    pub(super) has_skipped_verb: bool,
    /// Its most telling word, as a feature names it.
    pub joint: &'static str,
    pub features: Features,
    pub score: f64,
    pub skips: Vec<Skip>,
}

/// A word that a reading leaves out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Skip {
    pub at: usize,
    pub is_unknown: bool,
    /// Without it the question is another one, as it is without a number, a name or a negation.
    pub is_loss: bool,
}

impl Gap {
    pub(crate) fn has(&self, cues: &[Cue]) -> bool {
        self.cues.meets(Cues::of(cues)) || self.has_skipped_verb && cues.contains(&Cue::Relates)
    }

    pub(crate) fn is_within(&self, allowed: Cues) -> bool {
        self.cues.is_within(allowed.and(Cue::Filler).and(Cue::A))
    }
}

impl Lattice<'_> {
    pub(crate) fn gap(&self, tokens: Range<usize>) -> &Gap {
        self.gaps[tokens.start * (self.tokens.len() + 1) + tokens.end].get_or_init(|| {
            let is_possessive = tokens.start.checked_sub(1).is_some_and(|at| self.tokens[at].is_possessive);
            let mut gap =
                Gap { joint: if is_possessive { "a possessive" } else { "nothing" }, ..Gap::default() };
            if tokens.is_empty() {
                return gap;
            }
            let aside = self.aside(&tokens);
            let passable = self.find_within(&tokens, |cue| self.may_pass(tokens.start, cue));
            let first = aside
                .clone()
                .unwrap_or(tokens.start..tokens.start + passable.map_or(1, |(length, _)| length));
            if first == tokens {
                match passable {
                    _ if aside.is_some() => self.skip_aside(first, &mut gap),
                    Some((_, cue)) => self.pass(first, cue, &mut gap),
                    None => self.skip(tokens.start, &mut gap),
                }
                gap.score = self.outline.weights.score(&gap.features);
            } else {
                for part in [self.gap(first.clone()), self.gap(first.end..tokens.end)] {
                    gap.cues = gap.cues.with(part.cues);
                    gap.has_skipped_verb |= part.has_skipped_verb;
                    gap.features.extend(&part.features);
                    gap.skips.extend(&part.skips);
                    gap.score += part.score;
                }
            }
            let otherwise = match () {
                () if gap.has(&[Cue::Their]) => "with their",
                () if gap.skips.is_empty() => "an article",
                () => "a skipped word",
            };
            let is_added = gap.has(&[Cue::Their]) && gap.has(&[Cue::With, Cue::And]);
            gap.joint = JOINTS
                .iter()
                .filter(|_| !is_added)
                .find(|(cues, _)| gap.has(cues))
                .map_or(otherwise, |(_, name)| name);
            gap
        })
    }

    /// The longest cue that opens a stretch and fits in it.
    pub(super) fn find_within(
        &self,
        tokens: &Range<usize>,
        fits: impl Fn(Cue) -> bool,
    ) -> Option<(usize, Cue)> {
        let cues = self.entries[tokens.start].iter().filter_map(|(length, entry)| match entry {
            Entry::Cue(cue) if *length <= tokens.len() && fits(*cue) => Some((*length, *cue)),
            _ => None,
        });
        cues.rev().max_by_key(|(length, _)| *length)
    }
}
