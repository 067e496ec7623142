//! Plugins through the binary. `scripts/check-plugin-authoring` covers what needs a compiler.

mod commands;
mod meaning;
mod serving;

use std::path::Path;

use quern_testkit::ScratchProject;

/// `a-1` and `a1` are the same shop, and no built-in says so.
fn shops(more_settings: &str) -> ScratchProject {
    let project = ScratchProject::with_config(&format!(
        "sources: {{ s: {{ kind: sqlite, database: s.db }} }}\n{more_settings}"
    ));
    project.sqlite(
        "s.db",
        "CREATE TABLE shop (id TEXT, city TEXT); INSERT INTO shop VALUES ('a1', 'Leeds'), ('b2', 'York'), ('c3', 'Leeds');
         CREATE TABLE sale (shop TEXT); INSERT INTO sale VALUES ('a-1'), ('a-1'), ('b-2');",
    );
    project
}

/// `component` is a path under the repository's `plugins`.
fn drop_in(project: &ScratchProject, component: &str, name: &str) {
    let built = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../plugins").join(component);
    project.write(&format!("plugins/{name}.wasm"), std::fs::read(built).unwrap());
}
