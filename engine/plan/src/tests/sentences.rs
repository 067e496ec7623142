//! Plans read as a person would say them, and no two that differ read alike.

use std::collections::HashMap;

use itertools::Itertools;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::strategy::ValueTree;
use proptest::test_runner::{Config, RngSeed, TestRunner};
use quern_core::DataType::{Integer, Text};
use serde_json::json;

use super::firm::{BUYER, MANAGER, ROWS, SELLER, schema};
use super::shop::{plan, rows_in, table};
use crate::{Aggregate, ColumnId, Expr, Filter, Op, Order, Plan, Schema, compile, identify, restate};

#[test]
fn a_table_is_counted_in_good_english() {
    for (name, one, many) in [
        ("people", "person", "people"),
        ("Person", "person", "people"),
        ("breed", "breed", "breeds"),
        ("children", "child", "children"),
        ("salesmen", "salesman", "salesmen"),
        ("specimen", "specimen", "specimens"),
        ("order_statuses", "order status", "order statuses"),
        ("species", "species", "species"),
        ("bills_of_lading", "bill of lading", "bills of lading"),
        ("tblAddresses", "address", "addresses"),
        ("staff", "staff member", "staff members"),
        ("weather", "weather record", "weather records"),
        ("enrolled_in", "\"enrolled in\" record", "\"enrolled in\" records"),
    ] {
        let schema = Schema { tables: vec![table(name, &[("id", Integer)])], ..Schema::default() };
        let count =
            compile(&plan(json!({ "from": name, "select": [{ "aggregate": "count" }] })), &schema).unwrap();
        assert_eq!(count.restatement, format!("the number of {many}"));
        assert_eq!(count.columns[0].counted, Some((one.to_owned(), many.to_owned())));
    }
}

#[test]
fn names_with_the_same_words_are_told_apart() {
    let mut tables = ["order", "orders", "order"].map(|name| table(name, &[("Tag", Text), ("tag_", Text)]));
    tables[2].name.source = "crm".to_owned();
    let schema = Schema { tables: tables.into(), ..Schema::default() };
    let list = |id: ColumnId| json!({ "from": schema.table_name(id.table), "select": [{ "column": schema.column_name(id) }] });
    assert!(schema.all_columns().map(|id| restate(&plan(list(id)), &schema)).all_unique());
}

#[test]
fn links_and_roles_are_said_in_plain_words() {
    let is = |column: &str, value: &str| json!({ "compare": { "term": { "column": column }, "op": "eq", "values": [value] } });
    let (name, deals) = (json!({ "column": "name" }), json!({ "aggregate": "count", "table": "deal" }));
    let reports = json!({ "compare": { "term": { "aggregate": "count", "table": "person" }, "op": "gt", "values": [3] } });
    let kenyan = is(&format!("{SELLER}.country_id>country.name"), "Kenya");
    for (written, said) in [
        (
            json!({ "from": "deal", "select": [deals], "filters": [kenyan] }),
            "the number of deals whose seller's country's name is Kenya",
        ),
        (
            json!({ "from": SELLER, "select": [name], "filters": [kenyan] }),
            "the name of each seller whose country's name is Kenya",
        ),
        (
            json!({ "from": MANAGER, "select": [name], "group_by": [{ "column": "id" }], "having": [reports] }),
            "the name of each manager with more than 3 people",
        ),
        (
            json!({ "from": "person", "select": [name], "filters": [{ "not": { "has": { "table": "deal" } } }], "via": ["deal.buyer_id"] }),
            "the name of each person with no deal as buyer",
        ),
        (
            json!({ "from": "deal", "select": [{ "column": "country.name" }, deals], "via": ["buyer_id"] }),
            "the number of deals for each country name (through buyers)",
        ),
        (
            json!({ "from": "country", "select": [name], "filters": [is("award.name", "gold or tin"), is("person.name", "Ann")] }),
            "the name of each country with a person (whose name is Ann and with an award whose name is \"gold or tin\")",
        ),
        (
            json!({ "from": BUYER, "select": [name], "filters": [{ "has": { "table": "award" } }] }),
            "the name of each buyer with an award",
        ),
    ] {
        assert_eq!(compile(&plan(written), &schema().with_roles()).unwrap().restatement, said);
    }
}

fn column() -> impl Strategy<Value = Expr> {
    let of_roles = [SELLER, BUYER, MANAGER].map(|role| format!("{role}.name"));
    let own = ["person.name", "person.id", "country.name", "award.name", "deal.amount"].map(str::to_owned);
    select([&own[..], &of_roles].concat()).prop_map(Expr::of_column)
}

fn tables() -> impl Strategy<Value = String> {
    select(vec!["person", "deal", "country", "award", SELLER, BUYER, MANAGER]).prop_map(str::to_owned)
}

