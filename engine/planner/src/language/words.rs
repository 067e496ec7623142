//! One language, ready to look words up in.

use ahash::AHashMap as HashMap;
use itertools::Itertools;
use quern_core::words::fold;
use quern_plan::Period;

use super::Cues;
use super::file::{Cue, LanguageFile, Part};
use crate::text::{Token, TokenKind, tokenize};

const LONGEST_PHRASE: usize = 7;
const SHORTEST_STEM: usize = 2;

/// What a phrase of the language file means.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Entry {
    Cue(Cue),
    Postposed(Cue),
    Number(u32),
    Scale(u32),
    Ordinal(u32),
    Month(u32),
    Period(Period),
    Every(Period),
    /// "Month over month".
    Successive(Period),
    ToDate(Period),
    Percentile(u32),
    Factor(u32),
    Unit(String),
    /// Stands for this word of a name.
    Related(String),
    /// By its place in the file.
    Adjective(usize, Grade),
}

impl Entry {
    pub(crate) fn is_function_word(&self) -> bool {
        use Cue::*;
        const CONTENT: Cues = Cues::of(&[
            Relates, Write, People, Rows, Everything, Duration, Fastest, Actual, Reports, Help, Leads, Worth,
            AmountOf, Times, Compare, Previous, EndOf,
        ])
        .with(Cues::ANALYTIC);
        matches!(self, Self::Cue(cue) if !CONTENT.has(*cue))
    }

