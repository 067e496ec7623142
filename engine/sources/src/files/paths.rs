//! Which files a `files` source names.

use std::path::{Path, PathBuf};

use quern_core::{Error, ErrorCode, Result};

/// The files of a path, a folder or a glob, sorted. Hidden files and editors' lock files are not among them.
pub(crate) fn matching_files(root: &Path, path: &str) -> Result<Vec<PathBuf>> {
    let escaped = |path: &Path| PathBuf::from(glob::Pattern::escape(&path.to_string_lossy()));
    let literal = root.join(path);
    if literal.is_file() {
        return Ok(vec![literal]);
    }
    let pattern = if literal.is_dir() { escaped(&literal).join("*") } else { escaped(root).join(path) };
    let options = glob::MatchOptions { require_literal_separator: true, ..glob::MatchOptions::new() };
    let found = glob::glob_with(&pattern.to_string_lossy(), options).map_err(|error| {
        Error::new(ErrorCode::InvalidConfig, format!("`{path}` is not a valid glob: {}", error.msg))
    })?;
    let mut files = found.collect::<Result<Vec<_>, _>>().map_err(|error| {
        Error::new(
            ErrorCode::SourceUnavailable,
            format!("{} cannot be read: {}", error.path().display(), error.error()),
        )
    })?;
    let is_data = |name: &str| !name.starts_with('.') && !name.starts_with("~$");
    files.retain(|file| file.is_file() && is_data(&file.file_name().unwrap_or_default().to_string_lossy()));
    files.sort();
    Ok(files)
}
