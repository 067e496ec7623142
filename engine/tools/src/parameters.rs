//! A declared tool's parameters: their JSON Schema, and the check of a call's arguments.

use quern_config::tools::{Escape, Parameter, ParameterType};
use quern_core::wording::as_text;
use quern_core::{Error, Result};
use regex::Regex;
use serde_json::{Map, Value as Json, json};

pub(crate) type Arguments = Map<String, Json>;

#[derive(Default)]
pub(crate) struct Parameters(Vec<Rule>);

/// A parameter with its patterns compiled.
pub(crate) struct Rule {
    declared: Parameter,
    allowed_patterns: Vec<Regex>,
    excluded_patterns: Vec<Regex>,
    items: Option<Box<Rule>>,
}

impl Parameters {
    pub(crate) fn new<'a>(declared: impl IntoIterator<Item = &'a Parameter>) -> Result<Self> {
        let mut rules: Vec<Rule> = Vec::new();
        for parameter in declared {
            if parameter.name.is_empty() {
                return Err(Error::invalid("a parameter has no name").with_hint("add `name: ...`"));
            }
            if rules.iter().any(|rule| rule.declared.name == parameter.name) {
                return Err(Error::invalid(format!("two parameters are named `{}`", parameter.name))
                    .with_hint("rename one"));
            }
            rules.push(Rule::new(parameter).map_err(|error| error.within(format!("`{}`", parameter.name)))?);
        }
        Ok(Self(rules))
    }

    pub(crate) fn get(&self, name: &str) -> Option<&Rule> {
        self.0.iter().find(|rule| rule.declared.name == name)
    }

    pub(crate) fn schema(&self) -> Json {
        let properties: Map<_, _> =
            self.0.iter().map(|rule| (rule.declared.name.clone(), rule.schema())).collect();
        let required: Vec<_> =
            self.0.iter().filter(|rule| rule.is_required()).map(|rule| &rule.declared.name).collect();
        json!({ "type": "object", "properties": properties, "required": required, "additionalProperties": false })
    }

    /// One checked value for every parameter: the argument, the default or null.
    pub(crate) fn accept(&self, mut given: Arguments) -> Result<Arguments> {
        if let Some(unknown) = given.keys().find(|name| self.get(name).is_none()) {
            let error =
                Error::invalid(format!("this tool has no parameter `{unknown}`")).with_hint("leave it out");
            return Err(error.suggesting(unknown, self.0.iter().map(|rule| &rule.declared.name)));
        }
        let mut accepted = Arguments::new();
        for rule in &self.0 {
            let name = &rule.declared.name;
            let value = match given.get_mut(name).map(Json::take).filter(|value| !value.is_null()) {
                Some(value) => rule.accept(value).map_err(|error| error.within(format!("`{name}`")))?,
                None if rule.is_required() => {
                    return Err(Error::invalid(format!("the argument `{name}` is missing"))
                        .with_hint(format!("add `{name}`: {}", rule.declared.description.trim())));
                }
                None => rule.declared.default.clone().unwrap_or_default(),
            };
            accepted.insert(name.clone(), value);
        }
        Ok(accepted)
    }
}

impl Rule {
    fn new(declared: &Parameter) -> Result<Self> {
        if declared.value_kind == ParameterType::Array && declared.items.is_none() {
            return Err(Error::invalid("an array needs `items`").with_hint("add `items: { type: string }`"));
        }
        // A value that is no regular expression, such as `C++(`, is still a value.
        let patterns = |values: &[Json], form: fn(&str) -> String| -> Vec<Regex> {
            let texts = values.iter().filter_map(Json::as_str).filter(|text| is_pattern(text));
            texts.filter_map(|text| Regex::new(&form(text)).ok()).collect()
        };
        let mut rule = Self {
            declared: declared.clone(),
            allowed_patterns: patterns(&declared.allowed_values, |text| format!("^(?:{text})$")),
            excluded_patterns: patterns(&declared.excluded_values, str::to_owned),
            items: declared.items.as_deref().map(Self::new).transpose()?.map(Box::new),
        };
        if let Some(default) = rule.declared.default.take() {
            let typed = typed_as_declared(default, declared.value_kind);
            rule.declared.default = Some(rule.accept(typed).map_err(|error| error.within("its default"))?);
        }
        Ok(rule)
    }

