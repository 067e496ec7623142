//! What a question says about its figure as a whole: that it wants a change, a running total, a yes or a no.
//!
//! Such words stand anywhere, so they are gathered as they come, and make sense only when the whole question is read.

use quern_plan::Period;

use crate::language::{Cue, Cues};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Marks {
    pub cues: Cues,
    /// What a change looks back by, or what a moving average is taken over.
    pub step: Option<Period>,
    /// Of a moving average, in steps.
    pub length: Option<u32>,
    pub to_date: Option<Period>,
}

impl Marks {
    /// The words for a change. `More` and `Less` are those of "how much more … than".
    pub(crate) const CHANGE: &[Cue] =
        &[Cue::Change, Cue::Rise, Cue::Fall, Cue::Growth, Cue::More, Cue::Less, Cue::Why];
    /// A question of yes or no.
    pub(crate) const WHETHER: Cue = Cue::Be;
    /// Each period against the one before, as in "month over month".
    pub(crate) const SUCCESSIVE: Cue = Cue::Each;

    pub(crate) fn of(cues: &[Cue]) -> Self {
        Self { cues: Cues::of(cues), ..Self::default() }
    }

    pub(crate) fn has(self, cues: &[Cue]) -> bool {
        self.cues.meets(Cues::of(cues))
    }

    pub(crate) fn is_empty(self) -> bool {
        self == Self::default()
    }

    /// Whether it makes another figure of the one that is named.
    pub(crate) fn is_trend(self) -> bool {
        self.has(Self::CHANGE)
            || self.has(&[Cue::Versus, Cue::Running, Cue::Moving, Cue::Previous, Cue::Percentage])
            || self.step.or(self.to_date).is_some()
    }

    /// None, where the two contradict each other.
    pub(crate) fn merged(self, other: Self) -> Option<Self> {
        fn one<T: PartialEq + Copy>(ours: Option<T>, theirs: Option<T>) -> Option<Option<T>> {
            ours.zip(theirs).is_none_or(|(ours, theirs)| ours == theirs).then(|| ours.or(theirs))
        }
        Some(Self {
            cues: self.cues.with(other.cues),
            step: one(self.step, other.step)?,
            length: one(self.length, other.length)?,
            to_date: one(self.to_date, other.to_date)?,
        })
    }
}
