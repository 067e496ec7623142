//! A dataset that takes its definitions from a dbt project.

use quern_testkit::ScratchProject;
use serde_json::{Value as Json, json};

use crate::harness::{Server, quern};

const METRICS: &str = include_str!("metrics.yml");

/// `more` is further keys of the dataset.
fn ferry(path: &str, more: &str) -> ScratchProject {
    let project = ScratchProject::with_config(&format!(
        "sources: {{ ferry: {{ kind: duckdb, database: ferry.duckdb }} }}\n\
         datasets:\n  line:\n    sources: [ferry]\n    dbt: {{ path: {path}, source: ferry }}\n    {more}"
    ));
    project.duckdb("ferry.duckdb", include_str!("ferry.sql"));
    for (file, content) in [
        ("dbt_project.yml", "{ name: ferry, model-paths: [marts], vars: { currency: crowns } }"),
        ("marts/models.yml", include_str!("models.yml")),
        ("marts/metrics.yml", METRICS),
        ("marts/fuel/tanks.yml", include_str!("tanks.yml")),
        ("marts/riders.sql", "{{ config(materialized='table', alias='dim_riders') }} SELECT 1"),
        ("marts/docs.md", "{% docs tickets %}\nOne row for each sale.\n{% enddocs %}"),
        ("target/manifest.json", include_str!("manifest.json")),
    ] {
        project.write(&format!("dbt/{file}"), content);
    }
    project
}

/// The last cell of each row, in the order of the rows' groups.
async fn figures(server: &Server, question: &str) -> Vec<f64> {
    let mut answer = server.post("/query", json!({ "question": question })).await.1;
    // How sure the planner is of its first reading is not under test here.
    if answer["status"] == "needs_clarification" {
        answer =
            server.post("/query", json!({ "question": "1", "session_id": answer["session_id"] })).await.1;
    }
    assert_eq!(answer["status"], "answered", "{question}: {answer}");
    let mut rows: Vec<Vec<Json>> = serde_json::from_value(answer["rows"].clone()).unwrap();
    rows.sort_by_key(|row| row[0].to_string());
    let number = |cell: &Json| cell.as_f64().or_else(|| cell.as_str()?.parse().ok());
    rows.iter().filter_map(|row| number(row.last()?)).map(|it| (it * 1000.0).round() / 1000.0).collect()
}

fn named<'a>(items: &'a Json, name: &str) -> &'a Json {
    items.as_array().unwrap().iter().find(|item| item["name"] == name).unwrap()
}

fn links(dataset: &Json) -> Vec<String> {
    let ends = |link: &Json| format!("{} {}", link["from"][0], link["to"][0]).replace('"', "");
    dataset["links"].as_array().unwrap().iter().map(ends).collect()
}

fn findings(report: &Json, kind: &str) -> Vec<String> {
    let line = |it: &Json| format!("{}:{}: {}", it["file"], it["line"], it["message"]).replace('"', "");
    report[kind].as_array().unwrap().iter().map(line).collect()
}

#[tokio::test]
async fn metrics_of_every_type_are_answered() {
    let project = ferry("dbt", "");
    let server = Server::start(&project).await;
    let cases: &[(&str, &[f64])] = &[
        ("takings", &[110.0]),
        ("turnover by month", &[30.0, 80.0]),
        ("takings by membership", &[65.0, 40.0, 5.0]),
        ("named_tickets", &[4.0]),
        ("travellers", &[3.0]),
        ("parties", &[2.0]),
        ("upper_fare", &[39.0]),
        ("westerly", &[55.0]),
        ("opening", &[30.0]),
        ("forfeits", &[0.0]),
        ("loyalty", &[0.381]),
        ("kept", &[90.0]),
        ("momentum by month", &[30.0, 50.0]),
        ("accrual by month", &[10.0, 30.0]),
        ("reserve by month", &[130.0, 60.0]),
        ("burden by month", &[12.0, 16.0]),
        ("surplus by month", &[20.0, 76.0]),
    ];
    for (question, expected) in cases {
        assert_eq!(figures(&server, question).await, *expected, "{question}");
    }
}

