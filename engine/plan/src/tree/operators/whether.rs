//! Yes or no: whether a condition on aggregates holds.

use serde::{Deserialize, Serialize};

use super::{Expr, Filter};
use crate::error::Result;
use crate::tree::operator::{Lookup, Operator, Writer};
use crate::tree::wording::{Style, Wording};
use crate::values::ValueKind;

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Whether(pub Box<Filter>);

impl Operator for Whether {
    fn sql(&self, writer: &mut dyn Writer) -> Result<String> {
        // "Was it under 5?" is true of no sales.
        writer.extent().into_iter().for_each(|extent| extent.is_zero_for_none = true);
        Ok(format!("({})", writer.condition(&self.0)?))
    }

    fn words(&self, wording: Wording) -> String {
        let test = self.0.operator().words(wording);
        match test.split_once(' ') {
            _ if wording.style == Style::Header => "answer".to_owned(),
            Some(("with", rows)) if let Some(rows) = rows.strip_prefix("more than 0 ") => {
                format!("answer to whether there are {rows}")
            }
            Some(("with", rows)) => format!("answer to whether there are {rows}"),
            _ => format!("answer to whether the {}", test.trim_start_matches("whose ")),
        }
    }

    fn operands(&self) -> Vec<&Expr> {
        self.0.terms()
    }

    fn names(&self) -> Vec<&str> {
        self.0.operator().names()
    }

    fn support(&self) -> Vec<Expr> {
        self.0.terms().into_iter().filter(|term| term.is_measure()).cloned().collect()
    }

    fn kind(&self, _: Lookup) -> ValueKind {
        ValueKind::Flag
    }
}
