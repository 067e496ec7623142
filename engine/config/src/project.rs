//! The project folder and its environment.

use std::collections::BTreeMap;
use std::fmt;
use std::path::{Path, PathBuf};

use crate::{Position, Problem, yaml};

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

/// The process's variables, and behind them those of the project's `.env`.
#[derive(Clone, Default, PartialEq, Eq)]
pub struct Environment {
    from_file: BTreeMap<String, String>,
}

impl Environment {
    pub fn load(project: &Project) -> Result<Self, Problem> {
        let file = project.env_file();
        if !file.is_file() {
            return Ok(Self::default());
        }
        let text = yaml::read_text(&file, ".env")?;
        let mut from_file = BTreeMap::new();
        for entry in dotenvy::from_read_iter(text.as_bytes()) {
            let (name, value) = entry.map_err(|error| unreadable_line(&text, &error))?;
            from_file.insert(name, value);
        }
        Ok(Self { from_file })
    }

    pub fn get(&self, name: &str) -> Option<String> {
        std::env::var(name).ok().or_else(|| self.from_file.get(name).cloned())
    }
}

/// The library's own message quotes the line, which may hold a password.
fn unreadable_line(text: &str, error: &dotenvy::Error) -> Problem {
    let line = match error {
        dotenvy::Error::LineParse(bad, _) => {
            let start = bad.lines().next().unwrap_or_default().trim();
            text.lines().position(|line| line.contains(start)).map_or(0, |index| index + 1)
        }
        _ => 0,
    };
    Problem::new(Position::at_line(".env", line), "this line is not NAME=value")
        .with_hint("put a value that has spaces, quotes or `$` in single quotes")
}

impl fmt::Debug for Environment {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.from_file.keys()).finish()
    }
}
