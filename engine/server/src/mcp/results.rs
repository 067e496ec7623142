//! Calls a tool and puts what it gives into MCP's terms.

use quern_core::{Error, Request};
use quern_tools::{Registry, Tool, ToolCall, ToolOutput};
use rmcp::ErrorData;
use rmcp::model::{self, CallToolResult, ContentBlock, ToolAnnotations};
use serde_json::json;

use crate::metrics::Metrics;

pub(super) fn describe(tool: &Tool, datasets: &[&str]) -> model::Tool {
    let annotations =
        ToolAnnotations::new().read_only(true).destructive(false).idempotent(true).open_world(false);
    let mut described =
        model::Tool::new(tool.name.clone(), tool.description.clone(), tool.input_schema_among(datasets))
            .with_raw_output_schema(tool.output_schema.clone())
            .with_annotations(annotations);
    described.title = tool.title.clone();
    described
}

/// A tool that fails gives a result, for the model to read. Only an unknown tool is a protocol error.
pub(super) async fn call(
    tools: &Registry,
    metrics: Option<&Metrics>,
    call: ToolCall<'_>,
    request: &Request,
) -> Result<CallToolResult, ErrorData> {
    let reply = tools.call(ToolCall { fits_budget: true, ..call }, request).await;
    if let Some(metrics) = metrics {
        metrics.count_tool_call(&reply);
    }
    match reply.result {
        Ok(output) => Ok(success(output)),
        Err(error) if reply.tool.is_none() => Err(ErrorData::invalid_params(with_hint(&error), None)),
        Err(error) => {
            Ok(CallToolResult::error(vec![ContentBlock::text(json!({ "error": error }).to_string())]))
        }
    }
}

fn success(output: ToolOutput) -> CallToolResult {
    let is_error = output.error().is_some();
    let content = match &output {
        // One block for each row is what clients written for MCP Toolbox read.
        ToolOutput::Rows(rows) => {
            let each = rows.rows.iter().map(|row| serde_json::to_string(row).unwrap_or_default());
            Some(each.chain(rows.caveats()).map(ContentBlock::text).collect())
        }
        _ => None,
    };
    let structured = output.into_json();
    let mut result =
        CallToolResult::success(content.unwrap_or_else(|| vec![ContentBlock::text(structured.to_string())]));
    result.structured_content = Some(structured);
    result.is_error = Some(is_error);
    result
}

pub(super) fn with_hint(error: &Error) -> String {
    error.hint.as_ref().map_or_else(|| error.message.clone(), |hint| format!("{error}; {hint}"))
}
