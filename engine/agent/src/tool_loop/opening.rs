//! What the loop's model is first told: the guide and the schema, domain knowledge, corrections, the conversation
//! and the drafts.

use quern_config::models::ModelSettings;
use quern_core::Result;
use quern_core::wording::clipped;
use quern_dataset::Link;
use quern_dataset::knowledge::{Hit, Layer};
use quern_dataset::lessons::{Learned, Lesson};
use quern_host::Kind;

use super::calls::offers;
use crate::consultation::Consultation;
use crate::model::text::{as_data, tokens};
use crate::model::{Chat, Model, Role};
use crate::prompts::{AgentVariables, Passage, PastTurn, ShownDraft};
use crate::schema_text::schema_text;

/// The loop's first chat, and what went into it.
pub(super) struct Opening {
    pub chat: Chat,
    pub discovered: Vec<Link>,
    /// As assumptions of the answer.
    pub corrections_shown: Vec<String>,
}

impl Consultation<'_> {
    /// Fills at most three quarters of the model's prompt, and leaves the rest for the loop's turns.
    pub(super) async fn opening(&self, model: Option<&Model>) -> Result<Opening> {
        let usual = ModelSettings::new("", "");
        let (settings, calls_tools) =
            model.map_or((&usual, true), |model| (&model.settings, model.calls_tools()));
        let (dataset, prompts) = (self.toolbox.dataset, &self.toolbox.agent.prompts);
        let send_values = dataset.settings().send_values;
        let with_pipelines = dataset.sources().filter(|source| source.kind().language.is_pipeline());
        let mut variables = AgentVariables {
            question: self.question.to_owned(),
            today: dataset.todays().await[0].format("%A, %Y-%m-%d").to_string(),
            dataset: dataset.name().to_owned(),
            description: dataset.settings().description.clone().unwrap_or_default(),
            extractors: dataset.plugins().names_of(Kind::Extractor),
            normalizers: dataset.plugins().names_of(Kind::Normalizer),
            mongo_sources: with_pipelines.map(|source| source.name().to_owned()).collect(),
            tools: calls_tools,
            send_values,
            row_functions: send_values && self.toolbox.agent.models.get(Role::Rows).is_some(),
            ..AgentVariables::default()
        };
        let offers = if calls_tools { offers(send_values) } else { Vec::new() };
        // The question is left out of the sum, so that what fits in the prefix does not depend on it.
        let fixed = Chat { tools: offers.clone(), messages: Vec::new(), ..prompts.chat(&variables)? }
            .estimated_tokens();
        let share = |percent: usize| settings.max_prompt_tokens.saturating_sub(fixed) * percent / 100;

        let hidden = dataset.hidden();
        let documents = self.toolbox.agent.knowledge().documents().iter();
        let documents = documents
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

        let schema = schema_text(dataset, self.question, share(32), self.toolbox.request).await;
        (variables.schema, variables.relevant_schema) = (schema.stable, schema.relevant);

        let (corrections, knowledge): (Vec<_>, Vec<_>) = self
            .retrieve(variables.pinned.len() < pinned_count)
            .into_iter()
            .partition(|hit| hit.layer == Layer::Corrections);
        let passage = |hit: Hit| Passage { title: hit.title, text: hit.text };
        variables.knowledge = within(knowledge.into_iter().map(passage), share(6));
        let learned: Vec<_> = self.lessons_to_show().collect();
        variables.corrections = within(
            learned.iter().map(|entry| passage_of(entry)).chain(corrections.into_iter().map(passage)),
            share(5),
        );
        let was_shown = |text: &str| variables.corrections.iter().any(|shown| shown.text == text);
        let shown = learned.iter().filter(|entry| was_shown(&passage_of(entry).text));
        let corrections_shown = shown.map(|entry| entry.assumption()).collect();
        variables.history = self.history_within(share(5));
        variables.drafts = self.drafts_within(share(8));

        let chat = Chat { tools: offers, ..prompts.chat(&variables)? };
        Ok(Opening { chat, discovered: schema.discovered, corrections_shown })
    }

    /// The likeliest that fit.
    fn drafts_within(&self, room: usize) -> Vec<ShownDraft> {
        let mut used = 0;
        let shown = self.drafts.iter().map(|draft| draft.shown(self.question, self.toolbox.shows_values));
        let fitting = shown.take_while(|draft| {
            used += tokens(&draft.sentence) + tokens(&draft.sql);
            used <= room
        });
        fitting.collect()
    }

    /// The newest turns that fit, oldest first.
    fn history_within(&self, room: usize) -> Vec<PastTurn> {
        let mut used = 0;
        let send_values = self.toolbox.dataset.settings().send_values;
        let turns = self.history.iter().rev().map(|turn| PastTurn {
            question: turn.question.clone(),
            // A repaired statement can hold a stored value too.
            sql: if send_values { turn.sql.clone() } else { String::new() },
            answer: if send_values { clipped(&turn.answer, 600) } else { String::new() },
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

fn passage_of(learned: &Learned) -> Passage {
    let Lesson { wrong, approach, sql, definition, .. } = &learned.lesson;
    let mut text = format!("What was wrong: {wrong}\nCorrect approach: {approach}");
    text.extend(definition.iter().map(|definition| format!("\nDefinition: {definition}")));
    text.extend(sql.iter().map(|sql| format!("\nSQL: {sql}")));
    // A repair's record quotes errors and checks, and a pick's its values.
    let text = if learned.is_written_by_hand() { text } else { as_data(&text) };
    Passage { title: learned.lesson.resolved_question(), text }
}
