//! Random tables, each copied into all four stores and into one plain DuckDB.
//!
//! In the stores a shop's key reads `id_7` and a reference to it `ref_7`. The plain DuckDB has `7` for both.

use duckdb::Connection;
use itertools::Itertools;
use mongodb::bson::{Bson, DateTime, Document};
use quern_core::names::quote_text;
use quern_testkit::{ScratchMongo, ScratchPostgres, ScratchProject};
use rand::prelude::*;

use crate::fixture::Fixture;

pub(super) const STORES: [&str; 4] = ["pg", "mongo", "lite", "duck"];
pub(super) const WORDS: [&str; 14] = [
    "apple", "Apple", "APPLE", "apple ", "", "pear", "Éclair", "éclair", "zebra", "Zoë", "日本", "a%b",
    "o'clock", "$tag",
];

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kind {
    /// 1, 2, 3…
    Serial,
    ShopKey,
    ShopReference,
    Integer,
    Double,
    Decimal,
    Text,
    Time,
}

pub(super) const TABLES: [(&str, &[(&str, Kind)]); 3] = [
    (
        "shop",
        &[("shop", Kind::ShopKey), ("city", Kind::Text), ("staff", Kind::Integer), ("area", Kind::Double)],
    ),
    (
        "sale",
        &[
            ("sale", Kind::Serial),
            ("shop", Kind::ShopReference),
            ("item", Kind::Integer),
            ("note", Kind::Text),
            ("price", Kind::Decimal),
            ("weight", Kind::Double),
            ("sold", Kind::Time),
        ],
    ),
    ("item", &[("item", Kind::Serial), ("name", Kind::Text), ("stock", Kind::Integer)]),
];

/// A value as the text that SQL would read it from.
pub(super) fn value(kind: Kind, random: &mut StdRng) -> String {
    match kind {
        Kind::ShopKey => format!("id_{}", random.random_range(1..12)),
        Kind::ShopReference => format!("ref_{}", random.random_range(1..14)),
        Kind::Serial | Kind::Integer => random.random_range(-2..9).to_string(),
        Kind::Double => format!("{:?}", f64::from(random.random_range(-8..24)) / 4.0),
        Kind::Decimal => format!("{:.2}", f64::from(random.random_range(-4..20)) / 4.0),
        Kind::Text => (*WORDS.choose(random).unwrap()).to_owned(),
        Kind::Time => format!(
            "2024-0{}-1{} 0{}:00:00",
            random.random_range(1..4),
            random.random_range(0..2),
            random.random_range(0..2)
        ),
    }
}

pub(super) fn literal(kind: Kind, value: &str) -> String {
    match kind {
        Kind::Serial | Kind::Integer | Kind::Double | Kind::Decimal => value.to_owned(),
        _ => quote_text(value),
    }
}

pub(super) fn without_prefixes(text: &str) -> String {
    text.replace("id_", "").replace("ref_", "")
}

type Row = Vec<Option<String>>;

pub(super) struct World {
    pub(super) quern: Fixture,
    pub(super) plain: Connection,
    /// An empty collection has no fields, so nothing could be asked of it.
    pub(super) empty_tables: Vec<&'static str>,
    _servers: (ScratchPostgres, ScratchMongo),
}

