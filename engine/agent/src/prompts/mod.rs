//! The prompt templates: built in, overridden from `prompts/`, and tried out as they load.

#[cfg(test)]
mod tests;
mod variables;

use std::collections::BTreeMap;
use std::sync::LazyLock;

use minijinja::syntax::SyntaxConfig;
use minijinja::value::Serde;
use minijinja::{AutoEscape, Environment, UndefinedBehavior};
use quern_config::{Position, Problem, Problems, Project, yaml};
use quern_core::{Error, Result};
use serde::Serialize;
use serde_json::{Value as Json, json};
pub use variables::PastTurn;
pub(crate) use variables::*;

use crate::model::{Chat, Message, text};

const BUILT_IN: [(&str, &str); 10] = [
    ("agent.j2", include_str!("../../../../prompts/agent.j2")),
    ("choice.j2", include_str!("../../../../prompts/choice.j2")),
    ("intent.j2", include_str!("../../../../prompts/intent.j2")),
    ("pipeline.j2", include_str!("../../../../prompts/pipeline.j2")),
    ("plan.j2", include_str!("../../../../prompts/plan.j2")),
    ("recall.j2", include_str!("../../../../prompts/recall.j2")),
    ("repair.j2", include_str!("../../../../prompts/repair.j2")),
    ("rows.j2", include_str!("../../../../prompts/rows.j2")),
    ("sql.j2", include_str!("../../../../prompts/sql.j2")),
    ("synthesis.j2", include_str!("../../../../prompts/synthesis.j2")),
];

/// Ends a template that loops for ever.
const FUEL: u64 = 1_000_000;

/// What `end_of_system` prints. It is random, so that no question or cell can hold it.
static BOUNDARY: LazyLock<String> = LazyLock::new(|| format!("\u{1}{:032x}\u{1}", rand::random::<u128>()));

/// What a model is first sent.
#[derive(Clone, Debug, Serialize)]
pub struct Prompt {
    pub template: &'static str,
    pub system: String,
    pub message: String,
    pub tools: Vec<Json>,
    pub reply_schema: Option<Json>,
    pub estimated_tokens: usize,
}

impl From<Chat> for Prompt {
    fn from(chat: Chat) -> Self {
        let message = match chat.messages.first() {
            Some(Message::User(words)) => words.clone(),
            _ => String::new(),
        };
        Self {
            template: chat.template,
            estimated_tokens: chat.estimated_tokens(),
            tools: chat.tools.iter().map(|tool| json!(tool)).collect(),
            system: chat.system,
            message,
            reply_schema: chat.reply_schema,
        }
    }
}

pub(crate) struct Prompts {
    environment: Environment<'static>,
}

impl Prompts {
    pub(crate) fn load(project: &Project) -> Result<Self, Problems> {
        let (mut overrides, mut problems) = (BTreeMap::new(), Vec::new());
        for entry in std::fs::read_dir(project.prompts_dir()).into_iter().flatten().flatten() {
            let name = entry.file_name().to_string_lossy().into_owned();
            if name.ends_with(".j2") && !name.starts_with('.') {
                match yaml::read_text(&entry.path(), &format!("prompts/{name}")) {
                    Ok(source) => drop(overrides.insert(name, source.replace("\r\n", "\n"))),
                    Err(problem) => problems.push(problem),
                }
            }
        }
        let prompts = Self::with_overrides(&overrides, &mut problems);
        if problems.is_empty() { Ok(prompts) } else { Err(problems.into()) }
    }

    fn with_overrides(overrides: &BTreeMap<String, String>, problems: &mut Vec<Problem>) -> Self {
        let mut environment = environment();
        for (name, source) in overrides {
            if let Err(error) = environment.add_template_owned(name.clone(), source.clone()) {
                problems.push(problem_of(&error, name));
            }
        }
        let prompts = Self { environment };
        if problems.is_empty() {
            problems.extend(overrides.keys().flat_map(|name| prompts.mistakes_in(name)));
        }
        prompts
    }

