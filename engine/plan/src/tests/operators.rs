//! Each operator's rows and words.

use serde_json::{Value as Json, json};

use super::shop::{compiled, plan, refusal, rows, schema};
use crate::{PlanError, compile, identify};

fn column(name: &str) -> Json {
    json!({ "column": name })
}

fn sum(name: &str) -> Json {
    json!({ "aggregate": "sum", "column": name })
}

fn count(table: &str) -> Json {
    json!({ "aggregate": "count", "table": table })
}

fn literal(value: impl Into<Json>) -> Json {
    json!({ "literal": value.into() })
}

fn computed(left: Json, sign: &str, right: Json) -> Json {
    json!({ "arithmetic": { "left": left, "sign": sign, "right": right } })
}

fn compared(left: Json, op: &str, right: Json) -> Json {
    json!({ "compare_terms": { "left": left, "op": op, "right": right } })
}

fn is(term: Json, op: &str, value: impl Into<Json>) -> Json {
    json!({ "compare": { "term": term, "op": op, "values": [value.into()] } })
}

fn with(mut term: Json, key: &str, value: impl Into<Json>) -> Json {
    term[key] = value.into();
    term
}

fn of_each(from: &str, term: Json) -> Json {
    json!({ "from": from, "select": [term], "order_by": [{ "term": column("id") }] })
}

fn by_kind(measure: Json) -> Json {
    json!({ "from": "products", "select": [column("kind"), measure] })
}

fn ids_where(from: &str, filter: Json) -> Json {
    with(of_each(from, column("id")), "filters", [filter])
}

#[track_caller]
fn assert_gives(plan: Json, expected_rows: &str, words: &str) {
    let compiled = compiled(plan);
    assert_eq!(rows(&compiled), expected_rows, "{}", compiled.sql);
    assert!(compiled.restatement.contains(words), "{}", compiled.restatement);
}

#[test]
fn arithmetic_on_a_row_reads_numbers_that_are_stored_as_text_and_keeps_nulls() {
    let margin = computed(column("price"), "minus", column("cost"));
    assert_gives(of_each("products", margin.clone()), "2; -2; 3; -", "the price minus cost of each product");
    assert_eq!(compiled(of_each("products", margin.clone())).columns[0].name, "price_minus_cost");
    assert_gives(
        of_each("products", computed(literal(2), "times", margin.clone())),
        "4; -4; 6; -",
        "2 times (price minus cost)",
    );
    assert_gives(ids_where("products", is(margin, "gt", 2)), "3", "price minus cost is above 2");
}

#[test]
fn a_fraction_is_not_rounded_to_the_type_of_the_column_beside_it() {
    assert_gives(
        of_each("sales", computed(column("quantity"), "times", literal(0.5))),
        "1.5; 0.5; 1; 2.5",
        "times 0.5",
    );
    let halved = with(column("quantity"), "divided_by", literal(2));
    assert_gives(of_each("sales", halved), "1.5; 0.5; 1; 2.5", "quantity divided by 2");
}

#[test]
fn a_division_by_zero_is_null() {
    let nothing = computed(column("quantity"), "minus", literal(1));
    assert_gives(
        of_each("sales", with(column("paid"), "divided_by", nothing)),
        "4.5; -; 16; 5",
        "(quantity minus 1)",
    );
}

#[test]
fn an_aggregate_of_arithmetic_across_a_link_reads_each_row_of_the_many_side_once() {
    let worth = with(computed(column("price"), "times", column("sales.quantity")), "aggregate", "sum");
    assert_gives(
        by_kind(worth),
        "bread 25; cake 28",
        "total (product's price times quantity) of sales, for each product kind",
    );
}

