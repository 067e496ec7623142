//! The wire path against a real `llama-server`. The model is far too small to be right, so no test expects that.

use serde_json::Value as Json;

use super::{AMBIGUOUS, BEYOND_THE_PLANNER, LINK, accounts, ask, steps};
use crate::harness::quern;

fn settings(more: &str) -> String {
    format!(
        "models:\n  default: {{ url: \"{}\", model: small, timeout_seconds: 280, {more} }}",
        quern_testkit::model_url()
    )
}

#[test]
fn a_real_server_chooses_a_reading_or_rewords_and_neither_alone_is_an_answer() {
    let project = accounts(&settings("max_output_tokens: 200"), LINK);
    let reply_to = |question| {
        let answer = ask(&project, "hybrid", question);
        let call = steps(&answer, "model")[0];
        assert!(
            call["success"] == true
                && call["input_tokens"].as_u64() > Some(100)
                && call["tokens_estimated"].is_null()
                && answer["status"] != "answered",
            "{answer}"
        );
        serde_json::from_str::<Json>(call["response"]["text"].as_str().unwrap()).unwrap()
    };
    let choice = reply_to(AMBIGUOUS);
    assert!(["1", "2", "none"].contains(&choice["reading"].as_str().unwrap()), "{choice}");
    let rewording = reply_to(BEYOND_THE_PLANNER);
    assert!(rewording["question"].is_string(), "{rewording}");
}

#[test]
fn a_real_server_labels_rows_with_the_given_labels_only() {
    let sql = "SELECT ai_classify(city, ['north', 'south']) FROM crm.client";
    let answer = quern(&accounts(&settings("stream: false"), LINK), &["sql", "--json", sql]).json();
    let labels: Vec<&Json> = answer["rows"].as_array().unwrap().iter().map(|row| &row[0]).collect();
    assert!(
        labels.len() == 3
            && labels.iter().all(|label| label.is_null() || *label == "north" || *label == "south"),
        "{answer}"
    );
}

#[test]
fn a_real_server_passes_check_and_reports_a_reply_that_it_cut_off() {
    let project = accounts(&settings("max_output_tokens: 2"), LINK);
    let check = quern(&project, &["check"]);
    assert!(check.status == 0 && check.stdout.contains("models.default"), "{check:?}");
    let answer = ask(&project, "hybrid", BEYOND_THE_PLANNER);
    assert!(steps(&answer, "model")[0]["cut_off"] == true && answer["status"] == "refused", "{answer}");
}
