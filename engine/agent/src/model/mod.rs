//! Calling models: one vocabulary over two wire formats.

mod anthropic;
mod budget;
mod client;
mod failure;
mod openai;
mod roles;
pub(crate) mod text;

use serde::Serialize;
use serde_json::Value as Json;

pub use budget::Budget;
pub(crate) use client::Model;
use failure::Failure;
pub(crate) use roles::{Models, Role};

/// Stands in for an empty turn in a history, which providers reject.
const NO_REPLY: &str = "(no reply)";

/// Everything that one call sends.
#[derive(Clone, Debug, Default)]
pub(crate) struct Chat {
    /// The template that wrote it, for the audit.
    pub template: &'static str,
    /// The stable prefix, which providers cache.
    pub system: String,
    pub messages: Vec<Message>,
    pub tools: Vec<ToolOffer>,
    /// The JSON Schema that the reply must follow.
    pub reply_schema: Option<Json>,
}

#[derive(Clone, Debug, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Message {
    User(String),
    Assistant(Reply),
    ToolResults(Vec<ToolResult>),
}

#[derive(Clone, Debug, Serialize)]
pub(crate) struct ToolOffer {
    pub name: &'static str,
    pub description: &'static str,
    pub input_schema: Json,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub(crate) struct ToolCall {
    pub id: String,
    pub name: String,
    /// As the model wrote them, which may not be JSON.
    pub arguments: String,
    /// Gemini signs each call, and rejects a history that lacks the signature.
    #[serde(skip)]
    pub signature: Option<Json>,
}

#[derive(Clone, Debug, Serialize)]
pub(crate) struct ToolResult {
    pub call_id: String,
    pub content: String,
    pub is_error: bool,
}

#[derive(Clone, Debug, Default, Serialize)]
pub(crate) struct Reply {
    pub text: String,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub calls: Vec<ToolCall>,
    /// Signed reasoning that the provider wants back unchanged. For Anthropic it is the whole turn.
    #[serde(skip)]
    pub reasoning: Vec<Json>,
    /// Plain reasoning, which goes back only to a provider that asks for it.
    #[serde(skip)]
    pub thoughts: String,
    #[serde(skip)]
    pub ending: Ending,
    #[serde(skip)]
    pub usage: Usage,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Ending {
    /// The stream stopped before the provider said why.
    #[default]
    Unfinished,
    Complete,
    TokenLimit,
    Declined,
}

impl Ending {
    /// A reason that is not known to mean a whole reply is a fault, since half a statement can still run.
    fn of(reason: &str) -> Result<Self, Failure> {
        // Gemini adds its own reason after a colon.
        Ok(match reason.split(':').next().unwrap_or(reason).to_lowercase().as_str() {
            "" | "null" => Self::Unfinished,
            "stop" | "stop_sequence" | "end_turn" | "eos" | "eos_token" | "complete" | "tool_calls"
            | "tool_call" | "tool_use" | "function_call" => Self::Complete,
            "length" | "max_tokens" | "model_length" | "model_context_window_exceeded" => Self::TokenLimit,
            "content_filter" | "refusal" => Self::Declined,
            _ => return Err(Failure::Interrupted(format!("its reason for stopping was `{reason}`"))),
        })
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Usage {
    /// Includes `cached`.
    pub input: u64,
    pub cached: u64,
    pub output: u64,
}

impl Message {
    fn estimated_tokens(&self) -> usize {
        match self {
            Self::User(words) => text::tokens(words),
            Self::Assistant(reply) => reply.estimated_tokens(),
            Self::ToolResults(results) => results.iter().map(|result| text::tokens(&result.content)).sum(),
        }
    }
}

impl Reply {
    fn says_something(&self) -> bool {
        !(self.text.is_empty() && self.calls.is_empty())
    }

    fn estimated_tokens(&self) -> usize {
        text::tokens(&self.text) + self.calls.iter().map(|call| text::tokens(&call.arguments)).sum::<usize>()
    }
}

/// What a provider turned out not to accept. Each is learned from one rejected call, then kept.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
struct Quirks {
    structure: Structure,
    wants_max_completion_tokens: bool,
    wants_thoughts_back: bool,
    rejects_temperature: bool,
    rejects_stream_options: bool,
    rejects_tools: bool,
}

/// How a reply is held to its schema, from the strongest way to the weakest.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Structure {
    #[default]
    JsonSchema,
    JsonObject,
    PromptOnly,
}

/// Builds a reply from a whole response or from the events of a stream.
trait Assemble {
    fn add(&mut self, event: &Json) -> Result<(), Failure>;

    /// The stream said `[DONE]`.
    fn end(&mut self) {}

    fn finish(self) -> Reply;
}

impl Chat {
    pub(crate) fn estimated_tokens(&self) -> usize {
        let of_tool =
            |tool: &ToolOffer| text::tokens(tool.description) + text::tokens(&tool.input_schema.to_string());
        let parts = self.tools.iter().map(of_tool).chain(self.messages.iter().map(Message::estimated_tokens));
        text::tokens(&self.system) + parts.sum::<usize>()
    }

    /// `None` when it holds no signed reasoning.
    fn without_signed_reasoning(&self) -> Option<Self> {
        let (mut chat, mut held_some) = (self.clone(), false);
        for message in &mut chat.messages {
            if let Message::Assistant(reply) = message {
                held_some |= !std::mem::take(&mut reply.reasoning).is_empty();
            }
        }
        held_some.then_some(chat)
    }

    /// Where the provider cannot enforce the schema, the prompt has to carry it.
    fn system_for(&self, structure: Structure) -> String {
        let Self { system, reply_schema, .. } = self;
        match reply_schema {
            Some(schema) if structure != Structure::JsonSchema => {
                format!("{system}\n\nReply with one JSON object that follows this JSON Schema:\n{schema}")
            }
            _ => system.clone(),
        }
    }
}
