//! A running server follows its files, however they are saved.

use std::fs;
use std::io::Write;
use std::os::unix::fs::symlink;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use quern_testkit::{ScratchMongo, ScratchPostgres, ScratchProject};
use serde_json::{Value as Json, json};

use crate::harness::{Server, eventually};

const CONFIG: &str = "config/tools.yaml";

fn with_dataset(name: &str) -> String {
    format!(
        "sources: {{ s: {{ kind: sqlite, database: s.db }} }}\ndatasets: {{ {name}: {{ sources: [s] }} }}\n"
    )
}

fn project(settings: &str) -> ScratchProject {
    let project = ScratchProject::with_config(settings);
    project.sqlite("s.db", "CREATE TABLE t (n INTEGER); INSERT INTO t VALUES (1)");
    project
}

async fn serves(server: &Server, dataset: &str) {
    let listed = async || {
        server.get("/datasets").await.1["datasets"].as_array()?.contains(&json!(dataset)).then_some(())
    };
    eventually(&format!("the dataset {dataset}"), listed).await;
}

#[tokio::test]
async fn every_way_of_saving_reloads() {
    let project = project(&with_dataset("start"));
    let server = Server::start(&project).await;
    for round in 0..3 {
        project.write(CONFIG, with_dataset(&format!("renamed{round}")));
        serves(&server, &format!("renamed{round}")).await;
        fs::write(project.path(CONFIG), with_dataset(&format!("in_place{round}"))).unwrap();
        serves(&server, &format!("in_place{round}")).await;
    }
    (0..50).for_each(|step| project.write(CONFIG, with_dataset(&format!("burst{step}"))));
    serves(&server, "burst49").await;

    // As a container platform swaps a mounted folder.
    fs::remove_dir_all(project.root().join("config")).unwrap();
    for version in ["one", "two"] {
        project.write(&format!("versions/{version}/tools.yaml"), with_dataset(version));
        symlink(project.root().join("versions").join(version), project.root().join("next")).unwrap();
        fs::rename(project.root().join("next"), project.root().join("config")).unwrap();
        serves(&server, version).await;
    }
    assert_eq!(server.get("/health").await.1["reload_error"], Json::Null);
}

#[tokio::test]
async fn includes_dotenv_and_folders_made_later_are_followed() {
    let settings =
        "include: [config/more/*.yaml]\nsources: { s: { kind: sqlite, database: '${QUERN_FILE:s.db}' } }";
    let project = project(settings);
    project.sqlite("other.db", "CREATE TABLE t (n INTEGER); INSERT INTO t VALUES (2)");
    let server = Server::start(&project).await;
    project.write("config/more/late.yaml", "datasets: { late: { sources: [s] } }");
    serves(&server, "late").await;
    server.applies(|| project.write(".env", "QUERN_FILE=other.db")).await;
    assert_eq!(server.post("/sql", json!({ "sql": "FROM t" })).await.1["rows"], json!([[2]]));
    server.applies(|| project.write("kb/domain/new/note.md", "# A note\nText.")).await;
}

#[tokio::test]
async fn reordering_the_settings_of_single_files_is_a_change() {
    let with = |files: &str| format!("sources: {{ s: {{ kind: files, path: data, files: {{ {files} }} }} }}");
    let (point, comma) = ("'*.csv': { decimal: point }", "t.csv: { decimal: comma }");
    let project = project(&with(&format!("{point}, {comma}")));
    project.write("data/t.csv", "name;n\na;1,250\n");
    let server = Server::start(&project).await;
    let read =
        async || server.post("/sql", json!({ "sql": "SELECT n::DOUBLE FROM t" })).await.1["rows"].clone();
    assert_eq!(read().await[0][0].as_f64(), Some(1.25));
    server.applies(|| project.write(CONFIG, with(&format!("{comma}, {point}")))).await;
    assert_eq!(read().await[0][0].as_f64(), Some(1250.0));
}

#[tokio::test]
async fn a_broken_file_is_named_and_the_last_good_snapshot_serves() {
    let project = project(&with_dataset("good"));
    let server = Server::start(&project).await;
    let broken = [
        (CONFIG, "sources:\n  s: { kind: sqlite, databse: s.db }\n", "config/tools.yaml:2:"),
        ("prompts/plan.j2", "fine\n{% if %}", "prompts/plan.j2:2"),
        ("plugins/mine.wasm", "not a component", "plugins/mine.wasm"),
    ];
    for (file, content, place) in broken {
        let generation = server.generation().await;
        let reason = server.rejects(|| project.write(file, content)).await;
        assert!(reason.contains(place), "{reason}");
        assert_eq!(server.generation().await, generation);
        assert_eq!(server.post("/sql", json!({ "sql": "FROM t" })).await.1["rows"], json!([[1]]));
        server
            .applies(|| match file {
                CONFIG => project.write(CONFIG, with_dataset("good")),
                _ => fs::remove_file(project.path(file)).unwrap(),
            })
            .await;
        assert_eq!(server.get("/health").await.1["reload_error"], Json::Null);
    }
}

