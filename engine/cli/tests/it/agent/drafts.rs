//! `auto` with a strong model: the planner answers alone only when it is very sure.

use quern_testkit::ScratchProject;
use serde_json::json;

use super::scripted::{Line, Scripted, call, finish, run_sql};
use super::{
    AMBIGUOUS, COUNT_CLIENTS, LINK, MISSPELT, NEVER_ALONE, accounts, ask, assert_rows, assert_says, steps,
};
use crate::harness::quern;

fn with_loop(model: &Scripted, dataset: &str, more: &str) -> ScratchProject {
    accounts(&format!("{}\n  mode: agent\n{more}", model.settings("retries: 0")), dataset)
}

#[test]
fn the_loop_gets_the_readings_as_drafts_unless_the_planner_is_very_sure() {
    let model = Scripted::playing([run_sql(COUNT_CLIENTS), finish(1, "3")]);
    assert_rows(&ask(&with_loop(&model, LINK, ""), "auto", "How many clients are there?"), &json!([[3]]));
    let project = with_loop(&model, LINK, NEVER_ALONE);
    assert_rows(&ask(&project, "deterministic", MISSPELT), &json!([[2]]));
    assert_eq!(model.received().len(), 0);

    let answer = ask(&project, "auto", MISSPELT);
    assert_rows(&answer, &json!([[3]]));
    let told = model.was_told(0);
    assert_says(&told, steps(&answer, "readings")[0]["readings"][0]["sentence"].as_str().unwrap());
    assert_says(&told, "= 'Oslo'");
    assert_eq!(quern(&project, &["prompt", "--json", MISSPELT]).json()["message"], told);
}

#[test]
fn when_the_model_fails_the_outcome_is_the_planners() {
    for line in [Line::Reject(500, "overloaded".to_owned()), run_sql("SELECT nothing FROM nowhere")] {
        let model = Scripted::playing([line]);
        let project = with_loop(&model, LINK, NEVER_ALONE);
        let answer = ask(&project, "auto", MISSPELT);
        assert_rows(&answer, &json!([[2]]));
        assert_says(&answer["assumptions"], "the planner's reading alone");
        assert_eq!(ask(&project, "auto", AMBIGUOUS)["options"].as_array().map(Vec::len), Some(2));
    }
}

#[test]
fn a_reading_that_the_model_finds_no_answer_in_is_only_offered() {
    let model =
        Scripted::playing([call("finish", json!({"result": "none", "answer": "No such thing is kept."}))]);
    let asked = ask(&with_loop(&model, LINK, NEVER_ALONE), "auto", MISSPELT);
    assert_eq!(asked["status"], "needs_clarification", "{asked}");
    assert_says(&asked["assumptions"][0], "No such thing is kept");
}

#[test]
fn neither_a_draft_nor_a_pick_shows_a_value_that_the_dataset_keeps_from_models() {
    let model = Scripted::playing([Line::Reject(500, "overloaded".to_owned())]);
    let project = with_loop(&model, "send_values: false", "planner: { answer_from: 1 }");
    let question = "How many clients are in zurich?";
    ask(&project, "hybrid", question);
    for words in [question, "1"] {
        quern(&project, &["ask", "--session", "s", words]);
    }
    ask(&project, "auto", "How many clients are there in zurich?");
    let sent = model.everything_sent();
    assert!(model.received().len() == 3 && sent.contains("= '…'") && !sent.contains("Zürich"), "{sent}");
}
