//! What a stretch of a question means. The grammar's rules make larger phrases from smaller ones.

use std::ops::Range;
use std::rc::Rc;

use quern_plan::{Aggregate, ColumnId, Expr, Filter, Op, Period};
use serde_json::Value as Json;

use crate::language::Cue;
use crate::marks::Marks;

/// The numbers that may be meant as years.
pub(crate) const YEARS: Range<u64> = 1500..2200;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Phrase {
    Cue(Cue),
    Literal(Literal),
    Unit(Rc<str>),
    /// "Lowest and average".
    Aggregates(Vec<Aggregate>),
    Bound(Bound),
    Noun(Noun),
    Clause(Clause),
    /// Follows what it governs, as "szerint" does.
    Postposed(Box<Phrase>),
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Literal {
    /// With the unit that was said.
    Number(Json, Option<Rc<str>>),
    /// From the start of one period to the end of another, as a plan writes them.
    Dates(String, String),
    Month(u32),
    /// "Second", as a place in an order.
    Place(u32),
    Percentile(u8),
    /// "Twice", "3 times".
    Factor(Json),
    Text(String),
}

/// A comparison that lacks what is compared: "more than 5". Without its comparand too, it is "more".
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Bound {
    pub op: Op,
    pub is_negated: bool,
    /// Its word is one of time, as "after" is.
    pub is_of_time: bool,
    /// What its own words say is compared: an age, in "older than".
    pub term: Option<Term>,
    pub comparand: Option<Comparand>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Comparand {
    Literals(Vec<Literal>),
    /// Other rows or a figure of theirs. Without heads, it is the compared term of the rows that it picks.
    Noun(Rc<Noun>, Option<Aggregate>),
}

/// A table's rows, a column, or something computed from them.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Term {
    pub table: usize,
    pub base: Base,
    pub aggregate: Option<Aggregate>,
    /// Aggregates it again over the groups, as in "the average number of".
    pub overall: Option<Aggregate>,
    pub period: Option<Period>,
    pub unit: Option<Rc<str>>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Base {
    Rows,
    /// A row's name, where that takes several columns.
    FullName,
    Everything,
    Column(usize),
    /// The column of numbers in a long table, on the rows that name one measure.
    Measured(usize, Rc<Filter>),
    /// A date that stands for the like one of each of several fact tables.
    OwnDate(usize, Rc<[ColumnId]>),
    /// A metric, or anything else that an expression says.
    Computed(Rc<Expr>),
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Condition {
    Compare(Term, Op, Operand),
    /// A declared term or a filter of the question before, with what it tests.
    Given(Rc<Filter>, Term),
    /// There is a linked row of this table that meets these.
    Linked(usize, Vec<Condition>),
    /// The row is among those that a ranking or a condition on groups picks.
    Among(Rc<Noun>),
    Not(Rc<Condition>),
    Any(Vec<Condition>),
    All(Vec<Condition>),
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Operand {
    Values(Rc<[Json]>),
    Term(Term),
    Query(Rc<Noun>),
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Rank {
    pub cue: Cue,
    /// None until the question says what is ranked.
    pub term: Option<Term>,
    /// An adjective stood for the term, as "oldest" does for an age.
    pub is_implied: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Sorting {
    pub term: Option<Term>,
    pub is_descending: Option<bool>,
}

/// All that can be said of a noun.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Clause {
    pub conditions: Vec<Condition>,
    pub rank: Option<Rank>,
    pub limit: Option<u64>,
    pub groups: Vec<Term>,
    pub order: Vec<Sorting>,
    /// The tables that were named on the way, which joins should pass through.
    pub named: Vec<usize>,
    /// Its condition is a value or a date whose column was not named.
    pub is_bare: bool,
    /// Its value stands before a noun, which a "no" before it denies too: "no poetry books".
    pub is_attributive: bool,
    /// Its conditions were said of "a book", and so of no total.
    pub is_of_one_row: bool,
    /// The question said "both", so that conditions which exclude each other hold for different rows.
    pub is_of_both: bool,
    /// Whether a count takes in those with none, where the question before has settled that.
    pub keeps_empty: Option<bool>,
    pub marks: Marks,
}

/// What is named, with all that is said of it. A whole question is one noun.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Noun {
    pub heads: Vec<Term>,
    /// Whose the heads are: the books, in "the titles of books".
    pub owner: Option<Term>,
    pub clause: Clause,
    pub share: Option<Share>,
    pub is_distinct: bool,
    pub is_plural: bool,
    /// Other nouns and their clauses come before its heads, so that a word before it does not reach them.
    pub is_inverted: bool,
}

/// The noun's own conditions pick the part, and these the whole.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Share {
    pub is_percentage: bool,
    pub whole: Vec<Condition>,
}

impl Literal {
    pub(crate) fn integer(&self) -> Option<u64> {
        if let Self::Number(number, None) = self { number.as_u64() } else { None }
    }

    pub(crate) fn value(&self) -> Option<f64> {
        if let Self::Number(number, _) = self { number.as_f64() } else { None }
    }

    pub(crate) fn may_be_date(&self) -> bool {
        matches!(self, Self::Dates(..) | Self::Month(_))
            || self.integer().is_some_and(|it| YEARS.contains(&it))
    }
}

impl Bound {
    pub(crate) fn open(op: Op) -> Self {
        Self { op, is_negated: false, is_of_time: false, term: None, comparand: None }
    }

    pub(crate) fn of(op: Op, literals: impl IntoIterator<Item = Literal>) -> Self {
        Self { comparand: Some(Comparand::Literals(literals.into_iter().collect())), ..Self::open(op) }
    }

    /// As opposed to a search in a text, or a range.
    pub(crate) fn is_by_order(&self) -> bool {
        matches!(self.op, Op::Eq | Op::Lt | Op::Le | Op::Gt | Op::Ge)
    }

    pub(crate) fn literals(&self) -> &[Literal] {
        if let Some(Comparand::Literals(literals)) = &self.comparand { literals } else { &[] }
    }
}

impl Term {
    pub(crate) fn new(table: usize, base: Base) -> Self {
        Self { table, base, aggregate: None, overall: None, period: None, unit: None }
    }

    pub(crate) fn rows(table: usize) -> Self {
        Self::new(table, Base::Rows)
    }

    pub(crate) fn of(id: ColumnId) -> Self {
        Self::new(id.table, Base::Column(id.column))
    }

    pub(crate) fn computed(table: usize, expr: impl Into<Expr>) -> Self {
        Self::new(table, Base::Computed(Rc::new(expr.into())))
    }

    pub(crate) fn expression(&self) -> Option<&Expr> {
        if let Base::Computed(expr) = &self.base { Some(expr) } else { None }
    }

    pub(crate) fn count(table: usize) -> Self {
        Self::rows(table).aggregated(Aggregate::Count)
    }

    pub(crate) fn aggregated(&self, aggregate: Aggregate) -> Self {
        Self { aggregate: Some(aggregate), ..self.clone() }
    }

    pub(crate) fn unaggregated(&self) -> Self {
        Self { aggregate: None, overall: None, ..self.clone() }
    }

    pub(crate) fn column(&self) -> Option<ColumnId> {
        let (Base::Column(column) | Base::Measured(column, _) | Base::OwnDate(column, _)) = self.base else {
            return None;
        };
        Some(ColumnId { table: self.table, column })
    }

    /// Its column, when it is no aggregate.
    pub(crate) fn plain(&self) -> Option<ColumnId> {
        self.column().filter(|_| !self.is_measure())
    }

    pub(crate) fn is_measure(&self) -> bool {
        self.aggregate.is_some() || matches!(&self.base, Base::Computed(expr) if expr.is_measure())
    }

    pub(crate) fn is_rows(&self) -> bool {
        self.base == Base::Rows && self.aggregate.is_none()
    }

    pub(crate) fn is_count(&self) -> bool {
        self.aggregate.is_some_and(Aggregate::counts)
    }
}

impl Condition {
    pub(crate) fn compare(term: Term, op: Op, values: impl IntoIterator<Item = Json>) -> Self {
        Self::Compare(term, op, Operand::Values(values.into_iter().collect()))
    }

    pub(crate) fn all(mut parts: Vec<Self>) -> Self {
        if parts.len() == 1 { parts.remove(0) } else { Self::All(parts) }
    }

    pub(crate) fn negated(self) -> Self {
        if let Self::Not(inner) = self { (*inner).clone() } else { Self::Not(Rc::new(self)) }
    }

    /// What it tests, where that is one term.
    pub(crate) fn term(&self) -> Option<&Term> {
        match self {
            Self::Compare(term, ..) | Self::Given(_, term) => Some(term),
            Self::Not(inner) => inner.term(),
            Self::Any(parts) | Self::All(parts) => {
                let first = parts.first()?.term();
                first.filter(|_| parts.iter().all(|part| part.term() == first))
            }
            Self::Linked(..) | Self::Among(_) => None,
        }
    }

    /// The table that it is first of all about.
    pub(crate) fn table(&self) -> usize {
        match self {
            Self::Compare(term, ..) | Self::Given(_, term) => term.table,
            Self::Linked(table, _) => *table,
            Self::Among(noun) => noun.table(),
            Self::Not(inner) => inner.table(),
            Self::Any(parts) | Self::All(parts) => parts[0].table(),
        }
    }

    /// The terms that it tests, at any depth but that of another query.
    pub(crate) fn terms(&self) -> Vec<&Term> {
        match self {
            Self::Compare(term, _, Operand::Term(other)) => vec![term, other],
            Self::Compare(term, ..) | Self::Given(_, term) => vec![term],
            Self::Among(noun) => vec![noun.subject()],
            Self::Not(inner) => inner.terms(),
            Self::Linked(_, parts) | Self::Any(parts) | Self::All(parts) => {
                parts.iter().flat_map(Self::terms).collect()
            }
        }
    }

    /// What it compares with values, on its own row.
    pub(crate) fn tested_mut(&mut self) -> Vec<&mut Term> {
        match self {
            Self::Compare(term, _, Operand::Values(_)) => vec![term],
            Self::Not(inner) => Rc::make_mut(inner).tested_mut(),
            Self::Any(parts) | Self::All(parts) => parts.iter_mut().flat_map(Self::tested_mut).collect(),
            _ => Vec::new(),
        }
    }

    /// Whether a comparison in it, or in a query inside it, fits.
    pub(crate) fn compares(&self, fits: &dyn Fn(&Term, Op, &[Json]) -> bool) -> bool {
        let any = |parts: &[Self]| parts.iter().any(|part| part.compares(fits));
        match self {
            Self::Compare(term, op, Operand::Values(values)) => fits(term, *op, values),
            Self::Compare(term, op, Operand::Term(_)) => fits(term, *op, &[]),
            Self::Compare(term, op, Operand::Query(noun)) => {
                fits(term, *op, &[]) || any(&noun.clause.conditions)
            }
            Self::Given(..) => false,
            Self::Among(noun) => any(&noun.clause.conditions),
            Self::Not(inner) => inner.compares(fits),
            Self::Linked(_, parts) | Self::Any(parts) | Self::All(parts) => any(parts),
        }
    }

    pub(crate) fn is_on_groups(&self) -> bool {
        match self {
            Self::Compare(term, ..) | Self::Given(_, term) => term.is_measure(),
            Self::Not(inner) => inner.is_on_groups(),
            Self::Any(parts) | Self::All(parts) => parts.iter().any(Self::is_on_groups),
            Self::Linked(..) | Self::Among(_) => false,
        }
    }

    /// The table of which it says that there is no such row, with the conditions on that row.
    pub(crate) fn absence(&self) -> Option<(usize, &[Self])> {
        let Self::Not(inner) = self else { return None };
        if let Self::Linked(table, inside) = &**inner { Some((*table, inside)) } else { None }
    }

    /// The values that it allows its term, where it does no more than that.
    pub(crate) fn allowed(&self) -> Option<&[Json]> {
        if let Self::Compare(_, Op::Eq, Operand::Values(values)) = self { Some(values) } else { None }
    }
}

impl Rank {
    pub(crate) fn is_highest(&self) -> bool {
        matches!(self.cue, Cue::Highest | Cue::Most | Cue::Commonest | Cue::Top)
    }
}

impl Clause {
    pub(crate) fn of(condition: Condition) -> Self {
        Self { conditions: vec![condition], ..Self::default() }
    }

    pub(crate) fn ranking(cue: Cue, term: Option<Term>) -> Self {
        Self { rank: Some(Rank { cue, term, is_implied: false }), ..Self::default() }
    }

    pub(crate) fn marked(marks: Marks) -> Self {
        Self { marks, ..Self::default() }
    }

    pub(crate) fn sorting(term: Option<Term>, is_descending: Option<bool>) -> Self {
        Self { order: vec![Sorting { term, is_descending }], ..Self::default() }
    }

    /// Whether it picks rows or groups by setting them against each other, or by an aggregate.
    pub(crate) fn selects(&self) -> bool {
        self.rank.is_some() || self.conditions.iter().any(Condition::is_on_groups)
    }

    pub(crate) fn only_filters(&self) -> bool {
        !self.selects() && self.limit.is_none() && self.groups.is_empty() && self.order.is_empty()
    }

    pub(crate) fn naming(mut self, table: usize) -> Self {
        if let Err(at) = self.named.binary_search(&table) {
            self.named.insert(at, table);
        }
        self
    }

    /// None, where the two contradict each other.
    pub(crate) fn merged(&self, later: &Self) -> Option<Self> {
        let rank = match (&self.rank, &later.rank) {
            (Some(one), Some(other)) if one.is_highest() != other.is_highest() && one.cue != Cue::Top => {
                return None;
            }
            (Some(one), Some(other)) if one.term.is_none() || one.term == other.term => Some(other),
            (Some(one), Some(other)) => Some(other.term.is_none().then_some(one)?),
            (one, other) => one.as_ref().or(other.as_ref()),
        };
        if self.limit.zip(later.limit).is_some_and(|(one, other)| one != other) {
            return None;
        }
        let merged = Self {
            conditions: united(&self.conditions, &later.conditions),
            rank: rank.cloned(),
            limit: self.limit.or(later.limit),
            groups: united(&self.groups, &later.groups),
            order: ordered(&self.order, &later.order)?,
            named: self.named.clone(),
            is_bare: false,
            is_attributive: false,
            is_of_one_row: self.is_of_one_row || later.is_of_one_row,
            is_of_both: self.is_of_both || later.is_of_both,
            keeps_empty: self.keeps_empty.or(later.keeps_empty),
            marks: self.marks.merged(later.marks)?,
        };
        Some(later.named.iter().fold(merged, |merged, table| merged.naming(*table)))
    }
}

impl Noun {
    pub(crate) fn of(head: Term) -> Self {
        Self { heads: vec![head], ..Self::default() }
    }

    pub(crate) fn subject(&self) -> &Term {
        self.owner.as_ref().unwrap_or(&self.heads[0])
    }

    pub(crate) fn table(&self) -> usize {
        self.subject().table
    }

    pub(crate) fn head(&self) -> Option<&Term> {
        if let [only] = &self.heads[..] { Some(only) } else { None }
    }

    pub(crate) fn with(&self, clause: Clause) -> Self {
        Self {
            clause,
            heads: self.heads.clone(),
            owner: self.owner.clone(),
            share: self.share.clone(),
            ..*self
        }
    }

    pub(crate) fn headed(&self, heads: Vec<Term>) -> Self {
        Self { heads, ..self.clone() }
    }

    /// What it says, as a clause of another noun. It must not select.
    pub(crate) fn as_clause(&self) -> Clause {
        let owner = self.owner.iter().filter(|owner| owner.is_rows());
        owner.fold(self.clause.clone(), |clause, owner| clause.naming(owner.table))
    }
}

/// "Sort them", "by price" and "descending" are one order, wherever each is said.
fn ordered(first: &[Sorting], later: &[Sorting]) -> Option<Vec<Sorting>> {
    let (Some((last, before)), Some((next, after))) = (first.split_last(), later.split_first()) else {
        return Some([first, later].concat());
    };
    if last.term.is_some() && next.term.is_some() && last.term != next.term {
        return Some([first, later].concat());
    }
    if last.is_descending.zip(next.is_descending).is_some_and(|(one, other)| one != other) {
        return None;
    }
    let joined = Sorting {
        term: last.term.clone().or(next.term.clone()),
        is_descending: last.is_descending.or(next.is_descending),
    };
    Some([before, &[joined], after].concat())
}

pub(crate) fn united<T: Clone + PartialEq>(first: &[T], second: &[T]) -> Vec<T> {
    first.iter().chain(second.iter().filter(|item| !first.contains(item))).cloned().collect()
}

impl From<Noun> for Phrase {
    fn from(noun: Noun) -> Self {
        Self::Noun(noun)
    }
}

impl From<Clause> for Phrase {
    fn from(clause: Clause) -> Self {
        Self::Clause(clause)
    }
}

impl From<Bound> for Phrase {
    fn from(bound: Bound) -> Self {
        Self::Bound(bound)
    }
}
