//! Which files of a folder are read, and as which tables.

use std::io::Write;

use flate2::Compression;
use flate2::write::GzEncoder;
use quern_core::{Collation, DataType, Error, ErrorCode};
use quern_sources::Scan;
use quern_testkit::ScratchProject;
use serde_json::{Value as Json, json};

use crate::store::{Store, only};

pub(crate) fn open(project: &ScratchProject, mut settings: Json) -> Store {
    settings["kind"] = "files".into();
    Store::open(settings, project.root())
}

pub(crate) async fn refusal(store: &Store) -> String {
    let Error { message, hint, .. } = store.0.ping().await.unwrap_err();
    format!("{message}; {}", hint.unwrap_or_default())
}

pub(crate) async fn notes(store: &Store, table: &str) -> String {
    store.0.notes(&Scan::all(store.table(table).await)).await.unwrap().join("\n")
}

fn gzipped(text: &str) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(text.as_bytes()).unwrap();
    encoder.finish().unwrap()
}

fn row(format: &str, n: i64) -> String {
    if format == "csv" { format!("word,n\nx,{n}\n") } else { format!("{{\"word\": \"x\", \"n\": {n}}}\n") }
}

/// Writes one row in the format that the file's name ends in.
fn write(project: &ScratchProject, file: &str, n: i64) {
    match file.rsplit('.').collect::<Vec<_>>()[..] {
        ["parquet", ..] => {
            let copy = format!("COPY (SELECT 'x' word, {n} n) TO '{}'", project.path(file).display());
            project.duckdb(".scratch", &copy);
        }
        ["gz", format, ..] => project.write(file, gzipped(&row(format, n))),
        ref endings => project.write(file, row(endings[0], n)),
    }
}

#[tokio::test]
async fn a_stack_takes_gzip_in_and_asks_about_subfolders() {
    for format in ["csv", "jsonl"] {
        let project = ScratchProject::empty();
        write(&project, &format!("data/a.{format}"), 1);
        write(&project, &format!("data/b.{format}.gz"), 10);
        write(&project, &format!("data/old/2025/c.{format}"), 100);
        write(&project, &format!("data/.checkpoints/a.{format}"), 1000);
        project.write("data/papers/notes.md", "");
        project.write("data/README.txt", "Exported from the till\n");
        let refusal = refusal(&open(&project, json!({"path": "data", "union": true}))).await;
        assert!(refusal.contains("data/old is a subfolder") && refusal.contains("data/**"), "{refusal}");
        for (settings, expected) in [
            (json!({"path": "data/**", "union": true}), json!([[1], [10], [100]])),
            (json!({"path": "data/**", "union": true, "exclude": ["old"]}), json!([[1], [10]])),
            (json!({"path": "./data/", "union": true, "exclude": ["data/old/"]}), json!([[1], [10]])),
            (json!({"path": "data/*", "union": true}), json!([[1], [10]])),
        ] {
            let store = open(&project, settings);
            assert_eq!(store.read("store", only("n")).await, expected);
            assert_eq!(notes(&store, "store").await, "");
        }
        let narrow = open(&project, json!({"path": format!("data/*.{format}"), "union": true}));
        assert_eq!(notes(&narrow, "store").await, format!("store does not include data/b.{format}.gz"));
    }
}

#[tokio::test]
async fn a_stack_counts_no_file_twice() {
    let project = ScratchProject::empty();
    write(&project, "data/a.csv", 1);
    write(&project, "data/a.csv.gz", 1);
    std::os::unix::fs::symlink("a.csv", project.path("data/latest.csv")).unwrap();
    let store = open(&project, json!({"path": "data", "union": true}));
    assert_eq!(store.read("store", only("n")).await, json!([[1]]));
    assert_eq!(notes(&store, "store").await, "store does not include data/a.csv.gz, data/latest.csv");
}

#[tokio::test]
async fn a_stack_fails_for_a_file_whose_rows_it_cannot_have() {
    let whole = gzipped(&row("jsonl", 2).repeat(50));
    for (file, content) in [
        ("b.jsonl.zst", &b"x"[..]),
        ("b.zip", b"x"),
        ("a.jsonl.1", b"{}"),
        ("a.jsonl.2.gz", &whole),
        ("a.jsonl-20240113", b"{}"),
        ("export.gz", &whole),
        ("000000_0", b"{}"),
        ("cut.jsonl.gz", &whole[..whole.len() - 6]),
    ] {
        let project = ScratchProject::empty();
        write(&project, "data/a.jsonl", 1);
        let store = open(&project, json!({"path": "data", "union": true}));
        let (table, version) = (store.table("store").await, store.0.version());
        project.write(&format!("data/{file}"), content);
        assert!(refusal(&store).await.contains(file), "{file}");
        assert!(store.rows(Scan::all(table)).await.is_err() && store.0.version() != version, "{file}");
        let store = open(&project, json!({"path": "data", "union": true, "exclude": [file]}));
        assert_eq!(store.read("store", only("n")).await, json!([[1]]));
    }
}

