//! Has a store aggregate a table before it is joined, or instead of sending its rows.
//!
//! The table is grouped by every column that the `SELECT` uses outside its aggregates. The rows of one
//! group then meet the same fate in every join and filter, so one row can stand for them all.

use quern_core::{DataType, Value};
use quern_sources::{Aggregate, Arithmetic, Computed, Scan, Support};

use super::{Read, filters, is_inspected, mentioned_fields, plain_field};
use crate::bind::facts::{Facts, SCAN_NOTE, SELECT_NOTE, SPELLING_NOTE, SUM_NOTE};
use crate::bind::grain::may_repeat_rows;
use crate::guard::TABLE_NOTE;
use crate::syntax::functions::{
    computes, is_aggregate, is_grouped, is_volatile, is_window, late_expressions,
};
use crate::syntax::{Node, Syntax, build, literal};

/// Repeating a row does not change them.
const IGNORING_REPEATS: [&str; 5] = ["min", "max", "any_value", "bool_and", "bool_or"];

/// The column of a table's view that holds one of its scan's aggregates.
pub(crate) fn partial_name(at: usize) -> String {
    format!("quern_partial_{at}")
}

pub(super) fn push(read: &mut Read, tree: &mut Node, facts: &Facts) {
    let table = &facts.scans[read.scan];
    let (Some(source), Some(native)) = (table.input.remote(), &read.native) else { return };
    let Some(select) = tree.noted_mut(SELECT_NOTE, table.select) else { return };
    let counts_rows = |node: &Node| is_window(node) && node[SPELLING_NOTE].is_null();
    let is_distinct = select.modifier("DISTINCT_MODIFIER").is_some() && !computes(select, &counts_rows);
    if !(is_grouped(select) || is_distinct)
        || !is_largest_of_its_select(read.scan, facts)
        || native.limit.is_some()
    {
        return;
    }
    let attempt = || -> Result<(Node, Scan, _), String> {
        if let Some(why) = obstacle(read, select, facts) {
            return Err(why.to_owned());
        }
        let mut rewritten = select.clone();
        let mut rewriter = Rewriter { scan: read.scan, facts, aggregates: Vec::new(), computed: Vec::new() };
        for clause in ["select_list", "having", "qualify", "modifiers"] {
            match &mut rewritten[clause] {
                expression if !expression.class().is_empty() => rewriter.rewrite(expression)?,
                list => list.operands_mut().into_iter().try_for_each(|it| rewriter.rewrite(it))?,
            }
        }
        let keys = mentioned_fields(&rewritten, read.scan, facts);
        if table.input.is_unique_on(&keys) {
            return Err("each row would be a group of its own".to_owned());
        } else if keys.is_empty() {
            // The one row that comes back even from an empty table is known by its count.
            rewriter.partial(Aggregate::CountRows);
        }
        let columns = table.input.scan_of(&keys).columns;
        let grouped = Scan {
            columns,
            aggregates: Some(rewriter.aggregates),
            computed: rewriter.computed,
            ..native.clone()
        };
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

fn obstacle(read: &Read, select: &Node, facts: &Facts) -> Option<&'static str> {
    let table = &facts.scans[read.scan];
    let mut is_random = false;
    select.visit(&mut |node| is_random |= is_volatile(node));
    if facts.selects[table.select].is_opaque {
        Some("the query reads whole rows")
    } else if table.needs_all_rows.is_some() || is_random {
        Some("the result depends on single rows")
    } else if is_inspected(read.scan, facts) {
        Some("its values are converted or traced row by row")
    } else if !filters::are_exact(read, facts) {
        Some("a filter has to be applied again")
    } else if late_expressions(select).any(|it| it.contains(&may_aggregate_outer_rows)) {
        Some("a subquery may aggregate the same rows")
    } else {
        None
    }
}

/// An aggregate over nothing but outer columns belongs to the outer query, wherever it is written.
fn may_aggregate_outer_rows(subquery: &Node) -> bool {
    let (mut own_scans, mut aggregates) = (Vec::new(), Vec::new());
    subquery["subquery"].visit(&mut |node| {
        own_scans.extend(node.note(TABLE_NOTE));
        aggregates.extend(is_aggregate(node).then_some(node));
    });
    let is_own = |node: &Node| node.note(SCAN_NOTE).is_some_and(|scan| own_scans.contains(&scan));
    aggregates
        .iter()
        .any(|call| call.contains(&|node| node.class() == "COLUMN_REF") && !call.contains(&is_own))
}

struct Rewriter<'a> {
    scan: usize,
    facts: &'a Facts,
    aggregates: Vec<Aggregate>,
    computed: Vec<Computed>,
}

