//! An expression with conditions of its own. Its aggregates read only the rows that meet them, and a
//! plain value is null on the others.

use serde::{Deserialize, Serialize};

use super::{Expr, Filter};
use crate::error::Result;
use crate::tree::operator::{Lookup, Operator, Writer};
use crate::tree::wording::names::Number;
use crate::tree::wording::{Style, Wording};

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Filtered {
    pub of: Box<Expr>,
    pub filters: Vec<Filter>,
}

impl Operator for Filtered {
    fn sql(&self, writer: &mut dyn Writer) -> Result<String> {
        if let Some(extent) = writer.extent().filter(|_| self.of.is_measure()) {
            extent.filters.extend(self.filters.iter().cloned());
            return writer.stored(&self.of);
        }
        let tests = writer.joined(&self.filters, " AND ")?;
        Ok(format!("CASE WHEN {tests} THEN {} END", writer.stored(&self.of)?))
    }

    fn words(&self, wording: Wording) -> String {
        let text = Wording { narrowed: &self.filters, ..wording }.operand(&self.of);
        let table = wording.grain(&self.of);
        let (rows, tests) =
            (wording.rows(table, Number::Many), wording.about(table).narrowing(&self.filters));
        match *self.of {
            _ if tests.is_empty() || wording.style == Style::Header => text + &tests,
            Expr::AggregateCall(_) => text + &tests,
            _ => format!("{text} (only of {rows}{tests})"),
        }
    }

    fn operands(&self) -> Vec<&Expr> {
        vec![&self.of]
    }

    fn conditions(&self) -> &[Filter] {
        &self.filters
    }

    fn is_additive(&self, lookup: Lookup) -> bool {
        self.of.operator().is_additive(lookup)
    }

    /// Its conditions reach other tables as any filter does.
    fn tables(&self, lookup: Lookup) -> Result<Vec<usize>> {
        lookup.tables(&self.of)
    }
}
