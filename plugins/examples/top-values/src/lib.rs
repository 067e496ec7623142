//! An example tool: the commonest values of a column, read through the host's SQL.
//!
//! Copy `top-values.wasm` into a project's `plugins` folder, and grant it a dataset:
//!
//! ```yaml
//! plugins:
//!   top-values: { grants: { sql: retail } }
//! ```

use quern_plugin::tool::query;
use quern_plugin::{Json, Result, Tool, json};
use serde::Deserialize;

const DEFAULT_COUNT: u32 = 10;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TopValues {}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Arguments {
    table: String,
    column: String,
    count: Option<u32>,
}

/// A name cannot be a parameter, so it is quoted.
fn quoted(name: &str) -> String {
    format!("\"{}\"", name.replace('"', "\"\""))
}

impl Tool for TopValues {
    type Arguments = Arguments;

    fn summary(&self) -> String {
        "The commonest values of a column, each with its number of rows.".to_owned()
    }

    fn parameters(&self) -> Json {
        json!({
            "type": "object",
            "properties": {
                "table": { "type": "string", "description": "The table, as source.table." },
                "column": { "type": "string", "description": "One of its columns." },
                "count": { "type": "integer", "description": "How many values.", "minimum": 1, "default": DEFAULT_COUNT },
            },
            "required": ["table", "column"],
        })
    }

    fn call(&self, Arguments { table, column, count }: Arguments) -> Result<Json> {
        let table = table.split('.').map(quoted).collect::<Vec<_>>().join(".");
        let sql = format!(
            "SELECT {}, count(*) FROM {table} GROUP BY 1 ORDER BY 2 DESC, 1 LIMIT $1",
            quoted(&column)
        );
        let found = query(&sql, &[json!(count.unwrap_or(DEFAULT_COUNT))])?;
        let values: Vec<Json> =
            found.rows.iter().map(|row| json!({ "value": row[0], "rows": row[1] })).collect();
        Ok(json!({ "values": values, "truncated": found.truncated }))
    }
}

quern_plugin::export_tool!(TopValues);
