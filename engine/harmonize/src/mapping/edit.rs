//! A person's changes to a mapping, checked against the workbook and the catalog.

use chrono::NaiveDate;
use indexmap::IndexMap;
use quern_config::files::{DateOrder, DecimalMark, PinnedTable, ReadSettings, SheetColumnType};
use quern_core::{Error, ErrorCode, Result};
use quern_sheets::{Block, Workbook, is_year};
use schemars::JsonSchema;
use serde::{Deserialize, Deserializer};

use super::{BlockMapping, ColumnMapping, FillBasis, Mapping, Role};
use crate::catalogs::Vocabulary;

/// Whatever is left out stays as it is.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Edits {
    pub columns: Vec<ColumnEdit>,
    pub blocks: Vec<BlockEdit>,
    /// The year of rows that have no date. Null takes it away.
    #[serde(deserialize_with = "present")]
    pub year_override: Option<Option<i32>>,
    /// How the file is read.
    pub read: Option<ReadSettings>,
    /// Starts again from the saved mapping of this name.
    pub saved_mapping: Option<String>,
    /// Starts again from Quern's suggestions.
    pub reset: bool,
}

/// The first five fields replace the column's; the others change only when they are given.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ColumnEdit {
    /// When absent, every block that has the column.
    pub block_id: Option<String>,
    pub column: String,
    pub semantic_role: Role,
    pub type_override: Option<SheetColumnType>,
    pub canonical_measure: Option<String>,
    pub canonical_dimension: Option<String>,
    pub unit: Option<String>,
    #[serde(default, deserialize_with = "present")]
    pub measure_from: Option<Option<String>>,
    #[serde(default, deserialize_with = "present")]
    pub unit_from: Option<Option<String>>,
    #[serde(default, deserialize_with = "present")]
    pub year: Option<Option<i32>>,
    #[serde(default, deserialize_with = "present")]
    pub date: Option<Option<NaiveDate>>,
    pub dimensions: Option<IndexMap<String, String>>,
    pub fill_down: Option<bool>,
    pub decimal: Option<DecimalMark>,
    pub date_order: Option<DateOrder>,
}

#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct BlockEdit {
    pub block_id: String,
    /// The table with its header, such as `A4:F60`.
    pub range: Option<String>,
    pub header_rows: Option<Vec<u32>>,
    pub summary_rows: Option<Vec<u32>>,
    pub section_rows: Option<Vec<u32>>,
    /// True gives no observations from the block; false takes them even from a summary.
    pub skip: Option<bool>,
    #[serde(default, deserialize_with = "present")]
    pub year: Option<Option<i32>>,
    /// Values that hold for the whole block, such as its location.
    pub dimensions: Option<IndexMap<String, String>>,
}

/// Tells a null from an absent field.
fn present<'de, T: Deserialize<'de>, D: Deserializer<'de>>(from: D) -> Result<Option<T>, D::Error> {
    T::deserialize(from).map(Some)
}

fn checked_year(year: Option<i32>) -> Result<Option<i32>> {
    match year {
        Some(year) if !is_year(year.into()) => {
            Err(Error::invalid(format!("{year} is not a year from 1800 to 2100")))
        }
        _ => Ok(year),
    }
}

impl Edits {
    /// `settings` with the corrected bounds of blocks pinned. `workbook` is the file as they read it now.
    pub fn with_bounds(&self, mut settings: ReadSettings, workbook: &Workbook) -> Result<ReadSettings> {
        let has_bounds = |edit: &&BlockEdit| {
            let rows = [&edit.header_rows, &edit.summary_rows, &edit.section_rows];
            edit.range.is_some() || rows.iter().any(|rows| rows.is_some())
        };
        for edit in self.blocks.iter().filter(has_bounds) {
            let block = workbook.blocks().find(|block| block.id() == edit.block_id);
            let block = block.ok_or_else(|| unknown_block(&edit.block_id, workbook))?;
            let found = block.layout();
            let range = edit.range.clone().unwrap_or(found.range);
            let found_header = block.starts_like(&range).then_some(found.header_rows);
            let pin = PinnedTable {
                sheet: found.sheet,
                header_rows: edit.header_rows.clone().or(found_header),
                summary_rows: edit.summary_rows.clone(),
                section_rows: edit.section_rows.clone(),
                range,
                columns: settings.tables.get(&found.table).map(|pin| pin.columns.clone()).unwrap_or_default(),
            };
            settings.tables.insert(found.table, pin);
        }
        Ok(settings)
    }
}

