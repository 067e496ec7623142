//! Sets of cues.

use super::Cue::{self, *};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Cues([u128; 2]);

impl Cues {
    /// The words that only join others, and that leave a clause whole.
    pub(crate) const WITHIN_A_CLAUSE: Self = Self::of(&[
        Filler, A, Any, All, Of, In, For, From, To, By, With, Have, Be, That, As, Their, They, Those,
        Relates, Both, Named, Word, Than, Also,
    ]);
    /// All the words that only join others.
    pub(crate) const ANY: Self =
        Self::WITHIN_A_CLAUSE.with(Self::of(&[Ask, Which, And, But, Comma, Stop, Again, Only]));

    /// The words that ask for a figure in time, or for one made of others. No reading does without them.
    pub(crate) const ANALYTIC: Self = Self::of(&[
        Versus,
        Change,
        Rise,
        Fall,
        Growth,
        Why,
        Running,
        Moving,
        Minus,
        DividedBy,
        Percentile,
        RunnerUp,
        Fiscal,
        Repeat,
        OneTime,
        Lapsed,
        Indirect,
        BestSelling,
        Met,
        Missed,
        Unanswerable,
    ]);

    pub(crate) const fn of(mut cues: &[Cue]) -> Self {
        let mut set = Self([0; 2]);
        while let [first, rest @ ..] = cues {
            (set, cues) = (set.and(*first), rest);
        }
        set
    }

    pub(crate) const fn and(mut self, cue: Cue) -> Self {
        self.0[cue as usize / 128] |= 1 << (cue as u32 % 128);
        self
    }

    pub(crate) const fn with(self, other: Self) -> Self {
        Self([self.0[0] | other.0[0], self.0[1] | other.0[1]])
    }

    pub(crate) fn has(self, cue: Cue) -> bool {
        self.meets(Self::of(&[cue]))
    }

    pub(crate) fn meets(self, other: Self) -> bool {
        self.0[0] & other.0[0] != 0 || self.0[1] & other.0[1] != 0
    }

    pub(crate) fn is_within(self, other: Self) -> bool {
        self.with(other) == other
    }
}
