//! Tables with a column for each month, as one long table whose rows know their cells.

mod calendar;
mod rows;
mod wide;

use std::collections::HashMap;

use indexmap::IndexMap;
use itertools::Itertools;
use quern_config::files::Unpivot;
use quern_core::{Error, Result, TableRef};

use self::calendar::Year;
use self::wide::Wide;
use crate::address::address;
use crate::batches::{Note, SheetTable};
use crate::block::Block;
use crate::warning::WarningCode;
use crate::words::words;
use crate::workbook::Workbook;

/// A long table, or its total rows, before its sheets are stacked.
pub struct LongTable {
    pub name: String,
    pub description: String,
    /// Each follows its place.
    pub parts: Vec<(String, SheetTable)>,
    pub notes: Vec<Note>,
}

impl Workbook {
    /// The declared long tables, and those of [`Self::tables`] that went into none.
    pub fn unpivoted(
        &self,
        file: &str,
        declared: &IndexMap<String, Unpivot>,
    ) -> Result<(Vec<LongTable>, Vec<SheetTable>)> {
        let (mut long, mut taken) = (Vec::new(), Vec::new());
        let mut tables = self.tables(file);
        for (name, settings) in declared {
            let within = |error: Error| error.within(format!("table `{name}`"));
            let wides = self.wide_blocks(file, settings).map_err(within)?;
            long.extend(self.long_tables(name, &wides, &tables, file).map_err(within)?);
            taken.extend(wides.iter().map(|wide| wide.block.typed.name.clone()));
        }
        tables.retain(|table| !taken.iter().any(|name| table.name == *name || table.name == totals_of(name)));
        Ok((long, tables))
    }

    fn wide_blocks<'a>(&'a self, file: &str, settings: &'a Unpivot) -> Result<Vec<Wide<'a>>> {
        let names = |block: Block<'a>| block.sheet_name().into_iter().chain([block.typed.name.as_str()]);
        let is_chosen = |block, patterns: &[String]| names(block).any(|name| is_among(name, patterns));
        for pattern in &settings.from {
            if !self.blocks().any(|block| is_chosen(block, std::slice::from_ref(pattern))) {
                let error = Error::invalid(format!("{file} has no sheet or table `{pattern}`"));
                return Err(error.suggesting(pattern, self.blocks().flat_map(names)));
            }
        }
        if ![0, 12].contains(&settings.months.len()) {
            return Err(Error::invalid("`months` needs twelve names").with_hint("list them from January"));
        }
        let chosen = self.blocks().filter(|block| match &settings.from[..] {
            [] => !block.is_summary(),
            patterns => is_chosen(*block, patterns),
        });
        // A sheet that is asked for or named after a year must not go missing.
        let is_due = |wide: &Wide| {
            !settings.from.is_empty() || wide.block.sheet_name().and_then(Year::named_in).is_some()
        };
        let (mut wides, others): (Vec<_>, Vec<_>) = chosen
            .map(|block| Wide::new(block, settings))
            .partition(|wide| wide.months.len() > usize::from(!is_due(wide)));
        let is_missed = |other: &&Wide| {
            wides.is_empty()
                || (is_due(other) && wides.iter().all(|it| it.block.typed.sheet != other.block.typed.sheet))
        };
        let missed = others
            .iter()
            .find(is_missed)
            .map(|it| format!("{} {}", it.place(file), it.block.typed.layout.area));
        if let Some(place) = missed.or_else(|| wides.is_empty().then(|| file.to_owned())) {
            return Err(Error::invalid(format!("{place}: no header names a month")).with_hint(
                "pin the table under `tables` with its `header_rows`, list other names for months under `months`, or list the sheets that belong under `from`",
            ));
        }
        for wide in &mut wides {
            wide.sort_columns().map_err(|error| error.within(wide.place(file)))?;
        }
        Ok(wides)
    }

