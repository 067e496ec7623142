//! Translates a dbt project into a dataset's declarations, and names whatever has no exact translation.
//!
//! Nothing here opens a connection or runs dbt.

mod jinja;
mod project;
mod read;
mod sql;
mod translate;

use quern_config::{Problems, Settings};

pub use crate::read::{DEEPEST_FOLDER, EXTENSIONS, folders};

/// The kinds of source on which dbt's SQL drops the remainder when it divides whole numbers.
const TRUNCATING: [&str; 2] = ["postgres", "trino"];

/// Adds to each dataset what its dbt project defines. What is left out joins the warnings.
pub fn import(mut settings: Settings) -> Result<Settings, Problems> {
    let mut problems = Vec::new();
    for name in Vec::from_iter(settings.datasets.keys().cloned()) {
        let Some(dbt) = settings.datasets[&name].dbt.clone() else { continue };
        let named_at = settings.position(&["datasets", &name, "dbt", "path"]);
        let mut project = match read::project(&settings.project, &dbt, named_at) {
            Ok(project) => project,
            Err(found) => {
                problems.extend(found.0);
                continue;
            }
        };
        let truncates = settings.sources.get(&dbt.source).is_some_and(|it| TRUNCATING.contains(&it.kind()));
        settings.warnings.append(&mut project.left_out);
        let added = translate::add(&project, sql::Dialect { truncates }, &mut settings.datasets[&name]);
        settings.warnings.extend(added.left_out);
        for (section, key, position) in added.places {
            settings.imported.push((["datasets", &name, section, &key].map(str::to_owned).into(), position));
        }
    }
    if problems.is_empty() { Ok(settings) } else { Err(problems.into()) }
}
