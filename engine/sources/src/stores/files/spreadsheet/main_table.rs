//! Chooses the tables of each file that make up a stack's main table.

use std::collections::BTreeSet;

use itertools::Itertools;
use quern_core::{DataType, Error, ErrorCode, Result, TableRef};
use quern_sheets::{SheetTable, words};

use crate::stores::files::is_about_data;

/// With a number, these name one of a series of sheets.
const SERIES: &str = "sheet page part q quarter h w wk week month day fy";

pub(super) struct StackedFile {
    pub(super) shown: String,
    pub(super) tables: Vec<SheetTable>,
    pub(super) stack_sheets: Option<bool>,
}

/// For each file, the positions of its tables that are stacked. The first is the one that was chosen.
pub(super) fn choose(files: &[StackedFile]) -> Result<Vec<Vec<usize>>> {
    let leads = files.iter().map(|file| lead(&file.tables)).collect_vec();
    let all =
        files.iter().zip(&leads).filter_map(|(file, lead)| Some((header(&file.tables[(*lead)?]), file)));
    let all = all.collect_vec();
    let counts = all.iter().counts_by(|(header, _)| header);
    let Some((usual, example)) = all.iter().rev().max_by_key(|(header, _)| counts[header]) else {
        return Ok(vec![Vec::new(); files.len()]);
    };
    let choose = |(file, lead): (&StackedFile, Option<usize>)| {
        let Some(lead) = lead else { return Ok(Vec::new()) };
        let mut candidates = [lead].into_iter().chain(file.tables.iter().positions(is_data));
        let chosen = candidates.find(|at| are_alike(&header(&file.tables[*at]), usual)).unwrap_or(lead);
        if header(&file.tables[chosen]).is_disjoint(usual) {
            let message = format!("{} has no column in common with {}", file.shown, example.shown);
            return Err(Error::new(ErrorCode::InvalidFile, message)
                .with_hint("give them the same header, or list one under `exclude`"));
        }
        Ok([vec![chosen], like_sheets(file, &file.tables[chosen])?].concat())
    };
    files.iter().zip(leads).map(choose).collect()
}

/// The first table that is neither a cover nor a note. One that is pinned keeps its own name.
fn lead(tables: &[SheetTable]) -> Option<usize> {
    let is_note = |table: &SheetTable| {
        let width = header(table).len();
        let is_prose = width == 1 && table.columns[0].data_type == DataType::Text;
        let is_outdone = |other: &SheetTable| {
            is_data(other) && other.has_header && (header(other).len() > width || !table.has_header)
        };
        (is_prose || (width <= 2 && !table.has_header)) && tables.iter().any(is_outdone)
    };
    let is_lead = |table: &SheetTable| table.name_in_file.is_none() || (is_data(table) && !is_note(table));
    let at = tables.iter().position(is_lead).unwrap_or(0);
    tables.get(at)?.name_in_file.as_ref().map(|_| at)
}

/// Sheets of one period each belong together. `Budget` and `Actual` do not, and `North` and `South` do,
/// which only a person can tell.
fn like_sheets(file: &StackedFile, chosen: &SheetTable) -> Result<Vec<usize>> {
    let (own, mut stacked) = (header(chosen), Vec::new());
    let is_like = |table: &SheetTable| {
        is_data(table)
            && table.sheet != chosen.sheet
            && !table.batches.is_empty()
            && are_alike(&header(table), &own)
    };
    let like = file.tables.iter().enumerate().filter(|(_, table)| is_like(table));
    for (at, table) in like.unique_by(|(_, table)| &table.sheet) {
        let [first, other] = [chosen, table].map(|table| table.sheet.as_deref().unwrap_or_default());
        let is_series = series(first).is_some_and(|pattern| series(other) == Some(pattern));
        match file.stack_sheets {
            None | Some(true) if is_series => stacked.push(at),
            _ if table.is_summary && !chosen.is_summary => {}
            Some(true) => stacked.push(at),
            None if header(table) == own => {
                let message = format!(
                    "{}: the sheets `{first}` and `{other}` have the same columns, and may or may not be one table",
                    file.shown
                );
                return Err(Error::new(ErrorCode::InvalidConfig, message).with_hint(
                    "under `read`, set `stack_sheets: true` to stack them or `false` to keep them apart, or use `skip_sheets`",
                ));
            }
            _ => {}
        }
    }
    Ok(stacked)
}

/// A sheet's name with its year, month or number blanked, if it has one.
fn series(sheet: &str) -> Option<Vec<String>> {
    let blanked = |word: &String| match word.parse::<u32>() {
        Ok(1800..=2100) => "<year>".to_owned(),
        Ok(_) => "<number>".to_owned(),
        Err(_) if word == "sept" || word.parse::<chrono::Month>().is_ok() => "<month>".to_owned(),
        Err(_) => word.clone(),
    };
    let pattern = words(sheet).iter().map(blanked).collect_vec();
    let is_dated = pattern.iter().any(|word| word == "<year>" || word == "<month>");
    let counts = |pair: &[String]| SERIES.split(' ').contains(pair[0].as_str()) && pair[1] == "<number>";
    (is_dated || pattern == ["<number>"] || pattern.windows(2).any(counts)).then_some(pattern)
}

fn is_data(table: &SheetTable) -> bool {
    table.name_in_file.as_ref().is_some_and(|rest| !rest.ends_with(TableRef::TOTALS_SUFFIX))
        && !table.sheet.as_deref().is_some_and(is_about_data)
}

pub(super) fn header(table: &SheetTable) -> BTreeSet<String> {
    table
        .columns
        .iter()
        .filter(|column| !column.is_lineage)
        .map(|column| column.name.to_lowercase())
        .collect()
}

fn are_alike(one: &BTreeSet<String>, other: &BTreeSet<String>) -> bool {
    one.intersection(other).count() * 2 > one.len().max(other.len())
}
