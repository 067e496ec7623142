//! Text as the words that a search compares.

use quern_core::words::{self, TextKind};
use rust_stemmers::{Algorithm, Stemmer};

const FUNCTION_WORDS: &str = "a about all an and any are as at be been by can could did do does each for from \
    give had has have how i if in into is it its list many me much my of on or our please s should show so tell \
    than that the their them then there these they this those to us was we were what when where which who whose \
    why will with would you your";

pub fn split(text: &str) -> Vec<String> {
    words::split(text, TextKind::Prose)
}

/// A search also takes `returned` for `returns`, which would be too loose for matching names.
fn snowball_stem(word: &str) -> String {
    Stemmer::create(Algorithm::English).stem(word).into_owned()
}

/// The stem of every word, in order.
pub fn stems(text: &str) -> Vec<String> {
    split(text).iter().map(|word| snowball_stem(word)).collect()
}

pub fn is_function_word(word: &str) -> bool {
    FUNCTION_WORDS.split(' ').any(|known| known == word)
}

/// The stems of the words that say what a text is about.
pub fn keywords(text: &str) -> Vec<String> {
    split(text).iter().filter(|word| !is_function_word(word)).map(|word| snowball_stem(word)).collect()
}

/// Whether `phrase` stands in `text`, both given as [`stems`].
pub fn has_phrase(text: &[String], phrase: &[String]) -> bool {
    !phrase.is_empty() && text.windows(phrase.len()).any(|window| window == phrase)
}

/// The keywords of each group of `synonyms` that `text` mentions by one of its names.
pub fn related_keywords(text: &str, synonyms: &[Vec<String>]) -> Vec<String> {
    let text = stems(text);
    let mentioned = synonyms.iter().filter(|names| names.iter().any(|name| has_phrase(&text, &stems(name))));
    mentioned.flatten().flat_map(|name| keywords(name)).collect()
}
