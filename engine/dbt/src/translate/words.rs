//! Compares names as a reader would.

use itertools::Itertools;

fn words(name: &str) -> Vec<String> {
    name.split(|it: char| !it.is_alphanumeric()).filter(|it| !it.is_empty()).map(str::to_lowercase).collect()
}

pub(super) fn is_same_name(one: &str, other: &str) -> bool {
    words(one) == words(other)
}

/// Those of `others` that say something that `name` does not.
pub(super) fn synonyms<'a>(name: &str, others: impl IntoIterator<Item = &'a String>) -> Vec<String> {
    let others = others.into_iter().filter(|other| !is_same_name(name, other));
    others.unique_by(|other| words(other)).cloned().collect()
}
