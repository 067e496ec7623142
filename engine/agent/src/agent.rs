//! What a project gives its questions: models, prompts and knowledge.

use std::path::PathBuf;
use std::sync::Arc;

use futures::future::join_all;
use quern_config::models::{ModelMode, ModelsSettings};
use quern_config::{Position, Problem, Problems, Project};
use quern_core::{Request, Result};
use quern_dataset::Dataset;
use quern_dataset::knowledge::{Document, Hit, Knowledge};

use crate::model::{Budget, Chat, Message, Model, Models, Role};
use crate::prompts::{Prompts, RecallVariables};

const MOST_HITS: usize = 8;
/// A hit that scores under this share of the best one is noise.
const LEAST_SHARE: f64 = 0.25;

/// Cheap to clone.
#[derive(Clone)]
pub struct Agent {
    pub(crate) models: Arc<Models>,
    pub(crate) prompts: Arc<Prompts>,
    knowledge: Arc<Knowledge>,
    pub(crate) cache_dir: PathBuf,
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
        let models = Models::new(models, previous.map(|old| &*old.models))
            .map_err(|errors| Problems::from(errors.into_iter().map(in_settings).collect::<Vec<_>>()));
        match (models, Prompts::load(project), Knowledge::load(project)) {
            (Ok(models), Ok(prompts), Ok(knowledge)) => {
                let (models, prompts, knowledge) = (models.into(), prompts.into(), knowledge.into());
                Ok(Self { models, prompts, knowledge, cache_dir: project.cache_dir() })
            }
            (models, prompts, knowledge) => {
                let problems = [models.err(), prompts.err(), knowledge.err()].into_iter().flatten();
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
            (format!("models.{} ({})", model.key, model.settings.model), outcome.map(drop))
        };
        let mut calls = Vec::new();
        for model in &self.models.configured {
            calls.push(call(model));
        }
        join_all(calls).await
    }

    /// The sections of the documents that `admits` lets through which bear on a question, the best first.
    pub fn retrieve(
        &self,
        question: &str,
        dataset: Option<&Dataset>,
        admits: impl Fn(&Document) -> bool,
    ) -> Vec<Hit> {
        let synonyms = dataset.map(Dataset::synonyms).unwrap_or_default();
        let is_wanted = |document: &Document| {
            dataset.is_none_or(|dataset| document.is_about(dataset.name())) && admits(document)
        };
        let hidden = dataset.map(Dataset::hidden).unwrap_or_default();
        let mut hits = self.knowledge().search(question, &synonyms, MOST_HITS, &hidden, is_wanted);
        let best = hits.first().map_or(0.0, |hit| hit.score);
        hits.retain(|hit| hit.score >= best * LEAST_SHARE);
        hits
    }

    pub fn knowledge(&self) -> &Knowledge {
        &self.knowledge
    }

    pub fn can_recall(&self) -> bool {
        self.models.get(Role::Synthesis).is_some()
    }

    /// Has a model answer a question from one document alone, to test that the document says enough.
    pub async fn recall(&self, document: &str, question: &str, request: &Request) -> Result<String> {
        let variables = RecallVariables { question: question.to_owned(), document: document.to_owned() };
        let (chat, model) = (self.prompts.chat(&variables)?, self.models.require(Role::Synthesis)?);
        Ok(model.reply(Role::Synthesis, &chat, &self.budget(), request).await?.text)
    }

    /// How `auto` uses a model, if there is one.
    pub fn automatic_mode(&self) -> Option<ModelMode> {
        self.models.automatic_mode()
    }

    pub fn has_plan_model(&self) -> bool {
        self.models.get(Role::Plan).is_some()
    }

    /// What one question may spend.
    pub fn budget(&self) -> Arc<Budget> {
        Arc::new(Budget::new(self.models.budget))
    }
}
