//! Makes one observation of each data row and measure column.

use std::sync::Arc;

use ahash::AHashMap;
use chrono::Datelike;
use indexmap::IndexSet;
use quern_core::{Error, ErrorCode, Result};
use quern_sheets::{Block, BlockColumn, ReadLimits, Warning, WarningCode, Workbook, excerpt, is_plain_text};

use super::observation::{Circumstances, Harmonized, Observation, Origin, QualityFlag};
use super::quality::{flag_duplicates, normalize, rounded};
use crate::catalogs::Vocabulary;
use crate::mapping::{BlockMapping, ColumnMapping, Mapping, Role};

/// Values shorter than this may differ by letter case alone, as the genotypes `Aa` and `AA` do.
const SHORTEST_MERGED_VALUE: usize = 4;

/// These matter only to a file that is queried in place.
const IRRELEVANT_WARNINGS: [WarningCode; 5] = [
    WarningCode::ContinuedElsewhere,
    WarningCode::Percentages,
    WarningCode::ErrorCells,
    WarningCode::UnitsLeftOff,
    WarningCode::BlanksUnderLabels,
];

pub fn observe(
    workbook: &Workbook,
    mapping: &Mapping,
    vocabulary: &Vocabulary<'_>,
    limits: ReadLimits,
) -> Result<Harmonized> {
    mapping.check(vocabulary)?;
    let workbook = mapping.applied_to(workbook);
    let blocks = committed_blocks(&workbook, mapping, limits)?;
    let mut observer =
        Observer { vocabulary, spellings: AHashMap::new(), names: AHashMap::new(), notes: IndexSet::new() };
    let mut harmonized = Harmonized { observations: Vec::new(), warnings: workbook.warnings().to_vec() };
    for (block, mapped) in blocks {
        let rows = Rows { block, mapped, year: mapped.year.or(mapping.year_override) };
        observer.observe(&rows, &mut harmonized.observations);
        let used =
            block.columns().zip(&mapped.columns).filter(|(_, column)| column.semantic_role != Role::Ignore);
        let of_columns = used.flat_map(|(column, _)| column.typing.warnings.clone());
        let of_file = block.warnings().iter().cloned().chain(of_columns);
        let warnings = of_file.filter(|warning| !IRRELEVANT_WARNINGS.contains(&warning.code));
        let placed = |warning: Warning| warning.within(&mapped.block_id);
        harmonized
            .warnings
            .extend(warnings.chain(mapped.warnings(block, mapping.year_override, vocabulary)).map(placed));
    }
    if let Some(refusal) = harmonized.warnings.iter().find_map(Warning::refusal) {
        return Err(refusal);
    }
    normalize(&mut harmonized.observations, vocabulary)?;
    flag_duplicates(&mut harmonized.observations);
    harmonized
        .warnings
        .extend(observer.notes.into_iter().take(20).map(|note| Warning::new(WarningCode::Mapping, note)));
    Ok(harmonized)
}

fn committed_blocks<'a>(
    workbook: &'a Workbook,
    mapping: &'a Mapping,
    limits: ReadLimits,
) -> Result<Vec<(Block<'a>, &'a BlockMapping)>> {
    let refuse = |message: String, hint: &str| Err(Error::invalid(message).with_hint(hint));
    let (mut blocks, mut count) = (Vec::new(), 0);
    for block in workbook.blocks() {
        let names = block.columns().map(|column| column.name.clone());
        let fits =
            |mapped: &&BlockMapping| mapped.columns.iter().map(|column| column.column.as_str()).eq(names);
        let Some(mapped) = mapping.block(&block.id()).filter(fits) else {
            return refuse(
                format!("{} no longer has the columns that were mapped", block.id()),
                "review the mapping and save it again",
            );
        };
        let observations = block.row_count() * mapped.with_role(Role::Measure).count();
        if mapped.skip.unwrap_or(block.is_summary()) || observations == 0 {
            continue;
        }
        if mapped.needs_year(mapping.year_override) {
            let hint =
                "map a column as the date, give the year (`year_override`, or `--year`), or skip the block";
            let (id, range) = (block.id(), block.layout().range);
            return refuse(format!("{id} ({range}) has no date column, and no year was found for it"), hint);
        }
        count += observations as u64;
        blocks.push((block, mapped));
    }
    if count > limits.cells {
        let message = format!("the mapping gives {count} observations, and the limit is {}", limits.cells);
        return Err(Error::new(ErrorCode::LimitExceeded, message)
            .with_hint("ignore some columns, or raise `limits.cells`"));
    }
    if blocks.is_empty() {
        return refuse(
            "no block has a measure column with rows, so there is nothing to import".to_owned(),
            "give a column of numbers the role `measure`",
        );
    }
    Ok(blocks)
}

