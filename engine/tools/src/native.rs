//! Turns a declared tool and a call's arguments into a query in the store's own language.

use quern_config::ToolForm;
use quern_config::tools::{Parameter, ToolSettings};
use quern_core::wording::as_text;
use quern_core::{Error, Result, Value};
use quern_sources::{Author, NativeQuery, SourceKind, tool_kind};
use serde_json::{Value as Json, json};

use crate::parameters::{Arguments, Parameters};
use crate::payload_template::{Context, PayloadTemplate};
use crate::sql_template::SqlTemplate;

/// How one agent's files say that the caller sends the statement.
const CALLERS_STATEMENT: &str = "${ sql }";

pub(crate) struct DeclaredQuery {
    pub(crate) parameters: Parameters,
    form: Form,
    /// For a store of documents. With no collection, the caller names one.
    database: Option<String>,
    collection: Option<String>,
}

enum Form {
    Sql { template: SqlTemplate, bound: Vec<String> },
    CallersSql,
    Pipeline(Payload),
    Find { filter: Payload, projection: Payload, sort: Payload, limit: Option<u64> },
}

enum Payload {
    Fixed(Box<PayloadTemplate>),
    /// The argument of this name holds it, as JSON text.
    Callers(&'static str),
    Absent,
}

impl DeclaredQuery {
    pub(crate) fn new(tool: &ToolSettings) -> Result<Self> {
        let (kind, store) = tool_kind(&tool.kind)?;
        let (declared, form) = if store.language.is_pipeline() {
            documents_form(tool, kind)?
        } else {
            sql_form(tool, kind, store)?
        };
        let (database, collection) = (tool.database.clone(), tool.collection.clone());
        Ok(Self { parameters: Parameters::new(&declared)?, form, database, collection })
    }

    pub(crate) fn author(&self) -> Author {
        match &self.form {
            Form::CallersSql
            | Form::Pipeline(Payload::Callers(_))
            | Form::Find { filter: Payload::Callers(_), .. } => Author::Caller,
            _ => Author::Project,
        }
    }

    /// Whether a caller can reach tables or columns that the file's author did not name.
    pub(crate) fn is_open_ended(&self) -> bool {
        let is_open = |payload: &Payload| matches!(payload, Payload::Fixed(it) if it.takes_free_names(&self.parameters));
        let takes_any_collection = self.collection.is_none()
            && self.parameters.get("collection").is_some_and(|rule| rule.takes_free_text());
        match &self.form {
            Form::Sql { template, .. } => template.takes_free_names(&self.parameters),
            _ if self.author() == Author::Caller || takes_any_collection => true,
            Form::Pipeline(stages) => is_open(stages),
            Form::Find { filter, projection, sort, .. } => {
                [filter, projection, sort].into_iter().any(is_open)
            }
            Form::CallersSql => true,
        }
    }

    /// The fixed part of the query, for the guard to judge before anyone calls it.
    pub(crate) fn specimen(&self) -> Option<NativeQuery> {
        match &self.form {
            Form::Sql { template, .. } => {
                Some(NativeQuery::Sql { sql: template.specimen(), params: Vec::new() })
            }
            Form::Pipeline(Payload::Fixed(stages)) => Some(NativeQuery::Pipeline {
                database: self.database.clone(),
                collection: self.collection.clone().unwrap_or_else(|| "x".to_owned()),
                pipeline: stages.specimen(),
            }),
            _ => None,
        }
    }

    pub(crate) fn fill(&self, mut given: Arguments) -> Result<NativeQuery> {
        if self.author() == Author::Caller {
            // Models send a pipeline as JSON about as often as they send it as text.
            for (_, value) in given.iter_mut().filter(|(_, value)| value.is_array() || value.is_object()) {
                *value = value.to_string().into();
            }
        }
        let arguments = self.parameters.accept(given)?;
        let text = |name: &str| arguments.get(name).map(as_text).unwrap_or_default();
        let database = self.database.clone();
        let collection = self.collection.clone().unwrap_or_else(|| text("collection"));
        Ok(match &self.form {
            Form::CallersSql => NativeQuery::Sql { sql: text("sql"), params: Vec::new() },
            Form::Sql { template, bound } => NativeQuery::Sql {
                sql: template.fill(&self.parameters, &arguments)?,
                params: bound.iter().filter_map(|name| arguments.get(name)).map(Value::from_json).collect(),
            },
            Form::Pipeline(stages) => NativeQuery::Pipeline {
                database,
                collection,
                pipeline: stages.fill(&arguments)?.unwrap_or(json!([])),
            },
            Form::Find { filter, projection, sort, limit } => NativeQuery::Find {
                database,
                collection,
                filter: filter.fill(&arguments)?.unwrap_or(json!({})),
                projection: projection.fill(&arguments)?,
                sort: sort.fill(&arguments)?,
                limit: *limit,
            },
        })
    }
}

impl Payload {
    fn fixed(key: &str, payload: Option<&str>, declared: &[Parameter], context: Context) -> Result<Self> {
        let Some(payload) = payload.filter(|text| !text.trim().is_empty()) else { return Ok(Self::Absent) };
        PayloadTemplate::parse(payload, declared, context)
            .map(|template| Self::Fixed(Box::new(template)))
            .map_err(|error| error.within(format!("`{key}`")))
    }

