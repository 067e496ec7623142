//! Walks every route and tool as each kind of outsider, and looks for what only the owner may see.

use quern_testkit::ScratchProject;
use reqwest::Method;
use serde_json::{Value as Json, json};

use super::client::{Client, each, message};
use super::harmonizer::{CATALOG, file, upload};
use crate::harness::{Server, reply};

/// In every name and value of the closed dataset that a request does not have to say.
const MARK: &str = "zebra";
pub(super) const OWNER: &str = "owner-token-0123456789";
/// An admin, but of the open dataset.
const STRANGER: &str = "stranger-token-0123456789";
/// Of the closed dataset, with only `query`.
const COLLEAGUE: &str = "colleague-token-0123456789";
const PUBLIC: [&str; 4] = ["/health", "/docs", "/openapi.json", "/.well-known/oauth-protected-resource"];
/// These show the owner nothing marked either, so for them the walk can only check the status.
const UNMARKED: &str =
    "/datasets /datasets/{name}/sources /me /metrics /plugins /evals /evals/{id} /api/mcp/tools /api/tools";

pub(super) fn project() -> ScratchProject {
    let project = ScratchProject::with_config(include_str!("files/two_datasets.yaml"));
    project.write(".env", format!("OWNER={OWNER}\nSTRANGER={STRANGER}\nCOLLEAGUE={COLLEAGUE}\n"));
    project.write("config/catalog.yaml", CATALOG.replace("Trials.", "Trials of zebra wheat."));
    project.write("kb/domain/pets.md", "---\ndatasets: [closed]\n---\n# Pets\n\nEach pet is a zebra.\n");
    project.sqlite(
        "vault.db",
        "CREATE TABLE pet (id INTEGER PRIMARY KEY, name TEXT, zebra_age INTEGER, pin TEXT);
         CREATE TABLE zebra_visit (pet INTEGER REFERENCES pet (id));
         CREATE TABLE diary (entry TEXT);
         INSERT INTO pet VALUES (1, 'zebra one', 3, 'walrus'); INSERT INTO zebra_visit VALUES (1); INSERT INTO diary VALUES ('walrus');",
    );
    project.sqlite("archive.db", "CREATE TABLE crate (label TEXT); INSERT INTO crate VALUES ('zebra feed')");
    project.sqlite(
        "notes.db",
        "CREATE TABLE note (id INTEGER PRIMARY KEY, body TEXT); INSERT INTO note VALUES (1, 'hello')",
    );
    project
}

/// What the owner leaves behind, and the requests that reach for it.
pub(super) struct Traces {
    pub(super) answer: Json,
    upload: String,
    correction: Json,
}

impl Traces {
    pub(super) async fn of(owner: &Client<'_>) -> Self {
        let upload = upload(
            owner,
            "zebra.csv",
            "plot,variety,date,yield (t/ha)\nP1,Zebra,2026-05-01,12\nP2,Zebra,2026-05-02,9\n",
        )
        .await;
        let (_, answer) =
            owner.post("/query", json!({ "question": "List the pets", "dataset": "closed" })).await;
        assert_eq!(answer["status"], "answered", "{answer}");
        let (_, correction) = owner
            .post("/corrections", json!({ "trace_id": answer["trace_id"], "approach": "count zebras" }))
            .await;
        owner.call("sql", json!({ "sql": "SELECT 'zebra'", "dataset": "closed" })).await;
        owner.call("sql", json!({ "sql": "SELECT 'zebra'", "dataset": "misspelt" })).await;
        Self { answer, upload, correction }
    }

    fn address(&self, path: &str) -> String {
        let id = match path.split('/').nth(1) {
            Some("uploads") => &self.upload,
            Some("corrections") => self.correction["id"].as_str().unwrap(),
            _ => self.answer["trace_id"].as_str().unwrap(),
        };
        let name = if path.starts_with("/v1") { "pets" } else { "closed" };
        let query = if path.ends_with("aggregations") { "?group_by=variety&metric=count" } else { "" };
        format!("{path}{query}")
            .replace("{id}", id)
            .replace("{trace_id}", id)
            .replace("{name}", name)
            .replace("{table}", "vault.pet")
    }

