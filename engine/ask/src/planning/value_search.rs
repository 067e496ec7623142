//! Finds the values that a question names beyond the samples of large tables.

use std::collections::HashSet;
use std::sync::Arc;
use std::time::{Duration, Instant};

use futures::StreamExt;
use itertools::Itertools;
use quern_core::words::value_key;
use quern_core::{Request, Result};
use quern_plan::{Schema, Values};

use super::Planner;
use super::memory::{Expiring, Hit, Remembered, SERVER_VALUES_LAST, Work, trust_in};
use super::naming::{Said, names, stems};
use super::stored_values::{SAMPLED_ROWS, TABLES_AT_ONCE, paths};
use super::view::View;

/// A question that is understood without the search waits no longer for it.
const PATIENCE_WITH_NAMED: Duration = Duration::from_secs(20);
const PATIENCE_WITH_OTHERS: Duration = Duration::from_secs(5);
/// In bytes. Nobody names a longer value.
const LONGEST_PHRASE: usize = 120;

/// How well the planner did with the values that it had.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Certainty {
    /// Each word has a sense, though a value may also lie in another column.
    Sure,
    Unsure,
}

/// A stretch of a question that could be a stored value.
struct Phrase {
    text: String,
    key: String,
}

impl Planner<'_> {
    fn phrases(&self, question: &str) -> Vec<Phrase> {
        let texts = quern_planner::phrases(question, self.languages).into_iter();
        let short = texts.filter(|text| text.len() <= LONGEST_PHRASE);
        short.map(|text| Phrase { key: value_key(&text), text }).filter(|it| !it.key.is_empty()).collect()
    }

    /// Adds what earlier searches found, so that a question which comes again is read only once.
    pub(super) fn recall_values(&self, view: &mut View, question: &str) {
        let large = view.large_tables();
        let phrases = if large.is_empty() { Vec::new() } else { self.phrases(question) };
        for place in large {
            let hits = phrases.iter().filter_map(|phrase| view.remembered[place].hits(phrase)).concat();
            view.add_hits(place, hits);
        }
    }

    /// The words that are no function word, no whole name and no known value.
    pub(super) fn loose_words(&self, view: &View, question: &str) -> Vec<String> {
        let words = value_words(&self.phrases(question), &view.schema, question, Certainty::Unsure);
        words.into_iter().filter(|word| !is_value(word, &view.schema)).collect()
    }

    /// Forgets the values of servers that were read before `time`, as far as they bear on the question.
    pub(super) fn distrust_values(&self, view: &View, question: &str, time: Instant) {
        let (phrases, large) = (self.phrases(question), view.large_tables());
        for (place, remembered) in view.remembered.iter().enumerate().filter(|(_, it)| it.is_of_server()) {
            if !large.contains(&place) {
                remembered.sample.lock().take_if(|sample| sample.read_at < time);
            }
            let mut searched = remembered.phrases.lock();
            for Phrase { key, .. } in &phrases {
                if searched.peek(key).is_some_and(|known| known.read_at < time) {
                    searched.pop(key);
                }
            }
        }
    }

    /// Has the stores search for the phrases that are not remembered, and says whether a value was new.
    pub(super) async fn search_values(
        &self,
        view: &mut View,
        question: &str,
        certainty: Certainty,
        request: &Request,
    ) -> Result<bool> {
        let large = view.large_tables();
        if large.is_empty() {
            return Ok(false);
        }
        let mut phrases = self.phrases(question);
        let words = value_words(&phrases, &view.schema, question, certainty);
        phrases.retain(|phrase| {
            let mut fits = phrase.key.split(' ').map(|word| words.contains(word));
            match certainty {
                Certainty::Sure => fits.next() == Some(true) && fits.next_back() != Some(false),
                Certainty::Unsure => fits.any(|fits| fits),
            }
        });

        let mut searches = Vec::new();
        for place in &large {
            searches.push(self.search(view, *place, &phrases, certainty, request));
        }
        let outcomes: Vec<_> = futures::stream::iter(searches).buffered(TABLES_AT_ONCE).collect().await;
        let mut is_new = false;
        for (place, outcome) in large.into_iter().zip(outcomes) {
            if let Err(error) = outcome {
                let name = view.tables[place].name.clone();
                view.do_without(
                    &name,
                    &format!("values were sought only in the first rows of {name}"),
                    error,
                )?;
            }
            let hits = phrases.iter().filter_map(|phrase| view.remembered[place].hits(phrase)).concat();
            is_new |= view.add_hits(place, hits);
        }
        Ok(is_new)
    }

    async fn search(
        &self,
        view: &View,
        place: usize,
        phrases: &[Phrase],
        certainty: Certainty,
        request: &Request,
    ) -> Result<()> {
        let (table, remembered) = (&view.tables[place], &view.remembered[place]);
        let unsought = || phrases.iter().filter(|phrase| remembered.hits(phrase).is_none()).collect_vec();
        if unsought().is_empty() {
            return Ok(());
        }
        let search = async {
            let _turn = remembered.searching.lock().await;
            let (began, sought, paths) = (Instant::now(), unsought(), paths(&view.schema.tables[place]));
            let texts = sought.iter().map(|phrase| phrase.text.clone()).collect_vec();
            let found = self.dataset.find_values(table, &paths, &texts, request).await?;
            let hits = found.into_iter().flat_map(|(path, texts)| std::iter::repeat(path).zip(texts));
            let by_key = hits.into_group_map_by(|(_, text)| value_key(text));
            let lasts = trust_in(began, SERVER_VALUES_LAST);
            for Phrase { key, .. } in sought {
                let hits = by_key.get(key).cloned().unwrap_or_default();
                remembered.phrases.lock().put(key.clone(), remembered.keep(hits, began, lasts));
            }
            Ok(())
        };
        let usual = match certainty {
            Certainty::Sure if view.is_named(table) => PATIENCE_WITH_NAMED,
            Certainty::Sure => PATIENCE_WITH_OTHERS,
            Certainty::Unsure => Duration::MAX,
        };
        self.unless_slow(&table.name, Work::Searching, self.patience(view, table, usual), search).await
    }
}

