//! The harmonizer's question, retrieval and tool routes, over uploaded observations.

use std::time::Duration;

use quern_testkit::ScratchProject;
use reqwest::Method;
use reqwest::multipart::{Form, Part};
use serde_json::{Value as Json, json};

use super::client::{Client, each};
use crate::harness::{Server, reply};

pub(super) const CATALOG: &str = include_str!("files/catalog.yaml");
const MAY: &str = "plot,variety,date,yield (t/ha),moisture (%)\nP1,Alba,2026-05-01,10,14\nP2,Alba,2026-05-02,12,15\nP3,Brio,2026-05-03,8,13\n";
const JUNE: &str = "plot,variety,date,yield (kg/ha)\nP4,Brio,2026-06-01,30000\nP5,Alba,2026-06-02,5000\n";

pub(super) fn file(name: &str, text: &str) -> Form {
    Form::new().part("file", Part::text(text.to_owned()).file_name(name.to_owned()))
}

/// Uploads and commits a CSV file, and returns the upload's id.
pub(super) async fn upload(client: &Client<'_>, name: &str, text: &str) -> String {
    let (_, uploaded) = reply(client.request(Method::POST, "/uploads").multipart(file(name, text))).await;
    let id = uploaded["id"].as_str().unwrap_or_else(|| panic!("{uploaded}"));
    let (status, committed) = client.post(&format!("/uploads/{id}/commit"), json!({})).await;
    assert_eq!(status, 200, "{committed}");
    id.to_owned()
}

/// Also returns the id of the first of its two uploads.
async fn trials() -> (ScratchProject, Server, String) {
    let project = ScratchProject::with_config(CATALOG);
    let server = Server::start(&project).await;
    let may = upload(&Client::new(&server, None), "may.csv", MAY).await;
    upload(&Client::new(&server, None), "june.csv", JUNE).await;
    (project, server, may)
}

fn group(value: &str, average: f64, count: u64) -> Json {
    json!({ "group_value": value, "metric_value": average, "record_count": count, "normalized_unit": "kg/ha" })
}

#[tokio::test]
async fn a_question_gets_the_same_figures_in_each_envelope() {
    let (_project, server, may) = trials().await;
    let question = "What is the average yield by variety?";
    let groups = json!([group("Alba", 9000.0, 3), group("Brio", 19000.0, 2)]);

    let (_, reply) = server.post("/api/text-to-sql/query", json!({ "question": question })).await;
    assert_eq!(reply["answer"]["items"], groups, "{reply}");
    let plan = &reply["query_plan"];
    assert_eq!(
        [&plan["intent"], &plan["target_measure"], &plan["grouping"][0]],
        ["aggregate", "yield", "variety"]
    );
    assert_eq!(reply["validation"]["valid"], true);
    let (_, audit) = server
        .get(&format!("/api/mcp/audit?correlation_id={}", reply["correlation_id"].as_str().unwrap()))
        .await;
    assert_eq!(each(&audit["items"], "tool_name"), ["execute_sql", "generate_sql", "plan_query"]);
    let (_, of_may) = server
        .post("/api/text-to-sql/query", json!({ "question": question, "upload_session_id": may }))
        .await;
    assert_eq!(of_may["answer"]["items"], json!([group("Alba", 11000.0, 2), group("Brio", 8000.0, 1)]));

    let (_, top) = server
        .post(
            "/api/harmonized/nl-query",
            json!({ "question": "Which variety has the highest average yield?" }),
        )
        .await;
    assert_eq!((&top["results"]["top_group"], &top["results"]["count"]), (&groups[1], &json!(2)), "{top}");
    let (_, listed) = server
        .post("/api/harmonized/nl-query", json!({ "question": "Show yield records in June 2026" }))
        .await;
    assert_eq!(each(&listed["results"]["records"], "source_column"), ["yield (kg/ha)"; 2], "{listed}");
    assert_eq!(listed["query_plan"]["filters"]["observation_date_to"], "2026-06-30");

    let (_, rag) = server.post("/api/rag/answer", json!({ "question": question })).await;
    assert_eq!(rag["results"]["aggregations"], groups);
    let sources = each(&rag["sources"], "source_id");
    for (list, field) in [("answer_sections", "source_ids"), ("key_findings", "evidence_source_ids")] {
        let cited: Vec<_> =
            rag[list].as_array().unwrap().iter().map(|item| item[field][0].as_str().unwrap()).collect();
        assert!(cited.len() >= 2 && cited.iter().all(|id| sources.contains(id)), "{rag}");
    }
    let (_, overview) =
        server.post("/api/rag/answer", json!({ "upload_session_id": may, "variable": "yield" })).await;
    assert_eq!(overview["results"]["aggregations"], json!([group("yield", 10000.0, 3)]), "{overview}");
    assert_eq!(server.post("/api/rag/answer", json!({})).await.0, 422);

    for (question, status) in
        [("Delete all records", "unsupported"), ("What is the average by variety?", "clarification_required")]
    {
        let (_, reply) = server.post("/api/text-to-sql/query", json!({ "question": question })).await;
        assert_eq!((&reply["status"], &reply["execution"]), (&json!(status), &Json::Null), "{reply}");
    }
}

