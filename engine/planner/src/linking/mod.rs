//! Finds every sense of every stretch of a question. Each has features that say how it was found.

/// Picks what one kind of entry holds.
macro_rules! held_by {
    ($kind:ident) => {
        |entry| if let Entry::$kind(held) = entry { Some(*held) } else { None }
    };
}

mod adjectives;
mod durations;
mod function_words;
mod gaps;
mod implied;
mod lexicon;
mod literals;
mod matching;
mod names;
mod rival_values;
mod rivalry;
mod skipping;
mod stored;
mod trends;
mod unnamed_rows;

use std::cell::OnceCell;
use std::ops::Range;

use itertools::Itertools;

pub(crate) use self::gaps::{Gap, Skip};
use crate::language::{Cue, Entry, Grade, Language, Part};
use crate::outline::Outline;
use crate::phrase::{Phrase, Term};
use crate::ranker::{Feature, Features};
use crate::text::{Token, TokenKind, words_of};

/// One meaning of some tokens.
#[derive(Clone, Debug)]
pub(crate) struct Sense {
    pub tokens: Range<usize>,
    pub phrase: Phrase,
    pub source: Source,
    pub features: Features,
    /// What the ending of its last word means.
    pub suffix: Option<Phrase>,
    /// What it was taken for, where the answer must say so.
    pub meaning: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Source {
    Name,
    /// A name of which a telling word is left out, or a word is guessed at.
    NearName,
    Value,
    Literal,
    /// Nothing but its place in the question speaks for it.
    Guess,
    Language,
}

pub(crate) struct Lattice<'a> {
    outline: &'a Outline<'a>,
    language: &'a Language,
    pub tokens: Vec<Token>,
    /// For each token, the forms that it may be an inflection of.
    forms: Vec<Vec<String>>,
    /// For each token, its forms and the words that they may be derived from.
    roots: Vec<Vec<String>>,
    /// For each token, the phrases of the language that start at it.
    entries: Vec<Vec<(usize, Entry)>>,
    pub senses: Vec<Sense>,
    /// By start, then by end.
    gaps: Vec<OnceCell<Gap>>,
}

impl Sense {
    fn new(
        tokens: Range<usize>,
        phrase: impl Into<Phrase>,
        source: Source,
        features: impl IntoIterator<Item = Feature>,
    ) -> Self {
        Self {
            tokens,
            phrase: phrase.into(),
            source,
            features: features.into_iter().collect(),
            suffix: None,
            meaning: None,
        }
    }

    /// The rows or the column that it names or tests.
    pub(crate) fn term(&self) -> Option<&Term> {
        match &self.phrase {
            Phrase::Noun(noun) => noun.heads.first(),
            Phrase::Clause(clause) => clause.conditions.first()?.term(),
            _ => None,
        }
    }

    pub(crate) fn is_exact(&self) -> bool {
        self.source == Source::Name
            && !self.features.iter().any(|it| [matching::RELATED, matching::DERIVED].contains(it))
    }

    pub(crate) fn is_name(&self) -> bool {
        matches!(self.source, Source::Name | Source::NearName)
    }
}

impl<'a> Lattice<'a> {
    pub(crate) fn new(question: &str, outline: &'a Outline<'a>, language: &'a Language) -> Self {
        let mut lattice = Self::of_tokens(words_of(question), outline, language);
        lattice.add_names();
        lattice.add_headers();
        lattice.add_values();
        lattice.weigh_strayed_values();
        lattice.weigh_far_senses();
        lattice.weigh_values_by_their_neighbours();
        lattice.weigh_values_in_hierarchies();
        lattice.add_literals();
        lattice.forget_idle_verbs();
        lattice.add_guessed_values();
        lattice.add_function_words();
        lattice.add_trends();
        lattice.add_durations();
        lattice.add_implied_nouns();
        lattice.add_unnamed_rows();
        lattice.weigh_rivals_of_metrics();
        lattice.add_suffixes();
        lattice
    }

