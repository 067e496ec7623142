//! A toolset's listing and a call's reply, in the field-trial harmonizer's fields.

use std::sync::Arc;

use quern_core::{Error, ErrorCode, Request};
use quern_tools::{ListedParameter, Tool, ToolOutput, ToolReply};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value as Json};

#[derive(Serialize, JsonSchema)]
pub struct ToolListing {
    count: usize,
    tools: Vec<ToolDefinition>,
}

#[derive(Serialize, JsonSchema)]
struct ToolDefinition {
    tool_name: String,
    /// The same.
    name: String,
    description: String,
    category: String,
    read_only: bool,
    input_fields: Vec<ListedParameter>,
    input_schema: Arc<Map<String, Json>>,
    output_schema: Arc<Map<String, Json>>,
}

impl ToolListing {
    pub fn new(tools: &[Arc<Tool>]) -> Self {
        let define = |tool: &Arc<Tool>| ToolDefinition {
            tool_name: tool.name.clone(),
            name: tool.name.clone(),
            description: tool.description.clone(),
            category: tool.name.strip_suffix("_tool").unwrap_or("text_to_sql").to_owned(),
            read_only: true,
            input_fields: tool.listed_parameters(),
            input_schema: tool.input_schema.clone(),
            output_schema: tool.output_schema.clone(),
        };
        Self { count: tools.len(), tools: tools.iter().map(define).collect() }
    }
}

#[derive(Deserialize, JsonSchema)]
pub struct Invocation {
    pub tool_name: String,
    #[serde(default)]
    pub arguments: Map<String, Json>,
}

/// A tool that fails is a 200 with `error`.
#[derive(Serialize, JsonSchema)]
pub struct InvocationReply {
    correlation_id: String,
    tool_name: String,
    success: bool,
    result: Option<Json>,
    error: Option<ToolError>,
    metadata: InvocationMetadata,
}

#[derive(Serialize, JsonSchema)]
struct ToolError {
    /// `invalid_tool_name`, `invalid_arguments`, `sql_validation_failed`, or one of Quern's own codes.
    code: String,
    message: String,
    details: Error,
}

#[derive(Serialize, JsonSchema)]
struct InvocationMetadata {
    read_only: bool,
    duration_ms: f64,
}

impl InvocationReply {
    pub fn new(tool_name: String, reply: ToolReply, request: &Request) -> Self {
        let error = reply.error().cloned().map(|error| {
            use ErrorCode::{
                AmbiguousName, InvalidRequest, NotReadOnly, SyntaxError, UnknownColumn, UnknownTable,
            };
            let code = match error.code {
                _ if reply.tool.is_none() => "invalid_tool_name".to_owned(),
                InvalidRequest => "invalid_arguments".to_owned(),
                NotReadOnly | SyntaxError | UnknownTable | UnknownColumn | AmbiguousName => {
                    "sql_validation_failed".to_owned()
                }
                other => other.to_string(),
            };
            ToolError { code, message: error.message.clone(), details: error }
        });
        Self {
            correlation_id: request.correlation_id.clone(),
            tool_name,
            success: error.is_none(),
            error,
            metadata: InvocationMetadata { read_only: true, duration_ms: reply.duration_ms },
            result: reply.result.ok().map(ToolOutput::into_json),
        }
    }
}
