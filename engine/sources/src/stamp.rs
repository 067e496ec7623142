//! Tells whether files exist and whether they have changed, without opening them.
//!
//! Closing any handle to a database file would drop the locks that this process holds on it.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use quern_core::Result;

use crate::failure;

pub(crate) fn stamp(files: &[PathBuf]) -> String {
    let mut hasher = DefaultHasher::new();
    for file in files {
        // An empty journal comes and goes with readers, and changes nothing.
        if let Some(facts) = file.metadata().ok().filter(|facts| facts.len() > 0) {
            (file, facts.len(), facts.modified().ok()).hash(&mut hasher);
            #[cfg(unix)]
            std::os::unix::fs::MetadataExt::ino(&facts).hash(&mut hasher);
        }
    }
    format!("{:016x}", hasher.finish())
}

pub(crate) fn database_stamp(file: &Path, journal_suffix: &str) -> String {
    let journal_of = |file: &Path| {
        let mut journal = file.as_os_str().to_owned();
        journal.push(journal_suffix);
        PathBuf::from(journal)
    };
    // SQLite keeps the journal beside the file that a link points to.
    let linked = file.canonicalize().ok().filter(|real| real != file);
    let files = [Some(file.to_owned()), Some(journal_of(file)), linked.as_deref().map(journal_of)];
    stamp(&files.into_iter().flatten().collect::<Vec<_>>())
}

pub(crate) fn require_database(source: &str, file: &Path) -> Result<()> {
    let cause = match file.metadata() {
        Ok(facts) if facts.is_file() => return Ok(()),
        Ok(_) => "is not a file".to_owned(),
        Err(error) if error.kind() == ErrorKind::NotFound => "does not exist".to_owned(),
        Err(error) => format!("cannot be read: {error}"),
    };
    Err(failure::unavailable(source, format!("{} {cause}", file.display())).with_hint(format!(
        "set `sources.{source}.database` to an existing file; a relative path starts at the project folder"
    )))
}

/// A short name for a path, whatever the file holds.
pub(crate) fn path_stamp(file: &Path) -> String {
    let mut hasher = DefaultHasher::new();
    file.hash(&mut hasher);
    format!("{:016x}", hasher.finish())
}
