//! Reads JSON, or a Python literal such as `{'wifi': u'free', 'lot': True}`, held in a string.

mod parse;

use quern_plugin::{Extractor, Value, ValueType};
use serde::Deserialize;

use crate::parse::Node;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Literal {
    #[serde(rename = "as")]
    result: Output,
    /// Keys and list positions parted by dots, such as `parking.0`.
    path: String,
    /// With `as: list`, parts a text that is no literal, such as `Bars, Cafes`.
    separator: Option<String>,
}

#[derive(Clone, Copy, Default, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Output {
    #[default]
    Json,
    List,
    Text,
    Integer,
    Double,
    Boolean,
}

/// A string along the path may itself hold a literal, as happens when a dict is saved twice.
fn child(node: Node, step: &str) -> Option<Node> {
    match node {
        Node::Map(entries) => entries.into_iter().rfind(|(key, _)| key == step).map(|(_, value)| value),
        Node::List(items) => items.into_iter().nth(step.parse().ok()?),
        Node::Text(text) => child(parse::whole(&text)?, step),
        _ => None,
    }
}

impl Literal {
    fn split(&self, text: &str) -> Option<Value> {
        let separator =
            self.separator.as_deref().filter(|it| self.result == Output::List && !it.is_empty())?;
        let is_broken_literal = text.trim_start().starts_with(['[', '{']);
        let items = text.split(separator).map(str::trim).filter(|item| !item.is_empty());
        (!is_broken_literal).then(|| Value::TextList(items.map(str::to_owned).collect()))
    }

    fn typed(&self, node: Node) -> Option<Value> {
        Some(match (self.result, node) {
            (Output::Json, node) => Value::Json(node.to_json()),
            (_, Node::Null) => return None,
            (Output::Text, node) => Value::Text(node.into_text()),
            (Output::List, Node::List(items)) => {
                Value::TextList(items.into_iter().map(Node::into_text).collect())
            }
            (Output::Integer, Node::Number(digits)) => Value::Integer(digits.parse().ok()?),
            (Output::Double, Node::Number(digits)) => Value::Double(digits.parse().ok()?),
            (Output::Boolean, Node::Boolean(flag)) => Value::Boolean(flag),
            (Output::List, Node::Number(digits)) => return self.split(&digits),
            (_, Node::Text(text)) => {
                return parse::whole(&text).map_or_else(|| self.split(&text), |it| self.typed(it));
            }
            _ => return None,
        })
    }
}

impl Extractor for Literal {
    fn result_type(&self) -> ValueType {
        match self.result {
            Output::Json => ValueType::Json,
            Output::List => ValueType::TextList,
            Output::Text => ValueType::Text,
            Output::Integer => ValueType::Integer,
            Output::Double => ValueType::Double,
            Output::Boolean => ValueType::Boolean,
        }
    }

    fn extract(&self, text: &str) -> Option<Value> {
        match parse::whole(text) {
            Some(root) => {
                self.typed(self.path.split('.').filter(|step| !step.is_empty()).try_fold(root, child)?)
            }
            None if self.path.is_empty() => self.split(text),
            None => None,
        }
    }
}

quern_plugin::export_extractor!(Literal);
