//! A project folder with fixtures dropped in.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use arrow::array::StringArray;
use quern_config::{PluginUse, Problem, Project, Settings};
use quern_core::Result;
use quern_host::{Host, Plugins};

static HOST: LazyLock<Host> = LazyLock::new(|| Host::new(state_dir().join("cache")));

pub(crate) fn repository() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

/// Shared by all tests, so that each component is compiled once.
pub(crate) fn state_dir() -> PathBuf {
    Path::new(env!("CARGO_TARGET_TMPDIR")).join("host")
}

pub(crate) fn fixture(name: &str) -> Vec<u8> {
    fs::read(repository().join(format!("plugins/fixtures/{name}.wasm"))).unwrap()
}

pub(crate) struct Folder(tempfile::TempDir);

impl Folder {
    pub(crate) fn with(fixture_name: &str, plugin: &str, tools_yaml: &str) -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        folder.write(&format!("plugins/{plugin}.wasm"), fixture(fixture_name));
        folder.configure(tools_yaml);
        folder
    }

    pub(crate) fn path(&self, file: &str) -> PathBuf {
        self.0.path().join(file)
    }

    pub(crate) fn write(&self, file: &str, content: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(file).parent().unwrap()).unwrap();
        fs::write(self.path(file), content).unwrap();
    }

    pub(crate) fn configure(&self, tools_yaml: &str) {
        self.write("config/tools.yaml", format!("version: 1\n{tools_yaml}"));
    }

    pub(crate) fn settings(&self) -> Settings {
        Settings::load(&Project::new(self.0.path()).with_state_dir(state_dir()), &[]).unwrap()
    }

    pub(crate) fn load_after(&self, previous: Option<&Plugins>) -> Result<Plugins, Problem> {
        Plugins::load(&HOST, &self.settings(), previous)
    }

    pub(crate) fn load(&self) -> Plugins {
        self.load_after(None).unwrap()
    }
}

pub(crate) fn normalize(plugins: &Plugins, plugin: &str, key: &str) -> Result<Option<String>> {
    let keys = plugins.normalize(&[PluginUse::named(plugin)], &StringArray::from(vec![key]))?;
    Ok(keys.iter().next().unwrap().map(str::to_owned))
}