fn unknown_block(id: &str, workbook: &Workbook) -> Error {
    Error::invalid(format!("there is no block `{id}`")).suggesting(id, workbook.blocks().map(Block::id))
}

impl Mapping {
    /// Applies the edits to columns, blocks and the year. Either all of them hold, or none is made.
    pub fn edited(&self, edits: &Edits, workbook: &Workbook, vocabulary: &Vocabulary<'_>) -> Result<Self> {
        let mut mapping = self.suggested(workbook, vocabulary);
        mapping.year_override = checked_year(edits.year_override.unwrap_or(mapping.year_override))?;

        for edit in &edits.blocks {
            let block = mapping.blocks.iter_mut().find(|block| block.block_id == edit.block_id);
            let block = block.ok_or_else(|| unknown_block(&edit.block_id, workbook))?;
            block.skip = edit.skip.or(block.skip);
            block.year = checked_year(edit.year.unwrap_or(block.year))?;
            edit.dimensions.iter().for_each(|given| block.dimensions.clone_from(given));
        }
        for edit in &edits.columns {
            let is_meant = |id: &str| edit.block_id.as_ref().is_none_or(|meant| meant == id);
            if let Some(id) = &edit.block_id
                && !workbook.blocks().any(|block| block.id() == *id)
            {
                return Err(unknown_block(id, workbook));
            }
            let blocks = mapping.blocks.iter_mut().filter(|block| is_meant(&block.block_id));
            let (named, others): (Vec<_>, Vec<_>) =
                blocks.flat_map(|block| &mut block.columns).partition(|column| column.column == edit.column);
            if named.is_empty() {
                let error = Error::invalid(format!("there is no column `{}`", edit.column));
                return Err(error.suggesting(&edit.column, others.iter().map(|column| &column.column)));
            }
            for column in named {
                *column = edit
                    .applied_to(column, vocabulary)
                    .map_err(|error| error.within(format!("column `{}`", edit.column)))?;
            }
        }
        // A dimension that a person gave to one column is no longer suggested for another.
        let mapping = mapping.suggested(workbook, vocabulary);
        mapping.check(vocabulary)?;
        Ok(mapping)
    }

    /// Whether the mapping holds together, and the catalog still has its names.
    pub(crate) fn check(&self, vocabulary: &Vocabulary<'_>) -> Result<()> {
        for block in &self.blocks {
            for column in &block.columns {
                check_column(column, block, vocabulary).map_err(|error| {
                    error.within(format!("{}, column `{}`", block.block_id, column.column))
                })?;
            }
        }
        Ok(())
    }
}

fn check_column(column: &ColumnMapping, block: &BlockMapping, vocabulary: &Vocabulary<'_>) -> Result<()> {
    let catalog = vocabulary.catalog;
    if let Some(name) = &column.canonical_measure {
        require_among(name, catalog.measures.keys(), "the catalog has no measure")?;
    }
    if let Some(name) = &column.canonical_dimension {
        require_among(name, catalog.dimensions.keys(), "the catalog has no dimension")?;
        let mut others = block.columns.iter().filter(|other| other.column != column.column);
        if let Some(rival) = others.find(|other| other.canonical_dimension.as_ref() == Some(name)) {
            return Err(Error::invalid(format!("`{}` is mapped to `{name}` too", rival.column))
                .with_hint("map only one of them to it"));
        }
    }
    let names = block.columns.iter().map(|other| &other.column);
    let mut beside = column.measure_from.iter().chain(&column.unit_from);
    beside.try_for_each(|name| require_among(name, names.clone(), "the block has no column"))
}

