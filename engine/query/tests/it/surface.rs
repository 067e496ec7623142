//! What SQL means on Quern's surface: names, links, declared columns and added functions.

use quern_core::{ErrorCode, Request, Value};
use quern_query::Query;
use serde_json::json;

use crate::shops::shops;

#[test]
fn each_statement_gives_its_rows() {
    shops().assert_rows(include_str!("surface.txt"));
}

#[test]
fn columns_keep_the_names_and_types_that_duckdb_would_give_them() {
    let output =
        shops().run("SELECT city, count(*), sum(staff), avg(staff) AS mean, city FROM shop GROUP BY city");
    let columns: Vec<_> = output.columns.iter().map(|it| format!("{} {}", it.name, it.type_name)).collect();
    assert_eq!(
        columns,
        ["city VARCHAR", "count_star() BIGINT", "sum(staff) HUGEINT", "mean DOUBLE", "city VARCHAR"]
    );
}

#[test]
fn an_applied_link_is_stated_and_so_is_opting_out() {
    let shops = shops();
    let linked = shops.run("SELECT count(*) FROM review JOIN shop USING (shop_id)");
    assert_eq!(linked.assumptions, ["web.review.shop_id was matched to town.shop.shop_id with strip-prefix"]);
    let raw = shops.run("SELECT count(*) FROM review r JOIN shop s ON raw(r.shop_id) = s.shop_id");
    assert!(raw.assumptions[0].contains("without strip-prefix"), "{:?}", raw.assumptions);
}

#[test]
fn parameters_stay_values() {
    let params = vec![Value::Text("x' OR '1' = '1".to_owned()), Value::Integer(9_007_199_254_740_993)];
    let query = Query::new("SELECT count(*), $2 FROM shop WHERE name = $1").with_params(params);
    assert_eq!(
        json!(shops().run_as(query, &Request::local()).unwrap().rows),
        json!([[0, "9007199254740993"]])
    );
}

#[test]
fn an_unknown_name_is_answered_with_the_nearest() {
    let shops = shops();
    for (sql, code, nearest) in [
        ("SELECT * FROM town.shops", ErrorCode::UnknownTable, "town.shop"),
        ("SELECT citty FROM shop", ErrorCode::UnknownColumn, "city"),
        ("SELECT sum(s.staf) FROM shop s WHERE city = 'Leeds'", ErrorCode::UnknownColumn, "staff"),
        ("WITH t AS (SELECT * FROM review) SELECT star FROM t", ErrorCode::UnknownColumn, "stars"),
    ] {
        let error = shops.error(sql);
        assert!(
            error.code == code && error.hint.as_ref().is_some_and(|hint| hint.contains(nearest)),
            "{sql}: {error:?}"
        );
    }
}
