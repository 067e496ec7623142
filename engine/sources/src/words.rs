//! The words that a store is searched for, whatever their case, accents and punctuation.

use std::collections::BTreeSet;

use itertools::Itertools;
use quern_core::words::fold;
use quern_core::{ColumnSchema, DataType};

use crate::operand::Translation;

/// MongoDB refuses a regular expression much longer than this many letters make.
const MOST_LETTERS: usize = 400;
/// The characters of [`is_gap`], written as every store's regular expressions read them.
const GAP: &str = "[\\t\\n\\r -/:-@\\[-`{-\u{bf}\u{2000}-\u{206f}]";
/// Any accented Latin letter may stand for any plain one, which keeps a pattern short.
const ACCENTED: &str = "\u{c0}-\u{24f}\u{1e00}-\u{1eff}";

/// No word holds a character that means anything in SQL or in a regular expression.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Words {
    written: BTreeSet<String>,
    folded: BTreeSet<String>,
}

impl Words {
    /// Sets that each fit in one query. The words of each phrase are together in one of them.
    pub fn covering(phrases: &[String]) -> Vec<Self> {
        let mut sets: Vec<Self> = Vec::new();
        for phrase in phrases.iter().filter(|phrase| words(phrase).next().is_some()) {
            match sets.iter_mut().find(|set| set.has_room_for(phrase)) {
                Some(set) => set.add(phrase),
                None => sets.push(Self::of(phrase)),
            }
        }
        sets
    }

    pub(crate) fn of(text: &str) -> Self {
        let mut set = Self::default();
        set.add(text);
        set
    }

    fn add(&mut self, text: &str) {
        self.written.extend(words(text).map(str::to_owned));
        self.folded.extend(words(text).map(fold));
    }

    fn has_room_for(&self, text: &str) -> bool {
        let new = words(text).filter(|word| !self.written.contains(*word));
        self.iter().chain(new).flat_map(str::chars).count() <= MOST_LETTERS
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = &str> {
        self.written.iter().map(String::as_str)
    }

    /// Whether a text has some of these words and no other.
    pub fn make_up(&self, text: &str) -> bool {
        words(text).next().is_some() && words(text).all(|word| self.folded.contains(&fold(word)))
    }

    /// [`Words::make_up`] as a regular expression. It asks nothing of a store's locale.
    pub(crate) fn pattern(&self) -> String {
        let choices = self.iter().map(|word| word.chars().map(any_form).join("")).join("|");
        format!("^{GAP}*(?:(?:{choices})(?:{GAP}+|$))+$")
    }
}

/// Whether a column, or a field inside it, holds lists of text. Fails unless it holds those or text.
pub(crate) fn holds_text_lists(column: &ColumnSchema, fields: &[String]) -> Translation<bool> {
    let inside = fields.iter().try_fold(&column.data_type, |outer, wanted| match outer {
        DataType::Struct(fields) => fields.iter().find(|(name, _)| name == wanted).map(|(_, inner)| inner),
        _ => None,
    });
    match inside {
        Some(DataType::Text) => Ok(false),
        Some(DataType::List(item)) if **item == DataType::Text => Ok(true),
        _ => Err(format!("`{}` is not plain text", column.name)),
    }
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(is_gap).filter(|word| !word.is_empty())
}

fn is_gap(letter: char) -> bool {
    matches!(letter, '\0'..='\u{bf}' | '\u{2000}'..='\u{206f}') && !letter.is_ascii_alphanumeric()
}

fn any_form(letter: char) -> String {
    let plain = fold(&letter.to_string());
    match plain.as_bytes() {
        [] => format!("{letter}?"),
        [only] if only.is_ascii_lowercase() => format!("[{plain}{}{ACCENTED}]", plain.to_uppercase()),
        _ => {
            let cases = letter.to_lowercase().chain(letter.to_uppercase());
            format!("[{}]", cases.chain([letter]).unique().join(""))
        }
    }
}
