//! Single cells as the file holds them: those of a block by address, and a window on a sheet.

use indexmap::IndexMap;
use quern_core::{Error, Result};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value as Json;

use crate::address::{Area, address, column_letters};
use crate::block::Block;
use crate::grid::{Cell, Sheet};
use crate::scalar::{CellShape, flag};
use crate::table::{TypedColumn, Value};
use crate::typing::ColumnType;
use crate::workbook::no_sheet;
use crate::{FileFormat, Workbook};

const MOST_ROWS: u32 = 1000;
const MOST_COLUMNS: u16 = 200;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum CellType {
    Text,
    Number,
    Boolean,
    Date,
    Datetime,
    Time,
    Duration,
    /// A mark for no value, such as `NA`.
    Missing,
    Error,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct CellValue {
    #[serde(rename = "type")]
    pub cell_type: CellType,
    pub value: Json,
    /// For text in a workbook that its column reads as something else, such as a date.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub read_as: Option<Box<CellValue>>,
}

impl CellValue {
    fn new(cell_type: CellType, value: impl Into<Json>) -> Self {
        Self { cell_type, value: value.into(), read_as: None }
    }
}

/// Rows and columns count from 1.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Window {
    /// The sheet's name. With neither this nor `sheet_index`, the first.
    pub sheet: Option<String>,
    pub sheet_index: Option<usize>,
    pub row: Option<u32>,
    /// 100 by default, and at most 1,000.
    pub rows: Option<u32>,
    pub column: Option<u16>,
    /// 50 by default, and at most 200.
    pub columns: Option<u16>,
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct Grid {
    pub sheet_index: usize,
    pub sheet_name: Option<String>,
    /// Of the whole sheet.
    pub row_count: u32,
    pub column_count: u32,
    /// The window's first row and column.
    pub row: u32,
    pub column: u32,
    pub letters: Vec<String>,
    /// Null for a blank, and for the rest of a merged range.
    pub rows: Vec<Vec<Option<GridCell>>>,
    /// The merged ranges that reach into the window.
    pub merges: Vec<String>,
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct GridCell {
    #[serde(rename = "type")]
    pub cell_type: CellType,
    pub text: String,
}

impl Workbook {
    pub fn grid(&self, window: &Window) -> Result<Grid> {
        let named = window.sheet.as_deref().filter(|name| !name.is_empty() && self.format != FileFormat::Csv);
        let index = match named {
            Some(name) => self
                .sheets
                .iter()
                .position(|sheet| sheet.name == name)
                .ok_or_else(|| no_sheet(name, &self.sheets))?,
            None => window.sheet_index.unwrap_or(1).wrapping_sub(1),
        };
        let out_of_range =
            || Error::invalid(format!("`sheet_index` must be from 1 to {}", self.sheets.len()));
        let sheet = self.sheets.get(index).ok_or_else(out_of_range)?;
        let (rows, columns) = (window.rows.unwrap_or(100), window.columns.unwrap_or(50));
        if !(1..=MOST_ROWS).contains(&rows) || !(1..=MOST_COLUMNS).contains(&columns) {
            return Err(Error::invalid(format!(
                "`rows` must be from 1 to {MOST_ROWS}, and `columns` from 1 to {MOST_COLUMNS}"
            )));
        }
        let (top, left) =
            (window.row.unwrap_or(1).saturating_sub(1), window.column.unwrap_or(1).saturating_sub(1));
        let area =
            Area { top, left, bottom: top.saturating_add(rows - 1), right: left.saturating_add(columns - 1) };
        let (row_count, column_count) = (sheet.row_count(), sheet.column_count());
        let columns = || (left..=area.right).take_while(|column| u32::from(*column) < column_count);
        let shown = |cell: Cell| {
            let is_percent =
                cell.shape == CellShape::Number && cell.has(flag::PERCENT) && !cell.has(flag::WRITTEN);
            let text = if is_percent { cell.stored_percentage() } else { sheet.display(cell).into_owned() };
            GridCell { cell_type: cell_type(cell), text }
        };
        let own_cell = |row, column| sheet.row(row).at(column).filter(|cell| cell.is_own());
        let cells = |row| columns().map(|column| own_cell(row, column).map(shown)).collect();
        Ok(Grid {
            sheet_index: index + 1,
            sheet_name: self.sheet_name(index).map(str::to_owned),
            row_count,
            column_count,
            row: top + 1,
            column: u32::from(left) + 1,
            letters: columns().map(column_letters).collect(),
            rows: (top..=area.bottom).take_while(|row| *row < row_count).map(cells).collect(),
            merges: sheet.merges.iter().filter(|merge| merge.overlaps(&area)).map(Area::to_string).collect(),
        })
    }
}

impl Block<'_> {
    /// Every non-blank cell, by its address.
    pub fn cells(self) -> IndexMap<String, CellValue> {
        let (sheet, block, area) = (self.sheet(), self.typed, self.typed.layout.area);
        let mut readers: Vec<Vec<TypedColumn>> = vec![Vec::new(); area.width()];
        for column in block.data.columns.iter().filter(|column| !column.is_section) {
            readers[usize::from(column.index - area.left)] = column.readers();
        }
        let mut cells = IndexMap::new();
        for line in sheet.lines(area) {
            let is_header = block.layout.header_rows.contains(&line.row);
            for cell in line.cells {
                let readers = &readers[usize::from(cell.column - area.left)];
                let mut readers = readers.iter().filter(|_| !is_header && cell.has(flag::WRITTEN));
                let read = readers.find_map(|column| read_by(column, sheet, *cell));
                let value = match (self.workbook.format, read) {
                    (FileFormat::Csv, Some(read)) => read,
                    (_, read) => CellValue { read_as: read.map(Box::new), ..as_stored(sheet, *cell) },
                };
                cells.insert(address(line.row, cell.column), value);
            }
        }
        cells
    }
}

impl TypedColumn {
    /// The column, and for one that is text because of a few cells, the type that the others have.
    fn readers(&self) -> Vec<Self> {
        let census = &self.census;
        let is_mixed = self.typing.kind == ColumnType::Text
            && self.settings.column_type.is_none()
            && census.of(CellShape::Code) == 0;
        let kinds = [(census.numbers(), ColumnType::Double), (census.dates(), ColumnType::Date)];
        let majority =
            kinds.into_iter().find(|(count, _)| is_mixed && *count > 0 && count * 2 >= census.values());
        let mut lenient = majority.map(|_| self.clone());
        lenient.iter_mut().zip(majority).for_each(|(column, (_, kind))| column.typing.kind = kind);
        [self.clone()].into_iter().chain(lenient).collect()
    }
}

/// `None` when the column takes the cell as text, or cannot read it.
fn read_by(column: &TypedColumn, sheet: &Sheet, cell: Cell) -> Option<CellValue> {
    Some(match column.read(sheet, cell) {
        Value::Text(_) | Value::Blank => return None,
        // A total may have a fraction in a column of whole numbers.
        Value::Unread(_) => number(column.number(sheet, cell).filter(|_| column.typing.kind.is_numeric())?),
        Value::Missing => CellValue::new(CellType::Missing, Json::Null),
        Value::Double(value) => number(value),
        Value::Moment(moment) if cell.has(flag::FINE) => CellValue::new(
            CellType::Datetime,
            moment.format("%Y-%m-%dT%H:%M:%S%.f").to_string() + if cell.has(flag::ZONED) { "Z" } else { "" },
        ),
        Value::Moment(moment) => CellValue::new(CellType::Date, moment.date().to_string()),
        value @ Value::Integer(_) => CellValue::new(CellType::Number, column.json(value)),
        value @ Value::Duration(_) => CellValue::new(CellType::Duration, column.json(value)),
        value => CellValue::new(cell_type(cell), column.json(value)),
    })
}

fn as_stored(sheet: &Sheet, cell: Cell) -> CellValue {
    match cell.shape {
        CellShape::Error | CellShape::Uncalculated => CellValue::new(CellType::Error, sheet.display(cell)),
        _ if cell.has(flag::WRITTEN) => CellValue::new(CellType::Text, sheet.display(cell)),
        CellShape::Number => number(f64::from_bits(cell.bits())),
        CellShape::Boolean => CellValue::new(CellType::Boolean, cell.bits() != 0),
        _ => CellValue::new(cell_type(cell), sheet.display(cell)),
    }
}

fn number(value: f64) -> CellValue {
    let is_whole = value.fract() == 0.0 && value.abs() < 9e15;
    CellValue::new(CellType::Number, if is_whole { Json::from(value as i64) } else { Json::from(value) })
}

fn cell_type(cell: Cell) -> CellType {
    match cell.shape {
        shape if shape.is_number() => CellType::Number,
        shape if shape.is_date() && cell.has(flag::FINE) => CellType::Datetime,
        shape if shape.is_date() => CellType::Date,
        CellShape::Time => CellType::Time,
        CellShape::Duration => CellType::Duration,
        CellShape::Boolean => CellType::Boolean,
        CellShape::Missing => CellType::Missing,
        CellShape::Error | CellShape::Uncalculated => CellType::Error,
        _ => CellType::Text,
    }
}
