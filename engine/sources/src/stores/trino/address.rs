//! The settings that a `trino://` URL stands for.

use percent_encoding::percent_decode_str;
use quern_core::{Error, Result};
use serde_json::json;

use super::KIND;
use crate::Location;

pub(super) fn locate(typed: &str) -> Result<Location> {
    let (scheme, rest) = typed.split_once("://").unwrap_or_default();
    let scheme = if scheme.eq_ignore_ascii_case("trino+https") { "https" } else { "http" };
    let url = url::Url::parse(&format!("{scheme}://{rest}")).map_err(|cause| {
        Error::invalid(format!("this is not a URL: {cause}"))
            .with_hint("write trino://USER@HOST:PORT/CATALOG/SCHEMA")
    })?;
    let decoded =
        |part: &str| (!part.is_empty()).then(|| percent_decode_str(part).decode_utf8_lossy().into_owned());
    let mut path = url.path().split('/').filter_map(decoded);
    let parts = [
        ("user", decoded(url.username())),
        ("password", url.password().and_then(decoded)),
        ("catalog", path.next()),
        ("schema", path.next()),
    ];
    let mut entry = json!({ "kind": KIND.name, "url": url.origin().ascii_serialization() });
    for (key, value) in parts {
        value.into_iter().for_each(|value| entry[key] = value.into());
    }
    let name = entry["catalog"].as_str().unwrap_or(KIND.name).to_owned();
    Ok(Location { secret_key: entry.get("password").map(|_| "password"), ..Location::new(entry, name) })
}
