//! A file for each operator, with its type, its SQL and its wording. A line in a list here adds one.

use serde::{Deserialize, Serialize};

pub use self::aggregate_call::Aggregate;
pub use self::arithmetic::Sign;
pub use self::change::{Baseline, Shown};
pub use self::compare::Op;
pub use self::elapsed::TimeUnit;
use super::operator::Operator;

macro_rules! operators {
    ($(#[$attribute:meta])* $name:ident { $($(#[$own:meta])* $file:ident::$operator:ident,)* }) => {
        $(mod $file;)*
        $(pub use self::$file::$operator;)*

        #[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
        #[serde(rename_all = "snake_case")]
        $(#[$attribute])*
        pub enum $name {
            $($(#[$own])* $operator($operator),)*
        }

        impl $name {
            pub(crate) fn operator(&self) -> &dyn Operator {
                match self {
                    $(Self::$operator(operator) => operator,)*
                }
            }
        }

        $(impl From<$operator> for $name {
            fn from(operator: $operator) -> Self {
                Self::$operator(operator)
            }
        })*
    };
}

operators! {
    /// A value of a row, or of a group of rows.
    #[serde(remote = "Self")]
    Expr {
        aggregate_call::AggregateCall,
        arithmetic::Arithmetic,
        bucket::Bucket,
        change::Change,
        conversion::Conversion,
        elapsed::Elapsed,
        filtered::Filtered,
        length::Length,
        literal::Literal,
        metric::Metric,
        moving_average::MovingAverage,
        #[serde(rename = "column_ref")]
        named_column::NamedColumn,
        over_time::OverTime,
        own_date::OwnDate,
        percentile::Percentile,
        quotient::Quotient,
        running_total::RunningTotal,
        table_row::TableRow,
        whether::Whether,
        whole::Whole,
    }
}

operators! {
    /// A condition on a row, or on a group of rows.
    Filter {
        all::All,
        any::Any,
        below::Below,
        compare::Compare,
        compare_terms::CompareTerms,
        defined::Defined,
        has::Has,
        not::Not,
        versus::Versus,
    }
}

impl Expr {
    /// Whether it has one value for a group of rows, as opposed to one for each row.
    pub fn is_measure(&self) -> bool {
        self.operator().is_measure()
    }

    /// What it is computed from.
    pub fn operands(&self) -> Vec<&Self> {
        self.operator().operands()
    }
}

impl Filter {
    /// The terms that it tests on the row itself, and not those inside `has` or another plan.
    pub fn terms(&self) -> Vec<&Expr> {
        let inside = self.operator().conditions().iter().flat_map(Self::terms);
        self.operator().operands().into_iter().chain(inside).collect()
    }
}
