//! Links words to the names of tables, columns, metrics and terms.

use std::collections::HashMap;

use itertools::Itertools;
use quern_core::words::split_identifier;
use quern_plan::{ColumnId, Defined, Filter, Metric, Op, ValueKind};

use super::matching::{ABBREVIATED, Hit, Name, OMITTED, RELATED};
use super::{Guess, Lattice, Span, words_of};
use crate::item::{Mention, Node, Test};
use crate::language::{Cue, Part};
use crate::outline::is_same;
use crate::text::{TokenKind, bracketed};

/// For a guess at words that are exactly some other name.
const SHADOWED: u32 = 5;
const LONGEST_NAME: usize = 7;

impl Lattice<'_> {
    /// With `misspelt` tokens, adds only the senses that take one of them for a typo.
    pub(super) fn add_names(&mut self, misspelt: &[usize]) {
        let names = self.names();
        let mut hits: HashMap<&str, Vec<Hit>> = HashMap::new();
        let mut found: Vec<Span> = Vec::new();
        for name in names.iter().filter(|name| name.words.len() <= LONGEST_NAME) {
            for (word, _) in &name.words {
                hits.entry(word).or_insert_with(|| self.hits(word, misspelt));
            }
            let of_words = name.words.iter().map(|(word, _)| hits[word.as_str()].as_slice()).collect_vec();
            for matched in self.matches(&of_words) {
                let is_wanted = misspelt.is_empty() || misspelt.iter().any(|at| matched.tokens.contains(at));
                let Some(cost) = self.cost(name, &matched).filter(|_| is_wanted) else { continue };
                for nodes in &name.senses {
                    match found
                        .iter_mut()
                        .find(|known| known.tokens == matched.tokens && known.nodes == *nodes)
                    {
                        Some(known) => known.cost = known.cost.min(cost),
                        None => found.push(Span::new(matched.tokens.clone(), nodes.clone(), cost)),
                    }
                }
            }
        }
        let exact = found.iter().filter(|span| span.cost <= RELATED).cloned().collect_vec();
        found.retain(|span| !self.points_back(span));
        for mut span in found {
            let first = span.tokens.start;
            span.guess = self.guess_of(&span).filter(|_| span.cost >= ABBREVIATED);
            // A table that is named after its own label goes by that word too.
            let mut rivals = exact.iter().filter(|other| other.tokens == span.tokens);
            let is_own_label =
                |other: &Span| self.namesake(other).is_some_and(|id| span.nodes == [Node::Table(id.table)]);
            if rivals.clone().any(is_own_label) {
                (span.cost, span.guess) = (span.cost.saturating_sub(OMITTED), None);
            } else if span.cost >= OMITTED && rivals.next().is_some() {
                span.cost += SHADOWED;
            }
            span.cost += if self.namesake(&span).is_some() && span.cost < RELATED { 2 } else { 0 };
            if span.tokens.len() == 1 && self.is_function_word(first) {
                let is_command =
                    self.starts_sentence(first) && self.cue_at(first, &[Cue::Ask, Cue::Count]).is_some();
                span.cost += if is_command { 8 } else { 2 };
            }
            if let Some(total) = self.as_total(&span) {
                self.spans.push(total);
                span.cost += if self.cue_at(span.tokens.end, &[Cue::Of]).is_some() { 2 } else { 0 };
            }
            self.spans.push(span);
        }
    }

    /// The column of a span that is a label and repeats its table's name.
    fn namesake(&self, span: &Span) -> Option<ColumnId> {
        let [Node::Term(it)] = &span.nodes[..] else { return None };
        it.column.filter(|id| self.outline.is_namesake(*id))
    }

    /// "The total amount" may be the column of that name, or its sum.
    fn as_total(&self, span: &Span) -> Option<Span> {
        let [Node::Term(it)] = &span.nodes[..] else { return None };
        let before = span.tokens.start.checked_sub(1);
        let is_so = self.cue_at(span.tokens.start, &[Cue::Sum])? < span.tokens.len()
            && self.outline.is_quantity(it.plain()?)
            && (!self.is_plural(span) || self.outline.has_plural_name(it.plain()?))
            && before.and_then(|at| self.cue_at(at, &[Cue::Average, Cue::Median])).is_none();
        let nodes = vec![Node::Cue(Cue::Sum), Node::Term(it.clone())];
        is_so.then(|| Span { nodes, ..span.clone() })
    }

    /// Whether "the total" points back at an earlier one, and so is not a column such as `line_total`.
    fn points_back(&self, span: &Span) -> bool {
        let ([Node::Term(it)], at) = (&span.nodes[..], span.tokens.start) else { return false };
        let is_shortened = |id| split_identifier(&self.outline.schema.column(id).name()).len() > 1;
        span.tokens.len() == 1
            && self.cue_at(at, &[Cue::Sum, Cue::Average, Cue::Count]).is_some()
            && it.column.is_some_and(is_shortened)
            && self.tokens[..at].iter().any(|earlier| earlier.folded == self.tokens[at].folded)
    }

    /// A header such as `Cost (EUR) / 2024`, typed with its marks.
    pub(super) fn add_headers(&mut self) {
        for id in self.outline.schema.all_columns() {
            let header = words_of(&self.outline.schema.column(id).name());
            if header.iter().all(|token| token.kind != TokenKind::Mark) {
                continue;
            }
            for (at, typed) in self.tokens.windows(header.len()).enumerate() {
                if typed.iter().zip(&header).all(|(typed, own)| typed.folded == own.folded) {
                    let term = Node::Term(Mention::of(id, self.outline));
                    self.spans.push(Span::new(at..at + header.len(), vec![term], 0));
                }
            }
        }
    }

    fn guess_of(&self, span: &Span) -> Option<Guess> {
        let schema = self.outline.schema;
        let meaning = match span.nodes.first()? {
            Node::Table(table) => schema.table_name(*table),
            Node::Term(mention) => schema.column_name(mention.column?),
            _ => return None,
        };
        Some(Guess { words: self.text(span.tokens.clone()), meaning })
    }

    fn names(&self) -> Vec<Name> {
        let (outline, schema) = (self.outline, self.outline.schema);
        let mut names = Vec::new();
        for (table, known) in schema.tables.iter().enumerate() {
            let senses = vec![vec![Node::Table(table)]];
            let words = outline.table_words(table);
            let priced = words.iter().enumerate().map(|(at, word)| {
                let is_minor = outline.languages.is_part(word, Part::Minor);
                (word.clone(), if is_minor { 1 } else { OMITTED + u32::from(at + 1 == words.len()) })
            });
            // "Authors of books" relates two tables, even where a third is called `author_book`.
            let is_bridge = words.iter().filter(|word| self.names_table(word)).count() > 1;
            let cost = if is_bridge { 7 } else { 0 };
            names.push(Name { words: priced.collect(), senses: senses.clone(), cost });
            let written = [known.name.table.to_lowercase().replace('_', "")];
            names.extend(whole_names(known.synonyms.iter().chain(&written), &senses, 0));
            if let [_, _] = outline.label(table) {
                names.extend(self.label_names(Node::FullName(table), 0));
                let called = outline.languages.parts(Part::FullName);
                names.extend(whole_names(called, &[vec![Node::FullName(table)]], 0));
            }
            schema.columns_of(table).for_each(|id| self.column_names(id, &mut names));
        }
        for (definitions, is_metric) in [(&schema.metrics, true), (&schema.terms, false)] {
            for known in definitions {
                let Some(columns) = known.columns(schema) else { continue };
                let tables = columns.iter().map(|id| id.table).collect_vec();
                let first = tables.first().copied().or(schema.tables.first().map(|_| 0));
                let Some(table) = schema.grain(&tables).or(first) else { continue };
                let called = std::iter::once(&known.name).chain(&known.synonyms);
                if is_metric {
                    let term = Metric(known.name.clone()).into();
                    names.extend(whole_names(called, &[vec![Node::Term(Mention::new(term, table))]], 0));
                    continue;
                }
                let test = Node::Test(Test::new(Defined(known.name.clone()).into(), table));
                for mut name in whole_names(called, &[vec![test.clone()]], 0) {
                    let senses = vec![vec![test.clone(), Node::Table(table)]];
                    names.push(Name { words: name.words.clone(), senses, cost: 2 });
                    // "Open shop" also explains "shops that are open".
                    name.words.retain(|(word, _)| !outline.is_table_word(table, word));
                    names.push(name);
                }
            }
        }
        names
    }

    fn column_names(&self, id: ColumnId, names: &mut Vec<Name>) {
        let (outline, column) = (self.outline, self.outline.schema.column(id));
        let term = Node::Term(Mention::of(id, outline));
        let mut senses = vec![vec![term.clone()]];
        let is_true = outline.truth(id).map(|yes| Filter::compare(outline.term(id), Op::Eq, yes));
        senses.extend(is_true.map(|filter| vec![Node::Test(Test::on(Mention::of(id, outline), filter))]));
        let words = outline.words(id);
        let is_reference = outline.schema.referred(id).is_some();
        let tallies_table =
            outline.has_part(id, Part::Count) && words.iter().any(|word| self.names_table(word));
        let cost = match (is_reference, outline.has_part(id, Part::Key)) {
            (true, false) => 4,
            (true, true) => 1,
            _ if tallies_table => 8,
            // A number called `shop` refers to a shop, whether or not a link says so.
            _ if column.kind() == ValueKind::Number
                && matches!(words, [only] if self.names_table(only))
                && !outline.is_tally(id)
                && !outline.is_table_word(id.table, &words[0]) =>
            {
                6
            }
            _ => 0,
        };
        let is_part = |word: &str, part| outline.languages.is_part(word, part);
        let aside = split_identifier(bracketed(&column.name()).unwrap_or_default());
        // A unit in two words, as in `dose_mg_kg`, is as easy to leave out as one.
        let opens_unit = |at: usize| {
            at > 0 && at + 2 == words.len() && words[at..].iter().all(|word| outline.languages.is_unit(word))
        };
        let priced = words.iter().enumerate().map(|(at, word)| {
            let omitted = match () {
                () if opens_unit(at) => 0,
                () if is_part(word, Part::Flag) => 0,
                () if aside.contains(word) && aside.len() < words.len() => 1,
                () if is_part(word, Part::Key) => OMITTED,
                () if is_part(word, Part::Minor) => u32::from(word.len() > 3),
                () if is_part(word, Part::Label) => 1,
                () if is_part(word, Part::Date) || is_part(word, Part::Year) => 2,
                () if at + 1 == words.len() && !outline.is_key(id) && !is_part(word, Part::Count) => {
                    OMITTED + 1
                }
                () => OMITTED,
            };
            (word.clone(), omitted)
        });
        let priced = priced.collect_vec();
        if column.kind() == ValueKind::Text && !outline.has_part(id, Part::Label) && !outline.is_key(id) {
            let named = outline.languages.parts(Part::Label).take(1).map(|label| (label.clone(), 99));
            let words = priced.iter().map(|(word, _)| (word.clone(), 99)).chain(named).collect();
            names.push(Name { words, senses: senses.clone(), cost: 2 });
        }
        names.push(Name { words: priced, senses: senses.clone(), cost });
        names.extend(whole_names(&column.synonyms, &senses, 0));
        let written = [column.name(), split_identifier(&column.name()).concat(), words.concat()];
        names.extend(whole_names(written.iter().unique(), &senses, cost.min(4) + 2));
        if outline.label(id.table) == [id] {
            names.extend(self.label_names(term.clone(), 2));
        }
        if outline.identity(id.table) == [id] && !outline.is_label(id) {
            names.extend(whole_names(outline.languages.parts(Part::Key).take(1), &[vec![term.clone()]], 2));
        }
        if column.kind() == ValueKind::Date {
            let cost = 2 + outline.date_cost(id);
            names.extend(whole_names(outline.languages.parts(Part::Date), &[vec![term]], cost));
        }
    }

    fn label_names(&self, node: Node, cost: u32) -> Vec<Name> {
        let labels = self.language.file.name_parts.get(&Part::Label).into_iter().flatten();
        whole_names(labels.take(1), &[vec![node]], cost)
    }

    pub(super) fn names_table(&self, word: &str) -> bool {
        let is_it = |table| match self.outline.table_words(table) {
            [only] => is_same(only, word, self.outline.languages),
            _ => false,
        };
        (0..self.outline.schema.tables.len()).any(is_it)
    }
}

/// Names of which no word may be left out.
fn whole_names<'a>(
    texts: impl IntoIterator<Item = &'a String>,
    senses: &[Vec<Node>],
    cost: u32,
) -> Vec<Name> {
    let name = |text: &String| {
        let words = split_identifier(text).into_iter().map(|word| (word, 99)).collect();
        Name { words, senses: senses.to_vec(), cost }
    };
    texts.into_iter().map(name).collect()
}
