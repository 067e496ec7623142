//! Which files a `files` source names, and which lie beside them.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use quern_core::{Error, ErrorCode, Result};

use super::Format;
use super::parts::{is_part, is_partition};
use super::settings::{FilesSettings, names_file};

/// How the names start that editors, file systems and Spark keep for themselves.
const NO_DATA: &str = ". ~$ lost+found Thumbs.db desktop.ini _SUCCESS _committed_ _started_ _temporary \
    _common_metadata _spark_metadata _delta_log";

/// A source's name and settings, and the folder where its relative paths start.
pub(crate) struct Origin {
    pub(crate) source: String,
    pub(crate) settings: FilesSettings,
    pub(crate) root: PathBuf,
}

#[derive(Default)]
pub(super) struct Found {
    /// The part of the path before any wildcard.
    pub(super) base: PathBuf,
    pub(super) files: BTreeSet<PathBuf>,
    /// Files and subfolders that the path might have been meant to take in.
    pub(super) left_out: BTreeSet<PathBuf>,
}

impl Origin {
    /// A path as messages and `_file` show it.
    pub(crate) fn shown(&self, file: &Path) -> String {
        file.strip_prefix(&self.root).unwrap_or(file).to_string_lossy().into_owned()
    }

    pub(super) fn find(&self) -> Result<Found> {
        let path = Path::new(&self.settings.path);
        let is_fixed =
            |part: &&Path| !part.to_string_lossy().contains(['*', '?', '[']) || self.root.join(part).exists();
        let fixed = path.ancestors().find(is_fixed).unwrap_or(path);
        let base: PathBuf = self.root.join(fixed).components().collect();
        let mut found = Found { base: base.clone(), ..Found::default() };
        match path.strip_prefix(fixed) {
            Ok(wild) if fixed != path => self.add_matches(&wild.to_string_lossy(), &mut found)?,
            _ if base.is_dir() => self.add_folder(&base, &mut found)?,
            _ => found.files.extend(base.is_file().then_some(base)),
        }
        Ok(found)
    }

    fn add_matches(&self, wild: &str, found: &mut Found) -> Result<()> {
        // To the library, a final `**` matches only folders.
        let wild = if wild.ends_with("**") { format!("{wild}/*") } else { wild.to_owned() };
        let wild = with_ending_in_any_case(&wild);
        for path in self.matches(&found.base, &wild)? {
            if !path.is_dir() {
                found.add_file(path);
            } else if !wild.contains("**") && self.holds_parts(&path) {
                self.add_folder(&path, found)?;
            }
        }
        if !wild.ends_with('*') {
            found.left_out.extend(self.matches(&found.base, &format!("{wild}.[gG][zZ]"))?);
        }
        Ok(())
    }

    fn matches(&self, base: &Path, wild: &str) -> Result<Vec<PathBuf>> {
        let pattern = Path::new(&glob::Pattern::escape(&base.to_string_lossy())).join(wild);
        let options = glob::MatchOptions { require_literal_separator: true, ..glob::MatchOptions::new() };
        let matches = glob::glob_with(&pattern.to_string_lossy(), options).map_err(|error| {
            let message = format!("`{}` is not a valid glob: {}", self.settings.path, error.msg);
            Error::new(ErrorCode::InvalidConfig, message)
        })?;
        let is_wanted =
            |path: &Path| path.ancestors().take_while(|part| *part != base).all(|part| self.is_wanted(part));
        matches
            .filter(|found| is_wanted(found.as_ref().map_or_else(glob::GlobError::path, PathBuf::as_path)))
            .map(|found| found.map_err(|error| unreadable(error.path(), error.error())))
            .collect()
    }

    fn add_folder(&self, folder: &Path, found: &mut Found) -> Result<()> {
        for path in self.children(folder)? {
            if !path.is_dir() {
                found.add_file(path);
            } else if self.holds_parts(&path) {
                self.add_folder(&path, found)?;
            } else {
                found.left_out.insert(path);
            }
        }
        Ok(())
    }

    /// Whether a subfolder is a table, or a piece of one. Any other may as well be an archive or a backup.
    fn holds_parts(&self, folder: &Path) -> bool {
        let is_piece = |path: &PathBuf| is_part(path) || (is_partition(path) && path.is_dir());
        let is_table = || self.children(folder).is_ok_and(|children| children.iter().any(is_piece));
        is_partition(folder) || Format::of(folder).is_some() || (!self.settings.union && is_table())
    }

    /// Whether a file that Quern reads lies anywhere in the folder, or may do so.
    pub(super) fn holds_data(&self, folder: &Path) -> bool {
        let holds = |path: &PathBuf| match path.is_dir() {
            true => !path.is_symlink() && self.holds_data(path),
            false => Format::of(path).is_some(),
        };
        self.children(folder).map_or(true, |children| children.iter().any(holds))
    }

    pub(super) fn children(&self, folder: &Path) -> Result<Vec<PathBuf>> {
        let list = || folder.read_dir()?.map(|entry| Ok(entry?.path())).collect::<std::io::Result<Vec<_>>>();
        let mut children = list().map_err(|cause| unreadable(folder, &cause))?;
        children.retain(|path| self.is_wanted(path));
        Ok(children)
    }

    fn is_wanted(&self, path: &Path) -> bool {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        name != "_metadata"
            && !NO_DATA.split(' ').any(|start| name.starts_with(start))
            && !self.settings.exclude.iter().any(|key| names_file(key, &self.shown(path)))
    }
}

impl Found {
    /// A broken link stays among the files, so that reading it fails.
    fn add_file(&mut self, file: PathBuf) {
        let is_read = Format::of(&file).is_some() && (file.is_file() || !file.exists());
        if is_read { &mut self.files } else { &mut self.left_out }.insert(file);
    }
}

/// The `path` that reads all of a folder: a glob if its subfolders hold data, and otherwise `path` itself.
pub(super) fn path_with_subfolders(root: &Path, path: String) -> String {
    let settings = FilesSettings { path, ..FilesSettings::default() };
    let origin = Origin { source: String::new(), settings, root: root.to_owned() };
    let is_needed = root.join(&origin.settings.path).is_dir()
        && origin
            .find()
            .is_ok_and(|found| found.left_out.iter().any(|it| it.is_dir() && origin.holds_data(it)));
    if is_needed { format!("{}/**", origin.settings.path) } else { origin.settings.path }
}

/// `*.csv` as `*.[cC][sS][vV]`, since `B.CSV` is of the same format.
fn with_ending_in_any_case(wild: &str) -> String {
    let fixed = wild.rfind(['*', '?', ']', '/']).unwrap_or(0);
    let (start, ending) = wild.split_at(wild[fixed..].find('.').map_or(wild.len(), |dot| fixed + dot));
    let either = |letter: char| match letter.is_ascii_alphabetic() {
        true => format!("[{}{}]", letter.to_ascii_lowercase(), letter.to_ascii_uppercase()),
        false => letter.to_string(),
    };
    start.to_owned() + &ending.chars().map(either).collect::<String>()
}

fn unreadable(path: &Path, cause: &std::io::Error) -> Error {
    Error::new(ErrorCode::SourceUnavailable, format!("{} cannot be read: {cause}", path.display()))
}
