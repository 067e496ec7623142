//! Weighs each stored value against what else its words may mean, and against its neighbours.

use itertools::Itertools;

use super::matching::DERIVED;
use super::stored::{INFLECTED, RENAMED};
use super::{Lattice, Sense, Source};
use crate::language::Cue;
use crate::phrase::{Phrase, Term};
use crate::ranker::Feature;

const BESIDE_ANOTHER: Feature = Feature::implausible("a value, beside the name of another that holds it");

impl Lattice<'_> {
    /// "Chinese" is a language before it is China.
    pub(super) fn weigh_strayed_values(&mut self) {
        let is_strayed = |sense: &Sense| sense.features.iter().any(|it| [INFLECTED, RENAMED].contains(it));
        let is_exact = |it: &&Sense| {
            it.is_exact()
                || it.source == Source::Value
                    && !is_strayed(it)
                    && !it.features.iter().any(|it| it.is_guess())
        };
        let exact = self.senses.iter().filter(is_exact).map(|it| it.tokens.clone()).collect_vec();
        for sense in self
            .senses
            .iter_mut()
            .filter(|it| it.source == Source::Value && is_strayed(it) && exact.contains(&it.tokens))
        {
            sense.features.push(Feature::unlikely("a near value beside an exact sense"));
        }
        let values = self
            .senses
            .iter()
            .filter(|it| it.source == Source::Value)
            .filter(is_exact)
            .map(|it| it.tokens.clone())
            .collect_vec();
        for sense in
            self.senses.iter_mut().filter(|it| it.features.contains(&DERIVED) && values.contains(&it.tokens))
        {
            // "Delivered in May" is about the date of delivery.
            if !sense.term().and_then(Term::column).is_some_and(|id| self.outline.is_temporal(id)) {
                sense.features.push(Feature::implausible("a derived name beside an exact value"));
            }
        }
    }

    /// What a named table has itself beats what the same words mean in a table that is not named.
    pub(super) fn weigh_far_senses(&mut self) {
        let outline = self.outline;
        let column = |sense: &Sense| sense.term()?.column();
        let is_own = |it: &&Sense| {
            let is_plain = !it.features.iter().any(|it| it.is_guess() || it.is_doubt());
            let is_test = matches!(it.phrase, Phrase::Clause(_));
            // An album may be named after its artist, who is then as likely meant.
            is_plain
                && (it.is_exact() || is_test)
                && column(it)
                    .is_some_and(|id| outline.is_named(id.table) && !(is_test && outline.is_label(id)))
        };
        let own = self.senses.iter().filter(is_own).map(|it| it.tokens.clone()).unique().collect_vec();
        for sense in self.senses.iter_mut().filter(|sense| own.contains(&sense.tokens)) {
            if column(sense).is_some_and(|id| !outline.is_mentioned(id.table)) {
                let is_test = matches!(sense.phrase, Phrase::Clause(_));
                sense.features.push(match is_test {
                    true => Feature::implausible("a far value, where a named table has one"),
                    false if column(sense).is_some_and(|id| outline.identifies(id)) => {
                        Feature::unlikely("a far name or key, where a named table has one")
                    }
                    false => Feature::implausible("a far column, where a named table has one"),
                });
            }
        }
    }

    /// In "destination York" and "a red hull", the name beside a value says whose it is.
    pub(super) fn weigh_values_by_their_neighbours(&mut self) {
        let tested = |sense: &Sense| {
            sense.term().and_then(Term::column).filter(|_| matches!(sense.phrase, Phrase::Clause(_)))
        };
        let is_claimed = |value: &Sense| {
            let Some(id) = tested(value) else { return false };
            let is_beside = |name: &Sense| {
                let joints: &[Cue] = if name.term().is_some_and(Term::is_rows) {
                    &[Cue::In, Cue::From, Cue::Named]
                } else {
                    &[Cue::In, Cue::Be, Cue::Of]
                };
                let joint = self.cue_at(name.tokens.end, joints);
                name.tokens.end == value.tokens.start
                    || joint.is_some_and(|length| name.tokens.end + length == value.tokens.start)
                    || name.is_exact() && name.tokens.start == value.tokens.end
            };
            let holds = |term: &Term| term.column() == Some(id) || term.is_rows() && term.table == id.table;
            let mut names = self
                .senses
                .iter()
                .filter(|it| it.source == Source::Name && matches!(it.phrase, Phrase::Noun(_)));
            names.any(|name| {
                is_beside(name)
                    && (name.is_exact() || !self.is_verb(name.tokens.start))
                    && name.term().is_some_and(holds)
            })
        };
        let claimed = self.senses.iter().map(is_claimed).collect_vec();
        let is_sound = |sense: &Sense| !sense.features.iter().any(|it| it.is_guess());
        let places =
            self.senses.iter().zip(&claimed).filter(|(sense, is_claimed)| **is_claimed && is_sound(sense));
        let places = places.map(|(sense, _)| sense.tokens.clone()).collect_vec();
        for (sense, is_claimed) in self.senses.iter_mut().zip(claimed) {
            if !is_claimed && tested(sense).is_some() && places.contains(&sense.tokens) {
                sense.features.push(BESIDE_ANOTHER);
            }
        }
    }

    /// In "Ada's manager", "who manages Ada" and "who does Ada report to", Ada is not the manager.
    pub(super) fn weigh_values_in_hierarchies(&mut self) {
        let outline = self.outline;
        let is_superior = |sense: &Sense| sense.term().is_some_and(|term| outline.is_superior(term.table));
        let role = self
            .senses
            .iter()
            .filter(|it| it.is_name() && is_superior(it) && it.term().is_some_and(Term::is_rows));
        let Some(role) = role.map(|it| it.tokens.clone()).max_by_key(|tokens| tokens.len()) else { return };
        let leads = self.cue_at(role.start, &[Cue::Leads]).is_some();
        let is_owner = |at: usize| {
            (at..role.start).any(|at| self.tokens[at].is_possessive)
                || self.follows(2, &[Cue::Be])
                    && self.follows(role.end, &[Cue::To])
                    && self.class_of(Some(role.end)) == "the end"
        };
        let is_below = self
            .senses
            .iter()
            .map(|it| if it.tokens.end <= role.start { is_owner(it.tokens.start) } else { leads })
            .collect_vec();
        for (sense, is_below) in self.senses.iter_mut().zip(is_below) {
            if sense.source == Source::Value && is_below {
                let is_named_above = is_superior(sense);
                sense.features.retain(|it| is_named_above || *it != BESIDE_ANOTHER);
                sense.features.extend(
                    is_named_above
                        .then_some(Feature::implausible("a superior, where the words name who is below")),
                );
            }
        }
    }
}
