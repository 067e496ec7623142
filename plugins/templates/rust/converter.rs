use quern_plugin::{Converter, Result};
use serde::Deserialize;

/// Its fields are the plugin's options.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Plugin {}

fn size(unit: &str) -> Option<f64> {
    match unit {
        "each" => Some(1.0),
        "dozen" => Some(12.0),
        "gross" => Some(144.0),
        _ => None,
    }
}

impl Converter for Plugin {
    fn dimension(&self, unit: &str) -> Option<String> {
        size(unit).map(|_| "count".to_owned())
    }

    /// `None` leaves the units to the next converter.
    fn convert(&self, values: &[f64], from: &str, to: &str) -> Result<Option<Vec<f64>>> {
        let (Some(from), Some(to)) = (size(from), size(to)) else { return Ok(None) };
        Ok(Some(values.iter().map(|value| value * from / to).collect()))
    }
}

quern_plugin::export_converter!(Plugin);
