//! Turns a YAML tree into JSON that fits a type's JSON Schema.
//!
//! Serde stops at its first error and knows no lines. Walking the schema first finds every
//! mistake with its position, and lets the wanted type decide what `5432` or `007` means.

use serde_json::{Map, Value as Json};

use super::node::boolean;
use super::{Content, Node};
use crate::quantity::{SIZE_FORMAT, TIME_FORMAT};
use crate::{ByteSize, Position, Problem, TimeSpan};

/// `None` when the node as a whole is unusable. Entries and items with mistakes are left out.
pub(super) fn to_json(node: &Node, schema: &Json, problems: &mut Vec<Problem>) -> Option<Json> {
    let whole = Place { name: "this file".to_owned(), position: &node.position };
    Walk { root: schema, problems }.value(node, schema, &whole)
}

/// What a message calls a value, and where its key stands.
struct Place<'a> {
    name: String,
    position: &'a Position,
}

struct Walk<'a> {
    root: &'a Json,
    problems: &'a mut Vec<Problem>,
}

impl Walk<'_> {
    fn value(&mut self, node: &Node, schema: &Json, place: &Place) -> Option<Json> {
        if matches!(node.content, Content::Invalid) {
            return None;
        }
        let forms = self.forms(schema);
        if node.is_null() && forms.iter().any(|form| allows(form, "null")) {
            return Some(Json::Null);
        }
        let forms: Vec<&Json> = forms.iter().filter(|form| form["type"] != "null").collect();
        let fitting: Vec<&Json> = forms.iter().copied().filter(|form| fits_shape(node, form)).collect();
        match fitting.as_slice() {
            [] => self.wrong(node, place, &describe(&forms)),
            [only] => self.single(node, only, place),
            several => self.one_of(node, several, place),
        }
    }

    /// The alternatives of a schema, with references followed and their siblings merged in.
    fn forms(&self, schema: &Json) -> Vec<Json> {
        let mut own = schema.as_object().cloned().unwrap_or_default();
        let inner: Vec<Json> = if let Some(reference) = own.remove("$ref") {
            let pointer = reference.as_str().unwrap_or_default().trim_start_matches('#');
            self.root.pointer(pointer).map(|target| self.forms(target)).unwrap_or_default()
        } else if let Some(Json::Array(choices)) = own.remove("oneOf").or_else(|| own.remove("anyOf")) {
            choices.iter().flat_map(|choice| self.forms(choice)).collect()
        } else {
            own.remove("$defs");
            return vec![Json::Object(own)];
        };
        inner.into_iter().map(|form| merge(form, &own)).collect()
    }

    fn one_of(&mut self, node: &Node, forms: &[&Json], place: &Place) -> Option<Json> {
        if let Some(tag) = shared_tag(forms) {
            return self.tagged(node, forms, tag, place);
        }
        let words: Vec<Json> = forms.iter().flat_map(|form| words(form)).map(Json::from).collect();
        if forms.iter().all(|form| !self::words(form).is_empty()) {
            return self.single(node, &serde_json::json!({ "type": "string", "enum": words }), place);
        }
        // An unquoted scalar keeps its own type where one form takes it.
        let mut forms = forms.to_vec();
        forms.sort_by_key(|form| !takes_as_written(node, form));
        let tried = forms.into_iter().map(|form| {
            let mut problems = Vec::new();
            let json = Walk { root: self.root, problems: &mut problems }.single(node, form, place);
            (json, problems)
        });
        let (json, problems) = tried.min_by_key(|(_, problems)| problems.len())?;
        self.problems.extend(problems);
        json
    }

    fn tagged(&mut self, node: &Node, forms: &[&Json], tag: &str, place: &Place) -> Option<Json> {
        let tags: Vec<&str> = forms.iter().flat_map(|form| words(&form["properties"][tag])).collect();
        let Some(written) = node.get(tag) else {
            let problem = Problem::new(place.position.clone(), format!("{} needs `{tag}`", place.name));
            return self.report(problem.suggesting("", tags));
        };
        let chosen = |form: &&&Json| {
            written.text().is_some_and(|text| words(&form["properties"][tag]).contains(&text))
        };
        match forms.iter().find(chosen) {
            Some(form) => self.single(node, form, place),
            None => self.unknown_word(written, &format!("`{tag}`"), &tags),
        }
    }

    fn single(&mut self, node: &Node, form: &Json, place: &Place) -> Option<Json> {
        match &node.content {
            _ if form.get("type").is_none() && words(form).is_empty() => Some(node.to_json()),
            Content::List(items) => Some(self.list(items, form, place)),
            Content::Map(_) => self.map(node, form, place),
            _ if node.is_null() && allows(form, "object") => self.map(node, form, place),
            _ if node.is_null() => Some(Json::Array(Vec::new())),
            _ => self.scalar(node, form, place),
        }
    }

    fn list(&mut self, items: &[Node], form: &Json, place: &Place) -> Json {
        let name = format!("an item of {}", place.name);
        let conformed = items.iter().enumerate().map(|(index, item)| {
            let schema = form["prefixItems"].get(index).unwrap_or(&form["items"]);
            self.value(item, schema, &Place { name: name.clone(), position: &item.position })
        });
        // Stopping at a bad item keeps the indexes, and so the positions, of those before it.
        conformed.collect::<Vec<_>>().into_iter().map_while(|item| item).collect()
    }

    fn map(&mut self, node: &Node, form: &Json, place: &Place) -> Option<Json> {
        let known: Vec<&String> = form["properties"].as_object().into_iter().flat_map(Map::keys).collect();
        let closed = form["additionalProperties"] == false || form["unevaluatedProperties"] == false;
        let mut object = Map::new();
        let mut misspelt = Vec::new();
        for entry in node.entries() {
            let schema = match form["properties"].get(&entry.key) {
                Some(schema) => schema,
                None if !closed => &form["additionalProperties"],
                None => {
                    misspelt.extend(quern_core::names::nearest(&entry.key, &known));
                    let problem =
                        Problem::new(entry.position.clone(), format!("unknown key `{}`", entry.key));
                    self.problems.push(problem.with_hint("remove it").suggesting(&entry.key, &known));
                    continue;
                }
            };
            let place = Place { name: format!("`{}`", entry.key), position: &entry.position };
            object.extend(self.value(&entry.value, schema, &place).map(|json| (entry.key.clone(), json)));
        }
        let required = form["required"].as_array().into_iter().flatten().filter_map(Json::as_str);
        let missing: Vec<&str> = required.filter(|key| !object.contains_key(*key)).collect();
        for key in
            missing.iter().filter(|key| node.get(key).is_none() && !misspelt.iter().any(|near| near == *key))
        {
            let problem = Problem::new(place.position.clone(), format!("{} needs `{key}`", place.name));
            self.problems.push(problem.with_hint(format!("add `{key}: ...`")));
        }
        let is_lost = |key: &String| known.contains(&key) && !object.contains_key(key);
        let lost_a_value = node.entries().iter().any(|entry| is_lost(&entry.key));
        // A variant without one of its values would draw a second, misleading complaint later.
        let is_variant = shared_tag(&[form]).is_some();
        (missing.is_empty() && !(is_variant && (lost_a_value || !misspelt.is_empty())))
            .then_some(Json::Object(object))
    }

    fn scalar(&mut self, node: &Node, form: &Json, place: &Place) -> Option<Json> {
        let text = node.text()?;
        let words = words(form);
        if !words.is_empty() {
            return if words.contains(&text) {
                Some(text.into())
            } else {
                self.unknown_word(node, &place.name, &words)
            };
        }
        match form["format"].as_str() {
            Some(SIZE_FORMAT) if ByteSize::parse(text).is_none() => {
                return self.wrong(node, place, "a size such as 256 MiB");
            }
            Some(TIME_FORMAT) if TimeSpan::parse(text).is_none() => {
                return self.wrong(node, place, "a time such as 500ms, 30s, 10min or 7d");
            }
            _ => {}
        }
        if allows(form, "string") && !takes_as_written(node, form) {
            return Some(text.into());
        }
        let number = text.trim().parse::<serde_json::Number>().ok();
        let number =
            number.filter(|number| allows(form, "number") || (allows(form, "integer") && !number.is_f64()));
        match (number, boolean(text).filter(|_| allows(form, "boolean"))) {
            (Some(number), _) if in_range(&number, form) => Some(Json::Number(number)),
            (_, Some(flag)) => Some(Json::Bool(flag)),
            _ if allows(form, "string") => Some(text.into()),
            _ => self.wrong(node, place, &describe(&[form])),
        }
    }

    fn unknown_word(&mut self, node: &Node, name: &str, words: &[&str]) -> Option<Json> {
        let (message, written) = match &node.content {
            Content::Invalid => return None,
            Content::Plain(text) | Content::Quoted(text) => {
                (format!("{name} cannot be `{text}`"), text.as_str())
            }
            _ => (format!("{name} has a value that Quern does not know"), ""),
        };
        self.report(Problem::new(node.position.clone(), message).suggesting(written, words))
    }

    /// The value is never quoted, because a password may stand where it should not.
    fn wrong(&mut self, node: &Node, place: &Place, wanted: &str) -> Option<Json> {
        let found = match &node.content {
            _ if node.is_null() => "is empty",
            Content::List(_) => "is a list",
            Content::Map(_) => "has keys of its own",
            _ => "has a value that does not fit",
        };
        let problem = Problem::new(place.position.clone(), format!("{} {found}", place.name));
        self.report(problem.with_hint(format!("write {wanted}")))
    }

    fn report(&mut self, problem: Problem) -> Option<Json> {
        self.problems.push(problem);
        None
    }
}

