//! Seeded MongoDB pipelines for the guard of native queries.

use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;
use quern_core::ErrorCode;
use quern_sources::{Author, NativeQuery, source_kind};
use serde_json::{Value as Json, json};

/// Stages that only read, though some hold a forbidden word as text.
fn reading() -> impl Strategy<Value = Json> {
    select(vec![
        json!({"$match": {"note": "$out"}}),
        json!({"$group": {"_id": "$where", "n": {"$sum": 1}}}),
        json!({"$limit": 3}),
        json!({"$unionWith": "u"}),
        json!({"$graphLookup": {"from": "u"}}),
    ])
}

fn forbidden() -> impl Strategy<Value = Json> {
    select(vec![
        json!({"$out": "u"}),
        json!({"$merge": {"into": "u"}}),
        json!({"$currentOp": {}}),
        json!({"$match": {"$or": [{"a": 1}, {"$where": "true"}]}}),
        json!({"$set": {"a": {"$add": [1, {"$function": {}}]}}}),
        json!({"$group": {"_id": null, "a": {"$accumulator": {}}}}),
        json!({"$lookup": {"from": {"db": "other", "coll": "u"}}}),
        json!({"$unionWith": {"db": "other", "coll": "u"}}),
        json!({"$unionWith": "system.views"}),
    ])
}

/// A pipeline's other stages, the place of one more among them, and the stage that will hold them all.
type Level = (Vec<Json>, Index, &'static str);

fn levels() -> impl Strategy<Value = Vec<Level>> {
    let holder = select(vec!["$facet", "$lookup", "$unionWith"]);
    prop::collection::vec((prop::collection::vec(reading(), 0..3), any::<Index>(), holder), 0..6)
}

fn judge_within(stage: Json, levels: &[Level]) -> Result<(), ErrorCode> {
    let outermost = levels.iter().fold(stage, |inner, (others, place, holder)| {
        let mut stages = others.clone();
        stages.insert(place.index(stages.len() + 1), inner);
        match *holder {
            "$facet" => json!({"$facet": {"a": others, "b": stages}}),
            "$lookup" => json!({"$lookup": {"from": "u", "as": "a", "pipeline": stages}}),
            _ => json!({"$unionWith": {"coll": "u", "pipeline": stages}}),
        }
    });
    let query =
        NativeQuery::Pipeline { database: None, collection: "t".into(), pipeline: json!([outermost]) };
    source_kind("mongodb").unwrap().guard(&query, Author::Caller).map_err(|error| error.code)
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn one_forbidden_stage_anywhere_refuses_a_pipeline(read in reading(), other in forbidden(), levels in levels()) {
        prop_assert_eq!(judge_within(read, &levels), Ok(()));
        prop_assert_eq!(judge_within(other, &levels), Err(ErrorCode::NotReadOnly));
    }
}
