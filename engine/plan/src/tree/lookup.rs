//! Finds what the names in a plan mean.

use itertools::Itertools;

use super::operators::Expr;
use crate::error::{Result, invalid};
use crate::schema::{ColumnId, Schema};
use crate::values::ValueKind;

/// The rows that an aggregate reads.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Fact {
    pub table: usize,
    /// The date that its metric declares.
    pub date: Option<ColumnId>,
}

#[derive(Clone, Copy)]
pub(crate) struct Lookup<'a> {
    pub schema: &'a Schema,
    /// The table from which routes are found and bare names are read.
    pub anchor: usize,
    /// While the rows of one aggregate are written.
    pub fact: Option<Fact>,
}

impl Schema {
    /// The rows that each aggregate of a term reads. `table` is the one that the plan is about.
    pub fn facts(&self, term: &Expr, table: usize) -> Vec<Fact> {
        Lookup::new(self, table).facts(term)
    }

    /// Whether a measure of some rows is the sum of those of their groups.
    pub fn is_additive(&self, term: &Expr, table: usize) -> bool {
        term.operator().is_additive(Lookup::new(self, table))
    }

    /// Whether it is taken at one date, and not added up across dates.
    pub fn is_standing(&self, term: &Expr) -> bool {
        match term {
            Expr::OverTime(_) => true,
            Expr::Metric(metric) => metric.is_standing(self),
            _ => term.operator().operands().into_iter().any(|operand| self.is_standing(operand)),
        }
    }
}

impl<'a> Lookup<'a> {
    pub(crate) fn new(schema: &'a Schema, anchor: usize) -> Self {
        Self { schema, anchor, fact: None }
    }

    pub(crate) fn facts(self, term: &Expr) -> Vec<Fact> {
        let of_rows = |of| Vec::from_iter(self.home(of).ok().map(|table| Fact { table, date: None }));
        match term {
            Expr::AggregateCall(call) => of_rows(&call.of),
            Expr::Percentile(percentile) => of_rows(&percentile.of),
            Expr::Metric(metric) => metric.facts(self),
            _ => term.operator().operands().into_iter().flat_map(|it| self.facts(it)).unique().collect(),
        }
    }

    /// See [`Expr::column`].
    pub(crate) fn column(self, term: &Expr) -> Option<ColumnId> {
        match term.leaf() {
            Expr::NamedColumn(column) => column.id(self).ok(),
            Expr::OwnDate(date) => date.id(self).ok(),
            _ => None,
        }
    }

    /// The column of a term that computes nothing from it.
    pub(crate) fn bare_column(self, term: &Expr) -> Option<ColumnId> {
        self.column(term).filter(|_| matches!(term.bare(), Expr::NamedColumn(_) | Expr::OwnDate(_)))
    }

    pub(crate) fn columns(self, term: &Expr) -> Vec<ColumnId> {
        let below = term.operator().operands().into_iter().flat_map(|operand| self.columns(operand));
        self.bare_column(term).into_iter().chain(below).collect()
    }

    /// The tables whose rows these terms tell apart.
    pub(crate) fn entities<'t>(self, terms: impl IntoIterator<Item = &'t Expr>) -> Vec<usize> {
        let columns = terms.into_iter().filter_map(|term| self.bare_column(term)).collect_vec();
        let identifies = |id: &&ColumnId| {
            let key = self.schema.key(id.table);
            self.schema.is_unique(**id) || (!key.is_empty() && key.iter().all(|part| columns.contains(part)))
        };
        columns.iter().filter(identifies).map(|id| id.table).unique().collect()
    }

    /// What a message calls a term.
    pub(crate) fn name(self, term: &Expr) -> String {
        self.column(term)
            .map_or_else(|| format!("`{}`", serde_json::json!(term)), |id| self.schema.column_name(id))
    }

    pub(crate) fn kind(self, term: &Expr) -> ValueKind {
        term.bare().operator().kind(self)
    }

    pub(crate) fn unit(self, term: &Expr) -> Option<String> {
        term.bare().operator().unit(self)
    }

    pub(crate) fn require_one_unit(self, one: &Expr, other: &Expr) -> Result<()> {
        let Some((own, theirs)) = self.unit(one).zip(self.unit(other)).filter(|(own, theirs)| own != theirs)
        else {
            return Ok(());
        };
        let problem = format!("{} is in {own}, and {} in {theirs}", self.name(one), self.name(other));
        Err(invalid(problem, "give one of them the other's `unit`"))
    }

    pub(crate) fn tables(self, term: &Expr) -> Result<Vec<usize>> {
        if term.is_measure() {
            return Err(invalid("an aggregate cannot filter or group rows", "put the condition in `having`"));
        }
        term.operator().tables(self)
    }

    /// The table that has one value of a term for each of its rows.
    pub(crate) fn home(self, term: &Expr) -> Result<usize> {
        self.schema.grain(&self.tables(term)?).ok_or_else(|| {
            let problem = format!("{} is not computed from the rows of any one table", self.name(term));
            invalid(problem, "let it read one table and those that it refers to, or aggregate each side")
        })
    }
}
