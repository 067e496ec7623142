//! That a row has at least one linked row of a table which meets some conditions.

use serde::{Deserialize, Serialize};

use super::Filter;
use crate::error::Result;
use crate::tree::operator::{Lookup, Operator, Writer};
use crate::tree::wording::Wording;

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Has {
    pub table: String,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub filters: Vec<Filter>,
}

impl Filter {
    pub fn has(table: String, filters: Vec<Self>) -> Self {
        Has { table, filters }.into()
    }
}

impl Operator for Has {
    fn sql(&self, writer: &mut dyn Writer) -> Result<String> {
        writer.exists(writer.lookup().schema.find_table(&self.table)?, &self.filters)
    }

    fn words(&self, wording: Wording) -> String {
        wording.has(self, false)
    }

    fn names(&self) -> Vec<&str> {
        let inside = self.filters.iter().flat_map(|filter| filter.operator().names());
        [self.table.as_str()].into_iter().chain(inside).collect()
    }

    fn tables(&self, lookup: Lookup) -> Result<Vec<usize>> {
        Ok(vec![lookup.anchor])
    }
}
