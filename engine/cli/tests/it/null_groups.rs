//! Rows whose key is null, or refers to nothing.

use quern_testkit::ScratchProject;
use serde_json::{Value as Json, json};

use crate::harness::ask;

fn depots(more_parcels: &str) -> ScratchProject {
    let project = ScratchProject::with_config("sources: { post: { kind: sqlite, database: post.db } }");
    let rows = "
        PRAGMA foreign_keys = OFF;
        CREATE TABLE depot (id INTEGER PRIMARY KEY, name TEXT);
        INSERT INTO depot VALUES (1, 'Ayr'), (2, 'Hull');
        CREATE TABLE parcel (id INTEGER PRIMARY KEY, depot_id INTEGER REFERENCES depot (id), weight INT);
        INSERT INTO parcel VALUES (1, 1, 2), (2, 1, 3), (3, 2, 4), (4, NULL, 1), (5, NULL, 1), (6, NULL, 9)";
    project.sqlite("post.db", &format!("{rows}{more_parcels};"));
    project
}

fn join_match(answer: &Json) -> &Json {
    answer["checks"].as_array().unwrap().iter().find(|check| check["name"] == "join_match").unwrap()
}

#[test]
fn they_are_a_group_that_wins_nothing() {
    let project = depots("");
    let answer = ask(&project, "What is the total weight of parcels by depot?");
    assert_eq!(answer["rows"], json!([["Ayr", 5], ["Hull", 4], [null, 11]]), "{answer}");
    assert_eq!(join_match(&answer)["outcome"], "pass");
    assert_eq!(ask(&project, "Which depot has the most parcels?")["rows"], json!([["Ayr"]]));
}

#[test]
fn a_key_that_matches_nothing_is_still_reported() {
    let answer = ask(&depots(", (7, 99, 1)"), "What is the total weight of parcels by depot?");
    assert_ne!(join_match(&answer)["outcome"], "pass", "{answer}");
    assert!(join_match(&answer)["detail"].as_str().unwrap().contains("99"), "{answer}");
}
