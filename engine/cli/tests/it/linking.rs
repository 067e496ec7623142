//! Schemas on which the nearest name or value is the wrong one.

use quern_testkit::ScratchProject;
use serde_json::json;

use crate::harness::ask;

const STABLES: &str = "
    CREATE TABLE coat (id INTEGER PRIMARY KEY, coat TEXT);
    INSERT INTO coat VALUES (4, 'Bay'), (5, 'Grey');
    CREATE TABLE yard (id INTEGER PRIMARY KEY, name TEXT, county TEXT, no_of_stalls INT);
    INSERT INTO yard VALUES (1, 'Holt', 'Kent', 12), (2, 'Weir', 'Fife', 30);
    CREATE TABLE rider (id INTEGER PRIMARY KEY, name TEXT, county TEXT);
    INSERT INTO rider VALUES (1, 'Una', 'Devon'), (2, 'Vic', 'Kent');
    CREATE TABLE horse (id INTEGER PRIMARY KEY, name TEXT, coat_id INT REFERENCES coat, yard_id INT REFERENCES yard,
        owner_id INT REFERENCES rider, trainer_id INT REFERENCES rider, stall_number INT);
    INSERT INTO horse VALUES (1, 'Flint', 5, 1, 1, 2, 101), (2, 'Sorrel', 4, 1, 2, 2, 102), (3, 'Tor', 4, 2, 1, 1, 207);
    CREATE TABLE weighing (id INTEGER PRIMARY KEY, horse_id INT REFERENCES horse, weighed_on DATE, weight REAL);
    INSERT INTO weighing VALUES (1, 1, date('now', '-20 days'), 540), (2, 1, date('now', '-3 days'), 515);";

fn stables() -> ScratchProject {
    let project = ScratchProject::with_config("sources: { s: { kind: sqlite, database: s.db } }");
    project.sqlite("s.db", STABLES);
    project
}

#[test]
fn keys_roles_and_dates_are_read_as_people_mean_them() {
    let project = stables();
    for (question, rows) in [
        ("What is the coat of Flint?", json!([["Grey"]])),
        ("How many horses have an owner in Devon and a trainer in Kent?", json!([[1]])),
        ("How many horses are there by trainer county?", json!([["Devon", 1], ["Kent", 2]])),
        ("What is the total number of stalls of yards?", json!([[42]])),
        ("What is the latest weight of Flint?", json!([[515.0]])),
    ] {
        let answer = ask(&project, question);
        assert_eq!(answer["rows"], rows, "{question}: {answer}");
    }
}

#[test]
fn a_bare_count_has_a_group_for_the_null_key() {
    let project = stables();
    project.sqlite("s.db", "INSERT INTO horse (id, name) VALUES (4, 'Stray')");
    let answer = ask(&project, "horses per trainer county");
    assert_eq!(answer["rows"], json!([["Devon", 1], ["Kent", 2], [null, 1]]), "{answer}");
}

#[test]
fn a_far_value_or_an_identifier_gives_no_wrong_figure() {
    let project = stables();
    for (question, wrong) in
        [("How many yards are in Devon?", 2), ("What is the total stall number of horses?", 410)]
    {
        let answer = ask(&project, question);
        assert_ne!(answer["rows"], json!([[wrong]]), "{question}: {answer}");
    }
}