/// Adds the keywords that stood beside a `$ref` or a `oneOf` to one of its forms.
fn merge(mut form: Json, siblings: &Map<String, Json>) -> Json {
    for (keyword, value) in siblings.iter().filter(|(keyword, _)| *keyword != "$defs") {
        match (&mut form[keyword], value) {
            (Json::Object(own), Json::Object(more)) if keyword == "properties" => own.extend(more.clone()),
            (Json::Array(own), Json::Array(more)) if keyword == "required" => own.extend(more.clone()),
            (own @ Json::Null, _) => *own = value.clone(),
            _ => {}
        }
    }
    form
}

fn allows(form: &Json, type_name: &str) -> bool {
    match &form["type"] {
        Json::Array(names) => names.iter().any(|name| name == type_name),
        Json::Null => words(form).is_empty(),
        name => name == type_name,
    }
}

/// The only texts that a form takes, if it is an enumeration.
fn words(form: &Json) -> Vec<&str> {
    form["enum"].as_array().into_iter().flatten().chain(form.get("const")).filter_map(Json::as_str).collect()
}

/// The key, such as `kind`, whose fixed value tells the forms apart.
fn shared_tag<'f>(forms: &[&'f Json]) -> Option<&'f str> {
    let is_tag =
        |key: &&String| forms.iter().all(|form| form["properties"][key.as_str()]["const"].is_string());
    forms.first()?["properties"].as_object()?.keys().find(is_tag).map(String::as_str)
}

