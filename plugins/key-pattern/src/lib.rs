//! Finds a key inside prose by a regular expression: its first group, or else the whole match.

use std::borrow::Cow;

use quern_plugin::Normalizer;
use regex::Regex;
use serde::{Deserialize, Deserializer, de};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct KeyPattern {
    #[serde(deserialize_with = "compiled")]
    pattern: Regex,
    /// Takes the first of several different keys. Otherwise such a text matches nothing.
    #[serde(default)]
    first: bool,
}

fn compiled<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Regex, D::Error> {
    Regex::new(&String::deserialize(deserializer)?).map_err(de::Error::custom)
}

impl Normalizer for KeyPattern {
    fn normalize<'a>(&self, text: &'a str) -> Option<Cow<'a, str>> {
        let groups_start = usize::from(self.pattern.captures_len() > 1);
        let mut keys = (self.pattern.captures_iter(text))
            .filter_map(|found| found.iter().skip(groups_start).flatten().next())
            .map(|key| key.as_str())
            .filter(|key| !key.is_empty());
        keys.next().filter(|key| self.first || keys.all(|other| other == *key)).map(Cow::from)
    }
}

quern_plugin::export_normalizer!(KeyPattern);
