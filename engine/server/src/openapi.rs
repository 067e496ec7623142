//! The OpenAPI 3.1 document, made from the route table and the types that the handlers use.

use schemars::SchemaGenerator;
use schemars::generate::SchemaSettings;
use serde_json::{Map, Value as Json, json};

use crate::reply::FailureBody;
use crate::route::{Access, Operation, RequestBody, Route, SchemaOf};

/// A type reads and writes differently (a default may be left out on the way in), so it has a schema
/// for each way. Those for reading are named `Input.NAME`.
struct Schemas {
    read: SchemaGenerator,
    written: SchemaGenerator,
}

const WRITTEN: &str = "#/components/schemas/";
const READ: &str = "#/components/inputs/";

pub(crate) fn document(routes: &[Route]) -> String {
    let settings = |path: &'static str| {
        SchemaSettings::draft2020_12().with(|settings| settings.definitions_path = path[1..].into())
    };
    let mut schemas = Schemas {
        read: settings(READ).for_deserialize().into_generator(),
        written: settings(WRITTEN).for_serialize().into_generator(),
    };
    let failure = schemas.written.subschema_for::<FailureBody>();
    let mut paths = json!({});
    for operation in routes.iter().map(|route| &route.operation).filter(|operation| operation.is_documented) {
        paths[operation.path][operation.method.as_str().to_lowercase()] = describe(operation, &mut schemas);
    }
    let mut components = schemas.written.take_definitions(true);
    let inputs = schemas.read.take_definitions(true);
    components.extend(inputs.into_iter().map(|(name, schema)| (format!("Input.{name}"), schema)));
    let document = json!({
        "openapi": "3.1.0",
        "info": {
            "title": "Quern",
            "version": env!("CARGO_PKG_VERSION"),
            "description": "Questions and SQL across databases and spreadsheets, with the evidence for each answer.",
        },
        "paths": paths,
        "components": {
            "schemas": components,
            "responses": { "Failure": {
                "description": "4xx when the caller can fix it, and 5xx otherwise. 429 and 503 carry Retry-After.",
                "content": { "application/json": { "schema": failure } },
            } },
            "securitySchemes": { "bearer": {
                "type": "http",
                "scheme": "bearer",
                "description": "A token from `auth.tokens`, or a JWT from the `auth.oidc` issuer.",
            } },
        },
    });
    document.to_string().replace(READ, &format!("{WRITTEN}Input."))
}

fn describe(operation: &Operation, schemas: &mut Schemas) -> Json {
    let mut parameters: Vec<Json> = path_parameters(operation.path)
        .map(|name| json!({ "name": name, "in": "path", "required": true, "schema": { "type": "string" } }))
        .collect();
    for schema_of in &operation.query {
        parameters.extend(query_parameters(*schema_of, &mut schemas.read));
    }
    let mut content = Map::new();
    if let Some(schema_of) = operation.reply {
        content.insert("application/json".to_owned(), json!({ "schema": schema_of(&mut schemas.written) }));
    }
    for media_type in operation.other_media_types {
        content.entry(*media_type).or_insert(json!({}));
    }
    let words = operation.path.split(|letter: char| !letter.is_alphanumeric());
    let words: Vec<&str> = words.filter(|word| !word.is_empty()).collect();
    let mut described = json!({
        "operationId": format!("{}_{}", operation.method.as_str().to_lowercase(), words.join("_")),
        "summary": operation.summary,
        "tags": [tag(operation.path)],
        "parameters": parameters,
        "responses": {
            "200": { "description": "Success.", "content": content },
            "default": { "$ref": "#/components/responses/Failure" },
        },
        "security": security(operation.access),
    });
    if let Access::Needs(scope) = operation.access {
        // Swagger UI shows the scopes of OAuth alone.
        described["description"] = format!("Needs the {} scope.", json!(scope)).into();
    }
    let content = match &operation.body {
        None => return described,
        Some(RequestBody::Json(schema_of)) => {
            json!({ "application/json": { "schema": schema_of(&mut schemas.read) } })
        }
        Some(RequestBody::File(field)) => json!({ "multipart/form-data": { "schema": {
            "type": "object",
            "properties": { *field: { "type": "string", "format": "binary" } },
            "required": [field],
        } } }),
    };
    described["requestBody"] = json!({ "required": true, "content": content });
    described
}

/// The empty alternative stands for a server on loopback, which needs no token.
fn security(access: Access) -> Json {
    match access {
        Access::Public => json!([]),
        Access::AnyCaller => json!([{ "bearer": [] }, {}]),
        Access::Needs(scope) => json!([{ "bearer": [scope] }, {}]),
    }
}

fn tag(path: &str) -> &str {
    let mut parts = path.split('/').filter(|part| !["", "api", "v1"].contains(part));
    match parts.next().unwrap_or_default() {
        "query" | "sql" | "traces" | "results" => "answers",
        "health" | "metrics" | "me" | "status" | "plugins" | ".well-known" | "evals" => "operations",
        "mcp" | "llm" | "toolsets" => "tools",
        "rag" | "retrieval" | "text-to-sql" => "harmonized",
        "corrections" => "knowledge",
        first => first,
    }
}

fn path_parameters(path: &str) -> impl Iterator<Item = &str> {
    path.split('{').skip(1).filter_map(|rest| Some(rest.split_once('}')?.0))
}

fn query_parameters(schema_of: SchemaOf, generator: &mut SchemaGenerator) -> Vec<Json> {
    let schema = schema_of(generator).to_value();
    let required = schema["required"].as_array().cloned().unwrap_or_default();
    let properties = schema["properties"].as_object().into_iter().flatten();
    let parameter = |(name, field): (&String, &Json)| {
        json!({
            "name": name,
            "in": "query",
            "required": required.contains(&json!(name)),
            "description": field["description"].as_str().unwrap_or_default(),
            "schema": without_null(field.clone()),
        })
    };
    properties.map(parameter).collect()
}

/// A query string has no null: an optional parameter is left out.
fn without_null(mut schema: Json) -> Json {
    if let Some(types) = schema.get_mut("type").and_then(Json::as_array_mut) {
        types.retain(|name| name != "null");
    }
    if let Some(choices) = schema.get_mut("anyOf").and_then(Json::as_array_mut) {
        choices.retain(|choice| choice["type"] != "null");
    }
    if let Some(fields) = schema.as_object_mut() {
        fields.retain(|key, value| key != "default" || !value.is_null());
    }
    schema
}
