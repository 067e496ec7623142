//! Objects that hold a table by its columns or under its rows' labels, as pandas and key-value stores save it.

use std::borrow::Cow;

use indexmap::IndexMap;
use itertools::Itertools;
use quern_config::files::Orient;
use serde_json::value::RawValue;

use super::{Field, Row, fields, items};

/// The column of the rows' labels, as pandas names it.
const LABEL: &str = "index";

/// `{"columns": ["a", "b"], "data": [[1, 2], …]}`.
pub(super) fn split(object: &[Field<'_>]) -> Option<Result<Vec<Row<'static>>, String>> {
    let list = |names: &[&str]| items(object.iter().find(|(name, _)| names.contains(&name.as_str()))?.1);
    let name = |column: &RawValue| {
        let named = fields(column).map_or(Some(column), |it| Some(it.iter().find(|it| it.0 == "name")?.1));
        named.map(as_text)
    };
    let names: Vec<String> = list(&["columns"])?.into_iter().map(name).collect::<Option<_>>()?;
    let rows: Vec<_> = list(&["data", "rows", "values"])?.into_iter().map(items).collect::<Option<_>>()?;
    if let Some(at) = rows.iter().position(|row| row.len() != names.len()) {
        return Some(Err(format!(
            "row {} has {} values for {} columns",
            at + 1,
            rows[at].len(),
            names.len()
        )));
    }
    let labels = list(&[LABEL]).filter(|labels| labels.len() == rows.len());
    let label = |at: usize| labels.as_ref().map_or_else(|| at.to_string(), |labels| as_text(labels[at]));
    let row = |(at, values): (usize, Vec<_>)| (label(at), names.iter().cloned().zip(values).collect());
    Some(labelled(rows.into_iter().enumerate().map(row).collect()))
}

/// Each field is a row under its label.
pub(super) fn by_index(object: &[Field<'_>]) -> Result<Vec<Row<'static>>, String> {
    let row = |value| fields(value).unwrap_or_else(|| vec![("value".to_owned(), value)]);
    labelled(object.iter().map(|(label, value)| (label.clone(), row(value))).collect())
}

/// Each field is a column: a list of values, or an object of them by their rows' labels.
pub(super) fn by_columns(object: &[Field<'_>]) -> Result<Vec<Row<'static>>, String> {
    let mut rows: IndexMap<String, Vec<Field<'_>>> = IndexMap::new();
    for (name, column) in object {
        let numbered = || Some((0_u64..).map(|at| at.to_string()).zip(items(column)?).collect());
        let cells =
            fields(column).or_else(numbered).ok_or_else(|| format!("`{name}` is not a column of values"))?;
        for (label, value) in cells {
            rows.entry(label).or_default().push((name.clone(), value));
        }
    }
    labelled(rows.into_iter().collect())
}

/// The ways in which an object may be a grid: none, one, or both where nothing tells them apart.
pub(super) fn orients(object: &[Field<'_>]) -> &'static [Orient] {
    let has_labels = are_labels(object);
    let inner: Option<Vec<_>> = object.iter().map(|(_, value)| fields(value)).collect();
    let Some(inner) = inner.filter(|inner| !inner.is_empty()) else {
        let lists: Option<Vec<_>> = object.iter().map(|(_, value)| items(value)).collect();
        let are_columns = lists.is_some_and(|lists| {
            lists.len() > 1
                && lists.iter().map(Vec::len).all_equal()
                && lists.iter().any(|list| list.iter().all(|item| !item.get().starts_with('{')))
        });
        return match (has_labels, are_columns) {
            (true, _) => &[Orient::Index],
            (_, true) => &[Orient::Columns],
            _ => &[],
        };
    };
    let by_key = inner.iter().flatten().into_group_map_by(|(key, _)| key);
    let is_full = by_key.values().all(|cells| cells.len() == inner.len());
    let are_alike = inner.len() > 1 && by_key.values().any(|cells| cells.len() * 2 > inner.len());
    let may_be_columns = inner.iter().all(is_of_one_kind);
    let may_be_rows = by_key.values().all(|cells| is_of_one_kind(cells.iter().copied()));
    match (has_labels, is_full && are_labels(&inner[0])) {
        (true, false) => &[Orient::Index],
        (false, true) => &[Orient::Columns],
        // An empty table, as pandas saves it.
        _ if by_key.is_empty() && inner.len() > 1 => &[Orient::Columns],
        _ if !are_alike => &[],
        _ if !is_full || (may_be_rows && !may_be_columns) => &[Orient::Index],
        _ if may_be_columns && !may_be_rows => &[Orient::Columns],
        _ => &[Orient::Index, Orient::Columns],
    }
}

/// Numbers and dates label rows. Years head columns just as often.
fn are_labels(object: &[Field<'_>]) -> bool {
    let is_label = |key: &str| {
        key.starts_with(|it: char| it.is_ascii_digit())
            && key.chars().all(|it| it.is_ascii_digit() || "-:.TZ+ ".contains(it))
    };
    let is_year = |key: &str| key.parse().is_ok_and(|year: u32| (1800..=2100).contains(&year));
    object.iter().all(|(key, _)| is_label(key)) && !object.iter().all(|(key, _)| is_year(key))
}

fn is_of_one_kind<'a>(cells: impl IntoIterator<Item = &'a Field<'a>>) -> bool {
    let kind = |(_, value): &Field<'_>| match value.get().as_bytes().first()? {
        b'n' => None,
        b'-' | b'0'..=b'9' => Some(b'0'),
        b't' | b'f' => Some(b't'),
        other => Some(*other),
    };
    cells.into_iter().filter_map(kind).all_equal()
}

fn as_text(value: &RawValue) -> String {
    serde_json::from_str(value.get()).unwrap_or_else(|_| value.get().to_owned())
}

/// The labels become a column, unless they only count the rows from 0.
fn labelled(rows: Vec<(String, Vec<Field<'_>>)>) -> Result<Vec<Row<'static>>, String> {
    let only_count = rows.iter().enumerate().all(|(at, (label, _))| *label == at.to_string());
    let are_numbers =
        rows.iter().all(|(label, _)| label.parse().is_ok_and(|it: i64| it.to_string() == *label));
    let is_taken = rows.iter().flat_map(|(_, fields)| fields).any(|(name, _)| name == LABEL);
    let column = if is_taken { format!("{LABEL}_2") } else { LABEL.to_owned() };
    let quoted = |text: &str| serde_json::Value::from(text).to_string();
    let row = |(label, fields): &(String, Vec<Field<'_>>)| {
        let label = if are_numbers { label.clone() } else { quoted(label) };
        let label = (!only_count).then(|| format!("{}:{label}", quoted(&column)));
        let fields = fields.iter().map(|(name, value)| format!("{}:{}", quoted(name), value.get()));
        RawValue::from_string(format!("{{{}}}", label.into_iter().chain(fields).join(",")))
    };
    rows.iter().map(|it| row(it).map(Cow::Owned).map_err(|cause| cause.to_string())).collect()
}
