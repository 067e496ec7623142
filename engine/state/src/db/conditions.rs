//! A `WHERE` clause built from the filters that a caller gave.

use quern_core::{Caller, Scope};

use super::SqlValue;

#[derive(Default)]
pub(crate) struct WhereClause {
    clauses: Vec<String>,
    pub(crate) params: Vec<SqlValue>,
}

impl WhereClause {
    /// Adds a condition such as `name =`, when there is a value to compare with.
    pub(crate) fn compare<T: Into<SqlValue>>(&mut self, column_and_operator: &str, value: Option<T>) {
        if let Some(value) = value {
            let placeholder = self.bind(value);
            self.clauses.push(format!("{column_and_operator} {placeholder}"));
        }
    }

    /// [`Caller::may_read`], over the columns `caller` and `dataset`.
    pub(crate) fn readable_by(&mut self, caller: &Caller) {
        self.compare("caller =", (!caller.has(Scope::Admin)).then_some(&caller.name));
        if let Some(datasets) = &caller.datasets {
            let allowed: String =
                datasets.iter().map(|name| format!(" OR dataset = {}", self.bind(name))).collect();
            let own = self.bind(&caller.name);
            self.clauses.push(format!("((dataset IS NULL AND caller = {own}){allowed})"));
        }
    }

    pub(crate) fn sql(&self) -> String {
        if self.clauses.is_empty() { String::new() } else { format!("WHERE {}", self.clauses.join(" AND ")) }
    }

    fn bind(&mut self, value: impl Into<SqlValue>) -> String {
        self.params.push(value.into());
        format!("${}", self.params.len())
    }
}