fn measure() -> impl Strategy<Value = Expr> {
    let functions = select(vec![Aggregate::Count, Aggregate::CountDistinct, Aggregate::Sum, Aggregate::Max]);
    let numbers = select(vec!["deal.amount", "person.pay", "deal.seller_id"]).prop_map(Expr::of_column);
    prop_oneof![
        tables().prop_map(Expr::count),
        (numbers, functions).prop_map(|(of, function)| of.aggregated(function))
    ]
}

fn filter() -> impl Strategy<Value = Filter> {
    let seller = format!("{SELLER}.name");
    let tests = [
        ("person.name", "Ann"),
        ("country.name", "Kenya"),
        ("award.name", "gold"),
        ("deal.amount", "10"),
        (&seller, "Ann"),
    ];
    let tests = tests.into_iter().cartesian_product([Op::Eq, Op::Ne]);
    let tests = tests.map(|((name, value), op)| Filter::compare(Expr::of_column(name), op, [value.into()]));
    select(tests.collect_vec()).prop_recursive(2, 4, 2, |inner| {
        prop_oneof![
            (inner.clone(), inner.clone()).prop_map(|(one, other)| Filter::any(vec![one, other])),
            (inner.clone(), inner.clone()).prop_map(|(one, other)| Filter::all(vec![one, other])),
            inner.clone().prop_map(Filter::negated),
            (tables(), prop::collection::vec(inner, 0..2))
                .prop_map(|(table, filters)| Filter::has(table, filters)),
        ]
    })
}

fn plans() -> impl Strategy<Value = Plan> {
    let via = select(vec![None, Some("deal.seller_id"), Some("deal.buyer_id")]);
    let parts = (tables(), column(), measure(), prop::collection::vec(filter(), 0..3), via, 0..7_u8);
    parts.prop_map(|(from, key, measure, filters, via, form)| {
        let via = via.into_iter().map(str::to_owned).collect();
        let plan = Plan { from, select: vec![key.clone()], filters, via, ..Plan::default() };
        match form {
            0 => plan,
            1 => Plan { distinct: true, ..plan },
            2 => Plan { select: vec![measure], ..plan },
            3 | 4 => Plan { select: vec![key, measure], keep_empty: form == 4, ..plan },
            5 => Plan { having: vec![Filter::compare(measure, Op::Gt, [1.into()])], ..plan },
            _ => Plan { order_by: vec![Order { term: measure, descending: true }], limit: Some(1), ..plan },
        }
    })
}

/// Each has one part of `other` in the place of its own.
fn crosses(one: &Plan, other: &Plan) -> [Plan; 7] {
    let Plan { from, select, filters, via, having, order_by, .. } = other.clone();
    [
        Plan { from, ..one.clone() },
        Plan { select, ..one.clone() },
        Plan { filters, ..one.clone() },
        Plan { via, ..one.clone() },
        Plan { having, ..one.clone() },
        Plan { order_by, ..one.clone() },
        Plan { filters: vec![Filter::any(one.filters.clone())], ..one.clone() },
    ]
}

/// No question is about a table that it neither shows nor measures.
fn is_about_its_table(plan: &Plan, schema: &Schema) -> bool {
    let table = |term: &Expr| match term.column() {
        Some(name) => schema.find_column(name, None).map(|id| id.table),
        None => schema.find_table(term.table().unwrap()),
    };
    plan.terms().chain(plan.tested()).map(table).contains(&schema.find_table(&plan.from))
}

#[test]
fn plans_that_read_alike_give_the_same_rows() {
    let schema = schema().with_roles();
    let mut runner = TestRunner::new(Config { rng_seed: RngSeed::Fixed(15), ..Config::default() });
    let mut by_sentence: HashMap<String, HashMap<_, Plan>> = HashMap::new();
    let pairs = (plans(), plans());
    for _ in 0..1500 {
        let (one, other) = pairs.new_tree(&mut runner).unwrap().current();
        for plan in crosses(&one, &other).into_iter().chain([one, other]) {
            if is_about_its_table(&plan, &schema)
                && let Ok(identity) = identify(&plan, &schema)
            {
                by_sentence.entry(restate(&plan, &schema)).or_default().insert(identity, plan);
            }
        }
    }
    assert!(by_sentence.len() > 1000, "{}", by_sentence.len());
    let rows = |plan: &Plan| rows_in(ROWS, &compile(plan, &schema).unwrap());
    let mut clashes =
        by_sentence.iter().filter(|(_, plans)| plans.len() > 1).filter_map(|(sentence, plans)| {
            let results = plans.values().into_group_map_by(|plan| rows(plan).split("; ").sorted().join("; "));
            let told =
                results.iter().map(|(rows, plans)| format!("  {} gives {rows}", json!(plans[0]))).join("\n");
            (results.len() > 1).then(|| format!("{sentence}\n{told}"))
        });
    let clashes = clashes.join("\n");
    assert!(clashes.is_empty(), "{clashes}");
}
