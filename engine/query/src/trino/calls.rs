//! Functions, aggregates and windows in Trino's SQL.

use std::collections::HashMap;
use std::sync::LazyLock;

use itertools::Itertools;
use quern_config::PluginUse;
use quern_core::names::quote_text;
use quern_core::{Result, Value};
use quern_host::Dialect;

use super::{Writer, untranslatable};
use crate::syntax::{Boundary, Exclusion, Expr, Order, Window, literal};

static TEMPLATES: LazyLock<HashMap<(&str, usize), &str>> = LazyLock::new(|| {
    let lines = include_str!("functions.txt").lines().filter(|line| !line.starts_with('#'));
    let entries = lines.filter_map(|line| line.splitn(3, ' ').collect_tuple());
    entries.filter_map(|(name, arguments, sql)| Some(((name, arguments.parse().ok()?), sql))).collect()
});

/// A template may repeat an argument, so nested calls can grow without end.
const LONGEST_CALL: usize = 1 << 20;
const DATE_PARTS: [&str; 6] = ["year", "quarter", "month", "day", "hour", "minute"];

impl Writer<'_> {
    /// `orders` and `filter` are those of an aggregate's arguments.
    pub(super) fn call(&self, call: &Expr, orders: &[Order], filter: Option<&Expr>) -> Result<String> {
        let (name, nodes) = (call.function(), call.arguments());
        let is_named =
            call.signature().is_some_and(|(_, arguments, _)| arguments.iter().any(|it| !it.name.is_empty()));
        if is_named || !orders.is_empty() {
            return Err(untranslatable(format_args!("this form of `{name}`")));
        }
        let arguments: Vec<String> = nodes.iter().map(|argument| self.expression(argument)).try_collect()?;
        let mut sql = match TEMPLATES.get(&(name.as_str(), arguments.len())) {
            Some(template) => fill(template, &arguments, call.is_distinct()),
            None => self.special_call(&name, &nodes, &arguments)?,
        };
        if sql.len() > LONGEST_CALL {
            return Err(untranslatable("an expression that is nested this deeply"));
        }
        if let Some(filter) = filter {
            sql += &format!(" FILTER (WHERE {})", self.expression(filter)?);
        }
        Ok(sql)
    }

    /// Quern's plugins, and the functions that agree only for some constant arguments.
    fn special_call(&self, name: &str, nodes: &[&Expr], arguments: &[String]) -> Result<String> {
        let text = |at: usize| literal::text(nodes[at]);
        let is_positive = |node: &&Expr| matches!(literal::value(node), Some(Value::Integer(1..)));
        let translated = match (name, arguments) {
            ("substr" | "substring", [_, _] | [_, _, _]) if nodes[1..].iter().all(is_positive) => {
                Some(format!("substr({})", arguments.join(", ")))
            }
            ("left", [whole, count]) if is_positive(&nodes[1]) => {
                Some(format!("substr({whole}, 1, {count})"))
            }
            ("split_part", [whole, mark, at]) if is_positive(&nodes[2]) => {
                Some(format!("if({whole} IS NOT NULL, coalesce(split_part({whole}, {mark}, {at}), ''))"))
            }
            ("concat", _) => Some(format!(
                "concat('', {})",
                arguments.iter().map(|part| format!("coalesce({part}, '')")).join(", ")
            )),
            ("date_part", [_, time]) => {
                let part = text(0).map(str::to_lowercase).filter(|part| DATE_PARTS.contains(&part.as_str()));
                part.map(|part| format!("{part}({time})"))
            }
            ("strftime", [time, _]) => {
                text(1).and_then(date_format).map(|format| format!("date_format({time}, {format})"))
            }
            (_, [key]) if name.starts_with("quern_plugin_") => return self.normalized(name, key),
            (_, [key, mark]) if name.starts_with("quern_plugin_") => {
                Some(format!("coalesce({}, concat({mark}, {key}))", self.normalized(name, key)?))
            }
            _ => None,
        };
        translated.ok_or_else(|| untranslatable(format_args!("`{name}` with these arguments")))
    }

    fn normalized(&self, function: &str, key: &str) -> Result<String> {
        let uses = self.statement.functions.normalizers_of(function);
        let uses = uses.ok_or_else(|| untranslatable("an extractor"))?;
        let form = |using: &PluginUse, key: &str| {
            let form = self.statement.job.dataset.plugins().sql_form(using, Dialect::Trino, key)?;
            let what = format_args!("the normaliser `{}`, which has no SQL form for it", using.plugin);
            form.ok_or_else(|| untranslatable(what))
        };
        // A form repeats its key, so each after the first takes it through a lambda.
        uses.iter().enumerate().try_fold(key.to_owned(), |key, (at, using)| match at {
            0 => form(using, &key),
            _ => Ok(format!("transform(ARRAY[{key}], quern_key -> {})[1]", form(using, "quern_key")?)),
        })
    }

    pub(super) fn window(&self, call: &Expr, window: &Window) -> Result<String> {
        if window.exclude_clause != Exclusion::NoOther || window.filter_expr.is_some() {
            return Err(untranslatable("a window with EXCLUDE or FILTER"));
        }
        let mut clauses = Vec::new();
        if !window.partitions.is_empty() {
            clauses.push(format!("PARTITION BY {}", self.list(&window.partitions)?));
        }
        if !window.orders.is_empty() {
            clauses.push(self.order_by(&window.orders, |key| self.expression(key))?);
        }
        if (window.start, window.end) != (Boundary::UnboundedPreceding, Boundary::CurrentRowRange) {
            let ((start, unit), (end, end_unit)) =
                (self.bound(window.start, &window.start_expr)?, self.bound(window.end, &window.end_expr)?);
            clauses.push(format!("{} BETWEEN {start} AND {end}", unit.or(end_unit).unwrap_or("ROWS")));
        }
        let nulls = if window.ignore_nulls { " IGNORE NULLS" } else { "" };
        Ok(format!("{}{nulls} OVER ({})", self.call(call, &window.arg_orders, None)?, clauses.join(" ")))
    }

    /// One end of a frame, and its unit unless that is rows or any.
    fn bound(&self, kind: Boundary, distance: &Option<Expr>) -> Result<(String, Option<&str>)> {
        let (side, unit) = match kind {
            Boundary::UnboundedPreceding => ("UNBOUNDED PRECEDING", None),
            Boundary::UnboundedFollowing => ("UNBOUNDED FOLLOWING", None),
            Boundary::CurrentRowRows => ("CURRENT ROW", None),
            Boundary::CurrentRowRange => ("CURRENT ROW", Some("RANGE")),
            Boundary::CurrentRowGroups => ("CURRENT ROW", Some("GROUPS")),
            Boundary::ExprPrecedingRows => (" PRECEDING", None),
            Boundary::ExprPrecedingRange => (" PRECEDING", Some("RANGE")),
            Boundary::ExprPrecedingGroups => (" PRECEDING", Some("GROUPS")),
            Boundary::ExprFollowingRows => (" FOLLOWING", None),
            Boundary::ExprFollowingRange => (" FOLLOWING", Some("RANGE")),
            Boundary::ExprFollowingGroups => (" FOLLOWING", Some("GROUPS")),
        };
        Ok((self.list(distance.as_slice())? + side, unit))
    }
}

/// In one pass, so that an argument which holds `{1}` stays as it is.
fn fill(template: &str, arguments: &[String], is_distinct: bool) -> String {
    let mut pieces = template.split('{');
    let mut sql = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        match piece.as_bytes() {
            [b'd', b'}', ..] => sql.extend([if is_distinct { "DISTINCT " } else { "" }, &piece[2..]]),
            [digit @ b'0'..=b'9', b'}', ..] => {
                sql.extend([&arguments[usize::from(digit - b'0')], &piece[2..]])
            }
            _ => sql.extend(["{", piece]),
        }
    }
    sql
}

fn date_format(format: &str) -> Option<String> {
    let mut pieces = format.split('%');
    let mut translated = pieces.next()?.to_owned();
    for piece in pieces {
        let code = match piece.chars().next()? {
            same @ ('Y' | 'm' | 'd' | 'H' | 'S') => same,
            'M' => 'i',
            _ => return None,
        };
        translated += &format!("%{code}{}", &piece[1..]);
    }
    Some(quote_text(&translated))
}
