//! Seeded word salad.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use quern_plan::compile;
use sqlparser::dialect::DuckDbDialect;
use sqlparser::parser::Parser;

use super::library::{read, schema};
use crate::Turn;

const WORDS: &str = "what|which|how many|show|the|a|all|of|in|for|from|to|by|with|have|is|that|their|they|and|,|.|but|or|\
    both|not|without|except|each|per|distinct|number|total|average|on average|most|least|highest|lowest|most common|\
    more|less|than|over|at least|between|after|or more|containing|named|missing|top|sorted|descending|percentage|\
    ratio|only|oldest|cheaper|records|authors|books|book|members|loans|name|id|genre|price|pages|age|active|year|\
    Canada|poetry|crime|Ivy|3|2024|March|kg|\"x'; --\"|szerint|között|hány";

fn salad() -> impl Strategy<Value = String> {
    let word = proptest::sample::select(WORDS.split('|').collect::<Vec<_>>());
    proptest::collection::vec(word, 1..12).prop_map(|words| words.join(" "))
}

proptest! {
    #![proptest_config(Config { cases: 400, rng_seed: RngSeed::Fixed(5), failure_persistence: None, ..Config::default() })]

    #[test]
    fn whatever_is_planned_is_one_statement_with_its_values_bound(question in salad(), follows in any::<bool>()) {
        let schema = schema();
        let plan = serde_json::json!({"from": "books", "select": [{"column": "genre"}, {"aggregate": "avg", "column": "price"}]});
        let previous = follows.then(|| Turn::of_plan(serde_json::from_value(plan).unwrap()));
        let reading = read(&question, previous.as_ref(), &schema);
        for candidate in reading.candidates() {
            let sql = compile(&candidate.plan, &schema).unwrap().sql;
            prop_assert_eq!(Parser::parse_sql(&DuckDbDialect, &sql).unwrap().len(), 1);
            prop_assert!(!["Canada", "poetry", "--"].iter().any(|value| sql.contains(value)), "{}", sql);
        }
        prop_assert!(reading.candidates().iter().map(|it| it.trust).sum::<f64>() <= 1.0);
    }

    #[test]
    fn an_unknown_name_is_never_passed_over(before in salad(), after in "\\PC{0,12}") {
        let reading = read(&format!("show {before} in Zyxxy {after}"), None, &schema());
        for candidate in reading.candidates() {
            let plan = serde_json::to_string(&candidate.plan).unwrap();
            prop_assert!(plan.contains("Zyxxy"), "{}", plan);
        }
    }
}