#[tokio::test]
async fn gzip_unpacks_within_the_limit() {
    let project = ScratchProject::empty();
    project.write("a.csv.gz", gzipped(&row("csv", 1).repeat(100)));
    let limits = quern_config::Limits { unpacked_size: quern_config::ByteSize(500), ..Default::default() };
    let settings = serde_json::from_value(json!({"kind": "files", "path": "a.csv.gz"})).unwrap();
    let error = quern_sources::store_settings(&settings)
        .unwrap()
        .open("store", project.root(), &limits)
        .ping()
        .await
        .unwrap_err();
    assert_eq!(error.code, ErrorCode::LimitExceeded);
}

#[tokio::test]
async fn what_is_not_read_is_named() {
    let project = ScratchProject::empty();
    for file in ["data/a.csv", "data/b.json", "data/old/a.csv", "data/old/c.csv"] {
        write(&project, file, 1);
    }
    project.write("data/d.avro", "x");
    let store = open(&project, json!({"path": "data", "files": {"e.csv": {}}}));
    assert_eq!(store.names().await, ["a", "b"]);
    let warnings = store.0.ping().await.unwrap().join("\n");
    assert!(["data/d.avro", "data/old", "e.csv"].iter().all(|it| warnings.contains(it)), "{warnings}");
    assert_eq!(notes(&store, "a").await, "a does not include data/old/a.csv");
    assert_eq!(open(&project, json!({"path": "data/**"})).names().await, ["a", "old_a", "c", "b"]);
}

#[tokio::test]
async fn a_folder_of_parts_is_one_table_with_its_partitions() {
    for format in ["parquet", "csv", "json"] {
        let project = ScratchProject::empty();
        write(&project, &format!("lake/sales/part-00000-c000.{format}"), 1);
        write(&project, &format!("lake/sales/part-00001-c000.{format}"), 2);
        if format != "parquet" {
            project.write(&format!("lake/sales/part-00002-c000.{format}"), "");
        }
        project.write("lake/sales/_SUCCESS", "");
        write(&project, &format!("lake/costs/year=2023/site=a%2Fb/data_0.{format}"), 4);
        write(&project, &format!("lake/costs/year=__HIVE_DEFAULT_PARTITION__/site=007/data_0.{format}"), 8);
        let partitioned = |table| Scan::new(table, ["n", "year", "site"].map(str::to_owned).into());
        for path in ["lake", "lake/*", "lake/**"] {
            let store = open(&project, json!({"path": path}));
            assert_eq!(store.0.ping().await.unwrap(), [""; 0]);
            assert_eq!(store.names().await, ["costs", "sales"], "{format} {path}");
            assert_eq!(store.read("sales", only("n")).await, json!([[1], [2]]));
            assert_eq!(store.read("costs", partitioned).await, json!([[4, 2023, "a/b"], [8, null, "007"]]));
        }
        write(&project, &format!("lake/costs/early.{format}"), 16);
        let stacked = open(&project, json!({"path": "lake/costs", "union": true}));
        assert_eq!(stacked.read("store", only("year")).await, json!([[null], [2023], [null]]));
    }
}

#[tokio::test]
async fn named_files_of_one_partition_stay_apart() {
    let project = ScratchProject::empty();
    for (file, n) in [("year=2023/orders.csv", 1), ("year=2023/refunds.csv", 2), ("year=2024/orders.csv", 4)]
    {
        write(&project, &format!("data/{file}"), n);
    }
    let store = open(&project, json!({"path": "data"}));
    assert_eq!(store.names().await, ["orders", "refunds"]);
    assert_eq!(store.read("orders", only("n")).await, json!([[1], [4]]));
}

#[tokio::test]
async fn parts_that_are_not_the_table_are_refused() {
    for (marker, cause) in [
        ("data/_delta_log/0.json", "Delta Lake"),
        ("data/.hoodie/hoodie.properties", "Hudi"),
        ("metadata/v1.metadata.json", "Iceberg"),
        ("data/_temporary/0/part-00001.parquet", "has not finished"),
    ] {
        let project = ScratchProject::empty();
        write(&project, "data/year=2023/part-00000.parquet", 1);
        project.write(marker, "{}");
        assert!(refusal(&open(&project, json!({"path": "data"}))).await.contains(cause), "{marker}");
    }
}

#[tokio::test]
async fn parquet_files_are_stacked_by_their_exact_names_and_differences_are_noted() {
    let project = ScratchProject::empty();
    let copy = |select, file| format!("COPY (SELECT {select}) TO '{}';", project.path(file).display());
    let files = [("{'n': 1.5, 'l': [1]} s, 1 n", "a[1].parquet"), ("'two' n", "a1.parquet")];
    project.duckdb(".scratch", &files.map(|(select, file)| copy(select, file)).concat());
    let store = open(&project, json!({"path": "*.parquet", "union": true}));
    assert_eq!(store.read("store", only("n")).await, json!([["two"], ["1"]]));
    assert_eq!(
        notes(&store, "store").await,
        "store: column `n`: the files hold different types (VARCHAR, INTEGER), and it takes the widest\n\
         store: column `s`: it is null for the 1 of 2 files that lack it"
    );
}

