//! Whether a lesson fits its dataset.

use std::sync::Arc;

use quern_agent::sql_text;
use quern_core::{Error, Request, Result, blocking};
use quern_dataset::Dataset;
use quern_dataset::knowledge::words;
use quern_dataset::lessons::{Definition, Lesson};
use quern_query::Query;
use quern_service::Service;

/// Checks the lesson against the dataset as it is now, and writes its columns' names in full.
pub(super) async fn validated(
    mut lesson: Lesson,
    service: &Service,
    dataset: &Arc<Dataset>,
    request: &Request,
) -> Result<Lesson> {
    let name = lesson.definition.as_ref().and_then(Definition::name);
    if name.is_some_and(|name| words::keywords(name).is_empty()) {
        return Err(Error::invalid("a definition needs a name that is more than a common word")
            .with_hint("give the words that questions will use"));
    }
    let mut statements: Vec<String> = lesson.sql.iter().cloned().collect();
    match &mut lesson.definition {
        Some(Definition::Term { sql, .. }) => {
            statements.push(format!("SELECT 1 FROM {} WHERE ({sql})", tables_of(sql, dataset).await?));
        }
        Some(Definition::Metric { sql, .. }) => {
            statements.push(format!("SELECT ({sql}), count(*) FROM {}", tables_of(sql, dataset).await?));
        }
        Some(Definition::Value { column, .. }) => *column = dataset.resolve_column(column).await?.to_string(),
        Some(Definition::Link { from, to, normalize }) => {
            *from = dataset.resolve_column(from).await?.to_string();
            *to = dataset.resolve_column(to).await?.to_string();
            let (plugins, normalize) = (dataset.plugins().clone(), normalize.clone());
            let check = move || {
                normalize.iter().try_for_each(|step| plugins.validate(step, quern_host::Kind::Normalizer))
            };
            blocking(check).await?;
        }
        Some(Definition::Phrase { .. }) | None => {}
    }
    for sql in statements {
        let functions = service.agent.row_functions(dataset, service.agent.budget(), request);
        service.engine.validate(dataset, Query { functions, ..Query::new(sql) }, &request.untraced()).await?;
    }
    Ok(lesson)
}

async fn tables_of(expression: &str, dataset: &Dataset) -> Result<String> {
    let mut tables = Vec::new();
    for name in sql_text::dotted_names(expression).iter().filter(|name| name.len() > 1) {
        tables.push(dataset.resolve_column(&name.join(".")).await?.table.sql());
    }
    tables.sort();
    tables.dedup();
    if tables.is_empty() {
        return Err(Error::invalid(format!("`{expression}` names no column"))
            .with_hint("write each column as source.table.column"));
    }
    Ok(tables.join(", "))
}
