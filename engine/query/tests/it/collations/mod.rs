//! Enums, caseless text, long numbers and numbers among strays keep their meaning.

use mongodb::bson::{Bson, DateTime, Document, bson, doc};
use quern_core::{ErrorCode, Outcome, Request};
use quern_query::Query;
use quern_testkit::{ScratchMongo, ScratchPostgres, ScratchProject};
use serde_json::json;

use crate::fixture::Fixture;

const TICKETS: &str = "
    CREATE TYPE priority AS ENUM ('low', 'medium', 'high', 'it''s, on fire');
    CREATE TABLE ticket (id int, priority priority, earlier priority[]);
    INSERT INTO ticket VALUES (1, 'high', ARRAY['medium', 'low']::priority[]), (2, 'low', NULL), (3, 'medium', NULL),
        (4, NULL, NULL), (5, 'low', ARRAY['high']::priority[]);";

fn on_postgres(script: &str, dataset: &str) -> (Fixture, ScratchPostgres) {
    let database = ScratchPostgres::with(script);
    let sources = format!("sources: {{ pg: {{ kind: postgres, url: '{}' }} }}", database.url);
    let yaml = format!("{sources}\ndatasets: {{ d: {{ sources: [pg], {dataset} }} }}");
    (Fixture::new(ScratchProject::empty(), &yaml), database)
}

fn on_mongo(mongo: &ScratchMongo) -> Fixture {
    let yaml =
        format!("sources: {{ m: {{ kind: mongodb, uri: '{}', database: {} }} }}", mongo.uri, mongo.name);
    Fixture::new(ScratchProject::empty(), &yaml)
}

#[test]
fn enums_order_as_declared() {
    let project = ScratchProject::empty();
    project.duckdb("d.duckdb", TICKETS);
    let duckdb = Fixture::new(project, "sources: { d: { kind: duckdb, database: d.duckdb } }");
    let (postgres, _database) = on_postgres(TICKETS, "");
    for store in [duckdb, postgres] {
        store.assert_rows(include_str!("enums.txt"));
        let unknown = store.error("FROM ticket WHERE priority > 'urgent'");
        assert!(unknown.message.contains("'urgent' is no value of"), "{unknown:?}");
        let unpivoted =
            "SELECT max(p) FROM (UNPIVOT (SELECT id, priority FROM ticket) ON priority INTO NAME k VALUE p)";
        assert_eq!(store.outcome(unpivoted, "failed_casts"), Outcome::Warn);
        assert_eq!(store.error("SELECT max(COLUMNS(*)) FROM ticket").code, ErrorCode::Unsupported);
    }
}

#[test]
fn an_enum_keeps_its_order_when_it_grows_is_renamed_or_is_kept() {
    let (quern, database) =
        on_postgres(TICKETS, "columns: { pg.ticket.priority: { values: { urgent: [high] } } }");
    let highest = "SELECT max(priority) FROM ticket";
    assert_eq!(quern.rows(highest), json!([["urgent"]]));
    database.execute("ALTER TYPE priority ADD VALUE 'blocker'");
    database.execute("INSERT INTO ticket VALUES (6, 'blocker')");
    assert_eq!(quern.rows(highest), json!([["blocker"]]));

    let kept = quern.run_as(Query { keep: true, ..Query::new("FROM ticket") }, &Request::local()).unwrap();
    let query = Query { tables: vec![("ticket".to_owned(), kept.kept.unwrap())], ..Query::new(highest) };
    assert_eq!(json!(quern.run_as(query, &Request::local()).unwrap().rows), json!([["blocker"]]));
}

