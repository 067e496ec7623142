//! The runner of `tests.yaml` can fail, and says where.

use quern_core::Result;
use quern_host::authoring::{self, TestReport};
use serde_json::json;

use crate::project::Folder;

fn run(cases: &str) -> Result<TestReport> {
    let folder = Folder::with("released-1.0.0", "old", "");
    folder.write("plugins/broken.wasm", "another plugin's trouble");
    folder.write("cases.yaml", cases);
    authoring::test(&folder.settings(), "old", &folder.path("cases.yaml"), &|_, _, _| unreachable!())
}

#[test]
fn each_miss_has_its_line() {
    let report = run("cases:
  - normalize:
      0-07: 007
      a-1: a-1
  - { convert: { value: 1, from: dozen, to: each }, expect: 12.001 }
  - { convert: { value: 1, from: kg, to: g }, expect: 1000 }
  - { rewrite: GIVE 1, error: anything }
  - { classify: { message: loading }, expect: { action: stop } }
  - { extract: { four: 4 }, assumption: day first }
")
    .unwrap();
    assert_eq!(report.passed, 2);
    assert_eq!(report.failed.iter().map(|miss| miss.position.line).collect::<Vec<_>>(), [4, 5, 6, 7, 8, 9]);
    assert_eq!((&report.failed[0].expected, &report.failed[0].got), (&json!("a-1"), &json!("a1")));
}

#[test]
fn a_file_that_would_test_nothing_is_refused() {
    for (cases, words) in [
        ("cases: []", "no cases"),
        ("cases: [{ rewrite: SELECT 1 }]", "expects nothing"),
        ("cases: [{ normalize: {} }]", "expects nothing"),
        ("cases: [{ expect: 1 }]", "exactly one of"),
        ("cases: [{ normalise: { a: a } }]", "unknown key `normalise`"),
        ("{ version: 2, cases: [{ normalize: { a: a } }] }", "version 1"),
    ] {
        let error = run(cases).unwrap_err();
        assert!(error.message.starts_with("cases.yaml:1") && error.message.contains(words), "{error}");
    }
}
