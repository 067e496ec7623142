//! Follows which values are instants, and makes DuckDB's functions of them mean the same in every zone.

use quern_core::{DataType, Result};

use super::Binder;
use super::expression::{COUNTING, PICKING};
use super::lineage::Lineage;
use crate::syntax::{Expr, ExprKind, TypeName, literal, same_name};

/// They give an instant, whatever the zone.
pub(crate) const GIVING_INSTANTS: [&str; 6] =
    ["ago", "current_timestamp", "get_current_timestamp", "now", "to_timestamp", "transaction_timestamp"];
const WITHIN_AN_HOUR: [&str; 5] = ["hour", "minute", "second", "millisecond", "microsecond"];

pub(super) fn is_instant_type(target: &TypeName) -> bool {
    ["timestamptz", "timestamp with time zone"].iter().any(|name| same_name(name, &target.type_name))
}

fn is_instant(value: &Lineage) -> bool {
    value.data_type == Some(DataType::TimestampTz)
}

fn is_interval(value: &Expr) -> bool {
    let name = value.function();
    (name.starts_with("to_") && name != "to_timestamp")
        || value.cast_type().is_some_and(|target| same_name(&target.type_name, "interval"))
}

impl Binder<'_> {
    /// Says whether the result is an instant. It may rename the function to a macro of `instants.sql`.
    pub(super) fn follow_instants(
        &mut self,
        expression: &mut Expr,
        operands: &[Lineage],
        compares: bool,
    ) -> Result<bool> {
        let (name, instants) = (expression.function(), operands.iter().filter(|it| is_instant(it)).count());
        let (name, arguments) = (name.as_str(), expression.arguments());
        self.facts.computes_with_instants |= match expression.kind {
            _ if compares => (1..operands.len()).contains(&instants),
            ExprKind::Cast { .. } | ExprKind::Function(_) => {
                instants > 0 && !PICKING.contains(&name) && !COUNTING.contains(&name)
            }
            _ => false,
        };
        let is_short = |unit: &str| WITHIN_AN_HOUR.contains(&unit.to_lowercase().trim_end_matches('s'));
        let casts_to_instant = expression.cast_type().is_some_and(is_instant_type);
        let (replacement, gives_instant) = match (name, &arguments[..]) {
            _ if instants == 0 => (None, GIVING_INSTANTS.contains(&name) || casts_to_instant),
            ("+", _) => (None, true),
            ("-", [_, right]) if is_interval(right) => (None, true),
            ("-", [_, _]) => (Some("quern_instant_minus"), false),
            ("date_trunc" | "datetrunc", [unit, _]) => {
                (literal::text(unit).is_some_and(is_short).then_some("quern_instant_trunc"), true)
            }
            ("time_bucket", [_, _, zone]) if literal::text(zone).is_some() => (None, true),
            ("time_bucket", _) => (Some("quern_instant_bucket"), true),
            _ => (None, casts_to_instant),
        };
        if let Some(replacement) = replacement {
            self.workspace.execute(include_str!("instants.sql"))?;
            expression.redirect(replacement, |_| {});
        }
        Ok(gives_instant)
    }
}
