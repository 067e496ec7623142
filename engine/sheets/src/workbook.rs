//! A file read whole: its sheets, its blocks and their typed tables.

use std::path::Path;
use std::sync::Arc;

use quern_config::files::{PinnedTable, ReadSettings, SheetColumnSettings};
use quern_core::{Error, ErrorCode, Result};

use crate::address::Area;
use crate::grid::Sheet;
use crate::layout::{self, FoundBlock};
use crate::read::{self, FileContents, FileFormat, ReadLimits};
use crate::table::{TypedTable, Untyped};
use crate::typing::{ColumnType, Conventions};
use crate::warning::Warning;
use crate::words::table_name;

/// Names the rules by which a stored file was read. It rises whenever they change what a file gives.
pub const PARSER_VERSION: &str = "quern-sheets/4";
const MOST_BLOCKS: usize = 10_000;

/// Clones share their cells.
#[derive(Clone, Debug)]
pub struct Workbook {
    pub(crate) file_name: String,
    pub(crate) format: FileFormat,
    pub(crate) encoding: Option<&'static str>,
    pub(crate) delimiter: Option<u8>,
    pub(crate) conventions: Conventions,
    pub(crate) sheets: Arc<[Sheet]>,
    pub(crate) blocks: Vec<TypedBlock>,
    pub(crate) warnings: Vec<Warning>,
}

#[derive(Clone, Debug)]
pub(crate) struct TypedBlock {
    pub sheet: usize,
    /// Its place among the sheet's blocks, from 1.
    pub number: usize,
    pub name: String,
    pub is_pinned: bool,
    pub layout: FoundBlock,
    pub data: TypedTable,
    pub summary: Option<TypedTable>,
    /// The whole block sums up another.
    pub is_summary: bool,
    /// About its layout. Each column has its own.
    pub warnings: Vec<Warning>,
}

impl TypedBlock {
    pub(crate) fn id(&self) -> String {
        format!("S{}_B{}", self.sheet + 1, self.number)
    }
}

struct PlacedBlock<'a> {
    sheet: usize,
    number: usize,
    layout: FoundBlock,
    pin: Option<(&'a String, &'a PinnedTable)>,
}

impl Workbook {
    /// Blocks for a while on a large file. `file_name` names the tables, and never decides the format.
    pub fn read(
        file_name: &str,
        bytes: Vec<u8>,
        settings: &ReadSettings,
        limits: ReadLimits,
    ) -> Result<Self> {
        let workbook =
            read::read(bytes, settings, limits).and_then(|it| Self::assemble(file_name, it, settings));
        workbook.map_err(|error| error.within(file_name))
    }

    /// Reads a file on disk, after a look at its size.
    pub fn open(file: &Path, settings: &ReadSettings, limits: ReadLimits) -> Result<Self> {
        let name = file.file_name().unwrap_or_default().to_string_lossy();
        Self::read(&name, limits.read_file(file)?, settings, limits)
    }

    pub fn format(&self) -> FileFormat {
        self.format
    }

    pub fn sheet_count(&self) -> usize {
        self.sheets.len()
    }

    pub fn file_name(&self) -> &str {
        &self.file_name
    }

    /// About the file as a whole.
    pub fn warnings(&self) -> &[Warning] {
        &self.warnings
    }

    /// The file's name without its extension.
    pub fn stem(&self) -> &str {
        self.file_name.rsplit_once('.').map_or(&self.file_name, |(stem, _)| stem)
    }

    /// A CSV file has one sheet, with no name.
    pub(crate) fn sheet_name(&self, sheet: usize) -> Option<&str> {
        (self.format != FileFormat::Csv).then(|| self.sheets[sheet].name.as_str())
    }

