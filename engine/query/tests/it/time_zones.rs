//! Days begin in the dataset's zone, in statements and inside views, and instants print in UTC.

use quern_core::{ErrorCode, Request};
use quern_query::Query;
use quern_testkit::{ScratchMongo, ScratchPostgres, ScratchProject};
use serde_json::json;

use crate::fixture::Fixture;

/// In March 2025 the amounts come to 30 in Shanghai, 60 in UTC and 61 in New York.
const ORDERS: &str = "
    CREATE TABLE orders (id int, placed timestamptz, amount int);
    INSERT INTO orders VALUES (1, '2025-03-01 00:30:00+08', 10), (2, '2025-03-15 12:00:00+08', 20),
        (3, '2025-04-01 06:00:00+08', 40), (4, '2025-04-01 10:00:00+08', 1);
    CREATE VIEW march AS SELECT CAST(sum(amount) AS int) AS total FROM orders WHERE date_part('month', placed) = 3;";

const IN_MARCH: [&str; 4] = [
    "month(placed) = 3",
    "placed >= '2025-03-01' AND placed < DATE '2025-04-01'",
    "CAST(placed AS DATE) BETWEEN '2025-03-01' AND '2025-03-31'",
    "strftime(placed, '%Y-%m') = '2025-03'",
];

fn server_in(zone: &str) -> ScratchPostgres {
    let database = ScratchPostgres::with(ORDERS);
    database.execute(&format!("ALTER DATABASE {} SET timezone = '{zone}'", database.name));
    database
}

fn over(urls: &[&str], dataset: &str) -> Fixture {
    let names = &["a", "b"][..urls.len()];
    let sources =
        names.iter().zip(urls).map(|(name, url)| format!("  {name}: {{ kind: postgres, url: '{url}' }}\n"));
    let yaml = format!(
        "sources:\n{}datasets: {{ d: {{ sources: {names:?}, {dataset} }} }}",
        sources.collect::<String>()
    );
    Fixture::new(ScratchProject::empty(), &yaml)
}

#[track_caller]
fn assert_march(quern: &Fixture, table: &str, total: u32) {
    for condition in IN_MARCH {
        quern.assert_rows(&format!("SELECT sum(amount) FROM {table} WHERE {condition}\n=> [[{total}]]"));
    }
}

#[test]
fn days_begin_in_the_declared_zone_or_else_the_servers() {
    let server = server_in("Asia/Shanghai");
    for (dataset, total, said) in [
        ("", 30, "days begin at midnight in Asia/Shanghai, the time zone of `a`"),
        (
            "time_zone: America/New_York",
            61,
            "days begin at midnight in America/New_York, the dataset's `time_zone`",
        ),
    ] {
        let quern = over(&[&server.url], dataset);
        assert_march(&quern, "orders", total);
        let of_view = quern.run("FROM march");
        assert_eq!((json!(of_view.rows), of_view.assumptions), (json!([[total]]), vec![said.to_owned()]));
        assert_eq!(quern.run("SELECT count(*) FROM orders WHERE placed > '2025-03-02'").assumptions, [said]);
        let first = quern.run("SELECT min(placed) FROM orders");
        assert_eq!((json!(first.rows), first.assumptions.len()), (json!([["2025-02-28T16:30:00Z"]]), 0));
    }
}

#[test]
fn spans_hours_and_buckets_are_right_where_the_clocks_change() {
    let server = server_in("America/New_York");
    server.execute(
        "CREATE TABLE job AS SELECT timestamptz '2024-03-09 16:00Z' AS began, timestamptz '2024-03-10 16:00Z' AS ended,
            timestamptz '2024-11-03 05:30Z' AS repeated, timestamptz '2024-07-01 02:00Z' AS late",
    );
    over(&[&server.url], "").assert_rows(
        r#"SELECT epoch(ended - began), epoch(max(ended) - (began + INTERVAL 1 HOUR)) FROM job GROUP BY began, ended
        => [[86400.0, 82800.0]]

        SELECT date_trunc('hour', repeated), date_trunc('day', repeated) FROM job
        => [["2024-11-03T05:00:00Z", "2024-11-03T04:00:00Z"]]

        SELECT time_bucket(INTERVAL 1 MONTH, late), time_bucket(INTERVAL 1 DAY, late, INTERVAL 6 HOUR),
            time_bucket(INTERVAL 1 DAY, late, TIMESTAMPTZ '2024-01-01'), time_bucket(INTERVAL 1 DAY, late, 'UTC') FROM job
        => [["2024-06-01T04:00:00Z", "2024-06-30T10:00:00Z", "2024-06-30T04:00:00Z", "2024-07-01T00:00:00Z"]]"#,
    );
}

