//! Filters as `$match` documents with SQL's three truth values.
//!
//! MongoDB passes over values of another type than the one compared with. Each filter therefore also lets
//! such values through, so that the scan meets them and the column is widened.

use mongodb::bson::oid::ObjectId;
use mongodb::bson::{Bson, DateTime, Decimal128, Document, doc};
use quern_core::{ColumnSchema, Value};

use crate::documents::Holds;
use crate::operand::{Translation, operand};
use crate::select::not_comparable;
use crate::words::holds_text_lists;
use crate::{Comparison, Filter, Scan, Words};

/// Each one can multiply the work of the server's backtracking matcher.
const MOST_WILDCARDS: usize = 3;
/// Arrays are tested for apart, because no index serves that test.
const TYPES: [&str; 15] = [
    "double",
    "int",
    "long",
    "decimal",
    "string",
    "symbol",
    "objectId",
    "bool",
    "date",
    "object",
    "binData",
    "regex",
    "timestamp",
    "minKey",
    "maxKey",
];

/// Whether a pipeline can name the field.
pub(super) fn is_addressable(name: &str) -> bool {
    !name.is_empty() && !name.starts_with('$') && !name.contains('.')
}

pub(super) fn addressable<'a>(scan: &'a Scan, name: &str) -> Translation<&'a ColumnSchema> {
    match scan.stored(name) {
        Some((0, column)) if is_addressable(name) => Ok(column),
        _ => Err(format!("a pipeline cannot name `{name}`")),
    }
}

pub(super) fn comparable<'a>(scan: &'a Scan, name: &str) -> Translation<(&'a ColumnSchema, Holds)> {
    let column = addressable(scan, name)?;
    Holds::of(column).map_or_else(|| not_comparable(column), |holds| Ok((column, holds)))
}

/// The `$type` names of a column's own values.
pub(super) fn own_types(holds: Holds) -> &'static [&'static str] {
    match holds {
        Holds::Int | Holds::Long => &["int", "long"],
        Holds::Double => &["int", "long", "double"],
        Holds::Decimal => &["int", "long", "decimal"],
        Holds::String => &["string"],
        Holds::ObjectId => &["objectId"],
        Holds::Bool => &["bool"],
        Holds::Date => &["date"],
    }
}

pub(super) fn conjunct(scan: &Scan, filter: &Filter) -> Translation<Document> {
    let mut choices = vec![when(scan, filter, true)?];
    for name in filter.compared_columns() {
        let (_, holds) = comparable(scan, name)?;
        let others: Vec<&str> = TYPES.into_iter().filter(|name| !own_types(holds).contains(name)).collect();
        choices.push(doc! { name: { "$type": others } });
        if matches!(holds, Holds::Double | Holds::Decimal) {
            choices.push(doc! { name: f64::NAN });
        } else if holds == Holds::String && may_pass_an_array(filter) {
            choices.push(doc! { name: { "$type": "array" } });
        }
    }
    Ok(any(choices))
}

/// Among strings an array is read as its JSON text, which begins with a bracket.
fn may_pass_an_array(filter: &Filter) -> bool {
    let is_like_one = |value: &Value| matches!(value, Value::Text(text) if text.starts_with('['));
    match filter {
        Filter::Compare { op: Comparison::Eq, value, .. } => is_like_one(value),
        Filter::In { values, .. } => values.iter().any(is_like_one),
        Filter::Like { pattern, .. } => pattern.starts_with(['[', '%', '_']),
        Filter::And(parts) | Filter::Or(parts) => parts.iter().any(may_pass_an_array),
        _ => true,
    }
}

pub(super) fn all(mut parts: Vec<Document>) -> Document {
    if parts.len() > 1 {
        doc! { "$and": parts }
    } else {
        parts.pop().unwrap_or_default()
    }
}

fn any(mut parts: Vec<Document>) -> Document {
    if parts.len() > 1 {
        doc! { "$or": parts }
    } else {
        parts.pop().unwrap_or_else(never)
    }
}

fn never() -> Document {
    doc! { "$expr": false }
}