    fn assemble(file_name: &str, contents: FileContents, settings: &ReadSettings) -> Result<Self> {
        let FileContents { format, mut sheets, encoding, delimiter, warnings } = contents;
        sheets.iter_mut().for_each(|sheet| sheet.declare_missing(&settings.missing));
        let placed = place(&sheets, settings)?;
        let counted: Vec<Untyped> =
            placed.iter().map(|block| Untyped::data(&sheets[block.sheet], &block.layout)).collect();
        let conventions = Conventions::of(counted.iter().flat_map(|table| &table.census), delimiter);
        let mut workbook = Self {
            file_name: file_name.to_owned(),
            format,
            encoding,
            delimiter,
            conventions,
            sheets: sheets.into(),
            blocks: Vec::new(),
            warnings,
        };
        for (placed, data) in placed.into_iter().zip(counted) {
            let block = workbook.typed(placed, data, settings);
            workbook.blocks.push(block);
        }
        workbook.mark_summaries();
        workbook.warn_of_layouts(settings);
        Ok(workbook)
    }

    fn typed(&self, placed: PlacedBlock<'_>, data: Untyped, settings: &ReadSettings) -> TypedBlock {
        let PlacedBlock { sheet: index, number, layout, pin } = placed;
        let sheet = &self.sheets[index];
        let summary = (!layout.totals.rows.is_empty()).then(|| Untyped::summary(sheet, &layout));
        let has_cells =
            |at: usize| std::iter::once(&data).chain(&summary).any(|table| table.census[at].cells() > 0);
        let shown: Vec<bool> =
            layout.headers.iter().enumerate().map(|(at, header)| header.is_some() || has_cells(at)).collect();
        let column_settings = |name: &str| {
            let mut declared = pin.iter().flat_map(|(_, pin)| &pin.columns).chain(&settings.columns);
            let own = declared.find(|(key, _)| key.to_lowercase() == name.to_lowercase());
            let own = own.map(|(_, own)| own.clone()).unwrap_or_default();
            SheetColumnSettings {
                decimal: own.decimal.or(settings.decimal),
                date_order: own.date_order.or(settings.date_order),
                ..own
            }
        };
        let mut data = data.typed(sheet, &layout, &shown, self.conventions, column_settings);
        data.settle_blanks(sheet, &layout.totals.rows);
        let summary = summary.map(|summary| {
            summary.typed(sheet, &layout, &shown, self.conventions, |name| {
                let namesake = data.columns.iter().find(|column| column.name == name);
                let like = namesake.map(|it| &it.typing).filter(|it| it.value_kind() != ColumnType::Text);
                SheetColumnSettings {
                    decimal: like.map(|like| like.decimal),
                    date_order: like.map(|like| like.date_order),
                    first_year: like.and_then(|like| like.first_year),
                    clock: like
                        .filter(|like| like.value_kind() == ColumnType::Duration)
                        .map(|like| like.clock),
                    ..SheetColumnSettings::default()
                }
            })
        });
        let stem = table_name(self.stem());
        let base = self
            .sheet_name(index)
            .map_or_else(|| stem.clone(), |sheet| format!("{stem}_{}", table_name(sheet)));
        let name = match (pin, number) {
            (Some((name, _)), _) => name.clone(),
            (None, 1) => base,
            (None, _) => format!("{base}_{number}"),
        };
        TypedBlock {
            sheet: index,
            number,
            name,
            is_pinned: pin.is_some(),
            layout,
            data,
            summary,
            is_summary: false,
            warnings: Vec::new(),
        }
    }

    /// A summary needs something to sum up: the only table of a file is data, whatever it is called.
    fn mark_summaries(&mut self) {
        let looks_like_one = |block: &TypedBlock| {
            let figures = || block.data.columns.iter().filter(|column| column.typing.kind.is_numeric());
            let is_aggregate = |name: &str| {
                let is_pivoted =
                    ["Sum of ", "Average of ", "Count of "].iter().any(|opening| name.starts_with(opening));
                is_pivoted || name.split(" / ").any(layout::is_statistic)
            };
            let has_only_statistics =
                figures().next().is_some() && figures().all(|column| is_aggregate(&column.name));
            let names = block.layout.titles.last().into_iter().chain([&self.sheets[block.sheet].name]);
            let is_all_totals = block.data.lines.is_empty() && block.summary.is_some();
            !block.is_pinned
                && (has_only_statistics
                    || is_all_totals
                    || names.into_iter().any(|name| layout::names_a_summary(name)))
        };
        let found: Vec<bool> = self.blocks.iter().map(looks_like_one).collect();
        let others = self.blocks.iter().zip(&found).filter(|(_, is_summary)| !**is_summary);
        let most_rows = others.map(|(block, _)| block.data.lines.len()).max();
        for (block, is_summary) in self.blocks.iter_mut().zip(found) {
            block.is_summary = is_summary && most_rows.is_some_and(|most| block.data.lines.len() <= most);
        }
    }
}

