//! Sends a table's conditions to its store.

use itertools::Itertools;
use quern_core::{DataType, Result, Tz, Value};
use quern_sources::{Comparison, Filter, Support};

use super::Read;
use crate::bind::facts::Facts;
use crate::bind::input::{Field, Input};
use crate::syntax::{Comparator, Connective, Expr, ExprKind, Operator, QueryNode, Tree, build, literal};
use crate::workspace::Workspace;

type Translation<T> = Result<T, String>;

const LONGEST_DESCRIPTION: usize = 200;

pub(super) fn push(
    read: &mut Read,
    tree: &mut QueryNode,
    facts: &Facts,
    workspace: &Workspace,
) -> Result<()> {
    let scan = &facts.scans[read.scan];
    let (Some(source), Some(native)) = (scan.input.remote(), &mut read.native) else { return Ok(()) };
    read.conditions.clear();
    let mut done = Vec::new();
    for condition in &scan.conditions {
        let mut text = workspace.render_expression(&condition.node)?;
        if text.len() > LONGEST_DESCRIPTION {
            text = format!("{}…", &text[..text.floor_char_boundary(LONGEST_DESCRIPTION)]);
        }
        let filter = translate(&condition.node, &scan.input, workspace.time_zone());
        let support = filter
            .as_ref()
            .map_or_else(|why| Support::Unsupported(why.clone()), |it| source.filter_support(native, it));
        match &support {
            Support::Exact => done.extend(condition.note),
            Support::Inexact(why) => read.local.push(format!("the filter {text}, again: {why}")),
            Support::Unsupported(why) => read.local.push(format!("the filter {text}: {why}")),
        }
        if support != Support::Exact {
            read.conditions.push(condition.node.clone());
        }
        if let (Ok(filter), Support::Exact | Support::Inexact(_)) = (filter, support) {
            native.filters.push(filter);
            read.pushed.push(format!("the filter {text}"));
        }
    }
    for applied in tree.find_mut(|node: &mut Expr| node.condition.is_some_and(|note| done.contains(&note))) {
        *applied = build::boolean(true);
    }
    Ok(())
}

/// An inexact filter lets through rows that would spoil a store's own count or limit.
pub(super) fn are_exact(read: &Read, facts: &Facts) -> bool {
    let (Some(source), Some(native)) = (facts.scans[read.scan].input.remote(), &read.native) else {
        return false;
    };
    native.filters.iter().all(|filter| source.filter_support(native, filter) == Support::Exact)
}

fn translate(condition: &Expr, input: &Input, zone: Tz) -> Translation<Filter> {
    let each = |parts: &[Expr]| parts.iter().map(|part| translate(part, input, zone)).try_collect();
    let compare = |field, op, constant: &Expr| compare(field, op, constant, zone);
    let is_null = |column| field(column, input).map(|it| Filter::IsNull { column: it.column.name.clone() });
    match &condition.kind {
        ExprKind::Conjunction { connective: Connective::And, children } => each(children).map(Filter::And),
        ExprKind::Conjunction { connective: Connective::Or, children } => each(children).map(Filter::Or),
        ExprKind::Operator { operator, children } => match (operator, &children[..]) {
            (Operator::Not, [negated]) => translate(negated, input, zone).map(not),
            (Operator::IsNull, [column]) => is_null(column),
            (Operator::IsNotNull, [column]) => is_null(column).map(not),
            (Operator::In, [column, values @ ..]) => among(field(column, input)?, values, zone),
            _ => Err(computed()),
        },
        ExprKind::Between { input: column, lower, upper } => {
            let field = field(column, input)?;
            let lower = compare(field, Comparison::GtEq, lower)?;
            Ok(Filter::And(vec![lower, compare(field, Comparison::LtEq, upper)?]))
        }
        ExprKind::Comparison { comparator, left, right } => {
            let (forwards, backwards) =
                operators(*comparator).ok_or("the comparison treats null as a value")?;
            match literal::value(left) {
                Some(_) => compare(field(right, input)?, backwards, left),
                None => compare(field(left, input)?, forwards, right),
            }
        }
        ExprKind::ColumnRef(_) => compare(field(condition, input)?, Comparison::Eq, &build::boolean(true)),
        _ => match (condition.function().as_str(), &condition.arguments()[..]) {
            (operator @ ("~~" | "!~~"), [column, pattern]) => {
                let like = like(field(column, input)?, literal::text(pattern).map(str::to_owned));
                if operator == "~~" { like } else { like.map(not) }
            }
            ("starts_with" | "prefix", [column, start]) => {
                let start = literal::text(start).filter(|start| !start.contains(['%', '_']));
                like(field(column, input)?, start.map(|start| format!("{start}%")))
            }
            _ => Err(computed()),
        },
    }
}

fn not(filter: Filter) -> Filter {
    Filter::Not(Box::new(filter))
}

fn computed() -> String {
    "stores differ in how they compute such an expression".to_owned()
}

/// The operator, and the one for the sides changed round.
fn operators(comparator: Comparator) -> Option<(Comparison, Comparison)> {
    use Comparison::{Eq, Gt, GtEq, Lt, LtEq, NotEq};
    Some(match comparator {
        Comparator::Equal => (Eq, Eq),
        Comparator::NotEqual => (NotEq, NotEq),
        Comparator::Less => (Lt, Gt),
        Comparator::LessOrEqual => (LtEq, GtEq),
        Comparator::Greater => (Gt, Lt),
        Comparator::GreaterOrEqual => (GtEq, LtEq),
        Comparator::DistinctFrom | Comparator::NotDistinctFrom | Comparator::Invalid => return None,
    })
}

fn field<'a>(column: &Expr, input: &'a Input) -> Translation<&'a Field> {
    let [name] = column.column_names() else { return Err(computed()) };
    let field = &input.fields[input.field_named(name).ok_or_else(computed)?];
    match field.column.derivation {
        Some(_) => Err(format!("Quern computes the column {name}")),
        None => Ok(field),
    }
}

fn value_for(field: &Field, constant: &Expr, zone: Tz) -> Translation<Value> {
    literal::compared_with(constant, &field.column.data_type, zone)
        .ok_or_else(|| format!("{} is not compared with a plain constant of its own type", field.name))
}

fn compare(field: &Field, op: Comparison, constant: &Expr, zone: Tz) -> Translation<Filter> {
    match op {
        _ if field.column.is_plain() => {
            Ok(Filter::compare(&field.column.name, op, value_for(field, constant, zone)?))
        }
        Comparison::Eq => among(field, std::slice::from_ref(constant), zone),
        Comparison::NotEq => among(field, std::slice::from_ref(constant), zone).map(not),
        _ => Err(format!("Quern merges values of {}", field.name)),
    }
}

fn among(field: &Field, constants: &[Expr], zone: Tz) -> Translation<Filter> {
    let mut values = Vec::new();
    for constant in constants {
        match value_for(field, constant, zone)? {
            Value::Text(text) => values.extend(field.stored_as(&text).into_iter().map(Value::Text)),
            value => values.push(value),
        }
    }
    if values.is_empty() {
        return Err(format!("Quern merges values of {}", field.name));
    }
    Ok(Filter::In { column: field.column.name.clone(), values })
}

fn like(field: &Field, pattern: Option<String>) -> Translation<Filter> {
    let pattern = pattern.filter(|_| field.column.is_plain() && field.column.data_type == DataType::Text);
    Ok(Filter::Like { column: field.column.name.clone(), pattern: pattern.ok_or_else(computed)? })
}
