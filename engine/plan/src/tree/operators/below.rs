//! That a row lies under some others in a hierarchy, at any depth. A circle in the data ends the search.

use serde::{Deserialize, Serialize};

use super::{Expr, Filter};
use crate::error::{Result, invalid};
use crate::schema::ColumnId;
use crate::tree::Plan;
use crate::tree::operator::{Lookup, Operator, Writer};
use crate::tree::wording::Wording;
use crate::tree::wording::names::Number;

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Below {
    /// The column by which a table refers to itself.
    pub parent: String,
    /// They pick the rows at the top.
    pub filters: Vec<Filter>,
}

impl Below {
    fn parent(&self, lookup: Lookup) -> Result<ColumnId> {
        Ok(lookup.schema.find_column(&self.parent, Some(lookup.anchor))?)
    }
}

impl Operator for Below {
    fn sql(&self, writer: &mut dyn Writer) -> Result<String> {
        let (schema, parent) = (writer.lookup().schema, self.parent(writer.lookup())?);
        let key = schema.referred(parent).filter(|key| key.table == parent.table).ok_or_else(|| {
            invalid(format!("`{}` does not refer to its own table", self.parent), "declare that link")
        })?;
        let [key, parent_term] = [key, parent].map(|id| Expr::of_column(schema.column_name(id)));
        let rows = |select, filters| Plan {
            from: schema.table_name(parent.table),
            select,
            filters,
            ..Plan::default()
        };
        let (top, tops) = writer.subquery(&rows(vec![key.clone()], self.filters.clone()))?;
        let (step, steps) = writer.subquery(&rows(vec![key, parent_term.clone()], Vec::new()))?;
        let reached = format!(
            "SELECT {top}.part0 FROM {tops} UNION SELECT {step}.part0 FROM {steps} JOIN above ON {step}.part1 = above.part0"
        );
        let parent = writer.stored(&parent_term)?;
        Ok(format!(
            "coalesce({parent} IN (WITH RECURSIVE above AS ({reached}) SELECT part0 FROM above), FALSE)"
        ))
    }

    fn words(&self, wording: Wording) -> String {
        let table = self.parent(wording.lookup).map_or(wording.subject, |id| id.table);
        let wording = wording.about(table);
        format!(
            "at any level under the {}{}",
            wording.rows(table, Number::One),
            wording.narrowing(&self.filters)
        )
    }

    fn names(&self) -> Vec<&str> {
        self.filters
            .iter()
            .flat_map(|filter| filter.operator().names())
            .chain([self.parent.as_str()])
            .collect()
    }

    fn tables(&self, lookup: Lookup) -> Result<Vec<usize>> {
        Ok(vec![self.parent(lookup)?.table])
    }
}
