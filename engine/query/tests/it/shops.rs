//! A small dirty dataset in two files, for the tests that need no server.

use quern_testkit::ScratchProject;

use crate::fixture::Fixture;

pub(crate) fn shops() -> Fixture {
    shops_with("")
}

/// `more` is further top-level YAML.
pub(crate) fn shops_with(more: &str) -> Fixture {
    let project = ScratchProject::empty();
    project.sqlite("town.db", include_str!("shops/town.sql"));
    project.duckdb("web.duckdb", include_str!("shops/web.sql"));
    Fixture::new(project, &format!("{}{more}", include_str!("shops/tools.yaml")))
}