    fn body(&self, path: &str) -> Json {
        match path {
            "/query" => {
                json!({ "question": "List the pets", "dataset": "closed", "session_id": self.answer["session_id"] })
            }
            "/sql" | "/sql/explain" => self.arguments("sql"),
            "/corrections" => json!({ "trace_id": self.answer["trace_id"], "approach": "count again" }),
            "/uploads/{id}/mapping" => json!({ "name": "usual" }),
            "/api/harmonized/nl-query" | "/api/text-to-sql/query" | "/api/rag/answer" => {
                json!({ "question": "average yield by variety" })
            }
            "/api/retrieval/search" => self.arguments("retrieve_evidence"),
            "/api/mcp/invoke" => json!({ "tool_name": "describe_schema" }),
            "/api/tools/execute" => json!({ "tool_name": "query_tool" }),
            _ => json!({}),
        }
    }

    pub(super) fn arguments(&self, tool: &str) -> Json {
        let observations = "SELECT * FROM trials.observations";
        match tool {
            "ask" => self.body("/query"),
            "sql" => json!({ "dataset": "closed", "sql": "SELECT * FROM vault.pet" }),
            "more_rows" => json!({ "trace_id": self.answer["trace_id"] }),
            "search_schema" | "search_knowledge" => json!({ "dataset": "closed", "query": "pet" }),
            "describe_table" => json!({ "dataset": "closed", "table": "vault.pet" }),
            "find_values" => json!({ "dataset": "closed", "within": "vault.pet.name" }),
            "measure_join" => json!({ "dataset": "closed", "from": "vault.pet.id", "to": "vault.pet.id" }),
            "run_native" => {
                json!({ "dataset": "closed", "source": "archive", "sql": "SELECT label FROM crate" })
            }
            "plan_query" => json!({ "question": "average yield by variety" }),
            "generate_sql" => json!({ "query_plan": {} }),
            "validate_sql" | "execute_sql" => json!({ "sql": observations }),
            "explain_metadata" | "retrieve_evidence" | "retrieval_tool" => json!({ "query": "variety" }),
            "unit_conversion_tool" => json!({ "value": 1, "source_unit": "t/ha", "measure": "yield" }),
            _ => json!({}),
        }
    }

    pub(super) async fn send(&self, client: &Client<'_>, method: &str, path: &str) -> (u16, String) {
        let request = client.request(method.to_uppercase().parse().unwrap(), &self.address(path));
        let (status, body) = reply(match (method, path) {
            ("post", "/uploads") => request.multipart(file("more.csv", "plot,yield\nP9,1\n")),
            ("post", _) => request.json(&self.body(path)),
            _ => request,
        })
        .await;
        (status, body.to_string().to_lowercase())
    }
}

/// Each method and path in the OpenAPI document, with those that take something away last.
pub(super) async fn routes(server: &Server) -> Vec<(String, String)> {
    let (_, document) = server.get("/openapi.json").await;
    let paths =
        document["paths"].as_object().unwrap().iter().filter(|(path, _)| !PUBLIC.contains(&path.as_str()));
    let methods = paths.flat_map(|(path, methods)| {
        methods.as_object().unwrap().keys().map(|method| (method.clone(), path.clone()))
    });
    let mut routes: Vec<_> = methods.collect();
    routes.sort_by_key(|(method, path)| (method == "delete", path.ends_with("withdraw"), method == "post"));
    routes
}

pub(super) async fn tools(owner: &Client<'_>) -> Vec<String> {
    let mut names = Vec::new();
    for query in ["", "?toolset=harmonizer", "?toolset=harmonizer-basic"] {
        names.extend(
            each(&owner.get(&format!("/v1/tools{query}")).await.1["tools"], "name")
                .into_iter()
                .map(str::to_owned),
        );
    }
    names
}

