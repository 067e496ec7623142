//! Sends a table's conditions to its store.

use itertools::Itertools;
use quern_core::{DataType, Result, Tz, Value};
use quern_sources::{Comparison, Filter, Support};

use super::Read;
use crate::bind::facts::{CONDITION_NOTE, Facts};
use crate::bind::input::{Field, Input};
use crate::syntax::{Node, Syntax, build, literal};
use crate::workspace::Workspace;

type Translation<T> = Result<T, String>;

const LONGEST_DESCRIPTION: usize = 200;

pub(super) fn push(read: &mut Read, tree: &mut Node, facts: &Facts, workspace: &Workspace) -> Result<()> {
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
    tree.visit_mut(&mut |node| {
        if node.note(CONDITION_NOTE).is_some_and(|note| done.contains(&note)) {
            *node = build::boolean(true);
        }
    });
    Ok(())
}

/// An inexact filter lets through rows that would spoil a store's own count or limit.
pub(super) fn are_exact(read: &Read, facts: &Facts) -> bool {
    let (Some(source), Some(native)) = (facts.scans[read.scan].input.remote(), &read.native) else {
        return false;
    };
    native.filters.iter().all(|filter| source.filter_support(native, filter) == Support::Exact)
}

fn translate(condition: &Node, input: &Input, zone: Tz) -> Translation<Filter> {
    let children = condition.items("children");
    let each = || children.iter().map(|child| translate(child, input, zone)).try_collect();
    let compare = |field, op, constant: &Node| compare(field, op, constant, zone);
    let not = |filter| Filter::Not(Box::new(filter));
    let is_null =
        || Ok::<_, String>(Filter::IsNull { column: field(&children[0], input)?.column.name.clone() });
    match (condition.class(), condition.kind()) {
        (_, "CONJUNCTION_AND") => each().map(Filter::And),
        (_, "CONJUNCTION_OR") => each().map(Filter::Or),
        (_, "OPERATOR_NOT") => translate(&children[0], input, zone).map(not),
        (_, "OPERATOR_IS_NULL") => is_null(),
        (_, "OPERATOR_IS_NOT_NULL") => is_null().map(not),
        (_, "COMPARE_IN") => among(field(&children[0], input)?, &children[1..], zone),
        ("BETWEEN", _) => {
            let field = field(&condition["input"], input)?;
            let lower = compare(field, Comparison::GtEq, &condition["lower"])?;
            Ok(Filter::And(vec![lower, compare(field, Comparison::LtEq, &condition["upper"])?]))
        }
        ("COMPARISON", kind) => {
            let (forwards, backwards) = operators(kind).ok_or("the comparison treats null as a value")?;
            match (&condition["left"], &condition["right"]) {
                (value, column) if literal::value(value).is_some() => {
                    compare(field(column, input)?, backwards, value)
                }
                (column, value) => compare(field(column, input)?, forwards, value),
            }
        }
        ("COLUMN_REF", _) => compare(field(condition, input)?, Comparison::Eq, &build::boolean(true)),
        _ => match (condition.function().as_str(), &condition.arguments()[..]) {
            ("~~", [column, pattern]) => {
                like(field(column, input)?, literal::text(pattern).map(str::to_owned))
            }
            ("!~~", [column, pattern]) => {
                like(field(column, input)?, literal::text(pattern).map(str::to_owned)).map(not)
            }
            ("starts_with" | "prefix", [column, start]) => {
                let start = literal::text(start).filter(|start| !start.contains(['%', '_']));
                like(field(column, input)?, start.map(|start| format!("{start}%")))
            }
            _ => Err(computed()),
        },
    }
}

fn computed() -> String {
    "stores differ in how they compute such an expression".to_owned()
}

/// The operator, and the one for the sides changed round.
fn operators(kind: &str) -> Option<(Comparison, Comparison)> {
    use Comparison::{Eq, Gt, GtEq, Lt, LtEq, NotEq};
    Some(match kind {
        "COMPARE_EQUAL" => (Eq, Eq),
        "COMPARE_NOTEQUAL" => (NotEq, NotEq),
        "COMPARE_LESSTHAN" => (Lt, Gt),
        "COMPARE_LESSTHANOREQUALTO" => (LtEq, GtEq),
        "COMPARE_GREATERTHAN" => (Gt, Lt),
        "COMPARE_GREATERTHANOREQUALTO" => (GtEq, LtEq),
        _ => return None,
    })
}

fn field<'a>(column: &Node, input: &'a Input) -> Translation<&'a Field> {
    let name = column.names("column_names").into_iter().exactly_one().map_err(|_| computed())?;
    let field = &input.fields[input.field_named(&name).ok_or_else(computed)?];
    match field.column.derivation {
        Some(_) => Err(format!("Quern computes the column {name}")),
        None => Ok(field),
    }
}

fn value_for(field: &Field, constant: &Node, zone: Tz) -> Translation<Value> {
    literal::compared_with(constant, &field.column.data_type, zone)
        .ok_or_else(|| format!("{} is not compared with a plain constant of its own type", field.name))
}

fn compare(field: &Field, op: Comparison, constant: &Node, zone: Tz) -> Translation<Filter> {
    match op {
        _ if field.column.is_plain() => {
            Ok(Filter::compare(&field.column.name, op, value_for(field, constant, zone)?))
        }
        Comparison::Eq => among(field, std::slice::from_ref(constant), zone),
        Comparison::NotEq => {
            among(field, std::slice::from_ref(constant), zone).map(|it| Filter::Not(Box::new(it)))
        }
        _ => Err(format!("Quern merges values of {}", field.name)),
    }
}

fn among(field: &Field, constants: &[Node], zone: Tz) -> Translation<Filter> {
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
