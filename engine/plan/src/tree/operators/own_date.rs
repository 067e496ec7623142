//! The date of whichever rows an aggregate reads, so that one period reaches several fact tables.

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use crate::error::{Result, invalid};
use crate::routes::Leaning;
use crate::schema::ColumnId;
use crate::tree::operator::{Lookup, Operator, Writer};
use crate::tree::wording::Wording;
use crate::values::ValueKind;

/// Each aggregate takes its metric's date, or else the nearest of these columns that its rows have one value of.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct OwnDate(pub Vec<String>);

impl OwnDate {
    pub(crate) fn id(&self, Lookup { schema, anchor, fact }: Lookup) -> Result<ColumnId> {
        let columns: Vec<_> =
            self.0.iter().map(|name| schema.find_column(name, Some(anchor))).try_collect()?;
        let Some(fact) = fact else {
            return columns
                .first()
                .copied()
                .ok_or_else(|| invalid("`own_date` is empty", "list its columns"));
        };
        let leaning = Leaning::default();
        let reached = columns.into_iter().filter(|id| schema.fixes(fact.table, &[id.table], &leaning));
        let nearest = reached.min_by_key(|id| schema.routes(fact.table, id.table, &leaning)[0].len());
        fact.date.or(nearest).ok_or_else(|| {
            let problem =
                format!("the period does not reach {}, which has no date", schema.table_name(fact.table));
            invalid(problem, "declare the table's `date`, or ask for its figure apart")
        })
    }
}

impl Operator for OwnDate {
    fn sql(&self, writer: &mut dyn Writer) -> Result<String> {
        let lookup = writer.lookup();
        let fact = lookup.fact.ok_or_else(|| invalid("`own_date` dates no aggregate", "name one column"))?;
        let (id, schema) = (self.id(lookup)?, lookup.schema);
        writer.assume(format!(
            "rows of {} are dated by {}",
            schema.table_name(fact.table),
            schema.column_name(id)
        ));
        writer.column(id)
    }

    fn words(&self, _: Wording) -> String {
        "date".to_owned()
    }

    fn names(&self) -> Vec<&str> {
        self.0.iter().map(String::as_str).collect()
    }

    fn tables(&self, lookup: Lookup) -> Result<Vec<usize>> {
        Ok(vec![if lookup.fact.is_some() { self.id(lookup)?.table } else { lookup.anchor }])
    }

    fn kind(&self, lookup: Lookup) -> ValueKind {
        self.id(lookup).map_or(ValueKind::Other, |id| lookup.schema.column(id).kind())
    }
}
