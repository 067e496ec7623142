//! What is hidden or deleted after it was served, looked for on every route and tool.

use quern_testkit::{ScratchMongo, ScratchPostgres, ScratchProject};
use reqwest::Method;
use serde_json::{Value as Json, json};

use super::access::{OWNER, Traces, project, routes, tools};
use super::client::{Client, each, message};
use super::harmonizer::{CATALOG, upload};
use crate::harness::{Server, quern, reply};

const HIDE: &str = "hide: [vault.diary, vault.pet.pin]";

async fn hide(server: &Server, project: &ScratchProject, entries: &str) {
    let settings = project.read("config/tools.yaml");
    let line = settings.lines().find(|line| line.trim().starts_with("hide:")).unwrap().trim();
    server
        .applies(|| project.write("config/tools.yaml", settings.replace(line, &format!("hide: [{entries}]"))))
        .await;
}

/// Each request that takes nothing away, with its reply in lower case.
async fn walk(owner: &Client<'_>, traces: &Traces) -> Vec<(String, String)> {
    let reads = ["datasets/closed", "datasets/closed/tables/vault.pet", "kb/domain/pets.md"];
    let mut messages =
        Vec::from(reads.map(|uri| message("resources/read", json!({ "uri": format!("quern://{uri}") }))));
    messages.push(message("resources/list", json!({})));
    for name in tools(owner).await {
        messages.push(message("tools/call", json!({ "name": name, "arguments": traces.arguments(&name) })));
    }
    let mut replies = Vec::new();
    for message in messages {
        replies.push((message.to_string(), owner.post("/mcp", message).await.1.to_string().to_lowercase()));
    }
    for (method, path) in routes(owner.server).await {
        if method != "delete" && !path.starts_with("/uploads") {
            replies.push((format!("{method} {path}"), traces.send(owner, &method, &path).await.1));
        }
    }
    replies
}

fn showing<'a>(replies: &'a [(String, String)], words: &[&str]) -> Vec<&'a (String, String)> {
    replies.iter().filter(|(_, reply)| words.iter().any(|word| reply.contains(word))).collect()
}

#[tokio::test]
async fn what_is_hidden_later_is_on_no_route_or_tool_until_it_is_shown_again() {
    let project = project();
    project.sqlite("vault.db", "ALTER TABLE pet RENAME pin TO tusk_code");
    let declared = "hide: []
    metrics: { codes: { sql: count(vault.pet.tusk_code) } }
    links: [{ from: archive.crate.label, to: vault.pet.tusk_code }]";
    project.write("config/tools.yaml", project.read("config/tools.yaml").replace(HIDE, declared));
    let notes = "# Pets\n\nEach pet is a zebra.\n\n## Codes\n\nOne `tusk_code` is walrus.\n";
    project.write("kb/domain/pets.md", notes);
    let server = Server::start(&project).await;
    let owner = Client::new(&server, OWNER);
    let mut traces = Traces::of(&owner).await;
    let term = json!({ "kind": "term", "name": "tusker", "sql": "vault.pet.tusk_code = 'walrus'" });
    assert_eq!(owner.post("/corrections", json!({ "dataset": "closed", "definition": term })).await.0, 200);
    for sql in
        ["FROM diary", "SELECT tusk_code::INT FROM pet", "SELECT 1 FROM pet WHERE tusk_code = 'walrus'"]
    {
        owner.call("sql", json!({ "dataset": "closed", "sql": sql })).await;
    }
    let (_, pets) = owner.post("/sql", json!({ "dataset": "closed", "sql": "FROM pet" })).await;
    traces.answer["trace_id"] = pets["trace_id"].clone();
    let marks = ["walrus", "tusk_code", "diary"];
    let before = showing(&walk(&owner, &traces).await, &marks).len();
    assert!(before > 12, "{before}");

    hide(&server, &project, "vault.diary, vault.pet.tusk_code").await;
    let replies = walk(&owner, &traces).await;
    assert_eq!(showing(&replies, &marks), [] as [&(String, String); 0]);
    assert!(!showing(&replies, &["each pet is a zebra"]).is_empty());
    let trace = traces.answer["trace_id"].as_str().unwrap();
    assert_eq!(owner.get(&format!("/results/{trace}?format=csv")).await.0, 404);
    let join = json!({ "dataset": "closed", "sql": "SELECT count(*) FROM crate JOIN pet ON label = name" });
    let (status, joined) = owner.post("/sql", join).await;
    assert!(status == 200 && !joined.to_string().contains("tusk_code"), "{joined}");
    assert_eq!(quern(&project, &["kb", "consolidate"]).status, 0);

    hide(&server, &project, "").await;
    assert_eq!(owner.get(&format!("/traces/{trace}")).await.1["rows"], pets["rows"]);
    let tuskers = json!({ "dataset": "closed", "question": "How many tuskers are there?" });
    assert_eq!(owner.post("/query", tuskers).await.1["rows"], json!([[1]]));
    assert!(showing(&walk(&owner, &traces).await, &marks).len() >= before);
}

