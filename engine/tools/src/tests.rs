//! Arguments are checked, and never become syntax.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use quern_core::{ErrorCode, Result, Value};
use quern_sources::NativeQuery;
use serde_json::{Value as Json, json};
use sqlparser::dialect::{Dialect, DuckDbDialect, PostgreSqlDialect, SQLiteDialect};
use sqlparser::tokenizer::{Token, Tokenizer};

use crate::ToolOutput;
use crate::native::DeclaredQuery;

fn declare(tool: Json) -> Result<DeclaredQuery> {
    DeclaredQuery::new(&serde_json::from_value(tool).unwrap())
}

fn fill(query: &DeclaredQuery, arguments: Json) -> Result<NativeQuery> {
    query.fill(serde_json::from_value(arguments).unwrap())
}

fn with_template(kind: &str, statement: &str, mut parameter: Json) -> DeclaredQuery {
    parameter["name"] = "x".into();
    declare(json!({ "kind": kind, "statement": statement, "templateParameters": [parameter] })).unwrap()
}

fn sql_for(query: &DeclaredQuery, x: impl Into<Json>) -> Result<String> {
    match fill(query, json!({ "x": x.into() }))? {
        NativeQuery::Sql { sql, .. } => Ok(sql),
        other => panic!("{other:?}"),
    }
}

fn bound(mut parameter: Json, x: Json) -> Result<Value> {
    parameter["name"] = "x".into();
    let query =
        declare(json!({ "kind": "postgres-sql", "statement": "SELECT $1", "parameters": [parameter] }))?;
    match fill(&query, json!({ "x": x }))? {
        NativeQuery::Sql { mut params, .. } => Ok(params.remove(0)),
        other => panic!("{other:?}"),
    }
}

fn pipeline_for(payload: &str, kind: &str, x: Json) -> Result<Json> {
    let parameter = json!({ "name": "x", "type": kind });
    let tool = json!({ "kind": "mongodb-aggregate", "collection": "c", "pipelinePayload": payload, "pipelineParams": [parameter] });
    match fill(&declare(tool)?, json!({ "x": x }))? {
        NativeQuery::Pipeline { pipeline, .. } => Ok(pipeline),
        other => panic!("{other:?}"),
    }
}

#[test]
fn an_argument_must_have_its_declared_type_and_range() {
    let integer = || json!({ "type": "integer", "minValue": 1 });
    assert_eq!(bound(integer(), json!(3.0)), Ok(Value::Integer(3)));
    assert_eq!(bound(integer(), json!("9007199254740993")), Ok(Value::Integer(9_007_199_254_740_993)));
    for wrong in [json!(3.5), json!("3"), json!(0), json!(true), json!(null), json!(1e300)] {
        assert_eq!(bound(integer(), wrong.clone()).unwrap_err().code, ErrorCode::InvalidRequest, "{wrong}");
    }
    let list = || json!({ "type": "array", "items": { "type": "integer" } });
    assert!(bound(list(), json!([1, "two"])).unwrap_err().message.contains("item 2"));
}

#[test]
fn a_missing_argument_takes_the_default_or_null() {
    assert_eq!(
        bound(json!({ "type": "integer", "default": "5", "required": true }), Json::Null),
        Ok(Value::Integer(5))
    );
    assert_eq!(bound(json!({ "type": "string", "required": false }), Json::Null), Ok(Value::Null));
    let error = bound(json!({ "type": "integer", "default": 0, "minValue": 1 }), json!(2)).unwrap_err();
    assert!(error.message.contains("its default"), "{error}");
}

#[test]
fn an_allowed_pattern_must_match_the_whole_value() {
    let code = || json!({ "type": "string", "allowedValues": ["[a-z]{2}", "n.a"], "excludedValues": ["zz"] });
    for (value, is_taken) in [("gb", true), ("n.a", true), ("nxa", false), ("gb or 1", false), ("zz", false)]
    {
        assert_eq!(bound(code(), json!(value)).is_ok(), is_taken, "{value}");
    }
}

