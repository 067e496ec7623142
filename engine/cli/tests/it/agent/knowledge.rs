//! `quern kb`.

use serde_json::json;

use super::learning::correct;
use super::scripted::{Scripted, say};
use super::{LINK, accounts, assert_says, with_model};
use crate::harness::{demo, quern};

#[test]
fn the_demos_knowledge_base_and_probes_pass() {
    let project = demo();
    for command in [&["kb", "test"][..], &["eval", "eval/probes", "--strict"]] {
        let run = quern(&project, command);
        assert_eq!(run.status, 0, "{run:?}");
    }
    let found = quern(&project, &["kb", "search", "--json", "How many complants were there?"]).json();
    assert_eq!(
        [&found["sections"][0]["path"], &found["sections"][0]["pass"]],
        [&json!("kb/domain/retail.md"), &json!(2)]
    );
}

#[test]
fn a_test_fails_when_its_document_is_not_found_or_the_model_cannot_answer_from_it() {
    let model = Scripted::playing([say("After 30 days."), say("I do not know.")]);
    let project = with_model(&model);
    let tests = "[{question: When is dunning due?, expect: [30 days]}, {question: Who does dunning?, expect: [Bo]}, {question: Weather?}]";
    project.write(
        "kb/domain/terms.md",
        format!("---\ntests: {tests}\n---\n# Dunning\nBo starts it after 30 days."),
    );
    let run = quern(&project, &["kb", "test", "--json"]);
    let failures: Vec<_> =
        run.json()["tests"].as_array().unwrap().iter().map(|test| test["failure"].clone()).collect();
    assert_eq!(
        failures,
        [json!(null), json!("the model's answer lacks \"Bo\""), json!("the document is not retrieved")]
    );
    assert_eq!(run.status, 1);
    assert_says(&model.received()[0].body["messages"][0]["content"], "Bo starts it");
}

#[test]
fn consolidation_drafts_entries_once_and_drops_those_that_the_schema_outdates() {
    let project = accounts("", LINK);
    let consolidate = || quern(&project, &["kb", "consolidate", "--json"]).json();
    let retrieved =
        || quern(&project, &["kb", "search", "--json", "Who grumbles?"]).json()["sections"].clone();
    correct(&project, &["--term", "whale", "crm.client.credit_limit > 200"]);
    correct(&project, &["Who is big?", "--term", "whale", "crm.client.credit_limit > 200"]);
    correct(&project, &["Who grumbles?", "--sql", "SELECT name FROM crm.client"]);
    project
        .write("eval/one.yaml", "cases: [{ question: \"Who grumbles?\", sql: SELECT note FROM crm.client }]");
    quern(&project, &["eval", "eval/one.yaml"]);
    assert_eq!((consolidate()["added"].clone(), consolidate()["added"].clone()), (json!(3), json!(0)));
    assert_eq!(retrieved(), json!([]));

    let file = "kb/corrections/accounts.md";
    project.write(
        file,
        project.read(file).replace("draft: true\n", "") + "\n## By hand\n    SELECT gone FROM nowhere\n",
    );
    assert_says(&retrieved(), "SELECT note FROM crm.client");

    project.sqlite("crm.db", "ALTER TABLE client DROP COLUMN credit_limit");
    assert_says(&consolidate()["dropped"], "credit_limit");
    let text = project.read(file);
    assert!(!text.contains("whale") && text.contains("Who grumbles?") && text.contains("By hand"), "{text}");
}
