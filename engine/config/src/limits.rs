//! The `limits` and `checks` sections.

use schemars::JsonSchema;
use serde::Deserialize;

use crate::{ByteSize, TimeSpan};

#[derive(Clone, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Limits {
    /// Rows in an answer; past it, `truncated` is true.
    #[schemars(range(min = 1))]
    pub max_rows: usize,
    pub query_time: TimeSpan,
    pub question_time: TimeSpan,
    /// Memory for one query, before it spills to disk.
    pub query_memory: ByteSize,
    /// Memory for all requests together. The default is half of what the process may have.
    pub total_memory: Option<ByteSize>,
    pub question_size: ByteSize,
    pub sql_size: ByteSize,
    pub body_size: ByteSize,
    /// Nesting of JSON in requests.
    #[schemars(range(min = 1, max = 128))]
    pub nesting: usize,
    /// Depth of a SQL expression.
    #[schemars(range(min = 1))]
    pub sql_depth: usize,
    /// One spreadsheet, as stored.
    pub upload_size: ByteSize,
    /// One spreadsheet, unpacked.
    pub unpacked_size: ByteSize,
    /// Cells in one spreadsheet.
    pub cells: u64,
    pub plugin_time: TimeSpan,
    pub plugin_memory: ByteSize,
    /// What one plugin call may return.
    pub plugin_output: ByteSize,
    /// Requests that a server works on at once; past it, 503.
    #[schemars(range(min = 1))]
    pub concurrent_requests: usize,
    /// Requests a minute from one caller; past it, 429. The default is no limit.
    #[schemars(range(min = 1))]
    pub requests_per_minute: Option<u32>,
    /// What one MCP tool call may return.
    pub tool_result_size: ByteSize,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            max_rows: 1000,
            query_time: TimeSpan::seconds(60),
            question_time: TimeSpan::seconds(600),
            query_memory: ByteSize::mib(2048),
            total_memory: None,
            question_size: ByteSize::kib(8),
            sql_size: ByteSize::mib(1),
            body_size: ByteSize::mib(4),
            nesting: 128,
            sql_depth: 1000,
            upload_size: ByteSize::mib(256),
            unpacked_size: ByteSize::mib(2048),
            cells: 50_000_000,
            plugin_time: TimeSpan::seconds(2),
            plugin_memory: ByteSize::mib(256),
            plugin_output: ByteSize::mib(64),
            concurrent_requests: 256,
            requests_per_minute: None,
            tool_result_size: ByteSize::kib(48),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct CheckThresholds {
    /// `join_match` fails when a smaller share of referring keys has a partner.
    #[schemars(range(min = 0, max = 1))]
    pub min_join_match: f64,
    /// `failed_casts` fails when a larger share of values is lost.
    #[schemars(range(min = 0, max = 1))]
    pub max_failed_casts: f64,
}

impl Default for CheckThresholds {
    fn default() -> Self {
        Self { min_join_match: 0.5, max_failed_casts: 0.2 }
    }
}
