//! Answers over HTTP, and what an operator relies on: limits, audit, metrics and shutdown.

use reqwest::Method;
use rustix::process::{Pid, Signal, kill_process};
use serde_json::json;

use super::client::{Client, Events, each};
use super::{ENDLESS_SQL, shop};
use crate::harness::{Server, eventually, reply};

async fn stream(server: &Server, sql: &str) -> Events {
    let request = Client::new(server, None).request(Method::POST, "/sql");
    Events::open(request.header("accept", "text/event-stream").json(&json!({ "sql": sql }))).await
}

#[tokio::test]
async fn an_answer_can_be_followed_looked_up_paged_and_exported() {
    let project = shop("");
    let server = Server::start(&project).await;
    assert_eq!(server.get("/datasets").await.1, json!({ "datasets": ["default"] }));
    assert_eq!(each(&server.get("/datasets/default").await.1["tables"], "name"), ["shop.item"]);

    let mut events = stream(&server, "SELECT id FROM item ORDER BY id").await;
    let (mut names, mut answer) = (Vec::new(), json!(null));
    while let Some((name, data)) = events.next().await {
        names.push(name);
        answer = data;
    }
    names.dedup();
    assert_eq!(names, ["started", "step", "answer"]);
    assert_eq!(answer["truncated"], true);

    let id = answer["trace_id"].as_str().unwrap();
    assert_eq!(server.get(&format!("/traces/{id}")).await.1["trace"], answer["trace"]);
    assert_eq!(server.get(&format!("/results/{id}?cursor=2999")).await.1["rows"], json!([[3000]]));
    let (_, file) = server.get(&format!("/results/{id}?format=csv")).await;
    assert_eq!(file.as_str().unwrap().lines().count(), 3001);
}

