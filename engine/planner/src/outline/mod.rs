//! What the names, values and links of a schema suggest.

mod columns;
mod dates;
mod figures;
mod labels;
mod links;
mod words;

use std::cell::{Cell, OnceCell, RefCell};
use std::ops::Range;
use std::rc::Rc;

use ahash::AHashMap;
use chrono::NaiveDate;
use quern_plan::{ColumnId, Expr, Route, Schema};

pub(crate) use self::links::Relation;
use self::words::Words;
pub(crate) use self::words::is_same;
use crate::Languages;
use crate::language::Part;
use crate::phrase::Noun;
use crate::ranker::{Feature, Weights};

/// By the tables at their ends.
type Routes = AHashMap<(usize, usize), Rc<[Route]>>;

pub(crate) struct Outline<'a> {
    pub schema: &'a Schema,
    pub languages: &'a Languages,
    pub weights: &'a Weights,
    /// What the question before asked for.
    pub earlier: Option<Noun>,
    /// What "year to date" ends with.
    pub today: NaiveDate,
    /// The dates that the question speaks of by their own names.
    pub told_dates: RefCell<Vec<ColumnId>>,
    /// Those that the metrics which it names go by.
    pub metric_dates: RefCell<Vec<ColumnId>>,
    pub speaks_of_change: Cell<bool>,
    /// Whether a word such as "heaviest" or "best-selling" has what it measures.
    pub has_measured_superlative: Cell<bool>,
    words: Words,
    labels: Vec<Vec<ColumnId>>,
    /// By the name that a plan writes. A table has no column.
    by_name: OnceCell<AHashMap<String, (usize, Option<ColumnId>)>>,
    routes: RefCell<Routes>,
    /// By table.
    mentions: RefCell<Vec<Mention>>,
}

/// How plainly the conversation speaks of a table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Mention {
    None,
    Partial,
    Earlier,
    Whole,
}

impl<'a> Outline<'a> {
    pub(crate) fn new(schema: &'a Schema, languages: &'a Languages, weights: &'a Weights) -> Self {
        let mut outline = Self {
            schema,
            languages,
            weights,
            earlier: None,
            today: NaiveDate::default(),
            told_dates: RefCell::default(),
            speaks_of_change: Cell::default(),
            has_measured_superlative: Cell::default(),
            metric_dates: RefCell::default(),
            words: Words::new(schema, languages),
            labels: Vec::new(),
            by_name: OnceCell::new(),
            routes: RefCell::default(),
            mentions: RefCell::new(vec![Mention::None; schema.tables.len()]),
        };
        outline.labels = (0..schema.tables.len()).map(|table| outline.find_label(table)).collect();
        outline
    }

    pub(crate) fn all_tables(&self) -> Range<usize> {
        0..self.schema.tables.len()
    }

    /// The base tables, and the roles that are spoken of or that hang from one which is.
    pub(crate) fn tables(&self) -> impl Iterator<Item = usize> {
        self.all_tables().filter(|table| self.is_in_play(*table))
    }

    pub(crate) fn is_in_play(&self, table: usize) -> bool {
        let Some(role) = self.schema.tables[table].role else { return true };
        let named = if self.is_role(role.column.table) { role.column.table } else { table };
        let mentions = self.mentions.borrow();
        // "Vice president" is one role, though "president" is part of another's name.
        let is_sibling = |other: &usize| {
            self.schema.tables[*other]
                .role
                .is_some_and(|it| (it.of, it.column.table) == (role.of, role.column.table))
        };
        let is_outdone = || {
            self.all_tables().filter(is_sibling).any(|other| mentions[other] == Mention::Whole)
                && self.all_tables().filter(is_sibling).count() > 2
        };
        mentions[named] > Mention::Partial || mentions[named] == Mention::Partial && !is_outdone()
    }

    pub(crate) fn is_role(&self, table: usize) -> bool {
        self.schema.tables[table].role.is_some()
    }

    /// The role that a table's link to itself gives it.
    pub(crate) fn is_superior(&self, table: usize) -> bool {
        self.schema.tables[table].role.is_some_and(|role| role.column.table == role.of)
    }

    /// As a manager's manager does.
    pub(crate) fn repeats_its_role(&self, table: usize) -> bool {
        let giver = self.schema.tables[table].role.map(|role| role.column.table);
        giver.is_some_and(|giver| self.is_role(giver) && self.table_words(giver) == self.table_words(table))
    }