struct Rows<'a> {
    block: Block<'a>,
    mapped: &'a BlockMapping,
    /// The year that a person gave.
    year: Option<i32>,
}

impl Rows<'_> {
    /// The date and dimensions in the row's own cells.
    fn circumstances(&self, row: usize, observer: &mut Observer<'_>) -> Circumstances {
        let mut found = Circumstances::default();
        for (name, value) in self.mapped.all_dimensions() {
            observer.set(&mut found, &name, value);
        }
        for (column, mapping) in self.block.columns().zip(&self.mapped.columns) {
            let is_described = matches!(mapping.semantic_role, Role::Date | Role::Dimension);
            let Some(written) = is_described.then(|| column.written(row)).flatten() else { continue };
            if mapping.semantic_role == Role::Date {
                found.date = found.date.or(column.date(row));
                found.year = found.year.or(column.year(row));
            } else if let Some(value) = column.text(row) {
                match &mapping.canonical_dimension {
                    Some(name) => {
                        let labelled =
                            column.is_section.then(|| observer.vocabulary.labelled(&value)).flatten();
                        let value = labelled.map_or(value.as_str(), |(_, value)| value);
                        observer.set(&mut found, name, value.to_owned());
                    }
                    None => drop(found.other_dimensions.insert(column.name.clone(), value)),
                }
            }
            found.written.insert(column.name.clone(), written.into_owned());
        }
        found
    }
}

struct Observer<'a> {
    vocabulary: &'a Vocabulary<'a>,
    /// The first spelling of each dimension's values in this file, by their lower case.
    spellings: AHashMap<(String, String), String>,
    names: AHashMap<String, Arc<str>>,
    notes: IndexSet<String>,
}

