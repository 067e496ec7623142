use std::path::Path;
use std::sync::Arc;

use quern_core::{ColumnSchema, DataType, TableRef, TableSchema, Value};
use quern_sources::{Filter, Scan, Support};
use serde_json::json;

use crate::store::Store;

#[tokio::test]
async fn keys_that_would_make_the_statement_too_long_stay_local() {
    // Judging a filter calls no server.
    let store = Store::open(json!({"kind": "trino", "url": "http://127.0.0.1"}), Path::new("."));
    let hash = ColumnSchema { native_type: "varchar".into(), ..ColumnSchema::new("hash", DataType::Text) };
    let scan = Scan::all(Arc::new(TableSchema::new(TableRef::new("store", "t"), vec![hash])));
    let support = |keys: usize| {
        let values = (0..keys).map(|key| Value::Text(format!("{key:064}"))).collect();
        store.0.filter_support(&scan, &Filter::In { column: "hash".into(), values })
    };
    assert_eq!(support(1_000), Support::Exact);
    assert_ne!(support(20_000), Support::Exact);
}