#[test]
fn citext_compares_as_in_postgresql() {
    let (quern, database) = on_postgres(
        "CREATE EXTENSION citext;
        CREATE TABLE member (email citext PRIMARY KEY, name text);
        CREATE TABLE fee (id int PRIMARY KEY, email citext REFERENCES member, typed text, amount int);
        INSERT INTO member VALUES ('ann@x.org', 'Ann'), ('Bob@x.org', 'Bob'), ('élan@x.org', 'Élan'), ('cy@x.org', 'Cy');
        INSERT INTO fee VALUES (1, 'ANN@x.org', 'ann@x.org', 100), (2, 'bob@X.org', 'bob@x.org', 200),
            (3, 'Bob@x.org', 'Bob@x.org', 5), (4, 'ÉLAN@x.org', NULL, 40);",
        "",
    );
    for sql in [
        "SELECT sum(amount) FROM fee JOIN member USING (email)",
        "SELECT sum(amount) FROM fee f JOIN member m ON m.email = f.email WHERE name = 'Bob'",
        "SELECT count(*) FROM member WHERE email NOT IN (SELECT email FROM fee)",
        "SELECT count(*) FROM member m WHERE EXISTS (SELECT 1 FROM fee f WHERE f.email = m.email AND amount > 50)",
        "SELECT count(DISTINCT email) FROM fee",
        "SELECT count(DISTINCT email::text) FROM fee",
        "SELECT max(n) FROM (SELECT email, count(*) AS n FROM fee GROUP BY email) t",
        "SELECT count(*) FROM (SELECT email FROM fee UNION SELECT email FROM member) t",
        "SELECT count(*) FROM fee WHERE email = 'BOB@X.ORG'",
        "SELECT count(*) FROM fee WHERE email IN ('BOB@X.ORG', 'ann@x.org')",
        "SELECT count(*) FROM fee WHERE email LIKE 'bob%'",
        "SELECT count(*) FROM member WHERE email < 'C'",
        "SELECT count(*) FROM fee WHERE email::text = 'Bob@x.org'",
        "SELECT count(*) FROM fee WHERE upper(email) = 'bob@x.org'",
        "SELECT count(*) FROM fee f JOIN member m ON m.email = f.typed",
    ] {
        quern.assert_rows(&format!("{sql}\n=> [[{}]]", database.count(sql)));
    }
    let found = quern.run("SELECT amount FROM fee WHERE email = 'BOB@X.ORG'");
    assert!(found.checks.iter().all(|check| check.outcome == Outcome::Pass), "{:?}", found.checks);
}

#[test]
fn numerics_keep_their_order_and_digits_beside_nan_and_long_values() {
    let (quern, _database) = on_postgres(
        "CREATE TABLE odd (id int, n numeric, fixed numeric(24, 2), wait interval);
        INSERT INTO odd VALUES (1, 9, 0.1, '9 days'), (2, 100, 0.2, '-1 day +03:00'), (3, 'NaN', 'NaN', 'infinity'),
            (4, 12345678901234567890.12, 12345678901234567890.12, '10 days'),
            (5, 12345678901234567890.13, NULL, NULL), (6, 9.0, NULL, NULL);
        CREATE TABLE long (id int, n numeric);
        INSERT INTO long VALUES (1, 1e45), (2, 1e45 + 1), (3, 0.5), (4, -1e-40), (5, 20), (6, '-Infinity');",
        "",
    );
    quern.assert_rows(include_str!("numerics.txt"));
    let doubled = quern.run("SELECT n * 2 FROM long WHERE id = 5");
    assert!(doubled.assumptions.concat().contains("keeps 15 digits"), "{:?}", doubled.assumptions);
}

/// The points are 0 to 119 fifty times over, but for a `'7'`, an `'n/a'` and a blank.
fn points(at: i32, first_stray: i32) -> Bson {
    match at - first_stray {
        0 => "7".into(),
        1 => "n/a".into(),
        2 => "".into(),
        _ => (at % 120).into(),
    }
}

#[test]
fn numbers_among_strays_are_numbers_in_every_loosely_typed_store() {
    let (mongo, project) = (ScratchMongo::empty(), ScratchProject::empty());
    let rows = || (0..6_000).map(|id| (id, points(id, 3_000)));
    mongo.insert("player", rows().map(|(id, points)| doc! { "id": id, "points": points }).collect());
    let lines = rows().map(|(id, points)| format!("{{\"id\": {id}, \"points\": {points}}}\n"));
    project.write("player.jsonl", lines.collect::<String>());
    let values = rows().map(|(id, points)| format!("({id}, {})", points.to_string().replace('"', "'")));
    let values = values.collect::<Vec<_>>().join(", ");
    project.sqlite(
        "p.db",
        &format!("CREATE TABLE player (id INTEGER, points INTEGER); INSERT INTO player VALUES {values}"),
    );
    let file = |kind: &str, key: &str, name: &str| {
        let yaml = format!("sources: {{ s: {{ kind: {kind}, {key}: '{}' }} }}", project.path(name).display());
        Fixture::new(ScratchProject::empty(), &yaml)
    };
    for store in [on_mongo(&mongo), file("sqlite", "database", "p.db"), file("files", "path", "player.jsonl")]
    {
        store.assert_rows(include_str!("strays.txt"));
        let lost = store.check("SELECT max(points) FROM player", "failed_casts").unwrap();
        assert_eq!((lost.outcome, &lost.facts["examples"]), (Outcome::Warn, &json!(["n/a"])), "{lost:?}");
        let left_out = "SELECT sum(points) FROM player WHERE points <> 'n/a'";
        assert_eq!(store.outcome(left_out, "failed_casts"), Outcome::Pass);
    }
}

