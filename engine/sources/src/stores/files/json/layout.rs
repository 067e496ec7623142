//! Finds the rows in a JSON object, which may be one record, a page of an API or a grid.

use std::borrow::Cow;

use itertools::Itertools;
use quern_config::files::{Orient, ReadSettings};
use quern_core::{Error, ErrorCode, Result};
use quern_sheets::words;
use serde_json::value::RawValue;

use super::{Field, Row, fields, grid, holds_objects, items};

/// What APIs call their rows, and words for which a record's own list is as likely.
const ROWS: &str = "data results result records rows hits docs features value edges nodes response payload";
const ROWS_OR_PARTS: &str = "items entries elements content values list objects documents";
/// Words in the names of fields that only a page has.
const PAGING: &str = "page pageable pagination paging cursor offset next odata crs";
/// Words in the names of fields that describe a reply or an export.
const ENVELOPE: &str = "count total pages size limit previous prev more links meta metadata status success ok \
    error errors warnings message request query version api took timed shards generated exported updated \
    timestamp source license licence copyright attribution schema kind object type etag url self href included \
    facets info start found header max bbox num incomplete done extensions";
/// Lists that stand beside a page's rows.
const SIDE_LISTS: &str = "links errors warnings included facets";
/// The last word in the name of a field that tells one record from another.
const IDENTITY: &str = "id uuid name title key code number no sku email";
const DEEPEST_WRAPPER: usize = 4;
const MOST_NAMED: usize = 6;

#[derive(Default)]
pub(super) struct Layout<'a> {
    /// `None` where the whole value is one row.
    pub(super) rows: Option<Vec<Row<'a>>>,
    pub(super) note: Option<Choice>,
}

/// How the rows were found, where that was a choice.
pub(super) enum Choice {
    Record(String),
    Rows(String),
}

/// What is known of a file beside its content.
#[derive(Clone, Copy)]
pub(super) struct Context<'a> {
    pub(super) stem: &'a str,
    /// Among many files, one record in each is usual.
    pub(super) is_stacked: bool,
}

/// The rows of a value under `records` and `orient`, or where its own shape puts them.
pub(super) fn of<'a>(value: &'a RawValue, file: Context<'_>, settings: &ReadSettings) -> Result<Layout<'a>> {
    let Some(path) = &settings.records else { return within(value, file, settings.orient) };
    let mut rows = Vec::new();
    for page in items(value).unwrap_or_else(|| vec![value]) {
        let found = at_path(page, path).ok_or_else(|| {
            invalid(format!("it has no field `{path}`"))
                .with_hint("correct `records`, or set it under `files`")
        })?;
        if found.get() != "null" {
            rows.extend(within(found, file, settings.orient)?.rows.unwrap_or_else(|| borrowed(vec![found])));
        }
    }
    Ok(Layout { rows: Some(rows), note: None })
}

/// Fails for a line, or an item of an array, that looks like a page: it could as well be a record of a request.
pub(super) fn require_no_page(row: &RawValue) -> Result<()> {
    let object = fields(row).unwrap_or_default();
    let has = |known| object.iter().any(|(name, _)| has_word(known, name));
    let is_paged = |list: &str| {
        (is_among(ROWS, list) && (has(PAGING) || has("count total more")))
            || (is_among(ROWS_OR_PARTS, list) && has(PAGING))
    };
    match lists(&object, "").into_iter().find(|(name, _)| is_paged(name) && is_page(&object, name)) {
        None => Ok(()),
        Some((name, _)) => Err(invalid(format!("it seems to hold pages, each with its rows in `{name}`"))
            .with_hint(format!(
                "under `read`, set `records: {name}` for those rows, or `orient: row` for a row for each page"
            ))),
    }
}

fn at_path<'a>(value: &'a RawValue, path: &str) -> Option<&'a RawValue> {
    fields(value)?.into_iter().find_map(|(name, inner)| match path.strip_prefix(&name)? {
        "" => Some(inner),
        rest => at_path(inner, rest.strip_prefix('.')?),
    })
}

fn within<'a>(value: &'a RawValue, file: Context<'_>, orient: Option<Orient>) -> Result<Layout<'a>> {
    match (fields(value), orient) {
        (None, _) => Ok(Layout { rows: items(value).map(borrowed), note: None }),
        (Some(object), Some(orient)) => Ok(Layout { rows: oriented(&object, orient)?, note: None }),
        (Some(object), None) => detect(&object, file, &[]),
    }
}

