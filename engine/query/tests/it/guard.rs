//! What never runs, and what stops at a limit.

use std::time::Duration;

use quern_core::{ErrorCode, Request};
use quern_query::Query;
use rand::prelude::*;
use serde_json::json;

use crate::shops::{shops, shops_with};

#[test]
fn writes_files_and_second_statements_are_refused() {
    let shops = shops();
    let secret = shops.project.path("secret.csv");
    std::fs::write(&secret, "a\n1\n").unwrap();
    let secret = secret.display();
    for sql in [
        "DELETE FROM town.shop".to_owned(),
        "/* note */ COMMIT; DELETE FROM town.shop".to_owned(),
        "SELECT 1; SELECT 2".to_owned(),
        "WITH gone AS (DELETE FROM town.shop RETURNING *) SELECT * FROM gone".to_owned(),
        "CREATE TABLE t AS SELECT 1".to_owned(),
        "EXPLAIN ANALYZE DELETE FROM town.shop".to_owned(),
        "SET enable_external_access = true".to_owned(),
        "INSTALL httpfs".to_owned(),
        "LOAD json".to_owned(),
        "PRAGMA database_list".to_owned(),
        "CALL checkpoint()".to_owned(),
        "FROM query('SELECT 1')".to_owned(),
        "FROM duckdb_settings()".to_owned(),
        "SELECT current_setting('temp_directory')".to_owned(),
        format!("ATTACH '{secret}.db'"),
        format!("COPY (SELECT 1) TO '{secret}'"),
        format!("FROM '{secret}'"),
        format!("SELECT (SELECT count(*) FROM read_csv('{secret}'))"),
        format!("FROM shop, LATERAL read_text('{secret}')"),
    ] {
        assert_eq!(shops.error(&sql).code, ErrorCode::NotReadOnly, "{sql}");
    }
    assert_eq!(shops.rows("SELECT count(*) FROM shop"), json!([[6]]));
}

#[test]
fn the_workspace_shows_nothing_of_its_own() {
    let shops = shops();
    for sql in [
        "FROM shop, scan_0_stored",
        "FROM shop, main.scan_0",
        "FROM information_schema.tables",
        "FROM duckdb_databases",
    ] {
        assert_eq!(shops.error(sql).code, ErrorCode::UnknownTable, "{sql}");
    }
}

#[test]
fn a_query_finds_nothing_of_the_one_before() {
    let shops = shops();
    let count = "SELECT count(*) FROM review JOIN shop USING (shop_id)";
    assert_eq!(shops.rows(count), json!([[5]]));
    let error = shops.error("SELECT quern_plugin_0_key(shop_id) FROM review");
    assert!(error.message.contains("no function"), "{error:?}");
    shops.project.duckdb("web.duckdb", "DELETE FROM review WHERE stars = 5");
    assert_eq!(shops.rows(count), json!([[3]]));
}

#[test]
fn a_runaway_cross_join_stops_at_the_time_limit() {
    let shops = shops_with("limits: { query_time: 1s }");
    let error = shops.error("SELECT sum(a.range * b.range % 7) FROM range(1000000) a, range(1000000) b");
    assert!(error.code == ErrorCode::Timeout && error.message.contains("limits.query_time"), "{error:?}");
}

#[test]
fn a_cancelled_request_stops_its_query() {
    let (shops, request) = (shops(), Request::local());
    let cancel = request.cancel.clone();
    std::thread::spawn(move || (std::thread::sleep(Duration::from_millis(300)), cancel.cancel()));
    let endless =
        Query::new("WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i FROM n) SELECT count(*) FROM n");
    assert_eq!(shops.run_as(endless, &request).unwrap_err().code, ErrorCode::Cancelled);
}

#[test]
fn what_outgrows_its_memory_spills_or_names_the_limit() {
    let shops = shops_with("limits: { query_memory: 64MiB }");
    let larger_than_memory = "SELECT count(DISTINCT repeat('x', 80) || range) FROM range(1000000)";
    assert_eq!(shops.rows(larger_than_memory), json!([[1_000_000]]));
    let error = shops.error("SELECT len(list(range)) FROM range(100000000)");
    assert!(
        error.code == ErrorCode::LimitExceeded && error.message.contains("limits.query_memory"),
        "{error:?}"
    );
    assert_eq!(std::fs::read_dir(shops.project.root().join("spill")).unwrap().count(), 0);
}

#[test]
fn size_and_depth_are_allowed_up_to_their_limits() {
    let shops = shops();
    let sum = |terms: usize| format!("SELECT staff{} AS n FROM shop WHERE staff = 7", " + 1".repeat(terms));
    assert_eq!(shops.rows(&sum(900)), json!([[907]]));
    let padded = |bytes: usize| format!("SELECT 1 --{}", "x".repeat(bytes - 11));
    assert_eq!(shops.rows(&padded(1 << 20)), json!([[1]]));
    let subqueries = format!("{}SELECT 1{}", "FROM (".repeat(300), ")".repeat(300));
    assert_eq!(shops.rows(&subqueries), json!([[1]]));
    let nested = format!("SELECT {}1{}", "abs(".repeat(5_000), ")".repeat(5_000));
    for (sql, limit) in [
        (padded((1 << 20) + 1), "limits.sql_size"),
        (padded(32 << 20), "limits.sql_size"),
        (sum(1100), "limits.sql_depth"),
        (sum(100_000), "limits.sql_depth"),
        (nested, "limits.sql_depth"),
        (format!("SELECT a{}", ".f()".repeat(2_050)), "limits.sql_depth"),
        (format!("SELECT 1{}", " EXCEPT SELECT 1".repeat(2_050)), "limits.sql_depth"),
        (format!("FROM shop{}", ", shop".repeat(2_050)), "500 times"),
        (format!("FROM shop{}", ", shop".repeat(10_000)), "limits.sql_depth"),
    ] {
        let error = shops.error(&sql);
        assert!(
            error.code == ErrorCode::LimitExceeded && error.message.contains(limit),
            "{}: {error:?}",
            &sql[..40]
        );
    }
}

