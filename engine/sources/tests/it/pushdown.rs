//! Whatever a store says that it runs exactly gives what DuckDB gives.

use std::sync::Arc;

use quern_core::names::quote_text;
use quern_core::{Request, TableSchema, Value};
use quern_sources::{Aggregate, Comparison, Filter, Scan, Sort, Support};
use quern_testkit::{ScratchMongo, ScratchPostgres, ScratchProject};
use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use serde_json::{Value as Json, json};

use crate::store::{Store, rows_of};

const COLUMNS: [&str; 4] = ["n", "x", "word", "flag"];
const WORDS: [&str; 14] = ["", "a", "A", "a ", "ab", "B", "é", "z", "😀", "it's", "a\\b", "5", "a\n", "$n"];
const PATTERNS: [&str; 9] = ["a%", "%a", "_", "a_", "%", "A%", "%\\%", "%'%", "$_"];

fn value(random: &mut StdRng, column: &str) -> Value {
    match column {
        _ if random.random_ratio(1, 7) => Value::Null,
        "n" => Value::Integer(*[-1, 0, 1, 2, 5, i64::MAX, i64::MAX - 1].choose(random).unwrap()),
        "x" => Value::Double(f64::from(random.random_range(-3..6)) / 2.0),
        "word" => Value::Text((*WORDS.choose(random).unwrap()).to_owned()),
        _ => Value::Boolean(random.random()),
    }
}

fn filter(random: &mut StdRng, depth: u8) -> Filter {
    use Comparison::{Eq, Gt, GtEq, Lt, LtEq, NotEq};
    let name = *COLUMNS.choose(random).unwrap();
    let column = name.to_owned();
    let op = *[Eq, NotEq, Lt, LtEq, Gt, GtEq].choose(random).unwrap();
    match random.random_range(0..if depth == 0 { 6 } else { 10 }) {
        0 | 1 => Filter::Compare { column, op, value: value(random, name) },
        2 => Filter::Compare { column: "n".to_owned(), op, value: value(random, "x") },
        3 => Filter::In {
            column,
            values: (0..random.random_range(0..4)).map(|_| value(random, name)).collect(),
        },
        4 => Filter::IsNull { column },
        5 => Filter::Like {
            column: "word".to_owned(),
            pattern: (*PATTERNS.choose(random).unwrap()).to_owned(),
        },
        6 | 7 => Filter::Not(Box::new(filter(random, depth - 1))),
        8 => Filter::And(vec![filter(random, depth - 1), filter(random, depth - 1)]),
        _ => Filter::Or(vec![filter(random, depth - 1), filter(random, depth - 1)]),
    }
}

fn scan(random: &mut StdRng, table: Arc<TableSchema>) -> Scan {
    let count = random.random_range(0..3);
    let mut scan =
        Scan::new(table, COLUMNS.choose_multiple(random, count).map(|name| (*name).to_owned()).collect());
    scan.filters = (0..random.random_range(0..3)).map(|_| filter(random, 2)).collect();
    let mut one_of = |columns: usize| (*COLUMNS[..columns].choose(random).unwrap()).to_owned();
    let aggregates = [
        Aggregate::CountRows,
        Aggregate::Count(one_of(4)),
        Aggregate::Sum(one_of(2)),
        Aggregate::Min(one_of(3)),
        Aggregate::Max(one_of(3)),
    ];
    match random.random_range(0..3) {
        0 => scan.aggregates = Some(aggregates.into_iter().filter(|_| random.random()).collect()),
        1 if count > 0 => {
            let sort = |column: &String| Sort {
                column: column.clone(),
                descending: random.random(),
                nulls_first: random.random(),
            };
            scan.order = scan.columns.iter().map(sort).collect();
            scan.limit = Some(random.random_range(0..20));
        }
        _ => {}
    }
    scan
}

fn sorted(rows: Vec<Vec<Json>>) -> Vec<String> {
    let mut rows: Vec<String> = rows.iter().map(|row| json!(row).to_string()).collect();
    rows.sort();
    rows
}

#[tokio::test(flavor = "multi_thread")]
async fn every_store_agrees_with_duckdb() {
    let mut random = StdRng::seed_from_u64(5);
    let rows: Vec<[Value; 4]> = (0..80).map(|_| COLUMNS.map(|column| value(&mut random, column))).collect();
    let literal =
        |value: &Value| if let Value::Text(text) = value { quote_text(text) } else { value.to_string() };
    let tuples: Vec<String> =
        rows.iter().map(|row| format!("({})", row.each_ref().map(literal).join(", "))).collect();
    let script = |collation| {
        let columns = format!("n BIGINT, x DOUBLE PRECISION, word TEXT {collation}, flag BOOLEAN");
        format!("CREATE TABLE t ({columns}); INSERT INTO t VALUES {}", tuples.join(", "))
    };
    let documents = rows.iter().map(|row| {
        let plain =
            |value: &Value| if let Value::Integer(number) = value { json!(number) } else { value.to_json() };
        let fields = COLUMNS.iter().zip(row).filter(|(_, value)| **value != Value::Null || random.random());
        fields.map(|(name, value)| (*name, plain(value))).collect::<Json>()
    });
    let documents: Json = documents.collect();

    let (project, postgres, mongo) =
        (ScratchProject::empty(), ScratchPostgres::with(&script("")), ScratchMongo::empty());
    project.duckdb("a.duckdb", &script(""));
    project.sqlite("a.db", &script("COLLATE NOCASE"));
    project.write("t.json", documents.to_string());
    mongo.insert_json("t", &documents);
    let oracle = Store::open(json!({"kind": "duckdb", "database": "a.duckdb"}), project.root());
    let mut stores = Vec::new();
    for store in [
        Store::postgres(&postgres),
        Store::mongo(&mongo),
        Store::open(json!({"kind": "sqlite", "database": "a.db"}), project.root()),
        Store::open(json!({"kind": "files", "path": "t.json"}), project.root()),
    ] {
        stores.push((store.table("t").await, store, 0));
    }

    let oracle_reader = oracle.0.begin(&Request::local()).await.unwrap();
    let scans = std::env::var("QUERN_TEST_SCANS").map_or(200, |count| count.parse().unwrap());
    for _ in 0..scans {
        let scan = scan(&mut random, oracle.table("t").await);
        let expected = sorted(rows_of(&*oracle_reader, scan.clone()).await.unwrap());
        for (table, store, pushed) in &mut stores {
            let scan = Scan { table: table.clone(), ..scan.clone() };
            let mut support = scan.filters.iter().map(|filter| store.0.filter_support(&scan, filter));
            if store.0.shape_support(&scan) == Support::Exact
                && support.all(|support| support == Support::Exact)
            {
                *pushed += 1;
                let shown = store.0.explain(&scan).unwrap();
                assert_eq!(store.rows(scan).await.map(sorted).as_ref(), Ok(&expected), "{shown}");
            }
        }
    }
    assert!(stores.iter().all(|(.., pushed)| *pushed > scans / 4));
}