#[tokio::test]
async fn what_the_dataset_declares_wins() {
    let own = "columns: { ferry.main.tickets.SEATS: { description: Mine. } }
    links: [{ from: ferry.tickets.rider_id, to: ferry.dim_riders.id, normalize: strip-prefix }]
    metrics: { Forfeits: { sql: max(ferry.tickets.fare) } }";
    let project = ferry("dbt", own);
    let dataset = Server::start(&project).await.get("/datasets/line").await.1;
    let tickets = named(&dataset["tables"], "ferry.tickets");
    assert_eq!(tickets["description"], "One row for each sale.");
    assert_eq!(named(&tickets["columns"], "fare")["description"], "In crowns.");
    assert_eq!(named(&tickets["columns"], "seats")["description"], "Mine.");
    let riders = named(&dataset["tables"], "ferry.dim_riders");
    assert_eq!(named(&riders["columns"], "tier_cd")["synonyms"], json!(["tier", "Membership"]));
    let expected = [
        "ferry.tickets.rider_id ferry.dim_riders.id",
        "ferry.dim_riders.town_id ferry.towns.town_id",
        "ferry.tanks.town_id ferry.towns.town_id",
    ];
    assert_eq!(links(&dataset), expected);
    assert_eq!(dataset["links"][0]["normalize"], json!(["strip-prefix"]));
    assert_eq!(dataset["terms"], json!({ "is_party": "ferry.tickets.seats > 1" }));
    assert_eq!(dataset["metrics"]["forfeits"], Json::Null);
    assert_eq!(dataset["metrics"]["kept"], r#""takings" - "kept__refunds" + "Forfeits""#);
}

#[tokio::test]
async fn check_names_what_is_left_out_and_the_rest_is_served() {
    let project = ferry("dbt", "");
    project.write("dbt/marts/left_out.yml", include_str!("left_out.yml"));
    let report = quern(&project, &["check", "--json"]).json();
    assert_eq!(report["ok"], true, "{report}");
    let warnings = findings(&report, "warnings");
    let expected = [
        ("left_out.yml:2: the metric `returns`", "`conversion`"),
        ("left_out.yml:3: the metric `growth`", "`offset_window`"),
        ("`growth_share`", "it rests on `growth`"),
        ("`regulars`", "tests the metric `takings`"),
        ("`misspelt`", "`filters` is unknown"),
        ("`lost`", "`rider__age` is nothing"),
        ("`nested`", "subquery"),
        ("the metric `hen`", "hen -> egg -> hen"),
        ("the metric `egg`", "egg -> hen -> egg"),
        ("`hourly`", "by the `hour`"),
        ("`late`", "the days of a cumulative metric"),
        ("`west_reserve`", "changes which date"),
        ("the description of `towns`", "env_var"),
        ("left_out.yml:21: what is said of `ferry.towns.mayor`", "mayor"),
        ("left_out.yml:24: the link from `ferry.towns.town_id`", "counties"),
        ("test of `towns.town_id`", "only where"),
        ("the dimension `band`", "computed"),
    ];
    for (what, why) in expected {
        assert!(warnings.iter().any(|it| it.contains(what) && it.contains(why)), "{what}: {warnings:#?}");
    }
    assert_eq!(warnings.len(), expected.len(), "{warnings:#?}");

    let server = Server::start(&project).await;
    let metrics = &server.get("/datasets/line").await.1["metrics"];
    assert!(["growth", "growth_share", "retired"].iter().all(|name| metrics[name].is_null()), "{metrics}");
    let run = quern(&project, &["sql", "SELECT name FROM ferry.towns"]);
    assert_eq!(run.status, 0, "{run:?}");
}

#[test]
fn a_filter_is_left_out_where_its_way_is_not_the_only_one() {
    let project = ferry("dbt", "links: [{ from: ferry.tickets.seats, to: ferry.towns.town_id }]");
    let warnings = findings(&quern(&project, &["check", "--json"]).json(), "warnings");
    assert!(
        warnings.iter().any(|it| it.contains("`westerly`") && it.contains("several ways")),
        "{warnings:#?}"
    );
}

#[test]
fn mistakes_have_their_file_and_line() {
    let problems =
        |project: &ScratchProject| findings(&quern(project, &["check", "--json"]).json(), "problems");
    assert_eq!(problems(&ferry("nowhere", "")), ["config/tools.yaml:5: `nowhere` does not exist"]);
    assert!(problems(&ferry("config", ""))[0].contains("describes no dbt models"));

    let project = ferry("dbt", "");
    project.write("dbt/marts/fuel/tanks.yml", include_str!("tanks.yml").replace("litres", "gallons"));
    let found = problems(&project);
    assert!(
        found[0].starts_with("dbt/marts/fuel/tanks.yml:11:") && found[0].contains("gallons"),
        "{found:#?}"
    );
}

#[tokio::test]
async fn a_manifest_is_read_and_followed() {
    let project = ferry("dbt/target/manifest.json", "");
    let server = Server::start(&project).await;
    let dataset = server.get("/datasets/line").await.1;
    assert_eq!(links(&dataset), ["ferry.tickets.rider_id ferry.dim_riders.id"]);
    assert_eq!(named(&dataset["tables"], "ferry.dim_riders")["description"], "People with an account.");
    let refunded = include_str!("manifest.json").replace("'used'", "'refunded'");
    let why = server.rejects(|| project.write("dbt/target/manifest.json", &refunded[..200])).await;
    assert!(why.contains("manifest.json") && why.contains("dbt parse"), "{why}");
    assert_eq!(figures(&server, "momentum by month").await, [10.0, 5.0]);
    server.applies(|| project.write("dbt/target/manifest.json", &refunded)).await;
    assert_eq!(figures(&server, "takings").await, [20.0]);
}

#[tokio::test]
async fn a_change_to_the_folder_is_reloaded() {
    let project = ferry("dbt", "");
    let server = Server::start(&project).await;
    let has = async |metric: &str| server.get("/datasets/line").await.1["metrics"][metric].is_string();
    let why = server.rejects(|| project.write("dbt/marts/new/more.yml", "metrics:\n\t- name")).await;
    assert!(why.starts_with("dbt/marts/new/more.yml:2"), "{why}");
    let more = "metrics: [{ name: double, type: derived, expr: 2 * takings, input_metrics: [takings] }]";
    server.applies(|| project.write("dbt/marts/new/more.yml", more)).await;
    assert!(has("double").await);
    server
        .applies(|| {
            project.write("dbt/marts/metrics.yml", METRICS.replace("name: takings, label", "name: x, label"))
        })
        .await;
    assert!(has("x").await && !has("double").await);
}
