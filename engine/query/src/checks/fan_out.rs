//! `fan_out`: a sum or an average that counts a row more than once through a join.
//!
//! Most sums are cleared by keys: the rows that they add up fix every other row of the join. For the
//! rest, the rows are numbered and each group's are counted.

use std::collections::HashMap;

use itertools::Itertools;
use quern_core::wording::counted;
use quern_core::{Check, CheckName, Outcome, Result};

use super::observer::{aggregate, carry_up, is_not_null, missing, observe};
use super::{is_own_fault, or_unmeasured};
use crate::bind::facts::{Equality, RELATION_NOTE, SUM_NOTE, Sum};
use crate::bind::grain::keeps_grain;
use crate::functions::keys::compared;
use crate::read::Reading;
use crate::read::views::all_name;
use crate::statement::Statement;
use crate::syntax::{Syntax, build};

pub(super) fn check(statement: &Statement, reading: &Reading) -> Result<Vec<Check>> {
    let facts = &statement.facts;
    let mut known = HashMap::new();
    let mut is_unique = |scan: usize, keys: &[&Equality]| {
        let asked = (
            scan,
            keys.iter()
                .map(|key| (key.column, key.call.as_ref().map(|it| it.chain.function.clone())))
                .collect_vec(),
        );
        if !known.contains_key(&asked) {
            known.insert(asked.clone(), is_unique_in_data(scan, keys, statement, reading)?);
        }
        Ok(known[&asked])
    };
    let mut checks = Vec::new();
    let is_over_a_join =
        |sum: &Sum| sum.rows.iter().flatten().any(|(select, _)| facts.selects[*select].is_joined());
    for (at, sum) in facts
        .sums
        .iter()
        .enumerate()
        .filter(|(_, sum)| is_over_a_join(sum))
        .unique_by(|(_, it)| (it.select, &it.text))
    {
        let text = statement.functions.as_written(&sum.text).replace("count_star()", "count(*)");
        let pass = Check::new(CheckName::FanOut, Outcome::Pass, format!("{text} counts each row once"));
        if keeps_grain(sum, facts, &mut is_unique)? {
            checks.push(pass);
        } else {
            let measured = measure(at, &text, statement).map(|failure| vec![failure.unwrap_or(pass)]);
            checks.extend(or_unmeasured(CheckName::FanOut, &text, measured)?);
        }
    }
    Ok(checks)
}

fn is_unique_in_data(
    scan: usize,
    keys: &[&Equality],
    statement: &Statement,
    reading: &Reading,
) -> Result<bool> {
    let (Some(read), workspace) = (statement.plan.read_of(scan), &statement.workspace) else {
        return Ok(false);
    };
    // A key that is not read any more was fixed by a filter that the store applied.
    let keys = keys.iter().filter(|key| read.fields.contains(&key.column)).collect_vec();
    if let [key] = keys[..]
        && reading.is_known_unique(scan, key.column, key.call.as_ref())
    {
        return Ok(true);
    }
    let fields = &statement.facts.scans[scan].input.fields;
    let value = |key: &&&Equality| compared(key.call.as_ref(), build::column(&[&fields[key.column].name]));
    let key = workspace.render_expression(&build::call(
        "hash",
        keys.iter().map(value).chain([build::integer(0)]).collect(),
    ))?;
    let conditions = reading.local_conditions(scan, workspace)?;
    match workspace
        .row(&format!("SELECT count(*), count(DISTINCT {key}) FROM {} WHERE {conditions}", all_name(scan)))
    {
        Ok(row) => Ok(row.count(0) == row.count(1)),
        Err(error) if is_own_fault(&error) => Ok(false),
        Err(error) => Err(error),
    }
}

fn measure(at: usize, text: &str, statement: &Statement) -> Result<Option<Check>> {
    let (facts, sum) = (&statement.facts, &statement.facts.sums[at]);
    if !sum.is_followed() {
        return Err(missing());
    }
    let mut tree = statement.tree.clone();
    let mut numbers = Vec::new();
    for (path_at, path) in sum.rows.iter().enumerate() {
        let name = format!("quern_row_{path_at}");

        let (_, table) = path.last().ok_or_else(missing)?;
        let table = tree.noted_mut(RELATION_NOTE, *table).ok_or_else(missing)?;
        let mut numbered =
            statement.workspace.template(&format!("SELECT *, row_number() OVER () AS {name}"))?;
        let alias = table.text("alias").to_owned();
        numbered["from_table"] = table.take();
        *table = build::subquery(numbered, &alias, &[]);
        numbers.push(carry_up(&mut tree, path, &name, facts)?);
    }
    let call = tree.noted_mut(SUM_NOTE, at).ok_or_else(missing)?;
    let value = call.arguments().first().map(|value| is_not_null((*value).clone()));
    let counts = [call["filter"].clone(), value.unwrap_or_default()];
    let is_real = build::conjunction("CONJUNCTION_OR", numbers.iter().cloned().map(is_not_null).collect());
    let conditions = [counts.as_slice(), &[is_real]].concat();
    let rows = aggregate("count", vec![build::call("row", numbers)], true, &conditions);
    let measures = [aggregate("count_star", Vec::new(), false, &conditions), rows, build::text("")];
    let Some(worst) =
        observe(tree, sum.select, measures, statement)?.into_iter().max_by_key(|it| it.found - it.allowed)
    else {
        return Ok(None);
    };
    let title = |(_, relation): &(usize, usize)| {
        let relation = &facts.relations[*relation];
        relation.scan.map_or(relation.alias.clone(), |scan| facts.scans[scan].input.table.name.to_string())
    };
    let tables = sum.rows.iter().filter_map(|path| path.last()).map(title).unique().collect_vec();
    let mut detail = format!("{text} counts rows of {} more than once through a join", tables.join(" and "));
    // Where a store has grouped the rows, what was counted here is groups.
    if !statement
        .plan
        .reads
        .iter()
        .any(|read| read.is_grouped() && facts.scans[read.scan].select == sum.select)
    {
        detail += &format!(": {} values from {}", worst.found, counted(worst.allowed.unsigned_abs(), "row"));
    }
    let hint = if statement.job.query.expected.counts_first_table {
        "a key repeats in a table that a link refers to: remove the repeats, or turn the link round"
    } else {
        "aggregate each table before the join, or test the other table with EXISTS instead of joining it"
    };
    let check = Check::new(CheckName::FanOut, Outcome::Fail, detail)
        .with_hint(hint)
        .with_fact("aggregate", text)
        .with_fact("tables", tables);
    Ok(Some(check))
}
