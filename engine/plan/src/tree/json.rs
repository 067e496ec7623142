//! The JSON of an expression, which traces, suites, `typed_plan` and stored conversations all hold.
//!
//! An operator is an object with its name as the one key. The links of a chain instead add their keys
//! to their operand's object, as in `{"aggregate": "avg", "column": "shop.rating"}`.

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::{Map, Value as Json, json};

use super::chain::Layer;
use super::operators::{
    Aggregate, AggregateCall, Bucket, Conversion, Expr, Filter, Filtered, NamedColumn, TableRow,
};
use crate::calendar::Period;

#[derive(Default, Deserialize)]
#[serde(default)]
struct ChainKeys {
    column: Option<String>,
    table: Option<String>,
    unit: Option<String>,
    period: Option<Period>,
    aggregate: Option<Aggregate>,
    filters: Vec<Filter>,
    all_groups: bool,
    divided_by: Option<Expr>,
    percent: bool,
    /// The operator that the chain starts from, if that is no column and no row.
    #[serde(flatten)]
    rest: Map<String, Json>,
}

impl<'de> Deserialize<'de> for Expr {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let mut keys = ChainKeys::deserialize(deserializer)?;
        keys.rest.retain(|key, value| key != "metric" || !value.is_null());
        let mut term = match (keys.column, keys.rest.keys().next()) {
            (column, Some(key)) if column.is_some() || keys.table.is_some() => {
                return Err(Error::custom(format!("`{key}` cannot go with `column` or `table`")));
            }
            (Some(name), _) => NamedColumn { name, table: keys.table }.into(),
            (None, None) => TableRow { table: keys.table }.into(),
            (None, Some(_)) => Self::deserialize(Json::Object(keys.rest)).map_err(Error::custom)?,
        };
        if let Some(unit) = keys.unit.filter(|_| term.takes_unit()) {
            term = Conversion { of: Box::new(term), unit }.into();
        }
        if let Some(period) = keys.period {
            term = Bucket { of: Box::new(term), period }.into();
        }
        if let Some(function) = keys.aggregate {
            term = AggregateCall { of: Box::new(term), function }.into();
        }
        if !keys.filters.is_empty() {
            term = Filtered { of: Box::new(term), filters: keys.filters }.into();
        }
        if keys.all_groups {
            term = term.over_all_groups();
        }
        Ok(match keys.divided_by {
            Some(divisor) => term.divided_by(divisor, keys.percent),
            None => term,
        })
    }
}

impl Serialize for Expr {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        keys(self, None).map_err(serde::ser::Error::custom)?.serialize(serializer)
    }
}

/// A link that is out of the chain's order goes by its name.
fn keys(term: &Expr, outer: Option<Layer>) -> serde_json::Result<Map<String, Json>> {
    let by_name = || Map::deserialize(Expr::serialize(term, serde_json::value::Serializer)?);
    let own = match term {
        _ if term.link().zip(outer).is_some_and(|((layer, _), outer)| layer >= outer) => return by_name(),
        Expr::NamedColumn(it) => json!({ "column": it.name, "table": it.table }),
        Expr::TableRow(it) => json!({ "table": it.table }),
        Expr::Conversion(it) => json!({ "unit": it.unit }),
        Expr::Bucket(it) => json!({ "period": it.period }),
        Expr::AggregateCall(it) => json!({ "aggregate": it.function }),
        Expr::Filtered(it) => json!({ "filters": it.filters }),
        Expr::Whole(_) => json!({ "all_groups": true }),
        Expr::Quotient(it) => json!({ "divided_by": it.divisor, "percent": it.percent }),
        _ => return by_name(),
    };
    let mut all = Map::deserialize(own)?;
    all.retain(|_, value| !matches!(value, Json::Null | Json::Bool(false)));
    if let Some((layer, of)) = term.link() {
        all.extend(keys(of, Some(layer))?);
    }
    Ok(all)
}
