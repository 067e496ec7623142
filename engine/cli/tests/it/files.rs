//! Parquet files, which a query reads in place.

use quern_testkit::ScratchProject;
use serde_json::json;

use crate::harness::quern;

/// Written by pyarrow, whose statistics leave NaN out. `d`, `f` and `s.x` each hold 1, NaN and null.
const WITH_NAN: &[u8] = include_bytes!("files/nan.parquet");

#[test]
fn no_comparison_skips_a_nan() {
    let project = ScratchProject::with_config(
        "sources:\n  one: { kind: files, path: t.parquet }\n  all_of: { kind: files, path: t.parquet, union: true }",
    );
    project.write("t.parquet", WITH_NAN);
    let conditions = ["<> 1", "> 5", ">= 5", "= 'NaN'::DOUBLE", "NOT IN (1, 2)", "IN (SELECT 'NaN'::DOUBLE)"];
    for table in ["one.t", "all_of.all_of"] {
        let count = |column, condition| format!("(SELECT count(*) FROM {table} WHERE {column} {condition})");
        let counts = ["d", "f", "s.x"].map(|column| conditions.map(|it| count(column, it)).join(", "));
        let run = quern(&project, &["sql", "--json", &format!("SELECT {}", counts.join(", "))]);
        assert_eq!(run.json()["rows"], json!([vec![1; 18]]), "{run:?}");
    }
}