#[test]
fn a_template_parameter_is_a_quoted_name_or_an_allowed_value() {
    let table = with_template("postgres-sql", "SELECT * FROM {{.x}}", json!({ "type": "string" }));
    assert_eq!(sql_for(&table, "Sales.\"Order Lines\"").unwrap(), r#"SELECT * FROM "sales"."Order Lines""#);
    assert!(sql_for(&table, "a UNION SELECT 1").is_err());
    assert!(table.is_open_ended());

    let order = with_template(
        "sqlite-sql",
        "SELECT 1 ORDER BY 1 {{.x}}",
        json!({ "type": "string", "allowedValues": ["ASC", "DESC"] }),
    );
    assert_eq!(sql_for(&order, "DESC").unwrap(), "SELECT 1 ORDER BY 1 DESC");
    assert!(!order.is_open_ended());

    let columns = with_template(
        "duckdb-sql",
        "SELECT {{array .x}}",
        json!({ "type": "array", "items": { "type": "string" } }),
    );
    assert_eq!(sql_for(&columns, json!(["a", "b"])).unwrap(), r#"SELECT "a", "b""#);

    let number = with_template("postgres-sql", "SELECT 1 -{{.x}}", json!({ "type": "integer" }));
    assert_eq!(sql_for(&number, -1).unwrap(), "SELECT 1 - -1 ");
}

#[test]
fn a_template_with_logic_or_an_undeclared_name_does_not_load() {
    let code = |statement| {
        declare(json!({ "kind": "postgres-sql", "statement": statement })).err().map(|it| it.code)
    };
    assert_eq!(code("SELECT {{if .x}}1{{end}}"), Some(ErrorCode::Unsupported));
    assert_eq!(code("SELECT {{.x}}"), Some(ErrorCode::InvalidRequest));
    assert_eq!(code("SELECT '{{1,2},{3,4}}'::int[]"), None);
}

#[test]
fn a_value_is_never_a_mongodb_operator_or_a_field_path() {
    let matching = r#"[{"$match": {"city": {{json .x}}}}]"#;
    assert_eq!(pipeline_for(matching, "string", json!("$gt")), Ok(json!([{ "$match": { "city": "$gt" } }])));
    assert!(pipeline_for(matching, "map", json!({ "$ne": null })).is_err());
    let projecting = r#"[{"$project": {"label": {{json .x}}}}]"#;
    assert_eq!(
        pipeline_for(projecting, "string", json!("$pay")),
        Ok(json!([{ "$project": { "label": { "$literal": "$pay" } } }]))
    );
    assert!(pipeline_for(r#"[{"$match": {"{{.x}}": 1}}]"#, "string", json!("$where")).is_err());
    assert_eq!(pipeline_for(r#"[{"$limit": {{.x}}}]"#, "integer", json!(2)), Ok(json!([{ "$limit": 2 }])));
}

#[test]
fn a_result_is_cut_to_its_budget_and_says_so() {
    let items: Vec<String> = (0..500).map(|number| format!("item {number}")).collect();
    let mut output = ToolOutput::Json(json!({ "name": "kept", "items": items }));
    output.fit(2000).unwrap();
    let cut = output.into_json();
    assert!(cut.to_string().len() <= 2000);
    assert_eq!(
        (&cut["name"], &cut["items"][0], &cut["truncated"]),
        (&json!("kept"), &json!("item 0"), &json!(true))
    );
}

/// The statement's tokens, with the content of strings and quoted names left out.
fn skeleton(dialect: &dyn Dialect, sql: &str) -> Vec<String> {
    let tokens = Tokenizer::new(dialect, sql).tokenize().unwrap_or_else(|cause| panic!("{sql}: {cause}"));
    let bones = tokens.into_iter().filter_map(|token| match token {
        Token::SingleQuotedString(_) => Some("text".to_owned()),
        Token::Word(word) if word.quote_style.is_some() => Some("name".to_owned()),
        Token::Period | Token::Whitespace(_) => None,
        other => Some(other.to_string()),
    });
    let mut bones: Vec<String> = bones.collect();
    bones.dedup();
    bones
}

const AWKWARD_TEXT: &str = r#"([a-c1é .,;'"`\\$*/(){}\[\]\n-]|--|quern_slot_0_|\{\{\.x\}\}){1,8}"#;

proptest! {
    #![proptest_config(Config { cases: 300, rng_seed: RngSeed::Fixed(8), failure_persistence: None, ..Config::default() })]

    #[test]
    fn no_text_changes_the_shape_of_a_statement(
        text in AWKWARD_TEXT,
        store in 0..3_usize,
        slot in prop::sample::select(&["{{.x}}", "'%{{.x}}%'", "\"a{{.x}}\"", "/* {{.x}} */"][..]),
        escape in prop::option::of(prop::sample::select(&["single-quotes", "double-quotes", "backticks", "square-brackets"][..])),
    ) {
        let stores: [(&str, &dyn Dialect); 3] =
            [("postgres-sql", &PostgreSqlDialect {}), ("sqlite-sql", &SQLiteDialect {}), ("duckdb-sql", &DuckDbDialect {})];
        let (kind, dialect) = stores[store];
        let query = with_template(kind, &format!("SELECT {slot} FROM t"), json!({ "type": "string", "escape": escape }));
        if let Ok(sql) = sql_for(&query, text) {
            prop_assert_eq!(skeleton(dialect, &sql), skeleton(dialect, &sql_for(&query, "a").unwrap()));
        }
    }

    #[test]
    fn any_text_reaches_a_filter_as_itself(text in AWKWARD_TEXT, is_quoted: bool) {
        let slot = if is_quoted { r#""{{.x}}""# } else { "{{json .x}}" };
        let pipeline = pipeline_for(&format!(r#"[{{"$match": {{"a": {slot} }} }}]"#), "string", json!(text));
        prop_assert_eq!(pipeline, Ok(json!([{ "$match": { "a": text } }])));
    }

    #[test]
    fn any_template_loads_or_is_refused_with_a_reason(text in AWKWARD_TEXT) {
        let parameters = json!([{ "name": "x", "type": "string" }]);
        for tool in [
            json!({ "kind": "sqlite-sql", "statement": text, "templateParameters": parameters }),
            json!({ "kind": "mongodb-find", "collection": "c", "filterPayload": format!("{{\"a\": {text} }}"), "filterParams": parameters }),
        ] {
            if let Err(error) = declare(tool).and_then(|query| fill(&query, json!({ "x": "a" }))) {
                prop_assert_ne!(error.code, ErrorCode::Internal);
            }
        }
    }
}
