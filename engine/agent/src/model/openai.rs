//! The OpenAI-compatible chat completions format.

use quern_config::models::ModelSettings;
use serde_json::{Value as Json, json};

use super::{Assemble, Chat, Ending, Failure, Message, NO_REPLY, Quirks, Reply, Structure, ToolCall, Usage};

pub(super) fn body(chat: &Chat, settings: &ModelSettings, quirks: Quirks) -> Json {
    let system = chat.system_for(quirks.structure);
    let mut messages = Vec::new();
    if !system.is_empty() {
        messages.push(json!({"role": "system", "content": system}));
    }
    for message in &chat.messages {
        match message {
            Message::User(text) => messages.push(json!({"role": "user", "content": text})),
            Message::Assistant(reply) => messages.push(assistant(reply, quirks)),
            Message::ToolResults(results) => messages.extend(results.iter().map(
                |result| json!({"role": "tool", "tool_call_id": result.call_id, "content": result.content}),
            )),
        }
    }
    let mut body = json!({"model": settings.model, "messages": messages});
    let limit = if quirks.wants_max_completion_tokens { "max_completion_tokens" } else { "max_tokens" };
    body[limit] = settings.max_output_tokens.into();
    if settings.stream {
        body["stream"] = true.into();
        if !quirks.rejects_stream_options {
            body["stream_options"] = json!({"include_usage": true});
        }
    }
    if !chat.tools.is_empty() {
        let offer = |tool: &super::ToolOffer| {
            let function =
                json!({"name": tool.name, "description": tool.description, "parameters": tool.input_schema});
            json!({"type": "function", "function": function})
        };
        body["tools"] = chat.tools.iter().map(offer).collect();
    }
    match (&chat.reply_schema, quirks.structure) {
        (Some(schema), Structure::JsonSchema) => {
            let format = json!({"name": chat.template, "strict": true, "schema": schema});
            body["response_format"] = json!({"type": "json_schema", "json_schema": format});
        }
        (Some(_), Structure::JsonObject) => body["response_format"] = json!({"type": "json_object"}),
        _ => {}
    }
    body
}

fn assistant(reply: &Reply, quirks: Quirks) -> Json {
    let content = if reply.says_something() { reply.text.as_str() } else { NO_REPLY };
    let mut message = json!({"role": "assistant", "content": content});
    if quirks.wants_thoughts_back {
        message["reasoning_content"] = reply.thoughts.clone().into();
    }
    if !reply.calls.is_empty() {
        let replay = |call: &ToolCall| {
            // Some servers parse the history's arguments, and reject the whole request over bad ones.
            let readable = serde_json::from_str::<Json>(&call.arguments).is_ok();
            let function =
                json!({"name": call.name, "arguments": if readable { &call.arguments } else { "{}" }});
            let mut replayed = json!({"id": call.id, "type": "function", "function": function});
            if let Some(signature) = &call.signature {
                replayed["extra_content"] = signature.clone();
            }
            replayed
        };
        message["tool_calls"] = reply.calls.iter().map(replay).collect();
    }
    if !reply.reasoning.is_empty() {
        message["reasoning_details"] = reply.reasoning.clone().into();
    }
    message
}

/// A whole response and the chunks of a stream have the same parts.
#[derive(Default)]
pub(super) struct Assembler {
    reply: Reply,
    /// The stream's index for each call so far.
    call_indexes: Vec<Option<u64>>,
}

impl Assemble for Assembler {
    fn add(&mut self, chunk: &Json) -> Result<(), Failure> {
        let usage = &chunk["usage"];
        if let Some(input) = usage["prompt_tokens"].as_u64() {
            let cached = usage["prompt_tokens_details"]["cached_tokens"].as_u64().unwrap_or(0);
            let count = |name: &str| usage[name].as_u64().unwrap_or(0);
            // Gemini counts its reasoning in the total alone.
            let output = count("completion_tokens").max(count("total_tokens").saturating_sub(input));
            self.reply.usage = Usage { input, cached, output };
        }
        let choice = &chunk["choices"][0];
        if let Some(failure) = Failure::reported_in(choice) {
            return Err(failure);
        }
        let is_whole = choice["message"].is_object() && !choice["delta"].is_object();
        let part = if is_whole { &choice["message"] } else { &choice["delta"] };
        match &part["content"] {
            Json::String(text) => self.reply.text.push_str(text),
            Json::Array(pieces) => {
                self.reply.text.extend(pieces.iter().filter_map(|piece| piece["text"].as_str()))
            }
            _ => {}
        }
        if let Some(refusal) = part["refusal"].as_str().filter(|refusal| !refusal.is_empty()) {
            self.reply.text.push_str(refusal);
            self.reply.ending = Ending::Declined;
        }
        self.reply.thoughts.extend(part["reasoning_content"].as_str());
        for detail in part["reasoning_details"].as_array().into_iter().flatten() {
            self.add_reasoning(detail, is_whole);
        }
        for call in part["tool_calls"].as_array().into_iter().flatten() {
            self.add_call(call, is_whole);
        }
        match choice["finish_reason"].as_str() {
            // Gemini could not read its own call. As an empty turn, the model hears of it and can do better.
            Some(reason) if reason.to_lowercase().ends_with("malformed_function_call") => {
                self.call_indexes.clear();
                self.reply = Reply { ending: Ending::Complete, usage: self.reply.usage, ..Reply::default() };
            }
            Some(reason) => match Ending::of(reason)? {
                Ending::Unfinished => {}
                Ending::Complete => self.end(),
                early => self.reply.ending = early,
            },
            None if is_whole => self.end(),
            None => {}
        }
        Ok(())
    }