/// The words that may be part of a value: no function word, and nothing that is plainly a name.
///
/// Once every word has a sense, so are a part of a name and a number, unless a sample has them as values.
fn value_words(phrases: &[Phrase], schema: &Schema, question: &str, certainty: Certainty) -> HashSet<String> {
    let (said, is_sure) = (Said::new(question), certainty == Certainty::Sure);
    let named: HashSet<_> =
        names(schema).filter(|name| is_sure || said.has(name)).flat_map(|it| stems(it)).collect();
    let is_plain = |word: &str| {
        stems(word).iter().all(|part| named.contains(part)) || is_sure && word.chars().all(char::is_numeric)
    };
    // Only a word with content is a phrase by itself.
    let alone = phrases.iter().filter(|phrase| !phrase.text.contains(' '));
    let words = alone.flat_map(|phrase| phrase.key.split(' '));
    let loose = words.filter(|word| !is_plain(word));
    let values = phrases.iter().filter(|phrase| is_value(&phrase.key, schema));
    loose.chain(values.flat_map(|phrase| phrase.key.split(' '))).map(str::to_owned).collect()
}

fn is_value(key: &str, schema: &Schema) -> bool {
    schema.all_columns().any(|id| schema.column(id).spellings(key).next().is_some())
}

impl Remembered {
    /// `None` unless the phrase was sought.
    fn hits(&self, phrase: &Phrase) -> Option<Vec<Hit>> {
        self.phrases.lock().get(&phrase.key).and_then(Expiring::get).cloned()
    }
}

impl View {
    /// The places of the tables whose values are only a sample.
    fn large_tables(&self) -> Vec<usize> {
        self.schema.tables.iter().positions(|table| table.rows >= SAMPLED_ROWS).collect()
    }

    /// Says whether any was new.
    fn add_hits(&mut self, table: usize, hits: Vec<Hit>) -> bool {
        let mut is_new = false;
        for (path, mut texts) in hits.into_iter().unique().into_group_map() {
            let columns = &mut Arc::make_mut(&mut self.schema).tables[table].columns;
            let Some(column) = columns.iter_mut().find(|column| column.path == path) else { continue };
            texts.retain(|text| !column.spellings(&value_key(text)).contains(text));
            if !texts.is_empty() {
                column.values.push(Arc::new(Values::new(texts)));
                is_new = true;
            }
        }
        is_new
    }
}
