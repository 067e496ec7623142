//! How the rows of one table refer to those of another.

use std::fmt;

use quern_config::PluginUse;
use quern_core::{ColumnRef, TableRef};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::Table;
use crate::path::same_but_for_case;

/// Who says that a link holds, the most trusted first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum LinkOrigin {
    Declared,
    ForeignKey,
    Discovered,
}

/// One side of a link. A field inside a document is written with dots, as in `customer.id`.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
pub struct LinkEnd {
    pub table: TableRef,
    pub columns: Vec<String>,
}

impl LinkEnd {
    /// Under the columns' exact names, if the table shows them all.
    pub(crate) fn of(table: &Table, columns: &[String]) -> Option<Self> {
        let columns =
            columns.iter().map(|name| Some(table.column(name)?.name.clone())).collect::<Option<_>>()?;
        Some(Self { table: table.name.clone(), columns })
    }

    pub fn column_refs(&self) -> impl Iterator<Item = ColumnRef> {
        self.columns.iter().map(|column| self.table.column(column))
    }
}

impl From<ColumnRef> for LinkEnd {
    fn from(column: ColumnRef) -> Self {
        Self { table: column.table, columns: vec![column.column] }
    }
}

impl fmt::Display for LinkEnd {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.columns.as_slice() {
            [column] => write!(f, "{}.{column}", self.table),
            columns => write!(f, "{}.({})", self.table, columns.join(", ")),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Link {
    /// The referring side. It has as many columns as `to`.
    pub from: LinkEnd,
    pub to: LinkEnd,
    /// Applied in order to each column of both sides. When empty, keys are compared as stored.
    pub normalize: Vec<PluginUse>,
    pub origin: LinkOrigin,
}

impl Link {
    /// Whether both join the same columns, in either direction.
    pub fn has_same_ends(&self, other: &Self) -> bool {
        (self.from == other.from && self.to == other.to) || (self.from == other.to && self.to == other.from)
    }

    /// What the link says of one of its referring columns alone: which of its own keys are the same.
    pub fn within(&self, column: &ColumnRef) -> Option<Self> {
        let is_it =
            |own: &ColumnRef| own.table == column.table && same_but_for_case(&own.column, &column.column);
        let end = LinkEnd::from(self.from.column_refs().find(is_it).filter(|_| !self.normalize.is_empty())?);
        Some(Self { from: end.clone(), to: end, ..self.clone() })
    }

    /// The sentence for an answer's `assumptions`.
    pub fn assumption(&self) -> String {
        if self.from == self.to {
            let normalizers = self.normalizer_names().join(", then ");
            return format!("keys of {} that are the same under {normalizers} count as one", self.from);
        }
        let mut sentence = format!("{} was matched to {}", self.from, self.to);
        if !self.normalize.is_empty() {
            sentence.push_str(&format!(" with {}", self.normalizer_names().join(", then ")));
        }
        if self.origin == LinkOrigin::Discovered {
            sentence.push_str("; this link is not declared, and was discovered from the data");
        }
        sentence
    }

    pub fn normalizer_names(&self) -> Vec<&str> {
        self.normalize.iter().map(|step| step.plugin.as_str()).collect()
    }
}

impl fmt::Display for Link {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} -> {}", self.from, self.to)?;
        if !self.normalize.is_empty() {
            write!(f, " ({})", self.normalizer_names().join(", "))?;
        }
        Ok(())
    }
}
