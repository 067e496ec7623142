//! A column, or a field inside one.

use quern_core::words::split_identifier;
use serde::{Deserialize, Serialize};

use super::Expr;
use crate::error::Result;
use crate::schema::ColumnId;
use crate::tree::operator::{Lookup, Operator, Writer};
use crate::tree::wording::Wording;
use crate::tree::wording::names::Number;
use crate::values::ValueKind;

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct NamedColumn {
    pub name: String,
    /// The table whose column a bare name means, when that is not the plan's own.
    pub table: Option<String>,
}

impl Expr {
    pub fn of_column(name: impl Into<String>) -> Self {
        NamedColumn { name: name.into(), table: None }.into()
    }
}

impl NamedColumn {
    pub(crate) fn id(&self, Lookup { schema, anchor, .. }: Lookup) -> Result<ColumnId> {
        let near = self.table.as_ref().map_or(Ok(anchor), |table| schema.find_table(table))?;
        Ok(schema.find_column(&self.name, Some(near))?)
    }
}

impl Operator for NamedColumn {
    fn sql(&self, writer: &mut dyn Writer) -> Result<String> {
        writer.column(self.id(writer.lookup())?)
    }

    fn words(&self, wording: Wording) -> String {
        self.id(wording.lookup).map_or_else(|_| self.name.clone(), |id| wording.column(id))
    }

    fn names(&self) -> Vec<&str> {
        [self.name.as_str()].into_iter().chain(self.table.as_deref()).collect()
    }

    fn tables(&self, lookup: Lookup) -> Result<Vec<usize>> {
        Ok(vec![self.id(lookup)?.table])
    }

    fn kind(&self, lookup: Lookup) -> ValueKind {
        self.id(lookup).map_or(ValueKind::Other, |id| lookup.schema.column(id).kind())
    }

    fn unit(&self, lookup: Lookup) -> Option<String> {
        lookup.schema.column(self.id(lookup).ok()?).unit.clone()
    }

    fn header(&self, lookup: Lookup) -> Option<String> {
        let (Lookup { schema, anchor, .. }, id) = (lookup, self.id(lookup).ok()?);
        let role = schema.tables[id.table].role.filter(|_| id.table != anchor);
        let role = role.map(|_| split_identifier(&schema.noun(id.table, Number::One).replace("'s", "")));
        Some([role.unwrap_or_default(), vec![schema.column(id).name()]].concat().join("_"))
    }
}
