//! What a question visibly holds, which any plan for it must account for.

use std::sync::LazyLock;

use itertools::Itertools;
use quern_dataset::knowledge::words;
use quern_planner::{FoundValue, Languages, Signal, Signals, signals};
use regex::Regex;
use serde_json::Value as Json;

static NUMBER_OR_DATE: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(
        r"\b[0-9]{4}-[0-9]{2}(?:-[0-9]{2})?\b|(?:\B-)?\b(?:[0-9]{1,3}(?:,[0-9]{3})+|[0-9]+)(?:\.[0-9]+)?\b",
    )
    .expect("a fixed pattern")
});
static QUOTED: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r#"\B['"‘“]([^'"‘’“”]{1,80})['"’”]\B"#).expect("a fixed pattern"));

pub(super) struct Mentions {
    /// The stems of its words, in order.
    stems: Vec<String>,
    signals: Signals,
    languages: Languages,
    pub values: Vec<FoundValue>,
    /// Numbers, and dates as text.
    pub figures: Vec<Json>,
    /// Quoted texts that are no column's whole value.
    pub quotes: Vec<String>,
    /// Those that the planner could not account for.
    pub unknown_words: Vec<String>,
}

impl Mentions {
    pub(super) fn new(
        question: &str,
        values: Vec<FoundValue>,
        unknown_words: &[String],
        languages: &Languages,
    ) -> Self {
        let quotes = QUOTED.captures_iter(question).map(|found| found[1].trim().to_owned());
        let quotes = quotes
            .filter(|text| !values.iter().any(|found| found.words.eq_ignore_ascii_case(text)))
            .unique()
            .collect_vec();
        let long_values = values.iter().map(|found| &found.words).filter(|words| words.contains(' '));
        let rest = long_values
            .chain(&quotes)
            .fold(question.to_owned(), |rest, text| rest.replace(text.as_str(), " "));
        let signals = signals(&rest, languages);
        let written = NUMBER_OR_DATE.find_iter(&rest).map(|found| found.as_str());
        let figures =
            written.map(|text| serde_json::from_str(&text.replace(',', "")).unwrap_or_else(|_| text.into()));
        let figures = figures.chain(signals.numbers.iter().map(|number| (*number).into())).unique().collect();
        Self {
            stems: words::stems(question),
            signals,
            languages: languages.clone(),
            values,
            figures,
            quotes,
            unknown_words: unknown_words.to_vec(),
        }
    }

    pub(super) fn calls_for(&self, signal: Signal) -> bool {
        self.signals.found.contains(&signal)
    }

    pub(super) fn asks_for_one_count(&self) -> bool {
        self.calls_for(Signal::HowMany)
            && ![Signal::Each, Signal::Extreme, Signal::Order]
                .into_iter()
                .any(|signal| self.calls_for(signal))
    }

    pub(super) fn is_in_name(&self, signal: Signal, name: &str) -> bool {
        self.touches(name) && signals(&words::split(name).join(" "), &self.languages).found.contains(&signal)
    }

    pub(super) fn has_phrase(&self, phrase: &str) -> bool {
        words::has_phrase(&self.stems, &words::stems(phrase))
    }

    /// Whether every word of a name is in the question, in any order.
    pub(super) fn has_words_of(&self, name: &str) -> bool {
        words::keywords(name).iter().all(|word| self.stems.contains(word))
    }

    /// Whether any word of a name is in the question.
    pub(super) fn touches(&self, name: &str) -> bool {
        words::keywords(name).iter().any(|word| self.stems.contains(word))
    }
}