#[tokio::test]
async fn an_entry_that_matches_nothing_closes_its_dataset_and_no_other() {
    let project = project();
    let server = Server::start(&project).await;
    let owner = Client::new(&server, OWNER);
    let traces = Traces::of(&owner).await;
    let sql = async |dataset: &str, sql: &str| {
        owner.post("/sql", json!({ "dataset": dataset, "sql": sql })).await.1
    };

    for entries in ["vault.pet.pinn", "pet.pin", "vault.dairy", "vault", "notes.note", "vault.pet.pin.inner"]
    {
        hide(&server, &project, entries).await;
        for statement in ["SELECT 1", "FROM crate", "FROM pet", "FROM diry"] {
            let error = &sql("closed", statement).await["error"];
            assert!(
                error["code"] == "invalid_config" && error.to_string().contains("entry 1"),
                "{entries}: {error}"
            );
        }
        assert_eq!(sql("open", "SELECT body FROM note").await["rows"], json!([["hello"]]));
        assert_eq!(quern(&project, &["check"]).status, 2, "{entries}");
    }
    hide(&server, &project, "vault.dairy").await;
    let replies = walk(&owner, &traces).await;
    let data = ["walrus", "diary", "dairy", "zebra one", "zebra feed", "zebra_age", "is a zebra", "12000"];
    assert_eq!(showing(&replies, &data), [] as [&(String, String); 0]);

    hide(&server, &project, "vault.pet.pin").await;
    assert_eq!(sql("closed", "SELECT name FROM pet").await["rows"], json!([["zebra one"]]));
    for (change, code) in [
        ("ALTER TABLE pet RENAME pin TO code", json!("invalid_config")),
        ("ALTER TABLE pet RENAME code TO pin", Json::Null),
        ("ALTER TABLE pet RENAME TO animal; CREATE TABLE other (x)", json!("invalid_config")),
    ] {
        project.sqlite("vault.db", change);
        let table = if change.contains("animal") { "animal" } else { "pet" };
        let answer = sql("closed", &format!("FROM {table}")).await;
        assert!(
            answer["error"]["code"] == code && !answer.to_string().contains("walrus"),
            "{change}: {answer}"
        );
    }
}

fn sql(project: &ScratchProject, sql: &str) -> Json {
    quern(project, &["sql", "--json", sql]).json()
}

#[test]
fn a_store_that_is_down_fails_only_its_own_queries_and_a_hidden_key_is_in_no_hint() {
    let database = ScratchPostgres::with(
        "CREATE TABLE staff (id int PRIMARY KEY, ssn text UNIQUE); INSERT INTO staff VALUES (1, 'x');
         CREATE TABLE badge (id int PRIMARY KEY, holder text REFERENCES staff (ssn)); INSERT INTO badge VALUES (1, 'x');",
    );
    let project = ScratchProject::with_config(&format!(
        "sources: {{ hr: {{ kind: postgres, url: '{}' }}, gone: {{ kind: sqlite, database: gone.db }} }}
datasets: {{ d: {{ sources: [hr, gone], hide: [hr.public.staff.SSN, gone.pay.amount] }} }}",
        database.url
    ));
    for condition in ["s.id = b.id", "s.id::TEXT = b.holder"] {
        let answer =
            sql(&project, &format!("SELECT count(*) FROM hr.badge b JOIN hr.staff s ON {condition}"));
        assert!(answer["status"] == "answered" && !answer.to_string().contains("ssn"), "{answer}");
    }
    assert_eq!(sql(&project, "FROM gone.pay")["error"]["code"], "source_unavailable");
}

