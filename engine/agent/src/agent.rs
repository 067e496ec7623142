//! What a project gives its questions: models, prompts and knowledge.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use futures::future::join_all;
use quern_catalog::Dataset;
use quern_catalog::knowledge::Knowledge;
use quern_config::models::ModelsSettings;
use quern_config::{Position, Problem, Problems, Project};
use quern_core::{Request, Result};
use quern_query::{Engine, ScalarFunction};

use crate::model::{Budget, Chat, Message, Model, Models, Role};
use crate::planned::{Languages, Planner};
use crate::prompts::{Prompts, RecallVariables};

/// Cheap to clone.
#[derive(Clone)]
pub struct Agent(Arc<Loaded>);

struct Loaded {
    models: Models,
    prompts: Prompts,
    knowledge: Knowledge,
    languages: Languages,
    cache_dir: PathBuf,
}

impl Agent {
    /// Reads `prompts/` and `kb/`, and calls nothing.
    pub fn load(
        project: &Project,
        models: Option<&ModelsSettings>,
        previous: Option<&Self>,
    ) -> Result<Self, Problems> {
        let in_settings =
            |error| Problem::from_error(Position::of_file(project.display(project.config_file())), error);
        let models = Models::new(models, previous.map(Self::models))
            .map_err(|errors| Problems::from(errors.into_iter().map(in_settings).collect::<Vec<_>>()));
        match (models, Prompts::load(project), Knowledge::load(project), Languages::load(project)) {
            (Ok(models), Ok(prompts), Ok(knowledge), Ok(languages)) => Ok(Self(Arc::new(Loaded {
                models,
                prompts,
                knowledge,
                languages,
                cache_dir: project.cache_dir(),
            }))),
            (models, prompts, knowledge, languages) => {
                let problems =
                    [models.err(), prompts.err(), knowledge.err(), languages.err()].into_iter().flatten();
                Err(problems.flat_map(|problems| problems.0).collect::<Vec<_>>().into())
            }
        }
    }

    /// Makes one real call to each configured model.
    pub async fn check(&self, request: &Request) -> Vec<(String, Result<()>)> {
        let chat = Chat {
            template: "check",
            messages: vec![Message::User("Say OK.".to_owned())],
            ..Chat::default()
        };
        let call = async |model: &Model| {
            let outcome = model.call(Role::Check, &chat, &self.budget(), request).await;
            (format!("models.{} ({})", model.key(), model.settings().model), outcome.map(drop))
        };
        let mut calls = Vec::new();
        for model in self.models().all() {
            calls.push(call(model));
        }
        join_all(calls).await
    }

    /// `ai_classify` and the `ai_extract` family, with one question's budget. Call this inside the async runtime.
    pub fn row_functions(&self, dataset: &Dataset, request: &Request) -> Vec<Arc<dyn ScalarFunction>> {
        crate::rows::functions(self, dataset, self.budget(), request)
    }

    pub fn knowledge(&self) -> &Knowledge {
        &self.0.knowledge
    }

    pub fn can_recall(&self) -> bool {
        self.models().get(Role::Synthesis).is_some()
    }

    /// Has a model answer a question from one document alone, to test that the document says enough.
    pub async fn recall(&self, document: &str, question: &str, request: &Request) -> Result<String> {
        let chat = self
            .prompts()
            .chat(&RecallVariables { question: question.to_owned(), document: document.to_owned() })?;
        Ok(self
            .models()
            .require(Role::Synthesis)?
            .reply(Role::Synthesis, &chat, &self.budget(), request)
            .await?
            .text)
    }

    pub fn planner<'a>(&'a self, dataset: &'a Arc<Dataset>, engine: &'a Engine) -> Planner<'a> {
        Planner { dataset, engine, languages: &self.0.languages, max_rows: None }
    }

    /// What one question may spend.
    pub fn budget(&self) -> Arc<Budget> {
        Arc::new(Budget::new(self.models().budget))
    }

    pub(crate) fn models(&self) -> &Models {
        &self.0.models
    }

    pub(crate) fn prompts(&self) -> &Prompts {
        &self.0.prompts
    }

    pub(crate) fn cache_dir(&self) -> &Path {
        &self.0.cache_dir
    }
}
