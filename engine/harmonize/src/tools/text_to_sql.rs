//! The tools of `/api/mcp`: the stages from a question to its rows, each on its own.

use std::sync::{Arc, LazyLock};

use itertools::Itertools;
use quern_ask::PlanHandling;
use quern_config::catalogs::CatalogSettings;
use quern_core::{Check, Request, Result, ResultColumn, Value};
use quern_service::SqlRequest;
use quern_tools::{Tool, typed_tool};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value as Json;

use crate::harmonizer::Harmonizer;
use crate::observations::QueryMetadata;
use crate::questions::{Execution, GeneratedSql, QueryPlan, SqlValidation};
use crate::retrieval::Hits;

pub(super) static TOOLS: LazyLock<Vec<Arc<Tool>>> = LazyLock::new(|| {
    vec![
        typed_tool(
            "describe_schema",
            "The observations' view, its columns and its catalog of measures and dimensions.",
            |harmonizer, it, request| Box::pin(describe_schema(harmonizer, it, request)),
        ),
        typed_tool(
            "plan_query",
            "Turn a question about the observations into a query plan. Nothing is run.",
            |harmonizer: &Harmonizer, it, request| Box::pin(harmonizer.plan_query(it, request)),
        ),
        typed_tool(
            "generate_sql",
            "Write the SQL and its parameters for a query plan.",
            |harmonizer, it, request| Box::pin(generate_sql(harmonizer, it, request)),
        ),
        typed_tool(
            "validate_sql",
            "Check that a statement only reads and that its names exist. Nothing is run.",
            |harmonizer, it, request| Box::pin(validate_sql(harmonizer, it, request)),
        ),
        typed_tool("execute_sql", "Validate a statement, then run it.", |harmonizer, it, request| {
            Box::pin(execute_sql(harmonizer, it, request))
        }),
        typed_tool(
            "explain_metadata",
            "Explain columns, measures, units and quality rules.",
            |harmonizer, it, request| Box::pin(explain_metadata(harmonizer, it, request)),
        ),
        typed_tool(
            "retrieve_evidence",
            "Search the uploaded files' descriptions, the catalog and the knowledge base.",
            |harmonizer: &Harmonizer, it, request| Box::pin(harmonizer.retrieval_search(it, request)),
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
    columns: Vec<ResultColumn>,
    catalog: CatalogSettings,
    query_metadata: Option<QueryMetadata>,
}

async fn describe_schema(
    harmonizer: &Harmonizer,
    asked: DescribeSchema,
    request: &Request,
) -> Result<Described> {
    let view = harmonizer.safe_view(asked.catalog.as_deref(), None, request).await?.corrected("").await?;
    let query_metadata = match asked.include_live_metadata {
        Some(false) => None,
        _ => Some(view.query_metadata().await?),
    };
    let columns = view.table.columns.iter().filter(|column| !column.is_lineage);
    let columns = columns
        .map(|it| ResultColumn { name: it.name.clone(), type_name: it.data_type.to_string() })
        .collect();
    let (relation_name, catalog) = (view.name(), view.catalog.clone());
    Ok(Described { schema_snapshot: SchemaSnapshot { relation_name, columns, catalog, query_metadata } })
}

#[derive(Deserialize, JsonSchema)]
struct GenerateSql {
    /// From `plan_query`.
    query_plan: QueryPlan,
    /// The default is the caller's first.
    catalog: Option<String>,
}

async fn generate_sql(
    harmonizer: &Harmonizer,
    asked: GenerateSql,
    request: &Request,
) -> Result<GeneratedSql> {
    let view = harmonizer.safe_view(asked.catalog.as_deref(), None, request).await?.corrected("").await?;
    let planner = harmonizer.asker.planner(&view.dataset, PlanHandling::default());
    let compiled = Box::pin(planner.compile(&asked.query_plan.typed(&view)?, request)).await?;
    let statement =
        view.statement(compiled.asked_sql, compiled.params.iter().map(Value::to_json).collect(), None);
    let validation = view.validate(&statement).await?;
    Ok(GeneratedSql::new(statement, &validation))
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
    async fn validated(
        self,
        harmonizer: &Harmonizer,
        request: &Request,
    ) -> Result<(SqlRequest, SqlValidation)> {
        let view = harmonizer.safe_view(self.catalog.as_deref(), None, request).await?;
        let most_rows = self.query_plan.and_then(|plan| plan.limit.and(plan.most_rows()));
        let statement = view.statement(self.sql, self.parameters, most_rows);
        view.validate(&statement).await.map(|validation| (statement, validation))
    }
}

#[derive(Serialize, JsonSchema)]
struct Validated {
    validation: SqlValidation,
}

async fn validate_sql(harmonizer: &Harmonizer, asked: Statement, request: &Request) -> Result<Validated> {
    Ok(Validated { validation: asked.validated(harmonizer, request).await?.1 })
}

#[derive(Serialize, JsonSchema)]
struct Executed {
    validation: SqlValidation,
    execution: Execution,
    checks: Vec<Check>,
    trace_id: String,
}

async fn execute_sql(harmonizer: &Harmonizer, asked: Statement, request: &Request) -> Result<Executed> {
    let (statement, validation) = asked.validated(harmonizer, request).await?;
    if let Some(issue) = validation.issues.first() {
        return Err(issue.error.clone());
    }
    let answer = harmonizer.service.sql(statement, request).await;
    answer.error.clone().map_or(Ok(()), Err)?;
    let execution = Execution::new(&answer, answer.trace.duration_ms);
    Ok(Executed { validation, execution, checks: answer.checks, trace_id: answer.trace_id })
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

async fn explain_metadata(
    harmonizer: &Harmonizer,
    asked: ExplainMetadata,
    request: &Request,
) -> Result<Hits> {
    let query = [asked.topic, asked.query].into_iter().flatten().join(" ");
    let view = harmonizer.safe_view(asked.catalog.as_deref(), None, request).await?.corrected(&query).await?;
    Ok(view.hits(&view.schema_documents().await?.0, query, asked.limit))
}
