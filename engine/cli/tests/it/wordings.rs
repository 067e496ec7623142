//! Wordings that have a tempting wrong reading, on data where that reading gives other rows.

use quern_testkit::ScratchProject;
use serde_json::json;

use crate::harness::ask;

const FERRIES: &str = "
    CREATE TABLE captains (captain_id INTEGER PRIMARY KEY, name TEXT, is_active INT, bonus INT,
        mentor_id INTEGER REFERENCES captains);
    INSERT INTO captains VALUES (1, 'Ash', 1, 300, NULL), (2, 'Birch', 0, 500, 1), (3, 'Cedar', 1, 100, 1);
    CREATE TABLE ferries (ferry_id INTEGER PRIMARY KEY, name TEXT, captain_id INTEGER REFERENCES captains,
        status TEXT, port TEXT, fuel TEXT, year_built INT, power_kw INT, crew INT);
    INSERT INTO ferries VALUES (1, 'Gull', 1, 'operating', 'Oban', 'Diesel', 1990, 400, 6),
        (2, 'Tern', 2, 'operating', 'Oban', 'Battery', 2020, 200, 6),
        (3, 'Skua', 3, 'retired', 'Uig', 'Diesel', 1970, 900, 3);
    CREATE TABLE permits (permit_id INTEGER PRIMARY KEY, captain_id INTEGER REFERENCES captains, status TEXT);
    INSERT INTO permits VALUES (1, 1, 'lapsed'), (2, 1, 'lapsed'), (3, 2, 'active'), (4, 3, 'lapsed');
    CREATE TABLE crossings (crossing_id INTEGER PRIMARY KEY, ferry_id INTEGER REFERENCES ferries, route TEXT,
        crossing_date TEXT, duration_minutes INT);
    INSERT INTO crossings VALUES (1, 1, 'North', '2024-02-10T09:00:00+00:00', 60),
        (2, 1, 'South', '2024-03-10T09:00:00+00:00', 70), (3, 2, 'East', '2024-05-01T12:00:00+09:00', 110),
        (4, 3, 'West', '2024-05-01T08:00:00-05:00', 40);";

fn ferries() -> ScratchProject {
    let project = ScratchProject::with_config("sources: { line: { kind: sqlite, database: line.db } }");
    project.sqlite("line.db", FERRIES);
    project
}

fn assert_all_end_as(status: &str, questions: &[&str]) {
    let project = ferries();
    for question in questions {
        let answer = ask(&project, question);
        assert_eq!(answer["status"], status, "{question}: {answer}");
    }
}

#[test]
fn times_with_offsets_are_ordered_as_moments() {
    let answer = ask(&ferries(), "What is the route of the latest crossing?");
    assert_eq!(answer["rows"], json!([["West"]]), "{answer}");
    assert!(answer["assumptions"].to_string().contains("midnight in UTC"), "{answer}");
}

#[test]
fn a_wording_with_one_reading_gets_its_rows() {
    let project = ferries();
    for (question, rows) in [
        ("How many active permits are there?", json!([[1]])),
        ("What is the total power of operating ferries?", json!([[600]])),
        ("What is the total power in kW of ferries?", json!([[1500]])),
        ("What is the year built of Gull?", json!([[1990]])),
        ("In which year was Tern built?", json!([[2020]])),
        ("How many crossings were there by April 2024?", json!([[2]])),
        ("What is the biggest bonus we've offered captains?", json!([[500]])),
        ("Which ferries have more than 100 minutes of crossings in total?", json!([["Gull"], ["Tern"]])),
        ("How many crossings have a duration over 1.5 hours?", json!([[1]])),
        ("How many captains have a mentor?", json!([[2]])),
        ("How many inactive captains are there?", json!([[1]])),
        ("Which ports have Diesel but never Battery?", json!([["Uig"]])),
    ] {
        let answer = ask(&project, question);
        assert_eq!(answer["rows"], rows, "{question}: {answer}");
    }
}

#[test]
fn a_wording_with_readings_that_differ_is_asked_about() {
    assert_all_end_as(
        "needs_clarification",
        &[
            "How many crossings were there by March 2024?",
            "How many crossings were there through March 2024?",
            "How many crew are there?",
            "How many ferries are leased?",
        ],
    );
}

#[test]
fn a_wording_that_the_planner_cannot_place_is_declined() {
    assert_all_end_as(
        "refused",
        &["What is the average power of leased ferries?", "Which ferry is the most splendid?"],
    );
}

#[test]
fn a_word_that_may_be_a_condition_is_never_passed_over() {
    let project = ferries();
    for question in [
        "How many crossings were completed?",
        "How many completed crossings are there?",
        "How many crossings were made in the rain?",
        "Which captains wore a helmet?",
        "How many ferries are there for each port fuel?",
        "How much did Gull cost?",
    ] {
        let answer = ask(&project, question);
        assert_ne!(answer["status"], "answered", "{question}: {answer}");
    }
}
