//! A row of a table, which has no value and can only be counted.

use serde::{Deserialize, Serialize};

use super::{Aggregate, Expr};
use crate::error::{Result, invalid};
use crate::tree::operator::{Lookup, Operator, Writer};
use crate::tree::wording::Wording;
use crate::tree::wording::names::Number;

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TableRow {
    /// When it is not the plan's own.
    pub table: Option<String>,
}

impl Default for Expr {
    fn default() -> Self {
        TableRow::default().into()
    }
}

impl Expr {
    pub fn count(table: impl Into<String>) -> Self {
        Self::from(TableRow { table: Some(table.into()) }).aggregated(Aggregate::Count)
    }
}

impl Operator for TableRow {
    fn sql(&self, _: &mut dyn Writer) -> Result<String> {
        Err(invalid("a term names no column", "give it a `column`, a `metric`, or `aggregate: count`"))
    }

    fn words(&self, wording: Wording) -> String {
        let table = self.tables(wording.lookup).map_or(wording.subject, |tables| tables[0]);
        wording.rows(table, Number::One)
    }

    fn names(&self) -> Vec<&str> {
        self.table.as_deref().into_iter().collect()
    }

    fn tables(&self, Lookup { schema, anchor, .. }: Lookup) -> Result<Vec<usize>> {
        Ok(vec![self.table.as_ref().map_or(Ok(anchor), |table| schema.find_table(table))?])
    }
}
