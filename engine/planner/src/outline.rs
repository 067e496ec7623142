//! What the names and values of a schema suggest: labels, flags, dates and tallies.

use std::cell::RefCell;
use std::collections::{HashMap, HashSet};
use std::rc::Rc;

use itertools::Itertools;
use quern_core::words::split_identifier;
use quern_plan::{ColumnId, Expr, Leaning, Route, Schema, ValueKind};
use serde_json::Value as Json;

use crate::Languages;
use crate::language::Part;

type Routes = HashMap<(usize, usize), Rc<Vec<Route>>>;

pub(crate) struct Outline<'a> {
    pub schema: &'a Schema,
    pub languages: &'a Languages,
    table_words: Vec<Vec<String>>,
    /// Without the words that only repeat the table's name.
    column_words: Vec<Vec<Vec<String>>>,
    labels: Vec<Vec<ColumnId>>,
    /// By the full name of a table, or of one of its columns.
    tables_by_name: HashMap<String, usize>,
    routes: RefCell<Routes>,
}

impl<'a> Outline<'a> {
    pub(crate) fn new(schema: &'a Schema, languages: &'a Languages) -> Self {
        let tables = without_shared_letters(
            schema.tables.iter().map(|table| split_identifier(&table.name.table)).collect(),
        );
        let columns = schema.tables.iter().map(|table| {
            without_shared_letters(
                table.columns.iter().map(|column| split_identifier(&column.name())).collect(),
            )
        });
        let columns = columns.collect_vec();
        let known: HashSet<&String> = tables.iter().chain(columns.iter().flatten()).flatten().collect();
        let parted = |words: &Vec<String>| words.iter().flat_map(|word| part(word, &known)).collect_vec();
        let table_words = without_shared_start(tables.iter().map(parted).collect(), 2);
        let column_words = columns.iter().zip(&table_words).map(|(columns, table)| {
            let columns = without_shared_start(columns.iter().map(parted).collect(), 4);
            columns.into_iter().map(|words| without_table(words, table, languages)).collect()
        });
        let column_words = column_words.collect();
        let own_names = (0..tables.len()).map(|table| (schema.table_name(table), table));
        let tables_by_name =
            schema.all_columns().map(|id| (schema.column_name(id), id.table)).chain(own_names).collect();
        let mut outline = Self {
            tables_by_name,
            schema,
            languages,
            table_words,
            column_words,
            labels: Vec::new(),
            routes: RefCell::default(),
        };
        outline.labels = (0..schema.tables.len()).map(|table| outline.find_label(table)).collect();
        outline
    }

    pub(crate) fn table_called(&self, full_name: &str) -> Option<usize> {
        self.tables_by_name.get(full_name).copied()
    }

    pub(crate) fn table_words(&self, table: usize) -> &[String] {
        &self.table_words[table]
    }

    pub(crate) fn words(&self, id: ColumnId) -> &[String] {
        &self.column_words[id.table][id.column]
    }

    /// The columns by which people know a table's rows. There may be none.
    pub(crate) fn label(&self, table: usize) -> &[ColumnId] {
        &self.labels[table]
    }

    /// The columns that tell a table's rows apart, as far as anything does.
    pub(crate) fn identity(&self, table: usize) -> Vec<ColumnId> {
        let key = self.schema.key(table);
        if !key.is_empty() {
            return key;
        }
        let named_so = self.schema.columns_of(table).find(|id| self.is_only(*id, Part::Key));
        named_so.map_or_else(|| self.label(table).to_vec(), |id| vec![id])
    }

    pub(crate) fn is_label(&self, id: ColumnId) -> bool {
        self.label(id.table).contains(&id)
    }

    /// Whether a word is in a table's name, in the singular or the plural.
    pub(crate) fn is_table_word(&self, table: usize, word: &str) -> bool {
        self.table_words(table).iter().any(|own| is_same(word, own, self.languages))
    }

    pub(crate) fn identifies(&self, id: ColumnId) -> bool {
        self.is_label(id) || self.identity(id.table) == [id] || self.schema.is_unique(id)
    }

    /// Whether it is a label that repeats its table's name, as `brand` does in `brands`.
    pub(crate) fn is_namesake(&self, id: ColumnId) -> bool {
        self.label(id.table) == [id] && !self.has_part(id, Part::Label)
    }