#[test]
fn what_is_hidden_cannot_be_read_through_a_table_that_inherits_it() {
    let database = ScratchPostgres::with(
        "CREATE TABLE payslip (amount int); CREATE TABLE payslip_2025 () INHERITS (payslip);
         CREATE SCHEMA old; CREATE TABLE old.january () INHERITS (payslip_2025);
         CREATE TABLE staff (id int, salary int, phone text); CREATE TABLE manager (team text) INHERITS (staff);
         CREATE TABLE visit (id int); CREATE TABLE visit_2025 () INHERITS (visit);
         INSERT INTO manager VALUES (1, 900, '555', 'north'); INSERT INTO visit_2025 VALUES (7);",
    );
    let project = ScratchProject::with_config(&format!(
        "sources: {{ hr: {{ kind: postgres, url: '{}' }} }}
datasets: {{ d: {{ sources: [hr], hide: [hr.payslip, hr.staff.salary, hr.manager.phone, hr.visit_2025] }} }}",
        database.url
    ));
    for table in ["payslip_2025", "old.january"] {
        assert_eq!(sql(&project, &format!("FROM hr.{table}"))["error"]["code"], "unknown_table", "{table}");
    }
    assert_eq!(sql(&project, "FROM hr.manager")["rows"], json!([[1, "north"]]));
    assert_eq!(sql(&project, "FROM hr.staff")["rows"], json!([[1]]));
    assert_eq!(sql(&project, "FROM hr.visit")["rows"], json!([[7]]));
}

#[test]
fn a_field_that_few_documents_have_can_be_hidden() {
    let database = ScratchMongo::empty();
    let mut people: Vec<Json> = (0..30_000).map(|n| json!({ "n": n })).collect();
    people[15_001]["card"] = json!({ "pin": "walrus" });
    database.insert_json("person", &people.into());
    let hiding = |entry: &str| {
        ScratchProject::with_config(&format!(
            "sources: {{ m: {{ kind: mongodb, uri: '{}', database: {} }} }}
datasets: {{ d: {{ sources: [m], hide: [{entry}] }} }}",
            database.uri, database.name
        ))
    };
    let select = "SELECT * EXCLUDE (_id) FROM person WHERE n = 15001";
    assert_eq!(sql(&hiding("m.person.card.pin"), select)["rows"], json!([[15_001]]));
    assert_eq!(sql(&hiding("m.person.card.pn"), select)["error"]["code"], "invalid_config");
}

#[test]
fn a_spreadsheets_totals_are_hidden_with_what_they_add_up() {
    let project = ScratchProject::with_config(
        "sources: { f: { kind: files, path: '*.csv' } }
datasets: { d: { sources: [f], hide: [f.pay.salary, f.bonus] } }",
    );
    project.write("pay.csv", "who,hours,salary\nAnn,1,1000\nBob,2,2000\nCy,3,3000\nTotal,6,6000\n");
    project.write("bonus.csv", "who,amount\nAnn,100\nBob,200\nCy,300\nTotal,600\n");
    assert_eq!(sql(&project, "FROM pay__summary")["rows"], json!([["Total", 6]]));
    assert_eq!(sql(&project, "FROM bonus__summary")["error"]["code"], "unknown_table");
}

#[test]
fn where_a_row_came_from_tells_nothing_hidden() {
    let project = ScratchProject::with_config(
        "sources: { f: { kind: files, path: data, read: { columns: { pay: { type: numeric } } } } }
datasets: { d: { sources: [f], hide: [f.staff.pay, f.cases.animal] } }",
    );
    project.write("data/staff.csv", "who,pay\nAnn,1\nBob,2\nCy,walrus\n");
    project.write("data/cases/animal=walrus/a.csv", "who,share,cost\nAnn,10%,$1\nBob,20%,$2\n");
    project.write("data/cases/animal=zebra/a.csv", "who,share,cost\nCy,30%,€3\nDi,40%,€4\n");
    for (statement, shown) in [
        ("SELECT _errors FROM staff", "unknown_column"),
        ("SELECT who, _file FROM staff", "data/staff.csv"),
        ("SELECT _file FROM cases", "unknown_column"),
        ("SELECT who, share FROM cases", "percentages are fractions"),
        ("SELECT sum(cost) FROM cases", "different units"),
    ] {
        let answer = sql(&project, statement).to_string();
        assert!(answer.contains(shown) && !answer.contains("walrus"), "{answer}");
    }
}

