//! Tools' JSON Schemas, in the plain forms that every client and model provider accepts.

use std::sync::Arc;

use serde_json::{Map, Value as Json, json};

type Schema = Map<String, Json>;

pub(crate) fn for_input(mut schema: Json) -> Arc<Schema> {
    each_object(&mut schema, &|object| {
        simplify(object);
        // An argument that may be null may also be left out, which says the same.
        if let Some(Json::Array(types)) = object.get("type")
            && let [only, null] = types.as_slice()
            && null == "null"
        {
            object.insert("type".to_owned(), only.clone());
        }
    });
    root(schema)
}

pub(crate) fn for_output(mut schema: Json) -> Arc<Schema> {
    each_object(&mut schema, &simplify);
    root(schema)
}

fn root(schema: Json) -> Arc<Schema> {
    let Json::Object(mut schema) = schema else { return Arc::default() };
    schema.retain(|keyword, _| !["$schema", "title", "description"].contains(&keyword.as_str()));
    schema.entry("type").or_insert("object".into());
    Arc::new(schema)
}

fn simplify(object: &mut Schema) {
    let format = object.get("format").and_then(Json::as_str).unwrap_or_default();
    // Such as `uint64`, which is not one of JSON Schema's own.
    if ["int", "uint", "float", "double"].contains(&format.trim_end_matches(char::is_numeric)) {
        object.remove("format");
    }
    for keyword in ["items", "additionalProperties"] {
        if object.get(keyword) == Some(&Json::Bool(true)) {
            object.insert(keyword.to_owned(), json!({}));
        }
    }
    if let Some(words) = object.get("oneOf").and_then(words_of) {
        object.remove("oneOf");
        object.extend([("type".to_owned(), "string".into()), ("enum".to_owned(), words.into())]);
    }
}

/// The choices of a `oneOf`, if each is a fixed word.
fn words_of(choices: &Json) -> Option<Vec<Json>> {
    let mut words = Vec::new();
    for choice in choices.as_array()? {
        match (&choice["const"], &choice["enum"]) {
            (word @ Json::String(_), _) => words.push(word.clone()),
            (_, Json::Array(several)) if several.iter().all(Json::is_string) => {
                words.extend(several.iter().cloned())
            }
            _ => return None,
        }
    }
    Some(words)
}

fn each_object(json: &mut Json, change: &dyn Fn(&mut Schema)) {
    match json {
        Json::Array(items) => items.iter_mut().for_each(|item| each_object(item, change)),
        Json::Object(object) => {
            change(object);
            object.values_mut().for_each(|value| each_object(value, change));
        }
        _ => {}
    }
}
