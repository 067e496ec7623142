//! `init`, `ask`, `sql` and `check`: what they print and how they exit.

use quern_testkit::ScratchProject;
use serde_json::json;

use crate::harness::{self, demo, quern};

const LEEDS: &str = "What is the average rating of shops in Leeds?";

#[test]
fn the_demo_answers_across_two_stores_with_no_server_or_model() {
    let project = demo();
    let by_hand = "SELECT avg(rating) FROM review WHERE shop_ref IN ('shopref_1', 'shopref_2', 'shopref_3', 'shopref_4')";
    let expected = quern(&project, &["sql", by_hand, "--json"]).json()["rows"][0][0].as_f64().unwrap();

    let run = quern(&project, &["ask", LEEDS, "--json"]);
    let answer = run.json();
    assert_eq!((run.status, &answer["status"]), (0, &json!("answered")), "{run:?}");
    assert!((answer["rows"][0][0].as_f64().unwrap() - expected).abs() < 1e-9);
    assert!(answer["assumptions"].to_string().contains("strip-prefix"));
    let reads =
        answer["trace"]["steps"].as_array().unwrap().iter().filter_map(|step| step["source"].as_str());
    assert_eq!(reads.collect::<std::collections::BTreeSet<_>>(), ["ratings", "shops"].into());
    assert_eq!(quern(&project, &["check"]).status, 0);
}

#[test]
fn init_overwrites_nothing() {
    let project = ScratchProject::with_config("sources: {}");
    let run = quern(&project, &["init", "."]);
    assert_eq!(run.status, 2);
    assert!(run.stderr.contains("tools.yaml exists already"), "{run:?}");
    assert_eq!(project.read("config/tools.yaml"), "sources: {}");
    assert!(!project.root().join("data").exists());
}

#[test]
fn common_flags_go_before_or_after_the_subcommand() {
    let (project, elsewhere) = (demo(), ScratchProject::empty());
    let folder = project.root().to_str().unwrap();
    for arguments in [
        ["--project", folder, "--json", "sql", "SELECT 1"],
        ["sql", "SELECT 1", "--json", "--project", folder],
    ] {
        assert_eq!(quern(&elsewhere, &arguments).json()["rows"], json!([[1]]));
    }
}

#[test]
fn each_kind_of_ending_has_its_status_and_one_json_document() {
    let project = demo();
    let cases: [(&[&str], i32, &str); 7] = [
        (&["sql", "SELECT nme FROM shop"], 1, "unknown_column"),
        (&["sql", "DELETE FROM shop"], 3, "not_read_only"),
        (&["ask", "What is the average humidity of shops in Leeds?"], 3, "not_understood"),
        (&["sql", "SELECT 1", "--dataset", "retial"], 2, "unknown_dataset"),
        (&["sql", "SELECT 1", "--config", "absent.yaml"], 2, "invalid_config"),
        (&["sql", "SELECT 1", "--format", "csv"], 2, "invalid_request"),
        (&["ask", LEEDS, "--mode", "psychic"], 2, "invalid_request"),
    ];
    for (arguments, status, code) in cases {
        let run = quern(&project, &[arguments, &["--json"]].concat());
        assert_eq!(
            (run.status, &run.json()["error"]["code"]),
            (status, &json!(code)),
            "{arguments:?}: {run:?}"
        );
    }
}

#[test]
fn strict_turns_a_failed_check_into_status_3_and_keeps_the_rows() {
    let project = demo();
    let misspelt = "SELECT count(*) FROM shop WHERE category = 'bakry'";
    assert_eq!(quern(&project, &["sql", misspelt]).status, 0);
    let run = quern(&project, &["sql", misspelt, "--strict", "--json"]);
    assert_eq!((run.status, &run.json()["rows"]), (3, &json!([[0]])));
}

#[test]
fn a_statement_may_start_with_a_comment_or_come_from_stdin() {
    let project = demo();
    assert_eq!(quern(&project, &["sql", "-- note\nSELECT 2 AS n", "--format", "csv"]).stdout, "n\n2\n");
    project.write("query.sql", "\u{feff}SELECT 3 AS n;\r\n");
    let file = std::fs::File::open(project.path("query.sql")).unwrap();
    let run =
        harness::finish(harness::command(&project).args(["sql", "-", "--output", "out.csv"]).stdin(file));
    assert_eq!((run.status, project.read("out.csv").as_str()), (0, "n\n3\n"));
}

#[test]
fn text_from_data_cannot_drive_the_terminal() {
    let run = quern(&demo(), &["sql", "SELECT chr(27) || '[2J' AS text"]);
    assert!(run.stdout.contains("[2J") && !run.stdout.contains('\u{1b}'), "{run:?}");
}

#[test]
fn check_reports_written_and_live_mistakes_together() {
    let project = demo();
    let settings = project
        .read("config/tools.yaml")
        .replace("to: shops.shop.shop_id", "to: shops.shop.shopid")
        .replace("synonyms: [town]", "synonym: [town]")
        .replace("sources:\n", "sources:\n  gone: { kind: sqlite, database: data/gone.db }\n");
    project.write("config/tools.yaml", &settings);
    let line_of = |text: &str| settings.lines().position(|line| line.contains(text)).unwrap() + 1;

    let run = quern(&project, &["check"]);
    assert_eq!(run.status, 2);
    for (mistake, fix) in [("shop.shopid", "`shop_id`"), ("synonym:", "`synonyms`")] {
        assert!(run.stderr.contains(&format!("config/tools.yaml:{}:", line_of(mistake))), "{run:?}");
        assert!(run.stderr.contains(fix), "{run:?}");
    }
    assert!(run.stdout.contains("failed gone (sqlite)") && run.stdout.contains("ok     shops"), "{run:?}");
    assert!(!project.root().join("data/gone.db").exists());
}

#[test]
fn a_conversation_follows_up() {
    let project = demo();
    project.write("questions.txt", "How many shops are in Leeds?\nand in York?\n");
    let file = std::fs::File::open(project.path("questions.txt")).unwrap();
    let run = harness::finish(harness::command(&project).arg("ask").stdin(file));
    assert_eq!(run.stdout.matches("confidence").count(), 2, "{run:?}");
    assert!(run.stdout.lines().any(|line| line.contains("York") && line.contains('3')), "{run:?}");
}

#[test]
fn the_committed_json_schema_is_current() {
    let printed = quern(&ScratchProject::empty(), &["check", "--schema"]).json();
    let committed: serde_json::Value =
        serde_json::from_str(include_str!("../../../../config/tools.schema.json")).unwrap();
    assert!(printed == committed, "run: quern check --schema > config/tools.schema.json");
}
