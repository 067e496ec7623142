//! Picks one of the values that a text holds, for the `date` and `number` extractors.

use std::ops::Range;

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Pick {
    /// A text with several different values gives none: which was meant would be a guess.
    #[default]
    Only,
    First,
    Last,
}

pub struct Choice<'a> {
    pub pick: Pick,
    pub preceded_by: Option<&'a str>,
    pub followed_by: Option<&'a str>,
}

impl Choice<'_> {
    /// `found` holds each value with its place in `text`.
    pub fn among<T: PartialEq>(
        &self,
        text: &str,
        found: impl Iterator<Item = (Range<usize>, T)>,
    ) -> Option<T> {
        let mut fitting = found
            .filter(|(place, _)| self.preceded_by.is_none_or(|words| ends_with(&text[..place.start], words)))
            .filter(|(place, _)| self.followed_by.is_none_or(|words| starts_with(&text[place.end..], words)))
            .map(|(_, value)| value);
        match self.pick {
            Pick::First => fitting.next(),
            Pick::Last => fitting.last(),
            Pick::Only => fitting.next().filter(|first| fitting.all(|other| other == *first)),
        }
    }
}

/// The words may end a longer one's start, so that `star` finds `1 star` and `2 stars`.
fn starts_with(after: &str, words: &str) -> bool {
    let mut after = after.trim_start_matches([' ', '\u{A0}', '-', '+']).chars().flat_map(char::to_lowercase);
    words.trim().chars().flat_map(char::to_lowercase).all(|wanted| after.next() == Some(wanted))
}

/// The words must be whole, so that `paid` does not find `unpaid`.
fn ends_with(before: &str, words: &str) -> bool {
    let is_filler = |mark: char| mark.is_whitespace() || matches!(mark, ':' | '=');
    let mut before = before.trim_end_matches(is_filler).chars().rev().flat_map(char::to_lowercase);
    let mut wanted = words.trim_end_matches(is_filler).chars().rev().flat_map(char::to_lowercase);
    wanted.all(|wanted| before.next() == Some(wanted))
        && !(words.starts_with(char::is_alphanumeric) && before.next().is_some_and(char::is_alphanumeric))
}
