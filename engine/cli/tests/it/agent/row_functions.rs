//! `ai_classify` and `ai_extract`.

use serde_json::json;

use super::scripted::{Scripted, say};
use super::{LINK, accounts, assert_rows, assert_says, assert_stopped, with_model};
use crate::harness::quern;

const REGIONS: &str = "SELECT ai_classify(city, ['alps', 'fjords']) FROM crm.client";

#[test]
fn each_distinct_text_is_read_once_and_then_comes_from_the_cache() {
    let model = Scripted::playing([say(json!({"1": "alps", "2": "fjords"}))]);
    let project = with_model(&model);
    for _ in 0..2 {
        assert_rows(
            &quern(&project, &["sql", "--json", REGIONS]).json(),
            &json!([["alps"], ["fjords"], ["fjords"]]),
        );
    }
    assert_eq!((model.received().len(), model.was_told(0).to_string().matches("Oslo").count()), (1, 1));
}

#[test]
fn a_value_of_the_wrong_type_is_asked_for_again_and_never_made_null() {
    let sql = "SELECT ai_extract_integer(city, 'letters') + 1 FROM crm.client WHERE name = 'Bo'";
    let model = Scripted::playing([say(json!({"1": "four"})), say(json!({"1": 4}))]);
    assert_rows(&quern(&with_model(&model), &["sql", "--json", sql]).json(), &json!([[5]]));
    let stubborn = Scripted::playing([say(json!({"1": "desert", "2": "desert"}))]);
    assert_stopped(
        &quern(&with_model(&stubborn), &["sql", "--json", REGIONS]).json(),
        "failed",
        "model_failed",
    );
}

#[test]
fn the_budget_is_met_before_anything_is_sent() {
    let model = Scripted::playing([say("{}")]);
    let project = accounts(&format!("{}\n  budget: {{ row_values: 1 }}", model.settings("")), LINK);
    let answer = quern(&project, &["sql", "--json", REGIONS]).json();
    assert_says(&answer["error"]["hint"], "models.budget.row_values");
    assert_eq!(model.received().len(), 0);
}
