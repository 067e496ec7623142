//! The tools of `/api/mcp`.

use std::sync::{Arc, LazyLock};
use std::time::Instant;

use quern_config::catalogs::CatalogSettings;
use quern_core::{Error, Request, Result};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value as Json;

use super::query_plan::QueryPlan;
use super::retrieval::{Hits, Search};
use super::statements::{Execution, GeneratedSql, Validation};
use super::view::Subject;
use crate::harmonize::Harmonizer;
use crate::harmonize::uploads::QueryMetadata;
use quern_service::SqlRequest;
use quern_tools::Tool;
use quern_tools::typed_tool;

pub(super) static SEVEN_TOOLS: LazyLock<Vec<Arc<Tool>>> = LazyLock::new(|| {
    vec![
        typed_tool(
            "describe_schema",
            "The observations' view, its columns and its catalog of measures and dimensions.",
            |quern: &Harmonizer, it, request| Box::pin(describe_schema(quern, it, request)),
        ),
        typed_tool(
            "plan_query",
            "Turn a question about the observations into a query plan. Nothing is run.",
            |quern: &Harmonizer, it, request| Box::pin(quern.plan_query(it, request)),
        ),
        typed_tool(
            "generate_sql",
            "Write the SQL and its parameters for a query plan.",
            |quern: &Harmonizer, it, request| Box::pin(generate_sql(quern, it, request)),
        ),
        typed_tool(
            "validate_sql",
            "Check that a statement only reads and that its names exist. Nothing is run.",
            |quern: &Harmonizer, it, request| Box::pin(validate_sql(quern, it, request)),
        ),
        typed_tool("execute_sql", "Validate a statement, then run it.", |quern: &Harmonizer, it, request| {
            Box::pin(execute_sql(quern, it, request))
        }),
        typed_tool(
            "explain_metadata",
            "Explain columns, measures, units and quality rules.",
            |quern: &Harmonizer, it, request| Box::pin(explain_metadata(quern, it, request)),
        ),
        typed_tool(
            "retrieve_evidence",
            "Search the uploaded files' descriptions, the catalog and the knowledge base.",
            |quern: &Harmonizer, it, request| quern.retrieval_search(it, request),
        ),
    ]
});

#[derive(Deserialize, JsonSchema)]
struct DescribeSchema {
    /// Adds the values that are now stored. The default is true.
    include_live_metadata: Option<bool>,
    /// The default is the caller's first.
    catalog: Option<String>,
}

#[derive(Serialize, JsonSchema)]
struct Described {
    schema_snapshot: SchemaSnapshot,
}

#[derive(Serialize, JsonSchema)]
struct SchemaSnapshot {
    relation_name: String,
    columns: Vec<quern_core::ResultColumn>,
    catalog: CatalogSettings,
    query_metadata: Option<QueryMetadata>,
}

async fn describe_schema(quern: &Harmonizer, asked: DescribeSchema, request: &Request) -> Result<Described> {
    let view = quern.view(Subject::catalog(&asked.catalog), "", request).await?;
    let query_metadata = match asked.include_live_metadata {
        Some(false) => None,
        _ => Some(quern.query_metadata(Some(&view.catalog_name), request).await?),
    };
    let columns = view.table.columns.iter().filter(|column| !column.is_lineage);
    let columns = columns
        .map(|it| quern_core::ResultColumn { name: it.name.clone(), type_name: it.data_type.to_string() })
        .collect();
    Ok(Described {
        schema_snapshot: SchemaSnapshot {
            relation_name: view.name(),
            columns,
            catalog: view.catalog().clone(),
            query_metadata,
        },
    })
}

#[derive(Deserialize, JsonSchema)]
struct GenerateSql {
    /// From `plan_query`.
    query_plan: QueryPlan,
    /// The default is the caller's first.
    catalog: Option<String>,
}

async fn generate_sql(quern: &Harmonizer, asked: GenerateSql, request: &Request) -> Result<GeneratedSql> {
    let view = quern.view(Subject::catalog(&asked.catalog), "", request).await?;
    Ok(view.generate(quern, &asked.query_plan.typed(&view)?, None, request).await?.0)
}

#[derive(Deserialize, JsonSchema)]
struct Statement {
    /// In DuckDB's dialect.
    sql: String,
    /// The values of `$1`, `$2` and so on.
    #[serde(default)]
    parameters: Vec<Json>,
    /// Its `limit` caps the rows.
    query_plan: Option<QueryPlan>,
    /// The default is the caller's first.
    catalog: Option<String>,
}

impl Statement {
    async fn validated(self, quern: &Harmonizer, request: &Request) -> Result<(SqlRequest, Validation)> {
        let view = quern.view(Subject::catalog(&self.catalog), "", request).await?;
        let statement = view.statement(
            self.sql,
            self.parameters,
            self.query_plan.and_then(|plan| plan.limit.and(plan.most_rows())),
        );
        Ok((statement.clone(), view.validate(quern, statement, request).await?))
    }
}

#[derive(Serialize, JsonSchema)]
struct Validated {
    validation: Validation,
}

async fn validate_sql(quern: &Harmonizer, asked: Statement, request: &Request) -> Result<Validated> {
    Ok(Validated { validation: asked.validated(quern, request).await?.1 })
}

#[derive(Serialize, JsonSchema)]
struct Executed {
    validation: Validation,
    execution: Execution,
    checks: Vec<quern_core::Check>,
    trace_id: String,
}

async fn execute_sql(quern: &Harmonizer, asked: Statement, request: &Request) -> Result<Executed> {
    let (statement, validation) = asked.validated(quern, request).await?;
    if let Some(issue) = validation.issues.first() {
        return Err(Error { hint: issue.hint.clone(), ..Error::new(issue.code, &issue.message) });
    }
    let started = Instant::now();
    let answer = quern.service.sql(statement, request).await;
    match &answer.error {
        Some(error) => Err(error.clone()),
        None => Ok(Executed {
            validation,
            execution: Execution::new(&answer, started),
            checks: answer.checks,
            trace_id: answer.trace_id,
        }),
    }
}

#[derive(Deserialize, JsonSchema)]
struct ExplainMetadata {
    /// Such as `units` or `validation`.
    topic: Option<String>,
    query: Option<String>,
    /// The default is 5.
    limit: Option<usize>,
    /// The default is the caller's first.
    catalog: Option<String>,
}

async fn explain_metadata(quern: &Harmonizer, asked: ExplainMetadata, request: &Request) -> Result<Hits> {
    let query = [asked.topic, asked.query].into_iter().flatten().collect::<Vec<_>>().join(" ");
    quern
        .search_among(
            Search { query, upload_session_id: None, limit: asked.limit, catalog: asked.catalog },
            false,
            request,
        )
        .await
}
