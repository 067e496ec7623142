//! One form for a person's name: `Dr. José O'Neil` and `ONEIL, Jose` are `jose oneil`.
//!
//! Initials are never matched to names, and `Jr` is kept: either could merge two people.

use std::borrow::Cow;

use name_words::words;
use quern_plugin::Normalizer;
use serde::Deserialize;

const TITLES: &[&str] = &["mr", "mrs", "ms", "miss", "mx", "dr", "prof", "professor", "sir", "dame", "rev"];
const DEGREES: &[&str] = &["phd", "md", "dds", "mba", "msc", "bsc", "esq", "cpa"];
const GENERATIONS: &[&str] = &["jr", "sr", "ii", "iii", "iv"];

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct PersonName {
    /// Keeps only the first and the last word of the name.
    drop_middle_names: bool,
}

fn is_among(list: &[&str], word: &str) -> bool {
    list.contains(&word)
}

/// The words between two commas, without what follows a name there.
fn name_part(text: &str, generation: &mut Option<String>) -> Vec<String> {
    let undotted = text.replace("Ph.D", "PhD");
    let mut part = words(&undotted, &[]);
    while let Some(suffix) = part.pop_if(|word| is_among(DEGREES, word) || is_among(GENERATIONS, word)) {
        if is_among(GENERATIONS, &suffix) {
            *generation = Some(suffix);
        }
    }
    part
}

impl Normalizer for PersonName {
    fn normalize<'a>(&self, text: &'a str) -> Option<Cow<'a, str>> {
        let mut generation = None;
        let mut parts: Vec<Vec<String>> =
            text.split(',').map(|part| name_part(part, &mut generation)).collect();
        parts.retain(|part| !part.is_empty());
        // `Ann Lee, M.D.` ends in a degree, but `Lee, M.D.` in initials.
        if parts.first().is_some_and(|first| first.len() > 1) {
            parts.pop_if(|last| is_among(DEGREES, &last.concat()));
        }
        if parts.len() == 2 {
            parts.swap(0, 1);
        }
        let mut name = parts.concat();
        // `Mr Lee` and `Mrs Lee` have nothing else to tell them apart.
        while name.len() > 2 && is_among(TITLES, &name[0]) {
            name.remove(0);
        }
        if self.drop_middle_names && name.len() > 2 {
            name.drain(1..name.len() - 1);
        }
        name.extend(generation);
        (!name.is_empty()).then(|| name.join(" ").into())
    }
}

quern_plugin::export_normalizer!(PersonName);
