//! Says which rows were set apart or left out, and how to change that.

use itertools::Itertools;
use quern_config::files::ReadSettings;

use crate::address::Area;
use crate::grid::Sheet;
use crate::layout::{self, FoundBlock};
use crate::typing::ColumnType;
use crate::warning::WarningCode::{
    ContinuedElsewhere, HiddenSheet, InheritedHeader, NoHeader, NoTable, PossibleSection, PossibleTotal,
    RowsSetApart, UnevenRows,
};
use crate::warning::{Warning, rows_in_words};
use crate::workbook::{TypedBlock, Workbook, is_skipped};

const PIN: &str = "pin the table under `tables`";

impl TypedBlock {
    /// `alike` names the sheet's tables that have the same header.
    fn layout_warnings(&self, sheet: &Sheet, alike: &[String]) -> Vec<Warning> {
        let FoundBlock { area, totals, sections, .. } = &self.layout;
        let (layout, mut warnings) = (&self.layout, Vec::new());
        let mut warn = |code, message: String| warnings.push(Warning::new(code, message));
        let any_of = |rows: &[u32]| (!rows.is_empty()).then(|| rows_in_words(rows));
        if layout.is_header_inherited {
            warn(InheritedHeader, format!("{area} has no header, and took that of an earlier block"));
        } else if layout.header_rows.is_empty() && !self.is_pinned {
            let cause = format!("row {} reads as data, so the columns have no names", area.top + 1);
            warn(NoHeader, format!("{cause}; if it is the header, {PIN}"));
        }
        if let Some(rows) = any_of(&totals.rows) {
            let cause = format!("totals ({rows}) are in `{}__summary`", self.name);
            warn(RowsSetApart, format!("{cause}; to keep them as data, {PIN} with `summary_rows: []`"));
        }
        if let Some(rows) = any_of(&sections.rows) {
            warn(RowsSetApart, format!("labels of sections ({rows}) became the column `section`"));
        }
        if let Some(rows) = any_of(&layout.repeated_header_rows) {
            warn(RowsSetApart, format!("repeats of the header ({rows}) were left out"));
        }
        if let Some(rows) = any_of(&sections.unproven) {
            let step = format!("to make it the label of a section, {PIN} with `section_rows`");
            warn(PossibleSection, format!("what holds only a label ({rows}) was kept as data; {step}"));
        }
        if let Some(rows) = any_of(&layout.unproven_joins) {
            let step = format!("if it starts another table or a note, {PIN}");
            warn(UnevenRows, format!("what follows blank rows ({rows}) was kept as data; {step}"));
        }
        let line = |row| sheet.row(row).between(area.left, area.right);
        if let [_, .., last] = layout.header_rows[..]
            && layout::numbers_the_columns(sheet, line(last))
        {
            let cause = format!("row {} numbers the columns, and was left out", last + 1);
            warn(RowsSetApart, format!("{cause}; if it is data, {PIN}"));
        }
        if let Some(rows) = any_of(&totals.namesakes) {
            let cause = format!("what is named like a total ({rows}) does not add up and was kept as data");
            warn(PossibleTotal, format!("{cause}; to set it apart, {PIN} with `summary_rows`"));
        }
        if let Some(rows) = any_of(&totals.mismatched) {
            warn(PossibleTotal, format!("the file's own total ({rows}) is not the sum of the rows above it"));
        }
        if !line(area.bottom + 1).is_blank() {
            let cause = format!("row {} touches the table but was not read as part of it", area.bottom + 2);
            warn(RowsSetApart, format!("{cause}; if it is data, {PIN}"));
        }
        if layout.headers.iter().any(Option::is_some)
            && let Some(column) =
                self.data.columns.iter().skip(1).find(|column| !column.has_header && !column.is_section)
        {
            warn(UnevenRows, format!("some rows have cells under no header, which are in `{}`", column.name));
        }
        let others = alike.iter().filter(|name| **name != self.name).take(4);
        let others = others.map(|name| format!("`{name}`")).join(", ");
        if !others.is_empty() {
            warn(ContinuedElsewhere, format!("the sheet has more rows with the same columns, in {others}"));
        }
        for (rows, cause) in [
            (&totals.doubtful, "is named like a total, but does not add up"),
            (&totals.unproven, "equals the sum of the rows next to it, perhaps by chance"),
        ] {
            let Some(rows) = any_of(rows) else { continue };
            let cause = format!("what may be a subtotal ({rows}) {cause}");
            let step = format!(
                "{PIN} with `range: {area}`, and list its totals in `summary_rows`, or none with `[]`"
            );
            warnings.push(Warning::blocking(PossibleTotal, &cause, &step));
        }
        warnings
    }
}

