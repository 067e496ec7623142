//! How a user names a store to `quern add`.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use quern_core::Result;
use serde_json::{Value as Json, json};

pub(crate) enum Address {
    /// It is only ever written in `tools.yaml`.
    None,
    /// A URL with one of these schemes, of which the first is the usual one.
    Url { schemes: &'static [&'static str], locate: fn(&str) -> Result<Location> },
    /// A file, set as `database`.
    Database(Signature),
    /// Any other file, folder or glob. `locate` takes its path, the project folder and the path from there.
    Paths { locate: fn(&Path, &Path, String) -> Option<Location>, endings: fn() -> String },
}

/// The bytes by which a file's type is known.
pub(crate) struct Signature {
    pub(crate) offset: usize,
    pub(crate) bytes: &'static [u8],
}

impl Signature {
    pub(crate) fn is_in(&self, file: &Path) -> std::io::Result<bool> {
        let mut head = Vec::new();
        File::open(file)?.take((self.offset + self.bytes.len()) as u64).read_to_end(&mut head)?;
        Ok(head.get(self.offset..) == Some(self.bytes))
    }
}

/// The source that a URL or a path means.
pub struct Location {
    /// The entry under `sources`.
    pub entry: Json,
    /// The key of `entry` that holds the whole URL.
    pub url_key: Option<&'static str>,
    /// The key of `entry` whose value must stay out of the YAML.
    pub secret_key: Option<&'static str>,
    /// What the data calls itself.
    pub name: String,
}

impl Location {
    pub(crate) fn new(entry: Json, name: impl Into<String>) -> Self {
        Self { entry, url_key: None, secret_key: None, name: name.into() }
    }

    /// For a store whose settings take `scheme://user:password@host/database` whole, under `key`.
    pub(crate) fn of_server(kind: &str, key: &'static str, url: &str) -> Self {
        let (_, rest) = url.split_once("://").unwrap_or_default();
        let (credentials, place) = rest.rsplit_once('@').unwrap_or(("", rest));
        let place = place.split('?').next().unwrap_or(place);
        let options = rest.split_once('?').unwrap_or_default().1.to_lowercase();
        let is_secret = credentials.contains(':')
            || ["password", "token", "secret"].iter().any(|word| options.contains(word));
        let database = place
            .split_once('/')
            .map(|(_, database)| database)
            .filter(|name| !name.is_empty() && !credentials.contains('?'));
        Self {
            entry: json!({ "kind": kind, key: url }),
            url_key: Some(key),
            secret_key: is_secret.then_some(key),
            name: database.unwrap_or(kind).to_owned(),
        }
    }
}