    pub(crate) fn usable_columns(&self) -> impl Iterator<Item = ColumnId> {
        self.tables().flat_map(|table| self.schema.columns_of(table))
    }

    pub(crate) fn note(&self, table: usize, mention: Mention) {
        let known = &mut self.mentions.borrow_mut()[table];
        *known = mention.max(*known);
    }

    pub(crate) fn is_mentioned(&self, table: usize) -> bool {
        self.mentions.borrow()[table] > Mention::None
    }

    /// A view is meant less often than the tables beside it.
    pub(crate) fn view_feature(&self, table: usize) -> Option<Feature> {
        let has_rival = self.schema.tables.iter().any(|other| !other.is_view);
        (self.schema.tables[table].is_view && has_rival).then_some(Feature::unlikely("a view"))
    }

    /// By its whole name, in this question or the one before.
    pub(crate) fn is_named(&self, table: usize) -> bool {
        self.mentions.borrow()[table] > Mention::Partial
    }

    /// In the question before.
    pub(crate) fn was_mentioned(&self, table: usize) -> bool {
        self.mentions.borrow()[table] == Mention::Earlier
    }

    /// For a sense that lies in this table.
    pub(crate) fn mention(&self, table: usize) -> Feature {
        let mentions = self.mentions.borrow();
        match mentions[table] {
            _ if mentions.len() == 1 => Feature("its table", "is the only one"),
            _ if self.repeats_its_role(table) => Feature::unlikely("a role of a role"),
            Mention::Whole => Feature("its table", "is named"),
            Mention::Earlier => Feature("its table", "was in the question before"),
            Mention::Partial => Feature("its table", "is named in part"),
            Mention::None if mentions.iter().all(|it| *it < Mention::Earlier) => {
                Feature("its table", "is not named, nor any")
            }
            Mention::None => Feature::distance("to a table that is not named"),
        }
    }

    /// The table or the column that a plan calls so.
    pub(crate) fn called(&self, name: &str) -> Option<(usize, Option<ColumnId>)> {
        let by_name = self.by_name.get_or_init(|| {
            let columns =
                self.schema.all_columns().map(|id| (self.schema.column_name(id), (id.table, Some(id))));
            columns
                .chain(self.all_tables().map(|table| (self.schema.table_name(table), (table, None))))
                .collect()
        });
        by_name.get(name).copied()
    }

    pub(crate) fn expr(&self, id: ColumnId) -> Expr {
        Expr::of_column(self.schema.column_name(id))
    }

    pub(crate) fn table_words(&self, table: usize) -> &[String] {
        &self.words.tables[table]
    }

    pub(crate) fn words(&self, id: ColumnId) -> &[String] {
        &self.words.columns[self.schema.base(id.table)][id.column]
    }

    /// What a referring column calls the row that it refers to.
    pub(crate) fn reference_words(&self, id: ColumnId) -> Vec<String> {
        words::without_key(self.words(id), self.languages)
    }

    /// Whether a word is in a table's name, in the singular or the plural.
    pub(crate) fn is_table_word(&self, table: usize, word: &str) -> bool {
        self.table_words(self.schema.base(table)).iter().any(|own| is_same(word, own, self.languages))
    }

    /// Whether a word is the whole name of a base table.
    pub(crate) fn names_table(&self, word: &str) -> bool {
        let mut bases = self.words.tables.iter().take(self.words.columns.len());
        bases.any(|words| matches!(&words[..], [only] if is_same(only, word, self.languages)))
    }

    pub(crate) fn has_part(&self, id: ColumnId, part: Part) -> bool {
        self.words(id).iter().any(|word| self.languages.is_part(word, part))
    }

    pub(crate) fn is_only(&self, id: ColumnId, part: Part) -> bool {
        match self.words(id) {
            [only] => self.languages.is_part(only, part),
            words => [" ", ""].iter().any(|joint| self.languages.is_part(&words.join(joint), part)),
        }
    }

    /// The column of another table that has the same name.
    pub(crate) fn twin(&self, id: ColumnId, table: usize) -> Option<ColumnId> {
        self.schema.columns_of(table).find(|other| *other != id && self.words(*other) == self.words(id))
    }
}
