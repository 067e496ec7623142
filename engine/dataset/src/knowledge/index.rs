//! BM25 ranking, in passes that widen the vocabulary.

use std::collections::{BTreeMap, HashMap};

use itertools::Itertools;

use super::words;

const SATURATION: f64 = 1.2;
const LENGTH_PENALTY: f64 = 0.75;
const TITLE_WEIGHT: f64 = 3.0;
const SYNONYM_WEIGHT: f64 = 0.7;
const FEEDBACK_WORDS: usize = 5;
/// What the words of the best hit find never ranks above what the query found.
const FEEDBACK_CEILING: f64 = 0.5;

/// Titled texts, ready to be ranked against a query.
#[derive(Debug, Default)]
pub struct Index {
    /// For each stem, the texts that hold it and how often.
    postings: HashMap<String, Vec<(usize, f64)>>,
    lengths: Vec<f64>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ranked {
    /// Among the texts that the index was made from.
    pub position: usize,
    pub score: f64,
    /// The first pass that found it, from 1.
    pub pass: u8,
}

impl Index {
    pub fn new(texts: impl IntoIterator<Item = (impl AsRef<str>, impl AsRef<str>)>) -> Self {
        let mut index = Self::default();
        for (position, (title, body)) in texts.into_iter().enumerate() {
            let mut counts: HashMap<String, f64> = HashMap::new();
            for (text, weight) in [(title.as_ref(), TITLE_WEIGHT), (body.as_ref(), 1.0)] {
                words::keywords(text).into_iter().for_each(|stem| *counts.entry(stem).or_default() += weight);
            }
            index.lengths.push(counts.values().sum());
            counts
                .into_iter()
                .for_each(|(stem, count)| index.postings.entry(stem).or_default().push((position, count)));
        }
        index
    }

    /// The best of the texts that `admits` lets through. Each group of `synonyms` names one thing.
    pub fn search(
        &self,
        query: &str,
        synonyms: &[Vec<String>],
        limit: usize,
        admits: impl Fn(usize) -> bool,
    ) -> Vec<Ranked> {
        let mut found: BTreeMap<usize, Ranked> = BTreeMap::new();
        let asked = words::keywords(query).into_iter().sorted().dedup().collect_vec();
        let widened = self.widened(query, &asked, synonyms);
        for (pass, stems, weight) in [(1, &asked, 1.0), (2, &widened, SYNONYM_WEIGHT)] {
            for (position, score) in self.scores(stems).into_iter().filter(|(position, _)| admits(*position))
            {
                found.entry(position).or_insert(Ranked { position, score: 0.0, pass }).score +=
                    score * weight;
            }
        }
        let mut ranked = best_first(found.values().copied());
        if let (Some(best), Some(worst)) = (ranked.first().copied(), ranked.last().copied())
            && ranked.len() < limit
        {
            let mut further = self.scores(&self.telling_words(best.position));
            further.retain(|position, _| admits(*position) && !found.contains_key(position));
            let scale =
                FEEDBACK_CEILING * worst.score / further.values().copied().fold(f64::MIN_POSITIVE, f64::max);
            let scaled = |(position, score): (usize, f64)| Ranked { position, score: score * scale, pass: 3 };
            ranked.extend(best_first(further.into_iter().map(scaled)));
        }
        ranked.truncate(limit);
        ranked
    }

    fn scores(&self, stems: &[String]) -> BTreeMap<usize, f64> {
        let usual_length = (self.lengths.iter().sum::<f64>() / self.lengths.len().max(1) as f64).max(1.0);
        let mut scores = BTreeMap::new();
        for postings in stems.iter().filter_map(|stem| self.postings.get(stem)) {
            for &(position, count) in postings {
                let length = 1.0 - LENGTH_PENALTY + LENGTH_PENALTY * self.lengths[position] / usual_length;
                let strength = count * (SATURATION + 1.0) / (count + SATURATION * length);
                *scores.entry(position).or_default() += self.rarity(postings.len()) * strength;
            }
        }
        scores
    }

    fn rarity(&self, holders: usize) -> f64 {
        (1.0 + ((self.lengths.len() - holders) as f64 + 0.5) / (holders as f64 + 0.5)).ln()
    }

    /// Other names for what the query mentions, and near spellings of the words that nothing holds.
    fn widened(&self, query: &str, asked: &[String], synonyms: &[Vec<String>]) -> Vec<String> {
        let mut wider = words::related_keywords(query, synonyms);
        let is_unknown = |stem: &&String| (4..40).contains(&stem.len()) && !self.postings.contains_key(*stem);
        for unknown in asked.iter().filter(is_unknown) {
            wider.extend(self.postings.keys().filter(|known| are_near(unknown, known)).cloned());
        }
        wider.into_iter().filter(|stem| !asked.contains(stem)).sorted().dedup().collect()
    }

    /// The words that most set one text apart, among those that some other text shares.
    fn telling_words(&self, position: usize) -> Vec<String> {
        let shared = self.postings.iter().filter(|(_, postings)| postings.len() > 1);
        let weighted = shared.filter_map(|(stem, postings)| {
            let at = postings.binary_search_by_key(&position, |(holder, _)| *holder).ok()?;
            Some((postings[at].1 * self.rarity(postings.len()), stem))
        });
        let heaviest_first = weighted.sorted_by(|a, b| b.0.total_cmp(&a.0).then_with(|| a.1.cmp(b.1)));
        heaviest_first.take(FEEDBACK_WORDS).map(|(_, stem)| stem.clone()).collect()
    }
}

fn are_near(unknown: &str, known: &str) -> bool {
    let is_word = |stem: &str| stem.len() >= 4 && stem.chars().all(char::is_alphabetic);
    is_word(unknown)
        && is_word(known)
        && (known.starts_with(unknown)
            || unknown.starts_with(known)
            || (unknown.len() >= 5
                && unknown.len().abs_diff(known.len()) <= 1
                && strsim::osa_distance(unknown, known) <= 1))
}

fn best_first(ranked: impl Iterator<Item = Ranked>) -> Vec<Ranked> {
    ranked.sorted_by(|a, b| b.score.total_cmp(&a.score).then(a.position.cmp(&b.position))).collect()
}
