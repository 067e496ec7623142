//! From a URL or a path to the source that it means.

use std::io::Read;
use std::path::{Path, PathBuf};

use quern_config::Project;
use quern_core::{Error, ErrorCode, Result, Secret};
use quern_sources::{Format, path_with_subfolders, stem};
use serde_json::{Value as Json, json};

pub(crate) struct Location {
    /// The entry under `sources`.
    pub(crate) entry: Json,
    /// The key of `entry` whose value must stay out of the YAML.
    pub(crate) secret_key: Option<&'static str>,
    /// What the data calls itself.
    pub(crate) name: String,
}

impl Location {
    pub(crate) fn of(typed: &Secret, project: &Project) -> Result<Self> {
        let text = typed.expose().trim();
        let Some((scheme, rest)) = text.split_once("://") else { return Self::of_path(text, project) };
        match scheme.to_ascii_lowercase().as_str() {
            "postgres" | "postgresql" => Ok(Self::of_server("postgres", "url", text)),
            "mongodb" | "mongodb+srv" => Ok(Self::of_server("mongodb", "uri", text)),
            "trino" => Self::of_trino(&format!("http://{rest}")),
            "trino+https" => Self::of_trino(&format!("https://{rest}")),
            "file" | "sqlite" | "duckdb" => {
                // `sqlite:///a.db` is a relative path to some tools, and an absolute one to others.
                let relative = rest.strip_prefix('/').filter(|_| !Path::new(rest).exists());
                Self::of_path(relative.unwrap_or(rest), project)
            }
            _ => Err(Error::new(
                ErrorCode::InvalidRequest,
                format!("Quern has no source for {scheme:.20}:// URLs"),
            )
            .with_hint(
                "give a postgres://, mongodb:// or trino:// URL, or the path of a file on this machine",
            )),
        }
    }

    fn of_server(kind: &str, key: &'static str, url: &str) -> Self {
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
            secret_key: is_secret.then_some(key),
            name: database.unwrap_or(kind).to_owned(),
        }
    }

    fn of_trino(address: &str) -> Result<Self> {
        let url = url::Url::parse(address).map_err(|cause| {
            Error::new(ErrorCode::InvalidRequest, format!("this is not a URL: {cause}"))
                .with_hint("write trino://USER@HOST:PORT/CATALOG/SCHEMA")
        })?;
        let decoded = |part: &str| {
            url::form_urlencoded::parse(
                part.replace('+', "%2B").replace('&', "%26").replace('=', "%3D").as_bytes(),
            )
            .map(|(text, _)| text.into_owned())
            .next()
        };
        let mut path = url.path().split('/').filter_map(decoded);
        let parts = [
            ("user", decoded(url.username())),
            ("password", url.password().and_then(decoded)),
            ("catalog", path.next()),
            ("schema", path.next()),
        ];
        let mut entry = json!({ "kind": "trino", "url": url.origin().ascii_serialization() });
        for (key, value) in parts {
            value.into_iter().for_each(|value| entry[key] = value.into());
        }
        let name = entry["catalog"].as_str().unwrap_or("trino").to_owned();
        Ok(Self { secret_key: entry.get("password").map(|_| "password"), entry, name })
    }

    /// A relative path is looked for from the current folder, as the shell completed it, and then from the project.
    fn of_path(typed: &str, project: &Project) -> Result<Self> {
        let matches = |path: &Path| {
            path.exists() || glob::glob(&path.to_string_lossy()).is_ok_and(|mut found| found.next().is_some())
        };
        let places = [std::path::absolute(typed).unwrap_or_default(), project.resolve(typed)];
        let Some(path) = places.into_iter().find(|path| !typed.is_empty() && matches(path)) else {
            // Text with `=` or `@` may be a connection string, which holds a password.
            let shown = if typed.contains(['=', '@']) {
                "that name".to_owned()
            } else {
                format!("the name `{typed}`")
            };
            return Err(Error::new(
                ErrorCode::InvalidRequest,
                format!("there is no file or folder of {shown}"),
            )
            .with_hint("give a path, or a URL such as postgres://USER:PASSWORD@HOST/DATABASE"));
        };
        let path = with_real_folder(&path);
        let root = project.root().canonicalize().unwrap_or_else(|_| project.root().to_owned());
        let written = path.strip_prefix(root).unwrap_or(&path).to_string_lossy().into_owned();
        let written = if written.is_empty() { ".".to_owned() } else { written };
        let entry = match kind_of_file(&path)? {
            "files" => json!({ "kind": "files", "path": path_with_subfolders(project.root(), written) }),
            kind => json!({ "kind": kind, "database": written }),
        };
        let name = path.ancestors().map(stem).find(|name| !name.is_empty() && !name.contains(['*', '?']));
        let name = name.unwrap_or_else(|| "files".to_owned());
        Ok(Self { entry, secret_key: None, name })
    }
}

/// Resolves `..` and linked folders, and keeps the last name, which may be a glob or a link to the latest file.
fn with_real_folder(path: &Path) -> PathBuf {
    let real = path.parent().and_then(|folder| folder.canonicalize().ok()).zip(path.file_name());
    real.map_or_else(
        || path.canonicalize().unwrap_or_else(|_| path.to_owned()),
        |(folder, name)| folder.join(name),
    )
}

/// By content first, since a `.db` file may be either database.
fn kind_of_file(path: &Path) -> Result<&'static str> {
    if !path.is_file() {
        return Ok("files");
    }
    let mut head = Vec::new();
    let read = std::fs::File::open(path).and_then(|file| file.take(16).read_to_end(&mut head));
    read.map_err(|cause| {
        Error::new(ErrorCode::InvalidFile, format!("{} cannot be read: {cause}", path.display()))
    })?;
    if head == b"SQLite format 3\0" {
        Ok("sqlite")
    } else if head.get(8..12) == Some(b"DUCK") {
        Ok("duckdb")
    } else if Format::of(path).is_some() {
        Ok("files")
    } else {
        Err(Error::new(
            ErrorCode::InvalidFile,
            format!("{} is neither a SQLite nor a DuckDB database", path.display()),
        )
        .with_hint(format!("other files must end in one of: {}", Format::endings())))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_password_is_noticed_wherever_it_stands() {
        let cases = [
            ("postgres://me@db/shop", None, "shop"),
            ("postgresql://me:p@ss/w@db:5432/shop?sslmode=require", Some("url"), "shop"),
            ("postgres://db/shop?user=me&password=a@b/c", Some("url"), "postgres"),
            ("postgres://db/shop?user=me&password=x", Some("url"), "shop"),
            ("mongodb://a:1,b:2/?replicaSet=r", None, "mongodb"),
            ("mongodb+srv://me:x@db/shop", Some("uri"), "shop"),
            ("trino://me:x%40y@db:8080/hive/sales", Some("password"), "hive"),
        ];
        for (url, secret_key, name) in cases {
            let location = Location::of(&Secret::new(url), &Project::default()).unwrap();
            assert_eq!((location.secret_key, location.name.as_str()), (secret_key, name), "{url}");
        }
    }
}
