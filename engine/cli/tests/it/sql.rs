//! `quern sql` on the demo: links, checks, explain and exports, as a user sees them.

use serde_json::json;

use crate::harness::{demo, quern};

#[test]
fn a_linked_join_states_its_assumption_and_traces_each_read() {
    let sql = "SELECT count(*) = (SELECT count(*) FROM review) FROM review JOIN shop ON shop_ref = shop_id";
    let answer = quern(&demo(), &["sql", sql, "--json"]).json();
    assert_eq!((&answer["rows"], &answer["confidence"]), (&json!([[true]]), &json!(1.0)));
    let assumption = "ratings.review.shop_ref was matched to shops.shop.shop_id with strip-prefix";
    assert_eq!(answer["assumptions"], json!([assumption]));
    for source in ["shops", "ratings"] {
        let mut steps = answer["trace"]["steps"].as_array().unwrap().iter();
        assert!(steps.any(|step| step["kind"] == "native_query" && step["source"] == source), "{source}");
    }
}

#[test]
fn a_failed_check_lowers_confidence_and_says_what_to_do() {
    let sql = "SELECT count(*) FROM review JOIN shop ON raw(shop_ref) = shop_id";
    let answer = quern(&demo(), &["sql", sql, "--json"]).json();
    assert_eq!((&answer["rows"], &answer["confidence"]), (&json!([[0]]), &json!(0.2)));
    assert_eq!(answer["checks"][0]["facts"]["normalizer"], "strip-prefix");
}

#[test]
fn an_export_has_no_cap_on_its_rows() {
    let project = demo();
    let sql = "SELECT range + 9007199254740993 AS id FROM range(1500)";
    quern(&project, &["sql", sql, "--format", "csv", "--output", "ids.csv"]);
    let file = project.read("ids.csv");
    assert_eq!((file.lines().count(), file.lines().nth(1)), (1501, Some("9007199254740993")));
}
