//! The route table.

mod answers;
mod audit;
mod datasets;
mod evals;
mod harmonizer;
mod knowledge;
mod operations;
mod tools;

use crate::route::Route;

pub(crate) fn all() -> Vec<Route> {
    let groups = [
        answers::routes(),
        datasets::routes(),
        tools::routes(),
        audit::routes(),
        knowledge::routes(),
        crate::uploads::routes(),
        harmonizer::routes(),
        operations::routes(),
        evals::routes(),
        crate::mcp::routes(),
        crate::docs_page::routes(),
        crate::workbench::routes(),
    ];
    groups.into_iter().flatten().collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::route::Access;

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
        let document = crate::openapi::document(&all());
        let text = document.to_string();
        let references: Vec<_> =
            text.split("\"$ref\":\"#").skip(1).filter_map(|rest| rest.split('"').next()).collect();
        assert!(references.len() > 50);
        for reference in references {
            assert!(document.pointer(reference).is_some(), "{reference}");
        }
    }
}
