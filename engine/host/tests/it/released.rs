//! A component built against `quern:plugin@1.0.0` works in every later release. It is never rebuilt.

use arrow::array::{AsArray, Float64Array, StringArray};
use arrow::datatypes::Int64Type;
use quern_config::PluginUse;
use quern_host::{Dialect, Failure, Kind, Recovery};
use serde_json::json;

use crate::project::{Folder, normalize};

#[test]
fn every_kind_of_version_1_0_0_is_called() {
    let settings = "plugins: { old: { grants: { sql: default } } }";
    let (plugins, old) = (Folder::with("released-1.0.0", "old", settings).load(), PluginUse::named("old"));
    assert_eq!(plugins.kinds_of("old"), Kind::ALL);

    assert_eq!(normalize(&plugins, "old", "a-1").unwrap().as_deref(), Some("a1"));
    assert_eq!(normalize(&plugins, "old", "").unwrap(), None);
    assert_eq!(
        plugins.sql_form(&old, Dialect::Sqlite, "id").unwrap().unwrap(),
        "(replace(nullif((id), ''), '-', ''))"
    );

    let (_, lengths) = plugins.extract(&old, &StringArray::from(vec!["four"])).unwrap();
    assert_eq!(lengths.as_primitive::<Int64Type>().value(0), 4);

    let two = Float64Array::from(vec![2.0]);
    assert_eq!(plugins.convert(&two, "dozen", "each").unwrap().value(0), 24.0);
    assert_eq!(plugins.convert(&two, "kg", "g").unwrap().value(0), 2000.0, "the built-in is asked next");

    assert_eq!(plugins.rewrite("GIVE 1", Dialect::Any, Dialect::DuckDb).unwrap().unwrap().sql, "SELECT 1");

    let failure = Failure { message: "still loading".to_owned(), ..Failure::default() };
    assert_eq!(plugins.classify(&failure).unwrap().unwrap().action, Recovery::Retry);

    assert_eq!(plugins.describe_tool("old").unwrap().parameters["required"], json!(["sql"]));
    let result = plugins.call_tool("old", &json!({ "sql": "SELECT $1" }), &|dataset, sql, params| {
        Ok(json!({ "rows": [[dataset, sql, params]] }))
    });
    assert_eq!(result.unwrap(), json!([["default", "SELECT $1", [7]]]));
}
