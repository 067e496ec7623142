//! Who may reach the server, and who a request comes from.

mod oidc;
pub(crate) mod origin;

use std::sync::LazyLock;

use axum::http::{HeaderMap, header};
use quern_config::Settings;
use quern_config::auth::AuthSettings;
use quern_core::{Caller, Error, ErrorCode, Result};
use sha2::{Digest, Sha256};

pub(crate) fn auth_of(settings: &Settings) -> &AuthSettings {
    static NO_AUTH: LazyLock<AuthSettings> = LazyLock::new(AuthSettings::default);
    settings.auth.as_ref().unwrap_or(&NO_AUTH)
}

pub(crate) struct Gate {
    listens_on_loopback: bool,
    issuer: oidc::Issuer,
}

impl Gate {
    pub(crate) fn new(listens_on_loopback: bool) -> Self {
        Self { listens_on_loopback, issuer: oidc::Issuer::default() }
    }

    pub(crate) async fn identify(&self, headers: &HeaderMap, auth: &AuthSettings) -> Result<Caller> {
        if !auth.needs_token() {
            // A reload may take `auth` away from a server that others can reach. It must close, not open.
            return if self.listens_on_loopback {
                Ok(Caller::local())
            } else {
                Err(unauthorized("this server listens beyond loopback and has no `auth`")
                    .with_hint("restore `auth` in tools.yaml"))
            };
        }
        let token = bearer_token(headers).ok_or_else(|| unauthorized("this server needs a token"))?;
        // Comparing digests takes a time that says nothing about the token.
        let digest = Sha256::digest(token);
        if let Some((name, known)) =
            auth.tokens.iter().find(|(_, known)| Sha256::digest(known.token.expose()) == digest)
        {
            return Ok(caller(name.clone(), known.scopes.clone(), known.datasets.clone()));
        }
        match &auth.oidc {
            Some(settings) if token.split('.').count() == 3 => self.issuer.verify(token, settings).await,
            _ => Err(unauthorized("the token is not valid")),
        }
    }
}

fn caller(name: String, scopes: Vec<quern_core::Scope>, datasets: Vec<String>) -> Caller {
    let sees_all = datasets.iter().any(|dataset| dataset == "*");
    Caller { name, scopes, datasets: (!sees_all).then_some(datasets) }
}

fn bearer_token(headers: &HeaderMap) -> Option<&str> {
    let (scheme, token) = headers.get(header::AUTHORIZATION)?.to_str().ok()?.split_once(' ')?;
    scheme.eq_ignore_ascii_case("bearer").then(|| token.trim())
}

fn unauthorized(message: impl Into<String>) -> Error {
    Error::new(ErrorCode::Unauthorized, message)
        .with_hint("send a valid token as `Authorization: Bearer TOKEN`")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test]
    async fn losing_auth_in_a_reload_closes_a_server_that_others_can_reach() {
        let (headers, auth) = (HeaderMap::new(), AuthSettings::default());
        assert_eq!(Gate::new(true).identify(&headers, &auth).await, Ok(Caller::local()));
        assert_eq!(
            Gate::new(false).identify(&headers, &auth).await.unwrap_err().code,
            ErrorCode::Unauthorized
        );
    }
}
