//! The keys of a `files` source.

use indexmap::IndexMap;
use quern_config::files::ReadSettings;
use schemars::JsonSchema;
use serde::Deserialize;

/// Files on disk, shown as tables.
#[derive(Clone, Debug, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct FilesSettings {
    /// A file, a folder or a glob, from the project folder.
    pub(super) path: String,
    /// Stacks the files' rows by column name.
    #[serde(default)]
    pub(super) union: bool,
    /// Files and subfolders to leave out, by name or glob.
    #[serde(default)]
    pub(super) exclude: Vec<String>,
    /// How every file of this source is read.
    #[serde(default)]
    pub(super) read: ReadSettings,
    /// How single files are read, by file name or glob. These win over `read`.
    #[serde(default)]
    pub(super) files: Overrides,
}

#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[schemars(inline)]
pub(super) struct Overrides(pub IndexMap<String, ReadSettings>);

// A later one wins over an earlier, so their order is part of what they mean.
impl PartialEq for Overrides {
    fn eq(&self, other: &Self) -> bool {
        self.0.as_slice() == other.0.as_slice()
    }
}

impl FilesSettings {
    /// The settings for the file at this path from the project folder.
    pub(super) fn for_file(&self, path: &str) -> ReadSettings {
        let matching = self.files.0.iter().filter(|(key, _)| names_file(key, path));
        matching.fold(self.read.clone(), |all, (_, own)| all.overlaid(own))
    }
}

/// Whether a name or a glob means the file at this path from the project folder, gzipped or not.
pub(super) fn names_file(key: &str, path: &str) -> bool {
    let name = path.rsplit(['/', '\\']).next().unwrap_or(path);
    let key = key.trim_start_matches("./").trim_end_matches('/');
    let pattern = glob::Pattern::new(key).ok();
    [name, path, name.trim_end_matches(".gz"), path.trim_end_matches(".gz")]
        .iter()
        .any(|file| *file == key || pattern.as_ref().is_some_and(|glob| glob.matches(file)))
}
