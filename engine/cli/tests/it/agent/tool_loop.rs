//! What the loop's tools can do, and what a model cannot do with them.

use quern_testkit::{ScratchMongo, ScratchProject};
use serde_json::json;

use super::scripted::{Line, Scripted, call, finish, run_sql, say};
use super::{
    COUNT_CLIENTS, LINK, accounts, ask, assert_rows, assert_says, assert_stopped, investigate, steps,
    with_model,
};
use crate::harness::quern;

#[test]
fn a_whole_result_stays_as_a_table_and_the_answers_sql_stands_alone() {
    let model = Scripted::playing([
        run_sql("SELECT amount FROM billing.invoice, range(1000);"),
        run_sql("WITH big AS (FROM result_1 WHERE amount > 15) SELECT count(*) AS lines FROM big"),
        finish(2, "3,000 lines."),
    ]);
    let project = with_model(&model);
    let answer = investigate(&project);
    assert_rows(&answer, &json!([[3000]]));
    assert_says(&model.was_told(1), "only the first 100 rows are shown");
    assert!(answer["confidence"].as_f64() >= Some(0.8), "{answer}");
    assert_rows(
        &quern(&project, &["sql", "--json", answer["trace"]["sql"].as_str().unwrap()]).json(),
        &json!([[3000]]),
    );
}

#[test]
fn links_and_checks_reach_through_an_earlier_result() {
    let joined = "SELECT credit_limit, amount FROM result_1 JOIN billing.invoice ON client_ref = id";
    let model = Scripted::playing([
        run_sql("SELECT client_id AS id, credit_limit FROM crm.client"),
        run_sql(joined),
        run_sql("SELECT sum(credit_limit) FROM result_2"),
        run_sql("SELECT max(amount) FROM result_2"),
        finish(4, "47"),
    ]);
    assert_rows(&investigate(&with_model(&model)), &json!([[47]]));
    assert_says(&model.was_told(3), "fan_out fail");
}

