//! Partial aggregates as a `$group` stage, and the rows that come back from it.
//!
//! MongoDB orders values by type first, so a field's least and greatest values show whether any is of
//! another type than expected.

use mongodb::bson::{Bson, Document, RawBsonRef, RawDocument, doc};
use quern_core::Collation;

use super::filter::{addressable, comparable};
use crate::builder::BatchBuilder;
use crate::documents::{Holds, push};
use crate::operand::Translation;
use crate::{Aggregate, Scan};

pub(super) struct Grouping {
    keys: Vec<Holds>,
    /// The accumulators by position, each with what it must hold.
    accumulators: Vec<Option<Holds>>,
    aggregates: Vec<Source>,
}

/// Where an aggregate's value is among the accumulators.
enum Source {
    Count(usize),
    Extreme(usize),
    /// `$sum` gives 0 for no values, which `least` tells apart.
    Sum {
        sum: usize,
        least: usize,
    },
}

impl Grouping {
    pub(super) fn new(scan: &Scan) -> Translation<(Self, Document)> {
        let mut accumulators: Vec<(Document, Option<Holds>)> = Vec::new();
        let mut place = |accumulator: Document, holds: Option<Holds>| {
            accumulators.iter().position(|(known, _)| *known == accumulator).unwrap_or_else(|| {
                accumulators.push((accumulator, holds));
                accumulators.len() - 1
            })
        };
        let field = |name: &str| format!("${name}");
        let or_null = |name: &str| doc! { "$ifNull": [field(name), Bson::Null] };
        for name in
            scan.judged_columns().into_iter().filter(|name| !scan.columns.iter().any(|key| key == name))
        {
            let holds = Some(comparable(scan, name)?.1);
            place(doc! { "$min": field(name) }, holds);
            place(doc! { "$max": field(name) }, holds);
        }
        let mut aggregates = Vec::new();
        for aggregate in scan.aggregates.iter().flatten() {
            aggregates.push(match aggregate {
                Aggregate::CountRows => Source::Count(place(doc! { "$sum": 1 }, None)),
                Aggregate::Count(name) => {
                    let is_null = doc! { "$eq": [or_null(&addressable(scan, name)?.name), Bson::Null] };
                    Source::Count(place(doc! { "$sum": { "$cond": [is_null, 0, 1] } }, None))
                }
                Aggregate::Min(name) => Source::Extreme(place(doc! { "$min": field(name) }, None)),
                Aggregate::Max(name) => Source::Extreme(place(doc! { "$max": field(name) }, None)),
                Aggregate::Sum(name) => {
                    let term = match comparable(scan, name)?.1 {
                        Holds::Int | Holds::Double => field(name).into(),
                        // A sum of longs that overflows becomes a double.
                        Holds::Long => Bson::from(
                            doc! { "$convert": { "input": field(name), "to": "decimal", "onError": 0 } },
                        ),
                        _ => return Err(format!("MongoDB may round a sum of `{name}`")),
                    };
                    Source::Sum {
                        sum: place(doc! { "$sum": term }, None),
                        least: place(doc! { "$min": field(name) }, None),
                    }
                }
            });
        }
        let keys =
            scan.columns.iter().map(|name| Ok(comparable(scan, name)?.1)).collect::<Translation<_>>()?;
        let id: Bson = match scan.columns.as_slice() {
            [] => Bson::Null,
            [only] => field(only).into(),
            names => names.iter().map(|name| Bson::from(or_null(name))).collect::<Vec<_>>().into(),
        };
        let mut group = doc! { "_id": id };
        group.extend(accumulators.iter().enumerate().map(|(at, (body, _))| (format!("a{at}"), body.into())));
        let accumulators = accumulators.into_iter().map(|(_, holds)| holds).collect();
        Ok((Self { keys, accumulators, aggregates }, doc! { "$group": group }))
    }

    /// Pushes one group's values. `None` when any is of another type than expected.
    pub(super) fn read(&self, group: &RawDocument, batch: &mut BatchBuilder) -> Option<()> {
        let mut id = RawBsonRef::Null;
        let mut values = vec![RawBsonRef::Null; self.accumulators.len()];
        for field in group {
            let (name, value) = field.ok()?;
            match name.as_str().strip_prefix('a') {
                Some(at) => *values.get_mut(at.parse::<usize>().ok()?)? = value,
                None => id = value,
            }
        }
        let mut checked = values.iter().zip(&self.accumulators);
        checked.all(|(value, holds)| holds.is_none_or(|holds| holds.admits(*value))).then_some(())?;

        let keys = match self.keys.len() {
            0 | 1 => vec![id],
            _ => id.as_array()?.into_iter().collect::<Result<_, _>>().ok()?,
        };
        let mut columns = batch.columns.iter_mut();
        for (holds, key) in self.keys.iter().zip(keys) {
            holds.admits(key).then_some(())?;
            push(columns.next()?, key, &Collation::Bytes)?;
        }
        for (aggregate, column) in self.aggregates.iter().zip(columns) {
            let value = match *aggregate {
                Source::Count(at) if values[at] == RawBsonRef::Null => RawBsonRef::Int32(0),
                Source::Sum { least, .. } if values[least] == RawBsonRef::Null => RawBsonRef::Null,
                Source::Count(at) | Source::Extreme(at) | Source::Sum { sum: at, .. } => values[at],
            };
            push(column, value, &Collation::Bytes)?;
        }
        Some(())
    }
}
