//! What each column of a workbook means. It is stored with an upload, so fields are only ever added.

mod edit;
mod preview;
mod suggest;
mod warnings;

use chrono::NaiveDate;
use indexmap::IndexMap;
use quern_config::files::{DateOrder, DecimalMark, ReadSettings, SheetColumnSettings, SheetColumnType};
use quern_sheets::{ColumnType, Workbook};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

pub use self::edit::Edits;
pub use self::preview::{BlockPreview, CommitDecision, Preview};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Role {
    #[default]
    Ignore,
    /// Dates, or years.
    Date,
    Dimension,
    Measure,
}

/// What says whether a column's blanks take the value above them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum FillBasis {
    /// An edit of the column.
    #[default]
    Edit,
    /// The file, as the `read` settings have it.
    Reading,
    /// The layout does not tell, so nothing is committed until `fill_down` is given.
    Undecided,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct ColumnMapping {
    pub column: String,
    pub semantic_role: Role,
    pub type_override: Option<SheetColumnType>,
    /// A measure without one is kept under its column's name, and is not normalised.
    pub canonical_measure: Option<String>,
    /// A dimension without one goes to `dimensions_json`.
    pub canonical_dimension: Option<String>,
    pub unit: Option<String>,
    /// In a long table, the column that names each row's measure.
    pub measure_from: Option<String>,
    /// The column that gives each row's unit.
    pub unit_from: Option<String>,
    /// In a wide table, the year that this column stands for.
    pub year: Option<i32>,
    /// In a wide table, the date that this column stands for.
    pub date: Option<NaiveDate>,
    /// In a wide table, the dimension values that this column stands for.
    pub dimensions: IndexMap<String, String>,
    /// Gives each blank cell the value above it.
    pub fill_down: bool,
    pub fill_basis: FillBasis,
    pub decimal: Option<DecimalMark>,
    pub date_order: Option<DateOrder>,
    /// A person set it, as opposed to Quern suggesting it.
    pub is_edited: bool,
    /// Why the suggestion deserves a look.
    pub doubt: Option<String>,
}

impl ColumnMapping {
    /// Whether it is one column of a wide table.
    pub(crate) fn is_wide(&self) -> bool {
        self.year.is_some() || self.date.is_some() || !self.dimensions.is_empty()
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct BlockMapping {
    pub block_id: String,
    /// When absent, only a summary is skipped.
    pub skip: Option<bool>,
    pub year: Option<i32>,
    pub inferred_year: Option<i32>,
    /// Values that hold for the whole block.
    pub dimensions: IndexMap<String, String>,
    /// Those that its title or its sheet's name gives.
    pub inferred_dimensions: IndexMap<String, String>,
    pub columns: Vec<ColumnMapping>,
}

impl BlockMapping {
    pub(crate) fn with_role(&self, role: Role) -> impl Iterator<Item = (usize, &ColumnMapping)> {
        self.columns.iter().enumerate().filter(move |(_, column)| column.semantic_role == role)
    }

    pub(crate) fn all_dimensions(&self) -> IndexMap<String, String> {
        let all = self.inferred_dimensions.clone().into_iter().chain(self.dimensions.clone());
        all.filter(|(_, value)| !value.is_empty()).collect()
    }

    /// Whether some of its observations would have neither a date nor a year.
    pub(crate) fn needs_year(&self, year_override: Option<i32>) -> bool {
        self.with_role(Role::Date).next().is_none()
            && self.year.or(year_override).or(self.inferred_year).is_none()
            && self.with_role(Role::Measure).any(|(_, column)| column.year.is_none() && column.date.is_none())
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Mapping {
    pub read: ReadSettings,
    pub(crate) year_override: Option<i32>,
    pub(crate) blocks: Vec<BlockMapping>,
}

impl Mapping {
    /// What a person decided, without the years and whole-block values that hold for one file only.
    #[must_use]
    pub fn for_other_files(&self) -> Self {
        let decided = |block: &BlockMapping| BlockMapping {
            block_id: block.block_id.clone(),
            skip: block.skip,
            columns: block.columns.iter().filter(|column| column.is_edited).cloned().collect(),
            ..BlockMapping::default()
        };
        Self { read: self.read.clone(), blocks: self.blocks.iter().map(decided).collect(), ..Self::default() }
    }

    /// How many columns have a name in the catalog.
    pub fn recognised_columns(&self) -> usize {
        let columns = self.blocks.iter().flat_map(|block| &block.columns);
        columns
            .filter(|column| column.canonical_measure.is_some() || column.canonical_dimension.is_some())
            .count()
    }

    pub(crate) fn block(&self, id: &str) -> Option<&BlockMapping> {
        // Blocks are kept in the workbook's order, which is that of their sheet and number.
        let place = |id: &str| {
            id.split(['S', 'B', '_']).filter_map(|number| number.parse().ok()).collect::<Vec<usize>>()
        };
        let at = self.blocks.binary_search_by_key(&place(id), |block| place(&block.block_id)).ok()?;
        Some(&self.blocks[at])
    }

    /// The workbook with each column read as the mapping says.
    pub(crate) fn applied_to(&self, workbook: &Workbook) -> Workbook {
        workbook.retyped(|block, at, column| {
            let wanted = self.block(block)?.columns.get(at)?;
            let implied = match wanted.semantic_role {
                Role::Measure if column.typing.kind == ColumnType::Duration => {
                    Some(SheetColumnType::Duration)
                }
                Role::Measure => Some(SheetColumnType::Numeric),
                Role::Date if column.census.dates() > 0 || column.typing.has_serials => {
                    Some(SheetColumnType::Date)
                }
                _ => None,
            };
            Some(SheetColumnSettings {
                column_type: implied.or(wanted.type_override).or(column.settings.column_type),
                decimal: wanted.decimal.or(column.settings.decimal),
                date_order: wanted.date_order.or(column.settings.date_order),
                fill_down: Some(wanted.fill_down),
                ..column.settings.clone()
            })
        })
    }
}

/// Equal for files whose blocks have the same columns, whatever their rows. It is stored.
pub(crate) fn header_digest(workbook: &Workbook) -> String {
    let mut digest = Sha256::new();
    for block in workbook.blocks() {
        let names: Vec<String> = block.columns().map(|column| column.name.clone()).collect();
        digest.update(format!("{}{names:?}", block.id()));
    }
    hex::encode(digest.finalize())
}
