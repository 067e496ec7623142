//! What Quern found in a file, for a person to review. It is stored, so fields are only ever added.

use indexmap::IndexMap;
use quern_config::files::SheetColumnType;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value as Json;

use crate::address::{Area, column_letters};
use crate::cells::CellValue;
use crate::grid::Sheet;
use crate::harmonize::{BlockMapping, ColumnMapping, FillBasis, Mapping, Role, Vocabulary, is_annotation};
use crate::scalar::Shape;
use crate::table::{Column, Table, Value};
use crate::typing::Kind;
use crate::warning::{Warning, WarningCode, excerpt};
use crate::workbook::TypedBlock;
use crate::{FileFormat, Workbook};

const SAMPLE_ROWS: usize = 5;
const EXAMPLES: usize = 3;

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub struct Preview {
    pub file_name: String,
    pub format: FileFormat,
    pub encoding: Option<String>,
    pub delimiter: Option<char>,
    pub block_count: usize,
    pub blocks: Vec<BlockPreview>,
    pub year_override: Option<i32>,
    pub sheets: Vec<SheetSummary>,
    /// About the file as a whole.
    pub warnings: Vec<Warning>,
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
pub struct BlockPreview {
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
    pub sample_rows: Vec<IndexMap<String, Json>>,
    pub missing_by_column: Vec<MissingValues>,
    pub date_issues: Vec<DateIssue>,
    pub type_suggestions: Vec<TypeSuggestion>,
    pub commit_decision: CommitDecision,
    pub inferred_year: Option<i32>,
    /// The year that a person gave for this block.
    pub year: Option<i32>,
    /// It cannot be committed until it has a date column or a year.
    pub needs_year: bool,
    /// Values that hold for the whole block.
    pub dimensions: IndexMap<String, String>,
    pub warnings: Vec<Warning>,
    /// Every non-blank cell by its address, when asked for.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub cells: Option<IndexMap<String, CellValue>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum CommitDecision {
    Commit,
    SkipSummaryBlock,
    Skip,
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub struct MissingValues {
    pub column: String,
    pub missing: usize,
    pub total: usize,
    pub ratio: f64,
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub struct DateIssue {
    pub column: String,
    pub issue: String,
    pub example_values: Vec<String>,
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub struct TypeSuggestion {
    #[serde(flatten)]
    pub mapping: ColumnMapping,
    /// The column's letters on the sheet.
    pub letter: Option<String>,
    pub suggested: SheetColumnType,
    /// Its type under a `files` source.
    pub sql_type: String,
    /// The unit that its values are normalised to.
    pub target_unit: Option<String>,
    pub warnings: Vec<ColumnWarning>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum ColumnWarning {
    AmbiguousType,
    AnnotationLike,
    DateParseIssue,
    HighMissing,
}

impl Workbook {
    /// `mapping` must have been suggested for this workbook.
    pub fn preview(&self, mapping: &Mapping, vocabulary: &Vocabulary<'_>, with_cells: bool) -> Preview {
        let mapped = self.as_mapped(mapping);
        let blocks = self.blocks.iter().zip(&mapped.blocks).zip(&mapping.blocks).map(
            |((found, mapped), block_mapping)| BlockPreview {
                cells: with_cells.then(|| self.cells_of(found)),
                ..self.block_preview(found, &mapped.data, block_mapping, mapping.year_override, vocabulary)
            },
        );
        let sheets = self.sheets.iter().enumerate().map(|(index, sheet)| SheetSummary {
            sheet_index: index + 1,
            sheet_name: self.sheet_name(index).map(str::to_owned),
            row_count: sheet.row_count(),
            max_column_count: sheet.column_count(),
            non_empty_cell_count: sheet.cell_count(),
            detected_block_count: self.blocks.iter().filter(|block| block.sheet == index).count(),
        });
        Preview {
            file_name: self.file_name.clone(),
            format: self.format,
            encoding: self.encoding.map(str::to_owned),
            delimiter: self.delimiter.map(char::from),
            block_count: self.blocks.len(),
            blocks: blocks.collect(),
            year_override: mapping.year_override,
            sheets: sheets.collect(),
            warnings: self.warnings.clone(),
        }
    }

    fn block_preview(
        &self,
        block: &TypedBlock,
        mapped: &Table,
        mapping: &BlockMapping,
        year_override: Option<i32>,
        vocabulary: &Vocabulary<'_>,
    ) -> BlockPreview {
        let (sheet, layout, table) = (&self.sheets[block.sheet], &block.layout, &block.data);
        let (area, from_one) = (layout.area, |rows: &[u32]| rows.iter().map(|row| row + 1).collect());
        let data_area = layout.data_rows.map(|(top, bottom)| Area { top, bottom, ..area });
        // A person's choices show in the sample. What a role implies does not, so that odd cells stay in sight.
        let shown: Vec<&Column> = (table.columns.iter().zip(&mapped.columns).zip(&mapping.columns))
            .map(
                |((found, mapped), wanted)| if wanted.is_edited || wanted.fill_down { mapped } else { found },
            )
            .collect();
        let sample = |row| {
            shown
                .iter()
                .map(|column| (column.name.clone(), column.json(table.value(sheet, row, column))))
                .collect()
        };
        let missing_by_column: Vec<MissingValues> =
            table.columns.iter().map(|column| missing_values(table, column)).collect();
        let dated = mapping.with_role(Role::Date).map(|(at, _)| &mapped.columns[at]);
        let date_issues: Vec<DateIssue> =
            dated.flat_map(|column| date_issues(sheet, table, column)).collect();
        let suggestion = |((column, mapping), missing): ((&Column, &ColumnMapping), &MissingValues)| {
            let is_unclear = |warning: &Warning| {
                matches!(warning.code, WarningCode::MixedTypes | WarningCode::AmbiguousNumber)
            };
            let warnings = [
                (ColumnWarning::AmbiguousType, column.typing.warnings.iter().any(is_unclear)),
                (ColumnWarning::AnnotationLike, is_annotation(sheet, table, column)),
                (ColumnWarning::DateParseIssue, date_issues.iter().any(|issue| issue.column == column.name)),
                (ColumnWarning::HighMissing, missing.ratio >= 0.5),
            ];
            let measure =
                mapping.canonical_measure.as_ref().and_then(|name| vocabulary.catalog.measures.get(name));
            TypeSuggestion {
                mapping: mapping.clone(),
                letter: (!column.is_section).then(|| column_letters(column.index)),
                suggested: suggested_type(column),
                sql_type: column.typing.kind.data_type().to_string(),
                target_unit: measure.map(|measure| measure.unit.clone()),
                warnings: warnings
                    .into_iter()
                    .filter(|(_, holds)| *holds)
                    .map(|(warning, _)| warning)
                    .collect(),
            }
        };
        let commit_decision = match mapping.skip {
            Some(true) => CommitDecision::Skip,
            None if block.is_summary => CommitDecision::SkipSummaryBlock,
            _ => CommitDecision::Commit,
        };
        let is_harmonised =
            commit_decision == CommitDecision::Commit && !vocabulary.catalog.measures.is_empty();
        let about_mapping = if is_harmonised {
            mapping.warnings(sheet, mapped, year_override, vocabulary)
        } else {
            Vec::new()
        };
        // Where the import asks about blanks, the note for a query in place would ask twice.
        let about_columns = shown.iter().zip(&mapping.columns).flat_map(|(column, wanted)| {
            let is_asked = is_harmonised && wanted.fill_basis == FillBasis::Undecided;
            let warnings = column.typing.warnings.iter();
            warnings
                .filter(move |warning| !is_asked || warning.code != WarningCode::BlanksUnderLabels)
                .cloned()
        });
        BlockPreview {
            block_id: block.id(),
            sheet: self.sheet_name(block.sheet).map(str::to_owned),
            sheet_index: block.sheet + 1,
            table: block.name.clone(),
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
            data_row_count: data_area.map_or(0, |area| sheet.lines(area).count()),
            summary_rows: from_one(&layout.summary_rows),
            section_rows: from_one(&layout.section_rows),
            headers: table.columns.iter().map(|column| column.name.clone()).collect(),
            sample_rows: (0..table.lines.len().min(SAMPLE_ROWS)).map(sample).collect(),
            type_suggestions: table
                .columns
                .iter()
                .zip(&mapping.columns)
                .zip(&missing_by_column)
                .map(suggestion)
                .collect(),
            missing_by_column,
            date_issues,
            commit_decision,
            inferred_year: mapping.inferred_year,
            year: mapping.year,
            needs_year: commit_decision == CommitDecision::Commit && mapping.needs_year(year_override),
            dimensions: mapping.all_dimensions(),
            warnings: block.warnings.iter().cloned().chain(about_columns).chain(about_mapping).collect(),
            cells: None,
        }
    }
}

fn suggested_type(column: &Column) -> SheetColumnType {
    let (census, kind) = (&column.census, column.typing.kind);
    let is_mostly = |count: u32| {
        count * 2 > census.values() && census.of(Shape::Code) == 0 && column.settings.column_type.is_none()
    };
    match () {
        () if kind.is_numeric() || is_mostly(census.numbers()) => SheetColumnType::Numeric,
        () if kind.is_date() || is_mostly(census.dates()) => SheetColumnType::Date,
        () if kind == Kind::Duration => SheetColumnType::Duration,
        () => SheetColumnType::Text,
    }
}

fn missing_values(table: &Table, column: &Column) -> MissingValues {
    let total = table.lines.len();
    let marks_as_text = if column.keeps_missing_marks() { column.census.of(Shape::Missing) } else { 0 };
    let missing =
        if column.is_section { 0 } else { total - (column.census.values() + marks_as_text) as usize };
    let ratio = (missing as f64 / total.max(1) as f64 * 1e4).round() / 1e4;
    MissingValues { column: column.name.clone(), missing, total, ratio }
}

fn date_issues(sheet: &Sheet, table: &Table, column: &Column) -> Vec<DateIssue> {
    let issue = |issue: &str, is_example: &dyn Fn(usize) -> bool| {
        let cells = (0..table.lines.len())
            .filter(|row| is_example(*row))
            .filter_map(|row| table.cell(sheet, row, column));
        let example_values: Vec<String> =
            cells.take(EXAMPLES).map(|cell| excerpt(&sheet.display(cell))).collect();
        (!example_values.is_empty()).then(|| DateIssue {
            column: column.name.clone(),
            issue: issue.to_owned(),
            example_values,
        })
    };
    let has = |code| column.typing.warnings.iter().any(|warning| warning.code == code);
    let unreadable = has(WarningCode::MixedTypes).then(|| {
        issue("unparseable_dates", &|row| matches!(table.value(sheet, row, column), Value::Unread(_)))
    });
    let is_either = |row| table.cell(sheet, row, column).is_some_and(|cell| cell.shape == Shape::EitherDate);
    let ambiguous = has(WarningCode::AmbiguousDate).then(|| issue("ambiguous_day_and_month", &is_either));
    [unreadable, ambiguous].into_iter().flatten().flatten().collect()
}
