//! Gives the words of the language file their senses.

use std::ops::Range;

use itertools::Itertools;
use quern_core::words::fold;
use quern_plan::{ColumnId, Period, ValueKind};

use super::{Lattice, Span, is_misspelling};
use crate::item::{Mention, Node};
use crate::language::{Cue, Entry, Grade, Part};
use crate::outline::is_same;
use crate::text::TokenKind;

impl Lattice<'_> {
    pub(super) fn add_function_words(&mut self) {
        let linked = self
            .spans
            .iter()
            .map(|span| (span.tokens.clone(), span.cost, matches!(span.nodes[0], Node::Value(..))))
            .collect_vec();
        for at in 0..self.tokens.len() {
            // Brackets and dashes only set words apart.
            if ["(", ")", "-", "–", "—", "\"", "'"].contains(&self.tokens[at].raw.as_str()) {
                self.add(at..at + 1, Vec::new(), 0);
            }
            for (length, entry) in self.entries[at].clone() {
                let tokens = at..at + length;
                let rivals = || linked.iter().filter(|(theirs, ..)| *theirs == tokens);
                let is_name = rivals().any(|(_, cost, is_value)| !is_value && *cost <= 6);
                let is_value = self.is_proper(at) && rivals().any(|(.., is_value)| *is_value);
                let is_cut_short = self.is_inside_longer_cue(&tokens);
                let cost = if is_value { 9 } else { 0 } + if is_cut_short { 3 } else { 0 };
                // "The amount of sales" is no count where a column is called `amount`.
                let opens_with_name = linked
                    .iter()
                    .any(|(theirs, cost, is_value)| *theirs == (at..at + 1) && !is_value && *cost <= 4);
                match entry {
                    Entry::Cue(Cue::Count) if opens_with_name && !self.is_function_word(at) => {}
                    Entry::Cue(cue) => self.add_cue(tokens, cue, cost, is_name),
                    Entry::Postposed(cue) => {
                        let span = Span::new(tokens, vec![Node::Cue(cue)], cost);
                        self.spans.push(Span { is_postposed: true, ..span });
                    }
                    Entry::Unit(unit) => self.add(tokens, vec![Node::Unit(unit)], cost + 1),
                    Entry::Period(period) => self.add_periods(tokens, period, None),
                    Entry::Every(period) => self.add_periods(tokens, period, Some(Cue::Per)),
                    Entry::Adjective(place, grade) => self.add_adjective(tokens, place, grade),
                    _ => {}
                }
            }
        }
    }

    /// "At least" is one cue before it is two.
    fn is_inside_longer_cue(&self, tokens: &Range<usize>) -> bool {
        (tokens.start.saturating_sub(4)..=tokens.start).any(|start| {
            let covers = |length: usize| start + length >= tokens.end && length > tokens.len();
            self.entries[start]
                .iter()
                .any(|(length, entry)| matches!(entry, Entry::Cue(_)) && covers(*length))
        })
    }

    fn add_cue(&mut self, tokens: Range<usize>, cue: Cue, cost: u32, is_name: bool) {
        // To pass over a word that names something is a last resort.
        let passed_over = if is_name { 6 } else { 0 };
        let (cues, cost) = match cue {
            Cue::Write
            | Cue::NoChange
            | Cue::How
            | Cue::Past
            | Cue::This
            | Cue::Today
            | Cue::Yesterday
            | Cue::Half => return,
            // In "the share of sales dollars", it names the measure.
            Cue::Currency if !self.qualifies_amount(&tokens) => return,
            Cue::Filler | Cue::Currency => (Vec::new(), cost + passed_over),
            Cue::Relates => (vec![cue], cost + 1 + passed_over),
            Cue::Everything => (vec![cue], cost + passed_over),
            Cue::HowMany => (vec![Cue::Ask, Cue::Count], cost),
            Cue::Without => (vec![Cue::With, Cue::Not], cost),
            Cue::Rows => {
                for table in 0..self.outline.schema.tables.len() {
                    self.add(tokens.clone(), vec![Node::Table(table)], cost + 2 + passed_over);
                }
                (vec![cue], cost + passed_over)
            }
            Cue::People => {
                let (outline, schema) = (self.outline, self.outline.schema);
                let is_of_people = |table: &usize| {
                    outline.label(*table).len() > 1
                        || schema.columns_of(*table).any(|id| outline.has_part(id, Part::Personal))
                };
                for table in (0..schema.tables.len()).filter(is_of_people) {
                    self.add(tokens.clone(), vec![Node::Table(table)], cost + 3 + passed_over);
                }
                return;
            }
            _ => (vec![cue], cost),
        };
        self.add(tokens, cues.into_iter().map(Node::Cue).collect(), cost);
    }

    /// Whether the tokens stand beside a number, or after "in".
    fn qualifies_amount(&self, tokens: &Range<usize>) -> bool {
        let is_number = |at: usize| {
            let is_spelt = |(_, entry): &(usize, Entry)| matches!(entry, Entry::Number(_) | Entry::Scale(_));
            self.tokens.get(at).is_some_and(|token| {
                token.folded.starts_with(|first: char| first.is_ascii_digit())
                    || self.entries[at].iter().any(is_spelt)
            })
        };
        let before = tokens.start.checked_sub(1);
        is_number(tokens.end)
            || before.is_some_and(|at| is_number(at) || self.cue_at(at, &[Cue::In]).is_some())
    }

    fn add_periods(&mut self, tokens: Range<usize>, period: Period, cue: Option<Cue>) {
        let outline = self.outline;
        for id in outline.schema.all_columns() {
            let period = match (period, outline.is_year(id)) {
                (Period::Year, true) if cue.is_some() => None,
                (Period::Decade, true) => Some(period),
                _ if outline.kind(id) == ValueKind::Date => Some(period),
                _ => continue,
            };
            let mention = Mention { term: outline.term(id).with_period(period), ..Mention::of(id, outline) };
            let nodes = cue.map(Node::Cue).into_iter().chain([Node::Term(mention)]).collect();
            self.add(tokens.clone(), nodes, 2 + outline.date_cost(id));
        }
    }

    /// "Older" is "more age", and "most expensive" is "highest price".
    fn add_adjective(&mut self, tokens: Range<usize>, place: usize, grade: Grade) {
        let before = |cue| tokens.start.checked_sub(1).filter(|at| self.cue_at(*at, &[cue]) == Some(1));
        let (start, up, down) = match grade {
            Grade::More => (tokens.start, Cue::More, Cue::Less),
            Grade::Most => (tokens.start, Cue::Highest, Cue::Lowest),
            Grade::Plain => {
                let graded = [
                    (Cue::Most, Cue::Highest, Cue::Lowest),
                    (Cue::Fewest, Cue::Lowest, Cue::Highest),
                    (Cue::More, Cue::More, Cue::Less),
                    (Cue::Less, Cue::Less, Cue::More),
                    (Cue::How, Cue::Ask, Cue::Ask),
                ];
                let found = graded.into_iter().find_map(|(cue, up, down)| Some((before(cue)?, up, down)));
                let Some(found) = found else { return };
                found
            }
        };
        let adjective = &self.language.file.adjectives[place];
        for id in self.outline.schema.all_columns() {
            let senses =
                [(self.measures(id, &adjective.high), up), (self.measures(id, &adjective.low), down)];
            if let Some((cost, cue)) =
                senses.into_iter().filter_map(|(cost, cue)| Some((cost?, cue))).min_by_key(|(cost, _)| *cost)
            {
                let mention = Mention { is_implied: true, ..Mention::of(id, self.outline) };
                self.add(start..tokens.end, vec![Node::Cue(cue), Node::Term(mention)], cost);
            }
        }
    }

    /// The cost of taking a column for one of these quantities. `date` stands for any date.
    fn measures(&self, id: ColumnId, quantities: &[String]) -> Option<u32> {
        let outline = self.outline;
        let mut words = outline.words(id).iter().filter(|word| !outline.languages.is_part(word, Part::Date));
        let is_named =
            words.any(|word| quantities.iter().any(|known| is_same(word, known, outline.languages)));
        let takes_dates = quantities.iter().any(|known| outline.languages.is_part(known, Part::Date));
        match () {
            () if is_named && (outline.is_quantity(id) || outline.is_temporal(id)) => Some(2),
            () if takes_dates && outline.is_temporal(id) => Some(4 + outline.date_cost(id)),
            () => None,
        }
    }

    pub(super) fn add_misspelt_cues(&mut self, unknown: &[usize]) {
        for &at in unknown {
            for (cue, phrases) in &self.language.file.cues {
                if phrases.iter().any(|phrase| is_misspelling(&self.tokens[at].folded, phrase)) {
                    self.add_cue(at..at + 1, *cue, 3, false);
                }
            }
        }
    }

    /// An ending puts its cue before the word, whether it is joined on (`fajtánként`) or hyphenated (`2024-től`).
    pub(super) fn add_suffixes(&mut self) {
        for mut span in std::mem::take(&mut self.spans) {
            let last = &self.tokens[span.tokens.end - 1];
            if span.nodes.iter().all(|node| matches!(node, Node::Cue(_))) {
                self.spans.push(span);
                continue;
            }
            if let Some(next) = self.tokens.get(span.tokens.end).filter(|next| next.joiner == "-") {
                let mut endings = self.language.suffixed(&next.folded);
                let cue = endings.find(|(stem, _)| stem.is_empty()).map(|(_, cue)| Node::Cue(cue));
                if cue.is_some() || self.language.file.endings.contains(&next.folded) {
                    let nodes = cue.into_iter().chain(span.nodes.clone()).collect();
                    let tokens = span.tokens.start..span.tokens.end + 1;
                    self.spans.push(Span { tokens, nodes, ..span.clone() });
                }
            }
            let ends_so = |value: &String| fold(value).ends_with(&last.folded);
            let is_stored_so = matches!(&span.nodes[0], Node::Value(_, stored) if stored.iter().any(ends_so));
            let suffix = self.language.suffixed(&last.folded).find(|(stem, _)| stem.len() > 1);
            if let Some((_, cue)) = suffix.filter(|_| last.kind == TokenKind::Word && !is_stored_so) {
                span.nodes.insert(0, Node::Cue(cue));
            }
            self.spans.push(span);
        }
    }
}
