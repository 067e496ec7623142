//! What an operator says of itself, and what it may ask of the schema and of the compiler.

use std::borrow::Cow;

use itertools::Itertools;
use quern_core::Value;

use super::Plan;
pub(crate) use super::extent::Extent;
pub(crate) use super::lookup::Lookup;
use super::operators::{Expr, Filter};
use super::wording::Wording;
use crate::error::{Result, invalid};
use crate::fragment::Fragment;
use crate::schema::ColumnId;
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

    /// Whether its value for some rows is the sum of those for their groups.
    fn is_additive(&self, _: Lookup) -> bool {
        false
    }

    /// The figures that it is made of, which the answer tells beside it.
    fn support(&self) -> Vec<Expr> {
        Vec::new()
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
    /// As `as_kind`, for a date that picks or names a period. A row counts there at the date that a series moves it to.
    fn as_moment(&mut self, term: &Expr, stored: String) -> String;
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
    /// The alias of another plan, whose columns are `part0`, `part1` and so on, and the entry of a `FROM` that has it.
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
    /// Its value for some rows is the sum of those for their parts.
    pub is_additive: bool,
    /// It passes over the rows that the dataset keeps out of averages.
    pub is_average: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum CallPart {
    Sql(Cow<'static, str>),
    Stored(Expr),
    Value(Expr),
    Defined(Fragment),
}
