//! Text extractors as SQL functions.

use std::sync::Arc;

use arrow::array::{Array, ArrayRef, AsArray};
use arrow::datatypes::DataType as Arrow;
use quern_core::{DataType, Error, Result};

use super::Chain;
use super::keys::once_for_each_text;
use crate::ScalarFunction;

pub(super) struct Extractor {
    pub(super) chain: Arc<Chain>,
    pub(super) gives: DataType,
}

impl ScalarFunction for Extractor {
    fn name(&self) -> &str {
        &self.chain.function
    }

    fn signatures(&self) -> Vec<Vec<DataType>> {
        vec![vec![DataType::Text]]
    }

    fn returns(&self) -> DataType {
        self.gives.clone()
    }

    fn call(&self, arguments: &[ArrayRef]) -> Result<ArrayRef> {
        let chain = &self.chain;
        once_for_each_text(arguments[0].as_string(), |texts| {
            chain.uses.iter().try_fold(Arc::new(texts.clone()) as ArrayRef, |values, using| {
                let texts = arrow::compute::cast(&values, &Arrow::Utf8).map_err(Error::internal)?;
                Ok(chain.counted(texts.len(), || chain.plugins.extract(using, texts.as_string()))?.1)
            })
        })
    }
}
