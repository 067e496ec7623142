//! Write a Quern plugin in Rust.
//!
//! A plugin is a type that deserialises from its options and implements the trait of its kind.
//! One component may export several kinds.
//!
//! ```no_run
//! use std::borrow::Cow;
//!
//! #[derive(serde::Deserialize)]
//! #[serde(deny_unknown_fields)]
//! struct AfterSlash {}
//!
//! impl quern_plugin::Normalizer for AfterSlash {
//!     fn normalize<'a>(&self, key: &'a str) -> Option<Cow<'a, str>> {
//!         key.rsplit('/').next().map(Cow::from)
//!     }
//! }
//!
//! quern_plugin::export_normalizer!(AfterSlash);
//! ```

pub mod classifier;
pub mod converter;
pub mod extractor;
pub mod normalizer;
mod options;
pub mod rewriter;
pub mod tool;
mod types;

pub use classifier::Classifier;
pub use converter::Converter;
pub use extractor::{Extractor, Settlement, Value, ValueType};
pub use normalizer::Normalizer;
pub use rewriter::{Rewriter, Rewritten};
pub use serde_json::{Value as Json, json};
pub use tool::Tool;
pub use types::{Error, Result, Texts};

/// Carries a plugin's type to the generated exports.
#[doc(hidden)]
pub struct Exported<T>(std::marker::PhantomData<T>);