/// Matches the documents for which `filter` is `truth`, which leaves out those for which it is null.
fn when(scan: &Scan, filter: &Filter, truth: bool) -> Translation<Document> {
    let each =
        |parts: &[Filter]| parts.iter().map(|part| when(scan, part, truth)).collect::<Translation<_>>();
    Ok(match filter {
        Filter::Compare { column, op, value } => {
            match (if truth { *op } else { op.negated() }, literal(scan, column, value)?) {
                (_, Bson::Null) => never(),
                (Comparison::Eq, value) => doc! { column: { "$eq": value } },
                (Comparison::NotEq, value) => doc! { column: { "$nin": [value, Bson::Null] } },
                (Comparison::Lt, value) => doc! { column: { "$lt": value } },
                (Comparison::LtEq, value) => doc! { column: { "$lte": value } },
                (Comparison::Gt, value) => doc! { column: { "$gt": value } },
                (Comparison::GtEq, value) => doc! { column: { "$gte": value } },
            }
        }
        Filter::In { values, .. } if values.is_empty() && truth => never(),
        Filter::In { values, .. } if values.is_empty() => Document::new(),
        Filter::In { column, values } => {
            let mut values =
                values.iter().map(|value| literal(scan, column, value)).collect::<Translation<Vec<_>>>()?;
            let has_null = values.contains(&Bson::Null);
            values.retain(|value| *value != Bson::Null);
            match (truth, has_null) {
                (true, _) => doc! { column: { "$in": values } },
                (false, true) => never(),
                (false, false) => doc! { column: { "$nin": values, "$ne": Bson::Null } },
            }
        }
        Filter::IsNull { .. } if !truth => doc! { "$nor": [when(scan, filter, true)?] },
        // An array with a null in it equals null too.
        Filter::IsNull { column } => {
            doc! { &addressable(scan, column)?.name: { "$eq": Bson::Null, "$not": { "$type": "array" } } }
        }
        Filter::Like { column, pattern } => {
            if comparable(scan, column)?.1 != Holds::String || pattern.contains('\0') {
                return Err(format!("`{column}` is not plain text"));
            }
            let like = doc! { "$regex": regex(pattern)?, "$options": "s" };
            if truth {
                doc! { column: like }
            } else {
                doc! { column: { "$not": like, "$ne": Bson::Null } }
            }
        }
        Filter::MadeOf { .. } if !truth => return Err("a search for words is not negated".to_owned()),
        Filter::MadeOf { column, fields, words } => made_of(addressable(scan, column)?, fields, words)?,
        Filter::NormalizedIn { .. } => return Err("MongoDB runs no SQL".to_owned()),
        Filter::Not(inner) => when(scan, inner, !truth)?,
        Filter::And(parts) if truth => all(each(parts)?),
        Filter::Or(parts) if !truth => all(each(parts)?),
        Filter::And(parts) | Filter::Or(parts) => any(each(parts)?),
    })
}

/// A pattern also meets the items of an array. Ids and stray numbers are read as text, and no pattern meets them.
fn made_of(column: &ColumnSchema, fields: &[String], words: &Words) -> Translation<Document> {
    holds_text_lists(column, fields)?;
    if let Some(field) = fields.iter().find(|field| !is_addressable(field)) {
        return Err(format!("a pipeline cannot name `{field}`"));
    }
    let path = [std::slice::from_ref(&column.name), fields].concat().join(".");
    let ids = words.iter().filter_map(|word| ObjectId::parse_str(word).ok()).map(Bson::from);
    let numbers = words.iter().filter_map(|word| word.parse().ok()).map(Bson::Int64);
    let others: Vec<Bson> = ids.chain(numbers).collect();
    Ok(any(vec![doc! { &path: { "$regex": words.pattern() } }, doc! { &path: { "$in": others } }]))
}

fn literal(scan: &Scan, name: &str, value: &Value) -> Translation<Bson> {
    let (column, holds) = comparable(scan, name)?;
    let literal = match operand(column, value)? {
        Value::Null => Some(Bson::Null),
        Value::Boolean(flag) => Some(flag.into()),
        Value::Integer(number) => Some(number.into()),
        Value::Double(number) => Some(number.into()),
        Value::Decimal(digits) => digits.parse::<Decimal128>().ok().map(Bson::from),
        Value::Text(text) if holds == Holds::ObjectId => {
            ObjectId::parse_str(&text).ok().filter(|id| id.to_hex() == text).map(Bson::from)
        }
        Value::Text(text) => Some(text.into()),
        Value::TimestampTz(time) if time.timestamp_micros() % 1_000 == 0 => {
            Some(DateTime::from_millis(time.timestamp_millis()).into())
        }
        _ => None,
    };
    literal.ok_or_else(|| format!("MongoDB has no such value for `{name}` ({})", column.native_type))
}

fn regex(pattern: &str) -> Translation<String> {
    if pattern.matches('%').count() > MOST_WILDCARDS || pattern.len() > 1_000 {
        return Err("the pattern could be slow as a regular expression".to_owned());
    }
    let (body, end) = pattern.strip_suffix('%').map_or((pattern, "\\z"), |body| (body, ""));
    let body = body.chars().map(|letter| match letter {
        '%' => ".*".to_owned(),
        '_' => ".".to_owned(),
        _ if letter.is_ascii_punctuation() => format!("\\{letter}"),
        _ => letter.to_string(),
    });
    Ok(format!("^{}{end}", body.collect::<String>()))
}
