//! The modes, and a model's typed plan.

use serde_json::{Value as Json, json};

use super::scripted::{Line, Scripted, say};
use super::{
    COUNT_CLIENTS, LINK, accounts, ask, assert_rows, assert_says, assert_stopped, steps, with_model,
};
use crate::harness::quern;

const BEYOND_THE_PLANNER: &str = "How many patrons are in Oslo?";

fn plan(conditions: &[&str]) -> Line {
    say(json!({"from": "client", "select": ["count(*)"], "where": conditions, "order_by": [], "limit": 0}))
}

fn in_oslo() -> Line {
    plan(&["city = 'Oslo'"])
}

#[test]
fn no_model_is_called_in_deterministic_mode_or_for_what_the_planner_understands() {
    let model = Scripted::playing([in_oslo()]);
    let project = with_model(&model);
    assert_stopped(&ask(&project, "deterministic", BEYOND_THE_PLANNER), "refused", "not_understood");
    assert_rows(&ask(&project, "hybrid", "How many clients are there?"), &json!([[3]]));
    assert_stopped(&ask(&project, "auto", "Delete all clients"), "refused", "not_read_only");
    assert_eq!(model.received().len(), 0);
}

#[test]
fn the_models_plan_is_run_restated_and_held_below_the_planners_confidence() {
    let model = Scripted::playing([in_oslo()]);
    let project = with_model(&model);
    for mode in ["auto", "hybrid", "local_llm_hybrid", "local_llm_tool_orchestrated"] {
        let answer = ask(&project, mode, BEYOND_THE_PLANNER);
        assert_rows(&answer, &json!([[2]]));
        assert!(answer["confidence"].as_f64() < Some(0.8));
        assert_says(&answer["assumptions"][0], "a model read the question as");
        assert_eq!(steps(&answer, "tool").len(), usize::from(mode.ends_with("orchestrated")));
    }
    let choices =
        &model.received()[0].body["response_format"]["json_schema"]["schema"]["properties"]["where"];
    assert_says(choices, "city = 'Oslo'");
    assert!(!choices.to_string().contains("Zürich"));
    let selectable =
        &model.received()[0].body["response_format"]["json_schema"]["schema"]["properties"]["select"];
    assert_eq!(selectable["items"]["enum"], json!(["count(*)", "count(client)", "count(invoice)"]));
}

#[test]
fn a_follow_up_builds_on_the_models_plan_with_no_model() {
    let model = Scripted::playing([in_oslo()]);
    let project = with_model(&model);
    let turn = |question| quern(&project, &["ask", "--json", "--session", "s", question]).json();
    turn(BEYOND_THE_PLANNER);
    assert_rows(&turn("And in Zürich?"), &json!([[1]]));
    assert_eq!(model.received().len(), 1);
}

#[test]
fn nothing_off_the_menu_is_ever_run() {
    let smuggled =
        json!({"from": "client", "select": ["(SELECT 1)"], "where": [], "order_by": [], "limit": 0});
    for line in [
        say(COUNT_CLIENTS),
        say(smuggled),
        plan(&["city = 'Oslo' OR 1 = 1"]),
        Line::CutOff("{\"from\": \"client\"}".to_owned()),
    ] {
        let answer = ask(&with_model(&Scripted::playing([line])), "hybrid", BEYOND_THE_PLANNER);
        assert_stopped(&answer, "refused", "not_understood");
        assert_eq!(answer["trace"]["sql"], Json::Null);
    }
}

#[test]
fn a_plan_that_drops_part_of_the_question_is_sent_back() {
    let model = Scripted::playing([plan(&[]), in_oslo()]);
    assert_rows(&ask(&with_model(&model), "hybrid", BEYOND_THE_PLANNER), &json!([[2]]));
    assert_says(&model.was_told(1), "leaves out \"Oslo\"");
}

#[test]
fn distinct_values_and_groups_are_kept_from_the_question() {
    let select = |terms: &[&str]| say(json!({"from": "client", "select": terms}));
    let model = Scripted::playing([select(&["city"])]);
    let answer = ask(&with_model(&model), "hybrid", "List the distinct cities of patrons");
    assert_eq!(answer["rows"].as_array().map(Vec::len), Some(2), "{answer}");

    let model = Scripted::playing([select(&["count(*)"]), select(&["city", "count(*)"])]);
    let answer = ask(&with_model(&model), "hybrid", "How many clients are in each burg?");
    assert_eq!(answer["rows"].as_array().map(Vec::len), Some(2), "{answer}");
    assert_says(&model.was_told(1), "leaves out the groups");
}

#[test]
fn a_word_that_nothing_in_the_plan_stands_for_gets_no_answer() {
    let answer =
        ask(&with_model(&Scripted::playing([in_oslo()])), "hybrid", "How many bankrupt clients are in Oslo?");
    assert_stopped(&answer, "refused", "not_understood");
    assert_says(&answer["answer"], "nothing in its plan stands for \"bankrupt\"");
}

#[test]
fn a_term_that_the_question_does_not_name_cannot_stand_for_an_unknown_word() {
    let model = Scripted::playing([plan(&["whale"])]);
    let project = accounts(&model.settings(""), "terms: { whale: { sql: crm.client.credit_limit > 200 } }");
    assert_stopped(&ask(&project, "hybrid", "How many clients are bankrupt?"), "refused", "not_understood");
    assert_rows(&ask(&project, "hybrid", "How many patrons are whales?"), &json!([[2]]));
}

#[test]
fn a_provider_without_json_schema_is_asked_for_json_in_the_prompt() {
    let refuse =
        |format: &str| Line::Reject(400, format!("response_format of type {format} is not supported"));
    let model = Scripted::playing([refuse("json_schema"), refuse("json_object"), in_oslo()]);
    let project = with_model(&model);
    project.write("prompts/plan.j2", "Plan this. {{ end_of_system }}{{ question }}");
    assert_rows(&ask(&project, "hybrid", BEYOND_THE_PLANNER), &json!([[2]]));
    let received = model.received();
    let formats: Vec<&Json> =
        received.iter().map(|request| &request.body["response_format"]["type"]).collect();
    assert_eq!(formats, [&json!("json_schema"), &json!("json_object"), &Json::Null]);
    assert_says(&received[1].body["messages"][0]["content"], "JSON");
}

#[test]
fn when_the_model_is_down_the_planner_still_answers_or_says_why_not() {
    let settings = Scripted::playing([Line::Silence]).settings("");
    let project = accounts(&settings, LINK);
    assert_rows(&ask(&project, "hybrid", "How many clients are there?"), &json!([[3]]));
    let answer = ask(&project, "hybrid", BEYOND_THE_PLANNER);
    assert_stopped(&answer, "refused", "not_understood");
    assert_says(&answer["error"]["message"], "patrons");
    assert_says(&answer["error"]["hint"], "models.default.url");
}
