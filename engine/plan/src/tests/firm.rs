//! People, who have managers and countries, and the deals in which they sell and buy.

use quern_core::DataType::{Date, Double, Integer, Text};
use serde_json::Value as Json;

use super::shop::{plan, rows_in, table};
use crate::{KnownLink, Schema, compile};

pub(super) const SELLER: &str = "shop.deal.seller_id>person";
pub(super) const BUYER: &str = "shop.deal.buyer_id>person";
pub(super) const MANAGER: &str = "shop.person.manager_id>person";

pub(super) const ROWS: &str = "
    CREATE SCHEMA shop;
    USE shop;
    CREATE TABLE country (id INT, name TEXT);
    INSERT INTO country VALUES (1, 'Kenya'), (2, 'Peru'), (3, 'Chad');
    CREATE TABLE person (id INT, name TEXT, pay DOUBLE, country_id INT, manager_id INT);
    INSERT INTO person VALUES
        (1, 'Ann', 50, 1, NULL), (2, 'Bo', 60, 2, 1), (3, 'Cy', 20, 1, 1), (4, 'Di', 10, NULL, 2), (5, 'Ed', 5, 3, 1);
    CREATE TABLE deal (id INT, seller_id INT, buyer_id INT, amount DOUBLE, signed DATE);
    INSERT INTO deal VALUES
        (1, 1, 2, 10, '2024-01-05'), (2, 1, 3, 20, '2024-02-05'), (3, 2, 3, 5, '2025-01-05'),
        (4, NULL, 5, 100, NULL), (5, 4, 1, 1, '2025-01-05');
    CREATE TABLE award (id INT, person_id INT, name TEXT);
    INSERT INTO award VALUES (1, 1, 'gold'), (2, 1, 'gold'), (3, 3, 'tin'), (4, NULL, 'tin');";

pub(super) fn schema() -> Schema {
    let id = ("id", Integer);
    let tables = vec![
        table("country", &[id.clone(), ("name", Text)]),
        table(
            "person",
            &[id.clone(), ("name", Text), ("pay", Double), ("country_id", Integer), ("manager_id", Integer)],
        ),
        table(
            "deal",
            &[
                id.clone(),
                ("seller_id", Integer),
                ("buyer_id", Integer),
                ("amount", Double),
                ("signed", Date),
            ],
        ),
        table("award", &[id, ("person_id", Integer), ("name", Text)]),
    ];
    let link = |(from, column, to)| KnownLink { from, to, pairs: vec![(column, 0)], is_discovered: false };
    let links = [(1, 3, 0), (1, 4, 1), (2, 1, 1), (2, 2, 1), (3, 1, 1)].map(link).into();
    Schema { tables, links, ..Schema::default() }
}

pub(super) fn rows(json: Json) -> String {
    rows_in(ROWS, &compile(&plan(json), &schema().with_roles()).unwrap())
}
