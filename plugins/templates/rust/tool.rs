use quern_plugin::{Json, Result, Tool, json};
use serde::Deserialize;

/// Its fields are the plugin's options.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Plugin {}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Arguments {
    text: String,
}

impl Tool for Plugin {
    type Arguments = Arguments;

    fn summary(&self) -> String {
        "Counts the words of a text.".to_owned()
    }

    fn parameters(&self) -> Json {
        json!({ "type": "object", "properties": { "text": { "type": "string" } }, "required": ["text"] })
    }

    /// With the `sql` grant, `quern_plugin::tool::query("SELECT $1", &[json!(1)])?.rows` reads a dataset.
    fn call(&self, arguments: Arguments) -> Result<Json> {
        Ok(json!({ "words": arguments.text.split_whitespace().count() }))
    }
}

quern_plugin::export_tool!(Plugin);
