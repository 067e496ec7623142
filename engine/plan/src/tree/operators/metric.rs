//! An aggregate that the dataset defines, by its name.

use itertools::Itertools;
use quern_core::{Error, ErrorCode};
use serde::{Deserialize, Serialize};

use crate::error::Result;
use crate::fragment::{Fragment, Piece};
use crate::schema::{ColumnId, Definition, Schema};
use crate::standing::Pick;
use crate::tree::extent::Standing;
use crate::tree::lookup::Fact;
use crate::tree::operator::{Call, CallPart, Lookup, Operator, Writer};
use crate::tree::wording::Wording;
use crate::tree::wording::names::Number;

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Metric(pub String);

/// A metric's SQL, with those that it names read as well.
struct Unfolded<'a> {
    definition: &'a Definition,
    date: Option<ColumnId>,
    parts: Vec<Part<'a>>,
}

enum Part<'a> {
    Sql(String),
    /// With the table whose rows it reads.
    Call(usize, Fragment),
    Metric(Unfolded<'a>),
}

impl Metric {
    fn unfolded<'a>(&self, lookup: Lookup<'a>) -> Result<Unfolded<'a>> {
        Unfolded::of(Definition::find(&lookup.schema.metrics, "metric", &self.0)?, lookup, &[])
    }

    pub(crate) fn facts(&self, lookup: Lookup) -> Vec<Fact> {
        self.unfolded(lookup).map(|metric| metric.facts(None)).unwrap_or_default()
    }

    pub(crate) fn is_standing(&self, schema: &Schema) -> bool {
        self.unfolded(Lookup::new(schema, 0)).is_ok_and(|metric| metric.is_standing())
    }
}

impl<'a> Unfolded<'a> {
    fn of(definition: &'a Definition, lookup: Lookup<'a>, outer: &[&str]) -> Result<Self> {
        let (schema, name) = (lookup.schema, definition.name.as_str());
        let mistake = |problem: &str, hint: &str| {
            Error::new(ErrorCode::InvalidConfig, format!("the metric `{name}` {problem}")).with_hint(hint)
        };
        if outer.contains(&name) {
            return Err(mistake("is defined by itself", "break the circle").into());
        }
        let (fragment, own) = (definition.fragment(schema)?, definition.own_table(schema)?);
        let whole = schema.grain(&fragment.tables()).unwrap_or(lookup.anchor);
        let parts = fragment.0.into_iter().map(|piece| match piece {
            Piece::Sql(sql) => Ok(Part::Sql(sql)),
            Piece::Aggregate(call) => {
                Ok(Part::Call(own.or(schema.grain(&call.tables())).unwrap_or(whole), call))
            }
            Piece::Metric(place) => {
                Self::of(&schema.metrics[place], lookup, &[outer, &[name]].concat()).map(Part::Metric)
            }
            Piece::Column(_) => {
                let hint = "put each of its columns inside sum, count, avg, min or max";
                Err(mistake("is no aggregate", hint).into())
            }
        });
        let date = definition.date.as_ref().map(|date| schema.find_column(date, own)).transpose()?;
        Ok(Self { definition, date, parts: parts.collect::<Result<_>>()? })
    }

    fn standing(&self) -> Option<Standing> {
        let Definition { over_time, cumulative: reach, .. } = *self.definition;
        over_time.or(reach.map(|_| Pick::Last)).map(|pick| Standing { pick, reach })
    }

    fn is_standing(&self) -> bool {
        self.standing().is_some()
            || self.parts.iter().any(|it| matches!(it, Part::Metric(it) if it.is_standing()))
    }

    fn facts(&self, outer: Option<ColumnId>) -> Vec<Fact> {
        let date = self.date.or(outer);
        let each = self.parts.iter().flat_map(|part| match part {
            Part::Sql(_) => Vec::new(),
            Part::Call(table, _) => vec![Fact { table: *table, date }],
            Part::Metric(metric) => metric.facts(date),
        });
        each.unique().collect()
    }

    /// Sums and differences of sums are, and so is one sum times a number.
    fn is_additive(&self) -> bool {
        let is_scaled =
            matches!(&self.parts[..], [_, rest @ ..] if rest.iter().all(|it| matches!(it, Part::Sql(_))));
        let allowed = if is_scaled { " */.0123456789" } else { " +-()" };
        let is_additive = |part: &Part| match part {
            Part::Sql(sql) => sql.chars().all(|letter| allowed.contains(letter)),
            Part::Call(_, call) => call.is_additive(),
            Part::Metric(metric) => metric.is_additive(),
        };
        self.parts.iter().all(is_additive) && self.definition.over_time != Some(Pick::Average)
    }

    fn sql(&self, writer: &mut dyn Writer) -> Result<String> {
        let outer = writer.extent().cloned();
        if let Some(extent) = writer.extent() {
            (extent.date, extent.standing) = (self.date.or(extent.date), self.standing().or(extent.standing));
        }
        let parts = self.parts.iter().map(|part| match part {
            Part::Sql(sql) => Ok(sql.clone()),
            Part::Call(table, call) => writer.aggregate(Call {
                table: *table,
                is_count: call.function() == "count",
                is_additive: call.is_additive(),
                is_average: false,
                parts: vec![CallPart::Defined(call.clone())],
            }),
            Part::Metric(metric) => metric.sql(writer),
        });
        let sql: String = parts.collect::<Result<_>>()?;
        if let Some((extent, outer)) = writer.extent().zip(outer) {
            *extent = outer;
        }
        Ok(format!("({sql})"))
    }
}

impl Operator for Metric {
    fn sql(&self, writer: &mut dyn Writer) -> Result<String> {
        self.unfolded(writer.lookup())?.sql(writer)
    }

    fn words(&self, wording: Wording) -> String {
        let table = wording.grain(&self.clone().into());
        let rows = wording.rows(table, Number::Many);
        // Its table goes without saying, but not the way there.
        let name = self.0.replace('_', " ");
        if rows == wording.lookup.schema.noun(table, Number::Many) {
            name
        } else {
            format!("{name} of {rows}")
        }
    }

    fn names(&self) -> Vec<&str> {
        vec![&self.0]
    }

    fn is_measure(&self) -> bool {
        true
    }

    fn is_additive(&self, lookup: Lookup) -> bool {
        self.unfolded(lookup).is_ok_and(|metric| metric.is_additive())
    }
}
