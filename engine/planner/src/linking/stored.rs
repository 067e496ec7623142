//! Links words to the values that columns hold.

use std::ops::Range;

use itertools::Itertools;
use quern_core::words::value_key;
use quern_plan::{ColumnId, ValueKind};

use super::{Guess, Lattice, Span, is_misspelling};
use crate::item::{Mention, Node};
use crate::language::Cue;
use crate::text::TokenKind;

const LONGEST_VALUE: usize = 14;

impl Lattice<'_> {
    pub(super) fn add_values(&mut self) {
        let columns = self.worded_columns();
        let other_names = columns.iter().map(|id| self.other_names(*id)).collect_vec();
        for tokens in self.stretches() {
            for (key, cost) in self.keys(tokens.clone()) {
                for (id, other_names) in columns.iter().zip(&other_names) {
                    let declared =
                        other_names.iter().filter(|(name, _)| *name == key).map(|(_, value)| value);
                    let declared = declared.cloned().unique().collect_vec();
                    let stored = self.outline.schema.column(*id).spellings(&key).cloned().unique();
                    let spellings = if declared.is_empty() { stored.collect() } else { declared };
                    self.add_value(tokens.clone(), *id, spellings, cost);
                }
            }
        }
        self.prefer_plain_values();
    }

    /// A value as typed beats a guess at the same words, and a row's name beats a mention in another table.
    fn prefer_plain_values(&mut self) {
        let column = |span: &Span| if let Node::Value(id, _) = span.nodes[0] { Some(id) } else { None };
        let unguessed = self.spans.iter().filter(|span| span.guess.is_none());
        let plain = unguessed.filter_map(|span| Some((span.tokens.clone(), column(span)?))).into_group_map();
        let is_label = |id: ColumnId| self.outline.is_label(id);
        for span in &mut self.spans {
            let Some(rivals) = plain.get(&span.tokens) else { continue };
            if let Some(id) = column(span) {
                let names_row = rivals.iter().any(|other| is_label(*other) && other.table != id.table);
                span.cost += if span.guess.is_some() { 5 } else { 0 } + u32::from(!is_label(id) && names_row);
            } else if span.cost >= 2
                && matches!(&span.nodes[0], Node::Term(it) if it.term.filters().is_empty())
            {
                span.cost += 3;
            }
        }
    }

    pub(super) fn add_misspelt_values(&mut self, unknown: &[usize]) {
        let is_wanted = |run: &Range<usize>| run.len() <= 3 && unknown.iter().any(|at| run.contains(at));
        for tokens in self.stretches().into_iter().filter(is_wanted).take(40) {
            let typed = value_key(&self.text(tokens.clone()));
            for id in self.worded_columns() {
                let column = self.outline.schema.column(id);
                let keys = column.values.iter().flat_map(|values| values.keys());
                if let Ok(key) = keys.filter(|key| is_misspelling(&typed, key)).unique().exactly_one() {
                    self.add_value(tokens.clone(), id, column.spellings(key).cloned().collect(), 4);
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
        schema.all_columns().filter(is_worded).collect()
    }

    /// The runs of tokens that could be a value. One ends with a mark only to close a bracket.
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

    /// The keys under which some tokens may be stored, each with its cost.
    fn keys(&self, tokens: Range<usize>) -> Vec<(String, u32)> {
        let (last, typed) = (tokens.end - 1, value_key(&self.text(tokens.clone())));
        let start = typed
            .strip_suffix(self.tokens[last].folded.as_str())
            .filter(|_| self.tokens[last].kind == TokenKind::Word);
        let mut keys = vec![(typed.clone(), 0)];
        if let Some(start) = start.filter(|_| !self.is_function_word(last)) {
            let inflected = self.forms[last].iter().filter(|form| form.len() > 2);
            keys.extend(inflected.map(|form| (format!("{start}{form}"), 1)));
            if self.is_proper(last) || self.tokens[last].folded.len() > 4 {
                let named = self.language.named_by_adjective(&self.tokens[last].folded);
                keys.extend(named.iter().map(|name| (format!("{start}{name}"), 3)));
            }
        }
        let same = self.language.file.same_values.iter().filter(|names| names.contains(&typed));
        keys.extend(same.flatten().map(|name| (name.clone(), 3)));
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

    /// Whether a verb stands as it does in "published posts", "are published?" or "status published".
    fn is_state(&self, tokens: &Range<usize>, id: ColumnId) -> bool {
        let is_neighbour = |span: &Span| match &span.nodes[0] {
            Node::Table(table) => *table == id.table && span.tokens.start == tokens.end,
            Node::Term(it) => it.column == Some(id) && span.tokens.end <= tokens.start,
            _ => false,
        };
        let is_last = tokens.end == self.tokens.len() || self.cue_at(tokens.end, &[Cue::Stop]).is_some();
        self.cue_at(tokens.start, &[Cue::Relates]) == Some(tokens.len())
            && (is_last || self.spans.iter().any(is_neighbour))
    }

    /// One table's `is_active` does not keep "active" from being the status of another.
    fn is_flag_elsewhere(&self, span: &Span, table: usize) -> bool {
        let column = match &span.nodes[0] {
            Node::Term(it) => it.column,
            Node::Test(test) => test.column(),
            _ => None,
        };
        column.is_some_and(|id| id.table != table && self.outline.truth(id).is_some())
    }

    fn add_value(&mut self, tokens: Range<usize>, id: ColumnId, spellings: Vec<String>, guess: u32) {
        let Some(first) = spellings.first() else { return };
        let typed = self.text(tokens.clone());
        let is_quoted = self.tokens[tokens.start].kind == TokenKind::Quoted;
        let is_marked = is_quoted || tokens.clone().any(|at| self.is_proper(at));
        let is_as_stored = spellings.iter().any(|stored| stored.trim() == typed);
        let is_common = |at: usize| {
            self.is_function_word(at)
                || self.cue_at(at, &[Cue::Relates]).is_some()
                || self.tokens[at].kind == TokenKind::Digits
        };
        let is_code = typed.len() > 2 && typed.starts_with('0') && is_as_stored;
        let is_doubtful = tokens.clone().all(is_common) && !self.is_state(&tokens, id) || typed.len() == 1;
        if is_doubtful && !is_quoted && !is_code && !(is_marked && (is_as_stored || guess > 0)) {
            return;
        }
        let outline = self.outline;
        let long = outline.schema.tables[id.table].measures.filter(|long| long.name == id.column);
        let is_also_name = self.spans.iter().any(|span| {
            span.tokens == tokens
                && span.cost <= if is_as_stored { 1 } else { 2 }
                && !matches!(span.nodes[0], Node::Value(..))
                && !self.is_flag_elsewhere(span, id.table)
        });
        let cost = guess
            + u32::from(!outline.is_label(id) && long.is_none())
            + if is_also_name && !is_quoted && long.is_none() { if is_marked { 5 } else { 8 } } else { 0 }
            + if !is_marked && !is_as_stored && typed.len() <= 3 { 3 } else { 0 }
            // A value of several words is likelier than its words apart.
            + if tokens.len() == 1 && !is_quoted { 1 } else { 0 };
        let meaning = || format!("'{}' in {}", first.trim(), outline.schema.column_name(id));
        let guess = (guess >= 3).then(|| Guess { words: typed.to_string(), meaning: meaning() });
        let measure = long.map(|long| Node::Term(Mention::of_measure(id.table, long, &spellings, outline)));
        for node in measure.into_iter().chain([Node::Value(id, spellings)]) {
            self.spans.push(Span { guess: guess.clone(), ..Span::new(tokens.clone(), vec![node], cost) });
        }
    }
}