#[test]
fn a_bound_in_the_zone_is_still_sent_to_the_store() {
    let server = server_in("Asia/Shanghai");
    let sql = "SELECT id FROM orders WHERE placed < '2025-03-01 01:00:00'";
    assert_eq!(over(&[&server.url], "").rows_read(sql, "a"), [1]);
}

#[test]
fn servers_that_disagree_give_only_the_results_that_they_agree_on() {
    let (east, west) = (server_in("Asia/Shanghai"), server_in("America/New_York"));
    let quern = over(&[&east.url, &west.url], "");
    assert_eq!(quern.rows("SELECT sum(amount) FROM a.orders WHERE year(placed) = 2025"), json!([[71]]));
    assert_eq!(quern.run("SELECT placed, now() FROM a.orders").rows.len(), 4);
    for sql in ["SELECT sum(amount) FROM a.orders WHERE month(placed) = 3", "FROM b.march"] {
        let error = quern.error(sql);
        assert_eq!(error.code, ErrorCode::InvalidConfig);
        assert!(error.message.contains("`a` is in Asia/Shanghai, `b` is in America/New_York"), "{error:?}");
        assert!(error.hint.unwrap().contains("`time_zone`"));
    }
    assert_march(&over(&[&east.url, &west.url], "time_zone: UTC"), "a.orders", 60);
}

#[test]
fn a_server_that_is_down_fails_only_its_own_queries() {
    let server = server_in("Asia/Shanghai");
    let unused = std::net::TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap();
    let quern = over(&[&server.url, &format!("postgres://nobody@{unused}/none")], "");
    let output = quern.run_as(Query::new("FROM a.march"), &Request::local()).unwrap();
    assert_eq!(json!(output.rows), json!([[30]]));
    assert!(output.assumptions[0].ends_with("`b` did not tell its zone"), "{:?}", output.assumptions);
}

#[test]
fn the_zone_holds_for_documents_files_and_their_views() {
    let instants = [("02-28T16:30", 10), ("03-15T04:00", 20), ("03-31T22:00", 40), ("04-01T02:00", 1)];
    let instants = instants.map(|(time, amount)| (format!("2025-{time}:00Z"), amount));
    let (mongo, project) = (ScratchMongo::empty(), ScratchProject::empty());
    let documents =
        instants.iter().map(|(time, amount)| json!({"placed": {"$date": time}, "amount": amount}));
    mongo.insert_json("orders", &documents.collect());
    let lines =
        instants.iter().map(|(time, amount)| json!({"placed": time, "amount": amount}).to_string() + "\n");
    project.write("orders.jsonl", lines.collect::<String>());
    project.duckdb("d.duckdb", ORDERS);
    let yaml = format!(
        "sources:
          m: {{ kind: mongodb, uri: '{}', database: {} }}
          d: {{ kind: duckdb, database: d.duckdb }}
          f: {{ kind: files, path: orders.jsonl }}
datasets:
          all: {{ sources: [m, d, f], time_zone: Asia/Shanghai, columns: {{ f.orders.placed: {{ type: timestamp }} }} }}",
        mongo.uri, mongo.name
    );
    let quern = Fixture::new(project, &yaml);
    ["m.orders", "d.orders", "f.orders"].iter().for_each(|table| assert_march(&quern, table, 30));
    assert_eq!(quern.rows("FROM d.march"), json!([[30]]));
}
