//! `quern fit`, and the corpus that guards the built-in weights.

use quern_testkit::ScratchProject;
use serde_json::json;

use crate::harness::{ask, quern};

const QUESTION: &str = "What is the depth by lake?";

fn lakes() -> ScratchProject {
    let project = ScratchProject::with_config("sources: { s: { kind: files, path: soundings.csv } }");
    project.write(
        "soundings.csv",
        "lake,shore,depth,width\nAsh,east,2,10\nAsh,west,4,30\nElm,east,9,50\nElm,east,1,90\n",
    );
    project
}

#[test]
fn weights_that_are_fitted_on_a_suite_learn_its_habit() {
    let project = lakes();
    assert_eq!(ask(&project, QUESTION)["status"], "needs_clarification");
    let cases = ["What is the", "Show the", "Give me the", "List the", "Find the", "I want the"].into_iter().flat_map(|opening| {
        [("width", "lake"), ("width", "shore"), ("depth", "shore")].map(|(measure, group)| {
            json!({"question": format!("{opening} {measure} by {group}"), "sql": format!("SELECT {group}, avg({measure}) FROM soundings GROUP BY 1")})
        })
    });
    project.write("eval/habit.yaml", json!({"cases": cases.collect::<Vec<_>>()}).to_string());
    let report = quern(&project, &["fit", "habit", "--json"]).json();
    assert_eq!((&report["questions"], &report["file"]), (&json!(18), &json!("kb/weights.yaml")), "{report}");
    assert_eq!(ask(&project, QUESTION)["rows"], json!([["Ash", 3.0], ["Elm", 5.0]]));
    let written = project.read("kb/weights.yaml");
    assert!(written.contains("\"habit\"") && written.contains("Spider"), "{written}");
}

#[test]
fn a_suite_with_nothing_to_learn_from_writes_nothing_and_a_broken_file_is_placed() {
    let project = lakes();
    project.write("eval/odd.yaml", "cases: [{ question: How many lakes are there?, rows: [[77]] }]");
    let run = quern(&project, &["fit", "odd"]);
    assert!(run.status == 2 && run.stderr.contains("nothing to fit on"), "{run:?}");
    assert!(!project.path("kb/weights.yaml").exists());

    project.write("kb/weights.yaml", "version: 1\nweights:\n  rule: { count: much }\n");
    let run = quern(&project, &["check"]);
    assert!(run.status == 2 && format!("{run:?}").contains("kb/weights.yaml:3"), "{run:?}");
}

/// The built-in weights were fitted on these too, so this guards against regressions and measures no accuracy.
#[test]
fn the_corpus_is_answered_precisely() {
    let corpus = concat!(env!("CARGO_MANIFEST_DIR"), "/../../bench/questions");
    let report =
        quern(&ScratchProject::empty(), &["eval", corpus, "--distinct-rows", "--jobs", "2", "--json"]).json();
    let summary = &report["summary"];
    for (figure, least) in [("precision", 0.97), ("coverage", 0.55), ("within_one_pick", 0.8)] {
        assert!(summary[figure].as_f64() >= Some(least), "{figure} is under {least}: {summary}");
    }
    let declined = ["count", "of"].map(|part| summary["unanswerable_declined"][part].as_f64().unwrap());
    assert!(declined[0] >= 0.97 * declined[1] && summary["failed"] == 0, "{summary}");
    assert_eq!(report["unscored"], json!([]));
}
