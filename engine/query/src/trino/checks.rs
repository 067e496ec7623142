//! The checks that look at the data, measured by Trino so that no table has to come to Quern.

use std::collections::BTreeSet;

use itertools::Itertools;
use quern_core::names::quote_text;
use quern_core::{Check, CheckName, Outcome, Result, Value};

use super::Writer;
use crate::bind::facts::{Equality, FIELD_NOTE, KeyMatch, KeySide, SCAN_NOTE, ValueTest};
use crate::bind::grain::keeps_grain;
use crate::checks::is_own_fault;
use crate::functions::keys::compared;
use crate::syntax::{Node, Syntax, build};

impl Writer<'_> {
    pub(super) fn checks(&self) -> Result<Vec<Check>> {
        let facts = &self.statement.facts;
        let mut checks = Vec::new();
        for pair in facts.matches.iter().filter(|pair| pair.joins || pair.route.is_some()) {
            checks.extend(or_unmeasured(CheckName::JoinMatch, self.join_checks(pair))?);
        }
        for test in facts.value_tests.iter().filter(|test| test.selects_rows) {
            checks.extend(or_unmeasured(CheckName::UnknownValue, self.value_checks(test))?);
        }
        for sum in &facts.sums {
            let cleared =
                keeps_grain(sum, facts, &mut |scan, keys| self.is_unique(scan, keys)).map(|is_cleared| {
                    let detail =
                        format!("{} may count a row more than once, because a join key repeats", sum.text);
                    let check = Check::new(CheckName::FanOut, Outcome::Warn, detail)
                        .with_hint("aggregate before the join");
                    Vec::from_iter((!is_cleared).then_some(check))
                });
            checks.extend(or_unmeasured(CheckName::FanOut, cleared)?);
        }
        for mix in &facts.unit_mixes {
            let detail = format!("the units of {} are not compared on Trino", facts.column(&mix.measure));
            checks.push(
                Check::new(CheckName::UnitMismatch, Outcome::Warn, detail).with_hint("group by the unit"),
            );
        }
        Ok(checks)
    }

    /// An expression over bare field names, and the table that has those fields.
    fn over_table(&self, scan: usize, expression: &Node) -> Result<(String, String)> {
        let input = &self.statement.facts.scans[scan].input;
        let mut noted = expression.clone();
        noted.visit_mut(&mut |node| {
            if let Some(field) = node.names("column_names").first().and_then(|name| input.field_named(name)) {
                (node[SCAN_NOTE], node[FIELD_NOTE]) = (scan.into(), field.into());
            }
        });
        Ok((self.expression(&noted)?, self.stored_table(scan, &input.fields_in(expression))?))
    }

    /// The side's value, the key made of a column `value` that holds it, and its table.
    fn key_side(&self, side: &KeySide) -> Result<(String, String, String)> {
        let formula = (*side.formula.node).clone();
        let value = if side.call.is_some() { build::cast(formula, "VARCHAR") } else { formula };
        let (value, table) = self.over_table(side.origin.scan, &value)?;
        Ok((value, self.expression(&compared(side.call.as_ref(), build::column(&["value"])))?, table))
    }

    fn join_checks(&self, pair: &KeyMatch) -> Result<Vec<Check>> {
        let facts = &self.statement.facts;
        let first_refers = pair.route.as_ref().and_then(|route| route.first_refers);
        let [from, to] = [first_refers == Some(false), first_refers != Some(false)]
            .map(|second| &pair.sides[usize::from(second)]);
        let ((from_value, from_key, from_table), (to_value, to_key, to_table)) =
            (self.key_side(from)?, self.key_side(to)?);
        let row = self.rows(&format!(
            include_str!("overlap.sql"),
            from_value = from_value,
            from_key = from_key,
            from = from_table,
            to_value = to_value,
            to_key = to_key,
            to = to_table,
        ))?;
        let row = row.concat();
        let count = |at: usize| if let Value::Integer(count) = row[at] { count } else { 0 };
        let (keys, matched, collisions) = (count(0), count(1), count(3));
        let [from_title, to_title] = [from, to].map(|side| facts.column(&side.origin));

        // With no link to say which side refers, only a join that matches nothing is sure to be wrong.
        let least = if first_refers.is_some() {
            self.statement.job.engine.thresholds.min_join_match
        } else {
            f64::MIN_POSITIVE
        };
        let detail = format!("{matched} of {keys} keys in {from_title} have a partner in {to_title}");
        let mut checks = vec![if matched == keys {
            Check::new(CheckName::JoinMatch, Outcome::Pass, detail)
        } else {
            let outcome = if (matched as f64) < least * keys as f64 { Outcome::Fail } else { Outcome::Warn };
            Check::new(CheckName::JoinMatch, outcome, format!("{detail}; none for '{}'", row[2])).with_hint(
                "an inner join leaves those rows out; check the link, or use a LEFT JOIN to keep them",
            )
        }];
        if let Some(call) = to.call.as_ref().filter(|_| first_refers.is_some()) {
            let normalizer = call.chain.title();
            checks.push(match collisions {
                0 => Check::new(
                    CheckName::KeyCollision,
                    Outcome::Pass,
                    format!("{normalizer} keeps the keys of {to_title} apart"),
                ),
                _ => Check::new(
                    CheckName::KeyCollision,
                    Outcome::Fail,
                    format!("{normalizer} merges distinct keys of {to_title}"),
                )
                .with_hint("give the link a normaliser that keeps them apart"),
            });
        }
        Ok(checks)
    }

    fn value_checks(&self, test: &ValueTest) -> Result<Vec<Check>> {
        let (value, table) = self.over_table(test.origin.scan, &test.formula.node)?;
        let wanted = test.values.iter().map(|text| quote_text(text)).join(", ");
        let found =
            self.rows(&format!("SELECT DISTINCT {value} FROM {table} WHERE {value} IN ({wanted})"))?.concat();
        let found: BTreeSet<String> = found.iter().map(Value::to_string).collect();
        let column = self.statement.facts.column(&test.origin);
        let absent = test.values.iter().filter(|text| !found.contains(*text)).map(|text| {
            Check::new(
                CheckName::UnknownValue,
                Outcome::Fail,
                format!("{} is not a value of {column}", quote_text(text)),
            )
            .with_hint("check its spelling and letter case")
        });
        Ok(absent.collect())
    }

    fn is_unique(&self, scan: usize, keys: &[&Equality]) -> Result<bool> {
        let fields = &self.statement.facts.scans[scan].input.fields;
        let key = |key: &&Equality| {
            self.over_table(scan, &compared(key.call.as_ref(), build::column(&[&fields[key.column].name])))
        };
        let values: Vec<String> = keys.iter().map(|it| key(it).map(|(value, _)| value)).try_collect()?;
        let table = self.stored_table(scan, &keys.iter().map(|key| key.column).collect())?;
        let (present, values) =
            (values.iter().map(|value| format!("{value} IS NOT NULL")).join(" AND "), values.join(", "));
        Ok(self
            .rows(&format!(
                "SELECT 1 FROM {table} WHERE {present} GROUP BY {values} HAVING count(*) > 1 LIMIT 1"
            ))?
            .is_empty())
    }
}

fn or_unmeasured(name: CheckName, measured: Result<Vec<Check>>) -> Result<Vec<Check>> {
    match measured {
        Err(error) if is_own_fault(&error) || error.code == quern_core::ErrorCode::Unsupported => {
            Ok(vec![Check::new(
                name,
                Outcome::Warn,
                format!("this could not be checked on Trino: {}", error.message),
            )])
        }
        measured => measured,
    }
}
