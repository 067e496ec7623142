//! The folder for what does not fit in memory, and for kept results.

use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::time::Duration;

use quern_core::{Error, ErrorCode, Result};
use tempfile::TempDir;

const PREFIX: &str = "quern-query-";
/// Anything this old was left by a process that was killed.
const ABANDONED_AFTER: Duration = Duration::from_secs(24 * 60 * 60);

pub(crate) struct SpillFolder {
    path: PathBuf,
    swept: OnceLock<()>,
}

impl SpillFolder {
    pub(crate) fn new(path: PathBuf) -> Self {
        Self { path, swept: OnceLock::new() }
    }

    /// A private folder, deleted when dropped. A read-only project gets one among the system's.
    pub(crate) fn folder(&self) -> Result<TempDir> {
        self.swept.get_or_init(|| sweep(&self.path));
        let within = |parent: &Path| {
            std::fs::create_dir_all(parent)?;
            tempfile::Builder::new().prefix(PREFIX).tempdir_in(parent.canonicalize()?)
        };
        within(&self.path).or_else(|_| within(&std::env::temp_dir())).map_err(|cause| {
            let message = format!("no folder can be made in {}: {cause}", self.path.display());
            Error::new(ErrorCode::StateUnavailable, message).with_hint("make it writable, or set TMPDIR")
        })
    }
}

fn sweep(parent: &Path) {
    for entry in std::fs::read_dir(parent).into_iter().flatten().flatten() {
        let age = entry.metadata().and_then(|it| it.modified()).ok().and_then(|time| time.elapsed().ok());
        if entry.file_name().to_string_lossy().starts_with(PREFIX) && age > Some(ABANDONED_AFTER) {
            // Another process may be sweeping too.
            let _ = std::fs::remove_dir_all(entry.path());
        }
    }
}
