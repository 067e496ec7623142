use quern_core::{ErrorCode, TableRef, Value};
use quern_sources::{Comparison, Filter, Scan};
use quern_testkit::ScratchProject;
use rand::rngs::StdRng;
use rand::{Rng, SeedableRng};
use serde_json::json;

use crate::store::{Store, only};

fn files(project: &ScratchProject, path: &str, union: bool) -> Store {
    Store::open(json!({"kind": "files", "path": path, "union": union}), project.root())
}

#[tokio::test]
async fn json_reads_alike_however_it_was_saved() {
    let (first, second) = (r#"{"id": 1, "town": "Łódź"}"#, r#"{"town": null, "id": 2}"#);
    let array = format!("[\r\n{first},\r\n{second}\r\n]");
    let project = ScratchProject::empty();
    project.write("data/array.json", &array);
    project.write("data/marked.JSON", format!("\u{feff}{array}"));
    project.write(
        "data/wide.json",
        format!("\u{feff}{array}").encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>(),
    );
    project.write("data/wrapped.json", format!(r#"{{"data": {array}}}"#));
    project.write("data/lines.jsonl", format!("{first}\r\n\r\n{second}"));
    project.write("data/misnamed.json", format!("{first}\n{second}\n"));
    project.write("data/whole.jsonl", &array);
    project.write("data/._array.json", "\0\u{5}");
    let store = files(&project, "data", false);
    assert_eq!(store.names().await.len(), 7);
    for name in store.names().await {
        assert_eq!(store.read(&name, Scan::all).await, json!([[1, "Łódź"], [2, null]]), "{name}");
    }
}

#[tokio::test]
async fn json_numbers_keep_their_digits() {
    let project = ScratchProject::empty();
    let row = r#"{"a": 9007199254740993, "b": 18446744073709551616, "c": 0.10000000000000001, "d": 0.12345678901234567891, "e": 1e400}"#;
    project.write("t.json", row);
    assert_eq!(
        files(&project, "t.json", false).read("t", Scan::all).await,
        json!([["9007199254740993", "18446744073709551616", 0.1, "0.12345678901234567891", "1E+400"]])
    );
}

#[tokio::test]
async fn bad_json_names_its_place() {
    let project = ScratchProject::empty();
    project.write("empty.json", "");
    assert_eq!(
        files(&project, "*.json", false).0.ping().await.unwrap_err().message,
        "empty.json: it is empty"
    );
    let deep = format!("{{\"a\": {}{}}}", "[".repeat(5_000), "]".repeat(5_000));
    for (text, place) in
        [("{}\n{\"a\": None}", "line 2"), ("{}\n{\"a\": 1, \"a\": 2}", "record 2"), (&deep, "128 levels")]
    {
        project.write("t.jsonl", text);
        let error = files(&project, "*.jsonl", false).0.ping().await.unwrap_err();
        assert!(
            error.code == ErrorCode::InvalidFile
                && error.message.starts_with("t.jsonl")
                && error.message.contains(place),
            "{error}"
        );
    }
}

#[tokio::test]
async fn damaged_json_is_read_whole_or_refused() {
    let sound =
        br#"[{"a": [1, {"b": "x\u00e9"}, null], "c": -1.5e3}, {"a": {}, "c": 12345678901234567890}, 7]"#;
    let (project, mut random, mut read) = (ScratchProject::empty(), StdRng::seed_from_u64(3), 0);
    for _ in 0..400 {
        let mut bytes = sound.to_vec();
        for _ in 0..random.random_range(1..3) {
            bytes[random.random_range(1..sound.len())] = sound[random.random_range(0..sound.len())];
        }
        project.write("t.json", &bytes);
        let store = files(&project, "t.json", false);
        match store.0.describe(&TableRef::new("store", "t")).await {
            Ok(table) => {
                read += 1;
                let rows = table.estimated_rows;
                assert_eq!(Some(store.rows(Scan::all(table.into())).await.unwrap().len() as u64), rows);
            }
            Err(error) => assert_eq!(error.code, ErrorCode::InvalidFile),
        }
    }
    assert!(read > 10);
}

#[tokio::test]
async fn a_union_stacks_files_by_column_name() {
    let project = ScratchProject::empty();
    project.write("a.jsonl", r#"{"n": 1}"#);
    project.write("b.jsonl", r#"{"late": "x", "n": 2.5}"#);
    let copy = |select, file| format!("COPY (SELECT {select}) TO '{}';", project.path(file).display());
    project.duckdb(
        "scratch",
        &(copy("1::DOUBLE n", "a.parquet") + &copy("'x' late, 2.5::DOUBLE n", "b.parquet")),
    );
    for format in ["jsonl", "parquet"] {
        let store = files(&project, &format!("*.{format}"), true);
        let expected = json!([[1.0, null, format!("a.{format}")], [2.5, "x", format!("b.{format}")]]);
        assert_eq!(store.read("store", Scan::all).await, expected);
        let filters = vec![Filter::compare("n", Comparison::Gt, Value::Integer(1))];
        assert_eq!(
            store.read("store", |table| Scan { filters: filters.clone(), ..only("late")(table) }).await,
            json!([["x"]])
        );
    }
    assert_eq!(files(&project, "a.*", false).0.tables().await.unwrap_err().code, ErrorCode::AmbiguousName);
    assert_eq!(files(&project, "a.*", true).0.tables().await.unwrap_err().code, ErrorCode::InvalidConfig);
    assert_eq!(
        files(&project, "*.xlsx", false).0.tables().await.unwrap_err().code,
        ErrorCode::SourceUnavailable
    );
}

#[tokio::test]
async fn a_changed_file_is_read_again_beside_a_spreadsheet() {
    let project = ScratchProject::empty();
    project.write("data/a.json", r#"[{"n": 1}]"#);
    project.write("data/b.csv", "name,n\nx,5\n");
    let store = files(&project, "data/*", false);
    assert_eq!(store.read("a", Scan::all).await, json!([[1]]));
    project.write("data/a.json", r#"[{"n": "one"}]"#);
    assert_eq!(store.read("a", Scan::all).await, json!([["one"]]));
    assert_eq!(store.read("b", only("n")).await, json!([[5]]));
}
