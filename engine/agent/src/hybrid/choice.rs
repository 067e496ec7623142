//! Has a model say which of the planner's readings is meant.

use itertools::Itertools;
use quern_core::wording::as_text;
use quern_core::{Error, ErrorCode, Result};
use serde_json::json;

use crate::consultation::Consultation;
use crate::model::{Chat, Role};
use crate::prompts::{ChoiceVariables, Prompt};

const NONE: &str = "none";

impl Consultation<'_> {
    pub fn choice_prompt(&self) -> Result<Prompt> {
        Ok(self.choice_chat()?.into())
    }

    /// The place of the draft that the model chose, unless it says that none fits.
    pub async fn choose(&self) -> Result<Option<usize>> {
        let model = self.toolbox.agent.models.require(Role::Plan)?;
        let reply = model.json(Role::Plan, &self.choice_chat()?, self.budget, self.toolbox.request).await?;
        let chosen = as_text(&reply["reading"]);
        let listed = self.listed().into_iter().zip(1..).find(|(_, number)| chosen == number.to_string());
        match listed {
            Some(((_, place), _)) => Ok(Some(place)),
            None if chosen == NONE => Ok(None),
            None => Err(Error::new(ErrorCode::ModelFailed, "the model's reply names no reading")),
        }
    }

    /// Each sentence with its draft's place. The order is the alphabet's, since a model that favours the first
    /// would otherwise always agree with the planner.
    fn listed(&self) -> Vec<(String, usize)> {
        let shown = self.drafts.iter().map(|draft| draft.shown(self.question, self.toolbox.shows_values));
        shown.map(|draft| draft.sentence).zip(0..).sorted().collect()
    }

    fn choice_chat(&self) -> Result<Chat> {
        let variables = ChoiceVariables {
            question: self.question.to_owned(),
            dataset: self.toolbox.dataset.name().to_owned(),
            readings: self.listed().into_iter().map(|(sentence, _)| sentence).collect(),
            previous_question: self.previous_question(),
        };
        let replies = (1..=self.drafts.len()).map(|number| number.to_string()).chain([NONE.to_owned()]);
        let reply_schema = Some(json!({
            "type": "object",
            "properties": {"reading": {"type": "string", "enum": replies.collect_vec()}},
            "required": ["reading"],
            "additionalProperties": false,
        }));
        Ok(Chat { reply_schema, ..self.toolbox.agent.prompts.chat(&variables)? })
    }
}