    fn is_required(&self) -> bool {
        self.declared.default.is_none() && self.declared.required != Some(false)
    }

    pub(crate) fn escape(&self) -> Option<Escape> {
        self.declared.escape.or_else(|| self.items.as_ref()?.escape())
    }

    /// Whether the file's author wrote this very text, as an allowed value or as the default.
    pub(crate) fn vouches_for(&self, value: &Json) -> bool {
        let mut written = self.declared.allowed_values.iter().chain(&self.declared.default);
        written.any(|known| same_value(known, value))
            || self.items.as_ref().is_some_and(|items| items.vouches_for(value))
    }

    /// Whether a caller can send text that the file's author did not write.
    pub(crate) fn takes_free_text(&self) -> bool {
        match (self.declared.value_kind, &self.items) {
            (ParameterType::Array, Some(items)) => items.takes_free_text(),
            (ParameterType::String, _) => {
                self.declared.allowed_values.is_empty() || !self.allowed_patterns.is_empty()
            }
            (kind, _) => kind == ParameterType::Map,
        }
    }

    /// Whether a value can hold keys, which are names of the caller's choosing.
    pub(crate) fn takes_documents(&self) -> bool {
        self.declared.value_kind == ParameterType::Map
            || self.items.as_ref().is_some_and(|it| it.takes_documents())
    }

    fn accept(&self, value: Json) -> Result<Json> {
        let value = match (of_type(value, self.declared.value_kind)?, &self.items, self.declared.value_type) {
            (Json::Array(values), Some(items), _) => {
                let each = values.into_iter().enumerate();
                each.map(|(index, value)| {
                    items.accept(value).map_err(|error| error.within(format!("item {}", index + 1)))
                })
                .collect::<Result<_>>()?
            }
            (Json::Object(fields), _, Some(kind)) => {
                let each = fields.into_iter().map(|(key, value)| Ok((key, of_type(value, kind)?)));
                Json::Object(each.collect::<Result<_>>()?)
            }
            (value, ..) => value,
        };
        self.check_range(&value)?;
        self.check_lists(&value)?;
        Ok(value)
    }

    fn check_range(&self, value: &Json) -> Result<()> {
        match (value.as_f64(), self.declared.min_value, self.declared.max_value) {
            (Some(number), Some(least), _) if number < least => {
                Err(Error::invalid(format!("{value} is under the minimum of {least}")))
            }
            (Some(number), _, Some(most)) if number > most => {
                Err(Error::invalid(format!("{value} is over the maximum of {most}")))
            }
            _ => Ok(()),
        }
    }

    fn check_lists(&self, value: &Json) -> Result<()> {
        let Parameter { allowed_values, excluded_values, .. } = &self.declared;
        if allowed_values.is_empty() && excluded_values.is_empty() {
            return Ok(());
        }
        let is_listed = |known: &[Json]| known.iter().any(|known| same_value(known, value));
        if let (Json::Array(items), false) = (value, is_listed(allowed_values) || is_listed(excluded_values))
        {
            return items.iter().try_for_each(|item| self.check_lists(item));
        }
        let text = as_text(value);
        let matches = |patterns: &[Regex]| patterns.iter().any(|pattern| pattern.is_match(&text));
        // Toolbox reads every excluded text as a pattern, so a plain word excludes whatever holds it.
        let holds_excluded = excluded_values.iter().filter_map(Json::as_str).any(|word| text.contains(word));
        if is_listed(excluded_values) || holds_excluded || matches(&self.excluded_patterns) {
            return Err(Error::invalid("this value is excluded").with_hint("send another"));
        }
        if allowed_values.is_empty() || is_listed(allowed_values) || matches(&self.allowed_patterns) {
            return Ok(());
        }
        Err(Error::invalid("this value is not allowed").suggesting(&text, allowed_values.iter().map(as_text)))
    }

