//! A dataset's metrics and terms.

use std::num::NonZeroU16;

use schemars::JsonSchema;
use serde::Deserialize;

use crate::Findings;

#[derive(Clone, Debug, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Definition {
    /// A metric may name other metrics, in double quotes where the name has spaces.
    pub sql: String,
    pub description: Option<String>,
    #[serde(default)]
    pub synonyms: Vec<String>,
    /// The table whose rows are aggregated or tested, and whose columns bare names mean.
    pub table: Option<String>,
    /// For a metric, the `source.table.column` that dates it, in place of its table's `date`.
    pub date: Option<String>,
    /// For a metric that is not added up across dates, such as a balance: which date stands for a period.
    pub over_time: Option<OverTime>,
    /// For a metric whose value on a day takes in the days before it.
    pub cumulative: Option<Cumulative>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum OverTime {
    First,
    Last,
    Average,
}

/// Which days a cumulative metric takes in: `all`, `{window: [7, day]}` or `{to_date: month}`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Cumulative {
    All,
    Window(NonZeroU16, Span),
    ToDate(Span),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Span {
    Day,
    Week,
    Month,
    Quarter,
    Year,
}

impl Definition {
    pub fn of_sql(sql: impl Into<String>) -> Self {
        Self { sql: sql.into(), ..Self::default() }
    }

    pub(crate) fn validate_as_term(&self, at: &[&str], findings: &mut Findings) {
        let keys = [
            ("date", self.date.is_some()),
            ("over_time", self.over_time.is_some()),
            ("cumulative", self.cumulative.is_some()),
        ];
        for (key, _) in keys.into_iter().filter(|(_, is_given)| *is_given) {
            findings.error(
                &[at, &[key]].concat(),
                format!("a term has no `{key}`"),
                "only a metric takes it",
            );
        }
    }
}
