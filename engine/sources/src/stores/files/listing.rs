//! Groups a source's files into those that are read together.

use std::collections::{BTreeSet, HashSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use indexmap::IndexMap;
use itertools::Itertools;
use quern_core::{Error, ErrorCode, Result};

use super::format::{Format, ending, is_about_data, is_gzipped, stem};
use super::parts::{is_part, is_partition, table_folder};
use super::paths::{Found, Origin};
use crate::failure;

/// One file, or a stack of them.
#[derive(Clone)]
pub(crate) struct FileSet {
    pub(crate) name: String,
    pub(crate) format: Format,
    pub(crate) files: Vec<PathBuf>,
    /// For a stack, the folder whose rows it stands for.
    pub(crate) folder: Option<PathBuf>,
}

pub(crate) struct Listing {
    pub(crate) origin: Arc<Origin>,
    pub(crate) sets: Vec<FileSet>,
    pub(super) left_out: BTreeSet<PathBuf>,
}

impl Listing {
    pub(super) fn of(origin: &Arc<Origin>) -> Result<Self> {
        let source = &origin.source;
        let mut found = origin.find().map_err(|error| error.within(format!("source `{source}`")))?;
        set_aside_copies(&mut found, origin.settings.union);
        let sets = if origin.settings.union { stacked(source, &found)? } else { apart(&found) };
        let listing = Self { origin: origin.clone(), sets, left_out: found.left_out };
        if listing.sets.is_empty() {
            let cause = format!("`{}` matches no file that Quern reads", origin.settings.path);
            let hint = format!(
                "set `sources.{source}.path` to files that end in {}; a relative path starts at the project folder",
                Format::endings()
            );
            return Err(failure::unavailable(source, cause)
                .with_hint(listing.warnings().into_iter().chain([hint]).join("; ")));
        }
        Ok(listing)
    }
}

/// `gzip --keep` leaves the same rows twice, and so does a link to the latest file.
fn set_aside_copies(found: &mut Found, is_union: bool) {
    let real: HashSet<PathBuf> = match is_union && found.files.iter().any(|file| file.is_symlink()) {
        true => {
            found.files.iter().filter(|file| !file.is_symlink()).flat_map(|it| it.canonicalize()).collect()
        }
        false => HashSet::new(),
    };
    let is_copy = |file: &PathBuf| {
        (is_gzipped(file) && found.files.contains(&file.with_extension("")))
            || (!real.is_empty()
                && file.is_symlink()
                && file.canonicalize().is_ok_and(|to| real.contains(&to)))
    };
    let is_readme = |file: &PathBuf| {
        is_union && found.files.len() > 1 && ending(file) == "txt" && is_about_data(&stem(file))
    };
    let (aside, files): (BTreeSet<_>, _) =
        found.files.iter().cloned().partition(|it| is_copy(it) || is_readme(it));
    found.left_out.extend(aside);
    found.files = files;
}

fn stacked(source: &str, found: &Found) -> Result<Vec<FileSet>> {
    let firsts = found.files.iter().filter_map(|file| Some((Format::of(file)?, file)));
    match firsts.unique_by(|(format, _)| *format).collect_vec()[..] {
        [] => Ok(Vec::new()),
        [(format, _)] => Ok(vec![FileSet {
            name: source.to_owned(),
            format,
            files: found.files.iter().cloned().collect(),
            folder: Some(found.base.clone()),
        }]),
        [(_, one), (_, other), ..] => {
            let [one, other] = [one, other].map(|file| file.file_name().unwrap_or_default().display());
            let message = format!(
                "source `{source}`: `union` cannot stack spreadsheets, JSON and Parquet together: {one}, {other}"
            );
            Err(Error::new(ErrorCode::InvalidConfig, message)
                .with_hint("narrow `path` to one kind of file, or list the others under `exclude`"))
        }
    }
}

/// A set for each file, and for each folder of parts.
fn apart(found: &Found) -> Vec<FileSet> {
    let is_piece = |file: &Path| {
        let folder = file.parent().unwrap_or(file);
        let is_partitioned = folder != found.base && is_partition(folder);
        file != found.base && (is_part(file) || is_partitioned || Format::of(folder) == Format::of(file))
    };
    // Programs number their parts. `year=2023/orders.csv` beside `year=2023/refunds.csv` are two tables.
    let is_named = |file: &Path| !stem(file).contains(|letter: char| letter.is_ascii_digit());
    let named = found.files.iter().filter(|file| is_piece(file) && is_named(file));
    let shared: HashSet<&Path> =
        named.duplicates_by(|file| file.parent()).map(|it| table_folder(it)).collect();

    let mut sets: IndexMap<(PathBuf, Format), FileSet> = IndexMap::new();
    for (file, format) in found.files.iter().filter_map(|file| Some((file, Format::of(file)?))) {
        let folder = is_piece(file).then(|| table_folder(file));
        let (place, name) = match folder {
            None => (file.clone(), stem(file)),
            Some(folder) if shared.contains(folder) => (folder.join(stem(file)), stem(file)),
            Some(folder) if Format::of(folder).is_some() => (folder.to_owned(), stem(folder)),
            Some(folder) => (folder.to_owned(), folder.file_name().unwrap_or_default().display().to_string()),
        };
        let new = || FileSet { name, format, files: Vec::new(), folder: folder.map(Path::to_owned) };
        sets.entry((place, format)).or_insert_with(new).files.push(file.clone());
    }

    let key = |set: &FileSet| (set.name.to_lowercase(), ending(&set.files[0]));
    let namesakes: HashSet<_> = sets.values().map(key).duplicates().collect();
    let finish = |((place, _), mut set): ((PathBuf, Format), FileSet)| {
        if namesakes.contains(&key(&set)) {
            let above = place.parent().and_then(|folder| folder.strip_prefix(&found.base).ok());
            set.name =
                above.into_iter().flatten().map(|it| format!("{}_", it.display())).join("") + &set.name;
        }
        if set.format == Format::Spreadsheet {
            set.name = quern_sheets::table_name(&set.name);
        }
        set
    };
    sets.into_iter().map(finish).collect()
}
