//! MCP over both transports. `scripts/check-clients` adds the official client and the conformance suite.

use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use reqwest::Method;
use serde_json::{Value as Json, json};

use super::client::{Client, Events, each, initialize, initialized, message};
use super::{ENDLESS_SQL, SHOP, shop};
use crate::harness::{Server, command, eventually};

const ADDED_TOOL: &str =
    "  item_count: { kind: sql, description: How many., statement: SELECT count(*) AS n FROM item }\n";

#[tokio::test]
async fn tools_are_described_and_give_structured_results() {
    let project = shop("toolsets: { lookups: [item_by_id] }");
    let server = Server::start(&project).await;
    let client = Client::new(&server, None);

    let tools = &client.mcp("tools/list", json!({})).await["result"]["tools"];
    assert_eq!(each(tools, "name")[..2], ["ask", "sql"]);
    let of_sql = &tools[1]["inputSchema"]["properties"];
    assert_eq!([&of_sql["dataset"]["enum"], &of_sql["params"]["items"]], [&json!(["default"]), &json!({})]);
    for tool in tools.as_array().unwrap() {
        assert_eq!(tool["annotations"]["readOnlyHint"], true, "{tool}");
        assert_eq!(
            [&tool["inputSchema"]["type"], &tool["outputSchema"]["type"]],
            ["object", "object"],
            "{tool}"
        );
    }
    let asked = client.call("ask", json!({ "question": "How many items are there?" })).await;
    assert_eq!(asked["result"]["structuredContent"]["rows"], json!([[3000]]), "{asked}");
    let found = client.call("item_by_id", json!({ "id": 7 })).await;
    assert_eq!(
        found["result"]["content"],
        json!([{ "type": "text", "text": r#"{"id":7,"name":"item 7"}"# }])
    );

    let refused = &client.call("sql", json!({ "sql": "DELETE FROM item" })).await["result"];
    assert_eq!(
        (&refused["isError"], &refused["structuredContent"]["error"]["code"]),
        (&json!(true), &json!("not_read_only"))
    );
    assert_eq!(client.call("item_by_id", json!({ "id": "seven" })).await["result"]["isError"], true);
    assert_eq!(client.call("item_by_name", json!({})).await["error"]["code"], -32602);
    assert_eq!(client.mcp("tools/paint", json!({})).await["error"]["code"], -32601);

    let (_, listed) = client.post("/mcp/lookups", message("tools/list", json!({}))).await;
    assert_eq!(each(&listed["result"]["tools"], "name"), ["item_by_id"]);
    let outside = message("tools/call", json!({ "name": "sql", "arguments": { "sql": "SELECT 1" } }));
    assert_eq!(client.post("/mcp/lookups", outside).await.1["error"]["code"], -32602);
}

#[tokio::test]
async fn a_large_result_fits_the_budget_and_its_pages_hold_every_row_once() {
    let project = shop("limits: { tool_result_size: 8KiB }");
    let server = Server::start(&project).await;
    let client = Client::new(&server, None);

    let first = client.call("sql", json!({ "sql": "SELECT id, name FROM item ORDER BY id" })).await;
    let mut page = first["result"]["structuredContent"].clone();
    let (trace_id, mut ids) = (page["trace_id"].clone(), Vec::new());
    let mut cursor = json!(page["rows"].as_array().unwrap().len().to_string());
    assert!(page["note"].as_str().unwrap().contains(&format!("cursor {cursor}")), "{page}");
    loop {
        assert!(page.to_string().len() <= 8192);
        ids.extend(page["rows"].as_array().unwrap().iter().map(|row| row[0].as_i64().unwrap()));
        if cursor.is_null() {
            break;
        }
        page = client.call("more_rows", json!({ "trace_id": trace_id, "cursor": cursor })).await["result"]["structuredContent"].take();
        cursor = page["next_cursor"].clone();
    }
    assert_eq!(ids, Vec::from_iter(1..=3000));
}

#[tokio::test]
async fn schemas_and_knowledge_are_resources() {
    let project = shop("");
    project.write("kb/domain/price list.md", "# Prices\n\nPrices are in euros.\n");
    let server = Server::start(&project).await;
    let client = Client::new(&server, None);

    let listed = client.mcp("resources/list", json!({})).await;
    let uris = each(&listed["result"]["resources"], "uri");
    let table = "quern://datasets/default/tables/shop.item";
    for (uri, holds) in [
        ("quern://datasets/default", "shop.item"),
        ("quern://kb/domain/price%20list.md", "euros"),
        (table, "price"),
    ] {
        assert!(uris.contains(&uri) || uri == table, "{uris:?}");
        let read = client.mcp("resources/read", json!({ "uri": uri })).await;
        assert!(
            read["result"]["contents"][0]["text"].as_str().is_some_and(|text| text.contains(holds)),
            "{read}"
        );
    }
    assert!(
        client.mcp("resources/read", json!({ "uri": "quern://config/tools.yaml" })).await["error"]
            .is_object()
    );
}

#[tokio::test]
async fn a_session_hears_of_progress_and_reloads_and_can_cancel() {
    let project = shop("");
    let server = Server::start(&project).await;
    let client = Client::new(&server, None);
    let session = client.initialize().await;
    let mut notices = Events::open(client.within(&session, Method::GET)).await;

    let call =
        json!({ "name": "sql", "arguments": { "sql": ENDLESS_SQL }, "_meta": { "progressToken": "p" } });
    let mut running =
        Events::open(client.within(&session, Method::POST).json(&message("tools/call", call))).await;
    assert_eq!(running.next().await.unwrap().1["params"]["progressToken"], "p");
    let cancel =
        json!({ "jsonrpc": "2.0", "method": "notifications/cancelled", "params": { "requestId": 1 } });
    client.within(&session, Method::POST).json(&cancel).send().await.unwrap();
    let audited =
        eventually("the call to end", async || client.get("/api/mcp/audit").await.1["items"].get(0).cloned())
            .await;
    assert_eq!(audited["error"]["code"], "cancelled", "{audited}");

    project.write("config/tools.yaml", format!("{SHOP}{ADDED_TOOL}"));
    assert_eq!(notices.next().await.unwrap().1["method"], "notifications/tools/list_changed");
    assert_eq!(
        client.call("item_count", json!({})).await["result"]["structuredContent"]["rows"],
        json!([{ "n": 3000 }])
    );
    for status in [204, 404] {
        assert_eq!(client.within(&session, Method::DELETE).send().await.unwrap().status(), status);
    }
}

#[test]
fn stdio_carries_only_the_protocol_and_ends_with_its_client() {
    let project = shop("");
    let mut child = command(&project)
        .arg("mcp")
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    let (mut input, mut lines) =
        (child.stdin.take().unwrap(), BufReader::new(child.stdout.take().unwrap()).lines());
    let mut send = |message: Json| writeln!(input, "{message}").unwrap();
    let mut receive = || serde_json::from_str::<Json>(&lines.next().unwrap().unwrap()).unwrap();

    send(initialize());
    assert_eq!(receive()["result"]["serverInfo"]["name"], "quern");
    send(initialized());
    send(message("tools/call", json!({ "name": "item_by_id", "arguments": { "id": 2 } })));
    assert_eq!(receive()["result"]["structuredContent"]["rows"], json!([{ "id": 2, "name": "item 2" }]));
    project.write("config/tools.yaml", format!("{SHOP}{ADDED_TOOL}"));
    assert_eq!(receive()["method"], "notifications/tools/list_changed");

    drop(input);
    assert!(child.wait().unwrap().success());
}
