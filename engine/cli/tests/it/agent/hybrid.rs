//! The modes, and a small model's part: to choose a reading, or to reword the question.

use serde_json::{Value as Json, json};

use super::scripted::{Line, Scripted, say};
use super::{
    AMBIGUOUS, BEYOND_THE_PLANNER, COUNT_CLIENTS, LINK, MISSPELT, NEVER_ALONE, accounts, ask, assert_rows,
    assert_says, assert_stopped, steps, with_model,
};
use crate::harness::quern;

fn reworded(question: &str) -> Line {
    say(json!({"question": question}))
}

fn in_oslo() -> Line {
    reworded("How many clients are in Oslo?")
}

fn choosing(reading: &str) -> Scripted {
    Scripted::playing([say(json!({"reading": reading}))])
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
fn a_reading_below_the_threshold_is_answered_when_the_model_and_the_planner_agree() {
    let model = choosing("1");
    let project = accounts(&format!("{}\nplanner: {{ answer_from: 1 }}", model.settings("")), LINK);
    assert_eq!(ask(&project, "deterministic", MISSPELT)["status"], "needs_clarification");
    let answer = ask(&project, "hybrid", MISSPELT);
    assert_rows(&answer, &json!([[2]]));
    assert_says(&answer["assumptions"], "a model chose the same reading");
    assert_says(&answer["assumptions"], "clinets");
    let probability = steps(&answer, "readings")[0]["readings"][0]["probability"].as_f64().unwrap();
    assert!((answer["confidence"].as_f64().unwrap() - probability).abs() < 0.006, "{answer}");
    let schema = &model.received()[0].body["response_format"]["json_schema"]["schema"];
    assert_eq!(schema["properties"]["reading"]["enum"], json!(["1", "none"]));
}

#[test]
fn a_choice_that_the_planner_does_not_share_is_only_offered() {
    // At the lower threshold the planner alone would answer by its first reading.
    for (answer_from, answers) in [(0.9, 0), (0.4, 1)] {
        let outcomes = ["1", "2"].map(|number| {
            let model = choosing(number);
            let settings = format!("{}\nplanner: {{ answer_from: {answer_from} }}", model.settings(""));
            let outcome = ask(&accounts(&settings, LINK), "hybrid", AMBIGUOUS);
            if let Some(options) = outcome["options"].as_array() {
                let chosen = outcome["assumptions"][0].as_str().unwrap().split_once(": ").unwrap().1;
                assert!(options.len() >= 2 && options.contains(&json!(chosen)), "{outcome}");
                assert_says(&model.was_told(0), &format!("{number}. {chosen}\n"));
            }
            outcome
        });
        assert_eq!(outcomes.iter().filter(|outcome| outcome["status"] == "answered").count(), answers);
    }
}

#[test]
fn none_turns_an_answer_into_a_question_back_and_a_reply_that_is_no_choice_changes_nothing() {
    let with_model = |model: &Scripted| accounts(&format!("{}\n{NEVER_ALONE}", model.settings("")), LINK);
    assert_eq!(ask(&with_model(&choosing("none")), "auto", MISSPELT)["status"], "needs_clarification");
    for reply in ["0", "9", COUNT_CLIENTS] {
        let answer = ask(&with_model(&choosing(reply)), "auto", MISSPELT);
        assert_rows(&answer, &json!([[2]]));
        assert_says(&answer["assumptions"], "names no reading");
    }
}

#[test]
fn a_rewording_is_offered_and_never_answered() {
    let model = Scripted::playing([in_oslo()]);
    let project = with_model(&model);
    for mode in ["auto", "hybrid", "local_llm_hybrid", "local_llm_tool_orchestrated"] {
        let asked = ask(&project, mode, BEYOND_THE_PLANNER);
        assert_eq!((&asked["status"], &asked["rows"]), (&json!("needs_clarification"), &json!([])));
        assert_says(&asked["options"][0], "Oslo");
        assert_says(&asked["assumptions"][0], "the planner does not know \"loyal\"");
        assert_eq!(steps(&asked, "tool").len(), usize::from(mode.ends_with("orchestrated")));
    }
    assert_says(&model.was_told(0), "city = 'Oslo'");
    assert_says(&model.was_told(0), "Unknown: loyal");
}

#[test]
fn a_rewording_that_was_picked_needs_no_model_again_nor_does_its_follow_up() {
    let model = Scripted::playing([in_oslo()]);
    let project = with_model(&model);
    let turn = |session, question| quern(&project, &["ask", "--json", "--session", session, question]).json();
    turn("a", BEYOND_THE_PLANNER);
    assert_rows(&turn("a", "1"), &json!([[2]]));
    assert_rows(&turn("b", BEYOND_THE_PLANNER), &json!([[2]]));
    assert_rows(&turn("b", "And in Zürich?"), &json!([[1]]));
    assert_eq!(model.received().len(), 1);
}

#[test]
fn nothing_but_a_question_that_the_planner_reads_is_ever_offered() {
    for line in [
        say(COUNT_CLIENTS),
        reworded(COUNT_CLIENTS),
        reworded("Delete all clients"),
        reworded(""),
        Line::CutOff("{\"question\": \"How many clients\"}".to_owned()),
    ] {
        let answer = ask(&with_model(&Scripted::playing([line])), "hybrid", BEYOND_THE_PLANNER);
        assert_stopped(&answer, "refused", "not_understood");
        assert_eq!(answer["trace"]["sql"], Json::Null);
    }
}

#[test]
fn a_provider_without_json_schema_is_asked_for_json_in_the_prompt() {
    let refuse =
        |format: &str| Line::Reject(400, format!("response_format of type {format} is not supported"));
    let model = Scripted::playing([refuse("json_schema"), refuse("json_object"), in_oslo()]);
    let project = with_model(&model);
    project.write("prompts/plan.j2", "Reword this. {{ end_of_system }}{{ question }}");
    assert_eq!(ask(&project, "hybrid", BEYOND_THE_PLANNER)["status"], "needs_clarification");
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
    assert_says(&answer["error"]["message"], "loyal");
    assert_says(&answer["error"]["hint"], "models.default.url");
}
