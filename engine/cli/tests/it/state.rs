//! Backups, replicas, and moving the state between databases.

use quern_testkit::{ScratchPostgres, ScratchProject};
use serde_json::{Value as Json, json};

use crate::harness::{Server, ask, demo, quern, reply};

const TRIAL: &str =
    "plot,variety,date,yield (t/ha)\n1,Amber,2024-07-15,6.5\n2,Birch,2024-07-15,\n3,Birch,2024-07-15,8\n";

fn on_postgres(database: &ScratchPostgres) -> ScratchProject {
    let project = demo();
    let settings = project.read("config/tools.yaml");
    project.write("config/tools.yaml", format!("{settings}\nstore: {{ url: '{}' }}\n", database.url));
    project
}

fn done(project: &ScratchProject, arguments: &[&str]) -> Json {
    let run = quern(project, &[arguments, &["--json"]].concat());
    assert_eq!(run.status, 0, "{arguments:?}: {run:?}");
    run.json()
}

/// Leaves something of each kind in the state.
fn use_every_kind_of_state(project: &ScratchProject) {
    project.write("trial.csv", TRIAL);
    done(project, &["sheet", "import", "trial.csv"]);
    done(project, &["correct", "add", "--phrase", "emporia", "shops"]);
    done(project, &["ask", "How many shops are in Leeds?", "--session", "kept"]);
}

fn assert_whole(project: &ScratchProject) {
    assert_eq!(done(project, &["ask", "and in York?", "--session", "kept"])["rows"], json!([[3]]));
    assert_eq!(done(project, &["ask", "How many emporia are there?"])["rows"], json!([[16]]));
    let values = "SELECT normalized_value FROM safe.harmonized_observations_v1 ORDER BY plot_id";
    assert_eq!(done(project, &["sql", values])["rows"], json!([[6500.0], [null], [8000.0]]));
}

#[test]
fn the_state_moves_from_sqlite_to_postgres_and_back_whole() {
    let (first, database, last) = (demo(), ScratchPostgres::with(""), demo());
    let second = on_postgres(&database);
    use_every_kind_of_state(&first);
    let (there, back) = (first.path("there.db"), first.path("back.db"));
    let (there, back) = (there.to_str().unwrap(), back.to_str().unwrap());

    let rows = done(&first, &["state", "backup", there])["rows"].clone();
    assert_eq!(
        (&rows["observations"], &rows["corrections"], &rows["upload_files"]),
        (&json!(3), &json!(1), &json!(1))
    );
    assert_eq!(done(&second, &["state", "restore", there])["rows"], rows);
    assert_eq!(done(&second, &["state", "backup", back])["rows"], rows);
    assert_eq!(done(&last, &["state", "restore", back])["rows"], rows);
    assert_whole(&second);
    assert_whole(&last);
}

#[test]
fn nothing_is_overwritten_and_no_damaged_or_newer_backup_is_restored() {
    let (project, empty) = (demo(), demo());
    done(&project, &["sql", "SELECT 1"]);
    done(&project, &["state", "backup", "backup.db"]);
    let backup = std::fs::read(project.path("backup.db")).unwrap();
    let refusal = |project, arguments: &[&str]| quern(project, arguments).stderr;
    assert!(refusal(&project, &["state", "backup", "backup.db"]).contains("already exists"));
    assert!(refusal(&project, &["state", "restore", "backup.db"]).contains("not empty"));
    assert_eq!(std::fs::read(project.path("backup.db")).unwrap(), backup);

    empty.write("cut.db", &backup[..backup.len() / 2]);
    empty.write("newer.db", &backup);
    empty.sqlite("newer.db", "INSERT INTO quern_migrations VALUES (9999, 0)");
    for (file, why) in [
        ("cut.db", "cannot be restored"),
        ("data/shops.db", "not a whole backup"),
        ("newer.db", "newer Quern"),
    ] {
        let said = refusal(&empty, &["state", "restore", file]);
        assert!(said.contains(file) && said.contains(why), "{said}");
    }
    assert_eq!(done(&empty, &["state", "backup", "after.db"])["rows"]["traces"], 0);
}

#[tokio::test(flavor = "multi_thread")]
async fn replicas_start_together_and_share_everything() {
    let database = ScratchPostgres::with("");
    let projects = [on_postgres(&database), on_postgres(&database)];
    let (one, other) = tokio::join!(Server::start(&projects[0]), Server::start(&projects[1]));
    let count = json!({ "sql": "SELECT count(*) FROM safe.harmonized_observations_v1" });
    assert_eq!(other.post("/sql", count.clone()).await.1["rows"], json!([[0]]));

    let file = reqwest::multipart::Form::new()
        .part("file", reqwest::multipart::Part::text(TRIAL).file_name("trial.csv"));
    let (_, upload) = reply(one.client.post(format!("{}/uploads", one.url)).multipart(file)).await;
    assert_eq!(
        one.post(&format!("/uploads/{}/commit", upload["id"].as_str().unwrap()), json!({})).await.0,
        200
    );
    assert_eq!(other.post("/sql", count).await.1["rows"], json!([[3]]));

    let definition = json!({ "kind": "phrase", "name": "emporia", "means": "shops" });
    assert_eq!(one.post("/corrections", json!({ "definition": definition })).await.0, 200);
    let (_, first) = other.post("/query", json!({ "question": "How many emporia are in Leeds?" })).await;
    assert_eq!(first["rows"], json!([[4]]));
    let (_, next) =
        one.post("/query", json!({ "question": "and in York?", "session_id": first["session_id"] })).await;
    assert_eq!(next["rows"], json!([[3]]), "{next}");

    one.post("/v1/tools/sql", json!({ "sql": "SELECT 1" })).await;
    let is_shared = async || {
        let trace = other.get(&format!("/traces/{}", next["trace_id"].as_str()?)).await.0;
        (trace == 200 && other.get("/api/mcp/audit").await.1["count"] == 1).then_some(())
    };
    crate::harness::eventually("the other replica to have the trace and the audit row", is_shared).await;
}

#[test]
fn a_question_is_answered_while_the_states_server_is_silent_and_says_so() {
    let silent = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let project = ScratchProject::with_config(&format!(
        "sources: {{ s: {{ kind: sqlite, database: s.db }} }}
store: {{ url: 'postgres://quern@{}/state' }}
limits: {{ question_time: 9s }}",
        silent.local_addr().unwrap()
    ));
    project.sqlite("s.db", "CREATE TABLE shop (name TEXT); INSERT INTO shop VALUES ('Mill'), ('Weir')");
    let answer = ask(&project, "How many shops are there?");
    assert_eq!(answer["rows"], json!([[2]]), "{answer}");
    assert!(answer["assumptions"].to_string().contains("no correction was applied"), "{answer}");
}
