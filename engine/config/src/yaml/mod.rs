//! The one place that reads YAML.
//!
//! It builds on `saphyr-parser`, because `serde_yaml` is no longer maintained and because reporting
//! every mistake with its line needs a tree that keeps positions.

mod conform;
mod node;
mod parse;
mod variables;

use std::path::Path;

use quern_core::decoding::{self, NotText};
use schemars::JsonSchema;
use serde::de::DeserializeOwned;

pub use self::node::{Content, Entry, Node};
pub use self::parse::parse;
use crate::{ByteSize, Position, Problem, Problems};

const LARGEST_FILE: ByteSize = ByteSize::mib(16);

/// Reads a file of one YAML document as a `T`.
pub fn read_file<T: DeserializeOwned + JsonSchema>(path: &Path) -> Result<T, Problems> {
    let name = path.display().to_string();
    from_text(&read_text(path, &name)?, &name)
}

/// Reads one YAML document as a `T`. Messages call it `file`.
pub fn from_text<T: DeserializeOwned + JsonSchema>(text: &str, file: &str) -> Result<T, Problems> {
    let mut documents = parse(text, file)?.into_iter();
    let first = documents.next().unwrap_or_else(|| Node::null(Position::at_line(file, 1)));
    if let Some(second) = documents.next() {
        let problem = Problem::new(second.position, "a second YAML document starts here");
        return Err(problem.with_hint("remove the `---` line, or give this part a file of its own").into());
    }
    let mut problems = Vec::new();
    let decoded = decode_leniently(&first, schemars::schema_for!(T).as_value(), &mut problems);
    decoded.filter(|_| problems.is_empty()).ok_or_else(|| problems.into())
}

/// As [`parse`], with each `${NAME}` replaced inside the one value that holds it.
pub(crate) fn parse_with(
    text: &str,
    file: &str,
    environment: &dyn Fn(&str) -> Option<String>,
    problems: &mut Vec<Problem>,
) -> Result<Vec<Node>, Problem> {
    let (masked, variables) = variables::mask(text, file)?;
    let mut documents = parse(&masked, file)?;
    for document in &mut documents {
        variables.fill(document, environment, problems);
    }
    Ok(documents)
}

/// Leaves out the parts that have mistakes, and decodes the rest if it still makes a `T`.
pub(crate) fn decode_leniently<T: DeserializeOwned>(
    node: &Node,
    schema: &serde_json::Value,
    problems: &mut Vec<Problem>,
) -> Option<T> {
    let json = conform::to_json(node, schema, problems)?;
    serde_path_to_error::deserialize(json)
        .map_err(|error| {
            let path: Vec<String> = error.path().iter().map(ToString::to_string).collect();
            let path: Vec<&str> = path.iter().map(|part| part.trim_matches(['[', ']'])).collect();
            problems.push(Problem::new(node.position_of(&path), error.into_inner().to_string()));
        })
        .ok()
}

/// A text file as editors save it: UTF-8, or UTF-16 with a byte-order mark. Messages call it `name`.
pub fn read_text(path: &Path, name: &str) -> Result<String, Problem> {
    let unreadable =
        |error| Problem::new(Position::of_file(name), format!("this file cannot be read: {error}"));
    if std::fs::metadata(path).map_err(unreadable)?.len() > LARGEST_FILE.0 {
        let problem =
            Problem::new(Position::of_file(name), format!("this file is larger than {LARGEST_FILE}"));
        return Err(problem.with_hint("split it into several files"));
    }
    let bytes = std::fs::read(path).map_err(unreadable)?;
    let text = decoding::text(&bytes).map_err(|NotText { line, fault }| {
        Problem::new(Position::at_line(name, line), format!("this line {fault}"))
            .with_hint("save the file as UTF-8")
    })?;
    // Some Mac programs end lines with a carriage return alone.
    Ok(if text.contains('\n') { text.into_owned() } else { text.replace('\r', "\n") })
}