    fn schema(&self) -> Json {
        let declared = &self.declared;
        let mut schema = json!({ "type": type_name(declared.value_kind) });
        let is_enumerable = self.allowed_patterns.is_empty() && declared.value_kind != ParameterType::Array;
        let choices =
            declared.allowed_values.iter().map(|value| typed_as_declared(value.clone(), declared.value_kind));
        let description = Some(declared.description.trim()).filter(|text| !text.is_empty());
        let optional = [
            ("description", description.map(Json::from)),
            ("default", declared.default.clone()),
            ("enum", (is_enumerable && !declared.allowed_values.is_empty()).then(|| choices.collect())),
            ("minimum", declared.min_value.map(Json::from)),
            ("maximum", declared.max_value.map(Json::from)),
            ("items", self.items.as_ref().map(|items| items.schema())),
            ("additionalProperties", declared.value_type.map(|kind| json!({ "type": type_name(kind) }))),
        ];
        for (keyword, value) in optional.into_iter().filter_map(|(keyword, value)| Some((keyword, value?))) {
            schema[keyword] = value;
        }
        schema
    }
}

/// A dot alone does not make one: `sales.orders` is a name.
fn is_pattern(text: &str) -> bool {
    text.contains(['^', '$', '*', '+', '?', '[', '(', '|', '\\', '{'])
}

fn type_name(kind: ParameterType) -> &'static str {
    match kind {
        ParameterType::String => "string",
        ParameterType::Integer => "integer",
        ParameterType::Float | ParameterType::Number => "number",
        ParameterType::Boolean => "boolean",
        ParameterType::Array => "array",
        ParameterType::Map => "object",
    }
}

fn of_type(value: Json, kind: ParameterType) -> Result<Json> {
    const EXACT_IN_A_DOUBLE: f64 = (1_u64 << 53) as f64;
    let typed = match (kind, value) {
        (ParameterType::Integer, Json::Number(number)) => {
            let whole = number.as_f64().filter(|it| it.fract() == 0.0 && it.abs() <= EXACT_IN_A_DOUBLE);
            number.as_i64().or(whole.map(|whole| whole as i64)).map(Json::from)
        }
        // Quern itself writes an integer past 2^53 as a string, and must take it back.
        (ParameterType::Integer, Json::String(digits)) => {
            digits.parse::<i64>().ok().filter(|number| number.unsigned_abs() > 1 << 53).map(Json::from)
        }
        (ParameterType::Float | ParameterType::Number, Json::Number(number)) => {
            number.as_f64().map(Json::from)
        }
        (ParameterType::String, value @ Json::String(_))
        | (ParameterType::Boolean, value @ Json::Bool(_))
        | (ParameterType::Array, value @ Json::Array(_))
        | (ParameterType::Map, value @ Json::Object(_)) => Some(value),
        _ => None,
    };
    typed.ok_or_else(|| Error::invalid(format!("expected a JSON {}", type_name(kind))))
}

/// YAML reads `2024` as a number and `${LIMIT}` as text, whichever the parameter takes.
fn typed_as_declared(value: Json, kind: ParameterType) -> Json {
    match (kind, &value) {
        (ParameterType::String, Json::Number(_) | Json::Bool(_)) => value.to_string().into(),
        (ParameterType::String, _) => value,
        (_, Json::String(text)) => serde_json::from_str(text).unwrap_or(value),
        _ => value,
    }
}

fn same_value(known: &Json, value: &Json) -> bool {
    as_text(known) == as_text(value) || (known.is_f64() != value.is_f64() && known.as_f64() == value.as_f64())
}
