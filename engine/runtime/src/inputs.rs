//! The files that a snapshot is made from, and whether any has changed.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use quern_config::{Project, Settings};

/// Deep enough for any knowledge base, and an end to a loop of symlinks.
const DEEPEST_FOLDER: usize = 12;

#[derive(Clone, Debug, Default)]
pub(crate) struct Inputs {
    files: BTreeMap<PathBuf, Stamp>,
    /// Where a change to the files, or a new file, would show.
    folders: BTreeSet<PathBuf>,
}

/// The further files that settings name.
#[derive(Debug, Default)]
pub(crate) struct Named {
    includes: Vec<String>,
    dbt: Vec<String>,
}

impl Named {
    pub(crate) fn by(settings: &Settings) -> Self {
        let dbt = settings.datasets.values().filter_map(|dataset| Some(dataset.dbt.as_ref()?.path.clone()));
        Self { includes: settings.include.to_vec(), dbt: dbt.collect() }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
struct Stamp {
    /// With symlinks followed, so that swapping one is a change.
    real_path: PathBuf,
    length: u64,
    modified: Option<SystemTime>,
    /// The inode and the time of its last change, which tell of a save that kept the old date.
    identity: (u64, i64, i64),
}

impl Inputs {
    pub(crate) fn scan(project: &Project, named: &Named) -> Self {
        let mut inputs = Self::default();
        inputs.add_file(project, project.config_file());
        inputs.add_file(project, &project.env_file());
        inputs.add_folder(project, &project.plugins_dir(), &["wasm"], 0);
        inputs.add_folder(project, &project.prompts_dir(), &["j2"], DEEPEST_FOLDER);
        inputs.add_folder(project, &project.kb_dir(), &["md", "yaml", "yml"], DEEPEST_FOLDER);
        inputs.with_named(project, named)
    }

    pub(crate) fn with_named(mut self, project: &Project, named: &Named) -> Self {
        for path in &named.dbt {
            self.add_dbt(project, &project.resolve(path));
        }
        for pattern in &named.includes {
            let fixed =
                Path::new(pattern).ancestors().find(|part| !part.to_string_lossy().contains(['*', '?', '[']));
            self.add_folders_above(project, &project.resolve(fixed.unwrap_or(Path::new(""))).join("any"));
            let options = glob::MatchOptions { require_literal_leading_dot: true, ..Default::default() };
            for file in
                glob::glob_with(&project.resolve_glob(pattern), options).into_iter().flatten().flatten()
            {
                self.add_file(project, &file);
            }
        }
        self
    }

    pub(crate) fn same_files(&self, other: &Self) -> bool {
        self.files == other.files
    }

    pub(crate) fn folders(&self) -> &BTreeSet<PathBuf> {
        &self.folders
    }

    pub(crate) fn contains(&self, file: &Path) -> bool {
        self.files.contains_key(file) || self.files.values().any(|stamp| stamp.real_path == file)
    }

    fn add_dbt(&mut self, project: &Project, path: &Path) {
        if !path.is_dir() {
            return self.add_file(project, path);
        }
        let (project_file, folders) = quern_dbt::folders(path);
        self.add_file(project, &project_file);
        for folder in folders {
            self.add_folder(project, &folder, &quern_dbt::EXTENSIONS, quern_dbt::DEEPEST_FOLDER);
        }
    }

    fn add_folder(&mut self, project: &Project, folder: &Path, extensions: &[&str], depth: usize) {
        let Ok(entries) = fs::read_dir(folder) else { return };
        self.folders.extend(folder.canonicalize());
        for entry in entries.flatten().filter(|entry| !entry.file_name().to_string_lossy().starts_with('.')) {
            let path = entry.path();
            if path.extension().is_some_and(|extension| extensions.iter().any(|known| extension == *known)) {
                self.add_file(project, &path);
            } else if depth > 0 && path.is_dir() {
                self.add_folder(project, &path, extensions, depth - 1);
            }
        }
    }

    fn add_file(&mut self, project: &Project, file: &Path) {
        self.add_folders_above(project, file);
        let (Ok(metadata), Ok(real_path)) = (fs::metadata(file), file.canonicalize()) else { return };
        self.folders.extend(real_path.parent().map(Path::to_owned));
        let stamp = Stamp {
            real_path,
            length: metadata.len(),
            modified: metadata.modified().ok(),
            identity: identity(&metadata),
        };
        self.files.entry(file.to_owned()).or_insert(stamp);
    }

    /// Any folder on the way to a file may be made, renamed or swapped later.
    fn add_folders_above(&mut self, project: &Project, file: &Path) {
        let above = file.ancestors().skip(1).enumerate();
        let near = above.take_while(|(steps, folder)| *steps == 0 || folder.starts_with(project.root()));
        self.folders
            .extend(near.filter(|(_, folder)| folder.is_dir()).flat_map(|(_, folder)| folder.canonicalize()));
    }
}

#[cfg(unix)]
fn identity(metadata: &fs::Metadata) -> (u64, i64, i64) {
    use std::os::unix::fs::MetadataExt;
    (metadata.ino(), metadata.ctime(), metadata.ctime_nsec())
}

#[cfg(not(unix))]
fn identity(_: &fs::Metadata) -> (u64, i64, i64) {
    (0, 0, 0)
}
