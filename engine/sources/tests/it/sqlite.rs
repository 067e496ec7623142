use quern_core::{ErrorCode, Request, Value};
use quern_sources::{Aggregate, Comparison, Filter, Scan, is_schema_change};
use quern_testkit::ScratchProject;
use serde_json::json;

use crate::store::{Store, only, rows_of};

fn database(script: &str) -> (ScratchProject, Store) {
    let project = ScratchProject::empty();
    project.sqlite("a.db", script);
    let store = Store::open(json!({"kind": "sqlite", "database": "a.db"}), project.root());
    (project, store)
}

#[tokio::test]
async fn columns_are_typed_by_what_they_hold() {
    let (_project, store) = database(
        "CREATE TABLE t (big INTEGER, age INTEGER, price NUMERIC(6, 2), day DATE, seen DATETIME, flag BOOLEAN, raw BLOB, free);
        INSERT INTO t VALUES (9007199254740993, 7, 1, '2020-01-02', '2020-01-02 03:04', 1, x'00ff', 1.5),
                             (NULL, 'unknown', 2.5, NULL, '2020-01-03', 0, NULL, 2)",
    );
    assert_eq!(
        store.types("t").await,
        ["BIGINT", "VARCHAR", "DOUBLE", "DATE", "TIMESTAMP", "BOOLEAN", "BLOB", "DOUBLE"]
    );
    assert_eq!(
        store.read("t", Scan::all).await,
        json!([
            ["9007199254740993", "7", 1.0, "2020-01-02", "2020-01-02T03:04:00", true, "AP8=", 1.5],
            [null, "unknown", 2.5, null, "2020-01-03T00:00:00", false, null, 2.0]
        ])
    );
    let notes = store.0.notes(&only("age")(store.table("t").await)).await.unwrap();
    assert_eq!(notes, ["store.t.age is read as VARCHAR because its values are of mixed types"]);
}

#[tokio::test]
async fn a_value_of_another_type_than_described_is_never_passed_over() {
    let (project, store) = database(
        "CREATE TABLE t (n INTEGER);
        WITH RECURSIVE c(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM c WHERE n < 3000) INSERT INTO t SELECT n FROM c",
    );
    let table = store.table("t").await;
    project.sqlite("a.db", "INSERT INTO t VALUES ('n/a')");
    let none = || Scan::new(table.clone(), Vec::new());
    for scan in [
        Scan::all(table.clone()),
        Scan { filters: vec![Filter::compare("n", Comparison::Lt, Value::Integer(0))], ..none() },
        Scan { aggregates: Some(vec![Aggregate::Sum("n".into())]), ..none() },
    ] {
        assert!(is_schema_change(&store.rows(scan).await.unwrap_err()));
    }
    assert_eq!(store.read("t", Scan::all).await[3_000], json!(["n/a"]));
}

#[tokio::test]
async fn keys_are_found_under_their_stored_names() {
    let (_project, store) = database(
        "CREATE TABLE Shop (Id INTEGER PRIMARY KEY); CREATE TABLE sale (shop REFERENCES SHOP, code UNIQUE)",
    );
    let sale = store.table("sale").await;
    assert_eq!(
        sale.foreign_keys[0].target.column(&sale.foreign_keys[0].target_columns[0]).to_string(),
        "store.Shop.Id"
    );
    assert_eq!(sale.unique_keys, [["code"]]);
}

#[tokio::test]
async fn a_reader_keeps_its_snapshot_and_an_idle_file_is_free() {
    let (project, store) = database("PRAGMA journal_mode = wal; CREATE TABLE t AS SELECT 1 AS n");
    let scan = Scan::all(store.table("t").await);
    let reader = store.0.begin(&Request::local()).await.unwrap();
    project.sqlite("a.db", "INSERT INTO t VALUES (2)");
    assert_eq!(reader.scan(scan).await.unwrap().all().await.unwrap()[0].num_rows(), 1);
    drop(reader);
    // Leaving WAL mode needs the file to itself.
    project.sqlite("a.db", "PRAGMA journal_mode = delete");
    assert_eq!(store.read("t", Scan::all).await, json!([[1], [2]]));
}

#[cfg(unix)]
#[tokio::test]
async fn a_change_in_the_journal_is_seen_through_a_link() {
    let (project, _) = database("PRAGMA journal_mode = wal; CREATE TABLE t (n)");
    std::os::unix::fs::symlink(project.path("a.db"), project.path("link.db")).unwrap();
    let store = Store::open(json!({"kind": "sqlite", "database": "link.db"}), project.root());
    let owner = rusqlite::Connection::open(project.path("a.db")).unwrap();
    let before = store.0.version();
    owner.execute_batch("INSERT INTO t VALUES (1)").unwrap();
    assert_ne!(store.0.version(), before);
}

const IN_WAL_MODE: &str = "PRAGMA journal_mode = wal; CREATE TABLE t AS SELECT 1 AS n";

