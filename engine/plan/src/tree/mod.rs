//! The typed plan: what to compute, with no word on how to join.
//!
//! A table is named as on the SQL surface, and a column as `table.column`.

mod chain;
pub(crate) mod extent;
mod json;
pub(crate) mod lookup;
pub(crate) mod operator;
pub(crate) mod operators;
pub(crate) mod wording;

use std::ops::Not;

use serde::{Deserialize, Serialize};

use self::operators::{Aggregate, Expr, Filter};

/// A question about one table and the tables linked to it. Joins are found from the links.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Plan {
    /// The table that the question is about.
    pub from: String,
    /// The result's columns. Empty means every column of `from`.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub select: Vec<Expr>,
    /// Conditions on rows. All must hold.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub filters: Vec<Filter>,
    /// Plain terms of `select` are grouped by without being listed here.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub group_by: Vec<Expr>,
    /// Conditions on aggregates. All must hold.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub having: Vec<Filter>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub order_by: Vec<Order>,
    /// Keeps the first rows of `order_by`, and those that tie with the last of them.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub limit: Option<u64>,
    /// Keeps only the rows at the place that `limit` gives, where rows that tie share one place.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub at_place: bool,
    /// Applies `limit` within each value of these terms.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub limit_per: Vec<Expr>,
    /// Unlike `limit`, it cuts through ties, and keeps the rows that lack a value to be ordered by.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub page: Option<Page>,
    #[serde(default, skip_serializing_if = "Not::not")]
    pub distinct: bool,
    /// Keeps the groups that have nothing to aggregate, with a count of 0.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub keep_empty: bool,
    /// Also averages the rows that the dataset leaves out of averages.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub average_all: bool,
    /// Aggregates the groups' one selected measure again, as in "the average number of orders a day". It does so
    /// for each value of the selected terms that are no measures.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub overall: Option<Aggregate>,
    /// Breaks the one selected change down by each of these dimensions, which are the columns that show a value.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub explained_by: Vec<Vec<Expr>>,
    /// Where tables are linked in several ways, the referring columns of the links to use.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub via: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Order {
    pub term: Expr,
    #[serde(default)]
    pub descending: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Page {
    pub offset: u64,
    pub rows: u64,
}

impl Plan {
    /// Whether rows are gathered into groups, or into one total.
    pub fn is_aggregated(&self) -> bool {
        !self.group_by.is_empty() || !self.having.is_empty() || self.terms().any(Expr::is_measure)
    }

    /// Whether it keeps only the first in an order.
    pub fn is_ranked(&self) -> bool {
        self.limit.is_some() && !self.order_by.is_empty()
    }

    /// How many places of an order it keeps.
    pub(crate) fn places(&self) -> Option<u64> {
        self.limit.filter(|_| self.is_ranked()).map(|limit| if self.at_place { 1 } else { limit })
    }

    /// What it selects, then what it orders by.
    pub fn terms(&self) -> impl Iterator<Item = &Expr> {
        self.select.iter().chain(self.order_by.iter().map(|order| &order.term))
    }

    /// What its conditions on groups test.
    pub fn tested(&self) -> impl Iterator<Item = &Expr> {
        self.having.iter().flat_map(Filter::terms)
    }

    /// The names of all the tables, columns and definitions that it mentions, as written.
    pub fn names(&self) -> Vec<&str> {
        let ordered = self.order_by.iter().map(|order| &order.term);
        let terms = self.select.iter().chain(&self.group_by).chain(&self.limit_per).chain(ordered);
        let terms = terms.chain(self.explained_by.iter().flatten());
        let mut names = vec![self.from.as_str()];
        names.extend(terms.flat_map(|term| term.operator().names()));
        names.extend(self.filters.iter().chain(&self.having).flat_map(|filter| filter.operator().names()));
        names.extend(self.via.iter().map(String::as_str));
        names
    }
}