    fn end(&mut self) {
        if self.reply.ending == Ending::Unfinished {
            self.reply.ending = Ending::Complete;
        }
    }

    fn finish(self) -> Reply {
        self.reply
    }
}

impl Assembler {
    /// OpenRouter streams one signed block in pieces, and the signature holds only for the whole.
    fn add_reasoning(&mut self, piece: &Json, is_whole: bool) {
        let is_prose = matches!(piece["type"].as_str(), Some("reasoning.text" | "reasoning.summary"));
        let is_open = |block: &&mut Json| {
            (&block["type"], &block["index"]) == (&piece["type"], &piece["index"])
                && block["signature"].as_str().is_none_or(str::is_empty)
        };
        let Some(block) = self.reply.reasoning.last_mut().filter(|_| is_prose && !is_whole).filter(is_open)
        else {
            return self.reply.reasoning.push(piece.clone());
        };
        for (name, value) in piece.as_object().into_iter().flatten() {
            match (&mut block[name], value) {
                (Json::String(so_far), Json::String(more)) if name == "text" || name == "summary" => {
                    so_far.push_str(more);
                }
                (_, Json::Null) => {}
                (field, _) => *field = value.clone(),
            }
        }
    }

    /// Gemini sends each call whole with no index, or all under index 0, so a new id also starts a call.
    fn add_call(&mut self, piece: &Json, is_whole: bool) {
        let index = piece["index"].as_u64();
        let id = piece["id"].as_str().unwrap_or_default();
        let name = piece["function"]["name"].as_str().unwrap_or_default();
        let continued = self.call_indexes.iter().rposition(|known| *known == index).filter(|&at| {
            let same_call = if id.is_empty() {
                let is_done = || serde_json::from_str::<Json>(&self.reply.calls[at].arguments).is_ok();
                let opens_arguments =
                    piece["function"]["arguments"].as_str().is_some_and(|it| it.starts_with('{'));
                name.is_empty() || (index.is_some() && !(opens_arguments && is_done()))
            } else {
                self.reply.calls[at].id == id
            };
            !is_whole && same_call
        });
        let at = continued.unwrap_or_else(|| {
            self.call_indexes.push(index);
            self.reply.calls.push(ToolCall { id: id.to_owned(), ..ToolCall::default() });
            self.reply.calls.len() - 1
        });
        let call = &mut self.reply.calls[at];
        if call.name.is_empty() {
            name.clone_into(&mut call.name);
        }
        match &piece["function"]["arguments"] {
            Json::String(text) => call.arguments.push_str(text),
            Json::Null => {}
            object => call.arguments = object.to_string(),
        }
        if piece["extra_content"].is_object() {
            call.signature = Some(piece["extra_content"].clone());
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn calls_of(pieces: &[Json]) -> Reply {
        let mut assembler = Assembler::default();
        for piece in pieces {
            assert!(assembler.add(&json!({"choices": [{"delta": {"tool_calls": [piece]}}]})).is_ok());
        }
        assembler.finish()
    }

    #[test]
    fn interleaved_calls_are_joined_by_index() {
        let reply = calls_of(&[
            json!({"index": 0, "id": "a", "function": {"name": "x", "arguments": "{\"n\""}}),
            json!({"index": 1, "id": "b", "function": {"name": "y", "arguments": "{}"}}),
            json!({"index": 0, "function": {"arguments": ":1}"}}),
        ]);
        let calls: Vec<_> = reply.calls.iter().map(|call| (&*call.name, &*call.arguments)).collect();
        assert_eq!(calls, [("x", "{\"n\":1}"), ("y", "{}")]);
    }

    #[test]
    fn calls_with_no_index_stay_apart_and_keep_their_signature() {
        let signature = json!({"google": {"thought_signature": "s"}});
        let reply = calls_of(&[
            json!({"id": "a", "function": {"name": "x", "arguments": "{}"}, "extra_content": signature}),
            json!({"id": "", "function": {"name": "y", "arguments": "{}"}}),
        ]);
        assert_eq!(reply.calls.len(), 2);
        assert_eq!(assistant(&reply, Quirks::default())["tool_calls"][0]["extra_content"], signature);
    }
}
