//! Cuts Arrow text columns into the batches that cross the sandbox, and joins the replies.

use arrow::array::{Array, BooleanBufferBuilder, StringArray};
use arrow::buffer::{NullBuffer, OffsetBuffer};

const MOST_TEXTS: usize = 8192;
/// Keeps a batch of long texts well inside a call's time and memory.
const MOST_BYTES: usize = 512 << 10;

/// Texts laid end to end.
#[derive(Default)]
pub(crate) struct PackedTexts {
    pub bytes: Vec<u8>,
    pub ends: Vec<u32>,
}

/// The column's texts in order, without its nulls.
pub(crate) fn batches(column: &StringArray) -> impl Iterator<Item = PackedTexts> {
    let offsets = column.value_offsets();
    let mut row = 0;
    std::iter::from_fn(move || {
        let (first, start) = (row, offsets[row]);
        let window = &offsets[first + 1..offsets.len().min(first + 1 + MOST_TEXTS)];
        let fitting = window.partition_point(|end| (end - start) as usize <= MOST_BYTES);
        let ends = window.get(..fitting.max(1))?;
        row += ends.len();
        if column.null_count() == 0 {
            let bytes = column.value_data()[start as usize..offsets[row] as usize].to_vec();
            return Some(PackedTexts { bytes, ends: ends.iter().map(|end| (end - start) as u32).collect() });
        }
        let mut batch = PackedTexts::default();
        for row in (first..row).filter(|row| column.is_valid(*row)) {
            batch.bytes.extend_from_slice(column.value(row).as_bytes());
            batch.ends.push(batch.bytes.len() as u32);
        }
        Some(batch)
    })
    .filter(|batch| !batch.ends.is_empty())
}

/// Collects a normaliser's replies, trusting nothing about them.
pub(crate) struct NormalizedKeys {
    bytes: Vec<u8>,
    offsets: Vec<i32>,
    missing: Vec<usize>,
}

impl NormalizedKeys {
    pub(crate) fn for_keys(keys: &StringArray) -> Self {
        let mut offsets = Vec::with_capacity(keys.len() + 1);
        offsets.push(0);
        Self { bytes: Vec::new(), offsets, missing: Vec::new() }
    }

    pub(crate) fn append(&mut self, keys: &PackedTexts, missing: &[u32]) -> Result<(), &'static str> {
        if !keys.ends.is_sorted() || keys.ends.last().map_or(0, |end| *end as usize) != keys.bytes.len() {
            return Err("returned texts whose ends do not match their bytes");
        }
        if missing.iter().any(|position| *position as usize >= keys.ends.len()) {
            return Err("marked a key as missing that is not in the batch");
        }
        if i32::try_from(self.bytes.len() + keys.bytes.len()).is_err() {
            return Err("returned more than 2 GiB of keys");
        }
        let (rows_before, bytes_before) = (self.offsets.len() - 1, self.bytes.len() as i32);
        self.missing.extend(missing.iter().map(|position| rows_before + *position as usize));
        self.offsets.extend(keys.ends.iter().map(|end| bytes_before + *end as i32));
        self.bytes.extend_from_slice(&keys.bytes);
        Ok(())
    }

    /// Puts the nulls of `given` back in their places.
    pub(crate) fn finish(self, given: &StringArray) -> Result<StringArray, &'static str> {
        let nulls = (!self.missing.is_empty()).then(|| {
            let mut present = BooleanBufferBuilder::new(0);
            present.append_n(self.offsets.len() - 1, true);
            self.missing.iter().for_each(|row| present.set_bit(*row, false));
            NullBuffer::new(present.finish())
        });
        let keys = StringArray::try_new(OffsetBuffer::new(self.offsets.into()), self.bytes.into(), nulls)
            .map_err(|_| "returned keys that are not UTF-8")?;
        if given.null_count() == 0 {
            return Ok(keys);
        }
        let mut keys = keys.iter();
        Ok(given.iter().map(|key| key.and_then(|_| keys.next().flatten())).collect())
    }
}
