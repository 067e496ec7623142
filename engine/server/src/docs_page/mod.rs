//! `/docs` and `/openapi.json`, served from the binary.

use axum::body::Bytes;
use axum::response::Response;

use crate::call::Call;
use crate::reply::{Reply, content};
use crate::route::{Access, Route};

pub(crate) fn routes() -> Vec<Route> {
    vec![
        Route::get("/openapi.json", Access::Public, "This API in OpenAPI 3.1")
            .raw(&["application/json"], document),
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

async fn document(call: Call) -> Reply<Response> {
    let app = &call.app;
    let text = app.openapi.get_or_init(|| Bytes::from(crate::openapi::document(&app.routes).to_string()));
    Ok(content("application/json", text.clone()))
}

async fn asset(media_type: &'static str, text: &'static str) -> Reply<Response> {
    Ok(content(media_type, text))
}
