//! Random tables, each copied into all four stores and into one plain DuckDB.
//!
//! In the stores a shop's key reads `id_7` and a reference to it `ref_7`. The plain DuckDB has `7` for both,
//! and for an enum it has texts whose letters are in the enum's order.

use duckdb::Connection;
use itertools::Itertools;
use mongodb::bson::{Bson, DateTime, Document};
use quern_core::names::quote_text;
use quern_testkit::{ScratchMongo, ScratchPostgres, ScratchProject};
use rand::prelude::*;

use crate::fixture::{Fixture, RUNTIME};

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
    /// With no zone.
    Time,
    Instant,
    /// An enum.
    Grade,
    /// Integers, with a few texts among them.
    Mixed,
}

const GRADES: [&str; 4] = ["g_poor", "g_fair", "g_good", "g_best"];
const SPELLINGS: [&str; 3] = ["ref_", "REF-", ""];
const ZONES: [&str; 5] = ["UTC", "Asia/Shanghai", "America/New_York", "Europe/London", "Asia/Kathmandu"];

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
            ("paid", Kind::Instant),
            ("grade", Kind::Grade),
            ("points", Kind::Mixed),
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
        Kind::Mixed => random.random_range(-2..30).to_string(),
        Kind::Grade => (*GRADES.choose(random).unwrap()).to_owned(),
        // Around midnight at the end of a month, on a day when London's clocks change.
        Kind::Instant => {
            let day = ["03-30", "03-31", "04-01"].choose(random).unwrap();
            format!("2024-{day} {}:30:00", ["00", "01", "03", "17", "23"].choose(random).unwrap())
        }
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
        Kind::Mixed if value.parse::<i32>().is_ok() => value.to_owned(),
        _ => quote_text(value),
    }
}

/// As the plain DuckDB has it.
pub(super) fn plain(text: &str) -> String {
    let text = text.replace("id_", "").replace(SPELLINGS[0], "").replace(SPELLINGS[1], "");
    GRADES.iter().enumerate().fold(text, |text, (rank, grade)| text.replace(grade, &format!("grade {rank}")))
}

type Row = Vec<Option<String>>;

pub(super) struct World {
    pub(super) quern: Fixture,
    pub(super) plain: Connection,
    /// An empty collection has no fields, so nothing could be asked of it.
    pub(super) empty_tables: Vec<&'static str>,
    pub(super) zone: &'static str,
    /// References to a shop are written in several ways.
    pub(super) has_spellings: bool,
    _servers: (ScratchPostgres, ScratchMongo),
}

