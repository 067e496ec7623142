//! A column, or a field inside one.

use serde::{Deserialize, Serialize};

use super::Expr;
use crate::error::Result;
use crate::schema::ColumnId;
use crate::tree::operator::{Lookup, Operator, Writer};
use crate::tree::wording::{Wording, spaced};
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
    pub(crate) fn id(&self, Lookup { schema, anchor }: Lookup) -> Result<ColumnId> {
        let near = self.table.as_ref().map_or(Ok(anchor), |table| schema.find_table(table))?;
        Ok(schema.find_column(&self.name, Some(near))?)
    }
}

impl Operator for NamedColumn {
    fn sql(&self, writer: &mut dyn Writer) -> Result<String> {
        writer.column(self.id(writer.lookup())?)
    }

    fn words(&self, wording: Wording) -> String {
        let Ok(id) = self.id(wording.lookup) else { return self.name.clone() };
        let schema = wording.lookup.schema;
        let is_measured = schema.tables[id.table].measures.is_some_and(|long| long.value == id.column);
        let mut filters = wording.narrowed.iter().chain(&wording.plan.filters).filter(|_| is_measured);
        let measure = filters.find_map(|filter| wording.measure_named(filter));
        let mut name = spaced(&measure.unwrap_or_else(|| schema.column(id).name()));
        // The unit is told with the figure.
        let unit = schema.column(id).unit.as_ref().map(|unit| format!(" {}", spaced(unit)));
        name.truncate(unit.and_then(|unit| name.strip_suffix(&unit)).map_or(name.len(), str::len));
        let table = wording.table(id.table);
        let is_told =
            wording.owner == Some(id.table) || is_measured || name.contains(table.trim_end_matches('s'));
        if is_told { name } else { format!("{table} {name}") }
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
        Some(lookup.schema.column(self.id(lookup).ok()?).name())
    }
}