#[tokio::test]
async fn the_seven_tools_chain_and_an_edited_plan_is_obeyed() {
    let (_project, server, _) = trials().await;
    let invoke = async |tool: &str, arguments| {
        server.post("/api/mcp/invoke", json!({ "tool_name": tool, "arguments": arguments })).await.1
    };
    let run = async |plan: &Json| {
        let written = invoke("generate_sql", json!({ "query_plan": plan })).await["result"].take();
        let statement =
            json!({ "sql": written["sql"], "parameters": written["parameters"], "query_plan": plan });
        let rows = invoke("execute_sql", statement).await["result"]["execution"]["rows"].take();
        let values = |row: &Json| row.as_object().unwrap().values().cloned().collect::<Json>();
        rows.as_array()
            .unwrap_or_else(|| panic!("{plan} gave {written}"))
            .iter()
            .map(values)
            .collect::<Json>()
    };
    assert_eq!(server.get("/api/mcp/tools").await.1["count"], 7);

    let planned =
        invoke("plan_query", json!({ "question": "Which variety has the highest average yield?" })).await;
    let mut plan = planned["result"]["query_plan"].clone();
    assert_eq!(run(&plan).await, json!([["Brio", 19000.0]]));
    plan["filters"]
        .as_array_mut()
        .unwrap()
        .push(json!({ "field_name": "observation_date", "operator": "lte", "value": "2026-05-31" }));
    assert_eq!(run(&plan).await, json!([["Alba", 11000.0]]), "{plan}");

    let write = json!({ "sql": "DELETE FROM trials.observations" });
    assert_eq!(invoke("validate_sql", write.clone()).await["result"]["validation"]["valid"], false);
    assert_eq!(invoke("execute_sql", write).await["error"]["code"], "sql_validation_failed");
    assert_eq!(invoke("sql", json!({})).await["error"]["code"], "invalid_tool_name");
    assert_eq!(
        invoke("explain_metadata", json!({ "query": "Why is an observation invalid?" })).await["result"]["items"]
            [0]["source_type"],
        "validation_doc"
    );
}

#[tokio::test]
async fn retrieval_and_the_basic_tools_know_the_uploads() {
    let (_project, server, may) = trials().await;
    let (_, found) =
        server.post("/api/retrieval/search", json!({ "query": "uploaded file june.csv", "limit": 1 })).await;
    assert_eq!(each(&found["items"], "title"), ["Uploaded file june.csv"]);
    let (_, context) = server
        .get(&format!("/api/retrieval/context?upload_session_id={may}&include_schema_context=false"))
        .await;
    assert_eq!(
        each(&context["context_documents"], "source_type"),
        ["raw_artifact", "sheet_manifest", "preview_block"]
    );

    let execute = async |tool: &str, arguments| {
        server.post("/api/tools/execute", json!({ "tool_name": tool, "arguments": arguments })).await.1["result"].take()
    };
    let conversion = json!({ "measure": "yield", "value": 1.5, "source_unit": "t_ha" });
    assert_eq!(execute("unit_conversion_tool", conversion).await["normalized_value"], 1500.0);
    assert_eq!(execute("query_tool", json!({ "filters": { "variety": "Brio" } })).await["total"], 3);
    assert_eq!(execute("metadata_tool", json!({})).await["available_varieties"], json!(["Alba", "Brio"]));
}

