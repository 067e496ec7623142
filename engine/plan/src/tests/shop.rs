//! Products, their sales and their reviews.

use std::sync::Arc;

use duckdb::types::Value as Bound;
use itertools::Itertools;
use quern_core::DataType::{self, Date, Double, Integer, Text};
use quern_core::{Error, TableRef, Value};
// For its build script, which finds DuckDB's library.
use quern_testkit as _;
use serde_json::Value as Json;

use crate::{Compiled, Definition, KnownColumn, KnownLink, KnownTable, Plan, Schema, Values, compile};

const ROWS: &str = "
    CREATE SCHEMA shop;
    USE shop;
    CREATE TABLE products (id INT, name TEXT, kind TEXT, price DOUBLE, cost TEXT, weight DOUBLE, box DOUBLE, tags TEXT[]);
    INSERT INTO products VALUES
        (1, 'bun', 'cake', 3, '1', 0.5, 200, ['sweet']), (2, 'tart', 'cake', 8, '10', 1, 1500, ['sweet', 'new']),
        (3, 'rye', 'bread', 5, '2', 2, 100, []), (4, 'roll', 'bread', NULL, '0', NULL, NULL, NULL);
    CREATE TABLE sales (id INT, product_id INT, quantity INT, paid DOUBLE, ordered DATE, shipped DATE);
    INSERT INTO sales VALUES
        (1, 1, 3, 9, '2024-01-05', '2024-01-05'), (2, 1, 1, 2, '2024-02-01', '2024-02-03'),
        (3, 2, 2, 16, '2024-02-10', NULL), (4, 3, 5, 20, '2024-02-11', '2024-02-12');
    CREATE TABLE reviews (id INT, product_id INT, stars INT);
    INSERT INTO reviews VALUES (1, 1, 5), (2, 1, 4), (3, 1, 3), (4, 2, 1), (5, 4, 2);
    CREATE TABLE holidays (id INT);";

pub(super) fn table(name: &str, columns: &[(&str, DataType)]) -> KnownTable {
    let columns = columns.iter().map(|(name, data_type)| KnownColumn::new(*name, data_type.clone()));
    KnownTable { key: vec![0], ..KnownTable::new(TableRef::new("shop", name), columns.collect()) }
}

pub(super) fn schema() -> Schema {
    let mut products = table(
        "products",
        &[
            ("id", Integer),
            ("name", Text),
            ("kind", Text),
            ("price", Double),
            ("cost", Text),
            ("weight", Double),
            ("box", Double),
            ("tags", DataType::List(Box::new(Text))),
        ],
    );
    products.columns[4].values = vec![Arc::new(Values::new(["1", "10", "2", "0"].map(str::to_owned)))];
    products.columns[5].unit = Some("kg".to_owned());
    products.columns[6].unit = Some("g".to_owned());
    let sales = table(
        "sales",
        &[
            ("id", Integer),
            ("product_id", Integer),
            ("quantity", Integer),
            ("paid", Double),
            ("ordered", Date),
            ("shipped", Date),
        ],
    );
    let reviews = table("reviews", &[("id", Integer), ("product_id", Integer), ("stars", Integer)]);
    let defined =
        |name: &str, sql: &str| Definition { name: name.into(), sql: sql.into(), ..Definition::default() };
    Schema {
        tables: vec![products, sales, reviews, table("holidays", &[("id", Integer)])],
        links: [1, 2].map(|from| KnownLink { from, to: 0, pairs: vec![(1, 0)], is_discovered: false }).into(),
        metrics: vec![defined("revenue", "sum(sales.paid)")],
        terms: vec![defined("discounted", "sales.paid < sales.quantity * products.price")],
        converter: Some(Arc::new(|from, to| ((from, to) == ("kg", "g")).then_some((1000.0, 0.0)))),
        ..Schema::default()
    }
}

pub(super) fn plan(json: Json) -> Plan {
    serde_json::from_value(json).unwrap()
}

pub(super) fn compiled(json: Json) -> Compiled {
    compile(&plan(json), &schema()).unwrap()
}

pub(super) fn refusal(json: Json) -> String {
    Error::from(compile(&plan(json), &schema()).unwrap_err()).message
}

/// The rows that were asked for, as `a 1; b 2`. The statement with supporting columns must have them too.
pub(super) fn rows(compiled: &Compiled) -> String {
    rows_in(ROWS, compiled)
}

pub(super) fn rows_in(script: &str, compiled: &Compiled) -> String {
    let rows = rows_on(&connect(script), compiled);
    rows.iter().map(|row| row.iter().map(|cell| cell.trim_end_matches(".0")).join(" ")).join("; ")
}

pub(super) fn connect(script: &str) -> duckdb::Connection {
    let connection = duckdb::Connection::open_in_memory().unwrap();
    connection.execute_batch(script).unwrap();
    connection
}

pub(super) fn rows_on(connection: &duckdb::Connection, compiled: &Compiled) -> Vec<Vec<String>> {
    let params = compiled.params.iter().map(|value| match value {
        Value::Integer(number) => Bound::BigInt(*number),
        Value::Double(number) => Bound::Double(*number),
        other => Bound::Text(other.to_string()),
    });
    let run = |sql: &str| -> Vec<Vec<String>> {
        let as_text = format!("SELECT coalesce(CAST(COLUMNS(*) AS VARCHAR), '-') FROM ({sql})");
        let mut statement = connection.prepare(&as_text).unwrap_or_else(|error| panic!("{error}\n{sql}"));
        let rows = statement.query_map(duckdb::params_from_iter(params.clone()), |row| {
            Ok((0..).map_while(|place| row.get(place).ok()).collect())
        });
        rows.unwrap().map(Result::unwrap).collect()
    };
    let (asked, supported) = (run(&compiled.asked_sql), run(&compiled.sql));
    assert!(
        asked
            .iter()
            .sorted()
            .zip_eq(supported.iter().sorted())
            .all(|(asked, supported)| supported.starts_with(asked))
    );
    asked
}
