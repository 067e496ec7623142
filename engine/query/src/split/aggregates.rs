//! Has a store aggregate a table before it is joined, or instead of sending its rows.
//!
//! The table is grouped by every column that the `SELECT` uses outside its aggregates. The rows of one
//! group then meet the same fate in every join and filter, so one row can stand for them all.

use quern_core::Value;
use quern_sources::{Aggregate, Arithmetic, Computed, Scan, Support};

use super::{Read, filters, is_inspected, mentioned_fields, plain_column};
use crate::bind::facts::Facts;
use crate::bind::grain::may_repeat_rows;
use crate::syntax::functions::{is_aggregate, is_grouped, is_volatile};
use crate::syntax::{Call, Expr, ExprKind, FromItem, QueryNode, Select, Tree, build, literal};

/// Repeating a row does not change them.
const IGNORING_REPEATS: [&str; 5] = ["min", "max", "any_value", "bool_and", "bool_or"];

/// The column of a table's view that holds one of its scan's aggregates.
pub(crate) fn partial_name(at: usize) -> String {
    format!("quern_partial_{at}")
}

pub(super) fn push(read: &mut Read, tree: &mut QueryNode, facts: &Facts) {
    let table = &facts.scans[read.scan];
    let (Some(source), Some(native)) = (table.input.remote(), &read.native) else { return };
    let Some(select) = tree.select_mut(table.select) else { return };
    let counts_rows = |node: &Expr| matches!(&node.kind, ExprKind::Window(window) if !window.picks_spelling);
    let is_distinct = select.modifiers.distinct().is_some() && !select.computes(&counts_rows);
    if !(is_grouped(select) || is_distinct)
        || !is_largest_of_its_select(read.scan, facts)
        || native.limit.is_some()
    {
        return;
    }
    let attempt = || -> Result<(Select, Scan, _), String> {
        if let Some(why) = obstacle(read, select, facts) {
            return Err(why.to_owned());
        }
        let mut rewritten = select.clone();
        let mut rewriter = Rewriter { scan: read.scan, facts, aggregates: Vec::new(), computed: Vec::new() };
        rewritten.late_expressions_mut().try_for_each(|expression| rewriter.rewrite(expression))?;
        let keys = mentioned_fields(&rewritten, read.scan, facts);
        if table.input.is_unique_on(&keys) {
            return Err("each row would be a group of its own".to_owned());
        } else if keys.is_empty() {
            // The one row that comes back even from an empty table is known by its count.
            rewriter.partial(Aggregate::CountRows);
        }
        let columns = table.input.scan_of(&keys).columns;
        let Rewriter { aggregates, computed, .. } = rewriter;
        let grouped = Scan { columns, aggregates: Some(aggregates), computed, ..native.clone() };
        match source.shape_support(&grouped) {
            Support::Exact if grouped.output().is_ok() => Ok((rewritten, grouped, keys)),
            Support::Exact => Err("the arithmetic mixes exact and inexact numbers".to_owned()),
            Support::Inexact(why) | Support::Unsupported(why) => Err(why),
        }
    };
    match attempt() {
        Ok((rewritten, grouped, keys)) => {
            let by =
                if keys.is_empty() { String::new() } else { format!(" by {}", grouped.columns.join(", ")) };
            read.pushed.push(format!("partial aggregates{by}"));
            (*select, read.native, read.fields) = (rewritten, Some(grouped), keys);
        }
        Err(why) => read.local.push(format!("the aggregates: {why}")),
    }
}

/// Only one table of a `SELECT` is aggregated early, since each would multiply the other's sums.
fn is_largest_of_its_select(scan: usize, facts: &Facts) -> bool {
    let relations = &facts.selects[facts.scans[scan].select].relations;
    let scans = relations.iter().filter_map(|relation| facts.relations[*relation].scan);
    scans.max_by_key(|other| facts.scans[*other].input.estimated_rows()) == Some(scan)
}

fn obstacle(read: &Read, select: &Select, facts: &Facts) -> Option<&'static str> {
    let table = &facts.scans[read.scan];
    if facts.selects[table.select].is_opaque {
        Some("the query reads whole rows")
    } else if table.needs_all_rows.is_some() || select.nodes().any(is_volatile) {
        Some("the result depends on single rows")
    } else if is_inspected(read.scan, facts) {
        Some("its values are converted or traced row by row")
    } else if !filters::are_exact(read, facts) {
        Some("a filter has to be applied again")
    } else if select.computes(&may_aggregate_outer_rows) {
        Some("a subquery may aggregate the same rows")
    } else {
        None
    }
}

/// An aggregate over nothing but outer columns belongs to the outer query, wherever it is written.
fn may_aggregate_outer_rows(expression: &Expr) -> bool {
    let ExprKind::Subquery(inner) = &expression.kind else { return false };
    let own_scans: Vec<usize> = inner.subquery.nodes().filter_map(FromItem::scan).collect();
    let is_own = |node: &Expr| node.stored().is_some_and(|stored| own_scans.contains(&stored.scan));
    let mut aggregates = inner.subquery.nodes().filter(|node| is_aggregate(node));
    aggregates.any(|call| call.contains(&|node| node.column().is_some()) && !call.contains(&is_own))
}

