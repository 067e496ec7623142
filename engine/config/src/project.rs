//! The project folder.

use std::path::{Path, PathBuf};

const CONFIG_FILE: &str = "config/tools.yaml";

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Project {
    root: PathBuf,
    config: PathBuf,
    state: PathBuf,
}

impl Project {
    pub fn new(root: impl AsRef<Path>) -> Self {
        let root = absolute(root.as_ref());
        Self { config: root.join(CONFIG_FILE), state: root.join(".quern"), root }
    }

    /// Reads `file` in place of `config/tools.yaml`. A relative name is looked for from the current
    /// folder, as the shell completed it, and then from the project.
    #[must_use]
    pub fn with_config(mut self, file: impl AsRef<Path>) -> Self {
        let as_typed = absolute(file.as_ref());
        self.config = if as_typed.exists() { as_typed } else { self.root.join(file) };
        self
    }

    /// Keeps state and caches in `folder`, in place of `.quern`.
    #[must_use]
    pub fn with_state_dir(mut self, folder: impl AsRef<Path>) -> Self {
        self.state = absolute(folder.as_ref());
        self
    }

    pub fn root(&self) -> &Path {
        &self.root
    }

    pub fn config_file(&self) -> &Path {
        &self.config
    }

    /// A path from the settings; a relative one starts at the project folder.
    pub fn resolve(&self, path: impl AsRef<Path>) -> PathBuf {
        self.root.join(path)
    }

    /// A glob from the settings, in which the project folder's own name is no pattern.
    pub fn resolve_glob(&self, pattern: &str) -> String {
        let root = glob::Pattern::escape(&self.root.to_string_lossy());
        Path::new(&root).join(pattern).to_string_lossy().into_owned()
    }

    /// A path as messages show it: from the project folder, where it is inside.
    pub fn display(&self, path: &Path) -> String {
        path.strip_prefix(&self.root).unwrap_or(path).display().to_string()
    }

    pub fn env_file(&self) -> PathBuf {
        self.root.join(".env")
    }

    pub fn state_dir(&self) -> PathBuf {
        self.state.clone()
    }

    /// Holds only what can be made again.
    pub fn cache_dir(&self) -> PathBuf {
        self.state_dir().join("cache")
    }

    pub fn plugins_dir(&self) -> PathBuf {
        self.root.join("plugins")
    }

    pub fn prompts_dir(&self) -> PathBuf {
        self.root.join("prompts")
    }

    pub fn kb_dir(&self) -> PathBuf {
        self.root.join("kb")
    }
}

fn absolute(path: &Path) -> PathBuf {
    std::path::absolute(path).unwrap_or_else(|_| path.to_owned())
}
