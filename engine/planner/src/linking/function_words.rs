//! Gives the words of the language file their senses.

use std::ops::Range;
use std::rc::Rc;

use quern_core::words::fold;
use quern_plan::{Aggregate, ColumnId, Op, Period, ValueKind};

use super::{Lattice, Sense, Source, is_misspelling};
use crate::language::{Cue, Entry, Part};
use crate::marks::Marks;
use crate::phrase::{Bound, Clause, Noun, Phrase, Term};
use crate::ranker::{Feature, Features};
use crate::text::TokenKind;

/// For "the average" of nothing.
const MOST_MEASURES_OFFERED: usize = 8;

impl Lattice<'_> {
    pub(super) fn add_function_words(&mut self) {
        for at in self.unknown() {
            let cues = self.language.file.cues.iter();
            let meant = cues.filter(|(_, phrases)| {
                phrases.iter().any(|phrase| is_misspelling(&self.tokens[at].folded, phrase))
            });
            self.entries[at].extend(meant.map(|(cue, _)| (1, Entry::Cue(*cue))));
        }
        for at in 0..self.tokens.len() {
            for (length, entry) in self.entries[at].clone() {
                let tokens = at..at + length;
                let mut senses = match entry.clone() {
                    // "Only" is "exactly" before a number, and nowhere else.
                    Entry::Cue(Cue::Equal)
                        if self.cue_at(at, &[Cue::Only]).is_some()
                            && !self.senses_at(tokens.end).any(|it| it.source == Source::Literal) =>
                    {
                        continue;
                    }
                    Entry::Cue(cue) => phrases_of(cue)
                        .into_iter()
                        .map(|it| (it, Vec::new()))
                        .chain(self.nouns_of(cue, &tokens))
                        .collect(),
                    Entry::Postposed(cue) => postposed(cue),
                    Entry::Unit(unit) => self.units(&unit.into()),
                    Entry::Period(period) => {
                        self.add_rate(tokens.clone(), period);
                        self.periods(period, false)
                    }
                    // "For the quarterly report" says what the answer is for.
                    Entry::Every(_)
                        if at > 1
                            && self.follows(at - 1, &[Cue::For])
                            && self.follows(at, &[Cue::Filler])
                            && tokens.end < self.tokens.len()
                            && !self.senses_at(tokens.end).any(Sense::is_name) =>
                    {
                        continue;
                    }
                    Entry::Every(period) => self.periods(period, true),
                    Entry::Adjective(place, grade) => {
                        self.add_adjective(tokens.clone(), place, grade);
                        continue;
                    }
                    _ => continue,
                };
                if entry == Entry::Cue(Cue::BestSelling) && !self.outline.sales_metrics().is_empty() {
                    self.outline.has_measured_superlative.set(true);
                }
                let mut common = self.rivalry(&tokens);
                if entry == Entry::Cue(Cue::Count) {
                    let is_before_of = self.cue_at(tokens.end, &[Cue::Of]).is_some();
                    let is_after_name = at > 0 && self.senses_at(at - 1).any(Sense::is_name);
                    let place = if is_before_of {
                        "before of"
                    } else if is_after_name {
                        "after a name"
                    } else {
                        "elsewhere"
                    };
                    common.push(Feature(
                        if self.is_plural(&tokens) {
                            "a plural word for a count"
                        } else {
                            "a word for a count"
                        },
                        place,
                    ));
                }
                senses.iter_mut().for_each(|(_, features)| features.extend(&common));
                self.senses.extend(senses.into_iter().map(|(phrase, features)| {
                    Sense::new(tokens.clone(), phrase, Source::Language, features)
                }));
            }
        }
    }

    /// "Records", "people" and "how many" may stand for a table that they do not name.
    fn nouns_of(&self, cue: Cue, tokens: &Range<usize>) -> Vec<(Phrase, Features)> {
        let outline = self.outline;
        let noun = |term: Term, feature| {
            let features = vec![feature, outline.mention(term.table)];
            (Noun { is_plural: self.is_plural(tokens), ..Noun::of(term) }.into(), features)
        };
        let stored = outline
            .tables()
            .filter(|table| !outline.schema.tables[*table].is_view || outline.is_mentioned(*table))
            .filter(|table| !(outline.is_superior(*table) && self.says(&[Cue::Indirect, Cue::Reports])));
        match cue {
            Cue::Rows => stored
                .map(|table| noun(Term::rows(table), Feature::distance("a word for any rows")))
                .collect(),
            // In "members who", it only opens a clause.
            Cue::People
                if tokens.start > 0
                    && self.is_function_word(tokens.start)
                    && self.senses_at(tokens.start - 1).any(Sense::is_name) =>
            {
                Vec::new()
            }
            Cue::People
                if tokens.start > 0
                    && self.cue_at(tokens.start, &[Cue::Whom]).is_some()
                    && self.class_of(Some(tokens.end)) == "the end"
                    && self.follows(1, &[Cue::Whom]) =>
            {
                Vec::new()
            }
            Cue::People => {
                let kind = |table| match outline.is_of_people(table) {
                    true => Feature::distance("a word for people"),
                    false => Feature::doubt("a word for people, of other rows"),
                };
                stored
                    .filter(|table| !outline.label(*table).is_empty())
                    .map(|table| noun(Term::rows(table), kind(table)))
                    .collect()
            }
            Cue::Count | Cue::HowMany => {
                let kind = |table| match outline.earlier.as_ref().is_some_and(|it| it.table() == table) {
                    true => Feature::distance("a count of the rows before"),
                    false => Feature::guessed("a count of unnamed rows"),
                };
                stored.map(|table| noun(Term::count(table), kind(table))).collect()
            }
            Cue::They | Cue::Those
                if !self.follows(tokens.start, &[Cue::Except, Cue::Not])
                    && !self.follows(tokens.end, &[Cue::Ask]) =>
            {
                let earlier = stored.filter(|table| outline.was_mentioned(*table));
                earlier
                    .map(|table| noun(Term::rows(table), Feature::distance("a pronoun for rows")))
                    .collect()
            }
            Cue::Average | Cue::OnAverage | Cue::Median | Cue::Sum | Cue::InTotal => {
                let is_quantity = |term: &Term| {
                    term.is_measure() || term.column().is_some_and(|id| outline.is_quantity(id))
                };
                let is_named = self
                    .senses
                    .iter()
                    .any(|sense| sense.source == Source::Name && sense.term().is_some_and(is_quantity));
                let [Phrase::Aggregates(functions)] = &phrases_of(cue)[..] else { return Vec::new() };
                let feature = |term: &Term| match outline.main_quantity(term.table) {
                    main if main.is_some()
                        && main == term.column()
                        && (outline.is_mentioned(term.table)
                            || outline.tables().count() == 1
                            || cue == Cue::Sum) =>
                    {
                        Feature::guessed("a table's main quantity")
                    }
                    _ => Feature::doubt("no measure is named"),
                };
                let measures = outline.measures().take(if is_named { 0 } else { MOST_MEASURES_OFFERED });
                measures.map(|term| noun(term.aggregated(functions[0]), feature(&term))).collect()
            }
            _ => Vec::new(),
        }
    }

    /// Whether the tokens stand beside a number, or after "in".
    pub(super) fn qualifies_amount(&self, tokens: &Range<usize>) -> bool {
        let is_number = |at: usize| {
            let is_spelt = |(_, entry): &(usize, Entry)| matches!(entry, Entry::Number(_) | Entry::Scale(_));
            self.tokens
                .get(at)
                .is_some_and(|token| token.kind == TokenKind::Digits || self.entries[at].iter().any(is_spelt))
        };
        is_number(tokens.end)
            || tokens.start.checked_sub(1).is_some_and(is_number)
            || self.follows(tokens.start, &[Cue::In])
    }

    /// "The total hectares" names a column by its unit.
    fn units(&self, unit: &Rc<str>) -> Vec<(Phrase, Features)> {
        let outline = self.outline;
        let measured = outline.usable_columns().filter_map(|id| outline.in_unit(&Term::of(id), unit));
        let nouns = measured.map(|term| {
            let features = vec![Feature::guessed("a unit for its column"), outline.mention(term.table)];
            (Noun::of(term).into(), features)
        });
        nouns.chain([(Phrase::Unit(unit.clone()), Vec::new())]).collect()
    }

    /// In "how many a month on average", it is "per month".
    fn add_rate(&mut self, tokens: Range<usize>, period: Period) {
        if self.follows(tokens.start, &[Cue::A]) && self.says(&[Cue::Average, Cue::OnAverage]) {
            let sense = |(phrase, features)| {
                Sense::new(tokens.start - 1..tokens.end, phrase, Source::Language, features)
            };
            self.senses.extend(self.periods(period, true).into_iter().map(sense));
        }
    }

    /// `is_group` is for "monthly".
    fn periods(&self, period: Period, is_group: bool) -> Vec<(Phrase, Features)> {
        let outline = self.outline;
        let is_fiscal = outline.schema.calendar.fiscal_year_starts.is_some();
        let of_column = |id: ColumnId| {
            let period = match (period, outline.is_year(id)) {
                (Period::Year, true) => None,
                (Period::Decade, true) => Some(period),
                (Period::FiscalYear | Period::FiscalQuarter, _) if !is_fiscal => return None,
                _ => Some(period).filter(|_| outline.kind(id) == ValueKind::Date).map(Some)?,
            };
            let term = Term { period, ..Term::of(id) };
            let phrase = if is_group {
                Clause { groups: vec![term], ..Clause::default() }.into()
            } else {
                Noun::of(term).into()
            };
            Some((
                phrase,
                vec![
                    Feature::distance("a period of a date"),
                    self.date_feature(id),
                    outline.mention(id.table),
                ],
            ))
        };
        outline.usable_columns().filter_map(of_column).collect()
    }

    /// The dates that are named by more than a word for any date, each with where that is.
    pub(super) fn told_dates(&self) -> impl Iterator<Item = (ColumnId, &Sense)> {
        let is_general = |at: usize| {
            self.forms[at].iter().any(|form| self.outline.languages.is_part(form, Part::Date))
                || self.period(at).is_some()
                || self.cue_at(at, &[Cue::Duration]).is_some()
        };
        let told =
            self.senses.iter().filter(move |sense| sense.is_name() && !sense.tokens.clone().all(is_general));
        told.filter_map(|sense| {
            Some((sense.term()?.column().filter(|id| self.outline.is_temporal(*id))?, sense))
        })
    }

    /// In "resolved per month", another word tells which date is meant.
    pub(super) fn date_feature(&self, id: ColumnId) -> Feature {
        match self.outline.told_dates.borrow().contains(&id) {
            true => Feature("unnamed date", "is named elsewhere"),
            false => self.outline.date_feature(id),
        }
    }

    /// An ending governs its word, whether it is joined on (`fajtánként`) or hyphenated (`2024-től`).
    pub(super) fn add_suffixes(&mut self) {
        for place in 0..if self.language.file.suffixes.is_empty() { 0 } else { self.senses.len() } {
            let sense = &self.senses[place];
            let last = &self.tokens[sense.tokens.end - 1];
            let is_stored_so = matches!(&sense.phrase, Phrase::Clause(clause) if clause.conditions.iter().flat_map(|it| it.allowed()).flatten().filter_map(|it| it.as_str()).any(|value| fold(value).ends_with(&last.folded)));
            let suffix = self.language.suffixed(&last.folded).find(|(stem, _)| stem.len() > 1);
            if let Some((_, cue)) = suffix.filter(|_| last.kind == TokenKind::Word && !is_stored_so) {
                self.senses[place].suffix = phrases_of(cue).pop();
            }
        }
        for (at, token) in self.tokens.iter().enumerate().filter(|(_, token)| token.joiner == "-") {
            let cues = self
                .language
                .suffixed(&token.folded)
                .filter(|(stem, cue)| stem.is_empty() && *cue != Cue::In);
            let phrases = cues.flat_map(|(_, cue)| postposed(cue));
            self.senses.extend(
                phrases.map(|(phrase, features)| Sense::new(at..at + 1, phrase, Source::Language, features)),
            );
        }
    }
}

