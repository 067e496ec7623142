//! What the stores are asked for, and that they are read at one snapshot.

use std::sync::atomic::{AtomicBool, Ordering};

use quern_core::Outcome;
use quern_testkit::{ScratchMongo, ScratchPostgres, ScratchProject};
use serde_json::json;

use crate::fixture::Fixture;

const TABLES: &str = include_str!("pushdown.sql");

/// 200 shops in MongoDB, in 50 cities, and 20 sales of each in PostgreSQL.
fn stores() -> (Fixture, ScratchPostgres, ScratchMongo) {
    let (postgres, mongo) = (ScratchPostgres::with(TABLES), ScratchMongo::empty());
    let shop = |at: usize| json!({"shop_id": format!("shopid_{at}"), "city": format!("City {}", at % 50)});
    mongo.insert_json("shop", &(0..200).map(shop).collect());
    let yaml = json!({
        "sources": {
            "pg": {"kind": "postgres", "url": postgres.url},
            "mongo": {"kind": "mongodb", "uri": mongo.uri, "database": mongo.name},
        },
        "datasets": {"all": {
            "sources": ["pg", "mongo"],
            "links": [{"from": "pg.sale.shop_ref", "to": "mongo.shop.shop_id", "normalize": "strip-prefix"}],
        }},
    });
    (Fixture::new(ScratchProject::empty(), &yaml.to_string()), postgres, mongo)
}

#[test]
fn each_store_sends_only_the_rows_that_it_must() {
    let (fixture, _postgres, _mongo) = stores();
    let joined = "FROM sale JOIN shop ON shop_ref = shop_id";
    for (sql, source, rows) in [
        ("FROM sale WHERE id BETWEEN 1 AND 7".to_owned(), "pg", vec![7]),
        ("FROM shop WHERE city = 'City 3'".to_owned(), "mongo", vec![4]),
        ("SELECT id FROM sale ORDER BY id DESC LIMIT 3 OFFSET 2".to_owned(), "pg", vec![5]),
        ("FROM sale".to_owned(), "pg", vec![1001]),
        ("SELECT city, count(*) FROM shop GROUP BY 1".to_owned(), "mongo", vec![50]),
        (format!("SELECT city, avg(amount) {joined} GROUP BY 1"), "pg", vec![200]),
        // The distinct keys, and then the rows of the four that match.
        (format!("SELECT id {joined} WHERE city = 'City 3'"), "pg", vec![200, 80]),
        (format!("SELECT sum(amount) {joined} WHERE city = 'City 3'"), "pg", vec![200, 4]),
        (format!("SELECT city {joined} WHERE id = 9"), "mongo", vec![200, 1]),
        (
            "SELECT t.name, sum(amount * 2) FROM sale s JOIN till t ON t.id = s.till GROUP BY 1".to_owned(),
            "pg",
            vec![2],
        ),
    ] {
        assert_eq!(fixture.rows_read(&sql, source), rows, "{sql}");
    }
}

#[test]
fn explain_shows_each_native_query_and_why_the_rest_stays_local() {
    let (fixture, _postgres, _mongo) = stores();
    let sql = "SELECT median(amount) FROM sale JOIN shop ON shop_ref = shop_id WHERE city = 'City 3' AND id % 2 = 0";
    let text = fixture.explain(sql).to_string();
    for words in [
        "$match",
        "pushed: the filter (city = 'City 3')",
        "local:  the filter ((id % 2) = 0): stores differ",
        "median cannot",
    ] {
        assert!(text.contains(words), "{words} is not in:\n{text}");
    }
}

#[test]
fn a_filter_on_one_side_is_not_taken_for_a_poor_match() {
    let (fixture, postgres, _mongo) = stores();
    let sql = "SELECT sum(amount) FROM sale JOIN shop ON shop_ref = shop_id WHERE city = 'City 3'";
    assert_eq!(fixture.outcome(sql, "join_match"), Outcome::Pass);
    postgres.execute("INSERT INTO sale VALUES (-1, 'shopref_999', 1, 0)");
    assert_eq!(fixture.outcome(sql, "join_match"), Outcome::Warn);
}

#[test]
fn null_intervals_and_names_that_differ_in_case_survive_the_trip() {
    let (fixture, postgres, _mongo) = stores();
    postgres.execute(
        r#"CREATE TABLE odd ("Size" int, size int, wait interval, waits interval[]);
           INSERT INTO odd VALUES (1, 2, NULL, '{"-1 month 2 hours", NULL}')"#,
    );
    let sql = r#"SELECT "Size", size, wait, waits[1] = INTERVAL '-1 month 2 hours', waits[2] FROM odd"#;
    assert_eq!(fixture.rows(sql), json!([[1, 2, null, true, null]]));
    assert_eq!(fixture.rows("SELECT size FROM (FROM odd) WHERE size = 2"), json!([[2]]));
}

#[test]
fn queries_take_turns_on_one_connection() {
    let (fixture, postgres, _mongo) = stores();
    postgres.execute("CREATE VIEW backend AS SELECT pg_backend_pid() AS pid");
    let backends: std::collections::HashSet<_> =
        (0..8).map(|_| fixture.rows("FROM backend").to_string()).collect();
    assert!(backends.len() <= 4, "{backends:?}");
}

/// Each write respells a shop's key, and moves money from a sale to a till. The total never changes, and a
/// query that listed keys at one moment and read rows at another would see it change.
#[test]
fn a_join_stays_consistent_while_another_connection_writes() {
    let (fixture, postgres, _mongo) = stores();
    let sql = "SELECT sum(amount) + (SELECT sum(cash) FROM till) \
               FROM sale JOIN shop ON shop_ref = shop_id WHERE city = 'City 3'";
    let is_done = AtomicBool::new(false);
    let totals: Vec<_> = std::thread::scope(|scope| {
        scope.spawn(|| {
            while !is_done.load(Ordering::Relaxed) {
                postgres.execute("CALL keep_writing(50)");
            }
        });
        let run = |_| {
            fixture
                .run_as(quern_query::Query::new(sql), &quern_core::Request::local())
                .map(|it| json!(it.rows))
        };
        let totals = (0..15).map(run).collect();
        is_done.store(true, Ordering::Relaxed);
        totals
    });
    assert_eq!(totals, vec![Ok(json!([[800]])); 15]);
    assert_ne!(fixture.rows("SELECT sum(cash) FROM till"), json!([[0]]));
}