    fn fill(&self, arguments: &Arguments) -> Result<Option<Json>> {
        match self {
            Self::Absent => Ok(None),
            Self::Fixed(template) => template.fill(arguments).map(Some),
            Self::Callers(name) => {
                let text = arguments.get(*name).and_then(Json::as_str).filter(|text| !text.trim().is_empty());
                text.map(serde_json::from_str).transpose().map_err(|cause| {
                    Error::invalid(format!("`{name}` is not JSON: {cause}"))
                        .with_hint("write Extended JSON, with keys in double quotes")
                })
            }
        }
    }
}

fn sql_form(tool: &ToolSettings, kind: ToolForm, store: &SourceKind) -> Result<(Vec<Parameter>, Form)> {
    let Some(statement) = tool.statement.as_deref().filter(|text| text.trim() != CALLERS_STATEMENT) else {
        let own = Parameter::text("sql", &format!("One read-only statement in {}'s dialect.", store.title));
        // Without this, a forgotten `statement` would open the whole source to any caller.
        let is_meant =
            tool.statement.is_some() || !tool.parameters.is_empty() || kind == ToolForm::CallersStatement;
        if !is_meant || !tool.template_parameters.is_empty() {
            return Err(Error::invalid("it needs `statement`")
                .with_hint("add the SQL, or `statement: ${ sql }` to let the caller send it"));
        }
        return Ok((callers_parameters(tool, vec![own], "statement")?, Form::CallersSql));
    };
    let template = SqlTemplate::parse(statement, &tool.template_parameters, store.sql_rules()?)?;
    let bound = tool.parameters.iter().map(|parameter| parameter.name.clone()).collect();
    Ok(([&tool.parameters[..], &tool.template_parameters].concat(), Form::Sql { template, bound }))
}

fn documents_form(tool: &ToolSettings, kind: ToolForm) -> Result<(Vec<Parameter>, Form)> {
    let mut own = Vec::new();
    if tool.collection.is_none() {
        let allowed_values = tool.collection_allowed_values.iter().map(|name| json!(name)).collect();
        own.push(Parameter { allowed_values, ..Parameter::text("collection", "The collection's name.") });
    }
    let fixed: Vec<Parameter> = tool.parameters.iter().chain(payload_parameters(tool)).cloned().collect();
    let limit = if kind == ToolForm::FindOne { Some(1) } else { tool.limit.filter(|limit| *limit > 0) };
    let stages =
        tool.pipeline_payload.as_deref().filter(|text| text.replace(char::is_whitespace, "") != "[]");
    let payload = |key, text: Option<&str>, context| Payload::fixed(key, text, &fixed, context);
    Ok(match (kind == ToolForm::Aggregate, stages, &tool.filter_payload) {
        (true, None, _) => {
            let description = "A JSON array of read-only aggregation stages, as a string.";
            own.push(Parameter::text("pipeline", description));
            (callers_parameters(tool, own, "pipelinePayload")?, Form::Pipeline(Payload::Callers("pipeline")))
        }
        (true, stages, _) => {
            let stages = payload("pipelinePayload", stages, Context::Expression)?;
            ([own, fixed].concat(), Form::Pipeline(stages))
        }
        (false, _, None) => {
            let optional = |name| Parameter {
                required: Some(false),
                ..Parameter::text(name, "A JSON document, as a string.")
            };
            own.extend(["filter", "projection", "sort"].map(optional));
            let [filter, projection, sort] = ["filter", "projection", "sort"].map(Payload::Callers);
            (callers_parameters(tool, own, "filterPayload")?, Form::Find { filter, projection, sort, limit })
        }
        (false, _, filter) => {
            let filter = payload("filterPayload", filter.as_deref(), Context::Query)?;
            let projection = payload("projectPayload", tool.project_payload.as_deref(), Context::Expression)?;
            let sort = payload("sortPayload", Some(&sort_payload(tool)), Context::Query)?;
            ([own, fixed].concat(), Form::Find { filter, projection, sort, limit })
        }
    })
}

fn payload_parameters(tool: &ToolSettings) -> impl Iterator<Item = &Parameter> {
    [&tool.filter_params, &tool.project_params, &tool.sort_params, &tool.pipeline_params]
        .into_iter()
        .flatten()
}

/// With no payload, Toolbox sorts by the fields that `sortParams` are named after.
fn sort_payload(tool: &ToolSettings) -> String {
    let keys: Vec<_> =
        tool.sort_params.iter().map(|it| format!("{}: {{{{json .{}}}}}", json!(it.name), it.name)).collect();
    tool.sort_payload
        .clone()
        .unwrap_or_else(|| if keys.is_empty() { String::new() } else { format!("{{ {} }}", keys.join(", ")) })
}

/// The parameters of a tool whose caller sends the query, with any descriptions that the file gives them.
fn callers_parameters(
    tool: &ToolSettings,
    mut own: Vec<Parameter>,
    missing_key: &str,
) -> Result<Vec<Parameter>> {
    let needs_key = || {
        Error::invalid(format!("it needs `{missing_key}`"))
            .with_hint("add it, so that the rest of the tool applies")
    };
    let has_payload = tool.project_payload.is_some() || tool.sort_payload.is_some();
    if has_payload || payload_parameters(tool).next().is_some() {
        return Err(needs_key());
    }
    for written in &tool.parameters {
        let known = own.iter_mut().find(|known| known.name == written.name).ok_or_else(needs_key)?;
        let allowed_values = [&known.allowed_values[..], &written.allowed_values].concat();
        *known = Parameter {
            required: known.required,
            allowed_values,
            value_kind: known.value_kind,
            ..written.clone()
        };
    }
    Ok(own)
}
