//! What a person should look at before a block is committed.

use indexmap::IndexMap;
use quern_sheets::{Block, ColumnType, Warning, WarningCode};

use super::{BlockMapping, FillBasis, Role};
use crate::catalogs::Vocabulary;

impl BlockMapping {
    pub(crate) fn warnings(
        &self,
        block: Block<'_>,
        year_override: Option<i32>,
        vocabulary: &Vocabulary<'_>,
    ) -> Vec<Warning> {
        let mut warnings = Vec::new();
        let mut by_text: IndexMap<String, Vec<&str>> = IndexMap::new();
        for (column, read) in self.columns.iter().zip(block.columns()) {
            let has_own_unit = column.unit_from.is_some()
                || read.typing.has_units_throughout
                || read.typing.kind == ColumnType::Duration;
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
            for text in column.doubt.clone().into_iter().chain(about_unit.filter(|_| !is_vague)) {
                by_text.entry(text).or_default().push(&column.column);
            }
            if column.fill_basis == FillBasis::Undecided {
                warnings.push(Warning::blocking(
                    WarningCode::BlanksUnderLabels,
                    &format!("column `{}`: {}", read.name, read.question_about_blanks()),
                    "say which with the column's `fill_down` (in the terminal, `--fill-down COLUMN` or `--keep-blank COLUMN`)",
                ));
            }
        }
        let about_columns = by_text.into_iter().map(|(text, columns)| match columns[..] {
            [only] => format!("column `{only}`: {text}"),
            _ => format!("column `{}` and {} more: {text}", columns[0], columns.len() - 1),
        });
        let without_title = Self { inferred_year: None, ..self.clone() };
        let inferred = self.inferred_year.filter(|_| without_title.needs_year(year_override));
        let about_year = inferred.map(|year| {
            format!("the year {year} was taken from a title or a name; `year_override` changes it")
        });
        let inferred =
            self.inferred_dimensions.iter().filter(|(name, _)| !self.dimensions.contains_key(*name));
        let about_dimensions = inferred.map(|(name, value)| {
            format!(
                "`{name}` is `{value}`, from a title or the sheet's name; the block's `dimensions` change it"
            )
        });
        let messages = about_columns.chain(about_year).chain(about_dimensions);
        warnings.extend(messages.map(|message| Warning::new(WarningCode::Mapping, message)));
        warnings
    }
}
