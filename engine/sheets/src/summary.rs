//! A file, its sheets and its blocks, described for people. Previews store these, so fields are only ever added.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::address::Area;
use crate::block::Block;
use crate::read::FileFormat;
use crate::workbook::Workbook;

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub struct FileSummary {
    pub file_name: String,
    pub format: FileFormat,
    pub encoding: Option<String>,
    pub delimiter: Option<char>,
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub struct SheetSummary {
    /// From 1.
    pub sheet_index: usize,
    /// Null for a CSV file.
    pub sheet_name: Option<String>,
    pub row_count: u32,
    pub max_column_count: u32,
    pub non_empty_cell_count: usize,
    pub detected_block_count: usize,
}

/// Rows and columns count from 1.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub struct BlockLayout {
    pub block_id: String,
    pub sheet: Option<String>,
    pub sheet_index: usize,
    /// Its name under a `files` source.
    pub table: String,
    pub title: Option<String>,
    /// From the header to the last total row.
    pub range: String,
    pub row_start: u32,
    pub row_end: u32,
    pub col_start: u32,
    pub col_end: u32,
    pub row_count: u32,
    pub col_count: usize,
    pub header_rows: Vec<u32>,
    /// Without the header. Null when there are no rows below it.
    pub data_range: Option<String>,
    /// The non-blank rows of `data_range`.
    pub data_row_count: usize,
    /// Total rows, which are not in the table.
    pub summary_rows: Vec<u32>,
    /// Rows that hold only a label for the rows below, which becomes the column `section`.
    pub section_rows: Vec<u32>,
    pub headers: Vec<String>,
}

impl Workbook {
    pub fn file_summary(&self) -> FileSummary {
        FileSummary {
            file_name: self.file_name.clone(),
            format: self.format,
            encoding: self.encoding.map(str::to_owned),
            delimiter: self.delimiter.map(char::from),
        }
    }

    pub fn sheet_summaries(&self) -> Vec<SheetSummary> {
        let summaries = self.sheets.iter().enumerate().map(|(index, sheet)| SheetSummary {
            sheet_index: index + 1,
            sheet_name: self.sheet_name(index).map(str::to_owned),
            row_count: sheet.row_count(),
            max_column_count: sheet.column_count(),
            non_empty_cell_count: sheet.cell_count(),
            detected_block_count: self.blocks.iter().filter(|block| block.sheet == index).count(),
        });
        summaries.collect()
    }
}

impl Block<'_> {
    pub fn layout(self) -> BlockLayout {
        let layout = &self.typed.layout;
        let (area, from_one) = (layout.area, |rows: &[u32]| rows.iter().map(|row| row + 1).collect());
        let data_area = layout.data_rows.map(|(top, bottom)| Area { top, bottom, ..area });
        BlockLayout {
            block_id: self.id(),
            sheet: self.sheet_name().map(str::to_owned),
            sheet_index: self.typed.sheet + 1,
            table: self.typed.name.clone(),
            title: layout.titles.last().cloned(),
            range: area.to_string(),
            row_start: area.top + 1,
            row_end: area.bottom + 1,
            col_start: u32::from(area.left) + 1,
            col_end: u32::from(area.right) + 1,
            row_count: area.bottom - area.top + 1,
            col_count: area.width(),
            header_rows: from_one(&layout.header_rows),
            data_range: data_area.map(|area| area.to_string()),
            data_row_count: data_area.map_or(0, |area| self.sheet().lines(area).count()),
            summary_rows: from_one(&layout.totals.rows),
            section_rows: from_one(&layout.sections.rows),
            headers: self.columns().map(|column| column.name.clone()).collect(),
        }
    }
}
