//! How alike two names are, and an index that finds a name's likely matches without trying them all.

use ahash::AHashMap;
use itertools::Itertools;

use crate::spelling::{is_abbreviation, value_words};

/// A key shared by more names than this tells too little to be worth following.
const LARGEST_BLOCK: usize = 200;
const MOST_CANDIDATES: usize = 30;
const MOST_MATCHES: usize = 5;
/// Comparing is quadratic in a name's length, and nothing longer is a name.
const MOST_WORDS: usize = 12;
const LONGEST_WORD: usize = 40;
/// Words less alike than this are different words, and not slips.
const LEAST_WORD_SCORE: f64 = 0.7;
const ABBREVIATION_SCORE: f64 = 0.85;
const INITIAL_SCORE: f64 = 0.7;

pub(super) struct Name(Vec<String>);

impl Name {
    pub(super) fn new(text: &str) -> Self {
        Self(value_words(text))
    }

    /// From 0 to 1, whatever the case, accents, punctuation and order of the words.
    pub(super) fn similarity(&self, other: &Self) -> f64 {
        let is_long =
            |name: &Self| name.0.len() > MOST_WORDS || name.0.iter().any(|word| word.len() > LONGEST_WORD);
        if self.0.is_empty() || other.0.is_empty() {
            return 0.0;
        } else if self.0 == other.0 {
            return 1.0;
        } else if is_long(self) || is_long(other) {
            return 0.0;
        }
        // `Store 12` is not `Store 13`, however alike they look.
        let numbers = if self.numbers().eq(other.numbers()) { 1.0 } else { 0.7 };
        let is_respaced = self.0.concat() == other.0.concat();
        let (first, second) = if self.0 < other.0 { (self, other) } else { (other, self) };
        let score = if is_respaced { 0.98 } else { first.shared_share(second) };
        (score * numbers * 1000.0).round() / 1000.0
    }

    fn numbers(&self) -> impl Iterator<Item = &String> {
        self.0.iter().filter(|word| has_digit(word)).sorted()
    }

    /// Pairs words off, the most alike first, and gives the share of all letters that found a partner.
    fn shared_share(&self, other: &Self) -> f64 {
        let pairs = self.0.iter().enumerate().cartesian_product(other.0.iter().enumerate());
        let scored =
            pairs.map(|((i, a), (j, b))| (word_score(a, b), i, j, a.len() + b.len())).filter(|it| it.0 > 0.0);
        let (mut paired, mut shared) = ([[false; MOST_WORDS]; 2], 0.0);
        for (score, i, j, letters) in scored.sorted_by(|a, b| b.0.total_cmp(&a.0)) {
            if !paired[0][i] && !paired[1][j] {
                (paired[0][i], paired[1][j]) = (true, true);
                shared += score * letters as f64;
            }
        }
        shared / self.0.iter().chain(&other.0).map(String::len).sum::<usize>() as f64
    }

    /// A slip in one word, a dropped word or another order leaves some of these as they were.
    fn blocking_keys(&self) -> Vec<String> {
        let words = &self.0[..self.0.len().min(MOST_WORDS)];
        let start = |word: &String| word.chars().take(3).collect::<String>();
        let end = |word: &String| word.chars().rev().take(3).collect::<String>();
        let mut keys = vec![self.0.concat()];
        for word in words {
            keys.extend([word.clone(), format!("<{}", start(word)), format!(">{}", end(word))]);
        }
        for (a, b) in (0..words.len()).tuple_combinations().map(|(a, b)| (&words[a], &words[b])) {
            for (whole, part) in [(a, b), (b, a)] {
                keys.extend([format!("{whole}<{}", start(part)), format!("{whole}>{}", end(part))]);
            }
        }
        if let [only] = words {
            let letters = only.chars().take(LONGEST_WORD).collect_vec();
            keys.extend(letters.windows(4).map(String::from_iter));
        }
        keys.into_iter().unique().collect()
    }
}

fn has_digit(word: &str) -> bool {
    word.bytes().any(|byte| byte.is_ascii_digit())
}

