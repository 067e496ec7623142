//! The stored values of a column, indexed by how a question would spell them.

use std::collections::HashMap;

use crate::calendar;
use quern_core::words::value_key;

/// Nobody names a longer text in a question.
const LONGEST_INDEXED: usize = 120;

#[derive(Clone, Debug, Default)]
pub struct Values {
    by_key: HashMap<String, Vec<String>>,
    count: usize,
    numbers: usize,
    dates: usize,
    /// Whether some value is a time with an offset from UTC.
    pub(crate) has_offsets: bool,
    /// Lists written out as text, such as `['a', 'b']`.
    lists: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ValueKind {
    Number,
    Date,
    Flag,
    Text,
    List,
    Other,
}

impl Values {
    pub fn new(distinct: impl IntoIterator<Item = String>) -> Self {
        let mut values = Self::default();
        for value in distinct.into_iter().filter(|value| !value.trim().is_empty()) {
            let text = value.trim();
            values.count += 1;
            values.numbers += usize::from(is_number(text));
            if let Some((_, time)) =
                text.split_at_checked(10).filter(|(day, _)| calendar::bounds(day).is_some())
            {
                values.dates += 1;
                values.has_offsets |= time.contains(['+', '-', 'Z']);
            }
            if let Some(inside) = text.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')) {
                values.lists += 1;
                for item in items(inside).filter(|item| item.len() <= LONGEST_INDEXED) {
                    values.by_key.entry(value_key(item)).or_default().push(item.to_owned());
                }
            } else if text.len() <= LONGEST_INDEXED {
                values.by_key.entry(value_key(text)).or_default().push(value);
            }
        }
        values.by_key.values_mut().for_each(|spellings| {
            spellings.sort();
            spellings.dedup();
        });
        values
    }

    /// Each stored spelling of a phrase.
    pub fn spellings(&self, key: &str) -> &[String] {
        self.by_key.get(key).map_or(&[], Vec::as_slice)
    }

    pub fn keys(&self) -> impl Iterator<Item = &str> {
        self.by_key.keys().map(String::as_str)
    }

    pub fn all(&self) -> impl Iterator<Item = &String> {
        self.by_key.values().flatten()
    }

    pub fn count(&self) -> usize {
        self.count
    }

    /// What a text column turns out to hold. One stray `n/a` does not make numbers words; `failed_casts`
    /// reports it if it is read.
    pub(crate) fn kind(&self) -> ValueKind {
        let tallies =
            [(self.numbers, ValueKind::Number), (self.dates, ValueKind::Date), (self.lists, ValueKind::List)];
        let nearly_all = tallies.into_iter().find(|(found, _)| *found > 0 && found * 10 >= self.count * 9);
        nearly_all.map_or(ValueKind::Text, |(_, kind)| kind)
    }
}

/// The quoted items of a list that is written out as text.
fn items(mut inside: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let start = inside.find(['"', '\''])?;
        let (item, rest) = inside[start + 1..].split_once(&inside[start..=start])?;
        inside = rest;
        Some(item)
    })
}

/// A leading zero marks a code.
fn is_number(text: &str) -> bool {
    let is_code = text.len() > 1 && text.starts_with('0') && !text.starts_with("0.");
    !is_code && text.chars().all(|c| c.is_ascii_digit() || "-.".contains(c)) && text.parse::<f64>().is_ok()
}
