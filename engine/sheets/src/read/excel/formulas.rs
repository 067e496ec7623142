//! Formulas that were never calculated. Libraries that write workbooks save them with no result, or with a
//! stand-in such as 0.

use std::io::Cursor;
use std::sync::LazyLock;

use ahash::AHashSet;
use calamine::{DataRef, Xlsx};
use quern_core::Result;
use regex::Regex;

use super::Position;
use crate::read::damaged;

static REFERENCE: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"\$?[A-Z]{1,3}\$?[0-9]+").expect("a valid pattern"));

/// Where the workbook awaits calculation, a 0 is believed only if a formula of the same form has another result.
pub(super) fn uncalculated(
    workbook: &mut Xlsx<Cursor<&[u8]>>,
    sheet: &str,
    awaits_calculation: bool,
) -> Result<AHashSet<Position>> {
    let mut cells = workbook.worksheet_cells_reader(sheet).map_err(damaged)?;
    let (mut found, mut zeros, mut calculated) = (AHashSet::new(), Vec::new(), AHashSet::new());
    let hasher = ahash::RandomState::new();
    while let Some(cell) = cells.next_cell_with_formula().map_err(damaged)? {
        let Some(formula) = cell.formula.filter(|formula| !formula.is_empty()) else { continue };
        let form = || hasher.hash_one(REFERENCE.replace_all(&formula, ""));
        match cell.value {
            DataRef::Empty => _ = found.insert(cell.pos),
            _ if !awaits_calculation => {}
            DataRef::Float(0.0) => zeros.push((cell.pos, form())),
            DataRef::DateTime(moment) if moment.as_f64() == 0.0 => zeros.push((cell.pos, form())),
            _ => _ = calculated.insert(form()),
        }
    }
    found.extend(zeros.into_iter().filter(|(_, form)| !calculated.contains(form)).map(|(at, _)| at));
    Ok(found)
}
