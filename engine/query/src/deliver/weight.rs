//! What rows will cost in memory as an answer, told from their Arrow form before any is converted.

use arrow::array::ArrayData;
use arrow::record_batch::RecordBatch;
use quern_core::DataType;

/// A list, and its place in a list that grows by doubling.
const ROW_BYTES: usize = 64;
/// A JSON value, with its allocation or its key.
const VALUE_BYTES: usize = 128;
/// The cell, the stored trace on its way to the state, and the reply.
const COPIES: usize = 6;
/// JSON text is parsed, and `1,` becomes a whole value.
const COPIES_OF_JSON: usize = 64;

pub(super) fn weight(batch: &RecordBatch, types: &[DataType]) -> u64 {
    let columns = batch.columns().iter().zip(types).map(|(column, data_type)| {
        let (data, copies) =
            (column.to_data(), if *data_type == DataType::Json { COPIES_OF_JSON } else { COPIES });
        values(&data) * VALUE_BYTES
            + data.get_slice_memory_size().unwrap_or(data.get_buffer_memory_size()) * copies
    });
    (batch.num_rows() * ROW_BYTES + columns.sum::<usize>()) as u64
}

fn values(data: &ArrayData) -> usize {
    data.len() + data.child_data().iter().map(values).sum::<usize>()
}
