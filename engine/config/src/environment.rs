//! The process's variables, and the project's `.env`.
//!
//! The usual libraries read a value as a shell would, and so drop quotes, backslashes and `$word` from a
//! password without a sign.

use std::collections::BTreeMap;
use std::fmt;

use crate::{Position, Problem, Project, yaml};

const FILE: &str = ".env";
const QUOTE_IT: &str = "put the value in single quotes, and write a `'` inside it as '\\''";

/// The process's variables, and behind them those of the project's `.env`.
#[derive(Clone, Default, PartialEq, Eq)]
pub struct Environment {
    from_file: BTreeMap<String, String>,
}

impl Environment {
    pub fn load(project: &Project) -> Result<Self, Problem> {
        let (file, mut environment) = (project.env_file(), Self::default());
        if !file.is_file() {
            return Ok(environment);
        }
        let text = yaml::read_text(&file, FILE)?.replace("\r\n", "\n");
        let mut rest = text.trim_start();
        while !rest.is_empty() {
            let after = environment.read_entry(rest).map_err(|cause| {
                let line = text[..text.len() - rest.len()].matches('\n').count() + 1;
                Problem::new(Position::at_line(FILE, line), cause).with_hint(QUOTE_IT)
            })?;
            rest = after.trim_start();
        }
        Ok(environment)
    }

    pub fn get(&self, name: &str) -> Option<String> {
        std::env::var(name).ok().or_else(|| self.from_file.get(name).cloned())
    }

    /// Reads a comment or `NAME=value`, and gives what follows. No error quotes the text, which may be a password.
    fn read_entry<'a>(&mut self, text: &'a str) -> Result<&'a str, &'static str> {
        if text.starts_with('#') {
            return Ok(split_line(text).1);
        }
        let (name, _) = split_line(text).0.split_once('=').ok_or("this line is not NAME=value")?;
        let written = &text[name.len() + 1..];
        let name = name.strip_prefix("export ").unwrap_or(name).trim();
        if name.is_empty() || !name.chars().all(|letter| is_in_name(letter) || letter == '.') {
            return Err("this line is not NAME=value");
        }
        let start = written.trim_start_matches([' ', '\t']);
        let (value, rest) = match start.chars().next() {
            Some('\'' | '"') => self.quoted(start)?,
            Some('“' | '”' | '‘' | '’' | '„') => {
                return Err("this value starts with a typographic quote");
            }
            _ => self.bare(written)?,
        };
        self.from_file.insert(name.to_owned(), value);
        Ok(rest)
    }

    fn bare<'a>(&self, text: &'a str) -> Result<(String, &'a str), &'static str> {
        let (line, rest) = split_line(text);
        let end = [" #", "\t#"].iter().filter_map(|comment| line.find(comment)).min();
        let (mut written, mut value) = (line[..end.unwrap_or(line.len())].trim(), String::new());
        while !written.is_empty() {
            written = self.push_next(written, "$", &mut value)?;
        }
        Ok((value, rest))
    }

    /// Quoted parts may touch, with an escaped quote between them, as in `'it'\''s'`.
    fn quoted<'a>(&self, mut text: &'a str) -> Result<(String, &'a str), &'static str> {
        const UNCLOSED: &str = "this value's quote is never closed";
        let mut value = String::new();
        loop {
            if let Some(rest) = text.strip_prefix("\\'") {
                value.push('\'');
                text = rest;
            } else if let Some(inside) = text.strip_prefix('\'') {
                let (part, rest) = inside.split_once('\'').ok_or(UNCLOSED)?;
                value.push_str(part);
                text = rest;
            } else if let Some(mut inside) = text.strip_prefix('"') {
                while !inside.is_empty() && !inside.starts_with('"') {
                    inside = self.push_next(inside, "$\\\"'n", &mut value)?;
                }
                text = inside.strip_prefix('"').ok_or(UNCLOSED)?;
            } else {
                let (line, rest) = split_line(text);
                let is_comment = line.starts_with([' ', '\t']) && line.trim_start().starts_with('#');
                return match is_comment || line.trim().is_empty() {
                    true => Ok((value, rest)),
                    false => Err("this value goes on after its closing quote"),
                };
            }
        }
    }

    /// Adds the variable, the escape or the character that `text` starts with, and gives what follows.
    fn push_next<'a>(
        &self,
        text: &'a str,
        escapes: &str,
        value: &mut String,
    ) -> Result<&'a str, &'static str> {
        if let Some((name, rest)) = self.mention(text) {
            value
                .push_str(&self.get(name).ok_or("after a `$`, this value names a variable that is not set")?);
            return Ok(rest);
        }
        let escaped = text.strip_prefix('\\').filter(|rest| rest.starts_with(|next| escapes.contains(next)));
        let mut letters = escaped.unwrap_or(text).chars();
        value.extend(
            letters.next().map(|letter| if escaped.is_some() && letter == 'n' { '\n' } else { letter }),
        );
        Ok(letters.as_str())
    }

    /// `${name}`, or `$NAME` where that is in capitals or was set above.
    fn mention<'a>(&self, text: &'a str) -> Option<(&'a str, &'a str)> {
        let after = text.strip_prefix('$')?;
        if let Some(braced) = after.strip_prefix('{') {
            return braced.split_once('}');
        }
        let (name, rest) = after.split_at(after.find(|letter| !is_in_name(letter)).unwrap_or(after.len()));
        let is_in_capitals = name.starts_with(char::is_uppercase) && !name.contains(char::is_lowercase);
        (is_in_capitals || self.from_file.contains_key(name)).then_some((name, rest))
    }
}

fn is_in_name(letter: char) -> bool {
    letter.is_ascii_alphanumeric() || letter == '_'
}

fn split_line(text: &str) -> (&str, &str) {
    text.split_once('\n').unwrap_or((text, ""))
}

impl fmt::Debug for Environment {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.from_file.keys()).finish()
    }
}
