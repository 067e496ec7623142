//! Extracts what a regular expression matches: its first group that took part, or else the whole match.

use quern_plugin::{Extractor, Value, ValueType};
use regex::{Captures, Regex};
use serde::{Deserialize, Deserializer, de};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Pattern {
    #[serde(deserialize_with = "compiled")]
    pattern: Regex,
    #[serde(default, rename = "as")]
    result: Output,
}

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Output {
    #[default]
    Text,
    Integer,
    Double,
    /// Whether the pattern matches at all.
    Boolean,
    /// Every match.
    List,
}

fn compiled<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Regex, D::Error> {
    Regex::new(&String::deserialize(deserializer)?).map_err(de::Error::custom)
}

fn wanted<'a>(found: &Captures<'a>) -> Option<&'a str> {
    let groups_start = usize::from(found.len() > 1);
    found.iter().skip(groups_start).flatten().next().map(|group| group.as_str())
}

impl Extractor for Pattern {
    fn result_type(&self) -> ValueType {
        match self.result {
            Output::Text => ValueType::Text,
            Output::Integer => ValueType::Integer,
            Output::Double => ValueType::Double,
            Output::Boolean => ValueType::Boolean,
            Output::List => ValueType::TextList,
        }
    }

    fn extract(&self, text: &str) -> Option<Value> {
        let first = || wanted(&self.pattern.captures(text)?);
        Some(match self.result {
            Output::Text => Value::Text(first()?.to_owned()),
            Output::Integer => Value::Integer(first()?.trim().parse().ok()?),
            Output::Double => Value::Double(first()?.trim().parse().ok().filter(|it: &f64| it.is_finite())?),
            Output::Boolean => Value::Boolean(self.pattern.is_match(text)),
            Output::List => {
                let all = self.pattern.captures_iter(text).filter_map(|found| wanted(&found));
                Value::TextList(all.map(str::to_owned).collect())
            }
        })
    }
}

quern_plugin::export_extractor!(Pattern);