#[tokio::test]
async fn a_file_rewritten_with_its_size_and_time_is_read_again() {
    for file in ["t.csv", "t.jsonl", "t.parquet"] {
        let project = ScratchProject::empty();
        write(&project, file, 1);
        write(&project, &format!("new/{file}"), 2);
        let (store, path) = (open(&project, json!({"path": file})), project.path(file));
        assert_eq!(store.read("t", only("n")).await, json!([[1]]));
        let (before, version) = (path.metadata().unwrap(), store.0.version());
        // The file system's clock may not have ticked since the first write.
        crate::store::eventually("the file counts as changed", async || {
            std::fs::write(&path, std::fs::read(project.path(&format!("new/{file}"))).unwrap()).unwrap();
            std::fs::File::open(&path).unwrap().set_modified(before.modified().unwrap()).unwrap();
            store.0.version() != version
        })
        .await;
        assert_eq!(path.metadata().unwrap().len(), before.len());
        assert_eq!(store.read("t", only("n")).await, json!([[2]]));
    }
}

#[tokio::test]
async fn a_long_integer_keeps_its_digits_beside_another_files_fraction() {
    let project = ScratchProject::empty();
    project.write("a.csv", "word,n\nx,9007199254740993\n");
    project.write("b.csv", "word,n\nx,1.5\n");
    let store = open(&project, json!({"path": "*.csv", "union": true}));
    assert_eq!(store.read("store", only("n")).await, json!([["9007199254740993"], ["1.5"]]));
}

#[tokio::test]
async fn a_glob_takes_an_ending_in_any_case() {
    let project = ScratchProject::empty();
    for (file, n) in [("a1.csv", 1), ("a2.CSV", 2), ("A3.csv", 4)] {
        project.write(file, row("csv", n));
    }
    let store = open(&project, json!({"path": "a*.csv", "union": true}));
    assert_eq!(store.read("store", only("n")).await, json!([[1], [2]]));
}

#[tokio::test]
async fn parts_that_start_differently_lose_no_row_to_a_header() {
    let project = ScratchProject::empty();
    project.write("data/t/part-00000-a-c000.csv", "ann,leeds\nbob,york\n");
    project.write("data/t/part-00001-a-c000.csv", "cy,leeds\ndi,bath\n");
    assert!(refusal(&open(&project, json!({"path": "data"}))).await.contains("header_rows: []"));
    let read = json!({"tables": {"t": {"range": "A1:B", "header_rows": []}}});
    let store = open(&project, json!({"path": "data", "read": read}));
    assert_eq!(store.read("t", only("column_A")).await, json!([["ann"], ["bob"], ["cy"], ["di"]]));
}

#[tokio::test]
async fn numbers_in_different_units_are_not_stacked() {
    for (header, one, other, agree) in [
        ("n", "$5", "€500", false),
        ("n", "2 kg", "500 g", false),
        ("n", "2 kg", "500", false),
        ("n", "12%", "12", false),
        ("n", "12%", "14%", true),
        ("n", "$5", "6", true),
        ("n", "2 kg", "3 kg", true),
        ("n (kg)", "2 kg", "3", true),
    ] {
        let project = ScratchProject::empty();
        project.write("a.csv", format!("word,{header}\nx,{one}\ny,{one}\n"));
        project.write("b.csv", format!("word,{header}\nx,{other}\ny,{other}\n"));
        let store = open(&project, json!({"path": "*.csv", "union": true}));
        match store.0.notes(&Scan::all(store.table("store").await)).await {
            Ok(_) => assert!(agree, "{one} and {other}"),
            Err(Error { message, .. }) => {
                assert!(!agree && message.contains("in a.csv") && message.contains("in b.csv"), "{message}");
            }
        }
        for declared in ["numeric", "text"] {
            let read = json!({"columns": {header: {"type": declared}}});
            notes(&open(&project, json!({"path": "*.csv", "union": true, "read": read})), "store").await;
        }
    }
}

#[tokio::test]
async fn numbers_stay_numbers_beside_a_file_of_words() {
    let project = ScratchProject::empty();
    project.write("a.csv", "id,n\n1,9\n2,100\n");
    for (text, collation) in [("lost", Collation::Digits(DataType::Double)), ("009", Collation::Bytes)] {
        project.write("b.csv", format!("id,n\n3,{text}\n4,{text}\n"));
        let table = open(&project, json!({"path": "*.csv", "union": true})).table("store").await;
        assert_eq!(table.column("n").unwrap().collation, collation);
    }
}
