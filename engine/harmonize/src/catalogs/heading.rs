//! What a header or a title says: a measure, its unit, and the year or dimension of a wide table's column.

use chrono::NaiveDate;
use indexmap::IndexMap;
use itertools::Itertools;
use quern_sheets::{plain_date, words, year_in};

use super::vocabulary::{Vocabulary, position};

/// Words that add nothing to a name.
const FILLERS: &[&str] = &["of", "in", "the", "per", "at", "value", "values", "measured", "observed"];
/// Words that say that a column identifies something.
const IDENTIFIERS: &[&str] = &["id", "no", "nr", "num", "number", "name", "code", "label"];
/// Words that make a column a figure about a measure, and not the measure.
const DERIVATIVES: &[&str] = &[
    "sd",
    "se",
    "sem",
    "std",
    "stdev",
    "cv",
    "error",
    "deviation",
    "variance",
    "min",
    "max",
    "minimum",
    "maximum",
    "mean",
    "avg",
    "average",
    "total",
    "sum",
    "rank",
    "index",
    "score",
    "change",
    "diff",
    "difference",
    "increase",
    "gain",
    "loss",
    "gap",
    "ratio",
    "relative",
    "rel",
    "log",
    "target",
    "expected",
    "predicted",
    "forecast",
    "previous",
    "limit",
    "count",
    "unit",
    "units",
    "flag",
    "date",
    "day",
    "days",
];

#[derive(Clone, Debug, Default)]
pub(crate) struct Heading<'a> {
    pub measure: Option<&'a str>,
    pub unit: Option<String>,
    pub year: Option<i32>,
    pub date: Option<NaiveDate>,
    pub dimensions: IndexMap<String, String>,
    /// Words beside the measure's name that nothing explains, as in `straw yield`.
    pub qualifiers: Vec<String>,
    /// Header rows that nothing explains.
    pub labels: Vec<String>,
}

impl Heading<'_> {
    /// Whether it names one column of a wide table.
    pub(crate) fn is_wide(&self) -> bool {
        self.year.is_some() || self.date.is_some() || !self.dimensions.is_empty()
    }

    pub(crate) fn is_derived(&self) -> bool {
        let labels = self.labels.iter().flat_map(|label| words(label));
        self.qualifiers.iter().cloned().chain(labels).any(|word| DERIVATIVES.contains(&word.as_str()))
    }
}

impl<'a> Vocabulary<'a> {
    /// `context` is the measure that the table's title names, whose unit a header may give.
    pub(crate) fn heading(&self, header: &str, context: Option<&'a str>) -> Heading<'a> {
        let header = header.replace("( ", "(").replace(" )", ")");
        let mut heading = Heading { measure: self.measure_in(&header), ..Heading::default() };
        let (measure, mut dimension_above) = (heading.measure.or(context), None);
        for part in header_rows(&header) {
            if let Some(dimension) = dimension_above.take().filter(|_| self.measure_in(part).is_none()) {
                heading.dimensions.insert(String::from(dimension), part.to_owned());
            } else if let Some(dimension) = self.dimension_named(part) {
                dimension_above = Some(dimension);
            } else if !self.read_as_key(part, &mut heading) {
                self.read_as_name(part, measure, &mut heading);
            }
        }
        heading
    }

    /// The measure that a text names, unless it names two or one that the catalog rules out.
    pub(crate) fn measure_in(&self, text: &str) -> Option<&'a str> {
        // What follows `at` is a condition: `yield at 14% moisture`.
        let mut left: Vec<String> = words(text).into_iter().take_while(|word| word != "at").collect();
        let all = left.clone();
        let mut found: Option<&'a str> = None;
        for phrase in &self.measures {
            let Some(at) = position(&left, &phrase.words) else { continue };
            if found.is_some_and(|name| name != phrase.name) {
                return None;
            }
            found = Some(phrase.name);
            left[at..at + phrase.words.len()].fill(String::new());
        }
        found.filter(|name| {
            !self.catalog.measures[*name].except.iter().any(|other| position(&all, &words(other)).is_some())
        })
    }

