//! Sheets with a column for each month, declared as one long table.

use quern_testkit::ScratchProject;
use quern_testkit::workbooks::sheets;
use serde_json::{Value as Json, json};

use crate::harness::{ask, quern};

const YEARS: [(&str, &str); 2] = [
    ("2023", "Plan\n\nLine|Jan|Feb|Mar|Total\nTea|11|12|13|36\nCocoa|25|21|29|75\nTotal|36|33|42|111"),
    ("Plan 2024", "Line|January|Febr.|MÄRZ|Total\nTea|1.5|2|4|7.5\nCocoa|7||9|99"),
];
const MONTHS: &str = "SELECT string_agg(DISTINCT strftime(month, '%Y-%m'), ' ' ORDER BY strftime(month, '%Y-%m')) FROM plan.budget";

fn project(drawings: &[(&str, &str)], keys: &str) -> ScratchProject {
    let project = ScratchProject::with_config(&format!(
        "sources: {{ plan: {{ kind: files, path: plan.xlsx, read: {{ unpivot: {{ budget: {{ value: target, {keys} }} }} }} }} }}"
    ));
    project.write("plan.xlsx", sheets(drawings));
    project
}

fn sql(project: &ScratchProject, sql: &str) -> Json {
    quern(project, &["sql", sql, "--json"]).json()
}

#[test]
fn each_cell_is_a_row_and_no_total_is_one() {
    let project = project(&YEARS, "");
    let answer =
        sql(&project, "SELECT year(month), sum(target), count(*) FROM plan.budget GROUP BY 1 ORDER BY 1");
    assert_eq!(answer["rows"], json!([[2023, 111.0, 6], [2024, 23.5, 6]]), "{answer}");
    let assumed = answer["assumptions"].to_string();
    for note in ["`Total` in E3", "`budget__summary`", "Plan 2024: the file's own total in E3 is not"] {
        assert!(assumed.contains(note), "{note}: {assumed}");
    }
    assert_eq!(sql(&project, "SELECT sum(target) FROM plan.budget__summary")["rows"], json!([[111]]));
    assert_eq!(sql(&project, "FROM plan.plan_2023")["error"]["code"], "unknown_table");
}

#[test]
fn an_answer_names_the_cells_that_it_used() {
    let project = project(&YEARS, "");
    // One cell from each of two neighbouring rows is no run of rows.
    let answer = sql(&project, "SELECT sum(target) FROM plan.budget WHERE target IN (11, 21)");
    assert_eq!(answer["sources"][0]["cells"], json!(["B4", "C5"]), "{answer}");
    let answer = ask(&project, "What is the total target for Tea in 2023?");
    assert_eq!(answer["rows"][0][0], 36.0, "{answer}");
    let cells = json!({ "file": "plan.xlsx", "sheet": "2023", "upload_id": null, "cells": ["B4", "C4", "D4"], "cell_count": 3 });
    assert_eq!(answer["sources"], json!([cells]));
}

#[test]
fn months_and_years_are_read_as_people_write_them() {
    for (sheet, header, keys, months) in [
        ("Plan", "Line|Nov-23|Dec-23|Jan-24", "", "2023-11 2023-12 2024-01"),
        ("Plan", "Line|2023-11|12/2023|2024M01", "", "2023-11 2023-12 2024-01"),
        ("Plan", "Line|2023-11-30|2023-12-31|2024-01-31", "", "2023-11 2023-12 2024-01"),
        ("Plan", "Line|01/10/2023|01/11/2023|01/12/2023", "", "2023-10 2023-11 2023-12"),
        ("Plan", "Line|10/1/2023|11/1/2023|12/1/2023", "", "2023-10 2023-11 2023-12"),
        ("Plan", "|2023|<|2024\nLine|Nov|Dec|Jan", "", "2023-11 2023-12 2024-01"),
        ("Plan", "Targets for 2023\n\nLine|janv.|fevrier|août", "", "2023-01 2023-02 2023-08"),
        ("2023", "Line|M01|M02|Month 3", "", "2023-01 2023-02 2023-03"),
        ("2023-24", "Line|Nov|Dec|Jan", "", "2023-11 2023-12 2024-01"),
        ("FY24", "Line|Nov|Dec|Jan", "fiscal_year: ends", "2023-11 2023-12 2024-01"),
        ("Plan", "Line|Nov|Dec|Jan", "year: 2023", "2023-11 2023-12 2024-01"),
        (
            "2023",
            "Line|I|II|III",
            "months: [I, II, III, IV, V, VI, VII, VIII, IX, X, XI, XII]",
            "2023-01 2023-02 2023-03",
        ),
        ("2023", "Line|Jan plan|Jan actual|Feb plan", "skip: ['*actual']", "2023-01 2023-02"),
        ("2023", "Code|Jan|Feb|Q1", "", "2023-01 2023-02"),
    ] {
        let answer =
            sql(&project(&[(sheet, &format!("{header}\nTea|11|17|13\nCocoa|25|21|39"))], keys), MONTHS);
        assert_eq!(answer["rows"], json!([[months]]), "{header}: {answer}");
    }
    let by_row = project(&[("Plan", "Line|Year|Jan|Feb\nTea|2023|1|2\nTea|2024|3|5")], "");
    assert_eq!(sql(&by_row, MONTHS)["rows"], json!([["2023-01 2023-02 2024-01 2024-02"]]));
}

