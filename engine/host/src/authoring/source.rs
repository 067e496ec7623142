//! The folders under `plugins` that hold a plugin's source.

use std::fs;
use std::path::{Path, PathBuf};
use std::str::FromStr;
use std::time::SystemTime;

use quern_config::Project;
use quern_core::{Error, Result};

use crate::plugins::is_plugin_name;

pub(super) const CASES_FILE: &str = "tests.yaml";
/// What builds and editors leave beside the source.
const NOT_SOURCE: [&str; 3] = ["target", "__pycache__", "Cargo.lock"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Language {
    Rust,
    Python,
}

impl FromStr for Language {
    type Err = &'static str;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        match name {
            "rust" => Ok(Self::Rust),
            "python" => Ok(Self::Python),
            _ => Err("the languages are rust and python"),
        }
    }
}

#[derive(Clone, Debug)]
pub struct PluginSource {
    pub name: String,
    pub(super) language: Language,
    pub(super) project: Project,
}

impl PluginSource {
    /// By name. In Quern's own repository, the built-ins are left out.
    pub fn all(project: &Project) -> Vec<Self> {
        let is_builtin = |name: &String| project.plugins_dir().join(format!("builtin/{name}.wasm")).exists();
        let own = folders(project).into_iter().filter(|name| !is_builtin(name));
        own.filter_map(|name| Self::at(project, &name)).collect()
    }

    pub fn named(project: &Project, name: &str) -> Result<Self> {
        Self::at(project, name).ok_or_else(|| {
            let message = format!("plugins/{name} holds neither a plugin.py nor a Cargo.toml with a cdylib");
            Error::invalid(message)
                .with_hint(format!("start it with `quern plugin new {name}`"))
                .suggesting(name, Self::all(project).iter().map(|source| &source.name))
        })
    }

    fn at(project: &Project, name: &str) -> Option<Self> {
        let folder = is_plugin_name(name).then(|| project.plugins_dir().join(name))?;
        let language = match fs::read_to_string(folder.join("Cargo.toml")) {
            Ok(manifest) if manifest.contains("cdylib") => Language::Rust,
            _ => folder.join("plugin.py").is_file().then_some(Language::Python)?,
        };
        Some(Self { name: name.to_owned(), language, project: project.clone() })
    }

    pub fn folder(&self) -> PathBuf {
        self.project.plugins_dir().join(&self.name)
    }

    pub fn component(&self) -> PathBuf {
        self.folder().with_extension("wasm")
    }

    pub fn cases(&self) -> PathBuf {
        self.folder().join(CASES_FILE)
    }

    /// Each file with the time of its last change, the cases among them.
    pub fn files(&self) -> Vec<(PathBuf, SystemTime)> {
        let mut files = Vec::new();
        list(&self.folder(), &mut files);
        files.sort();
        files
    }

    /// Whether the component is missing, or older than the code.
    pub fn is_stale(&self) -> bool {
        let built = fs::metadata(self.component()).and_then(|component| component.modified()).ok();
        self.files().iter().any(|(file, changed)| Some(*changed) > built && *file != self.cases())
    }
}

/// The name of each plugin that has a `tests.yaml`, with that file.
pub fn tested_plugins(project: &Project) -> Vec<(String, PathBuf)> {
    let with_cases = |name: String| {
        let cases = project.plugins_dir().join(&name).join(CASES_FILE);
        cases.is_file().then_some((name, cases))
    };
    folders(project).into_iter().filter_map(with_cases).collect()
}

fn folders(project: &Project) -> Vec<String> {
    let entries = fs::read_dir(project.plugins_dir()).into_iter().flatten().flatten();
    let mut names: Vec<String> = entries.filter_map(|entry| entry.file_name().into_string().ok()).collect();
    names.retain(|name| is_plugin_name(name));
    names.sort();
    names
}

fn list(folder: &Path, files: &mut Vec<(PathBuf, SystemTime)>) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let name = entry.file_name().to_string_lossy().into_owned();
        if name.starts_with(['.', '#']) || name.ends_with('~') || NOT_SOURCE.contains(&name.as_str()) {
            continue;
        }
        if entry.file_type().is_ok_and(|kind| kind.is_dir()) {
            list(&entry.path(), files);
        } else if let Ok(changed) = fs::metadata(entry.path()).and_then(|file| file.modified()) {
            files.push((entry.path(), changed));
        }
    }
}
