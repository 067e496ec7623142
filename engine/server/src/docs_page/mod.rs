//! `/docs`, served from the binary.

use axum::response::Response;

use crate::reply::{Reply, content};
use crate::route::{Access, Route};

pub(crate) fn routes() -> Vec<Route> {
    vec![
        Route::get("/docs", Access::Public, "The API browser")
            .raw(&["text/html"], |_| asset("text/html; charset=utf-8", include_str!("index.html"))),
        Route::get("/docs/page.css", Access::Public, "Its styles")
            .undocumented()
            .raw(&[], |_| asset("text/css; charset=utf-8", include_str!("page.css"))),
        Route::get("/docs/page.js", Access::Public, "Its script")
            .undocumented()
            .raw(&[], |_| asset("text/javascript; charset=utf-8", include_str!("page.js"))),
    ]
}

async fn asset(media_type: &'static str, text: &'static str) -> Reply<Response> {
    Ok(content(media_type, text))
}
