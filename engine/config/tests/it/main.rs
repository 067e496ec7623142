//! Settings as people write them, rightly and wrongly.

mod dotenv;
mod mistakes;
mod properties;
mod reading;

use std::fs;

use quern_config::{Problems, Project, Settings};
use quern_sources::source_formats;

/// Loads a project made of these files.
fn load(files: &[(&str, &[u8])]) -> Result<Settings, Problems> {
    let folder = tempfile::tempdir().unwrap();
    for (name, content) in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, content).unwrap();
    }
    Settings::load(&Project::new(folder.path()), &source_formats())
}

fn load_text(tools_yaml: &str) -> Result<Settings, Problems> {
    load(&[("config/tools.yaml", tools_yaml.as_bytes())])
}
