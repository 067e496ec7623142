//! Writes the source and the cases of a small plugin that works as it is.

use std::path::PathBuf;

use include_dir::{Dir, include_dir};
use quern_config::Project;
use quern_core::{Error, Result};

use super::source::CASES_FILE;
use super::{Language, sdk};
use crate::Kind;
use crate::plugins::{NAME_RULE, is_plugin_name};

static TEMPLATES: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/../../plugins/templates");

/// Returns the files written, the code first.
pub fn scaffold(project: &Project, name: &str, kind: Kind, language: Language) -> Result<Vec<PathBuf>> {
    if !is_plugin_name(name) {
        let error = Error::invalid(format!("`{name}` cannot be a plugin's name"));
        return Err(error.with_hint(NAME_RULE));
    }
    let folder = project.plugins_dir().join(name);
    if let Some(taken) = [folder.clone(), folder.with_extension("wasm")].iter().find(|path| path.exists()) {
        let error = Error::invalid(format!("{} exists already", project.display(taken)));
        return Err(error.with_hint("choose another name, or remove it"));
    }
    let mut files = match language {
        Language::Rust => {
            vec![("src/lib.rs", format!("rust/{kind}.rs")), ("Cargo.toml", "rust/manifest.toml".to_owned())]
        }
        Language::Python => vec![("plugin.py", format!("python/{kind}.py"))],
    };
    files.push((CASES_FILE, format!("cases/{kind}.yaml")));
    sdk::install(project)?;
    let write = |(file, template): (&str, String)| {
        let text = TEMPLATES.get_file(&template).and_then(|it| it.contents_utf8());
        let text = text.ok_or_else(|| Error::internal(format!("the template {template} is missing")))?;
        sdk::write(&folder.join(file), text.replace("PLUGIN_NAME", name).as_bytes())?;
        Ok(folder.join(file))
    };
    files.into_iter().map(write).collect()
}
