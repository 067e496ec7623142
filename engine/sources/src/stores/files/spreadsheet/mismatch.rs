//! What each file of a stack reads well alone, and would give wrong figures together.

use std::collections::HashMap;
use std::path::Path;

use itertools::Itertools;
use quern_core::{Error, ErrorCode, Result};
use quern_sheets::{Scale, SheetTable};

use super::main_table::{StackedFile, header};
use crate::stores::files::job_of;

/// Why a column cannot be read, if two parts have its numbers in different units. Each part follows its place.
pub(super) fn of_units(column: &str, parts: &[(String, SheetTable)]) -> Option<Error> {
    let scales = parts.iter().flat_map(|(place, part)| {
        let own = part.scales.iter().filter(|(name, _)| name.to_lowercase() == column.to_lowercase());
        own.map(move |(_, scale)| (place, scale))
    });
    let distinct = scales.unique_by(|(_, scale)| *scale).collect_vec();
    let (one, other) = distinct.iter().tuple_combinations().find(|(one, other)| !agree(one.1, other.1))?;
    let [one, other] = [one, other].map(|(place, scale)| match scale {
        Scale::Bare => format!("plain numbers in {place}"),
        Scale::Implied(unit) | Scale::Stated(unit) => format!("`{unit}` in {place}"),
    });
    let message =
        format!("column `{column}`: its values have different units or currencies: {one}, and {other}");
    Some(Error::invalid(message).with_hint(
        "convert one file, or set the column's `type`: `text` keeps the units, and `numeric` reads the numbers as they stand",
    ))
}

fn agree(one: &Scale, other: &Scale) -> bool {
    match (one, other) {
        (Scale::Bare, scale) | (scale, Scale::Bare) => !matches!(scale, Scale::Stated(_)),
        (Scale::Implied(one) | Scale::Stated(one), Scale::Implied(other) | Scale::Stated(other)) => {
            one == other
        }
    }
}

/// One job gives all its parts the same header or none, so first rows that differ are data.
pub(super) fn require_one_header(name: &str, files: &[StackedFile]) -> Result<()> {
    let mut firsts = HashMap::new();
    for file in files {
        let table = file.tables.first().filter(|table| table.name_in_file.is_some());
        let Some((job, table)) = job_of(Path::new(&file.shown)).zip(table) else { continue };
        let (first_file, first) = *firsts.entry(job).or_insert((&file.shown, table));
        if (first.has_header || table.has_header) && header(first) != header(table) {
            let message = format!(
                "{first_file} and {} start with different rows, so these parts may have no header",
                file.shown
            );
            return Err(Error::new(ErrorCode::InvalidFile, message).with_hint(format!(
                "if so, set `tables: {{ {name}: {{ range: \"A1:F\", header_rows: [] }} }}` under `read` or `files`, with their last column for F"
            )));
        }
    }
    Ok(())
}
