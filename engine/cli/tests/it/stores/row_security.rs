//! What a user is told of PostgreSQL's row security.

use quern_testkit::{ScratchPostgres, ScratchProject};
use serde_json::json;

use crate::harness::{Server, ask, quern};

#[tokio::test]
async fn a_role_that_sees_nothing_gets_no_number_and_one_that_sees_a_part_is_told() {
    let database = ScratchPostgres::with(
        "CREATE TABLE invoices AS SELECT generate_series(1, 500) AS id; ALTER TABLE invoices ENABLE ROW LEVEL SECURITY;
        CREATE TABLE shops AS SELECT generate_series(1, 9) AS id; ALTER TABLE shops ENABLE ROW LEVEL SECURITY;
        CREATE POLICY few ON shops USING (id <= 2); GRANT SELECT ON invoices, shops TO PUBLIC",
    );
    let project = ScratchProject::with_config(&format!(
        "sources: {{ p: {{ kind: postgres, url: '{}?role={}' }} }}
tools: {{ count_shops: {{ kind: postgres-sql, source: p, description: All., statement: SELECT count(*) FROM shops }} }}",
        database.url,
        database.role("reader", "")
    ));
    let report = quern(&project, &["check", "--json"]).json()["connections"][0]["warnings"].take();
    assert!(
        report.as_array().unwrap().len() == 1 && report.to_string().contains("no row of p.invoices"),
        "{report}"
    );

    let answer = ask(&project, "How many invoices are there?");
    assert_eq!((&answer["rows"], &answer["error"]["code"]), (&json!([]), &json!("forbidden")), "{answer}");
    assert!(answer["answer"].as_str().unwrap().contains("see no row of p.invoices"), "{answer}");

    let answer = ask(&project, "How many shops are there?");
    assert_eq!(answer["rows"], json!([[2]]));
    let called = Server::start(&project).await.post("/v1/tools/count_shops", json!({})).await.1;
    for told in [answer, called] {
        assert!(told["assumptions"].to_string().contains("row security applies to p.shops"), "{told}");
    }
}
