//! What a question is read against: values in large tables, fresh names, and tables that cannot be read.

use quern_testkit::{ScratchMongo, ScratchPostgres, ScratchProject, workbooks};
use serde_json::{Value as Json, json};

use crate::harness::{Server, ask, quern};

fn on_postgres(database: &ScratchPostgres) -> ScratchProject {
    ScratchProject::with_config(&format!("sources: {{ p: {{ kind: postgres, url: '{}' }} }}", database.url))
}

async fn ask_server(server: &Server, question: &str) -> Json {
    server.post("/query", json!({ "question": question })).await.1
}

#[track_caller]
fn assert_count(answer: &Json, count: u64) {
    assert_eq!(answer["rows"], json!([[count]]), "{answer}");
}

/// 22,000 parcels, from a table of numbers `i`. Only Leeds, York and Ely are in the first 20,000.
const PARCELS: &str = "SELECT i AS id, CASE WHEN i % 2 = 0 THEN 'Leeds' ELSE 'York' END AS origin,
    CASE WHEN i > 21000 THEN 'York' WHEN i = 20500 THEN 'ÉRD' WHEN i = 20501 THEN 'St. Ives'
        WHEN i = 20502 THEN 'Київ' ELSE 'Ely' END AS destination";

async fn finds_late_values(project: &ScratchProject) {
    let server = Server::start(project).await;
    for _cold_then_warm in 0..2 {
        for town in ["Erd", "st ives", "КИЇВ"] {
            assert_count(&ask_server(&server, &format!("How many parcels are in {town}?")).await, 1);
        }
        let either = ask_server(&server, "How many parcels are in York?").await;
        assert_eq!(either["status"], "needs_clarification", "{either}");
        assert_count(&ask_server(&server, "How many parcels have destination York?").await, 1000);
    }
}

#[tokio::test]
async fn postgres_finds_values_beyond_the_sample() {
    let script = format!(
        "CREATE TABLE parcels AS {PARCELS}, ARRAY[CASE i WHEN 21500 THEN 'Fragile' ELSE 'plain' END] AS labels
        FROM generate_series(1, 22000) AS i"
    );
    let database = ScratchPostgres::with(&script);
    let project = on_postgres(&database);
    finds_late_values(&project).await;
    assert_count(&ask(&project, "How many parcels are fragile?"), 1);
}

#[tokio::test]
async fn sqlite_finds_values_beyond_the_sample() {
    let project = ScratchProject::with_config("sources: { s: { kind: sqlite, database: s.db } }");
    let numbers = "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 22000)";
    project.sqlite("s.db", &format!("CREATE TABLE parcels AS {numbers} {PARCELS} FROM n"));
    finds_late_values(&project).await;
}

#[tokio::test]
async fn duckdb_finds_values_beyond_the_sample() {
    let project = ScratchProject::with_config("sources: { d: { kind: duckdb, database: d.duckdb } }");
    let script = format!(
        "CREATE TABLE parcels AS {PARCELS}, [if(i = 21500, 'Fragile', 'plain')] AS labels,
        {{'courier': if(i = 21600, 'Hermes', 'Post')}} AS route FROM range(1, 22001) AS n(i)"
    );
    project.duckdb("d.duckdb", &script);
    finds_late_values(&project).await;
    assert_count(&ask(&project, "How many parcels are fragile?"), 1);
    assert_count(&ask(&project, "How many parcels have courier hermes?"), 1);
}

fn parcel_documents() -> Vec<Json> {
    let parcel = |i: u32| {
        let destination = match i {
            21001.. => "York",
            20500 => "ÉRD",
            20501 => "St. Ives",
            20502 => "Київ",
            _ => "Ely",
        };
        json!({
            "origin": if i.is_multiple_of(2) { "Leeds" } else { "York" },
            "destination": destination,
            "labels": [if i == 21500 { "Fragile" } else { "plain" }],
            "route": { "courier": if i == 21600 { "Hermes" } else { "Post" } },
        })
    };
    (1..=22000).map(parcel).collect()
}

#[tokio::test]
async fn documents_are_searched_in_their_fields_and_lists() {
    let database = ScratchMongo::empty();
    database.insert_json("parcels", &json!(parcel_documents()));
    let (uri, name) = (&database.uri, &database.name);
    let on_mongo = ScratchProject::with_config(&format!(
        "sources: {{ m: {{ kind: mongodb, uri: '{uri}', database: {name} }} }}"
    ));
    let in_file = ScratchProject::with_config("sources: { f: { kind: files, path: parcels.json } }");
    in_file.write("parcels.json", json!(parcel_documents()).to_string());
    for project in [on_mongo, in_file] {
        finds_late_values(&project).await;
        assert_count(&ask(&project, "How many parcels are fragile?"), 1);
        assert_count(&ask(&project, "How many parcels have courier hermes?"), 1);
    }
}