fn fits_shape(node: &Node, form: &Json) -> bool {
    match &node.content {
        Content::List(_) => allows(form, "array"),
        Content::Map(_) => allows(form, "object"),
        _ if node.is_null() => allows(form, "object") || allows(form, "array"),
        _ => {
            !words(form).is_empty()
                || ["string", "integer", "number", "boolean"].iter().any(|name| allows(form, name))
        }
    }
}

fn takes_as_written(node: &Node, form: &Json) -> bool {
    match node.text().map(|_| node.to_json()) {
        Some(Json::Bool(_)) => allows(form, "boolean"),
        Some(Json::Number(number)) => allows(form, "number") || (allows(form, "integer") && !number.is_f64()),
        Some(Json::String(_)) => allows(form, "string"),
        _ => false,
    }
}

fn in_range(number: &serde_json::Number, form: &Json) -> bool {
    let number = number.as_f64().unwrap_or(f64::NAN);
    form["minimum"].as_f64().is_none_or(|least| number >= least)
        && form["maximum"].as_f64().is_none_or(|most| number <= most)
}

fn describe(forms: &[&Json]) -> String {
    let mut wanted: Vec<String> = Vec::new();
    for form in forms {
        let range = match (form.get("minimum"), form.get("maximum")) {
            (Some(least), Some(most)) if least == most => format!(": {least}"),
            (Some(least), Some(most)) => format!(" from {least} to {most}"),
            (Some(least), None) => format!(" of at least {least}"),
            _ => String::new(),
        };
        let names = [
            ("string", "text".to_owned()),
            ("integer", format!("a whole number{range}")),
            ("number", format!("a number{range}")),
            ("boolean", "true or false".to_owned()),
            ("array", "a list such as [a, b]".to_owned()),
            ("object", "keys with values, such as { key: value }".to_owned()),
        ];
        for (type_name, words) in names {
            if allows(form, type_name) && !wanted.contains(&words) {
                wanted.push(words);
            }
        }
    }
    wanted.join(", or ")
}