    fn long_tables(
        &self,
        name: &str,
        wides: &[Wide],
        tables: &[SheetTable],
        file: &str,
    ) -> Result<Vec<LongTable>> {
        let (mut data, mut totals, mut holders) = (Vec::new(), Vec::new(), HashMap::new());
        for wide in wides {
            let (typed, place) = (wide.block.typed, wide.place(file));
            let dates: Vec<_> =
                wide.dates(&typed.data).into_iter().try_collect().map_err(|it: Error| it.within(&place))?;
            let sheet = wide.settings.sheet_column.as_ref().map(|_| typed.sheet);
            for (date, (at, _)) in dates.iter().dedup().flat_map(|dates| dates.iter().zip(&wide.months)) {
                let (first, first_at) = *holders.entry((sheet, *date)).or_insert((wide, *at));
                if !std::ptr::eq(first, wide) {
                    let [one, other] = [(first, first_at), (wide, *at)]
                        .map(|(it, at)| format!("{}, {}", it.place(file), it.cited(at)));
                    return Err(Error::invalid(format!("{one} and {other} are both {}", date.format("%B %Y"))).with_hint(
                        "list the sheets or tables that belong under `from`, or set `sheet_column` to add up sheets that are parts of a whole",
                    ));
                }
            }
            let both = [
                (Some(&typed.data), typed.name.clone(), &mut data),
                (typed.summary.as_ref(), totals_of(&typed.name), &mut totals),
            ];
            for (table, name, parts) in both {
                let arrays = tables
                    .iter()
                    .find(|it| it.name == name && it.sheet.as_deref() == wide.block.sheet_name());
                if let Some((table, arrays)) = table.zip(arrays) {
                    parts.push((
                        place.clone(),
                        wide.long(table, arrays, file).map_err(|it| it.within(&place))?,
                    ));
                }
            }
        }
        let place = place_of(file, wides.iter().filter_map(|wide| wide.block.sheet_name()));
        let title = wides.iter().map(|wide| wide.block.titles().next()).all_equal_value().ok().flatten();
        let description = format!("{} ({place})", title.unwrap_or("A row for each month"));
        let data = LongTable {
            name: name.to_owned(),
            description,
            parts: data,
            notes: self.notes(name, wides, file),
        };
        let totals = LongTable {
            name: totals_of(name),
            description: format!("Total rows ({place})"),
            parts: totals,
            notes: Vec::new(),
        };
        Ok([data, totals].into_iter().filter(|table| !table.parts.is_empty()).collect())
    }

    /// What holds for several sheets is said once.
    fn notes(&self, name: &str, wides: &[Wide], file: &str) -> Vec<Note> {
        let mut sheets: IndexMap<Note, Vec<&str>> = IndexMap::new();
        sheets.extend(self.warnings.iter().map(|warning| (warning.message.clone().into(), Vec::new())));
        for wide in wides {
            for note in wide.notes(name) {
                sheets.entry(note).or_default().extend(wide.block.sheet_name());
            }
        }
        let others =
            self.blocks.iter().filter(|it| wides.iter().all(|wide| wide.block.typed.name != it.name));
        let others = others.map(|block| format!("`{}`", block.name)).join(", ");
        if !others.is_empty() {
            sheets.insert(format!("{name} lacks the file's other tables: {others}").into(), Vec::new());
        }
        let placed = |(note, sheets): (Note, Vec<&str>)| Note {
            text: format!("{}: {}", place_of(file, sheets.into_iter()), note.text),
            ..note
        };
        sheets.into_iter().map(placed).collect()
    }
}

impl Wide<'_> {
    fn place(&self, file: &str) -> String {
        place_of(file, self.block.sheet_name().into_iter())
    }

    fn notes(&self, name: &str) -> Vec<Note> {
        let (block, settings) = (self.block, self.settings);
        let about = |column: &str, text: String| Note { column: Some(column.to_owned()), text };
        let mut notes =
            vec![about(&settings.month, format!("the year comes from {}", self.source_of_years()))];
        for warning in block.warnings().iter().filter(|it| it.code != WarningCode::ContinuedElsewhere) {
            notes.push(warning.message.replace(&totals_of(&block.typed.name), &totals_of(name)).into());
        }
        let labels = self.labels.iter().map(|at| (*at, block.typed.data.columns[*at].name.as_str()));
        for (at, shown_as) in labels.chain(self.months.iter().map(|(at, _)| (*at, settings.value.as_str()))) {
            notes.extend(
                block.column(at).typing.warnings.iter().map(|it| about(shown_as, it.message.clone())),
            );
        }
        if !self.totals.is_empty() {
            let totals = self.totals.iter().map(|at| self.cited(*at)).join(", ");
            notes.push(about(&settings.value, format!("what sums up months ({totals}) was left out")));
        }
        for at in self.totals.iter().filter(|at| words(self.header(**at)).iter().any(|word| word == "total"))
        {
            if let Some(row) = self.row_that_misses(*at) {
                let cell = address(block.row_number(row) - 1, block.column(*at).index);
                notes.push(about(
                    &settings.value,
                    format!("the file's own total in {cell} is not the sum of its months"),
                ));
            }
        }
        notes
    }
}

fn totals_of(table: &str) -> String {
    format!("{table}{}", TableRef::TOTALS_SUFFIX)
}

fn place_of<'a>(file: &'a str, sheets: impl Iterator<Item = &'a str>) -> String {
    std::iter::once(file).chain(sheets.unique()).join(", ")
}

/// Whether one of some names or globs means `name`, in any letter case.
fn is_among(name: &str, patterns: &[String]) -> bool {
    let name = name.to_lowercase();
    let means =
        |pattern: String| pattern == name || glob::Pattern::new(&pattern).is_ok_and(|it| it.matches(&name));
    patterns.iter().map(|pattern| pattern.to_lowercase()).any(means)
}
