//! Questions that name no dataset.

use quern_testkit::ScratchProject;
use serde_json::json;

use super::scripted::{Scripted, say};
use super::{accounts, ask, assert_rows, assert_says, assert_stopped};
use crate::harness::quern;

fn three_datasets(models: &str) -> ScratchProject {
    accounts(
        models,
        "hide: [billing.invoice]\n  ledger: { sources: [billing] }\n  archive: { sources: [billing], hide: [billing.invoice.amount] }",
    )
}

#[test]
fn a_question_goes_to_the_one_dataset_that_understands_it_and_its_follow_up_stays_there() {
    let project = three_datasets("");
    let turn = |question| quern(&project, &["ask", "--json", "--session", "s", question]).json();
    let answer = turn("How many clients are in Oslo?");
    assert_rows(&answer, &json!([[2]]));
    assert_says(&answer["assumptions"], "the dataset `accounts`");
    assert_rows(&turn("And in Zürich?"), &json!([[1]]));
    assert_eq!(turn("What is the highest amount?")["dataset"], "ledger");
}

#[test]
fn when_several_understand_it_the_user_chooses() {
    let project = three_datasets("");
    let turn = |question| quern(&project, &["ask", "--json", "--session", "s", question]).json();
    let asked = turn("How many invoices are there?");
    assert_eq!(
        (&asked["status"], asked["options"].as_array().map(Vec::len)),
        (&json!("needs_clarification"), Some(2))
    );
    let answer = turn("archive");
    assert_rows(&answer, &json!([[4]]));
    assert_eq!(answer["dataset"], "archive");
}

#[test]
fn the_model_routes_what_words_alone_cannot() {
    let intent = |intent: &str| say(json!({"intent": intent, "dataset": "ledger"}));
    let model = Scripted::playing([intent("change"), intent("read"), say(json!({"question": ""}))]);
    let project = three_datasets(&model.settings(""));
    assert_eq!(ask(&project, "deterministic", "How are takings?")["status"], "needs_clarification");
    assert_stopped(&ask(&project, "hybrid", "Make takings bigger"), "refused", "not_read_only");
    assert_eq!(ask(&project, "hybrid", "How are takings?")["dataset"], "ledger");
}
