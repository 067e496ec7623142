//! Making, building and testing a project's own plugins.
//!
//! The source of `plugins/NAME.wasm` is the folder `plugins/NAME`, with its cases in `tests.yaml`.

mod build;
mod cases;
mod scaffold;
mod sdk;
mod source;

use std::path::Path;

use quern_core::{Error, ErrorCode};

pub use build::componentize;
pub use cases::{Miss, TestReport, test};
pub use scaffold::scaffold;
pub use source::{Language, PluginSource, tested_plugins};

fn unwritable(path: &Path, cause: &std::io::Error) -> Error {
    Error::new(ErrorCode::PluginFailed, format!("{} cannot be written: {cause}", path.display()))
}
