//! From a project's files to a [`Project`].

mod fields;
mod folder;
mod manifest;
mod metrics;
mod relations;
mod resources;
mod semantic;

use quern_config::dbt::DbtSettings;
use quern_config::{Position, Problem, Problems};

pub use self::folder::{DEEPEST_FOLDER, EXTENSIONS, folders};
use crate::project::Project;

pub(crate) fn project(
    home: &quern_config::Project,
    dbt: &DbtSettings,
    named_at: Position,
) -> Result<Project, Problems> {
    let path = home.resolve(&dbt.path);
    let mistake = |what: &str| {
        let hint = "name a dbt project's folder, or its manifest.json; paths start at the project folder";
        Problem::new(named_at.clone(), format!("`{}` {what}", dbt.path)).with_hint(hint).into()
    };
    let (documents, relations, mut left_out) = match path.extension() {
        _ if !path.exists() => return Err(mistake("does not exist")),
        _ if path.is_dir() => folder::read(home, &path, dbt)?,
        Some(extension) if extension == "json" => manifest::read(home, &path, dbt)?,
        _ => return Err(mistake("is neither a folder nor a manifest")),
    };
    let mut sections =
        documents.iter().flat_map(|it| resources::SECTIONS.iter().filter_map(|key| it.get(key)));
    if sections.all(|section| section.items().is_empty()) {
        return Err(mistake("describes no dbt models, sources or metrics"));
    }
    let mut project = resources::read(&documents, &relations);
    project.left_out.append(&mut left_out);
    Ok(project)
}
