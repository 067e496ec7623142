//! The `store` section: where Quern keeps its own state.

use quern_core::Secret;
use schemars::JsonSchema;
use serde::Deserialize;

use crate::{Findings, TimeSpan};

#[derive(Clone, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct StateSettings {
    /// A PostgreSQL URL. Without it, the state is the SQLite file `.quern/state.db`.
    pub url: Option<Secret>,
    /// How long traces and conversations are kept.
    pub trace_retention: TimeSpan,
    /// How long audit rows are kept.
    pub audit_retention: TimeSpan,
}

impl Default for StateSettings {
    fn default() -> Self {
        const RETENTION: TimeSpan = TimeSpan::seconds(90 * 24 * 60 * 60);
        Self { url: None, trace_retention: RETENTION, audit_retention: RETENTION }
    }
}

impl StateSettings {
    /// An empty URL counts as none, so that `${STATE_URL:}` can switch between the two.
    pub fn postgres_url(&self) -> Option<&Secret> {
        self.url.as_ref().filter(|url| !url.expose().is_empty())
    }

    pub(crate) fn validate(&self, findings: &mut Findings) {
        let is_postgres = |url: &str| url.starts_with("postgres://") || url.starts_with("postgresql://");
        if self.postgres_url().is_some_and(|url| !is_postgres(url.expose())) {
            findings.error(
                &["store", "url"],
                "the store's `url` is not a PostgreSQL URL",
                "write postgres://USER:PASSWORD@HOST/DATABASE, or leave `url` out to use SQLite",
            );
        }
    }
}