    fn of_tokens(tokens: Vec<Token>, outline: &'a Outline<'a>, language: &'a Language) -> Self {
        let forms = tokens.iter().map(|token| language.inflections(&token.folded)).collect_vec();
        let roots = forms.iter().map(|forms| language.roots(forms)).collect();
        let entries = (0..tokens.len()).map(|at| language.entries(&tokens[at..])).collect();
        let gaps = vec![OnceCell::new(); (tokens.len() + 1).pow(2)];
        Self { outline, language, tokens, forms, roots, entries, senses: Vec::new(), gaps }
    }

    fn respell(&mut self, at: usize, word: &str) {
        word.clone_into(&mut self.tokens[at].folded);
        *self = Self::of_tokens(std::mem::take(&mut self.tokens), self.outline, self.language);
    }

    /// The tokens that neither the data nor the language knows.
    pub(crate) fn unknown(&self) -> Vec<usize> {
        (0..self.tokens.len()).filter(|at| self.is_unknown(*at)).collect()
    }

    fn is_unknown(&self, at: usize) -> bool {
        let is_sure = |sense: &Sense| sense.source != Source::Guess;
        self.tokens[at].kind != TokenKind::Mark
            && !self.is_in_language(at)
            && !self.senses_at(at).any(is_sure)
    }

    fn is_in_language(&self, at: usize) -> bool {
        let reaches = |start: usize| {
            self.entries[start].iter().any(|(length, entry)| {
                start + length > at
                    && !matches!(
                        entry,
                        Entry::Related(_)
                            | Entry::Adjective(_, Grade::Plain)
                            | Entry::Cue(Cue::AmountOf | Cue::Duration | Cue::Leads | Cue::Help)
                    )
            })
        };
        (at.saturating_sub(6)..=at).any(reaches)
    }

    pub(crate) fn senses_at(&self, at: usize) -> impl Iterator<Item = &Sense> {
        self.senses.iter().filter(move |sense| sense.tokens.contains(&at))
    }

    /// For each end, the best that the words from `start` can score when nothing has to fit together.
    pub(crate) fn plainest(&self) -> Vec<Vec<f64>> {
        let length = self.tokens.len();
        let mut steps = vec![Vec::new(); length + 1];
        for sense in &self.senses {
            steps[sense.tokens.end]
                .push((sense.tokens.start, self.outline.weights.score(&sense.features).min(0.0)));
        }
        for (end, steps) in steps.iter_mut().enumerate() {
            steps.extend((end.saturating_sub(4)..end).map(|start| (start, self.gap(start..end).score)));
        }
        let from = |start: usize| {
            let mut best = vec![f64::NEG_INFINITY; length + 1];
            best[start] = 0.0;
            for end in start + 1..=length {
                best[end] =
                    steps[end].iter().map(|(from, score)| best[*from] + score).fold(best[end], f64::max);
            }
            best
        };
        (0..length).map(from).collect()
    }

    pub(crate) fn text(&self, tokens: Range<usize>) -> String {
        let spaced =
            |token: &Token| format!("{}{}", if token.glued { token.joiner.as_str() } else { " " }, token.raw);
        let tokens = self.tokens.get(tokens).unwrap_or_default();
        tokens.iter().take(1).map(|first| first.raw.clone()).chain(tokens.iter().skip(1).map(spaced)).join("")
    }

    /// The length of the longest phrase at a token that is one of these cues.
    pub(crate) fn cue_at(&self, at: usize, cues: &[Cue]) -> Option<usize> {
        self.find(at, |entry| matches!(entry, Entry::Cue(cue) if cues.contains(cue)).then_some(()))
            .map(|(length, ())| length)
    }

    pub(crate) fn says(&self, cues: &[Cue]) -> bool {
        (0..self.tokens.len()).any(|at| self.cue_at(at, cues).is_some())
    }

    pub(crate) fn names_a_metric(&self) -> bool {
        let is_metric =
            |sense: &Sense| sense.term().and_then(Term::expression).is_some_and(|it| it.metric().is_some());
        self.senses.iter().any(|sense| sense.source == Source::Name && is_metric(sense))
    }

