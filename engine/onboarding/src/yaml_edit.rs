//! Adds to YAML by inserting text, so that comments, order and style stay as their author left them.

use std::ops::Range;
use std::sync::LazyLock;

use itertools::Itertools;
use quern_config::Position;
use quern_config::yaml::{self, Content, Entry, Node};
use regex::Regex;
use serde_json::{Value as Json, json};

static VARIABLE: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"\$\{[A-Za-z0-9_]+(:[^}\n]*)?\}").expect("a fixed pattern"));
static PLAIN: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"^[\p{L}_/][\p{L}0-9_./-]*$").expect("a fixed pattern"));

/// Adds the items of a list, or the entries of a map, to the one at `path`, which is made if need be.
///
/// The result is read back, and is none unless it differs from `text` by exactly that addition.
pub(crate) fn add(text: &str, path: &[&str], addition: &Json) -> Option<String> {
    let documents = parse(text)?;
    // A document with a `kind` is one resource, in MCP Toolbox's format.
    let sections = documents.iter().enumerate().rev().filter(|(_, document)| document.get("kind").is_none());
    let chosen = sections.max_by_key(|(_, document)| descend(document, path).0).map(|(at, _)| at);
    let editor = Editor::new(text);
    let edited = match chosen {
        Some(at) => editor.add(&documents[at], path, addition)?,
        None => {
            let separator = if documents.is_empty() { "" } else { "---\n" };
            editor.insert_lines(editor.lines.len(), &(separator.to_owned() + &block(path, addition, 0)))
        }
    };
    let mut expected: Vec<Json> = documents.iter().map(Node::to_json).collect();
    expected.extend(chosen.is_none().then_some(Json::Null));
    let masked_addition = serde_json::from_str(&masked(&addition.to_string())).ok()?;
    merge(&mut expected[chosen.unwrap_or(documents.len())], path, masked_addition)?;
    (parse(&edited)?.iter().map(Node::to_json).collect_vec() == expected).then_some(edited)
}

pub(crate) fn has(text: &str, path: &[&str]) -> bool {
    parse(text).iter().flatten().any(|document| descend(document, path).0 == path.len())
}

/// A value on one line.
pub(crate) fn flow(value: &Json) -> String {
    match value {
        Json::Array(items) => format!("[{}]", items.iter().map(flow).join(", ")),
        Json::Object(entries) => format!(
            "{{ {} }}",
            entries.iter().map(|(key, value)| format!("{}: {}", scalar(key), flow(value))).join(", ")
        ),
        Json::String(text) => scalar(text),
        other => other.to_string(),
    }
}

fn scalar(text: &str) -> String {
    let is_keyword = ["null", "true", "false"].iter().any(|word| text.eq_ignore_ascii_case(word));
    if PLAIN.is_match(text) && !is_keyword { text.to_owned() } else { json!(text).to_string() }
}

/// A line for each key of `path`, and under them a line for each item or entry.
fn block(path: &[&str], addition: &Json, indent: usize) -> String {
    let margin = " ".repeat(indent);
    match (path, addition) {
        ([key, rest @ ..], _) => format!("{margin}{}:\n{}", scalar(key), block(rest, addition, indent + 2)),
        ([], Json::Object(entries)) => {
            entries.iter().map(|(key, value)| format!("{margin}{}: {}\n", scalar(key), flow(value))).join("")
        }
        ([], other) => {
            other.as_array().into_iter().flatten().map(|item| format!("{margin}- {}\n", flow(item))).join("")
        }
    }
}

/// `${NAME}` may stand where YAML allows no braces, so it is read as letters of the same width.
fn masked(text: &str) -> String {
    VARIABLE.replace_all(text, |found: &regex::Captures| "x".repeat(found[0].chars().count())).into_owned()
}

fn parse(text: &str) -> Option<Vec<Node>> {
    yaml::parse(&masked(text), "").ok()
}

/// How many keys of `path` are written, and the entry of the last.
fn descend<'a>(root: &'a Node, path: &[&str]) -> (usize, Option<&'a Entry>) {
    let mut found = (0, None::<&Entry>);
    for key in path {
        match found.1.map_or(root, |entry| &entry.value).entries().iter().find(|entry| entry.key == *key) {
            Some(entry) => found = (found.0 + 1, Some(entry)),
            None => break,
        }
    }
    found
}

fn merge(target: &mut Json, path: &[&str], addition: Json) -> Option<()> {
    match (path, &mut *target, addition) {
        (_, Json::Null, addition) => *target = nested(path, addition),
        ([key, rest @ ..], Json::Object(entries), addition) => {
            merge(entries.entry(*key).or_insert(Json::Null), rest, addition)?
        }
        ([], Json::Object(entries), Json::Object(more)) => entries.extend(more),
        ([], Json::Array(items), Json::Array(more)) => items.extend(more),
        _ => return None,
    }
    Some(())
}

