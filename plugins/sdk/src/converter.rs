//! Unit converters.

use serde::de::DeserializeOwned;

pub use self::bindings::exports::quern::plugin::unit_converter::Guest;
use crate::options::configured;
use crate::{Exported, Result};

pub trait Converter: DeserializeOwned + 'static {
    /// What the unit measures, such as `mass`, or `None` for one that this plugin does not know.
    fn dimension(&self, unit: &str) -> Option<String>;

    /// `None` leaves the units to the next converter; an error says that they do not convert.
    fn convert(&self, values: &[f64], from: &str, to: &str) -> Result<Option<Vec<f64>>>;
}

impl<T: Converter> Guest for Exported<T> {
    fn dimension(unit: String, options: String) -> Result<Option<String>> {
        Ok(configured::<T>(options)?.dimension(&unit))
    }

    fn convert(
        values: Vec<f64>,
        source: String,
        target: String,
        options: String,
    ) -> Result<Option<Vec<f64>>> {
        configured::<T>(options)?.convert(&values, &source, &target)
    }
}

#[doc(hidden)]
pub mod bindings {
    wit_bindgen::generate!({
        path: "../../wit/1.0.0",
        world: "quern:plugin/converter-plugin",
        with: { "quern:plugin/types@1.0.0": crate::types::bindings::quern::plugin::types },
        pub_export_macro: true,
        export_macro_name: "export_converter_guest",
        default_bindings_module: "::quern_plugin::converter::bindings",
    });
}

/// Exports a [`Converter`] from the component.
#[macro_export]
macro_rules! export_converter {
    ($plugin:ty) => {
        #[cfg(target_family = "wasm")]
        const _: () = {
            type Guest = $crate::Exported<$plugin>;
            $crate::converter::bindings::export_converter_guest!(Guest);
        };
    };
}
