//! Which measure each column of numbers holds, in a long table or a wide one.

use itertools::Itertools;
use quern_sheets::words;

use super::Suggester;
use crate::catalogs::Heading;
use crate::mapping::{ColumnMapping, Role};

/// The dimension for a wide table's headers, when nothing says what they are values of.
const HEADER_DIMENSION: &str = "header";

impl Suggester<'_> {
    /// A column of measures' names beside one of values. A column of units serves a lone measure too.
    pub(super) fn read_as_long(&self, columns: &mut [ColumnMapping]) -> bool {
        let is_spare = |mapping: &ColumnMapping| {
            mapping.semantic_role == Role::Dimension && mapping.canonical_dimension.is_none()
        };
        let has_word =
            |name: &str, wanted: &[&str]| words(name).iter().any(|word| wanted.contains(&word.as_str()));
        let measures = columns.iter().positions(|column| column.semantic_role == Role::Measure).collect_vec();
        let first_measure = |is_it: &dyn Fn(usize) -> bool| measures.iter().copied().find(|at| is_it(*at));
        let names = (0..columns.len()).find(|at| {
            let texts = || self.block.column(*at).sample();
            is_spare(&columns[*at])
                && texts().filter(|text| self.vocabulary.measure_in(text).is_some()).count() * 3
                    > texts().count()
        });
        let value =
            first_measure(&|at| measures.len() == 1 || has_word(&columns[at].column, &["value", "result"]));
        let long = names.zip(value.filter(|at| self.vocabulary.measure_in(&columns[*at].column).is_none()));
        if let Some((names, value)) = long {
            columns[value].measure_from = Some(columns[names].column.clone());
            columns[names].semantic_role = Role::Ignore;
        }
        for units in 0..columns.len() {
            let name = columns[units].column.clone();
            if !is_spare(&columns[units]) || !has_word(&name, &["unit", "units", "uom"]) {
                continue;
            }
            let named = self.vocabulary.measure_in(&name);
            let namesake = first_measure(&|at| {
                named.is_some() && self.vocabulary.measure_in(&columns[at].column) == named
            });
            let on_the_left = first_measure(&|at| at + 1 == units);
            if let Some(measure) = namesake.or(value).or(on_the_left) {
                columns[measure].unit_from = Some(name);
                columns[units].semantic_role = Role::Ignore;
            }
        }
        long.is_some()
    }

    pub(super) fn name_measures(&self, columns: &mut [ColumnMapping]) {
        let vocabulary = self.vocabulary;
        let context = self.surroundings.iter().find_map(|text| vocabulary.measure_in(text));
        let headings: Vec<(usize, Heading<'_>)> = (0..columns.len())
            .filter(|at| columns[*at].semantic_role == Role::Measure)
            .map(|at| (at, vocabulary.heading(&columns[at].column, context)))
            .collect();
        let is_mapped =
            |name: &&str| columns.iter().any(|column| column.canonical_dimension.as_deref() == Some(*name));
        let (titles, names) = self.surroundings.split_at(self.title_count);
        let by_title = titles
            .iter()
            .flat_map(|title| vocabulary.dimensions_in(title.rsplit_once(" by ").map_or("", |(_, by)| by)))
            .find(|name| !is_mapped(name));
        let by_siblings =
            headings.iter().flat_map(|(_, heading)| heading.dimensions.keys()).map(String::as_str).next();
        let spread = by_siblings.or(by_title).map(str::to_owned);
        let names_none = headings.iter().all(|(_, heading)| heading.measure.is_none());
        for (at, heading) in &headings {
            let mapping = &mut columns[*at];
            let is_plain = |other: &Heading<'_>| other.qualifiers.is_empty() && other.labels.is_empty();
            let is_spread = names_none && spread.is_some() && context.is_some() && heading.unit.is_none();
            let is_from_title = names_none && (heading.is_wide() || is_spread || is_plain(heading));
            let measure =
                heading.measure.or(context.filter(|_| is_from_title)).filter(|_| !heading.is_derived());
            let mut others = headings.iter().filter(|(other, _)| other != at);
            let is_qualified = !heading.qualifiers.is_empty() && heading.measure.is_some();
            let has_rival = (is_qualified || !heading.labels.is_empty())
                && others.any(|(_, rival)| rival.measure == heading.measure && !rival.is_derived());
            let is_outranked = is_qualified && has_rival;
            mapping.unit.clone_from(&heading.unit);
            if (heading.measure.is_none() || measure.is_some() && !is_outranked) && heading.is_wide() {
                (mapping.year, mapping.date, mapping.dimensions) =
                    (heading.year, heading.date, heading.dimensions.clone());
            }
            let Some(measure) = measure.filter(|_| !is_outranked) else {
                mapping.doubt = heading.measure.map(|near| {
                    format!("it mentions `{near}` but seems to be something else, so it keeps its own name")
                });
                continue;
            };
            mapping.canonical_measure = Some(measure.to_owned());
            if mapping.unit.is_none() && mapping.unit_from.is_none() {
                let is_about_it =
                    |text: &&&str| vocabulary.measure_in(text).is_none_or(|named| named == measure);
                let is_percent = self.block.column(*at).has_percentages();
                let telling_names = names.iter().filter(|text| vocabulary.measure_in(text).is_some());
                let mut texts = titles.iter().chain(telling_names).filter(is_about_it);
                let from_title = || texts.find_map(|text| self.unit_in_title(text, measure));
                mapping.unit = is_percent.then(|| "%".to_owned()).or_else(from_title);
            }
            if !heading.labels.is_empty() && has_rival {
                let dimension = spread.clone().filter(|name| !mapping.dimensions.contains_key(name));
                let dimension = dimension.unwrap_or_else(|| HEADER_DIMENSION.to_owned());
                mapping.doubt =
                    Some(format!("it was taken as `{measure}`, and its header as a value of `{dimension}`"));
                mapping.dimensions.insert(dimension, heading.labels.join(" / "));
            } else if !heading.qualifiers.is_empty() || heading.measure.is_none() {
                let source =
                    if heading.measure.is_none() { "the table's title" } else { "part of its header" };
                mapping.doubt = Some(format!("it was taken as `{measure}` from {source}"));
            }
        }
    }

    /// Prose is full of short words, so only brackets, a compound or the title's very end can give a unit.
    fn unit_in_title(&self, title: &str, measure: &str) -> Option<String> {
        let bracketed = title.split(['(', '[']).skip(1).filter_map(|rest| rest.split([')', ']']).next());
        let in_brackets = bracketed.filter_map(|inside| self.vocabulary.unit_in(inside, measure)).next();
        let is_sure = |unit: &String| unit.contains('/') || self.vocabulary.measure_in(title).is_some();
        in_brackets.or_else(|| self.vocabulary.unit_in(title, measure).filter(is_sure))
    }
}

/// In a wide table, a column of numbers ahead of the spread ones tells the rows apart.
pub(super) fn label_wide_rows(columns: &mut [ColumnMapping]) {
    let Some((first, _)) = columns.iter().positions(ColumnMapping::is_wide).next_tuple() else { return };
    for column in &mut columns[..first] {
        if column.semantic_role == Role::Measure && column.canonical_measure.is_none() {
            let name = column.column.clone();
            *column =
                ColumnMapping { column: name, semantic_role: Role::Dimension, ..ColumnMapping::default() };
        }
    }
}
