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

/// The time zone is settled only after the statement is bound.
pub(super) fn extractor(chain: Arc<Chain>, time_zone: Arc<OnceLock<Tz>>) -> ScalarFunction {
    let (name, gives) = (chain.function.clone(), chain.gives.clone());
    ScalarFunction::new(&name, vec![vec![DataType::Text]], gives, move |arguments| {
        once_for_each_text(arguments[0].as_string(), |texts| {
            chain.uses.iter().try_fold(Arc::new(texts.clone()) as ArrayRef, |values, using| {
                let texts = arrow::compute::cast(&values, &Arrow::Utf8).map_err(Error::internal)?;
                extract(&chain, using, texts.as_string(), time_zone.get())
            })
        })
    })
}

fn extract(chain: &Chain, using: &PluginUse, texts: &StringArray, zone: Option<&Tz>) -> Result<ArrayRef> {
    let extract =
        |using| Ok::<_, Error>(chain.counted(texts.len(), || chain.plugins.extract(using, texts))?.1);
    let values = extract(using)?;
    let Some(zone) = zone.filter(|zone| **zone != Tz::UTC && using.plugin == DATE_EXTRACTOR) else {
        return Ok(values);
    };
    // A plugin knows no zones, so it is asked which texts are instants, and those are moved here.
    let mut as_instant = using.clone();
    as_instant.options.insert("as".to_owned(), "instant".into());
    if chain.plugins.validate(&as_instant, Kind::Extractor).is_err() {
        return Ok(values);
    }
    let instants = extract(&as_instant)?;
    let local = |micros| {
        let instant = DateTime::from_timestamp_micros(micros)?;
        Some(instant.with_timezone(zone).naive_local().and_utc().timestamp_micros())
    };
    let moved: TimestampMicrosecondArray =
        instants.as_primitive::<TimestampMicrosecondType>().unary_opt(local);
    let merge = || {
        let moved = arrow::compute::cast(&moved, values.data_type())?;
        arrow::compute::kernels::zip::zip(&arrow::compute::is_not_null(&moved)?, &moved, &values)
    };
    merge().map_err(Error::internal)
}
