//! What a model is told: the guide and the schema, domain knowledge, corrections and the conversation.

pub(crate) mod schema;

use quern_catalog::knowledge::{Document, Hit, Layer};
use quern_catalog::{Dataset, Link};
use quern_config::models::ModelSettings;
use quern_core::{Result, StepKind};
use quern_host::Kind;
use quern_sources::SourceKind;

use crate::Agent;
use crate::inquiry::Inquiry;
use crate::investigation;
use crate::model::text::{clipped, tokens};
use crate::model::{Chat, Model, Role};
use crate::prompts::{AgentVariables, Passage, PastTurn};

const MOST_HITS: usize = 8;
/// A hit that scores under this share of the best one is noise.
const LEAST_SHARE: f64 = 0.25;

/// The loop's first chat, and what went into it.
pub(crate) struct Opening {
    pub chat: Chat,
    pub discovered: Vec<Link>,
    /// Which corrections the model was shown.
    pub assumptions: Vec<String>,
}

/// The groups of names that a dataset declares for one thing.
pub(crate) fn synonyms(dataset: &Dataset) -> Vec<Vec<String>> {
    let settings = dataset.settings();
    let group = |name: &str, others: &[String]| {
        [&[name.rsplit('.').next().unwrap_or(name).to_owned()], others].concat()
    };
    let tables = settings.tables.iter().map(|(name, table)| group(name, &table.synonyms));
    let columns = settings.columns.iter().map(|(name, column)| group(name, &column.synonyms));
    let values = settings
        .columns
        .values()
        .flat_map(|column| &column.values)
        .map(|(value, names)| [std::slice::from_ref(value), names].concat());
    let named = settings
        .metrics
        .iter()
        .chain(&settings.terms)
        .map(|(name, definition)| group(name, &definition.synonyms));
    tables.chain(columns).chain(values).chain(named).filter(|names| names.len() > 1).collect()
}

impl Agent {
    /// The sections of the documents that `admits` lets through which bear on a question, the best first.
    pub fn retrieve(
        &self,
        question: &str,
        dataset: Option<&Dataset>,
        admits: impl Fn(&Document) -> bool,
    ) -> Vec<Hit> {
        let synonyms = dataset.map(synonyms).unwrap_or_default();
        let is_wanted = |document: &Document| {
            dataset.is_none_or(|dataset| document.is_about(dataset.name())) && admits(document)
        };
        let hidden = dataset.map(Dataset::hidden).unwrap_or_default();
        let mut hits = self.knowledge().search(question, &synonyms, MOST_HITS, &hidden, is_wanted);
        let best = hits.first().map_or(0.0, |hit| hit.score);
        hits.retain(|hit| hit.score >= best * LEAST_SHARE);
        hits
    }
}