/// A statement with words dropped, doubled or swapped is answered or rejected, and never breaks Quern.
#[test]
fn mangled_statements_cause_no_internal_error() {
    let shops = shops();
    let cases = [include_str!("surface.txt"), include_str!("checks.txt")]
        .into_iter()
        .flat_map(|file| file.split("\n\n"));
    let statements: Vec<Vec<&str>> = cases
        .map(|case| case.split("\n=> ").next().unwrap().split_inclusive([' ', '(', ',']).collect())
        .collect();
    let mut random = StdRng::seed_from_u64(crate::equivalence::count_from("QUERN_TEST_SEED", 1));
    let mut faults = Vec::new();
    for _ in 0..crate::equivalence::count_from("QUERN_TEST_MANGLED", 100) {
        let mut words = statements.choose(&mut random).unwrap().clone();
        let (at, other) = (random.random_range(0..words.len()), random.random_range(0..words.len()));
        match random.random_range(0..4) {
            0 => drop(words.remove(at)),
            1 => words.swap(at, other),
            2 => words[at] = words[other],
            _ => words[at] = statements.choose(&mut random).unwrap().choose(&mut random).unwrap(),
        }
        let sql = words.concat();
        let error = shops.run_as(Query::new(&sql), &Request::local()).err();
        faults.extend(
            error.filter(|error| error.code == ErrorCode::Internal).map(|error| format!("{sql}\n  {error}")),
        );
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

/// `step` reads the CTE before it as `@`.
fn chain(steps: usize, step: &str, end: &str) -> String {
    let ctes = (1..=steps).map(|at| format!(", c{at} AS ({})", step.replace('@', &format!("c{}", at - 1))));
    let start = "WITH c0 AS (SELECT staff AS n, staff AS v FROM shop WHERE staff = 7)";
    format!("{start}{} {}", ctes.collect::<String>(), end.replace('@', &format!("c{steps}")))
}

#[test]
fn a_chain_of_ctes_that_each_read_the_last_twice_is_answered() {
    let shops = shops();
    let doubling = "SELECT a.n, a.v + b.v AS v FROM @ a JOIN @ b ON a.n = b.n";
    assert_eq!(shops.rows(&chain(30, doubling, "SELECT v FROM @")), json!([[7_i64 << 30]]));
    let sum = chain(30, doubling, "SELECT sum(v) FROM @");
    assert_eq!(shops.rows(&sum), json!([[7_i64 << 30]]));
    assert!(shops.check(&sum, "fan_out").unwrap().detail.contains("could not be checked"));
}

#[test]
fn what_duckdb_could_not_be_stopped_from_planning_is_refused() {
    let shops = shops();
    let aliases: String = (1..40).map(|at| format!(", a{0} + a{0} AS a{at}", at - 1)).collect();
    for sql in [
        chain(40, "FROM @ a, @ b", "SELECT count(*) FROM @"),
        format!("SELECT staff AS a0{aliases} FROM shop"),
        format!("SELECT {}staff{} FROM shop", "nullif(".repeat(40), ", 1)".repeat(40)),
        format!("SELECT {}", "(".repeat(100_000)),
        format!("SELECT {}", "CASE WHEN ".repeat(50_000)),
    ] {
        assert_eq!(shops.error(&sql).code, ErrorCode::LimitExceeded, "{}", &sql[..80]);
    }
    assert_eq!(shops.rows(&format!("SELECT length('{}')", "(".repeat(5_000))), json!([[5_000]]));
    assert_eq!(shops.rows(&chain(40, "FROM @ UNION FROM @", "SELECT v FROM @")), json!([[7]]));
}

#[test]
fn a_query_that_timed_out_gives_its_thread_back() {
    // There are two seats, and a statement this long needs both.
    let shops = shops_with("limits: { query_time: 2s, total_memory: 64MiB }");
    let sums: Vec<String> = (0..3_000).map(|at| format!("sum(a.staff + {at})")).collect();
    let checked_one_by_one = format!("SELECT {} FROM shop a, shop b", sums.join(", "));
    assert_eq!(shops.error(&checked_one_by_one).code, ErrorCode::Timeout);
    let is_served = |_| shops.run_as(Query::new("SELECT 1"), &Request::local()).is_ok();
    assert!((0..5).any(is_served));
}

#[test]
fn a_statement_may_read_more_tables_than_it_has_threads() {
    let joins: String =
        (1..40).map(|at| format!(" JOIN shop s{at} ON s{at}.name = s{}.name", at - 1)).collect();
    assert_eq!(
        shops().rows(&format!("SELECT s39.staff FROM shop s0{joins} WHERE s0.staff = 7")),
        json!([[7]])
    );
}

#[test]
fn an_answer_is_held_to_the_memory_for_all_queries_whatever_its_max_rows() {
    let shops = shops_with("limits: { total_memory: 200MiB }");
    let run = |sql: &str| {
        shops.run_as(Query { max_rows: Some(usize::MAX >> 2), ..Query::new(sql) }, &Request::local())
    };
    for sql in ["FROM range(2000000)", "SELECT repeat('x', 20000) FROM range(1000)", "SELECT range(1000000)"]
    {
        let error = run(sql).unwrap_err();
        assert!(
            error.code == ErrorCode::LimitExceeded && error.message.contains("total_memory"),
            "{error:?}"
        );
    }
    assert_eq!(run("FROM range(100000)").unwrap().rows.len(), 100_000);
}