    /// Names are checked in every branch; trial runs then catch wrong fields, filters and includes.
    fn mistakes_in(&self, file: &str) -> Vec<Problem> {
        let Some(sample) = sample(file.trim_end_matches(".j2")) else {
            let problem =
                Problem::new(Position::of_file(format!("prompts/{file}")), "no prompt has this name");
            return vec![problem.suggesting(file, BUILT_IN.map(|(name, _)| name))];
        };
        let template = match self.environment.get_template(file) {
            Ok(template) => template,
            Err(error) => return vec![problem_of(&error, file)],
        };
        let known: Vec<&str> =
            sample.as_object().into_iter().flat_map(|map| map.keys()).map(String::as_str).collect();
        let globals = self.environment.globals().map(|(global, _)| global);
        let defined: Vec<&str> = known.iter().copied().chain(globals).collect();
        let undefined: Vec<Problem> = template
            .undeclared_variables(false)
            .into_iter()
            .filter(|name| !defined.contains(&name.as_str()))
            .map(|name| {
                let position =
                    Position::at_line(format!("prompts/{file}"), line_of(&name, template.source()));
                Problem::new(position, format!("`{name}` is not a variable of this prompt"))
                    .suggesting(&name, &known)
            })
            .collect();
        if !undefined.is_empty() {
            return undefined;
        }
        let trials =
            [filled(&sample, true, true), filled(&sample, false, true), filled(&sample, false, false)];
        let failure = trials.iter().find_map(|trial| template.render(Serde(trial)).err());
        failure.iter().map(|error| problem_of(error, file)).collect()
    }

    /// The whole template as one text.
    pub(crate) fn text<V: Variables>(&self, variables: &V) -> Result<String> {
        Ok(self.render(variables)?.replace(&*BOUNDARY, "").trim().to_owned())
    }

    /// The template as a system prompt and a first message.
    pub(crate) fn chat<V: Variables>(&self, variables: &V) -> Result<Chat> {
        let rendered = self.render(variables)?;
        let (system, message) = match rendered.split_once(&*BOUNDARY) {
            Some((system, message)) => (system, message.replace(&*BOUNDARY, "").trim().to_owned()),
            // The template does not mark where the user's message begins.
            None => (&*rendered, json!(variables)["question"].as_str().unwrap_or("Reply now.").to_owned()),
        };
        let system = system.trim().to_owned();
        Ok(Chat { template: V::TEMPLATE, system, messages: vec![Message::User(message)], ..Chat::default() })
    }

    fn render<V: Variables>(&self, variables: &V) -> Result<String> {
        let file = format!("{}.j2", V::TEMPLATE);
        let rendered =
            self.environment.get_template(&file).and_then(|template| template.render(Serde(variables)));
        rendered.map_err(|error| Error::from(Problems::from(problem_of(&error, &file))))
    }
}

fn environment() -> Environment<'static> {
    let mut environment = Environment::new();
    environment.set_syntax(
        SyntaxConfig::builder().trim_blocks(true).lstrip_blocks(true).build().unwrap_or_default(),
    );
    environment.set_undefined_behavior(UndefinedBehavior::Strict);
    environment.set_auto_escape_callback(|_| AutoEscape::None);
    environment.set_fuel(Some(FUEL));
    environment.set_recursion_limit(100);
    environment.add_global("end_of_system", BOUNDARY.as_str());
    environment.add_filter("data", |value: minijinja::Value| match value.is_undefined() {
        true => Err(minijinja::Error::from(minijinja::ErrorKind::UndefinedError)),
        false => Ok(text::as_data(&value.to_string())),
    });
    // Through a loader, a built-in is compiled only when a question needs it.
    environment.set_loader(|name| {
        Ok(BUILT_IN.iter().find(|(known, _)| *known == name).map(|(_, source)| (*source).to_owned()))
    });
    environment
}

/// The sample with every flag set to `flags`, and its texts and lists either all full or all empty.
fn filled(sample: &Json, flags: bool, full: bool) -> Json {
    match sample {
        Json::Bool(_) => flags.into(),
        Json::String(_) if full => "text".into(),
        Json::Array(items) => items.iter().filter(|_| full).map(|item| filled(item, flags, full)).collect(),
        Json::Object(fields) => {
            fields.iter().map(|(name, field)| (name.clone(), filled(field, flags, full))).collect()
        }
        other => other.clone(),
    }
}

/// The first line on which `name` stands inside a tag.
fn line_of(name: &str, source: &str) -> usize {
    let pattern = format!(r"\{{[{{%](?:[^}}]*?[^\w.}}])?({})\b", regex::escape(name));
    let found =
        regex::Regex::new(&pattern).ok().and_then(|pattern| Some(pattern.captures(source)?.get(1)?.start()));
    found.map_or(1, |at| source[..at].matches('\n').count() + 1)
}

fn problem_of(error: &minijinja::Error, file: &str) -> Problem {
    let mut cause = error;
    while let Some(deeper) = std::error::Error::source(cause).and_then(|source| source.downcast_ref()) {
        cause = deeper;
    }
    let position =
        Position::at_line(format!("prompts/{}", cause.name().unwrap_or(file)), cause.line().unwrap_or(1));
    let message =
        cause.detail().map_or(cause.kind().to_string(), |detail| format!("{}: {detail}", cause.kind()));
    Problem::new(position, message)
        .with_hint("correct the template, or delete the file to use the built-in one")
}
