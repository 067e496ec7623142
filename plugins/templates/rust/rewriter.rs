use quern_plugin::{Result, Rewriter, Rewritten};
use serde::Deserialize;

/// Its fields are the plugin's options.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Plugin {}

impl Rewriter for Plugin {
    /// `None` leaves the query to the next rewriter. Past a query's first word, parse it: the
    /// `sqlparser` crate builds for plugins.
    fn rewrite(&self, sql: &str, _from: &str, _to: &str) -> Result<Option<Rewritten>> {
        let rewritten =
            |rest| Rewritten { sql: format!("SELECT {rest}"), changes: vec!["SEL became SELECT".to_owned()] };
        Ok(sql.trim_start().strip_prefix("SEL ").map(rewritten))
    }
}

quern_plugin::export_rewriter!(Plugin);