#[test]
fn arithmetic_on_aggregates_computes_each_at_its_own_grain() {
    let unreviewed = computed(sum("sales.quantity"), "minus", count("reviews"));
    assert_gives(by_kind(unreviewed), "bread 4; cake 2", "total quantity of sales minus number of reviews");
    let beyond =
        computed(computed(json!({ "metric": "revenue" }), "minus", sum("price")), "plus", literal(1));
    assert_gives(
        by_kind(beyond.clone()),
        "bread 16; cake 17",
        "(revenue minus total price of products) plus 1",
    );
    let best = json!({
        "from": "products", "select": [column("kind")], "order_by": [{ "term": beyond, "descending": true }], "limit": 1,
    });
    assert_gives(best, "cake", "with the highest (revenue minus");
}

#[test]
fn filters_and_the_whole_reach_every_aggregate_under_them_and_no_other() {
    let of_buns = [is(column("name"), "eq", "bun")];
    let both = with(computed(sum("sales.paid"), "plus", count("reviews")), "filters", of_buns);
    let rest = computed(both, "minus", sum("sales.paid"));
    assert_gives(
        json!({ "from": "products", "select": [rest] }),
        "-33",
        "(only of products whose name is bun) minus",
    );
    let whole = with(computed(count("sales"), "plus", count("reviews")), "all_groups", true);
    assert_gives(by_kind(computed(whole, "minus", count("sales"))), "bread 8; cake 6", "overall");
}

#[test]
fn arithmetic_can_be_grouped_by() {
    let doubled = computed(column("product_id"), "times", literal(2));
    assert_gives(
        json!({ "from": "sales", "select": [doubled, count("sales")] }),
        "2 2; 4 1; 6 1",
        "for each product id times 2",
    );
}

#[test]
fn a_plain_value_is_null_where_its_own_filters_fail() {
    let of_cakes = with(column("price"), "filters", [is(column("kind"), "eq", "cake")]);
    let is_known = json!({ "compare": { "term": of_cakes, "op": "not_null" } });
    assert_gives(
        ids_where("products", is_known),
        "1; 2",
        "price (only of products whose kind is cake) is known",
    );
    assert_gives(of_each("products", of_cakes), "3; 8", "price (only of products whose kind is cake)");
}

#[test]
fn two_terms_are_compared_on_a_row() {
    assert_gives(
        ids_where("products", compared(column("price"), "lt", column("cost"))),
        "2",
        "price is below the cost",
    );
    let is_late = ids_where("sales", compared(column("shipped"), "ne", column("ordered")));
    assert_gives(is_late.clone(), "2; 4", "shipped is not the ordered");
    assert!(
        compiled(is_late)
            .assumptions
            .contains(&"rows with no value in shop.sales.shipped are left out".to_owned())
    );
}

#[test]
fn terms_of_two_tables_are_compared_where_they_meet() {
    let is_cheap = compared(
        column("sales.paid"),
        "lt",
        computed(column("sales.quantity"), "times", column("products.price")),
    );
    for filter in [is_cheap, json!({ "defined": "discounted" })] {
        assert_eq!(rows(&compiled(ids_where("sales", filter.clone()))), "2; 4");
        assert_eq!(rows(&compiled(ids_where("products", filter.clone()))), "1; 3");
        assert_eq!(rows(&compiled(ids_where("products", json!({ "not": filter })))), "2; 4");
    }
}

#[test]
fn two_aggregates_are_compared_on_a_group() {
    let names_having = |filter| json!({ "from": "products", "select": [column("name")], "having": [filter] });
    let more = compared(count("reviews"), "gt", count("sales"));
    assert_gives(names_having(more), "bun; roll", "number of reviews is above the number of sales");
    assert_gives(
        names_having(compared(literal(2), "le", count("sales"))),
        "bun",
        "2 is at most the number of sales",
    );
}

#[test]
fn a_count_of_dates_is_worded_as_a_number() {
    let days = with(column("sales.ordered"), "aggregate", "count_distinct");
    let plan = json!({ "from": "products", "select": [column("name")], "having": [is(days, "gt", 1)] });
    assert_gives(plan, "bun", "is above 1");
}

