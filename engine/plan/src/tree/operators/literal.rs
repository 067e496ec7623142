//! A number, a text or a truth value. It is bound, and never written into the SQL.

use quern_core::Value;
use quern_core::wording::as_text;
use serde::{Deserialize, Serialize};
use serde_json::Value as Json;

use crate::error::{Result, invalid};
use crate::tree::operator::{Lookup, Operator, Writer};
use crate::tree::wording::Wording;
use crate::values::ValueKind;

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Literal(pub Json);

impl Operator for Literal {
    fn sql(&self, writer: &mut dyn Writer) -> Result<String> {
        if self.kind(writer.lookup()) == ValueKind::Other {
            return Err(invalid(format!("{} is no literal", self.0), "give a number, a text, true or false"));
        }
        Ok(writer.bind(Value::from_json(&self.0)))
    }

    fn words(&self, _: Wording) -> String {
        as_text(&self.0)
    }

    fn kind(&self, _: Lookup) -> ValueKind {
        match self.0 {
            Json::Number(_) => ValueKind::Number,
            Json::String(_) => ValueKind::Text,
            Json::Bool(_) => ValueKind::Flag,
            _ => ValueKind::Other,
        }
    }
}
