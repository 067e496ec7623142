//! Writes a scan as an aggregation pipeline.

use itertools::Itertools;
use mongodb::bson::{Bson, Document, doc};
use quern_core::ColumnSchema;

use super::filter::{self, comparable, is_addressable, own_types};
use super::groups::Grouping;
use crate::Scan;
use crate::documents::Holds;
use crate::operand::Translation;

/// Well under the 16 MiB that one command may take.
const LARGEST_PIPELINE: usize = 12 << 20;

pub(super) struct Pipeline {
    pub(super) stages: Vec<Document>,
    pub(super) output: Output,
}

pub(super) enum Output {
    /// Documents, which also hold the `judged` fields so that their types can be checked.
    Rows {
        judged: Vec<ColumnSchema>,
        is_whole: bool,
    },
    Groups(Grouping),
}

impl Pipeline {
    pub(super) fn new(scan: &Scan) -> Translation<Self> {
        if !scan.joins.is_empty() || !scan.computed.is_empty() {
            return Err("joins and arithmetic are not sent to mongodb".to_owned());
        }
        let mut stages = Vec::new();
        if !scan.filters.is_empty() {
            let conjuncts = scan.filters.iter().map(|filter| filter::conjunct(scan, filter));
            stages.push(doc! { "$match": filter::all(conjuncts.collect::<Translation<_>>()?) });
        }
        let limit = scan.most_rows().map(|rows| match rows {
            0 => doc! { "$match": { "$expr": false } },
            _ if scan.sample.is_some() && scan.table.estimated_rows > Some(rows) => {
                doc! { "$sample": { "size": rows.cast_signed() } }
            }
            _ => doc! { "$limit": rows.cast_signed() },
        });
        let output = if scan.aggregates.is_some() {
            if !scan.order.is_empty() {
                return Err("groups are ordered locally".to_owned());
            }
            let (grouping, stage) = Grouping::new(scan)?;
            stages.push(stage);
            stages.extend(limit);
            Output::Groups(grouping)
        } else {
            let judged = scan.judged_columns().into_iter().map(|name| Ok(comparable(scan, name)?.0.clone()));
            let judged: Vec<ColumnSchema> = judged.collect::<Translation<_>>()?;
            let is_whole = scan.table.columns.iter().all(|column| scan.columns.contains(&column.name));
            let (sorting, sort_fields) = sorting(scan)?;
            stages.extend(sorting);
            stages.extend(limit);
            if !is_whole && scan.columns.iter().all(|name| is_addressable(name)) {
                stages.push(projection(scan.columns.iter().chain(judged.iter().map(|column| &column.name))));
            } else if !sort_fields.is_empty() {
                stages.push(doc! { "$unset": sort_fields });
            }
            Output::Rows { judged, is_whole }
        };
        let first = stages.first().and_then(|stage| stage.to_vec().ok());
        if first.is_some_and(|bytes| bytes.len() > LARGEST_PIPELINE) {
            return Err("the filter is too large for one MongoDB command".to_owned());
        }
        Ok(Self { stages, output })
    }

    pub(super) fn text(&self, collection: &str) -> String {
        let (collection, stages) = (serde_json::Value::from(collection), self.stages.iter().join(", "));
        format!("db.getCollection({collection}).aggregate([{stages}])")
    }
}

fn projection<'a>(names: impl Iterator<Item = &'a String>) -> Document {
    let mut fields: Document = names.map(|name| (name.clone(), Bson::Int32(1))).collect();
    if !fields.contains_key("_id") {
        fields.insert("_id", i32::from(fields.is_empty()));
    }
    doc! { "$project": fields }
}

/// The stages, and the fields that they add. A value of another type comes first, so the limit cannot hide it.
fn sorting(scan: &Scan) -> Translation<(Vec<Document>, Vec<String>)> {
    if scan.order.is_empty() {
        return Ok((Vec::new(), Vec::new()));
    }
    if scan.order.len() > 8 {
        return Err("MongoDB sorts by a few keys only".to_owned());
    }
    let (mut added, mut keys, mut strays) = (Document::new(), doc! { "quern_stray": -1 }, Vec::new());
    for name in scan.judged_columns() {
        let (holds, field) = (comparable(scan, name)?.1, format!("${name}"));
        let fitting = [own_types(holds), &["null", "missing"]].concat();
        strays.push(doc! { "$not": { "$in": [{ "$type": &field }, fitting] } });
        if matches!(holds, Holds::Double | Holds::Decimal) {
            strays.push(doc! { "$eq": [&field, f64::NAN] });
        }
    }
    added.insert("quern_stray", doc! { "$or": strays });
    for (index, sort) in scan.order.iter().enumerate() {
        if keys.contains_key(&sort.column) {
            continue;
        }
        let has_value = format!("quern_has_{index}");
        added.insert(&has_value, doc! { "$gt": [format!("${}", sort.column), Bson::Null] });
        keys.insert(has_value, if sort.nulls_first { 1 } else { -1 });
        keys.insert(&sort.column, if sort.descending { -1 } else { 1 });
    }
    let names = added.keys().cloned().collect();
    Ok((vec![doc! { "$set": added }, doc! { "$sort": keys }], names))
}
