//! Makes one observation of each data row and measure column.

use std::sync::Arc;

use ahash::AHashMap;
use chrono::Datelike;
use indexmap::{IndexMap, IndexSet};
use quern_core::{Error, ErrorCode, Result};

use super::mapping::{BlockMapping, ColumnMapping, FillBasis, Mapping, Role};
use super::observation::{Circumstances, Harmonized, Observation, Origin, QualityFlag};
use super::quality::{flag_duplicates, normalize, rounded};
use super::vocabulary::Vocabulary;
use crate::grid::Sheet;
use crate::scalar::{self, Shape, flag};
use crate::table::{Column, Table, Value};
use crate::typing::Kind;
use crate::warning::{Warning, WarningCode, excerpt};
use crate::words::{collapsed, words, year_in};
use crate::workbook::TypedBlock;
use crate::{ReadLimits, Workbook};

/// Values shorter than this may differ by letter case alone, as the genotypes `Aa` and `AA` do.
const SHORTEST_MERGED_VALUE: usize = 4;

impl Workbook {
    pub fn harmonize(
        &self,
        mapping: &Mapping,
        vocabulary: &Vocabulary<'_>,
        limits: ReadLimits,
    ) -> Result<Harmonized> {
        self.observe(mapping, vocabulary, limits).map_err(|error| error.within(&self.file_name))
    }