fn postposed(cue: Cue) -> Vec<(Phrase, Features)> {
    phrases_of(cue).into_iter().map(|phrase| (Phrase::Postposed(Box::new(phrase)), Vec::new())).collect()
}

fn phrases_of(cue: Cue) -> Vec<Phrase> {
    let aggregate = |function| Phrase::Aggregates(vec![function]);
    let comparative = |op, is_of_time| vec![Bound { is_of_time, ..Bound::open(op) }.into()];
    let (rank, order) = (Clause::ranking(cue, None).into(), |is_descending| {
        vec![Clause::sorting(None, is_descending).into()]
    });
    match cue {
        Cue::Sum | Cue::InTotal => vec![aggregate(Aggregate::Sum)],
        Cue::Average | Cue::OnAverage => vec![aggregate(Aggregate::Avg)],
        Cue::Median => vec![aggregate(Aggregate::Median)],
        Cue::Highest | Cue::Most => vec![aggregate(Aggregate::Max), rank],
        Cue::Lowest | Cue::Fewest => vec![aggregate(Aggregate::Min), rank],
        Cue::Commonest | Cue::Rarest | Cue::Top | Cue::Bottom => vec![rank],
        Cue::First => vec![rank, Phrase::Cue(cue)],
        Cue::More | Cue::Over => comparative(Op::Gt, false),
        Cue::After => [vec![Phrase::Cue(cue)], comparative(Op::Gt, true)].concat(),
        Cue::Less | Cue::Under | Cue::Before => comparative(Op::Lt, cue == Cue::Before),
        Cue::AtLeast | Cue::Since => comparative(Op::Ge, cue == Cue::Since),
        Cue::AtMost | Cue::AsOf => comparative(Op::Le, cue == Cue::AsOf),
        Cue::RunnerUp => {
            vec![
                Clause { limit: Some(2), marks: Marks::of(&[cue]), ..Clause::ranking(Cue::Top, None) }.into(),
            ]
        }
        Cue::BestSelling => {
            vec![Clause { marks: Marks::of(&[cue]), ..Clause::ranking(Cue::Top, None) }.into()]
        }
        Cue::Until => [vec![Phrase::Cue(cue)], comparative(Op::Le, true)].concat(),
        Cue::Equal => comparative(Op::Eq, false),
        Cue::Same => [vec![Phrase::Cue(cue)], comparative(Op::Eq, false)].concat(),
        Cue::Contains => comparative(Op::Contains, false),
        Cue::StartsWith => comparative(Op::StartsWith, false),
        Cue::EndsWith => comparative(Op::EndsWith, false),
        Cue::Order => order(None),
        Cue::Ascending | Cue::Alphabetical => order(Some(false)),
        Cue::Descending => order(Some(true)),
        _ => vec![Phrase::Cue(cue)],
    }
}
