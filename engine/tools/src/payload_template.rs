//! Fills the JSON payload of a pipeline or a find. Its shape is fixed when it loads, and a value is only ever a value.

use quern_config::tools::Parameter;
use quern_core::wording::as_text;
use quern_core::{Error, Result};
use serde_json::{Map, Value as Json, json};

use crate::parameters::{Arguments, Parameters, Rule};
use crate::placeholders::{Piece, mark, pieces};

/// How MongoDB reads a string that starts with `$`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Context {
    /// As text, as in a filter.
    Query,
    /// As the name of a field or a variable, as in a projection and in most stages.
    Expression,
}

/// Keys whose values are the names of fields or collections.
const NAMING_KEYS: &[&str] = &[
    "from",
    "coll",
    "$unionWith",
    "localField",
    "foreignField",
    "connectFromField",
    "connectToField",
    "$getField",
    "field",
];

/// Sets the marker of a placeholder that stood outside any string apart from one inside.
const BARE: char = '\u{1}';

pub(crate) struct PayloadTemplate {
    shape: Json,
    names: Vec<String>,
    context: Context,
}

impl PayloadTemplate {
    pub(crate) fn parse(payload: &str, declared: &[Parameter], context: Context) -> Result<Self> {
        let marked = mark(payload, declared)?;
        let (mut text, mut in_string, mut is_escaped) = (String::new(), false, false);
        for piece in pieces(&marked.text) {
            match piece {
                Piece::Marker(number) if in_string => text.push_str(&format!("quern_slot_{number}_")),
                Piece::Marker(number) => {
                    text.push_str(&json!(format!("{BARE}quern_slot_{number}_")).to_string())
                }
                Piece::Text(piece) => {
                    for letter in piece.chars() {
                        in_string ^= letter == '"' && !is_escaped;
                        is_escaped = letter == '\\' && !is_escaped;
                    }
                    text.push_str(piece);
                }
            }
        }
        let shape = serde_json::from_str(&text).map_err(|cause| {
            Error::invalid(format!("this is not JSON: {cause}"))
                .with_hint("write Extended JSON, with keys in double quotes")
        })?;
        Ok(Self { shape, names: marked.names, context })
    }

    /// The payload with markers for values, for judging whether it writes.
    pub(crate) fn specimen(&self) -> Json {
        self.shape.clone()
    }

    /// Whether a caller can name a field or a collection that the file's author did not.
    pub(crate) fn takes_free_names(&self, parameters: &Parameters) -> bool {
        let takes = |text: &str, what: fn(&Rule) -> bool| {
            self.names_in(text).filter_map(|name| parameters.get(name)).any(what)
        };
        let is_free = |text: &str| takes(text, Rule::takes_free_text);
        let mut pending = vec![("", &self.shape)];
        while let Some((key, json)) = pending.pop() {
            match json {
                Json::String(text)
                    if (text.starts_with('$') || NAMING_KEYS.contains(&key)) && is_free(text) =>
                {
                    return true;
                }
                Json::String(text) if takes(text, Rule::takes_documents) => return true,
                Json::Object(fields) if fields.keys().any(|key| is_free(key)) => return true,
                Json::Object(fields) => {
                    pending.extend(fields.iter().map(|(key, value)| (key.as_str(), value)))
                }
                Json::Array(items) => pending.extend(items.iter().map(|item| (key, item))),
                _ => {}
            }
        }
        false
    }

    pub(crate) fn fill(&self, arguments: &Arguments) -> Result<Json> {
        self.fill_part(&self.shape, self.context, arguments)
    }

    fn fill_part(&self, shape: &Json, context: Context, arguments: &Arguments) -> Result<Json> {
        match shape {
            Json::Array(items) => items.iter().map(|item| self.fill_part(item, context, arguments)).collect(),
            Json::Object(fields) => {
                let mut filled = Map::new();
                for (key, value) in fields {
                    let inner = match key.as_str() {
                        "$match" | "$literal" | "restrictSearchWithMatch" => Context::Query,
                        "$expr" => Context::Expression,
                        _ => context,
                    };
                    if let Some(name) = self.names_in(key).next().filter(|_| key.starts_with('$')) {
                        return Err(Error::invalid(format!(
                            "`{name}`: a parameter cannot choose an operator"
                        )));
                    }
                    let key = self.fill_name(key, arguments)?;
                    if filled.insert(key.clone(), self.fill_part(value, inner, arguments)?).is_some() {
                        return Err(Error::invalid(format!("the field `{key}` is already set by this tool")));
                    }
                }
                Ok(Json::Object(filled))
            }
            Json::String(text) if text.starts_with('$') => self.fill_name(text, arguments).map(Json::from),
            Json::String(text) => match self.names_in(text).next() {
                None => Ok(shape.clone()),
                Some(name) => {
                    let value = match text.starts_with(BARE) {
                        true => arguments.get(name).cloned().unwrap_or_default(),
                        false => self.fill_text(text, arguments).into(),
                    };
                    as_plain_value(value, context).map_err(|error| error.within(format!("`{name}`")))
                }
            },
            _ => Ok(shape.clone()),
        }
    }

    /// A key or a field path, in which only the author may write `$`.
    fn fill_name(&self, text: &str, arguments: &Arguments) -> Result<String> {
        for name in self.names_in(text) {
            let value = arguments.get(name).map(as_text).unwrap_or_default();
            if value.is_empty() || value.contains(['$', '\0']) {
                return Err(Error::invalid(format!("`{name}`: this value is not the name of a field")));
            }
        }
        Ok(self.fill_text(text.trim_start_matches(BARE), arguments))
    }

    fn fill_text(&self, text: &str, arguments: &Arguments) -> String {
        let spell = |piece| match piece {
            Piece::Text(text) => text.to_owned(),
            Piece::Marker(number) => {
                self.names.get(number).and_then(|name| arguments.get(name)).map(as_text).unwrap_or_default()
            }
        };
        pieces(text).into_iter().map(spell).collect()
    }

    fn names_in<'a>(&'a self, text: &'a str) -> impl Iterator<Item = &'a str> {
        pieces(text).into_iter().filter_map(|piece| match piece {
            Piece::Marker(number) => self.names.get(number).map(String::as_str),
            Piece::Text(_) => None,
        })
    }
}

fn as_plain_value(value: Json, context: Context) -> Result<Json> {
    match value {
        Json::String(text) if text.starts_with('$') && context == Context::Expression => {
            Ok(json!({ "$literal": text }))
        }
        Json::Array(items) => items.into_iter().map(|item| as_plain_value(item, context)).collect(),
        Json::Object(fields) if fields.keys().any(|key| key.starts_with('$')) => {
            Err(Error::invalid("a key cannot start with `$`")
                .with_hint("send plain values; only the tool may use operators"))
        }
        Json::Object(fields) => {
            let each = fields.into_iter().map(|(key, value)| Ok((key, as_plain_value(value, context)?)));
            each.collect::<Result<_>>().map(Json::Object)
        }
        plain => Ok(plain),
    }
}
