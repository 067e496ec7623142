//! Serves the workbench: one page for every address under `/ui`, the modules that draw it, and `/docs`.
//!
//! Nothing here holds data. The modules fetch it from the same routes as any other client.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use axum::http::header;
use axum::response::{IntoResponse, Redirect, Response};
use base64::prelude::{BASE64_STANDARD, BASE64_URL_SAFE_NO_PAD, Engine};
use include_dir::{Dir, include_dir};
use quern_core::{Error, ErrorCode};
use sha2::{Digest, Sha256};

use crate::call::Call;
use crate::reply::{self, Reply};
use crate::route::{Access, Route};

const HTML: &str = "text/html; charset=utf-8";

static FOLDERS: [(&str, Dir); 3] = [
    ("app", include_dir!("$CARGO_MANIFEST_DIR/workbench/app")),
    ("style", include_dir!("$CARGO_MANIFEST_DIR/workbench/style")),
    ("libraries", include_dir!("$QUERN_BROWSER_LIBRARIES")),
];
static SITE: LazyLock<Site> = LazyLock::new(Site::new);

struct Site {
    /// Changes with any asset, so that a browser may keep them all for good.
    prefix: String,
    assets: BTreeMap<String, &'static [u8]>,
    page: String,
    policy: String,
}

impl Site {
    fn new() -> Self {
        let mut assets = BTreeMap::new();
        FOLDERS.iter().for_each(|(name, folder)| collect(name, folder, &mut assets));
        let digest = assets.values().fold(Sha256::new(), Sha256::chain_update).finalize();
        let prefix = format!("/ui/assets/{}/", BASE64_URL_SAFE_NO_PAD.encode(&digest[..9]));
        let import = |path: &String| {
            let package = path.strip_prefix("libraries/")?.strip_suffix(".js")?;
            Some((package.to_owned(), format!("{prefix}{path}")))
        };
        let imports: BTreeMap<String, String> = assets.keys().filter_map(import).collect();
        let import_map = serde_json::json!({ "imports": imports }).to_string();
        let policy = format!(
            "default-src 'none'; script-src 'self' 'sha256-{}'; style-src 'self'; img-src 'self'; \
             connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; \
             require-trusted-types-for 'script'",
            BASE64_STANDARD.encode(Sha256::digest(&import_map)),
        );
        let page = include_str!("../workbench/page.html").replace("{assets}/", &prefix);
        let script = format!("<script type=\"importmap\">{import_map}</script>");
        Self { page: page.replace("<!-- import map -->", &script), prefix, assets, policy }
    }
}

fn collect(under: &str, folder: &'static Dir, assets: &mut BTreeMap<String, &'static [u8]>) {
    assets.extend(folder.files().map(|file| (format!("{under}/{}", file.path().display()), file.contents())));
    folder.dirs().for_each(|inner| collect(under, inner, assets));
}

pub(crate) fn routes() -> Vec<Route> {
    let public = |path| Route::get(path, Access::Public, "The workbench").undocumented();
    vec![
        Route::get("/docs", Access::Public, "The API browser").raw(&["text/html"], |_| async {
            let page = include_str!("../workbench/docs.html").replace("{assets}/", &SITE.prefix);
            Ok(reply::content(HTML, page))
        }),
        public("/").raw(&[], |_| async { Ok(Redirect::temporary("/ui").into_response()) }),
        public("/ui").raw(&[], page_or_asset),
        public("/ui/").raw(&[], page_or_asset),
        public("/ui/{*path}").raw(&[], page_or_asset),
    ]
}

async fn page_or_asset(call: Call) -> Reply<Response> {
    let path = call.head.uri.path();
    if !path.starts_with("/ui/assets/") {
        let policy = [(header::CONTENT_SECURITY_POLICY, SITE.policy.as_str())];
        return Ok((policy, reply::content(HTML, SITE.page.as_str())).into_response());
    }
    let asset = path.strip_prefix(&SITE.prefix).and_then(|name| SITE.assets.get(name));
    let missing = || Error::new(ErrorCode::NotFound, "there is no such asset").with_hint("reload the page");
    let media_type = match path.rsplit('.').next() {
        Some("js") => "text/javascript; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        Some("svg") => "image/svg+xml",
        _ => "text/plain; charset=utf-8",
    };
    let asset = reply::content(media_type, *asset.ok_or_else(missing)?);
    Ok(([(header::CACHE_CONTROL, "max-age=31536000, immutable")], asset).into_response())
}
