//! Finds the text columns that hold dates or numbers.

use quern_config::datasets::DeclaredType;

use super::naming::is_named_as_code;
use crate::{Column, Dataset, Table, TableProfile, TextContent};

impl Dataset {
    /// The types that a table's text columns should be declared to have. Codes that happen to be digits
    /// stay text, and so do lists and dicts, which text functions can still search.
    pub fn proposed_types(table: &Table, profile: &TableProfile) -> Vec<(String, DeclaredType)> {
        let may_change = |column: &&Column| column.is_plain() && !table.primary_key.contains(&column.name);
        let proposed = |Column { name, .. }: &Column| match profile.column(name)?.looks_like? {
            TextContent::Date => Some((name.clone(), DeclaredType::Timestamp)),
            TextContent::Number if !is_named_as_code(name) => Some((name.clone(), DeclaredType::Number)),
            _ => None,
        };
        table.columns.iter().filter(may_change).filter_map(proposed).collect()
    }
}
