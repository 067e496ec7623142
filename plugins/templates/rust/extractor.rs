use quern_plugin::{Extractor, Value, ValueType};
use serde::Deserialize;

/// Its fields are the plugin's options.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Plugin {}

impl Extractor for Plugin {
    fn result_type(&self) -> ValueType {
        ValueType::Integer
    }

    /// The number after a `#`. `None` is a text that holds no value, which Quern counts.
    fn extract(&self, text: &str) -> Option<Value> {
        let (_, after) = text.split_once('#')?;
        let digits = after.split(|character: char| !character.is_ascii_digit()).next()?;
        digits.parse().ok().map(Value::Integer)
    }
}

quern_plugin::export_extractor!(Plugin);