fn require_among<'a>(name: &str, known: impl Iterator<Item = &'a String> + Clone, lack: &str) -> Result<()> {
    let is_known = known.clone().any(|known| known == name);
    if is_known { Ok(()) } else { Err(Error::invalid(format!("{lack} `{name}`")).suggesting(name, known)) }
}

impl ColumnEdit {
    fn applied_to(&self, earlier: &ColumnMapping, vocabulary: &Vocabulary<'_>) -> Result<ColumnMapping> {
        self.check_role()?;
        let unit = self.unit.as_deref().map(|unit| vocabulary.unit(unit)).filter(|unit| !unit.is_empty());
        let measure =
            self.canonical_measure.as_ref().and_then(|name| vocabulary.catalog.measures.get_key_value(name));
        if let Some(((name, measure), unit)) = measure.zip(unit.as_ref()) {
            let is_as_found =
                earlier.unit.as_ref() == Some(unit) && earlier.canonical_measure.as_ref() == Some(name);
            if !is_as_found && !measure.units.contains(unit) && *unit != measure.unit {
                let unfit = |cause: Error| Error {
                    code: ErrorCode::InvalidRequest,
                    ..cause.within(format!("the unit `{unit}` does not fit `{name}`"))
                };
                vocabulary.convert(&[], unit, &measure.unit).map_err(unfit)?;
            }
        }
        let kept =
            if self.semantic_role == Role::Measure { earlier.clone() } else { ColumnMapping::default() };
        let measure_from = self.measure_from.clone().unwrap_or(kept.measure_from);
        Ok(ColumnMapping {
            column: self.column.clone(),
            semantic_role: self.semantic_role,
            type_override: self.type_override,
            canonical_measure: self.canonical_measure.clone(),
            canonical_dimension: self.canonical_dimension.clone(),
            measure_from: measure_from.filter(|_| self.canonical_measure.is_none()),
            unit_from: self.unit_from.clone().unwrap_or(kept.unit_from),
            unit,
            year: checked_year(self.year.unwrap_or(kept.year))?,
            date: self.date.unwrap_or(kept.date),
            dimensions: self.dimensions.clone().unwrap_or(kept.dimensions),
            fill_down: self.fill_down.unwrap_or(earlier.fill_down && self.semantic_role != Role::Measure),
            fill_basis: self.fill_down.map_or(earlier.fill_basis, |_| FillBasis::Edit),
            decimal: self.decimal.or(earlier.decimal),
            date_order: self.date_order.or(earlier.date_order),
            is_edited: true,
            doubt: None,
        })
    }

    fn check_role(&self) -> Result<()> {
        let fields = [
            ("canonical_measure", self.canonical_measure.is_some(), Role::Measure),
            ("unit", self.unit.is_some(), Role::Measure),
            ("measure_from", matches!(self.measure_from, Some(Some(_))), Role::Measure),
            ("unit_from", matches!(self.unit_from, Some(Some(_))), Role::Measure),
            ("year", matches!(self.year, Some(Some(_))), Role::Measure),
            ("date", matches!(self.date, Some(Some(_))), Role::Measure),
            ("dimensions", self.dimensions.as_ref().is_some_and(|given| !given.is_empty()), Role::Measure),
            ("canonical_dimension", self.canonical_dimension.is_some(), Role::Dimension),
        ];
        match fields.into_iter().find(|(_, is_given, role)| *is_given && *role != self.semantic_role) {
            Some((field, _, role)) => {
                let role = format!("{role:?}").to_lowercase();
                Err(Error::invalid(format!("`{field}` belongs to the role `{role}`"))
                    .with_hint("leave it out, or change `semantic_role`"))
            }
            None => Ok(()),
        }
    }
}