#[cfg(target_os = "linux")]
#[tokio::test]
async fn a_half_written_file_is_not_applied_even_where_it_is_valid() {
    let project = project(&with_dataset("before"));
    let server = Server::start(&project).await;
    server.applies(|| project.write(CONFIG, with_dataset("before"))).await;
    let generation = server.generation().await;
    let whole = with_dataset("after");
    let (first_line, rest) = whole.split_once('\n').unwrap();
    let mut file = fs::File::create(project.path(CONFIG)).unwrap();
    writeln!(file, "{first_line}").unwrap();
    tokio::time::sleep(Duration::from_millis(400)).await;
    assert_eq!(server.generation().await, generation);
    file.write_all(rest.as_bytes()).unwrap();
    drop(file);
    serves(&server, "after").await;
}

#[tokio::test]
async fn polling_and_sighup_need_no_file_events() {
    let project = project(&with_dataset("start"));
    let polling = Server::start_with(&project, &["serve", "--poll", "1"]).await;
    let idle = Server::start_with(&project, &["serve", "--poll", "3600"]).await;
    project.write(CONFIG, with_dataset("next"));
    serves(&polling, "next").await;
    assert_eq!(idle.generation().await, 1);
    let pid = rustix::process::Pid::from_child(&idle.process);
    rustix::process::kill_process(pid, rustix::process::Signal::HUP).unwrap();
    serves(&idle, "next").await;
}

/// Every good save changes both servers' settings, so that each reload replaces their pools.
#[cfg(target_os = "linux")]
#[tokio::test(flavor = "multi_thread")]
async fn two_hundred_reloads_under_load_fail_no_request_and_leak_nothing() {
    let postgres = ScratchPostgres::with(
        "CREATE TABLE review AS SELECT 'ref_' || n % 5 AS shop FROM generate_series(1, 50) n",
    );
    let mongo = ScratchMongo::empty();
    mongo.insert_json("shop", &(0..5).map(|n| json!({ "id": format!("id_{n}") })).collect());
    let settings = |round: u32| {
        let mut sources = json!({
            "pg": { "kind": "postgres", "url": postgres.url, "connectTimeout": 100 + round },
            "mg": { "kind": "mongodb", "uri": mongo.uri, "database": mongo.name },
        });
        sources["mg"]["allowedCollections"] =
            json!([format!("{}.shop", mongo.name), format!("other.c{round}")]);
        let link = json!({ "from": "pg.review.shop", "to": "mg.shop.id", "normalize": "strip-prefix" });
        json!({ "sources": sources, "datasets": { "d": { "sources": ["pg", "mg"], "links": [link] } } })
            .to_string()
    };
    let project = ScratchProject::with_config(&settings(0));
    let server = Server::start(&project).await;
    let join = json!({ "sql": "SELECT count(*) FROM review r JOIN shop s ON r.shop = s.id", "dataset": "d" });
    let done = AtomicBool::new(false);
    let ask = async || {
        let (status, answer) = server.post("/sql", join.clone()).await;
        assert_eq!((status, &answer["rows"]), (200, &json!([[50]])), "{answer}");
    };
    let client = async || {
        let mut requests = 0;
        while !done.load(Ordering::Relaxed) {
            ask().await;
            requests += 1;
        }
        requests
    };
    let reloads = async {
        for round in 1..=100 {
            server.rejects(|| project.write(CONFIG, format!("sources: [{round}"))).await;
            server.applies(|| project.write(CONFIG, settings(round))).await;
            if round % 2 == 0 {
                ask().await;
            }
        }
        done.store(true, Ordering::Relaxed);
    };
    ask().await;
    let before = Footprint::of(&server, &postgres);
    let ((), requests) = tokio::join!(reloads, futures::future::join_all([client(), client(), client()]));
    println!("{} requests; before the reloads {before:?}", requests.iter().sum::<u32>());

    // A replaced MongoDB client keeps a socket until its next heartbeat, so the counts fall late.
    // The slack is for pools that three clients filled; a leak would add 50 or more.
    let after = eventually("connections and descriptors to fall back", async || {
        let now = Footprint::of(&server, &postgres);
        tokio::time::sleep(Duration::from_millis(250)).await;
        (now.connections <= before.connections + 6 && now.descriptors <= before.descriptors + 25)
            .then_some(now)
    });
    println!("after them {:?}", after.await);
}

#[derive(Debug)]
struct Footprint {
    connections: i64,
    descriptors: usize,
    #[expect(dead_code, reason = "memory is reported, not asserted")]
    resident: String,
}

impl Footprint {
    fn of(server: &Server, postgres: &ScratchPostgres) -> Self {
        let process = format!("/proc/{}", server.process.id());
        let status = fs::read_to_string(format!("{process}/status")).unwrap();
        Self {
            connections: postgres
                .count("SELECT count(*) FROM pg_stat_activity WHERE datname = current_database()"),
            descriptors: fs::read_dir(format!("{process}/fd")).unwrap().count(),
            resident: status.lines().find_map(|line| line.strip_prefix("VmRSS:")).unwrap().trim().to_owned(),
        }
    }
}
