//! Key normalisers as SQL functions.

use std::sync::Arc;

use ahash::AHashMap;
use arrow::array::{Array, ArrayRef, AsArray, ListBuilder, StringArray, StringBuilder, UInt32Array};
use itertools::Itertools;
use quern_core::{DataType, Error, Result};

use super::Chain;
use crate::ScalarFunction;
use crate::syntax::{Expr, build};

/// A key that cannot be read is compared as its own text after a mark, so it never becomes null. Under one
/// mark the same texts are equal, and under two they are not.
pub(crate) const MARKS: [&str; 2] = ["\u{fffd}", "\u{fffc}"];

pub(crate) const FIRST_OF_EACH: &str = "quern_first_of_each";

/// A normaliser as one side of a comparison calls it.
#[derive(Clone)]
pub(crate) struct KeyCall {
    pub(crate) chain: Arc<Chain>,
    /// A key that a store holds as the double 7.0 is the key 7.
    pub(crate) is_double: bool,
    /// One of [`MARKS`]. With none, a key that cannot be read is null.
    pub(crate) mark: Option<&'static str>,
}

impl KeyCall {
    pub(crate) fn around(&self, value: Expr) -> Expr {
        let mut text = build::cast(value, "VARCHAR");
        if self.is_double {
            text = build::call("regexp_replace", vec![text, build::text(r"\.0$"), build::text("")]);
        }
        build::call(&self.chain.function, [text].into_iter().chain(self.mark.map(build::text)).collect())
    }
}

/// For the first side of a comparison, and the second.
pub(crate) type KeyCalls = [KeyCall; 2];

/// Keys that cannot be read are then equal where their texts are.
pub(crate) fn marked_alike(calls: KeyCalls) -> KeyCalls {
    calls.map(|call| KeyCall { mark: Some(MARKS[0]), ..call })
}

/// A key as it is compared.
pub(crate) fn compared(call: Option<&KeyCall>, value: Expr) -> Expr {
    match call {
        Some(call) => call.around(value),
        None => value,
    }
}

pub(super) fn normalizer(chain: Arc<Chain>) -> ScalarFunction {
    let name = chain.function.clone();
    key_function(&name, move |keys| chain.counted(keys.len(), || chain.plugins.normalize(&chain.uses, keys)))
}

pub(super) fn text_list() -> DataType {
    DataType::List(Box::new(DataType::Text))
}

/// Of a list of spellings, those whose key in the second list is new.
pub(crate) fn first_of_each() -> ScalarFunction {
    ScalarFunction::new(FIRST_OF_EACH, vec![vec![text_list(); 2]], text_list(), |arguments| {
        let mut lists = ListBuilder::new(StringBuilder::new());
        let [spellings, keys] = [0, 1].map(|at| arguments[at].as_list::<i32>().iter());
        for row in spellings.zip(keys).map(|(spellings, keys)| spellings.zip(keys)) {
            lists.append_option(row.as_ref().map(|(spellings, keys)| {
                let pairs = spellings.as_string::<i32>().iter().zip(keys.as_string::<i32>());
                pairs.unique_by(|(_, key)| *key).map(|(spelling, _)| spelling)
            }));
        }
        Ok(Arc::new(lists.finish()))
    })
}

/// Gives the key of each text of the first argument. Where it has none, a second argument is its mark.
pub(super) fn key_function(
    name: &str,
    keys_of: impl Fn(&StringArray) -> Result<StringArray> + Send + Sync + 'static,
) -> ScalarFunction {
    let signatures = vec![vec![DataType::Text], vec![DataType::Text; 2]];
    ScalarFunction::new(name, signatures, DataType::Text, move |arguments| {
        let mark = arguments.get(1).and_then(|marks| marks.as_string::<i32>().iter().flatten().next());
        once_for_each_text(arguments[0].as_string(), |texts| {
            let keys = keys_of(texts)?;
            let Some(mark) = mark.filter(|_| keys.null_count() > texts.null_count()) else {
                return Ok(Arc::new(keys));
            };
            let marked = keys.iter().zip(texts).map(|(key, text)| match key {
                Some(key) => Some(key.to_owned()),
                None => Some(format!("{mark}{}", text?)),
            });
            Ok(Arc::new(marked.collect::<StringArray>()))
        })
    })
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
