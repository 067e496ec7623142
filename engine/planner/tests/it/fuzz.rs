//! Seeded word salad.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use quern_plan::compile;
use quern_planner::{Interpretation, Turn};
use sqlparser::dialect::DuckDbDialect;
use sqlparser::parser::Parser;

use crate::library::{read, schema};

const WORDS: &str = "what|which|how many|show|the|a|all|of|in|for|from|to|by|with|have|is|that|their|they|and|,|.|but|or|\
    both|not|without|except|each|per|distinct|number|total|average|on average|most|least|highest|lowest|most common|\
    more|less|than|over|at least|between|after|or more|containing|named|missing|top|sorted|descending|percentage|\
    ratio|only|oldest|cheaper|records|authors|books|book|members|loans|name|id|genre|price|pages|age|active|year|\
    Canada|poetry|crime|Ivy|3|2024|March|kg|\"x'; --\"|szerint|között|hány";

fn salad() -> impl Strategy<Value = String> {
    let word = proptest::sample::select(WORDS.split('|').collect::<Vec<_>>());
    proptest::collection::vec(word, 1..8).prop_map(|words| words.join(" "))
}

proptest! {
    #![proptest_config(Config { cases: 100, rng_seed: RngSeed::Fixed(5), failure_persistence: None, ..Config::default() })]

    #[test]
    fn whatever_is_planned_is_one_statement_with_its_values_bound(question in salad(), follows in any::<bool>()) {
        let schema = schema();
        let plan = serde_json::json!({"from": "books", "select": [{"column": "genre"}, {"aggregate": "avg", "column": "price"}]});
        let previous = follows.then(|| Turn::of_plan(serde_json::from_value(plan).unwrap()));
        if let Interpretation::Plans(candidates) = read(&question, previous.as_ref(), &schema) {
            for candidate in candidates {
                let sql = compile(&candidate.plan, &schema).unwrap().sql;
                prop_assert_eq!(Parser::parse_sql(&DuckDbDialect, &sql).unwrap().len(), 1);
                prop_assert!(!["Canada", "poetry", "--"].iter().any(|value| sql.contains(value)), "{}", sql);
            }
        }
    }

    #[test]
    fn one_unknown_word_means_no_plan(before in salad(), after in "\\PC{0,12}") {
        let reading = read(&format!("zyxxy {before} {after}"), None, &schema());
        prop_assert!(matches!(reading, Interpretation::NotUnderstood { .. } | Interpretation::Refused(_)), "{:?}", reading);
    }
}
