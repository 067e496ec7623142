//! Each check, against statements that should and should not set it off.

use itertools::Itertools;
use quern_core::{Outcome, Request};
use quern_query::{ExpectedShape, Query};
use serde_json::json;

use crate::shops::{shops, shops_with};

/// A case lists every check that does not pass, as `name outcome`, and words that its text must hold.
#[test]
fn each_statement_draws_exactly_its_findings() {
    let shops = shops();
    let mut faults = Vec::new();
    for case in include_str!("checks.txt").trim().split("\n\n") {
        let (sql, expected) = case.split_once("\n=> ").unwrap();
        let (expected, words) = expected.split_once(" | ").unwrap_or((expected, ""));
        for pushdown in [true, false] {
            let checks =
                shops.run_as(Query { pushdown, ..Query::new(sql) }, &Request::local()).expect(sql).checks;
            let findings = checks.iter().filter(|check| check.outcome != Outcome::Pass).collect_vec();
            let found =
                findings.iter().map(|check| format!("{} {}", check.name, check.outcome)).dedup().join(", ");
            let text = findings
                .iter()
                .map(|check| format!("{} {}", check.detail, check.hint.as_ref().unwrap()))
                .join(" ");
            if found != expected.replace("nothing", "") || !text.contains(words) {
                faults.push(format!("{sql}\n  pushdown {pushdown}: {found} | {text}"));
                break;
            }
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn findings_carry_facts_for_repair() {
    let shops = shops();
    let value = shops.check("FROM shop WHERE city = 'leeds'", "unknown_value").unwrap();
    assert_eq!(
        json!(value.facts),
        json!({"column": "town.shop.city", "value": "leeds", "nearest": ["Leeds"]})
    );
    let join = shops.check("FROM review r JOIN shop s ON raw(r.shop_id) = s.shop_id", "join_match").unwrap();
    assert_eq!(
        (&join.facts["from"], &join.facts["normalizer"]),
        (&json!("web.review.shop_id"), &json!("strip-prefix"))
    );
}

#[test]
fn thresholds_are_settings() {
    let strict = shops_with("checks: { min_join_match: 0.9, max_failed_casts: 0.1 }");
    assert_eq!(strict.outcome("FROM visit JOIN shop ON shop = shop_id", "join_match"), Outcome::Fail);
    assert_eq!(strict.outcome("SELECT opened FROM shop", "failed_casts"), Outcome::Fail);
}

#[test]
fn a_broken_promise_fails_result_shape() {
    let shops = shops();
    for (expected, outcome) in [
        (
            ExpectedShape {
                columns: Some(1),
                min_rows: Some(6),
                max_rows: Some(6),
                ..ExpectedShape::default()
            },
            Outcome::Pass,
        ),
        (ExpectedShape { columns: Some(2), ..ExpectedShape::default() }, Outcome::Fail),
        (ExpectedShape { max_rows: Some(1), ..ExpectedShape::default() }, Outcome::Fail),
        (ExpectedShape { min_rows: Some(7), ..ExpectedShape::default() }, Outcome::Fail),
    ] {
        let output = shops
            .run_as(Query { expected, ..Query::new("SELECT name FROM shop") }, &Request::local())
            .unwrap();
        assert_eq!((output.checks[0].name.as_str(), output.checks[0].outcome), ("result_shape", outcome));
    }
}

#[test]
fn supporting_columns_are_promised_and_not_counted_as_the_result() {
    let expected = ExpectedShape { columns: Some(2), supporting_columns: 1, ..ExpectedShape::default() };
    let query = Query { expected, ..Query::new("SELECT name, city FROM shop") };
    assert_eq!(shops().run_as(query, &Request::local()).unwrap().checks[0].detail, "6 rows of 1 column");
}

#[test]
fn no_two_checks_share_a_name() {
    assert_eq!(quern_query::check_names().duplicates().collect_vec(), [""; 0]);
}
