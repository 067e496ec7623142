//! Weighs each sense against the others that its words have.

use std::ops::Range;

use itertools::Itertools;

use super::lexicon::IDLE;
use super::matching::{DERIVED, RELATED};
use super::stored::{INFLECTED, RENAMED};
use super::{Lattice, Sense, Source};
use crate::language::{Cue, Entry};
use crate::phrase::{Phrase, Term};
use crate::ranker::{Feature, Features};
use crate::text::words_of;

const BESIDE_ANOTHER: Feature = Feature::implausible("a value, beside the name of another that holds it");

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
