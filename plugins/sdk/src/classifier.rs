//! Failure classifiers.

use serde::de::DeserializeOwned;

pub use self::bindings::exports::quern::plugin::failure_classifier::{
    Diagnosis, Failure, FailureClass, Guest, Recovery, TableHint,
};
use crate::options::configured;
use crate::{Exported, Result};

pub trait Classifier: DeserializeOwned + 'static {
    /// `None` leaves the failure to the next classifier.
    fn classify(&self, failure: &Failure) -> Option<Diagnosis>;
}

impl<T: Classifier> Guest for Exported<T> {
    fn classify(failure: Failure, options: String) -> Result<Option<Diagnosis>> {
        Ok(configured::<T>(options)?.classify(&failure))
    }
}

#[doc(hidden)]
pub mod bindings {
    wit_bindgen::generate!({
        path: "../../wit/1.0.0",
        world: "quern:plugin/classifier-plugin",
        with: { "quern:plugin/types@1.0.0": crate::types::bindings::quern::plugin::types },
        pub_export_macro: true,
        export_macro_name: "export_classifier_guest",
        default_bindings_module: "::quern_plugin::classifier::bindings",
    });
}

/// Exports a [`Classifier`] from the component.
#[macro_export]
macro_rules! export_classifier {
    ($plugin:ty) => {
        #[cfg(target_family = "wasm")]
        const _: () = {
            type Guest = $crate::Exported<$plugin>;
            $crate::classifier::bindings::export_classifier_guest!(Guest);
        };
    };
}
