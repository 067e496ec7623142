//! Builds trees from the parser's events, with anchors and merge keys resolved.

use std::collections::HashMap;
use std::sync::Arc;

use saphyr_parser::{Event, Marker, Parser, ScalarStyle, ScanError, StrInput};

use super::{Content, Entry, Node};
use crate::{Position, Problem};

const DEEPEST_NESTING: usize = 128;
/// Counts what aliases copy too, since a few lines of them can stand for billions of values.
const MOST_NODES: usize = 1_000_000;
const MOST_COPIED_BYTES: usize = 64 << 20;

/// The non-empty documents of a text, as written.
pub fn parse(text: &str, file: &str) -> Result<Vec<Node>, Problem> {
    let mut builder = Builder {
        parser: Parser::new_from_str(text),
        file: file.into(),
        anchors: HashMap::new(),
        size: Size::default(),
    };
    let mut documents = Vec::new();
    loop {
        match builder.next().map_err(|problem| explain(problem, text))? {
            (Event::StreamEnd, _) => return Ok(documents),
            (Event::StreamStart | Event::DocumentStart(_) | Event::DocumentEnd, _) => {}
            (event, position) => {
                let document = builder.node(event, position, 0).map_err(|problem| explain(problem, text))?;
                documents.extend((!document.is_null()).then_some(document));
            }
        }
    }
}

/// Names the usual cause of a syntax error, where the line shows it.
fn explain(problem: Problem, text: &str) -> Problem {
    let line = text.lines().nth(problem.position.line.saturating_sub(1)).unwrap_or_default();
    if line.trim_start_matches(' ').starts_with('\t') {
        problem.with_hint("indent with spaces; YAML does not allow tabs")
    } else if line.split_once('"').is_some_and(|(_, quoted)| quoted.contains('\\')) {
        problem.with_hint("put text that has backslashes in single quotes")
    } else {
        problem
    }
}

#[derive(Clone, Copy, Default)]
struct Size {
    nodes: usize,
    bytes: usize,
}

struct Builder<'a> {
    parser: Parser<'a, StrInput<'a>>,
    file: Arc<str>,
    anchors: HashMap<usize, Node>,
    size: Size,
}

impl<'a> Builder<'a> {
    fn next(&mut self) -> Result<(Event<'a>, Position), Problem> {
        match self.parser.next_event() {
            Some(Ok((event, span))) => Ok((event, self.position(&span.start))),
            Some(Err(error)) => Err(self.syntax_error(&error)),
            None => Ok((Event::StreamEnd, Position::of_file(Arc::clone(&self.file)))),
        }
    }

    fn position(&self, marker: &Marker) -> Position {
        Position { file: Arc::clone(&self.file), line: marker.line(), column: marker.col() + 1 }
    }

    fn syntax_error(&self, error: &ScanError) -> Problem {
        // The scanner reads ahead through brackets, and can meet its own limit before ours is counted.
        if error.info() == "recursion limit exceeded" {
            return too_deep(self.position(error.marker()));
        }
        Problem::new(self.position(error.marker()), format!("this is not valid YAML: {}", error.info()))
            .with_hint("check the indentation, quotes and brackets on this line and the one before")
    }

    fn node(&mut self, event: Event<'a>, position: Position, depth: usize) -> Result<Node, Problem> {
        let (content, anchor) = match event {
            Event::Scalar(text, ScalarStyle::Plain, anchor, None) => {
                (Content::Plain(text.into_owned()), anchor)
            }
            Event::Scalar(text, _, anchor, _) => (Content::Quoted(text.into_owned()), anchor),
            Event::SequenceStart(..) | Event::MappingStart(..) if depth >= DEEPEST_NESTING => {
                return Err(too_deep(position));
            }
            Event::SequenceStart(anchor, _) => (self.list(depth + 1)?, anchor),
            Event::MappingStart(anchor, _) => (self.map(depth + 1)?, anchor),
            Event::Alias(anchor) => return self.alias(anchor, position, depth),
            _ => return Err(Problem::new(position, "this is not valid YAML: a value is missing")),
        };
        let node = Node { position, content };
        self.size.nodes += 1;
        if anchor != 0 {
            measure(&node, &mut self.size);
            self.anchors.insert(anchor, node.clone());
        }
        self.within_size(&node.position)?;
        Ok(node)
    }

    fn alias(&mut self, anchor: usize, position: Position, depth: usize) -> Result<Node, Problem> {
        let Some(node) = self.anchors.get(&anchor) else {
            return Err(Problem::new(position, "this alias refers to a value that contains it"));
        };
        if depth + measure(node, &mut self.size) > DEEPEST_NESTING {
            return Err(too_deep(position));
        }
        self.within_size(&position)?;
        Ok(node.clone())
    }

    fn within_size(&self, position: &Position) -> Result<(), Problem> {
        if self.size.nodes <= MOST_NODES && self.size.bytes <= MOST_COPIED_BYTES {
            return Ok(());
        }
        let message =
            "with its aliases written out, this file passes the limit of a million values or 64 MiB";
        Err(Problem::new(position.clone(), message).with_hint("use fewer aliases, or split the file"))
    }

    fn list(&mut self, depth: usize) -> Result<Content, Problem> {
        let mut items = Vec::new();
        loop {
            match self.next()? {
                (Event::SequenceEnd, _) => return Ok(Content::List(items)),
                (event, position) => items.push(self.node(event, position, depth)?),
            }
        }
    }

    fn map(&mut self, depth: usize) -> Result<Content, Problem> {
        let mut entries = Vec::new();
        let mut merged = Vec::new();
        let mut lines = HashMap::new();
        loop {
            let key = match self.next()? {
                (Event::MappingEnd, _) => break,
                (event, position) => self.node(event, position, depth)?,
            };
            let (event, position) = self.next()?;
            let value = self.node(event, position, depth)?;
            let Some(name) = key.text().map(str::to_owned) else {
                let problem = Problem::new(key.position, "a key must be text");
                return Err(problem.with_hint("put text that starts with `{` or `[` in quotes"));
            };
            if matches!(&key.content, Content::Plain(text) if text == "<<") {
                merged.extend(value.items().iter().chain([&value]).flat_map(Node::entries).cloned());
            } else if let Some(line) = lines.insert(name.clone(), key.position.line) {
                let problem = Problem::new(key.position, format!("`{name}` is already set on line {line}"));
                return Err(problem.with_hint("rename or remove one of the two"));
            } else {
                entries.push(Entry { key: name, position: key.position, value });
            }
        }
        entries
            .extend(merged.into_iter().filter(|entry: &Entry| lines.insert(entry.key.clone(), 0).is_none()));
        Ok(Content::Map(entries))
    }
}

fn too_deep(position: Position) -> Problem {
    Problem::new(position, format!("this is nested more than {DEEPEST_NESTING} levels deep"))
        .with_hint("flatten it; the limit on nesting in YAML is fixed")
}

/// Adds a tree to `size`, and returns its depth.
fn measure(node: &Node, size: &mut Size) -> usize {
    size.nodes += 1;
    size.bytes +=
        node.text().map_or(0, str::len) + node.entries().iter().map(|entry| entry.key.len()).sum::<usize>();
    let children = node.items().iter().chain(node.entries().iter().map(|entry| &entry.value));
    children.map(|child| 1 + measure(child, size)).max().unwrap_or(0)
}