    /// The dimension that a header names, with nothing beside it but a word such as `id`.
    pub(crate) fn dimension_named(&self, header: &str) -> Option<&'a str> {
        let all = words(header);
        let is_idle =
            |word: &String| IDENTIFIERS.contains(&word.as_str()) || FILLERS.contains(&word.as_str());
        let mut phrases = self.dimensions.iter();
        let found = phrases.find(|phrase| {
            position(&all, &phrase.words)
                .is_some_and(|at| all[..at].iter().chain(&all[at + phrase.words.len()..]).all(is_idle))
        });
        found.map(|phrase| phrase.name)
    }

    /// The dimensions that a text mentions anywhere.
    pub(crate) fn dimensions_in(&self, text: &str) -> Vec<&'a str> {
        let all = words(text);
        let found = self.dimensions.iter().filter(|phrase| position(&all, &phrase.words).is_some());
        found.map(|phrase| phrase.name).sorted_unstable().dedup().collect()
    }

    /// A header row that is a date, a year, a known value or a match for one of the catalog's patterns.
    fn read_as_key(&self, part: &str, heading: &mut Heading<'a>) -> bool {
        if let Some(date) = plain_date(part) {
            heading.date = Some(date);
        } else if let Some(year) = year_in(part) {
            heading.year = Some(year);
        } else if let Some((pattern, groups)) =
            self.header_patterns.iter().find_map(|pattern| Some((pattern, pattern.captures(part)?)))
        {
            let named = pattern
                .capture_names()
                .flatten()
                .filter_map(|name| Some((name.to_owned(), groups.name(name)?.as_str().to_owned())));
            heading.dimensions.extend(named);
        } else if let Some((dimension, value)) = self.labelled(part) {
            heading.dimensions.insert(dimension.to_owned(), value.to_owned());
        } else if let Some(dimension) = self.dimension_with(part) {
            heading.dimensions.insert(dimension.to_owned(), part.to_owned());
        } else {
            return false;
        }
        true
    }

    /// A dimension's name and a short value: `Rep 2`, `block_b`, `Site: North`.
    pub(crate) fn labelled<'t>(&self, part: &'t str) -> Option<(&'a str, &'t str)> {
        let number_start = part.trim_end_matches(|last: char| last.is_ascii_digit()).len();
        let is_code =
            |value: &str| value.len() == 1 || value.len() <= 3 && !value.contains(char::is_lowercase);
        let spaced = part
            .rsplit_once([' ', '_'])
            .filter(|(_, value)| is_code(value) && !IDENTIFIERS.contains(&value.to_lowercase().as_str()));
        let (name, value) = part.split_once(':').or(spaced).unwrap_or(part.split_at(number_start));
        self.dimension_named(name)
            .zip(Some(value.trim()).filter(|value| !value.is_empty() && !value.contains(':')))
    }

    fn read_as_name(&self, part: &str, measure: Option<&'a str>, heading: &mut Heading<'a>) {
        let (outside, brackets) = split_brackets(part);
        let mut left = words(&outside);
        let own_phrases = self.measures.iter().filter(|phrase| Some(phrase.name) == heading.measure);
        let mut names_measure = false;
        for phrase in own_phrases {
            if let Some(at) = position(&left, &phrase.words) {
                left.drain(at..at + phrase.words.len());
                names_measure = true;
            }
        }
        let mut explains_something = names_measure;
        if let Ok(at) = left.iter().positions(|word| year_in(word).is_some()).exactly_one() {
            heading.year = year_in(&left.remove(at));
            explains_something = true;
        }
        for inside in brackets {
            let fitting = measure.and_then(|measure| self.unit_in(inside, measure));
            if heading.unit.is_none() && (fitting.is_some() || looks_like_a_unit(inside)) {
                heading.unit = fitting.or_else(|| Some(self.unit(inside)));
            } else if !self.read_as_key(inside, heading) && names_measure {
                left.extend(words(inside));
            }
        }
        if let Some(unit) =
            measure.filter(|_| heading.unit.is_none()).and_then(|measure| self.unit_in(&outside, measure))
        {
            let spellings = self.spellings(&unit);
            match spellings.iter().find_map(|spelling| Some((position(&left, spelling)?, spelling.len()))) {
                Some((at, length)) => drop(left.drain(at..at + length)),
                None => left.clear(),
            }
            (heading.unit, explains_something) = (Some(unit), true);
        }
        left.truncate(left.iter().position(|word| word == "at").unwrap_or(left.len()));
        left.retain(|word| !FILLERS.contains(&word.as_str()));
        if left.is_empty() || explains_something && self.read_as_key(&left.join(" "), heading) {
            return;
        }
        if explains_something {
            heading.qualifiers.extend(left)
        } else {
            heading.labels.push(part.to_owned())
        }
    }

    /// A unit of this measure, in a text that may hold other words too.
    pub(crate) fn unit_in(&self, text: &str, measure: &str) -> Option<String> {
        let settings = self.catalog.measures.get(measure)?;
        let text = text.split(" at ").next().unwrap_or(text).replace('–', "-").replace(" / ", "/");
        let fits = |unit: &String| settings.units.contains(unit) || self.converts(unit, measure);
        // The unit comes last, so each ending is tried from the longest: `kg/ha` before `ha`.
        let starts = text.match_indices([' ', '_', ',', '.', ':', '(', '[']).map(|(at, _)| at + 1);
        let endings = [0].into_iter().chain(starts).map(|at| text[at..].trim_end_matches([')', ']', ' ']));
        let mut endings =
            endings.tail(5).filter(|ending| ending.starts_with(|first: char| !first.is_ascii_digit()));
        let written = endings.find_map(|ending| {
            [self.unit(ending), self.unit(&ending.replace('_', "/"))].into_iter().find(fits)
        });
        written.map(|unit| self.listed_spelling(unit, measure)).or_else(|| {
            let all = words(&text);
            let listed = [&settings.unit].into_iter().chain(&settings.units);
            // One letter is a unit only at the end, and a unit that goes on after a slash is another unit.
            let is_there = |unit: &&String| {
                let is_whole = !text.to_lowercase().contains(&format!("{}/", unit.to_lowercase()));
                let is_found = |spelling: &Vec<String>| {
                    position(&all, spelling)
                        .is_some_and(|at| spelling.concat().len() > 1 || at + 1 == all.len())
                };
                is_whole && self.spellings(unit).iter().any(is_found)
            };
            listed.filter(is_there).max_by_key(|unit| unit.len()).cloned()
        })
    }

    /// `KG/HA` as the catalog writes it, where both mean the same.
    fn listed_spelling(&self, unit: String, measure: &str) -> String {
        let settings = &self.catalog.measures[measure];
        let mut listed = [&settings.unit].into_iter().chain(&settings.units);
        let is_same = |known: &&String| {
            **known != unit
                && known.eq_ignore_ascii_case(&unit)
                && self.convert(&[1.0], &unit, known).is_ok_and(|one| one == [1.0])
        };
        listed.find(is_same).cloned().unwrap_or(unit)
    }

    fn spellings(&self, unit: &str) -> Vec<Vec<String>> {
        let aliases = self.catalog.unit_aliases.iter().filter(|(_, meant)| *meant == unit);
        let all = aliases.map(|(alias, _)| alias.as_str()).chain([unit]).map(words);
        all.sorted_by_key(|spelling| std::cmp::Reverse(spelling.len())).collect()
    }
}