impl Inquiry<'_> {
    /// The sections of `kb/domain` and `kb/corrections` that bear on the question.
    pub(crate) fn retrieve(&self, with_pinned: bool) -> Vec<Hit> {
        let mut step = self.request.tracer.step(StepKind::Retrieval, "searched the knowledge base");
        let hits = self.agent.retrieve(&self.question, Some(&self.dataset), |document| {
            matches!(document.layer, Layer::Domain | Layer::Corrections) && (with_pinned || !document.pinned)
        });
        step.set(
            "sections",
            hits.iter().map(|hit| format!("{}: {}", hit.path, hit.title)).collect::<Vec<_>>(),
        );
        hits
    }

    /// Fills at most two thirds of the model's prompt, and leaves the rest for the loop's turns.
    pub(crate) async fn opening(&self, model: Option<&Model>) -> Result<Opening> {
        let usual = ModelSettings::new("", "");
        let (settings, calls_tools) =
            model.map_or((&usual, true), |model| (model.settings(), model.calls_tools()));
        let (dataset, prompts) = (&self.dataset, self.agent.prompts());
        let send_values = dataset.settings().send_values;
        let mongo = dataset.sources().filter(|source| source.kind() == SourceKind::MongoDb);
        let mut variables = AgentVariables {
            question: self.question.clone(),
            today: dataset.todays().await[0].format("%A, %Y-%m-%d").to_string(),
            dataset: dataset.name().to_owned(),
            description: dataset.settings().description.clone().unwrap_or_default(),
            extractors: dataset.plugins().names_of(Kind::Extractor),
            normalizers: dataset.plugins().names_of(Kind::Normalizer),
            mongo_sources: mongo.map(|source| source.name().to_owned()).collect(),
            tools: calls_tools,
            send_values,
            row_functions: send_values && self.agent.models().get(Role::Rows).is_some(),
            ..AgentVariables::default()
        };
        let offers = if calls_tools { investigation::offers(send_values) } else { Vec::new() };
        // The question is left out of the sum, so that what fits in the prefix does not depend on it.
        let fixed = Chat { tools: offers.clone(), messages: Vec::new(), ..prompts.chat(&variables)? }
            .estimated_tokens();
        let share = |percent: usize| settings.max_prompt_tokens.saturating_sub(fixed) * percent / 100;

        let hidden = dataset.hidden();
        let documents = self
            .agent
            .knowledge()
            .documents()
            .iter()
            .filter(|document| document.pinned || document.layer == Layer::Agent)
            .filter(|document| !document.draft && document.is_about(dataset.name()))
            .filter_map(|document| document.without(&hidden));
        let guide = documents.clone().find(|document| document.layer == Layer::Agent);
        variables.guide = guide.map(|guide| clipped(&guide.text, share(6) * 3)).unwrap_or_default();
        let pinned = documents.filter(|document| document.pinned && document.layer != Layer::Agent);
        let pinned: Vec<_> = pinned
            .map(|document| Passage { title: document.title.clone(), text: document.text.clone() })
            .collect();
        let pinned_count = pinned.len();
        variables.pinned = within(pinned, share(12));

        let schema = schema::schema_text(dataset, &self.question, share(32), self.request).await;
        (variables.schema, variables.relevant_schema) = (schema.stable, schema.relevant);

        let (corrections, knowledge): (Vec<_>, Vec<_>) = self
            .retrieve(variables.pinned.len() < pinned_count)
            .into_iter()
            .partition(|hit| hit.layer == Layer::Corrections);
        let passage = |hit: Hit| Passage { title: hit.title, text: hit.text };
        variables.knowledge = within(knowledge.into_iter().map(passage), share(6));
        let learned: Vec<_> =
            self.recalled.similar.iter().filter(|entry| send_values || entry.from_user).collect();
        variables.corrections = within(
            learned.iter().map(|entry| entry.passage()).chain(corrections.into_iter().map(passage)),
            share(5),
        );
        let was_shown = |text: &str| variables.corrections.iter().any(|shown| shown.text == text);
        let assumptions = learned
            .iter()
            .filter(|entry| was_shown(&entry.passage().text))
            .map(|entry| entry.assumption())
            .collect();
        variables.history = self.history_within(share(5));

        Ok(Opening {
            chat: Chat { tools: offers, ..prompts.chat(&variables)? },
            discovered: schema.discovered,
            assumptions,
        })
    }

    /// The newest turns that fit, oldest first.
    fn history_within(&self, room: usize) -> Vec<PastTurn> {
        let mut used = 0;
        let send_values = self.dataset.settings().send_values;
        let turns = self.history.iter().rev().map(|exchange| PastTurn {
            question: exchange.question.clone(),
            // A repaired statement can hold a stored value too.
            sql: exchange.sql.clone().filter(|_| send_values).unwrap_or_default(),
            answer: if send_values { clipped(&exchange.answer, 600) } else { String::new() },
        });
        let mut turns: Vec<PastTurn> = turns
            .take_while(|turn| {
                used += tokens(&turn.question) + tokens(&turn.sql) + tokens(&turn.answer);
                used <= room
            })
            .collect();
        turns.reverse();
        turns
    }
}

/// Each passage in turn, if it still fits whole.
fn within(passages: impl IntoIterator<Item = Passage>, mut room: usize) -> Vec<Passage> {
    let mut fits = |passage: &Passage| {
        room.checked_sub(tokens(&passage.title) + tokens(&passage.text)).map(|left| room = left).is_some()
    };
    passages.into_iter().filter(|passage| fits(passage)).collect()
}
