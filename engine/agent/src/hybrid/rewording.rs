//! Has a model put a question into the data's own words, for the planner to read.

use itertools::Itertools;
use quern_core::wording::clipped;
use quern_core::{Error, ErrorCode, Result, StepKind};
use quern_dataset::knowledge::words;
use quern_planner::FoundValue;
use serde_json::json;

use super::outline::outline;
use crate::consultation::Consultation;
use crate::look_ups::{FindValues, LookUp, Tool, Toolbox};
use crate::model::{Chat, Role};
use crate::prompts::{PlanVariables, Prompt};
use crate::schema_text::fitting;

const MOST_LOOK_UPS: usize = 3;
const MOST_LESSONS: usize = 1;
const TOKENS_FOR_NOTES: usize = 200;

pub struct Rewording {
    pub question: String,
    /// Which corrections the model was shown.
    pub assumptions: Vec<String>,
}

impl Consultation<'_> {
    pub async fn rewording_prompt(&self, values: &[FoundValue], unknown_words: &[String]) -> Result<Prompt> {
        Ok(self.rewording_chat(values, unknown_words).await?.into())
    }

    /// `values` are the stored ones that the question names. Fails as not understood when the model has no words.
    pub async fn reword(&self, values: &[FoundValue], unknown_words: &[String]) -> Result<Rewording> {
        let model = self.toolbox.agent.models.require(Role::Plan)?;
        let chat = self.rewording_chat(values, unknown_words).await?;
        let reply = model.json(Role::Plan, &chat, self.budget, self.toolbox.request).await?;
        let question = reply["question"].as_str().unwrap_or_default().replace(char::is_control, " ");
        if question.trim().is_empty() {
            return Err(Error::new(ErrorCode::NotUnderstood, "the model found no other words for it"));
        }
        let assumptions = self.lessons_to_show().take(MOST_LESSONS).map(|entry| entry.assumption()).collect();
        Ok(Rewording { question: question.trim().to_owned(), assumptions })
    }

    async fn rewording_chat(&self, values: &[FoundValue], unknown_words: &[String]) -> Result<Chat> {
        let Toolbox { agent, dataset, shows_values, .. } = self.toolbox;
        let room =
            agent.models.get(Role::Plan).map_or(usize::MAX, |model| model.settings.max_prompt_tokens / 3);
        let stated = values.iter().map(|found| {
            let column = found.column.rsplit('.').next().unwrap_or_default();
            format!("{column} = '{}'", if shows_values { &found.value } else { &found.words })
        });
        let variables = PlanVariables {
            question: self.question.to_owned(),
            dataset: dataset.name().to_owned(),
            schema: outline(dataset, self.question, values, room).await,
            values: fitting(stated.unique(), TOKENS_FOR_NOTES).0,
            unknown_words: unknown_words.to_vec(),
            notes: fitting(self.notes(), TOKENS_FOR_NOTES).0,
            previous_question: self.previous_question(),
        };
        let reply_schema = Some(json!({
            "type": "object",
            "properties": {"question": {"type": "string"}},
            "required": ["question"],
            "additionalProperties": false,
        }));
        Ok(Chat { reply_schema, ..agent.prompts.chat(&variables)? })
    }

    fn notes(&self) -> Vec<String> {
        let (dataset, stems) = (self.toolbox.dataset, words::stems(self.question));
        let lessons =
            self.lessons_to_show().take(MOST_LESSONS).map(|entry| clipped(&entry.lesson.approach, 200));
        let defined = dataset.terms().keys().chain(dataset.metrics().keys());
        let named = defined.filter(|name| words::keywords(name).iter().all(|word| stems.contains(word)));
        let section =
            self.retrieve(true).into_iter().find(|hit| hit.pass < 3).map(|hit| clipped(&hit.text, 300));
        lessons.chain(named.map(|name| format!("Keep the words \"{name}\"."))).chain(section).collect()
    }

    /// Searches the data for the words that the planner did not know, and offers the nearest values.
    pub async fn values_near(&self, unknown_words: &[String]) -> Vec<FoundValue> {
        let (toolbox, mut found) = (self.toolbox, Vec::new());
        for word in unknown_words.iter().take(MOST_LOOK_UPS).filter(|_| toolbox.shows_values) {
            let mut step = toolbox.request.tracer.step(StepKind::Tool, FindValues::NAME);
            step.set("tool", FindValues::NAME).set("arguments", json!({"text": word}));
            let search = FindValues { text: word.clone(), ..FindValues::default() };
            for mut column in search.run(&toolbox).await.map(|found| found.columns).unwrap_or_default() {
                let name = toolbox.dataset.resolve_column(&column.column).await;
                // A value that merely holds the word somewhere in a long text is no name for it.
                column.values.retain(|counted| counted.value.len() <= word.len() * 3);
                found.extend(name.ok().zip(column.values.into_iter().next()).map(|(name, counted)| {
                    FoundValue { column: name.to_string(), value: counted.value, words: word.clone() }
                }));
            }
        }
        found
    }
}