fn oriented(object: &[Field<'_>], orient: Orient) -> Result<Option<Vec<Row<'static>>>> {
    match orient {
        Orient::Row => Ok(None),
        Orient::Index => grid::by_index(object).map(Some),
        Orient::Columns => grid::by_columns(object).map(Some),
    }
    .map_err(invalid)
}

/// `above` names the fields that lead to the object.
fn detect<'a>(object: &[Field<'a>], file: Context<'_>, above: &[&str]) -> Result<Layout<'a>> {
    let stem = file.stem;
    if let Some(rows) = grid::split(object) {
        return Ok(Layout { rows: Some(rows.map_err(invalid)?), note: None });
    }
    let is_wrapper = object.iter().all(|(name, _)| is_about_page(name) || is_among(ROWS, name))
        && object.iter().any(|(name, value)| {
            is_among(ROWS, name)
                && (holds_objects(value) || fields(value).is_some_and(|it| !lists(&it, stem).is_empty()))
        });
    match grid::orients(object) {
        _ if is_wrapper => {}
        [] => {}
        [orient] => {
            let what = if *orient == Orient::Index { "row" } else { "column" };
            let place =
                if above.is_empty() { "the object".to_owned() } else { format!("`{}`", above.join(".")) };
            let note = format!("each field of {place} is read as a {what}; `orient` changes that");
            return Ok(Layout { rows: oriented(object, *orient)?, note: Some(Choice::Rows(note)) });
        }
        _ => {
            return Err(invalid("its fields could be rows or columns".to_owned()).with_hint(format!(
                "under `read`, set {}`orient: index` if each is a row, `columns` if each is a column, or `row` for one row",
                if above.is_empty() { String::new() } else { format!("`records: {}`, and ", above.join(".")) }
            )));
        }
    }
    let lists = lists(object, stem);
    if !lists.is_empty() {
        return choose(object, &lists, file, above);
    }
    match object.iter().filter(|(name, _)| !is_about_page(name)).exactly_one() {
        Ok((name, value)) if above.len() < DEEPEST_WRAPPER => fields(value)
            .map_or(Ok(Layout::default()), |inner| detect(&inner, file, &[above, &[name.as_str()]].concat())),
        _ => Ok(Layout::default()),
    }
}

/// The fields that could hold the rows.
fn lists<'o, 'a>(object: &'o [Field<'a>], stem: &str) -> Vec<&'o Field<'a>> {
    let could = |(name, value): &&Field<'_>| {
        let is_side_list = is_among(SIDE_LISTS, name) && object.len() > 1 && !is_namesake(name, stem);
        let is_empty = || value.get()[1..].trim_start().starts_with(']');
        let (is_named, is_alone) = (names_rows(name, stem), || is_page(object, name));
        value.get().starts_with('[')
            && !is_side_list
            && (holds_objects(value) || (is_empty() && (is_named || is_alone())) || (is_named && is_alone()))
    };
    object.iter().filter(could).collect()
}

fn choose<'a>(
    object: &[Field<'a>],
    lists: &[&Field<'a>],
    file: Context<'_>,
    above: &[&str],
) -> Result<Layout<'a>> {
    let Context { stem, is_stacked } = file;
    let path = |name: &str| [above, &[name]].concat().join(".");
    let is_identity =
        |name: &str| !is_about_page(name) && words(name).last().is_some_and(|it| is_among(IDENTITY, it));
    let is_record = object.iter().any(|(name, _)| is_identity(name));
    let is_paged =
        object.iter().any(|(name, value)| has_word(PAGING, name) || value.get() == "\"FeatureCollection\"");
    let holds_rows = |name: &str| {
        is_page(object, name)
            || is_namesake(name, stem)
            || (names_rows(name, stem) && is_paged)
            || (is_among(ROWS, name) && !is_record && !is_stacked)
    };
    if let Ok((name, list)) = lists.iter().filter(|(name, _)| holds_rows(name)).exactly_one() {
        let others = object.iter().filter(|(other, _)| other != name).collect_vec();
        let goes_on = others.iter().any(|(other, value)| {
            has_word("next more", other) && !["null", "false", "\"\""].contains(&value.get())
        });
        let note = format!(
            "the rows are those of `{}`, without the fields beside it ({}){}; `orient: row` reads all as one row",
            path(name),
            others.iter().take(MOST_NAMED).map(|(other, _)| other).join(", "),
            if goes_on { ", and a file says that another page follows it" } else { "" }
        );
        return Ok(Layout {
            rows: items(list).map(borrowed),
            note: (!others.is_empty()).then_some(Choice::Rows(note)),
        });
    }
    let settings =
        lists.iter().take(MOST_NAMED).map(|(name, _)| format!("`records: {}`", path(name))).join(" or ");
    let has_data = object.iter().any(|(name, value)| !is_about_page(name) && !value.get().starts_with('['));
    let has_parts = has_data && !is_paged && lists.iter().all(|(name, _)| is_among(ROWS_OR_PARTS, name));
    let may_be_page = lists.iter().any(|(name, value)| is_among(ROWS, name) && holds_objects(value));
    if (is_record && !may_be_page) || has_parts || (is_stacked && has_data && !is_paged) {
        let note = format!("a file is read as one row; {settings} reads the rows of a list in it");
        return Ok(Layout { rows: None, note: Some(Choice::Record(note)) });
    }
    Err(invalid("it could be one row, or hold its rows in a list".to_owned())
        .with_hint(format!("under `read`, set {settings} for a list's rows, or `orient: row` for one row")))
}

/// Whether every other field only describes this one.
fn is_page(object: &[Field<'_>], list: &str) -> bool {
    let describes = |(name, value): &Field<'_>| {
        is_among(SIDE_LISTS, name) || (is_about_page(name) && !holds_objects(value))
    };
    object.iter().filter(|(name, _)| name != list).all(describes)
}

fn is_about_page(name: &str) -> bool {
    has_word(PAGING, name) || has_word(ENVELOPE, name)
}

fn names_rows(name: &str, stem: &str) -> bool {
    is_among(ROWS, name) || is_among(ROWS_OR_PARTS, name) || is_namesake(name, stem)
}

/// `trees` in `trees-2024.json`.
fn is_namesake(name: &str, stem: &str) -> bool {
    let name = words(name);
    !name.is_empty() && words(stem).starts_with(&name)
}

fn has_word(known: &str, name: &str) -> bool {
    words(name).iter().any(|word| is_among(known, word))
}

fn is_among(known: &str, name: &str) -> bool {
    known.split(' ').any(|word| word.eq_ignore_ascii_case(name))
}

fn borrowed(items: Vec<&RawValue>) -> Vec<Row<'_>> {
    items.into_iter().map(Cow::Borrowed).collect()
}

fn invalid(cause: String) -> Error {
    Error::new(ErrorCode::InvalidFile, cause)
}
