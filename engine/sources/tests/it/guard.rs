use quern_core::ErrorCode;
use quern_sources::{Author, NativeQuery, source_kind, source_kinds};
use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use serde_json::json;

fn sql_kinds() -> impl Iterator<Item = &'static str> {
    source_kinds().filter(|kind| kind.sql_rules().is_ok()).map(|kind| kind.name)
}

fn guard(kind: &str, query: &NativeQuery, author: Author) -> Result<(), ErrorCode> {
    source_kind(kind).unwrap().guard(query, author).map_err(|error| error.code)
}

fn judge(kind: &str, sql: &str, author: Author) -> Result<(), ErrorCode> {
    guard(kind, &NativeQuery::Sql { sql: sql.to_owned(), params: Vec::new() }, author)
}

#[test]
fn reads_pass_and_writes_do_not() {
    let reads = [
        "/* note */ SELECT 'delete', \"update\" FROM t; -- done",
        "WITH a AS (SELECT count(*) n FROM t) SELECT round(n) FROM a",
        "(SELECT 1) UNION (SELECT 2)",
    ];
    let writes = [
        "/* note */ COMMIT; DELETE FROM t",
        "SELECT 1; SELECT 2",
        "WITH gone AS (DELETE FROM t RETURNING *) SELECT * FROM gone",
        "WITH a AS (SELECT 1) INSERT INTO t SELECT * FROM a",
        "SELECT * INTO copy FROM t",
        "SELECT * FROM t FOR UPDATE",
        "EXPLAIN ANALYZE DELETE FROM t",
        "ATTACH 'a.db' AS a",
    ];
    for (kind, author) in sql_kinds().flat_map(|kind| [(kind, Author::Caller), (kind, Author::Project)]) {
        reads.iter().for_each(|sql| assert_eq!(judge(kind, sql, author), Ok(()), "{kind}: {sql}"));
        writes.iter().for_each(|sql| {
            assert_eq!(judge(kind, sql, author), Err(ErrorCode::NotReadOnly), "{kind}: {sql}")
        });
    }
}

#[test]
fn only_a_project_calls_unlisted_functions() {
    for sql in ["SELECT pg_sleep(1)", "SELECT * FROM pg_ls_dir('.')", "SELECT 1 ORDER BY own.lower('A')"] {
        assert_eq!(judge("postgres", sql, Author::Caller), Err(ErrorCode::NotReadOnly), "{sql}");
        assert_eq!(judge("postgres", sql, Author::Project), Ok(()), "{sql}");
    }
    let unlock = "SELECT set_config('default_transaction_read_only', 'off', false)";
    assert_eq!(judge("postgres", unlock, Author::Project), Err(ErrorCode::NotReadOnly));
}

#[test]
fn a_very_deep_statement_is_refused() {
    let chain = |terms| format!("SELECT 1{}", " + 1".repeat(terms));
    assert_eq!(judge("postgres", &chain(4_990), Author::Caller), Ok(()));
    assert_eq!(judge("postgres", &chain(200_000), Author::Caller), Err(ErrorCode::LimitExceeded));
}

#[test]
fn no_text_around_it_lets_a_write_through() {
    let pieces = [
        "SELECT 1",
        " ",
        "\n",
        ";",
        "'a;'",
        "\"b\"",
        "/* c */",
        "-- d\n",
        "(",
        ")",
        ",",
        "é",
        "$1",
        "WITH a AS ",
    ];
    let mut random = StdRng::seed_from_u64(4);
    for _ in 0..3_000 {
        let mut noise = || {
            (0..random.random_range(0..6)).map(|_| *pieces.choose(&mut random).unwrap()).collect::<String>()
        };
        let sql = format!("{} DELETE FROM t WHERE n = 1; DROP TABLE t {}", noise(), noise());
        sql_kinds().for_each(|kind| assert!(judge(kind, &sql, Author::Project).is_err(), "{kind}: {sql}"));
    }
}

#[test]
fn a_pipeline_may_not_write_or_run_code_at_any_depth() {
    let judge = |pipeline| {
        let query = NativeQuery::Pipeline { database: None, collection: "t".into(), pipeline };
        guard("mongodb", &query, Author::Caller)
    };
    assert_eq!(judge(json!([{"$match": {"note": "$out"}}, {"$count": "n"}])), Ok(()));
    for stage in [json!({"$out": "u"}), json!({"$match": {"$where": "true"}}), json!({"$currentOp": {}})] {
        for pipeline in
            [json!([stage]), json!([{"$facet": {"a": [{"$lookup": {"from": "u", "pipeline": [stage]}}]}}])]
        {
            assert_eq!(judge(pipeline), Err(ErrorCode::NotReadOnly), "{stage}");
        }
    }
}
