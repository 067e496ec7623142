use quern_core::Value;
use quern_sources::{Author, Comparison, Filter, NativeQuery, Scan};
use quern_testkit::ScratchProject;
use serde_json::json;

use crate::store::Store;

fn database(script: &str) -> (ScratchProject, Store) {
    let project = ScratchProject::empty();
    project.duckdb("a.duckdb", script);
    let store = Store::open(json!({"kind": "duckdb", "database": "a.duckdb"}), project.root());
    (project, store)
}

#[tokio::test]
async fn every_type_arrives_exactly() {
    let (_project, store) = database(
        "CREATE TABLE t AS SELECT 18446744073709551615::UBIGINT a, 0.1::FLOAT b, 1.50::DECIMAL(4, 2) c,
        'a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11'::UUID d, 'x'::ENUM('x') e, [{n: 1}] f, '{\"a\": 1}'::JSON g,
        TIMESTAMPTZ '2020-01-02 03:00+02' h, INTERVAL 2 DAYS i, DATE 'infinity' j",
    );
    assert_eq!(
        store.read("t", Scan::all).await,
        json!([[
            "18446744073709551615", 0.1, "1.50", "a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11", "x", [{"n": 1}], {"a": 1},
            "2020-01-02T01:00:00Z", "P2D", "infinity"
        ]])
    );
}

#[tokio::test]
async fn schemas_views_and_keys_are_described_again_after_a_change() {
    let (project, store) = database(
        "CREATE TABLE Shop (Id INT PRIMARY KEY); CREATE TABLE sale (shop INT REFERENCES shop (id));
        CREATE SCHEMA old; CREATE VIEW old.sale AS SELECT * FROM main.sale",
    );
    assert_eq!(store.names().await, ["Shop", "sale", "old.sale"]);
    assert_eq!(store.table("sale").await.foreign_keys[0].target.table, "Shop");
    project.duckdb("a.duckdb", "CREATE TABLE later AS SELECT 1 AS n");
    assert_eq!(store.read("later", Scan::all).await, json!([[1]]));
}

#[tokio::test]
async fn a_collation_that_ignores_case_does_not_change_an_answer() {
    let (_project, store) = database(
        "CREATE TABLE loose (name VARCHAR COLLATE NOCASE); INSERT INTO loose VALUES ('a'), ('A');
        CREATE VIEW shown AS FROM loose; CREATE TABLE plain (name VARCHAR)",
    );
    let filters = vec![Filter::compare("name", Comparison::Eq, Value::Text("a".into()))];
    for name in ["loose", "shown"] {
        assert_eq!(store.0.in_place(&store.table(name).await.name).await.unwrap(), None);
        let rows = store.read(name, |table| Scan { filters: filters.clone(), ..Scan::all(table) }).await;
        assert_eq!(rows, json!([["a"]]));
    }
    assert!(store.0.in_place(&store.table("plain").await.name).await.unwrap().is_some());
}

#[tokio::test]
async fn native_sql_reads_no_file_and_can_be_cancelled() {
    let (project, store) = database("CREATE TABLE t AS SELECT 1 AS n");
    assert_eq!(store.sql("SELECT n + ? FROM t", json!([1])).await.unwrap().rows, [[json!(2)]]);
    project.write("private.csv", "a\n1\n");
    let sql = format!("SELECT * FROM '{}'", project.path("private.csv").display());
    assert!(store.native(NativeQuery::Sql { sql, params: Vec::new() }, Author::Project).await.is_err());
    crate::faults::assert_stops(
        &store,
        "SELECT sum(a.range * b.range % 7) FROM range(9999999) a, range(9999999) b".into(),
    )
    .await;
}

#[tokio::test]
async fn a_file_of_another_type_is_not_taken_for_a_locked_one() {
    let project = ScratchProject::empty();
    project.write("blocks.duckdb", "no database".repeat(1_000));
    let store = Store::open(json!({"kind": "duckdb", "database": "blocks.duckdb"}), project.root());
    let error = store.0.ping().await.unwrap_err();
    assert!(error.message.ends_with("blocks.duckdb is not a DuckDB database"), "{error}");
}