fn nested(path: &[&str], value: Json) -> Json {
    path.iter().rev().fold(value, |inner, key| json!({ *key: inner }))
}

struct Editor<'a> {
    text: &'a str,
    /// Each with its ending.
    lines: Vec<&'a str>,
}

impl<'a> Editor<'a> {
    fn new(text: &'a str) -> Self {
        Self { text, lines: text.split_inclusive('\n').collect() }
    }

    fn add(&self, root: &Node, path: &[&str], addition: &Json) -> Option<String> {
        let (depth, entry) = descend(root, path);
        let (node, missing) = (entry.map_or(root, |entry| &entry.value), &path[depth..]);
        let start = self.offset(&node.position);
        let is_flow = self.text[start..].starts_with(['[', '{']);
        let extend_block = |first, indent, is_list| {
            self.insert_lines(self.end_of_block(first, indent, is_list), &block(missing, addition, indent))
        };
        match &node.content {
            Content::List(_) | Content::Map(_) if is_flow => {
                let (last, closing) = flow_end(self.text, start)?;
                let whole = flow(&nested(missing, addition.clone()));
                let inner = whole[1..whole.len() - 1].trim();
                let is_empty = last == start + 1;
                match entry.filter(|_| is_empty && !self.is_inside_flow(root, &path[..depth])) {
                    Some(entry) if !self.text[start..closing].contains('#') => {
                        Some(self.replace_empty(entry, start..closing + 1, missing, addition))
                    }
                    _ => {
                        let comma = if self.text[..last].ends_with(',') { " " } else { ", " };
                        let separator = if is_empty { "" } else { comma };
                        Some(format!("{}{separator}{inner}{}", &self.text[..last], &self.text[last..]))
                    }
                }
            }
            Content::Map(entries) => {
                let positions = entries.iter().map(|entry| &entry.position);
                let first = positions.filter(|position| position.line >= node.position.line).min();
                let first = first.unwrap_or(&node.position);
                Some(extend_block(first.line, first.column.checked_sub(1)?, false))
            }
            Content::List(_) => {
                let key_line = entry?.position.line;
                let mut below = self.lines.get(key_line..)?.iter();
                let first = key_line + below.position(|line| line.trim_start().starts_with('-'))?;
                Some(extend_block(first + 1, indent_of(self.lines[first]), true))
            }
            Content::Plain(word) if node.is_null() => {
                let written = if self.text[start..].starts_with(word.as_str()) { word.len() } else { 0 };
                Some(self.replace_empty(entry?, start..start + written, missing, addition))
            }
            _ => None,
        }
    }

    fn is_inside_flow(&self, root: &Node, path: &[&str]) -> bool {
        let parent =
            descend(root, &path[..path.len().saturating_sub(1)]).1.map_or(root, |entry| &entry.value);
        self.text[self.offset(&parent.position)..].starts_with('{')
    }

    /// Takes out `[]`, `{}` or `null`, and starts a block under the key.
    fn replace_empty(&self, entry: &Entry, value: Range<usize>, path: &[&str], addition: &Json) -> String {
        let before = &self.text[..value.start];
        let before = if value.is_empty() { before } else { before.trim_end_matches(' ') };
        let text = format!("{before}{}", &self.text[value.end..]);
        let lines = block(path, addition, entry.position.column + 1);
        Editor::new(&text).insert_lines(entry.position.line, &lines)
    }

    /// The number of the last line of the block whose first item is on line `first`, counted from 1.
    fn end_of_block(&self, first: usize, indent: usize, is_list: bool) -> usize {
        let mut last = first;
        for (index, line) in self.lines.iter().enumerate().skip(first) {
            let (depth, content) = (indent_of(line), line.trim());
            let is_marker = line.starts_with("---") || line.starts_with("...");
            let is_item = depth == indent && !is_marker && (!is_list || content.starts_with('-'));
            match content.chars().next() {
                None => {}
                // A comment that is not indented further speaks of what follows it.
                Some('#') if depth <= indent => {}
                Some(_) if depth > indent || is_item => last = index + 1,
                Some(_) => break,
            }
        }
        last
    }

    fn insert_lines(&self, after: usize, lines: &str) -> String {
        let ending = if self.text.contains("\r\n") { "\r\n" } else { "\n" };
        let (before, rest) = self.lines.split_at(after.min(self.lines.len()));
        let is_open = before.last().is_some_and(|line| !line.ends_with('\n'));
        let closing = if is_open { ending } else { "" };
        format!("{}{closing}{}{}", before.concat(), lines.replace('\n', ending), rest.concat())
    }

    fn offset(&self, position: &Position) -> usize {
        let (before, rest) = self.lines.split_at(position.line.saturating_sub(1).min(self.lines.len()));
        let letters =
            rest.first().into_iter().flat_map(|line| line.chars()).take(position.column.saturating_sub(1));
        before.iter().map(|line| line.len()).sum::<usize>() + letters.map(char::len_utf8).sum::<usize>()
    }
}

