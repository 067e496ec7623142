use quern_testkit::ScratchProject;
use serde_json::json;

use crate::harness::quern;

fn project(declarations: &str) -> ScratchProject {
    let sources = "sources:\n  a: { kind: sqlite, database: a.db }\n  b: { kind: sqlite, database: b.db }\n";
    let project = ScratchProject::with_config(&format!(
        "{sources}datasets:\n  d:\n    sources: [a, b]\n{declarations}"
    ));
    project.sqlite("a.db", "CREATE TABLE staff (id TEXT, note TEXT, salary INTEGER); CREATE TABLE log (x); INSERT INTO staff VALUES ('e1', 'from York', 987654), ('e2', 'from Hull', 876543);");
    project.sqlite(
        "b.db",
        "CREATE TABLE shift (staff_ref TEXT); CREATE TABLE log (y); INSERT INTO shift VALUES ('#1'), ('#2');",
    );
    project
}

#[test]
fn what_is_hidden_is_in_no_query_profile_or_hint() {
    let project = project(
        "    hide: [a.staff.salary, a.staff.note, b.log]\n    columns:\n      a.staff.town: { extract: { from: note, pattern: 'from (.*)' } }\n",
    );
    assert_eq!(
        quern(&project, &["sql", "--json", "FROM staff ORDER BY id"]).json()["rows"],
        json!([["e1", "York"], ["e2", "Hull"]])
    );
    // With its twin hidden, the bare name is unique.
    assert_eq!(quern(&project, &["sql", "SELECT x FROM log"]).status, 0);
    for sql in
        ["SELECT salary FROM staff", "SELECT id FROM staff WHERE SALARY > 0", "FROM b.log", "FROM b.main.LOG"]
    {
        assert_eq!(quern(&project, &["sql", sql]).status, 1, "{sql}");
    }
    let shown = [
        quern(&project, &["profile", "--json"]).stdout,
        quern(&project, &["sql", "SELECT salery FROM staff"]).stderr,
    ]
    .concat();
    assert!(
        !shown.contains("salary") && !shown.contains("987654") && !shown.contains("from York"),
        "{shown}"
    );
}

#[test]
fn a_mistaken_declaration_suggests_no_hidden_column() {
    let project = project("    hide: [a.staff.salary]\n    columns:\n      a.staff.salery: { unit: kg }\n");
    let error = &quern(&project, &["sql", "--json", "FROM staff"]).json()["error"];
    assert!(error["code"] == "invalid_config" && !error.to_string().contains("salary"), "{error}");
    assert!(quern(&project, &["check", "--json"]).stdout.contains("salary"));
}

#[test]
fn a_bare_name_of_two_tables_names_both() {
    let error = &quern(&project(""), &["sql", "--json", "FROM log"]).json()["error"];
    assert_eq!(
        (&error["code"], &error["hint"]),
        (&json!("ambiguous_name"), &json!("write `a.log` or `b.log`"))
    );
}

#[test]
fn check_holds_every_declaration_against_the_stores() {
    let project = project(
        "    links:
      - { from: b.shift.staff_rf, to: a.staff.id }
      - { from: b.shift.staff_ref, to: a.staff.id }
    columns:
      a.stuff.id: { unit: kg }
      a.staff.town: { extract: { from: note, pattern: 'in (.*)' } }
    hide: [a.staff.wage]
    metrics:
      pay: { sql: sum(a.staff.salry) }
",
    );
    let report = quern(&project, &["check", "--json"]).json();
    let lines = |kind: &str| {
        report[kind]
            .as_array()
            .unwrap()
            .iter()
            .map(|problem| problem["line"].as_u64().unwrap())
            .collect::<std::collections::BTreeSet<_>>()
    };
    assert_eq!(
        (lines("problems"), lines("warnings")),
        ([8, 11, 13, 15].into(), [9, 12].into()),
        "{report:#}"
    );
    for hint in ["`staff_ref`", "`salary`", "normalize: [strip-prefix, trim]"] {
        assert!(report.to_string().contains(hint), "{hint} is not in {report:#}");
    }
}
