//! PostgreSQL behind a real PgBouncer, in each of its modes.

use std::path::Path;

use futures::future::join_all;
use quern_core::{ErrorCode, Request};
use quern_sources::{Author, NativeQuery, Scan};
use quern_testkit::{PgBouncer, PoolMode, ScratchPostgres};
use serde_json::{Value as Json, json};

use crate::store::{Store, eventually, only, rows_of};

fn open(url: &str, parameters: Json) -> Store {
    Store::open(json!({"kind": "postgres", "url": url, "queryParams": parameters}), Path::new("."))
}

fn declared(sql: &str) -> NativeQuery {
    NativeQuery::Sql { sql: sql.to_owned(), params: Vec::new() }
}

#[tokio::test(flavor = "multi_thread")]
async fn every_caller_gets_its_own_rows() {
    let database = ScratchPostgres::with("CREATE TABLE t AS SELECT n FROM generate_series(1, 3) n");
    for mode in PoolMode::ALL {
        let pooler = PgBouncer::before(&database.url, mode);
        let call = async |caller: i64| {
            let store = open(&pooler.url, json!({}));
            for round in 0..20 {
                let sql = format!("SELECT {caller} * 100 + $1::int");
                let rows = store.sql(&sql, json!([round])).await.unwrap().rows;
                assert_eq!(rows, [[json!(caller * 100 + round)]], "{mode:?}");
            }
            let wrong = store.sql("SELECT 1 / (n - 2) FROM t", json!([])).await.unwrap_err();
            assert!(wrong.message.contains("division by zero"), "{mode:?}: {wrong}");
            assert_eq!(store.read("t", Scan::all).await, json!([[1], [2], [3]]));
        };
        join_all((1..=8).map(call)).await;
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn the_settings_hold_and_reach_no_other_client() {
    let database = ScratchPostgres::with(
        "CREATE TABLE secret AS SELECT 1 AS n; CREATE TABLE t AS SELECT 'public' AS place;
        CREATE SCHEMA sales; CREATE TABLE sales.t AS SELECT 'sales' AS place;
        CREATE VIEW slow AS SELECT 1 AS n FROM pg_sleep(300);
        CREATE FUNCTION wipe() RETURNS int LANGUAGE sql SECURITY DEFINER AS 'DELETE FROM public.secret RETURNING n'",
    );
    let role = database.role("reader", "");
    database
        .execute(&format!("GRANT USAGE ON SCHEMA sales TO {role}; GRANT SELECT ON sales.t, slow TO {role}"));
    for mode in PoolMode::ALL {
        let pooler = PgBouncer::before(&database.url, mode);
        let plain = open(&pooler.url, json!({}));
        for parameters in [
            json!({"role": role, "search_path": "sales"}),
            json!({"options": format!("-c role={role} --search-path=sales")}),
        ] {
            let store = open(&pooler.url, parameters);
            assert_eq!(store.names().await, ["slow", "sales.t"], "{mode:?}");
            assert_eq!(store.sql("SELECT place FROM t", json!([])).await.unwrap().rows, [[json!("sales")]]);
            let denied = store.sql("SELECT n FROM public.secret", json!([])).await.unwrap_err();
            assert!(denied.message.contains("permission denied"), "{mode:?}: {denied}");
            let denied = store.rows(Scan::new(plain.table("secret").await, vec!["n".into()])).await;
            assert!(denied.is_err(), "{mode:?}");
            let write = store.native(declared("SELECT public.wipe()"), Author::Project).await;
            assert_eq!(write.unwrap_err().code, ErrorCode::NotReadOnly, "{mode:?}");
            for _ in 0..4 {
                let rows = plain.sql("SELECT place FROM t, secret", json!([])).await.unwrap().rows;
                assert_eq!(rows, [[json!("public")]], "{mode:?}");
            }
        }
        let hasty = open(&pooler.url, json!({"statement_timeout": "1s"}));
        let scan = only("n")(plain.table("slow").await);
        let (native, scanned) = tokio::join!(hasty.sql("SELECT n FROM slow", json!([])), hasty.rows(scan));
        for error in [native.unwrap_err(), scanned.unwrap_err()] {
            assert!(error.message.contains("statement timeout"), "{mode:?}: {error}");
        }
        let unknown = open(&pooler.url, json!({"role": "nobody at all"})).0.ping().await.unwrap_err();
        assert!(unknown.message.contains("\"nobody at all\" does not exist"), "{mode:?}: {unknown}");
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn a_query_keeps_its_snapshot_and_can_be_cancelled() {
    let database =
        ScratchPostgres::with("CREATE TABLE t (n int); CREATE VIEW slow AS SELECT 1 AS n FROM pg_sleep(300)");
    let sleeping =
        "SELECT count(*) FROM pg_stat_activity WHERE wait_event = 'PgSleep' AND datname = current_database()";
    for mode in PoolMode::ALL {
        let pooler = PgBouncer::before(&database.url, mode);
        let store = open(&pooler.url, json!({}));
        let (scan, slow) = (Scan::all(store.table("t").await), Scan::all(store.table("slow").await));
        let request = Request::local();
        let reader = store.0.begin(&request).await.unwrap();
        let before = rows_of(&*reader, scan.clone()).await.unwrap();
        database.execute("INSERT INTO t VALUES (1)");
        assert_eq!(rows_of(&*reader, scan.clone()).await.unwrap(), before, "{mode:?}");

        let batches = reader.scan(slow).await.unwrap();
        eventually("the statement runs", async || database.count(sleeping) == 1).await;
        request.cancel.cancel();
        assert_eq!(batches.all().await.unwrap_err().code, ErrorCode::Cancelled);
        eventually("the statement stops", async || database.count(sleeping) == 0).await;
        assert_eq!(store.rows(scan).await.unwrap().len(), before.len() + 1, "{mode:?}");
    }
}
