//! `quern plugin` and `quern dev`.

use quern_testkit::ScratchProject;
use serde_json::json;

use super::{drop_in, shops};
use crate::harness::{Server, command, eventually, finish, quern};

#[test]
fn new_works_in_an_empty_folder_and_never_overwrites() {
    let project = ScratchProject::empty();
    let made = quern(&project, &["plugin", "new", "sku", "--json"]);
    assert_eq!(
        made.json()["files"],
        json!(["plugins/sku/src/lib.rs", "plugins/sku/Cargo.toml", "plugins/sku/tests.yaml"])
    );
    assert!(project.read("plugins/.sdk/wit/1.0.0/types.wit").contains("package quern:plugin@1.0.0"));

    project.write("plugins/sku/src/lib.rs", "mine");
    for name in ["sku", "../sku", "Sku"] {
        assert_eq!(quern(&project, &["plugin", "new", name]).status, 2, "{name}");
    }
    assert_eq!(project.read("plugins/sku/src/lib.rs"), "mine");
}

#[test]
fn a_missing_compiler_is_named_with_how_to_get_it() {
    let project = ScratchProject::empty();
    for (language, fix) in [("rust", "rustup target add"), ("python", "pip install componentize-py")] {
        quern(&project, &["plugin", "new", language, "--language", language]);
        let built = finish(command(&project).env("PATH", project.root()).args(["plugin", "build", language]));
        assert!(built.status == 1 && built.stderr.contains(fix), "{built:?}");
    }
}

#[test]
fn list_shows_kinds_origin_hash_and_grants() {
    let project = shops("plugins: { top-values: { grants: { sql: default } } }");
    drop_in(&project, "examples/top-values.wasm", "top-values");
    let listed = quern(&project, &["plugin", "list", "--json"]).json();
    let [own, builtin] = [0, 1].map(|index| &listed["plugins"][index]);
    assert_eq!(
        (&own["kinds"], &own["origin"], &own["grants"]),
        (&json!(["tool"]), &json!("project"), &json!(["sql:default"]))
    );
    assert_eq!((&builtin["name"], &builtin["origin"]), (&json!("strip-prefix"), &json!("builtin")));
    assert_eq!(own["hash"].as_str().unwrap().len(), 64);
}

#[test]
fn a_tool_is_tested_on_the_real_dataset_and_a_miss_fails_the_run() {
    let project = shops("plugins: { top-values: { grants: { sql: default } } }");
    drop_in(&project, "examples/top-values.wasm", "top-values");
    let cases = |rows: u8| {
        let call = "call: { table: s.shop, column: city, count: 1 }";
        project.write(
            "plugins/top-values/tests.yaml",
            format!("cases:\n  - {call}\n    expect: {{ values: [{{ value: Leeds, rows: {rows} }}] }}"),
        );
        quern(&project, &["plugin", "test"])
    };
    assert_eq!(cases(2).stdout, "top-values: 1 passed, 0 failed\n");
    let missed = cases(3);
    assert!(missed.status == 1 && missed.stdout.starts_with("plugins/top-values/tests.yaml:3"), "{missed:?}");
}

#[tokio::test]
async fn dev_prints_what_a_change_did_to_the_answers() {
    let project = shops("");
    drop_in(&project, "builtin/trim.wasm", "mine");
    let sql = "SELECT normalize_key(shop, 'mine') FROM s.sale";
    let server = Server::start_with(&project, &["dev", "--sql", sql]).await;
    let printed = async |words: &str| {
        eventually(words, async || project.read(".quern/server.log").contains(words).then_some(())).await
    };
    printed("\"b-2\"").await;
    server.applies(|| drop_in(&project, "fixtures/released-1.0.0.wasm", "mine")).await;
    printed(&format!("changed: {sql}\n  - \"a-1\"\n  - \"a-1\"\n  - \"b-2\"\n  + \"a1\"")).await;
    server.applies(|| drop_in(&project, "builtin/trim.wasm", "another")).await;
    printed("no answer changed").await;
}
