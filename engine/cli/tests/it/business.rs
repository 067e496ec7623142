//! What the answers to a business's questions say, and what `quern profile` proposes for them.

use quern_testkit::ScratchProject;
use serde_json::{Value as Json, json};

use crate::harness::{ask, quern};

const MILL: &str = "
    CREATE TABLE flours (id INTEGER PRIMARY KEY, name TEXT);
    INSERT INTO flours VALUES (1, 'Rye'), (2, 'Spelt'), (3, 'Oat');
    CREATE TABLE customers (id INTEGER PRIMARY KEY, name TEXT, town TEXT);
    INSERT INTO customers VALUES (1, 'Ash', 'Ely'), (2, 'Birch', 'Diss');
    CREATE TABLE orders (id INTEGER PRIMARY KEY, customer_id INT REFERENCES customers, order_date DATE, shipped_date DATE);
    INSERT INTO orders VALUES (1, 1, '2023-12-01', '2023-12-03'), (2, 1, '2024-02-02', '2024-02-06'),
        (3, 2, '2024-02-20', NULL), (4, 2, '2024-03-04', '2024-03-13');
    CREATE TABLE lines (order_id INT REFERENCES orders, flour_id INT REFERENCES flours, quantity INT, unit_price INT);
    INSERT INTO lines VALUES (1, 1, 5, 10), (2, 1, 10, 10), (3, 2, 4, 5), (4, 1, 2, 10), (4, 2, 4, 5), (4, 3, 1, 5);
    CREATE TABLE targets (flour_id INT REFERENCES flours, month DATE, goal INT);
    INSERT INTO targets VALUES (1, '2023-12-01', 400), (1, '2024-02-01', 90), (2, '2024-03-01', 50);
    CREATE TABLE stock_snapshots (flour_id INT REFERENCES flours, taken_on DATE, balance INT);
    INSERT INTO stock_snapshots VALUES (1, '2024-01-31', 7), (2, '2024-01-31', 8), (1, '2024-02-29', 1), (2, '2024-02-29', 2);";

const DECLARED: &str = "
datasets:
  mill:
    sources: [mill]
    tables: { mill.orders: { date: order_date } }
    metrics:
      revenue: { sql: 'sum(mill.lines.quantity * mill.lines.unit_price)' }
      budget: { sql: 'sum(mill.targets.goal)' }
      attainment: { sql: revenue / budget }";

fn mill(declared: &str) -> ScratchProject {
    let project = ScratchProject::with_config(&format!(
        "sources:\n  mill: {{ kind: sqlite, database: mill.db }}\n{declared}"
    ));
    project.sqlite("mill.db", MILL);
    project
}

fn words(answer: &Json) -> &str {
    answer["answer"].as_str().unwrap()
}

#[test]
fn each_kind_gets_its_rows() {
    let project = mill(DECLARED);
    for (question, rows) in [
        (
            "revenue and budget by flour in 2024",
            json!([["Oat", 5, null], ["Rye", 120, 90], ["Spelt", 40, 50]]),
        ),
        ("budget against actuals in 2024", json!([[140, 165, 25]])),
        (
            "month over month change in revenue in 2024",
            json!([["2024-01-01", -50], ["2024-02-01", 120], ["2024-03-01", -75]]),
        ),
        ("monthly revenue in 2024", json!([["2024-02-01", 120], ["2024-03-01", 45]])),
        ("average days from order to shipping", json!([[5.0]])),
        ("What is the total balance?", json!([[3]])),
        ("customers who bought Rye but never Oat", json!([["Ash"]])),
    ] {
        let answer = ask(&project, question);
        assert_eq!(answer["rows"], rows, "{question}: {answer}");
    }
}

#[test]
fn a_filter_that_reaches_only_one_fact_table_gives_no_answer() {
    let project = mill(DECLARED);
    for question in ["revenue and budget for Ely", "attainment by town"] {
        let answer = ask(&project, question);
        assert_ne!(answer["status"], "answered", "{question}: {answer}");
    }
}

#[test]
fn a_tempting_reading_is_never_the_answer() {
    let project = mill(DECLARED);
    for (question, rows) in [
        ("Did Spelt bring in more revenue than Rye in 2024?", json!([[false]])),
        ("did we beat the revenue budget in 2024", json!([[true]])),
        ("revenue by rye breed", json!(null)),
    ] {
        let answer = ask(&project, question);
        assert!(answer["status"] != "answered" || answer["rows"] == rows, "{question}: {answer}");
    }
}

#[test]
fn a_fall_is_broken_down_and_called_arithmetic() {
    let answer = ask(&mill(DECLARED), "Why did revenue fall in March?");
    assert!(words(&answer).contains("fell by 75, from 120 to 45"), "{answer}");
    assert!(words(&answer).contains("This is arithmetic"), "{answer}");
    assert!(
        answer["rows"].as_array().unwrap().contains(&json!(["flour name", "Rye", 100, 20, -80])),
        "{answer}"
    );
}

#[test]
fn growth_from_zero_and_an_incomplete_period_are_said() {
    let project = mill(DECLARED);
    let answer = ask(&project, "revenue growth from January 2024 to February 2024");
    assert!(answer["rows"] == json!([[null]]) && words(&answer).contains("started from zero"), "{answer}");
    let answer = ask(&project, "revenue by year");
    assert!(
        words(&answer).contains("2024-12-31 is incomplete: the data in mill.orders ends on 2024-03-04"),
        "{answer}"
    );
    assert!(!words(&ask(&project, "revenue in February 2024")).contains("incomplete"));
}

#[test]
fn groups_that_overlap_are_said_to() {
    let answer = ask(&mill(DECLARED), "How many orders are there for each flour?");
    assert!(answer["assumptions"].to_string().contains("shares to over 100%"), "{answer}");
}

#[test]
fn an_undeclared_revenue_is_offered_and_never_assumed() {
    let project = mill("");
    let offers = || {
        let answer = ask(&project, "What is the total revenue?");
        assert_eq!(answer["status"], "needs_clarification", "{answer}");
        assert!(answer["options"].to_string().contains("unit price times quantity"), "{answer}");
    };
    offers();
    let run = quern(&project, &["profile", "--write"]);
    assert!(run.stdout.contains("the one that is named for the table"), "{run:?}");
    let written = std::fs::read_to_string(project.path("config/tools.yaml")).unwrap();
    for declared in ["date: order_date", "label: [name]", "sum(mill.lines.unit_price * mill.lines.quantity)"]
    {
        assert!(written.contains(declared), "{written}");
    }
    offers();
    assert_eq!(ask(&project, "unit price times quantity in 2024")["rows"], json!([[165]]));
    assert_eq!(quern(&project, &["profile", "--write", "--json"]).json()["files_changed"], json!([]));
}

#[test]
fn what_is_suggested_is_answered() {
    let project = mill(DECLARED);
    let suggested = ask(&project, "What can I ask?")["rows"].as_array().unwrap().clone();
    assert!(suggested.len() >= 6, "{suggested:?}");
    for question in suggested.iter().take(6).map(|row| row[0].as_str().unwrap()) {
        assert_eq!(ask(&project, question)["status"], "answered", "{question}");
    }
}