    /// The column of another table that has the same name.
    pub(crate) fn twin(&self, id: ColumnId, table: usize) -> Option<ColumnId> {
        self.schema.columns_of(table).find(|other| self.words(*other) == self.words(id))
    }

    pub(crate) fn term(&self, id: ColumnId) -> Expr {
        Expr::of_column(self.schema.column_name(id))
    }

    pub(crate) fn kind(&self, id: ColumnId) -> ValueKind {
        self.schema.column(id).kind()
    }

    pub(crate) fn has_part(&self, id: ColumnId, part: Part) -> bool {
        self.words(id).iter().any(|word| self.languages.is_part(word, part))
    }

    pub(crate) fn is_only(&self, id: ColumnId, part: Part) -> bool {
        self.languages.is_part(&self.words(id).join(" "), part)
    }

    pub(crate) fn is_key(&self, id: ColumnId) -> bool {
        self.schema.key(id.table) == [id]
            || self.schema.referred(id).is_some()
            || self.has_part(id, Part::Key)
    }

    pub(crate) fn is_year(&self, id: ColumnId) -> bool {
        self.kind(id) == ValueKind::Number && self.has_part(id, Part::Year)
    }

    pub(crate) fn is_temporal(&self, id: ColumnId) -> bool {
        self.kind(id) == ValueKind::Date || self.is_year(id)
    }

    pub(crate) fn is_ordered(&self, id: ColumnId) -> bool {
        matches!(self.kind(id), ValueKind::Number | ValueKind::Date)
    }

    pub(crate) fn converts_to(&self, id: ColumnId, unit: &str) -> bool {
        self.schema.column(id).unit.as_ref().is_some_and(|own| self.schema.convert(own, unit).is_some())
    }

    /// The columns that show a table's rows: its label, or else whatever tells them apart.
    pub(crate) fn showing(&self, table: usize) -> Vec<ColumnId> {
        if self.label(table).is_empty() { self.identity(table) } else { self.label(table).to_vec() }
    }

    /// Whether it makes sense to add up or average.
    pub(crate) fn is_quantity(&self, id: ColumnId) -> bool {
        self.kind(id) == ValueKind::Number
            && !self.is_key(id)
            && !self.is_year(id)
            && self.truth(id).is_none()
    }

    pub(crate) fn has_plural_name(&self, id: ColumnId) -> bool {
        self.words(id).last().is_some_and(|word| self.languages.singulars(word).len() > 1)
    }

    /// Whether it holds a count already, as `num_pages` and `seats` do.
    pub(crate) fn is_tally(&self, id: ColumnId) -> bool {
        self.is_quantity(id)
            && (self.has_plural_name(id) || self.has_part(id, Part::Count) || self.has_part(id, Part::Amount))
    }

    /// For a column of yes and no, the stored values that mean yes.
    pub(crate) fn truth(&self, id: ColumnId) -> Option<Vec<Json>> {
        let column = self.schema.column(id);
        let is_named_so =
            || self.words(id).first().is_some_and(|word| self.languages.is_part(word, Part::Flag));
        match column.kind() {
            ValueKind::Flag => Some(vec![true.into()]),
            ValueKind::Number if is_named_so() => Some(vec![1.into()]),
            ValueKind::Text if column.distinct_count() <= 4 => {
                let spelt = |part| {
                    self.languages.parts(part).flat_map(|word| column.spellings(word)).unique().collect_vec()
                };
                let (yes, no) = (spelt(Part::Affirmative), spelt(Part::Negative));
                let is_flag = !yes.is_empty() && yes.len() + no.len() == column.distinct_count();
                is_flag.then(|| yes.into_iter().map(|value| value.as_str().into()).collect())
            }
            _ => None,
        }
    }

    /// How unlikely it is that a date with no column named means this one.
    pub(crate) fn date_cost(&self, id: ColumnId) -> u32 {
        let is_plain = |id| self.is_only(id, Part::Date) || self.is_only(id, Part::Year);
        let has_plainer =
            self.schema.columns_of(id.table).any(|other| self.is_temporal(other) && is_plain(other));
        if has_plainer && !is_plain(id) { 3 } else { 0 }
    }

    pub(crate) fn routes(&self, from: usize, to: usize) -> Rc<Vec<Route>> {
        let find = || Rc::new(self.schema.routes(from, to, &Leaning::default()));
        self.routes.borrow_mut().entry((from, to)).or_insert_with(find).clone()
    }