fn word_score(a: &str, b: &str) -> f64 {
    let (short, long) = if a.len() <= b.len() { (a, b) } else { (b, a) };
    if a == b {
        return 1.0;
    } else if has_digit(a) || has_digit(b) {
        return 0.0;
    } else if short.chars().count() == 1 {
        return if long.starts_with(short) { INITIAL_SCORE } else { 0.0 };
    }
    let alike = 1.0 - strsim::osa_distance(a, b) as f64 / long.chars().count() as f64;
    let as_slip = if alike >= LEAST_WORD_SCORE { alike } else { 0.0 };
    if is_abbreviation(short, long) { as_slip.max(ABBREVIATION_SCORE) } else { as_slip }
}

pub(super) struct Index {
    names: Vec<Name>,
    blocks: AHashMap<String, Vec<u32>>,
}

impl Index {
    pub(super) fn new(texts: &[&str]) -> Self {
        let names = texts.iter().map(|text| Name::new(text)).collect_vec();
        let mut blocks: AHashMap<String, Vec<u32>> = AHashMap::new();
        for (at, name) in (0..).zip(&names) {
            for key in name.blocking_keys() {
                let block = blocks.entry(key).or_default();
                if block.len() <= LARGEST_BLOCK {
                    block.push(at);
                }
            }
        }
        Self { names, blocks }
    }

    /// The places and scores of the best matches, the best first. The work does not grow with the index.
    pub(super) fn matches(&self, text: &str, least_score: f64) -> Vec<(usize, f64)> {
        let name = Name::new(text);
        let scored = self.candidates(&name).into_iter().map(|at| (at, name.similarity(&self.names[at])));
        let good = scored.filter(|(_, score)| *score >= least_score && *score > 0.0);
        good.sorted_by(|a, b| b.1.total_cmp(&a.1).then(a.0.cmp(&b.0))).take(MOST_MATCHES).collect()
    }

    /// The names that share the most, and the rarest, keys with this one.
    fn candidates(&self, name: &Name) -> Vec<usize> {
        let mut votes: AHashMap<u32, f64> = AHashMap::new();
        let keys = name.blocking_keys();
        for block in keys.iter().filter_map(|key| self.blocks.get(key)).filter(|it| it.len() <= LARGEST_BLOCK)
        {
            block.iter().for_each(|at| *votes.entry(*at).or_default() += 1.0 / block.len() as f64);
        }
        let best =
            votes.into_iter().k_smallest_by(MOST_CANDIDATES, |a, b| b.1.total_cmp(&a.1).then(a.0.cmp(&b.0)));
        best.map(|(at, _)| at as usize).collect()
    }
}

#[cfg(test)]
mod tests {
    use rand::prelude::*;

    use super::*;

    fn score(a: &str, b: &str) -> f64 {
        Name::new(a).similarity(&Name::new(b))
    }

    #[test]
    fn spellings_of_one_name_score_high_and_other_names_low() {
        for (a, b) in [
            ("Müller, Anna", "anna muller"),
            ("Acme Corp.", "ACME Corporation"),
            ("Jon Smithson", "John Smithson"),
            ("Blue Bird Cafe", "Bluebird Café"),
            ("J. Okafor", "Jane Okafor"),
        ] {
            assert!(score(a, b) >= 0.8 && score(a, b) == score(b, a), "{a} / {b}: {}", score(a, b));
        }
        for (a, b) in
            [("Store 12", "Store 13"), ("Anna Smith", "Mark Smith"), ("", ""), ("North Mill", "South Mill")]
        {
            assert!(score(a, b) < 0.8, "{a} / {b}: {}", score(a, b));
        }
    }

    #[test]
    fn a_misspelt_name_is_found_among_thousands_that_share_its_words() {
        let mut random = StdRng::seed_from_u64(1);
        let mut word = || (0..7).map(|_| char::from(random.random_range(b'a'..=b'z'))).collect::<String>();
        let words = (0..140).map(|_| word()).collect_vec();
        let names = words[..70]
            .iter()
            .cartesian_product(&words[70..])
            .map(|(a, b)| format!("{a} {b} ltd"))
            .collect_vec();
        let index = Index::new(&names.iter().map(String::as_str).collect_vec());
        for at in (0..names.len()).step_by(49) {
            let mut misspelt = names[at].clone();
            misspelt.remove(at % 7);
            assert_eq!(index.matches(&misspelt, 0.8)[0].0, at, "{misspelt}");
        }
    }
}