#[test]
fn numbers_stay_numbers_beside_a_file_that_has_them_as_text() {
    let project = ScratchProject::empty();
    project.write("csv/a.csv", "id,n\n1,9\n2,100\n");
    project.write("csv/b.csv", "id,n\n3,none\n4,none\n5,unknown\n");
    let [a, b] =
        ["a", "b"].map(|name| project.path(&format!("parquet/{name}.parquet")).display().to_string());
    project.duckdb(
        "maker.duckdb",
        &format!("COPY (SELECT unnest([9, 100]) AS n) TO '{a}'; COPY (SELECT 'none' AS n) TO '{b}'"),
    );
    let quern = Fixture::new(
        project,
        "sources: { c: { kind: files, path: csv, union: true }, p: { kind: files, path: parquet, union: true } }",
    );
    for table in ["c.c", "p.p"] {
        assert_eq!(quern.rows(&format!("SELECT max(n), sum(n) FROM {table}")), json!([["100", "109"]]));
    }
}

#[test]
fn a_declared_decimal_that_rounds_a_number_away_says_so() {
    let project = ScratchProject::empty();
    project.write("t.jsonl", r#"{"tiny": "0.000000000012", "third": "0.333333333333"}"#);
    let yaml = "sources: { s: { kind: files, path: t.jsonl } }
datasets: { d: { sources: [s], columns: { s.t.tiny: { type: decimal }, s.t.third: { type: decimal } } } }";
    let quern = Fixture::new(project, yaml);
    assert_eq!(quern.outcome("SELECT sum(tiny) FROM t", "failed_casts"), Outcome::Fail);
    assert_eq!(quern.outcome("SELECT sum(third) FROM t", "failed_casts"), Outcome::Pass);
}

#[test]
fn sqlite_dates_among_words_are_dates_and_code_is_no_number() {
    let project = ScratchProject::empty();
    project.sqlite(
        "a.db",
        "CREATE TABLE t (day DATE, n INTEGER);
        INSERT INTO t VALUES ('2024-01-09', 1), ('2024-01-02', 2), ('unknown', '0x10'), ('', '1_000')",
    );
    let quern = Fixture::new(project, "sources: { s: { kind: sqlite, database: a.db } }");
    let sql = "SELECT max(day), count(*) FILTER (day > '2024-01-05'), sum(n) FROM t";
    assert_eq!(quern.rows(sql), json!([["2024-01-09", 1, 3]]));
}

#[test]
fn a_stray_number_does_not_make_numbers_of_words() {
    let project = ScratchProject::empty();
    let titles = (b'A'..=b'Z').map(|letter| format!("{{\"title\": \"{}\"}}\n", char::from(letter)));
    project.write("book.jsonl", titles.collect::<String>() + "{\"title\": 1984}");
    let books = Fixture::new(project, "sources: { s: { kind: files, path: book.jsonl } }");
    assert_eq!(books.rows("SELECT min(title), max(title) FROM book"), json!([["1984", "Z"]]));
}

/// With `padding`, the collection is too large to be read whole before it is queried.
fn odd_documents(odd_at: i32, padding: usize) -> Vec<Document> {
    let document = |at: i32| {
        let or_odd = |usual: Bson, odd: Bson| if at == odd_at { odd } else { usual };
        let day = DateTime::from_millis(i64::from(at % 40) * 86_400_000);
        doc! {
            "_id": at,
            "tag": or_odd(["a", "b", "c"][at as usize % 3].into(), bson!(["a", "z"])),
            "late": or_odd(Bson::Null, 5.into()),
            "seen": or_odd(day.into(), "never".into()),
            "stats": { "points": or_odd((at % 120).into(), "7".into()), "late": or_odd(Bson::Null, 10.into()) },
            "padding": "x".repeat(padding),
        }
    };
    (0..2_400).map(document).collect()
}

#[test]
fn a_statement_has_one_result_whatever_ran_before_and_wherever_the_odd_document_lies() {
    let cases = r#"SELECT count(*) FROM t WHERE tag NOT LIKE 'a%'
        => [[1601]]

        SELECT sum(late) FROM t
        => [[5]]

        SELECT max(late), max(stats.points) FROM t
        => [[5, 119]]

        SELECT max(stats.late) FROM t
        => [[10]]

        SELECT count(*) FROM t WHERE month(seen) = 2
        => [[540]]"#;
    for (odd_at, padding) in [(0, 0), (1_200, 0), (1_200, 15_000)] {
        let mongo = ScratchMongo::empty();
        mongo.insert("t", odd_documents(odd_at, padding));
        cases.split("\n\n").for_each(|first| on_mongo(&mongo).assert_rows(first));
        on_mongo(&mongo).assert_rows(cases);
    }
}

#[test]
fn a_dotted_key_and_a_nested_field_are_two_things() {
    let project = ScratchProject::empty();
    project.write("t.jsonl", r#"{"a.b": 5, "a": {"b": 6}, "a.c": 7}"#);
    let quern = Fixture::new(project, "sources: { s: { kind: files, path: t.jsonl } }");
    assert_eq!(quern.rows(r#"SELECT "a.b", a.b, t.a.b, t."a.b", a.c FROM t"#), json!([[5, 6, 6, 5, 7]]));
}
