//! Finds the Go template actions that Toolbox files use: `{{.x}}`, `{{json .x}}` and `{{array .x}}`.
//!
//! Values are never pasted into the text. Each action becomes a marker word, the text is parsed
//! once, and each marker's place in the result decides how a value may fill it.

use std::sync::LazyLock;

use quern_config::tools::Parameter;
use quern_core::{Error, ErrorCode, Result};
use regex::{Captures, Regex};

fn pattern(text: &str) -> Regex {
    Regex::new(text).expect("a fixed pattern")
}

static ACTION: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"\{\{-?\s*(?:(?:json|array)\s+)?\.([A-Za-z0-9_]+)\s*-?\}\}"));
static OTHER_ACTION: LazyLock<Regex> = LazyLock::new(|| {
    pattern(r"\{\{-?\s*(?:\.[A-Za-z]|(?:if|range|with|index|printf)\s|[a-z]+\s+\.[A-Za-z])")
});
static MARKER: LazyLock<Regex> = LazyLock::new(|| pattern("quern_slot_([0-9]+)_"));

pub(crate) struct Marked {
    pub(crate) text: String,
    /// The parameter of each marker, by its number.
    pub(crate) names: Vec<String>,
}

#[derive(Debug, PartialEq)]
pub(crate) enum Piece<'a> {
    Text(&'a str),
    Marker(usize),
}

pub(crate) fn mark(template: &str, declared: &[Parameter]) -> Result<Marked> {
    if MARKER.is_match(template) {
        return Err(Error::invalid("names that start with `quern_slot_` are reserved"));
    }
    let mut names: Vec<String> = Vec::new();
    let text = ACTION.replace_all(template, |action: &Captures| {
        names.push(action[1].to_owned());
        format!("quern_slot_{}_", names.len() - 1)
    });
    if OTHER_ACTION.is_match(&text) {
        let message = "its template does more than insert parameters";
        return Err(Error::new(ErrorCode::Unsupported, message)
            .with_hint("use only {{.name}}, {{json .name}} and {{array .name}}"));
    }
    if let Some(unknown) =
        names.iter().find(|name| !declared.iter().any(|parameter| parameter.name == **name))
    {
        return Err(Error::invalid(format!(
            "the template uses `{unknown}`, which is not among its parameters"
        ))
        .with_hint("declare it")
        .suggesting(unknown, declared.iter().map(|parameter| &parameter.name)));
    }
    Ok(Marked { text: text.into_owned(), names })
}

pub(crate) fn pieces(text: &str) -> Vec<Piece<'_>> {
    let mut pieces = Vec::new();
    let mut done = 0;
    for found in MARKER.captures_iter(text) {
        let whole = found.get_match();
        pieces.push(Piece::Text(&text[done..whole.start()]));
        pieces.extend(found[1].parse().map(Piece::Marker));
        done = whole.end();
    }
    pieces.push(Piece::Text(&text[done..]));
    pieces.retain(|piece| *piece != Piece::Text(""));
    pieces
}
