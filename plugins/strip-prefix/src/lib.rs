//! Drops the label in front of a key: `shopid_7`, `shop_ref-7`, `SHOP7` and `7` are all `7`.
//!
//! What follows the label is kept as it is, with its sign, its zeros and its further parts.

mod label;
mod sql;

use std::borrow::Cow;

use quern_plugin::Normalizer;
use serde::Deserialize;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct StripPrefix {
    /// When given, only these are dropped: the longest that fits, letter for letter.
    #[serde(default, deserialize_with = "longest_first")]
    prefixes: Vec<String>,
}

fn longest_first<'de, D: serde::Deserializer<'de>>(deserializer: D) -> Result<Vec<String>, D::Error> {
    let mut prefixes = Vec::<String>::deserialize(deserializer)?;
    prefixes.sort_unstable_by_key(|prefix| std::cmp::Reverse(prefix.len()));
    Ok(prefixes)
}

impl Normalizer for StripPrefix {
    #[inline]
    fn normalize<'a>(&self, key: &'a str) -> Option<Cow<'a, str>> {
        if self.prefixes.is_empty() {
            return Some(label::without_label(key).into());
        }
        Some(self.prefixes.iter().find_map(|prefix| key.strip_prefix(prefix)).unwrap_or(key).into())
    }

    fn sql_form(&self, dialect: &str) -> Option<String> {
        let dialect = sql_regex::Dialect::named(dialect)?;
        if self.prefixes.is_empty() {
            Some(sql::any_label(dialect))
        } else {
            sql::listed(&self.prefixes, dialect)
        }
    }
}

quern_plugin::export_normalizer!(StripPrefix);
