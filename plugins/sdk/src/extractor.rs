//! Text extractors.

use serde::Serialize;
use serde::de::DeserializeOwned;

pub use self::bindings::exports::quern::plugin::text_extractor::{Guest, Settlement, Value, ValueType};
use crate::options::configured;
use crate::{Exported, Result, Texts};

pub trait Extractor: DeserializeOwned + 'static {
    /// The type of every value that `extract` gives.
    fn result_type(&self) -> ValueType;

    /// Learns from one batch of a column what a single cell cannot show. The options that it returns
    /// build the plugin for the next batch, and at last for `extract`.
    fn settle(&self, _texts: &Texts) -> Option<Settlement> {
        None
    }

    fn extract(&self, text: &str) -> Option<Value>;
}

impl Settlement {
    pub fn new(options: &impl Serialize, assumption: Option<String>) -> Self {
        Self { options: serde_json::to_string(options).expect("options serialise to JSON"), assumption }
    }
}

impl<T: Extractor> Guest for Exported<T> {
    fn result_type(options: String) -> Result<ValueType> {
        Ok(configured::<T>(options)?.result_type())
    }

    fn settle(texts: Texts, options: String) -> Result<Option<Settlement>> {
        Ok(configured::<T>(options)?.settle(&texts))
    }

    fn extract(texts: Texts, options: String) -> Result<Vec<Option<Value>>> {
        let plugin = configured::<T>(options)?;
        Ok(texts.iter().map(|text| plugin.extract(text)).collect())
    }
}

#[doc(hidden)]
pub mod bindings {
    wit_bindgen::generate!({
        path: "../../wit/1.0.0",
        world: "quern:plugin/extractor-plugin",
        with: { "quern:plugin/types@1.0.0": crate::types::bindings::quern::plugin::types },
        pub_export_macro: true,
        export_macro_name: "export_extractor_guest",
        default_bindings_module: "::quern_plugin::extractor::bindings",
    });
}

/// Exports an [`Extractor`] from the component.
#[macro_export]
macro_rules! export_extractor {
    ($plugin:ty) => {
        #[cfg(target_family = "wasm")]
        const _: () = {
            type Guest = $crate::Exported<$plugin>;
            $crate::extractor::bindings::export_extractor_guest!(Guest);
        };
    };
}
