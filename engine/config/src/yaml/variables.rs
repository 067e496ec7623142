//! `${NAME}` and `${NAME:default}`.
//!
//! Each mention is masked before parsing and filled in afterwards. So it may stand unquoted
//! anywhere, one in a comment is never looked up, and no value can change the file's structure.

use super::{Content, Node};
use crate::{Position, Problem};

/// Private-use characters, which no one writes in settings.
const OPEN: char = '\u{e000}';
const CLOSE: char = '\u{e001}';

pub(super) struct Variables(Vec<Mention>);

struct Mention {
    name: String,
    default: Option<String>,
    position: Position,
}

pub(super) fn mask(text: &str, file: &str) -> Result<(String, Variables), Problem> {
    let file = Position::of_file(file).file;
    let mut masked = String::with_capacity(text.len());
    let mut mentions = Vec::new();
    for (index, line) in text.split_inclusive('\n').enumerate() {
        let at = |column| Position { file: file.clone(), line: index + 1, column };
        if line.contains([OPEN, CLOSE]) {
            return Err(Problem::new(at(0), "this line holds the private-use character U+E000 or U+E001")
                .with_hint("remove it"));
        }
        let (mut rest, mut column) = (line, 1);
        while let Some((before, after)) = rest.split_once("${") {
            masked.push_str(before);
            column += before.chars().count();
            let Some((name, default, length)) = mention(after) else {
                masked.push_str("${");
                (rest, column) = (after, column + 2);
                continue;
            };
            // The mask is as wide as the mention, so that later columns stay right.
            let width = after[..length].chars().count();
            masked.push_str(&format!("{OPEN}{:_<width$}{CLOSE}", mentions.len()));
            mentions.push(Mention {
                name: name.to_owned(),
                default: default.map(str::to_owned),
                position: at(column),
            });
            (rest, column) = (&after[length..], column + width + 2);
        }
        masked.push_str(rest);
    }
    Ok((masked, Variables(mentions)))
}

/// The name, the default and the length of a mention whose `${` came just before `text`.
fn mention(text: &str) -> Option<(&str, Option<&str>, usize)> {
    let end = text.find(|c: char| !(c.is_ascii_alphanumeric() || c == '_')).filter(|end| *end > 0)?;
    let (name, rest) = text.split_at(end);
    if rest.starts_with('}') {
        return Some((name, None, end + 1));
    }
    let (default, _) = rest.strip_prefix(':')?.split_once('}')?;
    Some((name, Some(default), end + default.len() + 2))
}

impl Variables {
    pub(super) fn fill(
        &self,
        node: &mut Node,
        environment: &dyn Fn(&str) -> Option<String>,
        problems: &mut Vec<Problem>,
    ) {
        match &mut node.content {
            Content::List(items) => items.iter_mut().for_each(|item| self.fill(item, environment, problems)),
            Content::Map(entries) => entries.retain_mut(|entry| {
                self.fill(&mut entry.value, environment, problems);
                let key_is_written = !entry.key.contains(OPEN);
                if !key_is_written {
                    let problem =
                        Problem::new(entry.position.clone(), "a key cannot come from the environment");
                    problems.push(problem.with_hint("use ${NAME} in values only"));
                }
                key_is_written
            }),
            Content::Plain(text) | Content::Quoted(text) if text.contains(OPEN) => {
                node.content =
                    self.filled(text, environment, problems).map_or(Content::Invalid, Content::Substituted);
            }
            _ => {}
        }
    }

    fn filled(
        &self,
        text: &str,
        environment: &dyn Fn(&str) -> Option<String>,
        problems: &mut Vec<Problem>,
    ) -> Option<String> {
        let mut parts = text.split(OPEN);
        let mut filled = parts.next().unwrap_or_default().to_owned();
        let known_problems = problems.len();
        for part in parts {
            let masked = part.split_once(CLOSE).and_then(|(index, after)| {
                Some((self.0.get(index.trim_end_matches('_').parse::<usize>().ok()?)?, after))
            });
            let Some((mention, after)) = masked else {
                filled.extend([OPEN].into_iter().chain(part.chars()));
                continue;
            };
            match environment(&mention.name).or_else(|| mention.default.clone()) {
                Some(value) => filled.push_str(&value),
                None => problems.push(mention.unset()),
            }
            filled.push_str(after);
        }
        (problems.len() == known_problems).then_some(filled)
    }
}

impl Mention {
    fn unset(&self) -> Problem {
        let name = &self.name;
        Problem::new(self.position.clone(), format!("the environment variable {name} is not set"))
            .with_hint(format!("set it, add {name}=... to .env, or give a default as ${{{name}:default}}"))
    }
}
