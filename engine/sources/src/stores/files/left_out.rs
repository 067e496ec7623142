//! What lies among a source's files and is not read: an error where a total may lack it, and otherwise a note.

use std::path::{Path, PathBuf};

use itertools::Itertools;
use quern_core::{Error, ErrorCode, Result};

use super::format::{Format, ending, is_about_data, is_gzipped, stem};
use super::listing::{FileSet, Listing};
use super::parts::table_folder;
use super::settings::names_file;

/// Archives, and formats of tables that Quern does not read.
const MAY_HOLD_ROWS: &str = "zip 7z rar tar tgz bz2 xz zst zstd lz4 lzo snappy deflate gzip parquet avro orc \
    arrow feather dbf sav dta sas7bdat numbers";
const MOST_NAMED: usize = 5;

impl Listing {
    /// Fails unless a stack has all of its folder's rows, and no others.
    pub(super) fn require_whole(&self, set: &FileSet) -> Result<()> {
        let Some(folder) = &set.folder else { return Ok(()) };
        let (origin, source) = (&self.origin, &self.origin.source);
        let refuse = |path: &Path, cause: &str, hint: &str| {
            let message = format!("source `{source}`: {} {cause}", origin.shown(path));
            Err(Error::new(ErrorCode::InvalidConfig, message).with_hint(hint))
        };
        for path in self.beside(set) {
            if path.is_dir() && origin.holds_data(path) {
                let hint = format!(
                    "set `path: \"{}\"` to take subfolders in, or `exclude: [\"{}\"]` to leave this one out",
                    origin.shown(&folder.join("**")),
                    origin.shown(path)
                );
                return refuse(
                    path,
                    &format!("is a subfolder whose files may belong to `{}`", set.name),
                    &hint,
                );
            }
            if !path.is_dir() && may_hold_rows(path) {
                let cause =
                    format!("may hold rows of `{}`, and is of a kind that Quern does not read", set.name);
                return refuse(path, &cause, "unpack, convert or rename it, or list it under `exclude`");
            }
        }
        for folder in set.files.iter().map(|file| table_folder(file)).unique() {
            let unfinished = folder.join("_temporary");
            if unfinished.is_dir() && origin.holds_data(&unfinished) {
                let hint = "wait for the job to end, or run it again";
                return refuse(&unfinished, "holds the parts of a job that has not finished", hint);
            }
            if let Some(kind) = self.versioned_kind(folder).filter(|_| set.format == Format::Parquet) {
                let cause =
                    format!("belongs to {kind} table, whose files also hold deleted and replaced rows");
                return refuse(
                    folder,
                    &cause,
                    "read it through a `trino` source, or export it as plain Parquet",
                );
            }
        }
        Ok(())
    }

    /// For an answer from this set's tables.
    pub(super) fn notes(&self, set: &FileSet) -> Option<String> {
        let missed = match &set.folder {
            Some(_) => self.beside(set).filter(|path| is_worth_naming(path)).cloned().collect_vec(),
            None => {
                let name = set.files[0].file_name()?;
                self.left_out.iter().map(|folder| folder.join(name)).filter(|it| it.is_file()).collect()
            }
        };
        Some(format!("{} does not include {}", set.name, self.named(&missed)?))
    }

    /// For whoever checks or adds the source.
    pub(super) fn warnings(&self) -> Vec<String> {
        let origin = &self.origin;
        let files = self.left_out.iter().filter(|path| is_worth_naming(path));
        let files = self.named(files).map(|files| format!("these files are not read: {files}"));
        let folders = self.left_out.iter().filter(|path| path.is_dir() && origin.holds_data(path));
        let folders = self
            .named(folders)
            .map(|folders| format!("these subfolders are not read unless `path` ends in `/**`: {folders}"));
        let all = || self.sets.iter().flat_map(|set| &set.files).map(|file| origin.shown(file));
        let idle = origin.settings.files.0.keys().filter(|key| !all().any(|file| names_file(key, &file)));
        let idle = idle.map(|key| format!("`{key}` under `files` matches no file"));
        files.into_iter().chain(folders).chain(idle).collect()
    }

    /// What is left out within a stack's folder.
    pub(super) fn beside(&self, set: &FileSet) -> impl Iterator<Item = &PathBuf> {
        self.left_out.iter().filter(|path| set.folder.as_ref().is_some_and(|folder| path.starts_with(folder)))
    }

    fn named<'a>(&self, paths: impl IntoIterator<Item = &'a PathBuf>) -> Option<String> {
        let mut paths = paths.into_iter();
        let first = paths.by_ref().take(MOST_NAMED).map(|path| self.origin.shown(path)).join(", ");
        match paths.count() {
            0 => Some(first).filter(|first| !first.is_empty()),
            more => Some(format!("{first} and {more} more")),
        }
    }

    fn versioned_kind(&self, folder: &Path) -> Option<&'static str> {
        let has_snapshots = || {
            let files = self.origin.children(&folder.with_file_name("metadata")).unwrap_or_default();
            files.iter().any(|file| file.to_string_lossy().ends_with(".metadata.json"))
        };
        if folder.join("_delta_log").exists() {
            Some("a Delta Lake")
        } else if folder.join(".hoodie").exists() {
            Some("a Hudi")
        } else {
            (folder.ends_with("data") && has_snapshots()).then_some("an Iceberg")
        }
    }
}

fn is_worth_naming(path: &Path) -> bool {
    !path.is_dir() && !is_about_data(&stem(path))
}

/// Also a rotated log, `events.jsonl.1` or `events.jsonl-20240113`, and a part with no ending, `000000_0`.
fn may_hold_rows(file: &Path) -> bool {
    let ending = ending(file);
    let last = if ending.is_empty() { stem(file) } else { ending.clone() };
    let is_numbered = last.split('-').any(|piece| piece.starts_with(|it: char| it.is_ascii_digit()));
    is_numbered
        || (ending.is_empty() && is_gzipped(file))
        || MAY_HOLD_ROWS.split(' ').contains(ending.as_str())
}
