//! Functions, aggregates and windows in Trino's SQL.

use std::collections::HashMap;
use std::sync::LazyLock;

use itertools::Itertools;
use quern_config::PluginUse;
use quern_core::names::quote_text;
use quern_core::{Result, Value};
use quern_host::Dialect;

use super::{Writer, untranslatable};
use crate::syntax::{Node, Syntax, literal};

static TEMPLATES: LazyLock<HashMap<(&str, usize), &str>> = LazyLock::new(|| {
    let lines = include_str!("functions.txt").lines().filter(|line| !line.starts_with('#'));
    let entries = lines.filter_map(|line| line.splitn(3, ' ').collect_tuple());
    entries.filter_map(|(name, arguments, sql)| Some(((name, arguments.parse().ok()?), sql))).collect()
});

/// A template may repeat an argument, so nested calls can grow without end.
const LONGEST_CALL: usize = 1 << 20;
const DATE_PARTS: [&str; 6] = ["year", "quarter", "month", "day", "hour", "minute"];

impl Writer<'_> {
    pub(super) fn call(&self, call: &Node) -> Result<String> {
        let (name, nodes) = (call.function(), call.arguments());
        let is_named = call.items("arguments").iter().any(|argument| !argument.text("name").is_empty());
        let is_method = call["qualified_name"].items("path").len() > 1;
        if is_named
            || is_method
            || !call["order_bys"].items("orders").is_empty()
            || !call.items("arg_orders").is_empty()
        {
            return Err(untranslatable(format_args!("this form of `{name}`")));
        }
        let arguments: Vec<String> = nodes.iter().map(|argument| self.expression(argument)).try_collect()?;
        let mut sql = match TEMPLATES.get(&(name.as_str(), arguments.len())) {
            Some(template) => fill(template, &arguments, call["distinct"] == true),
            None => self.special_call(&name, &nodes, &arguments)?,
        };
        if sql.len() > LONGEST_CALL {
            return Err(untranslatable("an expression that is nested this deeply"));
        }
        if !call["filter"].is_null() {
            sql += &format!(" FILTER (WHERE {})", self.expression(&call["filter"])?);
        }
        Ok(sql)
    }

    /// Quern's plugins, and the functions that agree only for some constant arguments.
    fn special_call(&self, name: &str, nodes: &[&Node], arguments: &[String]) -> Result<String> {
        let text = |at: usize| literal::text(nodes[at]);
        let is_positive = |node: &&Node| matches!(literal::value(node), Some(Value::Integer(1..)));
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
            form.ok_or_else(|| {
                untranslatable(format_args!(
                    "the normaliser `{}`, which has no SQL form for it",
                    using.plugin
                ))
            })
        };
        // A form repeats its key, so each after the first takes it through a lambda.
        uses.iter().enumerate().try_fold(key.to_owned(), |key, (at, using)| match at {
            0 => form(using, &key),
            _ => Ok(format!("transform(ARRAY[{key}], quern_key -> {})[1]", form(using, "quern_key")?)),
        })
    }

    pub(super) fn window(&self, window: &Node) -> Result<String> {
        if window.text("exclude_clause") != "NO_OTHER" || !window["filter_expr"].is_null() {
            return Err(untranslatable("a window with EXCLUDE or FILTER"));
        }
        let mut clauses = Vec::new();
        if !window.items("partitions").is_empty() {
            clauses.push(format!("PARTITION BY {}", self.list(window.items("partitions"))?));
        }
        if !window.items("orders").is_empty() {
            clauses.push(self.order_by(window.items("orders"), |key| self.expression(key))?);
        }
        let (start, end) = (window.text("start"), window.text("end"));
        if (start, end) != ("UNBOUNDED_PRECEDING", "CURRENT_ROW_RANGE") {
            let unit =
                ["RANGE", "GROUPS"].into_iter().find(|unit| start.ends_with(unit) || end.ends_with(unit));
            let (start, end) =
                (self.bound(start, &window["start_expr"])?, self.bound(end, &window["end_expr"])?);
            clauses.push(format!("{} BETWEEN {start} AND {end}", unit.unwrap_or("ROWS")));
        }
        let nulls = if window["ignore_nulls"] == true { " IGNORE NULLS" } else { "" };
        Ok(format!("{}{nulls} OVER ({})", self.call(window)?, clauses.join(" ")))
    }

    fn bound(&self, kind: &str, distance: &Node) -> Result<String> {
        Ok(match kind.split('_').collect_vec()[..] {
            ["EXPR", side, _] => format!("{} {side}", self.expression(distance)?),
            ["CURRENT", ..] => "CURRENT ROW".to_owned(),
            _ => kind.replace('_', " "),
        })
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
