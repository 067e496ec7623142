//! An aggregate that the dataset defines, by its name.

use quern_core::{Error, ErrorCode};
use serde::{Deserialize, Serialize};

use crate::error::Result;
use crate::fragment::Piece;
use crate::tree::operator::{Call, CallPart, Lookup, Operator, Writer};
use crate::tree::wording::Wording;
use crate::tree::wording::names::Number;

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Metric(pub String);

impl Operator for Metric {
    fn sql(&self, writer: &mut dyn Writer) -> Result<String> {
        let (Self(name), Lookup { schema, anchor }) = (self, writer.lookup());
        let metric = schema.definition(&schema.metrics, "metric", name)?;
        let whole = schema.grain(&metric.tables()).unwrap_or(anchor);
        let parts = metric.0.into_iter().map(|piece| match piece {
            Piece::Sql(sql) => Ok(sql),
            Piece::Aggregate(call) => writer.aggregate(Call {
                table: schema.grain(&call.tables()).unwrap_or(whole),
                is_count: matches!(call.0.first(), Some(Piece::Sql(name)) if name.eq_ignore_ascii_case("count")),
                is_average: false,
                parts: vec![CallPart::Defined(call)],
            }),
            Piece::Column(_) => {
                let error = Error::new(ErrorCode::InvalidConfig, format!("the metric `{name}` is no aggregate"));
                Err(error.with_hint("put each of its columns inside sum, count, avg, min or max").into())
            }
        });
        Ok(format!("({})", parts.collect::<Result<String>>()?))
    }

    fn words(&self, wording: Wording) -> String {
        let table = wording.grain(&self.clone().into());
        let rows = wording.rows(table, Number::Many);
        // Its table goes without saying, but not the way there.
        if rows == wording.lookup.schema.noun(table, Number::Many) {
            self.0.clone()
        } else {
            format!("{} of {rows}", self.0)
        }
    }

    fn names(&self) -> Vec<&str> {
        vec![&self.0]
    }

    fn is_measure(&self) -> bool {
        true
    }
}