#[tokio::test]
async fn a_model_that_gives_no_plan_is_audited_and_changes_nothing() {
    let listener = tokio::net::TcpListener::bind("127.0.0.1:0").await.unwrap();
    let url = format!("http://{}/v1", listener.local_addr().unwrap());
    let choice = json!({ "message": { "role": "assistant", "content": "{\"no\": \"plan\"}" }, "finish_reason": "stop" });
    let model = axum::Router::new().fallback(axum::routing::post(axum::Json(json!({ "choices": [choice] }))));
    tokio::spawn(axum::serve(listener, model).into_future());
    let (project, server, _) = trials().await;
    server.applies(|| project.write(".env", format!("QUERN_MODEL_URL={url}\nQUERN_MODEL=scripted\n"))).await;

    for mode in ["deterministic", "local_llm_hybrid", "local_llm_tool_orchestrated"] {
        let asked = json!({ "question": "Which variety is the most splendid?", "mode": mode });
        let (_, reply) = server.post("/api/text-to-sql/query", asked).await;
        let asks_the_model = mode != "deterministic";
        assert_eq!(
            (&reply["status"], &reply["planning_metadata"]["fallback_used"]),
            (&json!("unsupported"), &json!(asks_the_model)),
            "{reply}"
        );
        let (_, audit) = server
            .get(&format!("/api/llm/audit?correlation_id={}", reply["correlation_id"].as_str().unwrap()))
            .await;
        assert_eq!(audit["items"][0]["mode"].as_str(), asks_the_model.then_some(mode), "{audit}");
    }
}

#[tokio::test]
async fn a_guessed_word_lowers_the_confidence_as_it_does_at_query() {
    let (_project, server, _) = trials().await;
    let guessed = json!({ "question": "average yeild by vareity" });
    let (_, sure) = server.post("/query", json!({ "question": "average yield by variety" })).await;
    let (_, answer) = server.post("/query", guessed.clone()).await;
    assert!(answer["confidence"].as_f64().unwrap() < sure["confidence"].as_f64().unwrap(), "{answer}");
    for route in ["/api/harmonized/nl-query", "/api/text-to-sql/query", "/api/rag/answer"] {
        let (_, reply) = server.post(route, guessed.clone()).await;
        for field in ["confidence", "assumptions"] {
            assert_eq!(reply[field], answer[field], "{route}");
        }
    }
}

#[tokio::test]
async fn a_question_ends_at_the_time_limit() {
    let listener = tokio::net::TcpListener::bind("127.0.0.1:0").await.unwrap();
    let url = format!("http://{}/v1", listener.local_addr().unwrap());
    let slow = axum::routing::post(|| tokio::time::sleep(Duration::from_secs(10)));
    tokio::spawn(axum::serve(listener, axum::Router::new().fallback(slow)).into_future());
    let project = ScratchProject::with_config(&format!("{CATALOG}limits: {{ question_time: 1s }}\n"));
    project.write(".env", format!("QUERN_MODEL_URL={url}\nQUERN_MODEL=scripted\n"));
    let server = Server::start(&project).await;
    upload(&Client::new(&server, None), "may.csv", MAY).await;

    let asked = json!({ "question": "Which variety is the most splendid?", "mode": "local_llm_hybrid" });
    let (status, reply) = server.post("/api/text-to-sql/query", asked.clone()).await;
    assert_eq!((status, &reply["error"]["code"]), (504, &json!("timeout")), "{reply}");
    let (_, reply) =
        server.post("/api/mcp/invoke", json!({ "tool_name": "plan_query", "arguments": asked })).await;
    assert_eq!(reply["error"]["code"], "timeout", "{reply}");
}
