//! Rows with a null key are a group in totals, and no candidate in a choice among groups.

use serde_json::{Value as Json, json};

use super::firm::{SELLER, rows};

fn amount() -> Json {
    json!({ "aggregate": "sum", "column": "deal.amount" })
}

fn by(key: &str, more: &Json) -> String {
    let mut plan = json!({ "from": "deal", "select": [{ "column": key }, amount()] });
    plan.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    rows(plan)
}

#[test]
fn the_groups_add_up_to_the_whole() {
    let name = format!("{SELLER}.name");
    assert_eq!(by(&name, &json!({})), "Ann 30; Bo 5; Di 1; - 100");
    assert_eq!(by("country.name", &json!({ "via": ["seller_id"] })), "Kenya 30; Peru 5; - 101");
    assert_eq!(by(&name, &json!({ "from": SELLER })), "Ann 30; Bo 5; Di 1");
}

#[test]
fn either_side_of_an_or_lets_a_row_into_the_group_with_no_value() {
    let is = |column: &str, op, value: Json| json!({ "compare": { "term": { "column": column }, "op": op, "values": [value] } });
    let name = format!("{SELLER}.name");
    let either = json!({ "any": [is(&name, "eq", "Bo".into()), is("amount", "gt", 50.into())] });
    assert_eq!(by(&name, &json!({ "filters": [either] })), "Bo 5; - 100");
}

#[test]
fn the_group_with_no_value_wins_no_ranking_and_passes_no_condition() {
    let best = json!({ "order_by": [{ "term": amount(), "descending": true }], "limit": 1 });
    let large = json!({ "having": [{ "compare": { "term": amount(), "op": "gt", "values": [10] } }] });
    for choice in [best, large] {
        assert_eq!(by(&format!("{SELLER}.name"), &choice), "Ann 30");
        assert_eq!(by("seller_id", &choice), "1 30");
    }
}

#[test]
fn it_is_part_of_a_sum_of_groups_and_of_no_average() {
    let overall = |function| {
        rows(
            json!({ "from": "deal", "select": [amount()], "group_by": [{ "column": "seller_id" }], "overall": function }),
        )
    };
    assert_eq!([overall("sum"), overall("avg")], ["136", "12"]);
}

#[test]
fn a_group_that_only_lacks_a_detail_is_ranked() {
    let shown = [json!({ "column": "person.name" }), json!({ "column": "country.name" })];
    let least = json!({
        "from": "person", "select": shown, "group_by": [{ "column": "id" }], "order_by": [{ "term": amount() }],
        "limit": 1, "via": ["deal.seller_id"],
    });
    assert_eq!(rows(least), "Di -");
}