pub(crate) fn is_skipped(sheet: &Sheet, settings: &ReadSettings) -> bool {
    settings.skip_sheets.iter().any(|name| name.eq_ignore_ascii_case(&sheet.name))
}

/// The detected blocks, with each pinned table in the place of those that it overlaps.
fn place<'a>(sheets: &[Sheet], settings: &'a ReadSettings) -> Result<Vec<PlacedBlock<'a>>> {
    let mut placed = Vec::new();
    for (index, sheet) in sheets.iter().enumerate().filter(|(_, sheet)| !is_skipped(sheet, settings)) {
        let blocks = layout::find_blocks(sheet).into_iter().zip(1..);
        placed.extend(blocks.map(|(layout, number)| PlacedBlock { sheet: index, number, layout, pin: None }));
    }
    if placed.len() > MOST_BLOCKS {
        let message =
            format!("the file has {} separate tables, and the limit is {MOST_BLOCKS}", placed.len());
        return Err(Error::new(ErrorCode::LimitExceeded, message)
            .with_hint("split the file, or leave sheets out with `skip_sheets`"));
    }
    for (name, pin) in &settings.tables {
        let (sheet, area) = locate(sheets, pin).map_err(|error| error.within(format!("table `{name}`")))?;
        let is_replaced = |block: &PlacedBlock<'_>| {
            block.sheet == sheet && block.pin.is_none() && block.layout.area.overlaps(&area)
        };
        let numbers = placed.iter().filter(|block| block.sheet == sheet).map(|block| block.number);
        let next_number = numbers.max().unwrap_or(0) + 1;
        let number = placed.iter().find(|block| is_replaced(block)).map_or(next_number, |block| block.number);
        placed.retain(|block| !is_replaced(block));
        let layout = layout::pinned(&sheets[sheet], area, pin);
        placed.push(PlacedBlock { sheet, number, layout, pin: Some((name, pin)) });
    }
    placed.sort_by_key(|block| (block.sheet, block.number));
    Ok(placed)
}

pub(crate) fn no_sheet(name: &str, sheets: &[Sheet]) -> Error {
    let names = sheets.iter().map(|sheet| &sheet.name);
    Error::invalid(format!("there is no sheet `{name}`")).suggesting(name, names)
}

fn locate(sheets: &[Sheet], pin: &PinnedTable) -> Result<(usize, Area)> {
    let wanted = pin.sheet.as_deref();
    let sheet = sheets
        .iter()
        .position(|sheet| wanted.is_none_or(|name| sheet.name.eq_ignore_ascii_case(name)))
        .ok_or_else(|| no_sheet(wanted.unwrap_or_default(), sheets))?;
    let area = Area::parse(&pin.range).ok_or_else(|| {
        Error::invalid(format!("`{}` is not a range", pin.range)).with_hint("write it as A4:F60, or A4:F")
    })?;
    if sheets[sheet].lines(area).next().is_none() {
        return Err(Error::invalid(format!("the range {} is blank", pin.range))
            .with_hint("`quern sheet preview` shows where the tables are"));
    }
    if let Some(row) = pin.header_rows.iter().flatten().find(|row| **row == 0 || **row - 1 > area.bottom) {
        return Err(Error::invalid(format!("header row {row} is not in or above {}", pin.range))
            .with_hint("rows count from 1"));
    }
    Ok((sheet, area))
}
