//! Where a JSON file keeps its rows.

use quern_sources::Scan;
use quern_testkit::ScratchProject;
use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use serde_json::{Value as Json, json};

use crate::folders::{notes, open, refusal};
use crate::store::{Store, only};

const ROWS: &str = r#"[{"kind": "Ash", "height": 1}, {"kind": "Elm", "height": 2}]"#;

fn trees(project: &ScratchProject, text: &str, read: Json) -> Store {
    project.write("trees.json", text.replace("ROWS", ROWS));
    open(project, json!({"path": "trees.json", "read": read}))
}

#[tokio::test]
async fn rows_are_found_in_pages_and_in_what_pandas_writes() {
    let project = ScratchProject::empty();
    for text in [
        r#"{"count": 2, "next": null, "results": ROWS}"#,
        r#"{"ok": true, "generatedAt": "today", "plants": ROWS}"#,
        r#"{"park": "North", "name": "Survey", "trees": ROWS}"#,
        r#"{"data": ROWS, "included": [{"id": 1}], "links": {"self": "x"}}"#,
        r#"{"content": ROWS, "pageable": {}, "number": 0, "last": true}"#,
        r#"{"data": {"plants": {"totalCount": 2, "nodes": ROWS}}}"#,
        r#"{"data": {"count": 2, "items": ROWS}, "meta": {"count": 1}}"#,
        r#"{"took": 1, "_shards": {"total": 1}, "hits": {"total": {"value": 2}, "hits": ROWS}}"#,
        r#"{"type": "FeatureCollection", "name": "park", "features": ROWS}"#,
        r#"{"schema": {"fields": [{"name": "kind"}]}, "data": ROWS}"#,
        r#"{"kind": {"0": "Ash", "1": "Elm"}, "height": {"1": 2, "0": 1}}"#,
        r#"{"0": {"kind": "Ash", "height": 1}, "1": {"kind": "Elm", "height": 2}}"#,
        r#"{"columns": ["kind", "height"], "index": [0, 1], "data": [["Ash", 1], ["Elm", 2]]}"#,
        r#"{"columns": [{"name": "kind"}, {"name": "height"}], "rows": [["Ash", 1], ["Elm", 2]]}"#,
        r#"{"kind": ["Ash", "Elm"], "height": [1, 2]}"#,
    ] {
        let rows = trees(&project, text, json!({})).read("trees", Scan::all).await;
        assert_eq!(rows, json!([["Ash", 1], ["Elm", 2]]), "{text}");
    }
    for text in [r#"{"count": 0, "results": []}"#, r#"{"kind": {}, "height": {}}"#, r#"{"data": []}"#] {
        assert_eq!(trees(&project, text, json!({})).read("trees", Scan::all).await, json!([]), "{text}");
    }
    let first_page = trees(&project, r#"{"count": 9, "next": "?page=2", "results": ROWS}"#, json!({}));
    assert!(notes(&first_page, "trees").await.contains("another page follows"));
}

#[tokio::test]
async fn the_labels_of_rows_are_a_column() {
    let project = ScratchProject::empty();
    for text in [
        r#"{"kind": {"a": "Ash", "b": "Elm"}, "height": {"a": 1, "b": null}}"#,
        r#"{"a": {"kind": "Ash", "height": 1}, "b": {"kind": "Elm", "height": null}}"#,
        r#"{"plants": {"a": {"kind": "Ash", "height": 1}, "b": {"kind": "Elm"}}}"#,
        r#"{"columns": ["kind", "height"], "index": ["a", "b"], "data": [["Ash", 1], ["Elm", null]]}"#,
    ] {
        let rows = trees(&project, text, json!({})).read("trees", Scan::all).await;
        assert_eq!(rows, json!([["a", "Ash", 1], ["b", "Elm", null]]), "{text}");
    }
}

#[tokio::test]
async fn a_record_stays_one_row() {
    let project = ScratchProject::empty();
    for text in [
        r#"{"id": 7, "customer": "Ann", "items": ROWS}"#,
        r#"{"customer": "Ann", "total": 3, "items": ROWS}"#,
        r#"{"orderNumber": 7, "total": 3, "lines": ROWS}"#,
        r#"{"kind": "Ash", "tags": ["a", "b"], "place": {"x": 1}}"#,
        r#"{"sensor": "a", "data": [1, 2, 3], "faults": []}"#,
        r#"{"database": {"host": "a"}, "cache": {"size": 1}}"#,
        "{}",
    ] {
        assert_eq!(trees(&project, text, json!({})).table("trees").await.estimated_rows, Some(1), "{text}");
    }
}

#[tokio::test]
async fn a_doubtful_shape_gives_no_rows_until_it_is_declared() {
    let project = ScratchProject::empty();
    let square = r#"{"height": {"2023": 1, "2024": 2}, "girth": {"2023": 3, "2024": 4}}"#;
    for (text, setting, read) in [
        (r#"{"park": "North", "stock": ROWS}"#, "records: stock", json!({"records": "stock"})),
        (r#"{"a": {"old": [{}], "new": ROWS}}"#, "records: a.new", json!({"records": "a.new"})),
        (square, "orient: index", json!({"orient": "columns"})),
    ] {
        assert!(refusal(&trees(&project, text, json!({}))).await.contains(setting), "{text}");
        assert_eq!(trees(&project, text, read).read("trees", only("height")).await, json!([[1], [2]]));
        let whole = trees(&project, text, json!({"orient": "row"}));
        assert_eq!(whole.table("trees").await.estimated_rows, Some(1));
    }
    let pages = trees(&project, r#"{"a": ROWS} {"a": null} [{"a": ROWS}]"#, json!({"records": "a"}));
    assert_eq!(pages.read("trees", only("height")).await, json!([[1], [2], [1], [2]]));
    assert!(refusal(&trees(&project, "ROWS", json!({"records": "a"}))).await.contains("no field `a`"));
    let ragged = trees(&project, r#"{"columns": ["a"], "data": [[1], [1, 2]]}"#, json!({}));
    assert!(refusal(&ragged).await.contains("row 2 has 2 values"));
}

#[tokio::test]
async fn numbers_that_are_not_finite_are_read_and_text_is_left_alone() {
    let numbers = [
        ("NaN", json!("NaN")),
        ("Infinity", json!("Infinity")),
        ("-Infinity", json!("-Infinity")),
        ("0E0", json!(0.0)),
        ("1.5E2", json!(150.0)),
    ];
    let (project, mut random) = (ScratchProject::empty(), StdRng::seed_from_u64(5));
    let (mut text, mut expected) = (String::new(), Vec::new());
    for _ in 0..2_000 {
        let pieces = ["NaN", "Infinity", "E", "\"", "\\", "é", ": "];
        let word: String =
            (0..random.random_range(0..5)).map(|_| *pieces.choose(&mut random).unwrap()).collect();
        let (written, number) = numbers.choose(&mut random).unwrap();
        text += &format!("{{\"NaN\": {}, \"n\": {written}}}\n", json!(word));
        expected.push(json!([word, number]));
    }
    project.write("t.jsonl", text);
    let store = open(&project, json!({"path": "t.jsonl"}));
    assert_eq!(store.read("t", Scan::all).await, json!(expected));
    for bad in ["[None]", "[1NaN]", "[NaN0]", "[Inf]", "N"] {
        project.write("t.jsonl", bad);
        assert!(refusal(&store).await.starts_with("t.jsonl"), "{bad}");
    }
}

#[tokio::test]
async fn an_empty_stack_has_a_column_and_no_rows() {
    let project = ScratchProject::empty();
    project.write("data/a.jsonl", "");
    let store = open(&project, json!({"path": "data", "union": true}));
    assert_eq!(store.read("store", only("value")).await, json!([]));
}

#[tokio::test]
async fn names_that_differ_in_case_are_one_column_unless_a_row_has_both() {
    let project = ScratchProject::empty();
    project.write("data/a.jsonl", r#"{"n": 1}"#);
    project.write("data/b.jsonl", r#"{"N": 2.5}"#);
    project.write("data/c.jsonl", r#"{"amount": 4}"#);
    let store = open(&project, json!({"path": "data", "union": true}));
    assert_eq!(store.read("store", only("n")).await, json!([[1.0], [2.5], [null]]));
    assert!(notes(&store, "store").await.contains("`n`: it is null for the 1 of 3 files"));
    project.write("data/c.jsonl", r#"{"n": 4, "N": 8}"#);
    assert_eq!(store.read("store", only("n")).await, json!([[1], [null], [4]]));
    assert_eq!(store.read("store", only("N")).await, json!([[null], [2.5], [8.0]]));
}

#[tokio::test]
async fn stacked_files_are_records_unless_they_are_pages() {
    let project = ScratchProject::empty();
    let stack = |one: &str, other: &str| {
        project.write("data/a.json", one.replace("LIST", ROWS));
        project.write("data/b.json", other.replace("LIST", "[]"));
        open(&project, json!({"path": "data", "union": true}))
    };
    for record in
        [r#"{"host": "a", "total": 3, "items": LIST}"#, r#"{"host": "a", "status": "ok", "results": LIST}"#]
    {
        assert_eq!(
            stack(record, record).read("store", only("host")).await,
            json!([["a"], ["a"]]),
            "{record}"
        );
    }
    let page = r#"{"host": "a", "next": 2, "results": LIST}"#;
    assert_eq!(stack(page, page).read("store", only("height")).await, json!([[1], [2]]));
    assert!(refusal(&stack(page, r#"{"host": "a", "results": LIST}"#)).await.contains("`records`"));
}

#[tokio::test]
async fn a_series_of_pages_is_not_counted_as_rows() {
    let project = ScratchProject::empty();
    for series in ["[PAGE, PAGE]", "PAGE\nPAGE"] {
        let text = series.replace("PAGE", r#"{"page": 1, "results": ROWS}"#);
        assert!(refusal(&trees(&project, &text, json!({}))).await.contains("records: results"), "{text}");
        for (read, rows) in [(json!({"records": "results"}), 4), (json!({"orient": "row"}), 2)] {
            assert_eq!(trees(&project, &text, read).table("trees").await.estimated_rows, Some(rows));
        }
        let visits = series.replace("PAGE", r#"{"user": "Ann", "page": 1, "results": ROWS}"#);
        assert_eq!(trees(&project, &visits, json!({})).table("trees").await.estimated_rows, Some(2));
    }
}
