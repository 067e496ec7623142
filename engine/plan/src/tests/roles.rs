//! A table in two roles, and a table that refers to itself.

use itertools::Itertools;
use quern_core::DataType::Integer;
use serde_json::{Value as Json, json};

use super::firm::{BUYER, MANAGER, SELLER, rows, schema};
use super::shop::{plan, table};
use crate::{KnownLink, Leaning, Schema, compile, identify};

fn of(table: &str, column: &str) -> Json {
    json!({ "column": format!("{table}.{column}") })
}

fn is(term: Json, op: &str, value: impl Into<Json>) -> Json {
    json!({ "compare": { "term": term, "op": op, "values": [value.into()] } })
}

fn names(from: &str, key: &str, filter: Json) -> String {
    rows(
        json!({ "from": from, "select": [of(from, "name")], key: [filter], "order_by": [{ "term": of(from, "name") }] }),
    )
}

#[test]
fn every_name_finds_its_own_table_and_no_short_name_finds_a_role() {
    let schema = schema().with_roles().with_roles();
    assert_eq!(schema.tables.len(), 4 + 3 + 3 * 2);
    for id in schema.all_columns() {
        assert_eq!(schema.find_table(&schema.table_name(id.table)), Ok(id.table));
        assert_eq!(schema.find_column(&schema.column_name(id), Some(2)), Ok(id));
    }
    assert_eq!(schema.find_table("person"), Ok(1));
    for name in ["pay", "person.pay", "shop.person.pay"] {
        assert_eq!(schema.find_column(name, Some(2)).map(|id| id.table), Ok(1));
    }
}

#[test]
fn roles_change_no_route_between_base_tables() {
    let (plain, with_roles) = (schema(), schema().with_roles());
    for (from, to) in (0..4).cartesian_product(0..4) {
        assert_eq!(
            plain.routes(from, to, &Leaning::default()),
            with_roles.routes(from, to, &Leaning::default())
        );
    }
    let old = plan(json!({ "from": "deal", "select": [of("country", "name")], "via": ["deal.buyer_id"] }));
    assert_eq!(identify(&old, &plain).unwrap(), identify(&old, &with_roles).unwrap());
}

#[test]
fn one_row_shows_a_table_in_two_roles() {
    let both = json!({ "from": "deal", "select": [of(SELLER, "name"), of(BUYER, "name")], "order_by": [{ "term": of("deal", "id") }] });
    assert_eq!(rows(both.clone()), "Ann Bo; Ann Cy; Bo Cy; - Ed; Di Ann");
    assert_eq!(compile(&plan(both), &schema().with_roles()).unwrap().links, [2, 3]);
    let country = |role: &str| of(&format!("{role}.country_id>country"), "name");
    let filters = [is(country(SELLER), "eq", "Peru"), is(country(BUYER), "eq", "Kenya")];
    assert_eq!(rows(json!({ "from": "deal", "select": [of("deal", "id")], "filters": filters })), "3");
}

#[test]
fn a_row_is_compared_with_the_one_that_it_refers_to() {
    let earns_more =
        json!({ "compare_terms": { "left": of("person", "pay"), "op": "gt", "right": of(MANAGER, "pay") } });
    assert_eq!(names("person", "filters", earns_more), "Bo");
    assert_eq!(
        names("person", "filters", is(of(&format!("{MANAGER}.manager_id>person"), "name"), "eq", "Ann")),
        "Di"
    );
}

#[test]
fn a_role_has_only_the_rows_that_play_it() {
    let count = |table: &str| json!({ "aggregate": "count", "table": table });
    assert_eq!(rows(json!({ "from": MANAGER, "select": [count(MANAGER)] })), "2");
    assert_eq!(rows(json!({ "from": "deal", "select": [count(SELLER), count(BUYER)] })), "3 4");
    let country = format!("{SELLER}.country_id>country");
    assert_eq!(names(SELLER, "filters", is(of(&country, "name"), "eq", "Kenya")), "Ann");
    assert_eq!(names(&country, "filters", is(of(&country, "id"), "gt", 0)), "Kenya; Peru");
    assert_eq!(names(MANAGER, "having", is(count("person"), "gt", 2)), "Ann");
    let high = [is(of("person", "pay"), "gt", 15)];
    let kept = json!({ "from": MANAGER, "select": [of(MANAGER, "name"), count("person")], "filters": high, "keep_empty": true });
    assert_eq!(rows(kept), "Ann 2; Bo 0");
}

#[test]
fn a_role_reaches_what_refers_to_its_base_table() {
    assert_eq!(names(SELLER, "filters", json!({ "has": { "table": "award" } })), "Ann");
    assert_eq!(names(BUYER, "filters", json!({ "has": { "table": "award" } })), "Ann; Cy");
}

#[test]
fn links_that_share_their_first_column_are_told_apart_by_another() {
    let columns = [("tenant", Integer), ("origin", Integer), ("target", Integer)];
    let link = |column| KnownLink { from: 0, to: 1, pairs: vec![(0, 0), (column, 1)], is_discovered: false };
    let tables = vec![table("trip", &columns), table("stop", &columns)];
    let schema = Schema { tables, links: vec![link(1), link(2), link(2)], ..Schema::default() }.with_roles();
    let names = (2..schema.tables.len()).map(|role| schema.table_name(role)).collect_vec();
    assert_eq!(names, ["shop.trip.origin>stop", "shop.trip.target>stop"]);
}

#[test]
fn a_dense_schema_has_few_roles_and_its_routes_are_still_found() {
    let columns = [("id", Integer), ("a", Integer), ("b", Integer)];
    let tables = (0..31).map(|number| table(&format!("t{number}"), &columns)).collect();
    let ends = (0..30).cartesian_product(0..30).filter(|ends| ![(0, 29), (29, 0)].contains(ends));
    let links = ends.cartesian_product([1, 2]).map(|((from, to), column)| KnownLink {
        from,
        to,
        pairs: vec![(column, 0)],
        is_discovered: false,
    });
    let schema = Schema { tables, links: links.collect(), ..Schema::default() }.with_roles();
    assert!(schema.tables.len() < 150);
    assert_eq!(schema.routes(0, 29, &Leaning::default()).len(), 28 * 12);
    assert!(schema.routes(0, 30, &Leaning::default()).is_empty());
}
