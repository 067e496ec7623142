//! Both wire formats, and what providers do wrong.

use std::time::Duration;

use serde_json::json;

use super::scripted::{Line, Scripted, finish, run_sql, say};
use super::{
    COUNT_CLIENTS, KEY, LINK, accounts, assert_rows, assert_says, assert_stopped, investigate, steps,
    with_model,
};
use crate::harness::quern;

#[test]
fn each_format_carries_parallel_calls_their_results_and_the_token_counts() {
    for (provider, stream) in [("openai", true), ("openai", false), ("anthropic", true), ("anthropic", false)]
    {
        let calls =
            vec![("run_sql", json!({"sql": COUNT_CLIENTS})), ("find_values", json!({"text": "zürich"}))];
        let model = Scripted::playing([Line::Call(calls), finish(1, "There are 3 clients, one in Zürich.")]);
        let answer =
            investigate(&accounts(&model.settings(&format!("provider: {provider}, stream: {stream}")), LINK));
        assert_rows(&answer, &json!([[3]]));
        assert_eq!(answer["answer"], "There are 3 clients, one in Zürich.");
        let first = steps(&answer, "model")[0];
        assert_eq!(
            [&first["input_tokens"], &first["cached_tokens"], &first["output_tokens"]],
            [100, 60, 9],
            "{provider}"
        );

        let second = &model.received()[1];
        let messages = &second.body["messages"];
        if provider == "openai" {
            assert_eq!(second.headers["authorization"], format!("Bearer {KEY}"));
            assert_eq!([&messages[3]["tool_call_id"], &messages[4]["tool_call_id"]], ["id_0_0", "id_0_1"]);
            assert_says(&messages[4]["content"], "crm.client.city");
        } else {
            assert_eq!(
                (&second.headers["x-api-key"], &second.headers["anthropic-version"]),
                (&KEY.parse().unwrap(), &"2023-06-01".parse().unwrap())
            );
            assert_eq!(second.body["system"][0]["cache_control"]["type"], "ephemeral");
            assert_eq!(messages[2]["content"][1]["tool_use_id"], "id_0_1");
            assert_says(&messages[2]["content"][1]["content"], "crm.client.city");
        }
    }
}

#[test]
fn a_wrong_key_name_or_url_stops_at_the_first_call_and_names_its_setting() {
    for (status, message, setting) in [
        (401, format!("Incorrect API key provided: {KEY}"), "models.default.key"),
        (404, "The model `scripted` does not exist".to_owned(), "models.default.model"),
        (404, "File Not Found".to_owned(), "models.default.url"),
    ] {
        let model = Scripted::playing([Line::Reject(status, message.clone())]);
        let project = with_model(&model);
        let answer = investigate(&project);
        assert_stopped(&answer, "failed", "model_failed");
        assert_says(&answer["error"]["message"], &message[..12]);
        assert_says(&answer["error"]["hint"], setting);
        assert_eq!(model.received().len(), 1);

        let check = quern(&project, &["check", "--json"]);
        assert!(check.status != 0 && check.stdout.contains(setting), "{check:?}");
        assert!(!answer.to_string().contains(KEY) && !check.stdout.contains(KEY));
    }
}

#[test]
fn a_rate_limit_is_waited_out_and_a_broken_stream_is_asked_for_again() {
    let limited = Line::Reject(429, "slow down".to_owned());
    let model = Scripted::playing([limited, Line::Broken, run_sql(COUNT_CLIENTS), finish(1, "3")]);
    assert_rows(&investigate(&with_model(&model)), &json!([[3]]));
    let received = model.received();
    assert!(received[1].at - received[0].at >= Duration::from_secs(1));
}

#[test]
fn a_silent_model_is_given_up_on() {
    let model = Scripted::playing([Line::Silence]);
    let answer = investigate(&accounts(&model.settings("timeout_seconds: 1"), LINK));
    assert_says(&answer["error"]["hint"], "timeout_seconds");
    let answer =
        investigate(&accounts(&format!("{}\nlimits: {{ question_time: 1s }}", model.settings("")), LINK));
    assert_stopped(&answer, "failed", "timeout");
    assert_says(&answer["error"]["hint"], "limits.question_time");
}

#[test]
fn a_reply_that_was_cut_off_is_never_run_though_it_parses() {
    for provider in ["openai", "anthropic"] {
        let model = Scripted::playing([Line::CutOff(COUNT_CLIENTS.to_owned())]);
        let answer = investigate(&accounts(&model.settings(&format!("provider: {provider}")), LINK));
        assert_stopped(&answer, "failed", "model_failed");
        assert_says(&answer["error"]["hint"], "max_output_tokens");
        assert_eq!(steps(&answer, "sql").len(), 0);
    }
}

#[test]
fn a_model_without_tools_writes_sql_which_is_kept_whole_and_without_its_reasoning() {
    let sql =
        "WITH oslo AS (SELECT * FROM crm.client WHERE city = 'Oslo') SELECT count(*) AS clients FROM oslo";
    let model = Scripted::playing([
        Line::Reject(400, "scripted does not support tools".to_owned()),
        say(format!("<think>SELECT 99</think>\n```sql\n{sql}\n```")),
        say("<think>perhaps 98</think>Oslo has 2 clients."),
    ]);
    let answer = investigate(&with_model(&model));
    assert_rows(&answer, &json!([[2]]));
    assert_eq!([&answer["trace"]["sql"], &answer["answer"]], [sql, "Oslo has 2 clients."]);
    assert!(model.received()[1].body.get("tools").is_none());
}
