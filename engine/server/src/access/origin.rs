//! Keeps a web page on another site from driving the server through its visitor's browser.

use std::net::IpAddr;

use axum::http::request::Parts;
use axum::http::uri::Authority;
use axum::http::{HeaderValue, header};
use quern_config::auth::AuthSettings;
use quern_core::{Error, ErrorCode, Result};

/// Refuses a foreign Host or Origin. Returns the origin when it is another site that `auth.origins` allows.
pub(crate) fn check(head: &Parts, auth: &AuthSettings, is_public: bool) -> Result<Option<HeaderValue>> {
    let text = |name: &str| head.headers.get(name).map(|value| value.to_str().unwrap_or("?"));
    let host = text("host").or(head.uri.authority().map(Authority::as_str)).unwrap_or_default();
    if !is_known_host(host, auth) {
        return Err(forbidden("this server does not answer to that Host")
            .with_hint("use localhost or 127.0.0.1, or add the name to `auth.hosts`"));
    }
    let foreign = || {
        forbidden("requests from pages of other sites are refused")
            .with_hint("add the page's origin to `auth.origins`")
    };
    let Some(origin) = text("origin") else {
        // A browser sends no Origin with an image or a link, but it does say where the request began.
        let is_cross_site = matches!(text("sec-fetch-site"), Some("cross-site" | "same-site"));
        return if is_cross_site && !is_public { Err(foreign()) } else { Ok(None) };
    };
    if origin.split_once("://").is_some_and(|(_, authority)| authority.eq_ignore_ascii_case(host)) {
        Ok(None)
    } else if auth.origins.iter().any(|allowed| allowed.trim_end_matches('/').eq_ignore_ascii_case(origin)) {
        Ok(head.headers.get(header::ORIGIN).cloned())
    } else {
        Err(foreign())
    }
}

/// A name that its owner has pointed at 127.0.0.1 gains nothing where a token is needed.
fn is_known_host(host: &str, auth: &AuthSettings) -> bool {
    let Ok(authority) = host.parse::<Authority>() else { return false };
    let name = authority.host();
    let is_loopback = name.eq_ignore_ascii_case("localhost")
        || name.trim_matches(['[', ']']).parse::<IpAddr>().is_ok_and(|address| address.is_loopback());
    let is_listed =
        auth.hosts.iter().any(|known| known.eq_ignore_ascii_case(name) || known.eq_ignore_ascii_case(host));
    !host.contains('@') && (is_loopback || is_listed || (auth.needs_token() && auth.hosts.is_empty()))
}

fn forbidden(message: &str) -> Error {
    Error::new(ErrorCode::Forbidden, message)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn allows(headers: &[(&str, &str)]) -> bool {
        let request =
            headers.iter().fold(axum::http::Request::builder(), |it, (name, value)| it.header(*name, *value));
        let auth = AuthSettings { origins: vec!["https://app.test/".to_owned()], ..AuthSettings::default() };
        check(&request.body(()).unwrap().into_parts().0, &auth, false).is_ok()
    }

    #[test]
    fn only_loopback_names_are_hosts() {
        for host in ["localhost:8080", "LOCALHOST", "127.0.0.1:1", "[::1]:8080"] {
            assert!(allows(&[("host", host)]), "{host}");
        }
        for host in ["other.test", "localhost.other.test", "127.0.0.1.other.test", "other.test@localhost", ""]
        {
            assert!(!allows(&[("host", host)]), "{host}");
        }
    }

    #[test]
    fn a_page_must_be_the_servers_own_or_listed() {
        let from = |name, value| allows(&[("host", "localhost:8080"), (name, value)]);
        assert!(from("origin", "http://localhost:8080"));
        assert!(from("origin", "https://app.test"));
        assert!(from("sec-fetch-site", "same-origin"));
        assert!(!from("origin", "http://localhost:3000"));
        assert!(!from("origin", "null"));
        assert!(!from("sec-fetch-site", "cross-site"));
    }
}
