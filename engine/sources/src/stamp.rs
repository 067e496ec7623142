//! Tells whether files exist and whether they have changed, without opening them.
//!
//! Closing any handle to a database file would drop the locks that this process holds on it.

use std::fs::Metadata;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};
use std::io::ErrorKind;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};

use quern_core::Result;

use crate::failure;

pub(crate) fn stamp<'a>(files: impl IntoIterator<Item = &'a PathBuf>) -> String {
    digest(files.into_iter().map(|file| identity(file)).collect::<Vec<_>>())
}

/// A short name for a value.
pub(crate) fn digest(value: impl Hash) -> String {
    format!("{:016x}", BuildHasherDefault::<DefaultHasher>::default().hash_one(value))
}

fn identity(file: &Path) -> impl Hash {
    // A program can put the time of modification back, but not that of the inode's last change.
    let marks = |it: Metadata| (it.len(), it.modified().ok(), it.ino(), it.ctime(), it.ctime_nsec());
    (file, file.metadata().ok().map(marks))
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
    // Readers change nothing, yet they make empty journals and set the owner of full ones.
    let full = journals.iter().flatten().flat_map(|journal| journal.metadata()).filter(|it| it.len() > 0);
    digest((identity(file), full.map(|it| (it.len(), it.modified().ok())).collect::<Vec<_>>()))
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