impl World {
    pub(super) fn new(random: &mut StdRng) -> Self {
        let (zone, has_spellings) = (*ZONES.choose(random).unwrap(), random.random());
        let (mongo, mut empty_tables) = (ScratchMongo::empty(), Vec::new());
        let (mut script, mut later) = (String::new(), Vec::new());
        for ((name, columns), most_rows) in TABLES.into_iter().zip([14, 300, 8]) {
            let count = if random.random_bool(0.08) { 0 } else { random.random_range(1..=most_rows) };
            let has_unique_keys = random.random_bool(0.6);
            let mut rows = (1..=count).map(|at| row(at, columns, has_unique_keys, random)).collect_vec();
            let clean = count.div_ceil(2);
            soil(&mut rows[clean..], columns, has_spellings, random);
            script.push_str(&sql(name, columns, has_unique_keys, &rows));
            let mut documents = rows.iter().map(|row| document(columns, row, random)).collect_vec();
            later.push((name, documents.split_off(clean)));
            mongo.insert(name, documents);
            empty_tables.extend(rows.is_empty().then_some(name));
        }
        let typed = |grade: &str, mixed: &str| script.replace(" GRADE", grade).replace(" MIXED", mixed);
        let labels = GRADES.map(quote_text).join(", ");
        let with_enum = format!("CREATE TYPE rating AS ENUM ({labels}); {}", typed(" rating", " TEXT"));
        let postgres = ScratchPostgres::with(&format!("{with_enum} ANALYZE;"));
        let project = ScratchProject::empty();
        project.sqlite("lite.db", &typed(" TEXT", " INTEGER"));
        project.duckdb("duck.duckdb", &with_enum);
        let plain = Connection::open_in_memory().unwrap();
        // Its optimiser has faults of its own, and the plainest plan is the best judge.
        let settings = format!(
            "SET disabled_optimizers = 'statistics_propagation, join_elimination'; SET TimeZone = '{zone}'"
        );
        plain.execute_batch(&settings).unwrap();
        plain.execute_batch(&self::plain(&typed(" TEXT", " TEXT"))).unwrap();

        let is_declared = random.random();
        let servers_zone = if is_declared { "Pacific/Auckland" } else { zone };
        postgres.execute(&format!("ALTER DATABASE {} SET timezone = '{servers_zone}'", postgres.name));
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
            links = links,
            zone = if is_declared { zone } else { "null" },
        );
        let quern = Fixture::new(project, &yaml);
        // The collections are described before their strays arrive, as a sample of a large one would be.
        RUNTIME.block_on(quern.dataset.all_tables());
        later
            .into_iter()
            .filter(|(_, rest)| !rest.is_empty())
            .for_each(|(name, rest)| mongo.insert(name, rest));
        Self { quern, plain, empty_tables, zone, has_spellings, _servers: (postgres, mongo) }
    }

    /// Whether the store has a type that gives the column its meaning.
    pub(super) fn offers(&self, store: &str, kind: Kind) -> bool {
        match kind {
            Kind::Time => store != "mongo" || self.zone == "UTC",
            Kind::Instant => store != "lite",
            Kind::Grade => store == "pg" || store == "duck",
            Kind::Mixed => store == "mongo" || store == "lite",
            _ => true,
        }
    }
}

fn soil(rows: &mut [Row], columns: &[(&str, Kind)], has_spellings: bool, random: &mut StdRng) {
    for (cell, (_, kind)) in rows.iter_mut().flat_map(|row| row.iter_mut().zip(columns)) {
        match (cell, kind) {
            (Some(text), Kind::ShopReference) if has_spellings => {
                *text = text.replace(SPELLINGS[0], SPELLINGS.choose(random).unwrap());
            }
            (Some(text), Kind::Mixed) if random.random_bool(0.05) => {
                *text = (*["n/a", "", "12 ", "?"].choose(random).unwrap()).to_owned();
            }
            _ => {}
        }
    }
}

/// The first row has every value, so that MongoDB's collection has every field.
fn row(at: usize, columns: &[(&str, Kind)], has_unique_keys: bool, random: &mut StdRng) -> Row {
    let cell = |(_, kind): &(&str, Kind)| match kind {
        Kind::Serial => Some(at.to_string()),
        Kind::ShopKey if has_unique_keys => Some(format!("id_{at}")),
        Kind::Instant => (at == 1 || random.random_bool(0.85)).then(|| value(*kind, random) + "Z"),
        _ => (at == 1 || random.random_bool(0.85)).then(|| value(*kind, random)),
    };
    columns.iter().map(cell).collect()
}

/// All three SQL stores accept this, once `GRADE` and `MIXED` are replaced by types of theirs.
fn sql(name: &str, columns: &[(&str, Kind)], has_unique_keys: bool, rows: &[Row]) -> String {
    let declared = columns.iter().map(|(column, kind)| {
        let data_type = match kind {
            Kind::Serial | Kind::Integer => "BIGINT",
            Kind::Double => "DOUBLE PRECISION",
            Kind::Decimal => "DECIMAL(8,2)",
            Kind::Time => "TIMESTAMP",
            Kind::Instant => "TIMESTAMPTZ",
            Kind::Grade => "GRADE",
            Kind::Mixed => "MIXED",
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
            (Kind::Mixed, Some(text)) => text.parse().map_or_else(|_| text.into(), Bson::Int32),
            (Kind::Time | Kind::Instant, Some(text)) => {
                let text = text.replace(' ', "T").replace('Z', "") + "Z";
                Bson::DateTime(DateTime::parse_rfc3339_str(text).unwrap())
            }
            (_, Some(text)) => Bson::String(text.clone()),
        };
        document.insert(*name, value);
    }
    document
}
