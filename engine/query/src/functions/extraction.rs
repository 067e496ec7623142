//! Text extractors as SQL functions.

use std::sync::{Arc, OnceLock};

use arrow::array::{Array, ArrayRef, AsArray, StringArray, TimestampMicrosecondArray};
use arrow::datatypes::{DataType as Arrow, TimestampMicrosecondType};
use chrono::DateTime;
use quern_config::PluginUse;
use quern_core::{DataType, Error, Result, Tz};
use quern_host::Kind;

use super::Chain;
use super::keys::once_for_each_text;
use crate::ScalarFunction;

const DATE_EXTRACTOR: &str = "date";

/// Whether the result can depend on the time zone.
pub(crate) fn reads_dates(uses: &[PluginUse]) -> bool {
    uses.iter().any(|using| using.plugin == DATE_EXTRACTOR)
}

pub(super) struct Extractor {
    pub(super) chain: Arc<Chain>,
    pub(super) gives: DataType,
    /// Settled only after the statement is bound.
    pub(super) time_zone: Arc<OnceLock<Tz>>,
}

impl Extractor {
    fn extract(&self, using: &PluginUse, texts: &StringArray) -> Result<ArrayRef> {
        let extract = |using| {
            Ok::<_, Error>(self.chain.counted(texts.len(), || self.chain.plugins.extract(using, texts))?.1)
        };
        let values = extract(using)?;
        let Some(zone) =
            self.time_zone.get().filter(|zone| **zone != Tz::UTC && using.plugin == DATE_EXTRACTOR)
        else {
            return Ok(values);
        };
        // A plugin knows no zones, so it is asked which texts are instants, and those are moved here.
        let mut as_instant = using.clone();
        as_instant.options.insert("as".to_owned(), "instant".into());
        if self.chain.plugins.validate(&as_instant, Kind::Extractor).is_err() {
            return Ok(values);
        }
        let instants = extract(&as_instant)?;
        let local = |micros| {
            Some(
                DateTime::from_timestamp_micros(micros)?
                    .with_timezone(zone)
                    .naive_local()
                    .and_utc()
                    .timestamp_micros(),
            )
        };
        let moved: TimestampMicrosecondArray =
            instants.as_primitive::<TimestampMicrosecondType>().unary_opt(local);
        let merge = || {
            let moved = arrow::compute::cast(&moved, values.data_type())?;
            arrow::compute::kernels::zip::zip(&arrow::compute::is_not_null(&moved)?, &moved, &values)
        };
        merge().map_err(Error::internal)
    }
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
        once_for_each_text(arguments[0].as_string(), |texts| {
            self.chain.uses.iter().try_fold(Arc::new(texts.clone()) as ArrayRef, |values, using| {
                self.extract(
                    using,
                    arrow::compute::cast(&values, &Arrow::Utf8).map_err(Error::internal)?.as_string(),
                )
            })
        })
    }
}