    fn observe(
        &self,
        mapping: &Mapping,
        vocabulary: &Vocabulary<'_>,
        limits: ReadLimits,
    ) -> Result<Harmonized> {
        mapping.check(vocabulary)?;
        let workbook = self.as_mapped(mapping);
        let blocks = workbook.committed_blocks(mapping, limits)?;
        let mut observer = Observer {
            vocabulary,
            spellings: AHashMap::new(),
            names: AHashMap::new(),
            notes: IndexSet::new(),
        };
        let mut harmonized = Harmonized { observations: Vec::new(), warnings: workbook.warnings.clone() };
        for (block, mapped) in blocks {
            let sheet = &workbook.sheets[block.sheet];
            let rows = Rows {
                sheet,
                sheet_name: workbook.sheet_name(block.sheet),
                table: &block.data,
                mapped,
                year: mapped.year.or(mapping.year_override),
            };
            observer.observe(&rows, &mut harmonized.observations);
            let used = block
                .data
                .columns
                .iter()
                .zip(&mapped.columns)
                .filter(|(_, column)| column.semantic_role != Role::Ignore);
            let warnings = block
                .warnings
                .iter()
                .chain(used.flat_map(|(column, _)| &column.typing.warnings))
                .filter(|warning| !warning.code.is_about_tables());
            let placed = |warning: Warning| Warning {
                message: format!("{}: {}", mapped.block_id, warning.message),
                ..warning
            };
            harmonized.warnings.extend(
                warnings
                    .cloned()
                    .chain(mapped.warnings(sheet, &block.data, mapping.year_override, vocabulary))
                    .map(placed),
            );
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
        &'a self,
        mapping: &'a Mapping,
        limits: ReadLimits,
    ) -> Result<Vec<(&'a TypedBlock, &'a BlockMapping)>> {
        let refuse =
            |message: String, hint: &str| Err(Error::new(ErrorCode::InvalidRequest, message).with_hint(hint));
        let (mut blocks, mut count) = (Vec::new(), 0);
        for block in &self.blocks {
            let names = block.data.columns.iter().map(|column| &column.name);
            let Some(mapped) = mapping
                .block(&block.id())
                .filter(|mapped| mapped.columns.iter().map(|column| &column.column).eq(names))
            else {
                return refuse(
                    format!("{} no longer has the columns that were mapped", block.id()),
                    "review the mapping and save it again",
                );
            };
            let observations = block.data.lines.len() * mapped.with_role(Role::Measure).count();
            if mapped.skip.unwrap_or(block.is_summary) || observations == 0 {
                continue;
            }
            if mapped.needs_year(mapping.year_override) {
                let hint = "map a column as the date, give the year (`year_override`, or `--year`), or skip the block";
                return refuse(
                    format!(
                        "{} ({}) has no date column, and no year was found for it",
                        block.id(),
                        block.layout.area
                    ),
                    hint,
                );
            }
            count += observations as u64;
            blocks.push((block, mapped));
        }
        if count > limits.cells {
            let message =
                format!("the mapping gives {count} observations, and the limit is {}", limits.cells);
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
}

impl BlockMapping {
    /// What a person should look at before the block is committed.
    pub(crate) fn warnings(
        &self,
        sheet: &Sheet,
        table: &Table,
        year_override: Option<i32>,
        vocabulary: &Vocabulary<'_>,
    ) -> Vec<Warning> {
        let mut by_text: IndexMap<String, Vec<&str>> = IndexMap::new();
        for (column, read) in self.columns.iter().zip(&table.columns) {
            let has_own_unit = column.unit_from.is_some()
                || read.typing.has_units_throughout
                || read.typing.kind == Kind::Duration;
            let about_unit = match (&column.canonical_measure, &column.unit) {
                (Some(name), None) if !has_own_unit => Some(format!(
                    "no unit was found for `{name}`; values without one are not normalised, and averages leave them out until `unit` is set"
                )),
                (Some(name), Some(unit)) if !vocabulary.converts(unit, name) => Some(format!(
                    "`{unit}` cannot be converted to the unit of `{name}`, so averages leave these values out; define it under `plugins.units.options.define`"
                )),
                (None, _) if column.semantic_role == Role::Measure && column.measure_from.is_none() => Some(
                    "not a measure of the catalog, so kept under its own name and not normalised".to_owned(),
                ),
                _ => None,
            };
            let is_vague = column.doubt.is_some() && column.canonical_measure.is_none();
            column
                .doubt
                .clone()
                .into_iter()
                .chain(about_unit.filter(|_| !is_vague))
                .for_each(|text| by_text.entry(text).or_default().push(&column.column));
        }
        let mut messages: Vec<String> = by_text
            .into_iter()
            .map(|(text, columns)| match columns[..] {
                [only] => format!("column `{only}`: {text}"),
                _ => format!("column `{}` and {} more: {text}", columns[0], columns.len() - 1),
            })
            .collect();
        let without_title = Self { inferred_year: None, ..self.clone() };
        let inferred = self.inferred_year.filter(|_| without_title.needs_year(year_override));
        messages.extend(inferred.map(|year| {
            format!("the year {year} was taken from a title or a name; `year_override` changes it")
        }));
        let inferred =
            self.inferred_dimensions.iter().filter(|(name, _)| !self.dimensions.contains_key(*name));
        messages.extend(inferred.map(|(name, value)| {
            format!(
                "`{name}` is `{value}`, from a title or the sheet's name; the block's `dimensions` change it"
            )
        }));
        let undecided = self
            .columns
            .iter()
            .zip(&table.columns)
            .filter(|(column, _)| column.fill_basis == FillBasis::Undecided);
        let questions = undecided.map(|(_, read)| {
            Warning::blocking(
                WarningCode::BlanksUnderLabels,
                &format!("column `{}`: {}", read.name, read.doubt_about_blanks(sheet, &table.lines)),
                "say which with the column's `fill_down` (in the terminal, `--fill-down COLUMN` or `--keep-blank COLUMN`)",
            )
        });
        questions
            .chain(messages.into_iter().map(|message| Warning::new(WarningCode::Mapping, message)))
            .collect()
    }
}

struct Rows<'a> {
    sheet: &'a Sheet,
    sheet_name: Option<&'a str>,
    table: &'a Table,
    mapped: &'a BlockMapping,
    /// The year that a person gave.
    year: Option<i32>,
}

impl Rows<'_> {
    fn text(&self, row: usize, column: &Column) -> Option<String> {
        match self.table.value(self.sheet, row, column) {
            Value::Blank | Value::Missing | Value::Unread(_) => None,
            Value::Text(text) => Some(collapsed(&text)),
            Value::Double(number) => Some(number.to_string()),
            value => Some(column.json(value).to_string().trim_matches('"').to_owned()),
        }
    }

    fn named(&self, name: Option<&String>) -> Option<&Column> {
        self.table.columns.iter().find(|column| Some(&column.name) == name)
    }

    /// The date and dimensions in the row's own cells.
    fn circumstances(&self, row: usize, observer: &mut Observer<'_>) -> Circumstances {
        let mut found = Circumstances::default();
        self.mapped
            .all_dimensions()
            .into_iter()
            .for_each(|(name, value)| observer.set(&mut found, &name, value));
        for (column, mapping) in self.table.columns.iter().zip(&self.mapped.columns) {
            let is_described = matches!(mapping.semantic_role, Role::Date | Role::Dimension);
            let Some(cell) = is_described.then(|| self.table.cell(self.sheet, row, column)).flatten() else {
                continue;
            };
            let written = self.sheet.display(cell);
            if mapping.semantic_role == Role::Date {
                found.date = found.date.or(column.moment(self.sheet, cell).map(|(moment, _)| moment.date()));
                // `2021`, or a season such as `2021/22`.
                let is_a_year = !cell.shape.is_date() && written.len() <= 9 && words(&written).len() <= 2;
                found.year = found
                    .year
                    .or(words(&written).first().filter(|_| is_a_year).and_then(|word| year_in(word)));
            } else if let Some(value) = self.text(row, column) {
                match &mapping.canonical_dimension {
                    Some(name) => {
                        let labelled =
                            column.is_section.then(|| observer.vocabulary.labelled(&value)).flatten();
                        observer.set(
                            &mut found,
                            name,
                            labelled.map_or(value.as_str(), |(_, value)| value).to_owned(),
                        );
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
        let origin = |column: &Column| Origin {
            block_id: rows.mapped.block_id.clone(),
            sheet: rows.sheet_name.map(str::to_owned),
            column: column.name.clone(),
            index: column.index,
        };
        let measures: Vec<_> = rows
            .mapped
            .with_role(Role::Measure)
            .map(|(at, mapping)| {
                (&rows.table.columns[at], mapping, Arc::new(origin(&rows.table.columns[at])))
            })
            .collect();
        let has_date_column = rows.mapped.with_role(Role::Date).next().is_some();
        for row in 0..rows.table.lines.len() {
            let mut of_row = rows.circumstances(row, self);
            let is_undated = has_date_column && of_row.date.is_none() && of_row.year.or(rows.year).is_none();
            of_row.year = of_row
                .date
                .map(|date| date.year())
                .or(of_row.year)
                .or(rows.year)
                .or(rows.mapped.inferred_year);
            let of_row = Arc::new(of_row);
            for (column, mapping, origin) in &measures {
                let circumstances = self.with_header(&of_row, mapping);
                let has = |name: &String| circumstances.dimensions.contains_key(name);
                let lacks_dimension = !catalog.require_any.is_empty() && !catalog.require_any.iter().any(has)
                    || catalog.dimensions.iter().any(|(name, dimension)| dimension.required && !has(name));
                let mut observation =
                    self.measured(rows, row, column, mapping, Arc::clone(origin), circumstances);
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
        if mapping.year.is_none() && mapping.date.is_none() && mapping.dimensions.is_empty() {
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
        column: &Column,
        mapping: &ColumnMapping,
        origin: Arc<Origin>,
        circumstances: Arc<Circumstances>,
    ) -> Observation {
        let cell = rows.table.cell(rows.sheet, row, column);
        let row_number = rows.table.row_number(rows.sheet, row);
        let written = cell.map(|cell| rows.sheet.display(cell));
        let mut value = cell.and_then(|cell| column.number(rows.sheet, cell));
        let beside =
            |name: &Option<String>| rows.named(name.as_ref()).and_then(|column| rows.text(row, column));
        let label = beside(&mapping.measure_from);
        let heading = label
            .as_deref()
            .map(|label| self.vocabulary.heading(label, None))
            .filter(|heading| heading.qualifiers.is_empty());
        let is_stray = mapping.year.is_some() || mapping.date.is_some() || !mapping.dimensions.is_empty();
        let own_name =
            if is_stray && scalar::classify(&column.name).0 != Shape::Text { "value" } else { &column.name };
        let variable = mapping
            .canonical_measure
            .as_deref()
            .or(heading.as_ref().and_then(|heading| heading.measure))
            .or(label.as_deref())
            .unwrap_or(own_name);
        // A cell's own unit wins over its column's, but `$` throughout says less than a header's `USD`.
        let in_cell = cell
            .filter(|_| value.is_some())
            .and_then(|cell| rows.sheet.unit(row_number, cell))
            .filter(|unit| column.typing.has_mixed_units || scalar::currency(unit).is_none());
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
        let mut unit = given
            .as_deref()
            .or(heading.as_ref().and_then(|heading| heading.unit.as_deref()))
            .or(mapping.unit.as_deref());
        if cell.is_some_and(|cell| cell.has(flag::PERCENT)) {
            (value, unit) = (value.map(|fraction| rounded(fraction * 100.0, 12)), Some("%"));
        }
        if let Value::Duration(length) = rows.table.value(rows.sheet, row, column) {
            (value, unit) = (Some(length.as_seconds_f64()), Some("s"));
        }
        Observation {
            origin,
            row: row_number + 1,
            circumstances,
            variable: self.shared(variable),
            written: written.as_deref().map(Box::from),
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
                let usual = self
                    .spellings
                    .entry((name.to_owned(), value.to_lowercase()))
                    .or_insert_with(|| seen.to_owned());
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
