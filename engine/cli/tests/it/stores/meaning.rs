//! Questions and native queries see the types and the time zone that SQL sees.

use quern_testkit::{ScratchMongo, ScratchPostgres, ScratchProject};
use serde_json::json;

use crate::harness::{Server, ask};

#[test]
fn a_question_is_planned_again_when_a_column_turns_out_wider_than_its_sample() {
    let mongo = ScratchMongo::empty();
    let player = |n: u32| {
        let (points, bonus) = if n == 1_200 { (json!("7"), json!(5)) } else { (json!(n % 120), json!(null)) };
        json!({"points": points, "bonus": bonus, "photo": [{"data": "x".repeat(15_000)}]})
    };
    mongo.insert_json("player", &(0..2_400).map(player).collect());
    let source = json!({"kind": "mongodb", "uri": mongo.uri, "database": mongo.name});
    let project = ScratchProject::with_config(&json!({"sources": {"games": source}}).to_string());
    for (question, number) in
        [("What is the highest points of players?", 119), ("What is the total bonus of players?", 5)]
    {
        let answer = ask(&project, question);
        assert_eq!(answer["rows"], json!([[number]]), "{answer}");
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn questions_tools_and_native_queries_share_the_datasets_time_zone() {
    let database = ScratchPostgres::with(
        "CREATE TABLE orders (id int PRIMARY KEY, placed_at timestamptz, amount int);
        INSERT INTO orders VALUES (1, '2025-03-01 00:30+08', 10), (2, '2025-03-15 12:00+08', 20), (3, '2025-04-01 06:00+08', 40)",
    );
    database.execute(&format!("ALTER DATABASE {} SET timezone = 'Asia/Shanghai'", database.name));
    let sql = "SELECT sum(amount) AS total FROM orders WHERE date_part('month', placed_at) = 3";
    for (zone, total) in [(json!(null), 30), (json!("UTC"), 60)] {
        let config = json!({
            "sources": {"shop": {"kind": "postgres", "url": database.url}},
            "datasets": {"retail": {"sources": ["shop"], "time_zone": zone}},
            "tools": {"march": {"kind": "postgres-sql", "source": "shop", "description": "March.", "statement": sql}},
        });
        let server = Server::start(&ScratchProject::with_config(&config.to_string())).await;
        let question = json!({"question": "What is the total amount of orders in March 2025?"});
        let answer = server.post("/query", question).await.1;
        assert_eq!(answer["rows"], json!([[total]]), "{answer}");
        assert!(
            answer["assumptions"].to_string().contains(zone.as_str().unwrap_or("Asia/Shanghai")),
            "{answer}"
        );
        let declared = server.post("/v1/tools/march", json!({})).await.1;
        assert_eq!(declared["result"], json!([{ "total": total }]), "{declared}");
        let native = server.post("/v1/tools/run_native", json!({"source": "shop", "sql": sql})).await.1;
        assert!(native.to_string().contains(&format!("[[{total}]]")), "{native}");
    }
}
