//! The pieces that a question is cut into, and that the grammar joins.

use std::ops::Range;

use quern_plan::{Aggregate, ColumnId, Expr, Filter, LongFormat, Op};
use serde_json::Value as Json;

use crate::language::Cue;
use crate::outline::Outline;

/// The numbers that may be meant as years.
pub(crate) const YEARS: Range<u64> = 1500..2200;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Item {
    pub node: Node,
    /// The tokens that it was made from.
    pub tokens: Range<usize>,
    /// The `a`, `any` or `all` before it.
    pub determiner: Option<Cue>,
    pub is_plural: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Node {
    Cue(Cue),
    Table(usize),
    /// A table's name, where that takes several columns.
    FullName(usize),
    Term(Mention),
    /// The stored spellings of one value.
    Value(ColumnId, Vec<String>),
    Literal(Literal),
    Unit(String),
    Test(Test),
    /// Keeps the rows or groups with the highest of something, or with the lowest.
    Rank(Mention, bool),
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Mention {
    pub term: Expr,
    pub table: usize,
    pub column: Option<ColumnId>,
    /// Its table was named with it, as in "shop name".
    pub is_owned: bool,
    /// An adjective stood for it, as "oldest" does for an age.
    pub is_implied: bool,
    /// A stored count, asked for as "the number of".
    pub is_tally: bool,
    /// Aggregates it again over the groups, as in "the average number of".
    pub overall: Option<Aggregate>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Test {
    pub filter: Filter,
    pub table: usize,
    /// What is tested, where that is one term.
    pub subject: Option<Mention>,
    /// For values joined by "and", a filter for each.
    pub each: Vec<Filter>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Literal {
    Number(Json),
    /// From the start of one period to the end of another, as a plan writes them.
    Dates(String, String),
    Month(u32),
    Text(String),
}

impl Mention {
    pub(crate) fn new(term: Expr, table: usize) -> Self {
        Self { term, table, column: None, is_owned: false, is_implied: false, is_tally: false, overall: None }
    }

    pub(crate) fn of(id: ColumnId, outline: &Outline) -> Self {
        Self { column: Some(id), ..Self::new(outline.term(id), id.table) }
    }

    pub(crate) fn count(table: usize, outline: &Outline) -> Self {
        Self::new(Expr::count(outline.schema.table_name(table)), table)
    }

    pub(crate) fn with_aggregate(&self, aggregate: Option<Aggregate>) -> Self {
        Self { term: self.term.clone().with_aggregate(aggregate), ..self.clone() }
    }

    /// The measure of a long table that one of these names picks.
    pub(crate) fn of_measure(table: usize, long: LongFormat, names: &[String], outline: &Outline) -> Self {
        let [name, value] = [long.name, long.value].map(|column| ColumnId { table, column });
        let is_named =
            Filter::compare(outline.term(name), Op::Eq, names.iter().map(|name| name.as_str().into()));
        Self { term: outline.term(value).with_filters(vec![is_named]), ..Self::of(value, outline) }
    }

    /// Its term, and the filters that must hold on the same row if it is no aggregate.
    pub(crate) fn term_and_filters(&self) -> (Expr, Vec<Filter>) {
        if self.is_measure() {
            return (self.term.clone(), Vec::new());
        }
        (self.term.clone().with_filters(Vec::new()), self.term.filters().to_vec())
    }

    pub(crate) fn is_measure(&self) -> bool {
        self.term.is_measure()
    }

    pub(crate) fn counts_rows(&self) -> bool {
        self.term.aggregate().is_some() && self.column.is_none()
    }

    /// Its column, when it is no aggregate.
    pub(crate) fn plain(&self) -> Option<ColumnId> {
        self.column.filter(|_| !self.is_measure())
    }
}

impl Test {
    pub(crate) fn new(filter: Filter, table: usize) -> Self {
        Self { filter, table, subject: None, each: Vec::new() }
    }

    pub(crate) fn on(subject: Mention, filter: Filter) -> Self {
        Self { filter, table: subject.table, subject: Some(subject), each: Vec::new() }
    }

    pub(crate) fn negated(self) -> Self {
        Self { filter: self.filter.negated(), each: Vec::new(), ..self }
    }

    pub(crate) fn column(&self) -> Option<ColumnId> {
        self.subject.as_ref()?.column
    }

    pub(crate) fn is_on_groups(&self) -> bool {
        self.subject.as_ref().is_some_and(Mention::is_measure)
    }
}

impl Literal {
    pub(crate) fn integer(&self) -> Option<u64> {
        if let Self::Number(number) = self { number.as_u64() } else { None }
    }

    pub(crate) fn may_be_date(&self) -> bool {
        matches!(self, Self::Dates(..) | Self::Month(_))
            || self.integer().is_some_and(|year| YEARS.contains(&year))
    }
}

impl Node {
    pub(crate) fn table(&self) -> Option<usize> {
        match self {
            Self::Table(table) | Self::FullName(table) => Some(*table),
            Self::Term(mention) | Self::Rank(mention, _) => Some(mention.table),
            Self::Value(id, _) => Some(id.table),
            Self::Test(test) => Some(test.table),
            Self::Cue(_) | Self::Literal(_) | Self::Unit(_) => None,
        }
    }
}
