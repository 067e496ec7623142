//! Tables that are held in memory, as spreadsheets are.

use std::sync::Arc;

use arrow::record_batch::RecordBatch;
use async_trait::async_trait;
use quern_core::{ColumnSchema, Request, Result, TableRef, TableSchema};

use crate::batches::Feed;
use crate::matching::Sieve;
use crate::{Batches, Reader, Scan, Source, SourceKind, failure};

/// The batches have the schema that [`arrow_schema`](crate::arrow_schema) gives for the columns.
#[derive(Clone, Debug)]
pub struct MemoryTable {
    pub schema: TableSchema,
    pub batches: Vec<RecordBatch>,
}

#[derive(Clone)]
pub struct MemorySource {
    kind: &'static SourceKind,
    name: String,
    tables: Arc<[MemoryTable]>,
}

impl MemorySource {
    pub fn new(kind: &'static SourceKind, name: impl Into<String>, mut tables: Vec<MemoryTable>) -> Self {
        for table in &mut tables {
            table.schema.estimated_rows =
                Some(table.batches.iter().map(|batch| batch.num_rows() as u64).sum());
        }
        Self { kind, name: name.into(), tables: tables.into() }
    }

    pub fn table(&self, name: &TableRef) -> Result<&MemoryTable> {
        let found = self.tables.iter().find(|table| &table.schema.name == name);
        found.ok_or_else(|| failure::unknown_table(name))
    }

    fn scan(self, scan: Scan, request: &Request) -> Result<Batches> {
        Batches::from_thread(self.explain(&scan)?, scan, request, move |scan, _, feed| self.send(scan, feed))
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
    for ColumnSchema { name, data_type, .. } in scan.used_columns() {
        if !now.columns.iter().any(|column| column.name == *name && column.data_type == *data_type) {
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

    fn kind(&self) -> &'static SourceKind {
        self.kind
    }

    async fn tables(&self) -> Result<Vec<TableRef>> {
        Ok(self.tables.iter().map(|table| table.schema.name.clone()).collect())
    }

    async fn describe(&self, table: &TableRef) -> Result<TableSchema> {
        Ok(self.table(table)?.schema.clone())
    }

    async fn begin(&self, request: &Request) -> Result<Box<dyn Reader>> {
        let (source, request) = (self.clone(), request.clone());
        Ok(Box::new(move |scan| source.clone().scan(scan, &request)))
    }
}
