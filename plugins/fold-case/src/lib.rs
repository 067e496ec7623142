//! Folds letter case and Unicode form: `STRASSE`, `Straße` and `ｓｔｒａｓｓｅ` are one key.
//!
//! It has no SQL form, because each store's `lower` follows its own locale and Unicode version.

use std::borrow::Cow;

use caseless::Caseless;
use quern_plugin::Normalizer;
use serde::Deserialize;
use unicode_normalization::UnicodeNormalization;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct FoldCase {
    drop_accents: bool,
}

/// The accents of Latin, Greek and Cyrillic. In other scripts, a combining mark is part of the letter.
fn is_accent(character: char) -> bool {
    matches!(character, '\u{300}'..='\u{36F}')
}

impl Normalizer for FoldCase {
    fn normalize<'a>(&self, key: &'a str) -> Option<Cow<'a, str>> {
        if key.is_ascii() {
            return Some(key.to_ascii_lowercase().into());
        }
        // Unicode's compatibility caseless match: folding can undo a decomposition, so both run twice.
        let folded = key.nfd().default_case_fold().nfkd().default_case_fold().nfkd();
        Some(folded.filter(|character| !(self.drop_accents && is_accent(*character))).nfc().collect())
    }
}

quern_plugin::export_normalizer!(FoldCase);
