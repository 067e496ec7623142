//! Reads suites' files and writes runs' files, with errors that name them.

use std::fmt::Display;
use std::io::Write;
use std::path::{Path, PathBuf};

use quern_config::{Problems, yaml};
use quern_core::{Error, ErrorCode, Result, decoding};
use serde::Serialize;
use serde::de::DeserializeOwned;

pub(crate) fn read_text(path: &Path) -> Result<String> {
    Ok(yaml::read_text(path, &path.display().to_string()).map_err(Problems::from)?)
}

pub(crate) fn read_json<T: DeserializeOwned>(path: &Path) -> Result<T> {
    let bytes = std::fs::read(path).map_err(|cause| unreadable(path, cause))?;
    let text = decoding::text(&bytes).map_err(|cause| unreadable(path, cause))?;
    serde_json::from_str(&text).map_err(|cause| unreadable(path, cause))
}

/// The files and folders that fit `pattern` under `folder`, in the order of their names.
pub(crate) fn matching(folder: &Path, pattern: &str) -> Vec<PathBuf> {
    let pattern = Path::new(&glob::Pattern::escape(&folder.to_string_lossy())).join(pattern);
    let options = glob::MatchOptions { require_literal_leading_dot: true, ..Default::default() };
    glob::glob_with(&pattern.to_string_lossy(), options).into_iter().flatten().flatten().collect()
}

/// A file's name without its ending.
pub(crate) fn stem(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

pub(crate) fn has_ending(path: &Path, ending: &str) -> bool {
    path.extension().is_some_and(|own| own.eq_ignore_ascii_case(ending))
}

/// Replaces the file whole or not at all.
pub(crate) fn write(path: &Path, content: impl AsRef<[u8]>) -> Result<()> {
    let replace = || {
        let folder = path.parent().unwrap_or(Path::new("."));
        std::fs::create_dir_all(folder)?;
        let mut draft = tempfile::NamedTempFile::new_in(folder)?;
        draft.write_all(content.as_ref())?;
        draft.persist(path).map(drop).map_err(|failure| failure.error)
    };
    replace().map_err(|cause| unwritable(path, cause))
}

pub(crate) fn write_json(path: &Path, document: &impl Serialize) -> Result<()> {
    write(path, serde_json::to_string_pretty(document).map_err(Error::internal)? + "\n")
}

pub(crate) fn json_lines<T: Serialize>(records: impl IntoIterator<Item = T>) -> Result<String> {
    let line = |record| Ok(serde_json::to_string(&record).map_err(Error::internal)? + "\n");
    records.into_iter().map(line).collect()
}

pub(crate) fn unreadable(path: &Path, cause: impl Display) -> Error {
    Error::new(ErrorCode::InvalidConfig, format!("{} cannot be read: {cause}", path.display()))
}

pub(crate) fn unwritable(path: &Path, cause: impl Display) -> Error {
    Error::new(ErrorCode::StateUnavailable, format!("{} cannot be written: {cause}", path.display()))
        .with_hint("name a folder that can be written with --output")
}