#[tokio::test]
async fn reading_a_wal_file_makes_no_file_beside_it() {
    let (project, store) = database(IN_WAL_MODE);
    let scan = Scan::all(store.table("t").await);
    let reader = store.0.begin(&Request::local()).await.unwrap();
    assert_eq!(rows_of(&*reader, scan).await.unwrap(), [[json!(1)]]);
    assert_eq!(store.sql("SELECT n FROM t", json!([])).await.unwrap().rows, [[json!(1)]]);
    assert_eq!(project.root().read_dir().unwrap().count(), 1);
}

#[tokio::test]
async fn a_wal_file_s_owner_can_write_during_a_query_and_never_tears_it() {
    let (project, store) = database(IN_WAL_MODE);
    let scan = Scan::all(store.table("t").await);
    let reader = store.0.begin(&Request::local()).await.unwrap();
    project.sqlite("a.db", "UPDATE t SET n = 2");
    assert_eq!(rows_of(&*reader, scan.clone()).await.unwrap(), [[json!(1)]]);
    assert_eq!(store.rows(scan.clone()).await.unwrap(), [[json!(2)]]);

    project.sqlite("a.db", "UPDATE t SET n = 3; PRAGMA wal_checkpoint");
    assert!(is_schema_change(&rows_of(&*reader, scan.clone()).await.unwrap_err()));
    assert_eq!(store.rows(scan).await.unwrap(), [[json!(3)]]);
}

#[tokio::test]
async fn a_journal_that_cannot_be_made_is_explained() {
    let (project, store) = database("PRAGMA journal_mode = wal; CREATE TABLE t (n)");
    // Unlike a read-only folder, this stops root too.
    std::fs::create_dir(project.path("a.db-wal")).unwrap();
    let error = store.0.tables().await.unwrap_err();
    assert!(error.hint.as_ref().is_some_and(|hint| hint.contains("WAL")), "{error:?}");
}

#[tokio::test]
async fn a_column_under_its_application_s_own_collation_can_be_filtered() {
    let (_project, store) = database(
        "CREATE TABLE t (name TEXT COLLATE NOCASE); INSERT INTO t VALUES ('a'), ('A');
        PRAGMA writable_schema = ON; UPDATE sqlite_master SET sql = replace(sql, 'NOCASE', 'LOCALIZED')",
    );
    let filters = vec![Filter::compare("name", Comparison::Eq, Value::Text("a".into()))];
    let rows = store.read("t", |table| Scan { filters: filters.clone(), ..Scan::all(table) }).await;
    assert_eq!(rows, json!([["a"]]));
}

#[tokio::test]
async fn a_repeated_column_name_loses_no_value() {
    let (_project, store) = database("CREATE TABLE t AS SELECT 1 AS n");
    let found = store.sql("SELECT n, 2 AS n FROM t", json!([])).await.unwrap();
    assert_eq!(json!(found.into_objects()), json!([{"n": 1, "n_2": 2}]));
}

#[tokio::test]
async fn native_sql_binds_parameters_and_can_be_cancelled() {
    let (_project, store) = database("CREATE TABLE t AS SELECT 1 AS n");
    assert_eq!(
        store.sql("SELECT $2, n + $1 FROM t", json!([1, "'"])).await.unwrap().rows,
        [[json!("'"), json!(2)]]
    );
    let sql =
        "WITH RECURSIVE c(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM c) SELECT count(*) FROM c".to_owned();
    crate::faults::assert_stops(&store, sql).await;
}

#[tokio::test]
async fn a_missing_or_foreign_file_is_an_error_and_is_not_created() {
    let project = ScratchProject::empty();
    project.write("notes.txt", "not a database at all, whatever its name may say");
    for (kind, file) in
        [("sqlite", "gone.db"), ("duckdb", "gone.db"), ("sqlite", "notes.txt"), ("duckdb", "notes.txt")]
    {
        let error =
            Store::open(json!({"kind": kind, "database": file}), project.root()).0.ping().await.unwrap_err();
        assert!(error.code == ErrorCode::SourceUnavailable && error.message.contains(file), "{error}");
    }
    assert!(!project.path("gone.db").exists());
}

#[tokio::test]
async fn what_the_authoriser_denies_is_told_from_a_mistake() {
    let (_project, store) = database("CREATE VIEW v AS SELECT sqlite_source_id() AS id");
    let code = async |sql| store.sql(sql, json!([])).await.unwrap_err().code;
    assert_eq!(code("SELECT id FROM v").await, ErrorCode::NotReadOnly);
    assert_eq!(code("SELECT * FROM pragma_function_list").await, ErrorCode::NotReadOnly);
    assert_eq!(code("SELECT * FROM \"not authorized\"").await, ErrorCode::QueryFailed);
}

#[tokio::test]
async fn a_column_or_a_table_that_is_gone_is_a_schema_change() {
    for change in ["ALTER TABLE t DROP COLUMN m", "DROP TABLE t"] {
        let (project, store) = database("CREATE TABLE t AS SELECT 1 AS n, 2 AS m");
        let scan = Scan::all(store.table("t").await);
        project.sqlite("a.db", change);
        assert!(is_schema_change(&store.rows(scan).await.unwrap_err()), "{change}");
    }
}
