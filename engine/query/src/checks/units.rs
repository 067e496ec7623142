//! `unit_mismatch`, for an aggregate over a column whose unit is given row by row.
//!
//! Units that are declared for whole columns need no data, and the binder checks them.

use itertools::Itertools;
use quern_core::{Check, CheckName, Outcome, Result};

use super::observer::{aggregate, carry_up, is_not_null, observe};
use super::{or_unmeasured, quoted};
use crate::bind::facts::UnitMix;
use crate::read::views::all_name;
use crate::statement::Statement;
use crate::syntax::build;

const SEPARATOR: &str = "\u{1f}";
const MOST_UNITS_TRIED: usize = 10;

pub(super) fn check(statement: &Statement) -> Result<Vec<Check>> {
    let mut checks = Vec::new();
    for mix in statement
        .facts
        .unit_mixes
        .iter()
        .unique_by(|mix| (mix.select, &mix.measure, mix.filter.to_string(), mix.argument.to_string()))
    {
        let measured = measure(mix, statement).map(|check| vec![check]);
        checks.extend(or_unmeasured(
            CheckName::UnitMismatch,
            statement.facts.column(&mix.measure),
            measured,
        )?);
    }
    Ok(checks)
}

fn measure(mix: &UnitMix, statement: &Statement) -> Result<Check> {
    let (facts, scan) = (&statement.facts, mix.unit.scan);
    let (measure, unit) = (facts.field(&mix.measure), facts.field(&mix.unit));
    let column = facts.column(&mix.measure);
    let pass = Check::new(
        CheckName::UnitMismatch,
        Outcome::Pass,
        format!("{column} is combined within one unit at a time"),
    );
    let units =
        statement.workspace.row(&format!("SELECT count(DISTINCT {}) FROM {}", unit.sql(), all_name(scan)))?;
    if units.count(0) < 2 {
        return Ok(pass);
    }
    let mut tree = statement.tree.clone();
    let units = carry_up(&mut tree, &mix.path, &unit.name, facts)?;
    let conditions = [mix.filter.clone(), is_not_null(mix.argument.clone())];
    let measures = [
        aggregate("count", vec![units.clone()], true, &conditions),
        build::integer(1),
        aggregate("string_agg", vec![units, build::text(SEPARATOR)], true, &conditions),
    ];
    let groups = observe(tree, mix.select, measures, statement)?;
    let mut groups =
        groups.iter().map(|group| group.note.split(SEPARATOR).map(str::to_owned).sorted().collect_vec());
    let (functions, is_sure) =
        (&statement.functions, facts.scans[scan].input.named_unit_field(mix.measure.field).is_some());
    let differ = |one: &str, other: &str| {
        !functions.is_same_unit(one, other) && (is_sure || functions.can_convert(one, other))
    };
    let is_mixed = |units: &Vec<String>| {
        let firsts = units.iter().take(if is_sure { 1 } else { MOST_UNITS_TRIED });
        firsts.cartesian_product(units).any(|(one, other)| differ(one, other))
    };
    let Some(units) = groups.find(is_mixed) else { return Ok(pass) };
    Ok(Check::new(
        CheckName::UnitMismatch,
        Outcome::Fail,
        format!("values of {column} in {} are combined unconverted", quoted(&units)),
    )
    .with_hint(format!(
        "group by {1}, or aggregate convert_unit({0}, {1}, '{2}')",
        measure.name, unit.name, units[0]
    ))
    .with_fact("columns", vec![column.to_string()])
    .with_fact("units", units))
}
