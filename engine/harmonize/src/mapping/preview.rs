//! What Quern found in a file, for a person to review. It is stored, so fields are only ever added.

use indexmap::IndexMap;
use quern_config::files::SheetColumnType;
use quern_sheets::{
    Block, BlockColumn, BlockLayout, CellValue, DateIssue, FileSummary, MissingValues, SheetSummary, Warning,
    WarningCode, Workbook,
};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value as Json;

use super::{BlockMapping, ColumnMapping, FillBasis, Mapping, Role};
use crate::catalogs::Vocabulary;

const SAMPLE_ROWS: usize = 5;

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub struct Preview {
    #[serde(flatten)]
    pub file: FileSummary,
    pub block_count: usize,
    pub blocks: Vec<BlockPreview>,
    pub year_override: Option<i32>,
    pub sheets: Vec<SheetSummary>,
    /// About the file as a whole.
    pub warnings: Vec<Warning>,
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub struct BlockPreview {
    #[serde(flatten)]
    pub layout: BlockLayout,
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

impl Mapping {
    /// The mapping must have been suggested for this workbook.
    pub fn preview(&self, workbook: &Workbook, vocabulary: &Vocabulary<'_>, with_cells: bool) -> Preview {
        let mapped = self.applied_to(workbook);
        let each = workbook.blocks().zip(mapped.blocks()).zip(&self.blocks);
        let blocks = each.map(|((found, mapped), mapping)| BlockPreview {
            cells: with_cells.then(|| found.cells()),
            ..mapping.preview(found, mapped, self.year_override, vocabulary)
        });
        Preview {
            file: workbook.file_summary(),
            block_count: blocks.len(),
            blocks: blocks.collect(),
            year_override: self.year_override,
            sheets: workbook.sheet_summaries(),
            warnings: workbook.warnings().to_vec(),
        }
    }
}

impl BlockMapping {
    fn preview(
        &self,
        found: Block<'_>,
        mapped: Block<'_>,
        year_override: Option<i32>,
        vocabulary: &Vocabulary<'_>,
    ) -> BlockPreview {
        // A person's choices show in the sample. What a role implies does not, so that odd cells stay in sight.
        let shown: Vec<BlockColumn<'_>> = (self.columns.iter().enumerate())
            .map(|(at, wanted)| if wanted.is_edited || wanted.fill_down { mapped } else { found }.column(at))
            .collect();
        let sample = |row| shown.iter().map(|column| (column.name.clone(), column.json(row))).collect();
        let date_issues: Vec<DateIssue> =
            self.with_role(Role::Date).flat_map(|(at, _)| mapped.column(at).date_issues()).collect();
        let commit_decision = match self.skip {
            Some(true) => CommitDecision::Skip,
            None if found.is_summary() => CommitDecision::SkipSummaryBlock,
            _ => CommitDecision::Commit,
        };
        let is_harmonised =
            commit_decision == CommitDecision::Commit && !vocabulary.catalog.measures.is_empty();
        let about_mapping =
            if is_harmonised { self.warnings(mapped, year_override, vocabulary) } else { Vec::new() };
        // Where the import asks about blanks, the note for a query in place would ask twice.
        let about_columns = shown.iter().zip(&self.columns).flat_map(|(column, wanted)| {
            let is_asked = is_harmonised && wanted.fill_basis == FillBasis::Undecided;
            let warnings = column.typing.warnings.iter();
            warnings
                .filter(move |warning| !is_asked || warning.code != WarningCode::BlanksUnderLabels)
                .cloned()
        });
        BlockPreview {
            layout: found.layout(),
            sample_rows: (0..found.row_count().min(SAMPLE_ROWS)).map(sample).collect(),
            type_suggestions: (found.columns().zip(&self.columns))
                .map(|(column, mapping)| TypeSuggestion::of(column, mapping, &date_issues, vocabulary))
                .collect(),
            missing_by_column: found.columns().map(BlockColumn::missing_values).collect(),
            date_issues,
            commit_decision,
            inferred_year: self.inferred_year,
            year: self.year,
            needs_year: commit_decision == CommitDecision::Commit && self.needs_year(year_override),
            dimensions: self.all_dimensions(),
            warnings: found.warnings().iter().cloned().chain(about_columns).chain(about_mapping).collect(),
            cells: None,
        }
    }
}

impl TypeSuggestion {
    fn of(
        column: BlockColumn<'_>,
        mapping: &ColumnMapping,
        date_issues: &[DateIssue],
        vocabulary: &Vocabulary<'_>,
    ) -> Self {
        let warnings = [
            (
                ColumnWarning::AmbiguousType,
                column.warns_of(WarningCode::MixedTypes) || column.warns_of(WarningCode::AmbiguousNumber),
            ),
            (ColumnWarning::AnnotationLike, column.is_annotation()),
            (ColumnWarning::DateParseIssue, date_issues.iter().any(|issue| issue.column == column.name)),
            (ColumnWarning::HighMissing, column.missing_values().ratio >= 0.5),
        ];
        let measure =
            mapping.canonical_measure.as_ref().and_then(|name| vocabulary.catalog.measures.get(name));
        Self {
            mapping: mapping.clone(),
            letter: column.letters(),
            suggested: column.suggested_type(),
            sql_type: column.typing.kind.data_type().to_string(),
            target_unit: measure.map(|measure| measure.unit.clone()),
            warnings: warnings.into_iter().filter_map(|(warning, holds)| holds.then_some(warning)).collect(),
        }
    }
}
