//! Key normalisers.

use std::borrow::Cow;

use serde::de::DeserializeOwned;

pub use self::bindings::exports::quern::plugin::key_normalizer::{Guest, Keys};
use crate::options::configured;
use crate::{Exported, Result, Texts};

pub trait Normalizer: DeserializeOwned + 'static {
    /// The canonical form of a key, or `None` for a text that holds no key.
    fn normalize<'a>(&self, key: &'a str) -> Option<Cow<'a, str>>;

    /// An expression over the column `key` that gives exactly the same for every text.
    fn sql_form(&self, _dialect: &str) -> Option<String> {
        None
    }
}

impl<T: Normalizer> Guest for Exported<T> {
    fn normalize(keys: Texts, options: String) -> Result<Keys> {
        let plugin = configured::<T>(options)?;
        let mut canonical =
            Texts { bytes: Vec::with_capacity(keys.bytes.len()), ends: Vec::with_capacity(keys.ends.len()) };
        let mut missing = Vec::new();
        for key in keys.iter() {
            match plugin.normalize(key) {
                Some(key) => canonical.push_from(&keys, &key),
                None => {
                    missing.push(canonical.ends.len() as u32);
                    canonical.push("");
                }
            }
        }
        Ok(Keys { canonical, missing })
    }

    fn sql_form(dialect: String, options: String) -> Result<Option<String>> {
        Ok(configured::<T>(options)?.sql_form(&dialect))
    }
}

#[doc(hidden)]
pub mod bindings {
    wit_bindgen::generate!({
        path: "../../wit/1.0.0",
        world: "quern:plugin/normalizer-plugin",
        with: { "quern:plugin/types@1.0.0": crate::types::bindings::quern::plugin::types },
        pub_export_macro: true,
        export_macro_name: "export_normalizer_guest",
        default_bindings_module: "::quern_plugin::normalizer::bindings",
    });
}

/// Exports a [`Normalizer`] from the component.
#[macro_export]
macro_rules! export_normalizer {
    ($plugin:ty) => {
        #[cfg(target_family = "wasm")]
        const _: () = {
            type Guest = $crate::Exported<$plugin>;
            $crate::normalizer::bindings::export_normalizer_guest!(Guest);
        };
    };
}