#[tokio::test]
async fn a_failure_has_the_status_of_whoever_can_fix_it() {
    let project = shop("limits: { body_size: 4KiB, nesting: 8 }");
    let server = Server::start(&project).await;
    let client = Client::new(&server, None);
    let nested =
        |depth| format!(r#"{{"sql": "SELECT 1", "params": {}{}}}"#, "[".repeat(depth), "]".repeat(depth));
    let padded = |bytes: usize| format!(r#"{{"sql": "SELECT 1"{}}}"#, " ".repeat(bytes - 19));
    let cases = [
        (r#"{"sql": "DELETE FROM item"}"#.to_owned(), 200, Some("not_read_only")),
        (r#"{"sql": "SELECT * FROM itme"}"#.to_owned(), 400, Some("unknown_table")),
        (r#"{"sql": "SELECT 1", "dataset": "other"}"#.to_owned(), 404, Some("unknown_dataset")),
        (r#"{"query": "SELECT 1"}"#.to_owned(), 400, Some("invalid_request")),
        ("SELECT 1".to_owned(), 400, Some("invalid_request")),
        (padded(4096), 200, None),
        (padded(4097), 413, Some("limit_exceeded")),
        (nested(1), 200, None),
        (nested(1500), 400, Some("limit_exceeded")),
    ];
    for (body, status, code) in cases {
        let (found, body) = reply(client.request(Method::POST, "/sql").body(body)).await;
        assert_eq!((found, body["error"]["code"].as_str()), (status, code), "{body}");
    }
    let (status, needs_model) =
        server.post("/query", json!({ "question": "Which item is nicest?", "mode": "agent" })).await;
    assert_eq!((status, needs_model["error"]["code"].as_str()), (422, Some("no_model")), "{needs_model}");
    assert_eq!(server.get("/sql").await.0, 405);
    assert_eq!(server.get("/nowhere").await.1["error"]["code"], "not_found");
}

#[tokio::test]
async fn a_full_server_says_when_to_retry_and_hanging_up_frees_it() {
    let project = shop("limits: { concurrent_requests: 1 }");
    let server = Server::start(&project).await;
    let mut running = stream(&server, ENDLESS_SQL).await;
    let id = running.next().await.unwrap().1["trace_id"].take();

    let refused = Client::new(&server, None).request(Method::GET, "/datasets").send().await.unwrap();
    assert_eq!((refused.status().as_u16(), refused.headers()["retry-after"].to_str().unwrap()), (503, "1"));
    assert_eq!(server.get("/health").await.0, 200);

    drop(running);
    let path = format!("/traces/{}", id.as_str().unwrap());
    let (_, trace) =
        eventually("the query to stop", async || Some(server.get(&path).await).filter(|it| it.0 == 200))
            .await;
    assert_eq!(trace["error"]["code"], "cancelled");
}

#[tokio::test]
async fn a_caller_past_its_rate_is_told_how_long_to_wait() {
    let project = shop("limits: { requests_per_minute: 1 }");
    let server = Server::start(&project).await;
    assert_eq!(server.get("/datasets").await.0, 200);
    let refused = Client::new(&server, None).request(Method::GET, "/datasets").send().await.unwrap();
    let seconds: u32 = refused.headers()["retry-after"].to_str().unwrap().parse().unwrap();
    assert!(refused.status() == 429 && (2..=60).contains(&seconds), "{refused:?}");
}

#[tokio::test]
async fn calls_are_counted_and_audited_and_a_stop_loses_none() {
    let project = shop("limits: { query_time: 1s }");
    let mut server = Server::start(&project).await;
    for (id, argument) in [("first", json!(1)), ("second", json!("one"))] {
        let call = Client::new(&server, None).request(Method::POST, "/v1/tools/item_by_id");
        let response =
            call.header("x-correlation-id", id).json(&json!({ "id": argument })).send().await.unwrap();
        assert_eq!(response.headers()["x-correlation-id"], id);
    }
    let (_, metrics) = server.get("/metrics").await;
    assert!(
        metrics
            .as_str()
            .unwrap()
            .contains(r#"quern_tool_calls_total{tool="item_by_id",outcome="failure"} 1"#),
        "{metrics}"
    );

    let mut running = stream(&server, ENDLESS_SQL).await;
    running.next().await.unwrap();
    kill_process(Pid::from_child(&server.process), Signal::TERM).unwrap();
    let mut last = json!(null);
    while let Some((_, data)) = running.next().await {
        last = data;
    }
    assert_eq!(last["error"]["code"], "timeout", "the query was left to reach its own limit");
    let status = eventually("the server to end", async || server.process.try_wait().unwrap()).await;
    assert!(status.success());

    let server = Server::start(&project).await;
    assert_eq!(server.get(&format!("/traces/{}", last["trace_id"].as_str().unwrap())).await.0, 200);
    assert_eq!(each(&server.get("/api/mcp/audit").await.1["items"], "correlation_id"), ["second", "first"]);
    let (_, failures) = server.get("/api/mcp/audit?success=false&tool_name=item_by_id").await;
    assert_eq!(
        (&failures["count"], &failures["items"][0]["arguments"]),
        (&json!(1), &json!({ "id": "one" }))
    );
}

#[tokio::test]
async fn a_page_of_another_site_cannot_drive_the_server() {
    let project = shop("auth: { origins: ['https://app.test'] }");
    let server = Server::start(&project).await;
    let client = Client::new(&server, None);
    for path in ["/sql", "/mcp", "/v1/tools/item_by_id"] {
        for (name, value) in [("origin", "https://other.test"), ("host", "other.test")] {
            assert_eq!(
                reply(client.request(Method::POST, path).header(name, value)).await.0,
                403,
                "{path} {name}"
            );
        }
    }
    let preflight =
        client.request(Method::OPTIONS, "/sql").header("origin", "https://app.test").send().await.unwrap();
    assert_eq!(preflight.status(), 204);
    assert_eq!(preflight.headers()["access-control-allow-origin"], "https://app.test");
}
