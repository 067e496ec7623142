use std::borrow::Cow;

use quern_plugin::Normalizer;
use serde::Deserialize;

/// Its fields are the plugin's options.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Plugin {
    keep_case: bool,
}

impl Normalizer for Plugin {
    /// Two keys match when this gives the same for both. `None` matches nothing.
    fn normalize<'a>(&self, key: &'a str) -> Option<Cow<'a, str>> {
        let plain: String = key.chars().filter(|character| character.is_alphanumeric()).collect();
        if plain.is_empty() {
            return None;
        }
        Some(if self.keep_case { plain } else { plain.to_uppercase() }.into())
    }
}

quern_plugin::export_normalizer!(Plugin);