    /// Whether each row of `from` leads to at most one of `to`.
    pub(crate) fn leads_to_one(&self, from: usize, to: usize) -> bool {
        self.routes(from, to).first().is_some_and(|route| route.iter().all(|hop| hop.is_to_one(self.schema)))
    }

    fn find_label(&self, table: usize) -> Vec<ColumnId> {
        // A part of a longer key repeats from row to row.
        let key = &self.schema.tables[table].key;
        let repeats = |id: &ColumnId| key.len() > 1 && key.contains(&id.column);
        let texts =
            || self.schema.columns_of(table).filter(|id| self.kind(*id) == ValueKind::Text && !repeats(id));
        let called = |part| texts().find(|id| self.is_only(*id, part));
        let labels = self.languages.parts(Part::Label);
        let mut named = labels.map(|word| texts().find(|id| self.words(*id) == [word.clone()]));
        let name = named.next().flatten();
        if let (None, Some(given), Some(family)) = (name, called(Part::GivenName), called(Part::FamilyName)) {
            return vec![given, family];
        }
        let own = || texts().filter(|id| self.schema.referred(*id).is_none());
        let namesake = || own().find(|id| self.words(*id).iter().all(|word| self.is_table_word(table, word)));
        let is_plain_label = |id: &ColumnId| {
            let is_part = |word: &String| {
                [Part::Label, Part::Minor].iter().any(|part| self.languages.is_part(word, *part))
                    // As `dept` is in `dept_code` and `dept_name`.
                    || matches!(key[..], [column] if self.words(ColumnId { table, column }).contains(word))
            };
            self.has_part(*id, Part::Label) && self.words(*id).iter().all(is_part)
        };
        let label = name.or_else(|| named.flatten().next()).or_else(namesake);
        Vec::from_iter(label.or_else(|| own().find(is_plain_label)))
    }
}

/// Parts a word such as `shopreview` where the schema uses both halves elsewhere.
fn part(word: &str, known: &HashSet<&String>) -> Vec<String> {
    let halves = (3..word.len().saturating_sub(1)).filter_map(|at| word.split_at_checked(at));
    let is_known = |half: &str| known.contains(&half.to_owned());
    let found = { halves }.find(|(first, second)| is_known(first) && is_known(second));
    found.map_or_else(|| vec![word.to_owned()], |(first, second)| vec![first.to_owned(), second.to_owned()])
}

/// A prefix that every name carries tells none apart.
fn without_shared_start(mut names: Vec<Vec<String>>, fewest: usize) -> Vec<Vec<String>> {
    while names.len() >= fewest && names.iter().all(|name| name.len() > 1 && name[0] == names[0][0]) {
        names.iter_mut().for_each(|name| drop(name.remove(0)));
    }
    names
}

/// The same for names that a store has folded to one case, as it does `tbShop` and `tbSale`.
fn without_shared_letters(mut names: Vec<Vec<String>>) -> Vec<Vec<String>> {
    let is_shared = |start: &&str| {
        names.iter().all(|name| {
            name.first().and_then(|word| word.strip_prefix(start)).is_some_and(|rest| rest.len() > 1)
        })
    };
    let first = names.first().and_then(|name| name.first()).filter(|_| names.len() >= 4);
    let starts = first.into_iter().flat_map(|word| (2..word.len()).rev().filter_map(|end| word.get(..end)));
    let Some(length) = { starts }.find(is_shared).map(str::len) else { return names };
    let is_whole_word =
        |name: &Vec<String>| name.len() > 1 && name[0].chars().all(char::is_alphabetic) && name[1].len() > 1;
    if !names.iter().any(is_whole_word) {
        names.iter_mut().for_each(|name| name[0].replace_range(..length, ""));
    }
    names
}

fn without_table(words: Vec<String>, table: &[String], languages: &Languages) -> Vec<String> {
    let initials: String = table.iter().filter_map(|word| word.chars().next()).collect();
    let repeats = |word: &&String| {
        (table.len() > 1 && **word == initials)
            || table.iter().any(|own| {
                is_same(word, own, languages) || (word.len() > 2 && own.starts_with(word.as_str()))
            })
    };
    let repeated = words.iter().take_while(repeats).count();
    if repeated < words.len() { words[repeated..].to_vec() } else { words }
}

pub(crate) fn is_same(one: &str, other: &str, languages: &Languages) -> bool {
    let forms = languages.singulars(other);
    languages.singulars(one).iter().any(|form| forms.contains(form))
}
