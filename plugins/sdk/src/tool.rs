//! Tools, and the SQL that they may run.

use serde::Deserialize;
use serde::de::DeserializeOwned;

pub use self::bindings::exports::quern::plugin::tool::{Description, Guest};
use self::bindings::quern::plugin::host_sql;
use crate::options::{configured, parse};
use crate::{Exported, Json, Result};

pub trait Tool: DeserializeOwned + 'static {
    type Arguments: DeserializeOwned;

    fn summary(&self) -> String;

    /// A JSON Schema for the arguments.
    fn parameters(&self) -> Json;

    fn call(&self, arguments: Self::Arguments) -> Result<Json>;
}

#[derive(Debug, Deserialize)]
pub struct Rows {
    pub rows: Vec<Vec<Json>>,
    #[serde(default)]
    pub columns: Vec<Column>,
    /// Whether rows past the project's `max_rows` were left out.
    #[serde(default)]
    pub truncated: bool,
    #[serde(default)]
    pub checks: Vec<Json>,
}

#[derive(Debug, Deserialize)]
pub struct Column {
    pub name: String,
    #[serde(rename = "type")]
    pub sql_type: String,
}

/// Runs one read-only statement on the dataset that the `sql` grant names. `params` fill `$1`, `$2`, ….
pub fn query(sql: &str, params: &[Json]) -> Result<Rows> {
    parse(&host_sql::query(sql, &Json::from(params).to_string())?, "rows")
}

impl<T: Tool> Guest for Exported<T> {
    fn describe(options: String) -> Result<Description> {
        let plugin = configured::<T>(options)?;
        Ok(Description { summary: plugin.summary(), parameters: plugin.parameters().to_string() })
    }

    fn call(arguments: String, options: String) -> Result<String> {
        Ok(configured::<T>(options)?.call(parse(&arguments, "arguments")?)?.to_string())
    }
}

#[doc(hidden)]
pub mod bindings {
    wit_bindgen::generate!({
        path: "../../wit/1.0.0",
        world: "quern:plugin/tool-plugin",
        with: { "quern:plugin/types@1.0.0": crate::types::bindings::quern::plugin::types },
        pub_export_macro: true,
        export_macro_name: "export_tool_guest",
        default_bindings_module: "::quern_plugin::tool::bindings",
    });
}

/// Exports a [`Tool`] from the component.
#[macro_export]
macro_rules! export_tool {
    ($plugin:ty) => {
        #[cfg(target_family = "wasm")]
        const _: () = {
            type Guest = $crate::Exported<$plugin>;
            $crate::tool::bindings::export_tool_guest!(Guest);
        };
    };
}