impl Observer<'_> {
    fn observe(&mut self, rows: &Rows<'_>, observations: &mut Vec<Observation>) {
        let catalog = self.vocabulary.catalog;
        let measure = |(at, mapping)| {
            let column = rows.block.column(at);
            let (block_id, sheet) =
                (rows.mapped.block_id.clone(), rows.block.sheet_name().map(str::to_owned));
            let origin = Origin { block_id, sheet, column: column.name.clone(), index: column.index };
            (column, mapping, Arc::new(origin))
        };
        let measures: Vec<(_, &ColumnMapping, _)> =
            rows.mapped.with_role(Role::Measure).map(measure).collect();
        let has_date_column = rows.mapped.with_role(Role::Date).next().is_some();
        for row in 0..rows.block.row_count() {
            let mut of_row = rows.circumstances(row, self);
            let is_undated = has_date_column && of_row.date.is_none() && of_row.year.or(rows.year).is_none();
            let own_year = of_row.date.map(|date| date.year()).or(of_row.year);
            of_row.year = own_year.or(rows.year).or(rows.mapped.inferred_year);
            let of_row = Arc::new(of_row);
            for (column, mapping, origin) in &measures {
                let circumstances = self.with_header(&of_row, mapping);
                let has = |name: &String| circumstances.dimensions.contains_key(name);
                let lacks_dimension = !catalog.require_any.is_empty() && !catalog.require_any.iter().any(has)
                    || catalog.dimensions.iter().any(|(name, dimension)| dimension.required && !has(name));
                let mut observation =
                    self.measured(rows, row, *column, mapping, Arc::clone(origin), circumstances);
                observation.flag_if(lacks_dimension, QualityFlag::MissingRequiredDimension);
                observation.flag_if(
                    is_undated && mapping.year.is_none() && mapping.date.is_none(),
                    QualityFlag::MissingObservationDate,
                );
                observations.push(observation);
            }
        }
    }

    /// Adds what the column of a wide table stands for.
    fn with_header(&mut self, of_row: &Arc<Circumstances>, mapping: &ColumnMapping) -> Arc<Circumstances> {
        if !mapping.is_wide() {
            return Arc::clone(of_row);
        }
        let mut own = Circumstances::clone(of_row);
        own.date =
            mapping.date.or(own.date.filter(|date| mapping.year.is_none_or(|year| year == date.year())));
        own.year = own.date.map(|date| date.year()).or(mapping.year).or(own.year);
        mapping.dimensions.iter().for_each(|(name, value)| self.set(&mut own, name, value.clone()));
        Arc::new(own)
    }

    fn measured(
        &mut self,
        rows: &Rows<'_>,
        row: usize,
        column: BlockColumn<'_>,
        mapping: &ColumnMapping,
        origin: Arc<Origin>,
        circumstances: Arc<Circumstances>,
    ) -> Observation {
        let mut value = column.number(row);
        let beside = |name: &Option<String>| {
            let name = name.as_ref()?;
            rows.block.columns().find(|column| column.name == *name)?.text(row)
        };
        let label = beside(&mapping.measure_from);
        let heading = label.as_deref().map(|label| self.vocabulary.heading(label, None));
        let heading = heading.filter(|heading| heading.qualifiers.is_empty()).unwrap_or_default();
        let own_name = if mapping.is_wide() && !is_plain_text(&column.name) { "value" } else { &column.name };
        let named = mapping.canonical_measure.as_deref().or(heading.measure);
        let variable = named.or(label.as_deref()).unwrap_or(own_name);
        // A cell's own unit wins over its column's.
        let in_cell = column.unit(row).filter(|_| value.is_some());
        let given =
            in_cell.map(str::to_owned).or(beside(&mapping.unit_from)).map(|unit| self.vocabulary.unit(&unit));
        if let Some((own, usual)) = given.as_ref().zip(mapping.unit.as_ref())
            && in_cell.is_some()
            && own != usual
        {
            self.notes.insert(format!(
                "{}: column `{}`: cells that show `{own}` were read in that unit, not in `{usual}`",
                origin.block_id, column.name
            ));
        }
        let mut unit = given.as_deref().or(heading.unit.as_deref()).or(mapping.unit.as_deref());
        if column.is_percentage(row) {
            (value, unit) = (value.map(|fraction| rounded(fraction * 100.0, 12)), Some("%"));
        }
        if let Some(length) = column.duration(row) {
            (value, unit) = (Some(length.as_seconds_f64()), Some("s"));
        }
        Observation {
            origin,
            row: rows.block.row_number(row),
            circumstances,
            variable: self.shared(variable),
            written: column.written(row).map(Box::from),
            value,
            unit: unit.map(|unit| self.shared(unit)),
            normalized_value: None,
            normalized_unit: None,
            flags: 0,
        }
    }

    fn shared(&mut self, text: &str) -> Arc<str> {
        match self.names.get(text) {
            Some(known) => Arc::clone(known),
            None => Arc::clone(self.names.entry(text.to_owned()).or_insert_with(|| text.into())),
        }
    }

    /// Sets a dimension to its value's usual spelling.
    fn set(&mut self, circumstances: &mut Circumstances, name: &str, value: String) {
        if !self.vocabulary.catalog.dimensions.contains_key(name) {
            circumstances.other_dimensions.insert(name.to_owned(), value);
            return;
        }
        let usual = match self.vocabulary.declared_value(name, &value) {
            Some(declared) => declared.to_owned(),
            None if value.chars().count() < SHORTEST_MERGED_VALUE => value,
            None => {
                let seen = self.vocabulary.seen_value(name, &value).unwrap_or(&value);
                let key = (name.to_owned(), value.to_lowercase());
                let usual = self.spellings.entry(key).or_insert_with(|| seen.to_owned());
                if *usual != value {
                    self.notes.insert(format!(
                        "the {name} `{}` is stored as `{}`, which differs only in letter case",
                        excerpt(&value),
                        excerpt(usual)
                    ));
                }
                usual.clone()
            }
        };
        circumstances.dimensions.insert(name.to_owned(), usual);
    }
}
