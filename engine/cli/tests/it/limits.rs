//! Limits, at their edge and far past it. The guard's, YAML's and the time limits are tried in their own tests.

use std::io::{Cursor, Read, Write};
use std::net::TcpStream;

use quern_testkit::ScratchProject;
use reqwest::multipart::{Form, Part};
use rust_xlsxwriter::Workbook;
use serde_json::{Value as Json, json};

use crate::harness::{Server, quern, reply};

fn limited(limits: &str) -> ScratchProject {
    let project = ScratchProject::with_config(&format!(
        "include: [config/catalogs/*.yaml]
sources: {{ shop: {{ kind: sqlite, database: shop.db }} }}
limits: {{ {limits} }}"
    ));
    project.write(
        "config/catalogs/field_trials.yaml",
        include_str!("../../../../config/catalogs/field_trials.yaml"),
    );
    project
        .sqlite("shop.db", "CREATE TABLE item (id INTEGER PRIMARY KEY); INSERT INTO item VALUES (1), (2);");
    project
}

fn sql(project: &ScratchProject, sql: &str) -> Json {
    quern(project, &["sql", sql, "--json"]).json()
}

#[track_caller]
fn assert_names(reply: &Json, limit: &str) {
    let error = &reply["error"];
    assert!(error["code"] == "limit_exceeded" && error.to_string().contains(limit), "{limit}: {reply}");
}

/// Posts the start of a body and never its end, so only a server that does not wait for it replies.
fn post_unfinished(server: &Server, path: &str, header: &str, start: &str) -> Json {
    let address = server.url.trim_start_matches("http://");
    let mut stream = TcpStream::connect(address).unwrap();
    let head = format!("POST {path} HTTP/1.1\r\nhost: {address}\r\nconnection: close\r\n{header}\r\n\r\n");
    stream.write_all((head + start).as_bytes()).unwrap();
    let mut response = String::new();
    stream.read_to_string(&mut response).unwrap();
    assert!(response.starts_with("HTTP/1.1 413"), "{response}");
    serde_json::from_str(response.split_once("\r\n\r\n").unwrap().1).unwrap()
}

#[test]
fn an_answer_holds_a_thousand_rows_and_says_when_there_are_more() {
    let project = limited("");
    for (rows, is_cut) in [(1_000, false), (1_001, true), (1_000_000, true)] {
        let answer = sql(&project, &format!("FROM range({rows})"));
        assert_eq!(answer["rows"].as_array().unwrap().len(), 1_000);
        assert_eq!(answer["truncated"], is_cut, "{rows}");
        assert_eq!(answer["checks"].to_string().contains("limits.max_rows"), is_cut, "{}", answer["checks"]);
    }
}

#[test]
fn the_memory_for_all_queries_bounds_each() {
    let project = limited("total_memory: 64MiB");
    let listing = |count: u32| sql(&project, &format!("SELECT len(list(range)) FROM range({count})"));
    assert_eq!(listing(1_000_000)["rows"], json!([[1_000_000]]));
    // This would fit in what one query may have.
    assert_names(&listing(20_000_000), "_memory");
}

#[tokio::test]
async fn callers_past_the_memory_wait_their_turn_without_a_thread_each() {
    let project = limited("total_memory: 256MiB");
    let server = Server::start(&project).await;
    let threads = || std::fs::read_dir(format!("/proc/{}/task", server.process.id())).unwrap().flatten();
    let is_query = |thread: &std::fs::DirEntry| {
        std::fs::read_to_string(thread.path().join("comm")).is_ok_and(|name| name.trim() == "query")
    };
    let mut most_threads = 0;
    let call = || server.post("/sql", json!({ "sql": "SELECT sum(id) FROM item" }));
    let replies = tokio::select! {
        replies = futures::future::join_all((0..100).map(|_| call())) => replies,
        () = async {
            loop {
                most_threads = most_threads.max(threads().filter(is_query).count());
                tokio::time::sleep(std::time::Duration::from_millis(5)).await;
            }
        } => unreachable!(),
    };
    assert!(replies.iter().all(|(_, answer)| answer["rows"] == json!([[3]])), "{replies:?}");
    // There are four seats. A thread that is ending has given its own up already.
    assert!((1..=20).contains(&most_threads), "{most_threads}");
}

#[tokio::test]
async fn a_question_may_have_8_kib() {
    let project = limited("");
    let server = Server::start(&project).await;
    let ask = async |bytes: usize| {
        let question = format!("How many{}items?", " ".repeat(bytes - 14));
        server.post("/query", json!({ "question": question })).await.1
    };
    assert_eq!(ask(8 << 10).await["rows"], json!([[2]]));
    for bytes in [(8 << 10) + 1, 1 << 20] {
        assert_names(&ask(bytes).await, "limits.question_size");
    }
}

