//! The languages that questions are asked in, as their files describe them.

mod cues;
mod file;
mod words;

use std::sync::{Arc, LazyLock};

use indexmap::IndexMap;
use itertools::Itertools;
use quern_config::{Position, Problem, Problems, Project, yaml};
use quern_core::words::value_key;

pub(crate) use self::cues::Cues;
use self::file::LanguageFile;
pub(crate) use self::file::{Cue, Part};
pub(crate) use self::words::{Entry, Grade, Language};
use crate::text::bracketed;

const VERSION: u32 = 1;
const BUILT_IN: [(&str, &str); 2] = [
    ("en", include_str!("../../../../kb/languages/en.yaml")),
    ("hu", include_str!("../../../../kb/languages/hu.yaml")),
];

/// Cheap to clone.
#[derive(Clone)]
pub struct Languages(Arc<IndexMap<String, Arc<Language>>>);

impl Languages {
    pub fn builtin() -> Self {
        static BUILT: LazyLock<Languages> = LazyLock::new(|| {
            let read = |(name, text): (&str, &str)| {
                (name.to_owned(), read(text, name).expect("a test reads the built-in languages"))
            };
            Languages(Arc::new(BUILT_IN.into_iter().map(read).collect()))
        });
        BUILT.clone()
    }

    /// A file in `kb/languages` adds a language, or replaces the built-in one of its name.
    pub fn load(project: &Project) -> Result<Self, Problems> {
        let mut languages = (*Self::builtin().0).clone();
        let mut problems = Vec::new();
        let files = std::fs::read_dir(project.kb_dir().join("languages")).into_iter().flatten().flatten();
        for path in files.map(|entry| entry.path()).sorted() {
            let name = path.file_name().and_then(|name| name.to_str()?.strip_suffix(".yaml"));
            let Some(name) = name.filter(|name| !name.starts_with('.')) else { continue };
            let shown = project.display(&path);
            match yaml::read_text(&path, &shown) {
                Ok(text) if BUILT_IN.contains(&(name, &text)) => {}
                Ok(text) => match read(&text, &shown) {
                    Ok(language) => drop(languages.insert(name.to_owned(), language)),
                    Err(found) => problems.extend(found.0),
                },
                Err(problem) => problems.push(problem),
            }
        }
        if problems.is_empty() { Ok(Self(Arc::new(languages))) } else { Err(problems.into()) }
    }

    /// The words of a text that are numbers, each with its value.
    pub fn numbers_in(&self, text: &str) -> Vec<(String, u32)> {
        let number = |word: &str| self.all().find_map(|language| language.file.numbers.get(word));
        value_key(text).split(' ').filter_map(|word| Some((word.to_owned(), *number(word)?))).collect()
    }

    /// The unit that a header such as `Weight (kg)` states.
    pub fn unit_in_header(&self, header: &str) -> Option<String> {
        let stated = bracketed(header)?;
        self.all().flat_map(|language| language.file.units.keys()).find(|unit| *unit == stated).cloned()
    }

    /// The symbol of the unit that a word of a name is.
    pub(crate) fn unit_called(&self, word: &str) -> Option<&str> {
        self.all().find_map(|language| language.unit_called(word))
    }

    pub(crate) fn is_derived(&self, word: &str) -> bool {
        self.all().any(|language| language.is_participle(word))
    }

    pub(crate) fn all(&self) -> impl Iterator<Item = &Language> {
        self.0.values().map(Arc::as_ref)
    }

    /// A schema may be in another language than the question, so every language has a say.
    pub(crate) fn is_part(&self, word: &str, part: Part) -> bool {
        self.all().any(|language| language.is_part(word, part))
    }

    pub(crate) fn parts(&self, part: Part) -> impl Iterator<Item = &String> {
        self.all().filter_map(move |language| language.file.name_parts.get(&part)).flatten()
    }

    /// A word of a name, and what it may be the plural of.
    pub(crate) fn singulars(&self, word: &str) -> Vec<String> {
        self.all().flat_map(|language| language.singulars(word)).unique().collect()
    }
}

fn read(text: &str, shown: &str) -> Result<Arc<Language>, Problems> {
    let mut file: LanguageFile = yaml::from_text(text, shown)?;
    let problem =
        |message: String, hint: &str| Problem::new(Position::of_file(shown), message).with_hint(hint);
    if file.version != VERSION {
        let message = format!("this release reads language files of version {VERSION}");
        return Err(problem(message, "start the file with `version: 1`").into());
    }
    if ![0, 12].contains(&file.months.len()) {
        let message = format!("`months` has {} entries", file.months.len());
        return Err(problem(message, "give twelve lists of names, from January").into());
    }
    file.name_parts.values_mut().flatten().for_each(|part| *part = value_key(part));
    file.numbers = file.numbers.iter().map(|(word, number)| (value_key(word), *number)).collect();
    Ok(Arc::new(Language::new(file)))
}