#[tokio::test]
async fn no_route_or_tool_gives_data_to_an_outsider() {
    let project = project();
    let server = Server::start(&project).await;
    let [owner, stranger, wrong] =
        [OWNER, STRANGER, "owner-token-012345678X"].map(|token| Client::new(&server, token));
    let unknown = [Client::new(&server, None), wrong];
    let traces = Traces::of(&owner).await;

    let reads =
        ["quern://datasets/closed", "quern://datasets/closed/tables/vault.pet", "quern://kb/domain/pets.md"];
    let mut messages = Vec::from(reads.map(|uri| message("resources/read", json!({ "uri": uri }))));
    messages.extend(["tools/list", "resources/list"].map(|method| message(method, json!({}))));
    let tools = tools(&owner).await;
    messages.extend(
        tools
            .iter()
            .map(|name| message("tools/call", json!({ "name": name, "arguments": traces.arguments(name) }))),
    );
    for message in &messages {
        for client in &unknown {
            assert_eq!(client.post("/mcp", message.clone()).await.0, 401, "{message}");
        }
        let (theirs, own) =
            (stranger.post("/mcp", message.clone()).await.1, owner.post("/mcp", message.clone()).await.1);
        assert!(!theirs.to_string().to_lowercase().contains(MARK), "{message} gave {theirs}");
        let succeeds = |reply: &Json| reply["result"].is_object() && reply["result"]["isError"] != true;
        assert!(succeeds(&own), "{message} gave its owner {own}");
        assert!(!succeeds(&theirs) || message["params"] == json!({}), "{message} gave {theirs}");
    }
    for name in &tools {
        let (_, theirs) = stranger.post(&format!("/v1/tools/{name}"), traces.arguments(name)).await;
        assert!(
            !theirs["error"].is_null() && !theirs.to_string().to_lowercase().contains(MARK),
            "{name} gave {theirs}"
        );
    }

    let routes = routes(&server).await;
    let mut shown_to_the_owner = 0;
    for (method, path) in &routes {
        for client in &unknown {
            let (status, body) = traces.send(client, method, path).await;
            assert!(status == 401 && !body.contains(MARK), "{method} {path}: {status} {body}");
        }
        let (status, body) = traces.send(&stranger, method, path).await;
        let names_something_closed =
            path.contains('{') || (method == "post" && !body.contains(r#""success":false"#));
        assert!(
            !body.contains(MARK) && (status >= 400 || !names_something_closed),
            "{method} {path}: {status} {body}"
        );
        let (status, body) = traces.send(&owner, method, path).await;
        assert!(
            status == 200 || UNMARKED.split(' ').any(|known| known == path),
            "{method} {path} gave its owner {status} {body}"
        );
        shown_to_the_owner += usize::from(body.contains(MARK));
    }
    assert!(
        shown_to_the_owner > routes.len() / 2,
        "the walk found the mark on only {shown_to_the_owner} routes"
    );
}

#[tokio::test]
async fn a_colleague_has_the_data_but_not_anothers_records_or_what_is_hidden() {
    let project = project();
    let server = Server::start(&project).await;
    let [owner, colleague] = [OWNER, COLLEAGUE].map(|token| Client::new(&server, token));
    let traces = Traces::of(&owner).await;
    for path in [
        "/traces",
        "/traces/{id}",
        "/results/{trace_id}",
        "/api/mcp/audit",
        "/corrections",
        "/uploads",
        "/uploads/{id}/original",
        "/status",
    ] {
        let (_, body) = traces.send(&colleague, "get", path).await;
        assert!(!body.contains(MARK), "{path}: {body}");
    }
    assert_eq!(traces.send(&colleague, "post", "/corrections/{id}/approve").await.0, 403);
    let session = owner.initialize().await;
    assert_eq!(
        reply(colleague.within(&session, Method::POST).json(&message("ping", json!({})))).await.0,
        404
    );

    assert!(traces.send(&colleague, "post", "/sql").await.1.contains(MARK));
    let attempts = [
        ("sql", json!({ "sql": "SELECT pet, * FROM vault.pet" })),
        ("sql", json!({ "sql": "SELECT pin FROM vault.pet" })),
        ("sql", json!({ "sql": "FROM vault.diary" })),
        ("describe_table", json!({ "table": "vault.pet" })),
        ("find_values", json!({ "within": "vault.pet" })),
        ("run_native", json!({ "source": "vault", "sql": "SELECT * FROM pet" })),
        ("any_vault_sql", json!({ "sql": "SELECT * FROM pet" })),
    ];
    for (tool, arguments) in attempts {
        let reply = colleague.call(tool, arguments).await.to_string();
        assert!(!reply.contains("walrus"), "{tool}: {reply}");
    }

    project
        .write(".env", format!("OWNER={OWNER}\nSTRANGER={STRANGER}\nCOLLEAGUE=another-token-0123456789\n"));
    crate::harness::eventually("the token to be revoked", async || {
        (colleague.get("/me").await.0 == 401).then_some(())
    })
    .await;
    let reason = server.rejects(|| project.write("config/catalog.yaml", "zebra: 1")).await;
    assert!(
        !reason.contains(MARK)
            && owner.get("/health").await.1["reload_error"].as_str().unwrap().contains(MARK)
    );
    assert!(!project.read(".quern/server.log").contains("token-0123456789"));
}
