//! Between the JSON of `json_serialize_sql` and the types.
//!
//! DuckDB writes a node's kind beside its fields: `{"type": "JOIN", "left": …}`. To read that form serde
//! copies the whole subtree at every level. So each node is first turned into `{"JOIN": {"left": …}}`, and
//! turned back to be written.

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::{Enclosed, QueryNode};

type Object = Map<String, Value>;

/// Source positions are a third of a tree's size, and mean nothing once it is rewritten.
const DROPPED_KEYS: [&str; 2] = ["query_location", "query_location_length"];
const WRITING: [&str; 5] = ["INSERT", "UPDATE", "DELETE", "MERGE", "COPY"];

/// Why some SQL has no tree.
#[derive(Debug)]
pub(crate) enum Unparsed {
    /// DuckDB's own error, with the byte at which it lies.
    Rejected {
        message: String,
        position: Option<usize>,
    },
    /// It holds a statement of this kind.
    Writes(&'static str),
    TooDeep,
    /// DuckDB's tree is not the one that the types describe.
    Unknown(String),
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Success {
    #[serde(rename = "error")]
    _error: bool,
    statements: Vec<Enclosed>,
}

#[derive(Deserialize)]
struct Failure {
    error_message: String,
    position: Option<String>,
}

/// The tree of each statement in DuckDB's reply. Reading it takes stack, so its nodes may nest only `deepest` deep.
pub(crate) fn read(json: &str, deepest: usize) -> Result<Vec<QueryNode>, Unparsed> {
    let (reply, unknown) =
        (nested(json, deepest)?, |cause: serde_json::Error| Unparsed::Unknown(cause.to_string()));
    if reply["error"] == true {
        let Failure { error_message: message, position } = Failure::deserialize(reply).map_err(unknown)?;
        return Err(Unparsed::Rejected { message, position: position.and_then(|at| at.parse().ok()) });
    }
    let statements = Success::deserialize(reply).map_err(unknown)?.statements;
    Ok(statements.into_iter().map(|statement| statement.node).collect())
}

/// What `json_deserialize_sql` takes.
pub(crate) fn write(query: &QueryNode) -> serde_json::Result<String> {
    let mut node = query.serialize(serde_json::value::Serializer)?;
    flatten(&mut node);
    Ok(format!(r#"{{"error":false,"statements":[{{"node":{node}}}]}}"#))
}

/// The JSON nests far deeper than `serde_json` allows, so its brackets are read here, and only its scalars there.
fn nested(json: &str, deepest: usize) -> Result<Value, Unparsed> {
    let malformed = || Unparsed::Unknown("malformed JSON".to_owned());
    // Each with the key that waits for its value, and the number of nodes that it is or lies in.
    let mut open: Vec<(Value, Option<String>, usize)> = Vec::new();
    let mut at = 0;
    while let Some(byte) = json.as_bytes().get(at) {
        at += 1;
        let value = match byte {
            b'{' | b'[' => {
                let empty = if *byte == b'{' { Object::new().into() } else { Value::Array(Vec::new()) };
                open.push((empty, None, open.last().map_or(0, |(.., depth)| *depth)));
                continue;
            }
            b',' | b':' | b' ' | b'\n' => continue,
            b'}' | b']' => match open.pop().ok_or_else(malformed)?.0 {
                Value::Object(object) => nest(object)?.into(),
                list => list,
            },
            _ => {
                let mut scalars = serde_json::Deserializer::from_str(&json[at - 1..]).into_iter::<Value>();
                let scalar = scalars.next().and_then(Result::ok).ok_or_else(malformed)?;
                at += scalars.byte_offset() - 1;
                scalar
            }
        };
        match (open.last_mut(), value) {
            (None, value) => return Ok(value),
            (Some((Value::Array(items), ..)), value) => items.push(value),
            (Some((_, key @ None, depth)), Value::String(name)) => {
                // One of these comes before the children of every query, `FROM` item and expression.
                *depth += usize::from(name == "modifiers" || name == "alias");
                if *depth > deepest {
                    return Err(Unparsed::TooDeep);
                }
                *key = Some(name);
            }
            (Some((object, key, _)), value) => {
                let key = key.take().ok_or_else(malformed)?;
                if !DROPPED_KEYS.contains(&key.as_str()) {
                    object[key] = value;
                }
            }
        }
    }
    Err(malformed())
}

/// Puts a node's own fields under its kind. Expressions and `FROM` items keep outside what all their kinds share.
fn nest(mut own: Object) -> Result<Object, Unparsed> {
    let (tag, shared): (_, &[&str]) = match (own.get("class"), own.get("type").and_then(Value::as_str)) {
        (Some(_), _) => ("class", &["alias"]),
        (_, Some(kind)) if kind.ends_with("_NODE") || kind.ends_with("_MODIFIER") => ("type", &[]),
        (_, Some(_)) if own.contains_key("alias") => ("type", &["alias", "sample"]),
        _ => return Ok(own),
    };
    let Some(Value::String(kind)) = own.swap_remove(tag) else {
        return Err(Unparsed::Unknown(format!("a `{tag}` that is no text")));
    };
    if let Some(verb) = WRITING.into_iter().find(|verb| kind.strip_suffix("_QUERY_NODE") == Some(verb)) {
        return Err(Unparsed::Writes(verb));
    }
    if let Some(only) = only_type_of(&kind).filter(|_| tag == "class") {
        let found = own.swap_remove("type").unwrap_or_default();
        if found != only {
            return Err(Unparsed::Unknown(format!(
                "an expression of class `{kind}` whose `type` is {found}"
            )));
        }
    }
    let mut outer: Object = shared.iter().filter_map(|key| own.swap_remove_entry(*key)).collect();
    let variant = Object::from_iter([(kind, own.into())]);
    if shared.is_empty() {
        return Ok(variant);
    }
    outer.insert(tag.to_owned(), variant.into());
    Ok(outer)
}

/// Undoes [`nest`] throughout.
fn flatten(json: &mut Value) {
    let is_variant = |it: &Object| it.keys().next().is_some_and(|key| key.starts_with(char::is_uppercase));
    let node = match json {
        Value::Array(items) => return items.iter_mut().for_each(flatten),
        Value::Object(node) => node,
        _ => return,
    };
    let tag = if node.contains_key("class") { "class" } else { "type" };
    let variant = match node.get_mut(tag) {
        Some(Value::Object(variant)) => variant,
        _ => &mut *node,
    };
    if is_variant(variant)
        && let Some((kind, Value::Object(own))) = std::mem::take(variant).into_iter().next()
    {
        node.extend(only_type_of(&kind).filter(|_| tag == "class").map(|only| ("type".into(), only.into())));
        node.insert(tag.to_owned(), kind.into());
        node.extend(own);
    }
    node.values_mut().for_each(flatten);
}

/// An expression has a `type` as well as a class, but in most classes it is always the same.
fn only_type_of(class: &str) -> Option<&str> {
    match class {
        "COMPARISON" | "CONJUNCTION" | "OPERATOR" | "WINDOW" => None,
        "BETWEEN" => Some("COMPARE_BETWEEN"),
        "CASE" => Some("CASE_EXPR"),
        "CAST" => Some("OPERATOR_CAST"),
        "CONSTANT" => Some("VALUE_CONSTANT"),
        "DEFAULT" => Some("VALUE_DEFAULT"),
        "PARAMETER" => Some("VALUE_PARAMETER"),
        same => Some(same),
    }
}
