//! The typed plan: what to compute, with no word on how to join.
//!
//! A table is named as on the SQL surface, and a column as `table.column`. The doc comments here are
//! also the descriptions that a model reads in the plan's JSON Schema.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value as Json;

/// A question about one table and the tables linked to it. Joins are found from the links.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Plan {
    /// The table that the question is about.
    pub from: String,
    /// The result's columns. Empty means every column of `from`.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub select: Vec<Term>,
    /// Conditions on rows. All must hold.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub filters: Vec<Filter>,
    /// Plain terms of `select` are grouped by without being listed here.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub group_by: Vec<Term>,
    /// Conditions on aggregates. All must hold.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub having: Vec<Filter>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub order_by: Vec<Order>,
    /// Keeps the first rows of `order_by`, and those that tie with the last of them.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub limit: Option<u64>,
    /// Applies `limit` within each value of these terms.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub limit_per: Vec<Term>,
    #[serde(default, skip_serializing_if = "is_false")]
    pub distinct: bool,
    /// Keeps the groups that have nothing to aggregate, with a count of 0.
    #[serde(default, skip_serializing_if = "is_false")]
    pub keep_empty: bool,
    /// Also averages the rows that the dataset leaves out of averages.
    #[serde(default, skip_serializing_if = "is_false")]
    pub average_all: bool,
    /// Aggregates the groups' one selected measure again, as in "the average number of orders a day".
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub overall: Option<Aggregate>,
    /// Where tables are linked in several ways, the referring columns of the links to use.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub via: Vec<String>,
}

/// A column, an aggregate of a column, a count of rows or a named metric.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Term {
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub aggregate: Option<Aggregate>,
    /// `table.column`. Leave it out to count rows.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub column: Option<String>,
    /// The table whose rows are counted, when it is not `from`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub table: Option<String>,
    /// A metric that the dataset defines.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub metric: Option<String>,
    /// Reduces a date to its period.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub period: Option<Period>,
    /// Converts the column to this unit.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub unit: Option<String>,
    /// Conditions on the rows of this aggregate alone.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub filters: Vec<Filter>,
    /// Aggregates over all groups together, as the whole of which each has a share.
    #[serde(default, skip_serializing_if = "is_false")]
    pub all_groups: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub divided_by: Option<Box<Term>>,
    /// Multiplies the quotient by 100.
    #[serde(default, skip_serializing_if = "is_false")]
    pub percent: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Aggregate {
    Count,
    CountDistinct,
    Sum,
    Avg,
    Median,
    Min,
    Max,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Period {
    Decade,
    Year,
    Quarter,
    Month,
    Week,
    Day,
    // 1 for January, whatever the year.
    MonthOfYear,
    // 1 for Monday.
    DayOfWeek,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum Filter {
    /// Compares a term with values. A date is `2024-03-31`, or a whole period: `2024-03`, `2024-Q1`, `2024`.
    Compare {
        term: Term,
        op: Op,
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        values: Vec<Json>,
    },
    /// Compares a term with the one column of another plan: `eq` means "is among its rows".
    Versus {
        term: Term,
        op: Op,
        plan: Box<Plan>,
    },
    /// The row has at least one linked row of `table` that meets `filters`.
    Has {
        table: String,
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        filters: Vec<Filter>,
    },
    /// A term that the dataset defines, by its name.
    Defined(String),
    Any(Vec<Filter>),
    All(Vec<Filter>),
    Not(Box<Filter>),
}

// `eq` and `ne` take one value or more, `between` two, the null tests none and the others one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Op {
    Eq,
    Ne,
    Lt,
    Le,
    Gt,
    Ge,
    Between,
    Contains,
    StartsWith,
    EndsWith,
    IsNull,
    NotNull,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Order {
    pub term: Term,
    #[serde(default)]
    pub descending: bool,
}

fn is_false(flag: &bool) -> bool {
    !flag
}

impl Term {
    pub fn column(name: impl Into<String>) -> Self {
        Self { column: Some(name.into()), ..Self::default() }
    }

    pub fn count(table: impl Into<String>) -> Self {
        Self { aggregate: Some(Aggregate::Count), table: Some(table.into()), ..Self::default() }
    }

    #[must_use]
    pub fn aggregated(self, aggregate: Aggregate) -> Self {
        Self { aggregate: Some(aggregate), ..self }
    }

    /// Whether it has one value for a group of rows, as opposed to one for each row.
    pub fn is_measure(&self) -> bool {
        self.aggregate.is_some() || self.metric.is_some()
    }

    fn collect_names<'a>(&'a self, names: &mut Vec<&'a str>) {
        names.extend([&self.column, &self.table, &self.metric].into_iter().flatten().map(String::as_str));
        self.filters.iter().for_each(|filter| filter.collect_names(names));
        self.divided_by.iter().for_each(|divisor| divisor.collect_names(names));
    }
}

impl Filter {
    pub fn compare(term: Term, op: Op, values: impl IntoIterator<Item = Json>) -> Self {
        Self::Compare { term, op, values: values.into_iter().collect() }
    }

    #[must_use]
    pub fn negated(self) -> Self {
        match self {
            Self::Not(inner) => *inner,
            other => Self::Not(Box::new(other)),
        }
    }

    /// The terms that it tests on the row itself, and not those inside `has` or another plan.
    pub fn terms(&self) -> Vec<&Term> {
        match self {
            Self::Compare { term, .. } | Self::Versus { term, .. } => vec![term],
            Self::Has { .. } | Self::Defined(_) => Vec::new(),
            Self::Any(parts) | Self::All(parts) => parts.iter().flat_map(Self::terms).collect(),
            Self::Not(inner) => inner.terms(),
        }
    }

    pub fn all(mut parts: Vec<Self>) -> Self {
        if parts.len() == 1 { parts.remove(0) } else { Self::All(parts) }
    }

    pub fn any(mut parts: Vec<Self>) -> Self {
        if parts.len() == 1 { parts.remove(0) } else { Self::Any(parts) }
    }

    fn collect_names<'a>(&'a self, names: &mut Vec<&'a str>) {
        match self {
            Self::Compare { term, .. } => term.collect_names(names),
            Self::Versus { term, plan, .. } => {
                term.collect_names(names);
                names.extend(plan.names());
            }
            Self::Has { table, filters } => {
                names.push(table);
                filters.iter().for_each(|filter| filter.collect_names(names));
            }
            Self::Defined(name) => names.push(name),
            Self::Any(parts) | Self::All(parts) => parts.iter().for_each(|part| part.collect_names(names)),
            Self::Not(inner) => inner.collect_names(names),
        }
    }
}

impl Plan {
    /// Whether rows are gathered into groups, or into one total.
    pub fn is_aggregated(&self) -> bool {
        let ordered = self.order_by.iter().map(|order| &order.term);
        !self.group_by.is_empty()
            || !self.having.is_empty()
            || self.select.iter().chain(ordered).any(Term::is_measure)
    }

    /// The names of all the tables and columns that it mentions, as written.
    pub fn names(&self) -> Vec<&str> {
        let mut names = vec![self.from.as_str()];
        let ordered = self.order_by.iter().map(|order| &order.term);
        for term in self.select.iter().chain(&self.group_by).chain(&self.limit_per).chain(ordered) {
            term.collect_names(&mut names);
        }
        for filter in self.filters.iter().chain(&self.having) {
            filter.collect_names(&mut names);
        }
        names.extend(self.via.iter().map(String::as_str));
        names
    }
}
