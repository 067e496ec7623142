//! Has a model choose the dataset for a question.

use itertools::Itertools;
use quern_core::wording::clipped;
use quern_core::{Error, ErrorCode, Request, Result};
use quern_dataset::Dataset;
use serde_json::json;

use crate::Agent;
use crate::model::{Budget, Role, text};
use crate::prompts::{DatasetOutline, IntentVariables};

const TABLES_OUTLINED: usize = 30;

impl Agent {
    /// The model's choice or a refusal; nothing when there is no model, it fails, or it cannot tell.
    pub async fn choose_dataset(
        &self,
        question: &str,
        likeliest_first: &[&Dataset],
        budget: &Budget,
        request: &Request,
    ) -> Option<Result<String>> {
        let model = self.models.get(Role::Intent)?;
        let (mut datasets, mut room) = (Vec::new(), model.settings.max_prompt_tokens / 2);
        for dataset in likeliest_first {
            let names = dataset.tables().await.tables.into_iter().take(TABLES_OUTLINED);
            let tables = names.map(|name| name.table).collect_vec();
            let description = clipped(dataset.settings().description.as_deref().unwrap_or_default(), 400);
            let size = text::tokens(&description) + text::tokens(&tables.join(", ")) + 10;
            let Some(left) = room.checked_sub(size) else { break };
            room = left;
            datasets.push(DatasetOutline { name: dataset.name().to_owned(), description, tables });
        }
        datasets.sort_by(|a, b| a.name.cmp(&b.name));
        let names: Vec<String> = datasets.iter().map(|outline| outline.name.clone()).collect();
        let mut chat =
            self.prompts.chat(&IntentVariables { question: question.to_owned(), datasets }).ok()?;
        chat.reply_schema = Some(json!({
            "type": "object",
            "properties": {
                "intent": {"type": "string", "enum": ["read", "change", "other"]},
                "dataset": {"type": "string", "enum": names.iter().map(String::as_str).chain(["none"]).unique().collect::<Vec<_>>()},
            },
            "required": ["intent", "dataset"],
            "additionalProperties": false,
        }));
        let reply = model.json(Role::Intent, &chat, budget, request).await.ok()?;
        if reply["intent"] == "change" {
            let refusal = Error::new(
                ErrorCode::NotReadOnly,
                "this reads as a request to change data, and Quern only reads",
            );
            return Some(Err(refusal.with_hint("if it is a question, name its dataset")));
        }
        names.into_iter().find(|name| reply["dataset"] == *name).map(Ok)
    }
}