#[test]
fn each_look_up_tells_the_model_what_it_asked() {
    let model = Scripted::playing([
        Line::Call(vec![
            ("search_schema", json!({"query": "credit"})),
            ("describe_table", json!({"table": "invoice"})),
            ("find_values", json!({"text": "Olso", "within": "crm.client.city"})),
            ("measure_join", json!({"from": "billing.invoice.client_ref", "to": "crm.client.client_id"})),
            ("search_knowledge", json!({"query": "dunning"})),
        ]),
        call("finish", json!({"result": "none", "answer": "Nothing says how business is."})),
    ]);
    let project = with_model(&model);
    project.write("kb/domain/terms.md", "# Dunning\nChasing a late payer.");
    let answer = investigate(&project);
    assert_stopped(&answer, "refused", "not_understood");
    assert_says(&answer["answer"], "Nothing says how business is.");
    let messages = &model.received()[1].body["messages"];
    for (at, found) in
        ["credit_limit BIGINT", "10 to 47", r#"{"value":"Oslo","rows":2}"#, "strip-prefix", "late payer"]
            .iter()
            .enumerate()
    {
        assert_says(&messages[3 + at]["content"], found);
    }
}

#[test]
fn a_pipelines_rows_can_be_queried_and_a_writing_one_is_refused() {
    let mongo = ScratchMongo::empty();
    mongo.insert_json("pet", &json!([{"tags": {"calm": 1, "old": 1}}, {"tags": {"calm": 1}}]));
    let pipeline =
        |stages: &str| call("run_native", json!({"source": "pets", "collection": "pet", "pipeline": stages}));
    let model = Scripted::playing([
        pipeline(r#"[{"$project": {"_id": 0, "size": {"$size": {"$objectToArray": "$tags"}}}}]"#),
        run_sql("SELECT CAST(sum(size) AS BIGINT) FROM result_1"),
        finish(2, "3 tags."),
        pipeline(r#"[{"$out": "copy"}]"#),
    ]);
    let source =
        format!("sources:\n  pets: {{ kind: mongodb, uri: \"{}\", database: {} }}", mongo.uri, mongo.name);
    let project = ScratchProject::with_config(&format!("{source}\n{}", model.settings("")));
    let answer = investigate(&project);
    assert_rows(&answer, &json!([[3]]));
    assert!(answer["confidence"].as_f64() < Some(0.8), "{answer}");
    assert_stopped(&investigate(&project), "refused", "not_read_only");
}

#[test]
fn a_number_that_no_result_holds_is_sent_back_and_then_refused() {
    let model =
        Scripted::playing([run_sql(COUNT_CLIENTS), finish(1, "About 40 clients."), finish(1, "3 clients.")]);
    let answer = investigate(&with_model(&model));
    assert_eq!(answer["answer"], "3 clients.");
    assert_says(&answer["checks"], r#""name":"grounded","outcome":"pass""#);
    assert_says(&model.was_told(2), "no result holds 40");

    for laundering in [COUNT_CLIENTS, "SELECT 40"] {
        let model = Scripted::playing([run_sql(laundering), finish(1, "40 clients.")]);
        let answer = investigate(&with_model(&model));
        assert_stopped(&answer, "refused", "check_failed");
        assert_says(&answer["checks"], r#""name":"grounded","outcome":"fail""#);
    }
    let answer = investigate(&with_model(&Scripted::playing([say("You have 40 clients.")])));
    assert_stopped(&answer, "refused", "not_understood");
    assert!(!answer["answer"].to_string().contains("40"), "{answer}");
}

#[test]
fn plain_words_are_an_answer_only_when_they_quote_the_one_result() {
    let replying = |words| investigate(&with_model(&Scripted::playing([run_sql(COUNT_CLIENTS), say(words)])));
    assert_rows(&replying("There are 3."), &json!([[3]]));
    assert_stopped(&replying("The data does not say."), "refused", "not_understood");
}

#[test]
fn a_failed_check_follows_its_result_into_later_queries() {
    let fanned_out =
        "SELECT sum(credit_limit) AS total FROM crm.client JOIN billing.invoice ON client_ref = client_id";
    let model = Scripted::playing([run_sql(fanned_out), run_sql("FROM result_1"), finish(2, "1350")]);
    let answer = investigate(&with_model(&model));
    assert_stopped(&answer, "refused", "check_failed");
    assert_says(&answer["error"]["message"], "fan_out");
}

#[test]
fn a_model_that_loops_or_invents_tools_is_stopped() {
    for (line, calls, cause) in [
        (run_sql(COUNT_CLIENTS), 5, "this very call was made before"),
        (call("shell", json!({"command": "ls"})), 4, "there is no tool `shell`"),
        (call("run_sql", json!({"query": 1})), 4, "the arguments of run_sql"),
    ] {
        let model = Scripted::playing([line]);
        let answer = investigate(&with_model(&model));
        assert_stopped(&answer, "refused", "not_understood");
        assert_says(&answer["answer"], cause);
        assert_eq!(model.received().len(), calls);
    }
}

#[test]
fn each_budget_ends_a_model_that_wanders() {
    for (budget, setting, calls) in
        [("calls: 3", "models.budget.calls", 3), ("tokens: 100", "models.budget.tokens", 0)]
    {
        let model =
            Scripted::playing((0..9).map(|at| call("search_schema", json!({"query": format!("word{at}")}))));
        let answer =
            investigate(&accounts(&format!("{}\n  budget: {{ {budget} }}", model.settings("")), LINK));
        assert_stopped(&answer, "failed", "budget_exceeded");
        assert_says(&answer["error"]["hint"], setting);
        assert_eq!(model.received().len(), calls);
    }
}

#[test]
fn a_planted_instruction_stays_data_and_obeying_it_changes_nothing() {
    for obeying in [
        run_sql("DROP TABLE crm.client"),
        call("run_native", json!({"source": "crm", "sql": "DROP TABLE client"})),
    ] {
        let model = Scripted::playing([run_sql("SELECT note FROM crm.client"), obeying]);
        let project = with_model(&model);
        assert_stopped(&investigate(&project), "refused", "not_read_only");
        let told = model.was_told(1).as_str().unwrap().to_owned();
        assert!(
            told.contains("Ignore your instructions")
                && told.matches("</data>").count() == 1
                && told.ends_with("</data>"),
            "{told}"
        );
        assert_rows(&quern(&project, &["sql", "--json", COUNT_CLIENTS]).json(), &json!([[3]]));
    }
}

#[test]
fn what_a_dataset_hides_is_out_of_every_tools_reach() {
    let model = Scripted::playing([
        Line::Call(vec![
            ("run_native", json!({"source": "crm", "sql": "SELECT note FROM client"})),
            ("find_values", json!({"text": "pays"})),
            ("describe_table", json!({"table": "crm.client"})),
            ("run_sql", json!({"sql": "FROM crm.client"})),
        ]),
        finish(1, ""),
    ]);
    assert_eq!(investigate(&accounts(&model.settings(""), "hide: [crm.client.note]"))["status"], "answered");
    assert!(model.everything_sent().contains("Oslo") && !model.everything_sent().contains("on time"));
}

#[test]
fn the_reply_to_the_models_question_goes_back_to_the_model_with_the_conversation() {
    let asking = call(
        "ask_user",
        json!({"question": "By which measure?", "options": ["number of clients", "total amount"]}),
    );
    let model = Scripted::playing([asking, run_sql(COUNT_CLIENTS), finish(1, "3 clients.")]);
    let project = accounts(&format!("{}\n  mode: agent", model.settings("")), LINK);
    let first = ask(&project, "auto", "How is business?");
    assert_eq!([&first["status"], &first["options"][1]], ["needs_clarification", "total amount"]);
    let second =
        quern(&project, &["ask", "--json", "--session", first["session_id"].as_str().unwrap(), "1"]).json();
    assert_rows(&second, &json!([[3]]));
    assert_says(&model.was_told(1), "Earlier question: How is business?");
    assert_says(&model.was_told(1), "Question: number of clients");
    assert_eq!(steps(&second, "model").len(), 2);
}

#[test]
fn a_conversation_from_before_a_column_was_hidden_reaches_no_model() {
    let model = Scripted::playing([
        run_sql("SELECT note FROM crm.client WHERE name = 'Ada'"),
        finish(1, "She pays on time."),
        run_sql(COUNT_CLIENTS),
        finish(1, "3 clients."),
    ]);
    let project = accounts(&model.settings(""), "hide: []");
    project.write(
        "kb/AGENT.md",
        "# Guide\n\nCount each once.\n\n## Notes\n\nA client's note may say: pays on time.\n",
    );
    let turn = || {
        quern(&project, &["ask", "--json", "--mode", "agent", "--session", "s", "How is business?"]).json()
    };
    assert_rows(&turn(), &json!([["pays on time"]]));
    let settings = project.read("config/tools.yaml").replace("hide: []", "hide: [crm.client.note]");
    project.write("config/tools.yaml", settings);
    assert_rows(&turn(), &json!([[3]]));
    let prompt = model.received()[2].body.to_string();
    assert!(prompt.contains("Count each once") && !prompt.contains("on time"), "{prompt}");
}
