//! Entity resolution in SQL: `match_names(table.column, table.column)` and `name_similarity(a, b)`.

use std::sync::Arc;

use arrow::array::{Array, ArrayRef, AsArray, Float64Array, Int64Array, ListArray, StringArray, StructArray};
use arrow::buffer::OffsetBuffer;
use arrow::datatypes::{DataType as Arrow, Field, Float64Type};
use itertools::Itertools;
use quern_core::names::quote_identifier;
use quern_core::{DataType, Error, ErrorCode, Result};
use quern_sources::arrow_type;
use tokio_util::sync::CancellationToken;

use super::keys::text_list;
use super::similarity::{Index, Name};
use crate::ScalarFunction;
use crate::syntax::{Expr, FromItem, build};
use crate::workspace::{Workspace, cancelled};

pub(crate) const TABLE_FUNCTION: &str = "match_names";
pub(crate) const SCORE_FUNCTION: &str = "name_similarity";
pub(crate) const MATCHER: &str = "quern_match_names";
const DEFAULT_LEAST_SCORE: &str = "0.8";

/// The subquery that a call of [`TABLE_FUNCTION`] stands for.
pub(crate) fn expand(
    call: &Expr,
    alias: &str,
    columns: &[String],
    workspace: &Workspace,
) -> Result<FromItem> {
    let misused = || {
        Error::new(ErrorCode::QueryFailed, format!("`{TABLE_FUNCTION}` was given the wrong arguments"))
            .with_hint(format!(
                "write {TABLE_FUNCTION}(source.table.column, source.table.column [, least score])"
            ))
    };
    let side = |column: &Expr| {
        let mut parts = column.column_names().iter().map(|part| quote_identifier(part)).collect_vec();
        parts.pop().filter(|_| !parts.is_empty()).map(|column| (parts.join("."), column)).ok_or_else(misused)
    };
    let (left, right, least_score) = match call.arguments()[..] {
        [left, right] => (side(left)?, side(right)?, DEFAULT_LEAST_SCORE.to_owned()),
        [left, right, least] => (side(left)?, side(right)?, workspace.render_expression(least)?),
        _ => return Err(misused()),
    };
    let query = workspace.template(&format!(
        include_str!("matching.sql"),
        matcher = MATCHER,
        left_table = left.0,
        left_column = left.1,
        right_table = right.0,
        right_column = right.1,
        least_score = least_score,
    ))?;
    Ok(build::subquery(query, if alias.is_empty() { TABLE_FUNCTION } else { alias }, columns))
}

pub(crate) fn score() -> ScalarFunction {
    ScalarFunction::new(SCORE_FUNCTION, vec![vec![DataType::Text; 2]], DataType::Double, |arguments| {
        let pairs = arguments[0].as_string::<i32>().iter().zip(arguments[1].as_string::<i32>());
        let scores = pairs.map(|(a, b)| Some(Name::new(a?).similarity(&Name::new(b?))));
        Ok(Arc::new(scores.collect::<Float64Array>()))
    })
}

fn pair_type() -> DataType {
    let fields = [
        ("left_name", DataType::Text),
        ("right_name", DataType::Text),
        ("score", DataType::Double),
        ("rank", DataType::Integer),
    ];
    DataType::Struct(fields.map(|(name, data_type)| (name.to_owned(), data_type)).into())
}

/// From two lists of names to the list of their likely pairs.
pub(crate) fn matcher(stop: CancellationToken) -> ScalarFunction {
    let signatures = vec![vec![text_list(), text_list(), DataType::Double]];
    ScalarFunction::new(MATCHER, signatures, DataType::List(Box::new(pair_type())), move |arguments| {
        let (mut lefts, mut rights, mut scores, mut ranks) = (Vec::new(), Vec::new(), Vec::new(), Vec::new());
        let mut lengths = Vec::new();
        for (row, least) in arguments[2].as_primitive::<Float64Type>().iter().enumerate() {
            let [left, right] = [0, 1].map(|side| arguments[side].as_list::<i32>().value(row));
            let [left, right] =
                [&left, &right].map(|it| it.as_string::<i32>().iter().flatten().sorted().collect_vec());
            let (index, before) = (Index::new(&right), lefts.len());
            for name in left {
                if stop.is_cancelled() {
                    return Err(cancelled());
                }
                let matches = index.matches(name, least.unwrap_or(1.0));
                for (at, score) in &matches {
                    lefts.push(name.to_owned());
                    rights.push(right[*at].to_owned());
                    scores.push(*score);
                    ranks.push(1 + matches.iter().take_while(|(_, other)| other > score).count() as i64);
                }
            }
            lengths.push(lefts.len() - before);
        }
        let columns: Vec<ArrayRef> = vec![
            Arc::new(StringArray::from(lefts)),
            Arc::new(StringArray::from(rights)),
            Arc::new(Float64Array::from(scores)),
            Arc::new(Int64Array::from(ranks)),
        ];
        let Arrow::Struct(fields) = arrow_type(&pair_type()) else {
            return Err(Error::internal("a pair is no struct"));
        };
        let pairs = StructArray::new(fields, columns, None);
        let item = Arc::new(Field::new_list_field(pairs.data_type().clone(), true));
        Ok(Arc::new(ListArray::new(item, OffsetBuffer::from_lengths(lengths), Arc::new(pairs), None)))
    })
}
