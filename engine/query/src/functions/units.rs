//! `convert_unit(value, from, to)`.

use std::sync::Arc;

use arrow::array::{AsArray, Float64Array};
use arrow::datatypes::Float64Type;
use itertools::{Itertools, izip};
use quern_core::DataType;
use quern_host::Plugins;

use crate::ScalarFunction;

pub(crate) const NAME: &str = "convert_unit";

pub(crate) fn converter(plugins: Plugins) -> ScalarFunction {
    let signatures = vec![vec![DataType::Double, DataType::Text, DataType::Text]];
    ScalarFunction::new(NAME, signatures, DataType::Double, move |arguments| {
        let values = arguments[0].as_primitive::<Float64Type>();
        let rows = izip!(0.., values, arguments[1].as_string::<i32>(), arguments[2].as_string::<i32>());
        let by_units =
            rows.filter_map(|(row, value, from, to)| Some(((from?, to?), (row, value?)))).into_group_map();
        let mut converted = vec![None; values.len()];
        for ((from, to), rows) in by_units {
            let given: Float64Array = rows.iter().map(|(_, value)| Some(*value)).collect();
            for ((row, _), value) in rows.into_iter().zip(&plugins.convert(&given, from, to)?) {
                converted[row] = value;
            }
        }
        Ok(Arc::new(Float64Array::from(converted)))
    })
}
