//! Sets of cues.

use super::Cue::{self, *};

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Cues(u128);

impl Cues {
    /// The words that only join others, and that leave a clause whole.
    pub(crate) const WITHIN_A_CLAUSE: Self = Self::of(&[
        Filler, A, Any, All, Of, In, For, From, To, By, With, Have, Be, That, As, Their, They, Those,
        Relates, Both, Named, Word, Than, Also,
    ]);
    /// All the words that only join others.
    pub(crate) const ANY: Self =
        Self::WITHIN_A_CLAUSE.with(Self::of(&[Ask, Which, And, But, Comma, Stop, Again, Only]));

    pub(crate) const fn of(mut cues: &[Cue]) -> Self {
        let mut set = Self(0);
        while let [first, rest @ ..] = cues {
            (set, cues) = (set.and(*first), rest);
        }
        set
    }

    pub(crate) const fn and(self, cue: Cue) -> Self {
        Self(self.0 | 1 << cue as u32)
    }

    pub(crate) const fn with(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub(crate) fn meets(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    pub(crate) fn is_within(self, other: Self) -> bool {
        self.0 & !other.0 == 0
    }
}
