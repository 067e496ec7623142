//! Tables that are held in memory, as spreadsheets are.

use std::sync::Arc;

use arrow::record_batch::RecordBatch;
use async_trait::async_trait;
use quern_core::{Request, Result, TableRef, TableSchema};

use crate::batches::Feed;
use crate::matching::{self, Sieve};
use crate::{Batches, Filter, NativeCall, NativeRows, Reader, Scan, Source, SourceKind, Support, failure};

/// The batches have the schema that [`arrow_schema`](crate::arrow_schema) gives for the columns.
#[derive(Clone, Debug)]
pub struct MemoryTable {
    pub schema: TableSchema,
    pub batches: Vec<RecordBatch>,
    /// What was assumed in reading it.
    pub notes: Vec<String>,
}

#[derive(Clone, Debug)]
pub struct MemorySource {
    name: String,
    tables: Arc<[MemoryTable]>,
}

impl MemorySource {
    pub fn new(name: impl Into<String>, mut tables: Vec<MemoryTable>) -> Self {
        for table in &mut tables {
            table.schema.estimated_rows =
                Some(table.batches.iter().map(|batch| batch.num_rows() as u64).sum());
        }
        Self { name: name.into(), tables: tables.into() }
    }

    pub fn table(&self, name: &TableRef) -> Result<&MemoryTable> {
        self.tables
            .iter()
            .find(|table| &table.schema.name == name)
            .ok_or_else(|| failure::unknown_table(name))
    }

    fn send(&self, scan: &Scan, feed: &mut Feed) -> Result<()> {
        let table = self.table(&scan.table.name)?;
        require_columns(scan, &table.schema)?;
        let mut sieve = Sieve::new(scan);
        for batch in &table.batches {
            if sieve.is_done() {
                break;
            }
            feed.blocking_send(sieve.sift(batch)?)?;
        }
        Ok(())
    }
}

/// Fails unless the columns that `scan` uses are still as it expects.
pub(crate) fn require_columns(scan: &Scan, now: &TableSchema) -> Result<()> {
    let filtered = scan.filters.iter().flat_map(Filter::columns);
    for name in scan.columns.iter().map(String::as_str).chain(filtered) {
        let expected = scan.column(name)?.data_type;
        if !now.columns.iter().any(|column| column.name == name && column.data_type == expected) {
            return Err(failure::schema_change(&now.name, format!("`{name}` has changed")));
        }
    }
    Ok(())
}

#[async_trait]
impl Source for MemorySource {
    fn name(&self) -> &str {
        &self.name
    }

    fn kind(&self) -> SourceKind {
        SourceKind::Files
    }

    async fn ping(&self) -> Result<Vec<String>> {
        Ok(Vec::new())
    }

    async fn tables(&self) -> Result<Vec<TableRef>> {
        Ok(self.tables.iter().map(|table| table.schema.name.clone()).collect())
    }

    async fn describe(&self, table: &TableRef) -> Result<TableSchema> {
        Ok(self.table(table)?.schema.clone())
    }

    async fn notes(&self, scan: &Scan) -> Result<Vec<String>> {
        Ok(self.table(&scan.table.name)?.notes.clone())
    }

    fn filter_support(&self, scan: &Scan, filter: &Filter) -> Support {
        matching::filter_support(scan, filter)
    }

    fn shape_support(&self, scan: &Scan) -> Support {
        matching::shape_support(scan)
    }

    fn explain(&self, scan: &Scan) -> Result<String> {
        matching::explain(scan)
    }

    async fn begin(&self, request: &Request) -> Result<Box<dyn Reader>> {
        Ok(Box::new(MemoryReader { source: self.clone(), request: request.clone() }))
    }

    async fn native(&self, _: &NativeCall, _: &Request) -> Result<NativeRows> {
        Err(failure::no_native_language(&self.name))
    }
}

struct MemoryReader {
    source: MemorySource,
    request: Request,
}

#[async_trait]
impl Reader for MemoryReader {
    async fn scan(&self, scan: Scan) -> Result<Batches> {
        let source = self.source.clone();
        let (mut feed, batches) =
            Batches::channel(&source.name, &matching::explain(&scan)?, scan.output()?, &self.request);
        tokio::task::spawn_blocking(move || {
            let outcome = source.send(&scan, &mut feed);
            feed.blocking_end(outcome);
        });
        Ok(batches)
    }
}