/// The rows of a header, which are joined by ` / ` outside brackets.
fn header_rows(header: &str) -> Vec<&str> {
    let (mut parts, mut start) = (Vec::new(), 0);
    for (at, joint) in header.match_indices(" / ") {
        let part = &header[start..at];
        if part.matches(['(', '[']).count() <= part.matches([')', ']']).count() {
            parts.push(part);
            start = at + joint.len();
        }
    }
    parts.push(&header[start..]);
    parts
}

fn split_brackets(text: &str) -> (String, Vec<&str>) {
    let (mut outside, mut inside, mut rest) = (String::new(), Vec::new(), text);
    while let Some((before, opened)) = rest.split_once(['(', '['])
        && let Some((within, after)) = opened.split_once([')', ']'])
    {
        outside.push_str(before);
        inside.push(within.trim());
        rest = after;
    }
    ((outside + rest).trim().to_owned(), inside)
}

/// `kg/plot` or `mm`, as opposed to `adjusted` or `III`.
fn looks_like_a_unit(text: &str) -> bool {
    let is_short = text.len() <= 3 && text.starts_with(char::is_lowercase);
    text.len() <= 20
        && (is_short || text.contains(['/', '%', '°', '‰']))
        && !DERIVATIVES.contains(&text)
        && !text.starts_with(char::is_numeric)
}

pub(crate) fn is_identifier(header: &str) -> bool {
    words(header).last().is_some_and(|word| IDENTIFIERS.contains(&word.as_str()))
}
