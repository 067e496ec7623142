//! Anthropic's Messages format.

use quern_config::models::ModelSettings;
use serde_json::{Value as Json, json};

use super::{Assemble, Chat, Ending, Failure, Message, NO_REPLY, Quirks, Reply, Structure, ToolCall};

pub(super) const VERSION: &str = "2023-06-01";

pub(super) fn body(chat: &Chat, settings: &ModelSettings, quirks: Quirks) -> Json {
    let cached = json!({"type": "ephemeral"});
    let mut messages: Vec<Json> = chat.messages.iter().map(message).collect();
    // A loop resends its whole history, so the end of each turn is worth caching too.
    if !chat.tools.is_empty()
        && let Some(block) = messages.last_mut().and_then(|last| last["content"].as_array_mut()?.last_mut())
    {
        block["cache_control"] = cached.clone();
    }
    let mut body =
        json!({"model": settings.model, "max_tokens": settings.max_output_tokens, "messages": messages});
    let system = chat.system_for(quirks.structure);
    if !system.is_empty() {
        body["system"] = json!([{"type": "text", "text": system, "cache_control": cached}]);
    }
    if settings.stream {
        body["stream"] = true.into();
    }
    if !chat.tools.is_empty() {
        body["tools"] = json!(chat.tools);
    }
    if let (Some(schema), Structure::JsonSchema) = (&chat.reply_schema, quirks.structure) {
        let mut schema = schema.clone();
        drop_bounds(&mut schema);
        body["output_config"] = json!({"format": {"type": "json_schema", "schema": schema}});
    }
    body
}

/// Anthropic rejects bounds on sizes. Every reply is validated here anyway.
fn drop_bounds(schema: &mut Json) {
    match schema {
        Json::Object(keywords) => {
            keywords.retain(|key, value| {
                !(value.is_number() && ["minItems", "maxItems", "maxLength"].contains(&&**key))
            });
            keywords.values_mut().for_each(drop_bounds);
        }
        Json::Array(schemas) => schemas.iter_mut().for_each(drop_bounds),
        _ => {}
    }
}

fn message(message: &Message) -> Json {
    let text = |text: &str| json!({"type": "text", "text": text});
    match message {
        Message::User(words) => json!({"role": "user", "content": [text(words)]}),
        // Later thinking is signed over this turn as it came, in its order and with its spaces.
        Message::Assistant(reply) if !reply.reasoning.is_empty() && reply.says_something() => {
            json!({"role": "assistant", "content": reply.reasoning})
        }
        Message::Assistant(reply) => {
            let mut blocks: Vec<Json> =
                reply.reasoning.iter().filter(|it| is_thinking(it)).cloned().collect();
            // An empty text block is rejected, and so is a turn with no block.
            if !reply.says_something() {
                blocks.push(text(NO_REPLY));
            } else if !reply.text.is_empty() {
                blocks.push(text(&reply.text));
            }
            blocks.extend(reply.calls.iter().map(tool_use));
            json!({"role": "assistant", "content": blocks})
        }
        Message::ToolResults(results) => {
            let blocks = results.iter().map(|result| {
                json!({"type": "tool_result", "tool_use_id": result.call_id, "content": result.content, "is_error": result.is_error})
            });
            json!({"role": "user", "content": blocks.collect::<Json>()})
        }
    }
}

fn tool_use(call: &ToolCall) -> Json {
    let input = serde_json::from_str(&call.arguments).ok().filter(Json::is_object).unwrap_or(json!({}));
    json!({"type": "tool_use", "id": call.id, "name": call.name, "input": input})
}

fn is_thinking(block: &Json) -> bool {
    matches!(block["type"].as_str(), Some("thinking" | "redacted_thinking"))
}

#[derive(Default)]
pub(super) struct Assembler {
    reply: Reply,
    blocks: Vec<Json>,
    uncached_input: u64,
    cache_writes: u64,
}

impl Assembler {
    /// Counts in a stream are running totals.
    fn add_totals(&mut self, usage: &Json, stop_reason: &Json) -> Result<(), Failure> {
        for (field, count) in [
            ("input_tokens", &mut self.uncached_input),
            ("cache_creation_input_tokens", &mut self.cache_writes),
            ("cache_read_input_tokens", &mut self.reply.usage.cached),
            ("output_tokens", &mut self.reply.usage.output),
        ] {
            *count = usage[field].as_u64().unwrap_or(*count);
        }
        if let Some(reason) = stop_reason.as_str() {
            self.reply.ending = Ending::of(reason)?;
        }
        Ok(())
    }
}

impl Assemble for Assembler {
    fn add(&mut self, event: &Json) -> Result<(), Failure> {
        match event["type"].as_str().unwrap_or("message") {
            "message" => {
                let blocks = event["content"].as_array().into_iter().flatten();
                self.blocks = blocks.filter(|block| block.is_object()).cloned().collect();
                self.add_totals(&event["usage"], &event["stop_reason"])?;
            }
            "message_start" => self.add_totals(&event["message"]["usage"], &Json::Null)?,
            "content_block_start" if event["content_block"].is_object() => {
                self.blocks.push(event["content_block"].clone())
            }
            "content_block_delta" => {
                let at = event["index"].as_u64().and_then(|index| usize::try_from(index).ok());
                let Some(block) = at.and_then(|at| self.blocks.get_mut(at)) else { return Ok(()) };
                for field in ["text", "partial_json", "thinking", "signature"] {
                    match (&mut block.get_mut(field), event["delta"][field].as_str()) {
                        (Some(Json::String(so_far)), Some(more)) => so_far.push_str(more),
                        (_, Some(first)) => block[field] = first.into(),
                        (_, None) => {}
                    }
                }
            }
            "message_delta" => self.add_totals(&event["usage"], &event["delta"]["stop_reason"])?,
            _ => {}
        }
        Ok(())
    }

    fn finish(self) -> Reply {
        let mut reply = self.reply;
        reply.usage.input =
            self.uncached_input.saturating_add(self.cache_writes).saturating_add(reply.usage.cached);
        let mut turn = Vec::new();
        for block in self.blocks {
            let field = |name: &str| block[name].as_str().unwrap_or_default().to_owned();
            match block["type"].as_str() {
                Some("text") if field("text").trim().is_empty() => reply.text.push_str(&field("text")),
                Some("text") => {
                    reply.text.push_str(&field("text"));
                    turn.push(block);
                }
                Some("tool_use") => {
                    let streamed = field("partial_json");
                    let arguments = if streamed.is_empty() { block["input"].to_string() } else { streamed };
                    let call = ToolCall { id: field("id"), name: field("name"), arguments, signature: None };
                    turn.push(tool_use(&call));
                    reply.calls.push(call);
                }
                _ if is_thinking(&block) => turn.push(block),
                _ => {}
            }
        }
        if turn.iter().any(is_thinking) {
            reply.reasoning = turn;
        }
        reply
    }
}