#[tokio::test]
async fn only_what_rests_on_the_hidden_column_is_withheld() {
    let project = ScratchProject::with_config(
        "sources: { a: { kind: sqlite, database: a.db } }
datasets:
  d:
    sources: [a]
    columns: { a.staff.town: { extract: { from: name, pattern: 'of (.*)' } } }
    hide: []
",
    );
    project.sqlite(
        "a.db",
        "CREATE TABLE staff (id INTEGER PRIMARY KEY, name TEXT); INSERT INTO staff VALUES (1, 'Ann of York');
         CREATE TABLE shop (boss INTEGER, name TEXT, city TEXT); INSERT INTO shop VALUES (1, 'Acorn', 'Hull'), (1, 'Birch', 'Ripon');",
    );
    let server = Server::start(&project).await;
    let mut traces = Vec::new();
    for (sql, status) in [
        ("SELECT town FROM staff", 200),
        ("SELECT shop.name FROM shop JOIN staff ON boss = id", 200),
        ("SELECT count(*) FROM staff WHERE name LIKE 'Ann%'", 404),
        ("SELECT staff::TEXT FROM staff", 404),
        ("SELECT b FROM staff AS s(a, b)", 404),
        ("DESCRIBE staff", 404),
    ] {
        let (_, answer) = server.post("/sql", json!({ "sql": sql })).await;
        assert_eq!(answer["status"], "answered", "{answer}");
        traces.push((answer["trace_id"].as_str().unwrap().to_owned(), sql, status));
    }
    let ask = async |question: &str| {
        server.post("/query", json!({ "question": question, "session_id": "s" })).await.1
    };
    ask("How many shops are in Hull?").await;
    assert_eq!(ask("List the names of staff").await["rows"], json!([["Ann of York"]]));

    hide(&server, &project, "a.staff.name").await;
    for (trace, sql, status) in traces {
        for route in ["traces", "results"] {
            assert_eq!(server.get(&format!("/{route}/{trace}")).await.0, status, "{route} of {sql}");
        }
    }
    assert_eq!(each(&server.get("/traces").await.1["traces"], "trace_id").len(), 3);
    let follow_up = ask("and in Ripon?").await;
    assert!(
        !follow_up["trace"]["sql"].to_string().contains("count"),
        "it followed an earlier turn: {follow_up}"
    );
}

#[tokio::test]
async fn a_deleted_upload_leaves_no_stored_answer_or_kept_result() {
    let project = ScratchProject::with_config(CATALOG);
    let server = Server::start(&project).await;
    let client = Client::new(&server, None);
    let trace = async |sql: &str| {
        client.post("/sql", json!({ "sql": sql })).await.1["trace_id"].as_str().unwrap().to_owned()
    };
    let all = "SELECT variety FROM trials.observations";
    upload(&client, "may.csv", "plot,variety,date,yield (t/ha)\nP1,Alba,2026-05-01,10\n").await;
    let earlier = trace(all).await;
    let doomed =
        upload(&client, "june.csv", "plot,variety,date,yield (t/ha)\nP2,Walrus,2026-06-01,9\n").await;
    let apart = trace(&format!("{all} WHERE variety = 'Alba'")).await;
    let quoting = [
        trace(all).await,
        trace(&format!("{all} WHERE variety IN ('Alba', 'Walrs')")).await,
        trace("SELECT list(variety) OVER () FROM trials.observations ORDER BY variety LIMIT 1").await,
    ];
    let shown = async |path: String| client.get(&path).await.1.to_string().contains("Walrus");
    assert!(shown(format!("/results/{earlier}")).await && shown(format!("/traces/{}", quoting[1])).await);

    assert_eq!(reply(client.request(Method::DELETE, &format!("/uploads/{doomed}"))).await.0, 200);
    for trace in quoting {
        for path in
            [format!("/traces/{trace}"), format!("/results/{trace}"), format!("/results/{trace}?format=csv")]
        {
            assert_eq!(client.get(&path).await.0, 404, "{path}");
        }
    }
    for trace in [earlier, apart, trace(all).await] {
        assert_eq!(client.get(&format!("/results/{trace}")).await.1["rows"], json!([["Alba"]]));
    }
}

#[tokio::test]
async fn a_record_with_no_grounds_is_judged_by_what_it_names() {
    let project = project();
    project.write("config/tools.yaml", project.read("config/tools.yaml").replace(HIDE, "hide: []"));
    let run =
        |sql| quern(&project, &["sql", "--json", "--dataset", "closed", sql]).json()["trace_id"].clone();
    let (whole_rows, names) = (run("SELECT p::TEXT AS text FROM pet p"), run("SELECT name FROM pet"));
    project.sqlite(
        ".quern/state.db",
        "UPDATE traces SET grounds = NULL, answer = json_remove(answer, '$.trace.steps[0].reads')",
    );
    let server = Server::start(&project).await;
    hide(&server, &project, "vault.pet.pin").await;
    for (trace, status) in [(whole_rows, 404), (names, 200)] {
        assert_eq!(
            Client::new(&server, OWNER).get(&format!("/traces/{}", trace.as_str().unwrap())).await.0,
            status
        );
    }
}
