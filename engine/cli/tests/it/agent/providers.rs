//! Where particular providers depart from the common form of their API.

use std::time::Duration;

use serde_json::{Value as Json, json};

use super::scripted::{Line, Scripted, finish, run_sql};
use super::{
    COUNT_CLIENTS, LINK, accounts, assert_rows, assert_says, assert_stopped, investigate, steps, with_model,
};

fn chunks(deltas: impl IntoIterator<Item = Json>, reason: &str) -> Line {
    let chunks = deltas.into_iter().map(|delta| json!({"choices": [{"delta": delta}]}));
    Line::Events(chunks.chain([json!({"choices": [{"delta": {}, "finish_reason": reason}]})]).collect())
}

/// A whole call in one delta, with no id.
fn calling(tool: &str, arguments: &Json) -> Json {
    json!({"tool_calls": [{"index": 0, "function": {"name": tool, "arguments": arguments.to_string()}}]})
}

fn counting() -> Json {
    calling("run_sql", &json!({"sql": COUNT_CLIENTS}))
}

#[test]
fn a_reply_that_stopped_early_for_any_reason_is_never_run() {
    for (reason, said) in [
        ("error", "`error`"),
        ("insufficient_system_resource", "`insufficient_system_resource`"),
        ("model_length", "cut off"),
    ] {
        let model = Scripted::playing([chunks([json!({"content": COUNT_CLIENTS})], reason)]);
        let answer = investigate(&accounts(&model.settings("retries: 0"), LINK));
        assert_stopped(&answer, "failed", "model_failed");
        assert_says(&answer["error"]["message"], said);
        assert_eq!(steps(&answer, "sql").len(), 0);
    }
    let model =
        Scripted::playing([chunks([json!({"content": COUNT_CLIENTS})], "content_filter: RECITATION")]);
    assert_eq!(investigate(&with_model(&model))["rows"], json!([]));
}

#[test]
fn gemini_s_pause_its_malformed_call_and_its_calls_under_one_index_are_understood() {
    let limited = json!([{"error": {"message": "quota", "details": [{"retryDelay": "1s"}]}}]);
    let half = json!({"content": "SELECT 99 FROM crm.client"});
    let model = Scripted::playing([
        Line::Body(429, limited),
        chunks([half], "function_call_filter: MALFORMED_FUNCTION_CALL"),
        chunks([counting(), calling("find_values", &json!({"text": "zürich"}))], "stop"),
        finish(1, "3"),
    ]);
    assert_rows(&investigate(&with_model(&model)), &json!([[3]]));
    let received = model.received();
    assert!(received[1].at - received[0].at >= Duration::from_secs(1));
    assert_eq!(received[2].body["messages"][2]["content"], "(no reply)");
    assert_says(&model.was_told(3), "crm.client.city");
}

#[test]
fn openrouter_gets_its_reasoning_back_whole_and_the_error_inside_its_own_is_read() {
    let raw = json!({"error": {"message": "temperature is not supported"}}).to_string();
    let wrapped =
        json!({"error": {"code": 400, "message": "Provider returned error", "metadata": {"raw": raw}}});
    let pieces = [("text", "Count "), ("text", "them."), ("signature", "signed")].map(
        |(field, value)| json!({"reasoning_details": [{"type": "reasoning.text", "index": 0, field: value}]}),
    );
    let model = Scripted::playing([
        Line::Body(200, wrapped),
        chunks(pieces.into_iter().chain([counting()]), "tool_calls"),
        finish(1, "3"),
    ]);
    assert_rows(&investigate(&with_model(&model)), &json!([[3]]));
    let last = &model.received()[2].body;
    assert!(last.get("temperature").is_none());
    assert_eq!(
        last["messages"][2]["reasoning_details"],
        json!([{"type": "reasoning.text", "index": 0, "text": "Count them.", "signature": "signed"}])
    );
}

#[test]
fn plain_reasoning_goes_back_once_the_provider_asks_for_it() {
    let thoughts = ["Count ", "them."].map(|piece| json!({"reasoning_content": piece}));
    let model = Scripted::playing([
        chunks(thoughts.into_iter().chain([counting()]), "tool_calls"),
        Line::Reject(400, "`reasoning_content` is missing from an assistant message".to_owned()),
        finish(1, "3"),
    ]);
    assert_rows(&investigate(&with_model(&model)), &json!([[3]]));
    let sent = |request: usize| model.received()[request].body["messages"][2]["reasoning_content"].clone();
    assert_eq!([sent(1), sent(2)], [Json::Null, json!("Count them.")]);
}

#[test]
fn claude_s_turn_goes_back_as_it_came_and_without_its_thinking_once_that_is_void() {
    let turn = json!([
        {"type": "thinking", "thinking": "", "signature": "first"},
        {"type": "text", "text": "Counting.\n\n"},
        {"type": "thinking", "thinking": "", "signature": "second"},
        {"type": "tool_use", "id": "a", "name": "run_sql", "input": {"sql": COUNT_CLIENTS}},
    ]);
    let model = Scripted::playing([
        Line::Body(200, json!({"type": "message", "content": turn, "stop_reason": "tool_use"})),
        Line::Reject(
            400,
            "Invalid `signature` in `thinking` block: it requires the same tool results".to_owned(),
        ),
        run_sql("SELECT count(*) AS invoices FROM billing.invoice"),
        finish(1, "3"),
    ]);
    assert_rows(&investigate(&accounts(&model.settings("provider: anthropic"), LINK)), &json!([[3]]));
    let sent = |request: usize| model.received()[request].body["messages"][1]["content"].clone();
    assert_eq!([sent(1), sent(2)], [turn.clone(), json!([{"type": "text", "text": "Counting."}, turn[3]])]);
}
