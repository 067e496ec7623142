//! Components that are dropped into a running server.

use serde_json::json;

use super::{drop_in, shops};
use crate::harness::Server;

#[tokio::test]
async fn a_dropped_in_normaliser_makes_a_join_match_and_a_broken_one_is_rejected() {
    let project = shops(
        "datasets: { d: { sources: [s], links: [{ from: s.sale.shop, to: s.shop.id, normalize: trim }] } }",
    );
    let server = Server::start(&project).await;
    let join = json!({ "sql": "SELECT count(*) FROM s.sale JOIN s.shop ON sale.shop = shop.id" });
    let matched = async || server.post("/sql", join.clone()).await.1["rows"][0][0].clone();
    assert_eq!(matched().await, 0);

    server.applies(|| drop_in(&project, "fixtures/released-1.0.0.wasm", "trim")).await;
    assert_eq!(matched().await, 3);

    let why = server.rejects(|| project.write("plugins/trim.wasm", "\0asm\r\0\x01\0cut")).await;
    assert!(why.contains("plugins/trim.wasm"), "{why}");
    assert_eq!(matched().await, 3);
}

#[tokio::test]
async fn a_misbehaving_plugin_fails_one_query_by_name_and_the_server_carries_on() {
    let project = shops("plugins: { misfit: { limits: { time: 1s } } }");
    drop_in(&project, "fixtures/misfit.wasm", "misfit");
    drop_in(&project, "fixtures/trespasser.wasm", "trespasser");
    let server = Server::start(&project).await;
    let normalize = async |plugin: &str, key: &str| {
        server.post("/sql", json!({ "sql": format!("SELECT normalize_key('{key}', '{plugin}')") })).await.1
    };
    for (plugin, key, words) in [
        ("misfit", "loop", "time limit"),
        ("misfit", "trap", "trapped"),
        ("misfit", "hoard", "of memory"),
        ("misfit", "extra", "for a batch of"),
        ("trespasser", "read:config/tools.yaml", "denied"),
        ("trespasser", "env:PATH", "denied"),
    ] {
        let error = &normalize(plugin, key).await["error"];
        let message = error["message"].as_str().unwrap_or_default();
        assert!(
            error["code"] == "plugin_failed" && message.contains(plugin) && message.contains(words),
            "{key}: {error}"
        );
        assert_eq!(normalize("misfit", "well").await["rows"], json!([["well"]]));
    }
}

#[tokio::test]
async fn a_tool_reads_its_dataset_and_cannot_write() {
    let project = shops("plugins: { old: { grants: { sql: default } } }");
    drop_in(&project, "fixtures/released-1.0.0.wasm", "old");
    let server = Server::start(&project).await;
    let call = async |sql: &str| server.post("/v1/tools/old", json!({ "sql": sql })).await.1.to_string();
    let sum = call("SELECT count(*) * 1000 + $1 FROM s.shop").await;
    assert!(sum.contains("3007"), "{sum}");
    let refused = call("DELETE FROM s.shop WHERE $1 = 7").await;
    assert!(refused.contains("plugin `old`"), "{refused}");
    assert!(call("SELECT count(*) * 1000 + $1 FROM s.shop").await.contains("3007"));
}
