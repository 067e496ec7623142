//! The names that each table, column, metric and term goes by, and which of their words may be left out.

use itertools::Itertools;
use quern_core::words::split_identifier;
use quern_plan::{ColumnId, ValueKind};

use super::Lattice;
use super::matching::Word;
use crate::language::Part;
use crate::outline::is_same;
use crate::ranker::Feature;
use crate::text::bracketed;

pub(super) const IDLE: Feature = Feature("left out", "an idle word");

/// What a name stands for.
#[derive(Clone, Copy)]
pub(super) enum Named {
    Rows(usize),
    /// The rows that a column refers to, by that column's name.
    Referred(ColumnId),
    FullName(usize),
    Column(ColumnId),
    Metric(usize),
    Term(usize),
}

pub(super) struct Name {
    pub words: Vec<Word>,
    pub named: Named,
    /// How the name came about.
    pub kind: &'static str,
}

impl Lattice<'_> {
    pub(super) fn table_names(&self, table: usize) -> Vec<Name> {
        let (outline, schema) = (self.outline, self.outline.schema);
        let (known, words) = (&schema.tables[table], outline.table_words(table));
        let mut names =
            vec![Name { words: self.priced(words, |_, _| None), named: Named::Rows(table), kind: "a table" }];
        if let Some(role) = known.role {
            // `home_id` is the home team, and `home_team_id` is at home.
            let kind = outline.table_words(role.of);
            let is_kind = |word: &str| kind.iter().any(|own| is_same(own, word, outline.languages));
            let all = words.iter().chain(
                kind.iter().filter(|word| !words.iter().any(|own| is_same(own, word, outline.languages))),
            );
            let is_apart = words.iter().any(|word| !is_kind(word));
            let words = self
                .priced(&all.cloned().collect_vec(), |_, word| (is_apart && is_kind(word)).then_some(IDLE));
            return vec![Name { words, named: Named::Rows(table), kind: "a role" }];
        }
        // "Authors of books" relates two tables, even where a third is called `author_book`.
        if words.iter().filter(|word| outline.names_table(word)).count() > 1 {
            names[0].kind = "a table named after two others";
        }
        names.extend(whole_names(&known.synonyms, Named::Rows(table), "a table"));
        let written = split_identifier(&known.name.table);
        if written != words || written.len() > 1 {
            names.extend(whole_names(
                &[written.concat(), written.join(" ")],
                Named::Rows(table),
                names[0].kind,
            ));
        }
        for id in schema.columns_of(table) {
            let Some(key) = schema.referred(id) else { continue };
            let own = outline.reference_words(id);
            let has_role = schema.tables.iter().any(|other| other.role.is_some_and(|role| role.column == id));
            if !has_role && !own.iter().all(|word| outline.is_table_word(key.table, word)) {
                names.push(Name {
                    words: self.priced(&own, |_, _| None),
                    named: Named::Referred(id),
                    kind: "what a column refers to",
                });
            }
        }
        names
    }

    /// `special` gives the cost of leaving a word out, where it is not the usual one.
    fn priced(&self, words: &[String], special: impl Fn(usize, &str) -> Option<Feature>) -> Vec<Word> {
        let is_minor = |word: &str| self.outline.languages.is_part(word, Part::Minor);
        let has_more = words.iter().any(|word| !is_minor(word));
        let word = |(at, text): (usize, &String)| {
            let usual = match () {
                () if is_minor(text) && has_more => IDLE,
                () if text.starts_with(char::is_numeric) => Word::NUMBER,
                () if at + 1 == words.len() => Word::HEAD,
                () => Word::MODIFIER,
            };
            Word { text: text.clone(), omission: Some(special(at, text).unwrap_or(usual)) }
        };
        words.iter().enumerate().map(word).collect()
    }

    pub(super) fn word_for(&self, part: Part) -> Option<&String> {
        self.language.file.name_parts.get(&part)?.first()
    }

    pub(super) fn column_names(&self, id: ColumnId) -> Vec<Name> {
        let (outline, column, named) = (self.outline, self.outline.schema.column(id), Named::Column(id));
        let (words, is_part) = (outline.words(id), |word: &str, part| outline.languages.is_part(word, part));
        let kind = match () {
            () if outline.schema.referred(id).is_some() => "a reference",
            () if outline.is_namesake(id) => "a label named like its table",
            () if outline.has_part(id, Part::Count) && words.iter().any(|word| outline.names_table(word)) => {
                "a stored count of a table"
            }
            () if outline.has_part(id, Part::Key) => "a key",
            () => "a column",
        };
        let aside = split_identifier(column.path.last().and_then(|name| bracketed(name)).unwrap_or_default());
        let nesting =
            column.path[..column.path.len() - 1].iter().flat_map(|it| split_identifier(it)).collect_vec();
        // "Sender" is `sender.name`, and "purchased" is `purchase.date`.
        let goes_by_parent =
            words.last().is_some_and(|last| is_part(last, Part::Label) || is_part(last, Part::Date));
        let special = |at: usize, word: &str| match () {
            () if words.len() == 1 => None,
            () if is_part(word, Part::Flag)
                || aside.iter().any(|it| it == word) && aside.len() < words.len() =>
            {
                Some(IDLE)
            }
            () if at > 0 && outline.languages.unit_called(word).is_some() && !is_part(word, Part::Date) => {
                Some(Feature("left out", "a unit"))
            }
            () if at + 1 < words.len() && nesting.iter().any(|it| it == word) && !goes_by_parent => {
                Some(Feature::distance("a field without its parent"))
            }
            () if is_part(word, Part::Key) => Some(Word::KEY),
            () if is_part(word, Part::Label) => Some(Feature("left out", "a word for a name")),
            () if is_part(word, Part::Date) || is_part(word, Part::Year) => {
                Some(Feature::distance("a date without the word for it"))
            }
            () if is_part(word, Part::Count) && outline.is_tally(id) => {
                Some(Feature::distance("a count without the word for it"))
            }
            () => None,
        };
        let mut own = self.priced(words, special);
        // A number that stands for a row is meant only where it is called one. Otherwise the row is.
        let row = outline.schema.referred(id).or(outline.identity(id.table).contains(&id).then_some(id));
        if column.kind() == ValueKind::Number
            && row.is_some_and(|key| key == id || !outline.label(key.table).is_empty())
        {
            own.iter_mut()
                .filter(|word| word.omission == Some(Word::KEY))
                .for_each(|word| word.omission = None);
        }
        let mut names = whole_names(&column.synonyms, named, "a column");
        let written = split_identifier(&column.name());
        if written != words {
            let prefix = written.iter().take(written.len().saturating_sub(words.len()));
            let prefix = prefix.map(|text| Word { text: text.clone(), omission: None });
            let is_said_by_prefix = !own.iter().any(Word::tells);
            let rest = own
                .iter()
                .map(|word| Word { omission: word.omission.filter(|_| !is_said_by_prefix), ..word.clone() });
            names.push(Name { words: prefix.chain(rest).collect(), named, kind });
        }
        if written.len() > 1 || written != words {
            names.extend(whole_names([written.concat(), words.concat()].iter().unique(), named, kind));
        }
        if aside.len() < words.len()
            && aside.iter().any(|word| word.len() > 3 && word.chars().all(char::is_alphabetic))
        {
            names.extend(whole_names([&aside.join(" ")], named, "what a header has in brackets"));
        }
        let label = self.word_for(Part::Label);
        if column.kind() == ValueKind::Text
            && !outline.has_part(id, Part::Label)
            && !outline.has_part(id, Part::Key)
        {
            names.extend(whole_names(
                &label.map(|label| format!("{} {label}", words.join(" "))),
                named,
                "a column, and the word for a name",
            ));
        }
        names.push(Name { words: own, named, kind });
        if outline.label(id.table) == [id] {
            names.extend(whole_names(label, named, "a label, as a name"));
        }
        if outline.identity(id.table) == [id] && !outline.is_label(id) {
            names.extend(whole_names(self.word_for(Part::Key), named, "a key, as an id"));
        }
        for part in [Part::GivenName, Part::FamilyName].into_iter().filter(|part| outline.is_only(id, *part))
        {
            // `lname` would also be a login name.
            let spelt_out = outline
                .languages
                .parts(part)
                .filter(|name| !name.get(1..).is_some_and(|rest| is_part(rest, Part::Label)));
            names.extend(whole_names(spelt_out, named, "a column"));
        }
        if outline.is_temporal(id) {
            let kind = if outline.date_feature(id).is_cost() { "one of several dates" } else { "the date" };
            names.extend(whole_names(
                outline.languages.parts(Part::Date).filter(|word| word.len() > 2),
                named,
                kind,
            ));
            // `joindate` is a join date.
            let parted = outline.languages.parts(Part::Date).filter_map(|date| {
                let event =
                    words.iter().exactly_one().ok()?.strip_suffix(date.as_str()).filter(|it| it.len() > 2)?;
                Some([event.to_owned(), date.clone()])
            });
            let dateless =
                |at, _: &str| (at == 1).then_some(Feature::distance("a date without the word for it"));
            names.extend(parted.map(|words| Name {
                words: self.priced(&words, dateless),
                named,
                kind: "a column",
            }));
        }
        names
    }

    pub(super) fn definition_names(&self) -> Vec<Name> {
        let (outline, schema) = (self.outline, self.outline.schema);
        let mut names = Vec::new();
        for (place, metric) in schema.metrics.iter().enumerate() {
            names.extend(whole_names(
                std::iter::once(&metric.name).chain(&metric.synonyms),
                Named::Metric(place),
                "a column",
            ));
        }
        for (place, term) in schema.terms.iter().enumerate() {
            for mut name in
                whole_names(std::iter::once(&term.name).chain(&term.synonyms), Named::Term(place), "a table")
            {
                // "Open shop" also explains "shops that are open".
                if name.words.iter().any(|word| !outline.names_table(&word.text)) {
                    name.words
                        .iter_mut()
                        .filter(|word| outline.names_table(&word.text))
                        .for_each(|word| word.omission = Some(IDLE));
                }
                names.push(name);
            }
        }
        names
    }
}

/// Names of which no word may be left out.
pub(super) fn whole_names<'a>(
    texts: impl IntoIterator<Item = &'a String>,
    named: Named,
    kind: &'static str,
) -> Vec<Name> {
    let words = |text: &String| {
        split_identifier(text).into_iter().map(|text| Word { text, omission: None }).collect()
    };
    texts.into_iter().map(|text| Name { words: words(text), named, kind }).collect()
}
