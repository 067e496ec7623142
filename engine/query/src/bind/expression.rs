//! Binds an expression and works out its lineage.

use itertools::Itertools;
use quern_core::{Check, Collation, DataType, Outcome, Result};

use super::facts::{Cast, Sum, UnitMix};
use super::findings::UNIT_MISMATCH;
use super::lineage::{Formula, Lineage, Origin, RowPath};
use super::plugin_calls::is_quern_call;
use super::{Binder, Names, Place};
use crate::functions::matching;
use crate::syntax::functions::{is_aggregate, is_sum_or_average, is_text_test, is_volatile, makes_rows};
use crate::syntax::{
    ColumnName, Expr, ExprKind, LambdaSyntax, Operator, Subquery, SubqueryType, Tree, build, literal,
};

/// Their result is one of the values of their first argument.
pub(super) const PICKING: [&str; 19] = [
    "min",
    "max",
    "any_value",
    "arbitrary",
    "first",
    "last",
    "mode",
    "arg_min",
    "arg_max",
    "min_by",
    "max_by",
    "lag",
    "lead",
    "first_value",
    "last_value",
    "nth_value",
    "nullif",
    "list",
    "array_agg",
];
/// Their result is one of their arguments.
const CHOOSING: [&str; 3] = ["ifnull", "greatest", "least"];
/// Their result is in the unit of their first argument.
const KEEPING_UNIT: [&str; 11] =
    ["sum", "avg", "mean", "median", "round", "abs", "floor", "ceil", "trunc", "stddev", "quantile_cont"];
const TESTING_ITEMS: [&str; 4] = ["list_contains", "array_contains", "list_has", "array_has"];
/// A repeated row changes them too, but only a plan can say which rows they are meant to be of.
const NOT_ADDING: [&str; 3] = ["count_star", "count", "median"];
/// Their result says nothing of what a key is.
pub(super) const COUNTING: [&str; 6] =
    ["count", "count_if", "approx_count_distinct", "length", "len", "typeof"];

/// DuckDB adds two intervals, and has no `sum` of them.
fn add_intervals(sum: &mut Expr) {
    let (so_far, next) = (|| build::column(&["so_far"]), || build::column(&["next"]));
    let added = build::coalesce(vec![build::arithmetic(so_far(), "+", next()), so_far(), next()]);
    let step = build::lambda(build::call("row", vec![so_far(), next()]), added);
    sum.redirect("list", |_| {});
    sum.wrap(|lengths| build::call("list_reduce", vec![lengths, step]));
}

