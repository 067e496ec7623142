//! Schemas and knowledge documents as MCP resources.

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};
use quern_ask::Asker;
use quern_core::{Error, ErrorCode, Request, Result};
use rmcp::ErrorData;
use rmcp::model::{ReadResourceResult, Resource, ResourceContents, ResourceTemplate};
use serde_json::json;

use super::results::with_hint;

const JSON: &str = "application/json";
const MARKDOWN: &str = "text/markdown";
const SEGMENT: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'_').remove(b'.');
const PATH: &AsciiSet = &SEGMENT.remove(b'/');

pub(super) async fn list(asker: &Asker, request: &Request) -> Vec<Resource> {
    let schemas = asker.service.dataset_names(&request.caller).into_iter().map(|name| {
        Resource::new(format!("quern://datasets/{}", utf8_percent_encode(name, SEGMENT)), name)
            .with_description(format!("The tables, columns, links, metrics and terms of the dataset {name}."))
            .with_mime_type(JSON)
    });
    let documents = asker.documents(&request.caller).await.into_iter().map(|document| {
        Resource::new(format!("quern://{}", utf8_percent_encode(&document.path, PATH)), &document.path)
            .with_title(&document.title)
            .with_mime_type(MARKDOWN)
            .with_size(document.text.len() as u64)
    });
    schemas.chain(documents).collect()
}

pub(super) fn templates() -> Vec<ResourceTemplate> {
    let table = ResourceTemplate::new("quern://datasets/{dataset}/tables/{table}", "table")
        .with_description("The columns, profile and links of one table, named source.table.")
        .with_mime_type(JSON);
    vec![table]
}

pub(super) async fn read(
    asker: &Asker,
    uri: &str,
    request: &Request,
) -> Result<ReadResourceResult, ErrorData> {
    let (text, media_type) = text_of(asker, uri, request).await.map_err(|error| match error.code {
        ErrorCode::NotFound | ErrorCode::UnknownDataset | ErrorCode::UnknownTable => {
            ErrorData::resource_not_found(with_hint(&error), Some(json!({ "uri": uri })))
        }
        _ => ErrorData::internal_error(with_hint(&error), None),
    })?;
    Ok(ReadResourceResult::new(vec![ResourceContents::text(text, uri).with_mime_type(media_type)]))
}

async fn text_of(asker: &Asker, uri: &str, request: &Request) -> Result<(String, &'static str)> {
    let segments = uri.strip_prefix("quern://").unwrap_or_default().split('/');
    let segments: Vec<_> = segments.map(|segment| percent_decode_str(segment).decode_utf8_lossy()).collect();
    match segments.iter().map(AsRef::as_ref).collect::<Vec<&str>>().as_slice() {
        ["datasets", name] => {
            Ok((json!(asker.service.describe(Some(name), &request.caller).await?).to_string(), JSON))
        }
        ["datasets", name, "tables", table] => {
            let arguments = json!({ "dataset": name, "table": table });
            let described = asker.service.call_data_tool("describe_table", arguments, request).await?;
            Ok((described.to_string(), JSON))
        }
        path => {
            let documents = asker.documents(&request.caller).await;
            let found = documents.into_iter().find(|document| document.path == path.join("/"));
            let missing = || {
                Error::new(ErrorCode::NotFound, "there is no such resource")
                    .with_hint("resources/list has them")
            };
            Ok((found.ok_or_else(missing)?.text, MARKDOWN))
        }
    }
}