#[test]
fn what_would_be_a_guess_is_an_error_with_its_cell() {
    for (sheet, header, said) in [
        ("2023", "Line|Jan|Fbe|Mar", "plan.xlsx, 2023: `Fbe` in C1 is neither a month nor a total"),
        ("2023", "Line|Price|Jan|Feb", "`Price` in B1 is neither"),
        (
            "2023",
            "Line|Jan plan|Jan actual|Feb",
            "`Jan plan` in B1 and `Jan actual` in C1 are the same month",
        ),
        ("Plan", "Line|Jan|Feb|Mar", "`Jan` in B1 has no year"),
        ("2023", "Line|Nov|Dec|Jan", "from `Nov` in B1 to `Jan` in D1 may not all be in 2023"),
        ("Plan", "Line|Jan 31|Feb 28|Mar 31", "may be a year or a day"),
        ("2023", "Line|North|South|East", "plan.xlsx, 2023 A1:D3: no header names a month"),
    ] {
        let answer =
            sql(&project(&[(sheet, &format!("{header}\nTea|11|17|13\nCocoa|25|21|39"))], ""), MONTHS);
        assert!(
            answer["error"]["message"].as_str().is_some_and(|it| it.contains(said)),
            "{header}: {answer}"
        );
    }
    let project = project(&[("2023", "Line|Jan|Feb\nTea|1|2\nMint|4|8\nCocoa|7|ask Ann")], "");
    let answer = sql(&project, "SELECT sum(target) FROM plan.budget");
    assert!(
        answer["error"]["message"].to_string().contains("plan.xlsx, 2023: C4 holds `ask Ann`"),
        "{answer}"
    );
}

#[test]
fn sheets_with_the_same_months_are_added_only_when_that_is_declared() {
    let drawings = [("North 2023", "Line|Jan|Feb\nTea|1|2"), ("South 2023", "Line|Jan|Feb\nTea|10|20")];
    let total = |keys| sql(&project(&drawings, keys), "SELECT sum(target) FROM plan.budget");
    assert!(total("")["error"]["message"].to_string().contains("are both January 2023"), "{}", total(""));
    assert_eq!(total("sheet_column: region")["rows"], json!([[33]]));
    let north = total("from: ['north*']");
    assert_eq!(north["rows"], json!([[3]]));
    assert!(north["assumptions"].to_string().contains("lacks the file's other tables: `plan_south_2023`"));
}

#[test]
fn a_file_for_each_year_is_stacked() {
    let project = ScratchProject::with_config(
        "sources: { plan: { kind: files, path: plans, union: true, read: { unpivot: { budget: {} } } } }",
    );
    project.write("plans/plan_2023.csv", "Line;Jan;Feb\nTea;1,5;2\n");
    project.write("plans/plan_2024.csv", "Line,Jan,Feb\nTea,3,4\n");
    let answer = sql(&project, "SELECT year(month), sum(value) FROM plan.budget GROUP BY 1 ORDER BY 1");
    assert_eq!(answer["rows"], json!([[2023, 3.5], [2024, 7.0]]), "{answer}");
}