    /// Whether it opens with a verb, and asks for nothing further on.
    pub(crate) fn is_yes_or_no(&self) -> bool {
        let asks = |at: usize| {
            self.cue_at(at, &[Cue::Ask, Cue::HowMany]).is_some()
                && self.cue_at(at, &[Cue::Relates]).is_none()
                && !(at == 2 && self.follows(at, &[Cue::Aside]))
                && !self.senses_at(at).any(Sense::is_name)
        };
        // "Is there one? Name it." asks for more.
        let goes_on = |at: usize| {
            self.cue_at(at, &[Cue::Stop, Cue::Comma]).is_some()
                && self.tokens[at + 1..].iter().any(|it| it.kind == TokenKind::Word)
                || at > 1
                    && self.cue_at(at, &[Cue::Which]).is_some()
                    && !self.senses_at(at - 1).any(Sense::is_name)
        };
        self.cue_at(0, &[Cue::Be, Cue::Have, Cue::Any]).is_some()
            && !(0..self.tokens.len()).any(goes_on)
            && !(0..self.tokens.len()).any(asks)
    }

    /// Whether one of these cues ends just before a token.
    pub(crate) fn follows(&self, at: usize, cues: &[Cue]) -> bool {
        let ends_here = |start: usize| {
            let mut entries = self.entries[start].iter();
            entries.any(|(length, entry)| {
                start + length == at && matches!(entry, Entry::Cue(cue) if cues.contains(cue))
            })
        };
        (at.saturating_sub(4)..at).any(ends_here)
    }

    fn find<T>(&self, at: usize, pick: impl Fn(&Entry) -> Option<T>) -> Option<(usize, T)> {
        self.entries.get(at)?.iter().rev().find_map(|(length, entry)| Some((*length, pick(entry)?)))
    }

    fn is_function_word(&self, at: usize) -> bool {
        let is_cue = |(length, entry): &(usize, Entry)| *length == 1 && entry.is_function_word();
        self.entries[at].iter().any(is_cue)
    }

    pub(crate) fn is_content(&self, at: usize) -> bool {
        self.tokens[at].kind == TokenKind::Word && !self.is_function_word(at)
    }

    pub(crate) fn is_verb(&self, at: usize) -> bool {
        self.cue_at(at, &[Cue::Relates]).is_some() || self.language.is_participle(&self.tokens[at].folded)
    }

    pub(crate) fn speaks_of_a_date(&self) -> bool {
        let is_date = |word: &String| self.language.is_part(word, Part::Date);
        (0..self.tokens.len()).any(|at| self.forms[at].iter().any(is_date) || self.period(at).is_some())
    }

    pub(crate) fn is_plural(&self, tokens: &Range<usize>) -> bool {
        let last = &self.tokens[tokens.end - 1].folded;
        !last.ends_with("ss") && self.language.singulars(last).len() > 1
    }

    fn starts_sentence(&self, at: usize) -> bool {
        at.checked_sub(1).is_none_or(|before| self.cue_at(before, &[Cue::Stop]).is_some())
    }

    /// Whether a capital marks it as a name.
    pub(crate) fn is_proper(&self, at: usize) -> bool {
        let is_shouted = || self.tokens.iter().all(|token| !token.raw.chars().any(char::is_lowercase));
        self.tokens[at].is_capitalised() && !self.starts_sentence(at) && !is_shouted()
    }
}

/// One slip inside a long word, or a doubled letter. An edit at either end makes too many other words.
fn is_misspelling(typed: &str, meant: &str) -> bool {
    let letters = |word: &str| word.chars().dedup().collect::<String>();
    if typed.len() < 5 || typed.len().abs_diff(meant.len()) > 2 || typed.chars().any(char::is_numeric) {
        return false;
    }
    let has_same_ends =
        typed.chars().next() == meant.chars().next() && typed.chars().last() == meant.chars().last();
    let is_shuffled = typed.chars().sorted().eq(meant.chars().sorted());
    // One letter for another often makes a real word, as `county` and `bounty` are.
    let is_slip = is_shuffled || (typed.len() != meant.len() && typed.len().min(meant.len()) > 6);
    has_same_ends
        && (letters(typed) == letters(meant) || (is_slip && strsim::osa_distance(typed, meant) == 1))
}