impl Binder<'_> {
    pub(super) fn expression(&mut self, expression: &mut Expr) -> Result<Lineage> {
        self.conjunct(expression, None)
    }

    /// `filtered` is given when the expression is a conjunct of a condition.
    pub(super) fn conjunct(&mut self, expression: &mut Expr, filtered: Option<&[usize]>) -> Result<Lineage> {
        self.workspace.go_on()?;
        if is_quern_call(expression) {
            return self.quern_call(expression);
        }
        match &mut expression.kind {
            ExprKind::ColumnRef(_) => Ok(self.column_reference(expression)),
            ExprKind::Comparison { comparator, left, right } => {
                let operands = self.comparison(*comparator, [left, right], filtered)?;
                self.operation(expression, &operands)
            }
            ExprKind::Subquery(subquery) => self.subquery(subquery, filtered),
            ExprKind::Lambda { lhs, expr, syntax_type } => self.lambda(lhs, expr, *syntax_type),
            ExprKind::Star(_) | ExprKind::PositionalReference { .. } => {
                Ok(self.read_everything(self.scopes.len().wrapping_sub(1)))
            }
            ExprKind::Operator { operator: Operator::In, .. } => self.in_list(expression),
            _ => {
                self.refuse_ranked_star(expression)?;
                let mut operands = self.operands(expression)?;
                self.tell_keys_apart(expression, &mut operands)?;
                let lineage = self.collated_operation(expression, &mut operands)?;
                self.list_each_key_once(expression, &operands).map(|()| lineage)
            }
        }
    }

    pub(super) fn operands(&mut self, expression: &mut Expr) -> Result<Vec<Lineage>> {
        let place = Place {
            is_negated: self.place.is_negated != (expression.operator() == Some(Operator::Not)),
            is_tested_for_null: matches!(expression.operator(), Some(Operator::IsNull | Operator::IsNotNull)),
            in_filter: self.place.in_filter
                && matches!(expression.kind, ExprKind::Conjunction { .. } | ExprKind::Operator { .. }),
        };
        self.within(place, |binder| {
            expression.operands_mut().into_iter().map(|it| binder.expression(it)).collect()
        })
    }

    /// `->` is also the JSON operator, so its left side may be a column after all.
    fn lambda(&mut self, left: &mut Expr, body: &mut Expr, syntax: LambdaSyntax) -> Result<Lineage> {
        let outer = self.lambda_parameters.len();
        let parameters = left.nodes::<ColumnName>().flat_map(|it| it.column_names.clone()).collect_vec();
        let mut operands = Vec::new();
        if syntax == LambdaSyntax::SingleArrow {
            let unresolved = self.facts.unresolved.len();
            operands.push(self.expression(left)?);
            self.facts.unresolved.truncate(unresolved);
        }
        self.lambda_parameters.extend(parameters);
        operands.push(self.expression(body)?);
        self.lambda_parameters.truncate(outer);
        Ok(Lineage::computed(&operands))
    }

    fn subquery(&mut self, subquery: &mut Subquery, filtered: Option<&[usize]>) -> Result<Lineage> {
        let result = self.query(&mut subquery.subquery.node, Names::Unseen)?;
        if matches!(subquery.subquery_type, SubqueryType::Exists | SubqueryType::NotExists) {
            return Ok(Lineage::default());
        }
        self.facts.read(&result.columns);
        if let Some(value) = &mut subquery.child {
            let (comparator, query) = (subquery.comparison_type, &mut subquery.subquery.node);
            self.in_subquery(value, comparator, query, &result, filtered)?;
            return Ok(Lineage::default());
        }
        Ok(result.columns.first().map(|column| column.lineage.detached()).unwrap_or_default())
    }

    /// The lineage of an expression whose operands are bound.
    pub(super) fn operation(&mut self, expression: &mut Expr, operands: &[Lineage]) -> Result<Lineage> {
        let name = expression.function();
        let compares = matches!(expression.kind, ExprKind::Comparison { .. } | ExprKind::Between { .. })
            || expression.operator() == Some(Operator::In);
        if compares || ["min", "max", "least", "greatest", "nullif"].contains(&name.as_str()) {
            self.facts.compared.extend(operands.iter().flat_map(Lineage::sources).cloned());
        }
        let is_instant = self.follow_instants(expression, operands, compares)?;
        let is_row_by_row = !(is_aggregate(expression) || expression.is_window() || makes_rows(expression));
        let is_repeatable = !is_volatile(expression) && !self.functions.is_callers(&name);
        let formula = Formula::over(expression, operands).filter(|_| is_row_by_row && is_repeatable);
        let computed = Lineage { formula, ..Lineage::computed(operands) };
        // Arguments come last, after a filter, an order or a window.
        let arguments = &operands[operands.len().saturating_sub(expression.arguments().len())..];
        let lineage = match &expression.kind {
            ExprKind::Cast { .. } => Lineage {
                is_mixed: true,
                data_type: None,
                collation: Collation::Bytes,
                ..computed.choosing(&[&operands[0]])
            },
            ExprKind::Case { .. } => {
                let results = operands.iter().skip(1).step_by(2).chain(operands.last());
                self.choice(computed, &results.collect::<Vec<_>>())
            }
            ExprKind::Operator { operator: Operator::Coalesce, .. } => {
                self.choice(computed, &operands.iter().collect::<Vec<_>>())
            }
            ExprKind::Operator { operator: Operator::Try, .. } | ExprKind::Collate { .. } => {
                Lineage { is_mixed: true, ..computed.choosing(&[&operands[0]]) }
            }
            ExprKind::Operator { operator: Operator::StructExtract, children } => {
                match literal::text(&children[1]) {
                    Some(field) => operands[0].clone().within(field),
                    None => computed,
                }
            }
            ExprKind::Operator { operator: Operator::ArrayExtract, .. } => {
                Lineage { is_mixed: true, ..computed.choosing(&[&operands[0].items()]) }
            }
            ExprKind::Function(_) | ExprKind::Window(_) => self.call(expression, arguments, computed)?,
            ExprKind::Between { .. } => {
                operands[1..].iter().for_each(|bound| self.compare_unlinked(&operands[0], bound, "BETWEEN"));
                Lineage { roots: Vec::new(), is_measure: false, ..computed }
            }
            _ => Lineage { roots: Vec::new(), is_measure: false, ..computed },
        };
        if expression.is_lenient() || name == "try_strptime" {
            self.note_cast(operands.first(), &lineage)?;
        }
        Ok(if is_instant { Lineage { data_type: Some(DataType::TimestampTz), ..lineage } } else { lineage })
    }

    fn call(&mut self, call: &mut Expr, arguments: &[Lineage], computed: Lineage) -> Result<Lineage> {
        let name = call.function();
        let name = name.as_str();
        let counts_first_table = self.job.query.expected.counts_first_table;
        if counts_first_table && is_aggregate(call) && !call.is_distinct() && NOT_ADDING.contains(&name) {
            let select = self.current_select();
            let first = self.facts.selects[select].relations.first();
            self.note_sum(call, first.map(|relation| vec![(select, *relation)]).into_iter().collect())?;
        }
        let Some(first) = arguments.first() else { return Ok(Lineage { is_measure: true, ..computed }) };
        if is_aggregate(call) {
            self.note_aggregate(call, first, &computed)?;
        }
        Ok(match (name, arguments) {
            ("unnest" | "unlist", _) => first.items(),
            ("sum", [lengths]) if lengths.data_type == Some(DataType::Interval) => {
                add_intervals(call);
                Lineage { data_type: Some(DataType::Interval), ..computed }
            }
            (matching::MATCHER, _) => {
                self.workspace.register(matching::matcher(self.job.request.cancel.clone()))?;
                Lineage::default()
            }
            ("if", [_, then, otherwise]) => self.choice(computed, &[then, otherwise]),
            // `item IN list` is parsed as `contains`.
            (_, [list, item]) if TESTING_ITEMS.contains(&name) || (name == "contains" && list.is_list()) => {
                self.list_contains(call, list, item)?;
                Lineage::default()
            }
            ("+" | "-", [left, right]) => {
                self.combine_units(&[left, right], "added or subtracted");
                let are_intervals = [left, right].iter().all(|it| it.data_type == Some(DataType::Interval));
                let data_type = are_intervals.then_some(DataType::Interval).or(computed.data_type.clone());
                Lineage { unit: left.unit.clone().or_else(|| right.unit.clone()), data_type, ..computed }
            }
            ("list_value", _) if arguments.iter().any(Lineage::is_collated) => {
                let collation = Lineage::default().choosing(&arguments.iter().collect_vec()).collation;
                Lineage { data_type: Some(DataType::List(Box::new(DataType::Text))), collation, ..computed }
            }
            ("list" | "array_agg", _) => {
                let data_type = first.data_type.clone().map(|item| DataType::List(Box::new(item)));
                let collation =
                    first.data_type.as_ref().map_or(Collation::Bytes, |_| first.collation.clone());
                Lineage { is_mixed: true, data_type, collation, ..computed.choosing(&[first]) }
            }
            _ if CHOOSING.contains(&name) => self.choice(computed, &arguments.iter().collect::<Vec<_>>()),
            _ if PICKING.contains(&name) => Lineage { is_mixed: true, ..computed.choosing(&[first]) },
            _ if COUNTING.contains(&name) => Lineage { roots: Vec::new(), is_measure: true, ..computed },
            _ if KEEPING_UNIT.contains(&name) => Lineage { unit: first.unit.clone(), ..computed },
            (_, [left, right, ..]) if is_text_test(name) => {
                self.compare_unlinked(left, right, name);
                Lineage { roots: Vec::new(), is_measure: false, ..computed }
            }
            _ => computed,
        })
    }

    pub(super) fn choice(&mut self, computed: Lineage, branches: &[&Lineage]) -> Lineage {
        self.combine_units(branches, "put in one column");
        computed.choosing(branches)
    }

    pub(super) fn combine_units(&mut self, values: &[&Lineage], how: &str) {
        let with_unit = values.iter().filter_map(|value| Some((value.unit.as_deref()?, *value)));
        let Some(((unit, first), (other, second))) = with_unit.unique_by(|(unit, _)| *unit).next_tuple()
        else {
            return;
        };
        if self.functions.is_same_unit(unit, other) {
            return;
        }
        let title = |value: &Lineage| {
            value.sources().next().map_or("a value".to_owned(), |it| self.facts.column(it).to_string())
        };
        let (first, second) = (title(first), title(second));
        let detail = format!("{first} in {unit} and {second} in {other} are {how} unconverted");
        let finding = Check::new(UNIT_MISMATCH, Outcome::Fail, detail)
            .with_hint(format!("convert one first, as in convert_unit({second}, '{other}', '{unit}')"))
            .with_fact("columns", vec![first, second])
            .with_fact("units", vec![unit, other]);
        self.facts.find(finding);
    }

    fn note_sum(&mut self, call: &mut Expr, rows: Vec<RowPath>) -> Result<()> {
        let (select, text) = (self.current_select(), self.workspace.render_expression(call)?);
        if let ExprKind::Function(call) = &mut call.kind {
            call.sum = Some(self.facts.sums.len());
        }
        self.facts.sums.push(Sum { select, text, rows });
        Ok(())
    }

    fn note_aggregate(&mut self, call: &mut Expr, argument: &Lineage, all: &Lineage) -> Result<()> {
        let select = self.current_select();
        let is_local = all.rows.iter().all(|path| path[0].0 == select);
        if is_sum_or_average(call) && argument.is_measure && is_local && !argument.rows.is_empty() {
            self.note_sum(call, all.rows.clone())?;
        }
        let name = call.function();
        let compares_sizes = KEEPING_UNIT.contains(&name.as_str()) || name == "min" || name == "max";
        if compares_sizes
            && is_local
            && let ([measure], []) = (&argument.origins[..], &argument.roots[..])
            && let Some(unit) = self.facts.scans[measure.scan].input.unit_field(measure.field)
            && let Some(path) = argument.rows.iter().find(|path| {
                path.last()
                    .is_some_and(|(_, relation)| self.facts.relations[*relation].scan == Some(measure.scan))
            })
        {
            let scan = &mut self.facts.scans[measure.scan];
            scan.read(unit);
            scan.implicit_fields.insert(unit);
            self.facts.unit_mixes.push(UnitMix {
                select,
                measure: measure.clone(),
                unit: Origin::new(measure.scan, unit),
                filter: call.call().and_then(|call| call.filter.clone()),
                argument: call.arguments()[0].clone(),
                path: path.clone(),
            });
        }
        Ok(())
    }

    /// Has `failed_casts` count the values of `input` for which `output` is null.
    pub(super) fn note_cast(&mut self, input: Option<&Lineage>, output: &Lineage) -> Result<()> {
        let Some((input, origin)) = input.and_then(|input| Some((input, input.sources().next()?))) else {
            return Ok(());
        };
        let (Some(before), Some(after)) = (&input.formula, &output.formula) else { return Ok(()) };
        if self.place.is_tested_for_null
            || self.facts.casts.iter().any(|it| it.origin == *origin && it.output == *after.node)
        {
            return Ok(());
        }
        // What `TRY` guards would fail when evaluated alone.
        let is_try = after.node.operator() == Some(Operator::Try);
        let input = if is_try { self.facts.formula_of(origin) } else { before.clone() };
        self.facts.casts.push(Cast {
            origin: origin.clone(),
            input: (*input.node).clone(),
            output: (*after.node).clone(),
            is_narrowing: false,
            text: self.functions.as_written(&self.workspace.render_expression(&after.node)?),
        });
        Ok(())
    }
}
