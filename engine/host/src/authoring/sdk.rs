//! Writes the SDK that this binary carries into a project, so that a plugin builds without Quern's source.

use std::fs;
use std::path::{Path, PathBuf};

use include_dir::{Dir, include_dir};
use quern_config::Project;
use quern_core::Result;

use super::unwritable;

pub(super) const WIT_VERSION: &str = "1.0.0";
pub(super) const WIT: &str = "wit/1.0.0";
pub(super) const PYTHON: &str = "python";

static FOLDERS: [(&str, Dir<'_>); 2] = [
    (WIT, include_dir!("$CARGO_MANIFEST_DIR/../../wit/1.0.0")),
    ("rust/quern-plugin/src", include_dir!("$CARGO_MANIFEST_DIR/../../plugins/sdk/src")),
];
const FILES: [(&str, &str); 4] = [
    (".gitignore", "# Written by `quern plugin new` and `build`.\n*\n"),
    ("rust/quern-plugin/Cargo.toml", include_str!("../../../../plugins/sdk/Cargo.toml")),
    ("python/quern_plugin.py", include_str!("../../../../plugins/sdk/python/quern_plugin.py")),
    ("python/quern_exports.py", include_str!("../../../../plugins/sdk/python/quern_exports.py")),
];

/// Returns the SDK's folder.
pub(super) fn install(project: &Project) -> Result<PathBuf> {
    let root = project.plugins_dir().join(".sdk");
    for (folder, embedded) in &FOLDERS {
        embedded.files().try_for_each(|file| write(&root.join(folder).join(file.path()), file.contents()))?;
    }
    FILES.iter().try_for_each(|(file, text)| write(&root.join(file), text.as_bytes()))?;
    Ok(root)
}

/// Leaves a file that is already right alone, so that Cargo does not build it again.
pub(super) fn write(file: &Path, content: &[u8]) -> Result<()> {
    if fs::read(file).is_ok_and(|present| present == content) {
        return Ok(());
    }
    let written = file.parent().map_or(Ok(()), fs::create_dir_all).and_then(|()| fs::write(file, content));
    written.map_err(|cause| unwritable(file, &cause))
}
