//! A number, a text or a truth value. It is bound, and never written into the SQL.

use super::*;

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
