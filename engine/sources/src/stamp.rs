//! Tells whether files exist and whether they have changed, without opening them.
//!
//! Closing any handle to a database file would drop the locks that this process holds on it.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::ErrorKind;
#[cfg(unix)]
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};

use quern_core::Result;

use crate::failure;

pub(crate) fn stamp<'a>(files: impl IntoIterator<Item = &'a PathBuf>) -> String {
    let mut hasher = DefaultHasher::new();
    files.into_iter().for_each(|file| hash_file(file, &mut hasher));
    format!("{:016x}", hasher.finish())
}

fn hash_file(file: &Path, hasher: &mut DefaultHasher) {
    file.hash(hasher);
    if let Ok(facts) = file.metadata() {
        (facts.len(), facts.modified().ok()).hash(hasher);
        // A program can put the time of modification back, but not that of the inode's last change.
        #[cfg(unix)]
        (facts.ino(), facts.ctime(), facts.ctime_nsec()).hash(hasher);
    }
}

pub(crate) fn database_stamp(file: &Path, journal_suffix: &str) -> String {
    let journal_of = |file: &Path| {
        let mut journal = file.as_os_str().to_owned();
        journal.push(journal_suffix);
        PathBuf::from(journal)
    };
    // SQLite keeps the journal beside the file that a link points to.
    let linked = file.canonicalize().ok().filter(|real| real != file);
    let journals = [Some(journal_of(file)), linked.as_deref().map(journal_of)];
    let mut hasher = DefaultHasher::new();
    hash_file(file, &mut hasher);
    // Readers change nothing, yet they make empty journals and set the owner of full ones.
    for facts in journals.iter().flatten().flat_map(|journal| journal.metadata()).filter(|it| it.len() > 0) {
        (facts.len(), facts.modified().ok()).hash(&mut hasher);
    }
    format!("{:016x}", hasher.finish())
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
