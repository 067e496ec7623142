use quern_testkit::ScratchProject;
use serde_json::{Value as Json, json};

use crate::harness::quern;

fn project(script: &str) -> ScratchProject {
    let project = ScratchProject::with_config("sources:\n  s: { kind: sqlite, database: s.db }\n");
    project.sqlite("s.db", script);
    project
}

fn column_facts(profile: &Json, fact: &str) -> Json {
    profile["tables"][0]["columns"]
        .as_array()
        .unwrap_or_else(|| panic!("{profile}"))
        .iter()
        .map(|column| column[fact].clone())
        .collect()
}

#[test]
fn a_profile_says_what_text_really_holds_and_follows_the_schema() {
    let project = project(
        "CREATE TABLE t (id INTEGER, day TEXT, price TEXT, tags TEXT, extra TEXT, code TEXT, zip TEXT);
         INSERT INTO t VALUES (1, '5 March 2019', '1,250.50', '[1]', '{''a'': 1}', '007', '90210'),
                              (2, '2020-04-17', '3', '[]', NULL, '007', '10001');",
    );
    let profile = quern(&project, &["profile", "--json"]).json();
    assert_eq!(
        column_facts(&profile, "looks_like"),
        json!([null, "date", "number", "list", "dict", null, "number"])
    );
    assert_eq!(column_facts(&profile, "nulls"), json!([0, 0, 0, 0, 1, 0, 0]));
    assert_eq!(
        profile["proposed_types"],
        json!([{ "column": "s.t.day", "type": "timestamp" }, { "column": "s.t.price", "type": "number" }])
    );

    let made_at = |arguments: &[&str]| quern(&project, arguments).json()["tables"][0]["profiled_at"].clone();
    assert_eq!(made_at(&["profile", "--json"]), profile["tables"][0]["profiled_at"]);
    assert_ne!(made_at(&["profile", "--json", "--refresh"]), profile["tables"][0]["profiled_at"]);
    project.sqlite("s.db", "ALTER TABLE t ADD COLUMN late TEXT");
    assert_eq!(column_facts(&quern(&project, &["profile", "--json"]).json(), "name")[7], "late");
}

#[test]
fn a_large_table_is_sampled_and_says_so() {
    let project = project(
        "CREATE TABLE t AS WITH RECURSIVE c(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM c WHERE n < 40000) SELECT n / 2.0 AS x FROM c",
    );
    let table = &quern(&project, &["profile", "--json"]).json()["tables"][0];
    assert_eq!(table["complete"], false);
    assert!(table["sampled_rows"].as_u64().unwrap() < 15_000, "{table}");
    assert!(
        table["columns"][0]["max"].as_f64().unwrap() > 15_000.0,
        "the sample is of the first rows alone: {table}"
    );
}

#[test]
fn one_table_of_three_thousand_is_read_alone() {
    let others: String = (1..3000)
        .map(|number| format!("CREATE TABLE ledger_{number} (id INTEGER, amount INTEGER);"))
        .collect();
    // Reading or describing this view fails.
    let broken = "CREATE VIEW ledger_0 AS SELECT * FROM missing;";
    let project = project(&format!(
        "BEGIN; {others} {broken} CREATE TABLE invoices (amount INTEGER); INSERT INTO invoices VALUES (10), (32); COMMIT;"
    ));
    let cached = || std::fs::read_dir(project.path(".quern/cache/catalog-v1")).map_or(0, Iterator::count);

    assert_eq!(
        quern(&project, &["sql", "--json", "SELECT sum(amount) FROM invoices"]).json()["rows"],
        json!([[42]])
    );
    assert_eq!(cached(), 0);
    let profile = quern(&project, &["profile", "--json", "invoices"]).json();
    assert_eq!((profile["tables"].as_array().unwrap().len(), &profile["skipped"]), (1, &json!([])));
    assert!(cached() <= 2);
}

#[test]
fn a_store_that_is_down_is_named_and_the_rest_is_profiled() {
    let project = project("CREATE TABLE t (a)");
    project.write(
        "config/tools.yaml",
        "sources:\n  s: { kind: sqlite, database: s.db }\n  gone: { kind: sqlite, database: gone.db }\n",
    );
    let run = quern(&project, &["profile"]);
    assert!(
        run.status == 0 && run.stdout.contains("s.t (0 rows)") && run.stderr.contains("gone.db"),
        "{run:?}"
    );
    let run = quern(&project, &["profile", "gone"]);
    assert!(run.status == 1 && run.stderr.contains("gone.db"), "{run:?}");
}
