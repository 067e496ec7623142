//! A catalog, prepared for matching against headers and values.

use ahash::AHashMap;
use quern_config::catalogs::CatalogSettings;
use quern_core::Result;
use quern_sheets::words;
use regex::Regex;

/// Turns amounts from one unit into another, or says why it cannot.
type Converter<'a> = &'a dyn Fn(&[f64], &str, &str) -> Result<Vec<f64>>;

/// One way to write a measure's or a dimension's name.
pub(super) struct Phrase<'a> {
    pub name: &'a str,
    pub words: Vec<String>,
}

pub struct Vocabulary<'a> {
    pub(crate) catalog: &'a CatalogSettings,
    converter: Converter<'a>,
    /// The longest first.
    pub(super) measures: Vec<Phrase<'a>>,
    pub(super) dimensions: Vec<Phrase<'a>>,
    pub(super) header_patterns: Vec<Regex>,
    /// For each dimension, the catalog's spellings in lower case, with the value that each stands for.
    declared: AHashMap<&'a str, AHashMap<String, &'a str>>,
    /// The same for the values of earlier observations.
    seen: AHashMap<&'a str, AHashMap<String, String>>,
    /// A call to the converter is dear, and a wide table asks the same thing of every column.
    verdicts: std::cell::RefCell<AHashMap<(String, String), bool>>,
}

impl<'a> Vocabulary<'a> {
    pub fn new(catalog: &'a CatalogSettings, converter: Converter<'a>) -> Self {
        let measures =
            catalog.measures.iter().map(|(name, measure)| (name, &measure.synonyms, &measure.headers));
        let dimensions = catalog
            .dimensions
            .iter()
            .map(|(name, dimension)| (name, &dimension.synonyms, &dimension.headers));
        let declared = catalog.dimensions.iter().map(|(name, dimension)| {
            let spellings = dimension.values.iter().flat_map(|(value, others)| {
                others.iter().chain([value]).map(move |spelling| (spelling.to_lowercase(), value.as_str()))
            });
            (name.as_str(), spellings.collect())
        });
        Self {
            catalog,
            converter,
            measures: phrases(measures),
            dimensions: phrases(dimensions),
            // The settings were checked when they were loaded.
            header_patterns: catalog.header_patterns.iter().flat_map(|pattern| Regex::new(pattern)).collect(),
            declared: declared.collect(),
            seen: AHashMap::new(),
            verdicts: std::cell::RefCell::default(),
        }
    }

    /// Notes a value that earlier observations have, so that a column of such values is recognised.
    pub fn learn(&mut self, dimension: &str, value: &str) {
        if let Some((name, _)) = self.catalog.dimensions.get_key_value(dimension) {
            let known = self.seen.entry(name).or_default();
            known.entry(value.to_lowercase()).or_insert_with(|| value.to_owned());
        }
    }

    pub(crate) fn declared_value(&self, dimension: &str, text: &str) -> Option<&'a str> {
        self.declared.get(dimension).filter(|known| !known.is_empty())?.get(&text.to_lowercase()).copied()
    }

    pub(crate) fn seen_value(&self, dimension: &str, text: &str) -> Option<&str> {
        self.seen.get(dimension)?.get(&text.to_lowercase()).map(String::as_str)
    }

    /// The only dimension that has this value. Numbers and short codes could belong to any.
    pub(crate) fn dimension_with(&self, value: &str) -> Option<&'a str> {
        let is_telling = value.chars().filter(|letter| letter.is_alphabetic()).count() >= 3;
        let has_it = |name: &&str| {
            self.declared_value(name, value).is_some() || is_telling && self.seen_value(name, value).is_some()
        };
        let mut owners = self.catalog.dimensions.keys().map(String::as_str).filter(has_it);
        owners.next().filter(|_| owners.next().is_none())
    }

    /// The unit that a spelling stands for: `t_ha` is `t/ha`.
    pub(crate) fn unit(&self, written: &str) -> String {
        let written = written.trim();
        let aliases = &self.catalog.unit_aliases;
        let loosely =
            || aliases.iter().find(|(alias, _)| alias.eq_ignore_ascii_case(written)).map(|(_, unit)| unit);
        aliases.get(written).or_else(loosely).map_or(written, String::as_str).to_owned()
    }

    pub(crate) fn convert(&self, values: &[f64], from: &str, to: &str) -> Result<Vec<f64>> {
        (self.converter)(values, from, to)
    }

    /// Whether amounts in this unit can be turned into the measure's own.
    pub(crate) fn converts(&self, unit: &str, measure: &str) -> bool {
        let Some(target) = self.catalog.measures.get(measure).map(|measure| measure.unit.as_str()) else {
            return false;
        };
        let ask = || self.convert(&[], unit, target).is_ok();
        unit == target
            || *self.verdicts.borrow_mut().entry((unit.to_owned(), target.to_owned())).or_insert_with(ask)
    }
}

fn phrases<'a>(
    named: impl Iterator<Item = (&'a String, &'a Vec<String>, &'a Vec<String>)>,
) -> Vec<Phrase<'a>> {
    let mut all = Vec::new();
    for (name, synonyms, headers) in named {
        for spelling in [name].into_iter().chain(synonyms).chain(headers) {
            let words = words(spelling);
            // `plantheight`
            all.extend((words.len() > 1).then(|| Phrase { name, words: vec![words.concat()] }));
            all.push(Phrase { name, words });
        }
    }
    all.retain(|phrase| !phrase.words.is_empty());
    all.sort_by_key(|phrase| std::cmp::Reverse(phrase.words.len()));
    all
}

/// Where `phrase` stands among `words`, in the singular or the plural.
pub(crate) fn position(words: &[String], phrase: &[String]) -> Option<usize> {
    let is_same = |(word, wanted): (&String, &String)| {
        let plural_of =
            |singular: &str| word.strip_prefix(singular).is_some_and(|ending| matches!(ending, "s" | "es"));
        let is_ies = word.strip_suffix("ies").is_some_and(|stem| wanted.strip_suffix('y') == Some(stem));
        word == wanted || wanted.len() > 2 && (plural_of(wanted) || is_ies)
    };
    words
        .windows(phrase.len().max(1))
        .position(|window| !phrase.is_empty() && window.iter().zip(phrase).all(is_same))
}
