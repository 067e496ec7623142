//! What goes into a prompt, and what is kept out.

use quern_testkit::ScratchProject;
use serde_json::{Value as Json, json};

use super::scripted::{Line, Scripted, call, finish, run_sql};
use super::{COUNT_CLIENTS, LINK, accounts, ask, assert_rows, assert_says, investigate, with_model};
use crate::harness::quern;

fn prompt(project: &ScratchProject, question: &str) -> Json {
    quern(project, &["prompt", "--json", "--mode", "agent", question]).json()
}

#[test]
fn the_printed_prompt_is_the_one_sent_and_its_prefix_is_the_same_for_every_question() {
    let model = Scripted::playing([run_sql(COUNT_CLIENTS), finish(1, "3")]);
    let project = with_model(&model);
    project.write("kb/AGENT.md", "Be terse.");
    project.write("kb/domain/terms.md", "# Business\nIt is measured in clients.\n# Weather\nIt rains.");
    project.write("kb/corrections/past.md", "# How was business?\nDo not count invoices.");
    project
        .write("kb/domain/other.md", "---\ndatasets: [other]\n---\n# Business\nA secret of another dataset.");
    let printed = prompt(&project, "How is business?");
    investigate(&project);
    let sent = &model.received()[0].body["messages"];
    assert_eq!([&printed["system"], &printed["message"]], [&sent[0]["content"], &sent[1]["content"]]);
    assert_eq!(printed["system"], prompt(&project, "Who owes the most?")["system"]);
    for layer in ["Be terse.", "credit_limit BIGINT", "Link: billing.invoice.client_ref"] {
        assert_says(&printed["system"], layer);
    }
    assert_says(&printed["message"], "measured in clients");
    assert_says(&printed["message"], "Do not count invoices.");
    assert!(!printed.to_string().contains("secret"));
}

#[test]
fn among_thousands_of_tables_the_prompt_stays_in_budget_and_the_model_finds_the_rest() {
    let search = call("search_schema", json!({"query": "zebra"}));
    let model = Scripted::playing([search, run_sql("SELECT stripes FROM zoo.zebra"), finish(1, "26")]);
    let source = "sources:\n  zoo: { kind: sqlite, database: zoo.db }";
    let project =
        ScratchProject::with_config(&format!("{source}\n{}", model.settings("max_prompt_tokens: 6000")));
    let tables: Vec<String> =
        (0..3000).map(|at| format!("CREATE TABLE pen_{at} (animal TEXT, fed DATE);")).collect();
    project.sqlite(
        "zoo.db",
        &format!(
            "BEGIN; {} CREATE TABLE zebra (stripes INTEGER); INSERT INTO zebra VALUES (26); COMMIT;",
            tables.concat()
        ),
    );
    assert_rows(&investigate(&project), &json!([[26]]));
    assert!(model.received().iter().all(|request| request.body.to_string().len() < 6000 * 4));
    assert!(!model.received()[0].body.to_string().contains("zebra"));
    assert_says(&model.was_told(1), "zoo.zebra(stripes BIGINT)");
    let small =
        quern(&project, &["prompt", "--json", "--mode", "hybrid", "What is special about each zebra?"])
            .json();
    assert!(small["estimated_tokens"].as_u64() < Some(1500), "{small}");
    assert_says(&small["system"], "zebra(stripes)");
}

#[test]
fn old_results_and_old_turns_give_way_when_the_prompt_is_full() {
    let wide = |at: u32| run_sql(&format!("SELECT repeat(name, 100) || {at} FROM crm.client, range(30)"));
    let model = Scripted::playing((1..9).map(wide).chain([run_sql(COUNT_CLIENTS), finish(9, "3")]));
    let project = accounts(&model.settings("max_prompt_tokens: 5000"), LINK);
    assert_rows(&investigate(&project), &json!([[3]]));
    assert_says(&model.received()[9].body["messages"][3]["content"], "Left out to save room");

    for word in ["alpha", "beta", "gamma"] {
        quern(
            &project,
            &["ask", "--session", "s", "--mode", "deterministic", &format!("{word} ").repeat(25)],
        );
    }
    let message = quern(&project, &["prompt", "--json", "--mode", "agent", "--session", "s", "And?"]).json()
        ["message"]
        .to_string();
    assert!(message.contains("gamma") && !message.contains("alpha"), "{message}");
}

#[test]
fn a_dataset_can_keep_every_value_from_the_model() {
    let model = Scripted::playing([
        Line::Call(vec![
            ("describe_table", json!({"table": "crm.client"})),
            ("find_values", json!({"text": "o"})),
            ("measure_join", json!({"from": "crm.client.city", "to": "billing.invoice.client_ref"})),
            ("run_native", json!({"source": "crm", "sql": "SELECT city FROM client"})),
            ("run_sql", json!({"sql": "SELECT DISTINCT city FROM crm.client ORDER BY 1"})),
            ("run_sql", json!({"sql": "SELECT CAST(city AS INTEGER) FROM crm.client"})),
            ("run_sql", json!({"sql": "FROM crm.client WHERE city = 'Olso'"})),
            ("run_sql", json!({"sql": "FROM crm.client WHERE city = 'zurich'"})),
        ]),
        finish(1, "Paris, I suppose."),
    ]);
    let project = accounts(&model.settings(""), "send_values: false");
    let answer = investigate(&project);
    assert_rows(&answer, &json!([["Oslo"], ["Zürich"]]));
    assert_eq!(answer["answer"], "city: Oslo; Zürich");
    ask(&project, "local_llm_tool_orchestrated", "How many patrons are in zurich?");
    let refused =
        quern(&project, &["sql", "--json", "SELECT ai_extract(note, 'mood') FROM crm.client"]).json();
    assert_eq!(refused["error"]["code"], "forbidden");
    for value in ["Oslo", "Zürich", "clientref_", "on time", "to 900"] {
        assert!(!model.everything_sent().contains(value), "{value} was sent: {}", model.everything_sent());
    }
}

#[test]
fn a_template_with_an_undefined_variable_fails_at_load() {
    let project = accounts("", LINK);
    project.write("prompts/agent.j2", "Hello.\n{{ qestion }}");
    let run = quern(&project, &["sql", COUNT_CLIENTS]);
    assert!(
        run.status == 2 && run.stderr.contains("prompts/agent.j2:2") && run.stderr.contains("`question`"),
        "{run:?}"
    );
}

#[test]
fn a_source_that_hangs_is_left_out_and_the_prompt_says_what_that_hides() {
    let silent = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let project = accounts("", "");
    let url = format!("postgres://quern@{}/ledger", silent.local_addr().unwrap());
    let settings = project.read("config/tools.yaml").replace("[crm, billing]", "[crm, billing, ledger]");
    let ledger = format!("sources:\n  ledger: {{ kind: postgres, url: '{url}' }}\n");
    project.write("config/tools.yaml", settings.replacen("sources:\n", &ledger, 1));
    let system = &prompt(&project, "How is business?")["system"];
    for part in ["credit_limit BIGINT", "source `ledger` does not answer", "Links may be missing"] {
        assert_says(system, part);
    }
}
