//! Key normalisers as SQL functions.

use std::sync::Arc;

use ahash::AHashMap;
use arrow::array::{Array, ArrayRef, AsArray, StringArray, UInt32Array};
use quern_core::{DataType, Error, Result};

use super::Chain;
use crate::ScalarFunction;
use crate::syntax::{Node, build};

/// A normaliser as one side of a comparison calls it.
#[derive(Clone)]
pub(crate) struct KeyCall {
    pub(crate) chain: Arc<Chain>,
    /// A key that a store holds as the double 7.0 is the key 7.
    pub(super) is_double: bool,
}

impl KeyCall {
    pub(crate) fn around(&self, value: Node) -> Node {
        let mut text = build::cast(value, "VARCHAR");
        if self.is_double {
            text = build::call("regexp_replace", vec![text, build::text(r"\.0$"), build::text("")]);
        }
        build::call(&self.chain.function, vec![text])
    }
}

/// For the first side of a comparison, and the second.
pub(crate) struct KeyCalls(pub(crate) [KeyCall; 2]);

impl KeyCalls {
    pub(crate) fn around(&self, side: usize, value: Node) -> Node {
        self.0[side].around(value)
    }
}

/// A key as it is compared.
pub(crate) fn compared(call: Option<&KeyCall>, value: Node) -> Node {
    match call {
        Some(call) => call.around(value),
        None => value,
    }
}

pub(super) struct Normalizer(Arc<Chain>);

impl Normalizer {
    pub(super) fn new(chain: Arc<Chain>) -> Self {
        Self(chain)
    }
}

impl ScalarFunction for Normalizer {
    fn name(&self) -> &str {
        &self.0.function
    }

    fn signatures(&self) -> Vec<Vec<DataType>> {
        vec![vec![DataType::Text]]
    }

    fn returns(&self) -> DataType {
        DataType::Text
    }

    fn call(&self, arguments: &[ArrayRef]) -> Result<ArrayRef> {
        let chain = &self.0;
        once_for_each_text(arguments[0].as_string(), |keys| {
            Ok(Arc::new(chain.counted(keys.len(), || chain.plugins.normalize(&chain.uses, keys))?))
        })
    }
}

/// Shows `compute` each distinct text of a batch once.
pub(super) fn once_for_each_text(
    texts: &StringArray,
    compute: impl FnOnce(&StringArray) -> Result<ArrayRef>,
) -> Result<ArrayRef> {
    let mut distinct = Vec::with_capacity(texts.len());
    let mut seen = AHashMap::with_capacity(texts.len());
    let mut place_of = |text| {
        *seen.entry(text).or_insert_with(|| {
            distinct.push(text);
            distinct.len() as u32 - 1
        })
    };
    let places: UInt32Array = texts.iter().map(|text| text.map(&mut place_of)).collect();
    if distinct.len() == texts.len() {
        return compute(texts);
    }
    let computed = compute(&StringArray::from(distinct))?;
    arrow::compute::take(&computed, &places, None).map_err(Error::internal)
}
