//! Dialect rewriters.

use serde::de::DeserializeOwned;

pub use self::bindings::exports::quern::plugin::dialect_rewriter::{Guest, Rewritten};
use crate::options::configured;
use crate::{Exported, Result};

pub trait Rewriter: DeserializeOwned + 'static {
    /// `None` leaves the query to the next rewriter.
    fn rewrite(&self, sql: &str, from: &str, to: &str) -> Result<Option<Rewritten>>;
}

impl<T: Rewriter> Guest for Exported<T> {
    fn rewrite(sql: String, source: String, target: String, options: String) -> Result<Option<Rewritten>> {
        configured::<T>(options)?.rewrite(&sql, &source, &target)
    }
}

#[doc(hidden)]
pub mod bindings {
    wit_bindgen::generate!({
        path: "../../wit/1.0.0",
        world: "quern:plugin/rewriter-plugin",
        with: { "quern:plugin/types@1.0.0": crate::types::bindings::quern::plugin::types },
        pub_export_macro: true,
        export_macro_name: "export_rewriter_guest",
        default_bindings_module: "::quern_plugin::rewriter::bindings",
    });
}

/// Exports a [`Rewriter`] from the component.
#[macro_export]
macro_rules! export_rewriter {
    ($plugin:ty) => {
        #[cfg(target_family = "wasm")]
        const _: () = {
            type Guest = $crate::Exported<$plugin>;
            $crate::rewriter::bindings::export_rewriter_guest!(Guest);
        };
    };
}
