//! The `auth` section: who may use the server, and from where.

use indexmap::IndexMap;
use quern_core::names::suggestion;
use quern_core::{Caller, Scope, Secret};
use schemars::JsonSchema;
use serde::Deserialize;

use crate::Findings;

/// In a list of datasets, all of them.
pub(crate) const EVERY_DATASET: &str = "*";
const SHORTEST_TOKEN: usize = 16;

#[derive(Clone, Debug, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct AuthSettings {
    /// Bearer tokens, by the name that traces and the audit log give their holder.
    pub tokens: IndexMap<String, TokenSettings>,
    pub oidc: Option<OidcSettings>,
    /// Names besides those of loopback that the server answers to. With tokens and none listed, any.
    pub hosts: Vec<String>,
    /// Other sites whose pages may call the server, such as `https://app.example.com`.
    pub origins: Vec<String>,
}

impl AuthSettings {
    pub fn needs_token(&self) -> bool {
        !self.tokens.is_empty() || self.oidc.is_some()
    }

    pub(crate) fn validate(&self, datasets: &[&str], catalogs: &[&str], findings: &mut Findings) {
        // Only a warning, so that removing a dataset never keeps a reload from applying.
        let warn_of_unknown = |names: &[String], at: &[&str], findings: &mut Findings| {
            let known = [&[EVERY_DATASET], datasets, catalogs].concat();
            for name in names.iter().filter(|name| !known.contains(&name.as_str())) {
                let hint = suggestion(name, datasets).unwrap_or_else(|| "remove it".to_owned());
                findings.warning(at, format!("`{name}` is not a dataset"), hint);
            }
        };
        for (index, (name, token)) in self.tokens.iter().enumerate() {
            let at = ["auth", "tokens", name.as_str()];
            if *name == Caller::local().name || name.contains(':') {
                let hint = "use a name other than `local`, with no colon";
                findings.error(&at, format!("`{name}` cannot name a token"), hint);
            }
            let text = token.token.expose();
            if text.len() < SHORTEST_TOKEN || !text.bytes().all(|byte| byte.is_ascii_graphic()) {
                let message =
                    format!("a token needs at least {SHORTEST_TOKEN} ASCII characters and no spaces");
                findings.error(&at, message, "make one with `openssl rand -hex 24`");
            } else if let Some((twin, _)) =
                self.tokens.iter().take(index).find(|(_, other)| other.token == token.token)
            {
                findings.error(&at, format!("`{name}` has the same token as `{twin}`"), "give each its own");
            }
            warn_of_unknown(&token.datasets, &at, findings);
        }
        if let Some(oidc) = &self.oidc {
            let keys_url = oidc.jwks_url.as_ref().unwrap_or(&oidc.issuer);
            if !is_protected_in_transit(keys_url) {
                let message = "the issuer's keys would be read without TLS";
                findings.error(&["auth", "oidc"], message, "use an https:// URL");
            }
            warn_of_unknown(&oidc.datasets, &["auth", "oidc", "datasets"], findings);
        }
        for origin in self.origins.iter().filter(|origin| !origin.contains("://") || origin.contains('*')) {
            let hint = "write each site in full, such as https://app.example.com";
            findings.error(&["auth", "origins"], format!("`{origin}` is not an origin"), hint);
        }
    }
}

#[derive(Clone, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct TokenSettings {
    pub token: Secret,
    pub scopes: Vec<Scope>,
    /// `["*"]` for all.
    pub datasets: Vec<String>,
}

/// JWTs signed by an OpenID Connect issuer.
#[derive(Clone, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct OidcSettings {
    /// Exactly as in the tokens' `iss`.
    pub issuer: String,
    pub audience: String,
    /// The default comes from the issuer's discovery document.
    pub jwks_url: Option<String>,
    #[serde(default = "subject")]
    pub name_claim: String,
    #[serde(default = "scope")]
    pub scopes_claim: String,
    /// What the issuer puts before Quern's scopes, such as `quern:`.
    #[serde(default)]
    pub scope_prefix: String,
    #[serde(default = "datasets")]
    pub datasets_claim: String,
    /// The datasets of a token that lacks that claim.
    #[serde(default)]
    pub datasets: Vec<String>,
}

fn subject() -> String {
    "sub".to_owned()
}

fn scope() -> String {
    "scope".to_owned()
}

fn datasets() -> String {
    "datasets".to_owned()
}

fn is_protected_in_transit(url: &str) -> bool {
    let authority = url.strip_prefix("http://").and_then(|rest| rest.split('/').next());
    let port = ["localhost", "127.0.0.1", "[::1]"].iter().find_map(|host| authority?.strip_prefix(host));
    let is_port = |port: &str| port.strip_prefix(':').is_some_and(|it| it.parse::<u16>().is_ok());
    url.starts_with("https://") || port.is_some_and(|port| port.is_empty() || is_port(port))
}