impl World {
    pub(super) fn new(random: &mut StdRng) -> Self {
        let (mongo, mut script, mut empty_tables) = (ScratchMongo::empty(), String::new(), Vec::new());
        for ((name, columns), most_rows) in TABLES.into_iter().zip([14, 300, 8]) {
            let count = if random.random_bool(0.08) { 0 } else { random.random_range(1..=most_rows) };
            let has_unique_keys = random.random_bool(0.6);
            let rows = (1..=count).map(|at| row(at, columns, has_unique_keys, random)).collect_vec();
            script.push_str(&sql(name, columns, has_unique_keys, &rows));
            mongo.insert(name, rows.iter().map(|row| document(columns, row, random)).collect());
            empty_tables.extend(rows.is_empty().then_some(name));
        }
        let postgres = ScratchPostgres::with(&format!("{script} ANALYZE;"));
        let project = ScratchProject::empty();
        project.sqlite("lite.db", &script);
        project.duckdb("duck.duckdb", &script);
        let plain = Connection::open_in_memory().unwrap();
        // Its optimiser has faults of its own, and the plainest plan is the best judge.
        plain.execute_batch("SET disabled_optimizers = 'statistics_propagation'").unwrap();
        plain.execute_batch(&without_prefixes(&script)).unwrap();

        let can_hold = |store: &str, table: &str| store != "mongo" || !empty_tables.contains(&table);
        let pairs = STORES
            .into_iter()
            .cartesian_product(STORES)
            .filter(|(a, b)| can_hold(a, "sale") && can_hold(b, "shop"));
        let links = pairs
            .map(|(a, b)| format!("{{ from: {a}.sale.shop, to: {b}.shop.shop, normalize: strip-prefix }}"))
            .join(", ");
        let yaml = format!(
            include_str!("tools.yaml.txt"),
            postgres = postgres.url,
            mongo = mongo.uri,
            database = mongo.name,
            links = links
        );
        Self { quern: Fixture::new(project, &yaml), plain, empty_tables, _servers: (postgres, mongo) }
    }
}

/// The first row has every value, so that MongoDB's collection has every field.
fn row(at: usize, columns: &[(&str, Kind)], has_unique_keys: bool, random: &mut StdRng) -> Row {
    let cell = |(_, kind): &(&str, Kind)| match kind {
        Kind::Serial => Some(at.to_string()),
        Kind::ShopKey if has_unique_keys => Some(format!("id_{at}")),
        _ => (at == 1 || random.random_bool(0.85)).then(|| value(*kind, random)),
    };
    columns.iter().map(cell).collect()
}

/// All three SQL stores accept this.
fn sql(name: &str, columns: &[(&str, Kind)], has_unique_keys: bool, rows: &[Row]) -> String {
    let declared = columns.iter().map(|(column, kind)| {
        let data_type = match kind {
            Kind::Serial | Kind::Integer => "BIGINT",
            Kind::Double => "DOUBLE PRECISION",
            Kind::Decimal => "DECIMAL(8,2)",
            Kind::Time => "TIMESTAMP",
            Kind::ShopKey | Kind::ShopReference | Kind::Text => "TEXT",
        };
        let is_key = has_unique_keys && matches!(kind, Kind::Serial | Kind::ShopKey);
        format!("{column} {data_type}{}", if is_key { " PRIMARY KEY" } else { "" })
    });
    let create = format!("CREATE TABLE {name} ({});", declared.format(", "));
    let values = rows.iter().map(|row| {
        let cells = row
            .iter()
            .zip(columns)
            .map(|(cell, (_, kind))| cell.as_ref().map_or("NULL".to_owned(), |it| literal(*kind, it)));
        format!("({})", cells.format(", "))
    });
    if rows.is_empty() {
        create
    } else {
        format!("{create} INSERT INTO {name} VALUES {};", values.format(", "))
    }
}

/// A null is stored as null or left out, and an integer in either width.
fn document(columns: &[(&str, Kind)], row: &Row, random: &mut StdRng) -> Document {
    let mut document = Document::new();
    for ((name, kind), cell) in columns.iter().zip(row) {
        let value = match (kind, cell) {
            (_, None) if random.random() => continue,
            (_, None) => Bson::Null,
            (Kind::Serial | Kind::Integer, Some(text)) if random.random() => {
                Bson::Int32(text.parse().unwrap())
            }
            (Kind::Serial | Kind::Integer, Some(text)) => Bson::Int64(text.parse().unwrap()),
            (Kind::Double, Some(text)) => Bson::Double(text.parse().unwrap()),
            (Kind::Decimal, Some(text)) => Bson::Decimal128(text.parse().unwrap()),
            (Kind::Time, Some(text)) => {
                Bson::DateTime(DateTime::parse_rfc3339_str(text.replace(' ', "T") + "Z").unwrap())
            }
            (_, Some(text)) => Bson::String(text.clone()),
        };
        document.insert(*name, value);
    }
    document
}
