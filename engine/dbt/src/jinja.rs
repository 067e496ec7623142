//! The Jinja in dbt's YAML: `ref`, `source`, `doc` and `var`, and the calls in a filter.

use std::collections::HashMap;
use std::fmt;
use std::sync::Arc;

use minijinja::value::{Kwargs, Object, ObjectRepr, Rest, Serde, from_args};
use minijinja::{Environment, Error, ErrorKind, State, UndefinedBehavior, Value};
use quern_core::names::quote_identifier;
use serde_json::{Map, Value as Json};

use crate::project::Exact;

const FUEL: u64 = 50_000;
/// Starts the name that a filter's call becomes, as in `"dbt:customer__joined__month"`.
pub(crate) const CALL_MARK: &str = "dbt:";
/// Starts the last part of such a name where a part of a date is meant.
pub(crate) const DATE_PART_MARK: &str = "extract_";

pub(crate) struct Jinja(Environment<'static>);

impl Jinja {
    fn new() -> Self {
        let mut environment = Environment::new();
        environment.set_undefined_behavior(UndefinedBehavior::Strict);
        environment.set_fuel(Some(FUEL));
        Self(environment)
    }

    /// `env_var` is left out, since descriptions reach callers and models.
    pub(crate) fn for_settings(docs: HashMap<String, String>, vars: Map<String, Json>) -> Self {
        let Self(mut environment) = Self::new();
        environment.add_function("doc", move |names: Rest<String>| {
            let name = names.last().map_or("", String::as_str);
            docs.get(name).cloned().ok_or_else(|| failure(format!("no docs block is called `{name}`")))
        });
        environment.add_function("var", move |name: String, default: Option<Value>| {
            let value = vars.get(&name).map(|value| Value::from(Serde(value))).or(default);
            value.ok_or_else(|| failure(format!("dbt_project.yml has no variable `{name}`")))
        });
        for filter in ["as_bool", "as_number", "as_text"] {
            environment.add_filter(filter, |value: Value| value);
        }
        Self(environment)
    }

    pub(crate) fn for_filters() -> Self {
        let Self(mut environment) = Self::new();
        for function in ["Dimension", "Entity"] {
            environment.add_function(function, |name: String, path: Option<Vec<String>>, named: Kwargs| {
                Call::of(&name, path, None, &named)
            });
        }
        environment.add_function(
            "TimeDimension",
            |name: String, grain: Option<String>, path: Option<Vec<String>>, named: Kwargs| {
                Call::of(&name, path, grain.or(named.get("time_granularity_name")?), &named)
            },
        );
        environment.add_function("Metric", |name: String, _: Option<Value>, _: Kwargs| {
            Err::<Value, _>(failure(format!("it tests the metric `{name}` of each entity")))
        });
        Self(environment)
    }

    pub(crate) fn render(&self, template: &str) -> Exact<String> {
        self.0.render_str(template, ()).map_err(|error| reason(&error))
    }
}

fn failure(message: String) -> Error {
    Error::new(ErrorKind::InvalidOperation, message)
}

fn reason(error: &Error) -> String {
    match (error.kind(), error.detail()) {
        (ErrorKind::InvalidOperation, Some(detail)) => detail.to_owned(),
        (kind, Some(detail)) => format!("its Jinja cannot be read ({kind}: {detail})"),
        (kind, None) => format!("its Jinja cannot be read ({kind})"),
    }
}

#[derive(Clone, Debug)]
pub(crate) enum Reference {
    Model { name: String, version: Option<String> },
    Source { source: String, table: String },
}

impl Object for Reference {}

impl Reference {
    /// Reads `ref('orders')` or `source('raw', 'orders')`, in braces or not.
    pub(crate) fn read(call: &str) -> Exact<Self> {
        let Jinja(mut environment) = Jinja::new();
        environment.add_function("ref", |first: String, second: Option<String>, named: Kwargs| {
            let version = named.get::<Option<Value>>("v")?.or(named.get("version")?).map(|it| it.to_string());
            Ok::<_, Error>(Value::from_object(Self::Model { name: second.unwrap_or(first), version }))
        });
        environment.add_function("source", |source: String, table: String| {
            Value::from_object(Self::Source { source, table })
        });
        let bare = call.trim().trim_start_matches("{{").trim_end_matches("}}");
        let value = environment.compile_expression_owned(bare.to_owned()).and_then(|call| call.eval(()));
        let found = value.ok().and_then(|value| value.downcast_object_ref::<Self>().cloned());
        found.ok_or_else(|| format!("`{call}` is neither a `ref` nor a `source`"))
    }
}

#[derive(Clone, Debug)]
struct Call {
    name: String,
    grain: Option<String>,
    date_part: Option<String>,
}

impl Call {
    fn of(
        name: &str,
        path: Option<Vec<String>>,
        grain: Option<String>,
        named: &Kwargs,
    ) -> Result<Value, Error> {
        let mut parts = path.or(named.get("entity_path")?).unwrap_or_default();
        parts.push(name.to_owned());
        let date_part = named.get("date_part_name")?;
        named.assert_all_used()?;
        Ok(Value::from_object(Self { name: parts.join("__"), grain, date_part }))
    }
}

impl Object for Call {
    fn repr(self: &Arc<Self>) -> ObjectRepr {
        ObjectRepr::Plain
    }

    fn call_method(
        self: &Arc<Self>,
        _: &mut State,
        method: &str,
        arguments: &[Value],
    ) -> Result<Value, Error> {
        let mut call = Self::clone(self);
        let part = match method {
            "grain" => &mut call.grain,
            "date_part" => &mut call.date_part,
            _ => return Err(ErrorKind::UnknownMethod.into()),
        };
        *part = Some(from_args::<(String,)>(arguments)?.0);
        Ok(Value::from_object(call))
    }

    fn render(self: &Arc<Self>, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let grain = self.grain.iter().map(|grain| format!("__{grain}"));
        let date_part = self.date_part.iter().map(|part| format!("__{DATE_PART_MARK}{part}"));
        let name = format!("{CALL_MARK}{}{}", self.name, String::from_iter(grain.chain(date_part)));
        f.write_str(&quote_identifier(&name.to_lowercase()))
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn every_spelling_of_a_call_gives_one_name(
            path in prop::collection::vec("[a-z]{1,4}(_[a-z])?", 1..4),
            name in "[a-zA-Z]{1,6}",
            grain in "day|MONTH|year",
            split in 0..4usize,
        ) {
            let (outer, inner) = path.split_at(split.min(path.len()));
            let written = [inner, std::slice::from_ref(&name)].concat().join("__");
            let expected = format!("\"dbt:{}__{name}__{grain}\" > 1", path.join("__")).to_lowercase();
            for call in [
                format!("Dimension('{written}__{grain}', {outer:?})"),
                format!("Dimension(\"{written}\", entity_path={outer:?}).grain('{grain}')"),
                format!("TimeDimension('{written}', '{grain}', {outer:?})"),
                format!("TimeDimension('{written}', entity_path={outer:?}, time_granularity_name='{grain}')"),
            ] {
                prop_assert_eq!(Jinja::for_filters().render(&format!("{{{{ {call} }}}} > 1")), Ok(expected.clone()));
            }
        }

        #[test]
        fn no_template_panics(template in r#"(\{\{|\}\}|\{%|%\}|Dimension\(|ref\(|\.grain\(|'a'|[()\[\],=' é]){0,12}"#) {
            let _ = (Jinja::for_filters().render(&template), Reference::read(&template));
        }
    }
}
