//! A table function through which a scan flows once, without being stored.

use std::error::Error as StdError;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use arrow::datatypes::SchemaRef;
use arrow::record_batch::RecordBatch;
use duckdb::core::DataChunkHandle;
use duckdb::vtab::arrow::{record_batch_to_duckdb_data_chunk, to_duckdb_logical_type};
use duckdb::vtab::{BindInfo, InitInfo, TableFunctionInfo, VTab};
use parking_lot::Mutex;
use quern_core::{Error, Result};

use super::{Shared, Workspace};

/// DuckDB's vector size.
const CHUNK_ROWS: usize = 2048;

type Source = Box<dyn Iterator<Item = Result<RecordBatch>> + Send>;

struct Flow {
    schema: SchemaRef,
    shared: Arc<Shared>,
    is_started: AtomicBool,
    /// What is left of the current batch, and the batches to come.
    rest: Mutex<(RecordBatch, Source)>,
}

impl VTab for Flow {
    type InitData = ();
    type BindData = Arc<Self>;

    #[allow(unsafe_code)]
    fn bind(bind: &BindInfo) -> Result<Arc<Self>, Box<dyn StdError>> {
        // SAFETY: `register_stream` is the only registration, its extra info is an `Arc<Flow>`, and
        // DuckDB keeps that for as long as the function exists.
        let flow = unsafe { &*bind.get_extra_info::<Arc<Self>>() };
        for (at, field) in flow.schema.fields().iter().enumerate() {
            bind.add_result_column(&format!("c{at}"), to_duckdb_logical_type(field.data_type())?);
        }
        Ok(flow.clone())
    }

    #[allow(unsafe_code)]
    fn init(init: &InitInfo) -> Result<(), Box<dyn StdError>> {
        // SAFETY: as in `bind`.
        let flow = unsafe { &*init.get_extra_info::<Arc<Self>>() };
        if flow.is_started.swap(true, Ordering::Relaxed) {
            return Err(flow.shared.remember(Error::internal("a stream was read twice")));
        }
        Ok(())
    }

    fn func(call: &TableFunctionInfo<Self>, output: &mut DataChunkHandle) -> Result<(), Box<dyn StdError>> {
        let flow = call.get_bind_data();
        let (batch, source) = &mut *flow.rest.lock();
        while batch.num_rows() == 0 {
            let Some(next) = source.next() else {
                output.set_len(0);
                return Ok(());
            };
            *batch = next.map_err(|error| flow.shared.remember(error))?;
        }
        let rows = batch.num_rows().min(CHUNK_ROWS);
        record_batch_to_duckdb_data_chunk(&batch.slice(0, rows), output)?;
        *batch = batch.slice(rows, batch.num_rows() - rows);
        Ok(())
    }
}

impl Workspace {
    /// Makes `name()` a table of the columns `c0`, `c1` and so on, which can be read once.
    pub(crate) fn register_stream(&self, name: &str, schema: SchemaRef, source: Source) -> Result<()> {
        self.lease.spend();
        let rest = Mutex::new((RecordBatch::new_empty(schema.clone()), source));
        let flow = Arc::new(Flow { schema, shared: self.shared.clone(), is_started: false.into(), rest });
        self.connection
            .register_table_function_with_extra_info::<Flow, _>(name, &flow)
            .map_err(Error::internal)
    }
}
