//! Writes additions into the project's YAML, all of them or none.

use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};

use indexmap::IndexMap;
use quern_config::{Problems, Project, Settings, yaml};
use quern_core::{Error, ErrorCode, Result};
use quern_sources::source_formats;
use serde_json::{Value as Json, json};

use crate::yaml_edit;

/// A project's settings, which no other process of Quern edits until this is dropped.
pub(crate) struct LockedSettings {
    pub(crate) settings: Settings,
    /// The folder is locked, because a save puts a new file in the place of the old.
    _folder: File,
}

impl LockedSettings {
    pub(crate) fn wait_for(project: &Project) -> Result<Self> {
        let file = project.config_file().canonicalize().unwrap_or_else(|_| project.config_file().to_owned());
        let folder = file.parent().unwrap_or(&file);
        let lock = || {
            std::fs::create_dir_all(folder)?;
            let opened = File::open(folder)?;
            opened.lock().map(|()| opened)
        };
        let locked = lock().map_err(|cause| unwritable(project, &file, &cause))?;
        let settings =
            if file.exists() { Settings::load(project, &source_formats()) } else { empty_settings(project) }?;
        Ok(Self { settings, _folder: locked })
    }
}

pub(crate) fn empty_settings(project: &Project) -> Result<Settings, Problems> {
    Settings::from_text(project, "sources: {}", &source_formats())
}

/// New texts of files, which are not yet saved.
pub(crate) struct Draft<'a> {
    settings: &'a Settings,
    texts: IndexMap<PathBuf, String>,
}

impl<'a> Draft<'a> {
    pub(crate) fn new(locked: &'a LockedSettings) -> Self {
        Self { settings: &locked.settings, texts: IndexMap::new() }
    }

    /// A file's text as drafted so far; empty for one that does not exist.
    pub(crate) fn text(&mut self, file: &Path) -> Result<&mut String> {
        if !self.texts.contains_key(file) {
            let read = || yaml::read_text(file, &self.settings.project.display(file)).map_err(Problems::from);
            self.texts.insert(file.to_owned(), if file.exists() { read()? } else { String::new() });
        }
        Ok(&mut self.texts[file])
    }

    /// Adds the items of a list or the entries of a map to the one at `path`.
    pub(crate) fn add(&mut self, file: &Path, path: &[&str], addition: Json) -> Result<()> {
        let name = self.settings.project.display(file);
        let text = self.text(file)?;
        *text = yaml_edit::add(text, path, &addition).ok_or_else(|| {
            let (key, by_hand) = (path.join("."), yaml_edit::flow(&addition));
            let message =
                format!("{name}: `{key}` cannot be added to as it is written, so nothing was changed");
            Error::new(ErrorCode::InvalidConfig, message)
                .with_hint(format!("write it out without anchors or aliases, or add this by hand: {by_hand}"))
        })?;
        Ok(())
    }

    /// Writes the dataset down first, where it was only implied.
    pub(crate) fn add_to_dataset(&mut self, dataset: &str, path: &[&str], addition: Json) -> Result<()> {
        let file = self.file_of(dataset);
        self.spell_out(dataset)?;
        self.add(&file, &[&["datasets", dataset], path].concat(), addition)
    }

    pub(crate) fn is_written(&mut self, dataset: &str) -> Result<bool> {
        let file = self.file_of(dataset);
        Ok(yaml_edit::has(self.text(&file)?, &["datasets", dataset]))
    }

    pub(crate) fn spell_out(&mut self, dataset: &str) -> Result<()> {
        match self.settings.datasets.get(dataset) {
            Some(implied) if !self.is_written(dataset)? => self.add(
                &self.file_of(dataset),
                &["datasets", dataset],
                json!({ "sources": implied.sources }),
            ),
            _ => Ok(()),
        }
    }

    fn file_of(&self, dataset: &str) -> PathBuf {
        self.settings.project.resolve(&*self.settings.position(&["datasets", dataset]).file)
    }

    /// Puts every file back as it was if one cannot be written, or if the project no longer loads.
    pub(crate) fn save(self) -> Result<Vec<String>> {
        let project = &self.settings.project;
        let mut replaced = Vec::new();
        let mut save_all = || {
            for (file, text) in &self.texts {
                let before = std::fs::read(file).ok();
                let has_mark = before.as_ref().is_some_and(|bytes| bytes.starts_with(BYTE_ORDER_MARK));
                let mark = if has_mark { BYTE_ORDER_MARK } else { &[] };
                let after = [mark, text.as_bytes()].concat();
                if before.as_deref().unwrap_or_default() != after {
                    replace(project, file, &after)?;
                    replaced.push((file, before));
                }
            }
            Settings::load(project, &source_formats()).map(drop).map_err(|problems| {
                Error::from(problems).within("nothing was changed, since the result would not load")
            })
        };
        if let Err(error) = save_all() {
            for (file, before) in replaced {
                match before {
                    Some(bytes) => replace(project, file, &bytes)?,
                    None => std::fs::remove_file(file).map_err(|cause| unwritable(project, file, &cause))?,
                }
            }
            return Err(error);
        }
        Ok(replaced.iter().map(|(file, _)| project.display(file)).collect())
    }
}

const BYTE_ORDER_MARK: &[u8] = b"\xef\xbb\xbf";

/// Keeps a file's permissions, and a symbolic link to it. A new `.env` is its owner's alone.
fn replace(project: &Project, file: &Path, content: &[u8]) -> Result<()> {
    let write = || {
        let is_new = !file.exists();
        let real = if is_new { file.to_owned() } else { file.canonicalize()? };
        std::fs::create_dir_all(real.parent().unwrap_or(&real))?;
        if is_new && file != project.env_file() {
            return std::fs::write(file, content);
        }
        let mut draft = tempfile::NamedTempFile::new_in(real.parent().unwrap_or(&real))?;
        draft.write_all(content)?;
        if !is_new {
            let permissions = std::fs::metadata(&real)?.permissions();
            if permissions.readonly() {
                return Err(std::io::ErrorKind::PermissionDenied.into());
            }
            draft.as_file().set_permissions(permissions)?;
        }
        draft.persist(&real).map(drop).map_err(|failure| failure.error)
    };
    write().map_err(|cause| unwritable(project, file, &cause))
}

fn unwritable(project: &Project, file: &Path, cause: &std::io::Error) -> Error {
    Error::new(ErrorCode::InvalidConfig, format!("{} cannot be written: {cause}", project.display(file)))
        .with_hint("check the permissions of the file and its folder")
}
