//! Words that stand for a table's rows without naming it: "laptops" for devices of that type.

use itertools::Itertools;

use super::{Lattice, Sense, Source};
use crate::language::Cue;
use crate::phrase::{Noun, Phrase, Term};
use crate::ranker::Feature;

impl Lattice<'_> {
    pub(super) fn add_unnamed_rows(&mut self) {
        let rows = self
            .senses
            .iter()
            .flat_map(|sense| self.rows_of_value(sense))
            .chain(self.rows_of_unknown_word())
            .collect_vec();
        self.senses.extend(rows);
    }

    fn rows_of_value(&self, sense: &Sense) -> Vec<Sense> {
        let outline = self.outline;
        let (Phrase::Clause(clause), Some(id)) = (&sense.phrase, sense.term().and_then(Term::column)) else {
            return Vec::new();
        };
        let is_flag = sense.is_name() && outline.truth(id).is_some() && self.is_plural(&sense.tokens);
        let is_kind = sense.source == Source::Value
            && (self.is_plural(&sense.tokens) || !self.is_marked(&sense.tokens));
        let is_measure = outline.schema.tables[id.table].measures.is_some_and(|long| long.name == id.column);
        if !is_flag && !is_kind
            || is_measure
            || self.senses_at(sense.tokens.end).any(|next| next.source == Source::Name)
        {
            return Vec::new();
        }
        let is_holder = |table: &usize| {
            if outline.is_label(id) { outline.refers(*table, id.table) } else { *table == id.table }
        };
        let rows = |table| {
            let is_plural = self.is_plural(&sense.tokens);
            let noun = Noun {
                is_plural,
                ..Noun::of(Term::rows(table)).with(crate::phrase::Clause { is_bare: false, ..clause.clone() })
            };
            let added = [
                Feature::distance("a value for its rows"),
                Feature("a value for its rows", if is_plural { "in the plural" } else { "in the singular" }),
            ];
            Sense { phrase: noun.into(), features: [&sense.features[..], &added].concat(), ..sense.clone() }
        };
        outline.tables().filter(is_holder).map(rows).collect()
    }

    /// Where no table is named, the thing that is counted or listed may be the rows that the other words are about.
    fn rows_of_unknown_word(&self) -> Vec<Sense> {
        let is_table =
            |sense: &Sense| sense.source == Source::Name && sense.term().is_some_and(Term::is_rows);
        let opens_noun = [Cue::HowMany, Cue::Which, Cue::Of, Cue::Filler, Cue::All, Cue::Ask, Cue::Most];
        let is_noun =
            |at: &usize| self.is_plural(&(*at..at + 1)) && (*at == 0 || self.follows(*at, &opens_noun));
        let Some(at) = self.unknown().into_iter().find(is_noun).filter(|_| !self.senses.iter().any(is_table))
        else {
            return Vec::new();
        };
        let linked = self.senses.iter().filter(|sense| matches!(sense.source, Source::Name | Source::Value));
        let rows = |table| {
            let noun = Noun { is_plural: true, ..Noun::of(Term::rows(table)) };
            let sense =
                Sense::new(at..at + 1, noun, Source::Guess, [Feature::doubt("an unknown word for rows")]);
            Sense { meaning: Some(self.outline.schema.table_name(table)), ..sense }
        };
        linked.filter_map(Sense::term).map(|term| term.table).unique().map(rows).collect()
    }
}
