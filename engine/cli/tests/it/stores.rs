//! What a running server does to the stores, and what it does when one fails.

mod connections;
mod meaning;
mod row_security;
mod trino;
mod trino_gateway;

use quern_testkit::{ScratchPostgres, ScratchProject};
use serde_json::json;
use tokio::net::{TcpListener, TcpStream};
use tokio_util::sync::CancellationToken;

use crate::harness::{Server, eventually};

#[tokio::test]
async fn an_idle_server_leaves_database_files_to_their_owners() {
    let project = ScratchProject::with_config(
        "sources: { a: { kind: duckdb, database: a.duckdb }, b: { kind: sqlite, database: b.db } }",
    );
    project.duckdb("a.duckdb", "CREATE TABLE t AS SELECT 1 AS n");
    project.sqlite("b.db", "CREATE TABLE u AS SELECT 10 AS n");
    let server = Server::start(&project).await;
    let total = async || {
        let sql = "SELECT sum(n) FROM (FROM a.t UNION ALL FROM b.u)";
        server.post("/sql", json!({ "sql": sql })).await.1["rows"].take()
    };
    assert_eq!(total().await, json!([[11]]));
    project.duckdb("a.duckdb", "INSERT INTO t VALUES (2)");
    project.sqlite("b.db", "BEGIN EXCLUSIVE; INSERT INTO u VALUES (20); COMMIT");
    assert_eq!(total().await, json!([[33]]));

    let _writer = duckdb::Connection::open(project.path("a.duckdb")).unwrap();
    let (_, answer) = server.post("/sql", json!({ "sql": "FROM a.t" })).await;
    assert_eq!(answer["error"]["code"], "source_unavailable", "{answer}");
}

#[tokio::test(flavor = "multi_thread")]
async fn a_store_that_stalls_or_dies_is_named_and_the_next_query_works() {
    let database = ScratchPostgres::with(
        "CREATE TABLE t AS SELECT n FROM generate_series(1, 50000) n;
        CREATE VIEW stalling AS SELECT n FROM t WHERE n < 40000 OR pg_sleep(300) IS NULL",
    );
    let project = ScratchProject::with_config(&format!(
        "sources: {{ billing: {{ kind: postgres, url: '{}' }} }}\nlimits: {{ query_time: 8s }}",
        database.url
    ));
    let server = Server::start(&project).await;
    let ask = async |sql: &str| server.post("/sql", json!({ "sql": sql })).await.1;
    let asleep = "FROM pg_stat_activity WHERE wait_event = 'PgSleep' AND datname = current_database()";
    let (stalling, sleepers) = ("SELECT median(n) FROM stalling", format!("SELECT count(*) {asleep}"));

    let kill = async {
        eventually("the scan stalls", async || (database.count(&sleepers) == 1).then_some(())).await;
        database.execute(&format!("SELECT pg_terminate_backend(pid) {asleep}"));
    };
    for (answer, code) in
        [(tokio::join!(ask(stalling), kill).0, "source_unavailable"), (ask(stalling).await, "timeout")]
    {
        assert_eq!(
            (&answer["status"], &answer["error"]["code"]),
            (&json!("failed"), &json!(code)),
            "{answer}"
        );
        assert!(answer["error"]["message"].as_str().unwrap().contains("`billing`"), "{answer}");
    }
    eventually("the statement stops", async || (database.count(&sleepers) == 0).then_some(())).await;
    assert_eq!(ask("SELECT count(*) FROM t").await["rows"], json!([[50_000]]));
}

/// A way to a PostgreSQL server that hangs, with its connections open, once `hang` is cancelled.
async fn relay_to(url: &str, hang: CancellationToken) -> String {
    let mut url = reqwest::Url::parse(url).unwrap();
    let server = format!("{}:{}", url.host_str().unwrap(), url.port().unwrap_or(5432));
    let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
    url.set_host(Some("127.0.0.1")).unwrap();
    url.set_port(Some(listener.local_addr().unwrap().port())).unwrap();
    tokio::spawn(async move {
        while let Ok((mut near, _)) = listener.accept().await {
            let (mut far, hang) = (TcpStream::connect(&server).await.unwrap(), hang.clone());
            tokio::spawn(async move {
                if hang
                    .run_until_cancelled(tokio::io::copy_bidirectional(&mut near, &mut far))
                    .await
                    .is_none()
                {
                    std::future::pending::<()>().await;
                }
            });
        }
    });
    url.into()
}

#[tokio::test(flavor = "multi_thread")]
async fn a_store_that_hangs_does_not_hold_up_a_question_about_another() {
    let (database, hang) =
        (ScratchPostgres::with("CREATE TABLE invoice AS SELECT 1 AS n"), CancellationToken::new());
    let project = ScratchProject::with_config(&format!(
        "sources: {{ billing: {{ kind: postgres, url: '{}' }}, staff: {{ kind: sqlite, database: staff.db }} }}
datasets: {{ firm: {{ sources: [billing, staff] }} }}
limits: {{ question_time: 20s }}",
        relay_to(&database.url, hang.clone()).await
    ));
    project.sqlite("staff.db", "CREATE TABLE clerk AS SELECT 1 AS n");
    let server = Server::start(&project).await;
    let ask = async || server.post("/query", json!({ "question": "How many clerks are there?" })).await.1;
    assert_eq!(ask().await["rows"], json!([[1]]));
    hang.cancel();
    let without_it = async || {
        let answer = ask().await;
        answer["assumptions"].to_string().contains("`billing` is not answering").then_some(answer)
    };
    assert_eq!(eventually("the store is given up on", without_it).await["rows"], json!([[1]]));
}
