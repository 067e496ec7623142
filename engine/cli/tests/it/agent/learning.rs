//! Corrections. Each command is a new process, so every step here is also after a restart.

use quern_testkit::ScratchProject;
use serde_json::{Value as Json, json};

use super::scripted::{Scripted, finish, run_sql};
use super::{COUNT_CLIENTS, KEY, LINK, accounts, ask, assert_rows, assert_says, investigate, with_model};
use crate::harness::{Server, quern, reply};

pub(super) fn correct(project: &ScratchProject, arguments: &[&str]) -> String {
    let run = quern(project, &[&["correct", "add", "--json"], arguments].concat());
    assert_eq!(run.status, 0, "{run:?}");
    run.json()["id"].as_str().unwrap().to_owned()
}

#[test]
fn a_definition_answers_a_reworded_question_with_no_model_until_it_is_revoked() {
    for (definition, failing, reworded, rows) in [
        (
            &["--term", "whale", "crm.client.credit_limit > 200"][..],
            "How many whales are there?",
            "Count the whales in Oslo",
            json!([[2]]),
        ),
        (
            &["--metric", "exposure", "max(crm.client.credit_limit)"],
            "What is our exposure?",
            "Show the exposure in Zürich",
            json!([[100]]),
        ),
        (
            &["--value", "Christiania", "client.city", "Oslo"],
            "List clients in Christiania",
            "How many clients are in Christiania?",
            json!([[2]]),
        ),
        (&["--phrase", "patron", "client"], "List the patrons", "How many patrons are there?", json!([[3]])),
    ] {
        let project = accounts("", LINK);
        let failed = ask(&project, "deterministic", failing);
        assert_ne!(failed["status"], "answered", "{failed}");
        let id =
            correct(&project, &[&["--trace", failed["trace_id"].as_str().unwrap()], definition].concat());
        let answer = ask(&project, "deterministic", reworded);
        assert_rows(&answer, &rows);
        assert_says(&answer["assumptions"], &id);
        assert!(!ask(&project, "deterministic", "How many invoices are there?").to_string().contains(&id));

        assert_eq!(quern(&project, &["correct", "revoke", &id]).status, 0);
        assert_ne!(ask(&project, "deterministic", reworded)["status"], "answered");
    }
}

#[test]
fn corrected_sql_answers_its_own_question_and_is_shown_to_the_model_for_similar_ones() {
    let project = accounts("", LINK);
    let id = correct(
        &project,
        &["How is business going?", "--approach", "business means clients", "--sql", COUNT_CLIENTS],
    );
    assert_rows(&ask(&project, "deterministic", "how is business going"), &json!([[3]]));
    assert_ne!(ask(&project, "deterministic", "How is business going in Oslo?")["status"], "answered");
    let shown = |question| {
        quern(&project, &["prompt", "--mode", "agent", question]).stdout.contains("business means clients")
    };
    assert!(shown("In Oslo, how did business go?") && !shown("Who owes the most?"));
    assert_says(
        &quern(&project, &["kb", "search", "--json", "How did business go?"]).json()["corrections"],
        &id,
    );
}

#[test]
fn a_correction_that_does_not_fit_the_data_is_not_stored() {
    let project = accounts("", LINK);
    for (arguments, code) in [
        (&["--term", "whale", "crm.client.limit > 200"][..], "unknown_column"),
        (&["Tidy up", "--sql", "DELETE FROM crm.client"], "not_read_only"),
        (&["--term", "the", "crm.client.credit_limit > 200"], "invalid_request"),
        (&["How is business?"], "invalid_request"),
    ] {
        assert_eq!(
            quern(&project, &[&["correct", "add", "--json"], arguments].concat()).json()["error"]["code"],
            code
        );
    }
    assert_eq!(quern(&project, &["correct", "list", "--json"]).json(), json!({"corrections": []}));
}

#[test]
fn a_repair_that_passed_is_recalled_for_the_next_question_and_never_replayed() {
    let script = [
        run_sql("SELECT surname FROM crm.client"),
        run_sql(COUNT_CLIENTS),
        finish(1, "3"),
        run_sql(COUNT_CLIENTS),
        finish(1, "3"),
    ];
    let model = Scripted::playing(script);
    let project = with_model(&model);
    investigate(&project);
    let second = investigate(&project);
    assert_says(&model.was_told(3), "What was wrong: wrong_column");
    assert_says(&second["assumptions"], "not yet approved");
}

#[test]
fn over_http_a_correction_serves_its_author_until_an_admin_approves_it_and_model_calls_are_audited() {
    let model = Scripted::playing([run_sql(COUNT_CLIENTS), finish(1, "3")]);
    let token = |name: &str, scope: &str| {
        format!(
            "    {name}: {{ token: {name}-0123456789abcdef0123456789, scopes: [{scope}], datasets: [accounts] }}\n"
        )
    };
    let auth = format!(
        "auth:\n  tokens:\n{}{}{}",
        token("ann", "query"),
        token("bob", "query"),
        token("root", "admin")
    );
    let project = accounts(&format!("{}\n{auth}", model.settings("")), LINK);
    tokio::runtime::Runtime::new().unwrap().block_on(async {
        let server = Server::start(&project).await;
        let send = async |who: &str, method: &str, path: &str, body: Json| {
            let request = server.client.request(method.parse().unwrap(), format!("{}{path}", server.url));
            reply(request.bearer_auth(format!("{who}-0123456789abcdef0123456789")).json(&body)).await
        };
        let question = json!({"question": "How many whales are there?", "mode": "deterministic"});
        let is_served =
            async |who| send(who, "POST", "/query", question.clone()).await.1["status"] == "answered";
        let definition =
            json!({"definition": {"kind": "term", "name": "whale", "sql": "crm.client.credit_limit > 200"}});
        let own = format!(
            "/corrections/{}",
            send("ann", "POST", "/corrections", definition).await.1["id"].as_str().unwrap()
        );
        assert_eq!((is_served("ann").await, is_served("bob").await), (true, false));
        assert_eq!(send("bob", "DELETE", &own, json!({})).await.0, 404);
        assert_eq!(send("ann", "POST", &format!("{own}/approve"), json!({})).await.0, 403);
        assert_eq!(send("root", "POST", &format!("{own}/approve"), json!({})).await.0, 200);
        assert!(is_served("bob").await);
        assert_eq!(send("ann", "DELETE", &own, json!({})).await.0, 403);
        assert_eq!(send("root", "DELETE", &own, json!({})).await.0, 200);
        assert_eq!((is_served("ann").await, is_served("bob").await), (false, false));

        send("ann", "POST", "/query", json!({"question": format!("Is {KEY} good?"), "mode": "agent"})).await;
        let audit = send("root", "GET", "/api/llm/audit", json!({})).await.1.to_string();
        assert!(audit.contains("run_sql") && audit.contains("finish") && !audit.contains(KEY), "{audit}");
    });
}
