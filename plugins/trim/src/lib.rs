//! Drops spaces, invisible characters and stray marks from both ends of a key: ` #A-7 ` is `A-7`.

use std::borrow::Cow;
use std::ops::RangeInclusive;

use quern_plugin::Normalizer;
use serde::Deserialize;

/// Controls, spaces of every width, direction marks and the byte-order mark.
const INVISIBLE: [RangeInclusive<char>; 8] = [
    '\0'..=' ',
    '\u{7F}'..='\u{A0}',
    '\u{AD}'..='\u{AD}',
    '\u{2000}'..='\u{200F}',
    '\u{2028}'..='\u{202F}',
    '\u{205F}'..='\u{2064}',
    '\u{3000}'..='\u{3000}',
    '\u{FEFF}'..='\u{FEFF}',
];

#[derive(Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Trim {
    marks: String,
}

impl Default for Trim {
    /// Signs and points are not among them: `-7` and `.7` are not `7`.
    fn default() -> Self {
        Self { marks: "#*\"'`‘’“”".to_owned() }
    }
}

impl Normalizer for Trim {
    fn normalize<'a>(&self, key: &'a str) -> Option<Cow<'a, str>> {
        let is_stray =
            |it: char| INVISIBLE.iter().any(|range| range.contains(&it)) || self.marks.contains(it);
        Some(key.trim_matches(is_stray)).filter(|key| !key.is_empty()).map(Cow::from)
    }

    fn sql_form(&self, dialect: &str) -> Option<String> {
        let dialect = sql_regex::Dialect::named(dialect)?;
        let stray = dialect.ranges(INVISIBLE.into_iter().chain(self.marks.chars().map(|mark| mark..=mark)));
        Some(format!(
            "nullif({}, '')",
            dialect.remove_all(dialect.key(), &format!("^[{stray}]+|[{stray}]+$"))
        ))
    }
}

quern_plugin::export_normalizer!(Trim);
