//! Trino's protocol as it comes through a gateway, played from a script.

use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use axum::body::Body;
use axum::http::{StatusCode, Uri};
use axum::response::{IntoResponse, Response};
use quern_testkit::ScratchProject;
use serde_json::{Value as Json, json};

use crate::harness::quern;

type Requests = Arc<Mutex<Vec<(String, Instant)>>>;

/// Gives the replies in turn, and notes each request's path.
async fn gateway(replies: Vec<Response>) -> (String, Requests) {
    let listener = tokio::net::TcpListener::bind("127.0.0.1:0").await.unwrap();
    let url = format!("http://{}", listener.local_addr().unwrap());
    let (replies, requests) = (Arc::new(Mutex::new(replies.into_iter())), Requests::default());
    let noted = requests.clone();
    let app = axum::Router::new().fallback(move |uri: Uri, _statement: String| {
        noted.lock().unwrap().push((uri.path().to_owned(), Instant::now()));
        std::future::ready(replies.lock().unwrap().next().unwrap_or(StatusCode::GONE.into_response()))
    });
    tokio::spawn(async move { axum::serve(listener, app).await });
    (url, requests)
}

fn page(number: i64, next: Option<&str>) -> Response {
    let next = next.map(|path| format!("http://127.0.0.1{path}"));
    axum::Json(json!({"columns": [{"name": "n", "type": "bigint"}], "data": [[number]], "nextUri": next}))
        .into_response()
}

fn answer_of(cluster: &Json) -> Json {
    answer_to("SELECT n FROM store.t", cluster)
}

fn answer_to(sql: &str, cluster: &Json) -> Json {
    let config = json!({
        "sources": {"store": {"kind": "sqlite", "database": "a.db"}, "cluster": cluster},
        "datasets": {"all": {
            "sources": ["store", "cluster"],
            "trino": {"source": "cluster", "catalogs": {"store": "lake.main"}},
        }},
    });
    let project = ScratchProject::with_config(&config.to_string());
    project.sqlite(
        "a.db",
        "CREATE TABLE t (n INTEGER PRIMARY KEY); CREATE TABLE u (m INTEGER REFERENCES t (n), city TEXT)",
    );
    quern(&project, &["sql", "--json", sql]).json()
}

#[tokio::test(flavor = "multi_thread")]
async fn every_row_arrives_once_past_a_rate_limit_a_bad_gateway_and_a_broken_reply() {
    let broken = futures::stream::iter([Ok("{\"data\": [[2]"), Err(std::io::Error::other("cut"))]);
    let (url, requests) = gateway(vec![
        (StatusCode::TOO_MANY_REQUESTS, [("retry-after", "1")]).into_response(),
        page(1, Some("/second")),
        StatusCode::BAD_GATEWAY.into_response(),
        StatusCode::OK.into_response(),
        Body::from_stream(broken).into_response(),
        page(2, None),
    ])
    .await;
    let answer = answer_of(&json!({"kind": "trino", "url": url}));
    assert_eq!(answer["rows"], json!([[1], [2]]), "{answer}");
    let requests = requests.lock().unwrap();
    assert!(requests[1].1 - requests[0].1 >= Duration::from_secs(1));
    assert!(requests[2..].iter().all(|(path, _)| path == "/second"));
}

#[tokio::test(flavor = "multi_thread")]
async fn a_password_is_not_sent_over_http_and_a_refusal_keeps_its_reason() {
    let (url, requests) =
        gateway((0..3).map(|_| (StatusCode::FORBIDDEN, "No such user").into_response()).collect()).await;
    let answer = answer_of(&json!({"kind": "trino", "url": url, "password": "hunter2"}));
    assert_eq!(answer["error"]["code"], "invalid_config", "{answer}");
    assert!(requests.lock().unwrap().is_empty());
    let answer = answer_of(&json!({"kind": "trino", "url": url}));
    assert!(answer["error"]["message"].as_str().unwrap().contains("No such user"), "{answer}");
}

/// Trino's `number` has any length, and a NaN.
#[tokio::test(flavor = "multi_thread")]
async fn a_column_of_the_type_number_orders_and_adds_up_as_numbers() {
    let long = format!("1{}", "0".repeat(40));
    let numbers = json!([["9"], ["1E+2"], [long], ["0.5"]]);
    let app = axum::Router::new().fallback(async move |statement: String| {
        let (type_name, rows) = match statement.split(' ').next() {
            Some("DESCRIBE") => ("varchar", json!([["n", "number", "", ""]])),
            _ if statement.contains("information_schema") => ("varchar", json!([["main", "t"]])),
            _ => ("number", numbers),
        };
        axum::Json(json!({"columns": [{"name": "n", "type": type_name}], "data": rows}))
    });
    let listener = tokio::net::TcpListener::bind("127.0.0.1:0").await.unwrap();
    let url = format!("http://{}", listener.local_addr().unwrap());
    tokio::spawn(async move { axum::serve(listener, app).await });
    let source = json!({"kind": "trino", "url": url, "catalog": "lake", "schema": "main"});
    let project = ScratchProject::with_config(&json!({"sources": {"lake": source}}).to_string());
    let answer =
        quern(&project, &["sql", "--json", "SELECT list(n ORDER BY n), sum(n) FROM t WHERE n > 1"]).json();
    assert_eq!(answer["rows"], json!([[["9", "1E+2", long], format!("{}109", &long[..38])]]), "{answer}");
}

#[tokio::test(flavor = "multi_thread")]
async fn what_trino_measures_is_judged_as_anywhere_else() {
    let table = |types: &[&str], rows: Json| {
        let columns: Vec<Json> = types.iter().map(|it| json!({"name": "c", "type": it})).collect();
        axum::Json(json!({"columns": columns, "data": rows})).into_response()
    };
    let (count, texts) = ("bigint", "array(varchar)");
    let overlap =
        table(&[count, count, texts, count, count, count, texts], json!([[4, 3, ["9"], 5, 0, 0, null]]));
    let (cities, repeated_keys) = (table(&["varchar"], json!([])), page(1, None));
    let (url, _) = gateway(vec![page(7, None), overlap, cities, repeated_keys]).await;

    let sql = "SELECT sum(n) FROM store.u JOIN store.t ON m = n WHERE city = 'Lees'";
    let answer = answer_to(sql, &json!({"kind": "trino", "url": url}));
    let checks = answer["checks"].as_array().unwrap();
    let outcomes: Vec<Json> = checks.iter().map(|check| json!([check["name"], check["outcome"]])).collect();
    assert_eq!(
        json!(outcomes),
        json!([
            ["join_match", "warn"],
            ["fan_out", "warn"],
            ["unknown_value", "fail"],
            ["result_shape", "pass"]
        ]),
        "{answer}"
    );
    assert_eq!(checks[0]["detail"], "3 of 4 keys in store.u.m have a partner in store.t.n; none for '9'");
    assert_eq!(checks[2]["facts"], json!({"column": "store.u.city", "value": "Lees", "nearest": []}));
}
