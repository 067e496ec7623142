//! The written form of plans, and seeded trees of every operator.

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed};
use serde_json::{Value as Json, json};

use super::shop::{plan, rows, schema};
use crate::{
    Aggregate, Arithmetic, Bucket, CompareTerms, Conversion, Expr, Filter, Filtered, Length, Literal, Metric,
    Op, Period, Plan, Sign, compile,
};

fn read(term: Json) -> Result<Expr, String> {
    serde_json::from_value(term).map_err(|error| error.to_string())
}

#[test]
fn every_key_of_the_first_release_is_read_and_written_as_it_was() {
    let is_known = json!({ "compare": { "term": { "column": "b" }, "op": "not_null" } });
    let term = json!({
        "aggregate": "max", "column": "a", "table": "t", "period": "year", "unit": "g", "filters": [is_known],
        "all_groups": true, "divided_by": { "metric": "m", "filters": [is_known] }, "percent": true,
    });
    let filters = json!([
        { "versus": { "term": { "column": "a" }, "op": "eq", "plan": { "from": "u" } } },
        { "any": [{ "defined": "d" }, { "all": [{ "not": { "has": { "table": "u", "filters": [is_known] } } }] }] },
    ]);
    let written = json!({
        "from": "t", "select": [term, { "aggregate": "count" }], "filters": filters, "group_by": [{ "column": "b" }],
        "having": [{ "compare": { "term": { "aggregate": "count", "table": "u" }, "op": "eq", "values": [0, false] } }],
        "order_by": [{ "term": term, "descending": false }], "limit": 2, "limit_per": [{ "column": "b" }],
        "distinct": true, "keep_empty": true, "average_all": true, "overall": "avg", "via": ["t.b"],
    });
    assert_eq!(json!(plan(written.clone())), written);
}

#[test]
fn a_key_may_be_given_its_default() {
    let spelt_out = json!({
        "aggregate": null, "column": "a", "table": null, "metric": null, "period": null, "unit": null, "filters": [],
        "all_groups": false, "divided_by": null, "percent": false,
    });
    assert_eq!(read(spelt_out), Ok(Expr::of_column("a")));
}

#[test]
fn a_key_that_means_nothing_is_named() {
    assert!(read(json!({ "colum": "a" })).unwrap_err().contains("`colum`"));
    assert!(read(json!({ "column": "a", "agregate": "sum" })).unwrap_err().contains("`agregate`"));
    assert!(read(json!({ "literal": 1, "metric": "m" })).is_err());
}

#[test]
fn a_chain_is_the_same_in_whatever_order_it_is_built() {
    let (column, filters) = (Expr::of_column("a"), vec![Filter::has("u".into(), Vec::new())]);
    let outward =
        column.clone().with_unit(Some("g".into())).aggregated(Aggregate::Sum).with_filters(filters.clone());
    let inward =
        column.clone().with_filters(filters).with_aggregate(Some(Aggregate::Max)).with_unit(Some("g".into()));
    assert_eq!(inward.with_aggregate(Some(Aggregate::Sum)), outward);
    assert_eq!(outward.with_aggregate(None).with_unit(None).with_filters(Vec::new()), column);
}

fn terms() -> impl Strategy<Value = Expr> {
    let columns = ["price", "cost", "weight", "sales.quantity", "sales.paid", "reviews.stars"];
    let leaf = prop_oneof![
        6 => select(columns.to_vec()).prop_map(Expr::of_column),
        3 => select(columns.to_vec()).prop_map(|name| Expr::of_column(name).aggregated(Aggregate::Sum)),
        1 => Just(Expr::count("sales")),
        1 => Just(Metric("revenue".into()).into()),
        2 => (0..3_u8).prop_map(|number| Literal(number.into()).into()),
    ];
    leaf.prop_recursive(3, 8, 2, |inner| {
        (0..10_u8, inner.clone(), inner).prop_map(|(operator, one, other)| {
            let of = Box::new(one.clone());
            match operator {
                0 => one.aggregated(Aggregate::Avg),
                1 => one.over_all_groups(),
                2 => one.divided_by(other, true),
                3 => Length(of).into(),
                4 => Bucket { of, period: Period::Decade }.into(),
                5 if one.column().is_some() => Conversion { of, unit: "g".into() }.into(),
                6 => Filtered { of, filters: vec![Filter::compare(other, Op::Gt, [1.into()])] }.into(),
                _ => Arithmetic { left: of, sign: Sign::Minus, right: Box::new(other) }.into(),
            }
        })
    })
}

proptest! {
    #![proptest_config(Config { cases: 300, rng_seed: RngSeed::Fixed(14), failure_persistence: None, ..Config::default() })]

    #[test]
    fn any_tree_is_read_back_as_it_was_written(term in terms()) {
        prop_assert_eq!(read(json!(term)), Ok(term));
    }

    #[test]
    fn any_tree_is_refused_or_runs(term in terms(), other in terms(), is_tested in any::<bool>()) {
        let id = Expr::of_column("id");
        let mut plan = Plan { from: "products".into(), select: vec![id, term.clone()], ..Plan::default() };
        plan.order_by = plan.select.iter().map(|term| crate::Order { term: term.clone(), descending: true }).collect();
        if is_tested {
            let filters = if term.is_measure() { &mut plan.having } else { &mut plan.filters };
            filters.push(CompareTerms { left: term, op: Op::Le, right: other }.into());
        }
        if let Ok(compiled) = compile(&plan, &schema()) {
            prop_assert!(rows(&compiled).split("; ").all(|row| row.is_empty() || row.split(' ').count() == 2));
        }
    }
}