#[tokio::test]
async fn a_body_may_have_4_mib_and_a_larger_one_is_not_read_to_its_end() {
    let project = limited("");
    let server = Server::start(&project).await;
    let full = format!(r#"{{"sql": "SELECT 1"}}{}"#, " ".repeat((4 << 20) - 19));
    let (_, answer) = reply(server.client.post(format!("{}/sql", server.url)).body(full.clone())).await;
    assert_eq!(answer["rows"], json!([[1]]));

    let declared = post_unfinished(&server, "/sql", "content-length: 1000000000000", "");
    assert_names(&declared, "limits.body_size");
    let streamed =
        post_unfinished(&server, "/sql", "transfer-encoding: chunked", &format!("FFFFFFFF\r\n{full} "));
    assert_names(&streamed, "limits.body_size");
}

#[tokio::test]
async fn a_body_may_nest_128_levels() {
    let project = limited("");
    let server = Server::start(&project).await;
    let post = async |path: &str, levels: usize| {
        let lists = "[".repeat(levels - 1) + &"]".repeat(levels - 1);
        let body = format!(r#"{{"sql": "SELECT 1", "dataset": {lists}}}"#);
        reply(server.client.post(format!("{}{path}", server.url)).body(body)).await.1
    };
    // It was read whole, since the field is found to be of the wrong type.
    let deepest = post("/sql", 128).await;
    assert!(deepest["error"]["message"].as_str().unwrap().contains("dataset: invalid type"), "{deepest}");
    for (path, levels) in [("/sql", 129), ("/sql", 1_000_000), ("/mcp", 1_000_000)] {
        assert_names(&post(path, levels).await, "limits.nesting");
    }
}

async fn upload(server: &Server, name: &'static str, bytes: impl Into<Vec<u8>>) -> Json {
    let form = Form::new().part("file", Part::bytes(bytes.into()).file_name(name));
    reply(server.client.post(format!("{}/uploads", server.url)).multipart(form)).await.1
}

#[tokio::test]
async fn an_upload_is_held_to_its_size_and_its_cells() {
    let project = limited("upload_size: 8KiB, cells: 20");
    let server = Server::start(&project).await;
    let padded = |bytes: usize| format!("plot,note\n1,{}\n", "x".repeat(bytes - 13));
    let rows = |count: usize| format!("plot,yield\n{}", "1,2\n".repeat(count - 1));
    for file in [padded(8 << 10), rows(10)] {
        let kept = upload(&server, "plots.csv", file).await;
        assert!(kept["id"].is_string(), "{kept}");
    }
    assert_names(&upload(&server, "plots.csv", padded((8 << 10) + 1)).await, "limits.upload_size");
    let declared = post_unfinished(&server, "/uploads", "content-length: 1000000000000", "");
    assert_names(&declared, "limits.upload_size");
    for count in [11, 2_000] {
        assert_names(&upload(&server, "plots.csv", rows(count)).await, "limits.cells");
    }
}

#[test]
fn a_file_far_past_256_mib_is_not_read() {
    let project = limited("");
    // It is sparse, and takes no room.
    std::fs::File::create(project.path("huge.csv")).unwrap().set_len(64 << 30).unwrap();
    assert_names(&quern(&project, &["sheet", "preview", "huge.csv", "--json"]).json(), "limits.upload_size");
}

#[test]
fn a_workbook_is_held_to_its_unpacked_size() {
    let workbook = |rows: u32| {
        let mut workbook = Workbook::new();
        workbook.add_worksheet().write(0, 0, "plot").unwrap().write_column(1, 0, 0..rows).unwrap();
        workbook.save_to_buffer().unwrap()
    };
    let mut archive = zip::ZipArchive::new(Cursor::new(workbook(3))).unwrap();
    let unpacked: u64 = (0..archive.len()).map(|at| archive.by_index(at).unwrap().size()).sum();
    let project = limited(&format!("unpacked_size: {unpacked}"));
    let preview = |rows: u32| {
        project.write("plots.xlsx", workbook(rows));
        quern(&project, &["sheet", "preview", "plots.xlsx", "--json"])
    };
    let fitting = preview(3);
    assert_eq!(fitting.status, 0, "{fitting:?}");
    for rows in [4, 20_000] {
        assert_names(&preview(rows).json(), "limits.unpacked_size");
    }
}

#[test]
fn the_limits_for_all_plugins_bound_one_that_has_none_of_its_own() {
    let project = limited("plugin_time: 1s, plugin_memory: 8MiB");
    project.write("plugins/misfit.wasm", include_bytes!("../../../../plugins/fixtures/misfit.wasm"));
    let length = |key: &str| sql(&project, &format!("SELECT strlen(normalize_key('{key}', 'misfit'))"));
    assert_eq!(length("flood")["rows"], json!([[4 << 20]]));
    for (key, words) in [("hoard", "8 MiB of memory"), ("loop", "time limit of 1")] {
        let error = &length(key)["error"];
        assert!(error["code"] == "plugin_failed" && error.to_string().contains(words), "{error}");
    }
}
