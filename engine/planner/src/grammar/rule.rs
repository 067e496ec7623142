//! What a rule is, and what it is given.

use crate::language::{Cue, Cues};
use crate::linking::Gap;
use crate::outline::Outline;
use crate::phrase::{Bound, Clause, Literal, Noun, Phrase, Term};
use crate::ranker::{Feature, Features};

pub(crate) struct Rule {
    /// Names its features too.
    pub name: &'static str,
    /// A question on the tests' schema that this rule reads a part of, after any earlier one and ` // `.
    #[cfg_attr(not(test), expect(dead_code))]
    pub example: &'static str,
    pub pattern: &'static [Slot],
    /// The function words that may stand between the parts. Articles and fillers always may.
    pub between: Cues,
    /// Gives each thing that the parts may mean together, and stops early where they mean nothing.
    pub build: fn(&mut Parts) -> Option<()>,
}

#[derive(Clone, Copy)]
pub(crate) enum Slot {
    Word(&'static [Cue]),
    Kind(Kinds),
}

/// A set of the kinds of phrase.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Kinds(u16);

pub(super) const LITERAL: Slot = Slot::Kind(Kinds(1 << 1));
pub(super) const UNIT: Slot = Slot::Kind(Kinds(1 << 2));
pub(super) const AGGREGATES: Slot = Slot::Kind(Kinds(1 << 3));
/// "More", "after", "older".
pub(super) const COMPARATIVE: Slot = Slot::Kind(Kinds(1 << 4));
pub(super) const BOUND: Slot = Slot::Kind(Kinds(1 << 5));
/// A noun that names a table's rows.
pub(super) const ROWS: Slot = Slot::Kind(Kinds(1 << 6));
/// A noun that names columns or figures.
pub(super) const TERMS: Slot = Slot::Kind(Kinds(1 << 7));
pub(super) const NOUN: Slot = Slot::Kind(ROWS.kinds().or(TERMS.kinds()));
pub(super) const TEST: Slot = Slot::Kind(Kinds(1 << 8));
pub(super) const RANK: Slot = Slot::Kind(Kinds(1 << 9));
pub(super) const ORDER: Slot = Slot::Kind(Kinds(1 << 10));
pub(super) const GROUP: Slot = Slot::Kind(Kinds(1 << 11));
/// A clause that has only marks.
pub(super) const MARKS: Slot = Slot::Kind(Kinds(1 << 13));

impl Kinds {
    const CUE: Self = Self(1);
    pub(crate) const POSTPOSED: Self = Self(1 << 12);
    /// What a question is.
    pub(crate) const QUESTION: Self = NOUN.kinds();
    /// What else a follow-up, or a question that leaves something out, may be.
    pub(crate) const FRAGMENT: Self = Self(0b10_1111_0010_1111);

    pub(crate) fn of(phrase: &Phrase) -> Self {
        let slot = match phrase {
            Phrase::Cue(_) => return Self::CUE,
            Phrase::Postposed(_) => return Self::POSTPOSED,
            Phrase::Literal(_) => LITERAL,
            Phrase::Unit(_) => UNIT,
            Phrase::Aggregates(_) => AGGREGATES,
            Phrase::Bound(bound) if bound.comparand.is_none() => COMPARATIVE,
            Phrase::Bound(_) => BOUND,
            Phrase::Noun(noun) if noun.head().is_some_and(Term::is_rows) => ROWS,
            Phrase::Noun(_) => TERMS,
            Phrase::Clause(clause) if !clause.groups.is_empty() => GROUP,
            Phrase::Clause(clause) if clause.rank.is_some() => RANK,
            Phrase::Clause(clause) if !clause.order.is_empty() => ORDER,
            Phrase::Clause(clause) if clause.conditions.is_empty() => MARKS,
            Phrase::Clause(_) => TEST,
        };
        slot.kinds()
    }

    pub(crate) const fn or(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub(crate) fn meets(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }
}

impl Slot {
    pub(crate) const fn kinds(self) -> Kinds {
        if let Self::Kind(kinds) = self { kinds } else { Kinds::CUE }
    }

    pub(crate) fn takes(self, phrase: &Phrase) -> bool {
        match self {
            Self::Word(cues) => matches!(phrase, Phrase::Cue(cue) if cues.contains(cue)),
            Self::Kind(kinds) => Kinds::of(phrase).meets(kinds),
        }
    }
}

/// The phrases that fill a rule's slots. Asking for one as another kind than it is gives nothing.
pub(crate) struct Parts<'a> {
    pub outline: &'a Outline<'a>,
    pub phrases: &'a [&'a Phrase],
    gaps: &'a [&'a Gap],
    pub built: Vec<(Phrase, Features)>,
}

macro_rules! getters {
    ($($name:ident: $kind:ident),*) => {
        $(pub(super) fn $name(&self, slot: usize) -> Option<&'a $kind> {
            if let Phrase::$kind(inner) = self.phrases[slot] { Some(inner) } else { None }
        })*
    };
}

impl<'a> Parts<'a> {
    pub(crate) fn new(outline: &'a Outline<'a>, phrases: &'a [&'a Phrase], gaps: &'a [&'a Gap]) -> Self {
        Self { outline, phrases, gaps, built: Vec::new() }
    }

    getters!(cue: Cue, literal: Literal, bound: Bound, noun: Noun, clause: Clause);

    /// Whether one of these stands between the parts.
    pub(super) fn says(&self, cues: &[Cue]) -> bool {
        self.gaps.iter().any(|gap| gap.has(cues))
    }

    pub(super) fn skips_a_word(&self) -> bool {
        self.gaps.iter().any(|gap| !gap.skips.is_empty())
    }

    pub(super) fn is_parted(&self) -> bool {
        !self.gaps.iter().all(|gap| gap.is_within(Cues::default()))
    }

    pub(super) fn give(
        &mut self,
        phrase: impl Into<Phrase>,
        features: impl IntoIterator<Item = Feature>,
    ) -> Option<()> {
        self.built.push((phrase.into(), features.into_iter().collect()));
        Some(())
    }
}

/// Stops a rule unless something holds.
pub(super) fn require(holds: bool) -> Option<()> {
    holds.then_some(())
}
