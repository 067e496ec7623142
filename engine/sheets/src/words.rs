//! Headers and labels as comparable words.

use itertools::Itertools;
use quern_core::words::{TextKind, split};

/// Lower-case words without accents: `PlantHeight (cm)` gives `plant`, `height`, `cm`. `%` is a word.
pub fn words(text: &str) -> Vec<String> {
    split(text, TextKind::Header)
}

/// The text on one line, with single spaces.
pub(crate) fn collapsed(text: &str) -> String {
    text.split_whitespace().join(" ")
}

/// A name that needs no quotes in SQL, unless it starts with a digit.
pub fn table_name(text: &str) -> String {
    let parts = text.split(|symbol: char| !symbol.is_alphanumeric() && symbol != '_');
    let name = parts.filter(|part| !part.is_empty()).join("_");
    if name.is_empty() { "sheet".to_owned() } else { name.to_lowercase() }
}

pub fn is_year(value: i64) -> bool {
    (1800..=2100).contains(&value)
}

pub fn year_in(word: &str) -> Option<i32> {
    word.parse().ok().filter(|year| word.len() == 4 && is_year(i64::from(*year)))
}