#[test]
fn quantities_in_different_units_meet_only_when_one_is_converted() {
    let unlike = "shop.products.weight is in kg, and shop.products.box in g";
    assert_eq!(refusal(of_each("products", computed(column("weight"), "plus", column("box")))), unlike);
    assert_eq!(refusal(ids_where("products", compared(column("weight"), "lt", column("box")))), unlike);
    let packed = of_each("products", computed(with(column("weight"), "unit", "g"), "plus", column("box")));
    assert_gives(packed.clone(), "700; 2500; 2100; -", "weight in g plus box");
    assert_eq!(compiled(packed).columns[0].unit.as_deref(), Some("g"));
}

#[test]
fn a_literal_text_stays_out_of_the_sql() {
    let plan = compiled(ids_where("products", compared(column("name"), "ne", literal("bun'; --"))));
    assert!(!plan.sql.contains("bun"), "{}", plan.sql);
    assert_eq!(rows(&plan), "1; 2; 3; 4");
}

#[test]
fn a_list_equals_each_item_that_it_holds() {
    assert_gives(ids_where("products", is(column("tags"), "eq", "new")), "2", "tags is new");
}

#[test]
fn a_page_cuts_through_ties_and_keeps_rows_with_nothing_to_order_by() {
    let page = |first: Json, offset: u64| {
        let order = [json!({ "term": first }), json!({ "term": column("name") })];
        json!({ "from": "products", "select": [column("name")], "order_by": order, "page": { "offset": offset, "rows": 2 } })
    };
    assert_gives(page(json!({ "length": column("name") }), 1), "rye; roll", "lowest length of name first");
    assert_gives(page(column("price"), 2), "tart; roll", "2 of them after the first 2");
    assert!(refusal(with(page(column("price"), 0), "limit", 1)).contains("page"));
}

#[test]
fn what_cannot_be_computed_is_refused_with_its_cause() {
    let apart = computed(column("sales.quantity"), "plus", column("reviews.stars"));
    let selected = [
        (computed(column("name"), "plus", literal(1)), "shop.products.name holds no numbers"),
        (computed(sum("price"), "minus", column("weight")), "with a plain column"),
        (computed(column("price"), "plus", literal(Json::Null)), "null is no literal"),
        (with(apart.clone(), "aggregate", "sum"), "is not computed from the rows of any one table"),
        (json!({ "aggregate": "sum", "metric": "revenue" }), "is an aggregate already"),
        (with(column("price"), "all_groups", true), "is said of no aggregate"),
        (literal(1), "is not computed from the rows of any one table"),
    ];
    let tested = [
        (is(apart, "gt", 1), "reads tables that share no row"),
        (compared(column("name"), "eq", column("price")), "hold different kinds of value"),
        (compared(column("price"), "between", column("cost")), "wrong number of values"),
        (compared(column("price"), "gt", sum("price")), "an aggregate cannot filter"),
    ];
    let selected = selected.map(|(term, cause)| (json!({ "from": "products", "select": [term] }), cause));
    for (plan, cause) in
        selected.into_iter().chain(tested.map(|(filter, cause)| (ids_where("products", filter), cause)))
    {
        let message = refusal(plan);
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn a_missing_link_is_told_from_other_faults_by_type() {
    let fault = |term| compile(&plan(by_kind(term)), &schema()).unwrap_err();
    assert!(matches!(fault(count("holidays")), PlanError::Unlinked(_)));
    assert!(matches!(fault(count("no link connects")), PlanError::Invalid(_)));
}

#[test]
fn plans_have_one_identity_however_they_are_spelt() {
    let identity = |name: &str, kind: &str| {
        identify(&plan(ids_where("products", is(column(name), "eq", kind))), &schema())
    };
    assert_eq!(identity("kind", "cake").unwrap(), identity("shop.products.kind", "cake").unwrap());
    assert_ne!(identity("kind", "cake").unwrap(), identity("kind", "bread").unwrap());
}
