//! From a URL or a path to the source that it means.

use std::path::{Path, PathBuf};

use quern_config::Project;
use quern_core::{Error, ErrorCode, Result, Secret};
use serde_json::json;

use crate::address::Address;
use crate::registry::any_of;
use crate::{Location, source_kinds};

pub fn locate(typed: &Secret, project: &Project) -> Result<Location> {
    let text = typed.expose().trim();
    let Some((written, rest)) = text.split_once("://") else { return of_path(text, project) };
    let scheme = written.to_ascii_lowercase();
    let (mut usual, mut is_path) = (Vec::new(), scheme == "file");
    for kind in source_kinds() {
        match kind.address {
            Address::Url { schemes, locate } if schemes.contains(&scheme.as_str()) => return locate(text),
            Address::Url { schemes, .. } => usual.push(format!("{}://", schemes[0])),
            Address::Database(_) => is_path |= scheme == kind.name,
            Address::Paths { .. } | Address::None => {}
        }
    }
    if !is_path {
        let message = format!("Quern has no source for {written:.20}:// URLs");
        let hint = format!("give a {} URL, or the path of a file on this machine", any_of(usual));
        return Err(Error::invalid(message).with_hint(hint));
    }
    // `sqlite:///a.db` is a relative path to some tools, and an absolute one to others.
    let relative = rest.strip_prefix('/').filter(|_| !Path::new(rest).exists());
    of_path(relative.unwrap_or(rest), project)
}

/// A relative path is looked for from the current folder, as the shell completed it, and then from the project.
fn of_path(typed: &str, project: &Project) -> Result<Location> {
    let matches = |path: &Path| {
        path.exists() || glob::glob(&path.to_string_lossy()).is_ok_and(|mut found| found.next().is_some())
    };
    let places = [std::path::absolute(typed).unwrap_or_default(), project.resolve(typed)];
    let Some(path) = places.into_iter().find(|path| !typed.is_empty() && matches(path)) else {
        // Text with `=` or `@` may be a connection string, which holds a password.
        let shown =
            if typed.contains(['=', '@']) { "that name".to_owned() } else { format!("the name `{typed}`") };
        return Err(Error::invalid(format!("there is no file or folder of {shown}"))
            .with_hint("give a path, or a URL such as postgres://USER:PASSWORD@HOST/DATABASE"));
    };
    let path = with_real_folder(&path);
    let root = project.root().canonicalize().unwrap_or_else(|_| project.root().to_owned());
    let written = path.strip_prefix(root).unwrap_or(&path).to_string_lossy().into_owned();
    let written = if written.is_empty() { ".".to_owned() } else { written };
    of_existing(&path, project.root(), written)
}

/// Resolves `..` and linked folders, and keeps the last name, which may be a glob or a link to the latest file.
fn with_real_folder(path: &Path) -> PathBuf {
    let real = path.parent().and_then(|folder| folder.canonicalize().ok()).zip(path.file_name());
    real.map_or_else(
        || path.canonicalize().unwrap_or_else(|_| path.to_owned()),
        |(folder, name)| folder.join(name),
    )
}

/// By content first, since a `.db` file may be any database.
fn of_existing(path: &Path, root: &Path, written: String) -> Result<Location> {
    let invalid = |cause: String| Error::new(ErrorCode::InvalidFile, format!("{} {cause}", path.display()));
    let (mut databases, mut known_endings) = (Vec::new(), Vec::new());
    for kind in source_kinds().filter(|_| path.is_file()) {
        let Address::Database(signature) = &kind.address else { continue };
        if signature.is_in(path).map_err(|cause| invalid(format!("cannot be read: {cause}")))? {
            let name = path.file_stem().unwrap_or_default().to_string_lossy();
            return Ok(Location::new(json!({ "kind": kind.name, "database": written }), name));
        }
        databases.push(kind.title);
    }
    for kind in source_kinds() {
        let Address::Paths { locate, endings } = kind.address else { continue };
        match locate(path, root, written.clone()) {
            Some(location) => return Ok(location),
            None => known_endings.push(endings()),
        }
    }
    Err(invalid(format!("is neither a {} database", databases.join(" nor a ")))
        .with_hint(format!("other files must end in one of: {}", known_endings.join(", "))))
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
            let location = locate(&Secret::new(url), &Project::default()).unwrap();
            assert_eq!((location.secret_key, location.name.as_str()), (secret_key, name), "{url}");
        }
    }
}
