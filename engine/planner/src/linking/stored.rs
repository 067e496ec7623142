//! Links words to the values that columns hold.

use std::ops::Range;
use std::rc::Rc;

use itertools::Itertools;
use quern_core::words::value_key;
use quern_plan::{ColumnId, Filter, Op, ValueKind};

use super::{Lattice, Sense, Source, is_misspelling};
use crate::language::Cue;
use crate::phrase::{Base, Clause, Condition, Noun, Term};
use crate::ranker::Feature;
use crate::text::TokenKind;

pub(super) const INFLECTED: Feature = Feature::distance("an inflected value");
pub(super) const RENAMED: Feature = Feature::guessed("another name for a value");
const LONGEST_VALUE: usize = 14;
/// Each is compared with every value of every column.
const MOST_GUESSES: usize = 12;

impl Lattice<'_> {
    pub(super) fn add_values(&mut self) {
        let columns = self.worded_columns();
        let other_names = columns.iter().map(|id| self.other_names(*id)).collect_vec();
        for tokens in self.stretches() {
            let first = self.senses.len();
            for (key, stray) in self.keys(tokens.clone()) {
                for (id, other_names) in columns.iter().zip(&other_names) {
                    let declared =
                        other_names.iter().filter(|(name, _)| *name == key).map(|(_, value)| value);
                    let mut spellings = declared.collect_vec();
                    if spellings.is_empty() {
                        spellings.extend(self.outline.schema.column(*id).spellings(&key));
                    }
                    if !spellings.is_empty() {
                        self.add_value(
                            tokens.clone(),
                            *id,
                            spellings.into_iter().unique().cloned().collect(),
                            stray,
                        );
                    }
                }
            }
            self.add_absent_values(first);
        }
    }

    /// No client is in Peru, though a maker is. "Clients in Peru" most likely means none.
    fn add_absent_values(&mut self, first: usize) {
        let outline = self.outline;
        let holders = self.senses[first..].iter().filter_map(|sense| sense.term()?.column()).collect_vec();
        for place in first..self.senses.len() {
            let sense = self.senses[place].clone();
            let crate::phrase::Phrase::Clause(clause) = &sense.phrase else { continue };
            let (Some(id), Some(values)) =
                (sense.term().and_then(Term::column), clause.conditions[0].allowed())
            else {
                continue;
            };
            let named =
                outline.tables().filter(|table| outline.is_mentioned(*table) && !outline.identifies(id));
            for twin in
                named.filter_map(|table| outline.twin(id, table)).filter(|twin| !holders.contains(twin))
            {
                let test = Clause {
                    is_bare: true,
                    ..Clause::of(Condition::compare(Term::of(twin), Op::Eq, values.to_vec()))
                };
                let features =
                    [Feature::guessed("a value that only a like column has"), outline.mention(twin.table)];
                self.senses.push(Sense::new(sense.tokens.clone(), test, Source::Value, features));
            }
        }
    }

    /// A word that nothing else accounts for may be a misspelt value, or a part of one.
    pub(super) fn add_guessed_values(&mut self) {
        let is_open = |at: usize| {
            let is_marked = self.is_proper(at) || self.tokens[at].kind == TokenKind::Quoted;
            self.is_unknown(at)
                || is_marked
                    && !self.is_function_word(at)
                    && self.senses_at(at).all(|it| it.source != Source::Value && it.source != Source::Name)
        };
        let wanted = self.stretches().into_iter().filter(|run| {
            run.len() <= 3 && run.clone().any(is_open) && run.clone().all(|at| !self.is_function_word(at))
        });
        let columns = self.worded_columns();
        for tokens in wanted.take(MOST_GUESSES).collect_vec() {
            let (text, is_marked) = (self.text(tokens.clone()), self.is_marked(&tokens));
            let typed = value_key(&text);
            for &id in columns.iter().filter(|_| typed.len() > 2) {
                let column = self.outline.schema.column(id);
                let keys = || column.values.iter().flat_map(|values| values.keys());
                let spellings = |key| column.spellings(key).unique().cloned().collect();
                if let Ok(key) = keys().filter(|key| is_misspelling(&typed, key)).unique().exactly_one() {
                    self.add_value(
                        tokens.clone(),
                        id,
                        spellings(key),
                        Some(Feature::guessed("a misspelt value")),
                    );
                    continue;
                }
                let is_prose = |key: &str| key.len() > typed.len() + 24;
                let holding = keys()
                    .filter(|key| has_words(key, &typed) && (is_marked || !is_prose(key)))
                    .unique()
                    .take(2)
                    .collect_vec();
                let stray = match (is_marked, self.outline.is_mentioned(id.table)) {
                    // A shop "in York" need not have York in its name.
                    _ if self.follows(tokens.start, &[Cue::In]) && self.outline.is_label(id) => {
                        Feature::doubt("a place as part of a name")
                    }
                    (true, _) => Feature::guessed("part of a value"),
                    (false, true) => Feature::guessed("part of a value, in lower case"),
                    (false, false) => Feature::doubt("part of a value, in a table that is not named"),
                };
                match holding[..] {
                    [] => {}
                    [key] => self.add_value(tokens.clone(), id, spellings(key), Some(stray)),
                    _ => {
                        let test = Clause::of(Condition::compare(
                            Term::of(id),
                            Op::Contains,
                            [text.as_str().into()],
                        ));
                        let features =
                            [stray, Feature("value", "is part of several"), self.outline.mention(id.table)];
                        self.senses.push(Sense::new(
                            tokens.clone(),
                            Clause { is_bare: true, ..test },
                            Source::Value,
                            features,
                        ));
                    }
                }
            }
        }
    }

    fn worded_columns(&self) -> Vec<ColumnId> {
        let schema = self.outline.schema;
        let is_worded = |id: &ColumnId| {
            matches!(self.outline.kind(*id), ValueKind::Text | ValueKind::List)
                || !schema.column(*id).other_names.is_empty()
                || (schema.column(*id).collation.value_type().is_some() && self.outline.is_key(*id))
        };
        self.outline.usable_columns().filter(is_worded).collect()
    }

    /// The runs of tokens that could be a value.
    fn stretches(&self) -> Vec<Range<usize>> {
        let is_mark = |at: usize| self.tokens[at].kind == TokenKind::Mark;
        let all = (0..self.tokens.len()).flat_map(|start| {
            (start + 1..=self.tokens.len().min(start + LONGEST_VALUE)).map(move |end| start..end)
        });
        let is_whole = |tokens: &Range<usize>| {
            tokens.len() == 1 || tokens.clone().all(|at| self.tokens[at].kind != TokenKind::Quoted)
        };
        all.filter(|tokens| !is_mark(tokens.start) && !is_mark(tokens.end - 1) && is_whole(tokens)).collect()
    }

    /// The keys under which some tokens may be stored, each with how far it is from them.
    fn keys(&self, tokens: Range<usize>) -> Vec<(String, Option<Feature>)> {
        let (last, typed) = (tokens.end - 1, value_key(&self.text(tokens.clone())));
        let start = typed.strip_suffix(self.tokens[last].folded.as_str()).filter(|_| self.is_content(last));
        let mut keys = vec![(typed.clone(), None)];
        if let Some(start) = start {
            let forms =
                self.forms[last].iter().cloned().chain(self.language.plurals(&self.tokens[last].folded));
            keys.extend(
                forms.filter(|form| form.len() > 2).map(|form| (format!("{start}{form}"), Some(INFLECTED))),
            );
            if self.is_proper(last) || self.tokens[last].folded.len() > 4 {
                let named = self.language.named_by_adjective(&self.tokens[last].folded);
                keys.extend(named.iter().map(|name| (format!("{start}{name}"), Some(RENAMED))));
                let named =
                    self.forms[last].iter().skip(1).flat_map(|form| self.language.named_by_adjective(form));
                keys.extend(named.map(|name| (format!("{start}{name}"), Some(RENAMED))));
            }
        }
        keys.extend((2..=3).contains(&tokens.len()).then(|| (typed.replace(' ', ""), Some(INFLECTED))));
        let same = self.language.file.same_values.iter().filter(|names| names.contains(&typed));
        keys.extend(same.flatten().map(|name| (name.clone(), Some(RENAMED))));
        keys.into_iter().filter(|(key, _)| !key.is_empty()).unique_by(|(key, _)| key.clone()).collect()
    }

    /// The key of each declared name, with the value that it stands for.
    fn other_names(&self, id: ColumnId) -> Vec<(String, String)> {
        let column = self.outline.schema.column(id);
        let mut names = Vec::new();
        for (value, others) in &column.other_names {
            names.extend(std::iter::once(value).chain(others).map(|name| (value_key(name), value.clone())));
        }
        let fits = |columns: &[String]| self.outline.words(id).iter().any(|word| columns.contains(word));
        let fitting = self.language.file.codes.iter().filter(|codes| fits(&codes.columns));
        for (code, others) in fitting.flat_map(|codes| &codes.values) {
            let pairs = column.spellings(code).cartesian_product(others);
            names.extend(pairs.map(|(value, name)| (value_key(name), value.clone())));
        }
        names
    }

    pub(super) fn is_marked(&self, tokens: &Range<usize>) -> bool {
        self.tokens[tokens.start].kind == TokenKind::Quoted || tokens.clone().any(|at| self.is_proper(at))
    }

    fn add_value(
        &mut self,
        tokens: Range<usize>,
        id: ColumnId,
        spellings: Vec<String>,
        stray: Option<Feature>,
    ) {
        let (outline, typed) = (self.outline, self.text(tokens.clone()));
        let is_marked = self.is_marked(&tokens);
        let is_as_stored = spellings.iter().any(|stored| stored.trim() == typed);
        let is_common = |at: usize| self.is_function_word(at) || self.tokens[at].kind == TokenKind::Digits;
        let is_number = typed.len() < 5 && !typed.starts_with('0') && typed.parse::<f64>().is_ok();
        let is_code =
            typed.len() > 2 && !is_number && !typed.chars().all(char::is_alphabetic) && is_as_stored;
        let is_plain_words = tokens.clone().all(is_common) && !is_code && !is_marked;
        if (is_plain_words && (typed.len() < 6 || stray.is_some() || is_number))
            || typed.len() == 1 && !is_marked
        {
            return;
        }
        // One table's `is_active` does not keep "active" from being the status of another.
        let is_flag = |sense: &Sense| {
            sense
                .term()
                .and_then(Term::column)
                .is_some_and(|id| outline.truth(id).is_some() || outline.kind(id) == ValueKind::Date)
        };
        let is_also_name =
            self.senses.iter().any(|sense| sense.tokens == tokens && sense.is_exact() && !is_flag(sense));
        let long = outline.schema.tables[id.table].measures.filter(|long| long.name == id.column);
        let spelling = match (is_marked, is_as_stored) {
            (true, _) => "is capitalised or quoted",
            (false, true) => "is in lower case, as stored",
            (false, false) => "is in lower case",
        };
        let holder = if outline.is_label(id) {
            "is a label"
        } else if outline.schema.referred(id).is_some() {
            "is a reference"
        } else {
            "is no label"
        };
        let mut features =
            vec![Feature("value", spelling), Feature("value", holder), outline.mention(id.table)];
        features.extend(stray.or(is_plain_words.then_some(Feature::distance("function words as a value"))));
        features.extend((tokens.len() > 1).then_some(Feature("value", "has several words")));
        features.extend((is_also_name && !is_marked).then_some(Feature::unlikely("a name as a value")));
        features.extend(
            (!is_marked && !is_as_stored && typed.len() <= 3)
                .then_some(Feature::unlikely("a short word as a value")),
        );
        features.extend(
            (tokens.len() == 1 && self.cue_at(tokens.start, &[Cue::Relates]).is_some())
                .then_some(Feature::distance("a verb as a value")),
        );
        features.extend(outline.view_feature(id.table));
        let meaning = stray
            .filter(|it| it.is_guess() || it.is_doubt())
            .map(|_| format!("'{}' in {}", spellings[0].trim(), outline.schema.column_name(id)));
        let values = spellings.iter().map(|value| value.as_str().into()).collect_vec();
        if let Some(long) = long {
            let is_named = Rc::new(Filter::compare(outline.expr(id), Op::Eq, values.clone()));
            let noun = Noun::of(Term::new(id.table, Base::Measured(long.value, is_named)));
            let own = [Feature("whole name", "a column"), outline.mention(id.table)].into_iter().chain(stray);
            self.senses.push(Sense {
                meaning: meaning.clone(),
                ..Sense::new(tokens.clone(), noun, Source::Name, own)
            });
            features.extend(
                (!outline.is_named(id.table)).then_some(Feature::implausible(
                    "a measure as a condition, with no word for its records",
                )),
            );
        }
        let names_its_rows =
            |next: &Sense| next.source == Source::Name && next.term() == Some(&Term::rows(id.table));
        let is_attributive = !outline.is_label(id) && self.senses_at(tokens.end).any(names_its_rows);
        let test = Clause {
            is_bare: true,
            is_attributive,
            ..Clause::of(Condition::compare(Term::of(id), Op::Eq, values))
        };
        self.senses.push(Sense { meaning, ..Sense::new(tokens, test, Source::Value, features) });
    }
}

fn has_words(key: &str, words: &str) -> bool {
    let is_whole = |at: usize| {
        (at == 0 || key[..at].ends_with(' '))
            && key[at + words.len()..].chars().next().is_none_or(|next| next == ' ')
    };
    key.len() > words.len() && key.contains(words) && key.match_indices(words).any(|(at, _)| is_whole(at))
}
