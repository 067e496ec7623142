//! The routes of the HTTP API and its pages.

mod answers;
mod audit;
mod datasets;
mod evals;
mod harmonizer;
mod knowledge;
mod operations;
mod tools;

use axum::response::Response;

use crate::call::Call;
use crate::reply::{self, Reply};
use crate::route::{Access, Route};

pub(crate) fn all() -> Vec<Route> {
    let groups = [
        answers::routes(),
        datasets::routes(),
        tools::routes(),
        audit::routes(),
        knowledge::routes(),
        harmonizer::routes(),
        operations::routes(),
        evals::routes(),
        vec![
            Route::get("/openapi.json", Access::Public, "This API in OpenAPI 3.1")
                .raw(&["application/json"], openapi),
        ],
        crate::workbench::routes(),
    ];
    groups.into_iter().flatten().collect()
}

async fn openapi(call: Call) -> Reply<Response> {
    let text = call.app.openapi.get_or_init(|| crate::openapi::document(&all()).into());
    Ok(reply::content("application/json", text.clone()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_pages_and_health_are_public() {
        for route in all().iter().filter(|route| route.operation.access == Access::Public) {
            let path = route.operation.path;
            let is_page = path == "/"
                || path.starts_with("/ui")
                || path.starts_with("/docs")
                || path.starts_with("/.well-known/");
            assert!(is_page || ["/health", "/openapi.json", "/favicon.ico"].contains(&path), "{path}");
        }
    }

    #[test]
    fn every_reference_in_the_openapi_document_resolves() {
        let document: serde_json::Value = serde_json::from_str(&crate::openapi::document(&all())).unwrap();
        let text = document.to_string();
        let references: Vec<_> =
            text.split("\"$ref\":\"#").skip(1).filter_map(|rest| rest.split('"').next()).collect();
        assert!(references.len() > 50);
        for reference in references {
            assert!(document.pointer(reference).is_some(), "{reference}");
        }
    }
}