impl Rewriter<'_> {
    fn rewrite(&mut self, expression: &mut Node) -> Result<(), String> {
        if !is_aggregate(expression) {
            return expression.operands_mut().into_iter().try_for_each(|operand| self.rewrite(operand));
        }
        let name = expression.function();
        let cannot = || format!("{name} cannot be put together from parts here");
        if expression["distinct"] == true {
            return Ok(());
        } else if !expression["order_bys"].items("orders").is_empty()
            || expression["export_state"] == true
            || self.would_hide_repeats(expression)
        {
            return Err(cannot());
        }
        let over = |function: &str, part: Node| {
            let mut call = build::call(function, vec![part]);
            call["filter"] = expression["filter"].clone();
            call[SUM_NOTE] = expression[SUM_NOTE].clone();
            call
        };
        let total =
            |counts| build::cast(build::coalesce(vec![over("sum", counts), build::integer(0)]), "BIGINT");
        let arguments = expression.arguments();
        let stored = arguments.first().and_then(|argument| self.stored(argument));
        let whole = match (name.as_str(), &arguments[..], stored) {
            ("count_star" | "count", [], _) => total(self.weight()),
            ("count", [constant], _) if literal::value(constant).is_some() => total(self.weight()),
            ("count", [_], Some(column)) => total(self.partial(Aggregate::Count(column))),
            ("count", [other], None) if self.is_of_this_select(other) => {
                let is_there = build::operator("OPERATOR_IS_NOT_NULL", vec![(*other).clone()]);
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
    fn would_hide_repeats(&self, call: &Node) -> bool {
        call.note(SUM_NOTE).map(|at| &self.facts.sums[at]).is_some_and(|sum| {
            let mut counted =
                sum.rows.iter().flatten().map(|(_, relation)| self.facts.relations[*relation].scan);
            !counted.any(|scan| scan == Some(self.scan)) && may_repeat_rows(sum, self.facts)
        })
    }

    fn partial(&mut self, aggregate: Aggregate) -> Node {
        let at = self.aggregates.iter().position(|known| *known == aggregate).unwrap_or_else(|| {
            self.aggregates.push(aggregate);
            self.aggregates.len() - 1
        });
        build::column(&[&self.facts.scans[self.scan].alias, &partial_name(at)])
    }

    /// How many rows a joined row stands for. An outer join's padding stands for one.
    fn weight(&mut self) -> Node {
        build::coalesce(vec![self.partial(Aggregate::CountRows), build::integer(1)])
    }

    fn is_of_this_select(&self, value: &Node) -> bool {
        let select = self.facts.scans[self.scan].select;
        value.contains(&|node| {
            node.note(SCAN_NOTE).is_some_and(|scan| self.facts.scans[scan].select == select)
        })
    }

    fn column(&self, value: &Node) -> Option<&quern_catalog::Column> {
        Some(&self.facts.scans[self.scan].input.fields[plain_field(value, self.scan, self.facts)?].column)
    }

    fn stored(&self, value: &Node) -> Option<String> {
        self.column(value).map(|column| column.name.clone())
    }

    /// The name under which the store knows a number to add up.
    fn summed(&mut self, value: &Node) -> Option<String> {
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

    fn arithmetic(&self, value: &Node) -> Option<Arithmetic> {
        if let Some(number @ (Value::Integer(_) | Value::Decimal(_))) = literal::value(value) {
            return Some(Arithmetic::Number(number));
        }
        let [left, right] = value.arguments()[..] else {
            let column = self.column(value).filter(|column| DataType::is_numeric(&column.data_type))?;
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