    fn is_noun(&self) -> bool {
        matches!(
            self,
            Self::Period(_) | Self::Unit(_) | Self::Related(_) | Self::Month(_) | Self::Cue(Cue::Rows)
        )
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Grade {
    Plain,
    More,
    Most,
}

pub(crate) struct Language {
    pub file: LanguageFile,
    phrases: HashMap<String, Vec<Entry>>,
    parts: HashMap<String, Vec<Part>>,
}

impl Language {
    pub(super) fn new(mut file: LanguageFile) -> Self {
        let lists = [&mut file.plurals, &mut file.endings, &mut file.derivations, &mut file.value_endings];
        let listed = lists.into_iter().chain(file.suffixes.values_mut()).chain(&mut file.same_values);
        let measured = file.adjectives.iter_mut().flat_map(|known| [&mut known.high, &mut known.low]);
        listed.chain(measured).flatten().for_each(|text| *text = fold(text));

        let mut phrases: HashMap<String, Vec<Entry>> = HashMap::new();
        let mut add = |texts: &[String], entry: Entry| {
            for text in texts {
                let key = tokenize(text).iter().map(|token| &token.folded).join(" ");
                phrases.entry(key).or_default().push(entry.clone());
            }
        };
        file.cues.iter().for_each(|(cue, texts)| add(texts, Entry::Cue(*cue)));
        file.postposed.iter().for_each(|(cue, texts)| add(texts, Entry::Postposed(*cue)));
        file.periods.iter().for_each(|(period, texts)| add(texts, Entry::Period(*period)));
        file.every.iter().for_each(|(period, texts)| add(texts, Entry::Every(*period)));
        file.successive.iter().for_each(|(period, texts)| add(texts, Entry::Successive(*period)));
        file.to_date.iter().for_each(|(period, texts)| add(texts, Entry::ToDate(*period)));
        file.units.iter().for_each(|(unit, texts)| add(texts, Entry::Unit(unit.clone())));
        file.related.iter().for_each(|(word, texts)| add(texts, Entry::Related(fold(word))));
        file.months.iter().zip(1..).for_each(|(texts, month)| add(texts, Entry::Month(month)));
        for (place, adjective) in file.adjectives.iter().enumerate() {
            add(&adjective.plain, Entry::Adjective(place, Grade::Plain));
            add(&adjective.more, Entry::Adjective(place, Grade::More));
            add(&adjective.most, Entry::Adjective(place, Grade::Most));
        }
        let counted = [
            (&file.numbers, Entry::Number as fn(u32) -> Entry),
            (&file.scales, Entry::Scale),
            (&file.ordinals, Entry::Ordinal),
            (&file.factors, Entry::Factor),
            (&file.percentiles, Entry::Percentile),
        ];
        for (words, entry) in counted {
            words.iter().for_each(|(word, number)| add(std::slice::from_ref(word), entry(*number)));
        }
        let mut parts: HashMap<String, Vec<Part>> = HashMap::new();
        for (part, words) in &file.name_parts {
            words.iter().for_each(|word| parts.entry(word.clone()).or_default().push(*part));
        }
        Self { file, phrases, parts }
    }

    /// Each phrase of the language that the tokens begin with, and its length.
    pub(crate) fn entries(&self, tokens: &[Token]) -> Vec<(usize, Entry)> {
        let mut found = Vec::new();
        let mut before = String::new();
        let unquoted = tokens.iter().take(LONGEST_PHRASE).take_while(|token| token.kind != TokenKind::Quoted);
        for (token, length) in unquoted.zip(1..) {
            for form in self.inflections(&token.folded) {
                let entries = self.phrases.get(&format!("{before}{form}")).into_iter().flatten();
                let is_meant = |entry: &&Entry| form == token.folded || form.len() > 1 && entry.is_noun();
                found.extend(entries.filter(is_meant).map(|entry| (length, entry.clone())));
            }
            before = format!("{before}{} ", token.folded);
        }
        found
    }

    /// The word, and what it may be the plural of.
    pub(crate) fn singulars(&self, word: &str) -> Vec<String> {
        std::iter::once(word.to_owned()).chain(base_forms(word, &self.file.plurals)).collect()
    }

    /// The word, and what it may be a case or the plural of.
    pub(crate) fn inflections(&self, word: &str) -> Vec<String> {
        let stems = self.suffixed(word).map(|(stem, _)| stem.to_owned());
        let cued = stems.filter(|stem| stem.len() >= SHORTEST_STEM);
        let once = base_forms(word, &self.file.endings).chain(cued).collect_vec();
        let twice =
            once.iter().flat_map(|stem| base_forms(stem, &self.file.endings)).filter(|stem| stem.len() > 2);
        let bare = std::iter::once(word.to_owned()).chain(once.iter().cloned()).chain(twice);
        bare.flat_map(|stem| self.singulars(&stem)).unique().collect()
    }

    /// The forms, and the words that they may be derived from.
    pub(crate) fn roots(&self, forms: &[String]) -> Vec<String> {
        let derived = forms.iter().flat_map(|form| base_forms(form, &self.file.derivations));
        forms.iter().cloned().chain(derived.filter(|root| root.len() > 3)).unique().collect()
    }

    /// The names that a word may be the adjective of, as `asian` is of `asia`.
    pub(crate) fn named_by_adjective(&self, word: &str) -> Vec<String> {
        base_forms(word, &self.file.value_endings).filter(|name| name.len() > 3).collect()
    }

    /// Each way to read a word as a stem and an ending that means a cue.
    pub(crate) fn suffixed<'a>(&'a self, word: &'a str) -> impl Iterator<Item = (&'a str, Cue)> {
        self.file.suffixes.iter().flat_map(move |(cue, endings)| {
            endings.iter().filter_map(move |ending| Some((word.strip_suffix(ending.as_str())?, *cue)))
        })
    }

    pub(crate) fn is_function_word(&self, word: &str) -> bool {
        let mut entries = self.phrases.get(word).into_iter().flatten();
        entries.any(Entry::is_function_word)
    }

    pub(crate) fn is_part(&self, word: &str, part: Part) -> bool {
        self.parts.get(word).is_some_and(|parts| parts.contains(&part))
    }

    pub(crate) fn is_participle(&self, word: &str) -> bool {
        word.len() > 4 && self.file.participles.iter().any(|ending| word.ends_with(ending))
    }

    pub(crate) fn is_ending(&self, word: &str) -> bool {
        self.file
            .endings
            .iter()
            .chain(self.file.suffixes.get(&Cue::In).into_iter().flatten())
            .any(|it| it == word)
    }

    /// What the plural of a word may be.
    pub(crate) fn plurals(&self, word: &str) -> impl Iterator<Item = String> {
        self.file.plurals.iter().filter_map(move |rule| {
            let (ending, replaced) = rule.split_once('>').unwrap_or((rule, ""));
            Some(format!("{}{ending}", word.strip_suffix(replaced)?))
        })
    }

    pub(crate) fn unit_called(&self, word: &str) -> Option<&str> {
        let mut entries = [Some(word), word.strip_suffix('s')]
            .into_iter()
            .flatten()
            .filter_map(|form| self.phrases.get(form))
            .flatten();
        entries.find_map(|entry| if let Entry::Unit(unit) = entry { Some(unit.as_str()) } else { None })
    }
}

/// Every word that `word` may be a form of, by a language's rules. Only the schema can say which one is real.
fn base_forms<'a>(word: &'a str, rules: &'a [String]) -> impl Iterator<Item = String> + 'a {
    rules.iter().filter_map(move |rule| {
        let (ending, replacement) = rule.split_once('>').unwrap_or((rule, ""));
        Some(format!("{}{replacement}", word.strip_suffix(ending)?))
            .filter(|stem| stem.len() >= SHORTEST_STEM)
    })
}