impl Workbook {
    pub(crate) fn warn_of_layouts(&mut self, settings: &ReadSettings) {
        let key = |block: &TypedBlock| (block.sheet, block.layout.headers.clone());
        let tables = self.blocks.iter().filter(|block| !block.is_summary);
        let namesakes = tables.map(|block| (key(block), block.name.clone())).into_group_map();
        for block in &mut self.blocks {
            let alike = namesakes.get(&key(block)).map_or(&[][..], Vec::as_slice);
            block.warnings = block.layout_warnings(&self.sheets[block.sheet], alike);
        }
        self.warn_of_rows_below();
        if settings.stack_sheets != Some(true) {
            self.warn_of_like_sheets();
        }
        for (index, sheet) in self.sheets.iter().enumerate().filter(|(_, sheet)| !is_skipped(sheet, settings))
        {
            let blocks = self.blocks.iter().filter(|block| block.sheet == index);
            let areas: Vec<Area> = blocks.map(|block| block.layout.area).collect();
            if let rows @ [_, _, _, ..] = &layout::rows_outside(sheet, &areas)[..] {
                let place = self.sheet_name(index).map(|name| format!(" of `{name}`")).unwrap_or_default();
                let rows = rows_in_words(rows);
                let message =
                    format!("{rows}{place} read as notes, and are in no table; if they are one, {PIN}");
                self.warnings.push(Warning::new(RowsSetApart, message));
            }
            if sheet.is_hidden && !areas.is_empty() {
                let message =
                    format!("the hidden sheet `{}` was read too; `skip_sheets` leaves it out", sheet.name);
                self.warnings.push(Warning::new(HiddenSheet, message));
            }
        }
        if self.blocks.is_empty() {
            self.warnings.push(Warning::new(NoTable, format!("no table was found; if there is one, {PIN}")));
        }
    }

    /// Words below a table may be more of its records, whether they were taken for notes or for another table.
    fn warn_of_rows_below(&mut self) {
        for at in 0..self.blocks.len() {
            let [block, later @ ..] = &mut self.blocks[at..] else { continue };
            if block.is_pinned {
                continue;
            }
            let area = block.layout.area;
            let below = Area { top: area.bottom + 1, bottom: u32::MAX, ..area };
            let mut on_sheet = later.iter().take_while(|next| next.sheet == block.sheet);
            let next =
                on_sheet.find(|next| next.layout.area.top > area.bottom && next.layout.area.overlaps(&below));
            let next_area = next.map(|next| next.layout.area);
            let mut rows = layout::unmarked_footnotes(&self.sheets[block.sheet], area, next_area);
            // A row that touches the table has a warning of its own.
            rows.retain(|row| *row > below.top);
            if !rows.is_empty() {
                let cause =
                    format!("what stands below the table ({}) was left out as notes", rows_in_words(&rows));
                block.warnings.push(Warning::new(RowsSetApart, format!("{cause}; if it is data, {PIN}")));
            }
            if let Some(next) = next
                && !next.is_pinned
                && next.layout.area.right <= area.right
                && next.layout.headers != block.layout.headers
                && next.data.columns.iter().all(|column| column.typing.value_kind() == ColumnType::Text)
            {
                let message = format!(
                    "row {} was read as the header of another table, `{}`; if this one goes on there, {PIN}",
                    next.layout.area.top + 1,
                    next.name
                );
                block.warnings.push(Warning::new(ContinuedElsewhere, message));
            }
        }
    }

    /// With a sheet for each year, the first table is easily taken for the whole.
    fn warn_of_like_sheets(&mut self) {
        const SHOWN: usize = 6;
        let [first, rest @ ..] = &mut self.blocks[..] else { return };
        let headers = &first.layout.headers;
        let is_alike = |block: &&TypedBlock| {
            let others = &block.layout.headers;
            let shared = headers.iter().zip(others).filter(|(one, other)| one.is_some() && one == other);
            block.sheet != first.sheet
                && !block.is_summary
                && shared.count() * 2 > headers.len().max(others.len())
        };
        let sheets = rest.iter().filter(is_alike).map(|block| block.sheet).dedup().collect_vec();
        if sheets.is_empty() {
            return;
        }
        let names = sheets.iter().take(SHOWN).map(|at| format!("`{}`", self.sheets[*at].name)).join(", ");
        let message = format!(
            "this table has only the sheet `{}`; sheets with like columns ({names}{}) are tables of their own",
            self.sheets[first.sheet].name,
            if sheets.len() > SHOWN { ", …" } else { "" }
        );
        first.warnings.push(Warning::new(ContinuedElsewhere, message));
    }
}
