//! Files written for MCP Toolbox and for the two agents, on real stores.

use quern_testkit::{ScratchMongo, ScratchPostgres, ScratchProject};
use serde_json::{Value as Json, json};

use super::client::each;
use super::shop;
use crate::harness::{Server, quern};

struct Stores {
    postgres: ScratchPostgres,
    _mongo: ScratchMongo,
    project: ScratchProject,
}

fn stores(tools_yaml: &str) -> Stores {
    let postgres = ScratchPostgres::with(
        "CREATE TABLE hotel (id int, name text); INSERT INTO hotel VALUES (1, 'Astra'), (2, 'O''Brien')",
    );
    let mongo = ScratchMongo::empty();
    mongo.insert_json("guest", &json!([{ "_id": 1, "city": "Basel" }, { "_id": 2, "city": "Bern" }]));
    let project = ScratchProject::with_config(tools_yaml);
    project.sqlite("rooms.db", "CREATE TABLE room (hotel INTEGER); INSERT INTO room VALUES (1), (1), (2)");
    project.duckdb("stays.db", "CREATE TABLE stay AS SELECT 3 AS nights");
    let url = url::Url::parse(&postgres.url).unwrap();
    let environment = [
        ("PG_HOST", url.host_str().unwrap()),
        ("PG_PORT", &url.port().unwrap().to_string()),
        ("PG_USER", url.username()),
        ("PG_PASSWORD", url.password().unwrap_or_default()),
        ("PG_DATABASE", &postgres.name),
        ("MONGO_URI", &mongo.uri),
        ("MONGO_DATABASE", &mongo.name),
    ];
    project.write(".env", environment.map(|(name, value)| format!("{name}='{value}'\n")).concat());
    Stores { postgres, _mongo: mongo, project }
}

async fn rows(server: &Server, tool: &str, arguments: Json) -> Json {
    let (status, mut reply) = server.post(&format!("/v1/tools/{tool}"), arguments).await;
    assert_eq!((status, &reply["error"]), (200, &Json::Null), "{tool}: {reply}");
    reply["result"].take()
}

#[tokio::test]
async fn a_toolbox_file_loads_in_both_forms_without_what_quern_cannot_run() {
    let Stores { postgres, project, .. } = &stores(include_str!("files/toolbox.yaml"));
    let server = Server::start(project).await;
    assert_eq!(rows(&server, "hotel_by_name", json!({ "name": "O'Brien" })).await, json!([{ "id": 2 }]));
    assert_eq!(rows(&server, "hotel_by_name", json!({ "name": "' OR true --" })).await, json!([]));
    assert_eq!(rows(&server, "hotels_among", json!({ "ids": [1, 9] })).await, json!([{ "name": "Astra" }]));
    assert_eq!(rows(&server, "count_rows", json!({ "table": "room" })).await, json!([{ "n": 3 }]));
    assert_eq!(rows(&server, "guests_in", json!({ "city": "Bern" })).await, json!([{ "_id": 2 }]));

    let (_, listed) = server.get("/v1/tools?toolset=desk").await;
    assert_eq!(each(&listed["tools"], "name"), ["hotel_by_name"]);
    assert_eq!(listed["tools"][0]["description"], "Finds a hotel, as in {{ \"name\": \"Astra\" }}.");
    let warnings = server.get("/status").await.1["warnings"].to_string();
    for skipped in ["rename_hotel", "add_guest", "sales", "own_hotels"] {
        assert!(warnings.contains(&format!("`{skipped}` is skipped")), "{warnings}");
        assert_eq!(server.post(&format!("/v1/tools/{skipped}"), json!({})).await.0, 404);
    }
    let (_, refused) =
        server.post("/v1/tools/any_sql", json!({ "sql": "/* note */ COMMIT; DELETE FROM hotel" })).await;
    assert_eq!(refused["error_code"], "not_read_only");
    assert_eq!(postgres.count("SELECT count(*) FROM hotel"), 2);
}

#[tokio::test]
async fn the_first_agents_file_and_envelope_work() {
    let stores = stores(include_str!("files/parameters_as_map.yaml"));
    let server = Server::start(&stores.project).await;
    let invoke =
        async |tool: &str, arguments| server.post(&format!("/v1/tools/{tool}:invoke"), arguments).await;
    assert_eq!(
        invoke("stays", json!({ "sql": "FROM stay" })).await,
        (200, json!({ "result": [{ "nights": 3 }] }))
    );
    let find =
        json!({ "collection": "guest", "filter": r#"{"city": "Basel"}"#, "projection": r#"{"_id": 1}"# });
    assert_eq!(invoke("guests", find).await.1["result"], json!([{ "_id": 1 }]));

    let (status, failed) = invoke("rooms", json!({ "sql": "SELECT * FROM suite" })).await;
    assert!(status == 200 && failed["error"].as_str().unwrap().contains("suite"), "{failed}");
    for (status, reply) in [invoke("rooms", json!({})).await, invoke("merge", json!({})).await] {
        assert!(status == 400 && reply["detail"].is_string(), "{reply}");
    }
}

#[tokio::test]
async fn the_second_agents_file_and_envelope_work() {
    let stores = stores(include_str!("files/callers_statement.yaml"));
    let server = Server::start(&stores.project).await;
    let (_, listed) = server.get("/v1/tools").await;
    assert_eq!(
        ["postgres", "mongodb", "sqlite", "duckdb"].map(|kind| &listed["by_db_type"][kind]),
        [1, 1, 0, 1]
    );

    let sql = "SELECT max(id) AS id FROM hotel";
    let (_, run) = server.post("/v1/tools/hotels", json!({ "sql": sql })).await;
    assert_eq!(
        [&run["result"], &run["query_used"], &run["row_count"]],
        [&json!([{ "id": 2 }]), &json!(sql), &json!(1)]
    );
    assert_eq!(
        rows(&server, "guests", json!({ "pipeline": r#"[{"$count": "n"}]"# })).await,
        json!([{ "n": 2 }])
    );
    let (_, refused) = server.post("/v1/tools/guests", json!({ "pipeline": r#"[{"$out": "copy"}]"# })).await;
    assert_eq!(refused["error_code"], "not_read_only");
    assert_eq!(server.post("/v1/tools/stays", json!({})).await.0, 400);
}

#[tokio::test]
async fn a_dropped_in_plugin_is_a_tool_that_can_run_sql() {
    let project = shop("plugins: { top-values: { grants: { sql: default } } }");
    project
        .write("plugins/top-values.wasm", include_bytes!("../../../../../plugins/examples/top-values.wasm"));
    let server = Server::start(&project).await;
    let found =
        rows(&server, "top-values", json!({ "table": "shop.item", "column": "name", "count": 1 })).await;
    assert_eq!(found["result"]["values"][0]["rows"], 1, "{found}");
}

#[test]
fn a_mistake_in_a_tool_is_reported_at_its_line() {
    let project = shop(
        "  broken: { kind: sqlite-sql, source: shop, description: Rows., statement: 'SELECT * FROM {{.table}}' }\n",
    );
    let run = quern(&project, &["check"]);
    let output = format!("{}{}", run.stdout, run.stderr);
    assert!(run.status == 2 && output.contains("tools.yaml:11") && output.contains("`table`"), "{run:?}");
}
