//! Puts a plan's result into a sentence that restates what was computed.

use itertools::Itertools;
use quern_core::wording::{clipped, counted};
use quern_plan::{ColumnRole, Compiled};
use quern_query::Output;
use serde_json::Value as Json;

use super::Support;

const MOST_ROWS_TOLD: usize = 10;
const MOST_CELLS_TOLD: usize = 30;
const LONGEST_CELL_TOLD: usize = 120;

pub(super) fn answer(compiled: &Compiled, output: &Output, support: &[Vec<Support>]) -> String {
    let mut letters = compiled.restatement.chars();
    let subject: String = letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect();
    let width = compiled.columns.iter().filter(|column| column.role == ColumnRole::Selected).count();
    let rows = &output.rows;
    let is_blank = compiled.is_single_row && rows.iter().all(|row| row.iter().take(width).all(Json::is_null));
    if rows.is_empty() || is_blank {
        return format!("{subject}: no rows match.");
    }
    if output.truncated {
        return format!("{subject}: the first {} rows are shown, and there are more.", rows.len());
    }
    if rows.len() > MOST_ROWS_TOLD || rows.len() * width > MOST_CELLS_TOLD {
        return format!("{subject}: {}.", counted(rows.len() as u64, "row"));
    }
    let mut told = rows.iter().zip(support).map(|(cells, support)| row(compiled, cells, support));
    let verb = if rows.len() * width == 1 && compiled.takes_verb { " is" } else { ":" };
    format!("{subject}{verb} {}.", told.join("; "))
}

fn row(compiled: &Compiled, cells: &[Json], support: &[Support]) -> String {
    let (mut asked, mut beside) = (Vec::new(), Vec::new());
    for (place, (column, cell)) in compiled.columns.iter().zip(cells).enumerate() {
        let own_unit =
            support.iter().find(|known| known.column == place).and_then(|known| known.unit.as_deref());
        let text = match own_unit.or(column.unit.as_deref()).filter(|_| !cell.is_null()) {
            Some("%") => format!("{}%", shown(cell)),
            Some(unit) => format!("{} {unit}", shown(cell)),
            None => shown(cell),
        };
        match (column.role, &column.counted) {
            (ColumnRole::Selected, _) => asked.push(text),
            (ColumnRole::UnitOf(_), _) => {}
            (_, Some((one, _))) if cell.as_u64() == Some(1) => beside.push(format!("1 {one}")),
            (_, Some((_, many))) => beside.push(format!("{} {many}", shown(cell))),
            (_, None) => beside.push(format!("{} {text}", column.wording)),
        }
    }
    let beside = beside.iter().unique().join(", ");
    let is_labelled = asked.len() == 2 && compiled.columns[1].is_measure && !compiled.columns[0].is_measure;
    let asked = asked.join(if is_labelled { ": " } else { ", " });
    if beside.is_empty() { asked } else { format!("{asked} ({beside})") }
}

/// The rows keep every digit; the sentence keeps four decimals, or four figures of a small number.
fn shown(cell: &Json) -> String {
    match (cell, cell.as_f64()) {
        (Json::Null, _) => "no value".to_owned(),
        (Json::String(text), _) if text.chars().count() > LONGEST_CELL_TOLD => {
            clipped(text, LONGEST_CELL_TOLD)
        }
        (Json::String(text), _) => text.trim().to_owned(),
        (_, Some(number)) if cell.is_f64() && number != 0.0 => {
            let decimals = (3.0 - number.abs().log10().floor()).clamp(4.0, 20.0) as usize;
            format!("{number:.decimals$}").trim_end_matches('0').trim_end_matches('.').to_owned()
        }
        _ => cell.to_string(),
    }
}
