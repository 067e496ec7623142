//! A source under test, read as the query engine reads it.

use std::path::Path;
use std::sync::Arc;

use quern_config::Limits;
use quern_core::{Request, Result, TableRef, TableSchema, Value};
use quern_sources::{
    Author, NativeCall, NativeQuery, NativeRows, Reader, Scan, Source, is_schema_change, json_rows,
    store_settings,
};
use quern_testkit::{ScratchMongo, ScratchPostgres};
use serde_json::{Value as Json, json};

pub(crate) struct Store(pub(crate) Arc<dyn Source>);

impl Store {
    pub(crate) fn open(settings: Json, root: &Path) -> Self {
        let settings = store_settings(&serde_json::from_value(settings).unwrap()).unwrap();
        Self(settings.open("store", root, &Limits::default()))
    }

    pub(crate) fn postgres(database: &ScratchPostgres) -> Self {
        Self::open(json!({"kind": "postgres", "url": database.url}), Path::new("."))
    }

    pub(crate) fn mongo(database: &ScratchMongo) -> Self {
        Self::open(json!({"kind": "mongodb", "uri": database.uri, "database": database.name}), Path::new("."))
    }

    pub(crate) async fn names(&self) -> Vec<String> {
        self.0
            .tables()
            .await
            .unwrap()
            .iter()
            .map(|table| table.parts().skip(1).collect::<Vec<_>>().join("."))
            .collect()
    }

    pub(crate) async fn table(&self, name: &str) -> Arc<TableSchema> {
        Arc::new(self.0.describe(&TableRef::new("store", name)).await.unwrap())
    }

    pub(crate) async fn types(&self, name: &str) -> Vec<String> {
        self.table(name).await.columns.iter().map(|column| column.data_type.to_string()).collect()
    }

    pub(crate) async fn rows(&self, scan: Scan) -> Result<Vec<Vec<Json>>> {
        rows_of(&*self.0.begin(&Request::local()).await?, scan).await
    }

    /// Describes the table again if its types turn out too narrow.
    pub(crate) async fn read(&self, name: &str, plan: impl Fn(Arc<TableSchema>) -> Scan) -> Json {
        match self.rows(plan(self.table(name).await)).await {
            Err(error) if is_schema_change(&error) => {
                json!(self.rows(plan(self.table(name).await)).await.unwrap())
            }
            outcome => json!(outcome.unwrap()),
        }
    }

    pub(crate) async fn native(&self, query: NativeQuery, author: Author) -> Result<NativeRows> {
        self.0.native(&NativeCall { query, author, max_rows: 3 }, &Request::local()).await
    }

    pub(crate) async fn sql(&self, sql: &str, params: Json) -> Result<NativeRows> {
        let params = params.as_array().unwrap().iter().map(Value::from_json).collect();
        self.native(NativeQuery::Sql { sql: sql.to_owned(), params }, Author::Caller).await
    }
}

pub(crate) async fn rows_of(reader: &dyn Reader, scan: Scan) -> Result<Vec<Vec<Json>>> {
    let batches = reader.scan(scan).await?;
    let types: Vec<_> = batches.columns().iter().map(|column| column.data_type.clone()).collect();
    Ok(batches.all().await?.iter().flat_map(|batch| json_rows(batch, &types).unwrap()).collect())
}

pub(crate) fn only(column: &'static str) -> impl Fn(Arc<TableSchema>) -> Scan {
    move |table| Scan::new(table, vec![column.to_owned()])
}

pub(crate) async fn eventually(what: &str, mut holds: impl AsyncFnMut() -> bool) {
    for _ in 0..600 {
        if holds().await {
            return;
        }
        tokio::time::sleep(std::time::Duration::from_millis(50)).await;
    }
    panic!("it never came true that {what}");
}
