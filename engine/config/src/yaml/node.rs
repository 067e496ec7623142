//! A YAML tree that remembers where each part was written.

use std::fmt;

use serde_json::Value as Json;

use crate::Position;

#[derive(Clone, Debug)]
pub struct Node {
    pub position: Position,
    pub content: Content,
}

#[derive(Clone)]
pub enum Content {
    /// Unquoted text, which may stand for a number, a boolean or null.
    Plain(String),
    Quoted(String),
    /// Text that came, in part, from the environment. Messages never show it.
    Substituted(String),
    /// Stands where a mistake has been reported already.
    Invalid,
    List(Vec<Node>),
    Map(Vec<Entry>),
}

#[derive(Clone, Debug)]
pub struct Entry {
    pub key: String,
    /// Of the key.
    pub position: Position,
    pub value: Node,
}

impl Node {
    pub fn null(position: Position) -> Self {
        Self { position, content: Content::Plain(String::new()) }
    }

    pub fn map(position: Position) -> Self {
        Self { position, content: Content::Map(Vec::new()) }
    }

    pub fn string(position: Position, text: impl Into<String>) -> Self {
        Self { position, content: Content::Quoted(text.into()) }
    }

    pub fn is_null(&self) -> bool {
        matches!(&self.content, Content::Plain(text) if matches!(text.as_str(), "" | "~" | "null" | "Null" | "NULL"))
    }

    /// A scalar's text.
    pub fn text(&self) -> Option<&str> {
        match &self.content {
            Content::Plain(text) | Content::Quoted(text) | Content::Substituted(text) => Some(text),
            _ => None,
        }
    }

    /// A list's items; none for anything else.
    pub fn items(&self) -> &[Node] {
        if let Content::List(items) = &self.content { items } else { &[] }
    }

    /// A map's entries; none for anything else.
    pub fn entries(&self) -> &[Entry] {
        if let Content::Map(entries) = &self.content { entries } else { &[] }
    }

    pub(crate) fn entries_mut(&mut self) -> &mut [Entry] {
        if let Content::Map(entries) = &mut self.content { entries } else { &mut [] }
    }

    pub fn get(&self, key: &str) -> Option<&Node> {
        self.entries().iter().find(|entry| entry.key == key).map(|entry| &entry.value)
    }

    pub fn get_mut(&mut self, key: &str) -> Option<&mut Node> {
        self.entries_mut().iter_mut().find(|entry| entry.key == key).map(|entry| &mut entry.value)
    }

    pub fn remove(&mut self, key: &str) -> Option<Node> {
        let Content::Map(entries) = &mut self.content else { return None };
        let index = entries.iter().position(|entry| entry.key == key)?;
        Some(entries.remove(index).value)
    }

    /// Adds an entry to a map.
    pub fn push(&mut self, entry: Entry) {
        if let Content::Map(entries) = &mut self.content {
            entries.push(entry);
        }
    }

    /// Sets a key of a map, at its value's position.
    pub fn set(&mut self, key: &str, value: Node) {
        self.remove(key);
        self.push(Entry { key: key.to_owned(), position: value.position.clone(), value });
    }

    /// The position of as much of a path of keys and list indexes as was written.
    pub fn position_of(&self, path: &[&str]) -> Position {
        let (mut node, mut position) = (self, &self.position);
        for part in path {
            let entry = node.entries().iter().find(|entry| entry.key == *part);
            let item = || node.items().get(part.parse::<usize>().ok()?).map(|item| (item, &item.position));
            match entry.map(|entry| (&entry.value, &entry.position)).or_else(item) {
                Some(next) => (node, position) = next,
                None => break,
            }
        }
        position.clone()
    }

    pub(crate) fn same_content(&self, other: &Self) -> bool {
        self.to_json() == other.to_json()
    }

    /// The tree as JSON, with the types that YAML 1.2 gives to unquoted text.
    pub fn to_json(&self) -> Json {
        match &self.content {
            Content::Invalid => Json::Null,
            Content::Plain(_) if self.is_null() => Json::Null,
            Content::Plain(text) => boolean(text)
                .map(Json::Bool)
                // JSON's grammar keeps `007` a text, as its writer meant.
                .or_else(|| text.parse().ok().map(Json::Number))
                .unwrap_or_else(|| text.as_str().into()),
            Content::Quoted(text) | Content::Substituted(text) => text.as_str().into(),
            Content::List(items) => items.iter().map(Self::to_json).collect(),
            Content::Map(entries) => {
                entries.iter().map(|entry| (entry.key.clone(), entry.value.to_json())).collect()
            }
        }
    }
}

pub(super) fn boolean(text: &str) -> Option<bool> {
    match text {
        "true" | "True" | "TRUE" => Some(true),
        "false" | "False" | "FALSE" => Some(false),
        _ => None,
    }
}

/// Any scalar may be a password.
impl fmt::Debug for Content {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::List(items) => items.fmt(f),
            Self::Map(entries) => entries.fmt(f),
            _ => f.write_str("scalar"),
        }
    }
}