fn indent_of(line: &str) -> usize {
    line.len() - line.trim_start_matches(' ').len()
}

/// For the bracket at `start`: where its last content ends, and where it closes.
fn flow_end(text: &str, start: usize) -> Option<(usize, usize)> {
    let mut letters = text[start..].char_indices().map(|(at, letter)| (start + at, letter)).peekable();
    let (mut depth, mut last) = (0, start);
    while let Some((mut at, letter)) = letters.next() {
        match letter {
            '#' if text[..at].ends_with(char::is_whitespace) => {
                letters.find(|(_, letter)| *letter == '\n')?;
                continue;
            }
            '\'' | '"' if text[..last].ends_with(['[', '{', ',', ':']) => loop {
                let inside;
                (at, inside) = letters.next()?;
                let is_escape = if letter == '"' {
                    inside == '\\'
                } else {
                    inside == '\'' && text[at + 1..].starts_with('\'')
                };
                if is_escape {
                    letters.next();
                } else if inside == letter {
                    break;
                }
            },
            '[' | '{' => depth += 1,
            ']' | '}' if depth == 1 => return Some((last, at)),
            ']' | '}' => depth -= 1,
            _ if letter.is_whitespace() => continue,
            _ => {}
        }
        last = at + letter.len_utf8();
    }
    None
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    #[test]
    fn an_item_is_added_in_the_style_that_is_there() {
        let cases = [
            ("", "a:\n  b:\n    - new\n"),
            ("# only a note", "# only a note\na:\n  b:\n    - new\n"),
            (
                "a:\n    c: ${X} # c\n\n# of z\nz: 1\n",
                "a:\n    c: ${X} # c\n    b:\n      - new\n\n# of z\nz: 1\n",
            ),
            (
                "a:\n  b:\n  - old\n  - k: |\n      # text\n  c: 1\n",
                "a:\n  b:\n  - old\n  - k: |\n      # text\n  - new\n  c: 1\n",
            ),
            ("a:\r\n  b: [] # none\r\n", "a:\r\n  b: # none\r\n    - new\r\n"),
            ("a:\n  b: # none\n  c: 1", "a:\n  b: # none\n    - new\n  c: 1"),
            ("a:\n  b: ~\n", "a:\n  b:\n    - new\n"),
            ("a: { b: [it's, \"]\", 'é'']', ${X}] }", "a: { b: [it's, \"]\", 'é'']', ${X}, new] }"),
            ("a: { b: [] }", "a: { b: [new] }"),
            ("a: { c: 1 }", "a: { c: 1, b: [new] }"),
            ("a:\n  b: [\n    old, # ]\n  ]\n", "a:\n  b: [\n    old, new # ]\n  ]\n"),
            (
                "kind: source\n---\nz: 1\n---\na:\n  c: 1\n---\ny: 1\n",
                "kind: source\n---\nz: 1\n---\na:\n  c: 1\n  b:\n    - new\n---\ny: 1\n",
            ),
            ("kind: source\n", "kind: source\n---\na:\n  b:\n    - new\n"),
        ];
        for (before, after) in cases {
            assert_eq!(add(before, &["a", "b"], &json!(["new"])).as_deref(), Some(after), "{before}");
        }
    }

    #[test]
    fn what_an_alias_shares_is_left_alone() {
        assert_eq!(add("z: &shared [old]\na:\n  b: *shared\n", &["a", "b"], &json!(["new"])), None);
        assert_eq!(add("a:\n  b: text\n", &["a", "b"], &json!(["new"])), None);
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

        #[test]
        fn any_names_can_be_added_and_every_comment_stays(
            names in prop::collection::vec("[a1 é:#'\"\\\\,{}\\[\\]*&.\n-]{1,6}", 1..5),
            start in prop::sample::select(vec!["# 1\nz: 1 # 2\n# 3\n", "a: { c: 1 } # 1\n# 2\n# 3", "a: # 1\n   # 2\n   b: {} # 3\n"]),
        ) {
            let mut text = start.to_owned();
            for name in &names {
                text = add(&text, &["a", "b", name], &json!([{ name: name }])).expect(&text);
            }
            prop_assert!(["# 1", "# 2", "# 3"].iter().all(|comment| text.contains(comment)));
        }

        #[test]
        fn any_text_is_edited_or_declined(text in "(a:|b:|- |\n| |\\[|\\]|\\{|\\}|#|é|'|&x |\\*x|,|~|\\|){0,14}") {
            let edited = add(&text, &["a", "b"], &json!(["new"]));
            prop_assert!(edited.is_none_or(|edited| has(&edited, &["a", "b"])));
        }
    }
}
