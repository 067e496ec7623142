//! Finds the text columns that hold dates or numbers.

use quern_config::datasets::DeclaredType;

use super::naming::is_named_as_code;
use crate::{Column, Dataset, Table, TableProfile, TextContent};

impl Dataset {
    /// The types that a table's text columns should be declared to have. Codes that happen to be digits
    /// stay text, and so do lists and dicts, which text functions can still search.
    pub fn proposed_types(table: &Table, profile: &TableProfile) -> Vec<(String, DeclaredType)> {
        let plain = table
            .columns
            .iter()
            .filter(|column| column.is_plain() && !table.primary_key.contains(&column.name));
        let proposed = |column: &Column| match profile.column(&column.name)?.looks_like? {
            TextContent::Date => Some((column.name.clone(), DeclaredType::Timestamp)),
            TextContent::Number if !is_named_as_code(&column.name) => {
                Some((column.name.clone(), DeclaredType::Number))
            }
            _ => None,
        };
        plain.filter_map(proposed).collect()
    }
}
