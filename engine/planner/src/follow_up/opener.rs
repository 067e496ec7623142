//! The words by which a question ties itself to the one before, which tell the changes apart.

use crate::phrase::{Noun, Term};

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
    pub(super) fn is_belied_by(self, previous: &Noun, changed: &Noun) -> bool {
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