#[tokio::test]
async fn what_a_server_gains_is_found_at_once() {
    let database = ScratchPostgres::with("CREATE TABLE shop AS SELECT 1 AS id, 'Leeds' AS city");
    let project = on_postgres(&database);
    let server = Server::start(&project).await;
    assert_count(&ask_server(&server, "How many shops are in Leeds?").await, 1);
    for (change, question, count) in [
        ("INSERT INTO shop VALUES (2, 'Truro')", "How many shops are in Truro?", 1),
        ("ALTER TABLE shop ADD staff int DEFAULT 2", "What is the total staff of shops?", 4),
        ("CREATE TABLE depot AS SELECT 1 AS id", "How many depots are there?", 1),
    ] {
        database.execute(change);
        assert_count(&ask_server(&server, question).await, count);
    }
}

#[test]
fn a_view_that_cannot_be_sampled_costs_only_a_note() {
    let database = ScratchPostgres::with(
        "CREATE TABLE shop AS SELECT 1 AS id, 'Leeds' AS city;
        CREATE MATERIALIZED VIEW ledger AS SELECT city AS town FROM shop WITH NO DATA;
        CREATE VIEW shop_forecast AS SELECT 'rain' || pg_sleep(600)::text AS outlook",
    );
    let project = on_postgres(&database);
    let answer = ask(&project, "How many shops are in Leeds?");
    assert_count(&answer, 1);
    let notes = answer["assumptions"].to_string();
    assert!(
        notes.contains("p.ledger could not be read") && notes.contains("p.shop_forecast could not"),
        "{notes}"
    );
    let refused = ask(&project, "How many zeppelins are there?");
    assert_eq!(refused["error"]["code"], "not_understood", "{refused}");
    assert!(refused["error"]["hint"].to_string().contains("p.shop_forecast"), "{refused}");
}

#[test]
fn a_table_answers_to_its_workbook_and_its_source() {
    let project = ScratchProject::with_config(
        "sources:
  office: { kind: files, path: office }
  fleet: { kind: sqlite, database: fleet.db }
  york: { kind: sqlite, database: york.db }",
    );
    project
        .write("office/invoices.xlsx", workbooks::xlsx("number|customer|price\n11|Ada|5\n12|Bo|7\n13|Cy|8"));
    project.write("office/staff.csv", "name,age\nDi,30\nEd,40\n");
    project.sqlite("fleet.db", "CREATE TABLE t1 (mileage INT); INSERT INTO t1 VALUES (4), (5)");
    project.sqlite("york.db", "CREATE TABLE shop (city TEXT); INSERT INTO shop VALUES ('York'), ('Ely')");
    assert_count(&ask(&project, "How many invoices are there?"), 3);
    assert_count(&ask(&project, "What is the total mileage of the fleet?"), 9);
    assert_count(&ask(&project, "How many shops are in York?"), 1);
    assert_ne!(ask(&project, "How many offices are there?")["status"], "answered");
}

#[test]
fn tables_that_the_planner_has_no_room_for_are_not_passed_over() {
    let project = ScratchProject::with_config("sources: { s: { kind: sqlite, database: s.db } }");
    let table = |n| format!("CREATE TABLE depot{n}_orders (id INT); INSERT INTO depot{n}_orders VALUES (1);");
    let tables: String = (10..80).map(table).collect();
    project.sqlite("s.db", &format!("{tables} CREATE TABLE west_orders AS VALUES (1), (2)"));
    let ask = |question| quern(&project, &["ask", question, "--session", "one", "--json"]).json();
    let unsure = ask("How many orders are there?");
    assert_eq!(unsure["status"], "needs_clarification", "{unsure}");
    assert!(unsure["answer"].to_string().contains("71 tables"), "{unsure}");
    assert_eq!(ask("1")["status"], "answered");
    assert_count(&ask("How many west orders are there?"), 2);
}

#[test]
fn a_time_that_is_stored_as_a_number_is_asked_about_once_declared() {
    let source = "sources: { s: { kind: sqlite, database: s.db } }\n";
    let project = ScratchProject::with_config(source);
    project.sqlite(
        "s.db",
        "CREATE TABLE visit (seen_at TIMESTAMP); INSERT INTO visit VALUES (1598313600), (1609545600), (1612137600)",
    );
    let question = "How many visits were there in 2021?";
    let refused = ask(&project, question);
    assert!(refused["error"]["hint"].to_string().contains("`s.visit.seen_at` holds numbers"), "{refused}");
    let declared = "datasets: { all: { sources: [s], columns: { s.visit.seen_at: { type: timestamp } } } }";
    project.write("config/tools.yaml", format!("{source}{declared}"));
    assert_count(&ask(&project, question), 2);
}
