//! The commonest expression is a chain: a column, a row or a metric, under some of six operators in a
//! fixed order. A chain can be read and changed by its links, and has a short form in JSON.

use std::mem::take;

use super::operators::{
    Aggregate, AggregateCall, Bucket, Conversion, Expr, Filter, Filtered, NamedColumn, Quotient, TableRow,
    Whole,
};
use crate::calendar::Period;

/// Innermost first.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(super) enum Layer {
    Conversion,
    Bucket,
    Aggregate,
    Filters,
    Whole,
    Quotient,
}

/// One match serves for a shared and for a mutable reference.
macro_rules! link {
    ($term:expr) => {
        match $term {
            Expr::Conversion(Conversion { of, .. }) => Some((Layer::Conversion, of)),
            Expr::Bucket(Bucket { of, .. }) => Some((Layer::Bucket, of)),
            Expr::AggregateCall(AggregateCall { of, .. }) => Some((Layer::Aggregate, of)),
            Expr::Filtered(Filtered { of, .. }) => Some((Layer::Filters, of)),
            Expr::Whole(Whole { of }) => Some((Layer::Whole, of)),
            Expr::Quotient(Quotient { of, .. }) => Some((Layer::Quotient, of)),
            _ => None,
        }
    };
}

impl Expr {
    pub(super) fn link(&self) -> Option<(Layer, &Self)> {
        link!(self).map(|(layer, of)| (layer, &**of))
    }

    fn chain(&self) -> impl Iterator<Item = &Self> {
        std::iter::successors(Some(self), |term| Some(term.link()?.1))
    }

    /// What the chain starts from.
    pub fn leaf(&self) -> &Self {
        self.chain().last().unwrap_or(self)
    }

    /// Without the operators that only say which rows it reads.
    pub(crate) fn bare(&self) -> &Self {
        self.chain().find(|term| !matches!(term, Self::Filtered(_) | Self::Whole(_))).unwrap_or(self)
    }

    /// The column that the chain starts from. In a quotient, that is the dividend's.
    pub fn column(&self) -> Option<&str> {
        if let Self::NamedColumn(column) = self.leaf() { Some(&column.name) } else { None }
    }

    /// The table whose rows it counts, or whose column a bare name means, where it names one.
    pub fn table(&self) -> Option<&str> {
        let (Self::NamedColumn(NamedColumn { table, .. }) | Self::TableRow(TableRow { table })) = self.leaf()
        else {
            return None;
        };
        table.as_deref()
    }

    pub fn metric(&self) -> Option<&str> {
        if let Self::Metric(metric) = self.leaf() { Some(&metric.0) } else { None }
    }

    pub fn unit(&self) -> Option<&str> {
        self.chain().find_map(|term| if let Self::Conversion(it) = term { Some(&*it.unit) } else { None })
    }

    pub fn period(&self) -> Option<Period> {
        self.chain().find_map(|term| if let Self::Bucket(it) = term { Some(it.period) } else { None })
    }

    pub fn aggregate(&self) -> Option<Aggregate> {
        self.chain()
            .find_map(|term| if let Self::AggregateCall(it) = term { Some(it.function) } else { None })
    }

    pub fn filters(&self) -> &[Filter] {
        let own = self.chain().find_map(|term| if let Self::Filtered(it) = term { Some(it) } else { None });
        own.map_or(&[], |own| &own.filters)
    }

    /// A metric or a count has no unit to convert from, and is taken to be in the one that is said.
    pub(super) fn takes_unit(&self) -> bool {
        !matches!(self.leaf(), Self::Metric(_) | Self::TableRow(_))
    }

    pub fn with_unit(self, unit: Option<String>) -> Self {
        let unit = unit.filter(|_| self.takes_unit());
        self.with(Layer::Conversion, unit.map(|unit| |of| Conversion { of, unit }.into()))
    }

    pub fn with_period(self, period: Option<Period>) -> Self {
        self.with(Layer::Bucket, period.map(|period| move |of| Bucket { of, period }.into()))
    }

    pub fn with_aggregate(self, function: Option<Aggregate>) -> Self {
        self.with(Layer::Aggregate, function.map(|function| move |of| AggregateCall { of, function }.into()))
    }

    pub fn with_filters(self, filters: Vec<Filter>) -> Self {
        self.with(Layer::Filters, (!filters.is_empty()).then_some(|of| Filtered { of, filters }.into()))
    }

    /// Puts an operator, or none, in the place of whichever the chain has at its layer.
    fn with(mut self, layer: Layer, operator: Option<impl FnOnce(Box<Self>) -> Self>) -> Self {
        match link!(&mut self) {
            Some((own, of)) if own > layer => **of = take(of).with(layer, operator),
            Some((own, of)) if own == layer => return take(of).with(layer, operator),
            _ if let Some(operator) = operator => return operator(Box::new(self)),
            _ => {}
        }
        self
    }
}
