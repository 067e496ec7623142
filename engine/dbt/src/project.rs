//! A dbt project, in one shape for its YAML, old and new, and for its manifests.

use indexmap::IndexMap;
use quern_config::datasets::{Cumulative, OverTime};
use quern_config::dbt::TableNotes;
use quern_config::{Position, Problem};

/// The error says why there is no exact translation.
pub(crate) type Exact<T> = Result<T, String>;

pub(crate) fn left_out(position: &Position, what: &str, why: &str) -> Problem {
    Problem::new(position.clone(), format!("{what} is not carried over from dbt: {why}"))
}

/// Every table is named in full, as SQL writes it.
#[derive(Default)]
pub(crate) struct Project {
    pub notes: IndexMap<String, TableNotes>,
    pub relationships: Vec<Link>,
    pub models: Vec<SemanticModel>,
    pub metrics: IndexMap<String, Metric>,
    pub left_out: Vec<Problem>,
}

pub(crate) struct Link {
    pub position: Position,
    /// A table and its column.
    pub from: (String, String),
    pub to: (String, String),
}

pub(crate) struct SemanticModel {
    pub about: About,
    pub table: String,
    pub time_dimension: Option<String>,
    pub primary_entity: Option<String>,
    pub entities: Vec<Element>,
    pub dimensions: Vec<Element>,
    pub measures: Vec<Measure>,
}

impl SemanticModel {
    pub(crate) fn entity(&self, name: &str) -> Option<&Element> {
        self.entities.iter().find(|entity| entity.about.name.eq_ignore_ascii_case(name))
    }

    pub(crate) fn dimension(&self, name: &str) -> Option<&Element> {
        self.dimensions.iter().find(|dimension| dimension.about.name.eq_ignore_ascii_case(name))
    }

    /// The entity of this name, if no two rows share a value of it.
    pub(crate) fn key(&self, name: &str) -> Option<&Element> {
        self.entity(name).filter(|entity| matches!(entity.kind.as_str(), "primary" | "unique"))
    }
}

#[derive(Clone)]
pub(crate) struct About {
    pub name: String,
    pub position: Position,
    pub label: Option<String>,
    pub description: Option<String>,
}

/// An entity or a dimension.
pub(crate) struct Element {
    pub about: About,
    /// dbt's `type`, in lower case.
    pub kind: String,
    pub expr: String,
    pub grain: Option<String>,
}

#[derive(Clone)]
pub(crate) struct Measure {
    pub about: About,
    pub expr: String,
    pub aggregation: Exact<Aggregation>,
    pub time_dimension: Option<String>,
    /// The dimension across which it is not added up, and the end that stands for a period.
    pub non_additive: Exact<Option<(String, OverTime)>>,
}

#[derive(Clone, Copy)]
pub(crate) enum Aggregation {
    Plain(&'static str),
    Count,
    CountDistinct,
    SumBoolean,
    Percentile { fraction: f64, is_discrete: bool },
}

pub(crate) struct Metric {
    pub about: About,
    pub filters: Vec<String>,
    pub formula: Exact<Formula>,
}

pub(crate) enum Formula {
    Simple(Aggregated),
    Ratio(Input, Input),
    Derived(String, Vec<Input>),
    /// With the day that stands for a longer period.
    Cumulative(Accumulated, Cumulative, OverTime),
}

pub(crate) enum Accumulated {
    Measure(Box<Aggregated>),
    Metric(Input),
}

/// A use of a measure.
#[derive(Default)]
pub(crate) struct Aggregated {
    pub measure: Input,
    /// In the newer YAML a metric is its own measure, of the semantic model named here.
    pub own: Option<Box<(String, Measure)>>,
    pub fill: Option<i64>,
    pub joins_time_spine: bool,
}

#[derive(Default)]
pub(crate) struct Input {
    pub name: String,
    pub alias: Option<String>,
    pub filters: Vec<String>,
}
