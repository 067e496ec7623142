//! Weighs each sense against the others that its words have.

use std::ops::Range;

use itertools::Itertools;

use super::lexicon::IDLE;
use super::matching::{DERIVED, RELATED};
use super::{Lattice, Sense, Source};
use crate::language::{Cue, Entry};
use crate::phrase::Term;
use crate::ranker::{Feature, Features};
use crate::text::words_of;

impl Lattice<'_> {
    /// A near name is unlikely where its words are exactly another, and so is a name inside a longer one.
    pub(super) fn weigh_rival_names(&mut self) {
        let weighed = self
            .senses
            .iter()
            .map(|sense| [self.against_other_names(sense), self.by_its_words(sense)].concat());
        for (features, sense) in weighed.collect_vec().into_iter().zip(&mut self.senses) {
            sense.features.extend(features);
        }
    }

    fn against_other_names(&self, sense: &Sense) -> Features {
        let (outline, tokens, Some(term)) = (self.outline, &sense.tokens, sense.term()) else {
            return Vec::new();
        };
        let whole = || self.senses.iter().filter(|it| it.source == Source::Name);
        let exact =
            whole().filter(|it| it.tokens == *tokens && it.is_exact()).filter_map(Sense::term).collect_vec();
        let is_tables = exact.iter().any(|it| it.is_rows() && !outline.is_role(it.table));
        let is_shortened = |it: &Sense| it.features.contains(&IDLE);
        let is_near = sense.source == Source::NearName;
        let is_in_longer = whole().any(|it| {
            it.tokens.len() > tokens.len() && it.tokens.start <= tokens.start && tokens.end <= it.tokens.end
        });
        let is_named_column = |it: &&Term| it.column().is_some() && outline.is_named(it.table);
        let kind = if term.column().and_then(|id| outline.schema.referred(id)).is_some() {
            "a reference"
        } else {
            "a column"
        };
        let features = [
            (
                !sense.is_exact() && exact.iter().any(|it| it.table == term.table),
                Feature::unlikely("another name, where its table has the very one"),
            ),
            (
                !sense.is_exact() && exact.iter().any(is_named_column),
                Feature::unlikely("another name, where a named table has the very one"),
            ),
            (
                is_near && whole().any(|it| it.tokens == *tokens),
                Feature::unlikely("a near name beside a whole one"),
            ),
            (
                is_near
                    && !outline.is_mentioned(term.table)
                    && term.column().is_some()
                    && exact.iter().any(|it| it.column().is_some()),
                Feature::unlikely("a near name of an unnamed table, beside the very one"),
            ),
            (
                is_tables
                    && (term.is_measure() || is_near && !term.is_rows())
                    && self.follows(tokens.start, &[Cue::HowMany]),
                Feature::implausible("how many of a table, as something else"),
            ),
            // In "how much money went on refunds", the metric is the one that is named.
            (
                sense.features.contains(&RELATED)
                    && term.is_measure()
                    && self.follows(tokens.start, &[Cue::Sum])
                    && !self.says(&[Cue::And, Cue::Versus, Cue::Minus, Cue::Per])
                    && whole().any(|it| {
                        it.is_exact() && it.term().is_some_and(|other| other.is_measure() && other != term)
                    }),
                Feature::implausible("a related word, beside a metric that is named"),
            ),
            (is_tables && is_near && !term.is_rows(), Feature::unlikely("a near name beside a table's")),
            (
                is_tables && term.is_rows() && (!sense.is_exact() || outline.is_role(term.table)),
                Feature::implausible("one table's name for another"),
            ),
            (is_tables && !is_near && term.column().is_some(), Feature("a table's name as", kind)),
            // "Orders" are not `order_details`, and a "shipper" is no date of shipping.
            (
                is_tables
                    && term.is_rows()
                    && is_shortened(sense)
                    && whole().any(|it| {
                        it.tokens == *tokens
                            && it.is_exact()
                            && !is_shortened(it)
                            && it.term().is_some_and(Term::is_rows)
                    }),
                Feature::implausible("one table's name for another"),
            ),
            (
                is_tables && !term.is_rows() && sense.features.contains(&DERIVED),
                Feature::implausible("a derived name beside a table's"),
            ),
            (
                sense.features.contains(&RELATED)
                    && whole().any(|it| {
                        it.tokens == *tokens
                            && !it.features.contains(&RELATED)
                            && it.term().is_some_and(Term::is_measure)
                    }),
                Feature::implausible("a related word, beside a metric's own"),
            ),
            (
                !sense.is_exact() && exact.iter().any(|it| it.expression().is_some()),
                Feature::implausible("another name, where a metric has the very one"),
            ),
            (
                is_tables
                    && self.is_plural(tokens)
                    && term.column().is_some_and(|id| outline.is_temporal(id)),
                Feature::implausible("a table's plural as a date"),
            ),
            (
                is_in_longer && term.is_measure() && sense.features.contains(&RELATED),
                Feature::implausible("a metric's related word, inside a longer name"),
            ),
            (is_in_longer, Feature::distance("a name inside a longer one")),
        ];
        features.into_iter().filter(|(holds, _)| *holds).map(|(_, feature)| feature).collect()
    }

    fn by_its_words(&self, sense: &Sense) -> Features {
        let Range { start, end } = sense.tokens;
        let (is_one_word, is_rows) = (end == start + 1, sense.term().is_some_and(Term::is_rows));
        let is_function_word = is_one_word && self.is_function_word(start);
        let is_command = self.starts_sentence(start) && self.cue_at(start, &[Cue::Ask, Cue::Count]).is_some();
        // "Part-time" is not `full_time`, and "rides" are not riders.
        let is_half = self.tokens[start].joiner == "-" && start > 0 && self.is_unknown(start - 1);
        let is_derived = is_rows
            && sense.features.contains(&DERIVED)
            && self.is_plural(&sense.tokens)
            && !self.is_verb(end - 1);
        // "Which publisher" asks for no date of publishing.
        let is_date_for_rows = start == 1
            && self.follows(start, &[Cue::Which])
            && sense.features.contains(&DERIVED)
            && !self.speaks_of_a_date()
            && sense.term().and_then(Term::column).is_some_and(|id| self.outline.is_temporal(id));
        // "The number of invoices" is not an invoice number.
        let is_count = self.follows(start + 1, &[Cue::Count])
            && !self.is_plural(&(start..start + 1))
            && self.cue_at(start + 1, &[Cue::Of]).is_some()
            && self.senses_at(start + 2).any(|it| {
                it.is_exact() && it.term().is_some_and(Term::is_rows) && self.is_plural(&it.tokens)
            })
            && sense.term().and_then(Term::plain).is_some_and(|id| self.outline.is_identifier(id));
        let features = [
            (is_function_word && is_command, Feature::unlikely("a command as a name")),
            (is_function_word && !is_command, Feature::distance("a function word as a name")),
            (
                is_one_word && !is_function_word && self.is_verb(start),
                Feature("verb as", if is_rows { "rows" } else { "a column" }),
            ),
            (
                self.cue_at(start, &[Cue::Unanswerable]).is_some() && !sense.is_exact(),
                Feature::doubt("a word that no plan can express, as a near name"),
            ),
            (is_date_for_rows, Feature::implausible("which, and a derived name for a date")),
            (is_half, Feature::doubt("half of a hyphenated word")),
            (is_derived, Feature::guessed("a derived noun for a table")),
            (is_count, Feature::implausible("the number of rows as their identifier")),
        ];
        features.into_iter().filter(|(holds, _)| *holds).map(|(_, feature)| feature).collect()
    }

    /// A metric that is asked for by its very name is meant, whatever else its words may say.
    pub(super) fn weigh_rivals_of_metrics(&mut self) {
        let joints = [Cue::And, Cue::Comma, Cue::Versus];
        let ends = [Cue::By, Cue::Each, Cue::Per, Cue::Stop];
        let stands_alone = |tokens: &Range<usize>| {
            (tokens.start == 0 || self.follows(tokens.start, &joints))
                && (tokens.end == self.tokens.len()
                    || self.cue_at(tokens.end, &[&joints[..], &ends].concat()).is_some())
        };
        let is_typed = |sense: &&Sense| {
            let typed = self.tokens[sense.tokens.clone()].iter().map(|token| &token.folded);
            let name = sense.term().and_then(Term::expression).and_then(|it| it.metric());
            name.is_some_and(|name| {
                words_of(&name.replace('_', " ")).iter().map(|word| &word.folded).eq(typed)
            })
        };
        let asked = self.senses.iter().filter(is_typed).filter(|it| stands_alone(&it.tokens));
        for (tokens, phrase) in asked.map(|it| (it.tokens.clone(), it.phrase.clone())).collect_vec() {
            let is_inside = |it: &Sense| tokens.start <= it.tokens.start && it.tokens.end <= tokens.end;
            for rival in self.senses.iter_mut().filter(|it| is_inside(it) && it.phrase != phrase) {
                rival.features.push(Feature::implausible("a rival of a metric that is asked for by name"));
            }
        }
    }

    /// For a function word that is part of something else too.
    pub(super) fn rivalry(&self, tokens: &Range<usize>) -> Features {
        let rivals = self.senses.iter().filter(|rival| rival.tokens.contains(&tokens.start));
        let is_quantity =
            |it: &Sense| it.term().and_then(Term::plain).is_some_and(|id| self.outline.is_quantity(id));
        let features = rivals.filter_map(|rival| match rival.source {
            Source::Name if rival.tokens.len() > tokens.len() => {
                Some(Feature::unlikely("part of a name as a function word"))
            }
            Source::Name
                if rival.tokens == *tokens
                    && self.cue_at(tokens.start, &[Cue::Order]).is_some()
                    && !self.says(&[Cue::By, Cue::Ascending, Cue::Descending, Cue::Alphabetical]) =>
            {
                Some(Feature::implausible("a table's name as an order with no key"))
            }
            Source::Name if rival.tokens == *tokens => Some(Feature("function word", "is also a name")),
            Source::Name
                if rival.is_exact()
                    && is_quantity(rival)
                    && self.cue_at(tokens.start, &[Cue::Count]).is_some() =>
            {
                Some(Feature::implausible("a quantity's name as a word for a count"))
            }
            Source::Value if self.is_proper(tokens.start) => {
                Some(Feature::unlikely("a stored name as a function word"))
            }
            _ => None,
        });
        // "In 2000 or after 2010" has two bounds.
        let is_bound = |at: usize| {
            self.senses_at(at).any(|it| it.source == Source::Literal)
                || self.cue_at(at, &[Cue::Than]).is_some()
        };
        let opens_bound = self.cue_at(tokens.start, &[Cue::OrMore, Cue::OrLess]) == Some(tokens.len())
            && (tokens.end..=tokens.end + 3).any(|at| {
                is_bound(at)
                    && (tokens.end..at).all(|before| {
                        self.cue_at(before, &[Cue::Filler, Cue::Of]).is_some()
                            || self.period(before).is_some()
                    })
            });
        let cut_off = opens_bound.then_some(Feature::implausible("a comparative is cut off from its bound"));
        features.chain(self.inside_longer_cue(tokens)).chain(cut_off).unique().collect()
    }

    /// "At least" is one cue before it is two.
    pub(super) fn inside_longer_cue(&self, tokens: &Range<usize>) -> Option<Feature> {
        let covering = (tokens.start.saturating_sub(4)..=tokens.start).flat_map(|start| {
            self.entries[start].iter().filter_map(move |(length, entry)| match entry {
                Entry::Cue(Cue::Filler | Cue::Ask | Cue::ThatFigure | Cue::Aside) => None,
                Entry::Cue(cue) if start + length >= tokens.end && *length > tokens.len() => {
                    Some((start, *cue))
                }
                _ => None,
            })
        });
        let is_idiom = |(start, cue): &(usize, Cue)| {
            *start < tokens.start && matches!(cue, Cue::AtLeast | Cue::AtMost | Cue::Each)
        };
        covering.max_by_key(is_idiom).map(|it| match is_idiom(&it) {
            true => Feature::implausible("part of an idiom"),
            false => Feature::unlikely("part of a longer phrase"),
        })
    }
}
