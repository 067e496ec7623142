//! Puts a plan's result into a sentence that restates what was computed.

use itertools::Itertools;
use quern_core::wording::{clipped, counted};
use quern_plan::{ALL_OTHERS, ColumnRole, Compiled, Expr, Plan};
use quern_query::Output;
use serde_json::Value as Json;

use super::Support;

const MOST_ROWS_TOLD: usize = 10;
const MOST_CELLS_TOLD: usize = 30;
const LONGEST_CELL_TOLD: usize = 120;

pub(super) fn answer(plan: &Plan, compiled: &Compiled, output: &Output, support: &[Vec<Support>]) -> String {
    let mut letters = compiled.restatement.chars();
    let subject: String = letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect();
    match (&plan.select[..], &output.rows[..]) {
        (_, [_, ..]) if !plan.explained_by.is_empty() => format!("{subject}: {}", explanation(&output.rows)),
        ([Expr::Whether(_)], [only]) if let Some(holds) = only[0].as_bool() => {
            let figures = only[1..].iter().map(shown).join(" against ");
            let claim = compiled.restatement.trim_start_matches("the answer to whether ");
            format!("{} {claim} ({figures}).", if holds { "Yes," } else { "No, it is not so that" })
        }
        _ => result(&subject, compiled, output, support) + &from_zero(compiled, &output.rows),
    }
}

/// The first dimension is the most telling, and its rows add up to the change.
fn explanation(rows: &[Vec<Json>]) -> String {
    let first = rows.iter().take_while(|row| row[0] == rows[0][0]).collect_vec();
    let total = |column: usize| first.iter().filter_map(|row| number(&row[column])).sum::<f64>();
    let signed = |change: f64| format!("{}{}", if change > 0.0 { "+" } else { "" }, shown(&change.into()));
    let [before, after, change] = [2, 3, 4].map(total);
    let motion = match shown(&change.abs().into()) {
        _ if change == 0.0 => "did not change".to_owned(),
        size => format!("{} by {size}", if change < 0.0 { "fell" } else { "rose" }),
    };
    let part = |row: &&Vec<Json>| {
        let value = if row[1] == ALL_OTHERS { "all others".to_owned() } else { shown(&row[1]) };
        format!("{value} {}", signed(number(&row[4]).unwrap_or_default()))
    };
    format!(
        "it {motion}, from {} to {}. By {}: {}. This is arithmetic: it shows where the change lies, and not what caused it.",
        shown(&before.into()),
        shown(&after.into()),
        shown(&rows[0][0]),
        first.iter().map(part).join(", "),
    )
}

/// A decimal may come as text, so that it keeps its digits.
fn number(cell: &Json) -> Option<f64> {
    cell.as_f64().or_else(|| cell.as_str()?.parse().ok())
}

/// A percentage has no value where the figure that it is of was 0.
fn is_from_zero(compiled: &Compiled, cells: &[Json], place: usize) -> bool {
    let before =
        compiled.columns.iter().zip(cells).find(|(column, _)| column.role == ColumnRole::PartOf(place));
    cells[place].is_null() && before.is_some_and(|(_, before)| number(before) == Some(0.0))
}

fn from_zero(compiled: &Compiled, rows: &[Vec<Json>]) -> String {
    let has_one = |cells: &&Vec<Json>| (0..cells.len()).any(|place| is_from_zero(compiled, cells, place));
    match rows.iter().filter(has_one).count() {
        0 => String::new(),
        _ if rows.len() == 1 => " It started from zero, so the change has no percentage.".to_owned(),
        count => format!(
            " In {} it started from zero, so the change has no percentage.",
            counted(count as u64, "row")
        ),
    }
}

fn result(subject: &str, compiled: &Compiled, output: &Output, support: &[Vec<Support>]) -> String {
    let width = compiled.columns.iter().filter(|column| column.role == ColumnRole::Selected).count();
    let rows = &output.rows;
    let is_blank = compiled.is_single_row
        && rows
            .iter()
            .all(|row| row.iter().take(width).all(Json::is_null) && !is_from_zero(compiled, row, 0));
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
    let (mut asked, mut beside, mut sides) = (Vec::new(), Vec::new(), Vec::new());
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
            (ColumnRole::PartOf(_), _) => sides.push(text),
            (_, Some((one, _))) if cell.as_u64() == Some(1) => beside.push(format!("1 {one}")),
            (_, Some((_, many))) => beside.push(format!("{} {many}", shown(cell))),
            (_, None) => beside.push(format!("{} {text}", column.wording)),
        }
    }
    beside.extend(sides.chunks(2).map(|sides| format!("from {}", sides.join(" to "))));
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
