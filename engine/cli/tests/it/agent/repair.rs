//! Each class of failure, with its repair.

use serde_json::{Value as Json, json};

use super::scripted::{Scripted, finish, run_sql};
use super::{
    COUNT_CLIENTS, LINK, accounts, ask, assert_rows, assert_says, assert_stopped, investigate, steps,
    with_model,
};
use crate::harness::quern;

const BY_CITY: &str = "SELECT CAST(sum(amount) AS BIGINT) FROM billing.invoice JOIN crm.client ON client_ref = client_id WHERE city = 'Oslo'";
const BARE_LINK: &str = "links: [{ from: billing.invoice.client_ref, to: crm.client.client_id }]";

fn classes(answer: &Json) -> Vec<&str> {
    steps(answer, "repair").iter().filter_map(|step| step["class"].as_str()).collect()
}

#[test]
fn repairs_that_need_no_model_use_none() {
    for (sql, dataset, class, rows) in [
        ("SELECT `name` FROM crm.client ORDER BY name LIMIT 1, 1", LINK, "dialect", json!([["Bo"]])),
        ("SELECT count(clients.name) FROM billing.clients", LINK, "wrong_table", json!([[3]])),
        ("SELECT max(c.CreditLimit) FROM crm.client c", LINK, "wrong_column", json!([[900]])),
        (BY_CITY, BARE_LINK, "join_key_mismatch", json!([[82]])),
        (
            "SELECT name FROM crm.client WHERE city = 'zurich'",
            LINK,
            "missing_domain_knowledge",
            json!([["Ada"]]),
        ),
    ] {
        let model = Scripted::playing([run_sql(sql), finish(1, "")]);
        let answer = investigate(&accounts(&model.settings(""), dataset));
        assert_rows(&answer, &rows);
        assert_eq!((classes(&answer), model.received().len()), (vec![class], 2), "{answer}");
        assert_says(&answer["assumptions"], &format!("the query was repaired ({class})"));
    }
}

#[test]
fn the_rest_go_to_the_model_with_what_was_looked_up() {
    let fanned_out =
        "SELECT sum(credit_limit) FROM crm.client JOIN billing.invoice ON client_ref = client_id";
    for (sql, class, told, result) in [
        ("SELECT count(* FROM crm.client", "syntax", "Tries left: 3", 1),
        ("SELECT surname FROM crm.client", "wrong_column", "crm.client has client_id, name", 1),
        (fanned_out, "contract_violation", "aggregate the many side", 2),
        (
            "SELECT count(*) FROM crm.client WHERE city = 'Christiania'",
            "missing_domain_knowledge",
            "old name of Oslo",
            2,
        ),
    ] {
        let model = Scripted::playing([run_sql(sql), run_sql(COUNT_CLIENTS), finish(result, "3")]);
        let project = with_model(&model);
        project.write("kb/domain/places.md", "# Places\nChristiania is the old name of Oslo.");
        let answer = investigate(&project);
        assert_rows(&answer, &json!([[3]]));
        assert_eq!(classes(&answer), [class], "{answer}");
        assert_says(&model.was_told(1), told);
    }
}

#[test]
fn there_are_three_tries_at_most() {
    let model = Scripted::playing((0..9).map(|at| run_sql(&format!("SELECT nothing_{at} FROM crm.client"))));
    assert_stopped(&investigate(&with_model(&model)), "refused", "not_understood");
    assert_eq!(model.received().len(), 4);
}

#[test]
fn a_store_that_is_down_is_tried_again_and_then_reported_as_such() {
    let model = Scripted::playing([run_sql("FROM gone.t")]);
    let port = std::net::TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().port();
    let source = format!("sources:\n  gone: {{ kind: postgres, url: \"postgres://u@127.0.0.1:{port}/d\" }}");
    let answer = investigate(&quern_testkit::ScratchProject::with_config(&format!(
        "{source}\n{}",
        model.settings("")
    )));
    assert_stopped(&answer, "failed", "source_unavailable");
    assert_eq!(steps(&answer, "repair")[0]["summary"], "environment: it was run again");
}

#[test]
fn unrelated_keys_are_not_made_to_match() {
    let model = Scripted::playing([
        run_sql("SELECT count(*) FROM crm.client JOIN ledger.desk ON desk_id = client_id"),
        finish(1, ""),
    ]);
    let project = with_model(&model);
    project.sqlite("ledger.db", "CREATE TABLE desk (desk_id TEXT PRIMARY KEY); INSERT INTO desk VALUES ('desk_1'), ('desk_2'), ('desk_3');");
    let config = project.read("config/tools.yaml").replace("[crm, billing]", "[crm, billing, ledger]");
    project.write(
        "config/tools.yaml",
        config.replacen("sources:", "sources:\n  ledger: { kind: sqlite, database: ledger.db }", 1),
    );
    assert_stopped(&investigate(&project), "refused", "check_failed");
}

#[test]
fn the_planners_join_is_repaired_and_remembered_but_not_by_an_eval() {
    let project = accounts("", BARE_LINK);
    let question = "What is the highest invoice amount in Oslo?";
    let remembered = || quern(&project, &["correct", "list", "--json"]).json()["corrections"].clone();
    project.write("eval/one.yaml", format!("cases: [{{ question: \"{question}\", rows: [[47]] }}]"));
    assert_eq!(quern(&project, &["eval", "eval/one.yaml", "--strict"]).status, 0);
    assert_eq!(remembered(), json!([]));

    assert_eq!(classes(&ask(&project, "deterministic", question)), ["join_key_mismatch"]);
    assert_eq!([&remembered()[0]["origin"], &remembered()[0]["status"]], ["repair", "pending"]);
    let again = ask(&project, "deterministic", question);
    assert_eq!((classes(&again).len(), &again["status"]), (0, &json!("answered")));
    assert_says(&again["assumptions"], "not yet approved");
}

#[test]
fn a_persons_own_statement_gets_advice_and_is_not_changed() {
    let answer = quern(&accounts("", LINK), &["sql", "--json", "SELECT CreditLimit FROM crm.clients"]).json();
    assert_stopped(&answer, "failed", "unknown_table");
    assert_says(&answer["error"]["hint"], "try: SELECT credit_limit FROM crm.client");
}
