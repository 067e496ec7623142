//! What an operator says of itself, and what it may ask of the schema and of the compiler.

use itertools::Itertools;
use quern_core::Value;

use super::Plan;
use super::operators::{Expr, Filter};
use super::wording::Wording;
use crate::error::{Result, invalid};
use crate::fragment::Fragment;
use crate::schema::{ColumnId, Schema};
use crate::values::ValueKind;

/// A node of an [`Expr`] or a [`Filter`]. The defaults suit one that computes a number from its operands.
pub(crate) trait Operator {
    /// The same method serves for a row and for a group: the writer knows which it is.
    fn sql(&self, writer: &mut dyn Writer) -> Result<String>;

    /// A term is a noun without its article, and a condition what follows the subject's noun. Only asked of a plan
    /// that compiles.
    fn words(&self, wording: Wording) -> String;

    fn operands(&self) -> Vec<&Expr> {
        Vec::new()
    }

    /// The conditions that it tests on the same row.
    fn conditions(&self) -> &[Filter] {
        &[]
    }

    /// The tables, columns and definitions that it mentions, as written.
    fn names(&self) -> Vec<&str> {
        let of_operands = self.operands().into_iter().flat_map(|operand| operand.operator().names());
        of_operands.chain(self.conditions().iter().flat_map(|part| part.operator().names())).collect()
    }

    /// The tables that a row must be joined to for it.
    fn tables(&self, lookup: Lookup) -> Result<Vec<usize>> {
        let of_operands = self.operands().into_iter().map(|operand| lookup.tables(operand));
        let all = of_operands.chain(self.conditions().iter().map(|part| part.operator().tables(lookup)));
        all.flatten_ok().process_results(|tables| tables.unique().collect())
    }

    fn is_measure(&self) -> bool {
        self.operands().into_iter().any(Expr::is_measure)
    }

    fn kind(&self, _: Lookup) -> ValueKind {
        ValueKind::Number
    }

    fn unit(&self, _: Lookup) -> Option<String> {
        None
    }

    /// The name of its column in a result, where that is not made from its words.
    fn header(&self, _: Lookup) -> Option<String> {
        None
    }
}

/// Writes SQL at one place in a statement: for a row, or for a group of rows.
pub(crate) trait Writer<'a> {
    fn lookup(&self) -> Lookup<'a>;
    /// An operand, with a bare column as it is stored.
    fn stored(&mut self, term: &Expr) -> Result<String>;
    /// Reads numbers and dates that are stored as text as what they are. `stored` is the term's SQL.
    fn as_kind(&mut self, term: &Expr, stored: String) -> String;
    fn condition(&mut self, filter: &Filter) -> Result<String>;
    fn column(&self, id: ColumnId) -> Result<String>;
    fn fragment(&self, fragment: &Fragment) -> Result<String>;
    /// A parameter. Each must end up in the statement.
    fn bind(&mut self, value: Value) -> String;
    fn assume(&mut self, assumption: String);
    /// The value of an aggregate function for this group, computed on the rows of its own table.
    fn aggregate(&mut self, call: Call) -> Result<String>;
    /// For a group, the rows that aggregates read. A change holds for the operator's own operands.
    fn extent(&mut self) -> Option<&mut Extent>;
    /// The one column of another plan, and the entry of a `FROM` that has it.
    fn subquery(&mut self, plan: &Plan) -> Result<(String, String)>;
    /// That this row has a linked row of `table` which meets the filters.
    fn exists(&mut self, table: usize, filters: &[Filter]) -> Result<String>;

    /// An operand to compute with.
    fn value(&mut self, term: &Expr) -> Result<String> {
        let stored = self.stored(term)?;
        Ok(self.as_kind(term, stored))
    }

    fn joined(&mut self, parts: &[Filter], connective: &str) -> Result<String> {
        if parts.is_empty() {
            return Err(invalid(
                "an `any` or `all` is empty",
                "give it at least one filter, or leave it out",
            ));
        }
        let tests: Vec<_> = parts.iter().map(|part| self.condition(part)).try_collect()?;
        Ok(format!("({})", tests.join(connective)))
    }

    /// People expect "not red" to take in what has no colour, and SQL does not.
    fn tell_of_missing(&mut self, denied: &[&Expr]) {
        let lookup = self.lookup();
        for id in denied.iter().flat_map(|term| lookup.columns(term)) {
            if self.extent().is_none() {
                self.assume(format!("rows with no value in {} are left out", lookup.schema.column_name(id)));
            }
        }
    }
}

/// One call of an aggregate function, on the rows of `table`.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Call {
    pub table: usize,
    pub parts: Vec<CallPart>,
    /// It is 0 for a group with no rows.
    pub is_count: bool,
    /// It passes over the rows that the dataset keeps out of averages.
    pub is_average: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum CallPart {
    Sql(&'static str),
    Stored(Expr),
    Value(Expr),
    Defined(Fragment),
}

/// Which rows an aggregate reads, of those that pass the plan's filters.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Extent {
    pub filters: Vec<Filter>,
    pub all_groups: bool,
}

/// Finds what names mean.
#[derive(Clone, Copy)]
pub(crate) struct Lookup<'a> {
    pub schema: &'a Schema,
    /// The table from which routes are found and bare names are read.
    pub anchor: usize,
}

impl Lookup<'_> {
    /// See [`Expr::column`].
    pub(crate) fn column(self, term: &Expr) -> Option<ColumnId> {
        let Expr::NamedColumn(column) = term.leaf() else { return None };
        column.id(self).ok()
    }

    /// The column of a term that computes nothing from it.
    pub(crate) fn bare_column(self, term: &Expr) -> Option<ColumnId> {
        self.column(term).filter(|_| matches!(term.bare(), Expr::NamedColumn(_)))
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
