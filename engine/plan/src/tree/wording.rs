//! The words that operators share: for tables, operands and conditions.

use itertools::Itertools;
use quern_core::wording::{self, as_text, singular};
use quern_core::words::split_identifier;

use super::Plan;
use super::operator::Lookup;
use super::operators::{Compare, Expr, Filter, Op};
use crate::schema::ColumnId;

/// Where in a plan something is being put into words.
#[derive(Clone, Copy)]
pub(crate) struct Wording<'a> {
    pub lookup: Lookup<'a>,
    pub plan: &'a Plan,
    /// The table whose columns go without its name.
    pub owner: Option<usize>,
    /// The conditions of the expression itself.
    pub narrowed: &'a [Filter],
}

impl<'a> Wording<'a> {
    pub(crate) fn new(lookup: Lookup<'a>, plan: &'a Plan) -> Self {
        Self { lookup, plan, owner: Some(lookup.anchor), narrowed: &[] }
    }

    /// For what is said of another table's rows.
    pub(crate) fn about(self, table: &str) -> Self {
        let anchor = self.lookup.schema.find_table(table).unwrap_or(self.lookup.anchor);
        Self::new(Lookup { anchor, ..self.lookup }, self.plan)
    }

    pub(crate) fn term(self, term: &Expr) -> String {
        self.term_of(Some(self.lookup.anchor), term)
    }

    pub(crate) fn term_of(self, owner: Option<usize>, term: &Expr) -> String {
        term.operator().words(Self { owner, narrowed: &[], ..self })
    }

    /// In brackets, if it has several operands itself.
    pub(crate) fn operand(self, term: &Expr) -> String {
        let words = term.operator().words(self);
        if term.operator().operands().len() > 1 { format!("({words})") } else { words }
    }

    pub(crate) fn conditions<'f>(
        self,
        all: impl IntoIterator<Item = &'f Filter>,
        connective: &str,
    ) -> String {
        all.into_iter().map(|filter| filter.operator().words(self)).join(connective)
    }

    /// In the singular.
    pub(crate) fn table(self, table: usize) -> String {
        let known = &self.lookup.schema.tables[table];
        if let Some(role) = known.role {
            let referring = spaced(&self.lookup.schema.column(role.column).name());
            let noun = referring.strip_suffix(" id").unwrap_or(&referring);
            return match self.lookup.schema.tables[role.column.table].role {
                Some(_) => format!("{}'s {noun}", self.table(role.column.table)),
                None => noun.to_owned(),
            };
        }
        // A name with a number in it is for machines.
        let synonym = known.synonyms.first().filter(|_| known.name.table.contains(char::is_numeric));
        singular(spaced(synonym.unwrap_or(&known.name.table)).trim_start_matches("tbl "))
    }

    pub(crate) fn tables(self, table: usize) -> String {
        plural(&self.table(table))
    }

    /// The measure of a long table that a filter picks, where the measure's own wording says it.
    pub(crate) fn measure_named(self, filter: &Filter) -> Option<String> {
        let Filter::Compare(Compare { term, op: Op::Eq, values }) = filter else { return None };
        let id = self.lookup.column(term)?;
        let long = self.lookup.schema.tables[id.table].measures.filter(|long| long.name == id.column)?;
        let mut terms = self.plan.terms().chain(self.plan.tested());
        let is_shown =
            terms.any(|term| self.lookup.column(term) == Some(ColumnId { column: long.value, ..id }));
        values.iter().exactly_one().ok().filter(|_| is_shown).map(as_text)
    }
}

pub(crate) fn spaced(name: &str) -> String {
    let words = split_identifier(name);
    if words.is_empty() { name.to_owned() } else { words.join(" ") }
}

/// For names as tables have them, which may be in the plural already or be no noun at all.
pub(crate) fn plural(noun: &str) -> String {
    let ends_with = |endings: &[&str]| endings.iter().any(|ending| noun.ends_with(ending));
    if noun.ends_with('s') && !ends_with(&["ss", "us"]) {
        noun.to_owned()
    } else if noun.ends_with(|last: char| !last.is_ascii_alphabetic()) || ends_with(&["ed", "data", "info"]) {
        format!("{noun} rows")
    } else {
        wording::plural(noun)
    }
}

pub(crate) fn listed(items: impl Iterator<Item = String>, conjunction: &str) -> String {
    match items.collect_vec().split_last() {
        None => String::new(),
        Some((only, [])) => only.clone(),
        Some((last, rest)) => format!("{} {conjunction} {last}", rest.join(", ")),
    }
}
