//! Says which rows were set apart or left out, and how to change that.

use quern_config::files::ReadSettings;

use crate::address::Area;
use crate::layout;
use crate::typing::Kind;
use crate::warning::{Warning, WarningCode, rows_in_words};
use crate::workbook::{Workbook, is_skipped};

const PIN: &str = "pin the table under `tables`";

impl Workbook {
    pub(crate) fn warn_of_layouts(&mut self, settings: &ReadSettings) {
        let mut namesakes: ahash::AHashMap<(usize, Vec<Option<String>>), Vec<String>> =
            ahash::AHashMap::new();
        for block in self.blocks.iter().filter(|block| !block.is_summary) {
            namesakes
                .entry((block.sheet, block.layout.headers.clone()))
                .or_default()
                .push(block.name.clone());
        }
        for block in &mut self.blocks {
            let (layout, sheet) = (&block.layout, &self.sheets[block.sheet]);
            let mut warn = |code, message: String| block.warnings.push(Warning::new(code, message));
            if layout.is_header_inherited {
                warn(
                    WarningCode::InheritedHeader,
                    format!("{} has no header, and took that of an earlier block", layout.area),
                );
            } else if layout.header_rows.is_empty() && !block.is_pinned {
                warn(
                    WarningCode::NoHeader,
                    format!(
                        "row {} reads as data, so the columns have no names; if it is the header, {PIN}",
                        layout.area.top + 1
                    ),
                );
            }
            if !layout.summary_rows.is_empty() {
                let (rows, name) = (rows_in_words(&layout.summary_rows), &block.name);
                warn(
                    WarningCode::RowsSetApart,
                    format!(
                        "totals ({rows}) are in `{name}__summary`; to keep them as data, {PIN} with `summary_rows: []`"
                    ),
                );
            }
            if !layout.section_rows.is_empty() {
                warn(
                    WarningCode::RowsSetApart,
                    format!(
                        "labels of sections ({}) became the column `section`",
                        rows_in_words(&layout.section_rows)
                    ),
                );
            }
            if !layout.repeated_header_rows.is_empty() {
                warn(
                    WarningCode::RowsSetApart,
                    format!(
                        "repeats of the header ({}) were left out",
                        rows_in_words(&layout.repeated_header_rows)
                    ),
                );
            }
            if !layout.possible_sections.is_empty() {
                let rows = rows_in_words(&layout.possible_sections);
                warn(
                    WarningCode::PossibleSection,
                    format!(
                        "what holds only a label ({rows}) was kept as data; to make it the label of a section, {PIN} with `section_rows`"
                    ),
                );
            }
            if !layout.unproven_joins.is_empty() {
                let rows = rows_in_words(&layout.unproven_joins);
                warn(
                    WarningCode::UnevenRows,
                    format!(
                        "what follows blank rows ({rows}) was kept as data; if it starts another table or a note, {PIN}"
                    ),
                );
            }
            if let [_, .., last] = layout.header_rows[..]
                && layout::numbers_the_columns(
                    sheet,
                    sheet.row(last).between(layout.area.left, layout.area.right),
                )
            {
                warn(
                    WarningCode::RowsSetApart,
                    format!("row {} numbers the columns, and was left out; if it is data, {PIN}", last + 1),
                );
            }
            if !layout.namesakes_of_totals.is_empty() {
                let rows = rows_in_words(&layout.namesakes_of_totals);
                warn(
                    WarningCode::PossibleTotal,
                    format!(
                        "what is named like a total ({rows}) does not add up and was kept as data; to set it apart, {PIN} with `summary_rows`"
                    ),
                );
            }
            if !layout.mismatched_totals.is_empty() {
                let rows = rows_in_words(&layout.mismatched_totals);
                warn(
                    WarningCode::PossibleTotal,
                    format!("the file's own total ({rows}) is not the sum of the rows above it"),
                );
            }
            let below = sheet.row(layout.area.bottom + 1).between(layout.area.left, layout.area.right);
            if !below.is_blank() {
                warn(
                    WarningCode::RowsSetApart,
                    format!(
                        "row {} touches the table but was not read as part of it; if it is data, {PIN}",
                        below.row + 1
                    ),
                );
            }
            if layout.headers.iter().any(Option::is_some)
                && let Some(column) =
                    block.data.columns.iter().skip(1).find(|column| !column.has_header && !column.is_section)
            {
                warn(
                    WarningCode::UnevenRows,
                    format!("some rows have cells under no header, which are in `{}`", column.name),
                );
            }
            let others: Vec<&String> = namesakes
                .get(&(block.sheet, layout.headers.clone()))
                .into_iter()
                .flatten()
                .filter(|name| **name != block.name)
                .take(4)
                .collect();
            if !others.is_empty() {
                let others = others.iter().map(|name| format!("`{name}`")).collect::<Vec<_>>().join(", ");
                warn(
                    WarningCode::ContinuedElsewhere,
                    format!("the sheet has more rows with the same columns, in {others}"),
                );
            }
            let doubts = [
                (&layout.possible_totals, "is named like a total, but does not add up"),
                (&layout.possible_sums, "equals the sum of the rows next to it, perhaps by chance"),
            ];
            for (rows, cause) in doubts.into_iter().filter(|(rows, _)| !rows.is_empty()) {
                let cause = format!("what may be a subtotal ({}) {cause}", rows_in_words(rows));
                let step = format!(
                    "{PIN} with `range: {}`, and list its totals in `summary_rows`, or none with `[]`",
                    layout.area
                );
                block.warnings.push(Warning::blocking(WarningCode::PossibleTotal, &cause, &step));
            }
        }
        self.warn_of_rows_below();
        if settings.stack_sheets != Some(true) {
            self.warn_of_like_sheets();
        }
        for (index, sheet) in self.sheets.iter().enumerate().filter(|(_, sheet)| !is_skipped(sheet, settings))
        {
            let areas: Vec<Area> = self
                .blocks
                .iter()
                .filter(|block| block.sheet == index)
                .map(|block| block.layout.area)
                .collect();
            if let rows @ [_, _, _, ..] = &layout::rows_outside(sheet, &areas)[..] {
                let place = self.sheet_name(index).map(|name| format!(" of `{name}`")).unwrap_or_default();
                let message = format!(
                    "{}{place} read as notes, and are in no table; if they are one, {PIN}",
                    rows_in_words(rows)
                );
                self.warnings.push(Warning::new(WarningCode::RowsSetApart, message));
            }
            if sheet.is_hidden && self.blocks.iter().any(|block| block.sheet == index) {
                let message =
                    format!("the hidden sheet `{}` was read too; `skip_sheets` leaves it out", sheet.name);
                self.warnings.push(Warning::new(WarningCode::HiddenSheet, message));
            }
        }
        if self.blocks.is_empty() {
            self.warnings.push(Warning::new(
                WarningCode::NoTable,
                format!("no table was found; if there is one, {PIN}"),
            ));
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
            let mut rows = layout::unmarked_footnotes(
                &self.sheets[block.sheet],
                area,
                next.map(|next| next.layout.area),
            );
            // A row that touches the table has a warning of its own.
            rows.retain(|row| *row > below.top);
            if !rows.is_empty() {
                let message = format!(
                    "what stands below the table ({}) was left out as notes; if it is data, {PIN}",
                    rows_in_words(&rows)
                );
                block.warnings.push(Warning::new(WarningCode::RowsSetApart, message));
            }
            if let Some(next) = next
                && !next.is_pinned
                && next.layout.area.right <= area.right
                && next.layout.headers != block.layout.headers
                && next.data.columns.iter().all(|column| column.typing.value_kind() == Kind::Text)
            {
                let message = format!(
                    "row {} was read as the header of another table, `{}`; if this one goes on there, {PIN}",
                    next.layout.area.top + 1,
                    next.name
                );
                block.warnings.push(Warning::new(WarningCode::ContinuedElsewhere, message));
            }
        }
    }

    /// With a sheet for each year, the first table is easily taken for the whole.
    fn warn_of_like_sheets(&mut self) {
        const SHOWN: usize = 6;
        let [first, rest @ ..] = &mut self.blocks[..] else { return };
        let headers = &first.layout.headers;
        let mut sheets: Vec<usize> = rest
            .iter()
            .filter(|block| {
                let shared = headers
                    .iter()
                    .zip(&block.layout.headers)
                    .filter(|(one, other)| one.is_some() && one == other);
                block.sheet != first.sheet
                    && !block.is_summary
                    && shared.count() * 2 > headers.len().max(block.layout.headers.len())
            })
            .map(|block| block.sheet)
            .collect();
        sheets.dedup();
        if sheets.is_empty() {
            return;
        }
        let names: Vec<String> =
            sheets.iter().take(SHOWN).map(|at| format!("`{}`", self.sheets[*at].name)).collect();
        let message = format!(
            "this table has only the sheet `{}`; sheets with like columns ({}{}) are tables of their own",
            self.sheets[first.sheet].name,
            names.join(", "),
            if sheets.len() > SHOWN { ", …" } else { "" }
        );
        first.warnings.push(Warning::new(WarningCode::ContinuedElsewhere, message));
    }
}