struct Rewriter<'a> {
    scan: usize,
    facts: &'a Facts,
    aggregates: Vec<Aggregate>,
    computed: Vec<Computed>,
}

impl Rewriter<'_> {
    fn rewrite(&mut self, expression: &mut Expr) -> Result<(), String> {
        let Some(call) = expression.call().filter(|_| is_aggregate(expression)) else {
            return expression.operands_mut().into_iter().try_for_each(|operand| self.rewrite(operand));
        };
        let name = expression.function();
        let cannot = || format!("{name} cannot be put together from parts here");
        if call.distinct {
            return Ok(());
        } else if !call.order_bys.orders().is_empty() || call.export_state || self.would_hide_repeats(call) {
            return Err(cannot());
        }
        let over = |function: &str, part: Expr| {
            let over_part = build::plain_call(function, vec![part]);
            Expr::from(Call { filter: call.filter.clone(), sum: call.sum, ..over_part })
        };
        let total =
            |counts| build::cast(build::coalesce(vec![over("sum", counts), build::integer(0)]), "BIGINT");
        let arguments = expression.arguments();
        let stored = arguments.first().and_then(|argument| plain_column(argument, self.scan, self.facts));
        let whole = match (name.as_str(), &arguments[..], stored.map(|column| column.name.clone())) {
            ("count_star" | "count", [], _) => total(self.weight()),
            ("count", [constant], _) if literal::value(constant).is_some() => total(self.weight()),
            ("count", [_], Some(column)) => total(self.partial(Aggregate::Count(column))),
            ("count", [other], None) if self.is_of_this_select(other) => {
                let is_there = build::is_not_null((*other).clone());
                total(build::call("if", vec![is_there, self.weight(), build::integer(0)]))
            }
            ("min", [_], Some(column)) => over("min", self.partial(Aggregate::Min(column))),
            ("max", [_], Some(column)) => over("max", self.partial(Aggregate::Max(column))),
            ("sum" | "avg" | "mean", [argument], _) => {
                let column = self.summed(argument).ok_or_else(cannot)?;
                let sum = over("sum", self.partial(Aggregate::Sum(column.clone())));
                if name == "sum" {
                    sum
                } else {
                    let count = over("sum", self.partial(Aggregate::Count(column)));
                    build::arithmetic(build::cast(sum, "DOUBLE"), "/", build::cast(count, "DOUBLE"))
                }
            }
            (name, [_], _) if IGNORING_REPEATS.contains(&name) => return Ok(()),
            _ => return Err(cannot()),
        };
        expression.replace_with(whole);
        Ok(())
    }

    /// `fan_out` could not see that another table's row is counted twice, were the two rows that it meets made one.
    fn would_hide_repeats(&self, call: &Call) -> bool {
        call.sum.map(|at| &self.facts.sums[at]).is_some_and(|sum| {
            let mut counted =
                sum.rows.iter().flatten().map(|(_, relation)| self.facts.relations[*relation].scan);
            !counted.any(|scan| scan == Some(self.scan)) && may_repeat_rows(sum, self.facts)
        })
    }

    fn partial(&mut self, aggregate: Aggregate) -> Expr {
        let at = self.aggregates.iter().position(|known| *known == aggregate).unwrap_or_else(|| {
            self.aggregates.push(aggregate);
            self.aggregates.len() - 1
        });
        build::column(&[&self.facts.scans[self.scan].alias, &partial_name(at)])
    }

    /// How many rows a joined row stands for. An outer join's padding stands for one.
    fn weight(&mut self) -> Expr {
        build::coalesce(vec![self.partial(Aggregate::CountRows), build::integer(1)])
    }

    fn is_of_this_select(&self, value: &Expr) -> bool {
        let select = self.facts.scans[self.scan].select;
        value.contains(&|node| {
            node.stored().is_some_and(|stored| self.facts.scans[stored.scan].select == select)
        })
    }

    /// The name under which the store knows a number to add up.
    fn summed(&mut self, value: &Expr) -> Option<String> {
        match self.arithmetic(value).filter(|_| self.is_of_this_select(value))? {
            Arithmetic::Column(name) => Some(name),
            value => {
                let known = self.computed.iter().find(|computed| computed.value == value);
                Some(known.map(|computed| computed.name.clone()).unwrap_or_else(|| {
                    let name = format!("quern_computed_{}", self.computed.len());
                    self.computed.push(Computed { name: name.clone(), value });
                    name
                }))
            }
        }
    }

    fn arithmetic(&self, value: &Expr) -> Option<Arithmetic> {
        if let Some(number @ (Value::Integer(_) | Value::Decimal(_))) = literal::value(value) {
            return Some(Arithmetic::Number(number));
        }
        let [left, right] = value.arguments()[..] else {
            let column = plain_column(value, self.scan, self.facts).filter(|it| it.data_type.is_numeric())?;
            return Some(Arithmetic::Column(column.name.clone()));
        };
        let (left, right) = (Box::new(self.arithmetic(left)?), Box::new(self.arithmetic(right)?));
        match value.function().as_str() {
            "+" => Some(Arithmetic::Add(left, right)),
            "-" => Some(Arithmetic::Subtract(left, right)),
            "*" => Some(Arithmetic::Multiply(left, right)),
            _ => None,
        }
    }
}
